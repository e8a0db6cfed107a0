//! Opening books: Polyglot for 8x8 and a format of our own for 10x10.
