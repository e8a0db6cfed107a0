//! The options that an engine declares, against which the user's values are checked.

use twofold_rules::{Leap, Variant, excerpt};

use super::Fault;
use crate::EngineConfig;

const UNICORN_OPTION: &str = "Unicorn Moves";

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Button,
    Check,
    Spin { least: i64, most: i64 },
    Combo(Vec<String>),
    Text,
}

/// A value that its option takes.
pub(super) enum Value {
    Press,
    Switch(bool),
    Text(String),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Declared {
    pub name: String,
    pub kind: Kind,
}

impl Kind {
    /// A spin option whose bounds may be missing or unreadable.
    pub fn spin(least: Option<&str>, most: Option<&str>) -> Self {
        let read = |bound: Option<&str>| bound?.parse().ok();
        Self::Spin { least: read(least).unwrap_or(i64::MIN), most: read(most).unwrap_or(i64::MAX) }
    }
}

impl Declared {
    pub fn check(&self, value: &str) -> Result<Value, Fault> {
        let refuse = |expected: String| {
            let (name, value) = (&self.name, excerpt(value));
            Fault::Unfit(format!("takes {expected} for option \"{name}\", not \"{value}\""))
        };
        match &self.kind {
            Kind::Button => Ok(Value::Press),
            Kind::Text => Ok(Value::Text(value.to_owned())),
            Kind::Check => match &*value.to_ascii_lowercase() {
                "true" | "1" => Ok(Value::Switch(true)),
                "false" | "0" => Ok(Value::Switch(false)),
                _ => Err(refuse("true or false".to_owned())),
            },
            Kind::Spin { least, most } => match value.parse::<i64>() {
                Ok(number) if (*least..=*most).contains(&number) => {
                    Ok(Value::Text(number.to_string()))
                }
                _ => Err(refuse(format!("a number from {least} to {most}"))),
            },
            Kind::Combo(choices) => (choices.iter())
                .find(|choice| choice.eq_ignore_ascii_case(value))
                .map(|choice| Value::Text(choice.clone()))
                .ok_or_else(|| refuse(format!("one of {}", choices.join(", ")))),
        }
    }
}

/// The last declaration of a name, in any letter case.
pub(super) fn find<'a>(declared: &'a [Declared], name: &str) -> Result<&'a Declared, Fault> {
    declared.iter().rfind(|option| option.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<&str> = declared.iter().map(|option| &*option.name).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        Fault::Unfit(format!("has no option \"{}\"; it has {names}", excerpt(name)))
    })
}

/// The user's options, and the one that a changed Unicorn needs. An engine that was given its own
/// name for the game is taken to know that game's Unicorn.
pub(super) fn wanted(entrant: &EngineConfig, variant: Variant) -> Vec<(String, String)> {
    let mut options = entrant.options.clone();
    if variant.is_built_in() && variant.unicorn() != Leap::UNICORN && entrant.variant.is_none() {
        options.push((UNICORN_OPTION.to_owned(), variant.unicorn().to_string()));
    }
    options
}

pub(super) fn lacks_variant(name: &str) -> Fault {
    Fault::Unfit(format!("does not list the variant {}", excerpt(name)))
}
