//! Writing boxes and transforms, one item at a time.

use super::{Committed, clips};
use crate::bvh::BoxWriter;
use crate::geometry::{Axes, DRect, Rect, widen2};
use crate::grid::Journal;
use crate::packed::{ClipNode, Columns, Item, NO_CLIP, flag};
use crate::store::{Slot, Spec, TransformRest, dirty, kind};

/// The columns that boxes are made from and written to, as slices that a hot loop can keep in
/// registers.
pub(super) struct Boxes<'a> {
    pub(super) items: &'a mut [Item],
    pub(super) rects: &'a mut [DRect],
    /// The nodes that start a space and have to be placed again. They are left to the caller.
    pub(super) left: &'a mut Vec<u32>,
    pub(super) axes: &'a mut [Axes],
    clips: &'a mut [ClipNode],
    writer: BoxWriter<'a, 2>,
    changes: &'a mut Journal,
}

impl Committed {
    /// With the tree's length for every column, one bounds check serves for a node.
    #[inline(always)]
    pub(super) fn boxes(&mut self, slots: usize) -> Boxes<'_> {
        let Columns {
            items,
            rects,
            axes,
            clips,
            graphics,
            ..
        } = &mut self.columns;
        Boxes {
            items: &mut items[..slots],
            rects: &mut rects[..slots],
            left: &mut self.stack,
            axes,
            clips: &mut clips.records,
            writer: graphics.writer(),
            changes: &mut self.grids.changes,
        }
    }
}

impl Boxes<'_> {
    /// Loads what moving some nodes will read. With no branch between them, the misses overlap.
    #[inline(always)]
    pub(super) fn prefetch<'a>(&self, slots: &[Slot], nodes: impl Iterator<Item = &'a u32>) {
        std::hint::black_box(nodes.fold(0, |sum, &index| {
            let (own, parent) = (index as usize, slots[index as usize].parent as usize);
            let above = self.items[parent].flags ^ slots[parent].parent;
            sum ^ above ^ self.items[own].flags ^ self.rects[own].min.x.to_bits() as u32
        }));
    }

    /// Works out an item's box, and hands it to the BVH and the grid.
    #[inline(always)]
    pub(super) fn write(&mut self, index: u32) {
        let item = &mut self.items[index as usize];
        let bounds = indexed_box(
            item,
            index,
            self.axes,
            &self.rects[index as usize],
            self.clips,
        );
        item.bounds = bounds;
        self.writer.set(item.space, index, bytemuck::cast(bounds));
        self.changes.moved(index);
    }

    #[inline(always)]
    pub(super) fn resize(&mut self, index: u32, slot: &Slot, spec: &Spec) {
        if slot.dirty & dirty::SIZE != 0 && slot.is(kind::TARGET) {
            self.rects[index as usize] = DRect::padded(spec.size, spec.pivot, spec.padding);
        }
    }

    /// Gives an item and its clips the origin that its position and its parent call for, and for
    /// `dirty::PLACE` the axes too. A node with that mark must have its local axes stored.
    #[inline(always)]
    pub(super) fn place<const PASS: u16>(
        &mut self,
        index: u32,
        slot: &Slot,
        transforms: &[TransformRest],
    ) {
        let parent = &self.items[slot.parent as usize];
        let mut offset = widen2(slot.position.into());
        if !parent.has(flag::UNSCALED) {
            offset = self.axes[slot.parent as usize].vector(offset);
        }
        let (origin, mut flags) = (offset + parent.origin, parent.flags & flag::AXES);
        let item = &mut self.items[index as usize];
        item.origin = origin;
        if PASS == dirty::SHIFT {
            if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
                clips::shift(self.clips, item);
            }
            return;
        }
        let is_parent_scaled = flags & flag::UNSCALED == 0;
        if slot.is(kind::OWN_AXES) {
            let mut axes = if slot.dirty & dirty::PLACE != 0 {
                self.axes[index as usize]
            } else {
                Axes::new(&transforms[index as usize].whole(slot))
            };
            if is_parent_scaled {
                axes = self.axes[slot.parent as usize].then(&axes);
            }
            flags = flag::of_axes(&axes);
            self.axes[index as usize] = axes;
        } else if is_parent_scaled {
            self.axes[index as usize] = self.axes[slot.parent as usize];
        }
        self.set_flags(index, flags);
    }

    /// Takes the bits of `flag::AXES`, and brings what depends on them up to date.
    #[inline(always)]
    pub(super) fn set_flags(&mut self, index: u32, axes: u32) {
        let item = &mut self.items[index as usize];
        if item.flags & flag::AXES != axes {
            item.set_axes_flags(axes);
        }
        if item.clip == NO_CLIP {
            return;
        }
        if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
            clips::place(self.clips, self.axes, item);
        }
        let is_clipped = self.clips[item.graphic_clip() as usize].first_to_test != NO_CLIP;
        item.flags = item.flags & !flag::CLIPPED | flag::when(is_clipped, flag::CLIPPED);
    }
}

/// What `Item::bounds` should be.
#[inline(always)]
pub(super) fn indexed_box(
    item: &Item,
    index: u32,
    axes: &[Axes],
    rect: &DRect,
    clips: &[ClipNode],
) -> Rect {
    if item.has(flag::HIDDEN) {
        return Rect::EMPTY;
    }
    item.local_bounds(axes, index, rect)
        .placed(item.origin, &clips[item.graphic_clip() as usize].clip_box)
}
