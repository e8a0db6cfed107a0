//! The theory that ships: a book for each start, which is read when a game first needs it. The
//! files are inside the binary, except in a browser, which fetches them.

use std::sync::{LazyLock, OnceLock};

use twofold_rules::{AnyPosition, Color, TscStart, Variant};

use crate::table::{Scope, describe};
use crate::{Book, BookError};

/// No line of the theory reaches this move.
const PAST_THEORY: u32 = 17;
/// The start that a position comes from may have this many fewer pieces at home than the likeliest.
const LIKENESS_MARGIN: usize = 2;

static EMPTY: Book = Book { tables: Vec::new() };
static VOLUMES: LazyLock<Vec<Volume>> = LazyLock::new(|| {
    let others = Variant::all().filter(|other| ![Variant::TSC, Variant::CHESS960].contains(other));
    let others = others.map(|variant| Volume::new(variant.to_string(), &variant.start()));
    let tsc = |start: TscStart| Volume::new(format!("tsc-{}", start.number()), &start.position());
    others.chain(TscStart::all().map(tsc)).collect()
});

/// The book of one start.
struct Volume {
    name: String,
    scope: Scope,
    start: AnyPosition,
    key: Option<u64>,
    book: OnceLock<Book>,
}

impl Book {
    /// The built-in theory of all the starts of a variant. The 8x8 games share theirs.
    pub fn built_in(variant: Variant) -> Result<&'static Self, BookError> {
        static EIGHT_BY_EIGHT: OnceLock<Book> = OnceLock::new();
        let volumes = VOLUMES.iter().filter(|volume| volume.scope == Scope::of(variant));
        let books: Option<Vec<&Self>> = volumes.map(Volume::open).collect();
        match books.as_deref().unwrap_or_default() {
            [] => Err(BookError::NoTheory(describe(variant))),
            &[only] => Ok(only),
            several => Ok(EIGHT_BY_EIGHT.get_or_init(|| Self::merged(several))),
        }
    }

    /// As little of the built-in theory as a game from this position can need. Late in a line,
    /// a position alone may no longer show which start it comes from.
    pub fn built_in_from(start: &AnyPosition) -> &'static Self {
        let (variant, scope) = (start.variant(), Scope::of(start.variant()));
        let key = scope.key(start);
        let find = |key| VOLUMES.iter().find(|volume| (volume.scope, volume.key) == (scope, key));
        let may_castle = Color::ALL.into_iter().any(|color| start.may_castle(color));
        let is_past_opening = 3 * start.pieces().count() < 2 * variant.start().pieces().count();
        let book = match (find(key), scope) {
            (Some(volume), _) => volume.open(),
            _ if is_past_opening || start.fullmove_number() >= PAST_THEORY => None,
            (_, Scope::EightByEight) if may_castle => {
                find(scope.key(&Variant::CHESS.start())).and_then(Volume::open)
            }
            (_, Scope::EightByEight) => likeliest_to_know(start),
            _ => Self::built_in(variant).ok(),
        };
        book.unwrap_or(&EMPTY)
    }

    /// Says how to get a file of `theory/` by its name. It gives no bytes if it cannot just now.
    #[cfg(all(target_family = "wasm", target_os = "unknown"))]
    pub fn fetch_built_in_with(fetch: fn(&str) -> Vec<u8>) {
        FETCH.get_or_init(|| fetch);
    }
}

/// The 8x8 book that has a position. Only those of the starts that it resembles are opened.
fn likeliest_to_know(position: &AnyPosition) -> Option<&'static Book> {
    let likeness = |volume: &Volume| {
        let is_at_home = |&(square, piece): &_| volume.start.piece_at(square) == Some(piece);
        position.pieces().filter(is_at_home).count()
    };
    let volumes = VOLUMES.iter().filter(|volume| volume.scope == Scope::EightByEight);
    let least = volumes.clone().map(likeness).max()?.saturating_sub(LIKENESS_MARGIN);
    let mut books = volumes.filter(|volume| likeness(volume) >= least).filter_map(Volume::open);
    books.find(|book| !book.known_moves(position).is_empty())
}

impl Volume {
    fn new(name: String, start: &AnyPosition) -> Self {
        let scope = Scope::of(start.variant());
        Self { name, scope, start: start.clone(), key: scope.key(start), book: OnceLock::new() }
    }

    fn open(&self) -> Option<&Book> {
        self.book.get().or_else(|| {
            let book = Book::from_bytes(file(&self.name)?.as_ref()).ok()?;
            Some(self.book.get_or_init(|| book))
        })
    }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn file(name: &str) -> Option<impl AsRef<[u8]>> {
    macro_rules! files {
        ($($name:literal)*) => {
            &[$(($name, include_bytes!(concat!("../theory/", $name, ".book")))),*]
        };
    }
    static FILES: &[(&str, &[u8])] = files!(
        "chess" "symchess" "symchess-central" "symchess-trenholme" "symchess-i" "symchess-ii"
        "symchess-fil" "symchess-super"
        "tsc-1" "tsc-2" "tsc-3" "tsc-4" "tsc-5" "tsc-6" "tsc-7" "tsc-8" "tsc-9" "tsc-10" "tsc-11"
        "tsc-12" "tsc-13" "tsc-14" "tsc-15" "tsc-16" "tsc-17" "tsc-18" "tsc-19" "tsc-20" "tsc-21"
        "tsc-22" "tsc-23" "tsc-24"
    );
    FILES.iter().find(|&&(known, _)| known == name).map(|&(_, bytes)| bytes)
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
static FETCH: OnceLock<fn(&str) -> Vec<u8>> = OnceLock::new();

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn file(name: &str) -> Option<impl AsRef<[u8]>> {
    FETCH.get().map(|fetch| fetch(name))
}
