//! The thinking output of an XBoard engine.

use twofold_engine::Score;

use super::SearchInfo;

/// A mate in N moves is reported as this plus N.
const MATE_SCORE: i32 = 100_000;

/// Reads `DEPTH SCORE TIME NODES ...`, unless a closing `?` or `!` marks the score as a bound.
pub(super) fn parse_thinking(line: &str) -> Option<SearchInfo> {
    if line.trim_end().ends_with(['?', '!']) {
        return None;
    }
    let mut words = line.split_whitespace();
    let depth = words.next()?.trim_end_matches(['.', '&']).parse().ok()?;
    let score: i32 = words.next()?.parse().ok()?;
    words.nth(1)?.parse::<u64>().ok()?;
    let is_mate = score.saturating_abs() >= MATE_SCORE;
    let mate = || Score::Mate(score - score.signum() * MATE_SCORE);
    Some(SearchInfo { depth, score: if is_mate { mate() } else { Score::Centipawns(score) } })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinking_lines_give_scores_and_mates() {
        let score = |line| parse_thinking(line).map(|thought| thought.score);
        assert_eq!(score("5   -246  7  9265  1. ... Rxa1"), Some(Score::Centipawns(-246)));
        assert_eq!(score("9 -100003 7 10 e2e4"), Some(Score::Mate(-3)));
        assert_eq!(score("8 1 r n b"), None);
        assert_eq!(score("9 -900 7 10 e2e4?"), None);
    }
}
