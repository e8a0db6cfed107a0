//! What an XBoard engine says about itself in `feature` lines.

use std::time::{Duration, Instant};

use super::options::{Declared, Kind};
use super::process::Process;
use super::{Fault, greeting_deadline};

/// How long after its last feature an engine that never says `done` is taken to be done.
const FEATURE_WAIT: Duration = Duration::from_secs(2);

/// The features that we support, or that need nothing from a referee.
const ACCEPTED: [&str; 19] = [
    "done", "ping", "setboard", "usermove", "san", "time", "reuse", "memory", "smp", "nps",
    "myname", "variants", "option", "colors", "sigint", "sigterm", "draw", "debug", "analyze",
];

#[derive(Default)]
pub(super) struct Features {
    /// The latest value of each feature other than `option`.
    values: Vec<(String, String)>,
    pub options: Vec<Declared>,
}

impl Features {
    /// Takes in a line, and returns the answers to it: none if it is no `feature` line.
    pub fn read(&mut self, line: &str) -> Vec<String> {
        let mut answers = Vec::new();
        let mut rest = line.strip_prefix("feature ").unwrap_or_default();
        while let Some((key, tail)) = rest.split_once('=') {
            let value;
            (value, rest) = match tail.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => tail.split_once(char::is_whitespace).unwrap_or((tail, "")),
            };
            let key = key.trim();
            let is_accepted = ACCEPTED.contains(&key);
            if key == "option" {
                self.options.extend(parse_option(value));
            } else if is_accepted {
                self.values.retain(|(earlier, _)| earlier != key);
                self.values.push((key.to_owned(), value.to_owned()));
            }
            answers.push(format!("{} {key}", if is_accepted { "accepted" } else { "rejected" }));
        }
        answers
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.values.iter().find(|(known, _)| known == key).map(|(_, value)| &**value)
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.value(key) == Some("1")
    }

    pub fn is_off(&self, key: &str) -> bool {
        self.value(key) == Some("0")
    }

    pub fn lists_variant(&self, name: &str) -> bool {
        self.value("variants").unwrap_or("normal").split(',').any(|listed| listed.trim() == name)
    }
}

/// Greets an engine, and reads and answers its features.
pub(super) fn negotiate(process: &mut Process) -> Result<Features, Fault> {
    let mut features = Features::default();
    let mut deadline = greeting_deadline(process);
    let patient_deadline = process.send("xboard\nprotover 2")? + process.timeout();
    let mut answers = Vec::new();
    while !features.is_on("done") {
        let line = match process.receive(deadline) {
            Err(Fault::Silence) if answers.is_empty() => {
                return Err(Fault::Unfit("does not answer in XBoard protocol 2".to_owned()));
            }
            Err(Fault::Silence) if !features.is_off("done") => break,
            line => line?,
        };
        let latest = features.read(&line.text);
        if features.is_off("done") {
            deadline = patient_deadline;
        } else if !latest.is_empty() {
            deadline = patient_deadline.min(Instant::now() + FEATURE_WAIT);
        }
        answers.extend(latest);
    }
    process.send(&answers.join("\n"))?;
    Ok(features)
}

/// Reads `NAME -KIND DETAILS`, where the name may itself have a dash in it.
fn parse_option(text: &str) -> Option<Declared> {
    text.match_indices(" -").find_map(|(place, dash)| {
        let rest = &text[place + dash.len()..];
        let (kind, details) = rest.split_once(' ').unwrap_or((rest, ""));
        let number = |place| details.split_whitespace().nth(place);
        let choice = |text: &str| text.trim().trim_start_matches('*').to_owned();
        let kind = match kind {
            "button" | "save" | "reset" => Kind::Button,
            "check" => Kind::Check,
            "spin" | "slider" => Kind::spin(number(1), number(2)),
            "combo" => Kind::Combo(details.split("///").map(choice).collect()),
            "string" | "file" | "path" => Kind::Text,
            _ => return None,
        };
        Some(Declared { name: text[..place].trim().to_owned(), kind })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_values_and_options_are_read() {
        let mut features = Features::default();
        let answers = features.read(
            r#"feature ping=1 myname="A b=c" sjef=1 option="A - b -spin 0 -5 9" variants="x,tsc""#,
        );
        assert_eq!(answers[1..3], ["accepted myname", "rejected sjef"]);
        assert_eq!(features.value("myname"), Some("A b=c"));
        assert!(features.is_on("ping") && features.lists_variant("tsc"));
        assert!(!features.lists_variant("normal"));
        let kind = Kind::Spin { least: -5, most: 9 };
        assert_eq!(features.options, [Declared { name: "A - b".to_owned(), kind }]);
        assert!(features.read("# feature ping=0").is_empty());
    }
}
