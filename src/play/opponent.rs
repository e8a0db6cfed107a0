//! The engine, as an opponent and as an adviser who can be interrupted.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use crossbeam_channel::{after, bounded, select_biased};
use twofold_book::Book;
use twofold_engine::{Clock, Control, Engine, Limits, Request, Skill};
use twofold_rules::Move;

use super::sitting::Sitting;
use crate::input::Input;

const HINT_TIME: Duration = Duration::from_millis(500);
/// A longer silence needs explaining.
const NOTICEABLE: Duration = Duration::from_millis(300);
/// For getting a move from the search to the clock on a busy machine.
const MOVE_OVERHEAD: Duration = Duration::from_millis(50);

pub struct Opponent {
    engine: Engine,
    uses_book: bool,
}

impl Opponent {
    pub fn new(uses_book: bool) -> Self {
        Self { engine: Engine::new(), uses_book }
    }

    /// The engine's move, unless the player leaves first. If it takes long, `on_delay` is called.
    pub fn choose(
        &mut self,
        sitting: &Sitting,
        input: &Input,
        on_delay: impl FnMut(),
    ) -> Result<Option<Move>> {
        let book = self.uses_book.then(Book::built_in);
        let known = book.and_then(|book| book.pick(sitting.position(), &mut fastrand::Rng::new()));
        if known.is_some() {
            return Ok(known);
        }
        let mut limits = Limits::default();
        limits.move_time = sitting.thinking_time();
        limits.move_overhead = MOVE_OVERHEAD;
        limits.clock = sitting.clocks.as_ref().map(|clocks| Clock {
            remaining: clocks.running(sitting.turn()),
            increment: clocks.control.increment,
            moves_to_go: None,
        });
        let mut request = Request::new(sitting.game().clone(), limits);
        request.skill = sitting.skill;
        think(&mut self.engine, &request, input, on_delay)
    }
}

/// A move found at full strength, unless the player leaves first.
pub fn hint(sitting: &Sitting, input: &Input) -> Result<Option<Move>> {
    let mut limits = Limits::default();
    limits.move_time = Some(HINT_TIME);
    // Another engine, or a weak opponent would remember what the strong adviser saw.
    think(&mut Engine::new(), &Request::new(sitting.game().clone(), limits), input, || {})
}

fn think(
    engine: &mut Engine,
    request: &Request,
    input: &Input,
    mut on_delay: impl FnMut(),
) -> Result<Option<Move>> {
    let control = &Control::new();
    let (sender, answer) = bounded(1);
    thread::scope(|scope| {
        let search = move || sender.send(engine.search(request, control, |_| {}).best);
        thread::Builder::new().spawn_scoped(scope, search).context("cannot start the search")?;
        let delay = after(NOTICEABLE);
        loop {
            select_biased! {
                recv(input.interruptions()) -> _ => {
                    control.stop();
                    return Ok(None);
                }
                recv(answer) -> best => return best.context("the search failed"),
                recv(delay) -> _ => on_delay(),
            }
        }
    })
}

pub fn parse_level(text: &str) -> Result<Skill> {
    let skill = text.parse().ok().and_then(Skill::new);
    skill.with_context(|| format!("the levels go from 0 to {}", Skill::FULL.level()))
}
