//! From an unchecked setup to a valid position: impossible positions are refused, and harmless
//! faults repaired.

use super::{Mailbox, Position};
use crate::fen::{CastlingClaim, EnPassantClaim, RookClaim, Setup};
use crate::{
    Bitboard, Color, FenError, Geometry, MAX_MOVES, Piece, Ranks, Repair, Role, Square, Variant,
    zobrist,
};

impl<G: Geometry> Position<G> {
    pub(crate) fn from_setup(
        variant: Variant,
        setup: &Setup,
        repairs: &mut Vec<Repair>,
    ) -> Result<Self, FenError> {
        let mut position = Self::empty(variant, setup);
        for &(square, piece) in &setup.pieces {
            position.put(piece, square);
        }
        for color in Color::ALL {
            position.kings[color.index()] = position.only_king(color)?;
            position.check_material(color)?;
        }
        position.find_checks_and_pins();
        position.check_pawns()?;
        position.check_checks()?;
        for &claim in &setup.castling {
            if position.grant_castling(claim).is_none() {
                repairs.push(Repair::DroppedCastling(claim.letter));
            }
        }
        if setup.en_passant.is_some_and(|claim| position.grant_en_passant(claim).is_none()) {
            repairs.push(Repair::DroppedEnPassant);
        }
        Ok(position)
    }

    fn empty(variant: Variant, setup: &Setup) -> Self {
        Self {
            by_role: [Bitboard::EMPTY; Role::COUNT],
            by_color: [Bitboard::EMPTY; 2],
            castling_rooks: Bitboard::EMPTY,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            mailbox: Mailbox([None; Square::SLOTS]),
            key: setup.turn.pick(0, zobrist::BLACK_TO_MOVE),
            pawn_key: 0,
            piece_keys: [0; 2],
            unicorn_attacks: variant.unicorn().table(),
            fil_attacks: variant.fil().table(),
            variant,
            fullmove_number: setup.fullmove_number,
            halfmove_clock: setup.halfmove_clock,
            kings: [Square::from_index(0); 2],
            en_passant: None,
            turn: setup.turn,
        }
    }

    fn only_king(&self, color: Color) -> Result<Square, FenError> {
        let kings = self.pieces(color, Role::King);
        kings
            .first()
            .filter(|_| !kings.more_than_one())
            .ok_or(FenError::Kings { color, count: kings.count() })
    }

    /// Bounds the moves that this material could ever have, with every pawn promoted.
    fn check_material(&self, color: Color) -> Result<(), FenError> {
        const CASTLING_MOVES: u32 = 2;
        let centre = G::SIZE.square(G::SIZE.width() / 2, G::SIZE.width() / 2);
        let reach = |role| self.attacks(color, role, centre, Bitboard::EMPTY).count();
        let promotions = self.variant.promotions();
        let unpromoted = (3 * promotions.len() as u32).max(4);
        let pawn = promotions.iter().map(|&role| reach(role)).fold(unpromoted, u32::max);
        let most = |role| if role == Role::Pawn { pawn } else { reach(role) };
        let moves: u32 =
            G::SIZE.roles().iter().map(|&role| most(role) * self.pieces(color, role).count()).sum();
        if moves + CASTLING_MOVES > MAX_MOVES as u32 {
            return Err(FenError::TooMuchMaterial(color));
        }
        Ok(())
    }

    fn check_pawns(&self) -> Result<(), FenError> {
        let edges = Bitboard::rank(0) | Bitboard::rank(G::SIZE.width() - 1);
        match (self.role(Role::Pawn) & edges).first() {
            Some(square) => Err(FenError::PawnOnEdge(G::SIZE.square_name(square, Ranks::FromOne))),
            None => Ok(()),
        }
    }

    fn check_checks(&self) -> Result<(), FenError> {
        let (us, king) = (self.turn, self.king(self.turn));
        if (self.attackers(self.king(!us), self.occupied()) & self.side(us)).any() {
            return Err(FenError::WaitingSideInCheck(!us));
        }
        // One move gives two checks at most, and only a leap over the king gives them from
        // opposite sides.
        let sliding = self.checkers & !self.pure_leapers();
        let is_opposite = |checker| (G::ray(checker, king) & sliding).any();
        if self.checkers.count() > 2 || sliding.into_iter().any(is_opposite) {
            return Err(FenError::ImpossibleCheck(us));
        }
        Ok(())
    }

    fn grant_castling(&mut self, CastlingClaim { color, rook, .. }: CastlingClaim) -> Option<()> {
        let (size, king) = (G::SIZE, self.king(color));
        let home = Bitboard::rank(size.relative_rank(color, self.variant.castling()?.rank));
        let mut rooks = (self.pieces(color, Role::Rook) & home).into_iter();
        let rook = match rook {
            RookClaim::West => rooks.next().filter(|&rook| rook < king),
            RookClaim::East => rooks.last().filter(|&rook| rook > king),
            RookClaim::File(file) => rooks.find(|&rook| size.file(rook) == file),
        }?;
        let is_side_taken = (G::ray(king, rook) & self.castling_rooks).any();
        let is_allowed = self.variant.allows_castling(color, size.file(king), size.file(rook));
        (home.contains(king) && is_allowed && !is_side_taken).then(|| {
            self.castling_rooks |= Bitboard::single(rook);
            self.key ^= zobrist::castling(rook);
        })
    }

    fn grant_en_passant(&mut self, claim: EnPassantClaim) -> Option<()> {
        let rank = G::SIZE.relative_rank(!self.turn, G::SIZE.pawn_rank() + 1);
        let skipped = G::SIZE.square(claim.file, rank);
        let (origin, landing) =
            (skipped.offset(self.pawn_step()), skipped.offset(-self.pawn_step()));
        let has_just_stepped = claim.rank.is_none_or(|claimed| claimed == rank)
            && self.piece_at(landing) == Some(Piece::new(!self.turn, Role::Pawn))
            && self.piece_at(skipped).is_none()
            && self.piece_at(origin).is_none();
        has_just_stepped.then(|| self.offer_en_passant(skipped))
    }
}
