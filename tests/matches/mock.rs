//! An engine for both protocols that misbehaves on request.
//!
//! It is this test program itself, started so that it runs only the test below, with one more
//! argument that names the behaviour. So there is nothing else to build or install.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;
use std::{env, process, thread};

use twofold_rules::{AnyPosition, Color, Game, Ranks, Variant};

use crate::{Folder, words};

/// Every mock holds a shared lock on this file for as long as it lives.
pub const LIFE_SIGN: &str = "alive.lock";
/// A mock makes this file when it begins to hang.
pub const HANG_SIGN: &str = "hanging";
/// A mock adds to this file whatever follows the command `note`.
pub const NOTES: &str = "notes";

/// The words that describe a mock; `more` are further ones.
pub fn mock(behaviour: &str, more: &str) -> Vec<String> {
    let program = format!("cmd={}", env::current_exe().unwrap().display());
    let arguments = "arg=--exact arg=mock::sound_mocks_finish_their_games arg=--nocapture";
    [vec![program], words(&format!("{arguments} arg=as:{behaviour} {more}"))].concat()
}

#[test]
fn sound_mocks_finish_their_games() {
    if let Some(behaviour) = env::args().find_map(|it| Some(it.strip_prefix("as:")?.to_owned())) {
        serve(behaviour);
    }
    let engines = [mock("sound", ""), mock("sound", "proto=xboard")];
    for variant in ["symchess", "tsc"] {
        let flags = format!("--variant {variant} --games 4 --depth 1");
        let result = Folder::new().result(&flags, &engines);
        assert_eq!(result["games"], 4);
        assert_eq!(result["forfeits"], serde_json::json!([]));
    }
}

struct Mock {
    behaviour: String,
    variant: Variant,
    game: Game,
    is_xboard: bool,
    is_forced: bool,
    /// The lines since `edit`.
    edited: Option<Vec<String>>,
}

fn say(line: &str) {
    // With the referee gone a mock lives on, as the worst engine would.
    let _ = writeln!(io::stdout(), "{line}");
}

fn hang() -> ! {
    File::create(HANG_SIGN).unwrap();
    // Not for ever, so that a failing test leaves nothing behind for long.
    thread::sleep(Duration::from_secs(120));
    process::exit(1)
}

fn serve(behaviour: String) -> ! {
    let life_sign = File::create(LIFE_SIGN).unwrap();
    life_sign.lock_shared().unwrap();
    // The test harness may have left a line unfinished.
    say("");
    let (variant, game) = (Variant::CHESS, Game::new(Variant::CHESS.start()));
    let mut mock =
        Mock { behaviour, variant, game, is_xboard: false, is_forced: false, edited: None };
    if mock.behaviour == "mute" {
        hang();
    }
    io::stdin().lines().map_while(Result::ok).for_each(|line| mock.obey(&line));
    process::exit(0)
}

impl Mock {
    fn obey(&mut self, line: &str) {
        match &mut self.edited {
            Some(_) if line == "." => return self.finish_edit(),
            Some(lines) => return lines.push(line.to_owned()),
            None => {}
        }
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        match command {
            "uci" => say("id name Mock\n\
                option name Hash type spin default 1 min 1 max 9\n\
                option name UCI_Variant type combo default chess var chess var symchess\nuciok"),
            "protover" => {
                self.is_xboard = true;
                say("feature ping=1 setboard=1 usermove=1 myname=\"Mock\" \
                    variants=\"normal,symchess\" option=\"Style -combo *Calm /// Wild\"");
                if self.behaviour == "old" {
                    say("feature setboard=0");
                }
                say("feature done=1");
            }
            "isready" => say("readyok"),
            "ping" => say(&format!("pong {rest}")),
            "variant" => self.variant = rest.parse().unwrap(),
            "setoption" if rest.ends_with("symchess") => self.variant = Variant::SYMCHESS,
            "new" => self.game = Game::new(Variant::CHESS.start()),
            "edit" => self.edited = Some(Vec::new()),
            "note" => {
                let notes = File::options().create(true).append(true).open(NOTES);
                writeln!(notes.unwrap(), "{rest}").unwrap();
            }
            "setboard" if self.behaviour != "old" => self.set_up(rest),
            "position" => {
                let (fen, moves) = rest.split_once(" moves ").unwrap_or((rest, ""));
                self.set_up(&fen["fen ".len()..]);
                moves.split_whitespace().for_each(|text| self.play(text));
            }
            "force" => self.is_forced = true,
            "usermove" => {
                self.play(rest);
                if !self.is_forced {
                    self.go();
                }
            }
            "go" => {
                self.is_forced = false;
                self.go();
            }
            "result" if self.behaviour == "leave" => process::exit(0),
            "quit" if self.behaviour == "linger" => hang(),
            "quit" => process::exit(0),
            _ => {}
        }
    }

    fn ranks(&self) -> Ranks {
        if self.is_xboard { Ranks::FromZero } else { Ranks::FromOne }
    }

    fn set_up(&mut self, fen: &str) {
        self.game = Game::new(AnyPosition::from_fen(self.variant, fen).unwrap());
    }

    /// Keeps the side to move, and takes every castling right that the board allows.
    fn finish_edit(&mut self) {
        let (mut board, mut is_black) = ([[b'1'; 8]; 8], false);
        for line in self.edited.take().unwrap() {
            match *line.as_bytes() {
                [b'c'] => is_black = true,
                [letter, file, rank] => {
                    let letter = if is_black { letter.to_ascii_lowercase() } else { letter };
                    board[usize::from(b'8' - rank)][usize::from(file - b'a')] = letter;
                }
                _ => assert_eq!(line, "#"),
            }
        }
        let mut board = String::from_utf8(board.join(&b'/')).unwrap();
        for run in (2..=8).rev() {
            board = board.replace(&"1".repeat(run), &run.to_string());
        }
        self.set_up(&format!("{board} {} KQkq -", self.game.position().turn().pick('w', 'b')));
    }

    fn play(&mut self, text: &str) {
        match self.game.position().parse_move(text, self.ranks()) {
            Ok(played) => self.game.play(played),
            Err(_) => say(&format!("Illegal move: {text}")),
        }
    }

    fn answer(&self, text: &str) {
        let (uci, xboard, mark) = match &*self.behaviour {
            "despair" => ("cp -900", -900, ""),
            "doubt" => ("cp -900 upperbound", -900, "?"),
            "mating" => ("mate 3", 100_003, ""),
            "mated" => ("mate -3", -100_003, ""),
            _ => ("cp 25", 25, ""),
        };
        say(&match self.is_xboard {
            true => format!("3 {xboard} 0 10 {text}{mark}\nmove {text}"),
            false => format!("info depth 3 seldepth 5 score {uci} nodes 77\nbestmove {text}"),
        });
    }

    /// Plays a capture if there is one, so that games are short.
    fn go(&mut self) {
        let position = self.game.position();
        if position.turn() == Color::White && position.fullmove_number() == 6 && self.misbehave() {
            return;
        }
        match &*self.behaviour {
            "resign" => return say("resign"),
            "slow" => thread::sleep(Duration::from_millis(150)),
            "unhurried" => thread::sleep(Duration::from_millis(5)),
            _ => {}
        }
        let mut moves = position.legal_moves();
        let turn = position.key() as usize % moves.len();
        moves.rotate_left(turn);
        let chosen = *moves.iter().max_by_key(|&&it| position.captured(it).is_some()).unwrap();
        self.answer(&self.variant.coordinates(chosen, self.ranks()));
        self.game.play(chosen);
    }

    /// Commits this mock's fault, if it has one. That is only ever as White, so that its next game
    /// shows whether it was restarted.
    fn misbehave(&self) -> bool {
        match &*self.behaviour {
            "crash" => process::exit(3),
            "hang" => hang(),
            "flood" => (0..1000).for_each(|_| say(&"chatter\n".repeat(1000))),
            "torrent" => (0..1000).for_each(|_| drop(io::stdout().write_all(&[0xff; 1 << 16]))),
            "illegal" => self.answer("a1}{\"a1"),
            "boast" => say("1-0 {White mates}"),
            "plead" => say("1/2-1/2 {Draw by repetition}"),
            "refuse" => say("Illegal move: e2e4"),
            _ => return false,
        }
        true
    }
}
