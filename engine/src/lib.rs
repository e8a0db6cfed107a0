//! The search, its hash table, clock and threads.
