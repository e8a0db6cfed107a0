//! The list of terms, and where each one's weights lie.

use std::ops::Range;

use twofold_rules::Role;

const ROLES: usize = Role::COUNT;
/// Tables are as long as the larger board needs.
pub(super) const RANKS: usize = 10;
/// Files count from the nearer edge.
pub(super) const FILES: usize = 5;
pub(super) const MOBILITY_STEPS: usize = 12;
pub(super) const ATTACKER_STEPS: usize = 6;

/// The rows of the table that `eval` prints.
#[derive(Clone, Copy)]
pub(crate) enum Group {
    Material,
    Placement,
    Mobility,
    Pawns,
    PassedPawns,
    Threats,
    KingSafety,
    Tempo,
}

impl Group {
    pub const ALL: [Self; 8] = [
        Self::Material,
        Self::Placement,
        Self::Mobility,
        Self::Pawns,
        Self::PassedPawns,
        Self::Threats,
        Self::KingSafety,
        Self::Tempo,
    ];

    pub fn name(self) -> &'static str {
        [
            "Material",
            "Placement",
            "Mobility",
            "Pawn structure",
            "Passed pawns",
            "Threats",
            "King safety",
            "Tempo",
        ][self as usize]
    }
}

macro_rules! terms {
    ($($(#[$meaning:meta])* $name:ident: $group:ident, $length:expr;)*) => {
        /// A feature, or a table of related ones. Ranks count from the owner's side.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
                pub enum Term {
            $($(#[$meaning])* $name,)*
        }

        const LENGTHS: &[usize] = &[$($length),*];

        impl Term {
            pub(super) const ALL: &[Self] = &[$(Self::$name),*];

            pub(super) fn group(self) -> Group {
                [$(Group::$group),*][self as usize]
            }
        }
    };
}

terms! {
    /// By role.
    Material: Material, ROLES;
    /// Two bishops, then two unicorns.
    Pair: Material, 2;
    /// By role and rank.
    PieceRank: Placement, ROLES * RANKS;
    /// By role and file.
    PieceFile: Placement, ROLES * FILES;
    /// A rook or chancellor with no pawn on its file, then with only enemy ones.
    OpenFile: Placement, 2;
    /// By role: guarded by a pawn, where no enemy pawn can ever attack it.
    Outpost: Placement, ROLES;
    /// By role and by the number of squares reached that no enemy pawn guards.
    Mobility: Mobility, ROLES * MOBILITY_STEPS;
    /// A pawn with another of its side ahead of it.
    Doubled: Pawns, 1;
    /// A pawn with none of its side on the files beside it.
    Isolated: Pawns, 1;
    /// By rank: a pawn that another guards.
    Supported: Pawns, RANKS;
    /// By rank: a pawn beside another.
    Phalanx: Pawns, RANKS;
    /// By rank: a pawn that no enemy pawn can stop.
    Passed: PassedPawns, RANKS;
    /// By rank: a passed pawn whose next square is empty and not attacked.
    PassedFree: PassedPawns, RANKS;
    /// By rank: each step from a passed pawn's own king to it.
    PassedOwnKing: PassedPawns, RANKS;
    /// By rank: each step from the enemy king to a passed pawn.
    PassedEnemyKing: PassedPawns, RANKS;
    /// By victim.
    ThreatByPawn: Threats, ROLES;
    /// By victim: attacked by a knight, bishop or unicorn.
    ThreatByMinor: Threats, ROLES;
    /// By victim: attacked by a rook or fil.
    ThreatByRook: Threats, ROLES;
    /// By victim: attacked and not guarded.
    Hanging: Threats, ROLES;
    /// The king's pawns one rank ahead of it, then two, on its own and the next files.
    Shelter: KingSafety, 2;
    /// A file at or beside the king with no pawn of its side ahead.
    OpenToKing: KingSafety, 1;
    /// Each square from which a queen would see the king. This is what tells, wherever the king
    /// starts, and it sees Symchess's empty rank behind the king.
    Exposure: KingSafety, 1;
    /// By role: each attacked square around the enemy king.
    ZoneAttack: KingSafety, ROLES;
    /// By the number of pieces that attack squares around the enemy king.
    ZoneAttackers: KingSafety, ATTACKER_STEPS;
    /// By role: a check is available on an unguarded square.
    SafeCheck: KingSafety, ROLES;
    /// Having the move.
    Tempo: Tempo, 1;
}

const STARTS: [usize; LENGTHS.len() + 1] = {
    let mut starts = [0; LENGTHS.len() + 1];
    let mut term = 0;
    while term < LENGTHS.len() {
        starts[term + 1] = starts[term] + LENGTHS[term];
        term += 1;
    }
    starts
};

pub(super) const WEIGHT_COUNT: usize = STARTS[LENGTHS.len()];

impl Term {
    /// The tables of which each piece counts exactly one entry.
    pub const PER_PIECE: [Self; 3] = [Self::PieceRank, Self::PieceFile, Self::Mobility];

    /// Where the term's weights lie among all of them.
    #[inline(always)]
    pub(crate) const fn places(self) -> Range<usize> {
        STARTS[self as usize]..STARTS[self as usize + 1]
    }

    /// Where the weights for one role are, in a term that goes by role.
    pub fn places_of(self, role: Role) -> Range<usize> {
        let length = self.places().len() / ROLES;
        let start = self.places().start + role.index() * length;
        start..start + length
    }
}
