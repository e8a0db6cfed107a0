//! What makes one move of a line work, whether that line mates or wins material.

use twofold_rules::Role;

use super::board::{Board, Ray};
use super::{Course, Motif, Sight, Tactic};

/// The last ply at which a promotion is a tactic, and not the end of a pawn's long walk.
const NEAR_PROMOTION: usize = 4;

/// The lines that a move opens for its side's other pieces.
pub fn opened_rays(course: &Course, ply: usize) -> Vec<Ray> {
    let mut rays = course.positions[ply].rays(course.side());
    rays.retain(|ray| {
        ray.front == course.moves[ply].from()
            && course.positions[ply + 1].targets(ray.slider).contains(&ray.back)
    });
    rays
}

pub fn discovered_check(course: &Course, ply: usize) -> Option<Tactic> {
    let position = &course.positions[ply + 1];
    let king = position.king(position.turn());
    let ray = opened_rays(course, ply).into_iter().find(|ray| ray.back == king)?;
    let checkers = position.attackers(king, course.side());
    let (motif, clause) = match checkers[..] {
        [one, other] => (
            Motif::DoubleCheck,
            format!("the {} and the {} give double check", position.man(one), position.man(other)),
        ),
        _ => (
            Motif::DiscoveredAttack,
            format!("the {} gives a discovered check", position.man(ray.slider)),
        ),
    };
    Some(Tactic {
        motif,
        sight: Sight::new(ply + 1, clause, checkers.iter().map(|&from| (from, king))),
    })
}

/// The moved piece is safe only because the man that would take it is pinned.
pub fn pinned_defender(course: &Course, ply: usize) -> Option<Tactic> {
    let (position, square) = (&course.positions[ply + 1], course.moves[ply].to());
    let guards = position.attackers(square, course.side());
    let is_answered = course.takes_mover(ply + 1);
    position.attackers(square, position.turn()).into_iter().find_map(|defender| {
        let ray = position.pin_of(defender).filter(|ray| ray.slider != square)?;
        let would_gain = guards.is_empty()
            || position.worth(square) > position.worth(defender)
            || course.ends_in_mate();
        let takes = position
            .legal_moves()
            .into_iter()
            .find(|found| (found.from(), found.to()) == (defender, square));
        let verb = match takes {
            None if position.role_at(ray.back) == Some(Role::King) => "cannot",
            Some(capture)
                if course.captures(ply)
                    && !is_answered
                    && position.after(capture).win_on(ray.back) >= position.worth(square) =>
            {
                "dare not"
            }
            _ => return None,
        };
        let [slider, front, back] = [ray.slider, ray.front, ray.back].map(|at| position.man(at));
        let clause = format!("the {front} {verb} take, as the {slider} pins it to the {back}");
        let sight = Sight::new(ply + 1, clause, [(ray.slider, ray.back), (defender, defender)]);
        would_gain.then_some(Tactic { motif: Motif::Pin, sight })
    })
}

/// A check or a capture has just drawn a defender away from the square of this ply.
pub fn deflection(course: &Course, ply: usize) -> Option<Tactic> {
    let forced = ply.checked_sub(1)?;
    let (before, after) = (&course.positions[forced], &course.positions[ply]);
    let (reply, square) = (course.moves[forced], course.moves[ply].to());
    let defenders = |ply: usize| course.positions[ply].attackers(square, before.turn());
    let is_deflection = (before.in_check() || course.takes_mover(forced))
        && reply.to() != square
        && defenders(forced).contains(&reply.from())
        && !defenders(ply).contains(&reply.to())
        && !course.takes_mover(ply + 1)
        && (course.captures(ply) || before.role_at(reply.from()) != Some(Role::King));
    let guarded = match after.piece_at(square) {
        Some(_) => format!("the {}", after.man(square)),
        None => after.square_name(square),
    };
    let clause = format!("the {} has been drawn away from {guarded}", before.kind(reply.from()));
    let sight = Sight::new(ply, clause, [(reply.from(), reply.to()), (square, square)]);
    is_deflection.then_some(Tactic { motif: Motif::Deflection, sight })
}

pub fn promotion(course: &Course) -> Option<Tactic> {
    let ply = course.own_plies().find(|&ply| course.moves[ply].promotion().is_some())?;
    let (start, goal) = (&course.positions[0], course.moves[ply].to());
    let pawn = course.trace(course.moves[ply].from(), ply, 0)?;
    let clause = format!("the {} gets through to {}", start.man(pawn), start.square_name(goal));
    let motif = if ply <= NEAR_PROMOTION { Motif::Promotion } else { Motif::AdvancedPawn };
    Some(Tactic { motif, sight: Sight::new(0, clause, [(pawn, goal)]) })
}
