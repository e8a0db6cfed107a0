//! Cheversi Solitaire: rules and exact solvers.
