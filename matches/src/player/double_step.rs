//! Reconstructing the double pawn push behind a FEN's en passant square.

use twofold_rules::{AnyPosition, Move};

/// For a position with an en passant capture: the position before, and the double step.
pub(super) fn before_double_step(position: &AnyPosition) -> Option<(AnyPosition, Move)> {
    let size = position.size();
    let passed = position.en_passant()?;
    let stepper = !position.turn();
    let on_rank = |rank| size.square(size.file(passed), size.relative_rank(stepper, rank));
    let (from, to) = (on_rank(size.pawn_rank()), on_rank(size.pawn_rank() + 2));
    let letter_on = |square| {
        let source = [(from, to), (to, from)].into_iter().find(|&(swapped, _)| swapped == square);
        position.piece_at(source.map_or(square, |(_, source)| source)).map(|piece| piece.letter())
    };
    let write_rank = |rank| -> String {
        let letters: Vec<_> =
            (0..size.width()).map(|file| letter_on(size.square(file, rank))).collect();
        (letters.chunk_by(|left, right| left.is_none() && right.is_none()))
            .map(|run| run[0].map_or(run.len().to_string(), String::from))
            .collect()
    };
    let board = (0..size.width()).rev().map(write_rank).collect::<Vec<_>>().join("/");
    let castling = position.fen().split(' ').nth(2)?.to_owned();
    let number = (position.fullmove_number() - stepper.pick(0, 1)).max(1);
    let fen = format!("{board} {} {castling} - 0 {number}", stepper.pick('w', 'b'));
    let earlier = AnyPosition::from_fen(position.variant(), &fen).ok()?;
    let step = earlier.legal_moves().into_iter().find(|it| it.from() == from && it.to() == to)?;
    Some((earlier, step))
}

#[cfg(test)]
mod tests {
    use twofold_rules::Variant;

    use super::*;

    #[test]
    fn a_double_step_is_taken_back_exactly() {
        for fen in [
            "10/r4k3r/10/10/3pP5/10/10/10/R4K3R/10 w KQk d7 0 9",
            "10/5k4/10/10/10/8pP/10/10/5K4/10 b - j4 0 1",
        ] {
            let position = AnyPosition::from_fen(Variant::SYMCHESS, fen).unwrap();
            let (earlier, step) = before_double_step(&position).unwrap();
            assert_eq!(earlier.after(step).fen(), fen);
        }
    }
}
