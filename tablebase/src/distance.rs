//! What a table says about a position: who wins, and in how many plies.

use bytemuck::{Pod, Zeroable};

/// The plies without a capture or pawn move after which a game is drawn.
pub(crate) const FIFTY_MOVES: u32 = 100;

/// What a distance counts the plies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    /// Distance to mate, as if there were no fifty-move rule.
    Dtm,
    /// Distance to the mate, capture or pawn move that zeroes the halfmove clock and keeps the
    /// result. As in Syzygy, 100 is added if the fifty-move rule spoils a later phase.
    Dtz,
}

impl Metric {
    pub const BOTH: [Self; 2] = [Self::Dtm, Self::Dtz];
}

/// A result for the side to move with its distance. A greater one is better for that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Distance(pub i16);

impl Distance {
    pub const DRAW: Self = Self(0);
    pub const MATED: Self = Self::loss(0);
    /// Longer than any distance.
    const FAR: i16 = 10_000;

    pub const fn win(plies: u32) -> Self {
        Self(Self::FAR - plies as i16)
    }

    pub const fn loss(plies: u32) -> Self {
        Self(plies as i16 - Self::FAR)
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn sign(self) -> i16 {
        self.0.signum()
    }

    /// The distance of a win or loss.
    pub fn plies(self) -> u32 {
        u32::from(self.0.unsigned_abs().abs_diff(Self::FAR as u16))
    }

    /// The worth of a move to its player, given that of the position after it.
    pub fn before_move(self, metric: Metric, is_zeroing: bool) -> Self {
        let plies = match metric {
            Metric::Dtz if is_zeroing && self.plies() > FIFTY_MOVES => FIFTY_MOVES + 1,
            Metric::Dtz if is_zeroing => 1,
            _ => self.plies() + 1,
        };
        Self(self.sign() * Self::loss(plies).0)
    }
}
