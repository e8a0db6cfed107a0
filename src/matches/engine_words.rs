//! The repeated `--engine` flag.

use clap::{Arg, ArgAction, ArgMatches, Command};

/// The words of each `--engine`. Written out because clap's derive joins repeated flags.
pub(super) struct EngineWords(pub Vec<Vec<String>>);

impl clap::Args for EngineWords {
    fn augment_args(command: Command) -> Command {
        let help = "An engine: cmd= arg= name= proto=uci|xboard option.NAME= tc= st= depth= nodes= \
                    timemargin= dir= stderr= variant= restart= initstr=. Without cmd= it is \
                    Twofold, which also fills any empty seat";
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").help(help);
        command.arg(engine.num_args(1..).action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for EngineWords {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
