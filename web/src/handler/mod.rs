//! Answering the page. Nothing here knows of sockets or workers.

pub mod correspondence;
mod date;
pub mod design;
pub mod explorer;
pub mod facts;
pub mod lesson;
mod odds;
pub mod open;
pub mod play;
pub mod puzzles;
pub mod rating;
pub mod reconcile;
pub mod review;
pub mod search;
pub mod solitaire;
pub mod start;
pub mod study;
mod tables;
pub mod theory;
#[cfg(test)]
mod typescript;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use serde_json::Value;
use twofold_analysis::{Pool, Settings};
use twofold_engine::{Control, Limits};

use crate::message::{Job, Question, json};
use explorer::OpenBook;
use search::SharedEngine;
use tables::TableShelf;

/// What a handler may use of its machine.
#[derive(Clone, Debug)]
pub struct Resources {
    /// The threads of one job, its own included.
    pub(crate) threads: usize,
    /// Where endgame tables are read and built.
    pub(crate) table_folder: Option<PathBuf>,
}

impl Resources {
    /// No more threads, and no files.
    pub const NONE: Self = Self { threads: 1, table_folder: None };
}

/// Answers one page. Its jobs may run side by side.
pub struct Handler {
    threads: usize,
    /// For analysis and hints. A weak opponent must not find their results in its own table.
    adviser: SharedEngine,
    opponent: SharedEngine,
    tables: Arc<TableShelf>,
    open_book: OpenBook,
}

impl Handler {
    /// It takes no memory for a search until there is one.
    pub fn new(Resources { threads, table_folder }: Resources) -> Self {
        let tables = Arc::new(TableShelf::new(table_folder));
        Self {
            threads,
            // One core is left to the browser.
            adviser: SharedEngine::new(threads.saturating_sub(1), tables.clone()),
            opponent: SharedEngine::new(1, tables.clone()),
            tables,
            open_book: OpenBook::default(),
        }
    }

    /// The answer, or the reason for a refusal in words for the person.
    pub fn answer(&self, question: Question) -> Result<Value> {
        match question {
            Question::Catalogue => Ok(json(start::catalogue())),
            Question::Start(setup) => setup.resolve().map(json),
            Question::NewGame(terms) => terms.begin().map(json),
            Question::Play(turn) => turn.take().map(json),
            Question::Reconcile(versions) => versions.reconcile().map(json),
            Question::Receive(letter) => letter.receive().map(json),
            Question::Rate(career) => career.rate().map(json),
            Question::Recall(recollection) => recollection.recall().map(json),
            Question::Merge(versions) => study::merge(&versions).map(json),
            Question::Renumber(game) => game.with_ranks_from_one().map(json),
            Question::Edit(change) => change.apply().map(json),
            Question::Facts(place) => Ok(json(facts::gather(&place.game()?, &self.tables))),
            Question::Explore(lookup) => lookup.explore(&self.open_book).map(json),
            Question::Outlook(origin) => origin.outlook().map(json),
            Question::Theory(origin) => origin.theory().map(json),
            Question::Spar(place) => theory::spar(place).map(json),
            Question::Puzzles(shelf) => shelf.list().map(json),
            Question::Pose(choice) => choice.pose().map(json),
            Question::Blueprint(model) => model.blueprint().map(json),
            Question::Design(blueprint) => blueprint.build().map(json),
            Question::Variants(upload) => upload.read().map(json),
            Question::Lesson(lesson) => lesson.moves().map(json),
            Question::Solitaire(turn) => turn.take().map(json),
        }
    }

    /// Does a job on this thread, and passes its progress to `report`.
    pub fn run(&self, job: Job, control: &Control, report: &mut dyn FnMut(Value)) -> Result<Value> {
        match job {
            Job::Reply(moment) => moment.reply(&self.opponent, control).map(json),
            Job::Hint(moment) => moment.hint(&self.adviser, control).map(json),
            Job::OfferDraw(moment) => moment.offer_draw(&self.adviser, control).map(json),
            Job::Analyse(analysis) => {
                analysis.run(&self.adviser, control, |thought| report(json(thought))).map(json)
            }
            Job::Review(subject) => subject
                .review(&self.pool(self.threads, control)?, |part| report(json(part)))
                .map(json),
            Job::Survey(survey) => {
                survey.search(&self.pool(1, control)?, |share| report(json(share))).map(json)
            }
            Job::Judge(attempt) => attempt.judge(&self.pool(1, control)?).map(json),
            Job::Open(upload) => upload.read(control, |batch| report(json(batch))).map(json),
            Job::Gather(gathering) => gathering.gather(control).map(json),
            Job::Syllabus(syllabus) => syllabus.write(&self.pool(1, control)?).map(json),
            Job::Examine(inquiry) => {
                inquiry.examine(self.threads, control, |now| report(json(now))).map(json)
            }
            Job::Deal(deal) => deal.begin().map(json),
            Job::Advise(saved) => saved.advise().map(json),
            Job::Bench(bench) => bench.run(control).map(json),
            Job::BuildTable(place) => self
                .tables
                .build(place.game()?.position(), control, |words| report(words.into()))
                .map(json),
        }
    }

    /// Gives back the memory of each engine that has not searched since the last call.
    pub fn release_idle_engines(&self) {
        self.adviser.release_if_idle();
        self.opponent.release_if_idle();
    }

    fn pool(&self, engines: usize, control: &Control) -> Result<Pool> {
        let mut settings = Settings::new(Limits::default());
        settings.limits.nodes = Some(Settings::REVIEW_NODES);
        settings.endings = self.tables.endings();
        Ok(Pool::new(engines, &settings)?.stopped_by(control))
    }
}
