//! A designer's game: from the screen's parts or from a file, and its examination.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_analysis::examine::{Plan, Progress, Section};
use twofold_engine::Control;
use twofold_rules::workbench::Condition;
use twofold_rules::{AnyPosition, Castling, Color, Design, Game, Role, Size, Variant, VariantFile};

use super::facts::{Maps, maps};
use super::start::placement;
use crate::export::examination_html;
use crate::message::Rules;
use crate::view::Diagram;

const MOST_GAMES: usize = 2_000;

/// What the designer's screen shows, which need not be a game yet.
#[derive(Deserialize, Serialize, TS)]
pub struct Blueprint {
    name: String,
    board: String,
    /// In Betza's letters.
    unicorn: String,
    fil: String,
    /// Capital letters.
    promotions: String,
    castles: bool,
    /// White's and Black's files on which a king lands, from 0.
    targets: [[u8; 2]; 2],
    /// What the screen does not show of a designer's game, until its men or castling are changed.
    unseen: Option<Unseen>,
}

#[derive(Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Unseen {
    /// A FEN without its first field.
    state: String,
    castling_rank: u8,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Designed {
    /// Its descriptor, unless the name is refused.
    variant: Option<String>,
    name_problem: Option<String>,
    file: String,
    /// Each with what breaks it.
    conditions: Vec<(&'static str, Option<String>)>,
    /// The sides that the rule allows to castle, but the start does not.
    uncastled: Vec<String>,
    maps: Maps,
}

impl Blueprint {
    pub(crate) fn build(self) -> Result<Designed> {
        let mut design = self.design()?;
        let unnamed = design.build()?;
        design.name = self.name;
        let (named, start) = (design.build(), unnamed.start());
        let cannot_castle = |&color: &Color| self.castles && !start.may_castle(color);
        Ok(Designed {
            file: named.as_ref().map(|variant| variant.to_ini()).unwrap_or_default(),
            name_problem: named.as_ref().err().map(ToString::to_string),
            variant: named.ok().map(Variant::descriptor),
            conditions: Condition::ALL.map(|asked| (asked.words(), asked.breach(&start))).into(),
            uncastled: Color::ALL
                .iter()
                .filter(|color| cannot_castle(color))
                .map(Color::to_string)
                .collect(),
            maps: maps(&start),
        })
    }

    /// Castling is on the rank of White's king.
    fn design(&self) -> Result<Design> {
        let size = if self.board.len() == Size::Eight.area() { Size::Eight } else { Size::Ten };
        let width = usize::from(size.width());
        let king_rank =
            self.board.find('K').map(|place| place / width).filter(|&rank| rank < width / 2);
        let (state, rank) = match &self.unseen {
            Some(Unseen { state, castling_rank }) => (&**state, *castling_rank),
            None => ("w KQkq - 0 1", king_rank.unwrap_or(0) as u8),
        };
        let start = format!("{} {state}", placement(&self.board, width)?);
        Ok(Design {
            name: "unnamed".to_owned(),
            size,
            start,
            castling: self.castles.then_some(Castling { rank, targets: self.targets }),
            promotions: self.promotions.chars().filter_map(Role::from_letter).collect(),
            unicorn: self.unicorn.parse().ok().context("the Unicorn needs a square to leap to")?,
            fil: self.fil.parse().ok().context("the Fil needs a square to leap to")?,
        })
    }
}

/// A game to begin a design from, at a position or at its start.
#[derive(Deserialize, TS)]
pub struct Model {
    #[serde(flatten)]
    rules: Rules,
    #[ts(optional)]
    fen: Option<String>,
}

impl Model {
    pub(crate) fn blueprint(self) -> Result<Blueprint> {
        let variant = self.rules.variant()?;
        let castling = variant.castling().unwrap_or(Castling::usual(variant.size()));
        let start =
            self.fen.map_or(Ok(variant.start()), |fen| AnyPosition::from_fen(variant, &fen))?;
        let state = start.fen().split_once(' ').unwrap_or_default().1.to_owned();
        let is_whole = !variant.is_built_in() && start == variant.start();
        Ok(Blueprint {
            unseen: is_whole.then_some(Unseen { state, castling_rank: castling.rank }),
            name: format!("{}{variant}", if variant.is_built_in() { "my-" } else { "" }),
            board: Diagram::of(&start).board,
            unicorn: variant.unicorn().to_string(),
            fil: variant.fil().to_string(),
            promotions: variant.promotions().iter().map(|role| role.letter()).collect(),
            castles: variant.castling().is_some(),
            targets: castling.targets,
        })
    }
}

#[derive(Deserialize, TS)]
pub struct VariantUpload {
    name: String,
    /// In Base64.
    data: String,
}

#[derive(Serialize, TS)]
pub struct FoundVariants {
    /// Descriptors, without the built-in games.
    variants: Vec<String>,
    refusals: Vec<String>,
}

impl VariantUpload {
    pub(crate) fn read(self) -> Result<FoundVariants> {
        let file = VariantFile::read(&self.name, &BASE64_STANDARD.decode(self.data)?)
            .context(self.name)?;
        Ok(FoundVariants {
            variants: file
                .variants()
                .filter(|variant| !variant.is_built_in())
                .map(Variant::descriptor)
                .collect(),
            refusals: file.refusals().map(str::to_owned).collect(),
        })
    }
}

#[derive(Deserialize, TS)]
pub struct Inquiry {
    variant: String,
    games: usize,
}

#[derive(Serialize, TS)]
pub struct Examining(#[ts(type = "{ stage: string, done: number, total: number }")] Progress);

#[derive(Serialize, TS)]
pub struct Examined {
    #[ts(type = "{ title: string, summary: string, rows: [string, string][] }[]")]
    sections: Vec<Section>,
    html: String,
}

impl Inquiry {
    pub(super) fn examine(
        self,
        threads: usize,
        control: &Control,
        mut report: impl FnMut(Examining),
    ) -> Result<Examined> {
        ensure!(
            (2..=MOST_GAMES).contains(&self.games),
            "an examination has 2 to {MOST_GAMES} games"
        );
        let start = self.variant.parse::<Variant>()?.start();
        ensure!(Game::new(start.clone()).outcome().is_none(), "the game is drawn before it begins");
        let plan = Plan { starts: vec![start], games: self.games, seed: 0, threads };
        let found =
            plan.run(control, &mut |now| report(Examining(now))).context("it was stopped")?;
        Ok(Examined { sections: found.sections(), html: examination_html(&plan.starts[0], &found) })
    }
}
