//! Names, damaged files, and builds that are stopped.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tempfile::TempDir;
use twofold_rules::Variant;
use twofold_tablebase::{Ending, Plan, TableError, Tables};

use crate::{build, ids, position};

const ROOK: &str = "8/8/4k3/8/8/8/8/R3K3 w";
const QUEEN: &str = "8/8/4k3/8/8/8/8/Q3K3 w";

#[test]
fn names_are_read_loosely_and_refused_with_a_cause() {
    assert_eq!(" knbvk ".parse::<Ending>().unwrap().to_string(), "KBNvK");
    for (name, cause) in
        [("KQ", "KAvKC"), ("KvK", "bare"), ("KQRvKR", "four men"), ("KXvK", "'X'"), ("KKvK", "'K'")]
    {
        assert!(name.parse::<Ending>().unwrap_err().to_string().contains(cause), "{name}");
    }
    assert_eq!(ids(Variant::SYMCHESS, "KAvKC"), ids(Variant::SYMCHESS, "KCvKA"));
    assert_eq!(
        [Variant::SYMCHESS, Variant::TSC].map(|variant| Ending::all(variant).len()),
        [99, 35]
    );
}

#[test]
fn a_bad_file_is_reported_once_and_skipped_and_built_again() {
    let (folder, _) = build(Variant::TSC, "KRvK KQvK");
    let path = folder.path().join("KRvK-8x8.tft");
    let sound = fs::read(&path).unwrap();
    let changed = |at: usize| [&sound[..at], &[sound[at] ^ 2], &sound[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a table"),
        (b"[Event \"?\"]".to_vec(), "not a table"),
        (sound[..20].to_vec(), "cut short"),
        (sound[..sound.len() - 1].to_vec(), "cut short"),
        (changed(8), "version 3"),
        (changed(100), "checksum"),
        (changed(sound.len() - 9), "checksum"),
        (fs::read(folder.path().join("KQvK-8x8.tft")).unwrap(), "holds the table KQvK-8x8"),
    ] {
        fs::write(&path, bytes).unwrap();
        let tables = Tables::open(folder.path()).unwrap();
        for _ in 0..2 {
            assert!(matches!(
                tables.probe(&position(Variant::TSC, ROOK)),
                Err(TableError::Missing(_))
            ));
        }
        assert_eq!(tables.probe(&position(Variant::TSC, QUEEN)).unwrap().wdl, 2);
        let problems = tables.take_problems();
        assert!(problems.len() == 1 && problems[0].to_string().contains(cause), "{problems:?}");

        let plan = Plan::new(folder.path(), &ids(Variant::TSC, "KRvK KQvK"));
        assert_eq!((plan.faults.len(), plan.present.len()), (1, 1));
        plan.build(&|| false, |_| {}).unwrap();
        assert!(fs::read(&path).unwrap() == sound);
    }
}

#[test]
fn a_stopped_build_goes_on_where_it_ended() {
    let (folder, wanted, cancel) =
        (TempDir::new().unwrap(), ids(Variant::TSC, "KPvK"), AtomicBool::new(false));
    let stopped = Plan::new(folder.path(), &wanted)
        .build(&|| cancel.load(Relaxed), |progress| cancel.store(progress.number == 5, Relaxed));
    assert!(matches!(stopped, Err(TableError::Cancelled)));
    let plan = Plan::new(folder.path(), &wanted);
    assert_eq!((plan.present.len(), plan.missing), (4, wanted));
}

/// Users keep their tables, so other bytes need a new version, and a reader for the old one.
#[test]
fn version_1_of_the_format_stays_as_it_is() {
    let (folder, _) = build(Variant::SYMCHESS, "KPvK");
    let bytes = fs::read(folder.path().join("KPvK-10x10.tft")).unwrap();
    assert_eq!(
        (&bytes[..12], crc32fast::hash(&bytes)),
        (&b"TWOFOLDT\x01\0\0\0"[..], 1_800_418_580)
    );
}
