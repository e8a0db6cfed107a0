//! Reading a FEN's fields.

use std::str::FromStr;

use super::{CastlingClaim, EnPassantClaim, FenError, Repair, RookClaim, Setup};
use crate::{Color, Piece, Ranks, Size, Square, excerpt};

/// Fewer ranks than this are a FEN cut short, and no board.
const SMALLEST_BOARD: usize = 4;

impl Setup {
    pub(crate) fn parse(
        size: Size,
        fen: &str,
        repairs: &mut Vec<Repair>,
    ) -> Result<Self, FenError> {
        const FIELDS: usize = 6;
        let mut fields: Vec<&str> = fen.split_whitespace().take(FIELDS + 1).collect();
        let pieces = parse_board(size, fields.first().ok_or(FenError::Empty)?)?;
        // XBoard leaves out the castling field in games that have no castling.
        if fields.len() == FIELDS - 1 && fields[3..].iter().all(|field| is_number(field)) {
            fields.insert(2, "-");
        }
        if let Some(extra) = fields.get(FIELDS) {
            return Err(FenError::Trailing(excerpt(extra)));
        }
        if fields.len() < FIELDS {
            repairs.push(Repair::MissingFields);
            fields.extend(&["", "w", "-", "-", "0", "1"][fields.len()..]);
        }
        let fullmove_number: u32 = parse_counter("move number", fields[5])?;
        if fullmove_number == 0 {
            repairs.push(Repair::MoveNumber);
        }
        Ok(Self {
            pieces,
            turn: parse_turn(fields[1])?,
            castling: parse_castling(size, fields[2])
                .ok_or_else(|| bad_field("castling field", fields[2]))?,
            en_passant: parse_en_passant(size, fields[3])?,
            halfmove_clock: parse_counter("halfmove clock", fields[4])?,
            fullmove_number: fullmove_number.max(1),
        })
    }
}

fn bad_field(field: &'static str, text: &str) -> FenError {
    FenError::Field { field, text: excerpt(text) }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn parse_board(size: Size, board: &str) -> Result<Vec<(Square, Piece)>, FenError> {
    let found = board.split('/').count();
    let files = board.split('/').next().map_or(0, rank_length);
    let is_rectangle =
        found >= SMALLEST_BOARD && board.split('/').all(|rank| rank_length(rank) == files);
    if is_rectangle && files != usize::from(size.width()) {
        return Err(FenError::BoardSize { files, ranks: found, expected: size.width() });
    }
    if found != usize::from(size.width()) {
        return Err(FenError::RankCount { found, expected: size.width() });
    }
    let mut pieces = Vec::new();
    for (text, rank) in board.split('/').zip((0..size.width()).rev()) {
        parse_rank(size, rank, text, &mut pieces)?;
    }
    Ok(pieces)
}

/// The squares of a rank on a board of any size, with any pieces.
fn rank_length(text: &str) -> usize {
    let gaps = text.split(|letter: char| !letter.is_ascii_digit());
    let empty: usize = gaps.filter_map(|gap| gap.parse::<u8>().ok()).map(usize::from).sum();
    empty + text.chars().filter(|letter| letter.is_alphabetic()).count()
}

fn parse_rank(
    size: Size,
    rank: u8,
    text: &str,
    pieces: &mut Vec<(Square, Piece)>,
) -> Result<(), FenError> {
    let wrong_length =
        || FenError::RankLength { rank: rank + 1, text: excerpt(text), expected: size.width() };
    let mut letters = text.chars().peekable();
    let mut file = 0;
    while let Some(letter) = letters.next() {
        if file >= size.width() {
            return Err(wrong_length());
        }
        file += match letter {
            '1' if letters.next_if_eq(&'0').is_some() => 10,
            '1'..='9' => letter as u8 - b'0',
            _ => {
                let piece = Piece::from_letter(letter)
                    .filter(|piece| size.roles().contains(&piece.role()))
                    .ok_or(FenError::Piece { rank: rank + 1, letter })?;
                pieces.push((size.square(file, rank), piece));
                1
            }
        };
    }
    if file == size.width() { Ok(()) } else { Err(wrong_length()) }
}

fn parse_turn(text: &str) -> Result<Color, FenError> {
    match text {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        _ => Err(bad_field("side to move", text)),
    }
}

fn parse_castling(size: Size, text: &str) -> Option<Vec<CastlingClaim>> {
    const LONGEST: usize = 8;
    if text.len() > LONGEST {
        return None;
    }
    let claim = |letter: char| {
        let rook = match letter.to_ascii_lowercase() {
            'k' => RookClaim::East,
            'q' => RookClaim::West,
            file => RookClaim::File(size.parse_file(file)?),
        };
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Some(CastlingClaim { letter, color, rook })
    };
    text.chars().filter(|&letter| letter != '-').map(claim).collect()
}

fn parse_en_passant(size: Size, text: &str) -> Result<Option<EnPassantClaim>, FenError> {
    if text == "-" {
        return Ok(None);
    }
    let square = (size.parse_square(text, Ranks::FromOne))
        .or_else(|| size.parse_square(text, Ranks::FromZero))
        .ok_or_else(|| bad_field("en passant square", text))?;
    let rank = (size == Size::Eight).then_some(size.rank(square));
    Ok(Some(EnPassantClaim { file: size.file(square), rank }))
}

fn parse_counter<T: FromStr>(field: &'static str, text: &str) -> Result<T, FenError> {
    text.parse().map_err(|_| bad_field(field, text))
}
