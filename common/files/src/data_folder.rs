//! Where a person's games, settings and variants are.

use std::env;
use std::path::PathBuf;

/// The environment variable that names another data folder.
pub const DATA_VARIABLE: &str = "TWOFOLD_DATA";
/// The variant file of the data folder.
pub const VARIANTS_FILE: &str = "variants.ini";

/// None for a user who has no home.
pub fn data_folder() -> Option<PathBuf> {
    let named = env::var_os(DATA_VARIABLE).filter(|folder| !folder.is_empty());
    named.map(PathBuf::from).or_else(|| Some(dirs::data_local_dir()?.join("twofold")))
}
