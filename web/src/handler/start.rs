//! The games that there are, and their start positions.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_engine::Skill;
use twofold_rules::pgn::Record;
use twofold_rules::workbench::start_from_dice;
use twofold_rules::{AnyPosition, Color, Game, Leap, Repair, TscStart, Variant};
use twofold_session::GameSession;

use super::rating::Pool;
use crate::message::{Rules, Side};
use crate::view::{self, Diagram, EMPTY};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    variants: Vec<VariantEntry>,
    /// Betza's letter for each square of a block around a leaper, with a space at its middle.
    leap_grid: String,
    tsc_arrays: Vec<&'static str>,
    usual_level: u8,
    top_level: u8,
    /// The rating of each level below that.
    level_ratings: Vec<u16>,
    /// One picture for all the pieces loads several times faster than a picture for each.
    piece_strip: String,
    strip_letters: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct VariantEntry {
    /// Its descriptor.
    name: String,
    /// The pieces that its board can hold.
    letters: String,
    has_many_starts: bool,
    has_castling: bool,
}

pub fn catalogue() -> Catalogue {
    let entry = |variant: Variant| VariantEntry {
        name: variant.descriptor(),
        letters: variant.size().roles().iter().map(|role| role.letter()).collect(),
        has_many_starts: first_number(variant).is_some(),
        has_castling: variant.castling().is_some(),
    };
    let (piece_strip, strip_letters) = twofold_drawing::piece_strip();
    Catalogue {
        piece_strip,
        strip_letters,
        variants: Variant::known().into_iter().map(entry).collect(),
        leap_grid: Leap::grid().collect(),
        tsc_arrays: TscStart::all().map(TscStart::array).collect(),
        usual_level: GameSession::new(Game::new(Variant::CHESS.start())).skill.level(),
        top_level: Skill::FULL.level(),
        level_ratings: (0..).map_while(|level| Skill::new(level)?.elo()).collect(),
    }
}

/// The number of the first start, in a game that has several.
pub(super) fn first_number(variant: Variant) -> Option<usize> {
    match variant {
        Variant::TSC => Some(1),
        Variant::CHESS960 => Some(0),
        _ => None,
    }
}

#[derive(Deserialize, TS)]
pub struct Setup {
    #[serde(flatten)]
    rules: Rules,
    start: Choice,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "StartChoice")]
enum Choice {
    Usual,
    Lot,
    Number {
        number: usize,
    },
    Dice {
        throws: Vec<u8>,
    },
    Fen {
        fen: String,
    },
    /// From the editor.
    #[serde(rename_all = "camelCase")]
    Board {
        board: String,
        turn: Side,
        castling: String,
        en_passant: String,
        halfmoves: u32,
        move_number: u32,
    },
}

#[derive(Serialize, TS)]
pub struct Start {
    #[serde(flatten)]
    diagram: Diagram,
    fen: String,
    /// A game with no moves yet.
    pgn: String,
    number: Option<usize>,
    notices: Vec<String>,
    /// The rating for which a game from here could count.
    pool: Option<Pool>,
}

impl Setup {
    pub(crate) fn resolve(self) -> Result<Start> {
        let variant = self.rules.variant()?;
        let (position, repairs) = self.start.position(variant)?;
        let number =
            |first| Some(first + variant.starts().iter().position(|start| *start == position)?);
        Ok(Start {
            diagram: Diagram::of(&position),
            fen: position.fen(),
            pool: Pool::of(&position),
            number: first_number(variant).and_then(number),
            notices: repairs.iter().map(Repair::to_string).collect(),
            pgn: view::pgn(&Record::from_game(&Game::new(position))),
        })
    }
}

impl Choice {
    fn position(self, variant: Variant) -> Result<(AnyPosition, Vec<Repair>)> {
        let read = |fen: &str| Ok(AnyPosition::from_fen_with_repairs(variant, fen)?);
        let position = match self {
            Self::Usual => variant.start(),
            Self::Lot => fastrand::choice(variant.starts()).context("the game has no start")?,
            Self::Number { number } => {
                let (first, starts) = (first_number(variant).unwrap_or(1), variant.starts());
                let start = number.checked_sub(first).and_then(|place| starts.get(place));
                let last = first + starts.len() - 1;
                start.with_context(|| format!("the starts go from {first} to {last}"))?.clone()
            }
            Self::Dice { throws } => start_from_dice(&throws)?.position(),
            Self::Fen { fen } => return read(&fen),
            Self::Board { board, turn, castling, en_passant, halfmoves, move_number } => {
                let placement = placement(&board, variant.size().width().into())?;
                let turn = Color::from(turn).pick('w', 'b');
                let [castling, en_passant] = [castling.trim(), en_passant.trim()]
                    .map(|field| if field.is_empty() { "-" } else { field });
                return read(&format!(
                    "{placement} {turn} {castling} {en_passant} {halfmoves} {move_number}"
                ));
            }
        };
        Ok((position, Vec::new()))
    }
}

/// The first field of a FEN, for a board as the page has it.
pub fn placement(board: &str, width: usize) -> Result<String> {
    let squares: Vec<char> = board.chars().collect();
    ensure!(squares.len() == width * width, "the board must have {width} files and ranks");
    let run = |run: &[char]| if run[0] == EMPTY { run.len().to_string() } else { run[0].into() };
    let rank = |rank: &[char]| {
        rank.chunk_by(|&left, &right| [left, right] == [EMPTY; 2]).map(run).collect()
    };
    Ok(squares.chunks(width).rev().map(rank).collect::<Vec<String>>().join("/"))
}
