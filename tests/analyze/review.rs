//! The summary and the words of a review, and reviewing a game again.

use serde_json::{Value, json};
use twofold_rules::pgn::Ply;

use crate::games::{SCHOLARS_MATE, records};
use crate::run;

const SCHOLARS_BLUNDER: &str =
    "Blunder: Allows mate in 1: the queen mates on f7, backed by the bishop on c4.";

fn review(pgn: &str) -> Value {
    run("analyze - --depth 7 --json", pgn).json().remove(0)
}

fn annotated(pgn: &str, depth: u32) -> (String, Vec<Ply>) {
    let output = run(&format!("analyze - --depth {depth}"), pgn).text();
    let plies = records(output.as_bytes()).remove(0).main_line.plies;
    (output, plies)
}

#[test]
fn the_summary_counts_errors_and_finds_the_turning_point() {
    let game = review(SCHOLARS_MATE);
    let (summary, blunder) = (&game["summary"], &game["moves"][5]);
    assert_eq!(json!([summary["white"]["blunders"], summary["black"]["blunders"]]), json!([0, 1]));
    assert_eq!(summary["turning_points"], json!([5]));
    assert!(summary["white"]["accuracy"].as_u64() > summary["black"]["accuracy"].as_u64());
    assert_eq!(
        json!([blunder["punishment"]["san"], blunder["expectation"]]),
        json!([["Qxf7#"], 1.0])
    );
    assert_eq!(blunder["better"]["san"][0], blunder["before"]["lines"][0]["san"][0]);

    let (output, _) = annotated(SCHOLARS_MATE, 7);
    let black = format!("Black: accuracy {}%, ", summary["black"]["accuracy"]);
    for part in
        [&black, "1 blunder.", "Turning points: Black's move 3.", "Blunder: Allows mate in 1:"]
    {
        assert!(output.contains(part), "{output}");
    }
}

#[test]
fn the_words_say_what_the_lines_show() {
    let cases = [
        ("6k1/8/6K1/8/8/8/8/Q7 w", "Qb1", "Misses mate in 1: the queen mates on "),
        (
            "r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b",
            "Ra2",
            "Allows mate in 1: the rook mates on e8, on the back rank.",
        ),
        ("k7/8/8/3K4/8/8/8/1Q6 w", "Qb6", "Misses mate in 2, and draws by stalemate."),
        ("6k1/5pp1/2p4p/8/8/7P/5PP1/3R2K1 w", "Rd5", "Loses a rook: the pawn on c6 can take"),
        ("6k1/5pp1/2p4p/3p4/8/7P/5PP1/3R2K1 w", "Rxd5", "Loses a rook for a pawn:"),
        ("6k1/5pp1/7p/3r4/8/7P/5PP1/3R2K1 w", "Ra1", "Misses the win of a rook:"),
    ];
    for (fen, played, words) in cases {
        let game = review(&format!("[FEN \"{fen} - - 0 1\"] {played} *"));
        assert!(game["moves"][0]["explanation"].as_str().unwrap().starts_with(words), "{game}");
    }
}

#[test]
fn a_missed_mate_is_marked_even_if_a_slower_one_remains() {
    let (output, plies) = annotated("[FEN \"6k1/8/6K1/8/8/8/8/Q7 w - - 0 1\"] 1. Qb1 Kf8 *", 4);
    assert_eq!((plies[0].glyphs.len(), plies[0].variations[0].plies.len()), (1, 1), "{output}");
    assert!(output.contains("(1. Qa8#") || output.contains("(1. Qg7#"), "{output}");
}

#[test]
fn the_punishment_is_written_where_the_game_leaves_it() {
    let (output, _) = annotated("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qh3 *", 4);
    assert_eq!(output.matches("(4. Qxf7#").count(), 1, "{output}");
    let (_, plies) = annotated("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 1-0", 4);
    let punishment = &plies[5].variations[1].plies;
    assert_eq!((punishment.len(), punishment[0].chosen), (2, plies[5].chosen));
}

#[test]
fn an_old_score_is_replaced_and_the_clock_stays() {
    let game =
        "1. d4 { [%eval 4.00] [%clk 0:03:00] } 1... Nf6 { good [%eval 5.00] [%evaluation] } *";
    let (output, plies) = annotated(game, 4);
    assert!(!output.contains("4.00") && !output.contains("5.00"), "{output}");
    assert_eq!(output.matches("[%eval ").count(), 2, "{output}");
    assert_eq!(
        [&plies[0].comments[1], &plies[1].comments[1]],
        ["[%clk 0:03:00]", "good [%evaluation]"]
    );
}

#[test]
fn a_second_review_gives_what_a_first_one_would() {
    let game = "1. e4 e5 2. Nf3 f6! {mine} (2... d6 {theirs}) 3. Nxe5 fxe5 4. Qh5+ g6?? 5. Qxe5+ Kf7 6. Qxc7 *";
    let (shallow, deep) = (annotated(game, 1).0, annotated(game, 7).0);
    assert_ne!(shallow, deep);
    assert_eq!(annotated(&shallow, 7).0, deep);
    assert_eq!(annotated(&deep, 1).0, shallow);
    assert!(
        deep.contains("2... f6!") && deep.contains("4... g6??") && deep.contains("{theirs}"),
        "{deep}"
    );
}

#[test]
fn what_a_person_adds_to_our_review_is_kept() {
    let game = "{[%twofold] White: accuracy 1%, 9 blunders. Club night.}
        1. e4?? {[%eval -9.00,1] [%twofold ??] Blunder: Changes the score from +0.10 to -9.00. Really?}
        (1. a3 {[%eval 0.10,1] [%twofold 2]} a6) (1. h3 {[%twofold 1]} h6) (1. b3 {[%twofold 1] nice})
        e5! {[%twofold ?] I disagree.} *";
    let (output, plies) = annotated(game, 4);
    assert_eq!((&plies[0].glyphs[..], &plies[1].glyphs[..]), (&[][..], &[1][..]));
    for kept in ["{Club night.}", "{Really?}", "(1. h3", "(1. b3", "{I disagree.}"] {
        assert!(output.contains(kept), "{kept} in {output}");
    }
    assert!(
        !output.contains("a3") && !output.contains("9.00") && !output.contains("9 blunders"),
        "{output}"
    );
}

#[test]
fn a_review_by_the_first_release_is_replaced() {
    let game = "[Annotator \"Twofold 0.1.0\"]
        1. e4?? {[%eval -3.00,1]} (1. a3 {[%eval 0.10,1]} a6) (1. h3 h6)
        1... e5? {[%eval 0.80,1]} (1... a6 {[%eval 0.00,1]}) *";
    let (output, plies) = annotated(game, 4);
    assert!(
        !output.contains("a3") && !output.contains("a6") && output.contains("(1. h3 h6)"),
        "{output}"
    );
    // Those scores would have earned `?!`, so the `?` is a person's.
    assert_eq!((&plies[0].glyphs[..], &plies[1].glyphs[..]), (&[][..], &[2][..]));
}

#[test]
fn a_verdict_that_a_person_has_rewritten_outlives_the_next_review() {
    let first = annotated(SCHOLARS_MATE, 4).0;
    let edited = first.replace("\n ", " ").replace(SCHOLARS_BLUNDER, "Mistake: I forgot f7.");
    let (output, plies) = annotated(&edited, 4);
    assert_eq!(plies[5].comments[1], "Mistake: I forgot f7.", "{output}");
    assert_eq!(output.replace("\n ", " ").matches(SCHOLARS_BLUNDER).count(), 1, "{output}");
}
