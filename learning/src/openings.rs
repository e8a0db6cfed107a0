//! Where self-play games begin.

use fastrand::Rng;
use twofold_book::Book;
use twofold_rules::{AnyPosition, Move, Role};

/// A position some plies from one of the starts; none if the game ended on the way.
///
/// Random moves show the network what a search sees, which is mostly bad play. The other two kinds
/// of opening show it what real games look like.
pub(crate) fn draw(starts: &[AnyPosition], random: &mut Rng) -> Option<AnyPosition> {
    let mut position = random.choice(starts)?.clone();
    match random.u8(..3) {
        0 => wander(position, random.usize(6..=11), random, |_, _| true),
        1 => wander(position, random.usize(4..=8), random, is_developing),
        _ => {
            let book = Book::built_in_from(&position);
            while let Some(chosen) = book.pick(&position, random)
                && random.u8(..8) > 0
            {
                position = position.after(chosen);
            }
            wander(position, random.usize(4..=5), random, |_, _| true)
        }
    }
}

fn is_developing(position: &AnyPosition, chosen: Move) -> bool {
    let mover = position.piece_at(chosen.from()).map(|piece| piece.role());
    position.captured(chosen).is_none() && matches!(mover, Some(Role::Pawn | Role::Knight))
}

fn wander(
    start: AnyPosition,
    plies: usize,
    random: &mut Rng,
    is_wanted: fn(&AnyPosition, Move) -> bool,
) -> Option<AnyPosition> {
    (0..plies).try_fold(start, |position, _| {
        let mut moves = position.legal_moves();
        moves.retain(|found| is_wanted(&position, *found));
        Some(position.after(random.choice(moves)?))
    })
}
