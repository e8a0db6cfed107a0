//! A person's game against Twofold or against another person: moves, clocks, the opponent, typed
//! input, variations, and saving as PGN.
//!
//! It touches no terminal, file, socket, thread or system clock, so that any front end can
//! use it. The front end passes in the time and a source of random numbers, and runs the
//! searches that a [`GameSession`] asks for.
//!
//! ```
//! use std::time::Duration;
//! use twofold_engine::{Control, Engine};
//! use twofold_rules::{Game, Variant};
//! use twofold_session::{EngineTurn, GameSession, Timestamp, typed_move};
//!
//! let now = Timestamp(Duration::ZERO);
//! let mut session = GameSession::new(Game::new(Variant::SYMCHESS.start()));
//! let chosen = typed_move::read(session.position(), "e5")?;
//! session.play(chosen, now);
//!
//! let reply = match session.engine_turn(now, &mut fastrand::Rng::with_seed(1)) {
//!     Some(EngineTurn::Book(known)) => Some(known),
//!     Some(EngineTurn::Search(request)) => {
//!         Engine::new().search(&request, &Control::new(), |_| {}).best
//!     }
//!     None => None,
//! };
//! session.play(reply.expect("it is Twofold's turn"), now);
//! assert!(session.to_pgn().contains("[Black \"Twofold\"]"));
//! # Ok::<(), String>(())
//! ```

pub mod clock;
pub mod legend;
pub mod narration;
pub mod typed_move;

mod game_session;
mod manners;
mod move_tree;
mod opponent;
mod saved_game;

pub use clock::{Clocks, Timestamp};
pub use game_session::{Correspondence, Ending, GameSession};
pub use move_tree::{DecidedOnBoard, MoveTree, Node, NodeId};
pub use opponent::{EngineTurn, UnknownElo, UnknownLevel, accepts_draw, parse_elo, parse_level};
pub use saved_game::ResumeError;
