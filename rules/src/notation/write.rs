//! Writing moves.

use super::is_short_castling;
use crate::square::file_letter;
use crate::{AnyPosition, Move, MoveKind, Ranks, Role, Size, Square, Variant};

impl Variant {
    /// A move as UCI and XBoard send it: `e2e4`, `d9d10u`, and castling as the king's move, except
    /// in Chess960 and where it would read as a king's step: there the king takes its rook.
    #[doc(alias("uci", "lan"))]
    pub fn coordinates(self, chosen: Move, ranks: Ranks) -> String {
        if chosen == Move::NULL {
            return "0000".to_owned();
        }
        let (size, to) = (self.size(), self.written_target(chosen));
        let mut text = size.square_name(chosen.from(), ranks) + &size.square_name(to, ranks);
        text.extend(chosen.promotion().map(|role| role.letter().to_ascii_lowercase()));
        text
    }

    /// The second square of a move's [coordinates](Variant::coordinates).
    #[inline]
    pub fn written_target(self, chosen: Move) -> Square {
        let is_kings_move = chosen.kind() == MoveKind::Castle
            && self != Self::CHESS960
            && self.castling_distance(chosen) != 1;
        if is_kings_move { self.castling_targets(chosen).0 } else { chosen.to() }
    }
}

impl AnyPosition {
    /// A legal move in standard algebraic notation, with its check or mate sign. A pass is `--`.
    pub fn san(&self, chosen: Move, ranks: Ranks) -> String {
        let mut text = self.san_without_sign(chosen, ranks);
        let next = self.after(chosen);
        if next.in_check() {
            text.push(if next.legal_moves().is_empty() { '#' } else { '+' });
        }
        text
    }

    /// A sequence of legal moves in standard algebraic notation.
    pub fn san_line(&self, line: &[Move], ranks: Ranks) -> Vec<String> {
        let mut position = self.clone();
        let write_and_play = |&chosen: &Move| {
            let text = position.san(chosen, ranks);
            position = position.after(chosen);
            text
        };
        line.iter().map(write_and_play).collect()
    }

    fn san_without_sign(&self, chosen: Move, ranks: Ranks) -> String {
        let size = self.size();
        match chosen.kind() {
            MoveKind::Null => "--".to_owned(),
            MoveKind::Castle
                if size == Size::Ten
                    && ranks == Ranks::FromZero
                    && self.variant().castling_distance(chosen) > 1 =>
            {
                format!("K{}", size.square_name(self.variant().castling_targets(chosen).0, ranks))
            }
            MoveKind::Castle if is_short_castling(size, chosen) => "O-O".to_owned(),
            MoveKind::Castle => "O-O-O".to_owned(),
            _ => {
                let is_capture = self.captured(chosen).is_some();
                let mover = match self.moved_role(chosen) {
                    Role::Pawn if is_capture => file_letter(size.file(chosen.from())).to_string(),
                    Role::Pawn => String::new(),
                    role => format!("{}{}", role.letter(), self.disambiguation(chosen, ranks)),
                };
                let capture = if is_capture { "x" } else { "" };
                let target = size.square_name(chosen.to(), ranks);
                let promotion = chosen.promotion().map(|role| format!("={}", role.letter()));
                format!("{mover}{capture}{target}{}", promotion.unwrap_or_default())
            }
        }
    }

    /// SAN's disambiguation: the file, rank or square of the origin, if another piece of the same
    /// role can reach the target.
    fn disambiguation(&self, chosen: Move, ranks: Ranks) -> String {
        let (size, from) = (self.size(), chosen.from());
        let is_rival = |other: &&Move| {
            other.to() == chosen.to()
                && other.from() != from
                && self.moved_role(**other) == self.moved_role(chosen)
        };
        let rivals: Vec<Square> =
            self.legal_moves().iter().filter(is_rival).map(|other| other.from()).collect();
        let name = size.square_name(from, ranks);
        if rivals.is_empty() {
            String::new()
        } else if rivals.iter().all(|&rival| size.file(rival) != size.file(from)) {
            name[..1].to_owned()
        } else if rivals.iter().all(|&rival| size.rank(rival) != size.rank(from)) {
            name[1..].to_owned()
        } else {
            name
        }
    }
}
