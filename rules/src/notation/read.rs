//! Reading moves, in the spellings that people and programs really use.

use super::{MoveError, is_short_castling};
use crate::{AnyPosition, Move, MoveKind, Ranks, Role, Size, Square, Variant, excerpt};

/// What a text says about a move that is not spelled as castling.
struct Description {
    /// Unknown for plain coordinates.
    role: Option<Role>,
    from_file: Option<u8>,
    from_rank: Option<u8>,
    to: Square,
    says_capture: bool,
    promotion: Option<Role>,
}

impl AnyPosition {
    /// The legal move that a text names: coordinates (`e7e8q`), SAN (`Nbd7`, `e8=Q+`, `e8Q`),
    /// long algebraic (`Ng1-f3`), or castling as `O-O`, `0-0`, the king's move or king takes rook.
    #[doc(alias("parse_san", "parse_uci"))]
    pub fn parse_move(&self, text: &str, ranks: Ranks) -> Result<Move, MoveError> {
        let bare = text.trim().trim_end_matches(['+', '#', '!', '?']);
        let bare = bare.strip_suffix("e.p.").unwrap_or(bare).trim_end();
        let mut candidates = self.legal_moves();
        if let Some(is_short) = parse_castling(bare) {
            candidates.retain(|found| {
                found.kind() == MoveKind::Castle
                    && is_short_castling(self.size(), *found) == is_short
            });
        } else {
            let description = Description::parse(self.size(), bare, ranks)
                .ok_or_else(|| MoveError::Malformed(excerpt(text)))?;
            candidates.retain(|found| description.fits(self, *found));
            // In Chess960 a king's step can share its squares with castling; it means the step.
            if candidates.iter().any(|found| found.kind() != MoveKind::Castle) {
                candidates.retain(|found| found.kind() != MoveKind::Castle);
            }
            if description.promotion.is_none()
                && candidates.iter().any(|found| found.promotion().is_some())
            {
                return Err(MoveError::MissingPromotion(excerpt(text)));
            }
        }
        match candidates[..] {
            [] => Err(MoveError::Illegal(excerpt(text))),
            [only] => Ok(only),
            _ => Err(MoveError::Ambiguous(excerpt(text))),
        }
    }
}

/// Whether the text is short castling, if it is castling at all.
fn parse_castling(text: &str) -> Option<bool> {
    match text {
        "O-O" | "0-0" | "o-o" | "OO" | "oo" => Some(true),
        "O-O-O" | "0-0-0" | "o-o-o" | "OOO" | "ooo" => Some(false),
        _ => None,
    }
}

/// Splits off the digits at the end of a text.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|letter: char| letter.is_ascii_digit()).len())
}

/// Splits off the last letter of a text.
fn split_last(text: &str) -> Option<(&str, char)> {
    let mut letters = text.chars();
    let last = letters.next_back()?;
    Some((letters.as_str(), last))
}

impl Description {
    /// Reads from the right, where the target is; what is left over describes the origin.
    fn parse(size: Size, text: &str, ranks: Ranks) -> Option<Self> {
        let (rest, promotion) = match split_last(text.strip_suffix(')').unwrap_or(text))? {
            (_, '0'..='9') => (text, None),
            (rest, letter) => (
                rest.strip_suffix(['=', '(', '/']).unwrap_or(rest),
                Some(Role::from_letter(letter)?),
            ),
        };
        let (rest, rank) = split_digits(rest);
        let (rest, file) = split_last(rest)?;
        let to = size.square(size.parse_file(file)?, size.parse_rank(rank, ranks)?);
        let says_capture = rest.ends_with(['x', ':']);
        let (rest, rank) = split_digits(rest.strip_suffix(['x', ':', '-']).unwrap_or(rest));
        let from_rank = if rank.is_empty() { None } else { Some(size.parse_rank(rank, ranks)?) };
        let (rest, from_file) = match split_last(rest) {
            Some((rest, file @ 'a'..='z')) => (rest, Some(size.parse_file(file)?)),
            _ => (rest, None),
        };
        let role = match split_last(rest) {
            Some(("", letter @ 'A'..='Z')) => Some(Role::from_letter(letter)?),
            Some(_) => return None,
            None if from_file.is_some() && from_rank.is_some() => None,
            None if from_rank.is_some() => return None,
            None => Some(Role::Pawn),
        };
        Some(Self { role, from_file, from_rank, to, says_capture, promotion })
    }

    fn fits(&self, position: &AnyPosition, found: Move) -> bool {
        let size = position.size();
        let reaches_target = match found.kind() {
            MoveKind::Castle => {
                position.variant().castling_targets(found).0 == self.to
                    && (self.to != found.from() || position.variant() != Variant::CHESS960)
                    || self.role.is_none() && found.to() == self.to
            }
            _ => found.to() == self.to,
        };
        // A bare target is a pawn's push, never its capture.
        let is_push = self.role == Some(Role::Pawn) && !self.says_capture;
        let from_file = self.from_file.or(is_push.then_some(size.file(self.to)));
        reaches_target
            && self.role.is_none_or(|role| role == position.moved_role(found))
            && from_file.is_none_or(|file| file == size.file(found.from()))
            && self.from_rank.is_none_or(|rank| rank == size.rank(found.from()))
            && (!self.says_capture || position.captured(found).is_some())
            && self.promotion.is_none_or(|role| found.promotion() == Some(role))
    }
}
