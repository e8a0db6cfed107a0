//! Move ordering. Moves are generated in stages, since the first one often ends the node.

use std::ops::Range;

use twofold_rules::{Bitboard, Geometry, MAX_MOVES, Move, Position, Role, Selection};

use crate::exchange::{PieceValues, gains_at_least, immediate_gain};
use crate::history::{Context, History};
use crate::parameters::ordering;

/// A key is a score above the move's place in its stage, so that finding the best move is a plain
/// maximum, which vectorises.
const PLACE_BITS: u32 = MAX_MOVES.next_power_of_two().trailing_zeros();
const TAKEN: i32 = i32::MIN;
/// Taken off the key of a capture that loses material, or of an underpromotion.
const DEMOTION: i32 = 1 << 30;

/// The moves of every node on the current line, end to end, to keep them off the call stack.
#[derive(Default)]
pub(crate) struct MoveStack {
    moves: Vec<Move>,
    keys: Vec<i32>,
}

impl MoveStack {
    #[inline(always)]
    fn generate<G: Geometry>(
        &mut self,
        position: &Position<G>,
        selection: Selection,
        score: impl Fn(Move) -> i32,
    ) -> Range<usize> {
        let start = self.moves.len();
        position.for_each_move(selection, |found| self.moves.push(found));
        let keys = self.moves[start..]
            .iter()
            .enumerate()
            .map(|(place, &found)| score(found) << PLACE_BITS | place as i32);
        self.keys.extend(keys);
        start..self.moves.len()
    }

    /// Where the best move of a stage lies, if its key is above `floor`.
    #[inline]
    fn best(&self, stage: &Range<usize>, floor: i32) -> Option<usize> {
        let key = self.keys[stage.clone()].iter().fold(TAKEN, |best, &key| best.max(key));
        (key > floor).then(|| stage.start + (key & ((1 << PLACE_BITS) - 1)) as usize)
    }

    #[inline]
    fn take(&mut self, place: usize) -> Move {
        self.keys[place] = TAKEN;
        self.moves[place]
    }
}

/// What the picker needs from its thread.
pub(crate) struct Sources<'a> {
    pub stack: &'a mut MoveStack,
    pub history: &'a History,
    pub values: &'a PieceValues,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub(crate) struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    /// If set, only captures and queenings that gain at least this are given.
    least_gain: Option<i32>,
    skips_quiets: bool,
    base: usize,
    noisy: Range<usize>,
    quiet: Range<usize>,
}

#[inline]
pub(crate) fn is_noisy<G: Geometry>(position: &Position<G>, chosen: Move) -> bool {
    position.captured(chosen).is_some() || chosen.promotion().is_some()
}

impl Picker {
    /// Gives every legal move: the hash move, good captures, quiet moves, then bad captures.
    pub fn all(stack: &MoveStack, hash_move: Option<Move>, killer: Option<Move>) -> Self {
        let base = stack.moves.len();
        Self {
            stage: Stage::HashMove,
            hash_move,
            killer,
            least_gain: None,
            skips_quiets: false,
            base,
            noisy: base..base,
            quiet: base..base,
        }
    }

    /// Gives the hash move, and then the noisy moves whose exchange gains at least `least_gain`.
    pub fn winning(stack: &MoveStack, hash_move: Option<Move>, least_gain: i32) -> Self {
        Self { least_gain: Some(least_gain), ..Self::all(stack, hash_move, None) }
    }

    pub fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// Whether the last move given is already known not to lose much in its exchange.
    pub fn is_on_good_captures(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    /// Gives this node's room on the stack back.
    pub fn finish(self, stack: &mut MoveStack) {
        stack.moves.truncate(self.base);
        stack.keys.truncate(self.base);
    }

    pub fn next<G: Geometry>(
        &mut self,
        mut sources: Sources,
        position: &Position<G>,
        context: &Context,
    ) -> Option<Move> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateNoisy;
            if self.hash_move.is_some() {
                return self.hash_move;
            }
        }
        loop {
            let found = self.next_generated(&mut sources, position, context)?;
            if Some(found) != self.hash_move {
                return Some(found);
            }
        }
    }

    #[inline(always)]
    fn next_generated<G: Geometry>(
        &mut self,
        sources: &mut Sources,
        position: &Position<G>,
        context: &Context,
    ) -> Option<Move> {
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.generate_noisy(sources, position);
        }
        if self.stage == Stage::GoodNoisy {
            let found = self.next_good_noisy(sources, position);
            if found.is_some() || self.least_gain.is_some() {
                return found;
            }
            self.stage = Stage::Quiet;
            if !self.skips_quiets {
                self.generate_quiet(sources, position, context);
            }
        }
        if self.stage == Stage::Quiet {
            if !self.skips_quiets
                && let Some(place) = sources.stack.best(&self.quiet, TAKEN)
            {
                return Some(sources.stack.take(place));
            }
            self.stage = Stage::BadNoisy;
        }
        sources.stack.best(&self.noisy, TAKEN).map(|place| sources.stack.take(place))
    }

    #[inline(always)]
    fn next_good_noisy<G: Geometry>(
        &self,
        sources: &mut Sources,
        position: &Position<G>,
    ) -> Option<Move> {
        loop {
            let place = sources.stack.best(&self.noisy, -DEMOTION / 2)?;
            let found = sources.stack.moves[place];
            let excused_loss =
                || -sources.history.noisy(position, found) / ordering::HISTORY_PER_EXCHANGE_LOSS;
            let least_gain = self
                .least_gain
                .unwrap_or_else(|| excused_loss() - sources.values[Role::Pawn.index()] / 2);
            if found.promotion().is_none_or(|role| role == Role::Queen)
                && gains_at_least(sources.values, position, found, least_gain)
            {
                return Some(sources.stack.take(place));
            }
            sources.stack.keys[place] -= DEMOTION;
        }
    }

    #[inline(never)]
    fn generate_noisy<G: Geometry>(&mut self, sources: &mut Sources, position: &Position<G>) {
        let Sources { stack, history, values } = sources;
        self.noisy = stack.generate(position, Selection::Noisy, |found| {
            ordering::VICTIM_WEIGHT * immediate_gain(values, position, found).clamp(0, 10_000)
                + history.noisy(position, found)
        });
    }

    #[inline(never)]
    fn generate_quiet<G: Geometry>(
        &mut self,
        sources: &mut Sources,
        position: &Position<G>,
        context: &Context,
    ) {
        let (them, history, threats) = (!position.turn(), sources.history, &context.threats);
        let mut checks = [Bitboard::EMPTY; Role::COUNT];
        for &role in G::SIZE.roles() {
            checks[role.index()] =
                position.attacks(them, role, position.king(them), position.occupied());
        }
        let killer = self.killer.unwrap_or(Move::PASS);
        self.quiet = sources.stack.generate(position, Selection::Quiet, |found| {
            let (role, from, to) = (position.mover(found), found.from(), found.to());
            let escape =
                i32::from(threats.endangers(role, from)) - i32::from(threats.endangers(role, to));
            let is_safe_check = checks[role.index()].contains(to) && !threats.is_attacked(to);
            history.quiet(position, context, found)
                + ordering::DANGER * escape
                + ordering::CHECK * i32::from(is_safe_check)
                + ordering::KILLER * i32::from(found == killer)
        });
    }
}
