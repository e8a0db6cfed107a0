//! Asking our own tables about positions and moves.

use std::sync::Arc;

use twofold_rules::{AnyPosition, Game, Geometry, Move, Position, on_board};

use crate::diagram::Diagram;
use crate::distance::{Distance, Metric};
use crate::table::Table;
use crate::verdict::{fits, rank_moves};
use crate::{Ending, RankedMove, TableError, TableId, Tables, Verdict, memory};

/// What a search needs to know about a position, under the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    /// 1 if the side to move wins, 0 in a draw, -1 if it loses.
    pub sign: i32,
    /// The plies to mate, if that is sure to come before the fifty-move rule.
    pub mate: Option<u32>,
}

impl Tables {
    /// The result of a position, at its halfmove clock.
    pub fn probe(&self, position: &AnyPosition) -> Result<Verdict, TableError> {
        self.prober_for(position)?.verdict(position)
    }

    /// Every legal move of a game's position, best first. The ranking respects the halfmove clock
    /// and the positions that have stood before.
    pub fn rank_moves(&self, game: &Game) -> Result<Vec<RankedMove>, TableError> {
        let prober = self.prober_for(game.position())?;
        rank_moves(game, |after| prober.verdict(after))
    }

    /// The quickest mate against the longest defence, as if there were no fifty-move rule; no
    /// moves in a draw. Each move is looked up when it is asked for.
    pub fn line_to_mate(&self, position: &AnyPosition) -> impl Iterator<Item = Move> + use<'_> {
        let (prober, mut position) =
            (Prober { tables: self, makes_small_tables: true }, position.clone());
        let mut left = prober.any_distance(&position, Metric::Dtm).unwrap_or(Distance::DRAW);
        std::iter::from_fn(move || {
            if left == Distance::DRAW {
                return None;
            }
            position.legal_moves().into_iter().find(|&chosen| {
                let after = position.after(chosen);
                match prober.any_distance(&after, Metric::Dtm) {
                    Ok(value) if value.before_move(Metric::Dtm, false) == left => {
                        (position, left) = (after, value);
                        true
                    }
                    _ => false,
                }
            })
        })
    }

    /// A quicker probe for the inside of a search. It reads only the distance to mate if it can.
    pub fn prove<G: Geometry>(&self, position: &Position<G>) -> Option<Proof> {
        let (prober, clock) =
            (Prober { tables: self, makes_small_tables: false }, position.halfmove_clock());
        let dtm = prober.distance(position, Metric::Dtm).ok()?;
        let mate = (dtm != Distance::DRAW && fits(dtm.plies(), clock)).then(|| dtm.plies());
        let is_decisive = mate.is_some()
            || dtm != Distance::DRAW
                && fits(prober.distance(position, Metric::Dtz).ok()?.plies(), clock);
        Some(Proof { sign: if is_decisive { dtm.sign().into() } else { 0 }, mate })
    }

    /// A prober for a position whose own table is in the set.
    fn prober_for(&self, position: &AnyPosition) -> Result<Prober<'_>, TableError> {
        on_board!(position, position => diagram_of(position))?;
        if let Some(ending) = Ending::of(position).filter(|_| !position.is_insufficient_material())
        {
            self.table(&TableId::of(&ending, position.variant()))
                .ok_or(TableError::Missing(ending))?;
        }
        Ok(Prober { tables: self, makes_small_tables: true })
    }
}

fn diagram_of<G: Geometry>(position: &Position<G>) -> Result<Diagram, TableError> {
    let diagram = Diagram::of(position).ok_or(TableError::TooManyMen)?;
    if position.castling_rooks().any() { Err(TableError::Castling) } else { Ok(diagram) }
}

struct Prober<'a> {
    tables: &'a Tables,
    /// Whether a missing table of three men is made in memory, so that one damaged file does not
    /// silence all the tables that lead to it.
    makes_small_tables: bool,
}

impl Prober<'_> {
    fn verdict(&self, position: &AnyPosition) -> Result<Verdict, TableError> {
        Ok(match self.any_distance(position, Metric::Dtm)? {
            Distance::DRAW => Verdict::DRAW,
            Distance::MATED => Verdict::MATED,
            dtm => {
                let plies = self.any_distance(position, Metric::Dtz)?.plies() as i32;
                Verdict::new(
                    i32::from(dtm.sign()) * plies,
                    Some(dtm.plies()),
                    position.halfmove_clock(),
                )
            }
        })
    }

    fn any_distance(&self, position: &AnyPosition, metric: Metric) -> Result<Distance, TableError> {
        on_board!(position, position => self.distance(position, metric))
    }

    fn distance<G: Geometry>(
        &self,
        position: &Position<G>,
        metric: Metric,
    ) -> Result<Distance, TableError> {
        let mut diagram = diagram_of(position)?;
        if position.is_insufficient_material() {
            return Ok(Distance::DRAW);
        }
        diagram.orient(G::SIZE);
        let table = self.table(&TableId::of(&diagram.ending(), position.variant()))?;
        if position.en_passant().is_none() && table.holds(&diagram) {
            return Ok(table.distance(table.entry(&diagram), metric));
        }
        let mut best = None;
        for chosen in position.legal_moves() {
            let after = position.after(chosen);
            let worth =
                self.distance(&after, metric)?.before_move(metric, after.halfmove_clock() == 0);
            best = best.max(Some(worth));
        }
        Ok(best.unwrap_or(if position.in_check() { Distance::MATED } else { Distance::DRAW }))
    }

    fn table(&self, id: &TableId) -> Result<Arc<Table>, TableError> {
        let may_make = self.makes_small_tables && id.ending().men() == 3;
        let table = self.tables.table(id).or_else(|| may_make.then(|| memory::make(id))?);
        table.ok_or_else(|| TableError::Missing(id.ending().clone()))
    }
}
