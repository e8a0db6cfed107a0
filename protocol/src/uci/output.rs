//! The lines that the engine sends in UCI.

use std::fmt::Display;

use twofold_engine::{Bound, Line, Progress, Report, Score};
use twofold_rules::{Move, Ranks, Variant};

use crate::NAME;
use crate::console::Console;
use crate::controller::{Answer, Controller, Event};
use crate::options::{self, Definition, Kind};
use crate::protocol::Protocol;

pub(super) fn error(controller: &mut Controller, cause: impl Display) {
    controller.console.say(format_args!("info string error {cause}"));
}

pub(super) fn notice(controller: &mut Controller, what: impl Display) {
    controller.console.say(format_args!("info string notice {what}"));
}

pub(super) fn introduce(console: &mut Console) {
    console.say(format_args!("id name {NAME}"));
    console.say("id author the Twofold authors");
    for Definition { name, kind } in options::listed(Protocol::Uci) {
        console.say(format_args!("option name {name} type {}", describe(&kind)));
    }
    #[cfg(feature = "tuning")]
    crate::tuning::list(console);
    console.say("uciok");
}

fn describe(kind: &Kind) -> String {
    match kind {
        Kind::Button(_) => "button".to_owned(),
        Kind::Check(default, _) => format!("check default {default}"),
        Kind::Spin { default, least, most, .. } => {
            format!("spin default {default} min {least} max {most}")
        }
        Kind::Combo { default, choices, .. } => {
            format!("combo default {default} var {}", choices.join(" var "))
        }
        Kind::Text(default, _) if !default.is_empty() => format!("string default {default}"),
        Kind::Text(..) | Kind::File(_) => "string default <empty>".to_owned(),
    }
}

pub(super) fn tell(event: Event, controller: &mut Controller) {
    let (console, shows_chances) =
        (&mut controller.console, controller.settings.show_win_draw_loss);
    match event {
        Event::Report(variant, report) => {
            for (line, rank) in report.lines.iter().zip(1..) {
                let score = score(line, shows_chances.then(|| report.win_draw_loss(line)));
                console.say(info(&report, rank, &score, line, variant));
            }
            if report.no_mate_within > 0 {
                console.say(format_args!("info string no mate in {}", report.no_mate_within));
            }
        }
        Event::Answer(answer) => console.say(best_move(answer)),
        Event::Branch(variant, first, count) => {
            console.say(format_args!("{}: {count}", variant.coordinates(first, Ranks::FromOne)));
        }
        Event::Total(Some(total)) => console.say(format_args!("\nNodes searched: {total}")),
        Event::Total(None) => notice(controller, "perft was stopped"),
        Event::Problem(cause) => error(controller, cause),
    }
}

pub(super) fn current_move(variant: Variant, current: Move, progress: &Progress) -> String {
    let (name, number) = (variant.coordinates(current, Ranks::FromOne), progress.moves_done + 1);
    format!("info depth {} currmove {name} currmovenumber {number}", progress.depth)
}

fn info(report: &Report, rank: usize, score: &str, line: &Line, variant: Variant) -> String {
    if line.moves.is_empty() {
        return format!("info depth {} score {score}", report.depth);
    }
    let moves: Vec<String> =
        line.moves.iter().map(|&next| variant.coordinates(next, Ranks::FromOne)).collect();
    format!(
        "info depth {} seldepth {} multipv {rank} score {score} nodes {} nps {} hashfull {} \
         tbhits {} time {} pv {}",
        report.depth,
        report.selective_depth,
        report.nodes,
        report.nodes_per_second(),
        report.hash_full,
        report.tablebase_hits,
        report.elapsed.as_millis(),
        moves.join(" "),
    )
}

fn score(line: &Line, chances: Option<[u32; 3]>) -> String {
    let mut text = match line.score {
        Score::Centipawns(value) => format!("cp {value}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    text += match line.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    if let Some([win, draw, loss]) = chances {
        text += &format!(" wdl {win} {draw} {loss}");
    }
    text
}

fn best_move(Answer { variant, best, ponder, .. }: Answer) -> String {
    let name = |chosen| variant.coordinates(chosen, Ranks::FromOne);
    match (best, ponder) {
        (None, _) => "bestmove 0000".to_owned(),
        (Some(best), None) => format!("bestmove {}", name(best)),
        (Some(best), Some(reply)) => format!("bestmove {} ponder {}", name(best), name(reply)),
    }
}
