//! Binary files. Their checksums are made right, or next to no input would get past them.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use tempfile::TempDir;
use twofold_book::Book;
use twofold_eval::hand::Weights;
use twofold_eval::network::Network;
use twofold_eval::{Evaluator, MAX_EVALUATION};
use twofold_learning::{Corpus, DataError};
use twofold_rules::{AnyPosition, Game, Variant};
use twofold_tablebase::{Plan, TableId, Tables};

use super::damage::damaged;

fn folder_with(name: impl AsRef<Path>, bytes: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

/// The input is a book without its checksum, or a Polyglot book.
pub fn book(input: &[u8]) -> bool {
    const MAGIC: &[u8] = b"2foldBK\n";
    let mut bytes = input.to_vec();
    if input.starts_with(MAGIC) {
        bytes.extend(crc32fast::hash(input).to_be_bytes());
    }
    let Ok(book) = Book::from_bytes(&bytes) else { return false };
    for start in Variant::all().map(Variant::start) {
        let legal = start.legal_moves();
        assert!(book.moves(&start).iter().all(|entry| legal.contains(&entry.chosen)));
    }
    // Only a fuzzer makes a Polyglot book with our magic for a key, which sorting could put first.
    let has_magic_key = input.chunks(16).skip(1).any(|entry| entry.starts_with(MAGIC));
    if book.move_count() > 0 && !has_magic_key {
        assert_eq!(Book::from_bytes(&book.to_bytes()).unwrap().move_count(), book.move_count());
    }
    true
}

/// The input's first byte chooses a network, and the rest are edits to it.
pub fn network(input: &[u8]) -> bool {
    static SOUND: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
        let [eight, ten] = [
            &include_bytes!("../../../eval/networks/eight.tfn")[..],
            &include_bytes!("../../../eval/networks/ten.tfn")[..],
        ];
        let weights: Weights = include_str!("../../../eval/weights/eight.txt").parse().unwrap();
        let plain = Network::open(&folder_with("net", eight).path().join("net")).unwrap();
        let files = [eight, ten, &plain.correcting(weights).to_bytes()];
        files.map(|file| file[..file.len() - 4].to_vec())
    });
    let Some((&choice, edits)) = input.split_first() else { return false };
    let mut bytes = damaged(&SOUND[usize::from(choice) % SOUND.len()], edits);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let mut evaluator = Evaluator::default();
    if evaluator.load_network(&folder_with("net", &bytes).path().join("net")).is_err() {
        return false;
    }
    for start in [Variant::CHESS.start(), Variant::SYMCHESS.start()] {
        assert!(evaluator.evaluate(&start).abs() <= MAX_EVALUATION);
    }
    true
}

/// The input is edits to a file of self-play games.
pub fn games(edits: &[u8]) -> bool {
    const HEADER: usize = 10;
    let mut bytes = damaged(include_bytes!("../../data/eight-version-1.games"), edits);
    let mut rest = bytes.get_mut(HEADER..).unwrap_or_default();
    while let Some(([low, high, checksum @ ..], after)) = rest.split_first_chunk_mut::<6>()
        && let Some((game, next)) =
            after.split_at_mut_checked(u16::from_le_bytes([*low, *high]).into())
    {
        *checksum = crc32fast::hash(game).to_le_bytes();
        rest = next;
    }
    let folder = folder_with("games", &bytes);
    match Corpus::read(&[folder.path().join("games")]) {
        Ok(corpus) => assert!(corpus.positions() <= bytes.len() / 4),
        // Every game was read. A file with enough to learn from would make each try slow.
        Err(DataError::TooFewGames) => {}
        Err(_) => return false,
    }
    true
}

/// The input is edits to the table of a rook against a bare king.
pub fn table(edits: &[u8]) -> bool {
    static SOUND: LazyLock<(String, Vec<u8>)> = LazyLock::new(|| {
        let folder = TempDir::new().unwrap();
        let id = TableId::new(&"KRvK".parse().unwrap(), Variant::CHESS).unwrap();
        let name = format!("{id}.tft");
        Plan::new(folder.path(), &[id]).build(&|| false, |_| {}).unwrap();
        let bytes = fs::read(folder.path().join(&name)).unwrap();
        (name, bytes)
    });
    let mut bytes = damaged(&SOUND.1, edits);
    let length = bytes.len() as u64;
    if let Some((_, rest)) = bytes.split_first_chunk_mut::<12>()
        && let Some((checksum, checked)) = rest.split_first_chunk_mut()
        && let Some(stated_length) = checked.first_chunk_mut()
    {
        *stated_length = length.to_le_bytes();
        *checksum = crc32fast::hash(checked).to_le_bytes();
    }
    let folder = folder_with(&SOUND.0, &bytes);
    let tables = Tables::open(folder.path()).unwrap();
    if tables.verified_files().is_empty() {
        return false;
    }
    let _ = tables.statistics(&"KRvK".parse().unwrap(), Variant::CHESS);
    for fen in ["8/8/8/3k4/8/8/8/KR6 w - - 0 1", "7k/8/5K2/8/8/8/8/R7 b - - 90 60"] {
        let position = AnyPosition::from_fen(Variant::CHESS, fen).unwrap();
        let AnyPosition::Eight(board) = &position else { unreachable!("chess is 8x8") };
        let _ = (tables.probe(&position), tables.prove(board));
        assert!(tables.line_to_mate(&position).nth(100_000).is_none());
        if let Ok(ranked) = tables.rank_moves(&Game::new(position.clone())) {
            assert_eq!(ranked.len(), position.legal_moves().len());
        }
    }
    true
}
