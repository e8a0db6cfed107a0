//! Syzygy endgame tablebases, for the 8x8 board.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use shakmaty::Chess;
use shakmaty_syzygy::{AmbiguousWdl, Dtz, MaybeRounded, SyzygyError, Tablebase};
use twofold_rules::{AnyPosition, Game, Geometry, Position, Variant};

use crate::verdict::rank_moves;
use crate::{RankedMove, Verdict};

/// How many positions one question may search to find out whether a rounded distance is exact.
const MOST_AMBIGUOUS_POSITIONS: usize = 400;

/// The Syzygy tables of one or more folders.
pub struct Syzygy {
    tables: Tablebase<Chess>,
    count: usize,
    problems: Mutex<Problems>,
}

#[derive(Default)]
struct Problems {
    unreported: Vec<SyzygyProblem>,
    /// A search meets the same bad table thousands of times.
    seen: HashSet<String>,
}

/// Something that is wrong with Syzygy tables.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SyzygyProblem {
    #[error("skipped the Syzygy tables in {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("there are no Syzygy tables in \"{0}\"")]
    Empty(String),
    #[error("cannot read the tablebases in {}: {cause}", path.display())]
    AllUnreadable { path: PathBuf, cause: io::Error },
    #[error("a Syzygy probe failed: {0}")]
    Probe(String),
}

impl Syzygy {
    /// Opens the folders of a list that is written as `PATH` is. Bad folders and files are skipped,
    /// and left for [`Syzygy::take_problems`], unless that leaves no table.
    pub fn open(paths: &str) -> Result<Self, SyzygyProblem> {
        let empty = || SyzygyProblem::Empty(paths.to_owned());
        let tables: Option<Tablebase<Chess>> = cfg_select! {
            any(unix, windows) => Some(Tablebase::new()),
            _ => None,
        };
        let mut opened =
            Self { tables: tables.ok_or_else(empty)?, count: 0, problems: Mutex::default() };
        for path in std::env::split_paths(paths).filter(|path| !path.as_os_str().is_empty()) {
            if let Err(cause) = opened.add_folder(&path) {
                opened.report(SyzygyProblem::Unreadable { path, cause });
            }
        }
        if opened.count > 0 {
            return Ok(opened);
        }
        Err(match opened.take_problems().into_iter().next() {
            Some(SyzygyProblem::Unreadable { path, cause }) => {
                SyzygyProblem::AllUnreadable { path, cause }
            }
            _ => empty(),
        })
    }

    fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            match self.tables.add_file(&path) {
                Ok(()) => self.count += 1,
                // Its name is not that of a table.
                Err(cause) if cause.kind() == io::ErrorKind::InvalidInput => {}
                Err(cause) => self.report(SyzygyProblem::Unreadable { path, cause }),
            }
        }
        Ok(())
    }

    /// The most men, kings included, that any table has.
    pub fn max_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    /// The number of files.
    pub fn table_count(&self) -> usize {
        self.count
    }

    /// The folders and files that were skipped and the probes that have failed since the last
    /// call. Each is reported once.
    pub fn take_problems(&self) -> Vec<SyzygyProblem> {
        std::mem::take(&mut self.problems().unreported)
    }

    /// The result at the position's halfmove clock.
    pub fn verdict(&self, position: &AnyPosition) -> Option<Verdict> {
        self.exact_verdict(position, &mut HashMap::new())
    }

    /// Every legal move, best first, if there are DTZ tables for them all. A capture or pawn move
    /// needs only the WDL table.
    pub fn rank_moves(&self, game: &Game) -> Option<Vec<RankedMove>> {
        self.dtz(game.position())?;
        let mut searched = HashMap::new();
        let mut probe = |after: &AnyPosition| match after.halfmove_clock() {
            0 => self.verdict_from_wdl(after),
            _ => self.exact_verdict(after, &mut searched),
        };
        rank_moves(game, |after| probe(after).ok_or(())).ok()
    }

    /// Every legal move, best first, if there are WDL tables for them all. Those know no distances,
    /// so each verdict has the shortest, and a win may yet come too late for the fifty-move rule.
    pub fn rank_moves_by_wdl(&self, game: &Game) -> Option<Vec<RankedMove>> {
        rank_moves(game, |after| self.verdict_from_wdl(after).ok_or(())).ok()
    }

    /// The result if the next move is a capture, a pawn move or mate.
    fn verdict_from_wdl(&self, position: &AnyPosition) -> Option<Verdict> {
        if position.in_check() && position.legal_moves().is_empty() {
            return Some(Verdict::MATED);
        }
        if position.is_insufficient_material() {
            return Some(Verdict::DRAW);
        }
        let wdl = self.checked(
            self.tables
                .probe_wdl_after_zeroing(&as_chess(position.to_shakmaty(), position.variant())?),
        )?;
        Some(Verdict::new(Dtz::before_zeroing(wdl).0, None, position.halfmove_clock()))
    }

    /// 1, 0 or -1, for a position whose halfmove clock is 0.
    pub(crate) fn probe_after_zeroing<G: Geometry>(&self, position: &Position<G>) -> Option<i32> {
        Some(
            self.checked(
                self.tables.probe_wdl_after_zeroing(&as_chess(
                    position.to_shakmaty(),
                    position.variant(),
                )?),
            )? as i32
                / 2,
        )
    }

    fn dtz(&self, position: &AnyPosition) -> Option<MaybeRounded<Dtz>> {
        self.checked(self.tables.probe_dtz(&as_chess(position.to_shakmaty(), position.variant())?))
    }

    /// A stored distance may be one ply short. Where that ply decides the game, a search of the
    /// best moves settles it; if it takes too long, the win does not count as proven.
    fn exact_verdict(
        &self,
        position: &AnyPosition,
        searched: &mut HashMap<u64, bool>,
    ) -> Option<Verdict> {
        let (moves, clock) = (position.legal_moves(), position.halfmove_clock());
        let dtz = self.dtz(position)?;
        if moves.is_empty() {
            return Some(if position.in_check() { Verdict::MATED } else { Verdict::DRAW });
        }
        let stored = dtz.ignore_rounding().0;
        if AmbiguousWdl::from_dtz_and_halfmoves(dtz, clock.into()).is_unambiguous() {
            return Some(Verdict::new(stored, None, clock));
        }
        // The clock of an ambiguous position follows from its distance, so its key is enough.
        if !searched.contains_key(&position.key()) && searched.len() < MOST_AMBIGUOUS_POSITIONS {
            searched.insert(position.key(), false);
            let mut is_decided = |&chosen: &_| {
                let reply = self.exact_verdict(&position.after(chosen), searched);
                reply.is_some_and(|reply| i32::from(reply.wdl) == -2 * stored.signum())
            };
            let is_exact = match stored > 0 {
                true => moves.iter().any(&mut is_decided),
                false => moves.iter().all(&mut is_decided),
            };
            searched.insert(position.key(), is_exact);
        }
        let is_exact = searched.get(&position.key()) == Some(&true);
        Some(Verdict::new(stored + i32::from(!is_exact) * stored.signum(), None, clock))
    }

    /// A position that no table covers is no fault; a table that cannot be read is.
    fn checked<T>(&self, probed: Result<T, SyzygyError>) -> Option<T> {
        if let Err(error @ SyzygyError::ProbeFailed { .. }) = &probed {
            self.report(SyzygyProblem::Probe(error.to_string()));
        }
        probed.ok()
    }

    fn report(&self, problem: SyzygyProblem) {
        let mut problems = self.problems();
        if problems.seen.insert(problem.to_string()) {
            problems.unreported.push(problem);
        }
    }

    fn problems(&self) -> MutexGuard<'_, Problems> {
        self.problems.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Syzygy knows only the promotions of chess.
fn as_chess(position: Option<Chess>, variant: Variant) -> Option<Chess> {
    let is_usual = variant.promotions() == Variant::CHESS.promotions();
    position.filter(|position| is_usual || shakmaty::Position::board(position).pawns().is_empty())
}
