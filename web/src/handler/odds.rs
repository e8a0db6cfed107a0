//! Games in which one side begins without a piece.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_rules::{AnyPosition, Color, Piece, Role};

use super::start::placement;
use crate::message::Side;
use crate::view::{Diagram, EMPTY};

#[derive(Clone, Copy, Deserialize, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum Gift {
    Pawn,
    Knight,
    Rook,
    Queen,
}

#[derive(Clone, Copy, Deserialize, Serialize, TS)]
pub struct Odds {
    giver: Side,
    gift: Gift,
}

impl Odds {
    /// The odds that a start amounts to.
    pub(super) fn of(start: &AnyPosition) -> Option<Self> {
        let usual = start.variant().start();
        let count = |position: &AnyPosition, wanted| {
            position.pieces().filter(|&(_, piece)| piece == wanted).count()
        };
        let gifts = [Gift::Pawn, Gift::Knight, Gift::Rook, Gift::Queen];
        let mut all = gifts
            .into_iter()
            .flat_map(|gift| [Side::White, Side::Black].map(|giver| Self { giver, gift }));
        let lacks_one =
            start.fullmove_number() == 1 && start.pieces().count() + 1 == usual.pieces().count();
        all.find(|odds| lacks_one && count(start, odds.piece()) < count(&usual, odds.piece()))
    }

    /// By custom the pawn is the king's bishop's, and the knight or rook is the queen's.
    pub(super) fn give(self, start: &AnyPosition) -> Result<AnyPosition> {
        let (size, piece) = (start.size(), self.piece());
        let file = if piece.role() == Role::Pawn { size.width() - 3 } else { 0 };
        let squares =
            size.squares().enumerate().filter(|&(_, at)| start.piece_at(at) == Some(piece));
        let (place, _) = (squares.min_by_key(|&(_, at)| size.file(at).abs_diff(file)))
            .with_context(|| format!("{} has no {} to give", piece.color(), piece.role().name()))?;
        let mut board = Diagram::of(start).board;
        board.replace_range(place..=place, &EMPTY.to_string());
        let fen = start.fen();
        let (_, state) = fen.split_once(' ').unwrap_or_default();
        let fen = format!("{} {state}", placement(&board, size.width().into())?);
        // A rook takes its right to castle with it.
        Ok(AnyPosition::from_fen_with_repairs(start.variant(), &fen)?.0)
    }

    fn piece(self) -> Piece {
        let role = [Role::Pawn, Role::Knight, Role::Rook, Role::Queen][self.gift as usize];
        Piece::new(Color::from(self.giver), role)
    }
}
