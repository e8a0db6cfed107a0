//! What the better line and the punishment of a move win, and by which motifs.

use twofold_engine::Score;
use twofold_rules::Move;

use super::judgement::fall;
use crate::tactics::board::Board;
use crate::tactics::material::{Gain, Trade, lead};
use crate::tactics::{Course, Reasons};
use crate::{Motif, ReviewedMove};

/// The lines around a move.
pub struct Evidence<'a> {
    pub reviewed: &'a ReviewedMove,
    pub better: Course,
    /// The move and its punishment.
    pub played: Course,
    pub punishment: Course,
    /// What the better line wins, and what the move and its punishment lose.
    pub won: Option<Gain>,
    pub lost: Option<Gain>,
    /// The mover's material after the better line and after the punishment, against that before.
    pub balances: [i32; 2],
    /// Whether the better line begins by taking back.
    is_unanswered: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(
        reviewed: &'a ReviewedMove,
        previous: Option<&ReviewedMove>,
        answer: &[Move],
    ) -> Self {
        let better = Course::new(&reviewed.position, reviewed.finding.best_line());
        let played = Course::new(&reviewed.position, &[&[reviewed.played], answer].concat());
        let is_unanswered = previous.is_some_and(|last| {
            let course = Course::new(&last.position, &[last.played, better.moves[0]]);
            course.captures(0) && course.takes_mover(1)
        });
        let mover = played.side();
        let gains = [&better, &played].map(|line| [mover, !mover].map(|side| Gain::of(line, side)));
        let balances = gains.each_ref().map(|gains| match gains {
            [Some(gain), None] => gain.pawns(),
            [None, Some(loss)] => -loss.pawns(),
            _ => 0,
        });
        let ([[won, _], [_, lost]], punishment) = (gains, played.part(1, usize::MAX));
        Self { reviewed, better, played, punishment, won, lost, balances, is_unanswered }
    }

    /// Why the punishment wins, and in how many plies.
    pub fn punishing(&self) -> (Reasons, usize) {
        let [kept, left] = self.balances;
        // An even trade leaves nothing hanging.
        let is_trade = self.played.takes_mover(1)
            && Trade::of(&self.played, 2, self.played.side()).balance() >= 0;
        if self.reviewed.score.is_forced_win(self.punishment.side()) {
            return (Reasons::for_mate(&self.punishment, is_trade.into()), 0);
        }
        // Taking back wins nothing, so a gain is counted from before the move if it begins so.
        let first = usize::from(!self.played.takes_mover(1));
        match Gain::of(&self.played.part(first, usize::MAX), self.punishment.side()) {
            Some(gain) if kept > left || gain.pawns() > 1 => {
                let plies = gain.plies + first - 1;
                (Reasons::for_gain(&self.punishment.part(0, plies), is_trade.into()), plies)
            }
            _ => Default::default(),
        }
    }

    /// Why the better line wins, and in how many plies.
    pub fn missed(&self) -> (Reasons, usize) {
        let (mover, best) = (self.better.side(), self.reviewed.best_score());
        let [kept, left] = self.balances;
        if best.is_forced_win(mover) {
            return (Reasons::for_mate(&self.better, self.is_unanswered.into()), 0);
        }
        if self.is_unanswered && kept > left.max(0) && self.leaves_untaken() {
            return (Reasons::bare(Motif::Recapture), 0);
        }
        let ahead = kept.min(lead(&self.reviewed.position, mover) + kept);
        let is_won = !self.is_unanswered && !is_compensated(ahead, best.for_side(mover));
        match self.won.as_ref().filter(|gain| is_won && self.is_at_stake(gain, kept - left)) {
            Some(gain) => (Reasons::for_gain(&self.better.part(0, gain.plies), 0), gain.plies),
            None if self.leaves_loose_piece() => (Reasons::bare(Motif::HangingPiece), 0),
            None => Default::default(),
        }
    }

    /// Whether the two lines differ by about this gain, in material and in score. If not, it comes
    /// either way, or there is play for it.
    pub fn is_at_stake(&self, gain: &Gain, difference: i32) -> bool {
        2 * difference > gain.pawns() && fall(self.reviewed) >= 30 * gain.pawns().min(4)
    }

    /// Whether the best move takes a man that the move played, and the next, leave alone.
    fn leaves_untaken(&self) -> bool {
        let takes_it = |ply: usize| {
            let victim = self.played.trace(self.played.moves[ply].to(), ply, 0);
            self.played.captures(ply) && victim == Some(self.better.moves[0].to())
        };
        self.better.captures(0) && !self.played.own_plies().take(2).any(takes_it)
    }

    fn leaves_loose_piece(&self) -> bool {
        let (position, square) = (&self.reviewed.position, self.better.moves[0].to());
        position.worth(square) > 1
            && position.attackers(square, !position.turn()).is_empty()
            && !self.played.captures(0)
            && self.leaves_untaken()
    }
}

/// Whether the score gives less than half their worth to pawns that put a side ahead. It has then
/// accepted a gambit, and won nothing.
fn is_compensated(pawns: i32, score: Score) -> bool {
    pawns > 0 && score < Score::Centipawns(50 * pawns)
}
