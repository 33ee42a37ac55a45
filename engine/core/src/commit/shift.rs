//! The two passes that only rewrite boxes: for nodes that were shown or hidden, and for nodes that
//! have moved.

use super::{Committed, TopFinder, clips, indexed_box};
use crate::packed::{Columns, flag};

use crate::store::{Tree, dirty, kind, skip_within};
use crate::types::NONE;

/// A scene with no more nodes than this stays in the cache from frame to frame.
const CACHED_NODES: usize = 2048;
/// In a larger one, scattered nodes are fetched this many at a time.
const AHEAD: usize = 64;

impl Committed {
    /// The visibility pass. Returns the number of nodes that it has hidden.
    pub(super) fn update_visibility(&mut self, tree: &mut Tree) -> usize {
        let Columns {
            items,
            clips,
            graphics,
            ..
        } = &mut self.columns;
        let slots = &tree.slots[..];
        let items = &mut items[..slots.len()];
        let local_bounds = &self.local_bounds[..slots.len()];
        let mut writer = graphics.writer();
        let mut hidden = 0;
        // The dirty nodes can come in any order: each walk stops where nothing changes, and an
        // ancestor's walk corrects a descendant's.
        for &top in tree
            .dirty
            .iter()
            .filter(|&&index| slots[index as usize].dirty & dirty::VISIBILITY != 0)
        {
            let mut index = top;
            while index != NONE {
                let slot = &slots[index as usize];
                let is_inactive =
                    slot.is(kind::INACTIVE) | items[slot.parent as usize].has(flag::INACTIVE);
                let item = &mut items[index as usize];
                let mut child = NONE;
                if item.has(flag::INACTIVE) != is_inactive {
                    item.flags ^= flag::INACTIVE;
                    let bounds = indexed_box(
                        item,
                        &local_bounds[index as usize],
                        &clips.records,
                        &self.spaces.culls,
                    );
                    writer.set(index, bytemuck::cast(bounds));
                    self.grids.changes.moved(index);
                    hidden += usize::from(is_inactive);
                    child = slot.first_child;
                }
                index = if child == NONE {
                    skip_within(slots, index, top)
                } else {
                    child
                };
            }
        }
        hidden
    }

    /// The last pass over nodes: shifts the boxes of those that have moved, and clears every dirty
    /// flag.
    pub(super) fn shift_and_clean(&mut self, tree: &mut Tree) {
        // Sparse and dense moves get separate loops, since the sparse one's extra work would push
        // the dense one's values out of registers.
        if tree.dirty.len() < tree.slots.len() / 8 {
            for start in (0..tree.dirty.len()).step_by(AHEAD) {
                if tree.pending & dirty::POSITION != 0 {
                    self.prefetch(tree, start, |_| 0);
                }
                self.shift::<true>(tree, start..tree.dirty.len().min(start + AHEAD));
            }
        } else {
            self.shift::<false>(tree, 0..tree.dirty.len());
        }
        tree.dirty.clear();
        tree.pending = 0;
    }

    #[inline(never)]
    fn shift<const SPARSE: bool>(&mut self, tree: &mut Tree, part: std::ops::Range<usize>) {
        let Columns {
            items,
            clips,
            graphics,
            ..
        } = &mut self.columns;
        let clips = &mut clips.records[..];
        let slots = &mut tree.slots[..];
        // With one length for all three, one bounds check serves for a node.
        let items = &mut items[..slots.len()];
        let local_bounds = &self.local_bounds[..slots.len()];
        let mut writer = graphics.writer();
        let mut finder = TopFinder::within_space(dirty::POSITION);
        let only_leaves = SPARSE
            && tree.dirty[part.clone()]
                .iter()
                .all(|&it| slots[it as usize].first_child == NONE);
        for &top in &tree.dirty[part] {
            let slot = &mut slots[top as usize];
            slot.dirty &= dirty::POSITION;
            // A leaf under a moved ancestor is cheaper to shift twice than to look for that
            // ancestor.
            if slot.dirty == 0
                || !(only_leaves || slot.is(kind::STARTS_SPACE) || finder.is_top(slots, top))
            {
                continue;
            }
            let mut index = top;
            while index != NONE {
                let slot = &mut slots[index as usize];
                slot.dirty &= !dirty::POSITION;
                let mut child = slot.first_child;
                if slot.is(kind::STARTS_SPACE) {
                    self.spaces.mark_owner_stale(&items[index as usize]);
                    child = NONE;
                } else {
                    let origin = items[slot.parent as usize]
                        .affine
                        .point(slot.position.into());
                    let item = &mut items[index as usize];
                    item.affine.origin = origin;
                    if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
                        clips::shift(clips, item);
                    }
                    let bounds = indexed_box(
                        item,
                        &local_bounds[index as usize],
                        clips,
                        &self.spaces.culls,
                    );
                    writer.set_either(
                        SPARSE && index == top && child == NONE,
                        index,
                        bytemuck::cast(bounds),
                    );
                    self.grids.changes.moved(index);
                }
                index = if child == NONE {
                    skip_within(slots, index, top)
                } else {
                    child
                };
            }
        }
    }

    /// Software prefetch: before every `AHEAD`th dirty node, loads what the next ones need, and
    /// whatever `more` reads. With no branch to mispredict, their cache misses all overlap.
    #[inline(always)]
    pub(super) fn prefetch(&mut self, tree: &Tree, nth: usize, more: impl Fn(u32) -> u32) {
        if !nth.is_multiple_of(AHEAD) || tree.slots.len() <= CACHED_NODES {
            return;
        }
        let Columns {
            items, graphics, ..
        } = &mut self.columns;
        let writer = graphics.writer();
        std::hint::black_box(
            tree.dirty[nth..]
                .iter()
                .take(AHEAD)
                .fold(0, |bits, &index| {
                    let parent = (tree.slot(index).parent as usize).min(items.len() - 1);
                    let own = items[index as usize].flags
                        ^ self.local_bounds[index as usize].min.x.to_bits();
                    bits ^ own ^ items[parent].flags ^ writer.prefetch(index) ^ more(index)
                }),
        );
    }
}
