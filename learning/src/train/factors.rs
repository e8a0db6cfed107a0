//! Feature factorisation: rows that several inputs share during training, so that a rare input
//! learns from its relatives. They are added into the inputs' own rows in the finished network.

use std::collections::HashMap;
use std::hash::Hash;

use twofold_eval::network::attacks::{ATTACK_INPUTS, Kind};
use twofold_eval::network::feature_count;
use twofold_rules::{Role, Size};

use super::slice::{FIRST_INPUT_ROW, FloatSlice, WIDTH, add_to};

/// What inputs can have in common, besides whose piece it is.
#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    Role(Role),
    Rank(Role, usize),
    File(Role, usize),
    /// A block of two by two squares.
    Block(Role, usize, usize),
    /// A way of moving on one square, which a compound piece shares with its parts.
    Movement(Role, usize),
    /// Which number of an attack input, and its value.
    Number(Kind, usize, usize),
    /// The same, with the value of the first number.
    WithFirst(Kind, usize, usize, usize),
}

fn likenesses(role: Role, square: usize, width: usize) -> impl Iterator<Item = Likeness> {
    let (file, rank) = (square % width, square / width);
    let parts: &[Role] = match role {
        Role::Pawn | Role::King | Role::Unicorn => &[],
        Role::Knight | Role::Fil => &[Role::Knight],
        Role::Bishop => &[Role::Bishop],
        Role::Rook => &[Role::Rook],
        Role::Queen => &[Role::Bishop, Role::Rook],
        Role::Archbishop => &[Role::Bishop, Role::Knight],
        Role::Chancellor => &[Role::Rook, Role::Knight],
    };
    [
        Likeness::Role(role),
        Likeness::Rank(role, rank),
        Likeness::File(role, file),
        Likeness::Block(role, file / 2, rank / 2),
    ]
    .into_iter()
    .chain(parts.iter().map(move |&part| Likeness::Movement(part, square)))
}

fn attack_likenesses(kind: Kind, numbers: [usize; 3]) -> impl Iterator<Item = Likeness> {
    let alone = (0..3).map(move |digit| Likeness::Number(kind, digit, numbers[digit]));
    alone.chain(
        (1..3).map(move |digit| Likeness::WithFirst(kind, digit, numbers[digit], numbers[0])),
    )
}

pub(super) struct Factors {
    /// Pairs of a slice's row and a shared row, which is numbered on from the slice's.
    links: Vec<(usize, usize)>,
    row_count: usize,
}

impl Factors {
    /// Gives a shared row to each likeness. The inputs' own rows begin at `first_row`.
    pub fn new<L: Eq + Hash>(
        first_row: usize,
        inputs: usize,
        likenesses: impl IntoIterator<Item = (usize, L)>,
    ) -> Self {
        let (own_rows, mut shared) = (first_row + inputs, HashMap::new());
        let link = |(input, likeness)| {
            let unused = own_rows + shared.len();
            (first_row + input, *shared.entry(likeness).or_insert(unused))
        };
        let links = likenesses.into_iter().map(link).collect();
        Self { links, row_count: own_rows + shared.len() }
    }

    pub fn of_network(size: Size, has_attacks: bool) -> Self {
        let of_input = |input| {
            let (piece, square) = (input / size.area(), input % size.area());
            likenesses(Role::ALL[piece / 2], square, size.width().into())
                .map(move |likeness| (input, (piece % 2, likeness)))
        };
        let (squares, attacks) = (feature_count(size), if has_attacks { ATTACK_INPUTS } else { 0 });
        let of_attacks = Kind::of_each_input().zip(squares..squares + attacks).flat_map(
            |((kind, numbers), input)| {
                attack_likenesses(kind, numbers).map(move |likeness| (input, (0, likeness)))
            },
        );
        let all = (0..squares).flat_map(of_input).chain(of_attacks);
        Self::new(FIRST_INPUT_ROW, squares + attacks, all)
    }

    /// A slice's parameters, followed by empty shared rows.
    pub fn extend(&self, slice: &FloatSlice) -> Vec<f32> {
        let mut parameters = Vec::with_capacity(self.row_count * WIDTH);
        slice.rows.iter().for_each(|row| parameters.extend_from_slice(&row.0));
        parameters.resize(self.row_count * WIDTH, 0.0);
        parameters
    }

    /// Sums gradients, and gives each shared row the gradient of all that share it.
    #[inline(always)]
    pub fn gather<'a>(&self, gradients: impl Iterator<Item = &'a FloatSlice>) -> Vec<f32> {
        let mut total = vec![0.0; self.row_count * WIDTH];
        let rows = total.as_chunks_mut().0;
        for gradient in gradients {
            for (sum, row) in rows.iter_mut().zip(&gradient.rows) {
                add_to(sum, &row.0);
            }
        }
        for &(own, shared) in &self.links {
            let (earlier, later) = rows.split_at_mut(shared);
            add_to(&mut later[0], &earlier[own]);
        }
        total
    }

    #[inline(always)]
    pub fn fold(&self, parameters: &[f32], slice: &mut FloatSlice) {
        let rows = parameters.as_chunks().0;
        for (row, own) in slice.rows.iter_mut().zip(rows) {
            row.0 = *own;
        }
        for &(own, shared) in &self.links {
            add_to(&mut slice.rows[own].0, &rows[shared]);
        }
    }
}
