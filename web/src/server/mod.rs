//! `twofold web`: the page and its WebSocket, on the loopback address.

mod connection;
mod guard;
mod launch;
mod page;
mod peer;
pub(crate) mod store;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::ws::Message;
use axum::extract::{RawQuery, State, WebSocketUpgrade};
use axum::middleware::from_fn_with_state;
use axum::response::Response;
use axum::routing::get;
use tokio::sync::Semaphore;

use crate::Resources;
use guard::Guard;
use peer::{Loopback, Peer};
use store::{DataFolder, Store};

/// A fixed port lets an open page find a server that has been started again.
pub const USUAL_PORT: u16 = 8210;

const LARGEST_MESSAGE: usize = 32 << 20;
/// Searches, reviews and the like, over all tabs.
const MOST_JOBS: usize = 8;
/// Jobs that play depends on have places of their own, and wait for one.
const MOST_URGENT_JOBS: usize = 8;
const MOST_THREADS_PER_JOB: usize = 8;

/// What all connections share.
struct Shared {
    resources: Resources,
    store: Store,
    jobs: Semaphore,
    urgent_jobs: Semaphore,
}

/// A server that has its port, and answers once it is [run](Server::run).
pub struct Server {
    listener: TcpListener,
    guard: Guard,
    folder: DataFolder,
    /// What the person should know about how it started.
    pub notices: Vec<String>,
}

impl Server {
    /// Listens on this port if it can, and otherwise on any free one, as it does for 0.
    pub fn bind(port: u16) -> Result<Self> {
        let mut notices = Vec::new();
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = listen(port).or_else(|cause| {
            notices.push(format!("port {port} cannot be used ({cause}), so a free one is"));
            listen(0).context("cannot listen on 127.0.0.1")
        })?;
        let folder = DataFolder::find()?;
        let lock = folder.lock();
        if let Ok(Err(cause)) = lock.as_ref().map(|_| folder.put_in_order()) {
            let path = folder.path().display();
            notices.push(format!("{path} cannot be tidied and made private: {cause}"));
        }
        let token = guard::lasting_token(folder.path()).or_else(|cause| {
            notices.push(format!("{cause:#}; the address will change at the next start"));
            guard::new_token()
        })?;
        let guard = Guard { port: listener.local_addr()?.port(), token };
        Ok(Self { listener, guard, folder, notices })
    }

    /// The address of the page, with its secret.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.guard.port, self.guard.token)
    }

    /// Shows the page in the person's browser, without waiting for that to close.
    pub fn open_browser(&self) -> Result<()> {
        launch::open(&self.address(), self.folder.path())
    }

    /// Serves until the process ends.
    pub fn run(self) -> Result<()> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let resources = Resources {
            threads: cores.min(MOST_THREADS_PER_JOB),
            table_folder: twofold_tablebase::default_folder(),
        };
        let shared = Shared {
            resources,
            store: Store::new(self.folder),
            jobs: Semaphore::new(MOST_JOBS),
            urgent_jobs: Semaphore::new(MOST_URGENT_JOBS),
        };
        let guard = Arc::new(self.guard);
        let router = Router::new()
            .route(guard::PROOF_PATH, get(prove).with_state(guard.clone()))
            .route("/{token}/socket", get(upgrade))
            .fallback(get(page::serve))
            .layer(from_fn_with_state(guard, guard::check))
            .with_state(Arc::new(shared));
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = Loopback(tokio::net::TcpListener::from_std(self.listener)?);
            Ok(axum::serve(listener, router.into_make_service_with_connect_info::<Peer>()).await?)
        })
    }
}

async fn upgrade(State(shared): State<Arc<Shared>>, request: WebSocketUpgrade) -> Response {
    let request = request.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE);
    request.on_upgrade(|socket| connection::converse(socket, shared))
}

async fn prove(
    State(guard): State<Arc<Guard>>,
    RawQuery(challenge): RawQuery,
    request: WebSocketUpgrade,
) -> Response {
    let proof = guard.proof(&challenge.unwrap_or_default());
    request.on_upgrade(async |mut socket| drop(socket.send(Message::text(proof)).await))
}
