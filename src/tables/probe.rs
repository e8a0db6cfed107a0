//! `twofold tables probe`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};
use twofold_rules::pgn::{Defaults, numbered_moves};
use twofold_rules::{AnyPosition, Color, Game, Move, Ranks};
use twofold_tablebase::{RankedMove, Verdict};

use super::Flags;
use crate::arguments::read_fen;

const RANKS: Ranks = Ranks::FromOne;

struct Answer {
    position: AnyPosition,
    verdict: Verdict,
    moves: Vec<RankedMove>,
    line: Vec<Move>,
}

pub fn run(fen: &str, flags: &Flags) -> Result<()> {
    let mut defaults = Defaults::default();
    defaults.variant = flags.game.variant.map(|_| flags.variant()).transpose()?;
    defaults.unicorn = flags.game.unicorn;
    let position = read_fen(&defaults, fen)?;
    let answer = flags.ask(position.variant(), |tables| {
        Ok(Answer {
            verdict: tables.probe(&position)?,
            moves: tables.rank_moves(&Game::new(position.clone()))?,
            line: tables.line_to_mate(&position).collect(),
            position,
        })
    })?;
    let text = if flags.json { answer.json().to_string() } else { answer.text() };
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}

impl Answer {
    fn json(&self) -> Value {
        let Self { position, verdict, moves, line } = self;
        let uci = |&chosen: &Move| position.variant().coordinates(chosen, RANKS);
        let describe = |RankedMove { chosen, verdict, .. }: &RankedMove| {
            json!({
                "uci": uci(chosen),
                "san": position.san(*chosen, RANKS),
                "wdl": verdict.wdl,
                "dtz": verdict.dtz,
                "dtm": verdict.dtm,
            })
        };
        json!({
            "fen": position.fen(),
            "variant": position.variant().name(),
            "wdl": verdict.wdl,
            "dtz": verdict.dtz,
            "dtm": verdict.dtm,
            "moves": moves.iter().map(describe).collect::<Vec<_>>(),
            "line": {
                "san": position.san_line(line, RANKS),
                "uci": line.iter().map(uci).collect::<Vec<_>>(),
            },
        })
    }

    fn text(&self) -> String {
        let Self { position, verdict, moves, line } = self;
        let mut text = format!("{} ({})\n", position.fen(), position.variant());
        text += &match Game::new(position.clone()).outcome().filter(|_| moves.is_empty()) {
            Some(outcome) => format!("{outcome}\n"),
            None => format!("{}\n", in_words(position.turn(), *verdict)),
        };
        if !line.is_empty() {
            text += &format!("{}\n", numbered_moves(position, line, RANKS));
        }
        text += "\n";
        for ranked in moves {
            let san = position.san(ranked.chosen, RANKS);
            text += &format!("{san:9} {}\n", in_words(position.turn(), ranked.verdict));
        }
        text
    }
}

fn in_words(turn: Color, Verdict { wdl, dtz, dtm }: Verdict) -> String {
    let Some(plies) = dtm else { return "Draw".to_owned() };
    let (winner, moves, dtz) = (if wdl > 0 { turn } else { !turn }, plies.div_ceil(2), dtz.abs());
    if wdl.abs() == 2 {
        format!("{winner} wins: mate in {moves} (DTZ {dtz})")
    } else {
        format!("Draw by the fifty-move rule; without it {winner} mates in {moves} (DTZ {dtz})")
    }
}
