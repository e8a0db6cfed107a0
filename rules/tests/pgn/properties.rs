//! Seeded properties: a game survives writing and reading, and no input panics.

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use twofold_rules::pgn::{Defaults, GameResult, Input, Line, Ply, Record};
use twofold_rules::{AnyPosition, Color, Game, Move, Ranks, Variant, epd};

use crate::{only, read};

fn random_text(random: &mut Rng, letters: &str) -> String {
    let letters: Vec<char> = letters.chars().collect();
    let inside: String =
        (0..random.usize(..12)).map(|_| letters[random.usize(..letters.len())]).collect();
    format!("<{inside}>")
}

fn random_comments(random: &mut Rng) -> Vec<String> {
    (4..random.usize(..7)).map(|_| random_text(random, "a é♞{[]()\"\\;%$1-0*")).collect()
}

fn random_line(random: &mut Rng, start: &AnyPosition, plies: usize, depth: u32) -> Line {
    let mut line = Line::default();
    line.introduction = random_comments(random);
    let mut position = start.clone();
    for _ in 0..plies {
        let Some(chosen) = random.choice(position.legal_moves()) else { break };
        let passes = random.u8(..50) == 0 && !position.in_check();
        let mut ply = Ply::new(if passes { Move::NULL } else { chosen });
        ply.comments = random_comments(random);
        ply.escape_lines =
            (20..random.usize(..22)).map(|_| random_text(random, "a %{[()")).collect();
        ply.glyphs = (4..random.usize(..7)).map(|_| random.u8(..10)).collect();
        while depth > 0 && random.u8(..8) == 0 {
            let mut variation = random_line(random, &position, 4, depth - 1);
            variation.afterword = random_comments(random);
            ply.variations.push(variation);
        }
        position = position.after(ply.chosen);
        line.plies.push(ply);
    }
    line
}

fn random_record(random: &mut Rng) -> Record {
    let unicorn = random.choice(["C", "C", "N", "WZ"]).unwrap().parse().unwrap();
    let variant = random.choice(Variant::all().collect::<Vec<_>>()).unwrap().with_unicorn(unicorn);
    let mut start = random.choice(variant.starts()).unwrap();
    for _ in 10..random.usize(..30) {
        start =
            random.choice(start.legal_moves()).map_or(start.clone(), |chosen| start.after(chosen));
    }
    let mut record = Record::from_game(&Game::new(start));
    let plies = random.usize(..150);
    record.main_line = random_line(random, &record.start, plies, 3);
    let results = [GameResult::Draw, GameResult::Unknown, GameResult::Win(Color::Black)];
    record.result = random.choice(results).unwrap();
    for name in ["Event", "Site", "Date", "Round", "White", "Black", "Annotator"] {
        record.tags.set(name, random_text(random, "a é\"\\[]{};”"));
    }
    record
}

fn damaged(random: &mut Rng, text: &str) -> Vec<u8> {
    const TROUBLE: &[u8] = b"{}()[]\"\\;$%.\n\r 019/-=x!?KUe\0\xc3\xe2\xff";
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..8) {
        let start = random.usize(..=bytes.len());
        let end = (start + random.usize(..4)).min(bytes.len());
        bytes.splice(start..end, random.choice(TROUBLE).copied());
    }
    bytes
}

/// Reads the bytes as both formats; whatever game comes out must survive another trip.
fn read_anything(bytes: &[u8]) {
    for entry in read(bytes).into_iter().flatten() {
        assert_eq!(only(entry.record.to_pgn(Ranks::FromZero)).record.game(), entry.record.game());
    }
    match Input::detect(bytes, Defaults::default()) {
        Input::Games(games) => games.flatten().for_each(|entry| {
            assert_eq!(
                only(entry.record.to_pgn(Ranks::FromOne)).record.game(),
                entry.record.game()
            );
        }),
        Input::Positions(positions) => {
            positions.flatten().for_each(|entry| assert!(entry.line > 0))
        }
    }
    for entry in epd::Reader::new(bytes, Defaults::default()).flatten() {
        let legal = entry.position.legal_moves();
        assert!(entry.moves("bm").iter().flatten().all(|best| legal.contains(best)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2006),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_written_and_read_is_the_same(seed: u64) {
        let record = random_record(&mut Rng::with_seed(seed));
        for ranks in [Ranks::FromZero, Ranks::FromOne] {
            let entry = only(record.to_pgn(ranks));
            prop_assert_eq!(&entry.record, &record);
            prop_assert_eq!(entry.notices, []);
        }
    }

    #[test]
    fn any_name_or_comment_stays_text(text in "(\\[Event \"x\"\\]|1-0|[\\n\\r{}%\"\\\\]|.){0,12}") {
        let mut record = only("1. e4 e5 *").record;
        record.tags.set("White", &text);
        record.tags.set(&text, "x");
        record.main_line.plies[0].comments.push(text);
        let again = only(record.to_pgn(Ranks::FromOne)).record;
        prop_assert_eq!((again.game(), again.result), (record.game(), record.result));
    }

    #[test]
    fn a_long_comment_comes_back_as_it_was(
        text in "x( {1,2}(\\[%clk 0:01\\]|[a-zé%>\\[\\]]{1,30})|\\n{1,2}[a-z]{1,9}){0,60}"
    ) {
        let mut record = only("1. e4 (1. d4) e5 *").record;
        record.main_line.plies[0].variations[0].plies[0].comments.push(text.clone());
        record.main_line.plies[0].variations[0].introduction.push(text);
        prop_assert_eq!(only(record.to_pgn(Ranks::FromOne)).record.main_line, record.main_line);
    }

    #[test]
    fn no_damaged_file_panics(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let record = random_record(random);
        let line = format!("{} bm e4 Nf3; id \"x\";", record.start.fen());
        for text in [record.to_pgn(Ranks::FromZero), line] {
            (0..4).for_each(|_| read_anything(&damaged(random, &text)));
        }
    }

    #[test]
    fn no_bytes_panic(bytes: Vec<u8>) {
        read_anything(&bytes);
    }
}
