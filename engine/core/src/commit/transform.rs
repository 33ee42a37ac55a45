//! The transform pass: transforms, flags and bounds, for subtrees whose axes have changed, eight
//! nodes a step.
//!
//! A stack holds the nodes whose parents are done. Each step takes the top eight, and pushes their
//! children.

use super::{Committed, TopFinder, clips, indexed_box};
use crate::geometry::Affine2;
use crate::packed::{Columns, NO_CLIP, flag};
use crate::simd::transform::{Placed, Rows, WIDTH, place, place_one};
use crate::store::{Tree, dirty, kind};
use crate::types::NONE;

/// Fewer nodes than this are quicker one by one.
const FEW: usize = 3;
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
        let mut finder = TopFinder::within_space(dirty::AXES);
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

    /// A node that starts a space has that space's own coordinates.
    fn place_space_node(&mut self, tree: &mut Tree, index: u32) {
        let placed = place_one(
            &Affine2::IDENTITY,
            &Affine2::IDENTITY,
            &self.columns.rects[index as usize],
        );
        self.spaces
            .mark_owner_stale(&self.columns.items[index as usize]);
        self.store_placed(tree, &[index], false, |_| placed);
    }

    fn place_stacked(&mut self, tree: &mut Tree, is_alone: bool) {
        let mut rows = Rows::default();
        while !self.stack.is_empty() {
            let Columns { items, rects, .. } = &self.columns;
            let input = |index: u32| {
                let slot = tree.slot(index);
                let [x, y] = tree.axes[index as usize];
                (
                    &items[slot.parent as usize].affine,
                    Affine2 {
                        x,
                        y,
                        origin: slot.position.into(),
                    },
                    &rects[index as usize],
                )
            };
            if self.stack.len() < FEW {
                let index = self.stack.swap_remove(0);
                let (parent, local, rect) = input(index);
                let placed = place_one(parent, &local, rect);
                self.store_placed(tree, &[index], is_alone, |_| placed);
                continue;
            }
            let len = self.stack.len().min(WIDTH);
            let first = self.stack.len() - len;
            let mut nodes = [0; WIDTH];
            for (lane, &index) in (0..WIDTH).zip(&self.stack[first..]) {
                let (parent, local, rect) = input(index);
                rows.set(lane, parent, &local, rect);
                nodes[lane] = index;
            }
            self.stack.truncate(first);
            let placed = place(&rows);
            self.store_placed(tree, &nodes[..len], is_alone, |lane| {
                placed.get(lane % WIDTH, &rows)
            });
        }
    }

    /// Writes each node's results, and pushes its children.
    #[inline(always)]
    fn store_placed(
        &mut self,
        tree: &mut Tree,
        nodes: &[u32],
        is_alone: bool,
        placed: impl Fn(usize) -> Placed,
    ) {
        let Columns {
            items,
            clips,
            graphics,
            ..
        } = &mut self.columns;
        let clips = &mut clips.records[..];
        let slots = &mut tree.slots[..];
        let items = &mut items[..slots.len()];
        let local_bounds = &mut self.local_bounds[..slots.len()];
        let mut writer = graphics.writer();
        for (lane, &index) in nodes.iter().enumerate() {
            let placed = placed(lane);
            let item = &mut items[index as usize];
            item.affine = placed.affine;
            item.set_axes_flags(placed.axes);
            if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
                clips::place(clips, item);
            }
            let is_clipped = clips[item.graphic_clip() as usize].first_to_test != NO_CLIP;
            item.flags = item.flags & !flag::CLIPPED | flag::when(is_clipped, flag::CLIPPED);
            local_bounds[index as usize] = placed.local_bounds;
            let bounds = bytemuck::cast(indexed_box(
                item,
                &placed.local_bounds,
                clips,
                &self.spaces.culls,
            ));
            writer.set_either(is_alone, index, bounds);
            self.grids.changes.moved(index);

            let slot = &mut slots[index as usize];
            slot.dirty &= !(dirty::AXES | dirty::POSITION);
            let mut child = slot.first_child;
            while let Some(slot) = slots.get(child as usize) {
                if slot.is(kind::STARTS_SPACE) {
                    self.spaces.mark_owner_stale(&items[child as usize]);
                } else {
                    self.stack.push(child);
                }
                child = slot.next_sibling;
            }
        }
    }
}
