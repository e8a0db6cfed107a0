//! Weights and networks of every released version give the scores that they gave when released.

use std::path::Path;
use std::{env, fs};

use twofold_eval::hand::Weights;
use twofold_eval::{Evaluation, Evaluator};
use twofold_rules::{AnyPosition, Size, Variant};

use crate::released;

/// Between them, each board's positions have both sides to move, each king on both wings, every
/// kind of piece, and every output bucket.
const TEN: [&str; 4] = [
    "3a2c3/3rqk1b1r/ppp2pppp1/2npp1bn1p/1U2u5/5U4/P1PPN2N2/1P2PPPPPP/R1B1QK1R2/3A2C3 w Qk - 2 13",
    "6c3/2k6r/Rpp2p1p2/4q2p1p/3r2p3/1P2p2u2/2P4b2/1P2PP1PPP/2B1Q2R1K/6C3 b - - 0 33",
    "10/7f2/9p/p9/4k2N2/6PP2/2bPU5/P1K2P3P/3F6/10 b - - 5 56",
    "10/6k3/pp6pr/10/10/10/10/PP2A4P/2K7/10 w - - 0 70",
];
const EIGHT: [&str; 4] = [
    "1k1rr3/pbp2pb1/1pn1p1p1/3pP2p/1q1P2nP/1PN2NP1/PBP1QPB1/1K1RR3 w - - 0 13",
    "r4rk1/pp2bppp/2n5/8/8/2N5/PPP2PPP/2KR1B1R b - - 0 15",
    "1k6/1bp1R3/1p4r1/p2P3p/3P3P/1P6/P5B1/6K1 b - - 1 36",
    "6k1/5ppp/8/8/8/8/5PP1/R5K1 w - - 0 50",
];

fn scores(evaluator: &Evaluator, size: Size) -> [i32; 4] {
    let (variant, fens) = match size {
        Size::Eight => (Variant::CHESS, EIGHT),
        Size::Ten => (Variant::SYMCHESS, TEN),
    };
    fens.map(|fen| evaluator.evaluate(&AnyPosition::from_fen(variant, fen).unwrap()))
}

fn network_scores(path: &Path) -> (Size, [i32; 4]) {
    let mut evaluator = Evaluator::default();
    let size = evaluator.load_network(path).unwrap();
    (size, scores(&evaluator, size))
}

/// Writes a network with arbitrary weights, byte by byte as versions 1 to 3 lay it out. The
/// checksum is given, not computed, so that a change to these bytes cannot pass unnoticed.
fn made_up_network_scores(header: [i16; 3], base: &str, checksum: u32) -> (Size, [i32; 4]) {
    let [version, width, hidden] = header.map(|number| number as usize);
    let (mut state, mut numbers) = (1_u32, header.to_vec());
    let mut append = |count: usize, least: i16, most: i16| {
        for _ in 0..count {
            state = state.wrapping_mul(69_069).wrapping_add(1);
            numbers.push(least + (state >> 17) as i16 % (most - least + 1));
        }
    };
    let features = 2 * if width == 8 { 6 } else { 10 } * width * width;
    for _part in 0..hidden / 128 {
        append(features * 128, -40, 40); // The feature weights.
        append(128, 0, 200); // The accumulator's bias.
        for _bucket in 0..4 {
            append(2 * 128, -127, 127); // The weights of both perspectives.
            append(1, -50, 50); // The bias.
        }
    }
    append(10, 0, 300); // The value of each role.
    if version == 3 {
        append(867 * 64, -20, 20); // The attack inputs.
    }

    let mut bytes = b"TWOFOLDN".to_vec();
    bytes.extend(numbers.into_iter().flat_map(i16::to_le_bytes));
    bytes.extend(base.bytes());
    bytes.extend(checksum.to_le_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    network_scores(file.path())
}

#[test]
fn a_standalone_network_gives_the_same_scores() {
    assert_eq!(
        made_up_network_scores([1, 10, 128], "", 0x8edf_70d4),
        (Size::Ten, [85, -1282, -1744, -1504])
    );
}

#[test]
fn a_residual_network_gives_the_same_scores() {
    let base = "twofold-weights 1 8\nPair\n  30,50 0,0\nIsolated\n  -9,-14\nTempo\n  25,15\n";
    assert_eq!(
        made_up_network_scores([1, 8, 128], base, 0x9827_b128),
        (Size::Eight, [-4059, 1742, -2535, 196])
    );
}

#[test]
fn a_wide_network_gives_the_same_scores() {
    assert_eq!(
        made_up_network_scores([2, 8, 384], "", 0x1f7e_9ee1),
        (Size::Eight, [-4662, -496, -1054, 1246])
    );
}

#[test]
fn a_network_with_attack_inputs_gives_the_same_scores() {
    assert_eq!(
        made_up_network_scores([3, 10, 256], "", 0x6980_7f67),
        (Size::Ten, [-2406, -477, -1083, -4572])
    );
}

/// The networks that the releases made are too large to keep as fixtures.
#[test]
fn the_released_networks_give_the_same_scores() {
    let Some(folder) = env::var_os("TWOFOLD_RELEASED_NETWORKS") else { return };
    let open = |name| network_scores(&Path::new(&folder).join(name));
    assert_eq!(open("ten.tfn"), (Size::Ten, [-84, 157, -736, 448]));
    assert_eq!(open("eight.tfn"), (Size::Eight, [59, -26, -14, 603]));
    assert_eq!(open("637822d/ten.tfn"), (Size::Ten, [-98, 125, -826, 516]));
    assert_eq!(open("637822d/eight.tfn"), (Size::Eight, [20, -60, -42, 618]));
    assert_eq!(open("637822d/eight-256.tfn"), (Size::Eight, [-317, -152, -114, 466]));
}

#[test]
fn weights_keep_every_value_and_give_the_same_scores() {
    let text = fs::read_to_string(released("ten-weights.txt")).unwrap();
    let weights: Weights = text.parse().unwrap();
    // A later version may write another header and further terms, but must drop no line.
    let written = weights.to_string();
    let mut written = written.lines();
    for line in text.lines().skip(1) {
        assert!(written.any(|other| other == line), "{line}");
    }
    let mut evaluator = Evaluator::default();
    evaluator.select(Evaluation::Tuned);
    evaluator.use_weights(weights);
    assert_eq!(scores(&evaluator, Size::Ten), [-92, 211, -1121, 709]);
}
