//! The tags that say which game is played and from where, in both directions.

use super::draft::Draft;
use super::{Encoding, Fault, Notice, PieceLetters, ReadError, read_moves};
use crate::{
    AnyPosition, Color, Design, Leap, Ranks, Repair, Role, Size, TscStart, Variant, excerpt,
};

/// The tags that a record's start and result decide, and that its `tags` therefore do not hold.
/// All but the first are the start's.
pub const DERIVED_TAGS: [&str; 8] =
    ["Result", "Variant", "VariantRules", "Rules", "VariantMen", "FirstRank", "FEN", "SetUp"];

/// What the user says about a file. A game's own tags go first, except that `ranks` overrides.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Defaults {
    /// The variant of a game that names none. Without this, the FEN decides; without a FEN, chess.
    pub variant: Option<Variant>,
    /// The Unicorn of a game that defines none. Without this, that of `variant`.
    pub unicorn: Option<Leap>,
    /// The start of a game that has no FEN and names no other variant.
    pub start: Option<AnyPosition>,
    /// How ten ranks are numbered. Without this, it is found out for each game.
    pub ranks: Option<Ranks>,
    /// The encoding of a file with no byte order mark. Without this, it is found out.
    pub encoding: Option<Encoding>,
    /// The language of the moves.
    pub piece_letters: PieceLetters,
}

impl Defaults {
    /// For a file that should hold games or positions of this variant, with its Unicorn.
    pub fn for_variant(variant: Variant) -> Self {
        Self { variant: Some(variant), ..Self::default() }
    }

    fn variant(&self) -> Option<Variant> {
        self.variant.or(self.start.as_ref().map(AnyPosition::variant))
    }

    fn unicorn(&self) -> Leap {
        self.unicorn.or(self.variant().map(Variant::unicorn)).unwrap_or(Leap::UNICORN)
    }

    /// Reads a FEN that comes with no variant of its own. If the word `moves` follows it, as in
    /// UCI, this gives the position after those.
    pub fn read_fen(&self, fen: &str) -> Result<(AnyPosition, Vec<Repair>), Fault> {
        // The first line of a file from Windows may begin with a byte order mark.
        let fen = fen.trim_start_matches('\u{feff}');
        let (fen, moves) = fen.split_once(" moves").unwrap_or((fen, ""));
        let variant = self.variant().unwrap_or_else(|| variant_implied_by(fen));
        let (position, repairs) = read_fen(variant.with_unicorn(self.unicorn()), fen)?;
        Ok((read_moves(position, moves, self)?, repairs))
    }
}

fn read_fen(variant: Variant, fen: &str) -> Result<(AnyPosition, Vec<Repair>), Fault> {
    AnyPosition::from_fen_with_repairs(variant, fen).map_err(|cause| Fault::Fen { variant, cause })
}

/// The variant that starts from this FEN, or else the plainest one of its board size.
fn variant_implied_by(fen: &str) -> Variant {
    let fields: Vec<&str> = fen.split_whitespace().take(3).collect();
    let board = fields.first().copied().unwrap_or_default();
    if board.split('/').count() > usize::from(Size::Eight.width()) {
        return Variant::symchess_starting_from(fen).unwrap_or(Variant::SYMCHESS);
    }
    let castling = fields.get(2).copied().unwrap_or("-");
    let is_start = board.contains("/pppppppp/8/8/8/8/PPPPPPPP/");
    let is_tsc_start = || TscStart::all().any(|start| board.ends_with(start.array()));
    let drops_right = |variant| {
        let is_drop = |repair: &Repair| matches!(repair, Repair::DroppedCastling(_));
        read_fen(variant, fen).is_ok_and(|(_, repairs)| repairs.iter().any(is_drop))
    };
    let names_files = castling.contains(|letter| !"KQkq-".contains(letter));
    if is_start && castling == "-" && is_tsc_start() {
        Variant::TSC
    } else if (is_start || names_files)
        && drops_right(Variant::CHESS)
        && !drops_right(Variant::CHESS960)
    {
        Variant::CHESS960
    } else {
        Variant::CHESS
    }
}

impl Draft {
    /// The position before the first move.
    pub fn start(
        &self,
        defaults: &Defaults,
        notices: &mut Vec<Notice>,
    ) -> Result<AnyPosition, ReadError> {
        let fen = self.known_tag("FEN");
        let variant = (self.named_variant(defaults)?.or(defaults.variant()))
            .unwrap_or_else(|| fen.map_or(Variant::CHESS, |(fen, _)| variant_implied_by(fen)));
        let variant = self.with_own_leaps(variant, defaults, notices)?;
        let given =
            defaults.start.as_ref().filter(|start| start.variant().name() == variant.name());
        let (fen, line) = match (fen, given, self.known_tag("SetUp")) {
            (Some((fen, line)), ..) => (fen.to_owned(), line),
            (None, Some(start), _) => (start.fen(), self.line.unwrap_or(1)),
            (None, None, Some(("1", line))) => return Err(Fault::MissingFen.at(line)),
            (None, None, _) if !self.has_no_castling() => return Ok(variant.start()),
            (None, None, _) => (variant.start().fen(), self.line.unwrap_or(1)),
        };
        let fen = if self.has_no_castling() { without_castling(&fen) } else { fen };
        let (start, repairs) = read_fen(variant, &fen).map_err(|fault| fault.at(line))?;
        notices.extend(repairs.into_iter().map(Notice::Repaired));
        Ok(start)
    }

    fn named_variant(&self, defaults: &Defaults) -> Result<Option<Variant>, ReadError> {
        if let Some(variant) = self.own_rules() {
            return Ok(Some(variant));
        }
        let named = self.known_tag("VariantRules").or(self.known_tag("Variant"));
        let Some((name, line)) = named else { return Ok(None) };
        let is_named =
            |given: &Variant| !given.is_built_in() && given.name().eq_ignore_ascii_case(name);
        if let Some(given) = defaults.variant().filter(is_named) {
            return Ok(Some(given));
        }
        let variant = match &*squeezed(name) {
            // What Lichess and XBoard call a game whose FEN says the rest.
            "fromposition" | "fairy" | "10x10+0fairy" | "unknown" => return Ok(None),
            "totalsymmetry" | "totalsymmetrychess" => Variant::TSC,
            "nocastle" | "nocastling" | "classical" | "orthodox" | "standardchess" => {
                Variant::CHESS
            }
            "frc" | "960" | "chess960" | "fischerrandom" | "fischerrandomchess" | "freestyle" => {
                Variant::CHESS960
            }
            _ => name.parse().map_err(|unknown| Fault::Variant(unknown).at(line))?,
        };
        // To most programs TSC is chess from a FEN.
        let may_be_tsc = variant == Variant::CHESS && self.known_tag("FEN").is_some();
        Ok(if may_be_tsc && defaults.variant() == Some(Variant::TSC) {
            None
        } else {
            Some(variant)
        })
    }

    /// XBoard's name for chess from any start, in which nobody castles.
    fn has_no_castling(&self) -> bool {
        self.known_tag("Variant").is_some_and(|(name, _)| squeezed(name).starts_with("nocastl"))
    }

    /// The variant in our `Rules` tag. Other programs may use that name for other things.
    pub fn own_rules(&self) -> Option<Variant> {
        self.known_tag("Rules")?.0.parse().ok().filter(|_| self.known_tag("Variant").is_none())
    }

    fn with_own_leaps(
        &self,
        variant: Variant,
        defaults: &Defaults,
        notices: &mut Vec<Notice>,
    ) -> Result<Variant, ReadError> {
        let tag = self.known_tag("VariantMen").filter(|_| variant.size() == Size::Ten);
        let Some((men, line)) = tag else { return Ok(variant.with_unicorn(defaults.unicorn())) };
        let [unicorn, fil] = leaps_in(men, variant).map_err(|fault| fault.at(line))?;
        let is_overruled = |&own: &Leap| defaults.unicorn.is_some_and(|asked| asked != own);
        notices.extend(unicorn.filter(is_overruled).map(Notice::OwnUnicorn));
        if variant.is_built_in() {
            return Ok(variant.with_unicorn(unicorn.unwrap_or(defaults.unicorn())));
        }
        // A game that XBoard saved has only the name, whose file may have changed since.
        let (unicorn, fil) = (unicorn.unwrap_or(variant.unicorn()), fil.unwrap_or(variant.fil()));
        (Design { unicorn, fil, ..variant.design() }.build())
            .map_err(|_| Fault::ChangedPiece(excerpt(men)).at(line))
    }
}

/// The Unicorn and the Fil in XBoard's `VariantMen` tag, which lists moves as `C:RN;U:C`.
fn leaps_in(men: &str, variant: Variant) -> Result<[Option<Leap>; 2], Fault> {
    let [mut unicorn, mut fil] = [None; 2];
    for entry in men.split(';') {
        let Some((letter, betza)) = entry.split_once(':') else { continue };
        let is_as_we_play = match (&*letter.trim().to_ascii_uppercase(), betza.trim()) {
            ("U", betza) => {
                unicorn = Some(betza.parse().map_err(Fault::Unicorn)?);
                true
            }
            ("A", betza) => matches!(betza, "BN" | "NB"),
            ("C", betza) => matches!(betza, "RN" | "NR"),
            ("F", betza) => {
                fil = betza.parse().ok();
                fil.is_some_and(|fil| fil == Leap::FIL || !variant.is_built_in())
            }
            _ => true,
        };
        if !is_as_we_play {
            return Err(Fault::ChangedPiece(excerpt(entry)));
        }
    }
    Ok([unicorn, fil])
}

fn squeezed(name: &str) -> String {
    name.to_ascii_lowercase().replace([' ', '_', '-'], "")
}

fn without_castling(fen: &str) -> String {
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    if let Some(rights) = fields.get_mut(2).filter(|field| field.chars().all(char::is_alphabetic)) {
        *rights = "-";
    }
    fields.join(" ")
}

/// The tags that let us and other programs set up this start.
pub fn start_tags(start: &AnyPosition, ranks: Ranks) -> Vec<(&'static str, String)> {
    let (variant, fen) = (start.variant(), start.fen());
    let mut tags = match variant {
        Variant::CHESS if *start == variant.start() => return Vec::new(),
        Variant::CHESS if variant_implied_by(&fen) == variant => Vec::new(),
        // Chess programs can read TSC, but refuse a `Variant` that they do not know.
        Variant::CHESS | Variant::TSC => vec![("Rules", variant.to_string())],
        Variant::CHESS960 => vec![("Variant", "Chess960".to_owned())],
        _ if variant.size() == Size::Eight => vec![("Variant", variant.to_string())],
        _ => vec![("Variant", variant.to_string()), ("VariantMen", variant_men(start))],
    };
    if !variant.is_built_in() {
        tags.push(("VariantRules", variant.descriptor()));
    }
    if variant.size() == Size::Ten && ranks == Ranks::FromOne {
        tags.push(("FirstRank", "1".to_owned()));
    }
    tags.extend([("FEN", fen), ("SetUp", "1".to_owned())]);
    tags
}

/// XBoard refuses the tag if it defines a piece that the game does not have.
fn variant_men(start: &AnyPosition) -> String {
    let variant = start.variant();
    let mut men = "A:BN;C:RN".to_owned();
    if start.may_have(Role::Unicorn) || variant.unicorn() != Leap::UNICORN {
        men += &format!(";U:{}", variant.unicorn());
    }
    if start.may_have(Role::Fil) {
        men += &format!(";F:{}", variant.fil_in_betza());
    }
    if Color::ALL.into_iter().any(|color| start.may_castle(color)) {
        let [white, black] = Color::ALL.map(|color| start.king_in_betza(color));
        men += &format!(";K:{white}");
        if black != white {
            men += &format!(";k:{black}");
        }
    }
    men
}
