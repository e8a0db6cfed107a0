//! The Universal Chess Interface.

mod go;
mod output;
mod position;

use std::ops::ControlFlow;
use std::time::Duration;

use twofold_rules::{Game, Move, excerpt};

use crate::controller::{Answer, Controller, Event, Release, Work};
use crate::front_end::FrontEnd;
use crate::settings::Settings;
use crate::text::{split_at_keyword, split_word};
use crate::{input, options};
use output::{error, notice};

const COMMANDS: [&str; 13] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
    "eval",
];

/// A shorter search sends no `currmove`.
const LONG_SEARCH: Duration = Duration::from_secs(1);

pub(crate) struct Uci {
    /// The arguments of the last `position`, to be read again if an option changes their meaning.
    description: String,
    /// The game, or why it was refused.
    game: Result<Game, String>,
    /// The depth and the move of the last `currmove`.
    current_move: Option<(u32, Move)>,
}

impl FrontEnd for Uci {
    fn on_line(&mut self, line: &str, controller: &mut Controller) -> ControlFlow<()> {
        let (mut command, mut arguments) = split_word(line);
        if !COMMANDS.contains(&command) {
            error(controller, format_args!("unknown command \"{}\"", excerpt(command)));
        }
        // The standard says to skip unknown words and read on.
        while !command.is_empty() && !COMMANDS.contains(&command) {
            (command, arguments) = split_word(arguments);
        }
        match command {
            "uci" => output::introduce(&mut controller.console),
            "isready" => controller.console.say("readyok"),
            "setoption" => self.set_option(arguments, controller),
            "ucinewgame" => controller.tasks.changes.clear = true,
            "position" => self.set_position(arguments, controller),
            "go" => self.go(arguments, controller),
            "stop" | "quit" => controller.tasks.stop(),
            "ponderhit" => controller.tasks.ponder_hit(),
            "d" => self.draw(controller),
            "eval" => self.explain(controller),
            _ => {}
        }
        if command == "quit" { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn on_overlong_line(&mut self, start: &str, controller: &mut Controller) {
        error(controller, format_args!("{}: {}", input::TOO_LONG, excerpt(start)));
        match split_word(start).0 {
            "position" => {
                self.description.clear();
                self.game = Err(input::TOO_LONG.to_owned());
            }
            "go" => answer_with_no_move(Release::WhenDone, controller),
            _ => {}
        }
    }

    fn on_event(&mut self, event: Event, controller: &mut Controller) {
        output::tell(event, controller);
    }

    fn on_silence(&mut self, controller: &mut Controller) {
        if let Some((variant, progress)) = controller.tasks.searching()
            && let Some(current) = progress.current_move
            && progress.elapsed >= LONG_SEARCH
            && self.current_move.replace((progress.depth, current))
                != Some((progress.depth, current))
        {
            controller.console.say(output::current_move(variant, current, &progress));
        }
    }

    fn on_end_of_input(&mut self, controller: &mut Controller) {
        controller.tasks.stop_open_ended();
    }
}

impl Uci {
    pub(crate) fn new(settings: &Settings) -> Self {
        let game = Ok(Game::new(position::start(settings)));
        Self { description: "startpos".to_owned(), game, current_move: None }
    }

    fn set_option(&mut self, arguments: &str, controller: &mut Controller) {
        let ("name", setting) = split_word(arguments) else {
            return error(controller, "setoption needs: name NAME [value VALUE]");
        };
        let (name, value) = split_at_keyword(setting, "value");
        let old_variant = controller.settings.variant;
        let outcome = options::set(controller, name, value);
        let settings = &controller.settings;
        match outcome {
            Ok("UCI_Variant" | "VariantPath") if settings.variant != old_variant => {
                *self = Self::new(settings)
            }
            Ok("UCI_Chess960" | "TSC Position" | "Unicorn Moves") => {
                self.game = position::read(&self.description, settings).map(|(game, _)| game);
            }
            Ok("Book File" | "EvalFile") => check_files(controller),
            Ok(_) => {}
            Err(cause) => error(controller, cause),
        }
    }

    fn set_position(&mut self, arguments: &str, controller: &mut Controller) {
        // Each move of a game repeats all the earlier ones, and reading them again is on the clock.
        match (&mut self.game, position::further_moves(&self.description, arguments)) {
            (Ok(game), Some(moves)) => {
                if let Err(cause) = position::play(game, moves) {
                    self.game = Err(cause);
                }
            }
            _ => {
                let read = position::read(arguments, &controller.settings);
                self.game = read.map(|(game, repairs)| {
                    repairs.iter().for_each(|repair| notice(controller, repair));
                    game
                });
            }
        }
        arguments.clone_into(&mut self.description);
        if let Err(cause) = &self.game {
            error(controller, cause);
        }
    }

    /// The game, or else an error that says why there is none.
    fn game(&self, controller: &mut Controller) -> Option<&Game> {
        let complain = |cause| error(controller, format_args!("the position was refused: {cause}"));
        self.game.as_ref().map_err(complain).ok()
    }

    fn go(&self, arguments: &str, controller: &mut Controller) {
        let (order, problems) = go::GoCommand::parse(arguments);
        problems.iter().for_each(|problem| error(controller, problem));
        check_files(controller);
        match self.game(controller) {
            Some(game) => order.submit(game, controller),
            None => answer_with_no_move(order.release(), controller),
        }
    }

    fn draw(&self, controller: &mut Controller) {
        if let Some(position) = self.game(controller).map(Game::position) {
            let (variant, fen, key) = (position.variant(), position.fen(), position.key());
            let text =
                format_args!("{position}\n\nVariant: {variant}\nFen: {fen}\nKey: {key:016X}");
            controller.console.say(text);
        }
    }

    fn explain(&self, controller: &mut Controller) {
        if let Some(game) = self.game(controller) {
            let terms = controller.settings.evaluator().explain(game.position());
            controller.console.say(terms.trim_end());
        }
    }
}

fn check_files(controller: &mut Controller) {
    for problem in controller.check_files(position::variant(&controller.settings)) {
        error(controller, problem);
    }
}

/// The GUI waits for a `bestmove` even when there is nothing to search.
fn answer_with_no_move(release: Release, controller: &mut Controller) {
    let answer = Answer::without_search(controller.settings.variant, None);
    controller.tasks.submit(Work::Known(answer), release);
}
