//! The order pass: tree order as numbers, by list labelling (order maintenance).
//!
//! Labels grow along tree order and have gaps, so a new node usually takes one without disturbing
//! any other. When a gap has run out, a window around it doubles until it is sparse enough, and
//! only that window is spread out again. Nodes that come one after another in a gap are packed
//! close to the last, so that a growing list seldom exhausts it.

use super::{Committed, TopFinder};
use crate::packed::Item;
use crate::store::{TOP, Tree, dirty, kind, skip_within};
use crate::tuning::{CLOSE_STEP, LIST_SHARES, MOVE_SHARE};
use crate::types::NONE;

const END: u64 = 1 << 32;

/// The nodes strictly between `before` and `after` in tree order. `TOP` and `NONE` stand for the
/// two ends.
struct Window {
    before: u32,
    after: u32,
    len: u64,
}

impl Window {
    /// Takes in `count` more nodes on each side, and then any that have no label to bound it with.
    /// Returns the difference between the labels of `before` and `after`.
    fn widen(&mut self, tree: &Tree, items: &[Item], count: u64) -> u64 {
        let label = |node: u32| items.get(node as usize).map_or(END, |it| it.label().into());
        let limit = self.len + count;
        while self.before != TOP && (self.len < limit || label(self.before) == 0) {
            self.before = tree.previous(self.before);
            self.len += 1;
        }
        let limit = self.len + count;
        while self.after != NONE && (self.len < limit || label(self.after) == 0) {
            self.after = tree.next_within(self.after, TOP);
            self.len += 1;
        }
        label(self.after) - label(self.before)
    }
}

impl Committed {
    pub(super) fn update_labels(&mut self, tree: &mut Tree) {
        // The stack takes the nodes of each subtree that has moved, in order, and then their
        // number.
        let mut finder = TopFinder::new(dirty::ORDER, 0);
        let mut stack = std::mem::take(&mut self.stack);
        let items = &mut self.columns.items[..];
        let mut last = 0..0;
        for &top in &tree.dirty {
            if tree.slot(top).dirty & dirty::ORDER != 0 && finder.is_top(&tree.slots, top) {
                // Old labels cannot bound another's window. The last subtree is labelled first.
                for &node in stack[last].iter().chain([&top]) {
                    items[node as usize].set_label(0);
                }
                let start = stack.len();
                stack.extend(tree.subtree(top));
                last = start..stack.len();
                self.grids.changes.all_reordered(&stack[start..]);
                stack.push((stack.len() - start) as u32);
            }
        }
        while let Some(len) = stack.pop() {
            let start = stack.len() - len as usize;
            if self.columns.items[stack[start] as usize].label() == 0 {
                self.label(tree, &stack[start..]);
            }
            stack.truncate(start);
        }
        self.stack = stack;
    }

    /// Labels the nodes of a subtree, along with its neighbours that have no label.
    fn label(&mut self, tree: &mut Tree, subtree: &[u32]) {
        let (top, len, items) = (subtree[0], subtree.len() as u64, &self.columns.items);
        let (before, after) = (tree.previous(top), skip_within(&tree.slots, top, TOP));
        let mut window = Window { before, after, len };
        let mut room = window.widen(tree, items, 0);
        // Whether each neighbour was the last to come in its gap. It no longer is.
        let [follows, precedes] = [window.before, window.after]
            .map(|node| node != NONE && tree.slot_mut(node).set_kind(kind::NEWEST, 0) != 0);
        for end in [top, subtree[subtree.len() - 1]] {
            tree.slot_mut(end).kind |= kind::NEWEST;
        }

        // A load takes a quarter of the labels, which leaves the rest for what comes later.
        let ample = u64::from(u32::MAX / 4 / (tree.len as u32 + 1));
        let is_crowded = room <= window.len;
        // A larger window must end up sparser, so that its cost is amortised over more inserts.
        // The whole tree is always sparse enough.
        while is_crowded && room / (window.len + 1) < (4 * window.len.isqrt()).min(ample) {
            room = window.widen(tree, items, window.len.div_ceil(2));
        }

        let is_last = tree.slot(top).next_sibling == NONE;
        let has_moved = !tree.slot(top).is(kind::NEW);
        let most = match () {
            () if is_crowded => ample,
            () if has_moved => (ample / MOVE_SHARE).max(CLOSE_STEP),
            () if follows != precedes || (follows && is_last) => (room / LIST_SHARES[0])
                .min(ample / LIST_SHARES[1])
                .max(CLOSE_STEP),
            () => ample,
        };
        let step = (room / (window.len + 1) / 2).clamp(1, most);
        // Leave the spare labels where the next insert is likely.
        let spare = room - step * (window.len + 1);
        let (lead, beside) = match (follows, precedes) {
            _ if is_crowded => (0, spare / 2),
            _ if is_last && !precedes => (0, 0),
            (true, false) => (0, 0),
            (false, true) => (spare, 0),
            _ => (spare / 2, 0),
        };

        let mut label = items[window.before as usize].label() + lead as u32;
        if window.len == len && beside == 0 {
            return self.write_labels(tree, subtree, label, step as u32);
        }
        let mut node = window.before;
        for _ in 0..window.len {
            node = tree.next_within(node, TOP);
            let step = (step + beside * u64::from(node == top || node == after)) as u32;
            self.write_labels(tree, &[node], label, step);
            label += step;
        }
    }

    /// Gives the labels after `label` to a node, and to those of its descendants that are listed.
    #[inline(always)]
    fn write_labels(&mut self, tree: &Tree, nodes: &[u32], mut label: u32, step: u32) {
        let items = &mut self.columns.items[..];

        for &node in nodes {
            label += step;
            let item = &mut items[node as usize];
            item.set_label(label);
            self.columns.graphics.raise_key(node, item.key);
        }
        // A root's label is part of the order of its spaces.
        if tree.slot(nodes[0]).parent == TOP {
            self.spaces.mark_owner_stale(&items[nodes[0] as usize]);
        }
    }
}
