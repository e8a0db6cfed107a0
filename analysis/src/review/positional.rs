//! Lasting harm that can be checked on the board, for a move that no tactic explains.

use twofold_rules::{AnyPosition, Color, MoveKind, Piece, Role, Square};

use crate::tactics::board::Board;
use crate::tactics::material::{force, lead};
use crate::tactics::{Course, Sight};

/// With less force than this an opponent is no danger to a king, and its own king comes out.
const ATTACKING_FORCE: i32 = 12;

/// The first plies of a line, and the side that they may harm.
struct Change<'a> {
    course: &'a Course,
    plies: usize,
    before: &'a AnyPosition,
    after: &'a AnyPosition,
    side: Color,
}

type Test = fn(&Change) -> Option<(String, Square)>;

/// The gravest first, each with what to call it when it recurs, and the plies after which it is
/// too loosely tied to the first move.
const HARMS: [(&str, usize, Test); 11] = [
    ("trade into a bad ending", 8, |change| change.pawn_ending()),
    ("allow a passed pawn", 4, |change| change.passed_pawn()),
    ("allow a passed pawn", 6, |change| change.running_pawn()),
    ("weaken the king's shelter", 4, |change| change.shelter()),
    ("weaken the king's shelter", 4, |change| change.castling()),
    ("shut a piece in", 4, |change| change.shut_in()),
    ("trade into a bad ending", 5, |change| change.queens_off()),
    ("spoil the pawns", 4, |change| change.doubled_pawns()),
    ("let a piece in", 4, |change| change.intruder()),
    ("lose time", 3, |change| change.driven_away()),
    ("let a piece in", 6, |change| change.marching_king()),
];

/// A harm that comes to a side early in one line, and not in the other.
pub fn harm(line: &Course, other: &Course, side: Color) -> Option<(&'static str, Sight)> {
    let first = |course: &Course, near: usize, test: Test| {
        let mut lengths = course.quiet_lengths().into_iter().take_while(|&plies| plies <= near);
        lengths.find_map(|plies| {
            let (before, after) = (&course.positions[0], &course.positions[plies]);
            let (clause, square) = test(&Change { course, plies, before, after, side })?;
            Some(Sight::new(plies, clause, [(square, square)]))
        })
    };
    let harms = HARMS.into_iter().filter(|&(_, near, test)| first(other, near, test).is_none());
    // The nearer to the move, the likelier that the move is its cause.
    harms
        .filter_map(|(habit, near, test)| Some((habit, first(line, near, test)?)))
        .min_by_key(|(_, sight)| sight.plies.div_ceil(3))
}

impl Change<'_> {
    fn moves_of(&self, color: Color) -> impl Iterator<Item = usize> {
        (0..self.plies).filter(move |&ply| self.course.positions[ply].turn() == color)
    }

    /// Where the man on a square stood at the start.
    fn origin(&self, square: Square) -> Option<Square> {
        self.course.trace(square, self.plies, 0)
    }

    /// Counted from the side's own first rank.
    fn rank(&self, square: Square) -> u8 {
        self.after.size().relative_rank(self.side, self.after.size().rank(square))
    }

    fn pawn_ending(&self) -> Option<(String, Square)> {
        let has_pieces = |position| Color::ALL.into_iter().any(|color| force(position, color) > 0);
        (has_pieces(self.before) && !has_pieces(self.after))
            .then(|| ("it is a pawn ending".to_owned(), self.after.king(!self.side)))
    }

    fn passed_pawn(&self) -> Option<(String, Square)> {
        let pawn = men(self.after, !self.side, Role::Pawn).find(|&pawn| {
            is_passed(self.after, pawn)
                && self.origin(pawn).is_some_and(|origin| !is_passed(self.before, origin))
        })?;
        Some((format!("{} has a passed {}", !self.side, self.after.man(pawn)), pawn))
    }

    fn running_pawn(&self) -> Option<(String, Square)> {
        let pawn = men(self.after, !self.side, Role::Pawn).find(|&pawn| {
            is_passed(self.after, pawn) && self.rank(pawn) <= 2 && self.origin(pawn) != Some(pawn)
        })?;
        Some((
            format!("{}'s passed pawn has reached {}", !self.side, self.after.square_name(pawn)),
            pawn,
        ))
    }

    fn shelter(&self) -> Option<(String, Square)> {
        let (size, king) = (self.before.size(), self.before.king(self.side));
        let shelter = |position| -> Vec<Square> {
            let is_near = |&pawn: &Square| {
                size.file(pawn).abs_diff(size.file(king)) <= 1
                    && (1..=2).contains(&self.rank(pawn).saturating_sub(self.rank(king)))
            };
            men(position, self.side, Role::Pawn).filter(is_near).collect()
        };
        // A king that may still castle, or stands in the centre, is not behind its own pawns yet.
        let edge = size.file(king).min(size.width() - 1 - size.file(king));
        let is_at_home = self.after.king(self.side) == king
            && self.rank(king) <= size.pawn_rank()
            && edge < size.width() / 2 - 1;
        let (old, new) = (shelter(self.before), shelter(self.after));
        let gone = old
            .into_iter()
            .find(|&pawn| new.iter().all(|&other| size.file(other) != size.file(pawn)))?;
        let is_cause = |ply: usize| {
            let played = self.course.moves[ply];
            [played.from(), played.to()].contains(&gone) && (ply == 0 || self.course.captures(ply))
        };
        (is_at_home
            && (0..self.plies).any(is_cause)
            && force(self.after, !self.side) >= ATTACKING_FORCE)
            .then(|| {
                (
                    format!(
                        "{}'s king has lost the shelter of the {}",
                        self.side,
                        self.before.man(gone)
                    ),
                    gone,
                )
            })
    }

    fn castling(&self) -> Option<(String, Square)> {
        let mut plies = self.moves_of(self.side);
        let ply = plies.find(|&ply| !self.course.positions[ply + 1].may_castle(self.side))?;
        let is_forced = self.course.positions[ply].in_check() || self.course.takes_mover(ply);
        let is_lost = self.before.may_castle(self.side)
            && self.course.moves[ply].kind() != MoveKind::Castle
            && (ply == 0 || is_forced);
        (is_lost && force(self.after, !self.side) >= ATTACKING_FORCE)
            .then(|| (format!("{} can no longer castle", self.side), self.after.king(self.side)))
    }

    fn shut_in(&self) -> Option<(String, Square)> {
        let [before, after] = [self.before, self.after]
            .map(|position| position.with_turn(self.side).filter(|position| !position.in_check()));
        let (before, after) = before.zip(after)?;
        let (square, _) = self.after.pieces().find(|&(square, piece)| {
            piece.color() == self.side
                && ![Role::Pawn, Role::King].contains(&piece.role())
                && after.pin_of(square).is_none()
                && after.safe_moves(square) == 0
                && self.origin(square).is_some_and(|origin| before.safe_moves(origin) >= 3)
        })?;
        Some((
            format!("{}'s {} is shut in, with no safe move", self.side, after.man(square)),
            square,
        ))
    }

    fn queens_off(&self) -> Option<(String, Square)> {
        let queens = |position| Color::ALL.map(|color| men(position, color, Role::Queen).count());
        (queens(self.before) == [1, 1]
            && queens(self.after) == [0, 0]
            && lead(self.after, self.side) < 0)
            .then(|| {
                let clause = format!("the queens are off, and {} is behind in material", self.side);
                (clause, self.course.moves[self.plies - 1].to())
            })
    }

    fn doubled_pawns(&self) -> Option<(String, Square)> {
        let size = self.after.size();
        let on_file = |position, pawn| {
            men(position, self.side, Role::Pawn)
                .filter(|&other| size.file(other) == size.file(pawn))
                .count()
        };
        let pawn = men(self.after, self.side, Role::Pawn)
            .find(|&pawn| on_file(self.after, pawn) > on_file(self.before, pawn).max(1))?;
        Some((
            format!(
                "{} has doubled pawns on the {}-file",
                self.side,
                &self.after.square_name(pawn)[..1]
            ),
            pawn,
        ))
    }

    fn intruder(&self) -> Option<(String, Square)> {
        let (ply, camp) = (self.plies - 1, self.after.size().pawn_rank() + 1);
        let played = self.course.moves[ply];
        let is_intruder = self.after.color_at(played.to()) == Some(!self.side)
            && self.after.worth(played.to()) > 1
            && self.rank(played.to()) <= camp
            && self.rank(played.from()) > camp
            && !self.course.captures(ply)
            && self.after.danger(played.to()) == 0;
        is_intruder.then(|| {
            (
                format!(
                    "{}'s {} has got in to {}",
                    !self.side,
                    self.after.kind(played.to()),
                    self.after.square_name(played.to())
                ),
                played.to(),
            )
        })
    }

    fn driven_away(&self) -> Option<(String, Square)> {
        let (attack, flight) =
            (self.course.moves[self.plies - 1], *self.course.moves.get(self.plies)?);
        let is_driven = self.after.turn() == self.side
            && self.after.worth(flight.from()) > 1
            && self.after.targets(attack.to()).contains(&flight.from())
            && self.after.danger(flight.from()) > 0;
        is_driven.then(|| {
            (
                format!("{}'s {} is driven away", self.side, self.after.man(flight.from())),
                flight.from(),
            )
        })
    }

    fn marching_king(&self) -> Option<(String, Square)> {
        let [from, to] = [self.before, self.after].map(|position| position.king(!self.side));
        let has_marched =
            self.rank(to) + 2 <= self.rank(from) && force(self.after, self.side) < ATTACKING_FORCE;
        has_marched.then(|| {
            (format!("{}'s king has come up to {}", !self.side, self.after.square_name(to)), to)
        })
    }
}

fn men(position: &AnyPosition, color: Color, role: Role) -> impl Iterator<Item = Square> {
    position
        .pieces()
        .filter(move |&(_, piece)| piece == Piece::new(color, role))
        .map(|(square, _)| square)
}

fn is_passed(position: &AnyPosition, pawn: Square) -> bool {
    let (size, Some(color)) = (position.size(), position.color_at(pawn)) else { return false };
    let rank = |square| size.relative_rank(color, size.rank(square));
    men(position, !color, Role::Pawn)
        .all(|other| size.file(other).abs_diff(size.file(pawn)) > 1 || rank(other) <= rank(pawn))
}

#[cfg(test)]
mod tests {
    use twofold_rules::{Ranks, Variant};

    use super::*;

    #[test]
    fn a_harm_is_named_only_if_the_other_line_avoids_it() {
        let cases = [
            (
                "r2q2k1/5ppp/8/8/8/8/5PPP/R2Q2K1 w",
                "g4",
                "White's king has lost the shelter of the pawn on g2",
            ),
            ("4k3/8/8/3p4/8/8/P3P2P/4K3 w", "e4 d4", "Black has a passed pawn on d4"),
            ("r2qk3/8/8/8/8/8/7P/3QK2R w K", "Kf1", "White can no longer castle"),
            (
                "4k3/1p6/8/8/1b6/2N5/1PP4P/R5K1 w",
                "Kg2 Bxc3 bxc3",
                "White has doubled pawns on the c-file",
            ),
            (
                "4k3/1p6/8/8/8/8/1P5P/2BRK3 w",
                "Rd2",
                "White's bishop on c1 is shut in, with no safe move",
            ),
        ];
        for (fen, moves, clause) in cases {
            let start = AnyPosition::from_fen(Variant::CHESS, fen).unwrap();
            let course = |moves: &str| {
                let mut game = twofold_rules::Game::new(start.clone());
                for text in moves.split(' ') {
                    game.play(game.position().parse_move(text, Ranks::FromOne).unwrap());
                }
                Course::new(&start, game.moves())
            };
            let (line, calm) = (course(moves), course("h3"));
            assert_eq!(harm(&line, &calm, Color::White).unwrap().1.clause, clause);
            assert!(harm(&line, &line, Color::White).is_none());
        }
    }
}
