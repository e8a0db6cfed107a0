//! The network file. Its [container](super::container) holds these numbers:
//!
//! 1. The version, the board's width, the hidden width, 1 if there are attack inputs or else 0,
//!    and the [bits](Leap::to_bits) of the leaps that it has learnt for the Unicorn and the Fil.
//! 2. The rows of the features and of the hidden bias; then each bucket's two rows and its bias.
//! 3. The value of each role, and any rows of attack inputs.
//!
//! The text of a residual network's hand evaluation follows.
//!
//! Versions 1 to 3 end part 1 after three numbers: only version 3 has attack inputs, and all have
//! the usual leaps. They repeat part 2 for every 128 neurons, and their buckets' biases add up.

use std::io;
use std::path::Path;

use twofold_rules::{Leap, Role, Size};

use super::attacks::ATTACK_INPUTS;
use super::container::{Container, Fault, Numbers};
use super::quantization::OUTPUT_ONE;
use super::{BLOCK, Block, Matrix, Network, OUTPUT_BUCKETS, feature_count};
use crate::Leaps;
use crate::hand::Weights;

/// The most hidden neurons of a perspective.
pub const MAX_WIDTH: usize = 1024;

const VERSION: i16 = 4;
const CONTAINER: Container =
    Container { magic: b"TWOFOLDN", versions: 1..=VERSION, most_bytes: 8 << 20 };

/// Why a network file was refused.
#[derive(Debug, thiserror::Error)]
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
    #[error("the network has {0} hidden values a side, which its version does not allow")]
    Width(i16),
}

impl From<Fault> for NetworkError {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::OtherMagic => Self::NotANetwork,
            Fault::Version(version) => Self::Version(version),
            Fault::Damaged(cause) => Self::Damaged(cause),
        }
    }
}

impl Network {
    /// Reads a network file.
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        Self::from_bytes(&CONTAINER.read(path)?)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (version, mut numbers) = CONTAINER.unpack(bytes)?;
        let [board_width, width] = numbers.take()?;
        let size = Size::ALL.into_iter().find(|size| i16::from(size.width()) == board_width);
        let size = size.ok_or(NetworkError::Damaged("it is for no board of ours"))?;
        let (part_width, has_attacks, leaps) = match version {
            1..=3 => (128, version == 3, Leaps::USUAL),
            _ => {
                (width as usize, numbers.take()? != [0], Leaps([numbers.leap()?, numbers.leap()?]))
            }
        };
        let width = (BLOCK..=MAX_WIDTH)
            .step_by(BLOCK)
            .find(|&allowed| allowed as i16 == width && allowed.is_multiple_of(part_width))
            .ok_or(NetworkError::Width(width))?;

        let mut network = Self::read_layers(&mut numbers, size, width, part_width)?;
        (network.leaps, network.material) = (leaps, numbers.take()?);
        if has_attacks {
            numbers
                .fill(&mut **network.attacks.insert(Box::new([Block([0; _]); ATTACK_INPUTS])))?;
        }
        match numbers.rest() {
            [] => Ok(network),
            text => (str::from_utf8(text).ok().and_then(|text| text.parse::<Weights>().ok()))
                .filter(|base| base.size() == size)
                .map(|base| network.correcting(base))
                .ok_or(NetworkError::Damaged("its hand evaluation cannot be read")),
        }
    }

    fn read_layers(
        numbers: &mut Numbers,
        size: Size,
        width: usize,
        part_width: usize,
    ) -> Result<Self, NetworkError> {
        let mut hidden = Matrix::zeroed(feature_count(size) + 1, width);
        let mut output = Matrix::zeroed(2 * OUTPUT_BUCKETS, width);
        let mut output_biases = [0_i16; OUTPUT_BUCKETS];
        for first in (0..width).step_by(part_width) {
            let part = || first / BLOCK..(first + part_width) / BLOCK;
            for row in 0..=feature_count(size) {
                numbers.fill(&mut hidden.row_mut(row)[part()])?;
            }
            for (bucket, sum) in output_biases.iter_mut().enumerate() {
                numbers.fill(&mut output.row_mut(2 * bucket)[part()])?;
                numbers.fill(&mut output.row_mut(2 * bucket + 1)[part()])?;
                let [bias] = numbers.take()?;
                *sum = sum.saturating_add(bias);
            }
        }
        if values(&output.blocks).any(|weight| weight.saturating_abs() >= OUTPUT_ONE) {
            return Err(NetworkError::Damaged("an output weight is out of range"));
        }
        let (leaps, material) = (Leaps::USUAL, [0; Role::COUNT]);
        Ok(Self { size, leaps, hidden, attacks: None, output, output_biases, material, base: None })
    }

    /// The contents of this network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (board_width, has_attacks) = (self.size.width().into(), self.attacks.is_some().into());
        let buckets =
            self.output.blocks.chunks(2 * self.output.blocks_per_row).zip(self.output_biases);
        let numbers = [board_width, self.width() as i16, has_attacks]
            .into_iter()
            .chain(self.leaps.0.map(|leap| leap.to_bits() as i16))
            .chain(values(&self.hidden.blocks))
            .chain(buckets.flat_map(|(rows, bias)| values(rows).chain([bias])))
            .chain(self.material)
            .chain(self.attacks.iter().flat_map(|rows| values(&**rows)));
        let base = self.base.as_ref().map(Weights::to_string).unwrap_or_default();
        CONTAINER.pack(numbers, base.as_bytes())
    }
}

fn values(blocks: &[Block]) -> impl Iterator<Item = i16> {
    blocks.iter().flat_map(|block| block.0)
}

impl Numbers<'_> {
    fn leap(&mut self) -> Result<Leap, NetworkError> {
        let [bits] = self.take()?;
        Leap::from_bits(bits as u16).ok_or(NetworkError::Damaged("it names an impossible leap"))
    }

    fn fill(&mut self, blocks: &mut [Block]) -> Result<(), NetworkError> {
        for block in blocks {
            block.0 = self.take()?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn network(width: usize, has_attacks: bool) -> Network {
        let mut parameters = Network::built_in(Size::Eight).parameters();
        for row in parameters.hidden.iter_mut().chain(&mut parameters.output) {
            *row = row.iter().copied().cycle().take(width).collect();
        }
        parameters.attacks = parameters.attacks.filter(|_| has_attacks);
        Network::quantize(Size::Eight, Leaps::USUAL, &parameters)
    }

    #[test]
    fn each_shape_reads_back() {
        let residual = network(128, true).correcting((*Weights::built_in(Size::Eight)).clone());
        for network in [network(64, false), network(192, true), network(MAX_WIDTH, false), residual]
        {
            assert!(Network::from_bytes(&network.to_bytes()).unwrap() == network);
        }
    }

    #[test]
    fn a_file_without_the_attack_inputs_that_it_announces_is_refused() {
        let mut bytes = network(256, false).to_bytes();
        bytes[CONTAINER.magic.len() + 6] = 1;
        let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
        *checksum = crc32fast::hash(body).to_le_bytes();
        let message = Network::from_bytes(&bytes).unwrap_err().to_string();
        assert_eq!(message, "the network is damaged: it is cut short");
    }
}
