//! The self-play of an examination.

use fastrand::Rng;
use twofold_engine::Control;
use twofold_rules::AnyPosition;

use super::{Plan, Progress};
use crate::self_play::Player;
use crate::workers::Workers;

impl Plan {
    /// The results of so many games in their order, or none if they were stopped.
    pub(super) fn play<T: Send>(
        &self,
        (stage, total): (&'static str, usize),
        control: &Control,
        tell: &mut dyn FnMut(Progress),
        game: impl Fn(&mut Player, &AnyPosition, &mut Rng) -> T + Sync,
    ) -> Option<Vec<T>> {
        let workers = Workers { threads: self.threads, nodes: 0, control };
        workers.run(total, &mut |done| tell(Progress { stage, done, total }), |engine, number| {
            let mut random =
                Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ number as u64).fork();
            let start = &self.starts[number % self.starts.len()];
            game(&mut Player { engine, control }, start, &mut random)
        })
    }
}
