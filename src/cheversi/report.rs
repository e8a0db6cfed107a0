//! Showing a result as a board with words, as JSON, or as a picture.

use std::io::Write;
use std::path::PathBuf;

use shakmaty::Board;
use twofold_cheversi::{Count, Move};

use super::heat_map::heat_map;
use crate::arguments::Overwrite;
use twofold_files::Kind;

/// The result of a command, in each form that can be asked for.
pub(super) struct Report {
    pub board: Board,
    pub words: String,
    pub json: serde_json::Value,
}

#[derive(clap::Args)]
pub(super) struct Output {
    /// Print one JSON object instead of a board and words
    #[arg(long, global = true)]
    pub json: bool,
    /// Also draw the board's heat map in this file
    #[arg(long, global = true, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Output {
    pub fn show(&self, report: &Report, count: Count) -> anyhow::Result<()> {
        let map = heat_map(&report.board, count, shakmaty::Bitboard::EMPTY);
        // Neither output should be lost because the other failed: a proof may have taken a while.
        let drawn = self.svg.as_ref().map_or(Ok(()), |path| {
            let caption = format!("{count}: {}", count.score(&report.board));
            let svg = map.to_svg(&report.board.to_string(), &caption);
            self.overwrite.check(path, Kind::SVG, &[])?.write(svg.as_bytes())
        });
        let printed = if self.json {
            writeln!(anstream::stdout(), "{}", report.json)
        } else {
            let board = map.text(&[]);
            writeln!(anstream::stdout(), "{board}\n{}\n{}", report.board, report.words)
        };
        drawn?;
        Ok(printed?)
    }
}

/// Moves as the player would type them.
pub(super) fn written(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    moves.into_iter().map(|played| played.to_string()).collect()
}
