//! One engine of a pool.

use twofold_engine::{Control, Engine, HashError, Limits, Line, Report, Request, Score};
use twofold_rules::{Game, Move};

use crate::batch::{Batch, Event};
use crate::mate::longest_defence;
use crate::review::may_earn_praise;
use crate::tactics::board::Board;
use crate::{Finding, Settings};

/// A capture that wins this many pawns outright takes a piece that hangs.
const HANGING_PAWNS: i32 = 2;
/// Scores this near are as good as equal.
const NOISE_CENTIPAWNS: i32 = 25;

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
        Batch { mut game, plies, mut next }: Batch,
        control: &Control,
        tell: &mut dyn FnMut(Event),
    ) {
        let mut rivalled = Vec::new();
        for ply in plies.rev() {
            let mut finding = self.search(&game, self.limits, control, tell);
            if let Some(played) = next {
                self.prefer_plain_capture(&game, played, &mut finding, control);
            }
            if control.is_stopped() {
                return;
            }
            let finding = finding.with_short_mate(&game);
            match next.filter(|&played| may_earn_praise(&game, &finding, played)) {
                Some(played) => rivalled.push((ply, game.clone(), played, finding)),
                None => tell(Event::Found(ply, finding)),
            }
            next = game.undo();
        }
        // These come last, since a search without the best move misleads the transposition table.
        for (ply, game, played, mut finding) in rivalled {
            finding.runner_up = self.search_rivals(&game, played, control);
            if control.is_stopped() {
                return;
            }
            tell(Event::Found(ply, finding));
        }
    }

    /// A piece that neither the search nor the player takes gets a search of its own. If taking it
    /// is as good, that is the line to show, since it is what a person should have seen.
    fn prefer_plain_capture(
        &mut self,
        game: &Game,
        played: Move,
        finding: &mut Finding,
        control: &Control,
    ) {
        let ([Line { score: Score::Centipawns(best), .. }], Some(best_move), None) =
            (&finding.report.lines[..], finding.best_move(), &finding.tablebase)
        else {
            return;
        };
        if played == best_move {
            return;
        }
        let position = game.position();
        let is_left_hanging = |capture: Move| {
            ![best_move.to(), played.to()].contains(&capture.to())
                && position.captured(capture).is_some()
                && position.exchange(capture) >= HANGING_PAWNS
        };
        if let Some(report) = self.search_among(game, self.limits, is_left_hanging, control)
            && report.lines[0].score >= Score::Centipawns(best - NOISE_CENTIPAWNS)
        {
            finding.report = report;
        }
    }

    /// The best score of all moves but one, from about a quarter of the usual effort.
    fn search_rivals(&mut self, game: &Game, played: Move, control: &Control) -> Option<Score> {
        let mut limits = self.limits;
        limits.nodes = limits.nodes.map(|nodes| nodes.div_ceil(4));
        limits.move_time = limits.move_time.map(|time| time / 4);
        limits.depth = limits.depth.map(|depth| depth.saturating_sub(2).max(1));
        let report = self.search_among(game, limits, |other| other != played, control)?;
        Some(report.lines[0].score)
    }

    /// Searches only the wanted moves, if there are any.
    fn search_among(
        &mut self,
        game: &Game,
        limits: Limits,
        is_wanted: impl Fn(Move) -> bool,
        control: &Control,
    ) -> Option<Report> {
        let mut moves = game.position().legal_moves().to_vec();
        moves.retain(|&found| is_wanted(found));
        if moves.is_empty() {
            return None;
        }
        let mut request = Request::new(game.clone(), limits);
        request.root_moves = moves;
        Some(self.engine.search(&request, &control.child(), |_| {}).report)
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
        Finding { report, tablebase: self.engine.endings().probe(game.position()), runner_up: None }
    }
}
