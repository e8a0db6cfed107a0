//! The file of a table. Numbers are little-endian.
//!
//! | Bytes | Content |
//! |--:|---|
//! | 8 | `TWOFOLDT` |
//! | 4 | The version, 1 |
//! | 4 | The CRC-32 of all that follows |
//! | 8 | The length of the file |
//! | 48 | The [`TableId`], padded with spaces |
//! | 112 | The [`Statistics`] for White and for Black to move |
//! | | The sections of [`crate::codec`] |

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use twofold_rules::excerpt;

use crate::codec::{self, Packed};
use crate::table::Table;
use crate::{Statistics, TableError, TableId};

pub(crate) const EXTENSION: &str = "tft";
const MAGIC: &[u8] = b"TWOFOLDT";
const VERSION: u32 = 1;

const VERSION_AT: usize = 8;
const CHECKSUM_AT: usize = 12;
const LENGTH_AT: usize = 16;
const NAME_AT: usize = 24;
const STATISTICS_AT: usize = 72;
const SECTIONS_AT: usize = STATISTICS_AT + 2 * 8 * Statistics::FIELDS;

pub(crate) fn path_of(folder: &Path, id: &TableId) -> PathBuf {
    folder.join(format!("{id}.{EXTENSION}"))
}

/// Writes a table and returns its size. The file gets its name only when it is whole.
pub(crate) fn write(folder: &Path, table: &Table) -> Result<u64, TableError> {
    let mut bytes = [MAGIC, &VERSION.to_le_bytes()].concat();
    bytes.resize(NAME_AT, 0);
    bytes.extend(format!("{:1$}", table.id, STATISTICS_AT - NAME_AT).bytes());
    for mut side in table.statistics {
        bytes.extend(side.fields().iter().flat_map(|field| field.to_le_bytes()));
    }
    codec::pack(table, &mut bytes);
    let length = bytes.len() as u64;
    bytes[LENGTH_AT..NAME_AT].copy_from_slice(&length.to_le_bytes());
    let checksum = crc32fast::hash(&bytes[LENGTH_AT..]);
    bytes[CHECKSUM_AT..LENGTH_AT].copy_from_slice(&checksum.to_le_bytes());

    let path = path_of(folder, &table.id);
    let draft = path.with_extension(format!("{}.part", std::process::id()));
    remove_old_drafts(folder);
    let written = File::create(&draft)
        .and_then(|mut file| file.write_all(&bytes).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&draft, &path));
    written.map(|()| length).map_err(|cause| {
        // The cause that matters is the first.
        let _ = fs::remove_file(&draft);
        TableError::Unwritable { path, cause }
    })
}

/// Clears away what killed builds left. A new draft may be that of a build that is running.
fn remove_old_drafts(folder: &Path) {
    const OLD: Duration = Duration::from_secs(600);
    let is_old_draft = |path: &Path| {
        let (table, _) = path.file_name()?.to_str()?.strip_suffix(".part")?.split_once('.')?;
        TableId::from_name(table)?;
        Some(path.metadata().ok()?.modified().ok()?.elapsed().ok()? > OLD)
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_old_draft(&entry.path()) == Some(true) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Checks all that the start of a file can tell, and returns which table it holds and its size.
pub(crate) fn identify(path: &Path) -> Result<(TableId, u64), TableError> {
    let read_header = || {
        let (metadata, mut header) = (fs::metadata(path)?, Vec::new());
        // Opening a named pipe would wait for ever.
        if metadata.is_file() {
            File::open(path)?.take(SECTIONS_AT as u64).read_to_end(&mut header)?;
        }
        Ok((header, metadata.len()))
    };
    let (header, length) = read_header().map_err(|cause| unreadable(path, cause))?;
    if !header.starts_with(MAGIC) {
        return Err(TableError::Foreign(path.to_owned()));
    }
    if header.len() < SECTIONS_AT {
        return Err(damaged(path, "it is cut short"));
    }
    match u32::from_le_bytes(field(&header, VERSION_AT)) {
        VERSION => {}
        version => return Err(TableError::Version { path: path.to_owned(), version }),
    }
    match u64::from_le_bytes(field(&header, LENGTH_AT)) {
        stated if length < stated => return Err(damaged(path, "it is cut short")),
        stated if length > stated => return Err(damaged(path, "it is too long")),
        _ => {}
    }
    let name = String::from_utf8_lossy(header[NAME_AT..STATISTICS_AT].trim_ascii_end());
    let id = TableId::from_name(&name).ok_or_else(|| damaged(path, "it names no table"))?;
    if path.file_stem().is_none_or(|stem| *stem != *name) {
        return Err(TableError::Misnamed { path: path.to_owned(), holds: excerpt(&name) });
    }
    Ok((id, length))
}

/// Reads and checks a whole file.
pub(crate) fn read(path: &Path) -> Result<Table, TableError> {
    let (id, _) = identify(path)?;
    let bytes = fs::read(path).map_err(|cause| unreadable(path, cause))?;
    if bytes.len() < SECTIONS_AT
        || crc32fast::hash(&bytes[LENGTH_AT..]) != u32::from_le_bytes(field(&bytes, CHECKSUM_AT))
    {
        return Err(damaged(path, "its checksum is wrong"));
    }
    let mut statistics = [Statistics::default(); 2];
    let fields = statistics.iter_mut().flat_map(Statistics::fields);
    for (value, at) in fields.zip((STATISTICS_AT..).step_by(8)) {
        *value = u64::from_le_bytes(field(&bytes, at));
    }
    let packed = Packed::new(&id, bytes, SECTIONS_AT);
    let packed = packed.ok_or_else(|| damaged(path, "its blocks do not fit"))?;
    Ok(Table::packed(&id, statistics, Arc::new(packed)))
}

fn field<const LENGTH: usize>(bytes: &[u8], at: usize) -> [u8; LENGTH] {
    std::array::from_fn(|offset| bytes[at + offset])
}

pub(crate) fn unreadable(path: &Path, cause: io::Error) -> TableError {
    TableError::Unreadable { path: path.to_owned(), cause }
}

fn damaged(path: &Path, cause: &'static str) -> TableError {
    TableError::Damaged { path: path.to_owned(), cause }
}
