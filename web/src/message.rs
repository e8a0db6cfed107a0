//! What the page sends, and the envelope of what comes back. `messages.d.ts` is generated from
//! these types.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use twofold_rules::pgn::{Defaults, Reader, Record};
use twofold_rules::{Color, Game, Variant};
use twofold_session::{MoveTree, NodeId};

use crate::handler::{
    correspondence, design, explorer, lesson, open, play, puzzles, rating, reconcile, review,
    search, solitaire, start, study, theory,
};

/// More moves than this, with those of the variations, are too many to draw.
const MOST_MOVES: usize = 10_000;

/// A request that is answered at once.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Question {
    /// The variants and levels.
    Catalogue,
    /// A start position, or why there is none.
    Start(start::Setup),
    /// A game to play.
    NewGame(play::NewGame),
    /// A game in play, after an action.
    Play(play::Turn),
    /// Which of two versions of a game in play to keep.
    Reconcile(reconcile::Versions),
    /// A game that a friend has sent.
    Receive(correspondence::Letter),
    /// The person's rating after some games.
    Rate(rating::Career),
    /// The review of a game, from what was stored of it.
    Recall(review::Recollection),
    /// One analysis with the changes of two versions.
    Merge(reconcile::Versions),
    /// A game's PGN with its ranks numbered as on the board.
    Renumber(study::Whole),
    /// A game under study, after a change.
    Edit(study::Change),
    /// What is known of a position without a search.
    Facts(Place),
    /// The moves of a position in the person's own book.
    Explore(explorer::Lookup),
    /// A start's score and results.
    Outlook(theory::Origin),
    /// A start's main lines and traps.
    Theory(theory::Origin),
    /// The other side's move in a drill.
    Spar(Place),
    /// The puzzles that ship for a game.
    Puzzles(puzzles::PuzzleShelf),
    /// One of them.
    Pose(puzzles::PuzzleChoice),
    /// A game's parts, for the designer's screen.
    Blueprint(design::Model),
    /// The game that such parts make, or why there is none.
    Design(design::Blueprint),
    /// The games of a variant file.
    Variants(design::VariantUpload),
    /// A piece's moves on the small board.
    Lesson(lesson::Lesson),
    /// A game of Cheversi, after an action.
    Solitaire(solitaire::Turn),
}

/// A request that takes a while, may report its progress, and can be stopped.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Job {
    /// The engine's move in a game in play.
    Reply(play::Moment),
    /// A good move for the person.
    Hint(play::Moment),
    /// Whether the engine accepts a draw.
    OfferDraw(play::Moment),
    /// The best lines of a position.
    Analyse(search::Analysis),
    /// The review of a game's main line.
    Review(review::Subject),
    /// A part of a review, for a host whose workers share no memory.
    Survey(review::Survey),
    /// The verdict on one move.
    Judge(review::Attempt),
    /// The games or positions of a file.
    Open(open::Upload),
    /// A book of the person's games.
    Gather(explorer::Gathering),
    /// A start's whole theory as PGN.
    Syllabus(theory::Syllabus),
    /// Whether a game is any good.
    Examine(design::Inquiry),
    /// A new game of Cheversi.
    Deal(solitaire::Deal),
    /// A finish for a game of Cheversi.
    Advise(solitaire::Saved),
    /// Building the table that a position needs.
    BuildTable(Place),
    /// A search to a fixed depth, which only tests and benchmarks ask for.
    Bench(search::Bench),
}

impl Job {
    /// Whether it is short, and play cannot go on without it.
    pub fn is_urgent(&self) -> bool {
        matches!(self, Self::Reply(_) | Self::OfferDraw(_) | Self::Open(_) | Self::Deal(_))
    }
}

/// A message to the page. A request gets any number of `progress`, and then `done` or `error`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Reply {
    Progress(Value),
    Done(Value),
    Error(String),
}

impl Reply {
    pub fn last(outcome: Result<Value>) -> Self {
        outcome.map_or_else(|error| Self::Error(format!("{error:#}")), Self::Done)
    }
}

pub fn json(view: impl Serialize) -> Value {
    serde_json::to_value(view).expect("every map in a message has text for its keys")
}

#[derive(Clone, Copy, Deserialize, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        color.pick(Self::White, Self::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::ALL[side as usize]
    }
}

/// A variant's descriptor, with the Unicorn of a built-in one in Betza's letters.
#[derive(Deserialize, TS)]
pub struct Rules {
    variant: String,
    unicorn: String,
}

impl Rules {
    pub fn variant(&self) -> Result<Variant> {
        let variant: Variant = self.variant.parse()?;
        Ok(if variant.is_built_in() {
            variant.with_unicorn(self.unicorn.trim().parse()?)
        } else {
            variant
        })
    }
}

/// A position, with all of the game around it so that repetitions count.
#[derive(Deserialize, TS)]
pub struct Place {
    pub(crate) pgn: String,
    pub(crate) node: NodeId,
}

impl Place {
    /// A tree that has this node.
    pub(crate) fn tree(&self) -> Result<MoveTree> {
        let tree = read_tree(&self.pgn)?;
        ensure!(self.node < tree.nodes().len(), "the game has no move {}", self.node);
        Ok(tree)
    }

    pub(crate) fn game(&self) -> Result<Game> {
        Ok(self.tree()?.game(self.node))
    }
}

pub fn read_record(pgn: &str) -> Result<Record> {
    let mut games = Reader::new(pgn.as_bytes(), Defaults::default());
    let mut record = games.next().context("there is no game")??.record;
    check_length(record.main_line.plies.len())?;
    record.forget_numbering();
    Ok(record)
}

pub fn read_tree(pgn: &str) -> Result<MoveTree> {
    let tree = MoveTree::new(read_record(pgn)?);
    check_length(tree.nodes().len() - 1)?;
    Ok(tree)
}

pub fn check_length(moves: usize) -> Result<()> {
    ensure!(moves <= MOST_MOVES, "the game is over the limit of {MOST_MOVES} half-moves");
    Ok(())
}
