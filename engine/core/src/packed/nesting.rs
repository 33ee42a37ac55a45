//! Points and boxes between a nested space and the surface that it lies on.
//!
//! A nested space knows only how it lies in its parent, so moving one changes no other. What needs
//! the whole way goes through each space in turn.

use ultraviolet::{DVec2, Vec2};

use super::{Item, NO_CLIP, Packed, Space};
use crate::geometry::{Affine2, DRect, PackedCamera, PlaneHit, ProjectedPointer, Rect, Surface};
use crate::types::{MAX_NESTING, NONE};

/// A node has at most a space, a clip and a mask, so only damaged data takes more steps than this
/// to walk up.
pub(crate) const LONGEST_CHAIN: usize = 3 * MAX_NESTING;

impl<'a> Packed<'a> {
    /// The surface that pointers meet on their way to a space.
    #[inline(always)]
    pub(crate) fn top_surface<'s>(&'s self, space: &'s Space) -> &'s Surface {
        &self.spaces.get(space.top as usize).unwrap_or(space).surface
    }

    /// The same state, in which each space that `camera` shows is seen through it.
    #[inline]
    pub(crate) fn through(&self, camera: u32) -> Self {
        Self {
            asking: camera,
            ..*self
        }
    }

    /// The camera that a space is seen through: its first, unless [`through`](Self::through) has
    /// picked another.
    #[inline(always)]
    pub(crate) fn camera_of(&self, space: &Space) -> Option<&'a PackedCamera> {
        self.picked_camera(space)
            .or_else(|| self.cameras().get(space.camera as usize))
    }

    #[inline(always)]
    pub(crate) fn picked_camera(&self, space: &Space) -> Option<&'a PackedCamera> {
        let is_picked = self.asking != NONE && space.nth_of(self.asking).is_some();
        is_picked.then(|| self.cameras().get(self.asking as usize))?
    }

    /// The camera that a pointer or ray sees a space through.
    #[inline(always)]
    pub(crate) fn camera_for(
        &self,
        space: &Space,
        projected: &ProjectedPointer,
    ) -> Option<&'a PackedCamera> {
        let cameras = self.cameras();
        (cameras.get(projected.camera as usize)).or_else(|| cameras.get(space.camera as usize))
    }

    /// Where a pointer meets a space that is not nested.
    #[inline(always)]
    pub(super) fn meet_top(&self, top: &Space, projected: &ProjectedPointer) -> Option<PlaneHit> {
        let camera = top
            .surface
            .as_billboard()
            .and_then(|_| self.camera_for(top, projected));
        top.surface.facing(camera).intersect(projected)
    }

    /// The nested spaces on the way from `space` up to its surface.
    #[inline(always)]
    pub(crate) fn nesting<'s>(&'s self, space: &'s Space) -> impl Iterator<Item = &'s Surface> {
        let mut below = space;
        let step = move || {
            let parent = self.spaces.get(below.parent as usize)?;
            Some(&std::mem::replace(&mut below, parent).surface)
        };
        std::iter::from_fn(step).take(MAX_NESTING)
    }

    /// Whether a space or one above it spans no plane.
    #[inline(always)]
    pub(crate) fn is_collapsed(&self, space: &Space) -> bool {
        self.top_surface(space).is_collapsed() || self.nesting(space).any(Surface::is_collapsed)
    }

    /// The innermost clip of each space above `space` that has one, and that space; `None` at a
    /// damaged link.
    pub(crate) fn outer_clips<'s>(
        &'s self,
        space: &'s Space,
    ) -> impl Iterator<Item = Option<(u32, &'s Space)>> {
        let link = move |space: &Space| {
            let outer = || {
                self.clips()
                    .get(space.outer_clip as usize)
                    .and(self.spaces.get(space.outer_space as usize))
            };
            (space.outer_clip != NO_CLIP).then(|| outer().map(|outer| (space.outer_clip, outer)))
        };
        std::iter::successors(link(space), move |above| link(above.as_ref()?.1)).take(LONGEST_CHAIN)
    }

    /// Starts with what `top` makes of a space's surface, and takes that down through `enter`.
    #[inline(always)]
    pub(crate) fn descend<T>(
        &self,
        space: &Space,
        top: impl Fn(&Space) -> Option<T>,
        enter: impl Fn(&Space, T) -> Option<T>,
    ) -> Option<T> {
        fn from_above<T>(
            spaces: &[Space],
            space: &Space,
            steps: usize,
            top: &impl Fn(&Space) -> Option<T>,
            enter: &impl Fn(&Space, T) -> Option<T>,
        ) -> Option<T> {
            match spaces.get(space.parent as usize) {
                None => top(space),
                Some(parent) => enter(
                    space,
                    from_above(spaces, parent, steps.checked_sub(1)?, top, enter)?,
                ),
            }
        }
        match self.spaces.get(space.parent as usize) {
            None => top(space),
            Some(parent) if parent.parent == NONE => enter(space, top(parent)?),
            Some(_) => from_above(self.spaces, space, MAX_NESTING, &top, &enter),
        }
    }

    /// Where a pointer meets a space, from either side and at any distance.
    #[inline]
    pub(crate) fn intersect(
        &self,
        space: &Space,
        projected: &ProjectedPointer,
    ) -> Option<PlaneHit> {
        self.descend(
            space,
            |top| self.meet_top(top, projected),
            |nested, above| nested.surface.enter(above),
        )
    }

    /// The point under a pixel, for a space that is on the screen and not collapsed.
    #[inline(always)]
    pub(crate) fn point_under(&self, space: &Space, at: Vec2) -> DVec2 {
        let top = |top: &Space| Some(top.surface.point_under(at));
        let enter = |nested: &Space, above| Some(nested.surface.map.to_local(above));
        self.descend(space, top, enter).unwrap_or_default()
    }

    /// A box around the points at which the pointers in a box of the screen meet a space; `None`
    /// where nothing is sure.
    #[inline(always)]
    pub(crate) fn footprint(&self, space: &Space, pixels: &Rect) -> Option<Rect> {
        let is_in_range = |it: &DRect| DRect::IN_RANGE.holds(it);
        let top = |top: &Space| {
            top.surface
                .footprint(self.camera_of(top), pixels)
                .filter(is_in_range)
        };
        let enter = |Space { surface, .. }: &Space, above: DRect| {
            let points = DRect::around(above.corners().map(|at| surface.map.to_local(at)));
            points.filter(|it| is_in_range(it) && !surface.is_collapsed())
        };
        self.descend(space, top, enter).map(|it| it.rounded())
    }

    /// A box around every pixel whose ray meets a box of a space beyond the near plane.
    #[inline]
    pub(crate) fn screen_box(&self, space: &Space, bounds: &DRect) -> Rect {
        let bounds = self
            .nesting(space)
            .fold(*bounds, |bounds, it| it.enclose(&bounds));
        self.top_surface(space)
            .screen_box(self.camera_of(space), &bounds)
    }

    /// Whether an odd number of the spaces on the way up to a space's surface flip it over.
    pub(crate) fn is_flipped(&self, space: &Space) -> bool {
        self.nesting(space)
            .fold(false, |flips, it| flips ^ (it.front == 0))
    }

    /// From a space to the screen, if it lies flat there.
    #[inline(always)]
    pub(crate) fn flat_map(&self, space: &Space) -> Option<Affine2> {
        let top = self.top_surface(space);
        let nested = self
            .nesting(space)
            .fold(Affine2::IDENTITY, |below, it| it.map.then(&below));
        Some(top.map.then(&nested)).filter(|it| top.is_on_screen() && !it.axes.is_collapsed())
    }

    /// From an item's node to the space of its surface.
    pub(crate) fn to_surface(self, index: u32, item: &Item, space: &Space) -> Affine2 {
        let own = item.affine(self.axes(), index);
        self.nesting(space)
            .fold(own, |below, it| it.map.then(&below))
    }
}
