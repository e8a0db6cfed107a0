//! What tells one table from another: the men, and those rules of a variant that affect them.

use std::fmt;

use twofold_rules::{Leap, Role, Size, Variant};

use crate::{Ending, TableError};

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
        Self::under_rules(ending, variant.size(), variant.promotions(), variant.unicorn())
    }

    fn under_rules(ending: &Ending, size: Size, promotions: &'static [Role], leap: Leap) -> Self {
        let promotions = if ending.has_pawns() { promotions } else { &[] };
        let has_unicorn = ending.count(Role::Unicorn) > 0 || promotions.contains(&Role::Unicorn);
        Self {
            ending: if ending.is_black_stronger() { ending.flipped() } else { ending.clone() },
            size,
            promotions,
            unicorn: if has_unicorn { leap } else { Leap::UNICORN },
        }
    }

    /// The table that prints as this name.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let ending = name.split('-').next()?.parse().ok()?;
        let leap = name.split_once("-unicorn-").map_or(Ok(Leap::UNICORN), |(_, leap)| leap.parse());
        let leap = leap.ok()?;
        Variant::all()
            .filter_map(|variant| Self::new(&ending, variant.with_unicorn(leap)).ok())
            .find(|id| id.to_string() == name)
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

    pub(crate) fn unicorn(&self) -> Leap {
        self.unicorn
    }

    /// The tables that this one is computed from.
    pub(crate) fn successors(&self) -> Vec<Self> {
        let mut successors = Vec::new();
        for ending in self.ending.successors(self.promotions) {
            let id = Self::under_rules(&ending, self.size, self.promotions, self.unicorn);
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
        if self.promotions.contains(&Role::Fil) {
            name += "-fil";
        }
        if self.unicorn != Leap::UNICORN {
            name += &format!("-unicorn-{}", self.unicorn);
        }
        formatter.pad(&name)
    }
}
