//! Cheversi Solitaire. The page holds a game as the text of its saved file.

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use shakmaty::{Board, Piece, Square};
use ts_rs::TS;
use twofold_cheversi::doubling::{self, Difficulty};
use twofold_cheversi::{
    Count, FullBoard, Game, Move, Puzzle, Score, attackers, commentary, saved_game,
};

use crate::view::{EMPTY, LegalMove};

#[derive(Deserialize, TS)]
pub struct Deal {
    puzzle: Wanted,
    count: String,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "Puzzle")]
enum Wanted {
    Doubling {
        difficulty: Dealing,
        /// The same one always gives the same deal.
        #[ts(optional)]
        seed: Option<u32>,
    },
    /// A deal for doubling that someone has passed on, as the first field of a FEN.
    Dealt {
        deal: String,
    },
    Maximum,
    Ladder {
        offset: Score,
    },
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
enum Dealing {
    Easy,
    Medium,
    Hard,
    /// The inventor's, which can seldom be won.
    Random,
}

impl Deal {
    pub(crate) fn begin(self) -> Result<Solitaire> {
        let count = self.count.parse()?;
        let puzzle = match self.puzzle {
            Wanted::Doubling { difficulty, seed } => {
                let seed = seed.map_or_else(|| fastrand::u64(..), u64::from);
                Puzzle::Doubling(difficulty.deal(seed, count)?)
            }
            Wanted::Dealt { deal } => Puzzle::Doubling(deal.parse().context("this is no deal")?),
            Wanted::Maximum => Puzzle::Maximum,
            Wanted::Ladder { offset } => Puzzle::Ladder { offset },
        };
        let game = Game::new(puzzle, count);
        if let &Puzzle::Ladder { offset: offset @ 1.. } = game.puzzle() {
            let advice = game.advise();
            if advice.proven && advice.solution.is_none() {
                bail!("you are at the top of the ladder: {offset:+} is impossible");
            }
        }
        Ok(Solitaire::of(&game))
    }
}

impl Dealing {
    fn deal(self, seed: u64, count: Count) -> Result<FullBoard> {
        let deal = match self {
            Self::Easy => doubling::winnable_deal(seed, count, Difficulty::Easy),
            Self::Medium => doubling::winnable_deal(seed, count, Difficulty::Medium),
            Self::Hard => doubling::winnable_deal(seed, count, Difficulty::Hard),
            Self::Random => doubling::random_deals(seed).next(),
        };
        deal.context("no deal that can be won was found: score attacks, or take a random deal")
    }
}

#[derive(Deserialize, TS)]
#[ts(rename = "SolitaireTurn")]
pub struct Turn {
    saved: String,
    action: Action,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "SolitaireAction")]
enum Action {
    Look,
    Play { moves: Vec<String> },
    Undo,
    Restart,
}

impl Turn {
    pub(crate) fn take(self) -> Result<Solitaire> {
        let mut game = read(&self.saved)?;
        match self.action {
            Action::Look => {}
            Action::Play { moves } => {
                for text in moves {
                    game.play(text.parse()?)?;
                }
            }
            Action::Undo => drop(game.undo()),
            Action::Restart => while game.undo().is_some() {},
        }
        Ok(Solitaire::of(&game))
    }
}

fn read(saved: &str) -> Result<Game> {
    saved_game::read(saved.as_bytes()).context("the Cheversi game cannot be continued")
}

#[derive(Deserialize, TS)]
pub struct Saved {
    saved: String,
}

#[derive(Serialize, TS)]
#[ts(rename = "SolitaireAdvice")]
pub struct Advice {
    words: String,
    moves: Vec<String>,
    /// The first of them, unless it lifts a colour.
    first: Option<LegalMove>,
    finish: Option<HeatMap>,
}

impl Saved {
    pub(crate) fn advise(self) -> Result<Advice> {
        let game = read(&self.saved)?;
        let advice = game.advise();
        let Some(plan) = &advice.solution else {
            let words = commentary::dead_end(&game, &advice);
            return Ok(Advice { words, moves: Vec::new(), first: None, finish: None });
        };
        Ok(Advice {
            words: commentary::prospect(&game, plan.score, advice.proven),
            moves: plan.moves.iter().map(Move::to_string).collect(),
            first: plan.moves.first().copied().and_then(gesture),
            finish: Some(HeatMap::of(&plan.board, game.count())),
        })
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "SolitaireBoard")]
struct HeatMap {
    board: String,
    /// The attackers of each square on which an attack scores.
    heat: Vec<Option<usize>>,
    score: Score,
}

impl HeatMap {
    fn of(board: &Board, count: Count) -> Self {
        let letter = |square| board.piece_at(square).map_or(EMPTY, Piece::char);
        let scores = |square| count.includes_occupied() || !board.occupied().contains(square);
        let heat =
            |square| Some(attackers(board, square)).filter(|&number| number > 0 && scores(square));
        Self {
            board: Square::ALL.into_iter().map(letter).collect(),
            heat: Square::ALL.map(heat).to_vec(),
            score: count.score(board),
        }
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Solitaire {
    #[serde(flatten)]
    map: HeatMap,
    saved: String,
    #[ts(type = r#""doubling" | "maximum" | "ladder""#)]
    version: &'static str,
    /// In the first version, the board as it was dealt.
    deal: Option<String>,
    /// The rung of the ladder.
    offset: Score,
    count: &'static str,
    goal: Score,
    hand: String,
    /// The squares of the pieces that have made their one move.
    moved: Vec<String>,
    legal: Vec<LegalMove>,
    move_count: usize,
    awaits_lift: bool,
    is_won: bool,
    /// Which pieces can no longer make their move.
    trapped: Option<String>,
    ending: Option<String>,
}

impl Solitaire {
    fn of(game: &Game) -> Self {
        let (version, deal, offset) = match game.puzzle() {
            Puzzle::Doubling(deal) => ("doubling", Some(deal.to_string()), 0),
            Puzzle::Maximum => ("maximum", None, 0),
            &Puzzle::Ladder { offset } => ("ladder", None, offset),
        };
        let landing =
            |played| if let Move::Step(_, to) = played { Some(to.to_string()) } else { None };
        Self {
            map: HeatMap::of(game.board(), game.count()),
            saved: saved_game::write(game),
            version,
            deal,
            offset,
            count: game.count().name(),
            goal: game.goal(),
            hand: game.hand().into_iter().map(Piece::char).collect(),
            moved: game.moves().filter_map(landing).collect(),
            legal: legal_moves(game),
            move_count: game.moves().len(),
            awaits_lift: matches!(game.puzzle(), Puzzle::Doubling(_)) && game.moves().len() == 0,
            is_won: game.is_won(),
            trapped: commentary::trapped(game),
            ending: game.is_over().then(|| commentary::result(game)),
        }
    }
}

fn legal_moves(game: &Game) -> Vec<LegalMove> {
    let mut hand = game.hand();
    hand.dedup();
    let placements =
        hand.into_iter().flat_map(|piece| Square::ALL.map(|to| Move::Place(piece, to)));
    let steps =
        game.unmoved().into_iter().flat_map(|from| Square::ALL.map(|to| Move::Step(from, to)));
    let mut trial = game.clone();
    let is_legal = |&wanted: &Move| trial.play(wanted).is_ok() && trial.undo().is_some();
    placements.chain(steps).filter(is_legal).filter_map(gesture).collect()
}

/// A piece in hand comes from `@` and its letter.
fn gesture(chosen: Move) -> Option<LegalMove> {
    let (from, to) = match chosen {
        Move::Lift(_) => return None,
        Move::Place(piece, to) => (format!("@{}", piece.char()), to),
        Move::Step(from, to) => (from.to_string(), to),
    };
    Some(LegalMove { from, to: to.to_string(), san: chosen.to_string(), promotion: None })
}
