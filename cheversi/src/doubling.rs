//! Version I: lift one colour of a random deal, and put it back to double the count.

use std::ops::RangeInclusive;

use shakmaty::{Board, Color, Piece};

use crate::board::army;
use crate::search::{self, Slot, Task};
use crate::{Count, FullBoard, Move, Score, Solution};

/// How many random deals [`winnable_deal`] tries.
pub const DEALS_TRIED: usize = 2_000_000;

/// The exact solution of a deal.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The count as dealt.
    pub score: Score,
    /// The best that can be done by lifting the white pieces.
    pub white: Solution,
    /// The best that can be done by lifting the black pieces.
    pub black: Solution,
}

impl Analysis {
    /// The better colour's solution; White's if they tie.
    pub fn best(&self) -> &Solution {
        if self.black.score > self.white.score { &self.black } else { &self.white }
    }

    /// Whether the count can be doubled.
    pub fn is_winnable(&self) -> bool {
        self.best().score >= 2 * self.score
    }
}

/// How far from perfect a player may be and still win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    /// Perfect play passes the goal by 16 or more.
    Easy,
    /// Perfect play passes the goal by 6 to 15.
    Medium,
    /// Perfect play passes the goal by 5 at most.
    Hard,
}

impl Difficulty {
    fn margins(self) -> RangeInclusive<Score> {
        match self {
            Self::Easy => 16..=Score::MAX,
            Self::Medium => 6..=15,
            Self::Hard => 0..=5,
        }
    }
}

/// The inventor's deals, unfiltered and without end. A seed always gives the same ones.
pub fn random_deals(seed: u64) -> impl Iterator<Item = FullBoard> {
    let mut generator = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || FullBoard::random(&mut generator))
}

/// The first of the seed's [`random_deals`] that is proved winnable at this difficulty, unless
/// there is none among the first [`DEALS_TRIED`].
pub fn winnable_deal(seed: u64, count: Count, difficulty: Difficulty) -> Option<FullBoard> {
    let margins = difficulty.margins();
    random_deals(seed).take(DEALS_TRIED).find(|deal| {
        let goal = 2 * count.score(deal.board());
        can_reach(deal, count, goal + margins.start())
            && margins.contains(&(solve(deal, count).best().score - goal))
    })
}

/// Whether lifting either colour can bring the count to `goal` or more. This is exact, and much
/// quicker than [`solve`] when the goal is far off.
pub fn can_reach(deal: &FullBoard, count: Count, goal: Score) -> bool {
    let deal = deal.board();
    goal <= crate::maximum::proven_maximum(count)
        && Color::ALL.into_iter().any(|color| {
            search::can_reach(&task(deal, &without(deal, color), army(color), count), goal)
        })
}

/// Finds the highest count that each colour can reach.
pub fn solve(deal: &FullBoard, count: Count) -> Analysis {
    let deal = deal.board();
    let lift = |color| {
        let mut solution = finish(deal, &without(deal, color), army(color).collect(), count);
        solution.moves.insert(0, Move::Lift(color));
        solution
    };
    Analysis { score: count.score(deal), white: lift(Color::White), black: lift(Color::Black) }
}

/// The best way to put `hand` on `board`.
pub(crate) fn finish(deal: &Board, board: &Board, hand: Vec<Piece>, count: Count) -> Solution {
    search::best(&task(deal, board, hand, count))
}

pub(crate) fn without(board: &Board, color: Color) -> Board {
    let mut rest = board.clone();
    board.by_color(color).for_each(|square| rest.discard_piece_at(square));
    rest
}

fn task(deal: &Board, board: &Board, hand: impl IntoIterator<Item = Piece>, count: Count) -> Task {
    let slot = |piece| Slot { piece, origin: None, squares: !deal.by_piece(piece) };
    Task::new(count, board.clone(), hand.into_iter().map(slot))
}
