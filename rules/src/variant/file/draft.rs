//! A game as the keys of its section and of its ancestors have left it.

use std::collections::HashMap;

use super::{Fault, Property, values};
use crate::variant::{Castling, Design, DesignError, Variant, names};
use crate::{Color, Leap, Role, Size, excerpt, on_board};

const PROMOTION_REGIONS: [&str; 2] = ["promotionRegionWhite", "promotionRegionBlack"];
const DOUBLE_STEP_REGIONS: [&str; 2] = ["doubleStepRegionWhite", "doubleStepRegionBlack"];
const ROOK_FILES: [&str; 2] = ["castlingRookQueensideFile", "castlingRookKingsideFile"];

#[derive(Clone)]
pub(super) struct Draft {
    /// The last rank and file, from 0.
    corner: [u8; 2],
    start: String,
    /// Each key that defines a piece, with what it defines.
    pieces: Vec<(String, Role, Option<Leap>)>,
    promotions: [Vec<Role>; 2],
    /// Sets of ranks, for White and for Black.
    promotion_ranks: [u16; 2],
    double_step_ranks: [u16; 2],
    castles: bool,
    castling_rank: u8,
    targets: [u8; 2],
    black_targets: [Option<u8>; 2],
    rook_files: [Option<u8>; 2],
    /// Where each key was last set, by its name in lower case.
    lines: HashMap<String, usize>,
}

impl Draft {
    pub fn of(variant: Variant) -> Self {
        let size = variant.size();
        let Castling { rank, targets } = variant.castling().unwrap_or(Castling::usual(size));
        let [promotion_ranks, double_step_ranks] = pawn_ranks(size);
        let fixed = size.roles().iter().take(Role::Unicorn.index());
        let fixed = fixed.map(|&role| (role.name().to_owned(), role, None));
        let leapers = (1..).zip(super::write::leapers(variant));
        let leapers =
            leapers.map(|(slot, (role, leap))| (format!("custompiece{slot}"), role, Some(leap)));
        Self {
            corner: [size.width() - 1; 2],
            start: variant.design().start,
            pieces: fixed.chain(leapers).collect(),
            promotions: [(); 2].map(|()| variant.promotions().to_vec()),
            promotion_ranks,
            double_step_ranks,
            castles: variant.castling().is_some(),
            castling_rank: rank,
            targets: targets[0],
            black_targets: [0, 1]
                .map(|side| Some(targets[1][side]).filter(|_| targets[0] != targets[1])),
            rook_files: [None; 2],
            lines: HashMap::new(),
        }
    }

    /// What a section with no parent begins from.
    pub fn without_pieces() -> Self {
        Self { pieces: Vec::new(), ..Self::of(Variant::CHESS) }
    }

    pub fn with(mut self, properties: &[Property]) -> Result<Self, Fault> {
        let mut keyed: Vec<(String, &Property)> = properties
            .iter()
            .map(|property| (property.key.to_ascii_lowercase(), property))
            .collect();
        // The order of the lines does not count: the board comes first, and then the pieces.
        keyed.sort_by_key(|(key, _)| {
            let is_sided = key.ends_with("white") || key.ends_with("black");
            (!key.starts_with("max"), !values::is_piece_key(key), is_sided, key.ends_with("min"))
        });
        let mut seen: HashMap<String, &Property> = HashMap::new();
        for (key, property) in keyed {
            let Property { line, key: written, value } = *property;
            let refuse = |cause| Fault { line, cause: format!("{}: {cause}", excerpt(written)) };
            let value =
                value.ok_or_else(|| refuse("a line needs a key, \"=\" and a value".into()))?;
            match seen.insert(key.clone(), property) {
                Some(earlier) if earlier.value == Some(value) => continue,
                Some(earlier) => return Err(refuse(format!("line {} differs", earlier.line))),
                None => self.set(&key, value).map_err(refuse)?,
            }
            self.lines.insert(key, line);
        }
        Ok(self)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let (last, width) = (self.corner[0], self.corner[1] + 1);
        let side = usize::from(key.ends_with("black"));
        let wing = usize::from(key.contains("kingside"));
        let both = |ranks: u16| [ranks, ranks.reverse_bits() >> (15 - last)];
        match key {
            "maxrank" => self.corner[0] = values::rank(value)?,
            "maxfile" => self.corner[1] = values::file(value)?,
            "startfen" => value.clone_into(&mut self.start),
            "promotionpiecetypes" => self.promotions.fill(values::roles(value)?),
            "promotionpiecetypeswhite" | "promotionpiecetypesblack" => {
                self.promotions[side] = values::roles(value)?;
            }
            "promotionregionwhite" | "promotionregionblack" => {
                self.promotion_ranks[side] = values::ranks(value, width)?;
            }
            "doublestepregionwhite" | "doublestepregionblack" => {
                self.double_step_ranks[side] = values::ranks(value, width)?;
            }
            // The older keys count from each side's own edge.
            "promotionrank" => {
                self.promotion_ranks = both(!0 << values::rank(value)? & !(!1 << last))
            }
            "doublesteprank" => self.double_step_ranks = both(!(!1 << values::rank(value)?) & !1),
            "doublesteprankmin" => {
                self.double_step_ranks =
                    both(self.double_step_ranks[0] & !0 << values::rank(value)?);
            }
            "castling" => self.castles = values::switch(value)?,
            "castlingrank" => self.castling_rank = values::rank(value)?,
            "castlingqueensidefile" | "castlingkingsidefile" => {
                self.targets[wing] = values::file(value)?
            }
            "castlingqueensidefileblack" | "castlingkingsidefileblack" => {
                self.black_targets[wing] = Some(values::file(value)?);
            }
            "castlingrookqueensidefile" | "castlingrookkingsidefile" => {
                self.rook_files[wing] = Some(values::file(value)?);
            }
            _ if values::is_piece_key(key) => self.define(key, values::piece(key, value)?),
            _ if values::changes_nothing(key, value) => {}
            _ => return Err("Twofold does not know this key, or cannot play its rule".to_owned()),
        }
        Ok(())
    }

    /// Inherited promotions follow the key and not the letter, and a letter that is defined again
    /// drops out of them, so that a file is the same game here as in Fairy-Stockfish.
    fn define(&mut self, key: &str, piece: Option<(Role, Option<Leap>)>) {
        let new = piece.map(|(role, _)| role);
        let is_replaced = |old: &mut (String, Role, _)| old.0 == key || Some(old.1) == new;
        let replaced: Vec<_> = self.pieces.extract_if(.., is_replaced).collect();
        for promotions in &mut self.promotions {
            let successor = |&role: &Role| match replaced.iter().any(|old| old.1 == role) {
                true => new.filter(|&new| new != role),
                false => Some(role),
            };
            *promotions = promotions.iter().filter_map(successor).collect();
        }
        self.pieces.extend(piece.map(|(role, leap)| (key.to_owned(), role, leap)));
    }

    /// A section that only restates a built-in game, for other engines, is that game.
    pub fn build(&self, name: &str, heading: usize) -> Result<Variant, Fault> {
        let blame = |key: &str, cause: String| Fault {
            line: self.lines.get(&key.to_ascii_lowercase()).copied().unwrap_or(heading),
            cause: format!("{key}: {cause}"),
        };
        let design = self.design(name).map_err(|(key, cause)| blame(key, cause))?;
        let unnamed =
            |design: &Design| Design { name: "-".to_owned(), ..design.clone() }.build().ok();
        let namesake = names::built_in(name);
        if let Some(known) = namesake.filter(|known| unnamed(&known.design()) == unnamed(&design)) {
            return Ok(known);
        }
        let variant = design.build().map_err(|error| {
            let key = match error {
                DesignError::Start(_) | DesignError::NoMove => "startFen",
                DesignError::NoPromotion | DesignError::Promotion(_) => "promotionPieceTypes",
                DesignError::CastlingRank => "castlingRank",
                DesignError::CastlingFiles => "castlingKingsideFile",
                _ => return Fault { line: heading, cause: error.to_string() },
            };
            blame(key, error.to_string())
        })?;
        match self.misplaced_rook_file(variant) {
            Some(key) => Err(blame(key, "only the outermost rook castles".to_owned())),
            None => Ok(variant),
        }
    }

    /// Or the key that stands in its way, and why.
    fn design(&self, name: &str) -> Result<Design, (&'static str, String)> {
        let size = match self.corner {
            [7, 7] => Size::Eight,
            [9, 9] => Size::Ten,
            [rank, file] => {
                let key = if rank == 7 { "maxFile" } else { "maxRank" };
                return Err((
                    key,
                    format!("the board is {}x{}, not 8x8 or 10x10", file + 1, rank + 1),
                ));
            }
        };
        let keys = [PROMOTION_REGIONS, DOUBLE_STEP_REGIONS].into_iter().flatten();
        let given = [self.promotion_ranks, self.double_step_ranks].into_iter().flatten();
        for ((key, given), needed) in keys.zip(given).zip(pawn_ranks(size).into_iter().flatten()) {
            if given != needed {
                return Err((key, format!("on this board it must be *{}", needed.ilog2() + 1)));
            }
        }
        let [white, black] = &self.promotions;
        if white.iter().chain(black).any(|role| !white.contains(role) || !black.contains(role)) {
            let is_blacks = self.lines.contains_key("promotionpiecetypesblack");
            let key =
                if is_blacks { "promotionPieceTypesBlack" } else { "promotionPieceTypesWhite" };
            return Err((key, "both sides must have the same promotions".to_owned()));
        }
        let leap =
            |role| self.pieces.iter().find(|piece| piece.1 == role).and_then(|piece| piece.2);
        let black_targets =
            [0, 1].map(|wing| self.black_targets[wing].unwrap_or(self.targets[wing]));
        let castling =
            Castling { rank: self.castling_rank, targets: [self.targets, black_targets] };
        Ok(Design {
            name: name.to_owned(),
            size,
            start: self.start.clone(),
            castling: self.castles.then_some(castling),
            promotions: white.clone(),
            unicorn: leap(Role::Unicorn).unwrap_or(Leap::UNICORN),
            fil: leap(Role::Fil).unwrap_or(Leap::FIL),
        })
    }

    /// The key that puts a castling rook further in than the start has it.
    fn misplaced_rook_file(&self, variant: Variant) -> Option<&'static str> {
        let rooks: Vec<u8> = on_board!(variant.start(), start => {
            start.castling_rooks().into_iter().map(|rook| variant.size().file(rook)).collect()
        });
        let [west, east] = self.rook_files;
        let is_outside = [
            west.is_some_and(|file| rooks.iter().any(|&rook| rook < file)),
            east.is_some_and(|file| rooks.iter().any(|&rook| rook > file)),
        ];
        is_outside.iter().position(|&is_outside| is_outside).map(|wing| ROOK_FILES[wing])
    }
}

/// Where each side's pawns promote, and from where they double-step.
fn pawn_ranks(size: Size) -> [[u16; 2]; 2] {
    [size.width() - 1, size.pawn_rank()]
        .map(|rank| Color::ALL.map(|color| 1 << size.relative_rank(color, rank)))
}
