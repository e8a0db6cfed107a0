//! `twofold setup`: a start position, how to get it, and how its pawns are protected.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;
use twofold_rules::workbench::{GuardedPawn, PawnProtection, start_from_dice};
use twofold_rules::{AnyPosition, Color, Ranks, Size, TscStart, Variant};
use twofold_session::legend;

use crate::arguments::Overwrite;
use crate::arguments::PositionArguments;
use crate::draw::{Diagram, board_svg, heading};
use twofold_files::Kind;

const EXAMPLES: &str = "\
Examples:
  twofold setup --variant symchess-trenholme
  twofold setup --dice 3,5,1
  twofold setup --fen \"4k3/8/8/8/8/8/3PP3/3RK3 w - - 0 1\" --svg board.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group(ArgGroup::new("choice").args(["fen", "position", "random", "dice", "all"])))]
pub struct Arguments {
    #[command(flatten)]
    start: PositionArguments,

    /// Draw one of the starts of tsc, or of chess960
    #[arg(long)]
    random: bool,

    /// The tsc start that these throws of a die choose, such as 3,5,1
    #[arg(long, value_name = "THROWS", value_parser = parse_dice)]
    dice: Option<TscStart>,

    /// List every start of tsc or chess960, or every Symchess setup
    #[arg(long)]
    all: bool,

    /// Also draw the board in this file
    #[arg(long, value_name = "FILE", conflicts_with = "all")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,
}

fn parse_dice(text: &str) -> Result<TscStart> {
    let throws: Result<Vec<u8>, _> =
        text.split(',').map(|face| face.trim().parse::<u8>()).collect();
    let throws = throws.ok().context("give throws from 1 to 6 with commas between, as in 3,5,1")?;
    Ok(start_from_dice(&throws)?)
}

impl Arguments {
    /// The game for the flags that choose among starts.
    fn variant(&self) -> Result<Variant> {
        let game = &self.start.game;
        game.variant_or(if game.unicorn.is_some() { Variant::SYMCHESS } else { Variant::TSC })
    }

    fn position(&self) -> Result<AnyPosition> {
        if let Some(start) = self.dice {
            let variant = self.variant()?;
            ensure!(variant == Variant::TSC, "--dice chooses a start of tsc, not of {variant}");
            Ok(start.position())
        } else if self.random {
            let variant = self.variant()?;
            let starts = Some(variant.starts()).filter(|starts| starts.len() > 1);
            let drawn = starts.and_then(fastrand::choice);
            drawn
                .with_context(|| format!("--random needs tsc or chess960: {variant} has one start"))
        } else {
            self.start.resolve()
        }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let lines = if arguments.all {
        list(arguments.variant()?)
    } else {
        let position = arguments.position()?;
        if let Some(path) = &arguments.svg {
            let svg = board_svg(&position);
            arguments.overwrite.check(path, Kind::SVG, &[])?.write(svg.as_bytes())?;
        }
        describe(&position)
    };
    Ok(writeln!(anstream::stdout(), "{}", lines.join("\n"))?)
}

fn describe(position: &AnyPosition) -> Vec<String> {
    let board = Diagram::of(position).text(&legend::unfamiliar_pieces(position));
    let mut lines = vec![heading(position), String::new(), board];
    lines.push(format!("FEN: {}", position.fen()));
    // Lichess's games from a position have the castling of ordinary chess.
    if [Variant::TSC, Variant::CHESS].contains(&position.variant()) {
        let fen = position.fen().replace(' ', "%20");
        lines.push(format!("Lichess: https://lichess.org/?fen={fen}#friend"));
    }
    let sides = Color::ALL.map(|color| PawnProtection::of(position, color));
    lines.extend([String::new(), "Pawn protection".to_owned()]);
    lines.extend(Color::ALL.map(|color| format!("{color}: {}", summary(&sides[color.index()]))));
    lines.extend(protector_table(position, &sides));
    lines
}

/// A line for each start: by its number, or for Symchess by the name of its setup.
fn list(variant: Variant) -> Vec<String> {
    if variant.size() == Size::Ten {
        let line = |setup: Variant| {
            let start = setup.with_unicorn(variant.unicorn()).start();
            format!("{setup:<20}{}", summary(&PawnProtection::of(&start, Color::White)))
        };
        return Variant::known()
            .into_iter()
            .filter(|setup| setup.size() == Size::Ten)
            .map(line)
            .collect();
    }
    let line = |(number, start): (u32, AnyPosition)| {
        let array: String = start.pieces().take(8).map(|(_, piece)| piece.letter()).collect();
        format!("{number:>3}  {array}  {}", start.fen())
    };
    let first_number = u32::from(variant != Variant::CHESS960);
    (first_number..).zip(variant.starts()).map(line).collect()
}

fn summary(protection: &PawnProtection) -> String {
    if protection.pawns().is_empty() {
        return "no pawns".to_owned();
    }
    let counts = || protection.counts().into_iter();
    let not_unless = |holds| if holds { "" } else { "not " };
    format!(
        "{} (sum {}), {}symmetric, {}complete",
        counts().map(|count| count.to_string()).collect::<Vec<_>>().join(" "),
        counts().sum::<usize>(),
        not_unless(protection.is_symmetric()),
        not_unless(protection.is_complete()),
    )
}

/// Each pawn with its protectors: White's on the left and Black's on the right.
fn protector_table(position: &AnyPosition, sides: &[PawnProtection; 2]) -> Vec<String> {
    let column = |side: &PawnProtection| -> Vec<String> {
        side.pawns().iter().map(|pawn| protectors(position, pawn)).collect()
    };
    let [white, black] = sides.each_ref().map(column);
    let width = white.iter().map(String::len).max().unwrap_or(0);
    let line = |row: usize| {
        let [left, right] = [&white, &black].map(|side| side.get(row).map_or("", String::as_str));
        format!("  {left:<width$}    {right}").trim_end().to_owned()
    };
    (0..white.len().max(black.len())).map(line).collect()
}

fn protectors(position: &AnyPosition, pawn: &GuardedPawn) -> String {
    let name = |square| position.size().square_name(square, Ranks::FromOne);
    let with_letter =
        |&square| Some(format!("{}{}", position.piece_at(square)?.role().letter(), name(square)));
    let names: Vec<String> = pawn.protectors.iter().filter_map(with_letter).collect();
    let names = if names.is_empty() { "none".to_owned() } else { names.join(" ") };
    format!("{}: {names}", name(pawn.square))
}
