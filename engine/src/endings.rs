//! What a search takes from endgame tables: Twofold's own files first, then Syzygy, and at the
//! root also the small tables that are made in memory.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use twofold_rules::{AnyPosition, Game, Geometry, Move, Position, on_board};
use twofold_tablebase::{MAX_MEN, MemoryTable, Proof, RankedMove, Syzygy, Tables};

use crate::score::{DRAW, MATE, TABLEBASE_WIN};
use crate::{Control, Limits, Request, Skill, TablebaseResult, Tablebases};

/// The tables that an engine has been given.
#[derive(Clone, Default)]
pub(crate) struct Endings {
    pub tables: Option<Arc<Tables>>,
    pub syzygy: Option<Arc<Tablebases>>,
    /// The most men of a position that is looked up in Syzygy.
    pub syzygy_limit: Option<usize>,
}

/// What the tables say about a move at the root.
#[derive(Clone)]
pub(crate) struct Verdict {
    /// Higher for a better move. The search chooses among equals.
    pub rank: i32,
    pub score: i32,
    /// The move and the way to mate, if the score is that of a mate.
    pub mating_line: Option<Vec<Move>>,
}

impl Endings {
    /// The tables for one search. A weakened engine plays its own endings.
    pub fn usable(&self, skill: Skill) -> Self {
        let tables =
            self.tables.clone().filter(|tables| !tables.is_empty() && skill == Skill::FULL);
        Self { tables, syzygy: self.syzygy.clone(), ..*self }
    }

    fn syzygy_for(&self, men: usize) -> Option<&Syzygy> {
        let Tablebases(syzygy) = &**self.syzygy.as_ref()?;
        (men <= syzygy.max_pieces().min(self.syzygy_limit.unwrap_or(men))).then_some(syzygy)
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_none() && self.syzygy.is_none()
    }

    /// The score of a node that a capture or pawn move has just led to. Later ones are never
    /// reached, and their scores would depend on the halfmove clock, which keys ignore.
    #[inline]
    pub fn score<G: Geometry>(&self, position: &Position<G>, ply: usize) -> Option<i32> {
        if position.halfmove_clock() > 0 {
            return None;
        }
        let men = position.occupied().count() as usize;
        let own = self
            .tables
            .as_ref()
            .filter(|_| men <= MAX_MEN)
            .and_then(|tables| tables.prove(position));
        let Proof { sign, mate } = own.or_else(|| {
            Some(Proof { sign: self.syzygy_for(men)?.probe_after_zeroing(position)?, mate: None })
        })?;
        Some(sign * (mate.map_or(TABLEBASE_WIN, |plies| MATE - plies as i32) - ply as i32))
    }

    /// What the files say about a position, at its halfmove clock.
    pub fn result(&self, position: &AnyPosition) -> Option<TablebaseResult> {
        let own = self.usable(Skill::FULL).tables.and_then(|tables| tables.probe(position).ok());
        own.or_else(|| self.syzygy.as_ref()?.0.verdict(position)).map(TablebaseResult::new)
    }

    /// The bad files and failed probes since the last call.
    pub fn take_problems(&self) -> Vec<String> {
        let own = self.tables.iter().flat_map(|tables| tables.take_problems());
        let syzygy = self.syzygy.iter().flat_map(|syzygy| syzygy.take_problems());
        own.map(|problem| problem.to_string()).chain(syzygy).collect()
    }

    /// The candidates with their verdicts, best first, if some tables cover them all.
    pub fn judge(
        &self,
        request: &Request,
        candidates: &[Move],
        control: &Control,
    ) -> Option<Vec<(Move, Verdict)>> {
        let position = request.game.position();
        let men = on_board!(position, position => position.occupied().count()) as usize;
        let patience = patience(&request.limits, men);
        let has_time = || {
            let is_late =
                control.time_on_clock().zip(patience).is_some_and(|(used, most)| used >= most);
            !is_late && !control.is_stopped()
        };
        let (mut ranked, tables) = self.rank_moves(request, men, has_time)?;
        ranked.retain(|ranked| candidates.contains(&ranked.chosen));

        let (mut judged, mut rank) = (Vec::new(), 0);
        for (place, next) in ranked.iter().enumerate() {
            // A forced mate has its line already, so the search must not put an equal in its place.
            let is_rival = |last: &RankedMove| last.rank == next.rank && !last.is_mate_forced;
            rank -= i32::from(!ranked[..place].last().is_some_and(is_rival));
            let mating_line = next.is_mate_forced.then(|| {
                let rest = tables.filter(|_| place < request.lines.max(1) && has_time());
                let after = position.after(next.chosen);
                let rest = rest.into_iter().flat_map(|tables| tables.line_to_mate(&after));
                [next.chosen].into_iter().chain(rest.take_while(|_| has_time())).collect()
            });
            judged.push((next.chosen, Verdict { rank, score: root_score(next), mating_line }));
        }
        Some(judged)
    }

    /// Every move ranked, and the tables that did it unless they were Syzygy's.
    fn rank_moves(
        &self,
        request: &Request,
        men: usize,
        has_time: impl Fn() -> bool,
    ) -> Option<(Vec<RankedMove>, Option<&Tables>)> {
        fn rank_with<'a>(
            tables: &'a Tables,
            game: &Game,
        ) -> Option<(Vec<RankedMove>, Option<&'a Tables>)> {
            Some((tables.rank_moves(game).ok()?, Some(tables)))
        }
        let game = &request.game;
        let from_memory = || {
            let table = MemoryTable::for_position(game.position())
                .filter(|_| request.skill == Skill::FULL)?;
            while table.poll().is_none() && has_time() {
                thread::sleep(Duration::from_millis(1));
            }
            rank_with(table.poll()?, game)
        };
        (self.tables.as_ref().and_then(|tables| rank_with(tables, game)))
            .or_else(|| Some((self.syzygy_for(men)?.rank_moves(game)?, None)))
            .or_else(from_memory)
    }
}

/// How long a move may wait for a table or a line. Without a time limit it waits to the end, which
/// keeps the search repeatable. A table of four men may take several moves, and each of those
/// needs time for its search.
fn patience(limits: &Limits, men: usize) -> Option<Duration> {
    let spare = |time: Duration| time.saturating_sub(limits.move_overhead);
    let of_clock =
        limits.clock.map(|clock| spare(clock.remaining) / if men < MAX_MEN { 10 } else { 100 });
    let of_move_time = limits.move_time.map(|time| spare(time) / 5 * 4);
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
