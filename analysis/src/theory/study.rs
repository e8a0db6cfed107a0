//! A start's theory as one game of PGN, with every line as a variation.

use std::collections::HashMap;

use twofold_book::Results;
use twofold_rules::pgn::{Line, Ply, Record, limits, numbered_moves};
use twofold_rules::{Game, Move, Ranks, TscStart};

use super::Opening;
use super::opening::is_trap;
use super::tree::Edge;
use crate::{Judgement, Pool, PoolError, ReviewedMove, WhiteScore};

/// Each takes two searches to explain.
const EXPLAINED_TRAPS: usize = 12;

impl Opening {
    /// The study, with scores and results. `pool` explains the commonest traps, in words that count
    /// the ranks so.
    pub fn study(&self, pool: &Pool, ranks: Ranks) -> Result<Record, PoolError> {
        let mut verdicts = HashMap::new();
        for trap in self.traps().into_iter().take(EXPLAINED_TRAPS) {
            let (key, error) = (trap.game.position().key(), trap.error.chosen);
            verdicts.insert((key, error), pool.judge(&trap.game, error)?);
        }
        let writer = Writer { opening: self, verdicts, ranks };
        let mut record = Record::from_game(&Game::new(self.start().clone()));
        record.tags.set("Event", format!("Opening theory: {}", self.title()));
        if let Some(first) = self.tree.nodes[0].edges.first() {
            record.main_line = writer.line(0, first, 0);
            record.main_line.plies[0].variations = writer.variations(0, first, 0);
        }
        record.main_line.introduction.push(self.introduction());
        record.state_numbering();
        Ok(record)
    }

    fn title(&self) -> String {
        let variant = self.start().variant();
        match TscStart::of(self.start()) {
            Some(start) => format!("{variant} start {} ({})", start.number(), start.array()),
            None => variant.to_string(),
        }
    }

    fn introduction(&self) -> String {
        let root = &self.tree.nodes[0];
        let score = root.white_score().map(|score| format!("Best play gives {score}."));
        let sentences = [Some(counted(self.positions() as u64, "position") + "."), score];
        let sentences = sentences.into_iter().chain([results_in_words(root.results())]);
        sentences.flatten().collect::<Vec<_>>().join(" ")
    }
}

struct Writer<'a> {
    opening: &'a Opening,
    /// By the key of a position and a move of it.
    verdicts: HashMap<(u64, Move), ReviewedMove>,
    ranks: Ranks,
}

impl Writer<'_> {
    /// The line that begins with a move of a node, inside so many brackets.
    fn line(&self, place: usize, first: &Edge, depth: usize) -> Line {
        let mut line = Line::default();
        line.plies.push(self.ply(place, first));
        let (mut place, mut edge) = (place, first);
        while let Some(child) = self.continuation(place, edge)
            && let Some(next) = self.opening.tree.nodes[child].edges.first()
        {
            (place, edge) = (child, next);
            let mut ply = self.ply(place, edge);
            ply.variations = self.variations(place, edge, depth);
            line.plies.push(ply);
        }
        // A trap is shown with its refutation, if the book has no more of that than the search.
        if let [only] = &line.plies[..]
            && let Some(why) = self.verdict(place, only.chosen).and_then(ReviewedMove::harm)
        {
            line.plies.extend(why.punishment.iter().copied().map(Ply::new));
        }
        line
    }

    /// A move that was searched only to be rejected is no theory.
    fn variations(&self, place: usize, main: &Edge, depth: usize) -> Vec<Line> {
        let nodes = &self.opening.tree.nodes;
        let is_shown = |edge: &&Edge| {
            let Edge { known, child } = edge;
            known.chosen != main.known.chosen
                && depth + 1 < limits::NESTING
                && (known.weight > 0
                    || known.results.games() > 0
                    || is_trap(&nodes[place], known)
                    || child.is_some_and(|child| !nodes[child].edges.is_empty()))
        };
        let shown = nodes[place].edges.iter().filter(is_shown);
        shown.map(|edge| self.line(place, edge, depth + 1)).collect()
    }

    /// The node after a move, unless that is shown by another order of moves.
    fn continuation(&self, place: usize, edge: &Edge) -> Option<usize> {
        edge.child.filter(|&child| self.opening.parents[child] == Some((place, edge.known.chosen)))
    }

    fn verdict(&self, place: usize, chosen: Move) -> Option<&ReviewedMove> {
        self.verdicts.get(&(self.opening.tree.nodes[place].position.key(), chosen))
    }

    fn ply(&self, place: usize, edge: &Edge) -> Ply {
        let (nodes, known) = (&self.opening.tree.nodes, &edge.known);
        let (node, mut ply) = (&nodes[place], Ply::new(known.chosen));
        let score = known.score.map(|score| WhiteScore::new(score, node.position.turn()));
        let mut words = Vec::from_iter(
            score.map(|score| format!("[%eval {}]", score.to_string().trim_start_matches('+'))),
        );
        words.extend(results_in_words(known.results));
        if is_trap(node, known) {
            ply.glyphs.push(Judgement::Mistake.glyph());
            words.push("A trap.".to_owned());
            let why = self.verdict(place, known.chosen).and_then(ReviewedMove::harm);
            words.extend(why.map(|why| why.words(self.ranks)));
        }
        if let Some(child) = edge.child.filter(|&child| !nodes[child].edges.is_empty())
            && self.continuation(place, edge).is_none()
        {
            let game = self.opening.game_to(child);
            let moves = numbered_moves(game.start(), game.moves(), self.ranks);
            words.push(format!("Transposes to {moves}."));
        }
        ply.comments.extend((!words.is_empty()).then(|| words.join(" ")));
        ply
    }
}

fn results_in_words(results: Results) -> Option<String> {
    let Results { white_wins, draws, black_wins, .. } = results;
    let games = counted(results.games(), "game");
    (results.games() > 0).then(|| format!("{games}: +{white_wins} ={draws} -{black_wins}."))
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
