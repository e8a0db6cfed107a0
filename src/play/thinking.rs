//! Running a search that the player can interrupt.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use crossbeam_channel::{after, bounded, select_biased};
use twofold_engine::{Control, Engine, Request};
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

/// The best move, unless the player leaves first. If the search takes long, `on_delay` is called.
pub fn think(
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
