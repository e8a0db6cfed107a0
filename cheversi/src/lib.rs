//! Cheversi Solitaire (Andy Lewicki, 2003): its rules and exact solvers.
//!
//! Sixteen pieces stand on a chessboard, and the squares that they attack are counted in one of
//! four ways ([`Count`]). A [`Game`] holds the rules of play. Each version has a module:
//! [`doubling`] (I), [`maximum`] (II) and [`ladder`] (III).
//!
//! ```
//! use twofold_cheversi::{Count, Game, Puzzle};
//!
//! let mut game = Game::new(Puzzle::Ladder { offset: 3 }, Count::Attacks);
//! for step in game.advise().solution.expect("115 is within reach").moves {
//!     game.play(step)?;
//! }
//! assert_eq!(game.score(), 115);
//! # Ok::<(), twofold_cheversi::IllegalMove>(())
//! ```

mod board;
pub mod commentary;
mod count;
pub mod doubling;
mod game;
pub mod ladder;
pub mod maximum;
mod moves;
pub mod saved_game;
mod search;
pub mod session;

pub use board::{BoardError, FullBoard};
pub use count::{Count, Score, UnknownCount, attackers};
pub use game::{Game, IllegalMove, Puzzle};
pub use moves::{Advice, Move, NotAMove, Solution};
