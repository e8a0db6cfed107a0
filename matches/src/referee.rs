//! One game between two running engines.

use std::time::Duration;

use twofold_rules::{AnyPosition, Color, Game, Outcome, Role, excerpt};

use crate::adjudication::{Adjudication, centipawns};
use crate::clock::{Clock, Limits};
use crate::player::{Action, Counters, Fault, Player, SearchInfo};
use crate::record::{Ending, Verdict};

/// What is known of one move that an engine made.
pub(crate) struct MoveInfo {
    pub thought: Option<SearchInfo>,
    pub counters: Counters,
    pub elapsed: Duration,
    /// On the mover's clock afterwards, if it has one.
    pub time_left: Option<Duration>,
}

pub(crate) struct Referee {
    pub game: Game,
    /// For each move after the opening.
    pub notes: Vec<MoveInfo>,
    scores: Vec<Option<i32>>,
    clocks: [Clock; 2],
    adjudication: Adjudication,
}

impl Referee {
    /// Takes over a game after its opening. Here and below, White comes first in each pair.
    pub fn new(game: Game, limits: [Limits; 2], adjudication: Adjudication) -> Self {
        let clocks = Color::ALL.map(|color| {
            let plies = game.moves().len() as u32 + u32::from(color == game.start().turn());
            Clock::new(limits[color.index()], plies / 2)
        });
        Self { game, notes: Vec::new(), scores: Vec::new(), clocks, adjudication }
    }

    /// Plays the game out. `None` if the match was stopped first.
    pub fn play(&mut self, players: &mut [Player; 2]) -> Option<Verdict> {
        loop {
            let mover = self.game.position().turn();
            match self.turn(&mut players[mover.index()], mover) {
                Ok(None) => {}
                Ok(verdict) => return verdict,
                Err(Fault::Late) if has_bare_king(self.game.position(), !mover) => {
                    let reason = format!("{mover} runs out of time, but a bare king cannot win");
                    return Some(Verdict { winner: None, ending: Ending::Time, reason });
                }
                Err(fault) => return Verdict::forfeit(mover, &fault),
            }
        }
    }

    fn turn(&mut self, player: &mut Player, mover: Color) -> Result<Option<Verdict>, Fault> {
        let (own, other) = (&self.clocks[mover.index()], &self.clocks[(!mover).index()]);
        let reply = player.take_turn(&self.game, own, other)?;
        let chosen = match reply.action {
            Action::Move { text, ranks } => (self.game.position().parse_move(&text, ranks))
                .map_err(|_| Fault::IllegalMove(excerpt(&text)))?,
            Action::Resign => return Ok(Some(resignation(mover))),
            Action::Claim { winner, text } => {
                return judge_claim(&self.game, winner).map(Some).ok_or(Fault::FalseClaim(text));
            }
        };
        self.game.play(chosen);
        let clock = &mut self.clocks[mover.index()];
        clock.press(reply.elapsed);
        self.notes.push(MoveInfo {
            thought: reply.thought,
            counters: reply.counters,
            elapsed: reply.elapsed,
            time_left: clock.control().map(|_| clock.remaining()),
        });
        self.scores.push(reply.thought.map(|thought| centipawns(thought.score)));
        let by_rules = self.game.outcome().map(Verdict::from);
        Ok(by_rules.or_else(|| self.adjudication.judge(&self.game, &self.scores)))
    }
}

fn has_bare_king(position: &AnyPosition, color: Color) -> bool {
    position.pieces().filter(|(_, piece)| piece.color() == color).count() == 1
}

fn resignation(loser: Color) -> Verdict {
    let reason = format!("{loser} resigns");
    Verdict { winner: Some(!loser), ending: Ending::Resignation, reason }
}

/// The verdict on a claim by the side to move in a game that is not over; `None` if it is false.
fn judge_claim(game: &Game, winner: Option<Color>) -> Option<Verdict> {
    let claimant = game.position().turn();
    if let Some(winner) = winner {
        return (winner != claimant).then(|| resignation(claimant));
    }
    if cannot_force_mate(game.position()) {
        let reason = format!("{claimant} claims a draw: neither side can force mate");
        return Some(Verdict { winner: None, ending: Ending::Material, reason });
    }
    // As over the board, a player may claim the draw that its next move would bring about.
    game.position().legal_moves().into_iter().find_map(|next| {
        let mut later = game.clone();
        later.play(next);
        let outcome = later.outcome()?;
        matches!(outcome, Outcome::Repetition | Outcome::FiftyMoves).then(|| outcome.into())
    })
}

/// Engines commonly count these endings as dead, although a mate can be composed in them: one
/// minor piece each, or two leapers against a bare king.
fn cannot_force_mate(position: &AnyPosition) -> bool {
    let leap = position.variant().unicorn();
    let is_weak_leaper = |role: &Role| {
        *role == Role::Knight || *role == Role::Unicorn && leap == twofold_rules::Leap::UNICORN
    };
    let is_minor = |role: &Role| *role == Role::Bishop || is_weak_leaper(role);
    let [white, black] = Color::ALL.map(|color| {
        let own = position.pieces().filter(|(_, piece)| piece.color() == color);
        own.map(|(_, piece)| piece.role()).filter(|&role| role != Role::King).collect::<Vec<_>>()
    });
    match (&white[..], &black[..]) {
        ([first], [second]) => is_minor(first) && is_minor(second),
        (two @ [_, _], []) | ([], two @ [_, _]) => two.iter().all(is_weak_leaper),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use twofold_rules::Variant;

    use super::*;

    fn ending(fen: &str, winner: Option<Color>) -> Option<Ending> {
        let game = Game::new(AnyPosition::from_fen(Variant::CHESS, fen).unwrap());
        judge_claim(&game, winner).map(|verdict| verdict.ending)
    }

    #[test]
    fn claims_are_judged() {
        let rook = |quiet_plies| format!("4k3/8/8/8/8/8/8/R3K3 w - - {quiet_plies} 80");
        assert_eq!(ending(&rook(0), Some(Color::Black)), Some(Ending::Resignation));
        assert_eq!(ending(&rook(0), Some(Color::White)), None);
        assert_eq!(ending(&rook(98), None), None);
        assert_eq!(ending(&rook(99), None), Some(Ending::FiftyMoves));
        assert_eq!(ending("4k3/8/8/8/8/8/8/NN2K3 b - - 0 1", None), Some(Ending::Material));
        assert_eq!(ending("4k2n/8/8/8/8/8/8/B3K3 b - - 0 1", None), Some(Ending::Material));
        assert_eq!(ending("4k3/8/8/8/8/8/8/NB2K3 b - - 0 1", None), None);
    }
}
