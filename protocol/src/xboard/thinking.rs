//! Thinking, pondering and analysing.

use std::time::Instant;

use twofold_engine::{Limits, Report, Request};
use twofold_rules::{Game, Move, Outcome, Variant};
use twofold_session::accepts_draw;

use super::output::{self, move_name};
use super::{Activity, CommandResult, Mode, XBoard, claims};
use crate::controller::{Answer, Controller, Event, Release, Work};

/// Commands wait while these searches run, so they are brief.
const HINT_NODES: u64 = 100_000;
const PONDER_GUESS_NODES: u64 = 1_000;

impl XBoard {
    /// Ends any search, with no move.
    pub(super) fn halt(&mut self, controller: &mut Controller) {
        controller.tasks.abandon();
        self.activity = Activity::Idle;
        self.send_pongs(controller);
    }

    /// Ends pondering or analysis, which [`Self::resume`] starts afresh; thinking goes on.
    pub(super) fn interrupt(&mut self, controller: &mut Controller) {
        if !self.is_thinking() {
            self.halt(controller);
        }
    }

    /// Starts the search that the mode calls for when the engine is not on move.
    pub(super) fn resume(&mut self, controller: &mut Controller) {
        match (self.activity, self.mode) {
            (Activity::Idle, Mode::Analysis) => self.start_analysis(controller),
            (Activity::Idle, Mode::Awaiting) if self.ponders => self.start_pondering(controller),
            _ => {}
        }
    }

    /// Moves now, even if a draw could be claimed instead.
    pub(super) fn go(&mut self, controller: &mut Controller) -> CommandResult {
        let outcome = self.game.as_ref().ok_or("no legal position")?.outcome();
        if !self.is_thinking() {
            self.enter(Mode::Playing, controller);
            let may_play_on = matches!(outcome, Some(Outcome::Repetition | Outcome::FiftyMoves));
            if may_play_on || !self.ends_game(controller) {
                self.think(controller);
            }
        }
        Ok(())
    }

    /// Answers the opponent's move.
    pub(super) fn reply(&mut self, is_ponder_hit: bool, controller: &mut Controller) {
        self.mode = Mode::Playing;
        if self.ends_game(controller) {
            self.halt(controller);
        } else if is_ponder_hit {
            self.activity = Activity::Thinking { since: Instant::now() };
            controller.tasks.ponder_hit();
        } else {
            self.think(controller);
        }
    }

    /// Whether the game is over with the engine on move; if so, it says so.
    fn ends_game(&self, controller: &mut Controller) -> bool {
        if self.claim_result(controller) {
            return true;
        }
        let is_stalemated = self.has_no_move();
        if is_stalemated {
            controller.console.say("offer draw");
        }
        is_stalemated
    }

    fn think(&mut self, controller: &mut Controller) {
        self.check_files(controller);
        let Some(game) = &self.game else { return };
        self.activity = Activity::Thinking { since: Instant::now() };
        let root_moves = self.root_moves(game).unwrap_or_default();
        let work = move_work(game.clone(), self.clocks.limits(game), root_moves, controller);
        controller.tasks.submit(work, Release::WhenDone);
    }

    /// Empty if nothing is excluded, and `None` if everything is.
    fn root_moves(&self, game: &Game) -> Option<Vec<Move>> {
        if self.excluded.is_empty() {
            return Some(Vec::new());
        }
        let mut moves = game.position().legal_moves().to_vec();
        moves.retain(|chosen| !self.excluded.contains(chosen));
        (!moves.is_empty()).then_some(moves)
    }

    fn start_analysis(&mut self, controller: &mut Controller) {
        self.check_files(controller);
        let Some(game) = &self.game else { return };
        let Some(root_moves) = self.root_moves(game) else { return };
        let request = controller.analysis_request(game.clone(), root_moves);
        controller.tasks.submit(Work::Search(Box::new(request)), Release::AfterStop);
        self.activity = Activity::Analyzing;
    }

    fn start_pondering(&mut self, controller: &mut Controller) {
        let Some(expected) = self.find_guess(PONDER_GUESS_NODES, controller) else { return };
        let Some(mut game) = self.game.clone() else { return };
        game.play(expected);
        controller.console.say(format_args!("Hint: {}", move_name(game.variant(), expected)));
        let limits = self.clocks.limits(&game);
        let work = move_work(game, limits, Vec::new(), controller);
        controller.tasks.submit(work, Release::AfterPonderHit);
        self.activity = Activity::Pondering { expected, assumed_time: self.clocks.remaining() };
    }

    /// Whether the running search can go on as the search for the reply to this move. It cannot
    /// if the clock shows much less than the search was told.
    pub(super) fn is_ponder_hit(&self, chosen: Move) -> bool {
        matches!(self.activity, Activity::Pondering { expected, assumed_time }
            if expected == chosen && self.clocks.remaining() >= assumed_time.mul_f64(0.95))
    }

    fn find_guess(&mut self, nodes: u64, controller: &mut Controller) -> Option<Move> {
        if self.guess.is_none() && !self.has_no_move() {
            self.halt(controller);
            let game = self.game.as_ref()?;
            let mut request = Request::new(game.clone(), Limits::default());
            request.limits.nodes = Some(nodes);
            request.root_moves = self.root_moves(game)?;
            if let Event::Answer(answer) =
                controller.tasks.complete(Work::Search(request.into()))?
            {
                self.guess = answer.best;
            }
        }
        self.guess
    }

    pub(super) fn hint(&mut self, controller: &mut Controller) {
        if !self.is_thinking()
            && let Some(guess) = self.find_guess(HINT_NODES, controller)
            && let Some(game) = &self.game
        {
            controller.console.say(format_args!("Hint: {}", move_name(game.variant(), guess)));
        }
    }

    pub(super) fn on_report(
        &mut self,
        variant: Variant,
        report: &Report,
        controller: &mut Controller,
    ) {
        let is_analysis = matches!(self.activity, Activity::Analyzing);
        if is_analysis {
            self.guess = report.lines.first().and_then(|line| line.moves.first().copied());
        }
        if is_analysis || self.posts {
            output::post(variant, report, &mut controller.console);
        }
    }

    pub(super) fn on_answer(&mut self, answer: Answer, controller: &mut Controller) {
        let Activity::Thinking { since } = self.activity else { return };
        self.activity = Activity::Idle;
        if let Some(best) = answer.best {
            self.clocks.charge(since.elapsed(), self.plies());
            self.make_move(best, controller);
            (self.guess, self.score) = (answer.ponder, answer.score);
        }
        self.send_pongs(controller);
        self.resume(controller);
    }

    fn make_move(&mut self, best: Move, controller: &mut Controller) {
        self.record(best);
        self.mode = Mode::Awaiting;
        let Some(game) = &self.game else { return };
        let outcome = game.outcome();
        let unclaimed = outcome.filter(|&end| !claims::is_accepted(end, game, self.announcement));
        // Offer the draw, since XBoard would punish a claim that it cannot confirm. The offer goes
        // before the move.
        if unclaimed.is_some_and(|end| end.winner().is_none()) {
            controller.console.say("offer draw");
        }
        controller.console.say(format_args!("move {}", move_name(game.variant(), best)));
        if let Some(mate @ Outcome::Checkmate { .. }) = unclaimed.filter(|_| !self.faces_computer) {
            controller.console.say(format_args!("telluser {mate}"));
        }
        if outcome.is_some() {
            self.claim_result(controller);
            self.mode = Mode::Playing;
        }
    }

    pub(super) fn consider_draw(&self, controller: &mut Controller) {
        if self.game.as_ref().is_some_and(|game| accepts_draw(game, self.score)) {
            controller.console.say("offer draw");
        }
    }

    pub(super) fn tell_progress(&self, controller: &mut Controller) {
        if let (Activity::Analyzing, Some(progress)) = (self.activity, controller.tasks.progress())
        {
            controller.console.say(output::status(&progress));
        }
    }
}

/// A book move or a search, for the side to move.
fn move_work(
    game: Game,
    limits: Limits,
    root_moves: Vec<Move>,
    controller: &mut Controller,
) -> Work {
    if root_moves.is_empty()
        && let Some(chosen) = controller.book_move(&game)
    {
        return Work::Known(Answer::without_search(game.variant(), Some(chosen)));
    }
    Work::Search(Box::new(controller.play_request(game, limits, root_moves)))
}
