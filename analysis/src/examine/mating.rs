//! Whether a new piece mates a bare king, from endgame tables that are made on the spot.

use serde::Serialize;
use twofold_engine::Control;
use twofold_rules::{AnyPosition, Role, Variant};
use twofold_tablebase::{Statistics, TableId};

use super::{Progress, new_pieces};

/// How one kind of piece fares, with its king, against a bare king.
#[derive(Clone, Debug, Serialize)]
pub struct MatingPower {
    /// Its name.
    pub piece: &'static str,
    /// One of them.
    pub alone: Mating,
    /// Two, unless one is enough.
    pub pair: Option<Mating>,
}

/// An ending, with the stronger side to move.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mating {
    /// Whether it is won as a rule: from over a third of all placements, since a pair that is bound
    /// to colours stands on both in only half.
    pub forces_mate: bool,
    /// The share of the placements that win within the fifty-move rule.
    pub won: f64,
    /// The moves of the longest win, which may be past that rule; 0 if there is none.
    pub longest_mate: u64,
}

impl MatingPower {
    pub(super) fn of_each(
        start: &AnyPosition,
        control: &Control,
        tell: &mut dyn FnMut(Progress),
    ) -> Option<Vec<Self>> {
        let (roles, variant) = (new_pieces(start), start.variant());
        let power = |(done, &role): (usize, &Role)| {
            tell(Progress { stage: "Endgame tables", done, total: roles.len() });
            let alone = Mating::of(variant, role, 1, control)?;
            let pair =
                if alone.forces_mate { None } else { Some(Mating::of(variant, role, 2, control)?) };
            Some(Self { piece: role.name(), alone, pair })
        };
        roles.iter().enumerate().map(power).collect()
    }
}

impl Mating {
    fn of(variant: Variant, role: Role, count: usize, control: &Control) -> Option<Self> {
        let ending = format!("K{}vK", role.letter().to_string().repeat(count)).parse().ok()?;
        let found =
            Statistics::solve(&TableId::new(&ending, variant).ok()?, &|| control.is_stopped())?;
        let won = (found.wins - found.cursed_wins) as f64
            / (found.wins + found.draws + found.losses) as f64;
        Some(Self { forces_mate: 3.0 * won > 1.0, won, longest_mate: found.longest_mate })
    }
}
