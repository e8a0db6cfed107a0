//! A game as a section of a variant file.

use crate::square::file_letter;
use crate::variant::{Castling, Variant};
use crate::{Leap, Role, Size};

/// What every game of the large board adds to chess.
const LARGE_BOARD: &str = "\
maxRank = 10
maxFile = 10
pieceToCharTable = PNBRQ..A..F.....C...UKpnbrq..a..f.....c...uk
promotionRegionWhite = *10
promotionRegionBlack = *1
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
archbishop = a
chancellor = c
";

/// The Unicorn and the Fil, unless the game has nothing to say of one.
pub(super) fn leapers(variant: Variant) -> impl Iterator<Item = (Role, Leap)> {
    let both =
        [(Role::Unicorn, variant.unicorn(), Leap::UNICORN), (Role::Fil, variant.fil(), Leap::FIL)];
    (both.into_iter())
        .filter(move |&(role, leap, usual)| leap != usual || variant.start().may_have(role))
        .map(|(role, leap, _)| (role, leap))
}

impl Variant {
    /// A variant file with this game. It inherits only from chess, so Fairy-Stockfish reads it too.
    pub fn to_ini(self) -> String {
        let letter = |role: Role| role.letter().to_ascii_lowercase();
        let mut text = format!("[{self}:chess]\n");
        if self.size() == Size::Ten {
            text += LARGE_BOARD;
        }
        for (slot, (role, leap)) in (1..).zip(leapers(self)) {
            text += &format!("customPiece{slot} = {}:{leap}\n", letter(role));
        }
        let promotions: String = self.promotions().iter().copied().map(letter).collect();
        text += &format!("startFen = {}\npromotionPieceTypes = {promotions}\n", self.0.start);
        let Some(Castling { rank, targets: [white, black] }) = self.castling() else {
            return text + "castling = false\n";
        };
        text += &format!("castlingRank = {}\n", rank + 1);
        for (side, files) in
            [("", white)].into_iter().chain((black != white).then_some(("Black", black)))
        {
            for (wing, file) in ["Queenside", "Kingside"].into_iter().zip(files) {
                text += &format!("castling{wing}File{side} = {}\n", file_letter(file));
            }
        }
        text
    }
}
