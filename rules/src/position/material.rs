//! Material with which no mate exists.

use super::Position;
use crate::{Bitboard, Geometry, Role};

impl<G: Geometry> Position<G> {
    /// Whether no sequence of moves can end in mate, judging by the material alone.
    #[inline]
    pub fn is_dead(&self) -> bool {
        let men = self.occupied() ^ self.role(Role::King);
        let (knights, unicorns) = (self.role(Role::Knight), self.role(Role::Unicorn));
        if men != knights | unicorns | self.role(Role::Bishop) {
            return false;
        }
        let leap = self.variant.unicorn();
        if !men.several() {
            return unicorns.is_empty() || !leap.can_mate_alone();
        }
        // Pieces bound to one colour check a king only on that colour, and can neither guard nor
        // block the squares beside it, of which the other king never covers all.
        let all_colorbound = knights.is_empty() && (unicorns.is_empty() || leap.is_colorbound());
        let on_light = men & Bitboard::light();
        all_colorbound && (on_light.is_empty() || on_light == men)
    }
}
