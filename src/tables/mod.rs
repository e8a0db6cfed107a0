//! `twofold tables`.

mod build;
mod list;
mod probe;
mod stats;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use twofold_rules::{Leap, Variant};
use twofold_tablebase::{Ending, TableError, Tables, default_folder};

use crate::arguments::GameArguments;
use twofold_files::{for_shell, printable};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Build tables, and those that they lead to; run it again to go on after a stop
    Build {
        /// Such as KAvKC, with White's men first [default: all of up to four men]
        #[arg(value_name = "ENDING")]
        endings: Vec<Ending>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Check and list the tables that have been built
    List(Flags),
    /// Count the wins, draws and losses of an ending with White to move
    Stats {
        /// Such as KAvKC, with White's men first
        ending: Ending,
        #[command(flatten)]
        flags: Flags,
    },
    /// Rank every move of a position, and show the line to mate
    Probe {
        /// A position of at most four men
        #[arg(required = true)]
        fen: Vec<String>,
        #[command(flatten)]
        flags: Flags,
    },
}

#[derive(clap::Args)]
struct Flags {
    /// Where the tables are [default: twofold/tables in the user's data folder]
    #[arg(long)]
    folder: Option<PathBuf>,

    #[command(flatten)]
    game: GameArguments,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    match arguments.command {
        Command::Build { endings, flags } => build::run(&endings, &flags),
        Command::List(flags) => list::run(&flags),
        Command::Stats { ending, flags } => stats::run(&ending, &flags),
        Command::Probe { fen, flags } => probe::run(&fen.join(" "), &flags),
    }
}

impl Flags {
    fn variant(&self) -> Result<Variant> {
        self.game.variant_or(Variant::SYMCHESS)
    }

    fn folder(&self) -> Result<PathBuf> {
        let folder = self.folder.clone().or_else(default_folder);
        folder.context("there is no data folder to keep tables in; name one with --folder")
    }

    /// A folder that does not exist has no tables yet.
    fn open(&self) -> Result<Tables> {
        let folder = self.folder()?;
        Ok(if folder.exists() { Tables::open(&folder)? } else { Tables::default() })
    }

    /// Asks the tables, warns of the bad files that were met, and says how to get a missing table.
    fn ask<T>(
        &self,
        variant: Variant,
        question: impl FnOnce(&Tables) -> Result<T, TableError>,
    ) -> Result<T> {
        let tables = self.open()?;
        let answer = question(&tables);
        warn(&tables.take_problems())?;
        let Err(TableError::Missing(ending)) = answer else { return Ok(answer?) };
        let mut command = format!("twofold tables build {ending}");
        if variant.name() != Variant::SYMCHESS.name() {
            command += &format!(" --variant {variant}");
        }
        for file in crate::variant_files::named(&std::env::args_os().collect::<Vec<_>>()) {
            command += &format!(" --variant-file {}", for_shell(&file));
        }
        if let Some(unicorn) = self.game.unicorn.filter(|&leap| leap != Leap::UNICORN) {
            command += &format!(" --unicorn {unicorn}");
        }
        if let Some(folder) = &self.folder {
            command += &format!(" --folder {}", for_shell(folder));
        }
        let folder = self.folder()?;
        Err(anyhow!("{} has no table for {ending}; `{command}` makes it", folder.display()))
    }
}

fn warn(problems: &[TableError]) -> io::Result<()> {
    problems
        .iter()
        .try_for_each(|problem| writeln!(io::stderr(), "warning: {}", printable(problem)))
}

/// Such as "1 table" or "5 tables".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
