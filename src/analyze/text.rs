//! Findings about a position or a game, for people.

use twofold_analysis::{Finding, Goal, Review, WhiteScore};
use twofold_rules::pgn::numbered_moves;
use twofold_rules::{AnyPosition, Color, Game, Move, Ranks};
use twofold_tablebase::Verdict;

/// The position, and how the game has ended if it has.
pub fn heading(game: &Game) -> String {
    let ending = game.outcome().map_or_else(String::new, |outcome| format!("{outcome}\n"));
    format!("{} ({})\n{ending}", game.position().fen(), game.variant())
}

pub fn search(position: &AnyPosition, finding: &Finding, ranks: Ranks) -> String {
    let (report, mut text) = (&finding.report, String::new());
    if let Some(result) = &finding.tablebase {
        text += &format!("Tablebases: {}\n", tablebase_verdict(position.turn(), result));
    }
    if finding.best_move().is_some() {
        text += &format!("Depth {}, {} nodes\n", report.depth, report.nodes);
        for line in &report.lines {
            let score = WhiteScore::new(line.score, position.turn());
            text += &format!("{score:>7}  {}\n", numbered_moves(position, &line.moves, ranks));
        }
    }
    if report.no_mate_within > 0 {
        text += &format!("No mate in {}\n", report.no_mate_within);
    }
    text
}

/// Such as `solved (bm Ra8#)`.
pub fn verdict(position: &AnyPosition, goal: &Goal, is_solved: bool, ranks: Ranks) -> String {
    let verdict = if is_solved { "solved" } else { "NOT solved" };
    format!("{verdict} ({})", conditions(position, goal, ranks))
}

/// How each side played, the moves at which the game turned, and its story.
pub fn summary(review: &Review, ranks: Ranks) -> Vec<String> {
    let summary = review.summary();
    let turning_points = summary.turning_points.iter().map(|&index| {
        let reviewed = &review.moves[index];
        let words = reviewed.explanation.as_ref().map(|why| why.words(ranks)).unwrap_or_default();
        format!("Turning point: {} {words}", reviewed.name(ranks))
    });
    let sides = [format!("White: {}", summary.white), format!("Black: {}", summary.black)];
    sides.into_iter().chain(turning_points).chain(review.story()).collect()
}

fn conditions(position: &AnyPosition, goal: &Goal, ranks: Ranks) -> String {
    let listed = |opcode: &str, moves: &[Move]| {
        let names: Vec<String> = moves.iter().map(|&named| position.san(named, ranks)).collect();
        (!names.is_empty()).then(|| format!("{opcode} {}", names.join(" ")))
    };
    let mate = goal.mate.map(|moves| format!("dm {moves}"));
    let all = [listed("bm", &goal.best_moves), listed("am", &goal.avoided_moves), mate];
    all.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn tablebase_verdict(turn: Color, result: &Verdict) -> String {
    let (winner, plies) = (if result.wdl > 0 { turn } else { !turn }, result.dtz.unsigned_abs());
    match result.wdl.unsigned_abs() {
        0 => "draw".to_owned(),
        1 => format!("{winner} would win but for the fifty-move rule (DTZ {plies})"),
        _ => format!("{winner} wins (DTZ {plies})"),
    }
}
