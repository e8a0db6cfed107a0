//! Self-play, tuning and training, through the real binary.

mod support;

use std::fs;

use support::Folder;
use twofold_eval::network::Network;
use twofold_rules::Size;

/// Standard output on success, standard error on failure.
fn twofold(folder: &Folder, arguments: &str) -> Result<String, String> {
    let output = folder.twofold(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

const SELFPLAY: &str = "selfplay --variant tsc --nodes 30 --threads 1";

#[test]
fn a_file_cut_short_is_resumed_to_the_same_games() {
    let folder = Folder::new();
    let (run, file) =
        (|| twofold(&folder, &format!("{SELFPLAY} --games 6 --out games")), folder.path("games"));
    let summary = run().unwrap();
    let whole = fs::read(&file).unwrap();
    for length in [10, 13, whole.len() / 2, whole.len() - 1, whole.len()] {
        fs::write(&file, &whole[..length]).unwrap();
        assert_eq!(run().unwrap(), summary);
        assert_eq!(fs::read(&file).unwrap(), whole);
    }
}

/// Never remake these files: they stand for those that users have kept.
#[test]
fn games_of_format_version_1_open_whole() {
    let folder = Folder::new();
    let file = folder.path("games");
    for (variant, bytes, summary) in [
        (
            "symchess,symchess-fil,symchess-central",
            &include_bytes!("data/ten-version-1.games")[..],
            "6 games, 675 positions; White won 4, Black 1, and 1 were drawn",
        ),
        (
            "tsc,chess960,chess",
            include_bytes!("data/eight-version-1.games"),
            "6 games, 639 positions; White won 1, Black 4, and 1 were drawn",
        ),
    ] {
        fs::write(&file, bytes).unwrap();
        let resume = format!("selfplay --variant {variant} --games 6 --out games");
        assert_eq!(twofold(&folder, &resume).unwrap().trim_end(), summary);
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn damaged_and_foreign_files_are_refused_and_left_alone() {
    let folder = Folder::new();
    let (run, file) =
        (|| twofold(&folder, &format!("{SELFPLAY} --games 3 --out games")), folder.path("games"));
    run().unwrap();
    let mut damaged = fs::read(&file).unwrap();
    damaged[40] ^= 1;
    for (bytes, cause) in [
        (&damaged[..], "at byte 10"),
        (b"my notes on the game", "not a file of"),
        (b"TWOFOLDG\x07\0", "version 7"),
    ] {
        fs::write(&file, bytes).unwrap();
        assert!(run().unwrap_err().contains(cause), "{cause}");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn shards_make_the_whole_and_what_is_learnt_from_them_plays() {
    let folder = Folder::new();
    let run = |arguments: &str| twofold(&folder, arguments);
    let whole =
        run("selfplay --variant tsc --nodes 30 --threads 2 --games 40 --out whole").unwrap();
    for part in [1, 2] {
        run(&format!("{SELFPLAY} --games 40 --shard {part}/2 --out part{part}")).unwrap();
    }
    let tuned = run("tune part1 part2 --out weights").unwrap();
    assert_eq!(tuned.lines().next(), whole.split(';').next());
    assert!(tuned.contains("queen"));
    assert!(run("tune whole --out weights").unwrap_err().contains("--overwrite"));
    assert!(run("train part1 --out network").unwrap_err().contains("too few games"));
    assert!(
        run("train whole --epochs 2 --weights weights --out network").unwrap().contains("epoch 2")
    );
    assert!(
        run("train whole --epochs 1 --alone --width 128 --teacher network --out pupil").is_ok()
    );
    assert!(
        run("train whole --epochs 1 --from pupil --teacher network --width 256 --out wide").is_ok()
    );
    assert_eq!(Network::open(&folder.path("wide")).unwrap().width(), 256);
    assert!(
        run("train whole --from wide --out wide --overwrite").unwrap_err().contains("an input")
    );
    let distilled = run("train whole --epochs 1 --from wide --distil --out distilled").unwrap();
    assert!(distilled.contains("teacher's epoch 3") && distilled.contains("\nepoch 1"));
    assert!(run("train whole --from network --distil --out odd").unwrap_err().contains("--distil"));
    assert!(run("train whole --width 200 --out odd").unwrap_err().contains("multiple of 128"));
    let held_out = |report: String| -> f32 {
        report.split("held out ").last().unwrap().lines().next().unwrap().parse().unwrap()
    };
    let first = run("train whole --out first").unwrap();
    let kind = |network: &Network| {
        (network.width(), network.parameters().attacks.is_some(), network.base().is_some())
    };
    assert_eq!(
        kind(&Network::open(&folder.path("first")).unwrap()),
        kind(&Network::built_in(Size::Eight))
    );
    let kept = run("train whole --epochs 1 --learning-rate 0 --from first --out kept").unwrap();
    assert!((held_out(first) - held_out(kept)).abs() < 0.001);
    for choice in
        ["--eval-file pupil", "--eval-file wide", "--weights weights", "--eval-file network"]
    {
        assert!(
            run(&format!("{SELFPLAY} --games 1 --out next {choice}"))
                .unwrap()
                .starts_with("1 games")
        );
        assert!(run(&format!("selfplay --out next {choice}")).unwrap_err().contains("other board"));
    }
}

#[test]
fn a_kept_teacher_goes_on_learning_and_teaches() {
    let folder = Folder::new();
    let run = |arguments: &str| twofold(&folder, arguments);
    let losses = |arguments: &str| -> Vec<f32> {
        let report = run(&format!("train games {arguments}")).unwrap();
        let losses = report.split(": loss ").skip(1);
        losses.map(|rest| rest.split(',').next().unwrap().parse().unwrap()).collect()
    };
    run(&format!("{SELFPLAY} --games 40 --out games")).unwrap();
    let first = losses("--as-teacher --epochs 8 --out first");
    let second = losses("--as-teacher --from first --width 256 --epochs 2 --out second");
    // It starts where the first ended, with 0.65 of each error.
    assert!(first[7] < 0.9 * first[0], "{first:?}");
    assert!((second[0] / first[7] - 0.65 * 0.65).abs() < 0.02, "{first:?} {second:?}");
    let length = |name| fs::metadata(folder.path(name)).unwrap().len();
    assert!(length("second") > length("first") * 19 / 10);

    let report = run("train games --teacher second --width 128 --epochs 1 --out pupil").unwrap();
    assert!(!report.contains("teacher's"), "{report}");
    assert_eq!(Network::open(&folder.path("pupil")).unwrap().width(), 128);
    assert_eq!(losses("--as-teacher --from pupil --epochs 1 --out third").len(), 1);
    assert!(run("train games --from first --out odd").unwrap_err().contains("--as-teacher"));
    run("selfplay --variant symchess --nodes 1 --games 40 --out ten").unwrap();
    assert!(run("train ten --teacher first --out odd").unwrap_err().contains("another board"));
}

#[test]
fn games_of_another_board_are_refused_and_those_of_another_variant_are_not_counted() {
    let folder = Folder::new();
    let (file, common) = (folder.path("games"), "--nodes 30 --games 2 --out games");
    let run = |variant: &str| twofold(&folder, &format!("selfplay --variant {variant} {common}"));
    let tsc = run("tsc").unwrap();
    let before = fs::read(&file).unwrap();
    assert!(run("symchess").unwrap_err().contains("other board"));
    assert_eq!(fs::read(&file).unwrap(), before);
    assert!(run("chess").unwrap().starts_with("2 games"));
    assert!(fs::read(&file).unwrap().len() > before.len());
    assert_eq!(run("tsc").unwrap(), tsc);
}
