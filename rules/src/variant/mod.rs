//! The variants, as data.

use std::fmt;
use std::str::FromStr;

use crate::{AnyPosition, Color, Leap, Role, Size, TscStart, excerpt};
use Role::{Archbishop, Bishop, Chancellor, Fil, Knight, Queen, Rook, Unicorn};

/// Where the king and its rook must stand to have a castling right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CastlingRule {
    Never,
    /// The kings on these files, White's first, and the rooks at the edges.
    FromFiles([u8; 2]),
    /// Anywhere on the home rank, as in Chess960.
    Anywhere,
}

struct Definition {
    name: &'static str,
    size: Size,
    board: &'static str,
    castling: CastlingRule,
    promotions: &'static [Role],
}

const fn on_eight(name: &'static str, castling: CastlingRule) -> Definition {
    let board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    Definition {
        name,
        size: Size::Eight,
        board,
        castling,
        promotions: &[Queen, Knight, Rook, Bishop],
    }
}

const SYMCHESS: Definition = Definition {
    name: "symchess",
    size: Size::Ten,
    board: "3a2c3/rnbuqkubnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBUQKUBNR/3A2C3",
    castling: CastlingRule::FromFiles([5, 5]),
    promotions: &[Queen, Chancellor, Archbishop, Knight, Rook, Bishop, Unicorn],
};

static DEFINITIONS: [Definition; 9] = [
    on_eight("chess", CastlingRule::FromFiles([4, 4])),
    on_eight("chess960", CastlingRule::Anywhere),
    on_eight("tsc", CastlingRule::Never),
    SYMCHESS,
    Definition {
        name: "symchess-central",
        board: "3c2a3/rnbukqubnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBUQKUBNR/3A2C3",
        castling: CastlingRule::FromFiles([5, 4]),
        ..SYMCHESS
    },
    Definition {
        name: "symchess-trenholme",
        board: "2a4c2/runbqkbnur/pppppppppp/10/10/10/10/PPPPPPPPPP/RUNBQKBNUR/2A4C2",
        ..SYMCHESS
    },
    Definition {
        name: "symchess-i",
        board: "3a2c3/urnbqkbnru/pppppppppp/10/10/10/10/PPPPPPPPPP/URNBQKBNRU/3A2C3",
        castling: CastlingRule::Never,
        ..SYMCHESS
    },
    Definition {
        name: "symchess-ii",
        board: "2a4c2/rnubqkbunr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNUBQKBUNR/2A4C2",
        ..SYMCHESS
    },
    Definition {
        name: "symchess-fil",
        board: "3a2c3/rnbfqkfbnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBFQKFBNR/3A2C3",
        promotions: &[Queen, Chancellor, Archbishop, Knight, Rook, Bishop, Fil],
        ..SYMCHESS
    },
];

/// A game: its board, start, castling and promotions, and the move of its Unicorn.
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
pub struct Variant {
    definition: u8,
    unicorn: Leap,
}

/// A name that belongs to no [`Variant`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant \"{0}\"; the variants are {names}", names = all_names())]
pub struct UnknownVariant(String);

fn all_names() -> String {
    Variant::all().map(Variant::name).collect::<Vec<_>>().join(", ")
}

impl Variant {
    /// Ordinary chess.
    pub const CHESS: Self = Self::numbered(0);
    /// Fischer random chess.
    pub const CHESS960: Self = Self::numbered(1);
    /// Total Symmetry Chess.
    pub const TSC: Self = Self::numbered(2);
    /// Symchess, with Black mirroring White.
    pub const SYMCHESS: Self = Self::numbered(3);

    const fn numbered(definition: u8) -> Self {
        Self { definition, unicorn: Leap::UNICORN }
    }

    /// Every variant, with the inventor's Unicorn.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..DEFINITIONS.len() as u8).map(Self::numbered)
    }

    /// The Symchess setup whose start has the board of this FEN, if there is one.
    pub fn symchess_starting_from(fen: &str) -> Option<Self> {
        let board = fen.split_whitespace().next();
        let mut setups = Self::all().filter(|variant| variant.size() == Size::Ten);
        setups.find(|setup| setup.start().fen().split(' ').next() == board)
    }

    #[inline]
    fn definition(self) -> &'static Definition {
        &DEFINITIONS[usize::from(self.definition)]
    }

    /// The name on the command line and in UCI.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// The size of the board.
    pub fn size(self) -> Size {
        self.definition().size
    }

    /// What a pawn may become, the queen first.
    #[inline]
    pub fn promotions(self) -> &'static [Role] {
        self.definition().promotions
    }

    pub(crate) fn castling(self) -> CastlingRule {
        self.definition().castling
    }

    /// How the Unicorn moves.
    #[inline]
    pub fn unicorn(self) -> Leap {
        self.unicorn
    }

    /// The same game with another Unicorn. The 8x8 games have none and stay as they are.
    pub fn with_unicorn(self, unicorn: Leap) -> Self {
        match self.size() {
            Size::Eight => self,
            Size::Ten => Self { unicorn, ..self },
        }
    }

    /// The start position; that of chess for the games that have several.
    pub fn start(self) -> AnyPosition {
        self.start_from_board(self.definition().board)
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
        self.start_from_board(&format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{white}"))
    }

    fn start_from_board(self, board: &str) -> AnyPosition {
        let rights = if self.castling() == CastlingRule::Never { "-" } else { "KQkq" };
        AnyPosition::from_fen(self, &format!("{board} w {rights} - 0 1"))
            .expect("the built-in start positions are valid")
    }
}

impl CastlingRule {
    /// Whether a king and rook on these files of their home rank may hold a right.
    pub(crate) fn allows(self, size: Size, color: Color, king_file: u8, rook_file: u8) -> bool {
        match self {
            Self::Never => false,
            Self::FromFiles(files) => {
                king_file == files[color.index()]
                    && (rook_file == 0 || rook_file == size.width() - 1)
            }
            Self::Anywhere => true,
        }
    }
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

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Reads a name in any letter case; also those that other programs give chess and Chess960.
    fn from_str(text: &str) -> Result<Self, UnknownVariant> {
        let name = match &*text.trim().to_ascii_lowercase() {
            "normal" | "standard" => return Ok(Self::CHESS),
            "fischerandom" | "fischerrandom" | "chess 960" => return Ok(Self::CHESS960),
            name => name.to_owned(),
        };
        Self::all()
            .find(|variant| variant.name() == name)
            .ok_or_else(|| UnknownVariant(excerpt(text)))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} (unicorn {})", self.name(), self.unicorn)
    }
}
