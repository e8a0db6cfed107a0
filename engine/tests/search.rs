//! Tests of the search through its public interface. Every limit is in depth or nodes.

use twofold_engine::{Control, Engine, Limits, Request, Score, SearchResult};
use twofold_rules::{AnyPosition, Color, Game, Outcome, Ranks, Variant};

fn request(variant: Variant, fen: &str, moves: &str, depth: u32) -> Request {
    let mut game = Game::new(AnyPosition::from_fen(variant, fen).unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text, Ranks::FromOne).unwrap());
    }
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    Request::new(game, limits)
}

fn from_start(depth: u32) -> Request {
    request(Variant::SYMCHESS, &Variant::SYMCHESS.start().fen(), "", depth)
}

fn search(request: &Request) -> SearchResult {
    Engine::new().search(request, &Control::new(), |_| {})
}

fn best_line(request: &Request) -> (String, Score) {
    let line = search(request).report.lines.remove(0);
    (request.game.position().san_line(&line.moves, Ranks::FromOne).join(" "), line.score)
}

#[test]
fn a_mate_by_zugzwang_is_seen_though_the_defender_has_a_piece() {
    for (variant, fen, key) in [
        (Variant::CHESS, "kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6"),
        (Variant::SYMCHESS, "kbK7/pp8/1P8/10/10/10/10/10/10/R9 w", "Ra8"),
    ] {
        let (line, score) = best_line(&request(variant, fen, "", 13));
        assert_eq!((&line[..3], score), (key, Score::Mate(2)), "{variant}");
    }
}

#[test]
fn mates_come_with_their_distance_and_line() {
    let fen = "1r5k/6pp/8/8/8/3R4/1P6/1K1R4 w";
    assert_eq!(
        best_line(&request(Variant::CHESS, fen, "", 8)),
        ("Rd8+ Rxd8 Rxd8#".into(), Score::Mate(2))
    );
    assert_eq!(
        best_line(&request(Variant::CHESS, fen, "Rd8", 8)),
        ("Rxd8 Rxd8#".into(), Score::Mate(-1))
    );
    assert_eq!(
        best_line(&request(Variant::CHESS, fen, "Rd8 Rxd8 Rxd8", 8)),
        (String::new(), Score::Mate(0))
    );
    let underpromotion = request(Variant::SYMCHESS, "n9/k2P6/p9/10/10/10/10/10/7K2/1R8 w", "", 1);
    assert_eq!(best_line(&underpromotion), ("d10=U#".into(), Score::Mate(1)));
}

#[test]
fn the_side_that_is_behind_takes_a_third_repetition() {
    let (line, score) = best_line(&request(
        Variant::CHESS,
        "1n4k1/6pp/8/8/8/8/Q4PPP/6K1 b",
        "Kh8 Qa1 Nc6 Qa2 Nb8 Qa1 Nc6 Qa2",
        6,
    ));
    assert_eq!((&*line, score), ("Nb8", Score::Centipawns(0)));
}

#[test]
fn mate_wins_on_the_fiftieth_move_and_later_it_does_not() {
    assert_eq!(
        best_line(&request(Variant::CHESS, "7k/6pp/8/8/8/8/1K6/3R4 w - - 99 80", "", 4)).1,
        Score::Mate(1)
    );
    assert_eq!(
        best_line(&request(Variant::CHESS, "7k/8/8/8/8/8/1K6/3RR3 w - - 99 80", "", 6)).1,
        Score::Centipawns(0)
    );
}

#[test]
fn one_thread_repeats_itself_exactly_after_clearing() {
    let (mut engine, request) = (Engine::new(), from_start(8));
    let mut run = || {
        engine.clear();
        let report = engine.search(&request, &Control::new(), |_| {}).report;
        (report.nodes, report.lines)
    };
    assert_eq!(run(), run());
}

#[test]
fn a_node_limit_is_kept_and_even_no_search_gives_a_move() {
    for nodes in [0, 1, 777, 20_000] {
        let mut request = from_start(100);
        request.limits.nodes = Some(nodes);
        let result = search(&request);
        assert!(result.best.is_some());
        assert!(
            (nodes..=nodes + 2).contains(&result.report.nodes),
            "{} for {nodes}",
            result.report.nodes
        );
    }
}

#[test]
fn several_lines_are_distinct_and_in_order_on_any_number_of_threads() {
    for threads in [1, 3] {
        let (mut engine, mut request) = (Engine::new(), from_start(6));
        engine.set_threads(threads);
        request.multi_pv = 99;
        request.root_moves = request.game.position().legal_moves()[..5].to_vec();
        let lines = engine.search(&request, &Control::new(), |_| {}).report.lines;
        assert!(lines.is_sorted_by(|better, worse| better.score >= worse.score));
        assert_eq!(lines.len(), 5);
        assert!(
            request.root_moves.iter().all(|first| lines.iter().any(|line| line.moves[0] == *first))
        );
    }
}

#[test]
fn a_search_cut_short_at_any_point_still_shows_a_continuation() {
    for nodes in (4_000..24_000).step_by(1_000) {
        let mut request = from_start(100);
        request.limits.nodes = Some(nodes);
        let mut earlier = Vec::new();
        let last = Engine::new().search(&request, &Control::new(), |report| {
            earlier.push(report.lines[0].moves.clone())
        });
        let (line, before) = (&last.report.lines[0].moves, &earlier[earlier.len() - 2]);
        assert!(line[0] != before[0] || line.len() > 1, "at {nodes} nodes");
    }
}

#[test]
fn a_stop_from_the_listener_ends_an_unlimited_search() {
    let (control, request) = (Control::new(), Request::new(from_start(1).game, Limits::default()));
    let result = Engine::new().search(&request, &control, |report| {
        if report.depth == 5 {
            control.stop();
        }
    });
    assert!(result.best.is_some() && result.report.depth <= 6);
}

/// Plays until the rules end the game, with a number of nodes for each move.
fn play_out(start: Game, nodes: u64) -> Option<Outcome> {
    let (mut engine, mut request) = (Engine::new(), Request::new(start, Limits::default()));
    request.limits.nodes = Some(nodes);
    while request.game.outcome().is_none() {
        let best = engine.search(&request, &Control::new(), |_| {}).best;
        request.game.play(best?);
    }
    request.game.outcome()
}

#[test]
fn a_bare_king_is_mated_within_fifty_moves_on_the_large_board() {
    for men in ["Q8", "R8", "C8", "A8", "F8", "BB7"] {
        let start =
            request(Variant::SYMCHESS, &format!("10/10/10/10/4k5/10/10/10/10/K{men} w"), "", 1)
                .game;
        let outcome = play_out(start, 60_000);
        assert_eq!(outcome, Some(Outcome::Checkmate { winner: Color::White }), "{men}");
    }
}

#[test]
fn proven_results_are_certain_and_others_are_not() {
    let chances = |fen, moves| {
        let report = search(&request(Variant::CHESS, fen, moves, 6)).report;
        report.win_draw_loss(&report.lines[0])
    };
    assert_eq!(chances("k7/8/8/8/8/8/8/K7 w", ""), [0, 1000, 0]);
    assert_eq!(chances("k7/2Q5/8/8/8/8/8/K7 b", ""), [0, 1000, 0]);
    assert_eq!(chances("kQ6/8/8/8/8/8/8/K7 b", ""), [0, 1000, 0]);
    assert_eq!(
        chances("1n4k1/6pp/8/8/8/8/Q4PPP/6K1 b", "Kh8 Qa1 Nc6 Qa2 Nb8 Qa1 Nc6 Qa2"),
        [0, 1000, 0]
    );
    assert_eq!(chances("1r5k/6pp/8/8/8/3R4/1P6/1K1R4 w", ""), [1000, 0, 0]);
    assert_eq!(chances("1r5k/6pp/8/8/8/3R4/1P6/1K1R4 w", "Rd8 Rxd8 Rxd8"), [0, 0, 1000]);
    assert!(chances(&Variant::CHESS.start().fen(), "").iter().all(|&chance| chance > 0));
}

#[test]
fn a_game_that_fifty_moves_have_drawn_scores_as_a_draw_and_still_gets_the_best_move() {
    for (fen, best) in [
        ("7k/6pp/8/8/8/8/1K6/3R4 w - - 100 80", "Rd8#"),
        ("7k/8/8/3n4/8/8/PK6/3R4 w - - 120 80", "Rxd5"),
    ] {
        for mate in [None, Some(1)] {
            let mut request = request(Variant::CHESS, fen, "", 4);
            request.limits.mate = mate;
            assert_eq!(best_line(&request), (best.into(), Score::Centipawns(0)));
            let report = search(&request).report;
            assert_eq!(report.win_draw_loss(&report.lines[0]), [0, 1000, 0]);
            assert_eq!(report.no_mate_within, mate.unwrap_or(0));
        }
    }
}

#[test]
fn locked_pawns_are_a_certain_draw() {
    for (variant, fen) in [
        (Variant::CHESS, "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BK3 w"),
        (Variant::SYMCHESS, "4k5/10/10/10/p1p1p1p1p1/P1P1P1P1P1/10/10/10/2B1K5 b"),
    ] {
        let request = request(variant, fen, "", 3);
        let report = search(&request).report;
        let line = &report.lines[0];
        assert_eq!((line.score, report.win_draw_loss(line)), (Score::Centipawns(0), [0, 1000, 0]));
        assert_eq!(line.score.win_draw_loss(request.game.position()), [0, 1000, 0]);
    }
    // The exchange of rooks locks the board, so the side that is a bishop down goes for it.
    let (line, score) =
        best_line(&request(Variant::CHESS, "4k3/8/8/p1p1p1p1/P1P1P1P1/1r6/1RK5/3B4 b", "", 6));
    assert_eq!((&line[..4], score), ("Rxb2", Score::Centipawns(0)));
}

/// The transposition table keeps each search's mates for the next, and the limits fall anywhere.
#[test]
fn every_mate_that_is_reported_has_its_whole_line() {
    let (mut engine, mut mates) = (Engine::new(), 0);
    for (variant, fen, lines) in [
        (Variant::CHESS, "8/8/4k3/8/8/8/8/KRR5 w", 1),
        (Variant::CHESS, "6k1/5ppp/8/8/8/8/1Q3PPP/1R4K1 b", 3),
        (Variant::SYMCHESS, "10/10/10/4k5/10/10/10/10/p9/KQC7 w", 1),
    ] {
        let mut request = request(variant, fen, "", 100);
        request.multi_pv = lines;
        while request.game.outcome().is_none() {
            request.limits.nodes = Some(20_000 + 777 * request.game.moves().len() as u64);
            let result = engine.search(&request, &Control::new(), |report| {
                for line in &report.lines {
                    let moves = match line.score {
                        Score::Mate(moves) => moves,
                        // No mate may be passed off as a tablebase win either.
                        Score::Centipawns(score) => return assert!(score.abs() < 19_000),
                    };
                    let mut game = request.game.clone();
                    line.moves.iter().for_each(|&played| game.play(played));
                    let turn = request.game.position().turn();
                    let winner = if moves > 0 { turn } else { !turn };
                    assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner }));
                    assert_eq!(line.moves.len().div_ceil(2) as i32, moves.abs());
                    mates += 1;
                }
            });
            request.game.play(result.best.unwrap());
        }
    }
    assert!(mates > 200, "{mates}");
}
