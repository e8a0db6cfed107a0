//! The network file. After the magic, all numbers are little-endian 16-bit integers: version,
//! board width, hidden width, the slices, and the value of each role. A slice is its input rows,
//! its hidden bias, and each output's two rows and bias. If the network corrects a hand
//! evaluation, the text of its weights follows. A CRC-32 of everything before it ends the file.
//!
//! Version 1 has one slice. Version 2 has as many as its hidden width needs. Version 3 also has
//! the rows of the attack inputs, after the values of the roles.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use twofold_rules::{Role, Size};

use super::attacks::{ATTACK_INPUTS, ATTACK_WIDTH, AttackRow};
use super::{
    MAX_OUTPUT_WEIGHT, MAX_SLICES, Network, OUTPUTS, Output, Row, Slice, WIDTH, input_count,
};
use crate::hand::Weights;

const MAGIC: &[u8; 8] = b"TWOFOLDN";
const VERSION: i16 = 3;
const HEADER_LENGTH: usize = 3;
const OUTPUT_LENGTH: usize = 2 * WIDTH + 1;
/// More than any network needs; it keeps a wrong path from filling the memory.
const MAX_BYTES: u64 = 8 << 20;
const WRONG_LENGTH: NetworkError = NetworkError::Damaged("its length does not fit its board");

/// Why a network file was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum NetworkError {
    #[error("cannot read the network: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the file is not a Twofold network")]
    NotANetwork,
    #[error("the network has format version {0}, and this release reads versions 1 to {VERSION}")]
    Version(i16),
    #[error("the network is damaged: {0}")]
    Damaged(&'static str),
    #[error("the network has {0} hidden values a side, and this release needs a multiple of {WIDTH} up to {most}", most = MAX_SLICES * WIDTH)]
    Width(i16),
}

impl Network {
    /// Reads a network file.
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::NotANetwork);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let body = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let (body, checksum) =
            body.split_last_chunk().ok_or(NetworkError::Damaged("it is cut short"))?;
        let numbers: Vec<i16> =
            body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let [version, board_width, width, ref numbers @ ..] = numbers[..] else {
            return Err(NetworkError::Damaged("it is cut short"));
        };
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum)
        {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }
        let most_slices = if version == 1 { 1 } else { MAX_SLICES };
        let slices = (1..=most_slices)
            .find(|slices| (slices * WIDTH) as i16 == width)
            .ok_or(NetworkError::Width(width))?;
        let size = [Size::Eight, Size::Ten]
            .into_iter()
            .find(|size| i16::from(size.width()) == board_width);
        let size = size.ok_or(NetworkError::Damaged("it is for no board of ours"))?;
        let (mut network, mut length) = Self::from_numbers(size, slices, numbers)?;
        if version >= 3 {
            let rows = numbers[length..].as_chunks().0.get(..ATTACK_INPUTS).ok_or(WRONG_LENGTH)?;
            network = network.with_attacks(|input| AttackRow(rows[input]));
            length += ATTACK_INPUTS * ATTACK_WIDTH;
        }
        match &body[2 * (HEADER_LENGTH + length)..] {
            [] => Ok(network),
            text => (str::from_utf8(text).ok().and_then(|text| text.parse::<Weights>().ok()))
                .filter(|base| base.size() == size)
                .map(|base| network.correcting(base))
                .ok_or(NetworkError::Damaged("its hand evaluation cannot be read")),
        }
    }

    /// Also says how many of the numbers belong to the network.
    fn from_numbers(
        size: Size,
        slices: usize,
        numbers: &[i16],
    ) -> Result<(Self, usize), NetworkError> {
        let slice_length = (input_count(size) + 1) * WIDTH + OUTPUTS * OUTPUT_LENGTH;
        let length = slices * slice_length + Role::COUNT;
        let (weights, material) =
            (numbers.get(..length).and_then(<[i16]>::split_last_chunk)).ok_or(WRONG_LENGTH)?;
        let slices =
            weights.chunks_exact(slice_length).map(|numbers| Slice::from_numbers(size, numbers));
        Ok((Self::from_slices(size, slices.collect::<Result<_, _>>()?, *material), length))
    }

    /// The contents of this network's file, in the oldest version that can hold it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = match (self.attack_rows(), self.slices.len()) {
            (None, 1) => 1,
            (None, _) => 2,
            (Some(_), _) => 3,
        };
        let header: [i16; HEADER_LENGTH] = [version, self.size.width().into(), self.width() as i16];
        let slices = self.slices.iter().flat_map(Slice::numbers);
        let attacks = self.attack_rows().into_iter().flatten().flat_map(|row| row.0);
        let numbers = header.into_iter().chain(slices).chain(self.material).chain(attacks);
        let mut bytes: Vec<u8> =
            MAGIC.iter().copied().chain(numbers.flat_map(i16::to_le_bytes)).collect();
        bytes.extend(self.base.iter().flat_map(|base| base.to_string().into_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

impl Slice {
    fn from_numbers(size: Size, numbers: &[i16]) -> Result<Self, NetworkError> {
        let (rows, inputs) = (numbers.as_chunks().0, input_count(size));
        let outputs: [Output; OUTPUTS] = std::array::from_fn(|index| {
            let numbers = &numbers[(inputs + 1) * WIDTH + index * OUTPUT_LENGTH..];
            let rows = numbers.as_chunks().0;
            Output { weights: [Row(rows[0]), Row(rows[1])], bias: numbers[2 * WIDTH] }
        });
        let mut weights = outputs.iter().flat_map(|output| &output.weights).flat_map(|row| row.0);
        if weights.any(|weight| weight.saturating_abs() > MAX_OUTPUT_WEIGHT) {
            return Err(NetworkError::Damaged("an output weight is out of range"));
        }
        Ok(Self {
            inputs: rows[..inputs].iter().copied().map(Row).collect(),
            bias: Row(rows[inputs]),
            outputs,
        })
    }

    fn numbers(&self) -> impl Iterator<Item = i16> {
        let hidden = self.inputs.iter().chain([&self.bias]).flat_map(|row| row.0);
        let outputs = (self.outputs.iter())
            .flat_map(|output| output.weights.iter().flat_map(|row| row.0).chain([output.bias]));
        hidden.chain(outputs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn network(slices: usize) -> Network {
        let slice = Network::built_in(Size::Eight).slices[0].clone();
        Network::from_slices(Size::Eight, vec![slice; slices], [100; Role::COUNT])
    }

    #[test]
    fn each_shape_reads_back_from_the_oldest_version_that_holds_it() {
        let attacking = network(1).with_attacks(|input| AttackRow([input as i16; _]));
        let correcting = attacking.clone().correcting((*Weights::built_in(Size::Eight)).clone());
        for (network, version) in
            [(network(1), 1), (network(3), 2), (attacking, 3), (correcting, 3)]
        {
            let bytes = network.to_bytes();
            assert_eq!(bytes[MAGIC.len()], version);
            assert!(Network::from_bytes(&bytes).unwrap() == network);
        }
    }

    #[test]
    fn version_3_without_its_attack_inputs_is_refused() {
        let mut bytes = network(2).to_bytes();
        bytes[MAGIC.len()] = 3;
        let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
        *checksum = crc32fast::hash(body).to_le_bytes();
        assert_eq!(Network::from_bytes(&bytes).unwrap_err().to_string(), WRONG_LENGTH.to_string());
    }
}
