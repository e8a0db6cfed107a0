//! From the arguments of `Board` to a position.

use std::ffi::CString;
use std::path::{Path, PathBuf};
use std::sync::Once;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use twofold_rules::pgn::Defaults;
use twofold_rules::{AnyPosition, Design, Leap, Repair, Size, TscStart, Variant, VariantFile};

use crate::errors::{InvalidFenError, VariantError, raise};

pub struct Choice<'a> {
    pub variant: Option<&'a str>,
    pub fen: Option<&'a str>,
    pub position: Option<i64>,
    pub unicorn: Option<&'a str>,
    pub variant_file: Option<PathBuf>,
}

/// Makes the games of the data folder known, as every command does.
pub fn know_own_variants() {
    static INSTALLING: Once = Once::new();
    INSTALLING.call_once(twofold_chess::install_own_variants);
}

pub fn variant_named(name: &str, file: Option<&Path>) -> PyResult<Variant> {
    know_own_variants();
    let open = |path: &Path| {
        VariantFile::open(path)
            .map_err(|cause| raise::<VariantError>(format!("{}: {cause}", path.display())))
    };
    let own = file.map(open).transpose()?.and_then(|file| file.get(name));
    own.unwrap_or_else(|| name.parse::<Variant>().map_err(|cause| cause.to_string()))
        .map_err(raise::<VariantError>)
}

/// A dropped right changes the game, and so is not passed over in silence.
pub fn read_fen(py: Python, defaults: &Defaults, fen: &str) -> PyResult<AnyPosition> {
    let (position, repairs) = defaults.read_fen(fen).map_err(raise::<InvalidFenError>)?;
    for repair in repairs.iter().filter(|repair| matches!(repair, Repair::DroppedCastling(_))) {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(repair.to_string())?, 1)?;
    }
    Ok(position)
}

impl Choice<'_> {
    pub fn resolve(mut self, py: Python) -> PyResult<AnyPosition> {
        // python-chess has the FEN first. No name has a slash, and a descriptor has semicolons.
        if self.fen.is_none() {
            self.fen = self.variant.take_if(|text| text.contains('/') && !text.contains(';'));
        }
        if self.variant_file.is_some() && self.variant.is_none() {
            return Err(raise::<VariantError>("name one of the variant file's games"));
        }
        let named = self
            .variant
            .map(|name| variant_named(name, self.variant_file.as_deref()))
            .transpose()?;
        let variant = match (named, self.fen, self.position) {
            (_, Some(_), Some(_)) => {
                return Err(raise::<VariantError>("give a fen or a position, not both"));
            }
            (Some(variant), ..) => variant,
            (None, Some(fen), _) => {
                Defaults::default().read_fen(fen).map_err(raise::<InvalidFenError>)?.0.variant()
            }
            (None, None, Some(_)) => Variant::TSC,
            (None, None, None) => Variant::SYMCHESS,
        };
        let variant = self.unicorn.map_or(Ok(variant), |betza| with_unicorn(variant, betza))?;
        match (self.fen, self.position) {
            (Some(fen), _) => read_fen(py, &Defaults::for_variant(variant), fen),
            (None, Some(number)) => numbered_start(variant, number),
            (None, None) => Ok(variant.start()),
        }
    }
}

fn with_unicorn(variant: Variant, betza: &str) -> PyResult<Variant> {
    let unicorn: Leap = betza.parse().map_err(raise::<VariantError>)?;
    match variant.size() {
        Size::Eight => Err(raise::<VariantError>(format!("{variant} has no Unicorn"))),
        Size::Ten if variant.is_built_in() => Ok(variant.with_unicorn(unicorn)),
        Size::Ten => Design { unicorn, ..variant.design() }.build().map_err(raise::<VariantError>),
    }
}

fn numbered_start(variant: Variant, number: i64) -> PyResult<AnyPosition> {
    let (start, numbers) = match variant {
        Variant::TSC => {
            (u8::try_from(number).ok().and_then(TscStart::new).map(TscStart::position), "1 to 24")
        }
        Variant::CHESS960 => (
            usize::try_from(number).ok().and_then(|place| variant.starts().into_iter().nth(place)),
            "0 to 959",
        ),
        _ => return Err(raise::<VariantError>(format!("{variant} has only one start"))),
    };
    start.ok_or_else(|| {
        raise::<VariantError>(format!("the starts of {variant} go from {numbers}, not {number}"))
    })
}
