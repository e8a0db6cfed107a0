//! What tells one table from another: the men, and those rules of a variant that affect them.

use std::fmt;

use twofold_rules::{Leap, Role, Size, Variant};

use crate::{Ending, TableError};

/// Those of `symchess-fil`.
const FIL_PROMOTIONS: [Role; 7] = [
    Role::Queen,
    Role::Chancellor,
    Role::Archbishop,
    Role::Knight,
    Role::Rook,
    Role::Bishop,
    Role::Fil,
];

/// The identity of a table. Variants share a table wherever their rules agree on its men.
/// It prints as the name of its file, without the extension.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TableId {
    ending: Ending,
    size: Size,
    /// Empty without pawns.
    promotions: &'static [Role],
    /// The usual leap if no Unicorn can appear.
    unicorn: Leap,
    /// Likewise.
    fil: Leap,
}

impl TableId {
    /// The table that holds an ending, for either colour.
    pub fn new(ending: &Ending, variant: Variant) -> Result<Self, TableError> {
        let mut roles = ending.pieces().iter().map(|piece| piece.role());
        match roles.find(|role| !variant.size().roles().contains(role)) {
            Some(role) => Err(TableError::NoSuchPiece { ending: ending.clone(), variant, role }),
            None => Ok(Self::of(ending, variant)),
        }
    }

    /// The table for men that are known to belong to the variant.
    pub(crate) fn of(ending: &Ending, variant: Variant) -> Self {
        let (size, promotions) = (variant.size(), variant.promotions());
        let (unicorn, fil) = (variant.unicorn(), variant.fil());
        Self { ending: ending.clone(), size, promotions, unicorn, fil }.reduced()
    }

    /// Without the rules that do not touch its men.
    fn reduced(self) -> Self {
        let Self { ending, size, .. } = self;
        let promotions = if ending.has_pawns() { self.promotions } else { &[] };
        let may_have = |role| ending.count(role) > 0 || promotions.contains(&role);
        Self {
            unicorn: if may_have(Role::Unicorn) { self.unicorn } else { Leap::UNICORN },
            fil: if may_have(Role::Fil) { self.fil } else { Leap::FIL },
            ending: if ending.is_black_stronger() { ending.flipped() } else { ending },
            size,
            promotions,
        }
    }

    /// The table that prints as this name.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let mut parts = name.split('-');
        let ending = parts.next()?.parse().ok()?;
        let usual = if parts.next()? == "8x8" { Variant::CHESS } else { Variant::SYMCHESS };
        let mut id = Self::new(&ending, usual).ok()?;
        while let Some(part) = parts.next() {
            match part.split_at_checked(1)? {
                ("f", "il") => id.promotions = &FIL_PROMOTIONS,
                ("u", "nicorn") => id.unicorn = parts.next()?.parse().ok()?,
                ("u", leap) => id.unicorn = leap.parse().ok()?,
                ("f", leap) => id.fil = leap.parse().ok()?,
                (_, letters) => {
                    let roles: Option<Vec<_>> = letters.chars().map(Role::from_letter).collect();
                    id.promotions = Role::promotion_set(&roles?);
                }
            }
        }
        let fits = id.promotions.iter().all(|role| id.size.roles().contains(role))
            && id.promotions.is_empty() != id.ending.has_pawns();
        Some(id.reduced()).filter(|id| fits && id.to_string() == name)
    }

    /// The men, with the stronger side as White.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// The board.
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Whether the table holds for a variant.
    pub fn serves(&self, variant: Variant) -> bool {
        *self == Self::of(&self.ending, variant)
    }

    pub(crate) fn promotions(&self) -> &'static [Role] {
        self.promotions
    }

    /// A piece's leap, if it is one that a variant may change.
    pub(crate) fn leap_of(&self, role: Role) -> Option<Leap> {
        match role {
            Role::Unicorn => Some(self.unicorn),
            Role::Fil => Some(self.fil),
            _ => None,
        }
    }

    /// The tables that this one is computed from.
    pub(crate) fn successors(&self) -> Vec<Self> {
        let mut successors = Vec::new();
        for ending in self.ending.successors(self.promotions) {
            let id = Self { ending, ..*self }.reduced();
            if !successors.contains(&id) {
                successors.push(id);
            }
        }
        successors
    }

    /// These tables and all that they lead to, each after its successors.
    pub(crate) fn in_building_order(wanted: &[Self]) -> Vec<Self> {
        fn add(id: &TableId, order: &mut Vec<TableId>) {
            if !order.contains(id) {
                id.successors().iter().for_each(|successor| add(successor, order));
                order.push(id.clone());
            }
        }
        let mut order = Vec::new();
        wanted.iter().for_each(|id| add(id, &mut order));
        order
    }
}

impl fmt::Display for TableId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = format!("{}-{width}x{width}", self.ending, width = self.size.width());
        let usual = if self.size == Size::Eight { Variant::CHESS } else { Variant::SYMCHESS };
        let mut rare = String::new();
        if self.promotions == FIL_PROMOTIONS {
            name += "-fil";
        } else if !self.promotions.is_empty() && self.promotions != usual.promotions() {
            rare = self
                .promotions
                .iter()
                .fold("-p".into(), |text, role| format!("{text}{}", role.letter()));
        }
        if self.fil != Leap::FIL {
            rare += &format!("-f{}", self.fil);
        }
        name += &rare;
        if self.unicorn != Leap::UNICORN {
            // With all of these, the whole word would not fit a file's header.
            name += &format!("-{}{}", if rare.is_empty() { "unicorn-" } else { "u" }, self.unicorn);
        }
        formatter.pad(&name)
    }
}
