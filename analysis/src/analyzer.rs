//! One engine of a pool.

use twofold_engine::{Control, Engine, HashError, Limits, Report, Request};
use twofold_rules::Game;

use crate::batch::{Batch, Event};
use crate::mate::longest_defence;
use crate::{Finding, Settings};

pub(crate) enum Work {
    Position(Game),
    /// Positions of a game that is reviewed.
    Batch(Batch),
    /// The moves are negative if the side to move is to be mated.
    Mate(Game, i32, Limits),
}

pub(crate) struct Analyzer {
    engine: Engine,
    limits: Limits,
    multi_pv: usize,
}

impl Analyzer {
    pub fn new(settings: &Settings) -> Result<Self, HashError> {
        let mut engine = Engine::new();
        engine.set_hash_megabytes(settings.hash_megabytes)?;
        engine.set_threads(settings.threads);
        engine.set_endings(settings.endings.clone());
        Ok(Self { engine, limits: settings.limits, multi_pv: settings.multi_pv })
    }

    /// Work that is stopped tells no further finding.
    pub fn run(&mut self, work: Work, control: &Control, tell: &mut dyn FnMut(Event)) {
        if control.is_stopped() {
            return;
        }
        self.engine.clear();
        let finding = match work {
            Work::Batch(batch) => return self.search_batch(batch, control, tell),
            Work::Position(game) => self.search(&game, self.limits, control, tell),
            Work::Mate(game, moves, limits) => {
                self.search_mate(&game, moves, limits, control, tell)
            }
        };
        if !control.is_stopped() {
            tell(Event::Found(0, finding));
        }
    }

    /// Goes backwards, so that what is found later in the game informs the moves before it.
    fn search_batch(
        &mut self,
        Batch { mut game, plies }: Batch,
        control: &Control,
        tell: &mut dyn FnMut(Event),
    ) {
        for ply in plies.rev() {
            let finding = self.search(&game, self.limits, control, tell);
            if control.is_stopped() {
                return;
            }
            tell(Event::Found(ply, finding.with_short_mate(&game)));
            game.undo();
        }
    }

    fn search_mate(
        &mut self,
        game: &Game,
        moves: i32,
        mut limits: Limits,
        control: &Control,
        tell: &mut dyn FnMut(Event),
    ) -> Finding {
        let defence = (moves < 0)
            .then(|| longest_defence(game, moves.unsigned_abs(), limits, &control.child()))
            .flatten();
        limits.mate = u32::try_from(moves).ok().filter(|&moves| moves > 0);
        if let Some(line) = &defence {
            limits.depth = Some(line.moves.len() as u32);
        }
        let mut finding = self.search(game, limits, control, tell);
        if let Some(line) = defence {
            finding.report.lines = vec![line];
        }
        finding
    }

    fn search(
        &mut self,
        game: &Game,
        limits: Limits,
        control: &Control,
        tell: &mut dyn FnMut(Event),
    ) -> Finding {
        let mut request = Request::new(game.clone(), limits);
        request.multi_pv = self.multi_pv;
        let on_report = |report: &Report| tell(Event::Deepened(report.depth));
        let report = self.engine.search(&request, &control.child(), on_report).report;
        Finding { report, tablebase: self.engine.endings().probe(game.position()) }
    }
}
