//! The file of self-play games. It only grows, a whole game at a time, so a kill loses at most
//! the game that was being written.
//!
//! After the magic and a 16-bit version come the records: a 16-bit length, a CRC-32, and the game.
//! A game is its seed and number (64 bits each), White's half points (8 bits), the text
//! `descriptor FEN` ended by a newline, and for each ply the packed move and the mover's score (16
//! bits each). Numbers are little-endian.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use twofold_rules::{AnyPosition, Move};

const MAGIC: &[u8; 8] = b"TWOFOLDG";
const VERSION: u16 = 1;
const RECORD_HEAD: usize = 6;
pub(crate) const MAX_PLIES: usize = 600;
/// A longer length is damage, and must not pass for a record that a kill cut short.
const MAX_RECORD: usize = 4 * MAX_PLIES + 512;

/// Why training data could not be read, written or used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum DataError {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is not a file of Twofold self-play games", .0.display())]
    NotGames(PathBuf),
    #[error("{} has format version {version}, and this release reads version {VERSION}", path.display())]
    Version { path: PathBuf, version: u16 },
    #[error("{} is damaged in the game at byte {offset}", path.display())]
    Damaged { path: PathBuf, offset: u64 },
    #[error("another self-play run is writing to {}", .0.display())]
    InUse(PathBuf),
    #[error("{} mixes 8x8 with 10x10 games; give the games of one board", .0.display())]
    MixedBoards(PathBuf),
    #[error("{} mixes games whose Unicorns or Fils leap differently; learn from one kind", .0.display())]
    MixedLeaps(PathBuf),
    #[error("there are too few games to learn from and to hold some out")]
    TooFewGames,
    #[error("{} holds games of the other board; name another file", .0.display())]
    OtherBoard(PathBuf),
    #[error("a network's width is a multiple of 128 up to 1024, and not {0}")]
    Width(usize),
}

/// One game, from the end of its random opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub seed: u64,
    pub number: u64,
    pub white_half_points: u8,
    pub start: AnyPosition,
    /// Each move with the score that its search gave the mover.
    pub plies: Vec<(Move, i16)>,
}

impl Record {
    fn encode(&self) -> Vec<u8> {
        let mut game = [self.seed.to_le_bytes(), self.number.to_le_bytes()].concat();
        game.push(self.white_half_points);
        game.extend(
            format!("{} {}\n", self.start.variant().descriptor(), self.start.fen()).bytes(),
        );
        game.extend(
            self.plies
                .iter()
                .flat_map(|(played, score)| [played.pack().to_le_bytes(), score.to_le_bytes()])
                .flatten(),
        );
        [&(game.len() as u16).to_le_bytes()[..], &crc32fast::hash(&game).to_le_bytes(), &game]
            .concat()
    }

    fn decode(game: &[u8]) -> Option<Self> {
        let (seed, rest) = game.split_first_chunk()?;
        let (number, rest) = rest.split_first_chunk()?;
        let (&white_half_points, rest) = rest.split_first().filter(|(points, _)| **points <= 2)?;
        let (text, rest) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
        let (variant, fen) = str::from_utf8(text).ok()?.split_once(' ')?;
        let start = AnyPosition::from_fen(variant.parse().ok()?, fen).ok()?;
        let mut position = start.clone();
        let replay = |&[move_low, move_high, score_low, score_high]: &[u8; 4]| {
            let played = position.unpack(u16::from_le_bytes([move_low, move_high]))?;
            position = position.after(played);
            Some((played, i16::from_le_bytes([score_low, score_high])))
        };
        let plies = rest.as_chunks().0.iter().map(replay).collect::<Option<_>>()?;
        Some(Self {
            seed: u64::from_le_bytes(*seed),
            number: u64::from_le_bytes(*number),
            white_half_points,
            start,
            plies,
        })
    }
}

fn io_error(path: &Path) -> impl Fn(io::Error) -> DataError {
    |cause| DataError::Io { path: path.to_owned(), cause }
}

/// Whether the buffer could be filled before the file ended.
fn fill(reader: &mut impl Read, buffer: &mut [u8], path: &Path) -> Result<bool, DataError> {
    match reader.read_exact(buffer) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        result => result.map(|()| true).map_err(io_error(path)),
    }
}

/// Visits every whole game, and returns where the last one ends.
fn scan(
    file: &File,
    path: &Path,
    mut visit: impl FnMut(Record) -> Result<(), DataError>,
) -> Result<u64, DataError> {
    let reader = &mut BufReader::new(file);
    let (mut magic, mut version) = ([0; MAGIC.len()], [0; 2]);
    if !fill(reader, &mut magic, path)? || magic != *MAGIC || !fill(reader, &mut version, path)? {
        return Err(DataError::NotGames(path.to_owned()));
    }
    if version != VERSION.to_le_bytes() {
        return Err(DataError::Version {
            path: path.to_owned(),
            version: u16::from_le_bytes(version),
        });
    }
    let (mut offset, mut head, mut buffer) =
        ((magic.len() + version.len()) as u64, [0; RECORD_HEAD], [0; MAX_RECORD]);
    while fill(reader, &mut head, path)? {
        let damaged = || DataError::Damaged { path: path.to_owned(), offset };
        let [length_low, length_high, checksum @ ..] = head;
        let game = buffer
            .get_mut(..usize::from(u16::from_le_bytes([length_low, length_high])))
            .ok_or_else(damaged)?;
        if !fill(reader, game, path)? {
            break;
        }
        let is_intact = crc32fast::hash(game) == u32::from_le_bytes(checksum);
        visit(Record::decode(game).filter(|_| is_intact).ok_or_else(damaged)?)?;
        offset += (RECORD_HEAD + game.len()) as u64;
    }
    Ok(offset)
}

pub(crate) fn read(
    path: &Path,
    visit: impl FnMut(Record) -> Result<(), DataError>,
) -> Result<(), DataError> {
    scan(&File::open(path).map_err(io_error(path))?, path, visit).map(|_| ())
}

pub(crate) struct Appender {
    file: File,
    path: PathBuf,
}

impl Appender {
    /// Creates the file, or visits its games and drops a last one that was cut short.
    pub fn open(
        path: &Path,
        visit: impl FnMut(Record) -> Result<(), DataError>,
    ) -> Result<Self, DataError> {
        let failed = io_error(path);
        let file = twofold_files::open_locked(path).map_err(&failed)?;
        let mut file = file.ok_or_else(|| DataError::InUse(path.to_owned()))?;
        // There a lock would also keep out a training run that reads the games so far.
        if cfg!(windows) {
            file.unlock().map_err(&failed)?;
        }
        if file.metadata().map_err(&failed)?.len() == 0 {
            file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat()).map_err(&failed)?;
        } else {
            let end = scan(&file, path, visit)?;
            file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end))).map_err(&failed)?;
        }
        Ok(Self { file, path: path.to_owned() })
    }

    pub fn append(&mut self, record: &Record) -> Result<(), DataError> {
        self.file.write_all(&record.encode()).map_err(io_error(&self.path))
    }
}
