//! Running a search that the player can interrupt.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossbeam_channel::{after, at, bounded, never, select_biased};
use twofold_engine::{Control, Engine, Line, Request};
use twofold_rules::Move;
use twofold_tablebase::Tables;

use crate::input::Input;

/// After this long, the player is told that the engine is thinking.
const NOTICEABLE: Duration = Duration::from_millis(300);

/// An engine that has the user's endgame tables.
pub fn new_engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_endings(Tables::open_default().into());
    engine
}

/// The best move and its line, unless the player leaves first. The answer takes at least the
/// `pause` for that move. If it takes long, `on_delay` is called.
pub fn think(
    engine: &mut Engine,
    request: &Request,
    input: &Input,
    pause: impl Fn(Move) -> Duration,
    mut on_delay: impl FnMut(),
) -> Result<Option<(Move, Line)>> {
    let (control, began) = (&Control::new(), Instant::now());
    let (sender, mut answer) = bounded(1);
    thread::scope(|scope| {
        let search = move || {
            let result = engine.search(request, control, |_| {});
            sender.send(result.best.zip(result.report.lines.first().cloned()))
        };
        thread::Builder::new().spawn_scoped(scope, search).context("cannot start the search")?;
        let (delay, mut due, mut found) = (after(NOTICEABLE), never(), None);
        loop {
            select_biased! {
                recv(input.interruptions()) -> _ => {
                    control.stop();
                    return Ok(None);
                }
                recv(answer) -> result => {
                    let (best, line) = result.ok().flatten().context("the search failed")?;
                    (found, answer, due) = (Some((best, line)), never(), at(began + pause(best)));
                }
                recv(due) -> _ => return Ok(found),
                recv(delay) -> _ => on_delay(),
            }
        }
    })
}
