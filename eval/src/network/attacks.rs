//! The attack inputs: what the enemy's men threaten, as each perspective sees it.
//!
//! A network learns this poorly from squares alone, above all against a king that may stand
//! anywhere. A move can change every one of these inputs, so they are summed afresh for each
//! position. To keep that cheap they are few, and feed only the first [`ATTACK_WIDTH`] neurons.
//!
//! An input is a [`Kind`] and three small numbers. Network files depend on their order and meaning.

use std::ops::Range;

use twofold_rules::{Bitboard, Color, Geometry, Position, Role, Square};

/// The hidden values of each perspective that the attack inputs feed.
pub const ATTACK_WIDTH: usize = 64;
/// The number of attack inputs, on either board.
pub const ATTACK_INPUTS: usize = FIRST_INPUTS[Kind::ALL.len()];

/// What an input tells. The ring is the squares beside the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A piece: its role, its mobility, and the squares of the ring that it attacks.
    Piece,
    /// Whether a queen, an archbishop and a chancellor have no check, a check or a safe check.
    GreatChecks,
    /// The same for a rook or major leaper, a bishop, and a minor leaper.
    LesserChecks,
    /// The ring's squares that are attacked, those of them that only the king defends, and flights.
    Ring,
    /// Its squares that are attacked twice, those of them that only the king defends, and its pawns.
    Siege,
    /// The great pieces, the rooks and major leapers, and the minor pieces that a cheaper man attacks.
    Threats,
    /// The pieces that hang, the pawns that hang, and all the pawns that are attacked.
    Hanging,
    /// A passed pawn: its rank, whether its next square is occupied, guarded or free, and how far
    /// the king is from there.
    Passer,
}

impl Kind {
    const ALL: [Self; 8] = [
        Self::Piece,
        Self::GreatChecks,
        Self::LesserChecks,
        Self::Ring,
        Self::Siege,
        Self::Threats,
        Self::Hanging,
        Self::Passer,
    ];

    /// How many values each of its numbers can have.
    #[inline(always)]
    const fn radices(self) -> [usize; 3] {
        match self {
            Self::Piece => [Role::COUNT, 12, 4],
            Self::GreatChecks | Self::LesserChecks => [3, 3, 3],
            Self::Ring => [6, 4, 4],
            Self::Siege => [4, 3, 4],
            Self::Threats => [3, 2, 3],
            Self::Hanging => [3, 3, 4],
            Self::Passer => [9, 3, 5],
        }
    }

    /// A number past its range counts as the highest.
    #[inline(always)]
    fn input(self, numbers: [usize; 3]) -> usize {
        let (radices, mut place) = (self.radices(), 0);
        for digit in 0..3 {
            place = place * radices[digit] + numbers[digit].min(radices[digit] - 1);
        }
        FIRST_INPUTS[self as usize] + place
    }

    /// The inputs that tell of one role's pieces.
    pub(super) fn inputs_of(role: Role) -> Range<usize> {
        let input = |rest| Self::Piece.input([role.index(), rest, rest]);
        input(0)..input(usize::MAX) + 1
    }

    /// The kind and the numbers of every input, in order.
    pub fn of_each_input() -> impl Iterator<Item = (Self, [usize; 3])> {
        Self::ALL.into_iter().flat_map(|kind| {
            let [first, second, third] = kind.radices();
            (0..first * second * third).map(move |place| {
                (kind, [place / third / second, place / third % second, place % third])
            })
        })
    }
}

/// Where each kind's inputs begin, and where the last ones end.
const FIRST_INPUTS: [usize; Kind::ALL.len() + 1] = {
    let (mut firsts, mut kind) = ([0; Kind::ALL.len() + 1], 0);
    while kind < Kind::ALL.len() {
        let [first, second, third] = Kind::ALL[kind].radices();
        firsts[kind + 1] = firsts[kind] + first * second * third;
        kind += 1;
    }
    firsts
};

/// Where the men stand. The trainer has this, and no whole position.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Placement<G: Geometry> {
    pub by_color: [Bitboard<G>; 2],
    pub by_role: [Bitboard<G>; Role::COUNT],
    pub kings: [Square; 2],
}

impl<G: Geometry> Placement<G> {
    /// That of a position.
    #[inline(always)]
    pub(crate) fn of(position: &Position<G>) -> Self {
        let mut by_role = [Bitboard::EMPTY; Role::COUNT];
        for role in Role::ALL {
            by_role[role.index()] = position.role(role);
        }
        Self {
            by_color: [position.side(Color::White), position.side(Color::Black)],
            by_role,
            kings: [position.king(Color::White), position.king(Color::Black)],
        }
    }

    /// Tells `note` each input that is set, and for whose perspective. `rules` is any position of
    /// the board, and says how the pieces move.
    #[inline(always)]
    pub fn for_each_input(&self, rules: &Position<G>, note: impl FnMut(Color, usize)) {
        let occupied = self.by_color[0] | self.by_color[1];
        let (unicorn, fil) = (rules.variant().unicorn(), rules.variant().fil());
        let are_major = [unicorn.is_major(), fil.is_major()];
        let mut survey = Survey { placement: self, rules, occupied, are_major, note };
        let (mut white, mut black) = (Army::new(self, Color::White), Army::new(self, Color::Black));
        survey.note_pieces(&mut white, &black);
        survey.note_pieces(&mut black, &white);
        survey.note_armies(&white, &black);
        survey.note_armies(&black, &white);
    }
}

/// One side's men, and the squares that they attack.
struct Army<G: Geometry> {
    color: Color,
    men: Bitboard<G>,
    pawns: Bitboard<G>,
    king: Square,
    ring: Bitboard<G>,
    attacks_by_role: [Bitboard<G>; Role::COUNT],
    /// Without the king's.
    attacks: Bitboard<G>,
    double_attacks: Bitboard<G>,
}

impl<G: Geometry> Army<G> {
    /// It knows only the pawns' attacks yet.
    #[inline(always)]
    fn new(placement: &Placement<G>, color: Color) -> Self {
        let (men, king) = (placement.by_color[color.index()], placement.kings[color.index()]);
        let pawns = men & placement.by_role[Role::Pawn.index()];
        let attacks = pawns.pawn_attacks(color);
        let mut attacks_by_role = [Bitboard::EMPTY; Role::COUNT];
        attacks_by_role[Role::Pawn.index()] = attacks;
        let (ring, double_attacks) = (G::king_attacks(king), Bitboard::EMPTY);
        Self { color, men, pawns, king, ring, attacks_by_role, attacks, double_attacks }
    }

    #[inline(always)]
    fn by(&self, role: Role) -> Bitboard<G> {
        self.attacks_by_role[role.index()]
    }
}

struct Survey<'a, G: Geometry, F> {
    placement: &'a Placement<G>,
    rules: &'a Position<G>,
    occupied: Bitboard<G>,
    /// For the Unicorn and the Fil.
    are_major: [bool; 2],
    note: F,
}

#[inline(always)]
fn count<G: Geometry>(squares: Bitboard<G>) -> usize {
    squares.count() as usize
}

/// The first few squares of mobility matter most, so the steps widen.
static MOBILITY_STEPS: [u8; Square::SLOTS + 1] = {
    let (mut steps, mut squares) = ([0; Square::SLOTS + 1], 0);
    while squares < steps.len() {
        steps[squares] = match squares {
            ..6 => squares,
            6..12 => squares / 2 + 3,
            _ => squares / 4 + 6,
        } as u8;
        squares += 1;
    }
    steps
};

/// 0 for no check, 1 for a check, and 2 for a safe one.
#[inline(always)]
fn check_grade<G: Geometry>(checks: Bitboard<G>, safe: Bitboard<G>) -> usize {
    usize::from(checks.any()) + usize::from((checks & safe).any())
}

impl<G: Geometry, F: FnMut(Color, usize)> Survey<'_, G, F> {
    #[inline(always)]
    fn add(&mut self, defender: &Army<G>, kind: Kind, numbers: [usize; 3]) {
        (self.note)(defender.color, kind.input(numbers));
    }

    #[inline(always)]
    fn role(&self, role: Role) -> Bitboard<G> {
        let is_on_board = role.index() < G::SIZE.roles().len();
        if is_on_board { self.placement.by_role[role.index()] } else { Bitboard::EMPTY }
    }

    /// Turns squares of the Unicorn and the Fil into those of minor and of major leapers.
    #[inline(always)]
    fn by_class(&self, unicorn: Bitboard<G>, fil: Bitboard<G>) -> [Bitboard<G>; 2] {
        match self.are_major {
            [false, true] => [unicorn, fil],
            [true, false] => [fil, unicorn],
            [false, false] => [unicorn | fil, Bitboard::EMPTY],
            [true, true] => [Bitboard::EMPTY, unicorn | fil],
        }
    }

    /// Also fills in the attacker's attacks. The roles are spelt out so that each gets its own loop.
    #[inline(always)]
    fn note_pieces(&mut self, attacker: &mut Army<G>, defender: &Army<G>) {
        self.note_role(attacker, defender, Role::Knight);
        self.note_role(attacker, defender, Role::Bishop);
        self.note_role(attacker, defender, Role::Rook);
        self.note_role(attacker, defender, Role::Queen);
        self.note_role(attacker, defender, Role::Archbishop);
        self.note_role(attacker, defender, Role::Chancellor);
        self.note_role(attacker, defender, Role::Unicorn);
        self.note_role(attacker, defender, Role::Fil);
    }

    #[inline(always)]
    fn note_role(&mut self, attacker: &mut Army<G>, defender: &Army<G>, role: Role) {
        let useful = !(attacker.pawns | defender.by(Role::Pawn));
        for square in attacker.men & self.role(role) {
            let attacks = self.rules.attacks(attacker.color, role, square, self.occupied);
            attacker.attacks_by_role[role.index()] |= attacks;
            attacker.double_attacks |= attacker.attacks & attacks;
            attacker.attacks |= attacks;
            let mobility = MOBILITY_STEPS[count(attacks & useful)].into();
            let numbers = [role.index(), mobility, count(attacks & defender.ring)];
            self.add(defender, Kind::Piece, numbers);
        }
    }

    #[inline(always)]
    fn note_armies(&mut self, attacker: &Army<G>, defender: &Army<G>) {
        self.note_checks(attacker, defender);
        self.note_ring(attacker, defender);
        self.note_threats(attacker, defender);
        self.note_passers(attacker, defender);
    }

    #[inline(always)]
    fn note_checks(&mut self, attacker: &Army<G>, defender: &Army<G>) {
        let (king, open) = (defender.king, !attacker.men);
        let safe = !(defender.attacks | defender.ring & !attacker.double_attacks);
        let straight = G::rook_attacks(king, self.occupied) & open;
        let diagonal = G::bishop_attacks(king, self.occupied) & open;
        let knight = G::knight_attacks(king) & open;
        let great = [
            check_grade(attacker.by(Role::Queen) & (straight | diagonal), safe),
            check_grade(attacker.by(Role::Archbishop) & (diagonal | knight), safe),
            check_grade(attacker.by(Role::Chancellor) & (straight | knight), safe),
        ];
        self.add(defender, Kind::GreatChecks, great);

        let fil = self.rules.attacks(defender.color, Role::Fil, king, self.occupied) & open;
        let unicorn = self.rules.attacks(defender.color, Role::Unicorn, king, self.occupied) & open;
        let [minor, major] =
            self.by_class(attacker.by(Role::Unicorn) & unicorn, attacker.by(Role::Fil) & fil);
        let lesser = [
            check_grade(attacker.by(Role::Rook) & straight | major, safe),
            check_grade(attacker.by(Role::Bishop) & diagonal, safe),
            check_grade(attacker.by(Role::Knight) & knight | minor, safe),
        ];
        self.add(defender, Kind::LesserChecks, lesser);
    }

    #[inline(always)]
    fn note_ring(&mut self, attacker: &Army<G>, defender: &Army<G>) {
        let (ring, weak) = (defender.ring, !defender.attacks);
        let attacked = ring & (attacker.attacks | attacker.ring);
        let flights = ring & !(attacked | defender.men);
        self.add(defender, Kind::Ring, [count(attacked), count(attacked & weak), count(flights)]);
        let (twice, pawns) = (ring & attacker.double_attacks, ring & defender.pawns);
        self.add(defender, Kind::Siege, [count(twice), count(twice & weak), count(pawns)]);
    }

    #[inline(always)]
    fn note_threats(&mut self, attacker: &Army<G>, defender: &Army<G>) {
        let by_pawn = attacker.by(Role::Pawn) & defender.men;
        let [minor, major] = self.by_class(attacker.by(Role::Unicorn), attacker.by(Role::Fil));
        let by_minor = by_pawn
            | (attacker.by(Role::Knight) | attacker.by(Role::Bishop) | minor) & defender.men;
        let by_rook = by_minor | (attacker.by(Role::Rook) | major) & defender.men;
        let [minor, major] = self.by_class(self.role(Role::Unicorn), self.role(Role::Fil));
        let great =
            self.role(Role::Queen) | self.role(Role::Archbishop) | self.role(Role::Chancellor);
        let rooks = self.role(Role::Rook) | major;
        let minors = self.role(Role::Knight) | self.role(Role::Bishop) | minor;
        let threats = [count(great & by_rook), count(rooks & by_minor), count(minors & by_pawn)];
        self.add(defender, Kind::Threats, threats);

        let attacked = defender.men & (attacker.attacks | attacker.ring);
        let hanging = attacked & !(defender.attacks | defender.ring);
        let (pieces, pawns) = (great | rooks | minors, defender.pawns);
        let numbers = [count(hanging & pieces), count(hanging & pawns), count(attacked & pawns)];
        self.add(defender, Kind::Hanging, numbers);
    }

    #[inline(always)]
    fn note_passers(&mut self, attacker: &Army<G>, defender: &Army<G>) {
        let stopped = (defender.pawns | defender.by(Role::Pawn)).fill_forward(defender.color);
        for next in (attacker.pawns & !stopped).forward(attacker.color) {
            let rank = G::SIZE.relative_rank(attacker.color, G::SIZE.rank(next)) - 1;
            let way = usize::from(!self.occupied.contains(next))
                * (1 + usize::from(!(defender.attacks | defender.ring).contains(next)));
            let steps = G::SIZE.distance(defender.king, next).saturating_sub(1);
            self.add(defender, Kind::Passer, [rank.into(), way, steps.into()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use twofold_rules::{AnyPosition, Variant, on_board};

    use super::*;

    fn inputs_of_black(variant: Variant, fen: &str) -> Vec<(Kind, [usize; 3])> {
        let (all, mut set) = (Kind::of_each_input().collect::<Vec<_>>(), Vec::new());
        on_board!(&AnyPosition::from_fen(variant, fen).unwrap(), position => {
            Placement::of(position).for_each_input(position, |viewer, input| {
                set.extend((viewer == Color::Black).then_some(all[input]));
            });
        });
        set
    }

    #[test]
    fn a_king_under_attack_sees_its_attackers_and_their_checks() {
        assert_eq!(
            inputs_of_black(Variant::CHESS, "r5k1/1P3pp1/8/6NQ/8/8/8/6K1 w"),
            [
                (Kind::Piece, [Role::Knight.index(), 5, 2]),
                (Kind::Piece, [Role::Queen.index(), 9, 3]),
                (Kind::GreatChecks, [2, 0, 0]),
                (Kind::LesserChecks, [0, 0, 0]),
                (Kind::Ring, [3, 3, 1]),
                (Kind::Siege, [2, 2, 2]),
                (Kind::Threats, [0, 1, 0]),
                (Kind::Hanging, [1, 0, 1]),
                (Kind::Passer, [6, 1, 4]),
            ]
        );
    }

    #[test]
    fn the_pieces_of_symchess_check_in_their_own_ways() {
        // The Archbishop and the Unicorn can check safely, but the rook would take the Chancellor.
        let inputs = inputs_of_black(Variant::SYMCHESS, "r8k/8pp/10/6A3/5U4/10/10/10/2C7/1K8 w");
        assert!(inputs.contains(&(Kind::GreatChecks, [0, 2, 1])), "{inputs:?}");
        assert!(inputs.contains(&(Kind::LesserChecks, [0, 0, 2])), "{inputs:?}");
    }

    #[test]
    fn each_input_has_its_own_place() {
        let places = Kind::of_each_input().map(|(kind, numbers)| kind.input(numbers));
        assert!(places.eq(0..ATTACK_INPUTS));
    }
}
