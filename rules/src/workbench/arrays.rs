//! The other symmetric setups of a game's men.

use std::cmp::Reverse;

use super::PawnProtection;
use super::conditions::{Condition, close_likes};
use crate::{AnyPosition, Color, Piece, Role, Size, Square};

const MOST_CANDIDATES: usize = 3_000_000;

/// A setup that meets every [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Array {
    /// Black mirrors White, file for file.
    pub fen: String,
    /// The number of each white pawn's protectors, from the a-file.
    pub protection: Vec<usize>,
}

/// The men can be set up in too many ways to try them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these men have over {MOST_CANDIDATES} symmetric setups, which is the limit")]
pub struct TooManyArrays;

impl Array {
    /// The protectors of all of White's pawns.
    pub fn sum(&self) -> usize {
        self.protection.iter().sum()
    }
}

/// Every symmetric setup of White's men that meets the conditions, the best protected first.
///
/// The pawns stay, and each rank keeps its number of pieces. Like pieces stand mirrored about the
/// middle, and those with no twin mirror each other. Of a setup and its mirror image, only the one
/// with the king away from the a-file is given.
pub fn symmetric_arrays(start: &AnyPosition) -> Result<Vec<Array>, TooManyArrays> {
    let size = start.size();
    let mut search = Search {
        start,
        size,
        board: [None; Square::SLOTS],
        spare: [0; Role::COUNT],
        room: vec![0; size.width().into()],
        candidates: 0,
        found: Vec::new(),
    };
    for (square, piece) in start.pieces().filter(|(_, piece)| piece.color() == Color::White) {
        if size.rank(square) >= size.width() / 2 {
            return Ok(Vec::new());
        } else if piece.role() == Role::Pawn {
            search.put(square, Some(Role::Pawn));
        } else {
            search.spare[piece.role().index()] += 1;
            search.room[usize::from(size.rank(square))] += 1;
        }
    }
    search.fill(0, 0)?;
    search.found.sort_by_key(|array| Reverse(array.sum()));
    Ok(search.found)
}

struct Search<'a> {
    start: &'a AnyPosition,
    size: Size,
    board: [Option<Piece>; Square::SLOTS],
    /// The pieces that are still to be placed, by role and by rank.
    spare: [u8; Role::COUNT],
    room: Vec<u8>,
    candidates: usize,
    found: Vec<Array>,
}

impl Search<'_> {
    fn put(&mut self, square: Square, role: Option<Role>) {
        for color in Color::ALL {
            let rank = self.size.relative_rank(color, self.size.rank(square));
            let own = self.size.square(self.size.file(square), rank);
            self.board[own.index()] = role.map(|role| Piece::new(color, role));
        }
    }

    /// Decides this square with its mirror image, and then the later ones.
    fn fill(&mut self, rank: u8, file: u8) -> Result<(), TooManyArrays> {
        let (size, room) = (self.size, self.room[usize::from(rank)]);
        if rank == size.width() / 2 {
            return self.judge();
        } else if room == 0 {
            return self.fill(rank + 1, 0);
        } else if room % 2 == 1 || file + room / 2 > size.width() / 2 {
            return Ok(());
        }
        let squares = [file, size.width() - 1 - file].map(|file| size.square(file, rank));
        let is_free = squares.iter().all(|square| self.board[square.index()].is_none());
        for pair in self.pairs().into_iter().filter(|_| is_free) {
            self.room[usize::from(rank)] -= 2;
            for (square, role) in squares.into_iter().zip(pair) {
                self.spare[role.index()] -= 1;
                self.put(square, Some(role));
            }
            self.fill(rank, file + 1)?;
            for (square, role) in squares.into_iter().zip(pair) {
                self.spare[role.index()] += 1;
                self.put(square, None);
            }
            self.room[usize::from(rank)] += 2;
        }
        self.fill(rank, file + 1)
    }

    fn pairs(&self) -> Vec<[Role; 2]> {
        let spare = |role: Role| self.spare[role.index()];
        let fits = |&[west, east]: &[Role; 2]| match west == east {
            true => spare(west) >= 2,
            false => west != Role::King && spare(west) % 2 == 1 && spare(east) % 2 == 1,
        };
        Role::ALL
            .into_iter()
            .flat_map(|west| Role::ALL.map(|east| [west, east]))
            .filter(fits)
            .collect()
    }

    fn judge(&mut self) -> Result<(), TooManyArrays> {
        self.candidates += 1;
        let piece_at = |square: Square| self.board[square.index()];
        if self.candidates > MOST_CANDIDATES {
            return Err(TooManyArrays);
        } else if close_likes(self.size, piece_at).is_some() {
            return Ok(());
        }
        let fen = format!("{} w KQkq - 0 1", self.size.fen_placement(piece_at));
        let Ok(position) = AnyPosition::from_fen(self.start.variant(), &fen) else { return Ok(()) };
        let pawns = PawnProtection::of(&position, Color::White);
        if pawns.is_complete()
            && pawns.is_symmetric()
            && Condition::Room.breach(&position).is_none()
        {
            self.found.push(Array { fen: position.fen(), protection: pawns.counts() });
        }
        Ok(())
    }
}
