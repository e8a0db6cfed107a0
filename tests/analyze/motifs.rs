//! Each motif on the large board, with the pieces that chess does not have.

use serde_json::Value;
use twofold_rules::{Ranks, Size};

use crate::run;

/// Men such as `Ud4` and `kf10`, with Black to move.
fn fen(men: &str) -> String {
    let letter = |square| {
        let name = Size::Ten.square_name(square, Ranks::FromOne);
        men.split(' ').find(|man| man[1..] == name).map(|man| &man[..1])
    };
    let rank = |rank| {
        let cells: String =
            (0..10).map(|file| letter(Size::Ten.square(file, rank)).unwrap_or(".")).collect();
        (1..=10).rev().fold(cells, |text, run| text.replace(&".".repeat(run), &run.to_string()))
    };
    (0..10).rev().map(rank).collect::<Vec<_>>().join("/") + " b - - 0 1"
}

/// The last of the moves, as reviewed. Each side also has three pawns out of the way.
fn last_move(men: &str, moves: &str) -> Value {
    let fen = fen(&format!("{men} Pa3 Pi3 Pj3 pa8 pi8 pj8"));
    let pgn = format!("[Variant \"symchess\"] [FirstRank \"1\"] [FEN \"{fen}\"] {moves} *");
    let game = run("analyze - --nodes 20000 --json", &pgn).json().remove(0);
    game["moves"].as_array().unwrap().last().unwrap().clone()
}

#[test]
fn each_motif_is_named_with_its_pieces_and_squares() {
    let cases = [
        (
            "hangingPiece",
            "Kj1 Ud4 Rh1 kj10 ad9",
            "Ae7",
            "Loses an Archbishop: the Unicorn on d4 can take the undefended Archbishop on e7.",
        ),
        (
            "fork",
            "Kj1 Ud4 Rh1 kf10 rb6 ua10",
            "a7",
            "after Ue7+ the Unicorn on e7 forks the king and the rook on b6.",
        ),
        (
            "pin",
            "Kj1 Ac1 ki9 rf6 ua10",
            "a7",
            "Loses a rook: after Ab2 the Archbishop on b2 pins the rook on f6 to the king.",
        ),
        (
            "skewer",
            "Kj1 Cb1 ke6 re10 ua10",
            "a7",
            "the Chancellor on e1 skewers the king and the rook on e10.",
        ),
        (
            "discoveredAttack",
            "Kf1 Re1 Ue4 kg10 qe9",
            "a7",
            "after Uf7+ the rook on e1 has a discovered attack on the queen on e9.",
        ),
        ("doubleCheck", "Kj1 Ce1 Ue4 Ph3 ke10 qi6", "a7", "Loses a queen"),
        (
            "trappedPiece",
            "Kj1 Ue5 Bh1 Rg1 kj10 ra9 ua10 nb9 pb8",
            "j7",
            "after Ub6 the rook on a9 is trapped.",
        ),
        (
            "capturingDefender",
            "Kj1 Rd1 Bh6 kf10 bd6 ue9 nb10",
            "a7",
            "the bishop on d6 has lost its defender, the Unicorn on e9.",
        ),
        (
            "deflection",
            "Kf2 Ab3 Uc6 Ud2 Rh2 Nj4 Pg4 Ph4 Pd4 Pa4 ke10 ad10 ra7 bb1 pb8 bf6 pb4 ph6",
            "Rc7",
            "the king has been drawn away from the Archbishop on f9.",
        ),
        (
            "backRankMate",
            "Kj1 Ce1 kj10 pi9 pj9 rb8",
            "a7",
            "Allows mate in 1: the Chancellor mates on e10, on the back rank.",
        ),
        (
            "smotheredMate",
            "Kj1 Ud8 Rb1 kj10 ri10 pi9 pj9",
            "a7",
            "the Unicorn gives a smothered mate on g9.",
        ),
        (
            "promotion",
            "Kj1 Pe9 kj10 ud7",
            "Uc4",
            "Lets a pawn promote: the pawn on e9 gets through to e10.",
        ),
    ];
    for (motif, men, played, words) in cases {
        let reviewed = last_move(men, played);
        assert!(reviewed["explanation"].to_string().contains(words), "{words} {reviewed}");
        assert!(reviewed["motifs"].as_array().unwrap().contains(&motif.into()), "{reviewed}");
    }
}

#[test]
fn a_missed_motif_is_named_too() {
    let missed = last_move("Kj1 Ud4 Rh1 kf10 rb6 ua10", "a7 a4");
    assert_eq!((&missed["missed_motifs"][0], missed["motifs"].get(0)), (&"fork".into(), None));
    let unanswered = last_move("Kj1 Ud4 Pc3 Rh1 kj10 ue7 rb10", "Uxd4 a4");
    assert_eq!(unanswered["explanation"], "Fails to take back the Unicorn on d4.");
}

#[test]
fn a_fork_that_wins_nothing_is_not_named() {
    // The pawn on d8 would take the Unicorn, so the rook falls only to the pawn.
    let reviewed = last_move("Kj1 Ud4 Rh1 Pc5 kf10 rb7 ua10 pd8", "Rb6");
    assert!(!reviewed["motifs"].as_array().unwrap().contains(&"fork".into()), "{reviewed}");
    assert_eq!(reviewed["judgement"], "blunder");
}
