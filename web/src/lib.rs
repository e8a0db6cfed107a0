//! The board in a browser: its messages, the handler that answers them, and its server.
//!
//! The page in `page/` knows no rules. It sends what the person did, with the whole game as PGN, and
//! draws what comes back. So the [`Handler`] keeps only what it can do without, such as its
//! engines' transposition tables, and a message can be sent again to a new server, or to a new Web Worker.
//!
//! ```
//! use serde_json::json;
//! use twofold_web::{Handler, Resources};
//!
//! let question = json!({ "type": "facts", "pgn": "1. f3 e5 2. g4 Qh4# 0-1", "node": 4 });
//! let facts = Handler::new(Resources::NONE).answer(serde_json::from_value(question)?)?;
//! assert_eq!(facts["ending"], "Black mates");
//! # Ok::<(), anyhow::Error>(())
//! ```

pub mod export;
mod handler;
mod message;
mod remark;
#[cfg(any(unix, windows))]
pub mod server;
mod view;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod wasm;

pub use handler::{Handler, Resources};
pub use message::{Job, Question};
