//! Building, writing, reading and probing books.

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use twofold_book::{Book, Builder, Results};
use twofold_rules::pgn::{Defaults, Reader};
use twofold_rules::{AnyPosition, Game, Ranks, Variant};

const GAMES: &str = "1. e4 e5 1-0 1. e4 e6 1/2-1/2 1. d4 d5 * 1. a4 e5 0-1";
const SYMCHESS_GAMES: &str = "1. e5 e6 1-0 1. e5 e7 1/2-1/2 1. d5 d6 *";

fn built(variant: Variant, games: &str, minimum_times: u32) -> Book {
    let mut builder = Builder::default();
    for entry in Reader::new(games.as_bytes(), Defaults::for_variant(variant)) {
        builder.add_game(&entry.unwrap().record, 20);
    }
    builder.finish(minimum_times)
}

fn listed(book: &Book, position: &AnyPosition) -> String {
    let moves = book.moves(position).into_iter();
    let names = moves
        .map(|found| format!("{} {}", position.san(found.chosen, Ranks::FromOne), found.weight));
    names.collect::<Vec<_>>().join(", ")
}

fn error(bytes: &[u8]) -> String {
    Book::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn results_weigh_the_moves_in_both_formats() {
    let cases =
        [(Variant::CHESS, GAMES, "e4 3, d4 1"), (Variant::SYMCHESS, SYMCHESS_GAMES, "e5 3, d5 1")];
    for (variant, games, expected) in cases {
        let book = Book::from_bytes(&built(variant, games, 1).to_bytes()).unwrap();
        assert_eq!(book, built(variant, games, 1));
        assert_eq!(listed(&book, &variant.start()), expected);
        assert_eq!(listed(&built(variant, games, 2), &variant.start()), expected[..4]);
    }
}

#[test]
fn an_8x8_book_has_polyglots_published_key_and_layout() {
    let expected = [0x46, 0x3b, 0x96, 0x18, 0x16, 0x91, 0xfc, 0x9c, 0x03, 0x1c, 0, 2, 0, 0, 0, 0];
    let bytes = built(Variant::CHESS, "1. e4 1-0", 1).to_bytes();
    let mut entries = bytes.chunks(16).skip_while(|entry| entry[..8] == [0; 8]);
    assert_eq!((entries.next(), entries.next()), (Some(&expected[..]), None));
}

#[test]
fn a_game_counts_once_for_a_move_and_a_lost_one_too() {
    let book = built(Variant::CHESS, "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 1-0 1. a4 0-1", 1);
    let known = book.known_moves(&Variant::CHESS.start());
    let [won, lost] = [Results { white_wins: 1, ..Results::default() }, known[1].results];
    assert_eq!((known[0].results, known[1].weight, lost.black_wins, lost.games()), (won, 0, 1, 1));
}

#[test]
fn another_programs_edit_overrules_the_header() {
    let (start, mut bytes) =
        (Variant::CHESS.start(), built(Variant::CHESS, "1. e4 1-0", 1).to_bytes());
    let weight = bytes.len() - 5;
    bytes[weight] = 7;
    let known = Book::from_bytes(&bytes).unwrap().known_moves(&start);
    assert_eq!((known.len(), known[0].weight, known[0].results.games()), (1, 7, 0));
}

#[test]
fn a_merged_book_takes_each_position_whole_from_the_first_that_has_it() {
    let [own, other] = ["1. c4 1-0", GAMES].map(|games| built(Variant::CHESS, games, 1));
    let ten = built(Variant::SYMCHESS, SYMCHESS_GAMES, 1);
    let (merged, start) = (Book::merged(&[&own, &other, &ten]), Variant::CHESS.start());
    assert_eq!(listed(&merged, &start), "c4 2");
    assert_eq!(merged.move_count(), 1 + other.move_count() - 2 + ten.move_count());
}

#[test]
fn the_built_in_book_serves_a_game_from_any_of_its_positions() {
    for start in
        [Variant::CHESS.start(), Variant::TSC.starts().remove(6), Variant::SYMCHESS.start()]
    {
        let own = Book::built_in_from(&start);
        let later = start.after(own.moves(&start)[0].chosen);
        assert_eq!(Book::built_in_from(&later).moves(&later), own.moves(&later));
        assert!(!own.moves(&later).is_empty());
    }
    let as_chess =
        AnyPosition::from_fen(Variant::CHESS960, &Variant::TSC.starts()[6].fen()).unwrap();
    assert!(!Book::built_in_from(&as_chess).moves(&as_chess).is_empty());
}

#[test]
fn every_kind_of_move_survives_the_file() {
    let cases = [
        (Variant::CHESS, "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1"),
        (Variant::CHESS960, "4k3/8/8/8/8/8/8/RK5R w KQ - 0 1"),
        (Variant::SYMCHESS, "r9/1P3k4/10/10/3pP5/10/10/10/R4K3R/10 w KQ d7 0 1"),
    ];
    for (variant, fen) in cases {
        let position = AnyPosition::from_fen(variant, fen).unwrap();
        let (legal, mut builder) = (position.legal_moves(), Builder::default());
        (1..).zip(&legal).for_each(|(weight, &chosen)| builder.add(&position, chosen, weight));
        let book = Book::from_bytes(&builder.finish(1).to_bytes()).unwrap();
        assert!(book.moves(&position).iter().rev().map(|found| found.chosen).eq(legal), "{fen}");
    }
}

#[test]
fn picks_follow_weights_that_are_too_heavy_for_the_file() {
    let (start, mut builder) = (Variant::CHESS.start(), Builder::default());
    for (text, weight) in [("e4", 3_000_000), ("d4", 1_000_000), ("a3", 1)] {
        builder.add(&start, start.parse_move(text, Ranks::FromOne).unwrap(), weight);
    }
    let (book, mut random) = (builder.finish(1), Rng::with_seed(1));
    assert_eq!(listed(&book, &start), "e4 65535, d4 21845, a3 1");
    let heaviest = Some(book.moves(&start)[0].chosen);
    let picks = (0..4000).filter(|_| book.pick(&start, &mut random) == heaviest).count();
    assert!((2900..3100).contains(&picks), "{picks}");
    assert_eq!(book.pick(&Variant::TSC.start(), &mut random), None);
}

#[test]
fn a_game_leaves_the_book_before_it_can_draw() {
    let pick = |fen: &str, moves: &str, book_moves: &str| {
        let mut game = Game::new(AnyPosition::from_fen(Variant::CHESS, fen).unwrap());
        let read = |game: &Game, text| game.position().parse_move(text, Ranks::FromOne).unwrap();
        moves.split_whitespace().for_each(|text| game.play(read(&game, text)));
        let mut builder = Builder::default();
        for (text, weight) in book_moves.split(' ').zip([1_000, 1]) {
            builder.add(game.position(), read(&game, text), weight);
        }
        let picked = builder.finish(1).pick_in_game(&game, &mut Rng::with_seed(1));
        picked.map_or_else(String::new, |found| game.position().san(found, Ranks::FromOne))
    };
    let start = &Variant::CHESS.start().fen();
    assert_eq!(pick(start, "Nf3 Nf6", "Ng1 e4"), "Ng1");
    assert_eq!(pick(start, "Nf3 Nf6 Ng1", "Ng8 e5"), "e5");
    assert_eq!(pick(start, "Nf3 Nf6 Ng1 Ng8 Nc3", "Nc6"), "");
    assert_eq!(pick(start, "Nf3 Nf6 Ng1 Ng8 e4", "e5"), "e5");
    assert_eq!(pick("7k/8/5K2/8/8/8/8/6Q1 w", "", "Qg6 Qg7"), "Qg7#");
    assert_eq!(pick("7k/8/8/8/8/8/P7/K5Q1 w - - 98 90", "", "Qg2"), "");
}

#[test]
fn another_variants_book_is_named_and_gives_no_move() {
    let book = built(Variant::SYMCHESS, SYMCHESS_GAMES, 1);
    let changed = Variant::SYMCHESS.with_unicorn("N".parse().unwrap());
    let message = book.check_variant(changed).unwrap_err().to_string();
    assert_eq!(message, "this book is for symchess, not symchess with Unicorn N");
    assert!(book.moves(&changed.start()).is_empty() && book.check_variant(Variant::TSC).is_err());
    assert!(built(Variant::CHESS, GAMES, 1).check_variant(Variant::TSC).is_ok());
}

#[test]
fn damage_is_named() {
    let mut ours = built(Variant::SYMCHESS, SYMCHESS_GAMES, 1).to_bytes();
    for place in 0..ours.len() {
        assert!(Book::from_bytes(&ours[..place]).is_err(), "cut at {place}");
        let mut flipped = ours.clone();
        flipped[place] ^= 1;
        assert!(Book::from_bytes(&flipped).is_err(), "flipped at {place}");
    }
    assert!(error(&ours[..40]).contains("checksum"));
    ours[9] = 3;
    assert!(error(&ours).contains("version 3"));

    let polyglot = built(Variant::CHESS, GAMES, 1).to_bytes();
    assert!(error(&polyglot[..20]).contains("no multiple of 16"));
    assert!(error(&polyglot.repeat(2)).contains("out of order"));
    assert!(error(&[0xff; 16]).contains("entry 1 holds no move"));
    assert!(error(&[0; 32]).contains("empty"));
    let folder = tempfile::tempdir().unwrap();
    assert!(Book::open(folder.path()).unwrap_err().to_string().contains("not an ordinary file"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(2020),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The checksum is made right again, so that the damage reaches the reader behind it.
    #[test]
    fn no_damage_panics_or_gives_an_illegal_move(is_ours: bool, changes: [(u16, u8); 2]) {
        let (variant, games) =
            if is_ours { (Variant::SYMCHESS, SYMCHESS_GAMES) } else { (Variant::CHESS, GAMES) };
        let mut bytes = built(variant, games, 1).to_bytes();
        let length = bytes.len() - 4;
        for (place, byte) in changes {
            bytes[usize::from(place) % length] = byte;
        }
        let checksum = crc32fast::hash(&bytes[..length]);
        bytes[length..].copy_from_slice(&checksum.to_be_bytes());
        if let Ok(book) = Book::from_bytes(&bytes) {
            let legal = variant.start().legal_moves();
            prop_assert!(book.moves(&variant.start()).iter().all(|found| legal.contains(&found.chosen)));
        }
    }
}
