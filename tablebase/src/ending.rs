//! The material of an ending, such as `KAvKC`.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use twofold_rules::Role::{
    Archbishop, Bishop, Chancellor, Fil, Knight, Pawn, Queen, Rook, Unicorn,
};
use twofold_rules::{AnyPosition, Color, Piece, Role, Variant, excerpt, on_board};

use crate::diagram::Diagram;

/// The most men that a table has, kings included.
pub(crate) const MAX_MEN: usize = 4;

/// The order of a name, and so of a table's index.
const STRONGEST_FIRST: [Role; 9] =
    [Queen, Chancellor, Archbishop, Rook, Fil, Bishop, Knight, Unicorn, Pawn];

/// One or two men beside the kings. It reads and prints as `KAvKC`, with White first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ending(ArrayVec<Piece, 2>);

/// Why a name is not that of an ending.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{name}\" is no ending that has a table: {cause}")]
pub struct EndingError {
    name: String,
    cause: String,
}

fn strength_order(role: Role) -> usize {
    STRONGEST_FIRST.iter().take_while(|&&stronger| stronger != role).count()
}

/// White's men come before Black's, and stronger men before weaker ones.
pub(crate) fn naming_order(piece: Piece) -> (usize, usize) {
    (piece.color().index(), strength_order(piece.role()))
}

pub(crate) fn opposite(piece: Piece) -> Piece {
    Piece::new(!piece.color(), piece.role())
}

impl Ending {
    pub(crate) fn new(men: impl IntoIterator<Item = Piece>) -> Self {
        let mut men: ArrayVec<Piece, 2> = men.into_iter().collect();
        men.sort_by_key(|&piece| naming_order(piece));
        Self(men)
    }

    /// The material of a position, if it has three or four men.
    pub fn of(position: &AnyPosition) -> Option<Self> {
        let diagram = on_board!(position, position => Diagram::of(position))?;
        (!diagram.men.is_empty()).then(|| diagram.ending())
    }

    /// Every ending of a variant's board, with the stronger side as White.
    pub fn all(variant: Variant) -> Vec<Self> {
        let mut roles = STRONGEST_FIRST.to_vec();
        roles.retain(|role| variant.size().roles().contains(role));
        let white = |role| Piece::new(Color::White, role);
        let mut endings: Vec<Self> = roles.iter().map(|&role| Self::new([white(role)])).collect();
        for (place, &first) in roles.iter().enumerate() {
            for &second in &roles[place..] {
                endings.extend(
                    Color::ALL.map(|color| Self::new([white(first), Piece::new(color, second)])),
                );
            }
        }
        endings
    }

    /// The number of men, kings included.
    pub(crate) fn men(&self) -> usize {
        self.0.len() + 2
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub(crate) fn count(&self, role: Role) -> usize {
        self.0.iter().filter(|piece| piece.role() == role).count()
    }

    pub(crate) fn has_pawns(&self) -> bool {
        self.count(Pawn) > 0
    }

    /// The same men with the colours swapped.
    pub fn flipped(&self) -> Self {
        Self::new(self.0.iter().copied().map(opposite))
    }

    /// Whether both sides have the same men.
    pub(crate) fn is_symmetric(&self) -> bool {
        matches!(*self.0, [white, black] if black == opposite(white))
    }

    /// One table serves both colours, and has the stronger side as White.
    pub(crate) fn is_black_stronger(&self) -> bool {
        let strongest = self.0.iter().min_by_key(|piece| strength_order(piece.role()));
        strongest.is_some_and(|piece| piece.color() == Color::Black)
    }

    /// The endings that one capture or promotion, or both at once, can lead to.
    pub(crate) fn successors(&self, promotions: &[Role]) -> Vec<Self> {
        let mut successors = Vec::new();
        for (slot, &piece) in self.0.iter().enumerate() {
            let other = self.0.get(1 - slot).copied();
            successors.extend(other.map(|_| Self::new([piece])));
            for &role in promotions.iter().filter(|_| piece.role() == Pawn) {
                let promoted = Piece::new(piece.color(), role);
                successors.push(Self::new([promoted]));
                successors.extend(other.map(|other| Self::new([promoted, other])));
            }
        }
        successors
    }
}

impl FromStr for Ending {
    type Err = EndingError;

    /// Reads a name in any letter case, with a side's men in any order.
    fn from_str(text: &str) -> Result<Self, EndingError> {
        let refuse = |cause: &str| EndingError { name: excerpt(text), cause: cause.to_owned() };
        let name = text.trim().to_ascii_uppercase();
        let sides = name
            .split_once('V')
            .and_then(|(white, black)| Some([white.strip_prefix('K')?, black.strip_prefix('K')?]));
        let sides = sides.ok_or_else(|| refuse("write each side from its king, as in KAvKC"))?;
        let mut men = ArrayVec::<Piece, 2>::new();
        for (color, letters) in Color::ALL.into_iter().zip(sides) {
            for letter in letters.chars() {
                let role = Role::from_letter(letter).filter(|&role| role != Role::King);
                let role = role.ok_or_else(|| {
                    refuse(&format!("{letter:?} is none of Q, C, A, R, F, B, N, U and P"))
                })?;
                men.try_push(Piece::new(color, role))
                    .map_err(|_| refuse("it has more than four men"))?;
            }
        }
        if men.is_empty() { Err(refuse("bare kings always draw")) } else { Ok(Self::new(men)) }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black]: [String; 2] = Color::ALL.map(|color| {
            let side = self.0.iter().filter(|piece| piece.color() == color);
            side.map(|piece| piece.role().letter()).collect()
        });
        formatter.pad(&format!("K{white}vK{black}"))
    }
}
