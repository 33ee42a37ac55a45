//! Where a pointer passes through a space, and what the clips above that space let in.

use ultraviolet::{DVec2, Vec2};

use super::{Item, NO_CLIP, Packed, Space, flag};
use crate::geometry::{PlaneHit, ProjectedPointer, Rect, round2, widen2};
use crate::types::{NONE, Pointer};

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

impl Packed<'_> {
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

    /// For a space that is not nested. `None` if nothing in it can be hit.
    #[inline(always)]
    pub(crate) fn cross(&self, space: &Space, projected: &ProjectedPointer) -> Option<Crossing> {
        let at = self.meet_top(space, projected)?;
        let mut crossing = Crossing::at(at);
        let counts = space.is_met_at(projected, &at)
            && (space.outer_clip == NO_CLIP
                || self.apply_outer_clips(space, projected, &mut crossing));
        counts.then_some(crossing)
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
}
