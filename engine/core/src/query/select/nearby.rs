//! From an area of the screen to the graphics that may be hit in it.

use fearless_simd::Simd;

use crate::bvh::frustum::Seen;
use crate::bvh::kernel::Touching;
use crate::bvh::{Traversal, root_of};
use crate::geometry::{PackedCamera, Rect, part_under};
use crate::packed::{Item, OVERLAYS, Packed, SHARED, Space, screen_tree, world_tree};
use crate::query::Context;
use crate::simd::dispatch;

use crate::types::NONE;

#[derive(Clone, Default)]
pub(super) struct Nearby {
    traversal: Traversal,
    spaces: Vec<u32>,
}

impl Nearby {
    /// Finds the spaces that have graphics in an area, under one camera or else on the overlays.
    #[inline(always)]
    fn find_spaces<S: Simd>(
        &mut self,
        simd: S,
        packed: &Packed<'_>,
        camera: Option<&PackedCamera>,
        area: &Rect,
    ) {
        self.spaces.clear();
        let screens = packed.screens().uncounted();
        let worlds = packed.worlds().uncounted();
        let flat = camera.map_or(OVERLAYS, |it| screen_tree(it.index));
        let flat = root_of(packed.screen_roots(), flat);
        self.spaces.extend(
            self.traversal
                .find(screens, flat, &Touching::rect(simd, *area)),
        );
        if let Some(camera) = camera {
            for tree in [world_tree(camera.index, false), SHARED] {
                let root = root_of(packed.world_roots(), tree);
                if root.height > 0 {
                    let seen = Seen::between(simd, camera.sides(&camera.viewport.cut(area)));
                    self.spaces.extend(self.traversal.find(worlds, root, &seen));
                }
            }
            let space = |index: u32| packed.spaces.get(index as usize);
            self.spaces
                .retain(|&it| space(it).is_some_and(|it| it.nth_of(camera.index).is_some()));
        }
        // Only damaged data leads to a space twice.
        let mut visited = 0;
        while let Some(&index) = self.spaces.get(visited)
            && self.spaces.len() < packed.spaces.len()
        {
            visited += 1;
            if let Some(space) = packed
                .spaces
                .get(index as usize)
                .filter(|it| it.nested.height > 0)
            {
                let points = points_under(packed, space, area);
                self.spaces.extend(self.traversal.find(
                    screens,
                    space.nested,
                    &Touching::rect(simd, points),
                ));
            }
        }
    }

    /// Gives `each` the items of a space whose boxes may show in an area, space by space, with the
    /// state as the space's camera sees it. A space comes once for each of its cameras.
    #[inline]
    pub(super) fn visit(
        &mut self,
        cx: Context<'_>,
        display: u32,
        area: &Rect,
        mut each: impl FnMut(&Packed<'_>, &Space, &[u32]),
    ) {
        let shows = |it: &&PackedCamera| it.display == display && !it.viewport.cut(area).is_empty();
        let cameras = cx.packed.cameras().iter().filter(shows).map(Some);
        for camera in [None].into_iter().chain(cameras) {
            let packed = &cx.packed.through(camera.map_or(NONE, |it| it.index));
            self.visit_through(Context { packed, ..cx }, camera, display, area, &mut each);
        }
    }

    #[inline(always)]
    fn visit_through(
        &mut self,
        cx: Context<'_>,
        camera: Option<&PackedCamera>,
        display: u32,
        area: &Rect,
        each: &mut impl FnMut(&Packed<'_>, &Space, &[u32]),
    ) {
        let packed = cx.packed;
        dispatch!(cx.level.0, simd => self.find_spaces(simd, packed, camera, area));
        for &space in &self.spaces {
            let Some(space) = packed.spaces.get(space as usize) else {
                continue;
            };
            let (shown_on, window) = packed.window(space);
            // A search may take a graphic that only touches the window.
            let pixels = window.widened().grown(1e-6, 1.0 / 16.0).rounded().cut(area);
            let is_collapsed = packed.is_collapsed(space);
            if shown_on != display || pixels.is_empty() || is_collapsed || space.tree.height == 0 {
                continue;
            }
            let points = if packed.top_surface(space).is_curved() {
                let to_pixels = |part: &Rect| packed.screen_box(space, &part.unrounded());
                part_under(&space.content, &pixels, to_pixels)
            } else {
                points_under(packed, space, &pixels)
            };
            let graphics = packed.graphics.uncounted();
            let found = dispatch!(cx.level.0, simd => {
                self.traversal.find(graphics, space.tree, &Touching::rect(simd, points))
            });
            if !found.is_empty() {
                each(packed, space, found);
            }
        }
    }
}

/// Those of some items that are on the query's layers.
#[inline(always)]
pub(super) fn shown<'a>(cx: Context<'a>, items: &[u32]) -> impl Iterator<Item = (u32, &'a Item)> {
    let item = move |&index: &u32| Some((index, cx.packed.items.get(index as usize)?));
    items
        .iter()
        .filter_map(item)
        .filter(move |it| it.1.is_on(cx.layers))
}

/// A box around the points of a flat space under some pixels. At the end of the range of `f32`,
/// those have lost their margin and bound nothing.
#[inline(always)]
fn points_under(packed: &Packed<'_>, space: &Space, pixels: &Rect) -> Rect {
    let has_margin = Rect::FINITE.surrounds(pixels.min) & Rect::FINITE.surrounds(pixels.max);
    let points = packed.footprint(space, pixels).filter(|_| has_margin);
    points.unwrap_or(Rect::FINITE)
}
