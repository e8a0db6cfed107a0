//! What both front ends drive: the settings, the searches, and the output.

mod tasks;
mod worker;

use std::io::{self, Write};

use twofold_engine::{Limits, Request};
use twofold_rules::{Game, Move, Variant};
use twofold_tablebase::{Endings, Tables};

use crate::console::Console;
use crate::settings::Settings;
pub(crate) use tasks::{Release, Tasks};
pub(crate) use worker::{Answer, Event, Work};

pub(crate) struct Controller {
    pub console: Console,
    pub settings: Settings,
    pub tasks: Tasks,
    pub random: fastrand::Rng,
    endings: Endings,
}

impl Controller {
    pub(crate) fn new(output: impl Write + 'static) -> io::Result<Self> {
        // The user's tables must not change what a test finds.
        let endings = if cfg!(test) { Endings::default() } else { Tables::open_default().into() };
        Ok(Self {
            console: Console::new(output),
            settings: Settings::default(),
            tasks: Tasks::new(endings.clone())?,
            endings,
            random: fastrand::Rng::new(),
        })
    }

    /// A search for a move to play, at the chosen skill unless the GUI is analysing. No `root_moves` means all.
    pub(crate) fn play_request(
        &self,
        game: Game,
        limits: Limits,
        root_moves: Vec<Move>,
    ) -> Request {
        let mut request = Request::new(game, limits);
        request.limits.move_overhead = self.settings.move_overhead;
        request.root_moves = root_moves;
        if !self.settings.is_analyzing {
            request.skill = self.settings.skill();
        }
        request
    }

    /// A search for analysis: at full strength, and with all MultiPV lines.
    pub(crate) fn analysis_request(&self, game: Game, root_moves: Vec<Move>) -> Request {
        let mut request = Request::new(game, Limits::default());
        request.root_moves = root_moves;
        request.multi_pv = self.settings.multi_pv;
        request
    }

    /// A move from the book, if that is switched on and knows the position.
    pub(crate) fn book_move(&mut self, game: &Game) -> Option<Move> {
        if !self.settings.own_book || self.settings.is_analyzing {
            return None;
        }
        self.settings.book(game)?.pick_in_game(game, &mut self.random)
    }

    /// Compares the book and network files with the game that is about to be played. This is
    /// apart from loading them because XBoard sends its options before it names the variant.
    pub(crate) fn check_files(&mut self, variant: Variant) -> Vec<String> {
        let checks = [self.settings.check_book(variant), self.settings.check_network(variant)];
        checks.into_iter().filter_map(Result::err).collect()
    }

    /// Changes the endgame tables of the next search.
    pub(crate) fn change_endings(&mut self, change: impl FnOnce(&mut Endings)) {
        change(&mut self.endings);
        self.tasks.changes.endings = Some(self.endings.clone());
    }

    /// Lets the next search use the evaluator of the settings.
    pub(crate) fn publish_evaluator(&mut self) {
        self.tasks.changes.evaluator = Some(self.settings.evaluator());
    }
}
