//! Finding a game by its name: among the built-in ones, and those of the installed files.

use std::str::FromStr;
use std::sync::{PoisonError, RwLock};

use super::file::Section;
use super::{Design, Variant, VariantFile};
use crate::excerpt;

/// A name means the same to every part of the program, as if its game were built in.
static INSTALLED: RwLock<Vec<Section>> = RwLock::new(Vec::new());

/// Why a text names no [`Variant`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownVariant(String);

/// Also by the names that other programs give chess and Chess960. The name is in lower case.
pub(super) fn built_in(name: &str) -> Option<Variant> {
    match name {
        "normal" | "standard" => Some(Variant::CHESS),
        "fischerandom" | "fischerrandom" | "chess 960" => Some(Variant::CHESS960),
        _ => Variant::all().find(|variant| variant.name() == name),
    }
}

impl VariantFile {
    /// Makes its games known by name to the whole process, in place of any earlier namesakes. The
    /// name of a refused game then gives the reason.
    pub fn install(self) {
        let mut installed = INSTALLED.write().unwrap_or_else(PoisonError::into_inner);
        installed.retain(|old| self.sections.iter().all(|new| new.name != old.name));
        installed.extend(self.sections);
    }
}

impl Variant {
    /// The built-in variants, and then those of the installed files.
    pub fn known() -> Vec<Self> {
        let installed = INSTALLED.read().unwrap_or_else(PoisonError::into_inner);
        let designed = installed.iter().filter_map(|section| section.game.clone().ok());
        Self::all().chain(designed.filter(|variant| !variant.is_built_in())).collect()
    }
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Reads a name in any letter case, or a [descriptor](Variant::descriptor).
    fn from_str(text: &str) -> Result<Self, UnknownVariant> {
        if text.contains(';') {
            let refuse = |cause: &str| {
                UnknownVariant(format!("the rules \"{}\" cannot be read: {cause}", excerpt(text)))
            };
            let design = Design::from_descriptor(text.trim())
                .ok_or_else(|| refuse("they are damaged, or from a later Twofold"))?;
            return design.build().map_err(|cause| refuse(&cause.to_string()));
        }
        let name = text.trim().to_ascii_lowercase();
        let installed = INSTALLED.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(section) = installed.iter().find(|section| section.name == name) {
            return section.game.clone().map_err(UnknownVariant);
        }
        drop(installed);
        built_in(&name).ok_or_else(|| {
            let names = Self::known().into_iter().map(Self::name).collect::<Vec<_>>().join(", ");
            UnknownVariant(format!(
                "unknown variant \"{}\"; the variants are {names}",
                excerpt(text)
            ))
        })
    }
}
