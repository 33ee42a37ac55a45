//! Tree order as numbers.
//!
//! Labels grow along tree order and have gaps, so a new node usually takes one without disturbing any other. When a gap
//! has run out, a window around it doubles until it is sparse enough, and only that window is spread out again.

use super::Pack;
use crate::scene::tree::{NONE, TOP, Tree};

const END: u64 = 1 << 32;

/// The nodes strictly between `before` and `after` in tree order. `TOP` and `NONE` stand for the two ends.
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
            (self.before, self.len) = (tree.previous(self.before), self.len + 1);
        }
        let limit = self.len + count;
        while self.after != NONE && (self.len < limit || tree.slot(self.after).label == 0) {
            (self.after, self.len) = (tree.next_within(self.after, TOP), self.len + 1);
        }
    }

    /// The gap between labels if the nodes were spread evenly.
    fn step(&self, tree: &Tree) -> u64 {
        let end = if self.after == NONE {
            END
        } else {
            tree.slot(self.after).label.into()
        };
        (end - u64::from(tree.slot(self.before).label)) / (self.len + 1)
    }
}

impl Pack {
    /// Labels a node that has no label, along with its neighbours that have none.
    pub(super) fn label(&mut self, tree: &mut Tree, index: u32) {
        let mut window = Window {
            before: tree.previous(index),
            after: tree.next_within(index, TOP),
            len: 1,
        };
        window.widen(tree, 0);
        if window.step(tree) == 0 {
            // Larger windows must end up sparser, which makes the rare large ones pay for many inserts. The whole
            // tree is always sparse enough.
            let ample = END / (tree.len as u64 + 1) / 2;
            while window.step(tree) < (window.len * 4).min(ample) {
                window.widen(tree, window.len.div_ceil(2));
            }
        }

        let step = window.step(tree) as u32;
        let (mut node, mut label) = (window.before, tree.slot(window.before).label);
        for _ in 0..window.len {
            (node, label) = (tree.next_within(node, TOP), label + step);
            let was_moved = std::mem::replace(&mut tree.slot_mut(node).label, label) == 0;
            let item = &mut self.items[node as usize];
            item.key = item.key >> 32 << 32 | u64::from(label);
            self.graphics.rekey(node, item.key);
            self.spaces.unranked |= was_moved && item.has(super::flag::OWNS_SPACE);
        }
    }
}
