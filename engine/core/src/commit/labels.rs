//! The order pass: tree order as numbers, by list labelling (order maintenance).
//!
//! Labels grow along tree order and have gaps, so a new node usually takes one without disturbing
//! any other. When a gap has run out, a window around it doubles until it is sparse enough, and
//! only that window is spread out again.

use super::{Committed, TopFinder};
use crate::store::{TOP, Tree, dirty, kind, skip_within};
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
    fn widen(&mut self, tree: &Tree, count: u64) {
        let limit = self.len + count;
        while self.before != TOP && (self.len < limit || tree.slot(self.before).label == 0) {
            self.before = tree.previous(self.before);
            self.len += 1;
        }
        let limit = self.len + count;
        while self.after != NONE && (self.len < limit || tree.slot(self.after).label == 0) {
            self.after = tree.next_within(self.after, TOP);
            self.len += 1;
        }
    }

    /// The difference between the labels of `before` and `after`.
    fn room(&self, tree: &Tree) -> u64 {
        let end = if self.after == NONE {
            END
        } else {
            tree.slot(self.after).label.into()
        };
        end - u64::from(tree.slot(self.before).label)
    }

    /// The gap between labels if the nodes were spread evenly.
    fn step(&self, tree: &Tree) -> u64 {
        self.room(tree) / (self.len + 1)
    }
}

impl Committed {
    pub(super) fn update_labels(&mut self, tree: &mut Tree) {
        // Every subtree that has moved loses its labels first, since they cannot bound another's
        // window. The stack takes each one's nodes in order, and then their number.
        let mut finder = TopFinder::new(dirty::ORDER, 0);
        let mut stack = std::mem::take(&mut self.stack);
        for nth in 0..tree.dirty.len() {
            let top = tree.dirty[nth];
            if tree.slot(top).dirty & dirty::ORDER != 0 && finder.is_top(&tree.slots, top) {
                let start = stack.len();
                let mut index = top;
                while index != NONE {
                    tree.slot_mut(index).label = 0;
                    stack.push(index);
                    index = tree.next_within(index, top);
                }
                stack.push((stack.len() - start) as u32);
            }
        }
        while let Some(len) = stack.pop() {
            let start = stack.len() - len as usize;
            if tree.slot(stack[start]).label == 0 {
                self.label(tree, &stack[start..]);
            }
            stack.truncate(start);
        }
        self.stack = stack;
    }

    /// Labels the nodes of a subtree, along with its neighbours that have no label.
    fn label(&mut self, tree: &mut Tree, subtree: &[u32]) {
        let after = skip_within(&tree.slots, subtree[0], TOP);
        let mut window = Window {
            before: tree.previous(subtree[0]),
            after,
            len: subtree.len() as u64,
        };
        window.widen(tree, 0);
        // Labels take up a small part of their range, which leaves the rest for nodes that are
        // brought to the front.
        let ample = (END / 32 / (tree.len as u64 + 1)).max(16);
        if window.step(tree) == 0 {
            // A larger window must end up sparser, so that its cost is amortised over more inserts.
            // The whole tree is always sparse enough.
            while window.step(tree) < (window.len * 4).min(ample / 2) {
                window.widen(tree, window.len.div_ceil(2));
            }
        }
        let step = window.step(tree).min(ample);
        // What comes last is likely to be followed by more; anything else leaves room on both
        // sides.
        let slack = window.room(tree) - step * (window.len + 1);
        let mut label = u64::from(tree.slot(window.before).label)
            + if window.after == NONE { 0 } else { slack / 2 };

        let mut node = window.before;
        // A window that holds only the subtree needs no walk.
        let is_alone = window.len == subtree.len() as u64;
        let mut listed = if is_alone { subtree.iter() } else { [].iter() };
        for _ in 0..window.len {
            node = match listed.next() {
                Some(&next) => next,
                None => tree.next_within(node, TOP),
            };
            label += step;
            let slot = tree.slot_mut(node);
            let has_moved = std::mem::replace(&mut slot.label, label as u32) == 0;
            let item = &mut self.columns.items[node as usize];
            item.set_label(label as u32);
            self.columns.graphics.raise_key(node, item.key);
            if has_moved {
                self.grids.changes.reordered(node);
            }
            // A root's label is part of the order of its spaces.
            if slot.is(kind::ANCHORS) && slot.parent == TOP {
                self.spaces.mark_owner_stale(item);
            }
        }
    }
}
