//! The mate solver. Unlike the search, it proves its answers: that a mate is the shortest, and that
//! there is none.

mod prover;
mod search;
mod table;

use twofold_eval::MAX_PLY;
use twofold_rules::{AnyPosition, Game, Move, on_board};

use crate::{Control, Limits};
use prover::{Prover, is_checkmate};
pub(crate) use search::search;

/// A limit or a stop came before the proof was complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the mate solver was stopped before its proof was complete")]
pub struct Interrupted;

/// A first move that forces mate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MateKey {
    /// The length of its mate, in the attacker's moves.
    pub moves: u32,
    /// The key, and then the best play of both sides until mate.
    pub line: Vec<Move>,
    /// Every legal reply, those that hold out longest first.
    pub defences: Vec<Defence>,
}

/// A reply to a key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defence {
    /// The defender's move.
    pub reply: Move,
    /// The moves that the attacker then needs, an answer included.
    pub moves: u32,
    /// Every move that mates that fast.
    pub answers: Vec<Move>,
}

/// Solves one position of a game. The fifty-move rule and repetitions of the game count, so a game
/// that they have drawn has no mate.
///
/// ```
/// use twofold_engine::{Control, Limits, MateSolver};
/// use twofold_rules::{AnyPosition, Game, Ranks, Variant};
///
/// let morphy = AnyPosition::from_fen(Variant::CHESS, "kbK5/pp6/1P6/8/8/8/8/R7 w")?;
/// let game = Game::new(morphy.clone());
/// let keys = MateSolver::new(&game, Limits::default(), &Control::new()).keys(2)?;
/// assert_eq!(morphy.san_line(&keys[0].line, Ranks::FromOne)[0], "Ra6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MateSolver {
    root: AnyPosition,
    /// The rules have drawn the game already.
    is_drawn: bool,
    prover: Prover,
}

impl MateSolver {
    /// No longer mate is looked for.
    pub const MAX_MOVES: u32 = MAX_PLY as u32 / 2;

    /// A solver that keeps to the node and time limits, and to the control's stop.
    pub fn new(game: &Game, limits: Limits, control: &Control) -> Self {
        let is_drawn = game.outcome().is_some_and(|outcome| outcome.winner().is_none());
        Self { root: game.position().clone(), is_drawn, prover: Prover::new(game, limits, control) }
    }

    /// Every first move that mates within `most` moves, the fastest first.
    pub fn keys(&mut self, most: u32) -> Result<Vec<MateKey>, Interrupted> {
        let (root, mut keys) = (self.root.clone(), Vec::new());
        if self.is_drawn {
            return Ok(keys);
        }
        for key in root.legal_moves() {
            if let Some(moves) = shortest(most, |moves| self.attack_wins(&root, key, moves))? {
                let defences = self.defences(&root.after(key), moves - 1)?;
                keys.push(MateKey { moves, line: self.line(key, moves)?, defences });
            }
        }
        keys.sort_by_key(|key| key.moves);
        Ok(keys)
    }

    /// In how many moves the side to move is mated at best, if that is no more than `most`.
    pub fn mated_in(&mut self, most: u32) -> Result<Option<u32>, Interrupted> {
        on_board!(&self.root, root => if is_checkmate(root) {
            Ok(Some(0))
        } else if self.is_drawn {
            Ok(None)
        } else {
            shortest(most, |moves| self.prover.is_lost(root, moves))
        })
    }

    fn attack_wins(
        &mut self,
        position: &AnyPosition,
        attack: Move,
        moves: u32,
    ) -> Result<bool, Interrupted> {
        on_board!(position, position => self.prover.attack_wins(position, attack, moves))
    }

    fn defence_loses(
        &mut self,
        position: &AnyPosition,
        defence: Move,
        moves: u32,
    ) -> Result<bool, Interrupted> {
        on_board!(position, position => self.prover.defence_loses(position, defence, moves))
    }

    /// The replies in a position that is known to be lost within `most`.
    fn defences(&mut self, position: &AnyPosition, most: u32) -> Result<Vec<Defence>, Interrupted> {
        let mut defences = Vec::new();
        for reply in position.legal_moves() {
            let moves =
                shortest(most, |moves| self.defence_loses(position, reply, moves))?.unwrap_or(most);
            let (next, mut answers) = (position.after(reply), Vec::new());
            for answer in next.legal_moves() {
                if self.attack_wins(&next, answer, moves)? {
                    answers.push(answer);
                }
            }
            defences.push(Defence { reply, moves, answers });
        }
        defences.sort_by_key(|defence| std::cmp::Reverse(defence.moves));
        Ok(defences)
    }

    /// The best play after a key that is known to mate in exactly `moves`.
    fn line(&mut self, key: Move, moves: u32) -> Result<Vec<Move>, Interrupted> {
        let (mut position, mut line) = (self.root.after(key), vec![key]);
        for left in (1..moves).rev() {
            let holds_out =
                |reply| Ok(left == 1 || !self.defence_loses(&position, reply, left - 1)?);
            let Some(reply) = first_move(&position, holds_out)? else { break };
            let next = position.after(reply);
            let Some(answer) = first_move(&next, |answer| self.attack_wins(&next, answer, left))?
            else {
                break;
            };
            position = next.after(answer);
            line.extend([reply, answer]);
        }
        Ok(line)
    }
}

/// The fewest moves for which the test holds.
fn shortest(
    most: u32,
    mut test: impl FnMut(u32) -> Result<bool, Interrupted>,
) -> Result<Option<u32>, Interrupted> {
    for moves in 1..=most.min(MateSolver::MAX_MOVES) {
        if test(moves)? {
            return Ok(Some(moves));
        }
    }
    Ok(None)
}

fn first_move(
    position: &AnyPosition,
    mut test: impl FnMut(Move) -> Result<bool, Interrupted>,
) -> Result<Option<Move>, Interrupted> {
    for found in on_board!(position, position => prover::forcing_first(position, 0)) {
        if test(found)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}
