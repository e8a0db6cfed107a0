//! Extended Position Description.
