//! `--mate`: solving a problem, and its solution for people.

use std::time::Duration;
use std::{panic, thread};

use twofold_analysis::Solution;
use twofold_engine::{Control, Defence, Limits, MateKey};
use twofold_rules::pgn::{move_number, numbered_moves};
use twofold_rules::{AnyPosition, Game, Move, Ranks};

use crate::progress::Progress;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// What `--mate` asks of each position.
#[derive(Clone, Copy)]
pub struct Problem {
    pub within: u32,
    pub limits: Limits,
}

impl Problem {
    pub fn solve(self, game: &Game, progress: &mut Progress) -> Solution {
        let (control, (sender, ended)) = (&Control::new(), crossbeam_channel::bounded::<()>(0));
        thread::scope(|scope| {
            let solver = scope.spawn(move || {
                // Dropping it wakes the loop below.
                let _running = sender;
                Solution::find(game, self.within, self.limits, control)
            });
            while ended.recv_timeout(PROGRESS_INTERVAL).is_err_and(|error| error.is_timeout()) {
                progress.show(|| {
                    format!("mate in {}: {} nodes", self.within, control.progress().nodes)
                });
            }
            solver.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    }
}

pub fn text(position: &AnyPosition, solution: &Solution, ranks: Ranks) -> String {
    let within = solution.within;
    let Ok(keys) = &solution.keys else {
        return format!("Not known: the limit came before the search for mate in {within} ended\n");
    };
    let heading = match keys.len() {
        0 => format!("No mate in {within}\n"),
        1 => format!("Mate in {within}: 1 key\n"),
        count => format!("Mate in {within}: {count} keys\n"),
    };
    heading + &keys.iter().map(|key| key_text(position, key, ranks)).collect::<String>()
}

/// Defences with the same answers share a row.
fn key_text(position: &AnyPosition, key: &MateKey, ranks: Ranks) -> String {
    let line = numbered_moves(position, &key.line, ranks);
    let name = numbered_moves(position, &key.line[..1], ranks);
    let mut text = match key.moves {
        1 => format!("{name} mates in 1\n"),
        moves => format!("{name} mates in {moves}: {line}\n"),
    };
    let after = position.after(key.line[0]);
    let mut rows: Vec<(Vec<Move>, String)> = Vec::new();
    for defence in &key.defences {
        let answers = answers(&after.after(defence.reply), defence, ranks);
        match rows.iter_mut().find(|(_, known)| *known == answers) {
            Some((replies, _)) => replies.push(defence.reply),
            None => rows.push((vec![defence.reply], answers)),
        }
    }
    for (replies, answers) in rows {
        text += &format!("    {}  {answers}\n", choices(&after, &replies, ", ", ranks));
    }
    text
}

fn answers(position: &AnyPosition, defence: &Defence, ranks: Ranks) -> String {
    let answers = choices(position, &defence.answers, " or ", ranks);
    match defence.moves {
        1 => answers,
        moves => format!("{answers} (mate in {moves})"),
    }
}

/// Such as `1... Bc7, Bd6`.
fn choices(position: &AnyPosition, moves: &[Move], joint: &str, ranks: Ranks) -> String {
    let names: Vec<String> = moves.iter().map(|&choice| position.san(choice, ranks)).collect();
    format!("{} {}", move_number(position), names.join(joint))
}
