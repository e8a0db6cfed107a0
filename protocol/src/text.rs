//! Words and numbers, as both protocols write them.

use std::time::Duration;

/// The first word and the rest, each without the white space around it.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// What stands before and after the first whole word `keyword`; all is before if there is none.
pub(crate) fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let text = text.trim();
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if word == keyword {
            return (text[..text.len() - rest.len()].trim_end(), after);
        }
        rest = after;
    }
    (text, "")
}

/// A number that a GUI sent. It may be negative, fractional or absurdly large, so each use takes
/// the nearest value that makes sense.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number(f64);

impl Number {
    /// Some thirty years: long enough to mean no limit, short enough to calculate with.
    const MOST_SECONDS: f64 = 1e9;

    pub(crate) fn parse(text: &str) -> Option<Self> {
        // Rust also reads `inf` and `nan`.
        let has_digit = text.bytes().any(|byte| byte.is_ascii_digit());
        text.parse().ok().filter(|_| has_digit).map(Self)
    }

    /// Zero if negative.
    pub(crate) fn count(self) -> u64 {
        self.0 as u64
    }

    /// Zero if negative.
    pub(crate) fn small_count(self) -> u32 {
        self.0 as u32
    }

    /// That many of `unit`; no time at all if negative.
    pub(crate) fn times(self, unit: Duration) -> Duration {
        let seconds = self.0 * unit.as_secs_f64();
        if seconds > 0.0 {
            Duration::from_secs_f64(seconds.min(Self::MOST_SECONDS))
        } else {
            Duration::ZERO
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_is_a_whole_word_and_inner_spaces_stay() {
        assert_eq!(split_at_keyword(" values\tvalue  a  value ", "value"), ("values", "a  value"));
        assert_eq!(split_at_keyword("Clear Hash", "value"), ("Clear Hash", ""));
    }

    #[test]
    fn numbers_saturate() {
        let milliseconds =
            |text: &str| Number::parse(text).map(|it| it.times(Duration::from_millis(1)));
        assert_eq!(milliseconds("1500"), Some(Duration::from_millis(1500)));
        assert_eq!(milliseconds("-35"), Some(Duration::ZERO));
        assert_eq!(milliseconds(&"9".repeat(400)), Some(Duration::from_secs(1_000_000_000)));
        assert_eq!([milliseconds("nan"), milliseconds("inf"), milliseconds("")], [None; 3]);
    }
}
