//! A finished game as PGN.

use jiff::Timestamp;
use twofold_engine::Score;
use twofold_rules::Ranks;
use twofold_rules::pgn::{GameResult, Record};

use crate::clock::Limits;
use crate::record::Verdict;
use crate::referee::{MoveInfo, Referee};
use crate::schedule::ScheduledGame;

/// `names` and `limits` are White's and Black's.
pub(crate) fn write(
    referee: &Referee,
    verdict: &Verdict,
    scheduled: ScheduledGame,
    (names, limits): ([&str; 2], [Limits; 2]),
    ranks: Ranks,
) -> String {
    let mut record = Record::from_game(&referee.game);
    record.result = GameResult::decided(verdict.winner);
    let tags = &mut record.tags;
    tags.set("Event", "Twofold match");
    tags.set("Date", Timestamp::now().strftime("%Y.%m.%d"));
    tags.set("Round", scheduled.game + 1);
    tags.set("White", names[0]);
    tags.set("Black", names[1]);
    match limits.map(|limits| limits.tag()) {
        [white, black] if white == black => tags.set("TimeControl", white),
        [white, black] => {
            tags.set("WhiteTimeControl", white);
            tags.set("BlackTimeControl", black);
        }
    }
    tags.set("PlyCount", referee.game.moves().len());
    tags.set("Termination", verdict.ending.termination());

    let line = &mut record.main_line;
    let book_plies = line.plies.len() - referee.notes.len();
    let comments = (0..book_plies).map(|_| "book".to_owned());
    for (ply, text) in line.plies.iter_mut().zip(comments.chain(referee.notes.iter().map(comment)))
    {
        ply.comments.push(text);
    }
    let last_comments = line.plies.last_mut().map(|ply| &mut ply.comments);
    last_comments.unwrap_or(&mut line.introduction).push(verdict.reason.clone());
    record.to_pgn(ranks)
}

/// `+0.18/6 0.125s`, as Cute Chess has it: the mover's score, its depth and its time.
fn comment(note: &MoveInfo) -> String {
    let time = format!("{:.3}s", note.elapsed.as_secs_f64());
    let Some(thought) = note.thought else { return time };
    let score = match thought.score {
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves @ 1..) => format!("+M{moves}"),
        Score::Mate(moves) => format!("-M{}", moves.unsigned_abs()),
    };
    format!("{score}/{} {time}", thought.depth)
}
