//! The teacher file. Its [container](twofold_eval::network::container) holds these numbers:
//!
//! 1. The version, the board's width, the [bits](twofold_rules::Leap::to_bits) of the Unicorn's and
//!    the Fil's leaps, and the number of slices.
//! 2. The value of each role, in centipawns.
//! 3. Each slice's rows, in 4096ths.
//!
//! The file of its predecessor follows, if it has one.

use std::io;
use std::path::Path;

use twofold_eval::network::container::{Container, Fault};
use twofold_eval::network::{MAX_WIDTH, Network, NetworkError};
use twofold_rules::{AnyPosition, Role};

use super::Teacher;
use super::layers::row_count;
use crate::Corpus;
use crate::train::model::Model;
use crate::train::slice::{Aligned, FloatSlice, WIDTH};

const VERSION: i16 = 1;
const CONTAINER: Container =
    Container { magic: b"TWOFOLDL", versions: VERSION..=VERSION, most_bytes: 40 << 20 };
const ONE: f32 = 4096.0;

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

impl From<Fault> for TeacherError {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::OtherMagic => Self::NotATeacher,
            Fault::Version(version) => Self::Version(version),
            Fault::Damaged(cause) => Self::Damaged(cause),
        }
    }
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

impl Teacher {
    /// Reads a teacher file, which must be for the board and leaps of these games.
    pub fn open(path: &Path, corpus: &Corpus) -> Result<Self, TeacherError> {
        Self::from_bytes(&CONTAINER.read(path)?, corpus.any_position())
    }

    pub(super) fn from_bytes(bytes: &[u8], rules: &AnyPosition) -> Result<Self, TeacherError> {
        let (_, mut numbers) = CONTAINER.unpack(bytes)?;
        if numbers.take()? != rules_numbers(rules) {
            return Err(TeacherError::OtherRules);
        }
        let [slices] = numbers.take()?;
        if !(1..=MAX_WIDTH / WIDTH).contains(&(slices as usize)) {
            return Err(TeacherError::Damaged("it has an impossible width"));
        }
        let piece_values = numbers.take::<{ Role::COUNT }>()?.map(f32::from);
        let mut read_slice = || {
            let mut read_row = || Ok(Aligned(numbers.take()?.map(|value| f32::from(value) / ONE)));
            let rows = (0..row_count(rules.size()))
                .map(|_| read_row())
                .collect::<Result<_, TeacherError>>();
            rows.map(|rows| FloatSlice { rows })
        };
        let slices = (0..slices).map(|_| read_slice()).collect::<Result<_, _>>()?;
        let rest = numbers.rest();
        let predecessor = (!rest.is_empty()).then(|| Network::from_bytes(rest)).transpose()?;
        if predecessor.as_ref().is_some_and(|network| network.size() != rules.size()) {
            return Err(TeacherError::Damaged("its own network is for the other board"));
        }
        let predecessor = predecessor.map(|network| Model::of(&network, rules));
        Ok(Self { rules: rules.clone(), piece_values, predecessor, slices })
    }

    /// The contents of this teacher's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.slices.iter().flat_map(|slice| &slice.rows).flat_map(|row| row.0);
        let numbers = rules_numbers(&self.rules)
            .into_iter()
            .chain([self.slices.len() as i16])
            .chain(self.piece_values.map(|value| value as i16))
            .chain(weights.map(|weight| (weight * ONE).round() as i16));
        let predecessor = self.predecessor.as_ref().map(|model| model.quantize().to_bytes());
        CONTAINER.pack(numbers, &predecessor.unwrap_or_default())
    }
}
