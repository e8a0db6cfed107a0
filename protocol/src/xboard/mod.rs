//! The XBoard protocol, version 2.
//!
//! Unlike in UCI, the engine keeps the game and decides by itself when to think. This file holds
//! that state and sorts the commands: `board` changes the game, `configure` the limits and options,
//! and `thinking` runs the searches.

mod board;
mod claims;
mod clock;
mod configure;
mod output;
mod setup;
mod thinking;

use std::mem;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use twofold_engine::Score;
use twofold_rules::{Game, Move, Variant, excerpt};

use crate::controller::{Controller, Event};
use crate::front_end::FrontEnd;
use crate::input;
use crate::text::{Number, split_word};
use clock::Clocks;
use output::{refuse, tell_error};
use setup::{Announcement, VariantName};

/// Commands that select this protocol when a script leaves out `xboard`.
pub(crate) const OPENERS: [&str; 12] = [
    "new", "variant", "force", "setboard", "usermove", "ping", "level", "st", "sd", "post", "easy",
    "analyze",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The engine only follows the moves.
    Force,
    /// The engine answers the next move, whichever side makes it.
    Playing,
    /// The same, and it may ponder, since the opponent is known to be on move.
    Awaiting,
    Analysis,
}

/// What the running search is for.
#[derive(Clone, Copy)]
enum Activity {
    Idle,
    Thinking {
        since: Instant,
    },
    /// On the position after `expected`, counting on having `assumed_time` then.
    Pondering {
        expected: Move,
        assumed_time: Duration,
    },
    Analyzing,
}

pub(crate) struct XBoard {
    variant: VariantName,
    /// `None` after a refused position or variant.
    game: Option<Game>,
    announcement: Announcement,
    /// Whether a game has been asked for; until then the variant is not known.
    has_begun: bool,
    mode: Mode,
    activity: Activity,
    clocks: Clocks,
    posts: bool,
    ponders: bool,
    faces_computer: bool,
    /// The last `egtpath`, which XBoard repeats before every game.
    tablebase_paths: String,
    /// Root moves not to be searched in the current position.
    excluded: Vec<Move>,
    /// The best move known for the current position.
    guess: Option<Move>,
    /// How the engine rated its last move.
    score: Option<Score>,
    /// Answers to pings, which may not overtake the move being thought about.
    pongs: Vec<String>,
}

impl FrontEnd for XBoard {
    fn on_line(&mut self, line: &str, controller: &mut Controller) -> ControlFlow<()> {
        let (command, arguments) = split_word(line);
        if command == "quit" {
            self.halt(controller);
            return ControlFlow::Break(());
        }
        if let Err(cause) = self.execute(command, arguments, controller) {
            refuse(controller, cause, line);
        }
        self.resume(controller);
        ControlFlow::Continue(())
    }

    fn on_overlong_line(&mut self, start: &str, controller: &mut Controller) {
        refuse(controller, input::TOO_LONG, start);
        if split_word(start).0 == "setboard" {
            self.replace_game(None, controller);
        }
    }

    fn on_event(&mut self, event: Event, controller: &mut Controller) {
        match event {
            Event::Report(variant, report) => self.on_report(variant, &report, controller),
            Event::Answer(answer) => self.on_answer(answer, controller),
            Event::Problem(cause) => tell_error(controller, cause),
            Event::Branch(..) | Event::Total(_) => {}
        }
    }

    fn on_end_of_input(&mut self, controller: &mut Controller) {
        self.ponders = false;
        self.interrupt(controller);
    }
}

impl XBoard {
    pub(crate) fn new() -> Self {
        Self {
            variant: VariantName::NORMAL,
            game: Some(Game::new(Variant::CHESS.start())),
            announcement: Announcement::default(),
            has_begun: false,
            mode: Mode::Playing,
            activity: Activity::Idle,
            clocks: Clocks::default(),
            posts: false,
            ponders: false,
            faces_computer: false,
            tablebase_paths: String::new(),
            excluded: Vec::new(),
            guess: None,
            score: None,
            pongs: Vec::new(),
        }
    }

    /// Carries out a command, or says briefly what is wrong with it.
    fn execute(
        &mut self,
        command: &str,
        arguments: &str,
        controller: &mut Controller,
    ) -> CommandResult {
        match command {
            "protover" => output::list_features(&mut controller.console),
            "ping" => self.ping(arguments, controller),
            "new" => self.new_game(controller),
            "variant" => self.set_variant(arguments, controller),
            "setboard" => self.set_board(arguments, controller),
            "edit" => self.refuse_position("use setboard, not edit", controller),
            "usermove" => self.user_move(arguments, controller),
            "undo" => self.take_back(1, controller)?,
            "remove" => self.take_back(2, controller)?,
            "exclude" | "include" => self.filter(command == "exclude", arguments, controller)?,
            "force" | "result" => self.enter(Mode::Force, controller),
            "playother" => self.enter(Mode::Awaiting, controller),
            "analyze" => self.analyze(controller),
            "exit" => self.leave_analysis(controller),
            "go" => self.go(controller)?,
            "?" if self.is_thinking() => controller.tasks.stop(),
            "." => self.tell_progress(controller),
            "hint" => self.hint(controller),
            "bk" => output::list_book_moves(self.game.as_ref(), controller),
            "draw" => self.consider_draw(controller),
            "post" | "nopost" => self.posts = command == "post",
            "hard" => self.ponders = true,
            "easy" => self.stop_pondering(controller),
            "computer" => self.faces_computer = true,
            "time" => self.clocks.set_remaining(number(arguments)?),
            "otim" => _ = number(arguments)?,
            "level" | "st" | "sd" | "nps" => self.set_limit(command, arguments, controller)?,
            "memory" | "cores" => self.set_allowance(command, number(arguments)?, controller),
            "egtpath" => self.set_tablebases(arguments, controller)?,
            "option" => {
                let (name, value) = arguments.split_once('=').unwrap_or((arguments, ""));
                self.set_option(name, value.trim(), controller);
            }
            "xboard" | "accepted" | "rejected" | "random" | "name" | "rating" | "ics" | "?" => {}
            _ if arguments.is_empty() && self.is_move(command) => {
                self.user_move(command, controller);
            }
            _ => return Err("unknown command"),
        }
        Ok(())
    }

    fn is_thinking(&self) -> bool {
        matches!(self.activity, Activity::Thinking { .. })
    }

    fn plies(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.moves().len())
    }

    fn ping(&mut self, number: &str, controller: &mut Controller) {
        self.pongs.push(format!("pong {}", excerpt(number)));
        if !self.is_thinking() {
            self.send_pongs(controller);
        }
    }

    fn send_pongs(&mut self, controller: &mut Controller) {
        mem::take(&mut self.pongs).into_iter().for_each(|pong| controller.console.say(pong));
    }

    fn enter(&mut self, mode: Mode, controller: &mut Controller) {
        self.halt(controller);
        self.mode = mode;
    }

    fn analyze(&mut self, controller: &mut Controller) {
        self.enter(Mode::Analysis, controller);
        if self.game.is_none() {
            // An `Error` that names `analyze` makes XBoard give up analysis for good.
            tell_error(controller, "There is no legal position to analyse");
        }
    }

    fn leave_analysis(&mut self, controller: &mut Controller) {
        if self.mode == Mode::Analysis {
            self.enter(Mode::Force, controller);
            self.excluded.clear();
        }
    }

    fn stop_pondering(&mut self, controller: &mut Controller) {
        if mem::take(&mut self.ponders) && self.mode != Mode::Analysis {
            self.interrupt(controller);
        }
    }
}

/// The error is the reason in `Error (reason): command`.
type CommandResult = Result<(), &'static str>;

fn number(text: &str) -> Result<Number, &'static str> {
    Number::parse(text).ok_or("expected a number")
}
