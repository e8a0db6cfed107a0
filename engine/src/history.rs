//! What one thread has learnt: which moves tend to work, and how far the evaluation tends to be off.

use bytemuck::{Pod, Zeroable};
use twofold_rules::{Color, Geometry, Move, Position, Role, Size, Square};

use crate::pages::prefetch;
use crate::parameters::{correction, ordering};
use crate::threats::Threats;

/// A role and a square, numbered densely so that a row of the continuation table stays small.
const ARRIVALS: usize = 1024;
/// The arrival of a pass, and of the moves before the root.
const NO_ARRIVAL: u16 = (Role::COUNT * Size::Ten.area()) as u16;
/// Every node reads four slots, so they are few enough to stay in the cache.
const CORRECTION_SLOTS: usize = 1 << 12;

/// Which kind of piece a move brought where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival(u16);

impl Arrival {
    pub const NONE: Self = Self(NO_ARRIVAL);

    #[inline(always)]
    pub fn of<G: Geometry>(position: &Position<G>, chosen: Move) -> Self {
        Self::new::<G>(position.mover(chosen), chosen)
    }

    #[inline(always)]
    fn new<G: Geometry>(mover: Role, chosen: Move) -> Self {
        Self((mover.index() * G::SIZE.area() + chosen.to().index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % ARRIVALS
    }
}

/// The opponent's last move, then our own.
pub(crate) type Recent = [Arrival; 2];

/// A quiet move, as its plain history tells moves apart.
#[derive(Clone, Copy)]
pub(crate) struct QuietMove {
    chosen: Move,
    /// Whether its origin is attacked, and whether its target is.
    threat_case: u8,
}

impl QuietMove {
    #[inline(always)]
    pub fn new(threats: &Threats, chosen: Move) -> Self {
        let is_attacked = |square| u8::from(threats.is_attacked(square));
        Self { chosen, threat_case: 2 * is_attacked(chosen.from()) + is_attacked(chosen.to()) }
    }

    #[inline(always)]
    fn indices(self) -> [usize; 3] {
        [self.chosen.from().index(), self.chosen.to().index(), usize::from(self.threat_case % 4)]
    }
}

/// What a quiet move's history depends on besides the move.
pub(crate) struct Context {
    pub threats: Threats,
    pub recent: Recent,
}

/// Every table goes by the side to move first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct History {
    /// By origin and target, then by whether each is attacked.
    quiet: [[[[i16; 4]; Square::SLOTS]; Square::SLOTS]; 2],
    /// By which recent move, its arrival, and this move's.
    continuation: [[[[i16; ARRIVALS]; ARRIVALS]; 2]; 2],
    /// By arrival and victim; a king stands for none.
    noisy: [[[i16; Role::COUNT]; ARRIVALS]; 2],
    /// By pawns, White's pieces, Black's pieces, and the last two moves.
    corrections: [[[i16; CORRECTION_SLOTS]; 4]; 2],
}

/// Moves a value towards a limit, more slowly the nearer it is, so that old lessons fade.
#[inline]
fn nudge(value: &mut i16, bonus: i32, limit: i32) {
    let old = i32::from(*value);
    *value = (old + bonus - old * bonus.abs() / limit) as i16;
}

#[inline]
fn victim<G: Geometry>(position: &Position<G>, chosen: Move) -> usize {
    position.captured(chosen).unwrap_or(Role::King).index()
}

#[inline]
fn correction_slots<G: Geometry>(position: &Position<G>, [last, before]: Recent) -> [usize; 4] {
    // The replies to one move lie side by side, and so share cache lines.
    let moves = (before.index() * 1021 + last.index()) as u64;
    [position.pawn_key(), position.piece_key(Color::White), position.piece_key(Color::Black), moves]
        .map(|key| key as usize % CORRECTION_SLOTS)
}

impl History {
    /// The size of the reward for a move that worked at this depth.
    pub fn bonus(depth: i32) -> i32 {
        (ordering::BONUS_PER_DEPTH * depth - ordering::BONUS_OFFSET).clamp(0, ordering::MOST_BONUS)
    }

    /// Starts to fetch the history of the replies to a move, which is seldom in the cache.
    #[inline(always)]
    pub fn prefetch_replies<G: Geometry>(&self, side: Color, [last, _]: Recent) {
        const PER_CACHE_LINE: usize = 32;
        let row = &self.continuation[side.index()][0][last.index()];
        row[..G::SIZE.roles().len() * G::SIZE.area()]
            .iter()
            .step_by(PER_CACHE_LINE)
            .for_each(prefetch);
    }

    /// Scores one node's quiet moves, finding its rows of the tables only once.
    #[inline(always)]
    pub fn quiet<G: Geometry>(&self, side: Color, context: &Context) -> impl Fn(Role, Move) -> i32 {
        let (plain, threats) = (&self.quiet[side.index()], &context.threats);
        let row =
            |which: usize| &self.continuation[side.index()][which][context.recent[which].index()];
        let (reply, sequel) = (row(0), row(1));
        #[inline(always)]
        move |mover, chosen| {
            let [from, to, threat_case] = QuietMove::new(threats, chosen).indices();
            let arrival = Arrival::new::<G>(mover, chosen).index();
            i32::from(plain[from][to][threat_case])
                + i32::from(reply[arrival])
                + i32::from(sequel[arrival])
        }
    }

    #[inline]
    pub fn reward_plain(&mut self, side: Color, quiet: QuietMove, bonus: i32) {
        let [from, to, threat_case] = quiet.indices();
        nudge(&mut self.quiet[side.index()][from][to][threat_case], bonus, ordering::HISTORY_LIMIT);
    }

    pub fn reward_continuation(
        &mut self,
        side: Color,
        recent: Recent,
        arrival: Arrival,
        bonus: i32,
    ) {
        for (table, earlier) in self.continuation[side.index()].iter_mut().zip(recent) {
            nudge(&mut table[earlier.index()][arrival.index()], bonus, ordering::HISTORY_LIMIT);
        }
    }

    #[inline(always)]
    pub fn noisy<G: Geometry>(&self, position: &Position<G>, mover: Role, chosen: Move) -> i32 {
        self.noisy[position.turn().index()][Arrival::new::<G>(mover, chosen).index()]
            [victim(position, chosen)]
        .into()
    }

    pub fn reward_noisy<G: Geometry>(&mut self, position: &Position<G>, chosen: Move, bonus: i32) {
        let by_victim =
            &mut self.noisy[position.turn().index()][Arrival::of(position, chosen).index()];
        nudge(&mut by_victim[victim(position, chosen)], bonus, ordering::HISTORY_LIMIT);
    }

    /// What to add to the evaluation.
    #[inline]
    pub fn correction<G: Geometry>(&self, position: &Position<G>, recent: Recent) -> i32 {
        let tables = self.corrections[position.turn().index()].iter();
        tables
            .zip(correction_slots(position, recent))
            .map(|(table, slot)| i32::from(table[slot]))
            .sum::<i32>()
            / correction::DIVISOR
    }

    /// Learns that a search of this depth found the evaluation `error` too low.
    pub fn correct<G: Geometry>(
        &mut self,
        position: &Position<G>,
        recent: Recent,
        error: i32,
        depth: i32,
    ) {
        let bonus = (error * depth).clamp(-correction::MOST_BONUS, correction::MOST_BONUS);
        for (table, slot) in self.corrections[position.turn().index()]
            .iter_mut()
            .zip(correction_slots(position, recent))
        {
            nudge(&mut table[slot], bonus, correction::LIMIT);
        }
    }
}
