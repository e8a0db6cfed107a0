//! `twofold influence`: a map of attacks, and the mean mobility of the pieces.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use twofold_rules::workbench::Influence;
use twofold_rules::{AnyPosition, Role};
use twofold_session::legend;

use crate::arguments::Overwrite;
use crate::arguments::PositionArguments;
use crate::draw::{Cell, Diagram, HOTTEST};
use twofold_files::Kind;

const EXPLANATION: &str = "\
The map shows how many squares the pieces would attack from each square of an empty board.
With --fen or --position it shows that position, and how many pieces attack each square.

Examples:
  twofold influence
  twofold influence --piece unicorn --unicorn Z --svg zebra.svg";

#[derive(clap::Args)]
#[command(after_help = EXPLANATION)]
pub struct Arguments {
    #[command(flatten)]
    start: PositionArguments,

    /// Only this piece, by letter or name
    #[arg(long, value_parser = parse_role)]
    piece: Option<Role>,

    /// Also draw the map in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,
}

fn parse_role(text: &str) -> Result<Role, String> {
    let is_named = |role: &Role| {
        [role.name(), &role.letter().to_string()].iter().any(|name| name.eq_ignore_ascii_case(text))
    };
    let choices =
        || Role::ALL.map(|role| format!("{} ({})", role.name(), role.letter())).join(", ");
    Role::ALL.into_iter().find(is_named).ok_or_else(|| format!("the pieces are {}", choices()))
}

/// What is measured.
struct Survey {
    position: AnyPosition,
    /// Whether the position only says which game it is.
    is_board_empty: bool,
    roles: Vec<Role>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let survey = Survey::new(&arguments)?;
    let (diagram, caption) = (survey.diagram(), survey.caption());
    if let Some(path) = &arguments.svg {
        let title = if survey.is_board_empty { "Influence" } else { &survey.position.fen() };
        let svg = diagram.to_svg(title, &caption);
        arguments.overwrite.check(path, Kind::SVG, &[])?.write(svg.as_bytes())?;
    }
    let mut output = anstream::stdout();
    writeln!(output, "{caption}\n\n{}\n{}", diagram.text(&[]), survey.explanation())?;
    writeln!(output, "\nMean mobility")?;
    for &role in &survey.roles {
        let mean = survey.measure(&[role]).mean_mobility();
        let mean = mean.map_or("none".to_owned(), |mean| format!("{mean:.2}"));
        writeln!(output, "{mean:>7}  {}", legend::entry(role, survey.position.variant()))?;
    }
    Ok(())
}

impl Survey {
    fn new(arguments: &Arguments) -> Result<Self> {
        let position = arguments.start.resolve()?;
        let is_board_empty = arguments.start.fen.is_none() && arguments.start.position.is_none();
        let roles = match arguments.piece {
            Some(role) => {
                let is_known = position.size().roles().contains(&role);
                ensure!(is_known, "{} has no {}", position.variant(), role.name());
                vec![role]
            }
            // A pawn's attacks depend on its colour, and a square's influence should not.
            None => legend::roles_in(&position)
                .filter(|&role| !is_board_empty || role != Role::Pawn)
                .collect(),
        };
        Ok(Self { position, is_board_empty, roles })
    }

    fn measure(&self, roles: &[Role]) -> Influence {
        if self.is_board_empty {
            Influence::on_empty_board(self.position.variant(), roles)
        } else {
            Influence::in_position(&self.position, roles)
        }
    }

    fn diagram(&self) -> Diagram {
        let (size, influence) = (self.position.size(), self.measure(&self.roles));
        let numbers = || size.squares().map(|square| influence.at(square));
        let (lowest, highest) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
        Diagram::new(size, |square| {
            let number = influence.at(square);
            let (piece, heat) = if self.is_board_empty {
                (None, 1 + (number - lowest) * (HOTTEST - 1) / (highest - lowest).max(1))
            } else {
                (self.position.piece_at(square), number)
            };
            Cell { piece, number: Some(number), heat: Some(heat), mark: None }
        })
    }

    fn caption(&self) -> String {
        let subject = match (&self.roles[..], self.is_board_empty) {
            ([role], true) => format!("Influence of the {}", role.name()),
            ([role], false) => format!("Attacks by {}s", role.name()),
            (_, true) => "Total influence".to_owned(),
            (_, false) => "Attacks".to_owned(),
        };
        format!("{subject} in {}", legend::game_name(self.position.variant()))
    }

    fn explanation(&self) -> &'static str {
        if self.is_board_empty {
            "Each number counts the squares attacked from there, by one of each piece below."
        } else {
            "Each number counts the pieces below, of either side, that attack its square."
        }
    }
}
