//! What a search takes from endgame tables: Twofold's own files first, then Syzygy, and at the
//! root also the small tables that are made in memory.

use std::thread;
use std::time::Duration;

use twofold_rules::{Geometry, Move, Position, on_board};
use twofold_tablebase::{Endings, MemoryTable, Proof, RankedMove, Tables};

use crate::allotment::Budget;
use crate::score::{DRAW, MATE, TABLEBASE_WIN};
use crate::time_manager::TimeManager;
use crate::{Control, Request};

/// What the tables say about a move at the root.
#[derive(Clone)]
pub(crate) struct Verdict {
    /// Higher for a better move. The search chooses among equals.
    pub rank: i32,
    pub score: i32,
    /// The move and the way to mate, if the score is that of a mate.
    pub mating_line: Option<Vec<Move>>,
    pub basis: Basis,
}

/// What the tables behind a verdict know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The result under the fifty-move rule, and the way to it.
    Distances,
    /// Only the result from a halfmove clock of 0. The search must find the way.
    Wdl,
}

/// The score of a node that a capture or pawn move has just led to. Later ones are never
/// reached, and their scores would depend on the halfmove clock, which keys ignore.
#[inline]
pub(crate) fn score<G: Geometry>(
    endings: &Endings,
    position: &Position<G>,
    ply: usize,
) -> Option<i32> {
    if position.halfmove_clock() > 0 {
        return None;
    }
    let Proof { sign, mate } = endings.prove(position)?;
    Some(sign * (mate.map_or(TABLEBASE_WIN, |plies| MATE - plies as i32) - ply as i32))
}

/// The candidates with their verdicts, best first, if some tables cover them all.
pub(crate) fn judge(
    endings: &Endings,
    request: &Request,
    candidates: &[Move],
    control: &Control,
) -> Option<Vec<(Move, Verdict)>> {
    let position = request.game.position();
    let Ranking { mut moves, own_tables, basis } = rank_moves(endings, request, control)?;
    moves.retain(|ranked| candidates.contains(&ranked.chosen));
    let time_manager = TimeManager::new(position, request.limits, control);
    let has_time = || !time_manager.is_out_of_time(control);

    let (mut judged, mut rank) = (Vec::new(), 0);
    for (place, next) in moves.iter().enumerate() {
        // A forced mate has its line already, so the search must not put an equal in its place.
        let is_rival = |last: &RankedMove| last.rank == next.rank && !last.is_mate_forced;
        rank -= i32::from(!moves[..place].last().is_some_and(is_rival));
        let mating_line = next.is_mate_forced.then(|| {
            let rest = own_tables.filter(|_| place < request.multi_pv.max(1) && has_time());
            let after = position.after(next.chosen);
            let rest = rest.into_iter().flat_map(|tables| tables.line_to_mate(&after));
            [next.chosen].into_iter().chain(rest.take_while(|_| has_time())).collect()
        });
        let verdict = Verdict { rank, score: root_score(next), mating_line, basis };
        judged.push((next.chosen, verdict));
    }
    Some(judged)
}

/// Asks first the tables that know most.
fn rank_moves<'a>(
    endings: &'a Endings,
    request: &Request,
    control: &Control,
) -> Option<Ranking<'a>> {
    let game = &request.game;
    let men = on_board!(game.position(), position => position.occupied().count()) as usize;
    let by_own = |tables| {
        let moves = Tables::rank_moves(tables, game).ok()?;
        Some(Ranking { moves, own_tables: Some(tables), basis: Basis::Distances })
    };
    let by_syzygy = |basis| {
        let moves = match basis {
            Basis::Distances => endings.syzygy_for(men)?.rank_moves(game)?,
            Basis::Wdl => endings.syzygy_for(men)?.rank_moves_by_wdl(game)?,
        };
        Some(Ranking { moves, own_tables: None, basis })
    };
    (Some(&*endings.own).filter(|own| !own.is_empty()).and_then(by_own))
        .or_else(|| by_syzygy(Basis::Distances))
        .or_else(|| by_own(table_in_memory(request, control)?))
        .or_else(|| by_syzygy(Basis::Wdl))
}

/// Every legal move, best first.
struct Ranking<'a> {
    moves: Vec<RankedMove>,
    /// The tables that made it, unless they were Syzygy's.
    own_tables: Option<&'a Tables>,
    basis: Basis,
}

/// The root's table, if it is one that is made in memory, and is ready in time.
fn table_in_memory(request: &Request, control: &Control) -> Option<&'static Tables> {
    let table = MemoryTable::for_position(request.game.position())?;
    let patience = patience(request, table.order());
    while table.ready().is_none() && !control.has_ended(patience) {
        thread::sleep(Duration::from_millis(1));
    }
    table.ready()
}

/// How long a move may wait for its table. Without a time limit it waits to the end, which keeps
/// the search repeatable.
///
/// A searched move may throw the win away, and once the table is there a move takes no time. So
/// the side with the men waits for as long as still leaves it the time for fifty moves, or on a
/// short clock once for half of it. A bare king has less to gain.
fn patience(request: &Request, is_first_wait: bool) -> Option<Duration> {
    let (limits, position) = (&request.limits, request.game.position());
    let is_bare = on_board!(position, position => !position.side(position.turn()).more_than_one());
    let of_clock = limits.clock.map(|clock| {
        let budget = Budget::new(clock, limits.move_overhead);
        let least = if is_first_wait { budget.usable / 2 } else { Duration::ZERO };
        budget.spare(50).max(least) / if is_bare { 8 } else { 1 }
    });
    let of_move_time =
        limits.move_time.map(|time| time.saturating_sub(limits.move_overhead) / 5 * 4);
    of_clock.into_iter().chain(of_move_time).min()
}

fn root_score(ranked: &RankedMove) -> i32 {
    let verdict = ranked.verdict;
    let score = match verdict.dtm {
        Some(plies) if ranked.is_mate_forced => MATE - plies as i32,
        _ if verdict.wdl.abs() == 2 => TABLEBASE_WIN - verdict.dtz.abs(),
        _ => DRAW,
    };
    i32::from(verdict.wdl.signum()) * score
}

#[cfg(test)]
mod tests {
    use twofold_rules::{AnyPosition, Game, Variant};

    use super::*;
    use crate::{Clock, Limits};

    #[test]
    fn the_wait_for_a_table_leaves_the_time_to_mate() {
        let wait = |turn, millis, is_first_wait| {
            let fen = format!("10/10/10/10/4k5/10/10/10/10/KBN7 {turn}");
            let game = Game::new(AnyPosition::from_fen(Variant::SYMCHESS, &fen).unwrap());
            let remaining = Duration::from_millis(millis);
            let clock = Some(Clock { remaining, increment: Duration::ZERO, moves_to_go: None });
            let limits =
                Limits { clock, move_overhead: Duration::from_millis(10), ..Limits::default() };
            patience(&Request::new(game, limits), is_first_wait).unwrap().as_millis()
        };
        assert_eq!([wait('w', 2_000, true), wait('w', 2_000, false)], [1_140; 2]);
        assert_eq!([wait('w', 610, true), wait('w', 610, false)], [300, 0]);
        assert_eq!(wait('b', 2_000, true), 142);
    }
}
