//! What the options have set.

use std::path::Path;
use std::time::Duration;

use twofold_book::Book;
use twofold_engine::Skill;
use twofold_eval::hand::Weights;
use twofold_eval::{Evaluation, Evaluator};
use twofold_rules::{Game, Leap, Size, TscStart, Variant};

use crate::protocol::Protocol;

pub(crate) struct Settings {
    /// UCI's choice; XBoard has a command for it.
    pub variant: Variant,
    pub chess960: bool,
    pub unicorn: Leap,
    /// `None` leaves the choice to the front end.
    pub tsc_start: Option<TscStart>,
    pub multi_pv: usize,
    /// `Skill Level`.
    pub level: Skill,
    /// `UCI_Elo`, which takes its place under `UCI_LimitStrength`.
    pub elo: u16,
    pub limits_strength: bool,
    pub move_overhead: Duration,
    pub show_win_draw_loss: bool,
    pub own_book: bool,
    /// `UCI_AnalyseMode`: no book and no handicap.
    pub is_analyzing: bool,
    pub evaluation: Evaluation,
    pub weights: Option<Weights>,
    #[cfg(feature = "tuning")]
    pub parameters: twofold_engine::tuning::ParameterValues,
    networks: Evaluator,
    /// The board of a network that has not yet been compared with a variant's.
    unchecked_network: Option<Size>,
    book_file: Option<BookFile>,
}

struct BookFile {
    book: Book,
    /// A mismatch is reported once, not at every move.
    checked_for: Option<Variant>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            variant: Variant::CHESS,
            chess960: false,
            unicorn: Leap::UNICORN,
            tsc_start: None,
            multi_pv: 1,
            level: Skill::FULL,
            elo: 1500,
            limits_strength: false,
            move_overhead: Duration::from_millis(10),
            show_win_draw_loss: false,
            own_book: false,
            is_analyzing: false,
            evaluation: Evaluation::default(),
            weights: None,
            #[cfg(feature = "tuning")]
            parameters: Default::default(),
            networks: Evaluator::default(),
            unchecked_network: None,
            book_file: None,
        }
    }
}

impl Settings {
    /// UCI programs bring their own openings; a person at XBoard wants varied games.
    pub(crate) fn adopt_defaults_of(&mut self, protocol: Protocol) {
        self.own_book = protocol == Protocol::XBoard;
        self.is_analyzing = false;
    }

    pub(crate) fn skill(&self) -> Skill {
        Skill::from_elo(self.elo).filter(|_| self.limits_strength).unwrap_or(self.level)
    }

    pub(crate) fn evaluator(&self) -> Evaluator {
        let mut evaluator = self.networks.clone();
        evaluator.select(self.evaluation);
        if let Some(weights) = &self.weights {
            evaluator.use_weights(weights.clone());
            // A network would ignore them, and a match would silently try nothing.
            if self.evaluation == Evaluation::Network {
                evaluator.select(Evaluation::Tuned);
            }
        }
        evaluator
    }

    /// Reads a network, or goes back to the built-in ones. It serves only its own board, and waits
    /// for a variant that has it, since a GUI may send its options in any order.
    pub(crate) fn load_network(&mut self, path: Option<&Path>) -> Result<(), String> {
        let mut networks = Evaluator::default();
        let loaded = path.map(|path| networks.load_network(path)).transpose();
        self.unchecked_network = loaded.map_err(|error| error.to_string())?;
        self.networks = networks;
        Ok(())
    }

    pub(crate) fn check_network(&mut self, variant: Variant) -> Result<(), String> {
        let Some(size) = self.unchecked_network.take().filter(|&size| size != variant.size())
        else {
            return Ok(());
        };
        let (its, ours) = (size.width(), variant.size().width());
        Err(format!(
            "EvalFile: the network is for the {its}x{its} board, \
             so {variant} keeps the built-in one for {ours}x{ours}"
        ))
    }

    /// Opens a book, or goes back to the built-in one.
    pub(crate) fn open_book(&mut self, path: Option<&Path>) -> Result<(), String> {
        let book = path.map(Book::open).transpose().map_err(|error| error.to_string())?;
        self.book_file = book.map(|book| BookFile { book, checked_for: None });
        Ok(())
    }

    pub(crate) fn check_book(&mut self, variant: Variant) -> Result<(), String> {
        let Some(file) = &mut self.book_file else { return Ok(()) };
        if file.checked_for.replace(variant) == Some(variant) {
            return Ok(());
        }
        file.book.check_variant(variant).map_err(|error| format!("Book File: {error}"))
    }

    /// The chosen book, unless it is another variant's.
    pub(crate) fn book(&self, game: &Game) -> Option<&Book> {
        let built_in = || Book::built_in_from(game.start());
        let book = self.book_file.as_ref().map_or_else(built_in, |file| &file.book);
        book.check_variant(game.variant()).is_ok().then_some(book)
    }
}
