//! The chances of a win, a draw and a loss (WDL): by a score, the board and the material on it.

use twofold_eval::MAX_EVALUATION;
use twofold_rules::{AnyPosition, Geometry, Position, Role, on_board};

use crate::Score;

/// The chance of a win is `logistic((score - even_odds) / spread)`. Both numbers go in a straight
/// line from their value with bare kings to that with all the men.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChanceModel {
    /// The score at which a win is as likely as not.
    pub even_odds: [f64; 2],
    /// The centipawns by which the odds of a win grow e-fold.
    pub spread: [f64; 2],
}

/// By board, as `twofold tune` fits them to self-play.
const MODELS: [ChanceModel; 2] = [
    ChanceModel { even_odds: [135.0, 61.5], spread: [25.0, 67.0] },
    ChanceModel { even_odds: [237.5, 82.0], spread: [71.5, 146.5] },
];

/// A win, a draw and a loss, in thousandths.
pub(crate) const CERTAIN_DRAW: [u32; 3] = [0, 1000, 0];

impl ChanceModel {
    /// The chances of a win and of a loss.
    pub fn win_and_loss(self, centipawns: f64, material: Material) -> [f64; 2] {
        let between = |[bare, full]: [f64; 2]| bare + (full - bare) * material.share();
        let (even_odds, spread) = (between(self.even_odds), between(self.spread));
        [centipawns, -centipawns].map(|lead| 1.0 / (1.0 + ((even_odds - lead) / spread).exp()))
    }
}

/// How much stands on a board, in the customary pawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    size: u8,
    pawns: u32,
}

impl Material {
    /// By board.
    const AT_START: [u32; 2] = [78, 120];

    /// That of both sides.
    pub fn of(position: &AnyPosition) -> Self {
        on_board!(position, position => Self::on(position))
    }

    pub(crate) fn on<G: Geometry>(position: &Position<G>) -> Self {
        let value = |role| match role {
            Role::King => 0,
            Role::Pawn => 1,
            Role::Unicorn => 2,
            Role::Knight | Role::Bishop => 3,
            Role::Rook | Role::Fil => 5,
            Role::Archbishop => 7,
            Role::Chancellor => 8,
            Role::Queen => 9,
        };
        let pawns = G::SIZE.roles().iter().map(|&role| value(role) * position.role(role).count());
        Self { size: G::SIZE as u8, pawns: pawns.sum() }
    }

    fn share(self) -> f64 {
        (f64::from(self.pawns) / f64::from(Self::AT_START[usize::from(self.size)])).min(1.0)
    }
}

impl Score {
    /// The chances of a win, a draw and a loss for the side to move, in thousandths. A mate, a
    /// tablebase win and a dead position are certainties. [`Report::win_draw_loss`](crate::Report::win_draw_loss)
    /// also knows the draws that a search has proven.
    pub fn win_draw_loss(self, position: &AnyPosition) -> [u32; 3] {
        if position.is_insufficient_material() || position.is_locked() {
            return CERTAIN_DRAW;
        }
        self.chances_with(Material::of(position))
    }

    pub(crate) fn chances_with(self, material: Material) -> [u32; 3] {
        match self {
            Self::Centipawns(lead) if lead.unsigned_abs() <= MAX_EVALUATION as u32 => {
                let chances =
                    MODELS[usize::from(material.size)].win_and_loss(lead.into(), material);
                let [win, loss] = chances.map(|chance| (1000.0 * chance).round() as u32);
                [win, 1000_u32.saturating_sub(win + loss), loss]
            }
            Self::Centipawns(1..) | Self::Mate(1..) => [1000, 0, 0],
            Self::Centipawns(_) | Self::Mate(_) => [0, 0, 1000],
        }
    }
}
