//! Editing a game's variations.

use twofold_rules::pgn::{Defaults, Reader, Record};
use twofold_rules::{Move, Ranks};
use twofold_session::MoveTree;

const GAME: &str = "{Start} 1. e4! {Best} ({Or} 1. d4 d5 (1... Nf6 $14)) {Back} 1... e5 1-0";

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes(), Defaults::default()).next().unwrap().unwrap().record
}

fn moves(tree: &MoveTree) -> String {
    let pgn = tree.to_record().to_pgn(Ranks::FromOne);
    pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

fn play(tree: &mut MoveTree, node: usize, text: &str) -> usize {
    tree.play(node, tree.game(node).position().parse_move(text, Ranks::FromOne).unwrap())
}

#[test]
fn a_record_comes_back_whole() {
    assert_eq!(MoveTree::new(record(GAME)).to_record(), record(GAME));
}

#[test]
fn a_known_move_is_followed_and_a_new_one_is_a_variation() {
    let mut tree = MoveTree::new(record("1. e4 e5 *"));
    let first = play(&mut tree, MoveTree::ROOT, "e4");
    let reply = play(&mut tree, first, "c5");
    play(&mut tree, reply, "Nf3");
    assert_eq!(moves(&tree), "1. e4 e5 (1... c5 2. Nf3) *");
    assert_eq!(tree.path(reply), [0, 1]);
}

#[test]
fn promoting_and_deleting_keep_the_other_comments() {
    let mut tree = MoveTree::new(record(GAME));
    tree.promote(tree.follow(&[1, 1]).unwrap());
    let promoted =
        "{Start} 1. d4 {Or} {Back} (1. e4! {Best} 1... e5 {1-0}) 1... Nf6 $14 (1... d5) *";
    assert_eq!(moves(&tree), promoted);
    assert_eq!(tree.delete(tree.follow(&[0]).unwrap()), MoveTree::ROOT);
    assert_eq!(moves(&tree), "{Start} 1. e4! {Best} 1... e5 1-0");
}

#[test]
fn a_result_on_the_board_follows_the_main_line() {
    let mut tree = MoveTree::new(record("1. f3 e5 2. g4 Qh4# 0-1"));
    let before = tree.delete(4);
    assert_eq!(moves(&tree), "1. f3 e5 2. g4 *");
    play(&mut tree, before, "Qh4");
    assert_eq!(moves(&tree), "1. f3 e5 2. g4 Qh4# 0-1");
}

#[test]
fn escape_lines_outlive_new_comments_and_promotion() {
    let mut tree = MoveTree::new(record("% source\n1. e4\n% check\n(1. d4\n% quiet\n) e5 *"));
    tree.node_mut(1).comments = vec!["Mine".to_owned()];
    tree.promote(tree.follow(&[1]).unwrap());
    let pgn = tree.to_record().to_pgn(Ranks::FromOne);
    assert!(pgn.starts_with("% source\n[Event "), "{pgn}");
    assert!(pgn.ends_with("\n1. d4\n% quiet\n(1. e4 {Mine}\n% check\n1... e5) *\n\n"), "{pgn}");
}

#[test]
fn a_stated_result_stays_with_its_line() {
    let game = "[Termination \"time forfeit\"] 1. f3 e5 2. e4 (2. g4 Qh4#) (2. d4) Nc6 1-0";
    let mut tree = MoveTree::new(record(game));
    let [real, mate, other] =
        [&[0, 0, 0, 0][..], &[0, 0, 1, 0], &[0, 0, 2]].map(|path| tree.follow(path).unwrap());
    tree.promote(mate);
    assert_eq!(
        moves(&tree),
        "1. f3 e5 2. g4 (2. e4 Nc6 {1-0, time forfeit}) (2. d4) 2... Qh4# 0-1"
    );
    tree.promote(other);
    assert!(moves(&tree).ends_with(") *") && tree.to_record().tags.get("Termination").is_none());
    tree.promote(real);
    assert_eq!(moves(&tree), "1. f3 e5 2. e4 (2. d4) (2. g4 Qh4#) 2... Nc6 1-0");
    assert_eq!(tree.to_record().tags.get("Termination"), Some("time forfeit"));
    assert_eq!(moves(&MoveTree::new(record("1. f3 e5 2. g4 Qh4# 1-0"))), "1. f3 e5 2. g4 Qh4# 0-1");
}

#[test]
fn a_pass_or_a_move_after_the_result_is_no_part_of_the_game() {
    let mut tree = MoveTree::new(record("1. e4 e5 1-0"));
    play(&mut tree, 2, "Nf3");
    play(&mut tree, 2, "d4");
    assert_eq!(moves(&tree), "1. e4 e5 (1... e5 2. Nf3 (2. d4)) 1-0");

    let mut tree = MoveTree::new(record("[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1\"] *"));
    let pass = tree.play(MoveTree::ROOT, Move::NULL);
    play(&mut tree, pass, "Ra8#");
    assert_eq!(moves(&tree), "1... -- 2. Ra8# *");
    play(&mut tree, MoveTree::ROOT, "h6");
    assert_eq!(moves(&tree), "1... h6 (1... -- 2. Ra8#) *");
}

#[test]
fn a_merge_keeps_the_work_of_both_sides() {
    for [base, mine, theirs, expected] in [
        ["1. e4 *", "1. e4! e5 *", "1. e4 {B} c5 *", "1. e4! {B} 1... e5 (1... c5) *"],
        ["1. e4 {Old} *", "1. e4 {A} *", "1. e4 {B} *", "1. e4 {B} {A} *"],
        ["1. e4 e5 2. d4 *", "1. e4 *", "1. e4 {B} e5 2. d4 *", "1. e4 {B} *"],
        ["1. e4 e5 2. d4 *", "1. e4 *", "1. e4 e5 2. d4 {B} *", "1. e4 e5 2. d4 {B} *"],
        ["1. e4 e5 2. d4 *", "1. e4 e5 2. d4 d5 *", "1. e4 *", "1. e4 e5 2. d4 d5 *"],
        [
            "1. e4 (1. d4) *",
            "1. d4 (1. e4) *",
            "1. e4 (1. d4) (1. c4) *",
            "1. d4 (1. e4) (1. c4) *",
        ],
        ["1. e4 *", "1. e4 1-0", "1. e4 {B} *", "1. e4 {B} 1-0"],
        // The undoing of a deletion, after which another move was tried.
        ["1. e4 *", "1. e4 e5 {A} 0-1", "1. e4 c5 *", "1. e4 e5 {A} (1... c5) 0-1"],
    ] {
        let [base, mine, theirs] = [base, mine, theirs].map(|text| MoveTree::new(record(text)));
        assert_eq!(moves(&MoveTree::merge(base, mine, theirs)), expected);
    }
}
