//! What a player sees in one position: attacks, lines, exchanges, and the names of the men.

use twofold_rules::{AnyPosition, Bitboard, Color, Move, Ranks, Role, Square, on_board};

use super::material::{pawns, role_name};

/// A slider with the first two men on one of its lines.
#[derive(Clone, Copy)]
pub struct Ray {
    pub slider: Square,
    pub front: Square,
    pub back: Square,
}

/// Questions that take no account of whose move it is, or of pins, unless they say so.
pub trait Board {
    fn color_at(&self, square: Square) -> Option<Color>;
    fn role_at(&self, square: Square) -> Option<Role>;
    /// In pawns. A king is worth more than anything.
    fn worth(&self, square: Square) -> i32;
    fn attackers(&self, square: Square, color: Color) -> Vec<Square>;
    /// The enemy men that a piece attacks.
    fn targets(&self, square: Square) -> Vec<Square>;
    /// The lines on which a side's sliders would attack an enemy man, but for one man in front.
    fn rays(&self, color: Color) -> Vec<Ray>;
    /// The pin of this man to a greater one, the greatest first.
    fn pin_of(&self, square: Square) -> Option<Ray>;
    /// What a legal move wins if both sides go on capturing on its square for as long as it pays.
    fn exchange(&self, chosen: Move) -> i32;
    /// The most that the side to move wins by captures on a square; 0 if nothing.
    fn win_on(&self, square: Square) -> i32;
    /// What a man's side would lose by leaving it where it is, even if that ignores a check.
    fn danger(&self, square: Square) -> i32;
    /// The legal moves of a man that lose nothing, if its side is to move.
    fn safe_moves(&self, square: Square) -> usize;
    /// The position with this side to move. None if the other would be passing in check.
    fn with_turn(&self, color: Color) -> Option<AnyPosition>;
    fn square_name(&self, square: Square) -> String;
    /// Such as `knight`.
    fn kind(&self, square: Square) -> String;
    /// Such as `knight on f3`, or `king`.
    fn man(&self, square: Square) -> String;
}

impl Board for AnyPosition {
    fn color_at(&self, square: Square) -> Option<Color> {
        self.piece_at(square).map(|piece| piece.color())
    }

    fn role_at(&self, square: Square) -> Option<Role> {
        self.piece_at(square).map(|piece| piece.role())
    }

    fn worth(&self, square: Square) -> i32 {
        self.role_at(square).map_or(0, |role| if role == Role::King { 100 } else { pawns(role) })
    }

    fn attackers(&self, square: Square, color: Color) -> Vec<Square> {
        on_board!(self, position => {
            Vec::from_iter(position.attackers(square, position.occupied()) & position.side(color))
        })
    }

    fn targets(&self, square: Square) -> Vec<Square> {
        let Some(piece) = self.piece_at(square) else { return Vec::new() };
        on_board!(self, position => {
            let attacks = position.attacks(piece.color(), piece.role(), square, position.occupied());
            Vec::from_iter(attacks & position.side(!piece.color()))
        })
    }

    fn rays(&self, color: Color) -> Vec<Ray> {
        let mut rays = Vec::new();
        on_board!(self, position => {
            let occupied = position.occupied();
            for (slider, piece) in self.pieces().filter(|(_, piece)| piece.color() == color) {
                let attacks = |occupied| position.attacks(color, piece.role(), slider, occupied);
                for front in attacks(occupied) & occupied {
                    let behind = attacks(occupied ^ Bitboard::single(front)) ^ attacks(occupied);
                    let backs = (behind & position.side(!color)).into_iter();
                    rays.extend(backs.map(|back| Ray { slider, front, back }));
                }
            }
        });
        rays
    }

    fn pin_of(&self, square: Square) -> Option<Ray> {
        let color = self.color_at(square)?;
        let pins = self.rays(!color).into_iter().filter(|ray| {
            let is_threat = self.worth(ray.back) > self.worth(ray.slider)
                || self.attackers(ray.back, color).iter().all(|&defender| defender == square);
            ray.front == square && self.worth(ray.back) > self.worth(square) && is_threat
        });
        pins.max_by_key(|ray| self.worth(ray.back))
    }

    fn exchange(&self, chosen: Move) -> i32 {
        let growth = chosen.promotion().map_or(0, |role| pawns(role) - 1);
        self.captured(chosen).map_or(0, pawns) + growth - self.after(chosen).win_on(chosen.to())
    }

    fn win_on(&self, square: Square) -> i32 {
        let moves = self.legal_moves().into_iter();
        let captures =
            moves.filter(|&found| found.to() == square && self.captured(found).is_some());
        let cheapest = captures
            .min_by_key(|found| (self.worth(found.from()), -found.promotion().map_or(0, pawns)));
        cheapest.map_or(0, |capture| self.exchange(capture).max(0))
    }

    fn danger(&self, square: Square) -> i32 {
        let Some(color) = self.color_at(square) else { return 0 };
        if let Some(position) = self.with_turn(!color) {
            return position.win_on(square);
        }
        let (attackers, defenders) =
            (self.attackers(square, !color), self.attackers(square, color));
        let Some(cheapest) = attackers.iter().map(|&from| self.worth(from)).min() else { return 0 };
        let is_outnumbered = attackers.len() > defenders.len() && cheapest <= self.worth(square);
        match defenders.is_empty() || is_outnumbered {
            true => self.worth(square),
            false => (self.worth(square) - cheapest).max(0),
        }
    }

    fn safe_moves(&self, square: Square) -> usize {
        let moves = self.legal_moves().into_iter();
        moves.filter(|&found| found.from() == square && self.exchange(found) >= 0).count()
    }

    fn with_turn(&self, color: Color) -> Option<AnyPosition> {
        match self.turn() == color {
            true => Some(self.clone()),
            false => (!self.in_check()).then(|| self.after(Move::NULL)),
        }
    }

    fn square_name(&self, square: Square) -> String {
        self.size().square_name(square, Ranks::FromOne)
    }

    fn kind(&self, square: Square) -> String {
        self.role_at(square).map(role_name).unwrap_or_default()
    }

    fn man(&self, square: Square) -> String {
        match self.role_at(square) {
            Some(Role::King) => self.kind(square),
            _ => format!("{} on {}", self.kind(square), self.square_name(square)),
        }
    }
}
