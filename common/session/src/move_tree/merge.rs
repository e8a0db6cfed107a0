//! The three-way merge of two versions of a game. Where they disagree, both keep their work.

use twofold_rules::Move;
use twofold_rules::pgn::Tags;

use super::{MoveTree, Node, NodeId};

/// Names a move among its siblings, of which some may be the same move.
type Key = (Move, usize);

impl MoveTree {
    /// The changes that led from `base` to `mine`, made in `theirs`. All have one start.
    ///
    /// A line that one side deleted stays if the other changed it. With an edit's outcome as `base`
    /// and the tree before it as `mine`, this undoes the edit and keeps what was done since.
    pub fn merge(mut base: Self, mut mine: Self, mut theirs: Self) -> Self {
        for tree in [&mut base, &mut mine, &mut theirs] {
            tree.leave_result_at(tree.end());
        }
        merge_tags(&base.frame.tags, &mine.frame.tags, &mut theirs.frame.tags);
        let [base_lines, my_lines] = [&base, &mine].map(|tree| &tree.frame.escape_lines);
        merge_list(base_lines, my_lines, &mut theirs.frame.escape_lines);
        // A line can be too long for recursion.
        let mut pending = vec![(Some(Self::ROOT), Self::ROOT, Self::ROOT)];
        while let Some((old, my_node, node)) = pending.pop() {
            let blank = Node::new(None, Move::NULL);
            let old_node = old.map_or(&blank, |old| &base.nodes[old]);
            merge_remarks(old_node, &mine.nodes[my_node], &mut theirs.nodes[node]);
            pending.extend(theirs.merge_children(node, (&base, old), (&mine, my_node)));
        }
        theirs.take_up_result();
        theirs
    }

    /// Gives the children that `mine` has too, each with its nodes in `base` and `mine`.
    fn merge_children(
        &mut self,
        node: NodeId,
        (base, old): (&Self, Option<NodeId>),
        (mine, my_node): (&Self, NodeId),
    ) -> Vec<(Option<NodeId>, NodeId, NodeId)> {
        let old_children = old.map(|old| base.keyed_children(old)).unwrap_or_default();
        let (my_children, their_children) =
            (mine.keyed_children(my_node), self.keyed_children(node));
        let is_as_it_was = |tree: &Self, key, child| {
            find(&old_children, key).is_some_and(|old| tree.has_same_line(child, base, old))
        };
        let mut shared = Vec::new();
        for &(key, my_child) in &my_children {
            let is_wanted =
                find(&their_children, key).is_some() || !is_as_it_was(mine, key, my_child);
            if is_wanted {
                let child =
                    find(&their_children, key).unwrap_or_else(|| self.push(Some(node), key.0));
                shared.push((find(&old_children, key), my_child, child));
            }
        }
        let my_order = shared.iter().map(|&(.., child)| child);
        let their_order = their_children.iter().filter(|&&(key, child)| {
            find(&my_children, key).is_some() || !is_as_it_was(self, key, child)
        });
        let mut orders: [Vec<NodeId>; 2] =
            [their_order.map(|&(_, child)| child).collect(), my_order.collect()];
        let [old_keys, my_keys, their_keys] = [&old_children, &my_children, &their_children]
            .map(|children| children.iter().map(|&(key, _)| key).collect::<Vec<_>>());
        if their_keys == old_keys || my_keys.first() != old_keys.first() {
            orders.reverse();
        }
        let [mut children, rest] = orders;
        merge_list(&[], &rest, &mut children);
        self.nodes[node].children = children;
        shared
    }

    fn keyed_children(&self, node: NodeId) -> Vec<(Key, NodeId)> {
        let children = &self.nodes[node].children;
        let keyed = |(place, &child): (usize, &NodeId)| {
            let chosen = self.nodes[child].chosen;
            let twins =
                children[..place].iter().filter(|&&other| self.nodes[other].chosen == chosen);
            ((chosen, twins.count()), child)
        };
        children.iter().enumerate().map(keyed).collect()
    }

    /// Whether a move and all after it are the same in another tree.
    fn has_same_line(&self, first: NodeId, other: &Self, other_first: NodeId) -> bool {
        let mut pending = vec![(first, other_first)];
        while let Some((node, other_node)) = pending.pop() {
            let (one, other) = (&self.nodes[node], &other.nodes[other_node]);
            if (one.chosen, &one.glyphs, one.texts(), one.children.len())
                != (other.chosen, &other.glyphs, other.texts(), other.children.len())
            {
                return false;
            }
            pending.extend(one.children.iter().copied().zip(other.children.iter().copied()));
        }
        true
    }
}

impl Node {
    fn texts(&self) -> [&Vec<String>; 4] {
        [&self.introduction, &self.comments, &self.afterword, &self.escape_lines]
    }
}

fn find(children: &[(Key, NodeId)], wanted: Key) -> Option<NodeId> {
    children.iter().find(|&&(key, _)| key == wanted).map(|&(_, child)| child)
}

fn merge_remarks(base: &Node, mine: &Node, theirs: &mut Node) {
    merge_list(&base.glyphs, &mine.glyphs, &mut theirs.glyphs);
    let Node { introduction, comments, afterword, escape_lines, .. } = theirs;
    let their_texts = [introduction, comments, afterword, escape_lines];
    for ((base, mine), theirs) in base.texts().into_iter().zip(mine.texts()).zip(their_texts) {
        merge_list(base, mine, theirs);
    }
}

fn merge_list<T: Clone + PartialEq>(base: &[T], mine: &[T], theirs: &mut Vec<T>) {
    if theirs == base {
        return mine.clone_into(theirs);
    }
    theirs.retain(|item| mine.contains(item) || !base.contains(item));
    let added = mine.iter().filter(|item| !base.contains(item) && !theirs.contains(item));
    theirs.extend(added.cloned().collect::<Vec<_>>());
}

fn merge_tags(base: &Tags, mine: &Tags, theirs: &mut Tags) {
    for (name, value) in mine.iter().filter(|&(name, value)| base.get(name) != Some(value)) {
        theirs.set(name, value);
    }
    for (name, value) in base.iter().filter(|(name, _)| mine.get(name).is_none()) {
        if theirs.get(name) == Some(value) {
            theirs.remove(name);
        }
    }
}
