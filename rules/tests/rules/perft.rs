//! Leaf counts against published and independently generated ones.

use std::path::PathBuf;
use std::{env, fs};

use twofold_rules::{AnyPosition, FenError, Variant};

use crate::position;

/// Counts above this are skipped; `TWOFOLD_PERFT_LIMIT` raises it.
fn limit(default: u64) -> u64 {
    env::var("TWOFOLD_PERFT_LIMIT").map_or(default, |text| text.parse().unwrap())
}

#[test]
fn every_variant_matches_the_reference_counts() {
    let lines: Vec<_> =
        include_str!("../data/perft.txt").lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(lines.len(), 128);
    for line in lines {
        let fields: Vec<_> = line.split(';').map(str::trim).collect();
        let position = position(fields[0], fields[1]);
        let counts = fields[2].split(' ').map(|count| count.parse::<u64>().unwrap());
        for (count, depth) in counts.zip(1..).filter(|&(count, _)| count <= limit(30_000_000)) {
            assert_eq!(position.perft(depth), count, "{line} at depth {depth}");
        }
    }
}

#[test]
fn public_suites_match() {
    let Some(folder) = env::var_os("TWOFOLD_PUBLIC_DATA").map(PathBuf::from) else { return };
    let (mut checked, mut refused) = (0, 0);
    for name in ["chess960.perft", "tricky.perft"] {
        let mut current = None;
        for line in fs::read_to_string(folder.join("perft").join(name)).unwrap().lines() {
            if let Some(fen) = line.strip_prefix("epd ") {
                let parsed = AnyPosition::from_fen(Variant::CHESS960, fen);
                assert!(matches!(parsed, Ok(_) | Err(FenError::ImpossibleCheck(_))), "{fen}");
                refused += usize::from(parsed.is_err());
                current = parsed.ok();
            } else if let (Some(numbers), Some(position)) = (line.strip_prefix("perft "), &current)
            {
                let (depth, count) = numbers.split_once(' ').unwrap();
                let count: u64 = count.parse().unwrap();
                if count <= limit(1_500_000) {
                    assert_eq!(position.perft(depth.parse().unwrap()), count, "{}", position.fen());
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 3800, "only {checked} counts were checked");
    assert_eq!(refused, 3, "only the checks from opposite sides are refused");
}
