//! The files of `--graph` and `--html`, which show the first game that is analysed.

use anyhow::{Result, ensure};
use twofold_analysis::{Review, graph};
use twofold_rules::Ranks;
use twofold_rules::pgn::Record;
use twofold_web::export::html;

use super::Arguments;
use crate::progress::Progress;
use twofold_files::Kind;
use twofold_files::NewFile;

type Render = fn(&Record, &Review, Ranks) -> String;

pub struct Exports {
    /// Each with what it is called, until it is written.
    waiting: Vec<(&'static str, NewFile, Render)>,
    /// For a second game, a note on each file that is written.
    notes: Vec<String>,
}

impl Exports {
    pub fn check(arguments: &Arguments) -> Result<Self> {
        let are_apart = arguments.graph.is_none() || arguments.graph != arguments.html;
        ensure!(are_apart, "--graph and --html need a file each");
        let wanted = [
            ("graph", &arguments.graph, Kind::SVG, graph::svg as Render),
            ("page", &arguments.html, Kind::Markup("html"), html),
        ];
        let mut waiting = Vec::new();
        for (name, path, kind, render) in wanted {
            if let Some(path) = path {
                let file = arguments.overwrite.check(path, kind, &arguments.inputs)?;
                waiting.push((name, file, render));
            }
        }
        Ok(Self { waiting, notes: Vec::new() })
    }

    pub fn awaits_game(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn write(
        &mut self,
        record: &Record,
        review: &Review,
        ranks: Ranks,
        progress: &Progress,
    ) -> Result<()> {
        self.notes.drain(..).for_each(|note| progress.say(note));
        for (name, file, render) in self.waiting.drain(..) {
            file.write(render(record, review, ranks).as_bytes())?;
            self.notes
                .push(format!("note: the {name} shows the first game; --game chooses another"));
        }
        Ok(())
    }
}
