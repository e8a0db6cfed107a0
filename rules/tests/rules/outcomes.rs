//! How games end.

use twofold_rules::{AnyPosition, Color, Game, Outcome, Role, TscStart, Variant};

use crate::{played, position};

#[test]
fn the_tsc_sample_game_replays() {
    // Vujacic - Lukic, 2020, as its inventor published it.
    let text = include_str!("../data/tsc-sample-as-published.txt").replace("...", " ");
    let moves: Vec<_> =
        text.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)).collect();
    let game = played(TscStart::new(16).unwrap().position(), &moves.join(" "));
    assert_eq!(game.position().fen(), "8/2pk1p2/p3p1pn/8/Np6/1P4PP/2P1K3/r7 w - - 0 31");
}

#[test]
fn the_shortest_symchess_mate_replays() {
    let game = played(Variant::SYMCHESS.start(), "g5 f7 Kg3 Qg7 Qf2 Qxg5#");
    assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
}

#[test]
fn mate_wins_over_fifty_moves() {
    let start = position("chess", "7k/6pp/8/8/8/8/1K6/3R4 w - - 99 80");
    assert_eq!(
        played(start.clone(), "Rd8").outcome(),
        Some(Outcome::Checkmate { winner: Color::White })
    );
    assert_eq!(played(start, "Rd7").outcome(), Some(Outcome::FiftyMoves));
}

#[test]
fn stalemate_is_a_draw() {
    assert_eq!(
        played(position("chess", "7k/8/8/6Q1/8/8/8/K7 w - - 0 1"), "Qg6").outcome(),
        Some(Outcome::Stalemate)
    );
}

#[test]
fn an_en_passant_square_counts_for_repetition_only_if_the_capture_is_legal() {
    let moves = "e4 Kg5 Kb1 Kh4 Ka1 Kg5 Kb1 Kh4 Ka1";
    let pinned = position("chess", "8/8/8/8/R4p1k/8/4P3/K7 w - - 0 1");
    assert_eq!(played(pinned, moves).outcome(), Some(Outcome::Repetition));
    let free = position("chess", "8/8/8/8/5p1k/8/4P3/K7 w - - 0 1");
    assert_eq!(played(free, moves).outcome(), None);
}

#[test]
fn undo_restores_the_game() {
    let mut game = played(Variant::CHESS.start(), "e4 e5 Nf3");
    assert!(game.undo().is_some());
    assert_eq!(game, played(Variant::CHESS.start(), "e4 e5"));
}

#[test]
fn dead_material_follows_the_pieces_and_the_unicorn() {
    let is_insufficient_material = |unicorn: &str, rank: &str| {
        let variant = Variant::SYMCHESS.with_unicorn(unicorn.parse().unwrap());
        AnyPosition::from_fen(variant, &format!("1k8/10/10/10/10/{rank}/10/10/10/K9 w - - 0 1"))
            .unwrap()
            .is_insufficient_material()
    };
    for rank in ["10", "5N4", "5B4", "5U4", "5U1u2", "5U1B2"] {
        assert!(is_insufficient_material("C", rank), "{rank}");
    }
    for rank in ["5P4", "5F4", "5A4", "5UU3", "5Uu3", "5N1n2", "5N1u2"] {
        assert!(!is_insufficient_material("C", rank), "{rank}");
    }
    assert!(is_insufficient_material("Z", "5U4"));
    assert!(!is_insufficient_material("Z", "5U1U2"));
    assert!(!is_insufficient_material("WD", "5U4"));
}

#[test]
fn undo_gives_back_every_earlier_state_of_a_long_game() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut states = vec![Game::new(Variant::SYMCHESS.start())];
    let mut game = states[0].clone();
    while let Some(chosen) =
        random.choice(game.position().legal_moves()).filter(|_| states.len() < 130)
    {
        game.play(chosen);
        states.push(game.clone());
    }
    while let Some(state) = states.pop() {
        assert_eq!(game, state);
        assert_eq!(game.undo(), state.moves().last().copied());
    }
}

const LOCKED: [(&str, &str); 6] = [
    ("chess", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BK3 w"),
    ("chess", "4k3/8/8/1p2p2p/1P2P2P/8/8/4K3 b"),
    // Pawns that can still move up to the wall.
    ("chess", "4k3/2p5/8/p1p1p1p1/P1P1P1P1/8/P3P3/3BK3 w"),
    // A bishop beyond the wall, which can only check.
    ("chess", "4kb2/1B6/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"),
    ("symchess", "4k5/10/10/10/p1p1p1p1p1/P1P1P1P1P1/10/10/10/2B1K5 w"),
    ("symchess", "4k5/10/10/10/p1p1p1p1p1/P1P1P1P1P1/10/10/10/2U1K5 b"),
];

#[test]
fn no_play_gets_out_of_a_locked_position() {
    let mut random = fastrand::Rng::with_seed(7);
    let pawns = |position: &AnyPosition| {
        position.pieces().filter(|(_, piece)| piece.role() == Role::Pawn).count()
    };
    for (variant, fen) in LOCKED {
        let start = position(variant, fen);
        let mut now = start.clone();
        assert_eq!(Game::new(start.clone()).outcome(), None);
        for _ in 0..5_000 {
            assert!(now.is_locked() && pawns(&now) == pawns(&start), "{}", now.fen());
            let next = random.choice(now.legal_moves());
            assert!(next.is_some() || !now.in_check(), "{}", now.fen());
            now = next.map_or_else(|| start.clone(), |next| now.after(next));
        }
    }
}

#[test]
fn a_way_through_the_pawns_keeps_a_position_alive() {
    for (fen, way) in [
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w", "the bishop takes a pawn"),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/3NK3 w", "the knight takes a pawn"),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/3RK3 w", "the rook takes a pawn"),
        ("4k3/8/8/p1p1p3/P1P1P3/8/8/3BK3 w", "the king walks round"),
        ("4k3/7p/8/p1p1p1p1/P1P1P1P1/8/7P/4K3 w", "h4 offers a pawn"),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/1P6/4K3 w", "b4 makes a passed pawn"),
        ("4k3/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/8/4K3 w - b6", "axb6 en passant"),
        ("kb6/b7/8/pBp1p1p1/P1P1P1P1/8/8/4K3 w", "Bc6 mates"),
    ] {
        assert!(!position("chess", fen).is_locked(), "{way}");
    }
}
