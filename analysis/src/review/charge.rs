//! Choosing what to say of a bad move: a mate or a draw, else material, else a lasting harm.

use twofold_engine::Score;
use twofold_rules::{Game, Outcome, Ranks};

use super::evidence::Evidence;
use super::explanation::Fault;
use super::judgement::{SHORT_MATE, allowed_mate, fall, missed_mate};
use super::positional;
use crate::tactics::board::Board;
use crate::tactics::material::{Gain, role_name};
use crate::tactics::{Course, Reasons, Sight, mark};
use crate::{Drawing, Judgement, Motif, WhiteScore};

const MINOR_PIECE: i32 = 3;

/// A fault with its words, and the plies of the better line and the punishment that prove it.
pub struct Charge {
    pub fault: Fault,
    pub words: String,
    pub drawing: Option<Drawing>,
    pub proof: [usize; 2],
}

impl Charge {
    fn plain(fault: Fault, words: String) -> Self {
        Self { fault, words, drawing: None, proof: [0; 2] }
    }

    /// Adds what can be seen in a line.
    fn showing(mut self, course: &Course, sight: Option<&Sight>, is_missed: bool) -> Self {
        if let Some(sight) = sight {
            self.words += &format!(": {}", course.tell(sight));
            self.drawing =
                Some(Drawing { is_missed, plies: sight.plies, marks: sight.marks.clone() });
        }
        self
    }
}

impl Evidence<'_> {
    /// A mate that is allowed or missed, or a draw by the rules.
    pub fn ending(&self, game: &mut Game, punishing: &Reasons, missed: &Reasons) -> Option<Charge> {
        let (mover, best, after) =
            (self.better.side(), self.reviewed.best_score(), self.reviewed.score);
        let mate = |moves: Option<u32>| {
            moves.map_or("a forced mate".to_owned(), |moves| format!("mate in {moves}"))
        };
        let misses = missed_mate(mover, best, after).then(|| self.better.mate_length());
        let charge = |fault, deed: String| match misses {
            Some(moves) => Charge::plain(
                fault,
                format!("Misses {}, and {}", mate(moves), deed[..1].to_lowercase() + &deed[1..]),
            ),
            None => Charge::plain(fault, deed),
        };
        if allowed_mate(mover, best, after) {
            let moves = self.punishment.mate_length();
            let charge = charge(Fault::AllowsMate(moves), format!("Allows {}", mate(moves)));
            return Some(charge.showing(&self.punishment, punishing.sight.as_ref(), false));
        }
        if let Some(deed) = self.draw_words(game) {
            return Some(Charge {
                proof: [0, self.punishment.moves.len()],
                ..charge(Fault::AllowsDraw, deed)
            });
        }
        let moves = misses?;
        if let Some(loss) =
            self.loss(punishing).filter(|_| after.for_side(mover) < Score::Centipawns(0))
        {
            return Some(Charge { words: charge(loss.fault, loss.words).words, ..loss });
        }
        let charge = Charge::plain(Fault::MissesMate(moves), format!("Misses {}", mate(moves)));
        Some(charge.showing(&self.better, missed.sight.as_ref(), true))
    }

    /// A mate that no move avoids, once it is near enough to follow.
    pub fn forced_mate(&self, punishing: &Reasons) -> Option<Charge> {
        self.punishment.mate_length().filter(|&moves| moves <= SHORT_MATE).map(|moves| {
            let words = format!("No move escapes, and mate in {moves} follows");
            let charge = Charge::plain(Fault::AllowsMate(Some(moves)), words);
            charge.showing(&self.punishment, punishing.sight.as_ref(), false)
        })
    }

    fn draw_words(&self, game: &mut Game) -> Option<String> {
        if self.reviewed.score != WhiteScore::Centipawns(0) {
            return None;
        }
        let punishment = &self.punishment.moves;
        punishment.iter().for_each(|&played| game.play(played));
        let outcome = game.outcome();
        punishment.iter().for_each(|_| _ = game.undo());
        let keys: Vec<u64> = self.played.positions.iter().map(|position| position.key()).collect();
        let repeats = (1..keys.len()).any(|ply| keys[..ply].contains(&keys[ply]));
        let draw = match outcome.or(repeats.then_some(Outcome::Repetition))? {
            Outcome::Checkmate { .. } => return None,
            Outcome::Stalemate => "stalemate",
            Outcome::InsufficientMaterial => "insufficient material",
            Outcome::FiftyMoves => "the fifty-move rule",
            Outcome::Repetition => "repetition",
        };
        Some(format!("{} by {draw}", if punishment.is_empty() { "Draws" } else { "Allows a draw" }))
    }

    /// Only what the other line does not lose, or win, just as well.
    pub fn material(&self, punishing: &Reasons, missed: &Reasons) -> Option<Charge> {
        let [kept, left] = self.balances;
        let loss = self.loss(punishing);
        let is_clearer = !punishing.motifs.is_empty() && missed.motifs.is_empty();
        // Players ask first about a piece that they have lost, whatever they might have won.
        let is_loss_first = left < 0 && (is_clearer || -left >= kept.min(MINOR_PIECE));
        if let ([motif @ (Motif::Recapture | Motif::HangingPiece)], None) =
            (&missed.motifs[..], &missed.sight)
            && (loss.is_none() || -left < kept)
        {
            return Some(self.failure_to_take(*motif));
        }
        let miss = missed.sight.as_ref().zip(self.won.as_ref()).map(|(sight, gain)| {
            let words = match missed.is_promotion(&gain.trade) {
                true => "Misses a promotion".to_owned(),
                false => format!("Misses the win of {}", gain.trade.words()),
            };
            let fault = Fault::MissesGain(gain.pawns(), gain.plies);
            Charge::plain(fault, words).showing(&self.better, Some(sight), true)
        });
        if is_loss_first || self.played.captures(0) && left < kept {
            loss.or(miss)
        } else {
            miss.or(loss)
        }
    }

    fn failure_to_take(&self, motif: Motif) -> Charge {
        let (position, square) = (&self.reviewed.position, self.better.moves[0].to());
        let pawns = position.exchange(self.better.moves[0]).max(1);
        let (fault, deed) = match motif {
            Motif::Recapture => (Fault::FailsToRecapture(pawns), "take back the"),
            _ => (Fault::MissesGain(pawns, 1), "take the undefended"),
        };
        let marks = vec![mark((square, square))];
        let charge = Charge::plain(fault, format!("Fails to {deed} {}", position.man(square)));
        Charge { drawing: Some(Drawing { is_missed: true, plies: 0, marks }), ..charge }
    }

    fn loss(&self, punishing: &Reasons) -> Option<Charge> {
        let ([kept, left], opponent) = (self.balances, self.punishment.side());
        let sight = punishing.sight.as_ref();
        let (gain, lost) = match &self.lost {
            Some(gain) => (gain.clone(), "Loses".to_owned()),
            None if self.played.captures(0) && !self.played.takes_mover(1) && sight.is_some() => {
                let taken = self.reviewed.position.captured(self.reviewed.played)?;
                (
                    Gain::of(&self.punishment, opponent)?,
                    format!("Takes the {}, but loses", role_name(taken)),
                )
            }
            None => return None,
        };
        // The better line may lose as much in the end, but not to a blow that a player could see.
        let is_combination = sight.is_some_and(|sight| sight.plies <= 3)
            && !punishing.motifs.is_empty()
            && fall(self.reviewed) >= 200;
        let is_decisive =
            !punishing.motifs.is_empty() && self.reviewed.loss >= Judgement::Blunder.least_loss();
        let is_blow = (is_combination || is_decisive) && !punishing.is_promotion(&gain.trade);
        if !is_blow && !self.is_at_stake(&gain, kept - left) {
            return None;
        }
        let words = match punishing.is_promotion(&gain.trade) {
            true => "Lets a pawn promote".to_owned(),
            false => format!("{lost} {}", gain.trade.words()),
        };
        let charge = Charge::plain(Fault::Loses(gain.pawns(), gain.plies), words);
        Some(Charge { proof: [0, gain.plies], ..charge }.showing(&self.punishment, sight, false))
    }

    pub fn positional(&self) -> Charge {
        let mover = self.better.side();
        if let Some((habit, mut sight)) = positional::harm(&self.played, &self.better, mover) {
            // The sentence stands after the move.
            (sight.plies, sight.spoken) = (sight.plies - 1, sight.spoken - 1);
            let told = self.punishment.tell(&sight);
            let words = match sight.plies {
                0 => format!("Now {told}"),
                _ => told[..1].to_uppercase() + &told[1..],
            };
            let drawing =
                Some(Drawing { is_missed: false, plies: sight.plies, marks: sight.marks });
            return Charge {
                fault: Fault::Positional(habit),
                words,
                drawing,
                proof: [0, sight.plies],
            };
        }
        let best = self.reviewed.position.san(self.better.moves[0], Ranks::FromOne);
        match positional::harm(&self.better, &self.played, !mover) {
            Some((_, sight)) => {
                let charge = Charge::plain(
                    Fault::Positional("miss a stronger plan"),
                    "Misses a stronger plan".to_owned(),
                );
                Charge { proof: [sight.plies, 0], ..charge }.showing(
                    &self.better,
                    Some(&sight),
                    true,
                )
            }
            None => Charge::plain(Fault::Unknown, format!("The best move is {best}")),
        }
    }
}
