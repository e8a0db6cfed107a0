//! Insufficient material.

use super::Position;
use crate::{Bitboard, Geometry, Leap, Role};

impl<G: Geometry> Position<G> {
    /// Whether no sequence of moves can end in mate, judging by the material alone.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        let men = self.occupied() ^ self.role(Role::King);
        let leapers = [Role::Knight, Role::Unicorn, Role::Fil];
        if men != leapers.iter().fold(self.role(Role::Bishop), |all, &role| all | self.role(role)) {
            return false;
        }
        let mut leaps = (leapers.into_iter().filter(|&role| self.role(role).any()))
            .filter_map(|role| self.variant.leap_of(role));
        if !men.more_than_one() {
            return !leaps.any(Leap::can_mate_alone);
        }
        // Colour-bound pieces on one colour cannot mate. The checked king's orthogonal neighbours
        // have the other colour, so these pieces neither guard nor block them, and the other king
        // cannot cover them all.
        let all_colorbound = leaps.all(Leap::is_colorbound);
        let on_light = men & Bitboard::light();
        all_colorbound && (on_light.is_empty() || on_light == men)
    }
}
