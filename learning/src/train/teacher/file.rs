//! The teacher file. After the magic, all numbers are little-endian 16-bit integers:
//!
//! 1. The version, the board's width, the [bits](twofold_rules::Leap::to_bits) of the Unicorn's and
//!    the Fil's leaps, and the number of slices.
//! 2. The value of each role, in centipawns.
//! 3. Each slice's rows, in 4096ths.
//!
//! The file of its predecessor follows, if it has one. A CRC-32 of all this ends the file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use twofold_eval::network::{MAX_WIDTH, Network, NetworkError};
use twofold_rules::{AnyPosition, Role};

use super::Teacher;
use super::layers::row_count;
use crate::Corpus;
use crate::train::model::Model;
use crate::train::slice::{Aligned, FloatSlice, WIDTH};

const MAGIC: &[u8; 8] = b"TWOFOLDL";
const VERSION: i16 = 1;
const ONE: f32 = 4096.0;
/// More than any teacher needs; it keeps a wrong path from filling the memory.
const MAX_BYTES: u64 = 40 << 20;
const CUT_SHORT: TeacherError = TeacherError::Damaged("it is cut short");

/// Why a teacher file was refused.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TeacherError {
    #[error("cannot read the file: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the file is not a Twofold teacher")]
    NotATeacher,
    #[error("the teacher has format version {0}, and this release reads version {VERSION}")]
    Version(i16),
    #[error("the teacher is damaged: {0}")]
    Damaged(&'static str),
    #[error("the teacher's own network is refused: {0}")]
    Predecessor(#[from] NetworkError),
    #[error("the teacher is for another board than the games, or for other leaps")]
    OtherRules,
}

/// The board's width and the leaps.
fn rules_numbers(rules: &AnyPosition) -> [i16; 3] {
    let variant = rules.variant();
    [
        rules.size().width().into(),
        variant.unicorn().to_bits() as i16,
        variant.fil().to_bits() as i16,
    ]
}

fn take<const COUNT: usize>(bytes: &mut &[u8]) -> Result<[i16; COUNT], TeacherError> {
    let pairs = bytes.split_off(..2 * COUNT).ok_or(CUT_SHORT)?.as_chunks().0;
    Ok(std::array::from_fn(|index| i16::from_le_bytes(pairs[index])))
}

impl Teacher {
    /// Reads a teacher file, which must be for the board and leaps of these games.
    pub fn open(path: &Path, corpus: &Corpus) -> Result<Self, TeacherError> {
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(TeacherError::NotATeacher);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes, corpus.any_position())
    }

    pub(super) fn from_bytes(bytes: &[u8], rules: &AnyPosition) -> Result<Self, TeacherError> {
        let body = bytes.strip_prefix(MAGIC).ok_or(TeacherError::NotATeacher)?;
        let (mut body, checksum) = body.split_last_chunk().ok_or(CUT_SHORT)?;
        let [version] = take(&mut body)?;
        if version != VERSION {
            return Err(TeacherError::Version(version));
        }
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum)
        {
            return Err(TeacherError::Damaged("its checksum is wrong"));
        }
        if take(&mut body)? != rules_numbers(rules) {
            return Err(TeacherError::OtherRules);
        }
        let [slices] = take(&mut body)?;
        if !(1..=MAX_WIDTH / WIDTH).contains(&(slices as usize)) {
            return Err(TeacherError::Damaged("it has an impossible width"));
        }
        let piece_values = take::<{ Role::COUNT }>(&mut body)?.map(f32::from);
        let mut read_slice = || {
            let mut read_row = || Ok(Aligned(take(&mut body)?.map(|value| f32::from(value) / ONE)));
            let rows = (0..row_count(rules.size()))
                .map(|_| read_row())
                .collect::<Result<_, TeacherError>>();
            rows.map(|rows| FloatSlice { rows })
        };
        let slices = (0..slices).map(|_| read_slice()).collect::<Result<_, _>>()?;
        let predecessor = (!body.is_empty()).then(|| Network::from_bytes(body)).transpose()?;
        if predecessor.as_ref().is_some_and(|network| network.size() != rules.size()) {
            return Err(TeacherError::Damaged("its own network is for the other board"));
        }
        let predecessor = predecessor.map(|network| Model::of(&network, rules));
        Ok(Self { rules: rules.clone(), piece_values, predecessor, slices })
    }

    /// The contents of this teacher's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.slices.iter().flat_map(|slice| &slice.rows).flat_map(|row| row.0);
        let numbers = [VERSION]
            .into_iter()
            .chain(rules_numbers(&self.rules))
            .chain([self.slices.len() as i16])
            .chain(self.piece_values.map(|value| value as i16))
            .chain(weights.map(|weight| (weight * ONE).round() as i16));
        let mut bytes: Vec<u8> =
            MAGIC.iter().copied().chain(numbers.flat_map(i16::to_le_bytes)).collect();
        bytes.extend(self.predecessor.iter().flat_map(|model| model.quantize().to_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
