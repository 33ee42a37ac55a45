//! Most graphics in a marquee or lasso are settled by their boxes, and most others by their
//! outlines. A search would say the same.

use super::overlap::Overlap;
use crate::geometry::{Affine2, DRect};
use crate::packed::{Item, NO_CLIP, Packed, Space, flag};
use crate::select::Region;
use crate::tuning::OUTER_CLIPS;

/// A box around the pixels of an item that is in a BVH.
#[inline(always)]
fn pixels_of(map: &Affine2, item: &Item) -> DRect {
    let bounds = item.bounds.widened().grown(f32::EPSILON.into(), 1e-44);
    map.axes.bounds(&bounds).shifted(map.origin)
}

/// The same for an item of any space. `map` is the space's [`Packed::flat_map`].
#[inline(always)]
pub(super) fn pixels_in(
    packed: &Packed<'_>,
    space: &Space,
    map: Option<&Affine2>,
    item: &Item,
) -> DRect {
    match map {
        Some(map) => pixels_of(map, item),
        None => packed
            .screen_box(space, &item.bounds.unrounded())
            .unrounded(),
    }
}

/// A box of the points that stay in `bounds` when they are rounded to `f32`.
#[inline(always)]
fn shrunk(bounds: &DRect) -> DRect {
    bounds.grown(-f64::from(f32::EPSILON), -1e-44)
}

/// What the graphics of a space that lies flat on the screen have in common.
pub(super) struct Shortcut {
    pub(super) map: Affine2,
    /// Where a graphic's own box and shape decide whether it is taken. It may be empty.
    pub(super) clear: DRect,
    /// Items with any of these flags need a search.
    doubtful: u32,
}

impl Shortcut {
    pub(super) fn new(packed: &Packed<'_>, space: &Space) -> Option<Self> {
        let (map, top) = (packed.flat_map(space)?, packed.top_surface(space));
        let is_in_range = packed
            .camera_of(space)
            .is_none_or(|it| it.always_reaches(top.gap));
        let may_be_blocked = space.listens != 0 && packed.summary.blockers > 0;
        let mut clear = packed.window(space).1.widened();
        if !is_in_range || may_be_blocked {
            clear = DRect::EMPTY;
        }
        for (nth, link) in packed.outer_clips(space).enumerate().take(OUTER_CLIPS + 1) {
            let plain = link
                .filter(|_| nth < OUTER_CLIPS)
                .and_then(|(clip, outer)| {
                    let clip = &packed.clips()[clip as usize];
                    let map = packed.flat_map(outer).filter(|it| it.axes.is_upright())?;
                    (clip.first_to_test == NO_CLIP).then(|| shrunk(&map.bounds(&clip.clip_box)))
                });
            clear = plain.map_or(DRect::EMPTY, |it| it.cut(&clear));
        }
        let missed = flag::missed_from(map.axes.determinant() > 0.0);
        Some(Self {
            map,
            clear,
            doubtful: missed | flag::CLIPPED | flag::FILTERED,
        })
    }

    /// The pixels at which a pointer is sure to hit an item, whatever is above it. Few items that
    /// are turned or are not convex have any.
    #[inline(always)]
    pub(super) fn core(&self, packed: &Packed<'_>, index: u32, item: &Item) -> Option<DRect> {
        if item.has(self.doubtful | flag::TURNED) || !self.map.axes.is_upright() {
            return None;
        }
        let mut core = item.bounds.widened();
        if item.has(flag::DETAILED) {
            let figure = packed.figure_of(index, item).filter(|it| !it.has_alpha)?;
            core = core.cut(&item.affine(packed.axes(), index).bounds(&figure.core()));
        }
        // The box has been rounded in its space, and a pointer is rounded on the screen.
        let pixels = self
            .map
            .axes
            .bounds(&shrunk(&core))
            .shifted(self.map.origin);
        Some(shrunk(&pixels).cut(&self.clear))
    }

    /// Whether a region takes an item; `None` if only a search can tell. Unless `is_bare`, the item
    /// may be covered.
    #[inline(always)]
    pub(super) fn settle(
        &self,
        packed: &Packed<'_>,
        region: &Region<'_>,
        (index, item): (u32, &Item),
        is_bare: bool,
    ) -> Option<bool> {
        let pixels = pixels_of(&self.map, item);
        let is_inside = region.holds_box(&pixels);
        if is_inside == Some(false) {
            return is_inside;
        }
        let clip_box = &packed.clips().get(item.graphic_clip() as usize)?.clip_box;
        let is_whole = clip_box.holds(&item.bounds.widened().grown(f32::EPSILON.into(), 1e-44));
        let is_sure = is_bare && !item.has(self.doubtful);
        if is_inside.is_some() && is_whole {
            if !is_sure {
                return None;
            } else if self.clear.holds(&pixels) && !item.has(flag::MAY_BE_VOID) {
                return Some(true);
            }
        }
        // A plain rect fills its box, so any overlap will do.
        if !item.has(flag::NEEDS_TEST)
            && (region.lasso.is_none() || is_inside.is_some())
            && !region.wholly_inside
            && let Some(core) = self.core(packed, index, item)
            && let DRect { min, max } = core.cut(&region.bounds)
            && min.x < max.x
            && min.y < max.y
        {
            return is_sure.then_some(true);
        }
        let clear = match (is_sure, is_whole) {
            (true, true) => self.clear,
            (true, false) if self.map.axes.is_upright() => {
                self.map.bounds(clip_box).cut(&self.clear)
            }
            _ => DRect::EMPTY,
        };
        self.by_outline(packed, region, (index, item), clear)
    }

    #[inline(never)]
    fn by_outline(
        &self,
        packed: &Packed<'_>,
        region: &Region<'_>,
        (index, item): (u32, &Item),
        clear: DRect,
    ) -> Option<bool> {
        let figure = packed.figure_of(index, item)?;
        let map = self.map.then(&item.affine(packed.axes(), index));
        if region.wholly_inside && Overlap::find(&figure, &map, region, false, DRect::ALL)? {
            return Some(false);
        }
        let clear = if figure.has_alpha {
            DRect::EMPTY
        } else {
            clear
        };
        Overlap::find(&figure, &map, region, true, clear)
    }
}
