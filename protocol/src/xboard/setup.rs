//! Teaching XBoard the variants that it does not know, through `setup` and `piece`.

use std::str::FromStr;

use twofold_rules::{AnyPosition, Color, Role, Size, TscStart, UnknownVariant, Variant};

use crate::console::Console;
use crate::controller::Controller;

/// XBoard's name for any game on our large board. It reads opening files only under this name.
const ANY_SYMCHESS: &str = "10x10+0_fairy";

/// A variant as XBoard asked for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VariantName {
    /// XBoard knows the rules, and sends any shuffled start itself.
    BuiltIn(Variant),
    EngineDefined(Variant),
    /// Symchess, in whichever setup the position shows.
    AnySymchess,
}

/// What XBoard has been told about the game, where that changes what it believes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Announcement {
    #[default]
    Nothing,
    /// The variant's own start.
    Start,
    /// A position from `setboard`.
    Position,
    /// That a king may leap three files. This stands in for castling rights, which cannot be sent.
    LeapingKing,
}

/// The value of the `variants` feature.
pub(super) fn variant_list() -> String {
    let is_listed = |variant: &Variant| variant.size() == Size::Ten || !variant.is_built_in();
    let ours = Variant::known().into_iter().filter(is_listed).map(Variant::name);
    let others = [Variant::TSC.name(), "normal", "fischerandom", "nocastle", ANY_SYMCHESS];
    ours.chain(others).collect::<Vec<_>>().join(",")
}

impl FromStr for VariantName {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        Ok(match name {
            ANY_SYMCHESS => Self::AnySymchess,
            "nocastle" => Self::BuiltIn(Variant::TSC),
            _ => match name.parse()? {
                known @ (Variant::CHESS | Variant::CHESS960) => Self::BuiltIn(known),
                ours => Self::EngineDefined(ours),
            },
        })
    }
}

impl VariantName {
    pub(super) const NORMAL: Self = Self::BuiltIn(Variant::CHESS);

    pub(super) fn is_engine_defined(self) -> bool {
        !matches!(self, Self::BuiltIn(_))
    }

    pub(super) fn rules(self) -> Variant {
        match self {
            Self::BuiltIn(variant) | Self::EngineDefined(variant) => variant,
            Self::AnySymchess => Variant::SYMCHESS,
        }
    }

    /// The rules under which a FEN is read.
    pub(super) fn rules_for(self, fen: &str) -> Variant {
        let shown = (self == Self::AnySymchess).then(|| Variant::symchess_starting_from(fen));
        shown.flatten().unwrap_or(self.rules())
    }

    pub(super) fn start(self, controller: &mut Controller) -> AnyPosition {
        let drawn = || TscStart::new(controller.random.u8(1..=TscStart::COUNT));
        match controller.settings.tsc_start.or_else(drawn) {
            Some(start) if self == Self::EngineDefined(Variant::TSC) => start.position(),
            _ => self.rules().with_unicorn(controller.settings.unicorn).start(),
        }
    }
}

/// Describes the board, the pieces and a position with White to move.
pub(super) fn define(position: &AnyPosition, console: &mut Console) {
    let (variant, width, fen) = (position.variant(), position.size().width(), position.fen());
    let has = |role| position.may_have(role);
    // A letter's place picks its glyph: crossed swords for A, a knight on a rook for C. The Fil
    // stays out of the elephant's place, where XBoard would rule that it cannot mate.
    let white = match (position.size(), has(Role::Unicorn), has(Role::Fil)) {
        (Size::Eight, ..) => "PNBRQK",
        (Size::Ten, _, false) => "PNBRQ..A........C...UK",
        (Size::Ten, false, true) => "PNBRQ..A..F.....CK",
        (Size::Ten, true, true) => "PNBRQ..A..F.....C...UK",
    };
    let black = white.to_ascii_lowercase();
    // XBoard ignores a later `setup` unless it changes the parent variant, so each one does.
    for parent in ["unknown", "fairy"] {
        console.say(format_args!("setup ({white}{black}) {width}x{width}+0_{parent} {fen}"));
    }
    if position.size() == Size::Ten {
        console.say("piece C& RN");
        if has(Role::Unicorn) {
            console.say(format_args!("piece U& {}", variant.unicorn()));
        }
        if has(Role::Fil) {
            console.say(format_args!("piece F& {}", variant.fil_in_betza()));
        }
    }
    if variant != Variant::TSC {
        match Color::ALL.map(|color| position.king_in_betza(color)) {
            [white, black] if white == black => console.say(format_args!("piece K& {white}")),
            [white, black] => {
                console.say(format_args!("piece K {white}"));
                console.say(format_args!("piece k {black}"));
            }
        }
    }
}

/// Answers `setboard`. XBoard has by then taken our first `setup` in place of its own position,
/// or forgotten which pieces are unmoved; and it takes a `setup` only with White to move.
pub(super) fn redefine(position: &AnyPosition, console: &mut Console) -> Announcement {
    if position.turn() == Color::White {
        define(position, console);
        Announcement::Position
    } else if Color::ALL.into_iter().any(|color| position.may_castle(color)) {
        console.say("piece K& KisO3smH");
        Announcement::LeapingKing
    } else {
        Announcement::Nothing
    }
}
