//! The thread that owns the engine.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crossbeam_channel::{Receiver, Sender, unbounded};
use twofold_engine::{Control, Engine, Report, Request, Score, Tablebases};
use twofold_eval::Evaluator;
use twofold_rules::{AnyPosition, Move, Variant};
use twofold_tablebase::Tables;

/// The result of a search, or a book move in its place.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub variant: Variant,
    pub best: Option<Move>,
    /// The reply that the engine expects.
    pub ponder: Option<Move>,
    pub score: Option<Score>,
}

impl Answer {
    pub(crate) fn without_search(variant: Variant, best: Option<Move>) -> Self {
        Self { variant, best, ponder: None, score: None }
    }
}

pub(crate) enum Work {
    Search(Box<Request>),
    /// A book move or a refusal, which waits its turn like a search.
    Known(Answer),
    Perft(Box<AnyPosition>, u32),
}

/// Something for the front end to report. Each names its variant, which may have changed since.
pub(crate) enum Event {
    Report(Variant, Report),
    Answer(Answer),
    /// Perft's count below one move.
    Branch(Variant, Move, u64),
    /// Perft's total, unless it was stopped.
    Total(Option<u64>),
    /// A change to the engine failed, or a table had to be skipped.
    Problem(String),
}

pub(crate) enum Message {
    Progress(Event),
    /// The job is over, with its final event.
    Done(Option<Event>),
}

/// Changes to the engine, which cannot be made while it searches.
#[derive(Default)]
pub(crate) struct Changes {
    pub hash_megabytes: Option<usize>,
    pub threads: Option<usize>,
    pub evaluator: Option<Evaluator>,
    pub tablebases: Option<Option<Arc<Tablebases>>>,
    pub syzygy_limit: Option<usize>,
    pub tables: Option<Tables>,
    pub clear: bool,
    #[cfg(feature = "tuning")]
    pub parameters: Option<twofold_engine::tuning::ParameterValues>,
}

impl Changes {
    pub(super) fn is_empty(&self) -> bool {
        matches!(
            self,
            Self {
                hash_megabytes: None,
                threads: None,
                evaluator: None,
                tablebases: None,
                syzygy_limit: None,
                tables: None,
                clear: false,
                ..
            }
        )
    }
}

/// Lets another thread stop a search or a perft count.
#[derive(Clone)]
pub(super) struct StopHandle {
    pub control: Control,
    stop_counting: Arc<AtomicBool>,
}

impl StopHandle {
    pub(super) fn new(control: Control) -> Self {
        Self { control, stop_counting: Arc::default() }
    }

    pub(super) fn stop(&self) {
        self.control.stop();
        self.stop_counting.store(true, Ordering::Relaxed);
    }
}

pub(super) struct Job {
    pub changes: Changes,
    pub work: Option<Work>,
    pub handle: StopHandle,
}

/// Starts the thread. It runs for the whole session, so that no move has to wait for a thread to
/// start.
pub(super) fn spawn() -> io::Result<(Sender<Job>, Receiver<Message>)> {
    let (job_sender, jobs) = unbounded();
    let (messages, message_receiver) = unbounded();
    thread::Builder::new().name("engine".to_owned()).spawn(move || {
        let hash_megabytes = Engine::DEFAULT_HASH_MEGABYTES;
        let mut worker = Worker { engine: Engine::new(), hash_megabytes, messages };
        // The user's tables must not change what a test finds.
        if !cfg!(test) {
            worker.engine.set_tables(Some(Arc::new(Tables::open_default())));
        }
        jobs.into_iter().for_each(|job| worker.run(job));
    })?;
    Ok((job_sender, message_receiver))
}

struct Worker {
    engine: Engine,
    hash_megabytes: usize,
    messages: Sender<Message>,
}

/// Sending fails only once the session is over, so the error is ignored.
fn send(messages: &Sender<Message>, message: Message) {
    let _ = messages.send(message);
}

impl Worker {
    fn run(&mut self, Job { changes, work, handle }: Job) {
        self.apply(changes);
        let final_event = work.map(|work| match work {
            Work::Search(request) => Event::Answer(self.search(&request, &handle.control)),
            Work::Known(answer) => Event::Answer(answer),
            Work::Perft(position, depth) => {
                Event::Total(self.perft(&position, depth, &handle.stop_counting))
            }
        });
        send(&self.messages, Message::Done(final_event));
    }

    fn apply(&mut self, changes: Changes) {
        #[cfg(feature = "tuning")]
        if let Some(parameters) = changes.parameters {
            self.engine.set_parameters(parameters);
        }
        let Changes {
            hash_megabytes,
            threads,
            evaluator,
            tablebases,
            syzygy_limit,
            tables,
            clear,
            ..
        } = changes;
        // XBoard repeats the size before every game.
        if let Some(megabytes) = hash_megabytes.filter(|&wanted| wanted != self.hash_megabytes) {
            self.resize_hash(megabytes);
        }
        if let Some(threads) = threads {
            self.engine.set_threads(threads);
        }
        if let Some(evaluator) = evaluator {
            self.engine.set_evaluator(evaluator);
        }
        if let Some(tablebases) = tablebases {
            self.engine.set_tablebases(tablebases);
            self.report_table_problems();
        }
        if let Some(men) = syzygy_limit {
            self.engine.set_syzygy_limit(men);
        }
        if let Some(tables) = tables {
            self.engine.set_tables(Some(Arc::new(tables)));
            self.report_table_problems();
        }
        if clear {
            self.engine.clear();
        }
    }

    fn report_table_problems(&self) {
        for problem in self.engine.take_table_problems() {
            send(&self.messages, Message::Progress(Event::Problem(problem)));
        }
    }

    fn resize_hash(&mut self, megabytes: usize) {
        match self.engine.set_hash_megabytes(megabytes) {
            Ok(()) => self.hash_megabytes = megabytes,
            Err(error) => {
                let problem = format!("Hash: {error}; it stays at {} MB", self.hash_megabytes);
                send(&self.messages, Message::Progress(Event::Problem(problem)));
            }
        }
    }

    fn search(&mut self, request: &Request, control: &Control) -> Answer {
        let variant = request.game.variant();
        let conclusion = self.engine.search(request, control, |report| {
            send(&self.messages, Message::Progress(Event::Report(variant, report.clone())));
        });
        self.report_table_problems();
        let score = conclusion.report.lines.first().map(|line| line.score);
        Answer { variant, best: conclusion.best, ponder: conclusion.ponder, score }
    }

    fn perft(&self, position: &AnyPosition, depth: u32, stop: &AtomicBool) -> Option<u64> {
        let Some(below) = depth.checked_sub(1) else { return Some(1) };
        let count_branch = |&first: &Move| {
            let count = position.after(first).perft_until(below, stop)?;
            let branch = Event::Branch(position.variant(), first, count);
            send(&self.messages, Message::Progress(branch));
            Some(count)
        };
        position.legal_moves().iter().map(count_branch).sum()
    }
}
