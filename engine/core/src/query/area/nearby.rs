//! From an area of the screen to the graphics that may be hit in it.

use fearless_simd::Simd;

use super::search::Field;
use crate::geometry::{Optics, Rect};
use crate::index::{Frontier, LANES};
use crate::pack::records::{Item, OPEN, OVERLAYS, Space, flag, screen_tree, world_tree};
use crate::pack::{Packed, root_of};
use crate::query::Context;
use crate::scene::tree::NONE;
use crate::simd::boxes::{Probe, Touching};
use crate::simd::frustum::Seen;
use crate::simd::{dispatch, set_bits};

/// A space, with what all its graphics have in common in one query.
pub(super) struct Sheet<'a> {
    pub(super) space: &'a Space,
    optics: Option<&'a Optics>,
    /// The pixels of the area in which the space can be hit, and those of them that the gates above it may leave.
    pixels: Rect,
    gated_pixels: Rect,
    /// Holds the points of the space under `pixels`.
    points: Rect,
    /// Items with any of these flags are missed all over the area.
    barred: u32,
    /// Whether the space's points are pixels of an overlay, with no gate above.
    is_bare: bool,
}

impl<'a> Sheet<'a> {
    /// `None` if nothing in the space can be hit in the area.
    fn new(field: &Field<'a>, area: &Rect, space: u32) -> Option<Self> {
        let packed = field.cx.packed;
        let space = packed.spaces.get(space as usize)?;
        let (optics, surface) = (packed.optics.get(space.camera as usize), &space.surface);
        let (display, window) = packed.window(space);
        let pixels = window.cut(area);
        let gated_pixels = packed
            .outer_gates(space)
            .fold(pixels, |pixels, link| match link {
                // In the world, a gate counts even behind the camera, where it has no box on the screen.
                Some((gate, outer)) if outer.surface.is_on_screen() => outer
                    .surface
                    .screen_box(None, &packed.gates[gate as usize].folded)
                    .cut(&pixels),
                _ => pixels,
            });
        let needed = if space.has_unmaskable != 0 {
            pixels
        } else {
            gated_pixels
        };
        if display != field.pointer.display || needed.is_empty() || surface.is_collapsed() {
            return None;
        }
        let footprint = surface.footprint(optics, &needed);
        let points = footprint.map_or(Rect::FINITE, |footprint| footprint.points);
        let barred = footprint.map_or(0, |footprint| flag::missed_from(footprint.front));
        let is_bare = optics.is_none() && surface.is_screen() && space.outer_gate == OPEN;
        Some(Self {
            space,
            optics,
            pixels,
            gated_pixels,
            points,
            barred,
            is_bare,
        })
    }

    #[inline]
    fn allows(&self, item: &Item, layers: u32) -> bool {
        !item.has(self.barred) && layers >> (item.flags & flag::LAYER) & 1 == 1
    }

    /// Holds every pixel of the area at which an item of this space is hit.
    #[inline]
    pub(super) fn pixels_of(&self, Boxed { bounds, .. }: &Boxed, item: &Item) -> Rect {
        if self.is_bare {
            return bounds.cut(&self.pixels);
        }
        let pixels = if item.has(flag::MASKABLE) {
            &self.gated_pixels
        } else {
            &self.pixels
        };
        self.space
            .surface
            .screen_box(self.optics, bounds)
            .cut(pixels)
    }

    /// Whether an item is sure to be hit all over its [`pixels_of`](Self::pixels_of).
    #[inline]
    pub(super) fn is_filled_by(&self, item: &Item) -> bool {
        self.is_bare & !item.has(flag::NEEDS_TEST)
    }

    pub(super) fn is_overlay(&self) -> bool {
        self.optics.is_none()
    }

    pub(super) fn shows_within(
        &self,
        packed: &Packed<'_>,
        index: u32,
        item: &Item,
        pixels: &Rect,
    ) -> bool {
        let rect = packed.rects.get(index as usize);
        rect.is_some_and(|rect| {
            self.space
                .surface
                .shows_within(self.optics, &item.affine, rect, pixels)
        })
    }
}

/// The spaces that have graphics in an area of a display.
#[derive(Clone, Default)]
pub(super) struct Spaces {
    frontier: Frontier,
    found: Vec<u32>,
}

impl Spaces {
    pub(super) fn find(&mut self, cx: Context<'_>, display: u32, area: &Rect) -> &[u32] {
        self.found.clear();
        dispatch!(cx.level.0, simd => self.gather(simd, cx.packed, display, area));
        &self.found
    }

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, packed: &Packed<'_>, display: u32, area: &Rect) {
        let (screens, worlds) = (packed.screens.uncounted(), packed.worlds.uncounted());
        let flat = Touching::rect(simd, *area);
        self.found.extend(self.frontier.find(
            screens,
            root_of(packed.screen_roots, OVERLAYS),
            &flat,
        ));
        for (camera, optics) in (0..NONE >> 1).zip(packed.optics) {
            let pixels = optics.viewport.cut(area);
            if optics.display != display || pixels.is_empty() {
                continue;
            }
            self.found.extend(self.frontier.find(
                screens,
                root_of(packed.screen_roots, screen_tree(camera)),
                &flat,
            ));
            let tilted = root_of(packed.world_roots, world_tree(camera, false));
            if tilted.height > 0 {
                self.found.extend(self.frontier.find(
                    worlds,
                    tilted,
                    &Seen::between(simd, optics.sides(&pixels)),
                ));
            }
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Nearby {
    spaces: Spaces,
    items: Items,
}

impl Nearby {
    /// Calls `each` with at least every graphic that is hit at a sample.
    #[inline]
    pub(super) fn visit(
        &mut self,
        field: &Field<'_>,
        mut each: impl FnMut(&Sheet<'_>, &Boxed, &Item),
    ) {
        let (cx, area) = (field.cx, field.lattice.extent);
        for &space in self.spaces.find(cx, field.pointer.display, &area) {
            let Some(sheet) = Sheet::new(field, &area, space) else {
                continue;
            };
            for boxed in self.items.find(cx, sheet.space, sheet.points) {
                let item = cx.packed.items.get(boxed.index as usize);
                if let Some(item) = item.filter(|item| sheet.allows(item, cx.layers)) {
                    each(&sheet, boxed, item);
                }
            }
        }
    }

    /// An item's [`Sheet::pixels_of`], if it is switched on and may be hit in the area.
    pub(super) fn find(&mut self, field: &Field<'_>, index: u32, item: &Item) -> Option<Rect> {
        let (cx, area) = (field.cx, field.lattice.extent);
        let sheet =
            Sheet::new(field, &area, item.space).filter(|sheet| sheet.allows(item, cx.layers))?;
        let corner = Some(cx.packed.box_of(index, item).cut(&Rect::FINITE).min)
            .filter(|it| it.x.is_finite())?;
        let at_corner = self.items.find(
            cx,
            sheet.space,
            Rect {
                min: corner,
                max: corner,
            },
        );
        at_corner
            .iter()
            .find(|boxed| boxed.index == index)
            .map(|boxed| sheet.pixels_of(boxed, item))
    }
}

/// An item's index, and its box in its space.
#[derive(Clone)]
pub(super) struct Boxed {
    pub(super) index: u32,
    bounds: Rect,
}

/// The items of a space whose boxes touch a rect.
#[derive(Clone, Default)]
struct Items {
    frontier: Frontier,
    found: Vec<Boxed>,
}

impl Items {
    fn find(&mut self, cx: Context<'_>, space: &Space, points: Rect) -> &[Boxed] {
        self.found.clear();
        dispatch!(cx.level.0, simd => self.gather(simd, cx.packed, space, points));
        &self.found
    }

    /// Copying a box from its leaf costs less than working it out from the item.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, packed: &Packed<'_>, space: &Space, points: Rect) {
        let probe = Touching::rect(simd, points);
        for &leaf in self
            .frontier
            .find_leaves(packed.graphics.uncounted(), space.tree, &probe)
        {
            let Some(block) = packed.graphics.blocks.get(leaf as usize) else {
                continue;
            };
            for lane in set_bits(probe.bits(block)) {
                let lane = lane % LANES;
                self.found.push(Boxed {
                    index: block.children[lane],
                    bounds: bytemuck::cast(block.bounds(lane)),
                });
            }
        }
    }
}
