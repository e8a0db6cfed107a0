//! A worker plays one game at a time. It keeps its engines from game to game.

use std::time::Duration;

use twofold_engine::Control;
use twofold_rules::{Color, Game, Ranks, Variant};

use crate::journal::Conditions;
use crate::openings::{Opening, start_name};
use crate::player::{Fault, Player};
use crate::record::{Record, Verdict};
use crate::referee::Referee;
use crate::schedule::ScheduledGame;
use crate::{EngineConfig, MatchError, PgnStyle, pgn};

/// What every engine of a match is started with.
pub(crate) struct Launcher {
    pub variant: Variant,
    pub timeout: Duration,
    pub control: Control,
}

impl Launcher {
    /// An engine that cannot even start would lose every game, so that ends the match.
    fn start(&self, entrant: &EngineConfig) -> Result<Player, MatchError> {
        Player::start(entrant, self.variant, self.timeout, self.control.clone())
            .map_err(|fault| unfit(entrant, &fault))
    }

    /// Checks before the first game that an engine starts and plays the variant, and gives its
    /// name.
    pub fn probe(&self, entrant: &EngineConfig) -> Result<String, MatchError> {
        let mut player = self.start(entrant)?;
        player.begin(&Game::new(self.variant.start())).map_err(|fault| unfit(entrant, &fault))?;
        let name = entrant.name.clone().or(player.name()).unwrap_or_else(|| entrant.label());
        player.quit();
        Ok(name)
    }
}

fn unfit(entrant: &EngineConfig, fault: &Fault) -> MatchError {
    MatchError::Engine { engine: entrant.label(), cause: fault.to_string() }
}

pub(crate) struct Worker<'a> {
    launcher: &'a Launcher,
    terms: &'a Conditions,
    notation: (&'a PgnStyle, Ranks),
    /// The engines of the last game that can play again, each with its number.
    idle: Vec<(usize, Player)>,
}

impl<'a> Worker<'a> {
    pub fn new(
        launcher: &'a Launcher,
        terms: &'a Conditions,
        notation: (&'a PgnStyle, Ranks),
    ) -> Self {
        Self { launcher, terms, notation, idle: Vec::new() }
    }

    /// Plays a game. `None` if the match was stopped first.
    pub fn play(
        &mut self,
        scheduled: ScheduledGame,
        opening: Opening,
    ) -> Result<Option<Record>, MatchError> {
        let game = opening.game(self.launcher.variant).expect("openings are checked when read");
        let limits = scheduled.engines.map(|engine| self.terms.entrants[engine].limits);
        let mut referee = Referee::new(game, limits, self.terms.adjudication);
        let Some(verdict) = self.run_game(scheduled, &mut referee)? else { return Ok(None) };
        let names = scheduled.engines.map(|engine| &*self.terms.names[engine]);
        Ok(Some(Record {
            game: scheduled.game,
            result: verdict.result(),
            ending: verdict.ending,
            start: start_name(referee.game.start()),
            opening,
            pgn: pgn::write(&referee, &verdict, scheduled, (names, limits), self.notation),
            reason: verdict.reason,
        }))
    }

    fn run_game(
        &mut self,
        scheduled: ScheduledGame,
        referee: &mut Referee,
    ) -> Result<Option<Verdict>, MatchError> {
        let unneeded = self.idle.extract_if(.., |(engine, _)| !scheduled.engines.contains(engine));
        unneeded.for_each(|(_, player)| player.quit());
        let white = self.prepare(scheduled.engines[0], &referee.game)?;
        let black = self.prepare(scheduled.engines[1], &referee.game)?;
        let mut players = match (white, black) {
            (Ok(white), Ok(black)) => [white, black],
            (Err(fault), _) => return Ok(Verdict::forfeit(Color::White, &fault)),
            (_, Err(fault)) => return Ok(Verdict::forfeit(Color::Black, &fault)),
        };
        let Some(verdict) = referee.play(&mut players) else { return Ok(None) };
        for ((player, engine), color) in players.into_iter().zip(scheduled.engines).zip(Color::ALL)
        {
            // After a forfeit an engine's state is unknown, so it is killed and started anew.
            if !verdict.ending.is_forfeit() || verdict.winner == Some(color) {
                self.idle.extend(player.end(verdict.result().text()).map(|it| (engine, it)));
            }
        }
        Ok(Some(verdict))
    }

    /// An engine that is ready for the game, or the fault by which it loses.
    fn prepare(&mut self, engine: usize, game: &Game) -> Result<Result<Player, Fault>, MatchError> {
        if let Some(place) = self.idle.iter().position(|&(idle, _)| idle == engine) {
            let (_, mut player) = self.idle.swap_remove(place);
            // An engine that has failed between games is restarted, and forfeits nothing.
            if player.begin(game).is_ok() {
                return Ok(Ok(player));
            }
        }
        let entrant = &self.terms.entrants[engine];
        let mut player = self.launcher.start(entrant)?;
        match player.begin(game) {
            Err(fault @ Fault::Unfit(_)) => Err(unfit(entrant, &fault)),
            outcome => Ok(outcome.map(|()| player)),
        }
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.idle.drain(..).for_each(|(_, player)| player.quit());
    }
}
