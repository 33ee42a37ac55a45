//! Writing boxes: one item's, and those of the descendants that follow a node as it moves or turns.

use super::{Committed, clips};
use crate::bvh::Writer;
use crate::geometry::{Affine2, Rect};
use crate::grid::Changes;
use crate::packed::{ClipNode, Columns, Item, NO_CLIP, flag};
use crate::simd::sides::{clipped_box, local_bounds};
use crate::simd::transform::Placed;
use crate::store::{Slot, dirty, kind, skip_within};
use crate::types::NONE;

/// The columns that boxes are made from and written to, as slices that a hot loop can keep in
/// registers.
pub(super) struct Boxes<'a> {
    pub(super) items: &'a mut [Item],
    pub(super) rects: &'a mut [Rect],
    pub(super) local_bounds: &'a mut [Rect],
    /// Nodes that are left to the caller: those that start a space, or need a transform of their
    /// own.
    pub(super) left: &'a mut Vec<u32>,
    clips: &'a mut [ClipNode],
    culls: &'a [Rect],
    writer: Writer<'a, 2>,
    changes: &'a mut Changes,
}

impl Committed {
    /// With the tree's length for every column, one bounds check serves for a node.
    #[inline(always)]
    pub(super) fn boxes(&mut self, slots: usize) -> Boxes<'_> {
        let Columns {
            items,
            rects,
            clips,
            graphics,
            ..
        } = &mut self.columns;
        Boxes {
            items: &mut items[..slots],
            rects: &mut rects[..slots],
            local_bounds: &mut self.local_bounds[..slots],
            left: &mut self.stack,
            clips: &mut clips.records,
            culls: &self.spaces.culls,
            writer: graphics.writer(),
            changes: &mut self.grids.changes,
        }
    }
}

impl Boxes<'_> {
    /// Hands an item's box to the BVH and the grid. `is_alone` is as in [`Writer::set_either`].
    #[inline(always)]
    pub(super) fn write(&mut self, index: u32, is_alone: bool) {
        let cull = &self.culls[self.items[index as usize].space as usize];
        self.write_within(cull, index, is_alone);
    }

    #[inline(always)]
    fn write_within(&mut self, cull: &Rect, index: u32, is_alone: bool) {
        let item = &self.items[index as usize];
        let bounds = indexed_box(item, &self.local_bounds[index as usize], self.clips, cull);
        self.writer
            .set_either(is_alone, index, bytemuck::cast(bounds));
        self.changes.moved(index);
    }

    /// Gives an item, and its clips, the origin that its position and its parent call for.
    #[inline(always)]
    pub(super) fn shift(&mut self, index: u32, slot: &Slot) {
        let origin = self.items[slot.parent as usize]
            .affine
            .point(slot.position.into());
        let item = &mut self.items[index as usize];
        item.affine.origin = origin;
        if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
            clips::shift(self.clips, item);
        }
    }

    /// Gives an item, and its clips, a new transform.
    #[inline(always)]
    pub(super) fn place(&mut self, index: u32, placed: &Placed) {
        let item = &mut self.items[index as usize];
        item.affine = placed.affine;
        item.set_axes_flags(placed.axes);
        if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
            clips::place(self.clips, item);
        }
        let is_clipped = self.clips[item.graphic_clip() as usize].first_to_test != NO_CLIP;
        item.flags = item.flags & !flag::CLIPPED | flag::when(is_clipped, flag::CLIPPED);
        self.local_bounds[index as usize] = placed.local_bounds;
    }

    /// Brings along the descendants of a node that has moved, or `HAS_TURNED`, within its space.
    ///
    /// Most nodes are only offset from their parents. After a turn those take `top`'s axes as they
    /// are, and the rest are left to the transform kernel.
    #[inline(always)]
    pub(super) fn follow<const HAS_TURNED: bool>(&mut self, slots: &mut [Slot], top: u32) {
        let item = self.items[top as usize];
        let cull = self.culls[item.space as usize];
        let (stops, done) = match HAS_TURNED {
            true => (
                kind::STARTS_SPACE | kind::OWN_AXES,
                dirty::POSITION | dirty::AXES,
            ),
            false => (kind::STARTS_SPACE, dirty::POSITION),
        };
        // Collapsed axes may be infinite, which even an identity changes.
        let stops_all = HAS_TURNED && item.has(flag::COLLAPSED);
        let mut index = slots[top as usize].first_child;
        while index != NONE {
            let slot = &mut slots[index as usize];
            let mut child = NONE;
            if slot.is(stops) | stops_all {
                self.left.push(index);
            } else {
                slot.dirty &= !done;
                if HAS_TURNED {
                    let origin = self.items[slot.parent as usize].affine.origin;
                    let parent = Affine2 {
                        origin,
                        ..item.affine
                    };
                    let rect = &self.rects[index as usize];
                    let placed = Placed {
                        affine: Affine2 {
                            origin: parent.point(slot.position.into()),
                            ..parent
                        },
                        local_bounds: if rect.min.x <= rect.max.x {
                            local_bounds(&parent, rect)
                        } else {
                            Rect::EMPTY
                        },
                        axes: item.axes_flags(),
                    };
                    self.place(index, &placed);
                } else {
                    self.shift(index, slot);
                }
                self.write_within(&cull, index, false);
                child = slot.first_child;
            }
            index = if child == NONE {
                skip_within(slots, index, top)
            } else {
                child
            };
        }
    }
}

/// The box that the BVH holds for an item.
#[inline(always)]
pub(super) fn indexed_box(
    item: &Item,
    local_bounds: &Rect,
    clips: &[ClipNode],
    cull: &Rect,
) -> Rect {
    if item.has(flag::HIDDEN) {
        return Rect::EMPTY;
    }
    let clip = &clips[item.graphic_clip() as usize].clip_box;
    clipped_box(local_bounds, item.affine.origin, clip, cull)
}
