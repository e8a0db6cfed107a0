//! An engine as the user describes it, in the words of Cute Chess.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::MatchError;
use crate::clock::{Limits, Pace};
use crate::words::{Word, parse_seconds, split_command};

const KEYS: &str = "cmd, arg, args, name, proto, option.NAME, tc, st, depth, nodes, timemargin, \
                    dir, stderr, variant, restart, initstr";
/// Settings of Cute Chess that we cannot honour, and why.
const UNSUPPORTED: [(&str, &str); 7] = [
    ("conf", "engines.json is not read; describe the engine with cmd= and proto="),
    ("book", "an engine gets no book of its own; use --book or --openings"),
    ("bookdepth", "an engine gets no book of its own; use --book and --plies"),
    ("ponder", "engines do not ponder"),
    ("trust", "every claim is checked"),
    ("whitepov", "scores are always read as the mover's"),
    ("debug", "RUST_LOG=debug shows what every engine reads and writes"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Protocol {
    #[default]
    Uci,
    XBoard,
}

/// Whether an engine is started anew for each game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Restart {
    /// If it asks for that.
    #[default]
    Auto,
    On,
    Off,
}

impl Restart {
    fn is_auto(&self) -> bool {
        *self == Self::Auto
    }
}

/// An engine in a match: how to start it, its options and its limits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineConfig {
    /// `None` for the running program itself.
    pub(crate) command: Option<String>,
    pub(crate) arguments: Vec<String>,
    pub(crate) directory: Option<PathBuf>,
    #[serde(skip)]
    pub(crate) error_file: Option<PathBuf>,
    pub(crate) name: Option<String>,
    pub(crate) protocol: Protocol,
    /// The engine's own name for the game, where it is not ours.
    pub(crate) variant: Option<String>,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) limits: Limits,
    #[serde(default, skip_serializing_if = "Restart::is_auto")]
    pub(crate) restart: Restart,
    /// Lines that the engine gets before the protocol's greeting.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) first_lines: Vec<String>,
}

impl EngineConfig {
    /// Reads words such as `cmd=sjaakii` and `option.Hash=64`; a later word overrides an earlier
    /// one. Without `cmd=` the engine is the running program, and without a limit it plays at
    /// 2+0.02.
    pub fn from_words(words: &[impl AsRef<str>]) -> Result<Self, MatchError> {
        let mut entrant = Self::default();
        let mut is_clock_removed = false;
        for word in words.iter().map(AsRef::as_ref) {
            let key = word.split('=').next().unwrap_or_default();
            if let Some((_, cause)) = UNSUPPORTED.iter().find(|(name, _)| *name == key) {
                return Err(MatchError::Setting(format!("{key} is not supported: {cause}")));
            }
            if matches!(word, "tc=inf" | "tc=infinite") {
                (entrant.limits.pace, is_clock_removed) = (None, true);
            } else {
                entrant.apply(Word::split(word)?)?;
            }
        }
        if is_clock_removed && entrant.limits.is_unlimited() {
            let cause = "tc=inf leaves no limit on a search; add depth= or nodes=, or st= after it";
            return Err(MatchError::Setting(cause.to_owned()));
        }
        entrant.limits = entrant.limits.or_default_clock();
        Ok(entrant)
    }

    fn apply(&mut self, word: Word) -> Result<(), MatchError> {
        if let Some(name) = word.key.strip_prefix("option.") {
            self.set_option(name, word.value);
            return Ok(());
        }
        match word.key {
            "arg" => self.arguments.push(word.value.to_owned()),
            "args" => self
                .arguments
                .extend(split_command(word.value).map_err(|cause| word.refuse(cause))?),
            "initstr" => {
                self.first_lines.extend(word.value.split_terminator("\\n").map(Into::into))
            }
            _ if word.value.trim().is_empty() => return Err(word.refuse("the value is missing")),
            "cmd" => self.command = Some(word.value.into()),
            "dir" => self.directory = Some(word.value.into()),
            "stderr" => self.error_file = Some(word.value.into()),
            "name" => self.name = Some(word.value.to_owned()),
            "variant" => self.variant = Some(word.value.to_owned()),
            "proto" if word.value == "uci" => self.protocol = Protocol::Uci,
            "proto" if word.value == "xboard" => self.protocol = Protocol::XBoard,
            "proto" => return Err(word.refuse("the protocols are uci and xboard")),
            "restart" if word.value == "auto" => self.restart = Restart::Auto,
            "restart" if word.value == "on" => self.restart = Restart::On,
            "restart" if word.value == "off" => self.restart = Restart::Off,
            "restart" => return Err(word.refuse("expected auto, on or off")),
            "tc" => self.limits.pace = Some(Pace::Clock(word.value.parse()?)),
            "st" => {
                let time = parse_seconds(word.value).filter(|time| !time.is_zero());
                let time = time.ok_or_else(|| word.refuse("expected seconds, at least 0.001"))?;
                self.limits.pace = Some(Pace::MoveTime(time));
            }
            "depth" | "plies" => self.limits.depth = Some(word.number(1..=1000)?),
            "nodes" => self.limits.nodes = Some(word.number(1..=u64::MAX)?),
            "timemargin" => {
                self.limits.margin = Some(Duration::from_millis(word.number(0..=u32::MAX)?.into()));
            }
            _ => return Err(word.unknown(KEYS)),
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) {
        if name.eq_ignore_ascii_case("UCI_Variant") {
            self.variant = Some(value.to_owned());
        } else {
            self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
            self.options.push((name.to_owned(), value.to_owned()));
        }
    }

    /// Every path that the engine may need to read: its program, its arguments and the values of
    /// its options.
    pub fn possible_inputs(&self) -> Vec<PathBuf> {
        let command = self.command.iter().flat_map(|text| split_command(text).unwrap_or_default());
        let values = self.options.iter().map(|(_, value)| value);
        let words =
            command.chain(self.command.iter().chain(&self.arguments).chain(values).cloned());
        let folder = self.directory.clone().unwrap_or_default();
        words.map(|word| folder.join(word)).collect()
    }

    /// The file that gets the engine's standard error.
    pub fn error_file(&self) -> Option<&Path> {
        self.error_file.as_deref()
    }

    /// What to call the engine before it has said its name.
    pub(crate) fn label(&self) -> String {
        self.name.as_deref().or(self.command.as_deref()).unwrap_or("twofold").to_owned()
    }
}

/// Numbers the names that occur more than once, by their place in the list.
pub(crate) fn distinct_names(mut names: Vec<String>) -> Vec<String> {
    // A numbered name may itself be taken, so go on until none is.
    loop {
        let is_shared = |name| names.iter().filter(|&other| other == name).count() > 1;
        let shared: Vec<usize> =
            (0..names.len()).filter(|&place| is_shared(&names[place])).collect();
        if shared.is_empty() {
            return names;
        }
        for place in shared {
            names[place] += &format!(" #{}", place + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_words_override_earlier_ones() {
        let words = ["tc=5", "option.Hash=1", "option.Book File=a=b", "st=0.1", "option.hash=2"];
        let entrant = EngineConfig::from_words(&words).unwrap();
        assert_eq!(entrant.limits.pace, Some(Pace::MoveTime(Duration::from_millis(100))));
        let options = [("Book File", "a=b"), ("hash", "2")];
        assert_eq!(entrant.options, options.map(|(name, value)| (name.into(), value.into())));
    }

    #[test]
    fn only_an_engine_without_limits_gets_the_default_clock() {
        assert_eq!(EngineConfig::from_words(&["name=A"]).unwrap().limits.tag(), "2+0.02");
        assert_eq!(EngineConfig::from_words(&["nodes=5"]).unwrap().limits.tag(), "-");
    }

    #[test]
    fn bad_words_are_named() {
        for word in ["cmd", "cmd=", "proto=usi", "depth=0", "st=0", "colour=red", "nodes=-1"] {
            assert!(
                EngineConfig::from_words(&[word]).unwrap_err().to_string().contains(word),
                "{word}"
            );
        }
        assert!(EngineConfig::from_words(&["option.Hash=1\nquit"]).is_err());
    }

    #[test]
    fn no_clock_needs_another_limit() {
        let tag =
            |words: &[&str]| EngineConfig::from_words(words).map(|entrant| entrant.limits.tag());
        assert!(tag(&["tc=5", "tc=inf"]).unwrap_err().to_string().starts_with("tc=inf"));
        assert_eq!(tag(&["plies=3", "tc=inf"]).unwrap(), "-");
        assert_eq!(tag(&["tc=inf", "st=2s"]).unwrap(), "1/2");
    }

    #[test]
    fn names_become_distinct() {
        let names = ["A", "A", "A #2", "B"].map(String::from).to_vec();
        assert_eq!(distinct_names(names), ["A #1", "A #2 #2", "A #2 #3", "B"]);
    }
}
