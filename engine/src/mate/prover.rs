//! A complete AND/OR search for a mate of bounded length. It has no evaluation, no null move and
//! no pruning: every attack and every defence is tried, and only their order is guessed.
//!
//! Both sides first try the moves that leave the fewest replies. On the last move only checks are
//! played, and before it the last defence that held is tried before any move is generated.

use std::collections::HashSet;

use twofold_rules::{Game, Geometry, Move, MoveFilter, MoveKind, MoveList, Position};

use super::table::ProofTable;
use super::{Interrupted, MateSolver};
use crate::time_manager::TimeManager;
use crate::{Control, Limits};

const NODES_BETWEEN_CHECKS: u64 = 2_048;
/// The fifty-move rule, in plies.
const LAST_CLOCK: u32 = 100;

pub(super) type Proven<T> = Result<T, Interrupted>;

pub(super) struct Prover {
    table: ProofTable,
    /// The game's positions that have stood twice, so that reaching one draws. A shortest mate
    /// never repeats a position of its own line, so no other repetition matters.
    repeated: HashSet<u64>,
    /// By the attacker's moves left, the last defence that held.
    killers: [u16; MateSolver::MAX_MOVES as usize + 1],
    control: Control,
    time_manager: TimeManager,
    unpublished_nodes: u64,
}

impl Prover {
    pub fn new(game: &Game, limits: Limits, control: &Control) -> Self {
        let mut seen = HashSet::new();
        let keys = game.repetition_history().iter().copied().chain([game.position().key()]);
        Self {
            table: ProofTable::new(),
            repeated: keys.filter(|&key| !seen.insert(key)).collect(),
            killers: [0; _],
            control: control.clone(),
            time_manager: TimeManager::new(game.position(), limits, control),
            unpublished_nodes: 0,
        }
    }

    pub fn publish_nodes(&mut self) {
        self.control.add_nodes(std::mem::take(&mut self.unpublished_nodes));
    }

    fn check_limits(&mut self) -> Proven<()> {
        if self.unpublished_nodes >= NODES_BETWEEN_CHECKS {
            self.publish_nodes();
            if self.control.is_stopped() || self.time_manager.is_spent(&self.control) {
                return Err(Interrupted);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn play<G: Geometry>(&mut self, position: &Position<G>, chosen: Move) -> Position<G> {
        self.unpublished_nodes += 1;
        position.after(chosen)
    }

    #[inline(always)]
    fn is_drawn<G: Geometry>(&self, position: &Position<G>) -> bool {
        u32::from(position.halfmove_clock()) >= LAST_CLOCK
            || position.is_insufficient_material()
            || self.repeated.contains(&position.key())
    }

    /// Whether this move mates within `moves`, itself included.
    pub fn attack_wins<G: Geometry>(
        &mut self,
        position: &Position<G>,
        attack: Move,
        moves: u32,
    ) -> Proven<bool> {
        let next = self.play(position, attack);
        if moves == 1 || self.is_drawn(&next) {
            return Ok(is_checkmate(&next));
        }
        self.is_lost(&next, moves - 1)
    }

    /// Whether, after this move, the attacker mates within `moves`.
    pub fn defence_loses<G: Geometry>(
        &mut self,
        position: &Position<G>,
        defence: Move,
        moves: u32,
    ) -> Proven<bool> {
        let next = self.play(position, defence);
        if self.is_drawn(&next) { Ok(false) } else { self.is_won(&next, moves) }
    }

    /// The attacker is to move.
    fn is_won<G: Geometry>(&mut self, position: &Position<G>, moves: u32) -> Proven<bool> {
        if moves == 1 {
            return Ok(self.has_mate_in_one(position));
        }
        self.check_limits()?;
        let proof = self.table.probe(table_key(position, moves, Turn::Attacker));
        if let Some(answer) = proof.answer(moves) {
            return Ok(answer);
        }
        // At the last but one move, ordering would cost as much as trying them all.
        let attacks = if moves == 2 { position.legal_moves() } else { forcing_first(position, 0) };
        let mut is_won = false;
        for &attack in &attacks {
            is_won = self.attack_wins(position, attack, moves)?;
            if is_won {
                break;
            }
        }
        self.table.store(proof, moves, is_won);
        Ok(is_won)
    }

    /// The defender is to move.
    pub fn is_lost<G: Geometry>(&mut self, position: &Position<G>, moves: u32) -> Proven<bool> {
        self.check_limits()?;
        if moves == 1 {
            return self.loses_to_mate_in_one(position);
        }
        let mut proof = self.table.probe(table_key(position, moves, Turn::Defender));
        if let Some(answer) = proof.answer(moves) {
            return Ok(answer);
        }
        let killer = self.killers[moves as usize];
        let defences = forcing_first(
            position,
            if proof.packed_move == 0 { killer } else { proof.packed_move },
        );
        let mut is_lost = !defences.is_empty() || position.in_check();
        for &defence in &defences {
            if !self.defence_loses(position, defence, moves)? {
                (is_lost, proof.packed_move) = (false, defence.pack());
                self.killers[moves as usize] = defence.pack();
                break;
            }
        }
        self.table.store(proof, moves, is_lost);
        Ok(is_lost)
    }

    /// Most nodes are these. The last defence nearly always holds again, with no move generation.
    fn loses_to_mate_in_one<G: Geometry>(&mut self, position: &Position<G>) -> Proven<bool> {
        let killer = position.unpack(self.killers[1]);
        if let Some(killer) = killer
            && !self.defence_loses(position, killer, 1)?
        {
            return Ok(false);
        }
        let defences = position.legal_moves();
        for &defence in &defences {
            if Some(defence) != killer && !self.defence_loses(position, defence, 1)? {
                self.killers[1] = defence.pack();
                return Ok(false);
            }
        }
        Ok(!defences.is_empty() || position.in_check())
    }

    /// Only a check can mate, so the other moves are not played.
    fn has_mate_in_one<G: Geometry>(&mut self, position: &Position<G>) -> bool {
        let (squares, mut checks) = (position.check_squares(), MoveList::new());
        let may_castle = (position.castling_rooks() & position.side(position.turn())).any();
        position.for_each_move(
            if may_castle { MoveFilter::All } else { MoveFilter::Noisy },
            |_, found| {
                let is_ordinary = matches!(found.kind(), MoveKind::Plain | MoveKind::DoubleStep);
                if !is_ordinary || squares.is_check(position, found) {
                    checks.push(found);
                }
            },
        );
        if !may_castle {
            position.for_each_quiet_check(&squares, |_, found| checks.push(found));
        }
        checks.iter().any(|&check| is_checkmate(&self.play(position, check)))
    }
}

#[derive(Clone, Copy)]
enum Turn {
    Attacker,
    Defender,
}

/// A position's key leaves out the halfmove clock, which matters once fifty moves are in reach.
fn table_key<G: Geometry>(position: &Position<G>, moves: u32, turn: Turn) -> u64 {
    const ODD_MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let clock = u32::from(position.halfmove_clock());
    let clock_case = if clock + 2 * moves > LAST_CLOCK { clock + 1 } else { 0 };
    position.key() ^ (2 * u64::from(clock_case) + turn as u64).wrapping_mul(ODD_MIXER)
}

#[inline(always)]
pub(super) fn is_checkmate<G: Geometry>(position: &Position<G>) -> bool {
    position.in_check() && position.count_moves() == 0
}

/// The legal moves, those that leave the fewest replies first: their subtrees are the smallest,
/// and they are the likeliest to work. The favourite counts as leaving half as many.
pub(super) fn forcing_first<G: Geometry>(
    position: &Position<G>,
    packed_favourite: u16,
) -> MoveList {
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&found| {
        position.after(found).count_moves() >> u32::from(found.pack() == packed_favourite)
    });
    moves
}

#[cfg(test)]
mod tests {
    use twofold_rules::{AnyPosition, Variant, on_board};

    use super::*;

    #[test]
    fn castling_en_passant_and_underpromotion_can_be_the_only_mate() {
        for (fen, is_mate) in [
            ("8/8/8/8/4p1p1/4pkp1/8/2N1K2R w K", true),
            ("8/8/8/8/4p1p1/4pkp1/8/2N1K2R w -", false),
            ("7b/5K1k/7p/5Pp1/8/8/8/8 w - g6", true),
            ("7b/5K1k/7p/5Pp1/8/8/8/8 w - -", false),
            ("6nb/5Ppk/7p/7P/8/8/8/K7 w", true),
        ] {
            let game = Game::new(AnyPosition::from_fen(Variant::CHESS, fen).unwrap());
            let mut prover = Prover::new(&game, Limits::default(), &Control::new());
            assert_eq!(
                on_board!(game.position(), root => prover.has_mate_in_one(root)),
                is_mate,
                "{fen}"
            );
        }
    }
}
