//! What the options have set.

use std::path::Path;
use std::time::Duration;

use twofold_book::Book;
use twofold_engine::Skill;
use twofold_eval::{Evaluation, Evaluator};
use twofold_rules::{Leap, Size, TscStart, Variant};

use crate::session::Protocol;

pub(crate) struct Settings {
    /// UCI's choice; XBoard has a command for it.
    pub variant: Variant,
    pub chess960: bool,
    pub unicorn: Leap,
    /// `None` leaves the choice to the front end.
    pub tsc_start: Option<TscStart>,
    pub lines: usize,
    pub skill: Skill,
    pub move_overhead: Duration,
    pub show_win_draw_loss: bool,
    pub own_book: bool,
    pub evaluation: Evaluation,
    networks: Evaluator,
    /// A network that has been read, but not yet compared with a variant's board.
    offered_network: Option<(Evaluator, Size)>,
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
            lines: 1,
            skill: Skill::FULL,
            move_overhead: Duration::from_millis(10),
            show_win_draw_loss: false,
            own_book: false,
            evaluation: Evaluation::default(),
            networks: Evaluator::default(),
            offered_network: None,
            book_file: None,
        }
    }
}

impl Settings {
    /// UCI programs bring their own openings; a person at XBoard wants varied games.
    pub(crate) fn adopt_defaults_of(&mut self, protocol: Protocol) {
        self.own_book = protocol == Protocol::XBoard;
    }

    pub(crate) fn evaluator(&self) -> Evaluator {
        let mut evaluator = self.networks.clone();
        evaluator.select(self.evaluation);
        evaluator
    }

    /// Reads a network for [`Self::adopt_network`], or goes back to the built-in ones.
    pub(crate) fn offer_network(&mut self, path: Option<&Path>) -> Result<(), String> {
        let Some(path) = path else {
            self.offered_network = None;
            self.networks.restore_networks();
            return Ok(());
        };
        let mut networks = self.networks.clone();
        let size = networks.load_network(path).map_err(|error| error.to_string())?;
        self.offered_network = Some((networks, size));
        Ok(())
    }

    /// Takes the offered network if it fits the variant, and says whether one was taken.
    pub(crate) fn adopt_network(&mut self, variant: Variant) -> Result<bool, String> {
        let Some((networks, size)) = self.offered_network.take() else { return Ok(false) };
        if size != variant.size() {
            let (its, ours) = (size.width(), variant.size().width());
            return Err(format!(
                "EvalFile: the network is for the {its}x{its} board, \
                 but {variant} is played on {ours}x{ours}"
            ));
        }
        self.networks = networks;
        Ok(true)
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
    pub(crate) fn book(&self, variant: Variant) -> Option<&Book> {
        let book = self.book_file.as_ref().map_or_else(|| Book::built_in(), |file| &file.book);
        book.check_variant(variant).is_ok().then_some(book)
    }
}
