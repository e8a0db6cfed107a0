//! `twofold book`.

mod build;
mod choice;
mod export;
mod rank;
mod search;
mod show;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a book from PGN games, or by search
    Build(build::Arguments),
    /// List a book's moves for a position, with their scores and results
    Show(show::Arguments),
    /// Write a start's theory as a PGN study
    Export(export::Arguments),
    /// Rank a variant's starts by White's results
    Rank(rank::Arguments),
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.command {
        Command::Build(arguments) => build::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Rank(arguments) => rank::run(&arguments),
    }
}
