//! What even a weak player likes and dislikes. Without this, misjudged moves would look random.

use twofold_rules::{Geometry, Move, MoveKind, Role, Square};

use super::visibility::Sighting;

impl<G: Geometry> Sighting<'_, G> {
    /// How much the move appeals, in standard deviations of the player's misjudgement. `last_own`
    /// is that player's move before.
    pub(super) fn appeal(self, last_own: Option<Move>) -> f32 {
        let (from, to) = (self.chosen.from(), self.chosen.to());
        let is_quiet = self.position.captured(self.chosen).is_none();
        let dithering = match last_own.filter(|last| is_quiet && last.to() == from) {
            Some(last) if last.from() == to => 1.5,
            Some(_) if self.is_crowded() => 0.4,
            _ => 0.0,
        };
        let purpose = match self.role() {
            _ if !is_quiet => self.greed(),
            _ if self.is_crowded() => self.placing(),
            Role::Pawn => {
                0.25 * f32::from(G::SIZE.relative_rank(self.position.turn(), G::SIZE.rank(to)))
            }
            _ => 0.0,
        };
        purpose - dithering - 0.3 * self.obscurity()
    }

    /// A person takes a piece at once, even if it could not run away.
    fn greed(self) -> f32 {
        match (self.wins_piece(), self.is_recapture()) {
            (true, true) => 5.0,
            (true, false) => 2.0,
            (false, _) => 0.0,
        }
    }

    /// Whether the opponent has so many pieces that development and the king's safety matter.
    fn is_crowded(self) -> bool {
        let enemies = self.position.side(!self.position.turn());
        (enemies & !self.position.role(Role::Pawn)).count() > 4
    }

    /// Whether two of the knights and bishops are still behind the pawns' first rank.
    fn is_undeveloped(self) -> bool {
        let position = self.position;
        let minors = position.role(Role::Knight) | position.role(Role::Bishop);
        (minors & position.side(position.turn())).into_iter().filter(|&at| self.is_home(at)).count()
            > 1
    }

    fn is_home(self, square: Square) -> bool {
        G::SIZE.relative_rank(self.position.turn(), G::SIZE.rank(square)) < G::SIZE.width() / 2 - 3
    }

    /// The first things that a player is taught: take the centre, bring the pieces out, castle.
    fn placing(self) -> f32 {
        let size = G::SIZE;
        let [was_home, is_home] = [self.chosen.from(), self.chosen.to()].map(|at| self.is_home(at));
        let file = size.file(self.chosen.to());
        let from_edge = file.min(size.width() - 1 - file);
        match self.role() {
            _ if self.chosen.kind() == MoveKind::Castle => 1.2,
            Role::King => -1.5,
            Role::Pawn if from_edge + 1 == size.width() / 2 => 0.6,
            Role::Pawn if from_edge < 2 => -0.4,
            Role::Pawn => 0.0,
            Role::Rook if was_home && !is_home => -1.2,
            Role::Knight | Role::Unicorn if from_edge == 0 => -0.8,
            Role::Knight | Role::Bishop | Role::Unicorn | Role::Fil if was_home && !is_home => 0.9,
            Role::Rook if self.is_undeveloped() => -1.2,
            Role::Rook => 0.0,
            _ if is_home => -0.7,
            _ => 0.0,
        }
    }
}
