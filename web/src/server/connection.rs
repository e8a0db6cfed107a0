//! One tab's WebSocket. All work is done on other threads, so that a stop is always heard.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use axum::extract::ws::{Message, WebSocket};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;
use tokio::time::{MissedTickBehavior, interval, timeout};
use twofold_engine::Control;

use super::{MOST_JOBS, Shared, store};
use crate::Handler;
use crate::message::{Job, Question, Reply, json};

/// Past this, a page that sends faster than it reads is made to wait.
const MOST_WAITING_REQUESTS: usize = 256;
/// Time for a job that has been stopped to give up its place.
const WAIT_FOR_A_PLACE: Duration = Duration::from_millis(500);
/// An engine that has not searched for one whole such time gives back its memory.
const IDLE_TIME: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Envelope {
    id: u64,
    #[serde(flatten)]
    request: Request,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Ask(Question),
    Start(Job),
    /// Ends the job that was started with the same number.
    Stop(()),
    Store(store::Request),
    /// Answered at once, so that the page can tell a busy server from a suspended one.
    Ping(()),
}

/// Sends the replies to one request.
struct Replier {
    id: u64,
    outbox: mpsc::UnboundedSender<String>,
}

impl Replier {
    fn send(&self, reply: Reply) {
        let mut message = json(reply);
        message["id"] = self.id.into();
        // If the tab is closed, nobody is left to tell.
        let _ = self.outbox.send(message.to_string());
    }
}

type Task = (Replier, Box<dyn FnOnce() -> Result<Value> + Send>);

/// A queue whose tasks are done one after the other, and all of them even if the tab closes.
fn lane() -> mpsc::Sender<Task> {
    let (sender, mut tasks) = mpsc::channel::<Task>(MOST_WAITING_REQUESTS);
    tokio::spawn(async move {
        while let Some((replier, task)) = tasks.recv().await {
            let outcome = spawn_blocking(task).await.unwrap_or_else(|panic| Err(panic.into()));
            replier.send(Reply::last(outcome));
        }
    });
    sender
}

struct Connection {
    shared: Arc<Shared>,
    handler: Arc<Handler>,
    outbox: mpsc::UnboundedSender<String>,
    questions: mpsc::Sender<Task>,
    /// A slow disk must not hold up a move.
    storage: mpsc::Sender<Task>,
    jobs: HashMap<u64, Weak<Control>>,
}

pub async fn converse(mut socket: WebSocket, shared: Arc<Shared>) {
    let (outbox, mut replies) = mpsc::unbounded_channel();
    let handler = Arc::new(Handler::new(shared.resources.clone()));
    let mut connection = Connection {
        shared,
        handler,
        outbox,
        questions: lane(),
        storage: lane(),
        jobs: HashMap::new(),
    };
    let mut ticks = interval(IDLE_TIME);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            biased;
            Some(reply) = replies.recv() => {
                if socket.send(Message::text(reply)).await.is_err() {
                    break;
                }
            }
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => connection.receive(&text).await,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                _ => break,
            },
            _ = ticks.tick() => connection.handler.release_idle_engines(),
        }
    }
    connection.jobs.values().filter_map(Weak::upgrade).for_each(|job| job.stop());
}

impl Connection {
    async fn receive(&mut self, text: &str) {
        let Envelope { id, request } = match serde_json::from_str(text) {
            Ok(envelope) => envelope,
            Err(cause) => {
                let id =
                    serde_json::from_str::<Value>(text).ok().and_then(|json| json["id"].as_u64());
                let refusal = Reply::Error(format!("the message is not understood: {cause}"));
                return self.replier(id.unwrap_or(0)).send(refusal);
            }
        };
        let (replier, handler, shared) =
            (self.replier(id), self.handler.clone(), self.shared.clone());
        // A lane lasts as long as its sender, so sending to it cannot fail.
        match request {
            Request::Ask(question) => {
                let _ = self
                    .questions
                    .send((replier, Box::new(move || handler.answer(question))))
                    .await;
            }
            Request::Store(request) => {
                let task = move || shared.store.obey(request);
                let _ = self.storage.send((replier, Box::new(task))).await;
            }
            Request::Ping(()) => replier.send(Reply::Done(Value::Null)),
            Request::Stop(()) => self.stop(id),
            Request::Start(job) => {
                self.stop(id);
                let control = Arc::new(Control::new());
                self.jobs.retain(|_, job| job.strong_count() > 0);
                self.jobs.insert(id, Arc::downgrade(&control));
                let progress = self.replier(id);
                tokio::spawn(async move {
                    replier.send(Reply::last(run(job, &shared, handler, control, progress).await));
                });
            }
        }
    }

    fn stop(&mut self, id: u64) {
        if let Some(job) = self.jobs.remove(&id).and_then(|job| job.upgrade()) {
            job.stop();
        }
    }

    fn replier(&self, id: u64) -> Replier {
        Replier { id, outbox: self.outbox.clone() }
    }
}

async fn run(
    job: Job,
    shared: &Shared,
    handler: Arc<Handler>,
    control: Arc<Control>,
    replier: Replier,
) -> Result<Value> {
    let _place = if job.is_urgent() {
        shared.urgent_jobs.acquire().await
    } else {
        timeout(WAIT_FOR_A_PLACE, shared.jobs.acquire()).await.map_err(|_| {
            anyhow!("Twofold is at its limit of {MOST_JOBS} searches at once. Close a tab.")
        })?
    };
    let work =
        move || handler.run(job, &control, &mut |progress| replier.send(Reply::Progress(progress)));
    spawn_blocking(work).await.context("the job failed")?
}
