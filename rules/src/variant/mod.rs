//! The variants, as data.

mod built_in;
mod castling;
mod design;
mod file;
mod names;

use std::collections::HashSet;
use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::{AnyPosition, Leap, Role, Size, TscStart};
pub use castling::Castling;
pub use design::{Design, DesignError};
pub use file::{VariantFile, VariantFileError};
pub use names::UnknownVariant;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Definition {
    name: &'static str,
    size: Size,
    /// A FEN, which is known to be valid.
    start: &'static str,
    castling: Option<Castling>,
    /// Where each king must stand to castle, with its rooks at the edges. Without this they may
    /// stand anywhere on the rank, as in Chess960.
    king_files: Option<[u8; 2]>,
    promotions: &'static [Role],
    unicorn: Leap,
    fil: Leap,
}

/// A game: its board, start, castling and promotions, and the leaps of its Unicorn and Fil.
///
/// ```
/// use twofold_rules::{Size, Variant};
///
/// let variant: Variant = "symchess".parse()?;
/// assert_eq!(variant.size(), Size::Ten);
/// assert_eq!(Variant::TSC.starts().len(), 24);
/// # Ok::<(), twofold_rules::UnknownVariant>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant(&'static Definition);

impl Variant {
    /// Ordinary chess.
    pub const CHESS: Self = Self(&built_in::CHESS);
    /// Fischer random chess.
    pub const CHESS960: Self = Self(&built_in::CHESS960);
    /// Total Symmetry Chess.
    pub const TSC: Self = Self(&built_in::TSC);
    /// Symchess, with Black mirroring White.
    pub const SYMCHESS: Self = Self(&built_in::SYMCHESS);

    /// Every position points to its rules, so each set of them is kept once, and for good.
    fn keep(name: &str, start: &str, rest: Definition) -> Self {
        static TEXTS: LazyLock<Mutex<HashSet<&str>>> = LazyLock::new(Mutex::default);
        static KEPT: LazyLock<Mutex<HashSet<&Definition>>> = LazyLock::new(Mutex::default);
        let [name, start] = [name, start].map(|text| kept(&TEXTS, text, || text.to_owned().leak()));
        let definition = Definition { name, start, ..rest };
        Self(kept(&KEPT, &definition, || Box::leak(Box::new(definition))))
    }

    /// Every built-in variant, with the inventor's Unicorn.
    pub fn all() -> impl Iterator<Item = Self> {
        built_in::ALL.iter().map(Self)
    }

    /// Whether it is one of [`Variant::all`], whatever its Unicorn, and not a designer's.
    pub fn is_built_in(self) -> bool {
        Self::all().any(|known| known.name() == self.name())
    }

    /// The built-in Symchess setup whose start has the board of this FEN, if there is one.
    pub fn symchess_starting_from(fen: &str) -> Option<Self> {
        let board = fen.split_whitespace().next();
        let mut setups = Self::all().filter(|variant| variant.size() == Size::Ten);
        setups.find(|setup| setup.0.start.split(' ').next() == board)
    }

    /// The name on the command line and in UCI.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The size of the board.
    pub fn size(self) -> Size {
        self.0.size
    }

    /// What a pawn may become, in the order of [`Role::PROMOTIONS`].
    #[inline]
    pub fn promotions(self) -> &'static [Role] {
        self.0.promotions
    }

    /// How the Unicorn moves.
    #[inline]
    pub fn unicorn(self) -> Leap {
        self.0.unicorn
    }

    /// How the Fil moves.
    #[inline]
    pub fn fil(self) -> Leap {
        self.0.fil
    }

    /// The leap of a piece that has no other move, but for the king.
    #[inline]
    pub fn leap_of(self, role: Role) -> Option<Leap> {
        match role {
            Role::Knight => Some(Leap::KNIGHT),
            Role::Unicorn => Some(self.unicorn()),
            Role::Fil => Some(self.fil()),
            _ => None,
        }
    }

    /// Whether the Unicorn and the Fil move as their inventor has them.
    pub fn has_usual_leaps(self) -> bool {
        (self.unicorn(), self.fil()) == (Leap::UNICORN, Leap::FIL)
    }

    /// The same Symchess setup with another Unicorn. The 8x8 games have none and stay as they are.
    /// So does a designer's game, which is changed through its [`Design`].
    pub fn with_unicorn(self, unicorn: Leap) -> Self {
        if unicorn == self.unicorn() || self.size() == Size::Eight || !self.is_built_in() {
            return self;
        }
        Self::keep(self.0.name, self.0.start, Definition { unicorn, ..*self.0 })
    }

    /// The start position; that of chess for the games that have several.
    pub fn start(self) -> AnyPosition {
        AnyPosition::from_fen(self, self.0.start).expect("a variant's start is valid")
    }

    /// Every start position: 24 for Total Symmetry Chess, 960 for Chess960, else one.
    pub fn starts(self) -> Vec<AnyPosition> {
        match self {
            Self::TSC => TscStart::all().map(TscStart::position).collect(),
            Self::CHESS960 => {
                (0..960).map(|number| self.start_from_array(&chess960_array(number))).collect()
            }
            _ => vec![self.start()],
        }
    }

    pub(crate) fn start_from_array(self, white: &str) -> AnyPosition {
        let black = white.to_ascii_lowercase();
        let rights = if self.castling().is_some() { "KQkq" } else { "-" };
        let fen = format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{white} w {rights} - 0 1");
        AnyPosition::from_fen(self, &fen).expect("the built-in start positions are valid")
    }
}

fn kept<T: Eq + std::hash::Hash + ?Sized>(
    set: &Mutex<HashSet<&'static T>>,
    value: &T,
    leak: impl FnOnce() -> &'static T,
) -> &'static T {
    let mut set = set.lock().unwrap_or_else(PoisonError::into_inner);
    set.get(value).copied().unwrap_or_else(|| {
        let new = leak();
        set.insert(new);
        new
    })
}

/// White's first rank by Scharnagl's numbering.
fn chess960_array(number: usize) -> String {
    let mut array = vec!['R', 'K', 'R'];
    let knight_pairs = (0..5).flat_map(|first| (first + 1..5).map(move |second| [first, second]));
    for place in knight_pairs.skip(number / 96).take(1).flatten() {
        array.insert(place, 'N');
    }
    array.insert(number / 16 % 6, 'Q');
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    array.insert(light.min(dark), 'B');
    array.insert(light.max(dark), 'B');
    array.into_iter().collect()
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} (unicorn {})", self.descriptor(), self.unicorn())
    }
}
