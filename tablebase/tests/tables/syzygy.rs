//! Syzygy as a reference for the generator, and as a source of verdicts. These tests need the
//! tables in `$TWOFOLD_PUBLIC_DATA/syzygy`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use rayon::prelude::*;
use shakmaty_syzygy::{MaybeRounded, Tablebase, Wdl};
use tempfile::TempDir;
use twofold_rules::{AnyPosition, Game, Variant};
use twofold_tablebase::{RankedMove, Syzygy};

use crate::ranking::assert_repetition_is_respected;
use crate::sampling::{letters, place, random_position};
use crate::{build, game, position};

fn folder() -> Option<PathBuf> {
    Some(Path::new(&env::var_os("TWOFOLD_PUBLIC_DATA")?).join("syzygy"))
}

fn open() -> Option<Syzygy> {
    Some(Syzygy::open(folder()?.to_str().unwrap()).unwrap())
}

/// Compares every `stride`th position, up to the symmetries of the board.
fn compare(stride: usize) {
    let Some(folder) = folder() else { return };
    let mut syzygy = Tablebase::new();
    syzygy.add_directory(folder).unwrap();
    let (_folder, tables) = build(Variant::TSC, "KPvK KBNvK KQvKR KRvKN");
    let check = |position: AnyPosition| {
        let (ours, fen) = (tables.probe(&position).unwrap(), position.fen());
        let theirs = syzygy.probe_dtz(&position.to_shakmaty().unwrap()).unwrap();
        assert_eq!(ours.wdl, Wdl::from_dtz_after_zeroing(theirs) as i8, "{fen}");
        let excess = ours.dtz.abs() - theirs.ignore_rounding().0.abs();
        assert!(excess == 0 || excess == 1 && matches!(theirs, MaybeRounded::Rounded(_)), "{fen}");
    };
    for file in tables.verified_files() {
        let letters = letters(file.id.ending());
        let is_in_triangle = |king: usize| king % 8 < 4 && king / 8 <= king % 8;
        let count = (0..64_usize.pow(letters.len() as u32))
            .into_par_iter()
            .step_by(if letters.len() == 3 { stride.min(11) } else { stride })
            .map(|number| {
                (0..letters.len()).rev().map(|man| number >> (6 * man) & 63).collect::<Vec<_>>()
            })
            .filter(|squares| letters.len() == 3 || is_in_triangle(squares[0]))
            .flat_map_iter(|squares| {
                ["w", "b"].map(|turn| place(Variant::TSC, &letters, &squares, turn))
            })
            .filter_map(|position| position.map(check))
            .count();
        assert!(count > 5_000, "{}", file.id);
    }
}

#[test]
fn the_generator_agrees_on_a_sample() {
    compare(211);
}

#[test]
#[ignore = "takes minutes"]
fn the_generator_agrees_on_every_position() {
    compare(1);
}

#[test]
fn repetition_is_respected() {
    let Some(syzygy) = open() else { return };
    assert_repetition_is_respected(|game| syzygy.rank_moves(game).unwrap());
}

#[test]
fn the_halfmove_clock_is_respected() {
    let Some(syzygy) = open() else { return };
    let late = game("8/8/8/4k3/8/8/8/R3K3 w - - 95 120", "");
    assert_eq!(syzygy.verdict(game("8/8/8/4k3/8/8/8/R3K3 w", "").position()).unwrap().wdl, 2);
    assert_eq!(syzygy.verdict(late.position()).unwrap().wdl, 1);
    assert_eq!(syzygy.rank_moves(&late).unwrap()[0].verdict.wdl, 1);
}

#[test]
fn a_rounded_distance_is_settled_where_the_last_ply_decides() {
    let Some(syzygy) = open() else { return };
    let ((_folder, tables), mut random) =
        (build(Variant::TSC, "KQvKR"), fastrand::Rng::with_seed(3));
    let mut rounded = 0;
    for _ in 0..3_000 {
        let start = random_position(&mut random, Variant::TSC, &"KQvKR".parse().unwrap(), 0);
        let exact = tables.probe(&start).unwrap().dtz.abs();
        if !(2..12).contains(&exact) {
            continue;
        }
        rounded += usize::from(syzygy.verdict(&start).unwrap().dtz.abs() != exact);
        for clock in [100 - exact, 101 - exact] {
            let late = position(Variant::TSC, &start.fen().replace(" 0 ", &format!(" {clock} ")));
            assert_eq!(
                syzygy.verdict(&late).unwrap().wdl,
                tables.probe(&late).unwrap().wdl,
                "{}",
                late.fen()
            );
        }
    }
    assert!(rounded > 0);
}

#[test]
fn bad_files_and_folders_are_reported_and_leave_the_rest() {
    let (Some(public), copy) = (folder(), TempDir::new().unwrap()) else { return };
    for name in ["KRvK.rtbw", "KRvK.rtbz", "KQvK.rtbw", "KQvK.rtbz", "KPvK.rtbw"] {
        let mut bytes = fs::read(public.join(name)).unwrap();
        match name {
            "KPvK.rtbw" => bytes.truncate(100),
            "KQvK.rtbz" => bytes.fill(0),
            _ => {}
        }
        fs::write(copy.path().join(name), bytes).unwrap();
    }
    let paths = env::join_paths([Path::new("no-such-folder"), copy.path()]).unwrap();
    let syzygy = Syzygy::open(paths.to_str().unwrap()).unwrap();
    assert_eq!(syzygy.verdict(game("8/8/4k3/8/8/8/8/R3K3 w", "").position()).unwrap().wdl, 2);
    for _ in 0..2 {
        assert_eq!(syzygy.verdict(game("8/8/4k3/8/8/8/8/Q3K3 w", "").position()), None);
    }
    let problems = syzygy.take_problems();
    assert_eq!(problems.len(), 3, "{problems:?}");
    for (problem, name) in problems.iter().zip(["no-such-folder", "KPvK.rtbw", "KQvK"]) {
        assert!(problem.to_string().contains(name), "{problem}");
    }
}

/// A set of only these files.
fn open_some(public: &Path, names: &str) -> (TempDir, Syzygy) {
    let copy = TempDir::new().unwrap();
    for name in names.split(' ') {
        fs::copy(public.join(name), copy.path().join(name)).unwrap();
    }
    let syzygy = Syzygy::open(copy.path().to_str().unwrap()).unwrap();
    (copy, syzygy)
}

#[test]
fn wdl_files_alone_tell_which_moves_keep_the_result() {
    let (Some(public), Some(whole)) = (folder(), open()) else { return };
    let (_copy, syzygy) = open_some(&public, "KRvKN.rtbw KRvK.rtbw KNvK.rtbw");
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let start = random_position(&mut random, Variant::TSC, &"KRvKN".parse().unwrap(), 0);
        let results = |mut ranked: Vec<RankedMove>| {
            assert!(ranked.is_sorted_by_key(|each| -each.verdict.wdl));
            ranked.sort_by_key(|each| each.chosen.pack());
            ranked.iter().map(|each| each.verdict.wdl).collect::<Vec<_>>()
        };
        let game = Game::new(start.clone());
        let expected = whole.rank_moves(&game).map(results);
        assert_eq!(syzygy.rank_moves_by_wdl(&game).map(results), expected, "{}", start.fen());
    }
    assert!(syzygy.take_problems().is_empty());
}

#[test]
fn a_capture_needs_no_dtz_file_and_a_missing_table_is_no_fault() {
    let Some(public) = folder() else { return };
    let (_copy, syzygy) =
        open_some(&public, "KRvKN.rtbw KRvKN.rtbz KRvK.rtbw KNvK.rtbw KQvK.rtbw KQvK.rtbz");
    let best = syzygy.rank_moves(&game("8/8/8/3k4/n7/8/8/R3K3 w", "")).unwrap()[0].verdict;
    assert_eq!((best.wdl, best.dtz), (2, 1));
    let uncovered = game("8/8/8/3k4/n7/8/8/Q3K3 w", "");
    assert_eq!([syzygy.rank_moves(&uncovered), syzygy.rank_moves_by_wdl(&uncovered)], [None, None]);
    assert!(syzygy.take_problems().is_empty());
}
