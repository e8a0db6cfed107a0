//! Long work, during which other Python threads run and Ctrl-C is heard.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use twofold_engine::Control;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Python runs signal handlers only on its own thread, so the work gets another.
pub fn interruptibly<T: Send>(py: Python, work: impl FnOnce(&Control) -> T + Send) -> PyResult<T> {
    let control = &Control::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    // Dropping it wakes the loop below.
                    let _running = running;
                    work(control)
                })?;
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| control.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    })
}
