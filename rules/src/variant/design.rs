//! A designer's game: its unchecked parts, and the one line that carries it in other files.

use super::{Castling, Definition, Variant, names};
use crate::square::file_letter;
use crate::{AnyPosition, FenError, Leap, Role, Size, excerpt};

const LONGEST_NAME: usize = 40;
const DESCRIPTOR_VERSION: &str = "1";

/// The parts of a game, which [`Design::build`] checks.
///
/// ```
/// use twofold_rules::Variant;
///
/// let mut design = Variant::SYMCHESS.design();
/// (design.name, design.unicorn) = ("zebras".to_owned(), "Z".parse()?);
/// let zebras = design.build()?;
/// assert_eq!(zebras.descriptor().parse(), Ok(zebras));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    /// Letters, digits and `-_+.`; case does not count.
    pub name: String,
    /// The board.
    pub size: Size,
    /// A FEN. Castling rights that the game rules out are dropped.
    pub start: String,
    /// None for a game without it.
    pub castling: Option<Castling>,
    /// What a pawn may become.
    pub promotions: Vec<Role>,
    /// The Unicorn's move.
    pub unicorn: Leap,
    /// The Fil's move.
    pub fil: Leap,
}

/// Why a [`Design`] is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum DesignError {
    #[error(
        "a name has up to {LONGEST_NAME} letters from a to z, digits and \"-_+.\", unlike \"{0}\""
    )]
    Name(String),
    #[error("{0} is the name of a built-in game; choose another")]
    BuiltInName(String),
    #[error("{0}")]
    Start(FenError),
    #[error("the side to move has no legal move")]
    NoMove,
    #[error("a pawn needs a piece to promote to")]
    NoPromotion,
    #[error("a pawn cannot promote to the {} on this board", .0.name())]
    Promotion(Role),
    #[error("castling must be in each side's own half of the board")]
    CastlingRank,
    #[error("castling towards the a-file must land nearer to it than the other, on the board")]
    CastlingFiles,
}

impl Design {
    /// The game, or what is wrong with it.
    pub fn build(&self) -> Result<Variant, DesignError> {
        let (name, size) = (self.name.trim().to_ascii_lowercase(), self.size);
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_+.".contains(letter);
        if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_plain) {
            return Err(DesignError::Name(excerpt(&self.name)));
        }
        if names::built_in(&name).is_some() {
            return Err(DesignError::BuiltInName(name));
        }
        self.check_castling()?;
        let has_leapers = size == Size::Ten;
        let rules = Definition {
            name: "",
            size,
            start: "",
            castling: self.castling,
            king_files: None,
            promotions: self.checked_promotions()?,
            unicorn: if has_leapers { self.unicorn } else { Leap::UNICORN },
            fil: if has_leapers { self.fil } else { Leap::FIL },
        };
        let start = AnyPosition::from_fen(Variant::keep("", "", rules), &self.start)
            .map_err(DesignError::Start)?;
        if start.legal_moves().is_empty() {
            return Err(DesignError::NoMove);
        }
        Ok(Variant::keep(&name, &start.fen(), rules))
    }

    fn check_castling(&self) -> Result<(), DesignError> {
        let width = self.size.width();
        match self.castling {
            Some(Castling { rank, .. }) if rank >= width / 2 => Err(DesignError::CastlingRank),
            Some(Castling { targets, .. })
                if targets.iter().any(|&[west, east]| west >= east || east >= width) =>
            {
                Err(DesignError::CastlingFiles)
            }
            _ => Ok(()),
        }
    }

    fn checked_promotions(&self) -> Result<&'static [Role], DesignError> {
        let is_possible =
            |role| Role::PROMOTIONS.contains(role) && self.size.roles().contains(role);
        match self.promotions.iter().find(|role| !is_possible(role)) {
            Some(&role) => Err(DesignError::Promotion(role)),
            None if self.promotions.is_empty() => Err(DesignError::NoPromotion),
            None => Ok(Role::promotion_set(&self.promotions)),
        }
    }

    /// None if the text is no descriptor of this version.
    pub(super) fn from_descriptor(text: &str) -> Option<Self> {
        let fields: Vec<&str> = text.splitn(8, ';').collect();
        let [name, DESCRIPTOR_VERSION, start, promotions, unicorn, fil, castling] = fields[..]
        else {
            return None;
        };
        let size = if start.split('/').count() > 8 { Size::Ten } else { Size::Eight };
        let castling = match castling.as_bytes() {
            b"-" => None,
            &[rank @ b'1'..=b'9', a, b, c, d] => {
                let [a, b, c, d] = [a, b, c, d].map(|file| size.parse_file(file.into()));
                Some(Castling { rank: rank - b'1', targets: [[a?, b?], [c?, d?]] })
            }
            _ => return None,
        };
        Some(Self {
            name: name.to_owned(),
            size,
            start: start.replace('_', " "),
            castling,
            promotions: promotions.chars().map(Role::from_letter).collect::<Option<_>>()?,
            unicorn: unicorn.parse().ok()?,
            fil: fil.parse().ok()?,
        })
    }
}

impl Variant {
    /// Its parts, to make another game from.
    pub fn design(self) -> Design {
        Design {
            name: self.name().to_owned(),
            size: self.size(),
            start: self.0.start.to_owned(),
            castling: self.castling(),
            promotions: self.promotions().to_vec(),
            unicorn: self.unicorn(),
            fil: self.fil(),
        }
    }

    /// One word of under 250 letters, which parses as this game with no file at hand.
    ///
    /// For a built-in game it is the name, which leaves out a changed Unicorn. For a designer's it
    /// is `NAME;1;START;PROMOTIONS;UNICORN;FIL;CASTLING`. The 1 is the version, the start is a FEN
    /// with `_` for each space, and castling is `-`, or the rank with White's two files and Black's,
    /// as in `2cici`.
    pub fn descriptor(self) -> String {
        if self.is_built_in() {
            return self.name().to_owned();
        }
        let promotions: String = self.promotions().iter().map(|role| role.letter()).collect();
        let castling = self.castling().map_or("-".to_owned(), |Castling { rank, targets }| {
            let files: String = targets.into_iter().flatten().map(file_letter).collect();
            format!("{}{files}", rank + 1)
        });
        let (start, unicorn, fil) = (self.0.start.replace(' ', "_"), self.unicorn(), self.fil());
        format!("{self};{DESCRIPTOR_VERSION};{start};{promotions};{unicorn};{fil};{castling}")
    }
}
