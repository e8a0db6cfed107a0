//! The lines that the engine sends to XBoard, apart from moves, results and variant definitions.

use std::fmt::Display;

use twofold_engine::{Bound, Progress, Report, Score};
use twofold_rules::{Game, Move, MoveKind, Ranks, Variant, excerpt};

use super::setup;
use crate::NAME;
use crate::console::Console;
use crate::controller::Controller;
use crate::options::{self, Definition, Kind};
use crate::protocol::Protocol;

/// An error for the user to read.
pub(super) fn tell_error(controller: &mut Controller, cause: impl Display) {
    controller.console.say(format_args!("tellusererror {cause}"));
}

/// An error for the GUI to read.
pub(super) fn refuse(controller: &mut Controller, reason: &str, line: &str) {
    controller.console.say(format_args!("Error ({reason}): {}", excerpt(line)));
}

pub(super) fn list_variants(console: &mut Console) {
    console.say(format_args!("feature variants=\"{}\"", setup::variant_list()));
}

pub(super) fn list_features(console: &mut Console) {
    console.say(format_args!("feature done=0 myname=\"{NAME}\""));
    console.say("feature ping=1 setboard=1 usermove=1 playother=1 analyze=1 exclude=1 draw=1");
    console.say("feature colors=0 sigint=0 debug=1 reuse=1 nps=1");
    console.say("feature memory=1 smp=1 egt=\"syzygy\"");
    list_variants(console);
    for Definition { name, kind } in options::listed(Protocol::XBoard) {
        console.say(format_args!("feature option=\"{name} -{}\"", describe(&kind)));
    }
    console.say("feature done=1");
}

fn describe(kind: &Kind) -> String {
    match kind {
        Kind::Button(_) => "button".to_owned(),
        Kind::Check(default, _) => format!("check {}", u8::from(*default)),
        Kind::Spin { default, least, most, .. } => format!("spin {default} {least} {most}"),
        Kind::Combo { default, choices, .. } => {
            let mark = |choice| format!("{}{choice}", if choice == default { "*" } else { "" });
            format!("combo {}", choices.iter().map(mark).collect::<Vec<_>>().join(" /// "))
        }
        Kind::Text(default, _) => format!("string {default}"),
        Kind::File(_) => "file ".to_owned(),
    }
}

/// Coordinates, except for castling in Chess960. On 10x10 XBoard would misread `O-O`.
pub(super) fn move_name(variant: Variant, chosen: Move) -> String {
    if variant == Variant::CHESS960 && chosen.kind() == MoveKind::Castle {
        return if chosen.to() > chosen.from() { "O-O" } else { "O-O-O" }.to_owned();
    }
    variant.coordinates(chosen, Ranks::FromZero)
}

/// Thinking output. While pondering, XBoard puts the move of our `Hint` before each line.
pub(super) fn post(variant: Variant, report: &Report, console: &mut Console) {
    const MATE: i32 = 100_000;
    let Report { depth, nodes, .. } = report;
    let centiseconds = report.elapsed.as_millis() / 10;
    // A GUI takes the last line for the best.
    for line in report.lines.iter().rev() {
        let score = match line.score {
            Score::Centipawns(value) => value,
            Score::Mate(moves) => moves + if moves > 0 { MATE } else { -MATE },
        };
        let moves = line.moves.iter().map(|&next| move_name(variant, next));
        let moves = moves.collect::<Vec<_>>().join(" ");
        let remark = match line.bound {
            _ if moves.is_empty() => "(no legal move)",
            Bound::Exact => "",
            Bound::Lower => " !",
            Bound::Upper => " ?",
        };
        console.say(format_args!("{depth} {score} {centiseconds} {nodes} {moves}{remark}"));
    }
}

/// The answer to `.`.
pub(super) fn status(progress: &Progress) -> String {
    let Progress { nodes, depth, moves_total, .. } = progress;
    let centiseconds = progress.elapsed.as_millis() / 10;
    let moves_left = moves_total.saturating_sub(progress.moves_done);
    format!("stat01: {centiseconds} {nodes} {depth} {moves_left} {moves_total}")
}

/// The answer to `bk`: indented lines, and then an empty one.
pub(super) fn list_book_moves(game: Option<&Game>, controller: &mut Controller) {
    let mut lines = Vec::new();
    if let Some(game) = game
        && let Some(book) = controller.settings.book(game)
    {
        let position = game.position();
        let moves = book.moves(position);
        let total: f64 = moves.iter().map(|entry| f64::from(entry.weight)).sum();
        lines.extend(moves.iter().map(|entry| {
            let percent = 100.0 * f64::from(entry.weight) / total.max(1.0);
            format!(" {} {percent:.0}%", position.san(entry.chosen, Ranks::FromZero))
        }));
    }
    if lines.is_empty() {
        lines.push(" No book moves".to_owned());
    }
    controller.console.say(lines.join("\n") + "\n");
}
