//! Whether a game is any good: its inventor's conditions, its fairness, and its new pieces.

mod fairness;
mod games;
mod mating;
mod opening;
mod regression;
mod report;
mod values;

use serde::Serialize;
use twofold_engine::Control;
use twofold_rules::workbench::{Condition, PawnProtection};
use twofold_rules::{AnyPosition, Color, Role};

pub use fairness::{Fairness, Verdict};
pub use mating::{Mating, MatingPower};
pub use opening::{Outlook, ShortestMate};
pub use report::Section;
pub use values::{PieceValue, Values};

/// What to examine, and how thoroughly. The same plan gives the same games on any machine.
pub struct Plan {
    /// The games take these in turn, and all else looks at the first.
    pub starts: Vec<AnyPosition>,
    /// The games from the start. Four times as many quicker ones value the pieces.
    pub games: usize,
    /// Decides the openings and the material.
    pub seed: u64,
    /// How many games are played at once.
    pub threads: usize,
}

/// How far an examination has come.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Progress {
    /// What it is doing.
    pub stage: &'static str,
    /// The steps of that which are done.
    pub done: usize,
    /// All of them.
    pub total: usize,
}

/// A measured number, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// One of the inventor's conditions, as the start meets it.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    name: &'static str,
    condition: &'static str,
    met: bool,
    breach: Option<String>,
}

/// The report. It serialises as `twofold examine --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "their types document the parts")]
pub struct Examination {
    pub variant: &'static str,
    pub fen: String,
    pub conditions: Vec<Finding>,
    /// The number of each white pawn's protectors.
    pub protection: Vec<usize>,
    pub fairness: Fairness,
    pub opening: Outlook,
    pub shortest_mate: ShortestMate,
    /// None if the game has no new piece, or the games were too few to tell.
    pub values: Option<Values>,
    pub mating: Vec<MatingPower>,
}

/// Holds 95% of a normal distribution, in standard deviations.
const SPREAD: f64 = 1.96;

impl Plan {
    /// Enough to tell White's score to about five points in a hundred.
    pub const USUAL_GAMES: usize = 400;

    /// None if `control` stops it first, or there is no start.
    pub fn run(&self, control: &Control, tell: &mut dyn FnMut(Progress)) -> Option<Examination> {
        let start = self.starts.first()?;
        let finding = |condition: Condition| {
            let breach = condition.breach(start);
            Finding {
                name: condition.name(),
                condition: condition.words(),
                met: breach.is_none(),
                breach,
            }
        };
        tell(Progress { stage: "Searching the start", done: 0, total: 1 });
        let examination = Examination {
            variant: start.variant().name(),
            fen: start.fen(),
            conditions: Condition::ALL.map(finding).into(),
            protection: PawnProtection::of(start, Color::White).counts(),
            opening: Outlook::of(start, self.games, control),
            shortest_mate: ShortestMate::of(start, self.games),
            fairness: Fairness::measure(self, control, tell)?,
            values: Values::measure(self, control, tell),
            mating: MatingPower::of_each(start, control, tell)?,
        };
        (!control.is_stopped()).then_some(examination)
    }
}

/// The pieces of a start that chess lacks.
fn new_pieces(start: &AnyPosition) -> Vec<Role> {
    let is_there = |&role: &Role| start.pieces().any(|(_, piece)| piece.role() == role);
    Role::ALL.into_iter().skip(Role::King.index() + 1).filter(is_there).collect()
}

impl Estimate {
    fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }
}
