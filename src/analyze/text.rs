//! Findings about a position, for people.

use twofold_analysis::{Finding, Goal, WhiteScore};
use twofold_engine::TablebaseResult;
use twofold_rules::pgn::numbered_moves;
use twofold_rules::{AnyPosition, Color, Game, Move, Ranks, epd, excerpt};

pub fn position(position: &AnyPosition, finding: &Finding, ranks: Ranks) -> String {
    let report = &finding.report;
    let mut text = format!("{} ({})\n", position.fen(), position.variant());
    if let Some(outcome) = Game::new(position.clone()).outcome() {
        text += &format!("{outcome}\n");
    }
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
    text
}

pub fn suite_line(
    entry: &epd::Entry,
    goal: Option<&Goal>,
    finding: &Finding,
    ranks: Ranks,
) -> String {
    let name = entry.text("id").map_or_else(|| format!("Line {}", entry.line), |id| excerpt(&id));
    let verdict = goal.map(|goal| {
        let verdict = if goal.is_met_by(finding) { "solved" } else { "NOT solved" };
        format!(": {verdict} ({})", conditions(&entry.position, goal, ranks))
    });
    format!(
        "{name}{}\n{}\n",
        verdict.unwrap_or_default(),
        position(&entry.position, finding, ranks)
    )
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

fn tablebase_verdict(turn: Color, result: &TablebaseResult) -> String {
    let (winner, plies) = (if result.wdl > 0 { turn } else { !turn }, result.dtz.unsigned_abs());
    match result.wdl.unsigned_abs() {
        0 => "draw".to_owned(),
        1 => format!("{winner} would win but for the fifty-move rule (DTZ {plies})"),
        _ => format!("{winner} wins (DTZ {plies})"),
    }
}
