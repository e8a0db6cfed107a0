//! One search of a weaker player: which moves it overlooks, and how it misjudges the rest.

use fastrand::Rng;
use twofold_rules::{Game, Geometry, Move, Position, Square, on_board};

use super::visibility::Sighting;
use super::{Ability, Skill};
use crate::Limits;
use crate::see::PieceValues;

/// Anyone thinks of this many moves of their own, unless a piece can be taken.
const FEWEST_CANDIDATES: usize = 8;
/// The most that taking back a piece appeals for being a reflex.
const REFLEX_CENTIPAWNS: f32 = 200.0;
/// The obscurity of a move for being the opponent's.
const OPPONENTS_MOVE: f32 = 2.3;
/// In its place if the piece that has just moved takes the queen, which anyone looks for.
const THREAT_TO_THE_QUEEN: f32 = -1.5;
/// The scale of the logistic distribution by which a move's obscurity varies between searches.
const LUCK: f32 = 0.4;
/// The rating points by which play in one game may differ from the usual, after these plies.
const MOST_FORM: i16 = 150;
const OPENING_PLIES: usize = 10;
/// From this rating on, a player has been taught to mate a bare king, which takes these nodes.
const TECHNIQUE: (u16, f32) = (1_070, 5_000.0);

/// Where in the tree a move is considered.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vantage {
    pub ply: usize,
    /// The obscurity that the moves which lead here add to every move.
    pub distance: f32,
    pub last_target: Option<Square>,
}

/// The chances of one search are drawn once, so a move that is overlooked stays so in every line.
pub(crate) struct Handicap {
    ability: Ability,
    values: PieceValues,
    seed: u64,
    /// The opponent's last move, and our own before it.
    recent: [Option<Move>; 2],
}

impl Handicap {
    /// None at full strength.
    pub fn new(skill: Skill, game: &Game, values: PieceValues, seed: u64) -> Option<Self> {
        let mut ability = skill.ability(game.variant().size(), form(game))?;
        let is_mating = on_board!(game.position(), position => !position.side(!position.turn()).more_than_one());
        if is_mating {
            let share = (f32::from(skill.elo()?) / f32::from(TECHNIQUE.0)).min(1.0);
            let nodes = ability.nodes.max(TECHNIQUE.1 * share.powi(10));
            ability = Ability { nodes, sight: f32::INFINITY, misjudgement: 50.0 * (1.0 - share) };
        }
        let mut moves = game.moves().iter().rev().copied();
        let recent =
            [moves.next(), moves.next()].map(|played| played.filter(|&it| it != Move::NULL));
        Some(Self { ability, values, seed, recent })
    }

    pub fn restrict(&self, limits: Limits) -> Limits {
        let nodes = self.ability.nodes as u64;
        Limits {
            soft_nodes: Some(limits.soft_nodes.map_or(nodes, |given| given.min(nodes))),
            ..limits
        }
    }

    /// Drops the first moves that the player does not think of.
    pub fn narrow<G: Geometry>(&self, position: &Position<G>, moves: &mut Vec<Move>) {
        let effort = |chosen| self.effort(self.at_root(position, chosen), Vantage::default());
        let seen = moves.iter().filter(|&&chosen| effort(chosen) <= self.ability.sight);
        let distraction =
            seen.map(|&chosen| self.at_root(position, chosen).distraction()).fold(0.0, f32::max);
        let effort = |&chosen: &Move| {
            effort(chosen)
                + if self.at_root(position, chosen).is_forcing() { 0.0 } else { distraction }
        };
        moves.sort_by_cached_key(|chosen| (1000.0 * effort(chosen)) as i32);
        let seen = moves.partition_point(|chosen| effort(chosen) <= self.ability.sight);
        moves.truncate(if distraction > 0.0 { seen } else { seen.max(FEWEST_CANDIDATES) });
    }

    /// Whether the player fails to foresee a move of either side. Every answer to a check is seen.
    #[inline(never)]
    pub fn overlooks<G: Geometry>(
        &self,
        position: &Position<G>,
        chosen: Move,
        vantage: Vantage,
    ) -> bool {
        !position.in_check()
            && self.effort(self.sighting(position, chosen, vantage.last_target), vantage)
                > self.ability.sight
    }

    /// The distance of the position after a move.
    #[inline(never)]
    pub fn distance_after<G: Geometry>(
        &self,
        position: &Position<G>,
        chosen: Move,
        vantage: Vantage,
    ) -> f32 {
        vantage.distance + self.sighting(position, chosen, vantage.last_target).strain()
    }

    /// The centipawns by which the player overrates a first move.
    pub fn bias<G: Geometry>(&self, position: &Position<G>, chosen: Move) -> i32 {
        let sighting = self.at_root(position, chosen);
        let mut random = self.luck(sighting);
        // Its first number decides whether the move is seen. Twelve more are close to normal.
        let whim = std::iter::repeat_with(|| random.f32()).skip(1).take(12).sum::<f32>() - 6.0;
        let misjudgement = self.ability.misjudgement;
        let appeal = misjudgement * sighting.appeal(self.recent[1]);
        // Taking back is a reflex that outlasts a beginner's other habits.
        let reflex = match sighting.is_recapture() && sighting.wins_piece() {
            true => (10.0 * misjudgement).min(REFLEX_CENTIPAWNS),
            false => f32::MIN,
        };
        (misjudgement * whim + appeal.max(reflex)) as i32
    }

    /// The sight that it takes to see a move, this time.
    fn effort<G: Geometry>(&self, sighting: Sighting<G>, vantage: Vantage) -> f32 {
        let is_last_mover = self.recent[0].is_some_and(|last| last.to() == sighting.chosen.from());
        let side = match vantage.ply {
            1 if is_last_mover && sighting.takes_great_piece() => THREAT_TO_THE_QUEEN,
            ply if ply % 2 == 1 => OPPONENTS_MOVE,
            _ => 0.0,
        };
        let draw = self.luck(sighting).f32().clamp(1e-4, 1.0 - 1e-4);
        sighting.obscurity() + vantage.distance + side + LUCK * (draw / (1.0 - draw)).ln()
    }

    fn at_root<'a, G: Geometry>(
        &'a self,
        position: &'a Position<G>,
        chosen: Move,
    ) -> Sighting<'a, G> {
        self.sighting(position, chosen, self.recent[0].map(Move::to))
    }

    fn sighting<'a, G: Geometry>(
        &'a self,
        position: &'a Position<G>,
        chosen: Move,
        last_target: Option<Square>,
    ) -> Sighting<'a, G> {
        Sighting { position, values: &self.values, chosen, last_target }
    }

    fn luck<G: Geometry>(&self, sighting: Sighting<G>) -> Rng {
        let identity = u64::from(sighting.chosen.pack()) << 8 | sighting.role().index() as u64;
        Rng::with_seed(self.seed ^ identity.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

/// People have good games and bad ones. The opening is the seed of this, so that it holds for the
/// whole game, even one that is resumed.
fn form(game: &Game) -> i16 {
    let Some(opening) = game.moves().get(..OPENING_PLIES) else { return 0 };
    let side = game.position().turn().index() as u64;
    let seed = opening
        .iter()
        .fold(side, |seed, played| Rng::with_seed(seed).u64(..) ^ u64::from(played.pack()));
    Rng::with_seed(seed).i16(-MOST_FORM..=MOST_FORM)
}
