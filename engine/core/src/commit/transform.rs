//! The transform pass: transforms, flags and bounds, for subtrees whose axes have changed, eight
//! nodes a step.
//!
//! A stack holds the nodes whose parents are done. Each step takes the top eight, brings along the
//! descendants that share their axes, and pushes the rest.

use super::boxes::Boxes;
use super::{Committed, TopFinder};
use crate::geometry::Affine2;
use crate::simd::transform::{Placed, Rows, WIDTH, place, place_one};
use crate::store::{Slot, Tree, dirty, kind};
use crate::types::NONE;

/// The tops of dirty subtrees wait on the stack until there are this many, so that they share steps
/// and are still in the cache.
const TOPS: usize = 64;

impl Committed {
    pub(super) fn update_transforms(&mut self, tree: &mut Tree) {
        let is_sparse = tree.dirty.len() < tree.slots.len() / 8;
        // First, in full, each space whose starting node is dirty.
        if tree.pending & (dirty::RULES | dirty::SHAPE) != 0 {
            for nth in 0..tree.dirty.len() {
                let slot = tree.slot(tree.dirty[nth]);
                if slot.dirty & dirty::AXES != 0 && slot.is(kind::STARTS_SPACE) {
                    self.place_space_node(tree, tree.dirty[nth]);
                    if self.stack.len() >= TOPS {
                        self.place_stacked(tree, false);
                    }
                }
            }
            self.place_stacked(tree, false);
        }
        let mut finder = TopFinder::within_space(dirty::AXES).sparing_leaves(tree);
        let mut only_leaves = true;
        for nth in 0..tree.dirty.len() {
            if is_sparse {
                self.prefetch(tree, nth, |index| tree.axes[index as usize][0].x.to_bits());
            }
            let index = tree.dirty[nth];
            let slot = tree.slot(index);
            if slot.dirty & dirty::AXES != 0 && finder.is_top(&tree.slots, index) {
                only_leaves &= slot.first_child == NONE;
                self.stack.push(index);
                if self.stack.len() >= TOPS {
                    self.place_stacked(tree, is_sparse && only_leaves);
                }
            }
        }
        self.place_stacked(tree, is_sparse && only_leaves);
    }

    /// A node that starts a space has that space's own coordinates, but for a floating origin.
    fn place_space_node(&mut self, tree: &mut Tree, index: u32) {
        let origin = self.spaces.origin(self.columns.items[index as usize].space);
        let placed = place_one(
            &Affine2::IDENTITY,
            &origin.affine(),
            &self.columns.rects[index as usize],
        );
        self.spaces
            .mark_owner_stale(&self.columns.items[index as usize]);
        store(
            &mut self.boxes(tree.slots.len()),
            &mut tree.slots,
            index,
            &placed,
            false,
        );
    }

    fn place_stacked(&mut self, tree: &mut Tree, is_alone: bool) {
        let slots = &mut tree.slots[..];
        let axes = &tree.axes[..slots.len()];
        let mut rows = Rows::default();
        let mut nodes = [0; WIDTH];
        while !self.stack.is_empty() {
            let mut len = 0;
            while len < WIDTH
                && let Some(index) = self.stack.pop()
            {
                let slot = &slots[index as usize];
                let items = &self.columns.items[..slots.len()];
                if slot.is(kind::STARTS_SPACE) {
                    self.spaces.mark_owner_stale(&items[index as usize]);
                    continue;
                }
                let [x, y] = axes[index as usize];
                let local = Affine2 {
                    x,
                    y,
                    origin: slot.position.into(),
                };
                let rect = &self.columns.rects[index as usize];
                rows.set(len, &items[slot.parent as usize].affine, &local, rect);
                nodes[len] = index;
                len += 1;
            }
            let placed = place(&rows);
            let mut boxes = self.boxes(slots.len());
            for (lane, &index) in nodes[..len].iter().enumerate() {
                store(
                    &mut boxes,
                    slots,
                    index,
                    &placed.get(lane % WIDTH, &rows),
                    is_alone,
                );
            }
        }
    }
}

#[inline(always)]
fn store(boxes: &mut Boxes<'_>, slots: &mut [Slot], index: u32, placed: &Placed, is_alone: bool) {
    let slot = &mut slots[index as usize];
    slot.dirty &= !(dirty::AXES | dirty::POSITION);
    boxes.place(index, placed);
    boxes.write(index, is_alone);
    if slot.first_child != NONE {
        boxes.follow::<true>(slots, index);
    }
}
