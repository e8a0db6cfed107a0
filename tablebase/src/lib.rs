//! Exact endings: Twofold's own tables of up to four men on both boards, and Syzygy on 8x8.
//!
//! ```
//! use twofold_rules::{AnyPosition, Variant};
//! use twofold_tablebase::{Plan, TableId, Tables};
//!
//! let folder = tempfile::tempdir()?;
//! let wanted = TableId::new(&"KAvK".parse()?, Variant::SYMCHESS)?;
//! Plan::new(folder.path(), &[wanted]).build(&|| false, |_| {})?;
//!
//! let fen = "10/10/10/10/10/10/10/10/2k7/K4A4 w - - 0 1";
//! let position = AnyPosition::from_fen(Variant::SYMCHESS, fen)?;
//! assert_eq!(Tables::open(folder.path())?.probe(&position)?.dtm, Some(47));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod codec;
mod diagram;
mod distance;
mod ending;
mod endings;
mod error;
mod file;
mod generate;
mod id;
mod index;
mod memory;
mod men;
mod probe;
mod statistics;
mod symmetry;
mod syzygy;
mod table;
mod tables;
mod verdict;

pub use build::{BuildProgress, Plan};
use ending::MAX_MEN;
pub use ending::{Ending, EndingError};
pub use endings::Endings;
pub use error::TableError;
pub use id::TableId;
pub use memory::MemoryTable;
pub use probe::Proof;
pub use statistics::Statistics;
pub use syzygy::{Syzygy, SyzygyProblem};
pub use tables::{FOLDER_VARIABLE, TableFile, Tables, default_folder};
pub use verdict::{RankedMove, Verdict};
