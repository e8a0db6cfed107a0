//! Positions as the lists of inputs that they set.

use arrayvec::ArrayVec;
use twofold_eval::hand::Weights;
use twofold_eval::network::{View, input, output_index};
use twofold_rules::{AnyPosition, Role, Size, on_board};

use crate::{Corpus, OutcomeModel};

pub(super) struct Example {
    start: usize,
    men: u8,
    pub output: u8,
    /// By role, the mover's pieces less the opponent's.
    pub leads: [i8; Role::COUNT],
    /// The score that the network is to correct.
    pub base: f32,
    pub target: f32,
}

pub(super) struct Dataset {
    /// For each example, the inputs of the mover's view and then of the other.
    inputs: Vec<u16>,
    pub outcome_model: OutcomeModel,
    base: Option<Weights>,
}

impl Dataset {
    pub fn empty(corpus: &Corpus, base: Option<&Weights>) -> Self {
        Self { inputs: Vec::new(), outcome_model: corpus.model(), base: base.cloned() }
    }

    /// Also gives the examples to learn from, and those held out.
    pub fn new(
        corpus: &Corpus,
        base: Option<&Weights>,
        foresight: f32,
    ) -> (Self, Vec<Example>, Vec<Example>) {
        let (mut dataset, mut training, mut held_out) =
            (Self::empty(corpus, base), Vec::new(), Vec::new());
        corpus.for_each_sample(foresight, |sample| {
            let example = dataset.add(sample.position, sample.target);
            if sample.is_held_out { &mut held_out } else { &mut training }.push(example);
        });
        (dataset, training, held_out)
    }

    pub fn add(&mut self, position: &AnyPosition, target: f32) -> Example {
        let (size, us, start) = (position.size(), position.turn(), self.inputs.len());
        let mut pieces = ArrayVec::<_, { Size::Ten.area() }>::new();
        on_board!(position, board => pieces.extend(board.occupied().into_iter().filter_map(|square| Some((square, board.piece_at(square)?)))));
        for color in [us, !us] {
            let view = View::new(size, color, position.king(color));
            self.inputs.extend(
                pieces.iter().map(|&(square, piece)| input(size, view, piece, square) as u16),
            );
        }
        let mut leads = [0; Role::COUNT];
        for (_, piece) in &pieces {
            leads[piece.role().index()] += if piece.color() == us { 1 } else { -1 };
        }
        Example {
            start,
            men: pieces.len() as u8,
            output: output_index(size, pieces.len()) as u8,
            leads,
            base: self.base.as_ref().map_or(0.0, |base| base.evaluate(position) as f32),
            target,
        }
    }

    #[inline(always)]
    pub fn views(&self, example: &Example) -> [&[u16]; 2] {
        let men = usize::from(example.men);
        self.inputs[example.start..][..2 * men].split_at(men).into()
    }
}
