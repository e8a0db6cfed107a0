//! What a line of play wins and loses.

use twofold_rules::{AnyPosition, Color, Move, Piece, Role};

/// The pieces that change hands in a line, for one side. Like for like is left out.
#[derive(Default)]
pub(super) struct Trade {
    pub won: Vec<Role>,
    pub lost: Vec<Role>,
    /// What the side's pawns become.
    pub promoted: Vec<Role>,
    /// What the opponent's pawns become.
    pub conceded: Vec<Role>,
}

impl Trade {
    pub fn of(start: &AnyPosition, line: &[Move], side: Color) -> Self {
        let (mut trade, mut position) = (Self::default(), start.clone());
        for &played in line {
            let Self { won, lost, promoted, conceded } = &mut trade;
            let (taken, given, promotions) =
                if position.turn() == side { (won, lost, promoted) } else { (lost, won, conceded) };
            if let Some(role) = position.captured(played) {
                match given.iter().position(|&like| like == role) {
                    Some(place) => drop(given.remove(place)),
                    None => taken.push(role),
                }
            }
            promotions.extend(played.promotion());
            position = position.after(played);
        }
        trade
    }

    /// The side's gain, in pawns.
    pub fn balance(&self) -> i32 {
        let sum = |roles: &[Role]| roles.iter().copied().map(pawns).sum::<i32>();
        let growth = |roles: &[Role]| sum(roles) - roles.len() as i32;
        sum(&self.won) - sum(&self.lost) + growth(&self.promoted) - growth(&self.conceded)
    }

    pub fn has_promotion(&self) -> bool {
        !self.promoted.is_empty() || !self.conceded.is_empty()
    }
}

/// How far a side is ahead, in pawns.
pub(super) fn lead(position: &AnyPosition, side: Color) -> i32 {
    let signed = |piece: Piece| pawns(piece.role()) * if piece.color() == side { 1 } else { -1 };
    position.pieces().map(|(_, piece)| signed(piece)).sum()
}

/// Rough values, as players count. Pieces that are close count the same, so that swapping them is
/// never called a loss.
fn pawns(role: Role) -> i32 {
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

/// The lengths at which a line can be cut without cutting an exchange in two, from the shortest.
pub(super) fn quiet_lengths(start: &AnyPosition, line: &[Move]) -> Vec<usize> {
    let changes_material = |position: &AnyPosition, played: Move| {
        position.captured(played).is_some() || played.promotion().is_some()
    };
    let (mut position, mut lengths) = (start.clone(), Vec::new());
    for (length, &played) in (1..).zip(line) {
        let after = position.after(played);
        let is_quiet = match line.get(length) {
            Some(&next) => !changes_material(&after, next) && !after.in_check(),
            None if changes_material(&position, played) => {
                after.legal_moves().iter().all(|reply| reply.to() != played.to())
            }
            None => true,
        };
        lengths.extend(is_quiet.then_some(length));
        position = after;
    }
    lengths
}

/// Such as `a rook for a bishop and a pawn`.
pub(super) fn exchange(greater: &[Role], lesser: &[Role]) -> String {
    match lesser {
        [] => list(greater),
        _ => format!("{} for {}", list(greater), list(lesser)),
    }
}

fn list(roles: &[Role]) -> String {
    let mut kinds = Role::ALL;
    kinds.sort_by_key(|&role| -pawns(role));
    let named = |kind: Role| match roles.iter().filter(|&&role| role == kind).count() {
        0 => None,
        1 if kind == Role::Archbishop => Some(format!("an {}", kind.name())),
        1 => Some(format!("a {}", kind.name())),
        2 => Some(format!("two {}s", kind.name())),
        3 => Some(format!("three {}s", kind.name())),
        count => Some(format!("{count} {}s", kind.name())),
    };
    let names: Vec<String> = kinds.into_iter().filter_map(named).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
