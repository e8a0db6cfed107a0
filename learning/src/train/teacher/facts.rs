//! The teacher's inputs. Each is a fact about one side, given by its kind and a few small numbers.
//! Teacher files depend on their order and meaning.

use twofold_rules::Size;

/// A man that is further than this from a king counts as this far.
pub(super) const HORIZON: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// Role, rank and file. The only kind that a perspective mirrors.
    Placement,
    /// Role, and how many there are.
    Count,
    /// Role, and the squares that it can use.
    Mobility,
    /// An attacked or loose man: role, how cheap its cheapest attacker is, and whether it is defended.
    Safety,
    /// The attacker's role, the victim's, and whether that is defended.
    Attack,
    /// A man that alone shields the king: its role, the slider's, and whether it is the king's own.
    Shield,
    /// Rank; opposed, open or passed; isolated, backward or helped; and whether it is supported,
    /// in a phalanx, blocked and doubled.
    Pawn,
    /// Rank, each king's distance, and whether the next square is occupied, attacked or free.
    Passer,
    /// Role, and whether its file has an own pawn, and an enemy one.
    File,
    /// A piece that no pawn can ever attack: role, rank, and whether a pawn supports it.
    Outpost,
    /// A bishop: the own and the enemy pawns on its colour, and whether it has a rival there.
    BishopColor,
    /// Role, and how many squares beside the enemy king it attacks.
    ZoneAttack,
    /// A check that threatens the king: role, and how safe its square is.
    Check,
    /// An attacked square beside the king: its rank, and whether it is to the side, attacked twice,
    /// defended and occupied.
    KingRing,
    /// A man seen from its own king: role, how far ahead it is, and how far aside.
    Escort,
    /// The same, seen from the enemy king.
    Approach,
    /// A piece with few safe squares: role, how many, and whether it is attacked.
    Confinement,
    /// A slider aimed at an enemy piece through one man: its role, the target's, and whether that
    /// man is an enemy piece, an enemy pawn, an own piece or an own pawn.
    XRay,
    /// A safe move that would attack a dearer or a loose piece: the mover's role, and the target's.
    Menace,
    /// A rank, and how many of its squares the side holds.
    Control,
    /// A passed pawn: rank; whether its path is occupied, attacked or free; by how much it outruns
    /// the enemy king; whether its next square is defended; and whose rook is behind it.
    Runner,
    /// The only defender of an attacked man: its role, and that man's.
    Guard,
}

impl Fact {
    const ALL: [Self; 22] = [
        Self::Placement,
        Self::Count,
        Self::Mobility,
        Self::Safety,
        Self::Attack,
        Self::Shield,
        Self::Pawn,
        Self::Passer,
        Self::File,
        Self::Outpost,
        Self::BishopColor,
        Self::ZoneAttack,
        Self::Check,
        Self::KingRing,
        Self::Escort,
        Self::Approach,
        Self::Confinement,
        Self::XRay,
        Self::Menace,
        Self::Control,
        Self::Runner,
        Self::Guard,
    ];

    /// How many values each of its numbers can have.
    #[inline(always)]
    const fn radices(self, size: Size) -> [usize; 7] {
        let (roles, width) = (size.roles().len(), size.width() as usize);
        match self {
            Self::Placement => [roles, width, width, 1, 1, 1, 1],
            Self::Count => [roles, width, 1, 1, 1, 1, 1],
            Self::Mobility => [roles, 12, 1, 1, 1, 1, 1],
            Self::Safety => [roles, 5, 2, 1, 1, 1, 1],
            Self::Attack | Self::Shield => [roles, roles, 2, 1, 1, 1, 1],
            Self::Pawn => [width, 3, 3, 2, 2, 2, 2],
            Self::Passer => [width, 5, 5, 3, 1, 1, 1],
            Self::File => [roles, 2, 2, 1, 1, 1, 1],
            Self::Outpost => [roles, width, 2, 1, 1, 1, 1],
            Self::BishopColor => [6, 6, 2, 1, 1, 1, 1],
            Self::ZoneAttack => [roles, 4, 1, 1, 1, 1, 1],
            Self::Check => [roles, 3, 1, 1, 1, 1, 1],
            Self::KingRing => [3, 2, 2, 2, 2, 1, 1],
            Self::Confinement => [roles, 4, 2, 1, 1, 1, 1],
            Self::XRay => [roles, roles, 4, 1, 1, 1, 1],
            Self::Menace | Self::Guard => [roles, roles, 1, 1, 1, 1, 1],
            Self::Control => [width, 6, 1, 1, 1, 1, 1],
            Self::Runner => [width, 3, 3, 2, 3, 1, 1],
            Self::Escort | Self::Approach => [roles, 2 * HORIZON + 1, HORIZON + 1, 1, 1, 1, 1],
        }
    }

    /// The input for the perspective's own side; the next one is for the enemy. A number past its
    /// range counts as the highest.
    #[inline(always)]
    pub fn input<const COUNT: usize>(self, size: Size, numbers: [usize; COUNT]) -> usize {
        let digits = numbers.into_iter().zip(self.radices(size));
        let place = digits.fold(0, |place, (number, radix)| place * radix + number.min(radix - 1));
        FIRST_INPUTS[size as usize][self as usize] + 2 * place
    }
}

/// By board, where each kind's inputs begin, and where the last ones end.
const FIRST_INPUTS: [[usize; Fact::ALL.len() + 1]; 2] =
    [first_inputs(Size::Eight), first_inputs(Size::Ten)];

const fn first_inputs(size: Size) -> [usize; Fact::ALL.len() + 1] {
    let (mut firsts, mut kind) = ([0; Fact::ALL.len() + 1], 0);
    while kind < Fact::ALL.len() {
        let (radices, mut inputs, mut digit) = (Fact::ALL[kind].radices(size), 2, 0);
        while digit < radices.len() {
            inputs *= radices[digit];
            digit += 1;
        }
        firsts[kind + 1] = firsts[kind] + inputs;
        kind += 1;
    }
    firsts
}

pub(super) fn input_count(size: Size) -> usize {
    FIRST_INPUTS[size as usize][Fact::ALL.len()]
}

/// What inputs of one kind and side can have in common.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Likeness {
    /// Which number, and its value.
    Number(usize, usize),
    /// The same, with the value of the first number.
    WithFirst(usize, usize, usize),
    /// A role in a block of two by two squares.
    Block(usize, usize, usize),
}

/// Each input with each thing that it has in common with others.
pub(super) fn likenesses(size: Size) -> Vec<(usize, (Fact, bool, Likeness))> {
    let mut all = Vec::new();
    for (fact, bounds) in Fact::ALL.into_iter().zip(FIRST_INPUTS[size as usize].windows(2)) {
        let radices = fact.radices(size);
        for input in bounds[0]..bounds[1] {
            let number = |digit: usize| {
                (input - bounds[0]) / 2 / radices[digit + 1..].iter().product::<usize>()
                    % radices[digit]
            };
            let mut add = |likeness| all.push((input, (fact, input % 2 == 1, likeness)));
            add(Likeness::Number(0, number(0)));
            // With only two numbers, their pair is the input itself, so neighbours share instead.
            let coarseness = if radices[2] == 1 { 3 } else { 1 };
            for digit in (1..radices.len()).filter(|&digit| radices[digit] > 1) {
                add(Likeness::Number(digit, number(digit)));
                add(Likeness::WithFirst(digit, number(digit) / coarseness, number(0)));
            }
            if fact == Fact::Placement {
                add(Likeness::Block(number(0), number(1) / 2, number(2) / 2));
            }
        }
    }
    all
}
