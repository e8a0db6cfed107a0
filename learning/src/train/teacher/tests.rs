use twofold_eval::network::Network;
use twofold_rules::{Size, Variant};

use super::*;

const OUTCOMES: OutcomeModel = OutcomeModel { scale: 200.0 };
const MIDDLEGAME: &str = "2r3k3/1n3p4/p5pp2/3b6/2P7/3P2U3/5RPP2/PN5K2/10/10 w";

fn example(fen: &str) -> Example {
    Example::new(&AnyPosition::from_fen(Variant::SYMCHESS, fen).unwrap(), None, 0.9).unwrap()
}

fn teacher() -> Teacher {
    let (mut teacher, mut random) =
        (Teacher::empty(&Variant::SYMCHESS.start(), None), fastrand::Rng::with_seed(1));
    teacher.widen(2 * WIDTH, &mut random);
    for row in teacher.slices.iter_mut().flat_map(|slice| &mut slice.rows[..FIRST_INPUT_ROW]) {
        row.0.iter_mut().for_each(|weight| *weight += 0.1 * (random.f32() - 0.5));
    }
    teacher
}

#[test]
fn swapping_the_colours_or_the_wings_keeps_the_score() {
    let teacher = teacher();
    let score = |fen| teacher.scores(&[example(fen)])[0];
    let [plain, swapped, mirrored, other] = [
        "2r3k3/1n3p4/p5pp2/3b6/2P7/3P2U3/5RPP2/PA5K2/10/10 w",
        "10/10/pa5k2/5rpp2/3p2u3/2p7/3B6/P5PP2/1N3P4/2R3K3 b",
        "3k3r2/4p3n1/2pp5p/6b3/7P2/3U2P3/2PPR5/2K5AP/10/10 w",
        "2r3k3/1n3p4/p5pp2/3b6/2P7/3P2U3/5RPP2/PA5K2/10/10 b",
    ]
    .map(score);
    assert!((plain - swapped).abs() < 0.01 && (plain - mirrored).abs() < 0.01);
    assert!((plain - other).abs() > 1.0);
}

#[test]
fn labels_lean_towards_the_predecessors_score() {
    let mut predecessor = Model::empty(&Variant::SYMCHESS.start(), false);
    predecessor.widen(WIDTH, &mut fastrand::Rng::with_seed(2));
    let examples = [example(MIDDLEGAME)];
    let opinion = predecessor.scores(&examples)[0] - teacher().baselines(&examples)[0];
    let score = |teacher: Teacher| {
        let mut labelled = examples;
        teacher.label(OUTCOMES, &mut labelled);
        OUTCOMES.scale * (labelled[0].target() / (1.0 - labelled[0].target())).ln()
    };
    let change = score(Teacher { predecessor: Some(predecessor), ..teacher() }) - score(teacher());
    assert!(opinion.abs() > 2.0 && (change - TRUST * opinion).abs() < 0.1, "{opinion} {change}");
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 0.002;
    let mut teacher = teacher();
    let examples = [example(MIDDLEGAME)];
    let mut gradient = teacher.slices.clone();
    gradient.iter_mut().for_each(FloatSlice::clear);
    teacher.learn(OUTCOMES, &examples, &mut gradient);
    let mut compared = 0;
    for (row, slopes) in gradient[1].rows.iter().enumerate() {
        let steepest = (0..WIDTH).max_by(|&a, &b| slopes.0[a].abs().total_cmp(&slopes.0[b].abs()));
        let (neuron, slope) = steepest.map(|neuron| (neuron, slopes.0[neuron])).unwrap();
        if slope.abs() > 0.002 {
            let [above, below, _] = [STEP, -2.0 * STEP, STEP].map(|change| {
                teacher.slices[1].rows[row].0[neuron] += change;
                teacher.learn(OUTCOMES, &examples, &mut []) as f32
            });
            assert!(((above - below) / (2.0 * STEP) / slope - 1.0).abs() < 0.1, "row {row}");
            compared += 1;
        }
    }
    assert!(compared > 50, "{compared}");
}

#[test]
fn widening_changes_no_score() {
    let (mut teacher, examples) = (teacher(), [example(MIDDLEGAME)]);
    let before = teacher.scores(&examples);
    teacher.widen(4 * WIDTH, &mut fastrand::Rng::with_seed(3));
    assert_eq!((teacher.width(), teacher.scores(&examples)), (4 * WIDTH, before));
}

#[test]
fn a_saved_teacher_gives_the_same_scores() {
    let (rules, examples) = (Variant::SYMCHESS.start(), [example(MIDDLEGAME)]);
    for predecessor in [None, Some(Model::of(&Network::built_in(Size::Ten), &rules))] {
        let teacher = Teacher { predecessor, ..teacher() };
        let bytes = teacher.to_bytes();
        let read = Teacher::from_bytes(&bytes, &rules).unwrap();
        assert!((read.scores(&examples)[0] - teacher.scores(&examples)[0]).abs() < 1.0);
        assert!(read.to_bytes() == bytes);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let sound = teacher().to_bytes();
    let changed = |place: usize, byte: u8| {
        let mut bytes = sound[..sound.len() - 4].to_vec();
        bytes[place] = byte;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    };
    for (bytes, cause) in [
        (b"my notes".to_vec(), "not a Twofold teacher"),
        (sound[..9].to_vec(), "cut short"),
        (sound[..1000].to_vec(), "checksum"),
        (changed(8, 2), "version 2"),
        (changed(10, 8), "another board"),
        (changed(12, !sound[12]), "other leaps"),
        (changed(16, 0), "impossible width"),
        (changed(16, 1), "own network"),
        (changed(16, 3), "cut short"),
    ] {
        let error = Teacher::from_bytes(&bytes, &Variant::SYMCHESS.start()).err().unwrap();
        assert!(error.to_string().contains(cause), "{cause}: {error}");
    }
}
