//! The exact result of a position or a move, whichever kind of table it comes from.

use twofold_rules::{AnyPosition, Game, Move};

use crate::distance::FIFTY_MOVES;

/// The result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// 2 for a win, 1 for a win that the fifty-move rule spoils, 0 for a draw; negative for losses.
    /// It takes the position's halfmove clock into account.
    pub wdl: i8,
    /// The plies to the next capture, pawn move or mate, with the sign of `wdl`. As in Syzygy it is
    /// -1 when mated, and 100 more if the rule spoils the win only after that move.
    pub dtz: i32,
    /// The plies to mate if there were no fifty-move rule. None in a draw, and from Syzygy.
    pub dtm: Option<u32>,
}

impl Verdict {
    pub(crate) const DRAW: Self = Self { wdl: 0, dtz: 0, dtm: None };
    pub(crate) const MATED: Self = Self { wdl: -2, dtz: -1, dtm: Some(0) };

    /// The verdict on a position that is not mate, from its signed distance to zeroing.
    pub(crate) fn new(dtz: i32, dtm: Option<u32>, halfmove_clock: u16) -> Self {
        let is_in_time = fits(dtz.unsigned_abs(), halfmove_clock);
        Self { wdl: dtz.signum() as i8 * if is_in_time { 2 } else { 1 }, dtz, dtm }
    }

    /// The verdict for the player of the move that led to `after`, counting that move.
    fn before_move(self, after: &AnyPosition) -> Self {
        let plies = match (after.halfmove_clock(), self.wdl.abs()) {
            (0, 1) => FIFTY_MOVES as i32 + 1,
            (0, _) => 1,
            _ if self == Self::MATED => 1,
            _ => self.dtz.abs() + 1,
        };
        Self { wdl: -self.wdl, dtz: -self.dtz.signum() * plies, dtm: self.dtm.map(|dtm| dtm + 1) }
    }
}

/// Whether so many plies can pass before the fifty-move rule ends the game.
pub(crate) fn fits(plies: u32, halfmove_clock: u16) -> bool {
    plies + u32::from(halfmove_clock) <= FIFTY_MOVES
}

/// A move with its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    /// The move.
    pub chosen: Move,
    /// The result for its player. The distances count the move itself.
    pub verdict: Verdict,
    /// Whether the mate of [`Verdict::dtm`] is sure to come before the fifty-move rule.
    pub is_mate_forced: bool,
    /// Higher for a better move. Always playing one of the highest wins every won game.
    pub rank: i32,
}

/// Ranks the legal moves of a game's position, best first, given a probe for those after them.
pub(crate) fn rank_moves<E>(
    game: &Game,
    mut probe: impl FnMut(&AnyPosition) -> Result<Verdict, E>,
) -> Result<Vec<RankedMove>, E> {
    let (position, keys) = (game.position(), game.repetition_history());
    let times_seen = |key: u64| keys.iter().filter(|&&seen| seen == key).count();
    let is_third = |next: &AnyPosition| times_seen(next.key()) >= 2;
    let has_repeated =
        times_seen(position.key()) > 0 || keys.iter().any(|&key| times_seen(key) > 1);
    let mut ranked = Vec::new();
    for chosen in position.legal_moves() {
        let after = position.after(chosen);
        let mut verdict = probe(&after)?.before_move(&after);
        let lets_opponent_repeat = || {
            has_repeated && after.legal_moves().iter().any(|&reply| is_third(&after.after(reply)))
        };
        if is_third(&after) || verdict.wdl > 0 && lets_opponent_repeat() {
            verdict = Verdict::DRAW;
        }
        let mut is_mate_forced =
            verdict.dtm.is_some_and(|dtm| dtm == 1 || fits(dtm - 1, after.halfmove_clock()));
        let rank = rank(verdict, is_mate_forced, has_repeated);
        // The game is drawn already. The rank still serves one that goes on regardless.
        if !fits(1, position.halfmove_clock()) {
            (verdict.wdl, is_mate_forced) = (verdict.wdl.signum(), false);
        }
        ranked.push(RankedMove { chosen, verdict, is_mate_forced, rank });
    }
    ranked.sort_by_key(|ranked| -ranked.rank);
    Ok(ranked)
}

/// The quickest mate among the moves that win in time can go round in circles, when the clock
/// forbids the truly quickest. So once a position has come again, zeroing comes first.
fn rank(Verdict { wdl, dtz, dtm }: Verdict, is_mate_forced: bool, has_repeated: bool) -> i32 {
    const TIER: i32 = 100_000;
    let by_mate = match wdl {
        2 => is_mate_forced || !has_repeated,
        -2 => true,
        _ => false,
    };
    match dtm.filter(|_| by_mate) {
        Some(dtm) => dtz.signum() * (3 * TIER - dtm as i32),
        None => i32::from(wdl) * TIER - dtz,
    }
}
