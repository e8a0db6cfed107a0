//! A game in progress, with python-chess's names.

use std::path::PathBuf;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList};
use twofold_rules::pgn::{Defaults, numbered_moves};
use twofold_rules::{
    self as rules, AnyPosition, Color, Game, MoveKind, Outcome, Piece, Ranks, Size,
};

use crate::errors::{self, Number, TwofoldError, raise};
use crate::moves::{Move, piece_type};
use crate::squares::Place;
use crate::start::{Choice, read_fen};

/// A position, with the moves that led to it.
///
/// `variant` is a name such as `"symchess"`, `"tsc"` or `"chess"`. Without it the game is what
/// `fen` or `position` implies, or else Symchess. `position` numbers a start of TSC or Chess960,
/// `unicorn` is another leap in Betza's letters, and `variant_file` is a `variants.ini`.
#[pyclass(subclass, from_py_object, module = "twofold")]
#[derive(Clone)]
pub struct Board {
    /// Python does not align its objects as a position needs.
    pub game: Box<Game>,
}

/// The legal moves of a board as it stood.
#[pyclass(frozen, sequence, module = "twofold")]
pub struct LegalMoves {
    moves: Py<PyList>,
}

impl From<Game> for Board {
    fn from(game: Game) -> Self {
        Self { game: Box::new(game) }
    }
}

/// A class of `twofold/values.py`.
fn value<'py>(py: Python<'py>, class: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("twofold.values")?.getattr(class)
}

fn piece_object(py: Python, piece: Piece) -> PyResult<Bound<PyAny>> {
    value(py, "Piece")?.call1((piece_type(piece.role()), piece.color() == Color::White))
}

impl Board {
    fn position(&self) -> &AnyPosition {
        self.game.position()
    }

    fn export(&self, chosen: rules::Move) -> Move {
        Move::of(self.game.variant(), chosen)
    }

    fn play(&mut self, chosen: rules::Move) -> Move {
        self.game.play(chosen);
        self.export(chosen)
    }

    fn read_san(&self, san: &str) -> PyResult<rules::Move> {
        self.position().parse_move_or_null(san, Ranks::FromOne).map_err(errors::of_move)
    }

    fn number(&self, square: rules::Square) -> u8 {
        Place::of(self.position().size(), square).number()
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (variant = None, fen = None, *, position = None, unicorn = None, variant_file = None))]
    fn new(
        py: Python,
        variant: Option<&str>,
        fen: Option<&str>,
        position: Option<Number>,
        unicorn: Option<&str>,
        variant_file: Option<PathBuf>,
    ) -> PyResult<Self> {
        let position = position.map(|Number(number)| number);
        Ok(Game::new(Choice { variant, fen, position, unicorn, variant_file }.resolve(py)?).into())
    }

    /// The name of the game.
    #[getter]
    fn variant(&self) -> &'static str {
        self.game.variant().name()
    }

    /// The Unicorn's leap in Betza's letters; `None` on 8x8.
    #[getter]
    fn unicorn(&self) -> Option<String> {
        (self.position().size() == Size::Ten).then(|| self.game.variant().unicorn().to_string())
    }

    /// The number of files, and of ranks.
    #[getter]
    fn width(&self) -> u8 {
        self.position().size().width()
    }

    /// The side to move: `WHITE` or `BLACK`.
    #[getter]
    fn turn(&self) -> bool {
        self.position().turn() == Color::White
    }

    /// The number of the move, from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().fullmove_number()
    }

    /// The half-moves since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u16 {
        self.position().halfmove_clock()
    }

    /// Where a pawn can legally capture en passant, or `None`.
    #[getter]
    fn ep_square(&self) -> Option<u8> {
        self.position().en_passant().map(|square| self.number(square))
    }

    /// A new list of the moves so far.
    #[getter]
    fn move_stack(&self) -> Vec<Move> {
        Move::line(self.game.variant(), self.game.moves())
    }

    /// The legal moves, also in a game that a rule has drawn.
    #[getter]
    fn legal_moves(&self, py: Python) -> PyResult<LegalMoves> {
        let legal = self.position().legal_moves();
        let moves = legal.iter().map(|&chosen| self.export(chosen).shared(py));
        Ok(LegalMoves { moves: PyList::new(py, moves.collect::<PyResult<Vec<_>>>()?)?.unbind() })
    }

    /// Whether a move is legal here.
    fn is_legal(&self, r#move: Move) -> bool {
        r#move.find(self.position()).is_some()
    }

    /// Plays a legal move or a null move. Any other raises `IllegalMoveError`.
    fn push(&mut self, r#move: Move) -> PyResult<()> {
        self.game.play(r#move.resolve(self.position())?);
        Ok(())
    }

    /// Plays a move in standard algebraic notation, and returns it.
    fn push_san(&mut self, san: &str) -> PyResult<Move> {
        Ok(self.play(self.read_san(san)?))
    }

    /// Plays a move such as `e3e5`, and returns it.
    fn push_uci(&mut self, uci: &str) -> PyResult<Move> {
        Ok(self.play(Move::from_uci(uci)?.resolve(self.position())?))
    }

    /// The legal move that a text in standard algebraic notation names.
    fn parse_san(&self, san: &str) -> PyResult<Move> {
        Ok(self.export(self.read_san(san)?))
    }

    /// The legal move that a text such as `e3e5` names.
    fn parse_uci(&self, uci: &str) -> PyResult<Move> {
        Ok(self.export(Move::from_uci(uci)?.resolve(self.position())?))
    }

    /// Takes the last move back, and returns it. With none it raises `IndexError`.
    fn pop(&mut self) -> PyResult<Move> {
        let last = self.peek()?;
        self.game.undo();
        Ok(last)
    }

    /// The last move. With none it raises `IndexError`.
    fn peek(&self) -> PyResult<Move> {
        let last = self.game.moves().last().map(|&last| self.export(last));
        last.ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    /// A legal move in standard algebraic notation, with ranks from 1.
    fn san(&self, r#move: Move) -> PyResult<String> {
        Ok(self.position().san(r#move.resolve(self.position())?, Ranks::FromOne))
    }

    /// Moves in turn with their numbers, as in `1. e5 e6 2. Nc4`.
    fn variation_san(&self, variation: &Bound<PyAny>) -> PyResult<String> {
        let mut game = Game::new(self.position().clone());
        for chosen in variation.try_iter()? {
            game.play(chosen?.extract::<Move>()?.resolve(game.position())?);
        }
        Ok(numbered_moves(self.position(), game.moves(), Ranks::FromOne))
    }

    /// The position as a FEN. It has an en passant square only if the capture is legal.
    fn fen(&self) -> String {
        self.position().fen()
    }

    /// The first field of the FEN.
    fn board_fen(&self) -> String {
        self.position().size().fen_placement(|square| self.position().piece_at(square))
    }

    /// Sets up another position of the same game, and forgets the moves.
    fn set_fen(&mut self, py: Python, fen: &str) -> PyResult<()> {
        *self.game = Game::new(read_fen(py, &Defaults::for_variant(self.game.variant()), fen)?);
        Ok(())
    }

    /// The `Piece` on a square, which is a number or a name, or `None`.
    fn piece_at<'py>(&self, py: Python<'py>, square: Place) -> PyResult<Option<Bound<'py, PyAny>>> {
        let off_board = || raise::<TwofoldError>(format!("{} is not on this board", square.name()));
        let piece =
            self.position().piece_at(square.on(self.position().size()).ok_or_else(off_board)?);
        piece.map(|piece| piece_object(py, piece)).transpose()
    }

    /// Each `Piece` by its square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let map = PyDict::new(py);
        for (square, piece) in self.position().pieces() {
            map.set_item(self.number(square), piece_object(py, piece)?)?;
        }
        Ok(map)
    }

    /// The square of a side's king.
    fn king(&self, color: bool) -> u8 {
        self.number(self.position().king(if color { Color::White } else { Color::Black }))
    }

    /// Whether a legal move captures.
    fn is_capture(&self, r#move: Move) -> PyResult<bool> {
        Ok(self.position().captured(r#move.resolve(self.position())?).is_some())
    }

    /// Whether a legal move castles.
    fn is_castling(&self, r#move: Move) -> PyResult<bool> {
        Ok(r#move.resolve(self.position())?.kind() == MoveKind::Castle)
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: Move) -> PyResult<bool> {
        Ok(self.position().after(r#move.resolve(self.position())?).in_check())
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> bool {
        matches!(self.game.outcome(), Some(Outcome::Checkmate { .. }))
    }

    /// Whether the side to move has no move, and is not in check.
    fn is_stalemate(&self) -> bool {
        self.game.outcome() == Some(Outcome::Stalemate)
    }

    /// Whether neither side has the men to mate.
    fn is_insufficient_material(&self) -> bool {
        self.position().is_insufficient_material()
    }

    /// The `Outcome`, or `None` while the game goes on. Threefold repetition and the fifty-move
    /// rule draw at once, so `claim_draw` changes nothing.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome<'py>(
        &self,
        py: Python<'py>,
        claim_draw: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let _ = claim_draw;
        let Some(outcome) = self.game.outcome() else { return Ok(None) };
        let termination = value(py, "Termination")?.getattr(match outcome {
            Outcome::Checkmate { .. } => "CHECKMATE",
            Outcome::Stalemate => "STALEMATE",
            Outcome::InsufficientMaterial => "INSUFFICIENT_MATERIAL",
            Outcome::FiftyMoves => "FIFTY_MOVES",
            Outcome::Repetition => "THREEFOLD_REPETITION",
        })?;
        let winner = outcome.winner().map(|winner| winner == Color::White);
        value(py, "Outcome")?.call1((termination, winner)).map(Some)
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        let _ = claim_draw;
        self.game.outcome().is_some()
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, claim_draw: bool) -> &'static str {
        let _ = claim_draw;
        self.game.outcome().map_or("*", Outcome::result)
    }

    /// Another board like this one, with its moves unless `stack` is false.
    #[pyo3(signature = (*, stack = true))]
    fn copy(&self, stack: bool) -> Self {
        if stack { self.clone() } else { Game::new(self.position().clone()).into() }
    }

    /// A new board with the position before the first move.
    fn root(&self) -> Self {
        Game::new(self.game.start().clone()).into()
    }

    /// The same rules and position, however it was reached.
    fn __eq__(&self, other: PyRef<Self>) -> bool {
        self.position() == other.position()
    }

    fn __str__(&self) -> String {
        self.position().to_string()
    }

    fn __repr__(&self) -> String {
        let variant = self.game.variant();
        let unicorn = match variant.is_built_in() && !variant.has_usual_leaps() {
            true => format!(", unicorn='{}'", variant.unicorn()),
            false => String::new(),
        };
        format!("Board('{}', '{}'{unicorn})", variant.descriptor(), self.fen())
    }

    /// The picture that a notebook shows.
    fn _repr_svg_(&self) -> String {
        twofold_chess::board_svg(self.position())
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((String, String), Bound<'py, PyDict>)> {
        let keywords = PyDict::new(py);
        keywords.set_item("unicorn", self.unicorn())?;
        Ok(((self.game.variant().descriptor(), self.game.start().fen()), keywords))
    }

    /// The moves, and the attributes that a subclass has added.
    fn __getstate__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Vec<Move>, Option<Bound<'py, PyAny>>)> {
        Ok((this.borrow().move_stack(), this.getattr_opt("__dict__")?))
    }

    fn __setstate__(this: &Bound<Self>, state: (Vec<Move>, Option<Bound<PyAny>>)) -> PyResult<()> {
        let (moves, attributes) = state;
        if let Some(attributes) = attributes {
            this.getattr("__dict__")?.call_method1("update", (attributes,))?;
        }
        moves.into_iter().try_for_each(|chosen| this.borrow_mut().push(chosen))
    }
}

#[pymethods]
impl LegalMoves {
    /// How many there are.
    fn count(&self, py: Python) -> usize {
        self.__len__(py)
    }

    fn __len__(&self, py: Python) -> usize {
        self.moves.bind(py).len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.moves.bind(py).try_iter()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.moves.bind(index.py()).as_any().get_item(index)
    }

    fn __contains__(&self, r#move: &Bound<PyAny>) -> PyResult<bool> {
        self.moves.bind(r#move.py()).contains(r#move)
    }

    fn __repr__(&self, py: Python) -> String {
        format!("LegalMoves({:?})", self.moves.bind(py))
    }
}
