//! The `go` command.

use std::time::Duration;

use twofold_engine::{Clock, Limits};
use twofold_rules::{Color, Game, MAX_PERFT_DEPTH, Move, Ranks, excerpt};

use super::answer_with_no_move;
use super::output::error;
use crate::controller::{Answer, Controller, Release, Work};
use crate::text::Number;

const FLAGS: [&str; 3] = ["infinite", "ponder", "searchmoves"];
const LIMITS: [&str; 10] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft"];
/// A line of nonsense gets a few errors, not one for each word.
const MOST_PROBLEMS: usize = 5;

/// What a `go` asks for, before it is applied to a position.
#[derive(Default)]
pub(super) struct GoCommand<'line> {
    /// All but the clock, which depends on the side to move.
    limits: Limits,
    times: [Option<Duration>; 2],
    increments: [Option<Duration>; 2],
    moves_to_go: Option<u32>,
    search_moves: Vec<&'line str>,
    perft: Option<u32>,
    is_infinite: bool,
    is_pondering: bool,
}

impl<'line> GoCommand<'line> {
    /// Reads what it can, and says what it could not.
    pub(super) fn parse(arguments: &'line str) -> (Self, Vec<String>) {
        let is_value = |word: &&str| !FLAGS.contains(word) && !LIMITS.contains(word);
        let (mut order, mut problems) = (Self::default(), Vec::new());
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            match word {
                "infinite" => order.is_infinite = true,
                "ponder" => order.is_pondering = true,
                "searchmoves" => {
                    order.search_moves.extend(std::iter::from_fn(|| words.next_if(is_value)));
                }
                _ if LIMITS.contains(&word) => {
                    let value = words.next_if(is_value).unwrap_or_default();
                    match Number::parse(value) {
                        Some(number) => order.set_limit(word, number),
                        None => problems
                            .push(format!("go {word} needs a number, not \"{}\"", excerpt(value))),
                    }
                }
                _ => problems.push(format!("go does not know \"{}\"", excerpt(word))),
            }
            problems.truncate(MOST_PROBLEMS);
        }
        // A misspelt limit must not start a search that never ends.
        if !problems.is_empty() && !order.has_limit() {
            order.limits.depth = Some(1);
        }
        (order, problems)
    }

    fn set_limit(&mut self, name: &str, number: Number) {
        let time = Some(number.times(Duration::from_millis(1)));
        match name {
            "wtime" => self.times[Color::White.index()] = time,
            "btime" => self.times[Color::Black.index()] = time,
            "winc" => self.increments[Color::White.index()] = time,
            "binc" => self.increments[Color::Black.index()] = time,
            "movetime" => self.limits.move_time = time,
            "movestogo" => self.moves_to_go = Some(number.small_count()).filter(|&moves| moves > 0),
            "depth" => self.limits.depth = Some(number.small_count().max(1)),
            "mate" => self.limits.mate = Some(number.small_count().max(1)),
            "nodes" => self.limits.nodes = Some(number.count().max(1)),
            _ => self.perft = Some(number.small_count()),
        }
    }

    fn has_limit(&self) -> bool {
        !self.limits.is_unlimited() || self.clock(Color::White).is_some()
    }

    /// The mover's clock. If its time is missing, the other side's is used rather than no limit.
    fn clock(&self, mover: Color) -> Option<Clock> {
        let (ours, theirs) = (mover.index(), (!mover).index());
        let increment_only = self.increments[ours].or(self.increments[theirs]);
        let fallback = increment_only.filter(|_| self.limits.is_unlimited());
        Some(Clock {
            remaining: self.times[ours].or(self.times[theirs]).or(fallback)?,
            increment: self.increments[ours].unwrap_or_default(),
            moves_to_go: self.moves_to_go,
        })
    }

    pub(super) fn release(&self) -> Release {
        if self.perft.is_some() {
            Release::WhenDone
        } else if self.is_infinite {
            Release::AfterStop
        } else if self.is_pondering {
            Release::AfterPonderHit
        } else if self.has_limit() {
            Release::WhenDone
        } else {
            Release::AfterStop
        }
    }

    pub(super) fn submit(mut self, game: &Game, controller: &mut Controller) {
        if let Some(depth) = self.perft {
            return submit_perft(game, depth, controller);
        }
        let release = self.release();
        let root_moves = self.root_moves(game, controller);
        if root_moves.is_empty() && !self.search_moves.is_empty() {
            return answer_with_no_move(release, controller);
        }
        if release == Release::AfterPonderHit && !self.has_limit() {
            // Without a limit the search would never end after `ponderhit`, so give it a short one.
            self.limits.move_time = Some(Duration::ZERO);
        }
        let work = self.work(game, root_moves, controller);
        controller.tasks.submit(work, release);
    }

    fn work(&self, game: &Game, root_moves: Vec<Move>, controller: &mut Controller) -> Work {
        if self.release() == Release::AfterStop {
            let mut request = controller.analysis_request(game.clone(), root_moves);
            (request.limits.depth, request.limits.nodes) = (self.limits.depth, self.limits.nodes);
            return Work::Search(Box::new(request));
        }
        let lines = controller.settings.multi_pv;
        let is_analysis = lines > 1 || !root_moves.is_empty() || self.limits.mate.is_some();
        if !is_analysis && let Some(chosen) = controller.book_move(game) {
            return Work::Known(Answer::without_search(game.variant(), Some(chosen)));
        }
        let mut request = controller.play_request(game.clone(), self.limits, root_moves);
        request.limits.clock = self.clock(game.position().turn());
        request.multi_pv = lines;
        Work::Search(Box::new(request))
    }

    /// The legal moves among `searchmoves`; the others are reported.
    fn root_moves(&self, game: &Game, controller: &mut Controller) -> Vec<Move> {
        let (mut moves, mut problems) = (Vec::new(), 0);
        for text in &self.search_moves {
            match game.position().parse_move(text, Ranks::FromOne) {
                Ok(chosen) if !moves.contains(&chosen) => moves.push(chosen),
                Err(cause) if problems < MOST_PROBLEMS => {
                    problems += 1;
                    error(controller, format_args!("searchmoves: {cause}"));
                }
                _ => {}
            }
        }
        moves
    }
}

fn submit_perft(game: &Game, depth: u32, controller: &mut Controller) {
    if depth > MAX_PERFT_DEPTH {
        return error(controller, format_args!("go perft counts {MAX_PERFT_DEPTH} plies at most"));
    }
    let work = Work::Perft(Box::new(game.position().clone()), depth);
    controller.tasks.submit(work, Release::WhenDone);
}
