//! Dealing a board for Version I.

use anyhow::Context;
use serde_json::json;
use twofold_cheversi::doubling::{self, DEALS_TRIED, Difficulty};
use twofold_cheversi::{Count, FullBoard};

use super::report::Report;

#[derive(clap::Args, Default, PartialEq)]
pub(super) struct Dealer {
    /// Version I: the same seed gives the same deal [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Version I: how close to perfect you must play [default: medium]
    #[arg(long, conflicts_with = "random")]
    difficulty: Option<Level>,
    /// Version I: the inventor's unfiltered deal, which can seldom be won
    #[arg(long)]
    random: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Level {
    /// Perfect play passes the goal by 16 or more
    Easy,
    /// Perfect play passes the goal by 6 to 15
    Medium,
    /// Perfect play passes the goal by 5 at most
    Hard,
}

pub(super) struct Deal {
    pub board: FullBoard,
    /// Says how to get this deal again, and what is known about it.
    pub description: String,
    seed: u64,
}

impl Dealer {
    pub fn deal(&self, count: Count) -> anyhow::Result<Deal> {
        // A seed that the player may want to type again should be short.
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
        if self.random {
            let board = doubling::random_deals(seed).next().context("the deals ran out")?;
            let description = format!("Seed {seed}, unfiltered: this deal may not be winnable.");
            return Ok(Deal { board, description, seed });
        }
        let (difficulty, name) = match self.difficulty.unwrap_or(Level::Medium) {
            Level::Easy => (Difficulty::Easy, "easy"),
            Level::Medium => (Difficulty::Medium, "medium"),
            Level::Hard => (Difficulty::Hard, "hard"),
        };
        let board = doubling::winnable_deal(seed, count, difficulty).with_context(|| {
            format!(
                "doubling is all but impossible under --count {count}: none of {DEALS_TRIED} deals \
                 was winnable at {name} difficulty; try --count attacks or --random"
            )
        })?;
        let description = format!("Seed {seed}, {name}: this deal is proved winnable.");
        Ok(Deal { board, description, seed })
    }

    pub fn report(&self, count: Count) -> anyhow::Result<Report> {
        let Deal { board, description, seed } = self.deal(count)?;
        let score = count.score(board.board());
        Ok(Report {
            words: format!("Count {score} ({count}), goal {}.\n{description}", 2 * score),
            json: json!({ "board": board.to_string(), "score": score, "seed": seed }),
            board: board.board().clone(),
        })
    }
}
