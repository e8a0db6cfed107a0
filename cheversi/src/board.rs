//! The sixteen pieces, and boards that hold them all.

use std::fmt;
use std::str::FromStr;

use shakmaty::fen::{Fen, ParseFenError};
use shakmaty::{Board, Color, File, Piece, Rank, Role, Square};

/// The pieces of one colour, by kind and number.
const ARMY: [(Role, usize); 5] =
    [(Role::Queen, 1), (Role::Rook, 2), (Role::Bishop, 2), (Role::Knight, 2), (Role::King, 1)];

/// A board with a king, a queen and two rooks, bishops and knights of each colour, and no more.
///
/// It is read from a FEN, or from a FEN's first field.
///
/// ```
/// use twofold_cheversi::{Count, FullBoard};
///
/// let start: FullBoard = "R6r/1N4n1/2B2b2/3Qk3/3qK3/2b2B2/1n4N1/r6R".parse()?;
/// assert_eq!(Count::Attacks.score(start.board()), 112);
/// # Ok::<(), twofold_cheversi::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FullBoard(Board);

impl FullBoard {
    /// The pieces and their squares.
    pub fn board(&self) -> &Board {
        &self.0
    }

    /// Scatters the pieces so that every board is equally likely.
    pub(crate) fn random(generator: &mut fastrand::Rng) -> Self {
        let mut board = Board::empty();
        for piece in Color::ALL.into_iter().flat_map(army) {
            let square = loop {
                let square = Square::new(generator.u32(..64));
                if !board.occupied().contains(square) {
                    break square;
                }
            };
            board.set_piece_at(square, piece);
        }
        Self(board)
    }
}

/// The eight pieces of one colour.
pub(crate) fn army(color: Color) -> impl Iterator<Item = Piece> {
    ARMY.into_iter().flat_map(move |(role, number)| std::iter::repeat_n(role.of(color), number))
}

/// Those of the sixteen pieces that are not on `board`.
pub(crate) fn missing_pieces(board: &Board) -> Vec<Piece> {
    let missing = |(piece, number): (Piece, usize)| {
        std::iter::repeat_n(piece, number.saturating_sub(board.by_piece(piece).count()))
    };
    full_set().flat_map(missing).collect()
}

fn full_set() -> impl Iterator<Item = (Piece, usize)> {
    Color::ALL.into_iter().flat_map(|color| ARMY.map(|(role, number)| (role.of(color), number)))
}

/// The English name of a kind of piece, in lower case.
pub(crate) fn role_name(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

/// Why text is not a [`FullBoard`].
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BoardError {
    #[error("the board is empty: give a FEN or its first field")]
    Empty,
    #[error("a board has 8 ranks separated by '/', but this has {0}")]
    RankCount(usize),
    #[error("rank {0} needs 8 squares but has {1}")]
    RankLength(Rank, usize),
    #[error("rank {0} has {1:?}, which is neither a piece (KQRBN, kqrbn) nor a digit from 1 to 8")]
    Character(Rank, char),
    #[error("there is a pawn on {0}, and Cheversi has no pawns")]
    Pawn(Square),
    #[error("wrong pieces: {0}")]
    Pieces(String),
    #[error("the text after the board is not the rest of a FEN: {0}")]
    OtherFields(ParseFenError),
}

impl FromStr for FullBoard {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let board = read_ranks(fields.first().ok_or(BoardError::Empty)?)?;
        check_pieces(&board)?;
        // The other FEN fields are unused, but are checked so that a second board is not ignored.
        fields.join(" ").parse::<Fen>().map_err(BoardError::OtherFields)?;
        Ok(Self(board))
    }
}

/// shakmaty reads this field too, but cannot say where it went wrong.
fn read_ranks(field: &str) -> Result<Board, BoardError> {
    let rows: Vec<&str> = field.split('/').collect();
    if rows.len() != Rank::ALL.len() {
        return Err(BoardError::RankCount(rows.len()));
    }
    let mut board = Board::empty();
    for (rank, row) in Rank::ALL.into_iter().rev().zip(rows) {
        for (file, piece) in File::ALL.into_iter().zip(read_rank(rank, row)?) {
            if let Some(piece) = piece {
                board.set_piece_at(Square::from_coords(file, rank), piece);
            }
        }
    }
    Ok(board)
}

fn read_rank(rank: Rank, row: &str) -> Result<Vec<Option<Piece>>, BoardError> {
    let mut squares = Vec::new();
    for character in row.chars() {
        match (character.to_digit(10), Piece::from_char(character)) {
            (Some(gap @ 1..=8), _) => squares.extend((0..gap).map(|_| None)),
            (_, Some(piece)) => squares.push(Some(piece)),
            _ => return Err(BoardError::Character(rank, character)),
        }
    }
    if squares.len() != File::ALL.len() {
        return Err(BoardError::RankLength(rank, squares.len()));
    }
    Ok(squares)
}

fn check_pieces(board: &Board) -> Result<(), BoardError> {
    if let Some(square) = board.pawns().first() {
        return Err(BoardError::Pawn(square));
    }
    let fault = |(piece, needed): (Piece, usize)| {
        let found = board.by_piece(piece).count();
        let (color, name) = (piece.color, role_name(piece.role));
        let plural = if found == 1 { "" } else { "s" };
        (found != needed).then(|| format!("{found} {color} {name}{plural} instead of {needed}"))
    };
    let faults: Vec<String> = full_set().filter_map(fault).collect();
    if faults.is_empty() { Ok(()) } else { Err(BoardError::Pieces(faults.join(", "))) }
}

impl fmt::Display for FullBoard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
