//! The thread that owns the engine.

use std::io;
use std::thread;

use crossbeam_channel::{Receiver, Sender, unbounded};
use twofold_engine::{Control, Engine, Report, Request, Score};
use twofold_eval::Evaluator;
use twofold_rules::{AnyPosition, Move, Variant};
use twofold_tablebase::Endings;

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
    pub endings: Option<Endings>,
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
                endings: None,
                clear: false,
                ..
            }
        )
    }
}

pub(super) struct Job {
    pub changes: Changes,
    pub work: Option<Work>,
    pub control: Control,
}

/// Starts the thread. It runs for the whole session, so that no move has to wait for a thread to
/// start.
pub(super) fn spawn(endings: Endings) -> io::Result<(Sender<Job>, Receiver<Message>)> {
    let (job_sender, jobs) = unbounded();
    let (messages, message_receiver) = unbounded();
    thread::Builder::new().name("engine".to_owned()).spawn(move || {
        let hash_megabytes = Engine::DEFAULT_HASH_MEGABYTES;
        let mut worker = Worker { engine: Engine::new(), hash_megabytes, messages };
        worker.engine.set_endings(endings);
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
    fn run(&mut self, Job { changes, work, control }: Job) {
        self.apply(changes);
        let final_event = work.map(|work| match work {
            Work::Search(request) => Event::Answer(self.search(&request, &control)),
            Work::Known(answer) => Event::Answer(answer),
            Work::Perft(position, depth) => Event::Total(self.perft(&position, depth, &control)),
        });
        send(&self.messages, Message::Done(final_event));
    }

    fn apply(&mut self, changes: Changes) {
        #[cfg(feature = "tuning")]
        if let Some(parameters) = changes.parameters {
            self.engine.set_parameters(parameters);
        }
        let Changes { hash_megabytes, threads, evaluator, endings, clear, .. } = changes;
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
        if let Some(endings) = endings {
            self.engine.set_endings(endings);
            self.report_table_problems();
        }
        if clear {
            self.engine.clear();
        }
    }

    fn report_table_problems(&self) {
        for problem in self.engine.endings().take_problems() {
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
        let result = self.engine.search(request, control, |report| {
            send(&self.messages, Message::Progress(Event::Report(variant, report.clone())));
        });
        self.report_table_problems();
        let score = result.report.lines.first().map(|line| line.score);
        Answer { variant, best: result.best, ponder: result.ponder, score }
    }

    fn perft(&self, position: &AnyPosition, depth: u32, control: &Control) -> Option<u64> {
        let Some(below) = depth.checked_sub(1) else { return Some(1) };
        let count_branch = |&first: &Move| {
            let count = position.after(first).perft_until(below, &|| control.is_stopped())?;
            let branch = Event::Branch(position.variant(), first, count);
            send(&self.messages, Message::Progress(branch));
            Some(count)
        };
        position.legal_moves().iter().map(count_branch).sum()
    }
}
