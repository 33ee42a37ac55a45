//! The order pass: tree order as numbers, by list labelling (order maintenance).
//!
//! Labels grow along tree order and have gaps, so a new node usually takes one without disturbing
//! any other. When a gap has run out, a window around it doubles until it is sparse enough, and
//! only that window is spread out again. Nodes that come one after another in a gap are packed
//! close to the last, so that a growing list seldom exhausts it.

use super::{Committed, TopFinder};
use crate::store::{Slot, TOP, Tree, dirty, kind, skip_within};
use crate::types::NONE;

const END: u64 = 1 << 32;
/// The step between nodes that are packed close.
const CLOSE: u64 = 8;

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
        let slots = &mut tree.slots[..];
        for &top in &tree.dirty {
            if slots[top as usize].dirty & dirty::ORDER != 0 && finder.is_top(slots, top) {
                let start = stack.len();
                unlabel(slots, top, &mut stack);
                self.grids.changes.all_reordered(&stack[start..]);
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
        let top = subtree[0];
        let (before, after) = (tree.previous(top), skip_within(&tree.slots, top, TOP));
        let len = subtree.len() as u64;
        let mut window = Window { before, after, len };
        window.widen(tree, 0);
        let follows = take_newest(tree, window.before);
        let precedes = take_newest(tree, window.after);
        for end in [top, subtree[subtree.len() - 1]] {
            tree.slot_mut(end).kind |= kind::NEWEST;
        }
        // A load takes a quarter of the labels, which leaves the rest for what comes later.
        let ample = u64::from(u32::MAX / 4 / (tree.len as u32 + 1));
        let is_crowded = window.step(tree) == 0;
        // A larger window must end up sparser, so that its cost is amortised over more inserts.
        // The whole tree is always sparse enough.
        while is_crowded && window.step(tree) < (4 * window.len.isqrt()).min(ample) {
            window.widen(tree, window.len.div_ceil(2));
        }

        let (room, even) = (window.room(tree), window.step(tree));
        let is_last = tree.slot(top).next_sibling == NONE;
        let mut step = (even / 2).clamp(1, ample);
        let mut label = tree.slot(window.before).label;
        if is_crowded {
            // The next insert is likely to be on one side of this one or the other.
            let gap = ((room - step * (window.len + 1)) / 2) as u32;
            let mut node = window.before;
            for _ in 0..window.len {
                node = tree.next_within(node, TOP);
                label += step as u32 + if node == top || node == after { gap } else { 0 };
                self.write_labels(tree, &[node], label, 0);
            }
            return;
        }
        let has_moved = self.columns.items[top as usize].generation != 0;
        if has_moved {
            // Repeated moves to the front must not use up the labels.
            step = step.min((ample / 512).max(CLOSE));
        } else if follows != precedes || (follows && is_last) {
            step = step.min((room / 4096).min(ample / 8).max(CLOSE));
        }
        let spare = room - step * (window.len + 1);
        label += (step
            + match (follows, precedes) {
                _ if is_last && !precedes => 0,
                (true, false) => 0,
                (false, true) => spare,
                _ => spare / 2,
            }) as u32;
        if window.len == len {
            return self.write_labels(tree, subtree, label, step as u32);
        }
        let mut node = window.before;
        for nth in 0..window.len {
            node = tree.next_within(node, TOP);
            self.write_labels(tree, &[node], label + (nth * step) as u32, 0);
        }
    }

    /// Labels a node, and as many of its descendants as follow it in `nodes`.
    #[inline(always)]
    fn write_labels(&mut self, tree: &mut Tree, nodes: &[u32], mut label: u32, step: u32) {
        let slots = &mut tree.slots[..];
        let items = &mut self.columns.items[..slots.len()];
        let mut max_keys = self.columns.graphics.key_writer();
        for &node in nodes {
            slots[node as usize].label = label;
            let item = &mut items[node as usize];
            item.set_label(label);
            max_keys.raise(node, item.key);
            label = label.wrapping_add(step);
        }
        // A root's label is part of the order of its spaces.
        if slots[nodes[0] as usize].parent == TOP {
            self.spaces.mark_owner_stale(&items[nodes[0] as usize]);
        }
    }
}

/// Whether the neighbour of an insert was the last to come in that gap. It no longer is.
fn take_newest(tree: &mut Tree, node: u32) -> bool {
    tree.slots.get_mut(node as usize).is_some_and(|slot| {
        let was = slot.is(kind::NEWEST);
        slot.kind &= !kind::NEWEST;
        was
    })
}

/// Clears the labels of a subtree, and appends its nodes to `list` in order.
#[inline(never)]
fn unlabel(slots: &mut [Slot], top: u32, list: &mut Vec<u32>) {
    let mut index = top;
    list.extend(std::iter::from_fn(|| {
        let node = index;
        let slot = slots.get_mut(node as usize)?;
        slot.label = 0;
        index = match slot.first_child {
            NONE => skip_within(slots, node, top),
            child => child,
        };
        Some(node)
    }));
}
