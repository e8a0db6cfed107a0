//! The variant files that a run knows: the data folder's, and those of `--variant-file`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use twofold_files::{VARIANTS_FILE, data_folder, printable};
use twofold_rules::VariantFile;

const FLAG: &str = "--variant-file";

/// This comes before the other flags are parsed, since `--variant` may name one of their games.
pub fn install(arguments: &[OsString]) -> Result<()> {
    install_own_variants();
    for path in named(arguments) {
        VariantFile::open(&path).with_context(|| path.display().to_string())?.install();
    }
    Ok(())
}

pub fn named(arguments: &[OsString]) -> Vec<PathBuf> {
    let path = |(place, word): (usize, &OsString)| match word.to_str()?.strip_prefix(FLAG)? {
        "" => arguments.get(place + 1).map(PathBuf::from),
        rest => rest.strip_prefix('=').map(PathBuf::from),
    };
    arguments.iter().take_while(|&word| word != "--").enumerate().filter_map(path).collect()
}

/// Those of the data folder. Nobody has asked for its file, so that never keeps a built-in game from
/// being played.
pub fn install_own_variants() {
    let path = data_folder().map(|folder| folder.join(VARIANTS_FILE));
    let Some(path) = path.filter(|path| path.is_file()) else { return };
    let notes = match VariantFile::open(&path) {
        Ok(mut file) => {
            let clashes = file.take_clashes();
            file.install();
            clashes
        }
        Err(cause) => vec![format!("{} is not used: {cause}", path.display())],
    };
    for note in notes {
        // A GUI may have closed standard error.
        let _ = writeln!(io::stderr(), "note: {}", printable(note));
    }
}
