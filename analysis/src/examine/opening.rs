//! What searches of the start find: a forced win, and the shortest mate.

use serde::Serialize;
use twofold_engine::{Control, Engine, Limits, Request, Score};
use twofold_rules::pgn::numbered_moves;
use twofold_rules::workbench::Helpmate;
use twofold_rules::{AnyPosition, Color, Game, Ranks};

use super::Plan;
use crate::WhiteScore;

/// For each game that is asked for, up to the usual number, so that a quick run is quick.
const NODES: u64 = 10_000;
const HELPMATE_POSITIONS: u64 = 60_000;
/// About a piece.
const WINNING: Score = Score::Centipawns(250);
const SHOWN_PLIES: usize = 10;

/// Best play from the start.
#[derive(Clone, Debug, Serialize)]
pub struct Outlook {
    /// The side that mates by force, or comes out about a piece ahead.
    pub forced_win: Option<&'static str>,
    /// From White's side, as in `+0.25` or `#3`.
    pub score: String,
    /// In plies.
    pub depth: u32,
    /// The first moves.
    pub line: String,
}

/// The shortest game that ends in mate, with the loser's help.
#[derive(Clone, Debug, Serialize)]
pub struct ShortestMate {
    /// The moves, if the search found any.
    pub line: Option<String>,
    /// Their number.
    pub plies: Option<usize>,
    /// No game of this many plies or fewer ends in mate.
    pub excluded_plies: usize,
}

fn effort(games: usize) -> u64 {
    games.clamp(1, Plan::USUAL_GAMES) as u64
}

impl Outlook {
    pub(super) fn of(start: &AnyPosition, games: usize, control: &Control) -> Self {
        let mut limits = Limits::default();
        limits.nodes = Some(NODES * effort(games));
        let request = Request::new(Game::new(start.clone()), limits);
        let report = Engine::new().search(&request, &control.child(), |_| {}).report;
        let (score, moves) =
            (WhiteScore::new(report.lines[0].score, start.turn()), &report.lines[0].moves);
        let winner = Color::ALL.into_iter().find(|&color| score.for_side(color) >= WINNING);
        Self {
            forced_win: winner.map(|winner| winner.pick("White", "Black")),
            score: score.to_string(),
            depth: report.depth,
            line: numbered_moves(start, &moves[..moves.len().min(SHOWN_PLIES)], Ranks::FromOne),
        }
    }
}

impl ShortestMate {
    pub(super) fn of(start: &AnyPosition, games: usize) -> Self {
        let Helpmate { line, excluded_plies, .. } =
            Helpmate::search(start, HELPMATE_POSITIONS * effort(games));
        Self {
            plies: line.as_ref().map(Vec::len),
            line: line.map(|moves| numbered_moves(start, &moves, Ranks::FromOne)),
            excluded_plies,
        }
    }
}
