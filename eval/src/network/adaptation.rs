//! A network for other leaps than it has learnt, with no training.

use twofold_rules::{Color, Piece};

use super::attacks::Kind;
use super::{Block, Network};
use crate::Leaps;
use crate::leapers::Likeness;

impl Network {
    /// Gives each changed leaper the rows of its model. The attack inputs follow the real leap.
    pub fn adapted_to(&self, leaps: Leaps) -> Self {
        let mut adapted = Self { leaps, ..self.clone() };
        for likeness in self.leaps.likenesses(leaps) {
            adapted.borrow_rows(self, likeness);
        }
        if let Some(base) = &mut adapted.base {
            base.adapt(self.leaps, leaps);
        }
        adapted
    }

    fn borrow_rows(&mut self, original: &Self, likeness: Likeness) {
        let (Likeness { role, model, .. }, area) = (likeness, self.size.area());
        let scale = |value: i16| likeness.scale(value.into()).clamp(-0x7fff, 0x7fff) as i16;
        self.material[role.index()] = scale(original.material[model.index()]);
        // A weaker piece lies between its model and an empty square, which the network both knows.
        // It knows nothing beyond the model, so a stronger piece gains only material.
        let weaken = |value: i16| std::cmp::min_by_key(value, scale(value), |it| it.unsigned_abs());
        for color in Color::ALL {
            let [to, from] = [role, model].map(|role| Piece::new(color, role).index() * area);
            for square in 0..area {
                let blocks = self.hidden.row_mut(to + square).iter_mut();
                for (block, lent) in blocks.zip(original.hidden.row(from + square)) {
                    *block = Block(lent.0.map(weaken));
                }
            }
        }
        if let (Some(to), Some(from)) = (&mut self.attacks, &original.attacks) {
            to[Kind::inputs_of(role)].copy_from_slice(&from[Kind::inputs_of(model)]);
        }
    }
}
