//! The GUI's side of the XBoard protocol, version 2.
//!
//! An engine hears the opening in force mode and gets one `go`. After that it answers each move.

use std::time::Duration;

use twofold_rules::seconds;
use twofold_rules::{AnyPosition, Color, Game, Move, MoveKind, Ranks, Size, Variant, excerpt};

use super::double_step::before_double_step;
use super::edit;
use super::features::{self, Features};
use super::options::{self, Value};
use super::process::Process;
use super::thinking::parse_thinking;
use super::variant_file;
use super::{Action, Dialect, Fault, Message, complaint, converse};
use crate::EngineConfig;
use crate::clock::{Clock, Limits, Pace, TimeControl};

/// SjaakII's `O-O` is always towards the j-file, but XBoard's is not for a king on the e-file.
/// With this option off it sends the king's move, which has one meaning.
const CASTLING_SPELLING_OPTION: &str = "Send O-O/O-O-O for castling";

pub(super) struct XBoard {
    features: Features,
    variant_name: String,
    limits: Limits,
    pings: u64,
    /// The position at the engine's last turn, once it has had one.
    last_turn: Option<AnyPosition>,
    last_move_sent: Option<String>,
}

impl XBoard {
    pub fn greet(
        process: &mut Process,
        entrant: &EngineConfig,
        variant: Variant,
    ) -> Result<Self, Fault> {
        let mut engine = Self {
            features: features::negotiate(process)?,
            variant_name: String::new(),
            limits: entrant.limits,
            pings: 0,
            last_turn: None,
            last_move_sent: None,
        };
        // Without `ping`, a late move or claim from one game could be read as part of the next.
        if !engine.features.is_on("ping") {
            return Err(Fault::Unfit("lacks the XBoard feature ping".to_owned()));
        }
        if !engine.features.is_on("setboard") && !matches!(variant, Variant::CHESS | Variant::TSC) {
            let cause = format!("lacks the XBoard feature setboard, which {variant} needs");
            return Err(Fault::Unfit(cause));
        }
        if entrant.limits.nodes.is_some() && !engine.features.is_on("nps") {
            return Err(Fault::Unfit("lacks the XBoard feature nps, to limit nodes".to_owned()));
        }
        if entrant.limits.nodes.is_some() && entrant.limits.pace.is_some() {
            return Err(Fault::Unfit("cannot be given both nodes and time in XBoard".to_owned()));
        }
        if variant.size() == Size::Ten
            && let Ok(command) = engine.option_command(CASTLING_SPELLING_OPTION, "false")
        {
            engine.synchronize(process, &command, complaint)?;
        }
        let (declared, is_listed) =
            (&engine.features.options, engine.features.lists_variant(variant.name()));
        if let Some(file) =
            variant_file::for_engine(entrant, variant, declared, engine.name(), is_listed)?
        {
            let command = engine.option_command(variant_file::OPTION, &file.to_string_lossy())?;
            engine.synchronize(process, &format!("{command}\nprotover 2"), complaint)?;
        }
        for (name, value) in options::wanted(entrant, variant) {
            let command = engine.option_command(&name, &value)?;
            engine.synchronize(process, &command, complaint)?;
        }
        engine.variant_name = engine.choose_variant(process, entrant, variant)?;
        Ok(engine)
    }

    fn option_command(&self, name: &str, value: &str) -> Result<String, Fault> {
        let declared = options::find(&self.features.options, name);
        let command = match &*name.to_ascii_lowercase() {
            "hash" | "memory" if self.features.is_on("memory") => Some("memory"),
            "threads" | "cores" if self.features.is_on("smp") => Some("cores"),
            _ => None,
        };
        if let (Err(_), Some(command)) = (&declared, command) {
            let kind = options::Kind::Spin { least: 1, most: i32::MAX.into() };
            options::Declared { name: name.to_owned(), kind }.check(value)?;
            return Ok(format!("{command} {value}"));
        }
        let option = declared?;
        Ok(match option.check(value)? {
            Value::Press => format!("option {}", option.name),
            Value::Switch(is_on) => format!("option {}={}", option.name, u8::from(is_on)),
            Value::Text(text) => format!("option {}={text}", option.name),
        })
    }

    fn choose_variant(
        &mut self,
        process: &mut Process,
        entrant: &EngineConfig,
        variant: Variant,
    ) -> Result<String, Fault> {
        let name = entrant.variant.as_deref().unwrap_or(match variant {
            Variant::CHESS => "normal",
            Variant::CHESS960 => "fischerandom",
            _ => variant.name(),
        });
        if !self.features.lists_variant(name) && !entrant.options.is_empty() {
            // Fairy-Stockfish lists the variants from its `VariantPath` only when asked again.
            self.synchronize(process, "protover 2", complaint)?;
        }
        match name {
            _ if self.features.lists_variant(name) => Ok(name.to_owned()),
            // From a FEN without castling rights, any chess engine plays Total Symmetry Chess.
            "tsc" | "normal" if self.plays_chess() => Ok("normal".to_owned()),
            _ => Err(options::lacks_variant(name)),
        }
    }

    fn plays_chess(&self) -> bool {
        self.features.lists_variant("normal") || self.features.lists_variant("chess")
    }

    /// Sends commands and waits until they have been carried out.
    fn synchronize(
        &mut self,
        process: &mut Process,
        commands: &str,
        blame: fn(&str) -> Fault,
    ) -> Result<(), Fault> {
        self.pings += 1;
        let pong = format!("pong {}", self.pings);
        converse(process, &format!("{commands}\nping {}", self.pings), |line| {
            // An option may make the engine declare its features anew.
            self.features.read(line);
            if is_refusal(line) { Err(blame(line)) } else { Ok(line == pong) }
        })
    }

    /// The commands that set the limits for a game.
    fn limit_commands(&self, timeout: Duration) -> Vec<String> {
        let whole_seconds = |time: Duration| time.as_millis().div_ceil(1000);
        let mut commands = vec![match (self.limits.pace, self.limits.nodes) {
            (Some(Pace::Clock(TimeControl(control))), _) => {
                // `level` has no fractions of a second, but `time` corrects it before each move.
                let (moves, base) = (control.moves.unwrap_or(0), whole_seconds(control.base));
                format!(
                    "level {moves} {}:{:02} {}",
                    base / 60,
                    base % 60,
                    seconds(control.increment)
                )
            }
            (Some(Pace::MoveTime(time)), _) if time.subsec_millis() == 0 => {
                format!("st {}", time.as_secs())
            }
            // `st` has no fractions either, so give a `level` of one move.
            (Some(Pace::MoveTime(_)), _) => "level 1 0:01 0".to_owned(),
            (None, Some(nodes)) => format!("st 1\nnps {nodes}"),
            (None, None) => format!("st {}", whole_seconds(timeout)),
        }];
        commands.extend(self.limits.depth.map(|depth| format!("sd {depth}")));
        commands
    }

    /// The `time` and `otim` lines, or nothing if there is no clock.
    fn clock_commands(&self, own: &Clock, other: &Clock) -> String {
        if own.limits.pace.is_none() || self.features.is_off("time") {
            return String::new();
        }
        let other = if other.limits.pace.is_some() { other } else { own };
        // Some engines take a time of zero for no limit.
        let centiseconds = |clock: &Clock| (clock.remaining().as_millis() / 10).max(1);
        format!("time {}\notim {}\n", centiseconds(own), centiseconds(other))
    }

    /// The commands that begin a game from this position, in force mode.
    fn setup_commands(&mut self, start: &AnyPosition) -> Result<Vec<String>, Fault> {
        let has_setboard = self.features.is_on("setboard");
        let variant = match has_setboard {
            true => &self.variant_name,
            false => edit::variant_for(start, &self.variant_name, &self.features)?,
        };
        let mut commands = vec!["new".to_owned()];
        commands.extend((variant != "normal").then(|| format!("variant {variant}")));
        commands.push("force".to_owned());
        // `edit` has no en passant square, and engines disagree on how ten ranks number it. So
        // play the double step.
        let step = before_double_step(start).filter(|_| !has_setboard || start.size() == Size::Ten);
        let position = step.as_ref().map_or(start, |(earlier, _)| earlier);
        if has_setboard {
            commands.push(format!("setboard {}", position.fen()));
        } else if position.fen() != Variant::CHESS.start().fen() {
            if position.turn() == Color::Black {
                // `edit` keeps the side to move, so the protocol has White make a move first.
                let usual = Variant::CHESS.start();
                let tempo = usual.parse_move("a3", Ranks::FromOne).expect("1. a3 is legal");
                commands.push(self.move_command(&usual, tempo));
            }
            commands.push(edit::commands(position));
        }
        commands.extend(step.map(|(earlier, step)| self.move_command(&earlier, step)));
        Ok(commands)
    }

    fn move_command(&mut self, position: &AnyPosition, played: Move) -> String {
        let is_shuffled_castling =
            position.variant() == Variant::CHESS960 && played.kind() == MoveKind::Castle;
        let text = if self.features.is_on("san") || is_shuffled_castling {
            position.san(played, Ranks::FromZero).trim_end_matches(['+', '#']).to_owned()
        } else {
            position.variant().coordinates(played, Ranks::FromZero)
        };
        let prefix = if self.features.is_on("usermove") { "usermove " } else { "" };
        format!("{prefix}{}", self.last_move_sent.insert(text))
    }
}

impl Dialect for XBoard {
    fn name(&self) -> Option<&str> {
        self.features.value("myname")
    }

    fn begin(&mut self, process: &mut Process, game: &Game) -> Result<(), Fault> {
        let mut commands = self.setup_commands(game.start())?;
        commands.extend(["easy".to_owned(), "post".to_owned()]);
        commands.extend(self.limit_commands(process.timeout()));
        self.last_turn = None;
        self.synchronize(process, &commands.join("\n"), |line| Fault::Refusal(excerpt(line)))
    }

    fn prompt(&mut self, game: &Game, own: &Clock, other: &Clock) -> String {
        let clocks = self.clock_commands(own, other);
        match (self.last_turn.replace(game.position().clone()), game.moves()) {
            (Some(position), &[.., own_move, reply]) => {
                clocks + &self.move_command(&position.after(own_move), reply)
            }
            (_, opening) => {
                let (mut position, mut moves) = (game.start().clone(), String::new());
                for &played in opening {
                    moves += &(self.move_command(&position, played) + "\n");
                    position = position.after(played);
                }
                format!("{moves}{clocks}go")
            }
        }
    }

    fn interpret(&mut self, line: &str) -> Result<Option<Message>, Fault> {
        let mut words = line.split_whitespace();
        let claim = |winner| Action::Claim { winner, text: excerpt(line) };
        let action = match words.next().unwrap_or_default().split('{').next().unwrap_or_default() {
            "move" => Action::Move {
                text: words.next().unwrap_or_default().to_owned(),
                ranks: Ranks::FromZero,
            },
            "resign" => Action::Resign,
            "1-0" => claim(Some(Color::White)),
            "0-1" => claim(Some(Color::Black)),
            "1/2-1/2" => claim(None),
            first => {
                let names_move = self.last_move_sent.as_ref().is_some_and(|it| line.ends_with(it));
                if line.starts_with("Illegal move") || first == "Error" && names_move {
                    return Err(Fault::Refusal(excerpt(line)));
                }
                return Ok(parse_thinking(line).map(Message::SearchInfo));
            }
        };
        Ok(Some(Message::Action(action)))
    }

    fn announcement(&self, result: &str) -> Option<String> {
        Some(format!("result {result} {{Game over}}"))
    }

    fn is_reusable(&self) -> bool {
        !self.features.is_off("reuse")
    }
}

/// Engines answer any command that they do not know with `Error`, which need not matter.
fn is_refusal(line: &str) -> bool {
    let is_unknown = line.to_ascii_lowercase().contains("unknown command");
    line.starts_with("tellusererror") || line.starts_with("Error") && !is_unknown
}
