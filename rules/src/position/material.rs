//! Insufficient material.

use super::Position;
use crate::{Bitboard, Geometry, Role};

impl<G: Geometry> Position<G> {
    /// Whether no sequence of moves can end in mate, judging by the material alone.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        let men = self.occupied() ^ self.role(Role::King);
        let (knights, unicorns) = (self.role(Role::Knight), self.role(Role::Unicorn));
        if men != knights | unicorns | self.role(Role::Bishop) {
            return false;
        }
        let leap = self.variant.unicorn();
        if !men.more_than_one() {
            return unicorns.is_empty() || !leap.can_mate_alone();
        }
        // Colour-bound pieces on one colour cannot mate. The checked king's orthogonal neighbours
        // have the other colour, so these pieces neither guard nor block them, and the other king
        // cannot cover them all.
        let all_colorbound = knights.is_empty() && (unicorns.is_empty() || leap.is_colorbound());
        let on_light = men & Bitboard::light();
        all_colorbound && (on_light.is_empty() || on_light == men)
    }
}
