//! The exact test on packed records, one pointer and one item at a time: all that a graphic's box
//! does not decide.

use std::hint::select_unpredictable;

use ultraviolet::{DVec2, Vec2};

use super::order::{Class, SortKey};
use super::{ClipNode, Detail, Item, NO_CLIP, Packed, Space, flag};
use crate::geometry::{
    DRect, Outline, PlaneHit, ProjectedPointer, Rect, Texels, clamp_into, narrow2, round2, widen2,
};
use crate::path::EdgeTree;
use crate::tuning::CLIP_CHAIN;
use crate::types::{Candidate, Hit, MAX_NESTING, NONE, Pointer};

/// A node has at most a space, a clip and a mask, so only damaged data takes more steps than this
/// to walk up.
pub(crate) const LONGEST_CHAIN: usize = 3 * MAX_NESTING;

/// Where a pointer passes through a space.
#[derive(Clone, Copy, Default)]
pub(crate) struct Crossing {
    pub(crate) point: DVec2,
    /// The point as the indexes take it.
    pub(crate) rounded: Vec2,
    pub(crate) distance: f32,
    /// Items with any of these flags are missed here.
    pub(crate) missed_flags: u32,
}

impl Crossing {
    #[inline(always)]
    pub(crate) fn at(
        PlaneHit {
            point,
            distance,
            front,
        }: PlaneHit,
    ) -> Self {
        Self {
            point,
            rounded: round2(point),
            distance,
            missed_flags: flag::missed_from(front),
        }
    }

    /// For a space that has the screen's own coordinates.
    #[inline(always)]
    pub(crate) fn on_screen(pointer: &Pointer) -> Self {
        let rounded = pointer.at.into();
        Self {
            point: widen2(rounded),
            rounded,
            distance: 0.0,
            missed_flags: flag::missed_from(true),
        }
    }

    /// Whether an item's facing, masking and layer allow a hit.
    #[inline(always)]
    pub(crate) fn allows(&self, item: &Item, layers: u32) -> bool {
        !item.has(self.missed_flags) & item.is_on(layers)
    }

    /// Whether an item whose rounded box holds the point is a hit with no further test.
    #[inline(always)]
    pub(crate) fn is_sure_of(&self, item: &Item) -> bool {
        !item.has(flag::NEEDS_TEST) & item.bounds.surrounds(self.rounded)
    }
}

impl Space {
    /// Whether a point of its surface is among its graphics, in range and short of the host's
    /// physics.
    #[inline(always)]
    pub(crate) fn is_met_at(&self, projected: &ProjectedPointer, at: &PlaneHit) -> bool {
        self.content.contains(round2(at.point))
            & projected.reaches(at.distance)
            & projected.is_clear(at.distance)
    }
}

/// The first clip from `innermost` out that needs a test; `NONE` if the data is damaged.
#[inline(always)]
pub(crate) fn first_to_test(clips: &[ClipNode], innermost: u32) -> u32 {
    clips
        .get(innermost as usize)
        .map_or(NONE, |clip| clip.first_to_test)
}

impl<'a> Packed<'a> {
    /// An item and its space.
    #[inline(always)]
    pub(crate) fn locate(&self, index: u32) -> Option<(&'a Item, &'a Space)> {
        let item = self.items.get(index as usize)?;
        Some((item, self.spaces.get(item.space as usize)?))
    }

    #[inline(always)]
    pub(crate) fn hit(&self, index: u32, item: &Item, crossing: &Crossing) -> Hit {
        Hit {
            node: item.id(index),
            user: item.user,
            distance: crossing.distance,
            local: narrow2(self.local_point(index, item, crossing.point)).into(),
            pass_through: item.has(flag::PASS_THROUGH),
            through: 0,
        }
    }

    /// A space's class as one of its cameras sees it; for `NONE`, as a ray does.
    #[inline(always)]
    pub(crate) fn class_of(&self, space: &Space, camera: u32) -> Class {
        let is_other = self.summary.shared_spaces > 0 && camera != space.camera;
        match is_other
            .then(|| self.cameras().get(camera as usize))
            .flatten()
        {
            Some(camera) => space.class.with_camera_depth(camera.depth),
            None => space.class,
        }
    }

    /// What orders a hit that a query of this state has given.
    #[inline(always)]
    pub(crate) fn key_of(&self, hit: &Hit) -> Option<SortKey> {
        let (item, space) = self.locate(hit.node.index() as u32)?;
        let class = self.class_of(space, *space.cameras.get(usize::from(hit.through))?);
        Some(SortKey::new(
            self.summary,
            class,
            space.root,
            item.key,
            hit.distance,
        ))
    }

    /// A point of an item's space, in its own.
    #[inline(always)]
    pub(crate) fn local_point(&self, index: u32, item: &Item, point: DVec2) -> DVec2 {
        if item.has(flag::UNSCALED) {
            point - item.origin
        } else {
            item.affine(self.axes(), index).to_local(point)
        }
    }

    /// An item's shape and image; `NONE` for a plain rect.
    #[inline(always)]
    pub(crate) fn detail_of(&self, index: u32, item: &Item) -> u32 {
        let parts = self.parts().get(index as usize);
        select_unpredictable(
            item.has(flag::DETAILED),
            parts.map_or(NONE, |it| it.detail),
            NONE,
        )
    }

    #[inline(always)]
    pub(crate) fn is_on_display(&self, pointer: &Pointer) -> bool {
        let display = self.displays.get(pointer.display as usize);
        display.is_some_and(|&size| Rect::of_display(size).contains(pointer.at.into()))
    }

    /// The display that shows a space, and the part of it in which the space can be hit.
    #[inline(always)]
    pub(crate) fn window(&self, space: &Space) -> (u32, Rect) {
        match (
            self.camera_of(space),
            self.displays.get(space.display as usize),
        ) {
            (Some(camera), _) => (camera.display, camera.viewport),
            (None, size) => (
                space.display,
                size.map_or(Rect::EMPTY, |&size| Rect::of_display(size)),
            ),
        }
    }

    /// A pointer as a space's camera sees it.
    #[inline(always)]
    pub(crate) fn project_pointer(
        &self,
        space: &Space,
        pointer: &Pointer,
    ) -> Option<ProjectedPointer> {
        if space.camera == NONE {
            return Some(ProjectedPointer::flat(pointer));
        }
        self.camera_of(space)?.project_pointer(pointer)
    }

    /// `None` if nothing in the space can be hit.
    #[inline(always)]
    pub(crate) fn cross(&self, space: &Space, projected: &ProjectedPointer) -> Option<Crossing> {
        let top = |space: &Space| {
            let at = self.meet_top(space, projected)?;
            let mut crossing = Crossing::at(at);
            let counts = space.is_met_at(projected, &at)
                && (space.outer_clip == NO_CLIP
                    || self.apply_outer_clips(space, projected, &mut crossing));
            counts.then_some(crossing)
        };
        self.descend(space, top, |nested, above| self.enter(nested, &above))
    }

    /// [`cross`](Self::cross) for a nested space, from the crossing of its parent.
    #[inline(always)]
    pub(crate) fn enter(&self, space: &Space, above: &Crossing) -> Option<Crossing> {
        const SIDES: u32 = flag::MISSED_FROM_FRONT | flag::MISSED_FROM_BACK;
        let mut missed_flags = above.missed_flags ^ flag::when(space.surface.front == 0, SIDES);
        if space.outer_clip == NO_CLIP {
            missed_flags &= SIDES;
        } else if space.outer_space == space.parent {
            let admits = self.all_clips_admit(space.outer_clip, above.point);
            missed_flags |= flag::when(!admits, flag::MASKABLE);
        }
        let point = space.surface.map.to_local(above.point);
        let rounded = round2(point);
        let counts = space.content.contains(rounded)
            & !space.surface.is_collapsed()
            & ((missed_flags & flag::MASKABLE == 0) | (space.has_unmaskable != 0));
        counts.then_some(Crossing {
            point,
            rounded,
            distance: above.distance,
            missed_flags,
        })
    }

    /// [`cross`](Self::cross) for a space of an overlay, which needs no ray and has no range.
    #[inline(always)]
    pub(crate) fn cross_overlay(&self, space: &Space, pointer: &Pointer) -> Option<Crossing> {
        let surface = &space.surface;
        let mut crossing = Crossing::at(PlaneHit {
            point: surface.point_under(pointer.at.into()),
            distance: 0.0,
            front: surface.front != 0,
        });
        let counts = surface.is_on_screen()
            && space.content.contains(crossing.rounded)
            && (space.outer_clip == NO_CLIP
                || self.apply_outer_clips(space, &ProjectedPointer::flat(pointer), &mut crossing));
        counts.then_some(crossing)
    }

    /// If the clips above a space keep the pointer out, makes the crossing miss its maskable items.
    /// Says whether anything is left to hit.
    #[inline(always)]
    pub(crate) fn apply_outer_clips(
        &self,
        space: &Space,
        projected: &ProjectedPointer,
        crossing: &mut Crossing,
    ) -> bool {
        // Each is tested on its own plane. A pointer that misses the plane is outside.
        let admits = |(innermost, outer)| match self.intersect(outer, projected) {
            Some(at) => self.all_clips_admit(innermost, at.point),
            None => self.clips()[innermost as usize].bounded == 0,
        };
        if self.outer_clips(space).all(|link| link.is_some_and(admits)) {
            return true;
        }
        crossing.missed_flags |= flag::MASKABLE;
        space.has_unmaskable != 0
    }

    /// Tests a space's clips from `innermost` out.
    #[inline(always)]
    fn all_clips_admit(&self, innermost: u32, point: DVec2) -> bool {
        self.clips().get(innermost as usize).is_some_and(|clip| {
            clip.clip_box.contains(point)
                && (clip.first_to_test == NO_CLIP || self.clips_admit(innermost, point))
        })
    }

    /// Those of a space's clips, from `innermost` out, that their common box does not account for.
    #[inline(always)]
    pub(crate) fn clips_to_test(
        &self,
        innermost: u32,
    ) -> impl Iterator<Item = &'a ClipNode> + use<'a> {
        let clips = self.clips();
        let first_from = move |clip: u32| {
            let next = first_to_test(clips, clip);
            clips.get(next as usize).filter(|_| next != NO_CLIP)
        };
        // The last node of a chain may add both a clip and a mask.
        std::iter::successors(first_from(innermost), move |clip| first_from(clip.outer))
            .take(CLIP_CHAIN + 1)
    }

    /// Tests [`clips_to_test`](Self::clips_to_test).
    pub(crate) fn clips_admit(&self, innermost: u32, point: DVec2) -> bool {
        self.clips_to_test(innermost).all(|clip| {
            let is_inside = self.items.get(clip.node as usize).is_some_and(|item| {
                clip.local_bounds.shifted(item.origin).contains(point)
                    && self.area_holds(clip.node, item, &clip.rect, clip.detail, point)
            });
            is_inside != (clip.inverted != 0)
        })
    }

    /// Whether a rect of a node, with a shape and image unless `detail` is `NONE`, holds a point
    /// that is in its box.
    #[inline(always)]
    fn area_holds(&self, index: u32, item: &Item, rect: &DRect, detail: u32, point: DVec2) -> bool {
        let local = self.local_point(index, item, point);
        let in_rect = !item.has(flag::TURNED) | rect.contains(local);
        if detail == NONE {
            in_rect
        } else {
            in_rect && self.detail_holds(detail, rect, local)
        }
    }

    pub(crate) fn detail_holds(&self, detail: u32, rect: &DRect, local: DVec2) -> bool {
        let Some(detail) = self.details().get(detail as usize) else {
            return false;
        };
        let in_shape = match detail.outline {
            Detail::ELLIPSE => Outline::Ellipse.holds(rect, local),
            Detail::ROUNDED => Outline::Rounded(detail.radii).holds(rect, local),
            Detail::POLYGON => {
                Outline::Polygon(self.polygons().get(detail.list)).holds(rect, local)
            }
            Detail::EDGE_TREE => self.edges_hold(detail.list, rect, local),
            _ => true,
        };
        in_shape
            && self
                .texture_sizes()
                .get(detail.texture as usize)
                .is_none_or(|&size| {
                    detail.image.accepts(
                        Texels {
                            size,
                            alpha: self.texels().get(detail.texture),
                        },
                        local,
                    )
                })
    }

    fn edges_hold(&self, list: u32, rect: &DRect, local: DVec2) -> bool {
        let point = clamp_into(rect, local);
        EdgeTree::open(self.edge_trees().get(list)).is_some_and(|tree| tree.holds_point(point))
    }

    /// Whether an item is hit, given that the crossing allows it and is in its box.
    #[inline(always)]
    pub(crate) fn accepts(
        &self,
        index: u32,
        item: &Item,
        crossing: &Crossing,
        projected: &ProjectedPointer,
    ) -> bool {
        crossing.is_sure_of(item)
            || (self.area_and_clips_hold(index, item, crossing.point)
                && (!item.has(flag::FILTERED)
                    || self.filters_accept(index, item, crossing, projected)))
    }

    /// Whether an item's rect, shape and image, and the clips in its space, hold a point that is in
    /// its rounded box.
    pub(crate) fn area_and_clips_hold(&self, index: u32, item: &Item, point: DVec2) -> bool {
        let detail = self.detail_of(index, item);
        self.box_holds(index, item, point)
            && (self.rects().get(index as usize))
                .is_some_and(|rect| self.area_holds(index, item, rect, detail, point))
            && (!item.has(flag::CLIPPED) || self.clips_admit(item.clip, point))
    }

    /// Whether an item's box holds a point. Only on an edge does the rounded box leave a doubt.
    #[inline(always)]
    pub(crate) fn box_holds(&self, index: u32, item: &Item, point: DVec2) -> bool {
        let rounded = round2(point);
        item.bounds.surrounds(rounded)
            || (item.bounds.contains(rounded) && self.box_of(index, item).contains(point))
    }

    /// An item's box in its space, cut by its clips; empty if it cannot be hit.
    #[inline(always)]
    pub(crate) fn box_of(&self, index: u32, item: &Item) -> DRect {
        match (
            self.rects().get(index as usize),
            self.clips().get(item.graphic_clip() as usize),
        ) {
            (Some(rect), Some(clip)) if !item.has(flag::HIDDEN) => {
                let bounds = item.local_bounds(self.axes(), index, rect);
                bounds.shifted(item.origin).cut(&clip.clip_box)
            }
            _ => DRect::EMPTY,
        }
    }

    /// The whole test of one item, except for the window, the blockers and a nearer crossing.
    pub(crate) fn hit_on(&self, index: u32, pointer: &Pointer, layers: u32) -> Option<Crossing> {
        let (item, space) = self.locate(index)?;
        let projected = self.project_pointer(space, pointer)?;
        let test = |projected: &ProjectedPointer| {
            self.cross(space, projected).filter(|crossing| {
                crossing.allows(item, layers)
                    && item.bounds.contains(crossing.rounded)
                    && self.accepts(index, item, crossing, projected)
            })
        };
        match test(&projected) {
            None if self.top_surface(space).is_curved() => test(&projected.second_crossing()),
            first => first,
        }
    }

    #[inline(never)]
    pub(crate) fn filters_accept(
        &self,
        index: u32,
        item: &Item,
        crossing: &Crossing,
        projected: &ProjectedPointer,
    ) -> bool {
        let filters = self.filters();
        let innermost = self
            .parts()
            .get(index as usize)
            .map_or(NONE, |it| it.filter);
        std::iter::successors(filters.get(innermost as usize), |link| {
            filters.get(link.outer as usize)
        })
        .all(|link| {
            let local = self.meet(link.node, projected).map(|it| narrow2(it).into());
            let candidate = Candidate {
                hit: self.hit(index, item, crossing),
                at: projected.at.map(Into::into),
                local,
            };
            link.filter
                .as_ref()
                .is_none_or(|filter| filter.accepts(&candidate))
        })
    }

    /// Where a pointer meets an item's plane, in the item's own space.
    fn meet(&self, index: u32, projected: &ProjectedPointer) -> Option<DVec2> {
        let (item, space) = self.locate(index)?;
        let at = self.intersect(space, projected)?;
        (!item.has(flag::COLLAPSED)).then(|| self.local_point(index, item, at.point))
    }
}
