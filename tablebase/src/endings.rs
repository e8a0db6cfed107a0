//! All the tables that a user has, as one value.

use std::sync::Arc;

use twofold_rules::{AnyPosition, Geometry, Position};

use crate::{MAX_MEN, Proof, Syzygy, Tables, Verdict};

/// The files from which exact endings come: Twofold's own first, then Syzygy. Clones share them,
/// and the default has none.
#[derive(Clone, Default)]
pub struct Endings {
    /// Twofold's own tables.
    pub own: Arc<Tables>,
    /// Tables for the 8x8 games.
    pub syzygy: Option<Arc<Syzygy>>,
    /// The most men of a position that a search looks up in Syzygy.
    pub syzygy_limit: Option<usize>,
}

impl From<Tables> for Endings {
    fn from(own: Tables) -> Self {
        Self { own: Arc::new(own), ..Self::default() }
    }
}

impl Endings {
    /// Whether it has no file.
    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.syzygy.is_none()
    }

    /// The Syzygy tables, if a search may ask them about so many men.
    pub fn syzygy_for(&self, men: usize) -> Option<&Syzygy> {
        let is_allowed = self.syzygy_limit.is_none_or(|limit| men <= limit);
        self.syzygy.as_deref().filter(|syzygy| is_allowed && men <= syzygy.max_pieces())
    }

    /// The result of a position whose halfmove clock is 0.
    #[inline]
    pub fn prove<G: Geometry>(&self, position: &Position<G>) -> Option<Proof> {
        let men = position.occupied().count() as usize;
        let own = (men <= MAX_MEN && !self.own.is_empty()).then(|| self.own.prove(position));
        own.flatten().or_else(|| {
            Some(Proof { sign: self.syzygy_for(men)?.probe_after_zeroing(position)?, mate: None })
        })
    }

    /// The result of a position at its halfmove clock.
    pub fn probe(&self, position: &AnyPosition) -> Option<Verdict> {
        let own = (!self.own.is_empty()).then(|| self.own.probe(position).ok());
        own.flatten().or_else(|| self.syzygy.as_ref()?.verdict(position))
    }

    /// The bad files and failed probes since the last call. Each is reported once.
    pub fn take_problems(&self) -> Vec<String> {
        let own = self.own.take_problems().into_iter().map(|problem| problem.to_string());
        let syzygy = self.syzygy.iter().flat_map(|syzygy| syzygy.take_problems());
        own.chain(syzygy.map(|problem| problem.to_string())).collect()
    }
}
