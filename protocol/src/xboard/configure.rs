//! The commands that set limits and options.

use std::path::Path;

use twofold_engine::Engine;

use super::output::{list_variants, tell_error};
use super::{CommandResult, Mode, XBoard, number};
use crate::controller::Controller;
use crate::options;
use crate::text::{Number, split_word};

/// XBoard's stock settings name this folder, which few machines have.
const STOCK_TABLEBASES: &str = "/EGT/Syzygy";

impl XBoard {
    /// `level`, `st`, `sd` and `nps`.
    pub(super) fn set_limit(
        &mut self,
        command: &str,
        arguments: &str,
        controller: &mut Controller,
    ) -> CommandResult {
        match command {
            "level" => {
                let plies = self.plies();
                self.clocks
                    .set_level(arguments, plies)
                    .ok_or("expected MOVES MINUTES INCREMENT")?;
            }
            "st" => self.clocks.set_move_time(number(arguments)?),
            "sd" => self.clocks.depth = Some(number(arguments)?.small_count().max(1)),
            _ => self.clocks.node_rate = Some(number(arguments)?.count()).filter(|&rate| rate > 0),
        }
        if self.mode != Mode::Analysis {
            self.interrupt(controller);
        }
        Ok(())
    }

    /// `memory` and `cores` say what may be used, so a number out of range is no error.
    pub(super) fn set_allowance(
        &mut self,
        command: &str,
        allowed: Number,
        controller: &mut Controller,
    ) {
        let (name, most) = match command {
            "memory" => ("Hash", Engine::MAX_HASH_MEGABYTES),
            _ => ("Threads", Engine::MAX_THREADS),
        };
        self.set_option(name, &allowed.count().clamp(1, most as u64).to_string(), controller);
    }

    pub(super) fn set_tablebases(
        &mut self,
        arguments: &str,
        controller: &mut Controller,
    ) -> CommandResult {
        let ("syzygy", paths) = split_word(arguments) else { return Err("expected syzygy PATH") };
        let is_unused_stock = paths == STOCK_TABLEBASES && !Path::new(paths).exists();
        if paths != self.tablebase_paths && !is_unused_stock {
            paths.clone_into(&mut self.tablebase_paths);
            self.set_option("SyzygyPath", paths, controller);
        }
        Ok(())
    }

    pub(super) fn set_option(&mut self, name: &str, value: &str, controller: &mut Controller) {
        self.interrupt(controller);
        match options::set(controller, name, value) {
            Ok("TSC Position" | "Unicorn Moves") => self.restart_if_unplayed(controller),
            Ok("VariantPath") => list_variants(&mut controller.console),
            Ok("Book File" | "EvalFile") if self.has_begun => self.check_files(controller),
            Ok(_) => {}
            Err(cause) => tell_error(controller, cause),
        }
    }

    pub(super) fn check_files(&self, controller: &mut Controller) {
        let Some(game) = &self.game else { return };
        for problem in controller.check_files(game.variant()) {
            tell_error(controller, problem);
        }
    }
}
