//! What the built-in theory says of a start, and the other side of a drill.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_analysis::theory::{Opening, outlook, sparring_move};
use twofold_analysis::{Pool, WhiteScore};
use twofold_book::Book;
use twofold_rules::pgn::Record;
use twofold_rules::workbench::PawnProtection;
use twofold_rules::{AnyPosition, Color, Game, Move, Ranks};
use twofold_session::typed_move::square_name;

use super::explorer::Tally;
use crate::message::{Place, read_record};
use crate::view::{self, Step};

/// The page shows those that the review can explain well.
const MOST_TRAPS: usize = 20;

/// A game with no moves yet.
#[derive(Deserialize, TS)]
pub struct Origin {
    pgn: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Outlook {
    /// With best play.
    score: Option<String>,
    tally: Tally,
    /// White's share of the points, and how far that may be off.
    share: Option<[f64; 2]>,
    /// The squares of those that nothing protects.
    loose_pawns: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct Theory {
    positions: usize,
    lines: Vec<TheoryLine>,
    /// Each ends with its error. The commonest comes first.
    traps: Vec<TheoryLine>,
}

#[derive(Serialize, TS)]
struct TheoryLine {
    steps: Vec<Step>,
    pgn: String,
    score: Option<String>,
}

impl Origin {
    fn open(self) -> Result<(&'static Book, AnyPosition)> {
        let start = read_record(&self.pgn)?.start;
        Ok((book_of(&start)?, start))
    }

    pub(crate) fn outlook(self) -> Result<Outlook> {
        let (book, start) = self.open()?;
        let (score, results) = outlook(book, &start);
        let sides = Color::ALL.map(|color| PawnProtection::of(&start, color));
        let loose = sides.iter().flat_map(PawnProtection::pawns);
        let loose = loose.filter(|pawn| pawn.protectors.is_empty());
        Ok(Outlook {
            score: score.map(|score| score.to_string()),
            tally: results.into(),
            share: results.white_score().zip(results.margin()).map(Into::into),
            loose_pawns: loose.map(|pawn| square_name(&start, pawn.square)).collect(),
        })
    }

    pub(crate) fn theory(self) -> Result<Theory> {
        let (book, start) = self.open()?;
        let opening = Opening::of(book, &start, usize::MAX)?;
        let first_moves = book.moves(&start);
        let main = |moves: &Vec<Move>| {
            let first = first_moves.iter().find(|known| known.chosen == moves[0]);
            let score = first.and_then(|known| known.score);
            TheoryLine::new(&start, moves, score.map(|score| WhiteScore::new(score, start.turn())))
        };
        let traps = opening.traps().into_iter().take(MOST_TRAPS).map(|trap| {
            let (moves, turn) = (trap.game.moves(), trap.game.position().turn());
            let score = trap.error.score.map(|score| WhiteScore::new(score, turn));
            TheoryLine::new(&start, &[moves, &[trap.error.chosen]].concat(), score)
        });
        Ok(Theory {
            positions: opening.positions(),
            lines: opening.main_lines().iter().map(main).collect(),
            traps: traps.collect(),
        })
    }

    /// All of it, as PGN.
    pub(super) fn study(self, pool: &Pool, ranks: Ranks) -> Result<String> {
        let (book, start) = self.open()?;
        Ok(Opening::of(book, &start, usize::MAX)?.study(pool, ranks)?.to_pgn(ranks))
    }
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Syllabus {
    #[serde(flatten)]
    origin: Origin,
    counts_from_zero: bool,
}

impl Syllabus {
    pub(super) fn write(self, pool: &Pool) -> Result<String> {
        self.origin
            .study(pool, if self.counts_from_zero { Ranks::FromZero } else { Ranks::FromOne })
    }
}

impl TheoryLine {
    fn new(start: &AnyPosition, moves: &[Move], score: Option<WhiteScore>) -> Self {
        let mut game = Game::new(start.clone());
        moves.iter().for_each(|&chosen| game.play(chosen));
        Self {
            steps: Step::line(start, moves),
            pgn: view::pgn(&Record::from_game(&game)),
            score: score.map(|score| score.to_string()),
        }
    }
}

/// None where the theory ends.
pub(crate) fn spar(place: Place) -> Result<Option<String>> {
    let game = place.game()?;
    let chosen = sparring_move(book_of(game.start())?, &game, &mut fastrand::Rng::new());
    Ok(chosen.map(|chosen| game.position().san(chosen, Ranks::FromOne)))
}

/// The page asks only about starts that have a theory, but the static site has to fetch it.
fn book_of(start: &AnyPosition) -> Result<&'static Book> {
    let book = Book::built_in_from(start);
    ensure!(
        !book.known_moves(start).is_empty(),
        "the theory of this start cannot be fetched; check the connection"
    );
    Ok(book)
}
