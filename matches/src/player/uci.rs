//! The GUI's side of UCI.

use twofold_engine::Score;
use twofold_rules::{Game, Ranks, Variant};

use super::options::{self, Declared, Kind, Value};
use super::process::Process;
use super::variant_file;
use super::{Action, Dialect, Fault, Message, SearchInfo, complaint, converse, greeting_deadline};
use crate::EngineConfig;
use crate::clock::{Clock, Pace};

#[derive(Default)]
pub(super) struct Uci {
    name: Option<String>,
    options: Vec<Declared>,
    /// The `position` command so far, and how many moves it holds.
    position: String,
    moves_listed: usize,
}

impl Uci {
    pub fn greet(
        process: &mut Process,
        entrant: &EngineConfig,
        variant: Variant,
    ) -> Result<Self, Fault> {
        let mut engine = Self::introduce(process)?;
        let wanted = options::wanted(entrant, variant);
        let name = entrant.variant.as_deref().unwrap_or(match variant {
            Variant::CHESS960 => Variant::CHESS.name(),
            _ => variant.name(),
        });
        let is_listed = engine.lists_variant(name);
        if let Some(file) =
            variant_file::for_engine(entrant, variant, &engine.options, engine.name(), is_listed)?
        {
            engine.set(process, variant_file::OPTION, &file.to_string_lossy())?;
            engine = Self::introduce(process)?;
        }
        // An engine may judge a book or a network by the variant, so that goes first if it can.
        if engine.lists_variant(name) && !wanted.is_empty() {
            engine.set(process, "UCI_Variant", name)?;
        }
        for (name, value) in &wanted {
            engine.set(process, name, value)?;
        }
        if !engine.lists_variant(name) && !wanted.is_empty() {
            // An option such as Fairy-Stockfish's `VariantPath` may have added variants.
            engine = Self::introduce(process)?;
        }
        // From a FEN without castling rights, any chess engine plays Total Symmetry Chess.
        let chess_will_do = matches!(name, "chess" | "tsc");
        if engine.lists_variant(name) {
            engine.set(process, "UCI_Variant", name)?;
        } else if !chess_will_do {
            return Err(options::lacks_variant(name));
        }
        if variant == Variant::CHESS960 {
            engine.set(process, "UCI_Chess960", "true")?;
        }
        Ok(engine)
    }

    fn introduce(process: &mut Process) -> Result<Self, Fault> {
        let mut engine = Self::default();
        let mut deadline = greeting_deadline(process);
        let patient_deadline = process.send("uci")? + process.timeout();
        loop {
            let line = process.receive(deadline).map_err(|fault| match fault {
                Fault::Silence => {
                    Fault::Unfit("does not answer in UCI; does it need proto=xboard?".to_owned())
                }
                other => other,
            })?;
            match line.text.split_whitespace().collect::<Vec<_>>()[..] {
                ["uciok"] => return Ok(engine),
                ["id", "name", ref name @ ..] => {
                    engine.name = Some(name.join(" "));
                    deadline = patient_deadline;
                }
                ["option", "name", ref rest @ ..] => engine.options.extend(parse_option(rest)),
                _ => {}
            }
        }
    }

    fn lists_variant(&self, name: &str) -> bool {
        options::find(&self.options, "UCI_Variant").is_ok_and(|option| option.check(name).is_ok())
    }

    fn set(&self, process: &mut Process, name: &str, value: &str) -> Result<(), Fault> {
        let option = options::find(&self.options, name)?;
        let value = match option.check(value)? {
            Value::Press => String::new(),
            Value::Switch(is_on) => format!(" value {is_on}"),
            Value::Text(text) => format!(" value {text}"),
        };
        converse(process, &format!("setoption name {}{value}\nisready", option.name), |line| {
            let is_error = line.to_ascii_lowercase().starts_with("info string error");
            if is_error { Err(complaint(line)) } else { Ok(line == "readyok") }
        })
    }
}

impl Dialect for Uci {
    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn begin(&mut self, process: &mut Process, game: &Game) -> Result<(), Fault> {
        self.position = format!("position fen {}", game.start().fen());
        self.moves_listed = 0;
        converse(process, "ucinewgame\nisready", |line| Ok(line == "readyok"))
    }

    fn prompt(&mut self, game: &Game, own: &Clock, other: &Clock) -> String {
        for &played in &game.moves()[self.moves_listed..] {
            self.position += if self.moves_listed == 0 { " moves " } else { " " };
            self.position += &game.variant().coordinates(played, Ranks::FromOne);
            self.moves_listed += 1;
        }
        format!("{}\n{}", self.position, go_command(game, own, other))
    }

    fn interpret(&mut self, line: &str) -> Result<Option<Message>, Fault> {
        let mut words = line.split_whitespace();
        Ok(match words.next() {
            Some("bestmove") => {
                let text = words.next().unwrap_or_default().to_owned();
                Some(Message::Action(Action::Move { text, ranks: Ranks::FromOne }))
            }
            Some("info") => parse_info(words).map(Message::SearchInfo),
            _ => None,
        })
    }

    fn announcement(&self, _result: &str) -> Option<String> {
        None
    }

    fn is_reusable(&self) -> bool {
        true
    }
}

fn go_command(game: &Game, own: &Clock, other: &Clock) -> String {
    let mut words = vec!["go".to_owned()];
    if own.control().is_some() {
        let other = if other.control().is_some() { other } else { own };
        let [white, black] = game.position().turn().pick([own, other], [other, own]);
        // Many engines take a time of zero for no limit.
        let time = |clock: &Clock| clock.remaining().as_millis().max(1);
        let increment = |clock: &Clock| clock.control().map_or(0, |it| it.increment.as_millis());
        words.push(format!("wtime {} btime {}", time(white), time(black)));
        words.push(format!("winc {} binc {}", increment(white), increment(black)));
        words.extend(own.moves_to_go().map(|moves| format!("movestogo {moves}")));
    }
    if let Some(Pace::MoveTime(time)) = own.limits.pace {
        words.push(format!("movetime {}", time.as_millis()));
    }
    words.extend(own.limits.depth.map(|depth| format!("depth {depth}")));
    words.extend(own.limits.nodes.map(|nodes| format!("nodes {nodes}")));
    words.join(" ")
}

/// Reads the words after `option name`.
fn parse_option(words: &[&str]) -> Option<Declared> {
    let (name, rest) = words.split_at(words.iter().position(|&word| word == "type")?);
    let after = |key| rest.iter().skip_while(|&&word| word != key).nth(1).copied();
    let kind = match after("type")? {
        "button" => Kind::Button,
        "check" => Kind::Check,
        "spin" => Kind::spin(after("min"), after("max")),
        "combo" => {
            let choices = rest.split(|&word| word == "var").skip(1);
            Kind::Combo(choices.map(|choice| choice.join(" ")).collect())
        }
        _ => Kind::Text,
    };
    Some(Declared { name: name.join(" "), kind })
}

/// The depth and score of an `info` line about the best move, unless the score is only a bound.
fn parse_info<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<SearchInfo> {
    let (mut depth, mut score) = (0, None);
    while let Some(word) = words.next() {
        match word {
            "string" | "pv" => break,
            "lowerbound" | "upperbound" => return None,
            "multipv" if words.next()? != "1" => return None,
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
            "mate" => score = Some(Score::Mate(words.next()?.parse().ok()?)),
            _ => {}
        }
    }
    Some(SearchInfo { depth, score: score? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_line_gives_a_thought() {
        let read = |text: &str| parse_info(text.split(' '));
        let thought = SearchInfo { depth: 7, score: Score::Mate(-2) };
        assert_eq!(read("depth 7 seldepth 9 multipv 1 score mate -2 pv e2e4"), Some(thought));
        assert_eq!(read("depth 7 multipv 2 score cp 5"), None);
        assert_eq!(read("string depth 3 score cp 5"), None);
        assert_eq!(read("depth 3 score cp"), None);
        assert_eq!(read("depth 3 score cp -900 upperbound pv e2e4"), None);
    }

    #[test]
    fn each_side_is_told_its_own_clock() {
        let clock = |word| Clock::new(EngineConfig::from_words(&[word]).unwrap().limits, 0);
        let mut game = Game::new(Variant::CHESS.start());
        game.play(game.position().legal_moves()[0]);
        assert_eq!(
            go_command(&game, &clock("tc=40/1+0.01"), &clock("tc=5+0.05")),
            "go wtime 5000 btime 1000 winc 50 binc 10 movestogo 40"
        );
        assert_eq!(go_command(&game, &clock("st=0.25"), &clock("tc=5")), "go movetime 250");
    }
}
