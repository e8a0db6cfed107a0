//! Boards, moves and games as the page draws them. Ranks count from 1.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;
use twofold_analysis::{StoredReview, WhiteScore};
use twofold_rules::pgn::{Record, glyph_sign, move_number};
use twofold_rules::{AnyPosition, Color, Move, MoveKind, Piece, Ranks, Size, TscStart, Variant};
use twofold_session::typed_move::{landing, square_name};
use twofold_session::{MoveTree, Node, NodeId};

use crate::message::Side;
use crate::remark::{Remark, RemarkView};

/// An empty square in a board's text.
pub const EMPTY: char = '.';
/// The signs of glyphs 1 to 6.
pub const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

#[derive(Serialize, TS)]
pub struct Diagram {
    /// A letter for each square, from a1 along the ranks.
    pub board: String,
    turn: Side,
    /// The square of a king in check.
    check: Option<String>,
    /// Where the last move came from and went to.
    last: Option<[String; 2]>,
}

impl Diagram {
    pub fn of(position: &AnyPosition) -> Self {
        let letter = |square| position.piece_at(square).map_or(EMPTY, Piece::letter);
        let king = position.king(position.turn());
        Self {
            board: position.size().squares().map(letter).collect(),
            turn: position.turn().into(),
            check: position.in_check().then(|| square_name(position, king)),
            last: None,
        }
    }
}

/// A move, with the board after it.
#[derive(Serialize, TS)]
pub struct Step {
    #[serde(flatten)]
    diagram: Diagram,
    /// `12.` or `12...`.
    number: String,
    san: String,
}

impl Step {
    pub fn new(before: &AnyPosition, chosen: Move) -> Self {
        let ends = || [chosen.from(), landing(before, chosen)].map(|at| square_name(before, at));
        let last = (chosen != Move::NULL).then(ends);
        Self {
            diagram: Diagram { last, ..Diagram::of(&before.after(chosen)) },
            number: move_number(before),
            san: before.san(chosen, Ranks::FromOne),
        }
    }

    pub fn line(start: &AnyPosition, moves: &[Move]) -> Vec<Self> {
        let mut position = start.clone();
        let step = |&chosen| {
            let step = Self::new(&position, chosen);
            position = position.after(chosen);
            step
        };
        moves.iter().map(step).collect()
    }
}

/// A gesture that the board allows, and the text that the page sends for it.
#[derive(Serialize, TS)]
pub struct LegalMove {
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) san: String,
    /// The letter of the new piece.
    pub(crate) promotion: Option<char>,
}

impl LegalMove {
    /// The king castles by going onto its rook, or to where it lands if that is no other move.
    pub(crate) fn all(position: &AnyPosition) -> Vec<Self> {
        let moves = position.legal_moves();
        let gesture = |chosen: Move, to| Self {
            from: square_name(position, chosen.from()),
            to: square_name(position, to),
            san: position.san(chosen, Ranks::FromOne),
            promotion: chosen.promotion().map(|role| Piece::new(position.turn(), role).letter()),
        };
        let mut gestures: Vec<Self> =
            moves.iter().map(|&found| gesture(found, found.to())).collect();
        for &castle in moves.iter().filter(|found| found.kind() == MoveKind::Castle) {
            let (from, to) = (castle.from(), landing(position, castle));
            if from != to && !moves.iter().any(|other| (other.from(), other.to()) == (from, to)) {
                gestures.push(gesture(castle, to));
            }
        }
        gestures
    }
}

/// A score from White's side.
#[derive(Serialize, TS)]
pub struct Evaluation {
    text: String,
    /// White's share of the point, from 0 to 1.
    expectation: f64,
}

impl Evaluation {
    pub fn new(score: WhiteScore, expectation: f64) -> Self {
        Self { text: score.to_string(), expectation }
    }
}

#[derive(Serialize, TS)]
pub struct BySide<T> {
    white: T,
    black: T,
}

impl<T> From<[T; 2]> for BySide<T> {
    fn from([white, black]: [T; 2]) -> Self {
        Self { white, black }
    }
}

/// What a list of games shows of one, with the text that the page sends back to mean it.
#[derive(Serialize, TS)]
pub struct Heading {
    pub pgn: String,
    /// Its descriptor.
    variant: String,
    unicorn: String,
    fil: String,
    /// Of the start.
    fen: String,
    /// The number of a start of Total Symmetry Chess.
    number: Option<usize>,
    tags: BTreeMap<String, String>,
    result: String,
    /// The same for any text with these rules, this start and this main line.
    key: String,
    /// The side that the person had against Twofold, or in a game by link.
    seat: Option<Side>,
}

impl Heading {
    pub fn of(record: &Record) -> Self {
        let variant = record.start.variant();
        Self {
            pgn: pgn(record),
            variant: variant.descriptor(),
            fil: variant.fil().to_string(),
            unicorn: variant.unicorn().to_string(),
            fen: record.start.fen(),
            number: tsc_number(&record.start),
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            result: record.result.to_string(),
            key: StoredReview::key(record),
            seat: own_side(record).map(Side::from),
        }
    }
}

pub fn own_side(record: &Record) -> Option<Color> {
    let tag = |name| record.tags.get(name).map(str::to_lowercase);
    match [tag("WhiteType"), tag("BlackType"), tag("Seat")].each_ref().map(Option::as_deref) {
        [Some("human"), Some("program"), _] | [_, _, Some("white")] => Some(Color::White),
        [Some("program"), Some("human"), _] | [_, _, Some("black")] => Some(Color::Black),
        _ => None,
    }
}

fn tsc_number(start: &AnyPosition) -> Option<usize> {
    let mut starts = TscStart::all().take_while(|_| start.variant() == Variant::TSC);
    Some(starts.position(|known| known.position() == *start)? + 1)
}

/// Ten ranks count from 0 in a file, so that XBoard can open it.
pub fn pgn(record: &Record) -> String {
    let mut record = record.clone();
    record.state_numbering();
    record.to_pgn(Ranks::FromZero)
}

/// A whole game. A node's number is its place in `nodes`.
#[derive(Serialize, TS)]
pub struct Tree {
    #[serde(flatten)]
    heading: Heading,
    nodes: Vec<TreeNode>,
}

#[derive(Serialize, TS)]
struct TreeNode {
    #[serde(flatten)]
    step: Step,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    introduction: RemarkView,
    comment: RemarkView,
    afterword: RemarkView,
    sign: &'static str,
    /// Those other than the sign's.
    glyphs: Vec<String>,
}

impl Tree {
    pub fn of(tree: &MoveTree) -> Self {
        let record = tree.to_record();
        let mut positions: Vec<AnyPosition> = Vec::new();
        let mut nodes = Vec::new();
        for node in tree.nodes() {
            let (step, position) = match node.parent().map(|parent| &positions[parent]) {
                Some(before) => (Step::new(before, node.chosen), before.after(node.chosen)),
                None => {
                    let diagram = Diagram::of(&record.start);
                    (
                        Step { diagram, number: String::new(), san: String::new() },
                        record.start.clone(),
                    )
                }
            };
            positions.push(position);
            nodes.push(TreeNode::new(node, step, record.start.size()));
        }
        Self { heading: Heading::of(&record), nodes }
    }
}

impl TreeNode {
    fn new(node: &Node, step: Step, size: Size) -> Self {
        let remark = |comments| Remark::read(comments, size).view(size);
        let glyph_text = |&glyph: &u8| glyph_sign(glyph).map_or(format!("${glyph}"), str::to_owned);
        Self {
            step,
            parent: node.parent(),
            children: node.children().to_vec(),
            introduction: remark(&node.introduction),
            comment: remark(&node.comments),
            afterword: remark(&node.afterword),
            sign: node.glyphs.iter().find_map(|&glyph| sign_of(glyph)).unwrap_or_default(),
            glyphs: node
                .glyphs
                .iter()
                .filter(|&&glyph| sign_of(glyph).is_none())
                .map(glyph_text)
                .collect(),
        }
    }
}

pub fn sign_of(glyph: u8) -> Option<&'static str> {
    SIGNS.get(usize::from(glyph).checked_sub(1)?).copied()
}
