//! What a line of play wins and loses.

use twofold_rules::{AnyPosition, Color, Piece, Role, Square};

use super::Course;

/// A gain that takes longer than this to come is looked at only if there is no quicker one.
const NEAR_PLIES: usize = 8;
/// A gain must last this much longer, as far as the line goes.
const LASTING_PLIES: usize = 6;
/// A longer list of pieces is given as their worth.
const MOST_NAMED: usize = 3;

/// The pieces that change hands in a line, for one side. Those of equal worth cancel out.
#[derive(Clone, Default)]
pub struct Trade {
    pub won: Vec<Role>,
    pub lost: Vec<Role>,
    /// What the side's pawns become. One that is then taken counts as a lost pawn.
    pub promoted: Vec<Role>,
    /// What the opponent's pawns become.
    pub conceded: Vec<Role>,
}

/// Material that a side wins in a line, and keeps.
#[derive(Clone)]
pub struct Gain {
    /// The moves that it takes.
    pub plies: usize,
    pub trade: Trade,
}

impl Trade {
    pub fn of(course: &Course, plies: usize, side: Color) -> Self {
        let mut trade = Self::default();
        let mut promoted: Vec<(Square, Color, Role)> = Vec::new();
        for (position, &played) in course.positions.iter().zip(&course.moves[..plies]) {
            if let Some(mut role) = position.captured(played) {
                if promoted.extract_if(.., |new| new.0 == played.to()).count() > 0 {
                    role = Role::Pawn;
                }
                if position.turn() == side { &mut trade.won } else { &mut trade.lost }.push(role);
            }
            promoted
                .iter_mut()
                .filter(|new| new.0 == played.from())
                .for_each(|new| new.0 = played.to());
            promoted.extend(played.promotion().map(|role| (played.to(), position.turn(), role)));
        }
        for (_, color, role) in promoted {
            if color == side { &mut trade.promoted } else { &mut trade.conceded }.push(role);
        }
        trade.cancel(|won, lost| won == lost);
        trade.cancel(|won, lost| pawns(won) == pawns(lost));
        trade
    }

    fn cancel(&mut self, are_alike: fn(Role, Role) -> bool) {
        self.won.retain(|&won| {
            let place = self.lost.iter().position(|&lost| are_alike(won, lost));
            place.map(|place| self.lost.remove(place)).is_none()
        });
    }

    /// The side's gain, in pawns.
    pub fn balance(&self) -> i32 {
        let sum = |roles: &[Role]| roles.iter().copied().map(pawns).sum::<i32>();
        let growth = |roles: &[Role]| sum(roles) - roles.len() as i32;
        sum(&self.won) - sum(&self.lost) + growth(&self.promoted) - growth(&self.conceded)
    }

    /// What the side gains, such as `a rook for a bishop`.
    pub fn words(&self) -> String {
        let kinds = |roles: &[Role]| Role::ALL.iter().filter(|role| roles.contains(role)).count();
        let promotes = !self.promoted.is_empty() || !self.conceded.is_empty();
        // A piece for nearly its worth would sound graver than it is.
        let is_slight = self.balance() == 1 && !self.lost.is_empty();
        if promotes || is_slight || kinds(&self.won) + kinds(&self.lost) > MOST_NAMED {
            return format!("material worth {}", counted(self.balance() as usize, Role::Pawn));
        }
        match &self.lost[..] {
            [] => list(&self.won),
            lost => format!("{} for {}", list(&self.won), list(lost)),
        }
    }
}

impl Gain {
    /// The first point of a line at which a side has won a piece, or most of what it wins there.
    pub fn of(course: &Course, side: Color) -> Option<Self> {
        let at = |plies| Self { plies, trade: Trade::of(course, plies, side) };
        let quiet: Vec<Self> = course.quiet_lengths().into_iter().map(at).collect();
        let end = quiet.last()?.pawns();
        let lasts = |gain: &&Self| {
            let soon = gain.plies..=gain.plies + LASTING_PLIES;
            let mut later = quiet.iter().filter(|later| soon.contains(&later.plies));
            let least = (gain.pawns() - 1).max(1);
            later.all(|later| later.pawns() >= least) && 2 * end >= gain.pawns()
        };
        let gains: Vec<&Self> = quiet.iter().filter(lasts).collect();
        let near = gains.iter().filter(|gain| gain.plies <= NEAR_PLIES);
        let wanted = match near.map(|gain| gain.pawns()).max() {
            Some(most @ 2..) => (most - 1).clamp(2, 3),
            Some(_) if gains.iter().all(|gain| gain.pawns() < 3) => 1,
            _ => 2,
        };
        gains.into_iter().find(|gain| gain.pawns() >= wanted).cloned()
    }

    pub fn pawns(&self) -> i32 {
        self.trade.balance()
    }
}

/// How far a side is ahead, in pawns.
pub fn lead(position: &AnyPosition, side: Color) -> i32 {
    let signed = |piece: Piece| pawns(piece.role()) * if piece.color() == side { 1 } else { -1 };
    position.pieces().map(|(_, piece)| signed(piece)).sum()
}

/// The worth of a side's men other than pawns.
pub fn force(position: &AnyPosition, side: Color) -> i32 {
    let pieces = position.pieces().map(|(_, piece)| piece);
    let own = pieces.filter(|piece| piece.color() == side && piece.role() != Role::Pawn);
    own.map(|piece| pawns(piece.role())).sum()
}

/// Rough values, as players count. Pieces that are close count the same, so that swapping them is
/// never called a loss.
pub fn pawns(role: Role) -> i32 {
    match role {
        Role::King => 0,
        Role::Pawn => 1,
        Role::Knight | Role::Bishop | Role::Unicorn => 3,
        Role::Rook => 5,
        Role::Fil => 6,
        Role::Archbishop | Role::Chancellor => 8,
        Role::Queen => 9,
    }
}

/// The pieces that chess does not have get a capital.
pub fn role_name(role: Role) -> String {
    match role.index() > Role::King.index() {
        true => format!("{}{}", role.letter(), &role.name()[1..]),
        false => role.name().to_owned(),
    }
}

/// Such as `a, b and c`.
pub fn joined(names: &[String]) -> String {
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

fn list(roles: &[Role]) -> String {
    let mut kinds = Role::ALL;
    kinds.sort_by_key(|&role| -pawns(role));
    let named = |kind: Role| {
        let count = roles.iter().filter(|&&role| role == kind).count();
        (count > 0).then(|| counted(count, kind))
    };
    joined(&kinds.into_iter().filter_map(named).collect::<Vec<_>>())
}

fn counted(count: usize, role: Role) -> String {
    let name = role_name(role);
    match count {
        1 if role == Role::Archbishop => format!("an {name}"),
        1 => format!("a {name}"),
        2 => format!("two {name}s"),
        3 => format!("three {name}s"),
        _ => format!("{count} {name}s"),
    }
}
