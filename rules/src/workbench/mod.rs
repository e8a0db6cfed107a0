//! The inventors' own tools: choosing a start with dice, influence maps, pawn protection and the
//! tests of a setup.
//!
//! ```
//! use twofold_rules::workbench::{Influence, PawnProtection, start_from_dice};
//! use twofold_rules::{Color, Role, Variant};
//!
//! assert_eq!(start_from_dice(&[3, 5, 1])?.array(), "BQRNNRKB");
//! assert!(PawnProtection::of(&Variant::SYMCHESS.start(), Color::White).is_symmetric());
//! let unicorn = Influence::on_empty_board(Variant::SYMCHESS, &[Role::Unicorn]);
//! assert_eq!(unicorn.mean_mobility(), Some(5.04));
//! # Ok::<(), twofold_rules::workbench::DiceError>(())
//! ```

mod arrays;
mod conditions;
mod dice;
mod helpmate;
mod influence;
mod protection;

pub use arrays::{Array, TooManyArrays, symmetric_arrays};
pub use conditions::Condition;
pub use dice::{DiceError, start_from_dice};
pub use helpmate::Helpmate;
pub use influence::Influence;
pub use protection::{GuardedPawn, PawnProtection};
