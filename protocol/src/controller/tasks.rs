//! Searches in the order they were asked for, each with exactly one answer.

use std::collections::VecDeque;
use std::{io, mem};

use crossbeam_channel::{Receiver, Sender};
use twofold_engine::{Control, Progress};
use twofold_rules::Variant;
use twofold_tablebase::Endings;

use super::worker::{self, Changes, Event, Job, Message, Work};

/// A script may send searches faster than they finish. Past this many, its lines wait in the pipe.
const MOST_WAITING: usize = 64;

/// When a task may give its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Release {
    /// As soon as its limits are reached.
    WhenDone,
    /// Not before a ponder hit or a stop; its clock does not run until then.
    AfterPonderHit,
    /// Not before a stop.
    AfterStop,
    /// At once, because it has been stopped.
    Stopped,
}

impl Release {
    fn holds_answer(self) -> bool {
        matches!(self, Self::AfterPonderHit | Self::AfterStop)
    }
}

struct Waiting {
    changes: Changes,
    work: Option<Work>,
    release: Release,
}

struct Running {
    control: Control,
    /// That of a search; other work has none.
    variant: Option<Variant>,
    release: Release,
    is_done: bool,
    final_event: Option<Event>,
}

pub(crate) struct Tasks {
    /// Made before the next task, or sooner if the engine is idle.
    pub changes: Changes,
    jobs: Sender<Job>,
    messages: Receiver<Message>,
    running: Option<Running>,
    waiting: VecDeque<Waiting>,
    events: VecDeque<Event>,
}

impl Tasks {
    pub(super) fn new(endings: Endings) -> io::Result<Self> {
        let (jobs, messages) = worker::spawn(endings)?;
        let (waiting, events) = (VecDeque::new(), VecDeque::new());
        Ok(Self { changes: Changes::default(), jobs, messages, running: None, waiting, events })
    }

    /// What the engine's thread sends; each message is to be passed to [`Self::accept`].
    pub(crate) fn messages(&self) -> Receiver<Message> {
        self.messages.clone()
    }

    pub(crate) fn accept(&mut self, message: Message) {
        match (message, &mut self.running) {
            (Message::Progress(event), _) => self.events.push_back(event),
            (Message::Done(final_event), Some(running)) => {
                (running.is_done, running.final_event) = (true, final_event);
                self.advance();
            }
            (Message::Done(_), None) => {}
        }
    }

    pub(crate) fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.running.is_none()
    }

    pub(crate) fn has_room(&self) -> bool {
        self.waiting.len() < MOST_WAITING
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        self.running.as_ref().map(|running| running.control.progress())
    }

    /// The variant and the progress of a search that is under way.
    pub(crate) fn searching(&self) -> Option<(Variant, Progress)> {
        let running = self.running.as_ref().filter(|running| !running.is_done)?;
        Some((running.variant?, running.control.progress()))
    }

    /// Starts work after the earlier tasks; those that would never end by themselves are stopped.
    pub(crate) fn submit(&mut self, work: Work, release: Release) {
        self.stop_open_ended();
        self.enqueue(Some(work), release);
    }

    /// Abandons all other work, does this brief work, and returns its final event.
    pub(crate) fn complete(&mut self, work: Work) -> Option<Event> {
        self.abandon();
        self.enqueue(Some(work), Release::WhenDone);
        self.wait();
        let final_event = self.events.pop_back();
        self.discard_results();
        final_event
    }

    /// Waits for the changes, so that they are made before the next `readyok` or `pong`.
    pub(crate) fn apply_changes_if_idle(&mut self) {
        if self.is_idle() && !self.changes.is_empty() {
            self.enqueue(None, Release::WhenDone);
            self.wait();
        }
    }

    /// The expected move was played: the search goes on, now on the clock.
    pub(crate) fn ponder_hit(&mut self) {
        self.change_release(|release| match release {
            Release::AfterPonderHit => Release::WhenDone,
            other => other,
        });
    }

    /// Stops the tasks that only a further command would end.
    pub(crate) fn stop_open_ended(&mut self) {
        self.change_release(|old| if old.holds_answer() { Release::Stopped } else { old });
    }

    /// Stops every task. Their answers are among the events when this returns.
    pub(crate) fn stop(&mut self) {
        self.change_release(|_| Release::Stopped);
        self.wait();
    }

    /// Stops every task and discards its results.
    pub(crate) fn abandon(&mut self) {
        self.stop();
        self.discard_results();
    }

    fn discard_results(&mut self) {
        self.events.retain(|event| matches!(event, Event::Problem(_)));
    }

    fn enqueue(&mut self, work: Option<Work>, release: Release) {
        self.waiting.push_back(Waiting { changes: mem::take(&mut self.changes), work, release });
        self.advance();
    }

    fn change_release(&mut self, change: impl Fn(Release) -> Release) {
        for task in &mut self.waiting {
            task.release = change(task.release);
        }
        if let Some(running) = &mut self.running {
            let new = change(running.release);
            match (mem::replace(&mut running.release, new), new) {
                (_, Release::Stopped) => running.control.stop(),
                (Release::AfterPonderHit, Release::WhenDone) => {
                    running.control.ponder_hit();
                }
                _ => {}
            }
        }
        self.advance();
    }

    fn wait(&mut self) {
        while !self.is_idle()
            && let Ok(message) = self.messages.recv()
        {
            self.accept(message);
        }
    }

    /// Releases an answer that is due, and starts the next task.
    fn advance(&mut self) {
        let is_due = |running: &mut Running| running.is_done && !running.release.holds_answer();
        self.events.extend(self.running.take_if(is_due).and_then(|running| running.final_event));
        if self.is_idle()
            && let Some(task) = self.waiting.pop_front()
        {
            self.start(task);
        }
    }

    fn start(&mut self, Waiting { changes, work, release }: Waiting) {
        let is_pondering = release == Release::AfterPonderHit;
        let control = if is_pondering { Control::pondering() } else { Control::new() };
        if release == Release::Stopped {
            control.stop();
        }
        let variant = match &work {
            Some(Work::Search(request)) => Some(request.game.variant()),
            _ => None,
        };
        // If the thread has failed, the session learns it from the closed channel of messages.
        let _ = self.jobs.send(Job { changes, work, control: control.clone() });
        self.running =
            Some(Running { control, variant, release, is_done: false, final_event: None });
    }
}

impl Drop for Tasks {
    fn drop(&mut self) {
        self.stop();
    }
}
