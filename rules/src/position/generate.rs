//! The legal move generator. Checks and pins narrow each piece's targets, so no move is tried out.

use super::Position;
use super::sink::{Count, Each, Sink};
use crate::{Bitboard, Geometry, Move, MoveKind, MoveList, Piece, Role, Square};

/// Which of the legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveFilter {
    /// Every move.
    All,
    /// Captures and promotions.
    Noisy,
    /// The others.
    Quiet,
}

impl<G: Geometry> Position<G> {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.for_each_move(MoveFilter::All, |_, found| moves.push(found));
        moves
    }

    /// Calls `visit` for each selected legal move, with the role that makes it.
    #[inline(always)]
    pub fn for_each_move(&self, selection: MoveFilter, visit: impl FnMut(Role, Move)) {
        self.generate(selection, &mut Each(visit));
    }

    /// The number of legal moves.
    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        let mut count = Count(0);
        self.generate(MoveFilter::All, &mut count);
        count.0
    }

    /// The legal move that packs to these bits. Any bits are safe to pass.
    pub fn unpack(&self, packed: u16) -> Option<Move> {
        let (from, to) = Move::packed_squares(packed, self.turn.pick(1, -1));
        let role = self.piece_at(from).filter(|piece| piece.color() == self.turn)?.role();
        let target = Bitboard::single(to) & !self.side(self.turn);
        let mut matching = None;
        let sink = &mut Each(|_, found: Move| {
            if found.pack() == packed {
                matching = Some(found);
            }
        });
        let origin = Bitboard::single(from);
        match role {
            Role::King if target.is_empty() => self.castling_moves(sink),
            Role::King => self.king_steps(target, sink),
            Role::Pawn => {
                self.pawn_moves(origin, MoveFilter::All, target & self.check_mask(), sink)
            }
            _ => {
                let reach = if self.pinned.contains(from) {
                    self.reach_in_pin(role, from)
                } else {
                    self.attacks(self.turn, role, from, self.occupied())
                };
                sink.piece_moves(role, from, reach & target & self.check_mask());
            }
        }
        matching
    }

    #[inline(always)]
    fn generate(&self, selection: MoveFilter, sink: &mut impl Sink<G>) {
        let ours = self.side(self.turn);
        let wanted = match selection {
            MoveFilter::All => !ours,
            MoveFilter::Noisy => self.side(!self.turn),
            MoveFilter::Quiet => !self.occupied(),
        };
        let remedies = self.check_mask();
        self.pawn_moves(ours & self.role(Role::Pawn), selection, remedies, sink);
        self.moves_of_all_pieces(|_| wanted & remedies, sink);
        self.king_steps(wanted, sink);
        if selection != MoveFilter::Noisy {
            self.castling_moves(sink);
        }
    }

    /// The moves of all but pawns and the king, each role to its own targets.
    #[inline(always)]
    pub(super) fn moves_of_all_pieces(
        &self,
        targets: impl Fn(Role) -> Bitboard<G>,
        sink: &mut impl Sink<G>,
    ) {
        let (free, occupied) = (self.side(self.turn) ^ self.pinned, self.occupied());
        // Written out so that each call is compiled for its own role.
        self.free_piece_moves(Role::Knight, free, occupied, &targets, sink);
        self.free_piece_moves(Role::Bishop, free, occupied, &targets, sink);
        self.free_piece_moves(Role::Rook, free, occupied, &targets, sink);
        self.free_piece_moves(Role::Queen, free, occupied, &targets, sink);
        self.free_piece_moves(Role::Archbishop, free, occupied, &targets, sink);
        self.free_piece_moves(Role::Chancellor, free, occupied, &targets, sink);
        self.free_piece_moves(Role::Unicorn, free, occupied, &targets, sink);
        self.free_piece_moves(Role::Fil, free, occupied, &targets, sink);
        for from in self.pinned & !self.role(Role::Pawn) {
            let Some(role) = self.piece_at(from).map(Piece::role) else { continue };
            sink.piece_moves(role, from, self.reach_in_pin(role, from) & targets(role));
        }
    }

    /// The check mask: where a piece other than the king must land to evade a check. Without a
    /// check it is the whole board.
    #[inline(always)]
    fn check_mask(&self) -> Bitboard<G> {
        match self.checkers.first() {
            None => Bitboard::full(),
            Some(_) if self.checkers.more_than_one() => Bitboard::EMPTY,
            // A leaper may check along a line, yet nothing blocks it.
            Some(_) if (self.checkers & self.pure_leapers()).any() => self.checkers,
            Some(checker) => self.checkers | G::between(self.king(self.turn), checker),
        }
    }

    /// The pieces that can leap along a slider's line.
    #[inline(always)]
    pub(super) fn pure_leapers(&self) -> Bitboard<G> {
        self.role(Role::Unicorn) | self.role(Role::Fil)
    }

    /// What a pinned piece attacks within its pin mask: from the king up to the pinner, and never
    /// past it.
    #[inline(never)]
    fn reach_in_pin(&self, role: Role, from: Square) -> Bitboard<G> {
        let attacks = |role| self.attacks(self.turn, role, from, self.occupied());
        attacks(role) & attacks(Role::Queen) & G::ray(self.king(self.turn), from)
    }

    #[inline(always)]
    fn free_piece_moves(
        &self,
        role: Role,
        free: Bitboard<G>,
        occupied: Bitboard<G>,
        targets: &impl Fn(Role) -> Bitboard<G>,
        sink: &mut impl Sink<G>,
    ) {
        for from in free & self.role(role) {
            let reached = self.attacks(self.turn, role, from, occupied) & targets(role);
            sink.piece_moves(role, from, reached);
        }
    }

    #[inline(always)]
    fn king_steps(&self, targets: Bitboard<G>, sink: &mut impl Sink<G>) {
        let king = self.king(self.turn);
        let steps = G::king_attacks(king) & targets;
        if steps.any() {
            sink.piece_moves(Role::King, king, steps & !self.king_danger());
        }
    }

    #[inline(always)]
    fn castling_moves(&self, sink: &mut impl Sink<G>) {
        let rooks = self.castling_rooks & self.side(self.turn);
        if rooks.is_empty() || self.in_check() {
            return;
        }
        // A man between king and rook is the usual obstacle, and quicker to find than the paths.
        for rook in rooks & G::rook_attacks(self.king(self.turn), self.occupied()) {
            if let Some(castle) = self.castle_with(rook) {
                sink.one(Role::King, castle);
            }
        }
    }

    #[inline(always)]
    pub(super) fn pawn_moves(
        &self,
        pawns: Bitboard<G>,
        selection: MoveFilter,
        targets: Bitboard<G>,
        sink: &mut impl Sink<G>,
    ) {
        // The free pawns move as one set, and then each pinned one on its own line.
        let (mut movers, mut allowed) = (pawns & !self.pinned, targets);
        let mut pinned = (pawns & self.pinned).into_iter();
        loop {
            self.pawn_set_moves(movers, selection, allowed, sink);
            let Some(from) = pinned.next() else { break };
            (movers, allowed) =
                (Bitboard::single(from), targets & G::ray(self.king(self.turn), from));
        }
        if let Some(target) = self.en_passant.filter(|_| selection != MoveFilter::Quiet) {
            for from in self.en_passant_capturers(target) & pawns {
                sink.one(Role::Pawn, Move::new(from, target, MoveKind::EnPassant));
            }
        }
    }

    #[inline(always)]
    fn pawn_set_moves(
        &self,
        pawns: Bitboard<G>,
        selection: MoveFilter,
        targets: Bitboard<G>,
        sink: &mut impl Sink<G>,
    ) {
        let (us, step) = (self.turn, self.pawn_step());
        let edges = Bitboard::rank(0) | Bitboard::rank(G::SIZE.width() - 1);
        let ahead = pawns.forward(us);
        let pushes = ahead & !self.occupied();
        if selection != MoveFilter::Noisy {
            let skipped_rank = G::SIZE.pawn_rank() + 1;
            let skipped = us.pick(
                Bitboard::rank(skipped_rank),
                Bitboard::rank(G::SIZE.width() - 1 - skipped_rank),
            );
            let double_steps = (pushes & skipped).forward(us) & !self.occupied();
            sink.pawn_moves(step, pushes & targets & !edges, MoveKind::Plain);
            sink.pawn_moves(2 * step, double_steps & targets, MoveKind::DoubleStep);
        }
        if selection != MoveFilter::Quiet {
            let victims = self.side(!us) & targets;
            let (west, east) = (ahead.west() & victims, ahead.east() & victims);
            sink.pawn_moves(step - 1, west & !edges, MoveKind::Plain);
            sink.pawn_moves(step + 1, east & !edges, MoveKind::Plain);
            if (ahead & edges).any() {
                for (step, reached) in
                    [(step, pushes & targets), (step - 1, west), (step + 1, east)]
                {
                    for &role in self.variant.promotions() {
                        sink.pawn_moves(step, reached & edges, MoveKind::Promotion(role));
                    }
                }
            }
        }
    }
}
