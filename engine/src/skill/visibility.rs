//! How hard a move is for a person to see.
//!
//! A move's *obscurity* is 0 if it plainly takes a piece, and 2.6 if it is quiet and ordinary. It
//! knows pieces only by their values and attacks, so it serves both boards and any Unicorn. The
//! numbers were fitted so that it finds those puzzles hard that people do.

use twofold_rules::{Bitboard, Geometry, Move, Position, Role, Square};

use crate::see::{PieceValues, see_at_least};

/// A move in its setting.
#[derive(Clone, Copy)]
pub(super) struct Sighting<'a, G: Geometry> {
    pub position: &'a Position<G>,
    pub values: &'a PieceValues,
    pub chosen: Move,
    /// Where the last move went, which draws the eye.
    pub last_target: Option<Square>,
}

impl<G: Geometry> Sighting<'_, G> {
    pub fn obscurity(self) -> f32 {
        self.of_purpose() + self.of_cost() + self.of_path()
    }

    /// How much the move obscures all that follows. A forced line is easy to picture, and so is an
    /// empty board.
    pub fn strain(self) -> f32 {
        let strain = match () {
            _ if self.chosen == Move::NULL => 1.8,
            _ if self.position.in_check() => 0.5,
            _ if self.is_check(self.attacked()) => 0.6,
            _ if self.is_recapture() => 0.9,
            _ if self.position.captured(self.chosen).is_some() => 1.5,
            _ => 1.8,
        };
        let crowd = self.position.occupied().count() as f32 / f32::from(4 * G::SIZE.width());
        strain * (0.4 + crowd)
    }

    /// How much the move, once seen, obscures the unforcing moves beside it: a piece that can be
    /// taken holds the eye.
    pub fn distraction(self) -> f32 {
        match () {
            _ if !self.wins_piece() => 0.0,
            _ if self.is_recapture() => 7.5,
            _ => 5.0,
        }
    }

    pub fn is_forcing(self) -> bool {
        self.position.captured(self.chosen).is_some()
            || self.chosen.promotion().is_some()
            || self.position.after(self.chosen).in_check()
    }

    pub fn wins_piece(self) -> bool {
        self.position.captured(self.chosen).is_some() && self.wins_pawns(1.5)
    }

    /// One that is worth more than a rook.
    pub fn takes_great_piece(self) -> bool {
        let victim = self.position.captured(self.chosen);
        victim.is_some_and(|victim| self.value(victim) > self.value(Role::Rook))
    }

    /// What the piece attacks from its new square.
    fn attacked(self) -> Bitboard<G> {
        self.position.attacks(self.position.turn(), self.role(), self.chosen.to(), self.vacated())
    }

    fn is_check(self, attacked: Bitboard<G>) -> bool {
        attacked.contains(self.position.king(!self.position.turn()))
    }

    pub fn is_recapture(self) -> bool {
        self.last_target == Some(self.chosen.to())
    }

    pub fn role(self) -> Role {
        self.position.moved_role(self.chosen)
    }

    /// Whether the exchange that the move begins wins at least this much.
    fn wins_pawns(self, pawns: f32) -> bool {
        let threshold = (pawns * self.value(Role::Pawn) as f32) as i32;
        see_at_least(self.values, self.position, self.chosen, threshold)
    }

    fn value(self, role: Role) -> i32 {
        self.values[role.index()]
    }

    /// The board once the piece has left its square.
    fn vacated(self) -> Bitboard<G> {
        self.position.occupied() ^ Bitboard::single(self.chosen.from())
    }

    /// What the move does, of which the most striking thing counts.
    fn of_purpose(self) -> f32 {
        let (position, attacked) = (self.position, self.attacked());
        let is_check = self.is_check(attacked);
        let mut obscurity = match position.captured(self.chosen) {
            Some(_) if self.is_recapture() => -2.5,
            Some(Role::Pawn) => 1.4,
            Some(_) if self.takes_great_piece() => -0.7,
            Some(_) => 0.0,
            None if self.chosen.promotion().is_some() => 0.0,
            None if self.is_under_attack() => 0.4,
            None if is_check => 2.2,
            None if self.threatens(attacked) => 2.3,
            None => 2.6,
        };
        if is_check {
            obscurity -= 1.3;
        }
        if self.chosen.promotion().is_some_and(|role| role != Role::Queen) {
            obscurity += 6.0;
        }
        obscurity
    }

    /// Whether the piece may be lost where it stands.
    fn is_under_attack(self) -> bool {
        let (position, us) = (self.position, self.position.turn());
        let attackers = position.attackers(self.chosen.from(), position.occupied());
        let (enemies, is_defended) =
            (attackers & position.side(!us), (attackers & position.side(us)).any());
        self.role() != Role::Pawn
            && self.values_on(enemies).any(|value| !is_defended || value < self.value(self.role()))
    }

    /// Whether it attacks a greater piece.
    fn threatens(self, attacked: Bitboard<G>) -> bool {
        let enemies = attacked & self.position.side(!self.position.turn());
        self.values_on(enemies)
            .any(|value| value > self.value(self.role()) + self.value(Role::Pawn))
    }

    fn values_on(self, squares: Bitboard<G>) -> impl Iterator<Item = i32> {
        let pieces = squares.into_iter().filter_map(move |square| self.position.piece_at(square));
        pieces.map(move |piece| self.value(piece.role()))
    }

    /// A move that seems to give material away is dismissed unseen, the more so if nothing takes back.
    fn of_cost(self) -> f32 {
        match () {
            _ if self.wins_pawns(-0.5) => 0.0,
            _ if self.is_supported() => 1.2,
            _ => 4.3,
        }
    }

    /// Whether another piece of ours could take back.
    fn is_supported(self) -> bool {
        let ours = self.position.side(self.position.turn()) & self.vacated();
        (self.position.attackers(self.chosen.to(), self.vacated()) & ours).any()
    }

    /// The eye follows short, forward and straight moves best.
    fn of_path(self) -> f32 {
        let (size, us) = (G::SIZE, self.position.turn());
        let [from, to] = [self.chosen.from(), self.chosen.to()];
        let advance = |square| size.relative_rank(us, size.rank(square));
        let (files, ranks) =
            (size.file(from).abs_diff(size.file(to)), advance(from).abs_diff(advance(to)));
        let length = f32::from(files.max(ranks).saturating_sub(3));
        let shape = match self.role() {
            Role::Pawn | Role::King => 0.0,
            Role::Unicorn => 1.2,
            Role::Fil if files.max(ranks) > 1 => 0.8,
            _ if files == ranks => 0.35 * length,
            _ if files == 0 || ranks == 0 => 0.1 * length,
            Role::Knight => 0.4,
            // The leap of an Archbishop or a Chancellor.
            _ => 0.8,
        };
        shape + if advance(to) < advance(from) { 1.1 } else { 0.0 }
    }
}
