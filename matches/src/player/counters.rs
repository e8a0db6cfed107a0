//! The statistics that an engine reports about a search.

/// The latest value of each of [`Counters::NAMES`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counters(pub [Option<u64>; Counters::NAMES.len()]);

impl Counters {
    /// Each one's word in UCI, and its label in a PGN comment.
    pub const NAMES: [(&str, &str); 5] = [
        ("nodes", "n"),
        ("seldepth", "sd"),
        ("nps", "nps"),
        ("hashfull", "hashfull"),
        ("tbhits", "tbhits"),
    ];

    pub fn place_of(name: &str) -> Option<usize> {
        Self::NAMES.iter().position(|&(known, _)| known == name)
    }

    /// Takes in a UCI `info` line, or the nodes of an XBoard engine's thinking.
    pub(super) fn read(&mut self, line: &str) {
        let mut words =
            line.split_whitespace().take_while(|&word| !matches!(word, "pv" | "string"));
        let number = |word: Option<&str>| word?.parse().ok();
        match words.next() {
            Some("info") => {
                while let Some(place) = words.find_map(Self::place_of) {
                    self.0[place] = number(words.next());
                }
            }
            depth if number(depth).is_some() => self.0[0] = number(words.nth(2)).or(self.0[0]),
            _ => {}
        }
    }
}
