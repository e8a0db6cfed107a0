//! `twofold book build --search`.

use anyhow::Result;
use clap::value_parser;
use twofold_analysis::theory::{self, Plan};
use twofold_book::Book;
use twofold_rules::pgn::Defaults;
use twofold_rules::{AnyPosition, Size, Variant};

use crate::arguments::thread_count;
use crate::progress::Progress;

#[derive(clap::Args)]
#[command(next_help_heading = "By search")]
#[group(conflicts_with = "inputs")]
pub struct SearchArguments {
    /// Find the moves with the engine; the same flags always give the same book
    #[arg(long)]
    pub search: bool,

    /// Go on with the output file if it exists, and save it after each round of work
    #[arg(long, requires = "search")]
    pub resume: bool,

    /// The nodes of each search
    #[arg(long, value_name = "N", default_value_t = Plan::default().nodes, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,

    /// The positions to search for each start, besides those after 0 and 1 plies
    #[arg(long, value_name = "N", default_value_t = Plan::default().positions)]
    positions: usize,

    /// The most moves to play in a position
    #[arg(long, value_name = "N", default_value_t = Plan::default().width as u16, value_parser = value_parser!(u16).range(1..))]
    width: u16,

    /// How many centipawns a move that is played may be worse than the best
    #[arg(long, value_name = "CP", default_value_t = Plan::default().margin)]
    margin: u32,

    /// Search on until the main line of each first move has this many plies, and choose its moves by
    /// deeper searches
    #[arg(long, value_name = "PLIES", default_value_t = Plan::default().main_line)]
    main_line: usize,

    /// The games to play from each start, for their results
    #[arg(long, value_name = "N", default_value_t = Plan::default().games)]
    games: u64,

    /// The nodes of a move in those games
    #[arg(long, value_name = "N", default_value_t = Plan::default().game_nodes, value_parser = value_parser!(u64).range(1..))]
    game_nodes: u64,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl SearchArguments {
    /// Grows the book from each start, and hands it to `save` after each round.
    pub fn grow(
        &self,
        book: &mut Book,
        defaults: &Defaults,
        plies: usize,
        mut save: impl FnMut(&Book) -> Result<()>,
    ) -> Result<()> {
        let mut plan = Plan::default();
        (plan.nodes, plan.positions, plan.margin) = (self.nodes, self.positions, self.margin);
        (plan.width, plan.plies, plan.main_line) = (self.width.into(), plies, self.main_line);
        (plan.games, plan.game_nodes) = (self.games, self.game_nodes);
        let (starts, mut progress) = (starts(defaults), Progress::start());
        for (number, start) in (1..).zip(&starts) {
            let mut tell = |done| {
                progress.show(|| format!("start {number} of {}: {}", starts.len(), words(done)))
            };
            while plan.advance(book, start, thread_count(self.threads), &mut tell) {
                save(book)?;
            }
        }
        Ok(())
    }
}

fn words(done: theory::Progress) -> String {
    match done {
        theory::Progress::Positions(count) => format!("{count} positions"),
        theory::Progress::Games(count) => format!("{count} games"),
    }
}

fn starts(defaults: &Defaults) -> Vec<AnyPosition> {
    let variants: Vec<Variant> = match (&defaults.start, defaults.variant, defaults.unicorn) {
        (Some(start), ..) => return vec![start.clone()],
        (None, Some(variant), _) => vec![variant],
        (None, None, Some(unicorn)) => (Variant::all()
            .filter(|variant| variant.size() == Size::Ten))
        .map(|variant| variant.with_unicorn(unicorn))
        .collect(),
        (None, None, None) => {
            Variant::all().filter(|&variant| variant != Variant::CHESS960).collect()
        }
    };
    variants.into_iter().flat_map(Variant::starts).collect()
}
