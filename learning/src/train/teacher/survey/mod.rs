//! Finding the facts that hold in a position.

mod king;
mod pawns;
mod pieces;

use twofold_rules::{Bitboard, Color, Geometry, Piece, Position, Role, Square};

use super::facts::{Fact, HORIZON};
use crate::train::example::Example;

/// The inputs from the mover's perspective, and from the other.
pub(super) type Inputs = [Vec<u16>; 2];

/// One side's men, and the squares that they attack.
#[derive(Clone, Copy)]
struct Army<G: Geometry> {
    color: Color,
    king: Square,
    men: Bitboard<G>,
    by_role: [Bitboard<G>; Role::COUNT],
    attacks_by_role: [Bitboard<G>; Role::COUNT],
    attacks: Bitboard<G>,
    attacks_but_king: Bitboard<G>,
    double_attacks: Bitboard<G>,
}

impl<G: Geometry> Army<G> {
    #[inline(always)]
    fn of(&self, role: Role) -> Bitboard<G> {
        self.by_role[role.index()]
    }

    #[inline(always)]
    fn attacks_by(&self, role: Role) -> Bitboard<G> {
        self.attacks_by_role[role.index()]
    }

    #[inline(always)]
    fn add_attacks(&mut self, role: Role, attacks: Bitboard<G>) {
        self.attacks_by_role[role.index()] |= attacks;
        self.double_attacks |= self.attacks & attacks;
        self.attacks |= attacks;
    }

    #[inline(always)]
    fn pieces(&self) -> Bitboard<G> {
        self.men & !(self.of(Role::Pawn) | self.of(Role::King))
    }

    /// What the pawns attack; they and the minor pieces; and those and the rooks and Fils.
    #[inline(always)]
    fn cheap_attacks(&self) -> [Bitboard<G>; 3] {
        let by = |role| self.attacks_by(role);
        let by_minor = by(Role::Pawn) | by(Role::Knight) | by(Role::Bishop) | by(Role::Unicorn);
        [by(Role::Pawn), by_minor, by_minor | by(Role::Rook) | by(Role::Fil)]
    }

    #[inline(always)]
    fn great_pieces(&self) -> Bitboard<G> {
        self.of(Role::Queen) | self.of(Role::Archbishop) | self.of(Role::Chancellor)
    }

    #[inline(always)]
    fn majors(&self) -> Bitboard<G> {
        self.great_pieces() | self.of(Role::Rook) | self.of(Role::Fil)
    }

    #[inline(always)]
    fn rook_movers(&self) -> Bitboard<G> {
        self.of(Role::Queen) | self.of(Role::Rook) | self.of(Role::Chancellor)
    }

    /// Those that would attack the square on an empty board.
    #[inline(always)]
    fn sliders_aimed_at(&self, square: Square) -> Bitboard<G> {
        let bishop_movers =
            self.of(Role::Queen) | self.of(Role::Bishop) | self.of(Role::Archbishop);
        G::rook_lines(square) & self.rook_movers() | G::bishop_lines(square) & bishop_movers
    }

    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        G::SIZE.relative_rank(self.color, G::SIZE.rank(square)).into()
    }
}

/// Where one side's facts go: its own perspective, then the enemy's.
struct Notes<'a>([&'a mut Vec<u16>; 2]);

impl Notes<'_> {
    #[inline(always)]
    fn add<G: Geometry, const COUNT: usize>(&mut self, fact: Fact, numbers: [usize; COUNT]) {
        let input = fact.input(G::SIZE, numbers) as u16;
        self.0[0].push(input);
        self.0[1].push(input + 1);
    }
}

struct Survey<'a, G: Geometry> {
    rules: &'a Position<G>,
    occupied: Bitboard<G>,
    roles: [Role; Square::SLOTS],
    attacks_from: [Bitboard<G>; Square::SLOTS],
}

/// Lists an example's inputs. `rules` is any position of its board, and says how the pieces move.
#[inline(always)]
pub(super) fn survey<G: Geometry>(rules: &Position<G>, example: &Example, inputs: &mut Inputs) {
    let (nothing, turn) = (Bitboard::EMPTY, example.turn());
    let mut armies = [turn, !turn].map(|color| Army {
        color,
        king: example.king(color),
        men: nothing,
        by_role: [nothing; Role::COUNT],
        attacks_by_role: [nothing; Role::COUNT],
        attacks: nothing,
        attacks_but_king: nothing,
        double_attacks: nothing,
    });
    let mut survey = Survey {
        rules,
        occupied: nothing,
        roles: [Role::King; Square::SLOTS],
        attacks_from: [nothing; Square::SLOTS],
    };
    inputs.iter_mut().for_each(Vec::clear);
    for (square, piece) in example.men() {
        let army = &mut armies[usize::from(piece.color() != turn)];
        army.men |= Bitboard::single(square);
        army.by_role[piece.role().index()] |= Bitboard::single(square);
        survey.roles[square.index()] = piece.role();
        for (inputs, viewer) in inputs.iter_mut().zip(&armies) {
            inputs.push(placement(viewer, square, piece));
        }
    }
    survey.occupied = armies[0].men | armies[1].men;
    for army in &mut armies {
        survey.find_attacks(army);
    }
    for side in 0..2 {
        let (ours, theirs) = (&armies[side], &armies[1 - side]);
        let [mover, other] = inputs;
        let notes = &mut Notes(if side == 0 { [mover, other] } else { [other, mover] });
        survey.note_pieces(ours, theirs, notes);
        survey.note_safety(ours, theirs, notes);
        survey.note_pawns(ours, theirs, notes);
        survey.note_prospects(ours, theirs, notes);
        survey.note_space(ours, theirs, notes);
        survey.note_x_rays(ours, theirs, notes);
        survey.note_runners(ours, theirs, side == 0, notes);
        survey.note_king(ours, theirs, notes);
        survey.note_bearings(Fact::Escort, ours, ours, notes);
        survey.note_bearings(Fact::Approach, ours, theirs, notes);
    }
}

#[inline(always)]
fn placement<G: Geometry>(viewer: &Army<G>, square: Square, piece: Piece) -> u16 {
    let (size, file) = (G::SIZE, G::SIZE.file(square));
    let is_mirrored = size.file(viewer.king) >= size.width() / 2;
    let file = if is_mirrored { size.width() - 1 - file } else { file };
    let own = Fact::Placement.input(size, [piece.role().index(), viewer.rank(square), file.into()]);
    own as u16 + u16::from(piece.color() != viewer.color)
}

#[inline(always)]
fn count<G: Geometry>(squares: Bitboard<G>) -> usize {
    squares.count() as usize
}

#[inline(always)]
fn holds<G: Geometry>(squares: Bitboard<G>, square: Square) -> usize {
    squares.contains(square).into()
}

#[inline(always)]
fn file_fact<G: Geometry>(role: Role, square: Square, armies: [&Army<G>; 2]) -> [usize; 3] {
    let file = Bitboard::file(G::SIZE.file(square));
    let has_pawn = |army: &Army<G>| usize::from((file & army.of(Role::Pawn)).any());
    [role.index(), has_pawn(armies[0]), has_pawn(armies[1])]
}

impl<G: Geometry> Survey<'_, G> {
    #[inline(always)]
    fn role_on(&self, square: Square) -> Role {
        self.roles[square.index()]
    }

    /// The only man between two squares.
    #[inline(always)]
    fn screen(&self, target: Square, slider: Square) -> Option<Square> {
        let between = G::between(target, slider) & self.occupied;
        between.first().filter(|_| !between.more_than_one())
    }

    #[inline(always)]
    fn find_attacks(&mut self, army: &mut Army<G>) {
        let ahead = army.of(Role::Pawn).forward(army.color);
        army.add_attacks(Role::Pawn, ahead.west());
        army.add_attacks(Role::Pawn, ahead.east());
        for square in army.pieces() {
            let role = self.role_on(square);
            let attacks = self.rules.attacks(army.color, role, square, self.occupied);
            self.attacks_from[square.index()] = attacks;
            army.add_attacks(role, attacks);
        }
        army.attacks_but_king = army.attacks;
        army.add_attacks(Role::King, G::king_attacks(army.king));
    }
}

#[cfg(test)]
mod tests {
    use twofold_rules::{AnyPosition, Size, Variant, on_board};

    use super::*;
    use crate::train::teacher::facts::input_count;

    fn movers_inputs(variant: Variant, fen: &str) -> Vec<u16> {
        let position = AnyPosition::from_fen(variant, fen).unwrap();
        let (example, mut inputs) =
            (Example::new(&position, None, 0.5).unwrap(), Inputs::default());
        on_board!(&position, rules => survey(rules, &example, &mut inputs));
        let [movers, _] = inputs;
        movers
    }

    #[test]
    fn it_sees_a_menace_a_pin_a_burden_and_a_runner() {
        let inputs = movers_inputs(Variant::CHESS, "3q2k1/5pp1/P4n2/4N1B1/8/8/8/R5K1 w");
        let [knight, bishop, queen] = [Role::Knight, Role::Bishop, Role::Queen].map(Role::index);
        let size = Size::Eight;
        for (name, input) in [
            ("Nc6", Fact::Menace.input(size, [knight, queen])),
            ("the pin on f6", Fact::XRay.input(size, [bishop, queen, 0])),
            ("the a-pawn", Fact::Runner.input(size, [5, 1, 2, 0, 1])),
        ] {
            assert!(inputs.contains(&(input as u16)), "{name}");
        }
        let burdened = movers_inputs(Variant::CHESS, "3r2k1/8/8/3n4/8/8/8/3R2K1 w");
        let enemys_guard = Fact::Guard.input(size, [Role::Rook.index(), knight]) + 1;
        assert!(burdened.contains(&(enemys_guard as u16)));
    }

    /// A change here gives the rows of saved teachers another meaning, so it needs a new version.
    #[test]
    fn the_inputs_keep_their_numbers() {
        let sum =
            |variant, fen| movers_inputs(variant, fen).into_iter().map(u32::from).sum::<u32>();
        let sums = [
            sum(Variant::CHESS, "r2q2k1/1P3pp1/2n2b1p/3p2NQ/2pP4/4B3/5PPP/2R3K1 w"),
            sum(
                Variant::SYMCHESS,
                "3a2c3/r1b2kubnr/2q2p2p1/p1npp1pp1p/4u5/2B1UB1U2/2PA2PN2/P3PP1PPP/RN2QK3R/6C3 w",
            ),
        ];
        assert_eq!((sums, Size::ALL.map(input_count)), ([440_357, 1_374_416], [8_052, 13_040]));
    }
}
