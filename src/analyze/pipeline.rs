//! Streaming files through the engines: a few games are in flight, and they come out in order.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use anyhow::Result;
use twofold_analysis::{Goal, Pending, Pool, Settings, Status};
use twofold_rules::pgn::{self, Defaults, Input};
use twofold_rules::{Game, epd};

use super::Arguments;
use super::output::{Answer, Output, Place};
use crate::arguments::thread_count;
use crate::source::{Faults, Source};

enum Subject {
    Game(pgn::Entry),
    Position(epd::Entry, Option<Goal>),
}

pub struct Pipeline<'a> {
    pool: Pool,
    settings: Settings,
    output: Output,
    arguments: &'a Arguments,
    /// Each with its number in the file.
    in_flight: VecDeque<(u64, Subject, Pending)>,
    faults: Faults,
}

impl<'a> Pipeline<'a> {
    /// Files get an engine for each thread.
    pub fn new(arguments: &'a Arguments) -> Result<Self> {
        let (settings, output) = (arguments.settings(false)?, Output::new(arguments)?);
        let pool = Pool::new(thread_count(arguments.threads), &settings)?;
        output.warn_of_tables(&settings);
        Ok(Self {
            pool,
            settings,
            output,
            arguments,
            in_flight: VecDeque::new(),
            faults: Faults::default(),
        })
    }

    pub fn analyze(&mut self, path: &Path, defaults: &Defaults) -> Result<()> {
        let (source, input) = match Source::open(path, defaults) {
            Ok(opened) => opened,
            Err(cause) => {
                self.faults.report(&self.output.progress, path.display(), cause);
                return Ok(());
            }
        };
        let shortfall = match input {
            Input::Games(games) => self.submit_games(&source, *games)?,
            Input::Positions(_) if self.arguments.game.is_some() || self.output.awaits_game() => {
                let flag = self.arguments.flag_for_games();
                flag.map(|flag| format!("it holds positions, but {flag} needs games"))
            }
            Input::Positions(positions) => {
                self.submit_positions(&source, *positions).map(|()| None)?
            }
        };
        if let Some(cause) = shortfall {
            self.faults.report(&self.output.progress, &source.name, cause);
        }
        self.write_until(&source, 0)
    }

    pub fn finish(self) -> Result<()> {
        self.output.summary()?;
        self.faults.finish()
    }

    /// Gives the reason if the file does not hold the games that were asked for.
    fn submit_games(
        &mut self,
        source: &Source,
        games: pgn::Reader<impl Read>,
    ) -> Result<Option<String>> {
        let mut count = 0;
        for game in games {
            count += 1;
            match game {
                _ if self.arguments.game.is_some_and(|wanted| count < wanted) => continue,
                Ok(entry) => {
                    for notice in &entry.notices {
                        source.note(&self.output.progress, entry.line, notice);
                    }
                    self.submit(source, count, Subject::Game(entry))?;
                }
                Err(error) => self.faults.report_in(&self.output.progress, source, &error),
            }
            if self.arguments.game.is_some() {
                return Ok(None);
            }
        }
        Ok(match self.arguments.game {
            _ if count == 0 => Some("it holds no games or positions".to_owned()),
            Some(wanted) => Some(format!("it has no game {wanted}; the last is {count}")),
            None => None,
        })
    }

    fn submit_positions(
        &mut self,
        source: &Source,
        positions: epd::Reader<impl Read>,
    ) -> Result<()> {
        for (number, entry) in (1..).zip(positions) {
            match entry.and_then(|entry| Ok((Goal::of(&entry)?, entry))) {
                Ok((goal, entry)) => {
                    for notice in &entry.notices {
                        source.note(&self.output.progress, entry.line, notice);
                    }
                    self.submit(source, number, Subject::Position(entry, goal))?;
                }
                Err(error) => self.faults.report_in(&self.output.progress, source, &error),
            }
        }
        Ok(())
    }

    fn submit(&mut self, source: &Source, number: u64, subject: Subject) -> Result<()> {
        if let Some(problem) = self.arguments.problem() {
            let (start, place, goal) = match &subject {
                Subject::Game(entry) => {
                    (&entry.record.start, Place::new(source, entry.line, None), None)
                }
                Subject::Position(entry, goal) => (
                    &entry.position,
                    Place::new(source, entry.line, entry.text("id")),
                    goal.as_ref(),
                ),
            };
            let solution = problem.solve(&Game::new(start.clone()), &mut self.output.progress);
            return self.output.suite_line(place, start, goal, Answer::Mate(&solution));
        }
        let pending = match &subject {
            Subject::Game(entry) => self.pool.search_game(entry.record.game()),
            Subject::Position(entry, goal) => {
                let game = Game::new(entry.position.clone());
                match goal.as_ref().and_then(|goal| goal.mate) {
                    Some(moves) => {
                        self.pool.search_mate(game, moves, self.arguments.direct_mate_limits())
                    }
                    None => self.pool.search_position(game),
                }
            }
        };
        self.in_flight.push_back((number, subject, pending));
        self.write_until(source, self.pool.queue_depth())
    }

    /// Writes the oldest subjects until only so many are in flight.
    fn write_until(&mut self, source: &Source, remaining: usize) -> Result<()> {
        while self.in_flight.len() > remaining
            && let Some((number, subject, pending)) = self.in_flight.pop_front()
        {
            let (progress, place) = (&mut self.output.progress, || source.place());
            match subject {
                Subject::Game(entry) => {
                    let review =
                        pending.review(&entry.record, |_, Status { done, total, .. }| {
                            progress.show(|| {
                                format!("{}: game {number}, {done} of {total} positions", place())
                            });
                        })?;
                    self.output.warn_of_tables(&self.settings);
                    self.output.game(&source.name, entry, &review)?;
                }
                Subject::Position(entry, goal) => {
                    let findings = pending.wait(|Status { depth, .. }| {
                        progress.show(|| format!("{}: position {number}, depth {depth}", place()));
                    })?;
                    self.output.warn_of_tables(&self.settings);
                    let place = Place::new(source, entry.line, entry.text("id"));
                    let answer = Answer::Search(&findings[0]);
                    self.output.suite_line(place, &entry.position, goal.as_ref(), answer)?;
                }
            }
        }
        Ok(())
    }
}
