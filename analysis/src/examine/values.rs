//! What the pieces are worth, from the results of games with unequal material.

use fastrand::Rng;
use serde::Serialize;
use twofold_engine::{Control, Score};
use twofold_rules::workbench::Influence;
use twofold_rules::{AnyPosition, Color, Piece, Role, Square};

use super::regression::{Fit, Sample};
use super::{Estimate, Plan, Progress, new_pieces};
use crate::self_play::Pace;

const PACE: Pace = Pace { nodes: 300, decisive: Some(Score::Centipawns(900)) };
const GAMES_FOR_EACH: usize = 4;
/// The first of these that the game has sets the scale.
const UNITS: [(Role, f64); 4] =
    [(Role::Knight, 3.0), (Role::Bishop, 3.0), (Role::Rook, 5.0), (Role::Pawn, 1.0)];
/// A game tells most if either side might win it.
const MOST_GUESSED_LEAD: f64 = 5.0;
const TRIES: usize = 200;

/// The worth of each kind of man in the start.
#[derive(Clone, Debug, Serialize)]
pub struct Values {
    /// How many games were played for it.
    pub games: usize,
    /// The piece whose worth is given, and not measured.
    pub unit: &'static str,
    /// The new pieces come first.
    pub pieces: Vec<PieceValue>,
}

/// On the scale on which a knight is 3.
#[derive(Clone, Debug, Serialize)]
pub struct PieceValue {
    /// Its name.
    pub piece: &'static str,
    /// Its worth.
    #[serde(flatten)]
    pub worth: Estimate,
}

impl Values {
    pub(super) fn measure(
        plan: &Plan,
        control: &Control,
        tell: &mut dyn FnMut(Progress),
    ) -> Option<Self> {
        let first = &plan.starts[0];
        let mut roles = Some(new_pieces(first)).filter(|roles| !roles.is_empty())?;
        let is_there = |&role: &Role| first.pieces().any(|(_, piece)| piece.role() == role);
        roles.extend(Role::ALL.into_iter().take(Role::King.index()).filter(is_there));
        let (unit, scale) =
            UNITS.into_iter().find(|(role, _)| roles.contains(role)).unwrap_or((roles[0], 3.0));
        let guesses = Role::ALL.map(|role| guess(first, role));
        let stage = ("Games with unequal material", GAMES_FOR_EACH * plan.games);
        let samples = plan.play(stage, control, tell, |player, start, random| {
            let start = (0..TRIES).find_map(|_| unequal(start, &roles, &guesses, random))?;
            // The last feature is the move.
            let features = roles.iter().map(|&role| lead(&start, role)).chain([1.0]).collect();
            Some(Sample { features, score: player.play(start, PACE, random).white_score() })
        })?;
        let samples: Vec<Sample> = samples.into_iter().flatten().collect();
        // With few games for each weight, the intervals would not hold.
        let fit =
            (samples.len() >= 10 * roles.len()).then(|| Fit::of(&samples, roles.len() + 1))?;
        let unit_place = roles.iter().position(|&role| role == unit)?;
        let value = |(place, role): (usize, &Role)| {
            let Estimate { value, low, high } = fit.ratio(place, unit_place)?;
            let worth = Estimate { value: scale * value, low: scale * low, high: scale * high };
            Some(PieceValue { piece: role.name(), worth })
        };
        let pieces = roles.iter().enumerate().map(value).collect::<Option<_>>()?;
        Some(Self { games: samples.len(), unit: unit.name(), pieces })
    }
}

/// A rough worth, which only chooses the games to play.
fn guess(start: &AnyPosition, role: Role) -> f64 {
    let mobility =
        |role| Influence::on_empty_board(start.variant(), &[role]).mean_mobility().unwrap_or(0.0);
    match role {
        Role::King => 0.0,
        Role::Pawn => 1.0,
        Role::Bishop => 4.0,
        Role::Rook => 5.5,
        Role::Archbishop => 8.0,
        Role::Chancellor => 9.0,
        Role::Queen => 10.0,
        Role::Knight | Role::Unicorn | Role::Fil => 3.0 * mobility(role) / mobility(Role::Knight),
    }
}

fn lead(position: &AnyPosition, role: Role) -> f64 {
    let own = position.pieces().filter(|(_, piece)| piece.role() == role);
    own.map(|(_, piece)| piece.color().pick(1.0, -1.0)).sum()
}

/// The start with a few men taken from each side. The pieces change places too, each keeping its
/// colour of square, or the result would measure the hole that a piece leaves.
fn unequal(
    start: &AnyPosition,
    roles: &[Role],
    guesses: &[f64],
    random: &mut Rng,
) -> Option<AnyPosition> {
    let size = start.size();
    let mut board: Vec<Option<Piece>> =
        size.squares().map(|square| start.piece_at(square)).collect();
    for color in Color::ALL {
        for is_light in [false, true] {
            let is_moved = |&(square, piece): &(Square, Piece)| {
                let is_piece = ![Role::Pawn, Role::King].contains(&piece.role());
                is_piece && piece.color() == color && size.is_light(square) == is_light
            };
            let (squares, mut pieces): (Vec<_>, Vec<_>) = start.pieces().filter(is_moved).unzip();
            random.shuffle(&mut pieces);
            squares
                .iter()
                .zip(pieces)
                .for_each(|(square, piece)| board[square.index()] = Some(piece));
        }
        for _ in 0..random.usize(2..=4) {
            let lost = Some(Piece::new(color, *random.choice(roles)?));
            let places: Vec<usize> =
                (0..board.len()).filter(|&place| board[place] == lost).collect();
            random.choice(places).into_iter().for_each(|place| board[place] = None);
        }
    }
    let fen = format!("{} w KQkq - 0 1", size.fen_placement(|square| board[square.index()]));
    let position = AnyPosition::from_fen(start.variant(), &fen).ok()?;
    let guessed: f64 =
        roles.iter().map(|&role| guesses[role.index()] * lead(&position, role)).sum();
    (guessed.abs() <= MOST_GUESSED_LEAD).then_some(position)
}
