//! Whole games through this crate alone: no terminal, no files, and no real time.

use std::time::Duration;

use twofold_engine::{Control, Engine};
use twofold_rules::pgn::{Defaults, GameResult, Reader};
use twofold_rules::{Color, Game, Move, Variant};
use twofold_session::{
    Ending, EngineTurn, GameSession, ResumeError, Timestamp, clock, narration, typed_move,
};

fn at(seconds: u64) -> Timestamp {
    Timestamp(Duration::from_secs(seconds))
}

/// Five minutes each and three seconds a move, begun at 100 s.
fn clocked_game(variant: Variant) -> GameSession {
    let mut session = GameSession::new(Game::new(variant.start()));
    session.start_clocks(clock::parse_minutes("5+3").unwrap(), at(100));
    session
}

fn type_move(session: &mut GameSession, text: &str, now: Timestamp) -> bool {
    let chosen = typed_move::read(session.position(), text).unwrap();
    session.play(chosen, now)
}

fn engine_move(session: &GameSession, now: Timestamp, seed: u64) -> Move {
    match session.engine_turn(now, &mut fastrand::Rng::with_seed(seed)).unwrap() {
        EngineTurn::Book(known) => known,
        EngineTurn::Search(request) => {
            let remaining = request.limits.clock.map(|clock| clock.remaining);
            assert_eq!(remaining, session.time_left(session.turn(), now));
            Engine::new().search(&request, &Control::new(), |_| {}).best.unwrap()
        }
    }
}

fn seconds_left(session: &GameSession, now: Timestamp) -> [u64; 2] {
    Color::ALL.map(|color| session.time_left(color, now).unwrap().as_secs())
}

fn resume(pgn: &str, now: Timestamp) -> Result<GameSession, ResumeError> {
    let entry = Reader::new(pgn.as_bytes(), Defaults::default()).next().unwrap().unwrap();
    GameSession::from_record(&entry.record, now)
}

#[test]
fn a_clocked_game_is_played_saved_and_resumed() {
    let mut session = clocked_game(Variant::SYMCHESS);
    session.uses_book = false;
    assert!(session.engine_turn(at(100), &mut fastrand::Rng::with_seed(0)).is_none());
    assert!(type_move(&mut session, "e5", at(110)));
    assert!(session.play(engine_move(&session, at(111), 0), at(112)));
    assert_eq!(seconds_left(&session, at(120)), [285, 301]);

    // The resumed game runs on another clock, and the unfinished turn begins again.
    let saved = session.to_pgn();
    let mut resumed = resume(&saved, at(7)).unwrap();
    assert_eq!(resumed.game(), session.game());
    assert_eq!((resumed.engine_side, resumed.skill), (Some(Color::Black), session.skill));
    assert_eq!(seconds_left(&resumed, at(7)), [293, 301]);
    assert_eq!(resumed.to_pgn(), saved);

    assert!(type_move(&mut resumed, "a3 a4", at(27)));
    assert!(resumed.play(engine_move(&resumed, at(27), 0), at(32)));
    assert_eq!(seconds_left(&resumed, at(32)), [276, 299]);
    assert!(resumed.undo(at(40)));
    assert_eq!(resumed.to_pgn(), saved);
}

#[test]
fn a_late_move_loses_on_time_and_the_loss_is_saved() {
    let mut session = clocked_game(Variant::CHESS);
    assert_eq!(session.deadline(), Some(at(400)));
    assert!(!session.check_flag(at(399)));
    assert!(!type_move(&mut session, "e4", at(400)));
    let mut resumed = resume(&session.to_pgn(), at(0)).unwrap();
    assert_eq!(resumed.ending(), Some(Ending::OutOfTime));
    assert_eq!(narration::ending(&resumed, Ending::OutOfTime), "White ran out of time: 0-1.");
    assert_eq!(seconds_left(&resumed, at(0)), [0, 300]);
    assert!(resumed.undo(at(50)));
    assert_eq!(resumed.deadline(), Some(at(350)));
}

#[test]
fn only_a_legal_move_in_an_unfinished_game_counts() {
    let mut session = clocked_game(Variant::CHESS);
    let first = typed_move::read(session.position(), "e4").unwrap();
    assert!(session.play(first, at(101)));
    assert!(!session.play(first, at(102)));
    session.resign(Color::Black);
    session.resign(Color::White);
    assert!(!type_move(&mut session, "e5", at(103)));
    assert_eq!(session.result(), GameResult::Win(Color::White));
    assert!(session.is_won());
    assert_eq!(narration::history(session.game()), "1. e4");
}

#[test]
fn the_seed_decides_the_book_move() {
    let mut session = clocked_game(Variant::SYMCHESS);
    session.engine_side = Some(Color::White);
    let moves = || (0..20).map(|seed| engine_move(&session, at(100), seed)).collect::<Vec<_>>();
    let first_run = moves();
    assert_eq!(first_run, moves());
    assert!(first_run.iter().any(|&chosen| chosen != first_run[0]));
}

#[test]
fn damaged_settings_are_named() {
    let mut session = clocked_game(Variant::CHESS);
    assert!(type_move(&mut session, "e4", at(101)));
    let error = |from, to| resume(&session.to_pgn().replace(from, to), at(0)).unwrap_err();
    assert_eq!(error("%clk", "%emt"), ResumeError::MissingClock(1));
    assert_eq!(error("300+3", "soon").to_string(), "its TimeControl tag cannot be \"soon\"");
}

#[test]
fn a_hard_move_takes_a_moment_unless_time_is_short() {
    let pause = |control: &str, moves: &str, reply: &str| {
        let mut session = GameSession::new(Game::new(Variant::CHESS.start()));
        session.start_clocks(clock::parse_minutes(control).unwrap(), at(0));
        assert!(moves.split(' ').all(|text| type_move(&mut session, text, at(0))));
        session
            .pause_before(typed_move::read(session.position(), reply).unwrap(), at(0))
            .as_millis()
    };
    let tense = "e4 d5 d4 e5 Nf3";
    assert_eq!(pause("10", "a3", "e5"), 0);
    assert_eq!(pause("10", tense, "Bg4"), 900);
    assert_eq!(pause("1", tense, "Bg4"), 600);
    assert_eq!(pause("10", "e4 d5 d4 e5 exd5", "Qxd5"), 0);
}
