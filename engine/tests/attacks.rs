//! The search must see checking attacks, whatever the evaluation says. Every limit is in nodes.

use twofold_engine::{Control, Engine, Limits, Request, Score, SearchResult};
use twofold_rules::{AnyPosition, Game, Ranks, Variant};

fn request(variant: Variant, fen: &str, nodes: u64) -> Request {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    Request::new(Game::new(AnyPosition::from_fen(variant, fen).unwrap()), limits)
}

fn search(engine: &mut Engine, request: &Request) -> SearchResult {
    engine.search(request, &Control::new(), |_| {})
}

const MATED_AFTER_A_CAPTURE: &str =
    "10/r4k1bnr/1pq1pp2p1/p6p1p/10/3p6/N2P1PPb2/1uP1K3PP/1A1R3Q2/1a4C1BU w kq - 2 29";

#[test]
fn a_move_that_allows_a_mating_attack_is_avoided() {
    let sacrifice =
        "r2a2c1b1/1nbuq2rk1/pp1ppn1pp1/2u6p/2p2pP3/5P4/P2P3P2/1PP4CPP/RNBQ1KUBNR/3A2U3 b KQ - 1 13";
    for (fen, blunder) in [(MATED_AFTER_A_CAPTURE, "Cxb1"), (sacrifice, "e6")] {
        let request = request(Variant::SYMCHESS, fen, 100_000);
        let blunder = request.game.position().parse_move(blunder, Ranks::FromOne).unwrap();
        assert_ne!(search(&mut Engine::new(), &request).best, Some(blunder), "{fen}");
    }
}

#[test]
fn a_mate_in_two_by_the_side_that_is_behind_is_seen_at_once() {
    let mut request = request(Variant::SYMCHESS, MATED_AFTER_A_CAPTURE, 1_000);
    request.game.play(request.game.position().parse_move("Cxb1", Ranks::FromOne).unwrap());
    assert_eq!(search(&mut Engine::new(), &request).report.lines[0].score, Score::Mate(2));
}

/// Symchess middlegames with a mate in two to six.
#[test]
fn most_short_mates_are_seen_by_a_small_search() {
    let mut engine = Engine::new();
    let sees_mate = |line: &&str| {
        engine.clear();
        let request = request(Variant::SYMCHESS, line.split(" dm").next().unwrap(), 30_000);
        matches!(search(&mut engine, &request).report.lines[0].score, Score::Mate(1..))
    };
    let seen = include_str!("attacks.epd").lines().filter(sees_mate).count();
    assert!(seen >= 40, "{seen} of 48");
}

#[test]
fn a_forced_reply_keeps_the_score_that_the_last_search_found() {
    let mut engine = Engine::new();
    let mut request = request(Variant::CHESS, "4r2k/6pp/7N/3Q4/8/8/8/7K w", 20_000);
    assert_eq!(search(&mut engine, &request).report.lines[0].score, Score::Mate(2));
    request.game.play(request.game.position().parse_move("Qg8", Ranks::FromOne).unwrap());
    request.limits.depth = Some(1);
    assert_eq!(search(&mut engine, &request).report.lines[0].score, Score::Mate(-1));
}

#[test]
fn depth_one_is_small_on_a_crowded_board() {
    for (variant, fen) in [
        (Variant::CHESS, "kqqqqqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w"),
        (Variant::SYMCHESS, "kqqqqqqqqq/qqqqqqqqqq/10/10/10/10/10/10/QQQQQQQQQQ/QQQQQQQQQK w"),
        (Variant::SYMCHESS, "kq8/qq8/10/qQqQqQqQqQ/QqQqQqQqQq/qQqQqQqQqQ/10/10/8QQ/8QK w"),
    ] {
        let mut request = request(variant, fen, 1_000_000);
        request.limits.depth = Some(1);
        let nodes = search(&mut Engine::new(), &request).report.nodes;
        assert!(nodes < 100_000, "{nodes} nodes in {fen}");
    }
}
