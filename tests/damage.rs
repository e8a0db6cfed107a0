//! The fuzz targets' checks, on a few seeded inputs.

#[path = "fuzz/checks/mod.rs"]
mod checks;

use std::iter;

/// Tries no edit, and then random ones. Some must be refused and some get deep enough to be used.
fn try_edits(check: fn(&[u8]) -> bool, cases: u64) {
    assert!(check(&[0]));
    let accepted = (0..cases).filter(|&seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let length = 1 + 5 * random.usize(1..4);
        check(&iter::repeat_with(|| random.u8(..)).take(length).collect::<Vec<_>>())
    });
    assert!((1..cases).contains(&(accepted.count() as u64)));
}

#[test]
fn a_damaged_network_is_refused_or_evaluates() {
    try_edits(checks::network, 100);
}

#[test]
fn a_damaged_games_file_is_refused_or_replays() {
    try_edits(checks::games, 100);
}

#[test]
fn a_damaged_table_is_refused_or_answers() {
    try_edits(checks::table, 40);
}

#[test]
fn a_damaged_variant_file_is_refused_or_plays() {
    let seeds =
        [include_str!("data/variants/back-rank.ini"), include_str!("data/variants/centaurs.ini")];
    let mut random = fastrand::Rng::with_seed(1);
    let accepted = (0..3000).filter(|case| {
        let mut bytes = seeds[case % 2].as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let [place, other] = [(); 2].map(|()| random.usize(..bytes.len()));
            bytes[place] = if random.bool() { bytes[other] } else { random.u8(..) };
        }
        checks::variants(&bytes)
    });
    assert!((100..2900).contains(&accepted.count()));
}

/// These parsers have property tests in their own crates.
#[test]
fn the_other_checks_accept_sound_input() {
    let book = include_bytes!("data/released/ten.book");
    assert!(checks::book(&book[..book.len() - 4]));
    assert!(checks::fen(b"4k3/8/8/8/8/8/P7/4K3 w - - 0 1"));
    assert!(checks::epd(b"4k3/8/8/8/8/8/P7/4K3 w - - bm a4;"));
    assert!(checks::pgn(include_bytes!("data/released/saved.pgn")));
}
