//! A set of one variant's puzzles, and its file.
//!
//! The file is text. Its first line is `twofold-puzzles`, the version 1 and the variant. Each other
//! line has four fields, with commas between: the FEN before the error; the error and the solution
//! in UCI; the rating; the themes.

use std::collections::{HashMap, HashSet};
use std::fmt;

use twofold_rules::{AnyPosition, Game, Ranks, Size, Variant};

use super::{Puzzle, Theme};
use crate::Motif;
use crate::tactics::material::lead;

const HEADING: &str = "twofold-puzzles 1 ";
/// Ratings that are this close count as alike when a set is chosen.
const BAND: u16 = 200;
/// In pawns.
const FAR_BEHIND: i32 = 4;

/// Why there is no set.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
#[non_exhaustive]
pub enum SetError {
    #[error("it is not a set of puzzles in version 1 of Twofold's format")]
    NotOurs,
    #[error("line {0} is damaged")]
    Damaged(usize),
    #[error(
        "puzzles ship for symchess and tsc, but not for {0}; `twofold puzzles mine` finds them in any games"
    )]
    NoneShipped(Variant),
    #[error("the puzzles cannot be fetched; check the connection")]
    Unreachable,
}

/// It prints as its file.
#[derive(Clone, Debug)]
pub struct PuzzleSet {
    variant: Variant,
    puzzles: Vec<Puzzle>,
}

impl PuzzleSet {
    /// Up to so many of a variant's puzzles, spread over ratings, lengths and themes as evenly as
    /// the candidates allow. Those with no motif are left out, since no hint could name their idea.
    pub fn chosen(variant: Variant, mut candidates: Vec<Puzzle>, count: usize) -> Self {
        let mut seen = HashSet::new();
        candidates.retain(|puzzle| {
            puzzle.game.variant() == variant
                && matches!(puzzle.themes.first(), Some(Theme::Motif(_)))
                && seen.insert(puzzle.id())
        });
        candidates.sort_by_cached_key(Puzzle::id);
        let mut alike = HashMap::new();
        candidates.sort_by_cached_key(|puzzle| {
            let has_new_piece = matches!(puzzle.themes.last(), Some(Theme::Piece(_)));
            let kind =
                (puzzle.rating / BAND, puzzle.solution.len(), puzzle.themes[0], has_new_piece);
            (
                doubt(puzzle),
                *alike.entry(kind).and_modify(|earlier| *earlier += 1).or_insert(0_usize),
            )
        });
        candidates.truncate(count);
        candidates.sort_by_cached_key(Puzzle::id);
        Self { variant, puzzles: candidates }
    }

    /// Reads and checks a file's text.
    pub fn read(text: &str) -> Result<Self, SetError> {
        let mut lines = text.lines();
        let heading = lines.next().and_then(|line| line.strip_prefix(HEADING));
        let variant = heading.and_then(|name| name.parse().ok()).ok_or(SetError::NotOurs)?;
        let puzzle = |(line, number)| read_line(variant, line).ok_or(SetError::Damaged(number));
        Ok(Self { variant, puzzles: lines.zip(2..).map(puzzle).collect::<Result<_, _>>()? })
    }

    /// In the order of their identities.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }
}

/// On the large board, a gain by a side that was far behind often leaves a win that is hard to see.
fn doubt(Puzzle { game, themes, .. }: &Puzzle) -> i32 {
    let position = game.position();
    let is_plain = position.size() == Size::Eight || themes.contains(&Theme::Motif(Motif::Mate));
    if is_plain { 0 } else { (-lead(position, position.turn()) - FAR_BEHIND).max(0) }
}

fn read_line(variant: Variant, line: &str) -> Option<Puzzle> {
    let [fen, moves, rating, themes] = line.split(',').collect::<Vec<_>>()[..] else { return None };
    let mut game = Game::new(AnyPosition::from_fen(variant, fen).ok()?);
    for text in moves.split(' ') {
        game.play(game.position().parse_move(text, Ranks::FromOne).ok()?);
    }
    Puzzle::of_line(&game, rating, themes)
}

impl fmt::Display for PuzzleSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{HEADING}{}", self.variant.descriptor())?;
        for puzzle @ Puzzle { game, solution, rating, .. } in &self.puzzles {
            let moves = game.moves().iter().chain(solution);
            let moves: Vec<String> =
                moves.map(|&chosen| self.variant.coordinates(chosen, Ranks::FromOne)).collect();
            let (moves, themes) = (moves.join(" "), puzzle.theme_names().join(" "));
            writeln!(formatter, "{},{moves},{rating},{themes}", game.start().fen())?;
        }
        Ok(())
    }
}
