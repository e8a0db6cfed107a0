//! Safe input and output: which files may be replaced, writing one whole or in place, locking,
//! reading lines of bounded length, and printing users' text.

mod bounded_line;
mod data_folder;
mod in_place;
mod new_file;
mod overwrite;
mod printing;

pub use bounded_line::BoundedLine;
pub use data_folder::{DATA_VARIABLE, VARIANTS_FILE, data_folder};
pub use in_place::{is_occupied, lock, open_locked};
pub use new_file::{NewFile, remove_temporaries, write_numbered};
pub use overwrite::{Kind, check_output, is_printed_to, is_same_file, is_vacant, spare_inputs};
pub use printing::{for_shell, printable, printable_json};
