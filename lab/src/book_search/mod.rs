//! Building a book by search.
