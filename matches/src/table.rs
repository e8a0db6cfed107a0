//! A table at which one game is played at a time. It keeps its engines from game to game.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use twofold_rules::{Color, Game, Ranks, Variant};

use crate::journal::Terms;
use crate::openings::{Opening, start_name};
use crate::player::{Fault, Player};
use crate::record::{Record, Verdict};
use crate::referee::Referee;
use crate::schedule::Fixture;
use crate::{Entrant, MatchError, pgn};

/// What every engine of a match is started with.
pub(crate) struct Launcher {
    pub variant: Variant,
    pub patience: Duration,
    pub stop: Arc<AtomicBool>,
}

impl Launcher {
    /// An engine that cannot even start would lose every game, so that ends the match.
    fn start(&self, entrant: &Entrant) -> Result<Player, MatchError> {
        Player::start(entrant, self.variant, self.patience, Arc::clone(&self.stop))
            .map_err(|fault| unfit(entrant, &fault))
    }

    /// Tries an engine before the first game, and gives its name.
    pub fn audition(&self, entrant: &Entrant) -> Result<String, MatchError> {
        let mut player = self.start(entrant)?;
        player.begin(&Game::new(self.variant.start())).map_err(|fault| unfit(entrant, &fault))?;
        let name = entrant.name.clone().or(player.name()).unwrap_or_else(|| entrant.label());
        player.quit();
        Ok(name)
    }
}

fn unfit(entrant: &Entrant, fault: &Fault) -> MatchError {
    MatchError::Engine { engine: entrant.label(), cause: fault.to_string() }
}

pub(crate) struct Table<'a> {
    launcher: &'a Launcher,
    terms: &'a Terms,
    ranks: Ranks,
    /// The engines of the last game that can play again, each with its number.
    idle: Vec<(usize, Player)>,
}

impl<'a> Table<'a> {
    pub fn new(launcher: &'a Launcher, terms: &'a Terms, ranks: Ranks) -> Self {
        Self { launcher, terms, ranks, idle: Vec::new() }
    }

    /// Plays a game. `None` if the match was stopped first.
    pub fn play(
        &mut self,
        fixture: Fixture,
        opening: Opening,
    ) -> Result<Option<Record>, MatchError> {
        let game = opening.game(self.launcher.variant).expect("openings are checked when read");
        let limits = fixture.engines.map(|engine| self.terms.entrants[engine].limits);
        let mut referee = Referee::new(game, limits, self.terms.adjudication);
        let Some(verdict) = self.contest(fixture, &mut referee)? else { return Ok(None) };
        let names = fixture.engines.map(|engine| &*self.terms.names[engine]);
        Ok(Some(Record {
            game: fixture.game,
            result: verdict.result(),
            ending: verdict.ending,
            start: start_name(referee.game.start()),
            opening,
            pgn: pgn::write(&referee, &verdict, fixture, (names, limits), self.ranks),
            reason: verdict.reason,
        }))
    }

    fn contest(
        &mut self,
        fixture: Fixture,
        referee: &mut Referee,
    ) -> Result<Option<Verdict>, MatchError> {
        let unneeded = self.idle.extract_if(.., |(engine, _)| !fixture.engines.contains(engine));
        unneeded.for_each(|(_, player)| player.quit());
        let white = self.seat(fixture.engines[0], &referee.game)?;
        let black = self.seat(fixture.engines[1], &referee.game)?;
        let mut players = match (white, black) {
            (Ok(white), Ok(black)) => [white, black],
            (Err(fault), _) => return Ok(Verdict::forfeit(Color::White, &fault)),
            (_, Err(fault)) => return Ok(Verdict::forfeit(Color::Black, &fault)),
        };
        let Some(verdict) = referee.play(&mut players) else { return Ok(None) };
        for ((player, engine), color) in players.into_iter().zip(fixture.engines).zip(Color::ALL) {
            // After a forfeit an engine's state is unknown, so it is killed and started anew.
            if !verdict.ending.is_forfeit() || verdict.winner == Some(color) {
                self.idle.extend(player.end(verdict.result().text()).map(|it| (engine, it)));
            }
        }
        Ok(Some(verdict))
    }

    /// An engine that is ready for the game, or the fault by which it loses.
    fn seat(&mut self, engine: usize, game: &Game) -> Result<Result<Player, Fault>, MatchError> {
        if let Some(place) = self.idle.iter().position(|&(idle, _)| idle == engine) {
            let (_, mut player) = self.idle.swap_remove(place);
            // What went wrong since the last game is not held against this one.
            if player.begin(game).is_ok() {
                return Ok(Ok(player));
            }
        }
        let mut player = self.launcher.start(&self.terms.entrants[engine])?;
        Ok(player.begin(game).map(|()| player))
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.idle.drain(..).for_each(|(_, player)| player.quit());
    }
}
