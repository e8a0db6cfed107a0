//! A finished game as PGN.

use jiff::Timestamp;
use twofold_engine::Score;
use twofold_rules::Ranks;
use twofold_rules::pgn::{GameResult, Record};

use crate::MatchError;
use crate::clock::Limits;
use crate::player::Counters;
use crate::record::Verdict;
use crate::referee::{MoveInfo, Referee};
use crate::schedule::ScheduledGame;
use crate::words::Word;

/// What a match's PGN says besides the moves.
#[derive(Clone, Debug, Default)]
pub struct PgnStyle {
    event: Option<String>,
    site: Option<String>,
    is_minimal: bool,
    shows_time_left: bool,
    shows_counter: [bool; Counters::NAMES.len()],
}

impl PgnStyle {
    /// Reads `event=` and `site=`, and `min=`, `timeleft=`, `nodes=`, `seldepth=`, `nps=`,
    /// `hashfull=` and `tbhits=`, which are `true` or `false`.
    pub fn from_words(words: &[impl AsRef<str>]) -> Result<Self, MatchError> {
        const KEYS: &str = "event, site, min, timeleft, nodes, seldepth, nps, hashfull, tbhits";
        let mut style = Self::default();
        for word in words {
            let word = Word::split(word.as_ref())?;
            match word.key {
                "event" => style.event = Some(word.value.to_owned()),
                "site" => style.site = Some(word.value.to_owned()),
                "min" => style.is_minimal = word.switch()?,
                "timeleft" => style.shows_time_left = word.switch()?,
                key => {
                    let place = Counters::place_of(key).ok_or_else(|| word.unknown(KEYS))?;
                    style.shows_counter[place] = word.switch()?;
                }
            }
        }
        Ok(style)
    }

    /// `+0.18/6 0.125s`, as Cute Chess has it: the mover's score, its depth and its time. What
    /// else is asked for follows under fastchess's labels.
    fn comment(&self, note: &MoveInfo) -> String {
        let thought = note.thought.map(|it| format!("{}/{} ", score_text(it.score), it.depth));
        let mut text = format!("{}{:.3}s", thought.unwrap_or_default(), note.elapsed.as_secs_f64());
        if let Some(time) = note.time_left.filter(|_| self.shows_time_left) {
            text += &format!(", tl={:.3}s", time.as_secs_f64());
        }
        for (place, (_, label)) in Counters::NAMES.into_iter().enumerate() {
            if let Some(count) = note.counters.0[place].filter(|_| self.shows_counter[place]) {
                text += &format!(", {label}={count}");
            }
        }
        text
    }
}

/// A mate is counted in plies, as other referees do.
fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves @ 1..) => format!("+M{}", 2 * i64::from(moves) - 1),
        Score::Mate(moves) => format!("-M{}", -2 * i64::from(moves)),
    }
}

/// `names` and `limits` are White's and Black's.
pub(crate) fn write(
    referee: &Referee,
    verdict: &Verdict,
    scheduled: ScheduledGame,
    (names, limits): ([&str; 2], [Limits; 2]),
    (style, ranks): (&PgnStyle, Ranks),
) -> String {
    let mut record = Record::from_game(&referee.game);
    record.result = GameResult::decided(verdict.winner);
    let tags = &mut record.tags;
    tags.set("Event", style.event.as_deref().unwrap_or("Twofold match"));
    if let Some(site) = &style.site {
        tags.set("Site", site);
    }
    tags.set("Date", Timestamp::now().strftime("%Y.%m.%d"));
    tags.set("Round", scheduled.game + 1);
    tags.set("White", names[0]);
    tags.set("Black", names[1]);
    if style.is_minimal {
        return record.to_pgn(ranks);
    }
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
    let comments = comments.chain(referee.notes.iter().map(|note| style.comment(note)));
    for (ply, text) in line.plies.iter_mut().zip(comments) {
        ply.comments.push(text);
    }
    let last_comments = line.plies.last_mut().map(|ply| &mut ply.comments);
    last_comments.unwrap_or(&mut line.introduction).push(verdict.reason.clone());
    record.to_pgn(ranks)
}
