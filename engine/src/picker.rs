//! The staged move picker. Moves are generated in stages, since the first often causes a cutoff.

use twofold_rules::{Geometry, Move, MoveFilter, Position, Role};

use crate::history::{Context, History};
use crate::move_stack::{Batch, MoveStack};
use crate::parameters::parameters;
use crate::see::{PieceValues, see_at_least};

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
    /// Dropping the quiet moves that were generated before only checks were wanted.
    FilterChecks,
    Quiet,
    BadNoisy,
}

/// Which quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quiets {
    All,
    Checks,
    None,
}

pub(crate) struct MovePicker {
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    /// If set, only captures and queenings that gain at least this are given.
    least_gain: Option<i32>,
    quiets: Quiets,
    base: usize,
    noisy: Batch,
    quiet: Batch,
}

#[inline]
pub(crate) fn is_noisy<G: Geometry>(position: &Position<G>, chosen: Move) -> bool {
    position.captured(chosen).is_some() || chosen.promotion().is_some()
}

impl MovePicker {
    /// Gives every legal move: the hash move, good captures, quiet moves, then bad captures.
    pub fn all(stack: &MoveStack, hash_move: Option<Move>, killer: Option<Move>) -> Self {
        let base = stack.height();
        Self {
            stage: Stage::HashMove,
            hash_move,
            killer,
            least_gain: None,
            quiets: Quiets::All,
            base,
            noisy: base..base,
            quiet: base..base,
        }
    }

    /// Gives the hash move, and then the noisy moves whose exchange gains at least `least_gain`.
    pub fn winning(stack: &MoveStack, hash_move: Option<Move>, least_gain: i32) -> Self {
        Self { least_gain: Some(least_gain), ..Self::all(stack, hash_move, None) }
    }

    /// Narrows the quiet moves that are yet to come.
    pub fn want_quiets(&mut self, quiets: Quiets) {
        if self.stage == Stage::Quiet && self.quiets == Quiets::All && quiets == Quiets::Checks {
            self.stage = Stage::FilterChecks;
        }
        self.quiets = quiets;
    }

    /// Whether the last move given is already known not to lose much in its exchange.
    pub fn is_on_good_captures(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    /// Gives this node's room on the stack back.
    pub fn finish(self, stack: &mut MoveStack) {
        stack.truncate(self.base);
    }

    pub fn next<G: Geometry>(
        &mut self,
        mut sources: Sources,
        position: &Position<G>,
        context: &Context<G>,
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
        context: &Context<G>,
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
            match self.quiets {
                Quiets::All => self.generate_quiet(sources, position, context),
                Quiets::Checks => self.generate_checks(sources, position, context),
                Quiets::None => {}
            }
        }
        if self.stage == Stage::FilterChecks {
            self.stage = Stage::Quiet;
            if context.checks.can_discover() {
                sources.stack.retain(&self.quiet, |found| context.checks.is_check(position, found));
            } else {
                sources.stack.retain_odd_scores(&self.quiet);
            }
        }
        if self.stage == Stage::Quiet {
            if self.quiets != Quiets::None
                && let Some(place) = sources.stack.best(&self.quiet)
            {
                return Some(sources.stack.take(place));
            }
            self.stage = Stage::BadNoisy;
        }

        sources.stack.best(&self.noisy).map(|place| sources.stack.take(place))
    }

    #[inline(always)]
    fn next_good_noisy<G: Geometry>(
        &self,
        sources: &mut Sources,
        position: &Position<G>,
    ) -> Option<Move> {
        let tuned = parameters(G::SIZE);
        loop {
            let place = sources.stack.best_undemoted(&self.noisy)?;
            let found = sources.stack.peek(place);
            let excused_loss = || {
                -sources.history.noisy(position, position.moved_role(found), found)
                    / tuned.order_history_per_see_loss
            };
            let least_gain = self
                .least_gain
                .unwrap_or_else(|| excused_loss() - sources.values[Role::Pawn.index()] / 2);
            if found.promotion().is_none_or(|role| role == Role::Queen)
                && see_at_least(sources.values, position, found, least_gain)
            {
                return Some(sources.stack.take(place));
            }
            sources.stack.demote(place);
        }
    }

    #[inline(never)]
    fn generate_noisy<G: Geometry>(&mut self, sources: &mut Sources, position: &Position<G>) {
        let tuned = parameters(G::SIZE);
        let Sources { stack, history, values } = sources;
        self.noisy = stack.generate(
            position,
            MoveFilter::Noisy,
            #[inline(always)]
            |mover, found| {
                tuned.order_victim_weight * position.material_gain(values, found).clamp(0, 10_000)
                    + history.noisy(position, mover, found)
            },
        );
    }

    #[inline(never)]
    fn generate_checks<G: Geometry>(
        &mut self,
        sources: &mut Sources,
        position: &Position<G>,
        context: &Context<G>,
    ) {
        let history = sources.history.quiet::<G>(position.turn(), context.threats, context.recent);
        self.quiet = sources.stack.generate_checks(position, &context.checks, history);
    }

    #[inline(never)]
    fn generate_quiet<G: Geometry>(
        &mut self,
        sources: &mut Sources,
        position: &Position<G>,
        context: &Context<G>,
    ) {
        let tuned = parameters(G::SIZE);
        // Writing a move cannot change a local copy, so its origin is looked up once for each piece.
        let (threats, checks) = (&context.threats.clone(), &context.checks.clone());
        let killer = self.killer.unwrap_or(Move::NULL);
        let history = sources.history.quiet::<G>(position.turn(), threats, context.recent);
        self.quiet = sources.stack.generate(
            position,
            MoveFilter::Quiet,
            #[inline(always)]
            |role, found| {
                let (from, to) = (found.from(), found.to());
                let escape = i32::from(threats.endangers(role, from))
                    - i32::from(threats.endangers(role, to));
                let is_check = checks.is_direct(role, found);
                let score = history(role, found)
                    + tuned.order_danger * escape
                    + tuned.order_check * i32::from(is_check & !threats.is_attacked(to))
                    + tuned.order_killer * i32::from(found == killer);
                // An odd score marks a check, since most nodes soon want no other moves.
                2 * score + i32::from(is_check)
            },
        );
    }
}
