//! Changing the game on the analysis board.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use twofold_rules::{AnyPosition, Move, Ranks};
use twofold_session::{MoveTree, NodeId, typed_move};

use crate::message::{Place, check_length, read_tree};
use crate::view::{self, SIGNS, Tree, sign_of};

#[derive(Deserialize)]
pub struct Change {
    #[serde(flatten)]
    place: Place,
    edit: Edit,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Edit {
    Look,
    Play {
        moves: Vec<String>,
    },
    Delete,
    Promote,
    Comment {
        text: String,
    },
    /// Any text that is no sign removes the sign.
    Sign {
        text: String,
    },
    /// An empty value removes its tag.
    Tags {
        tags: BTreeMap<String, String>,
    },
}

#[derive(Serialize)]
pub struct Changed {
    tree: Tree,
    /// The move that is current now.
    node: NodeId,
}

impl Change {
    pub fn apply(self) -> Result<Changed> {
        let mut tree = self.place.tree()?;
        let node = self.edit.change_moves(&mut tree, self.place.node)?;
        let mut record = tree.to_record();
        if let Edit::Tags { tags } = &self.edit {
            for (name, value) in tags {
                match value.trim() {
                    "" => drop(record.tags.remove(name)),
                    value => record.tags.set(name, value),
                }
            }
        }
        // The page gets what its next message will mean, and never a text that cannot be read.
        let saved = read_tree(&view::pgn(&record))?;
        let node = saved.follow(&tree.path(node)).context("the move was lost in saving")?;
        Ok(Changed { tree: Tree::of(&saved), node })
    }
}

impl Edit {
    /// Gives the node that is current afterwards.
    fn change_moves(&self, tree: &mut MoveTree, mut node: NodeId) -> Result<NodeId> {
        match self {
            Self::Look | Self::Tags { .. } => {}
            Self::Play { moves } => {
                check_length(moves.len())?;
                let mut position = tree.game(node).position().clone();
                for text in moves {
                    let chosen = read_move(&position, text)?;
                    (node, position) = (tree.play(node, chosen), position.after(chosen));
                }
            }
            Self::Delete => node = tree.delete(node),
            Self::Promote => tree.promote(node),
            Self::Comment { text } => tree.node_mut(node).comments = vec![text.clone()],
            Self::Sign { text } => {
                let glyphs = &mut tree.node_mut(node).glyphs;
                glyphs.retain(|&glyph| sign_of(glyph).is_none());
                glyphs.splice(
                    ..0,
                    (1..).zip(SIGNS).filter(|(_, sign)| sign == text).map(|(glyph, _)| glyph),
                );
            }
        }
        Ok(node)
    }
}

/// A move as a person types it, or a pass.
fn read_move(position: &AnyPosition, text: &str) -> Result<Move> {
    let strict = position.parse_move_or_pass(text, Ranks::FromOne);
    strict.or_else(|_| typed_move::read_move_only(position, text)).map_err(anyhow::Error::msg)
}
