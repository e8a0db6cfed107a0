//! Books, tables, self-play games, matches and saved games, as the releases wrote them.

use std::fs::{self, File};

use serde_json::{Value, json};
use twofold_book::{Book, BookMove};
use twofold_learning::Corpus;
use twofold_rules::pgn::{Defaults, Reader, Record};
use twofold_rules::{AnyPosition, Color, Ranks, Size, Variant};
use twofold_tablebase::Tables;

use crate::released;
use crate::support::{Folder, input, success};

/// A copy to work on, because resuming writes to the file.
fn folder_with(name: &str) -> Folder {
    Folder::with(name, fs::read(released(name)).unwrap())
}

fn twofold(folder: &Folder, words: &str, typed: &str) -> String {
    success(folder.twofold(words).stdin(input(typed)).output().unwrap())
}

fn match_games() -> Vec<Record> {
    let file = File::open(released("match.pgn")).unwrap();
    Reader::new(file, Defaults::default()).map(|entry| entry.unwrap().record).collect()
}

#[test]
fn a_book_holds_the_same_moves_and_weights() {
    let book = Book::open(&released("ten.book")).unwrap();
    assert_eq!((book.variants().as_str(), book.move_count()), ("symchess", 20));
    // It was built from the match, where White won each of two openings twice.
    for record in match_games() {
        let mut position = record.start.clone();
        for &chosen in &record.game().moves()[..20] {
            let is_in_book = book
                .moves(&position)
                .iter()
                .any(|known| (known.chosen, known.weight) == (chosen, 4));
            assert_eq!(is_in_book, position.turn() == Color::White, "{}", position.fen());
            position = position.after(chosen);
        }
    }
    let start = Variant::SYMCHESS.start();
    let name = |found: &BookMove| start.san(found.chosen, Ranks::FromOne);
    assert_eq!(book.moves(&start).iter().map(name).collect::<Vec<_>>(), ["Bi1", "c4"]);
    // A match's journal names its book by this.
    assert_eq!(book.fingerprint(), crc32fast::hash(&std::fs::read(released("ten.book")).unwrap()));
}

#[test]
fn a_table_knows_the_same_longest_mate() {
    let tables = Tables::open(&released("637822d/tables")).unwrap();
    let (_, fen) = tables.statistics(&"KRvK".parse().unwrap(), Variant::SYMCHESS).unwrap();
    let longest = AnyPosition::from_fen(Variant::SYMCHESS, &fen.unwrap()).unwrap();
    assert_eq!(tables.probe(&longest).unwrap().dtm, Some(2 * 21 - 1));
    assert_eq!(tables.line_to_mate(&longest).count(), 2 * 21 - 1);
}

#[test]
fn self_play_games_are_learnt_from_whole() {
    for (name, size, positions, scale) in
        [("ten.games", Size::Ten, 7007, 250.0), ("eight.games", Size::Eight, 5913, 160.0)]
    {
        let corpus = Corpus::read(&[released(name)]).unwrap();
        assert_eq!((corpus.size(), corpus.games(), corpus.positions()), (size, 60, positions));
        // This is fitted to the stored scores and results, so it shows that they are read alike.
        assert!((corpus.model().scale / scale - 1.0).abs() < 0.1, "{:?}", corpus.model());
    }
}

#[test]
fn self_play_resumes_with_every_game() {
    for (name, variant, summary) in [
        ("ten.games", "", "7007 positions; White won 30, Black 28, and 2 were drawn"),
        (
            "eight.games",
            " --variant tsc",
            "5913 positions; White won 25, Black 30, and 5 were drawn",
        ),
    ] {
        let resume = format!("selfplay{variant} --games 60 --seed 7 --out {name}");
        assert_eq!(twofold(&folder_with(name), &resume, ""), format!("60 games, {summary}\n"));
    }
}

#[test]
fn the_pgn_of_a_match_holds_its_games() {
    let describe = |record: &Record| {
        let (game, white) = (record.game(), record.tags.get("White").unwrap());
        let (plies, outcome) = (game.moves().len(), game.outcome().unwrap());
        format!("{white}: {} in {plies} plies, {outcome}", record.result)
    };
    let games = match_games();
    assert_eq!(
        games.iter().map(describe).collect::<Vec<_>>(),
        [
            "Twofold 0.1.0 #1: 1-0 in 319 plies, White mates",
            "Twofold 0.1.0 #2: 1-0 in 319 plies, White mates",
            "Twofold 0.1.0 #1: 1-0 in 109 plies, White mates",
            "Twofold 0.1.0 #2: 1-0 in 109 plies, White mates",
        ]
    );
    assert_eq!(games[0].main_line.plies[8].comments, ["+0.56/3 0.008s"]);
}

#[test]
fn a_journal_restores_the_result_and_the_pgn_by_merging_or_resuming() {
    for command in ["--merge match.pgn.journal", "--games 4 --nodes 300 --resume"] {
        let folder = folder_with("match.pgn.journal");
        let output = twofold(&folder, &format!("match {command} --pgn match.pgn --json"), "");
        let result: Value = serde_json::from_str(&output).unwrap();
        let first = &result["engines"][0];
        assert_eq!([&first["wins"], &first["draws"], &first["losses"]], [2, 0, 2]);
        assert_eq!(first["pairs"], json!([0, 0, 2, 0, 0]));
        assert_eq!(result["endings"], json!({ "checkmate": 4 }));
        assert_eq!(folder.read("match.pgn"), fs::read_to_string(released("match.pgn")).unwrap());
    }
}

#[test]
fn a_saved_game_resumes_with_its_moves_and_players() {
    let folder = folder_with("saved.pgn");
    let output = twofold(&folder, "play --resume saved.pgn", "history\nfen\nquit\n");
    let fen = "3a2c3/rnbuqkubnr/ppppp1pppp/5p4/10/6P3/10/PPPPPPKPPP/RNBUQ1UBNR/3A2C3 b kq - 1 2";
    for phrase in ["You play both sides", "1. g5 f7 2. Kg3", fen] {
        assert!(output.contains(phrase), "{phrase} is not in:\n{output}");
    }
}

#[test]
fn a_saved_cheversi_game_resumes_with_its_move() {
    let folder = folder_with("cheversi.json");
    let output = twofold(&folder, "cheversi play --resume cheversi.json", "quit\n");
    let fourth_rank = " 4  5   2   3   q   5  *K   2   4";
    for phrase in ["Version III", fourth_rank, "Count 116, goal 112. Rung +0. Pieces to move: 15."]
    {
        assert!(output.contains(phrase), "{phrase} is not in:\n{output}");
    }
}
