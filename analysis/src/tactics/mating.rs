//! The pattern of a mate, and the means that lead to it.

use twofold_rules::Square;

use super::board::Board;
use super::combination::captures_of_mate;
use super::{Course, Motif, Reasons, Sight, Tactic, means};

/// A longer mate is a win by force of material, whose last moves teach nothing about its first.
const LONGEST_COMBINATION: usize = 9;

impl Reasons {
    /// `course` is a forced mate by the side that begins it, and may stop short. Its first `traded`
    /// plies only take back.
    pub fn for_mate(course: &Course, traded: usize) -> Self {
        if !course.ends_in_mate() || course.moves.len() > LONGEST_COMBINATION {
            let mut reasons =
                Self::new(Vec::from_iter(means::promotion(&course.part(0, LONGEST_COMBINATION))));
            reasons.motifs.insert(0, Motif::Mate);
            return reasons;
        }
        let mut tactics = patterns(course);
        tactics.extend(captures_of_mate(course, traded));
        for ply in course.own_plies() {
            tactics.extend(means::discovered_check(course, ply));
            tactics.extend(means::pinned_defender(course, ply));
            tactics.extend(means::deflection(course, ply));
        }
        tactics.extend(means::promotion(course));
        tactics.sort_by_key(|tactic| tactic.motif);
        Self::new(tactics)
    }
}

fn patterns(course: &Course) -> Vec<Tactic> {
    let (position, size) = (course.end(), course.end().size());
    let (loser, king) = (position.turn(), position.king(position.turn()));
    let checkers = position.attackers(king, !loser);
    let (mater, man) = (checkers[0], position.kind(checkers[0]));
    let at = position.square_name(mater);
    let tactic = |motif, clause, rings: &[Square]| {
        let arrows =
            checkers.iter().map(|&from| (from, king)).chain(rings.iter().map(|&at| (at, at)));
        let plies = course.moves.len();
        Tactic { motif, sight: Sight { spoken: plies - 1, ..Sight::new(plies, clause, arrows) } }
    };

    let rank = |square| size.relative_rank(loser, size.rank(square));
    let around: Vec<Square> =
        size.squares().filter(|&square| size.distance(square, king) == 1).collect();
    let ahead: Vec<Square> = around.iter().copied().filter(|&square| rank(square) > 0).collect();
    let are_own =
        |squares: &[Square]| squares.iter().all(|&at| position.color_at(at) == Some(loser));
    let backer =
        position.attackers(mater, !loser).into_iter().next().filter(|_| around.contains(&mater));
    let backing =
        backer.map_or(String::new(), |at| format!(", backed by the {}", position.man(at)));

    let how =
        if course.moves.last().is_some_and(|last| last.to() == mater) { "on" } else { "from" };
    let mut found = vec![tactic(
        Motif::Mate,
        format!("the {man} mates {how} {at}{backing}"),
        backer.as_slice(),
    )];
    if are_own(&around) {
        let clause = format!("the {man} gives a smothered mate {how} {at}");
        found.push(tactic(Motif::SmotheredMate, clause, &around));
    } else if rank(king) == 0 && rank(mater) == 0 && are_own(&ahead) {
        let clause = format!("the {man} mates {how} {at}, on the back rank");
        // The theme is that its own men alone keep the king in.
        let is_pure = ahead.iter().all(|&at| position.attackers(at, !loser).is_empty());
        found.insert(
            0,
            tactic(if is_pure { Motif::BackRankMate } else { Motif::Mate }, clause, &ahead),
        );
    }
    found
}
