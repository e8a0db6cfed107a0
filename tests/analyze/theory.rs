//! Growing theory by search, and exporting it.

use std::collections::HashSet;

use twofold_analysis::theory::{Opening, Plan, outlook};
use twofold_book::{Book, BookMove, Results};
use twofold_engine::Score;
use twofold_rules::pgn::{Defaults, Line, Reader, Record};
use twofold_rules::{AnyPosition, Ranks, Variant};

use crate::{Folder, run};

const SMALL: &str = "book build --search --position 16 --nodes 1000 --game-nodes 50";

fn grown(folder: &Folder, name: &str, flags: &str) -> Book {
    folder.run(&format!("{SMALL} {flags} -o {name}")).text();
    Book::from_bytes(&folder.read_bytes(name)).unwrap()
}

fn read(pgn: &str) -> Vec<Record> {
    Reader::new(pgn.as_bytes(), Defaults::default()).map(|entry| entry.unwrap().record).collect()
}

fn has_deep_choice(book: &Book, position: &AnyPosition) -> bool {
    book.known_moves(position).iter().filter(|known| known.is_deep_choice).count() == 1
}

#[test]
fn scores_are_backed_up_along_main_lines_of_the_length_asked_for() {
    let book = grown(&Folder::new(), "book", "--positions 30 --main-line 7 --games 12");
    let start = Variant::TSC.starts().swap_remove(15);
    let opening = Opening::of(&book, &start, 20).unwrap();
    assert!(opening.positions() >= 1 + 20 + 30);
    assert_eq!(outlook(&book, &start).1.games(), 12);
    for line in opening.main_lines() {
        assert!(line.len() >= 7);
        let mut position = start.clone();
        for &chosen in &line[..6] {
            let own = book.moves(&position).into_iter().find(|known| known.chosen == chosen);
            assert!(has_deep_choice(&book, &position));
            position = position.after(chosen);
            let reply = book.known_moves(&position).iter().filter_map(|known| known.score).max();
            assert_eq!(own.unwrap().score, reply.map(Score::backed_up));
        }
    }
    let first_moves = book.known_moves(&start);
    assert_eq!(first_moves.len(), 20);
    assert!(first_moves.iter().all(|known| known.weight > 0 || known.results.games() == 0));
}

#[test]
fn work_goes_on_from_a_saved_book_to_the_same_end() {
    let folder = Folder::new();
    let whole = grown(&folder, "whole", "--positions 16 --games 6 --threads 1");
    for flags in ["--positions 8", "--positions 16 --games 2 --native"] {
        assert_ne!(grown(&folder, "parts", &format!("{flags} --resume")), whole);
    }
    assert_eq!(grown(&folder, "parts", "--positions 16 --games 6 --resume --threads 3"), whole);
}

#[test]
fn no_book_of_games_is_searched_over() {
    let folder = Folder::with("games.pgn", "1. e4 e5 1-0");
    folder.run("book build games.pgn -o mine").text();
    let before = folder.read_bytes("mine");
    folder.run(&format!("{SMALL} --resume -o mine")).assert_fails_with("have no scores");
    folder.run(&format!("{SMALL} --resume -o games.pgn")).assert_fails_with("no Twofold book");
    assert_eq!(folder.read_bytes("mine"), before);
}

#[test]
fn a_study_has_every_line_once_and_names_transpositions() {
    let games =
        "1. Nf3 d5 2. d4 Nf6 1-0 1. d4 d5 2. Nf3 Nf6 1-0 1. d4 d5 2. c4 1/2-1/2 1. d4 d5 2. Nf3 *";
    let folder = Folder::with("games.pgn", games);
    folder.run("book build games.pgn -o book").text();
    let study = folder.run("book export book").text();
    let moves =
        study.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "1. d4 {3 games: +1 =1 -0.} (1. Nf3",
        "2. d4 {1 game: +1 =0 -0. Transposes to 1. d4 d5 2. Nf3.})",
        "2... Nf6 {2 games: +2 =0 -0.} *",
    ] {
        assert!(moves.contains(part), "{moves}");
    }
    assert_eq!(read(&folder.run("book export book --plies 2").text())[0].game().moves().len(), 2);
    folder.run("book export book --position 3").assert_fails_with("no move for the start");
    folder.run("book export book -o book --force").assert_fails_with("both an input");
}

#[test]
fn a_trap_is_a_natural_move_that_loses_and_is_explained() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";
    let start = AnyPosition::from_fen(Variant::CHESS, fen).unwrap();
    let known = |(text, weight, score, appeal)| BookMove {
        chosen: start.parse_move(text, Ranks::FromOne).unwrap(),
        weight,
        score: Some(score),
        appeal,
        is_deep_choice: false,
        results: Results::default(),
    };
    let lost = Score::Mate(-1);
    let moves = [("g6", 100, Score::Centipawns(30), 40), ("Nf6", 0, lost, 30), ("a6", 0, lost, 0)];
    let book = Book::from_positions([(&start, &moves.map(known)[..])]);
    let folder = Folder::with("book", book.to_bytes());
    let study = folder.run_with("book export book --fen", &[fen.as_ref()], "").text();
    let [Line { plies, .. }] = &read(&study)[0].main_line.plies[0].variations[..] else {
        panic!("{study}")
    };
    assert_eq!((plies.len(), &plies[0].glyphs[..]), (2, &[2][..]));
    let words = plies[0].comments.concat().replace('\n', " ");
    assert!(words.starts_with("[%eval #1] A trap. Allows mate"), "{words}");
}

#[test]
fn every_start_of_the_built_in_book_is_a_study_that_can_be_read() {
    let studies = read(&run("book export --variant tsc --plies 1", "").text());
    let starts: Vec<AnyPosition> = studies.iter().map(|study| study.start.clone()).collect();
    assert_eq!(starts, Variant::TSC.starts());
    for ranks in [0, 1] {
        let study = read(&run(&format!("book export --plies 2 --ranks {ranks}"), "").text());
        let start = Variant::SYMCHESS.start();
        assert_eq!(study[0].game().moves()[0], Book::built_in_from(&start).moves(&start)[0].chosen);
    }
}

#[test]
fn starts_are_ranked_by_whites_results_with_intervals() {
    let game = |number: usize, result| {
        let fen = Variant::TSC.starts()[number - 1].fen();
        format!("[Rules \"tsc\"] [FEN \"{fen}\"] 1. e4 e5 {result}\n\n")
    };
    let games = [(3, "0-1"), (3, "1/2-1/2"), (7, "1-0"), (7, "1-0"), (7, "0-1"), (7, "1/2-1/2")];
    let folder = Folder::with("games.pgn", games.map(|(at, result)| game(at, result)).concat());
    folder.run("book build games.pgn -o book").text();
    let table = folder.run("book rank book --variant tsc").text();
    let rows: Vec<String> =
        table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "7 NRBQKBRN 4 2 1 1 62.5% +/- 46.9",
        "3 RBNQKNBR 2 0 1 1 25.0% +/- 49.0",
        "All 6 2 2 2 50.0% +/- 35.8",
    ];
    assert_eq!(rows[1..], expected);
}

#[test]
fn a_position_of_the_first_eight_moves_finds_its_book_from_its_fen_alone() {
    for start in Variant::TSC.starts() {
        let (book, mut seen) = (Book::built_in_from(&start), HashSet::new());
        let mut waiting = vec![start];
        while let Some(position) = waiting.pop() {
            let moves = book.known_moves(&position);
            if !moves.is_empty() && position.fullmove_number() <= 8 && seen.insert(position.key()) {
                let found = Book::built_in_from(&position).known_moves(&position);
                assert!(!found.is_empty(), "{}", position.fen());
                waiting.extend(moves.iter().map(|known| position.after(known.chosen)));
            }
        }
    }
}

/// The weights of e4, d4 and c4, which score +0.20, +0.16 and -0.30. Only e4 has no second move.
fn first_weights(deep_choice: &str) -> [u16; 3] {
    let start = Variant::CHESS.start();
    let row = |line: &str, moves: &[(&str, i32)]| {
        let parse =
            |position: &AnyPosition, text| position.parse_move(text, Ranks::FromOne).unwrap();
        let at = line.split_whitespace().fold(start.clone(), |at, text| at.after(parse(&at, text)));
        let known = |&(text, score)| BookMove {
            chosen: parse(&at, text),
            weight: 1,
            score: Some(Score::Centipawns(score)),
            appeal: 50,
            is_deep_choice: line.is_empty() && text == deep_choice,
            results: Results::default(),
        };
        (at.clone(), moves.iter().map(known).collect::<Vec<_>>())
    };
    let rows = [
        row("", &[("e4", 0), ("d4", 0), ("c4", 0)]),
        row("e4", &[("e5", -20)]),
        row("d4", &[("d5", 0)]),
        row("d4 d5", &[("c4", 16)]),
        row("c4", &[("e5", 0)]),
        row("c4 e5", &[("g3", -30)]),
    ];
    let mut book = Book::from_positions(rows.iter().map(|(at, moves)| (at, &moves[..])));
    let mut plan = Plan::default();
    (plan.plies, plan.margin) = (0, 10);
    assert!(!plan.advance(&mut book, &start, 1, &mut |_| {}));
    let moves = book.known_moves(&start);
    assert!(moves.is_sorted_by(|one, other| one.weight >= other.weight));
    ["e4", "d4", "c4"].map(|text| {
        moves.iter().find(|known| start.san(known.chosen, Ranks::FromOne) == text).unwrap().weight
    })
}

#[test]
fn the_book_prefers_a_move_that_it_can_follow_up_to_one_that_scores_a_little_more() {
    assert_eq!(first_weights(""), [68, 100, 0]);
}

#[test]
fn a_deep_searchs_choice_is_the_favourite_unless_it_misses_the_margin() {
    assert_eq!(first_weights("e4"), [100, 80, 0]);
    assert_eq!(first_weights("c4"), first_weights(""));
}

#[test]
fn each_start_has_a_whole_theory() {
    let small = Variant::TSC.starts().into_iter().map(|start| (start, 2000));
    let large = ["symchess", "symchess-central"].map(|name| name.parse::<Variant>().unwrap());
    for (start, positions) in small.chain(large.map(|variant| (variant.start(), 5500))) {
        let book = Book::built_in_from(&start);
        let opening = Opening::of(book, &start, usize::MAX).unwrap();
        assert!(opening.positions() >= positions, "{}", start.fen());
        let shortest = opening.main_lines().iter().map(Vec::len).min().unwrap();
        let figures = (shortest, outlook(book, &start).1.games());
        assert!(matches!(figures, (14.., 500..)), "{figures:?} in {}", start.fen());
        assert!(opening.traps().len() >= 3, "{}", start.fen());
        for line in opening.main_lines() {
            let mut position = start.clone();
            for chosen in line {
                assert!(has_deep_choice(book, &position), "{}", position.fen());
                position = position.after(chosen);
            }
        }
    }
    for reply in ["e5", "b6"] {
        let line = format!("e4 {reply}");
        let flags = "book show --variant tsc --position 16 --json --moves";
        let shown = Folder::new().run_with(flags, &[line.as_ref()], "").json();
        assert!(shown[0]["moves"][0]["score"]["cp"].is_i64(), "{line}");
    }
}
