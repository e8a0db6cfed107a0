//! The sets that ship, which are read when they are first needed. Their files are inside the
//! binary, except in a browser, which fetches them.

use std::sync::OnceLock;

use twofold_rules::Variant;

use super::{PuzzleSet, SetError};

impl PuzzleSet {
    /// The puzzles of Symchess, or of Total Symmetry Chess.
    pub fn built_in(variant: Variant) -> Result<&'static Self, SetError> {
        static SETS: [OnceLock<PuzzleSet>; 2] = [const { OnceLock::new() }; 2];
        let place = [Variant::SYMCHESS, Variant::TSC].iter().position(|&known| known == variant);
        let kept = &SETS[place.ok_or(SetError::NoneShipped(variant))?];
        if let Some(set) = kept.get() {
            return Ok(set);
        }
        let set = Self::read(file(variant).ok_or(SetError::Unreachable)?.as_ref())?;
        Ok(kept.get_or_init(|| set))
    }

    /// Says how to get a variant's file of `puzzles/`. It gives no bytes if it cannot just now.
    #[cfg(all(target_family = "wasm", target_os = "unknown"))]
    pub fn fetch_built_in_with(fetch: fn(Variant) -> Vec<u8>) {
        FETCH.get_or_init(|| fetch);
    }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn file(variant: Variant) -> Option<impl AsRef<str>> {
    static SYMCHESS: &str = include_str!("../../puzzles/symchess.puzzles");
    static TSC: &str = include_str!("../../puzzles/tsc.puzzles");
    Some(if variant == Variant::TSC { TSC } else { SYMCHESS })
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
static FETCH: OnceLock<fn(Variant) -> Vec<u8>> = OnceLock::new();

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn file(variant: Variant) -> Option<impl AsRef<str>> {
    String::from_utf8(FETCH.get()?(variant)).ok().filter(|text| !text.is_empty())
}
