//! The opening of each round: from a file, from a book, or drawn at random.

mod file;
mod random;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use twofold_book::Book;
use twofold_rules::pgn::{Defaults, Notice};
use twofold_rules::{AnyPosition, Game, Ranks, TscStart, Variant};

use super::MatchError;
use random::OpeningGenerator;

/// An opening as a FEN and moves, so that the journal does not depend on our internal encoding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Opening {
    fen: String,
    moves: String,
    /// The key of the position that it reaches.
    pub key: u64,
}

impl Opening {
    fn new(game: &Game) -> Self {
        let write = |&played| game.variant().coordinates(played, Ranks::FromOne);
        let moves = game.moves().iter().map(write).collect::<Vec<_>>().join(" ");
        Self { fen: game.start().fen(), moves, key: game.position().key() }
    }

    /// `None` if the text came from a damaged journal.
    pub fn game(&self, variant: Variant) -> Option<Game> {
        let mut game = Game::new(AnyPosition::from_fen(variant, &self.fen).ok()?);
        for text in self.moves.split_whitespace() {
            game.play(game.position().parse_move(text, Ranks::FromOne).ok()?);
        }
        Some(game)
    }
}

enum Source {
    List(Vec<Opening>),
    Drawn(Box<OpeningGenerator>),
}

/// Where a match gets its openings. The same arguments give the same openings on any machine.
pub struct Openings {
    variant: Variant,
    source: Source,
    description: String,
    /// The openings that were drawn, by round, and the positions that they reach.
    settled: HashMap<u64, Opening>,
    reached: HashSet<u64>,
}

impl Openings {
    /// Distinct lines of `plies` moves, from each of `starts` in turn. They follow the book as far
    /// as it goes; without one they are random, and a short search finds them as level, or as
    /// uneven, as their start.
    pub fn random(
        starts: Vec<AnyPosition>,
        book: Option<Book>,
        plies: usize,
        seed: u64,
    ) -> Result<Self, MatchError> {
        let generator = OpeningGenerator::new(starts, book, plies, seed)?;
        Ok(Self::new(
            generator.variant(),
            generator.description(),
            Source::Drawn(Box::new(generator)),
        ))
    }

    /// The positions of an EPD file, or the games of a PGN file up to `plies`: in the file's
    /// order, or shuffled by a seed. The variant is that of
    /// `defaults`, or else chess. `note` gets each of the reader's notices, with its line.
    pub fn read(
        path: &Path,
        mut defaults: Defaults,
        plies: Option<usize>,
        shuffle: Option<u64>,
        note: impl FnMut(u64, Notice),
    ) -> Result<Self, MatchError> {
        let variant = *defaults.variant.get_or_insert(Variant::CHESS);
        let mut list = file::read(path, (variant, defaults), plies.unwrap_or(usize::MAX), note)?;
        if let Some(seed) = shuffle {
            random::shuffle(&mut list, seed);
        }
        Ok(Self::listed(variant, list))
    }

    /// The openings of a file with the first `count` moved to the end. Drawn ones stay as they are.
    pub fn skip(self, count: usize) -> Self {
        let Source::List(mut list) = self.source else { return self };
        let count = count % list.len();
        list.rotate_left(count);
        Self::listed(self.variant, list)
    }

    fn listed(variant: Variant, list: Vec<Opening>) -> Self {
        let mut checksum = crc32fast::Hasher::new();
        for Opening { fen, moves, .. } in &list {
            checksum.update(format!("{fen} {moves}\n").as_bytes());
        }
        let description =
            format!("{} from a file, checksum {:08x}", list.len(), checksum.finalize());
        Self::new(variant, description, Source::List(list))
    }

    fn new(variant: Variant, description: String, source: Source) -> Self {
        Self { variant, source, description, settled: HashMap::new(), reached: HashSet::new() }
    }

    /// The opening of a round, counted from 0. A file that runs out begins again.
    pub fn for_round(&mut self, round: u64) -> Game {
        self.opening(round).game(self.variant).expect("openings are checked when they are read")
    }

    pub(super) fn opening(&mut self, round: u64) -> Opening {
        match (&mut self.source, self.settled.get(&round)) {
            (_, Some(opening)) => opening.clone(),
            (Source::List(list), None) => list[(round % list.len() as u64) as usize].clone(),
            (Source::Drawn(generator), None) => {
                let opening = Opening::new(&generator.draw(round, &self.reached));
                self.settle(round, opening.clone());
                opening
            }
        }
    }

    /// Fixes a round's opening, so that a resumed pair goes on as it began.
    pub(super) fn settle(&mut self, round: u64, opening: Opening) {
        self.reached.insert(opening.key);
        self.settled.insert(round, opening);
    }

    pub(super) fn variant(&self) -> Variant {
        self.variant
    }

    /// Identifies these openings in the journal.
    pub(super) fn description(&self) -> &str {
        &self.description
    }
}

/// The name of a start position in the results.
pub(super) fn start_name(start: &AnyPosition) -> String {
    let variant = start.variant();
    match (variant == Variant::TSC).then(|| TscStart::of(start)).flatten() {
        Some(numbered) => format!("{} {}", numbered.number(), numbered.array()),
        None if *start == variant.start() => variant.name().to_owned(),
        None => start.fen(),
    }
}
