//! The engine against the best defence.

use std::path::Path;

use fastrand::Rng;
use twofold_rules::{AnyPosition, Variant};
use twofold_tablebase::MemoryTable;

use crate::built;
use crate::games::{play, with_no_ply_to_spare, won_position};

#[test]
fn with_tables_it_wins_from_the_last_clock_that_allows_it() {
    let ((folder, tables), mut random) = (built("KRvKP --variant tsc"), Rng::with_seed(5));
    for name in ["KQvKR", "KRvKN", "KRvKP", "KPvK"].repeat(5) {
        let won = won_position(&mut random, &tables, Variant::TSC, &name.parse().unwrap());
        let start = with_no_ply_to_spare(&tables, &won);
        assert!(
            play(&start, &folder.path("here"), "go nodes 1", &tables).is_won,
            "{}",
            start.fen()
        );
    }
}

#[test]
fn without_files_it_mates_as_fast_as_can_be() {
    for (fen, moves) in [
        ("10/10/3k6/10/10/10/5UB3/6K3/10/10 w", 36),
        ("1N8/10/10/10/10/10/10/10/10/K1k1B5 w", 47),
        ("10/10/10/10/10/10/10/10/2k7/K4A4 w", 24),
        ("10/10/1k6p1/10/10/2K7/10/10/10/10 b", 34),
    ] {
        let start = AnyPosition::from_fen(Variant::SYMCHESS, fen).unwrap();
        let defender = MemoryTable::for_position(&start).unwrap().wait();
        let played = play(&start, Path::new(""), "go depth 1", defender);
        assert_eq!((played.is_won, played.plies), (true, 2 * moves - 1), "{fen}");
    }
}
