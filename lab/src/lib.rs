//! What drives engines: matches, annotation, book search, self-play, tuning and training.

pub mod analysis;
pub mod book_search;
pub mod learning;
pub mod matches;
