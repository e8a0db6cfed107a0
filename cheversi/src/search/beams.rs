//! A board with an incremental count of attacks, and the gain of a new piece on every square. A
//! *beam* is the run of squares that a slider attacks in one direction.

use std::sync::LazyLock;

use fearless_simd::Simd;
use shakmaty::{Bitboard, Role, Square, attacks};

use super::square_values::SquareValues;
use crate::{Count, Score};

/// Steps by file and rank: four straight, then four diagonal, each beside its opposite.
const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
const FIRST_DIAGONAL: usize = 4;

type ByDirection = [Bitboard; DIRECTIONS.len()];

/// The tables behind [`Beams`], for one count.
pub(super) struct Tables {
    count: Count,
    /// The squares from each square to the edge.
    rays: [ByDirection; 64],
    /// For each direction, the squares on which a blocker costs the slider at least a point.
    costly: ByDirection,
    /// What a rook, bishop, knight and king attack on an empty board.
    mobility: [[i8; 64]; 4],
}

impl Tables {
    pub fn of(count: Count) -> &'static Self {
        static TABLES: LazyLock<[Tables; 2]> =
            LazyLock::new(|| [Count::Attacks, Count::AttacksAll].map(Tables::new));
        &TABLES[usize::from(count.includes_occupied())]
    }

    fn new(count: Count) -> Self {
        let rays = Square::ALL.map(|square| DIRECTIONS.map(|direction| ray(square, direction)));
        // Where occupied squares score, a piece on the last square of a beam hides nothing.
        let costly = DIRECTIONS.map(|direction| {
            let costs =
                |&square: &Square| !count.includes_occupied() || ray(square, direction).any();
            Square::ALL.into_iter().filter(costs).collect()
        });
        let mobility = [Role::Rook, Role::Bishop, Role::Knight, Role::King].map(|role| {
            let piece = role.of(shakmaty::Color::White);
            Square::ALL.map(|square| attacks::attacks(square, piece, Bitboard::EMPTY).count() as i8)
        });
        Self { count, rays, costly, mobility }
    }
}

fn ray(from: Square, (files, ranks): (i32, i32)) -> Bitboard {
    let next = |square: &Square| {
        Some(Square::from_coords(square.file().offset(files)?, square.rank().offset(ranks)?))
    };
    std::iter::successors(next(&from), next).collect()
}

/// A position, kept in the form that makes adding a piece cheap.
#[derive(Clone, Copy)]
pub(super) struct Beams<S: Simd> {
    pub score: Score,
    occupied: Bitboard,
    /// The scoring squares that sliders attack in each direction. No two sliders share one.
    beams: ByDirection,
    /// The points that knights and kings would lose if each square were filled.
    leaper_losses: SquareValues<S>,
    // The points that a piece of each kind would make from each square.
    rook: SquareValues<S>,
    bishop: SquareValues<S>,
    knight: SquareValues<S>,
    king: SquareValues<S>,
}

impl<S: Simd> Beams<S> {
    #[inline(always)]
    pub fn empty(simd: S, tables: &Tables) -> Self {
        let [rook, bishop, knight, king] = &tables.mobility;
        Self {
            score: 0,
            occupied: Bitboard::EMPTY,
            beams: [Bitboard::EMPTY; DIRECTIONS.len()],
            leaper_losses: SquareValues::zero(simd),
            rook: SquareValues::new(simd, rook),
            bishop: SquareValues::new(simd, bishop),
            knight: SquareValues::new(simd, knight),
            king: SquareValues::new(simd, king),
        }
    }

    /// The position with one more piece.
    #[inline(always)]
    pub fn with(&self, tables: &Tables, role: Role, square: Square) -> Self {
        let mut next = *self;
        next.occupied.add(square);
        next.score += self.mobility(role).at(square) - self.leaper_losses.at(square);
        next.update_sliders(tables, role, square);
        if !tables.count.includes_occupied() {
            next.update_leapers(role, square);
        }
        next
    }

    /// The points that a piece would make from each square. More pieces can only lower them.
    #[inline(always)]
    pub fn mobility(&self, role: Role) -> SquareValues<S> {
        match role {
            Role::Queen => self.rook + self.bishop,
            Role::Rook => self.rook,
            Role::Bishop => self.bishop,
            Role::Knight => self.knight,
            Role::King | Role::Pawn => self.king,
        }
    }

    /// The least that filling each square costs the pieces already placed.
    ///
    /// A piece in a beam also hides the squares behind it, but two pieces may hide the same ones.
    /// Charging each a single point keeps the sum true for any number of new pieces.
    #[inline(always)]
    pub fn losses(&self, tables: &Tables) -> SquareValues<S> {
        let mut losses = self.leaper_losses;
        for (&beam, costly) in self.beams.iter().zip(tables.costly) {
            losses.add_on(beam & costly, 1);
        }
        losses
    }

    #[inline(always)]
    fn update_sliders(&mut self, tables: &Tables, role: Role, square: Square) {
        let counted = tables.count.counted_squares(self.occupied);
        let visible = attacks::queen_attacks(square, self.occupied) & counted;
        let rays = &tables.rays[square as usize];
        let own_square = i8::from(!counted.contains(square));
        for direction in 0..DIRECTIONS.len() {
            let (ahead, behind) = (visible & rays[direction], visible & rays[direction ^ 1]);
            let (lines, slider) = if direction < FIRST_DIAGONAL {
                (&mut self.rook, Role::Rook)
            } else {
                (&mut self.bishop, Role::Bishop)
            };
            // A slider whose beam reaches the new piece loses the squares beyond it.
            let hidden = own_square + ahead.count() as i8;
            lines.add_on(behind, -hidden);
            let beam = &mut self.beams[direction];
            self.score -= Score::from(hidden) * Score::from(beam.contains(square));
            let slides = role == slider || role == Role::Queen;
            *beam = (*beam & counted & !ahead) | if slides { ahead } else { Bitboard::EMPTY };
        }
    }

    #[inline(always)]
    fn update_leapers(&mut self, role: Role, square: Square) {
        let (leaps, steps) = (attacks::knight_attacks(square), attacks::king_attacks(square));
        self.knight.add_on(leaps, -1);
        self.king.add_on(steps, -1);
        let attacked = match role {
            Role::Knight => leaps,
            Role::King => steps,
            _ => Bitboard::EMPTY,
        };
        self.leaper_losses.add_on(attacked, 1);
    }
}
