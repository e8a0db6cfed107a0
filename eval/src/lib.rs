//! Evaluation of positions: hand-written terms and networks.
