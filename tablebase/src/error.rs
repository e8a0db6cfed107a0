//! What can go wrong with our own tables.

use std::io;
use std::path::PathBuf;

use twofold_rules::{Role, Variant};

use crate::{Ending, MAX_MEN};

/// Why a table could not be built, read or probed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TableError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{} is not a table of Twofold's", .0.display())]
    Foreign(PathBuf),
    #[error("{} has version {version} of the format, which this Twofold cannot read", path.display())]
    Version { path: PathBuf, version: u32 },
    #[error("{} is damaged: {cause}; `twofold tables build` makes it again", path.display())]
    Damaged { path: PathBuf, cause: &'static str },
    #[error("{} holds the table {holds}, and needs that name", path.display())]
    Misnamed { path: PathBuf, holds: String },
    #[error("there is no table for {0}")]
    Missing(Ending),
    #[error("{ending} is no ending of {variant}, which has no {}", role.name())]
    NoSuchPiece { ending: Ending, variant: Variant, role: Role },
    #[error("tables hold positions of at most {MAX_MEN} men, kings included")]
    TooManyMen,
    #[error("tables hold no position with a castling right")]
    Castling,
    #[error("the build was stopped")]
    Cancelled,
}
