//! Changing the game on the analysis board.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twofold_rules::pgn::{GameResult, Record};
use twofold_rules::{AnyPosition, Move, Ranks, excerpt};
use twofold_session::{MoveTree, NodeId, typed_move};

use super::date::read_date;
use super::reconcile::Versions;
use crate::message::{check_length, read_record, read_tree};
use crate::remark::{Arrow, Remark, redrawn};
use crate::view::{self, SIGNS, Tree, sign_of};

#[derive(Deserialize, TS)]
pub struct Change {
    pgn: String,
    /// The moves to the one that is meant. Each has the number of its siblings that are the same
    /// move and come before it. Unlike a node's number, that outlives other edits.
    path: Vec<(String, usize)>,
    edit: Edit,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Edit {
    Look,
    Play {
        moves: Vec<String>,
    },
    Delete,
    Promote,
    /// The words; drawings and other programs' commands stay.
    Comment {
        part: Part,
        text: String,
    },
    Marks {
        marks: Vec<Arrow>,
    },
    /// Any text that is no sign removes the sign.
    Sign {
        text: String,
    },
    /// An empty value removes its tag.
    Tags {
        tags: BTreeMap<String, String>,
    },
    Result {
        text: String,
    },
    /// Undoes the edit that led from one PGN to the other.
    Revert {
        before: String,
        after: String,
    },
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "CommentPart")]
enum Part {
    Introduction,
    Comment,
    Afterword,
}

#[derive(Serialize, TS)]
pub struct Changed {
    tree: Tree,
    /// The move to go to, if the edit leads to one.
    node: Option<NodeId>,
}

impl Change {
    pub(crate) fn apply(mut self) -> Result<Changed> {
        if let Edit::Revert { before, after } = &self.edit {
            self.pgn =
                merge(&Versions { base: after.clone(), mine: before.clone(), theirs: self.pgn })?;
        }
        let mut tree = read_tree(&self.pgn)?;
        let node = follow(&mut tree, MoveTree::ROOT, &self.path)?;
        let node = self.edit.change_moves(&mut tree, node)?;
        let mut record = tree.to_record();
        if let Edit::Tags { tags } = &self.edit {
            for (name, value) in tags {
                match value.trim() {
                    "" => drop(record.tags.remove(name)),
                    date if name == "Date" => record.tags.set(name, read_date(date)?),
                    value => record.tags.set(name, value),
                }
            }
        }
        // The page gets what its next message will mean, and never a text that cannot be read.
        let saved = read_tree(&view::pgn(&record))?;
        let find = |node| saved.follow(&tree.path(node)).context("the move was lost in saving");
        Ok(Changed { node: node.map(find).transpose()?, tree: Tree::of(&saved) })
    }
}

impl Edit {
    fn change_moves(&self, tree: &mut MoveTree, node: NodeId) -> Result<Option<NodeId>> {
        let size = tree.game(MoveTree::ROOT).variant().size();
        match self {
            Self::Look | Self::Tags { .. } => {}
            Self::Revert { .. } => return Ok(Some(node)),
            Self::Play { moves } => {
                let path: Vec<_> = moves.iter().map(|text| (text.clone(), 0)).collect();
                return follow(tree, node, &path).map(Some);
            }
            Self::Delete => return Ok(Some(tree.delete(node))),
            Self::Promote => {
                tree.promote(node);
                return Ok(Some(node));
            }
            Self::Comment { part, text } => {
                let node = tree.node_mut(node);
                let comments = match part {
                    Part::Introduction => &mut node.introduction,
                    Part::Comment => &mut node.comments,
                    Part::Afterword => &mut node.afterword,
                };
                *comments = Remark::read(comments, size).with_words(text, size).into_comments(size);
            }
            Self::Marks { marks } => {
                let comments = &mut tree.node_mut(node).comments;
                *comments = redrawn(comments, marks, size);
            }
            Self::Sign { text } => {
                let glyphs = &mut tree.node_mut(node).glyphs;
                glyphs.retain(|&glyph| sign_of(glyph).is_none());
                glyphs.splice(
                    ..0,
                    (1..).zip(SIGNS).filter(|(_, sign)| sign == text).map(|(glyph, _)| glyph),
                );
            }
            Self::Result { text } => tree.set_result(read_result(text)?)?,
        }
        Ok(None)
    }
}

/// Goes along the moves, and adds those that the tree lacks.
fn follow(tree: &mut MoveTree, mut node: NodeId, path: &[(String, usize)]) -> Result<NodeId> {
    check_length(path.len())?;
    let mut position = tree.game(node).position().clone();
    for (text, twin) in path {
        let chosen = read_move(&position, text)?;
        let known = tree.replies(node, chosen).nth(*twin);
        (node, position) =
            (known.unwrap_or_else(|| tree.play(node, chosen)), position.after(chosen));
    }
    Ok(node)
}

/// A move as a person types it, or a pass.
fn read_move(position: &AnyPosition, text: &str) -> Result<Move> {
    let strict = position.parse_move_or_null(text, Ranks::FromOne);
    strict.or_else(|_| typed_move::read_move_only(position, text)).map_err(anyhow::Error::msg)
}

fn read_result(text: &str) -> Result<GameResult> {
    GameResult::from_standard(text).with_context(|| format!("\"{}\" is no result", excerpt(text)))
}

pub fn merge(Versions { base, mine, theirs }: &Versions) -> Result<String> {
    if theirs == base {
        return Ok(mine.clone());
    }
    let (mine, theirs) = (read_tree(mine)?, read_tree(theirs)?);
    let start = mine.game(MoveTree::ROOT);
    let base = match &**base {
        "" => MoveTree::new(Record::from_game(&start)),
        base => read_tree(base)?,
    };
    let is_one_game = [&base, &theirs].iter().all(|tree| tree.game(MoveTree::ROOT) == start);
    ensure!(is_one_game, "the stored analysis has become one of another position");
    Ok(view::pgn(&MoveTree::merge(base, mine, theirs).to_record()))
}

#[derive(Deserialize, TS)]
pub struct Whole {
    pgn: String,
}

impl Whole {
    pub(crate) fn with_ranks_from_one(self) -> Result<String> {
        let mut record = read_record(&self.pgn)?;
        record.state_numbering();
        Ok(record.to_pgn(Ranks::FromOne))
    }
}
