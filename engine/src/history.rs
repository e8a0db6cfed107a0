//! One thread's history heuristics: butterfly, continuation and capture history for move ordering,
//! and correction history for the static evaluation.

use bytemuck::{Pod, Zeroable};
use twofold_rules::{CheckSquares, Color, Geometry, Move, Position, Role, Size, Square};

use crate::pages::prefetch;
use crate::parameters::parameters;
use crate::threats::Threats;

/// A role and a square, numbered densely so that a row of the continuation table stays small.
const PIECE_TO_SLOTS: usize = 1024;
/// Stands for a null move, and for the moves before the root.
const NO_PIECE_TO: u16 = (Role::COUNT * Size::Ten.area()) as u16;
/// Every node reads a slot of each table, so they are few enough to stay in the cache.
const CORRECTION_SLOTS: usize = 1 << 12;
const CORRECTION_TABLES: usize = 5;
/// The ranges of the entries, which are the units of the parameters that weigh them.
const HISTORY_LIMIT: i32 = 16_000;
const CORRECTION_LIMIT: i32 = 8_000;

/// A move's role and target square: the index of the continuation and capture histories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceTo(u16);

impl PieceTo {
    pub const NONE: Self = Self(NO_PIECE_TO);

    #[inline(always)]
    pub fn of<G: Geometry>(position: &Position<G>, chosen: Move) -> Self {
        Self::new::<G>(position.moved_role(chosen), chosen)
    }

    #[inline(always)]
    fn new<G: Geometry>(mover: Role, chosen: Move) -> Self {
        Self((mover.index() * G::SIZE.area() + chosen.to().index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % PIECE_TO_SLOTS
    }
}

/// The last moves, the opponent's first.
pub(crate) type Recent = [PieceTo; 3];

/// The index of a quiet move in the butterfly history.
#[derive(Clone, Copy)]
pub(crate) struct ButterflyIndex {
    chosen: Move,
    /// Whether its origin is attacked, and whether its target is.
    threat_case: u8,
}

impl ButterflyIndex {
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

/// What a quiet move's place in the order depends on besides the move.
pub(crate) struct Context<'a, G: Geometry> {
    pub threats: &'a Threats,
    pub checks: CheckSquares<G>,
    pub recent: Recent,
}

impl<'a, G: Geometry> Context<'a, G> {
    #[inline(always)]
    pub fn new(position: &Position<G>, threats: &'a Threats, recent: Recent) -> Self {
        Self { threats, checks: position.check_squares(), recent }
    }

    /// For a node that orders few quiet moves, or none.
    #[inline(always)]
    pub fn for_captures(recent: Recent) -> Self {
        Self { threats: Threats::UNKNOWN, checks: CheckSquares::UNKNOWN, recent }
    }
}

/// Every table is indexed by the side to move first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct History {
    /// By origin and target, then by whether each is attacked.
    butterfly: [[[[i16; 4]; Square::SLOTS]; Square::SLOTS]; 2],
    /// By plies back (one or two), the move played then, and this move.
    continuation: [[[[i16; PIECE_TO_SLOTS]; PIECE_TO_SLOTS]; 2]; 2],
    /// By move and victim; a king stands for no victim.
    capture: [[[i16; Role::COUNT]; PIECE_TO_SLOTS]; 2],
    /// By pawns, White's pieces, Black's pieces, the last two moves, and the opponent's last two.
    corrections: [[[i16; CORRECTION_SLOTS]; CORRECTION_TABLES]; 2],
}

/// History gravity: a bonus counts for less the nearer the value is to its limit, so old results fade.
#[inline]
fn apply_gravity(value: &mut i16, bonus: i32, limit: i32) {
    let old = i32::from(*value);
    *value = (old + bonus - old * bonus.abs() / limit) as i16;
}

#[inline]
fn victim<G: Geometry>(position: &Position<G>, chosen: Move) -> Role {
    position.captured(chosen).unwrap_or(Role::King)
}

/// Where a position's corrections lie.
#[derive(Clone, Copy)]
pub(crate) struct CorrectionIndex {
    side: Color,
    keys: [u64; CORRECTION_TABLES],
}

impl CorrectionIndex {
    #[inline(always)]
    pub fn new<G: Geometry>(position: &Position<G>, [last, own, before]: Recent) -> Self {
        // The replies to one move lie side by side, and so share cache lines.
        let after = |earlier: PieceTo| (earlier.index() * 1021 + last.index()) as u64;
        let (white, black) =
            (position.non_pawn_key(Color::White), position.non_pawn_key(Color::Black));
        Self {
            side: position.turn(),
            keys: [position.pawn_key(), white, black, after(own), after(before)],
        }
    }
}

impl History {
    /// The size of the reward for a move that worked at this depth.
    pub fn bonus<G: Geometry>(depth: i32) -> i32 {
        let tuned = parameters(G::SIZE);
        (tuned.history_bonus_per_depth * depth - tuned.history_bonus_offset)
            .clamp(0, tuned.history_most_bonus)
    }

    /// Weakens what the searches of earlier positions have learnt.
    pub fn fade<G: Geometry>(&mut self) {
        // The high half of a 16-bit product is one vector instruction.
        let lost = ((parameters(G::SIZE).history_fade_percent << 16) / 100) as i16;
        for row in self.butterfly.iter_mut().flat_map(|side| &mut side[..G::SIZE.area()]) {
            for value in row[..G::SIZE.area()].as_flattened_mut() {
                *value -= ((i32::from(*value) * i32::from(lost)) >> 16) as i16;
            }
        }
    }

    /// Starts to fetch the history of the replies to a move, which is seldom in the cache.
    #[inline(always)]
    pub fn prefetch_replies<G: Geometry>(&self, side: Color, [last, ..]: Recent) {
        const PER_CACHE_LINE: usize = 32;
        let row = &self.continuation[side.index()][0][last.index()];
        for line in 0..(G::SIZE.roles().len() * G::SIZE.area()).div_ceil(PER_CACHE_LINE) {
            prefetch(&row[line * PER_CACHE_LINE]);
        }
    }

    /// Scores one node's quiet moves, finding its rows of the tables only once.
    #[inline(always)]
    pub fn quiet<G: Geometry>(
        &self,
        side: Color,
        threats: &Threats,
        recent: Recent,
    ) -> impl Fn(Role, Move) -> i32 {
        let plain = &self.butterfly[side.index()];
        let row = |which: usize| &self.continuation[side.index()][which][recent[which].index()];
        let (reply, sequel) = (row(0), row(1));
        #[inline(always)]
        move |mover, chosen| {
            let [from, to, threat_case] = ButterflyIndex::new(threats, chosen).indices();
            let piece_to = PieceTo::new::<G>(mover, chosen).index();
            i32::from(plain[from][to][threat_case])
                + i32::from(reply[piece_to])
                + i32::from(sequel[piece_to])
        }
    }

    #[inline]
    pub fn update_butterfly(&mut self, side: Color, quiet: ButterflyIndex, bonus: i32) {
        let [from, to, threat_case] = quiet.indices();
        apply_gravity(
            &mut self.butterfly[side.index()][from][to][threat_case],
            bonus,
            HISTORY_LIMIT,
        );
    }

    pub fn update_continuation(
        &mut self,
        side: Color,
        recent: Recent,
        piece_to: PieceTo,
        bonus: i32,
    ) {
        for (table, earlier) in self.continuation[side.index()].iter_mut().zip(recent) {
            apply_gravity(&mut table[earlier.index()][piece_to.index()], bonus, HISTORY_LIMIT);
        }
    }

    #[inline(always)]
    pub fn noisy<G: Geometry>(&self, position: &Position<G>, mover: Role, chosen: Move) -> i32 {
        self.capture[position.turn().index()][PieceTo::new::<G>(mover, chosen).index()]
            [victim(position, chosen).index()]
        .into()
    }

    pub fn update_capture<G: Geometry>(
        &mut self,
        position: &Position<G>,
        chosen: Move,
        bonus: i32,
    ) {
        let piece_to = PieceTo::of(position, chosen);
        self.update_capture_of(position.turn(), piece_to, victim(position, chosen), bonus);
    }

    pub fn update_capture_of(&mut self, side: Color, piece_to: PieceTo, victim: Role, bonus: i32) {
        let by_victim = &mut self.capture[side.index()][piece_to.index()];
        apply_gravity(&mut by_victim[victim.index()], bonus, HISTORY_LIMIT);
    }

    #[inline(always)]
    fn correction_in(&self, table: usize, index: &CorrectionIndex) -> &i16 {
        &self.corrections[index.side.index()][table][index.keys[table] as usize % CORRECTION_SLOTS]
    }

    #[inline(always)]
    pub fn prefetch_correction(&self, index: CorrectionIndex) {
        for table in 0..CORRECTION_TABLES {
            prefetch(self.correction_in(table, &index));
        }
    }

    /// What to add to the evaluation.
    #[inline(always)]
    pub fn correction<G: Geometry>(&self, index: CorrectionIndex) -> i32 {
        let mut sum = 0;
        for table in 0..CORRECTION_TABLES {
            sum += i32::from(*self.correction_in(table, &index));
        }
        sum / parameters(G::SIZE).correction_divisor
    }

    /// Learns that a search of this depth found the evaluation `error` too low.
    pub fn correct<G: Geometry>(&mut self, index: CorrectionIndex, error: i32, depth: i32) {
        let most = parameters(G::SIZE).correction_most_bonus;
        let bonus = (error * depth).clamp(-most, most);
        for (table, key) in self.corrections[index.side.index()].iter_mut().zip(index.keys) {
            apply_gravity(&mut table[key as usize % CORRECTION_SLOTS], bonus, CORRECTION_LIMIT);
        }
    }
}
