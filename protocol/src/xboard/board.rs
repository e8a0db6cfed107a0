//! The commands that change the game.

use twofold_rules::{AnyPosition, Game, Move, MoveError, Ranks, Variant, excerpt};

use super::output::tell_error;
use super::setup::{self, Announcement, VariantName};
use super::{CommandResult, Mode, XBoard, claims};
use crate::controller::Controller;

impl XBoard {
    pub(super) fn new_game(&mut self, controller: &mut Controller) {
        self.variant = VariantName::NORMAL;
        self.replace_game(Some(Variant::CHESS.start()), controller);
        if self.mode != Mode::Analysis {
            self.mode = Mode::Playing;
        }
        self.clocks.reset();
        self.faces_computer = false;
        controller.tasks.changes.clear = true;
    }

    pub(super) fn set_variant(&mut self, name: &str, controller: &mut Controller) {
        match name.parse() {
            Ok(variant) => {
                self.variant = variant;
                self.start_variant(controller);
            }
            Err(cause) => {
                self.replace_game(None, controller);
                tell_error(controller, cause);
            }
        }
    }

    fn start_variant(&mut self, controller: &mut Controller) {
        let start = self.variant.start(controller);
        self.replace_game(Some(start.clone()), controller);
        if self.variant.is_engine_defined() {
            setup::define(&start, &mut controller.console);
            self.announcement = Announcement::Start;
        }
    }

    /// Shows a new start or Unicorn at once if nothing would be lost; else it waits for a new game.
    pub(super) fn restart_if_unplayed(&mut self, controller: &mut Controller) {
        if self.plies() == 0 && self.announcement == Announcement::Start && !self.is_thinking() {
            self.start_variant(controller);
        }
    }

    pub(super) fn set_board(&mut self, fen: &str, controller: &mut Controller) {
        let variant = self.variant.rules_for(fen).with_unicorn(controller.settings.unicorn);
        match AnyPosition::from_fen_with_repairs(variant, fen) {
            Ok((position, repairs)) => {
                self.replace_game(Some(position.clone()), controller);
                for repair in repairs {
                    controller.console.say(format_args!("# notice: {repair}"));
                }
                if self.variant.is_engine_defined() {
                    self.announcement = setup::redefine(&position, &mut controller.console);
                }
            }
            Err(cause) => self.refuse_position(&cause.to_string(), controller),
        }
    }

    pub(super) fn refuse_position(&mut self, cause: &str, controller: &mut Controller) {
        self.replace_game(None, controller);
        tell_error(controller, format_args!("Illegal position: {cause}"));
    }

    pub(super) fn replace_game(&mut self, start: Option<AnyPosition>, controller: &mut Controller) {
        self.abandon_position(controller);
        self.game = start.map(Game::new);
        self.announcement = Announcement::default();
        self.has_begun = true;
        self.clocks.restart_session();
    }

    pub(super) fn take_back(&mut self, plies: usize, controller: &mut Controller) -> CommandResult {
        if self.plies() < plies {
            return Err("no move to take back");
        }
        self.abandon_position(controller);
        if let Some(game) = &mut self.game {
            (0..plies).for_each(|_| _ = game.undo());
        }
        Ok(())
    }

    /// Stops the search and forgets its results, when the position changes other than by a move.
    fn abandon_position(&mut self, controller: &mut Controller) {
        self.halt(controller);
        self.excluded.clear();
        (self.guess, self.score) = (None, None);
        if self.mode == Mode::Awaiting {
            self.mode = Mode::Playing;
        }
    }

    /// Whether a word that is no command is meant as a move.
    pub(super) fn is_move(&self, word: &str) -> bool {
        let start = self.variant.rules().start();
        !matches!(start.parse_move_or_null(word, Ranks::FromZero), Err(MoveError::Malformed(_)))
    }

    pub(super) fn user_move(&mut self, text: &str, controller: &mut Controller) {
        let chosen = match self.read_move(text) {
            Ok(chosen) => chosen,
            Err(reason) => {
                let text = excerpt(text);
                return controller.console.say(format_args!("Illegal move{reason}: {text}"));
            }
        };
        let is_hit = self.is_ponder_hit(chosen);
        if !is_hit {
            self.halt(controller);
        }
        self.record(chosen);
        match self.mode {
            Mode::Playing | Mode::Awaiting => self.reply(is_hit, controller),
            // A game may be replayed past a draw that nobody claimed.
            Mode::Force if self.has_no_move() => _ = self.claim_result(controller),
            Mode::Force | Mode::Analysis => {}
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, &'static str> {
        let game = self.game.as_ref().ok_or(" (no legal position)")?;
        if self.is_thinking() {
            return Err(" (not your turn)");
        }
        game.position().parse_move_or_null(text, Ranks::FromZero).map_err(|error| match error {
            MoveError::Ambiguous(_) => " (ambiguous)",
            MoveError::MissingPromotion(_) => " (no promotion piece)",
            _ => "",
        })
    }

    pub(super) fn record(&mut self, chosen: Move) {
        if let Some(game) = &mut self.game {
            game.play(chosen);
        }
        self.excluded.clear();
        self.guess = None;
    }

    pub(super) fn has_no_move(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.position().legal_moves().is_empty())
    }

    /// Announces the end of the game if XBoard will agree, and says whether it did.
    pub(super) fn claim_result(&self, controller: &mut Controller) -> bool {
        let Some(game) = &self.game else { return false };
        // XBoard believes a side that says it has lost.
        let is_on_move = self.mode == Mode::Playing;
        let claim = game.outcome().filter(|&outcome| {
            (is_on_move && outcome.winner().is_some())
                || claims::is_accepted(outcome, game, self.announcement)
        });
        if let Some(outcome) = claim {
            controller.console.say(format_args!("{} {{{outcome}}}", outcome.result()));
        }
        claim.is_some()
    }

    /// `exclude` and `include`.
    pub(super) fn filter(
        &mut self,
        excludes: bool,
        text: &str,
        controller: &mut Controller,
    ) -> CommandResult {
        let position = self.game.as_ref().ok_or("no legal position")?.position();
        let named = match text {
            "all" => position.legal_moves().to_vec(),
            _ => vec![position.parse_move(text, Ranks::FromZero).map_err(|_| "no such move")?],
        };
        self.excluded.retain(|chosen| !named.contains(chosen));
        if excludes {
            self.excluded.extend(named);
        }
        self.guess = None;
        self.interrupt(controller);
        Ok(())
    }
}
