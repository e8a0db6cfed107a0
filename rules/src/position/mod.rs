//! A valid position on one board size: bitboards to find pieces, a mailbox to name them.

mod attacks;
mod castling;
mod checks;
mod export;
mod generate;
mod locked;
mod material;
mod play;
mod sink;
mod validate;

pub use checks::CheckSquares;
pub use generate::MoveFilter;

use crate::geometry::LeapTable;
use crate::{Bitboard, Color, Geometry, Move, MoveKind, Piece, Role, Square, Variant, zobrist};

/// A position that obeys the rules. It uses copy-make: a move is played on a copy, and there is no
/// unmake.
///
/// ```
/// use twofold_rules::{Geometry, Position, Role, Variant, on_board};
///
/// // Written once, and compiled for each board.
/// fn own_pawns<G: Geometry>(position: &Position<G>) -> usize {
///     position.pieces(position.turn(), Role::Pawn).into_iter().count()
/// }
///
/// assert_eq!(on_board!(&Variant::TSC.start(), position => own_pawns(position)), 8);
/// assert_eq!(on_board!(&Variant::SYMCHESS.start(), position => own_pawns(position)), 10);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position<G: Geometry> {
    by_role: [Bitboard<G>; Role::COUNT],
    by_color: [Bitboard<G>; 2],
    /// The rooks that may still castle.
    castling_rooks: Bitboard<G>,
    checkers: Bitboard<G>,
    /// The pieces of the side to move that alone shield their king from a slider.
    pinned: Bitboard<G>,
    mailbox: Mailbox,
    key: u64,
    pawn_key: u64,
    piece_keys: [u64; 2],
    unicorn_attacks: &'static LeapTable,
    fil_attacks: &'static LeapTable,
    variant: Variant,
    fullmove_number: u32,
    halfmove_clock: u16,
    kings: [Square; 2],
    /// Set only if the capture is legal, so that equal positions have equal keys.
    en_passant: Option<Square>,
    turn: Color,
}

/// What stands on each square. It aligns the position to cache lines, so that it is copied faster.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Mailbox([Option<Piece>; Square::SLOTS]);

impl<G: Geometry> Position<G> {
    /// The game that is being played.
    #[inline(always)]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// What stands on a square.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.mailbox.0[square.index()]
    }

    /// Every piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard<G> {
        self.by_color[0] | self.by_color[1]
    }

    /// One side's pieces.
    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard<G> {
        self.by_color[color.index()]
    }

    /// Both sides' pieces of one role.
    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard<G> {
        if role.index() < G::SIZE.roles().len() {
            self.by_role[role.index()]
        } else {
            Bitboard::EMPTY
        }
    }

    /// One side's pieces of one role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard<G> {
        self.side(color) & self.role(role)
    }

    /// Where a side's king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.kings[color.index()]
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The rooks that may still castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard<G> {
        self.castling_rooks
    }

    /// Where a pawn can legally capture en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the move, from 1.
    #[inline(always)]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// The Zobrist key: pieces, side to move, castling rights and en passant.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The Zobrist key of the pawns alone.
    #[inline(always)]
    pub fn pawn_key(&self) -> u64 {
        self.pawn_key
    }

    /// The Zobrist key of one side's pieces other than pawns.
    #[inline(always)]
    pub fn non_pawn_key(&self, color: Color) -> u64 {
        self.piece_keys[color.index()]
    }

    /// The role that a move of this position moves.
    #[inline(always)]
    pub fn moved_role(&self, chosen: Move) -> Role {
        self.piece_at(chosen.from()).map_or(Role::King, Piece::role)
    }

    /// The role that a move of this position captures.
    #[inline(always)]
    pub fn captured(&self, chosen: Move) -> Option<Role> {
        match chosen.kind() {
            MoveKind::EnPassant => Some(Role::Pawn),
            MoveKind::Castle | MoveKind::Null => None,
            _ => self.piece_at(chosen.to()).map(Piece::role),
        }
    }

    /// What a move wins before any reply, with these values by [`Role::index`].
    #[inline(always)]
    pub fn material_gain(&self, values: &[i32; Role::COUNT], chosen: Move) -> i32 {
        let value = |role: Role| values[role.index()];
        self.captured(chosen).map_or(0, value)
            + chosen.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
    }

    /// How far a pawn of the side to move goes along the ranks in one step.
    #[inline(always)]
    fn pawn_step(&self) -> i8 {
        self.turn.pick(1, -1) * G::SIZE.width() as i8
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, Bitboard::single(square), zobrist::piece(piece, square));
        self.mailbox.0[square.index()] = Some(piece);
    }

    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, Bitboard::single(square), zobrist::piece(piece, square));
        self.mailbox.0[square.index()] = None;
    }

    #[inline(always)]
    fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        let key = zobrist::piece(piece, from) ^ zobrist::piece(piece, to);
        self.toggle(piece, Bitboard::single(from) | Bitboard::single(to), key);
        (self.mailbox.0[from.index()], self.mailbox.0[to.index()]) = (None, Some(piece));
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: Bitboard<G>, key: u64) {
        self.by_role[piece.role().index()] ^= squares;
        self.by_color[piece.color().index()] ^= squares;
        let pawn_part = if piece.role() == Role::Pawn { key } else { 0 };
        self.key ^= key;
        self.pawn_key ^= pawn_part;
        self.piece_keys[piece.color().index()] ^= key ^ pawn_part;
    }
}
