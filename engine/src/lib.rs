//! The alpha-beta search, with its transposition table, time manager and threads, and the mate
//! solver. It reports through a callback and never prints.
//!
//! ```
//! use twofold_engine::{Control, Engine, Limits, Request};
//! use twofold_rules::{Game, Variant};
//!
//! let mut limits = Limits::default();
//! limits.depth = Some(5);
//! let request = Request::new(Game::new(Variant::SYMCHESS.start()), limits);
//! let result = Engine::new().search(&request, &Control::new(), |_| {});
//! assert!(result.best.is_some());
//! ```

mod allotment;
mod chances;
mod control;
mod endings;
mod engine;
mod evaluation_cache;
mod history;
mod king_danger;
mod mate;
mod move_stack;
mod pages;
mod parameters;
mod picker;
mod platform;
mod report;
mod request;
mod score;
mod search;
mod see;
mod skill;
mod threats;
mod time_manager;
mod transposition;
#[cfg(feature = "tuning")]
pub mod tuning;

pub use chances::{ChanceModel, Material};
pub use control::{Control, Progress};
pub use engine::Engine;
pub use mate::{Defence, Interrupted, MateKey, MateSolver};
pub use report::{Bound, Line, Report, SearchResult};
pub use request::{Clock, Limits, Request};
pub use score::Score;
pub use skill::Skill;
pub use transposition::HashError;
