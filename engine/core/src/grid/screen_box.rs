//! An item's box in screen pixels, exact to the last bit, and the part of it where no further test
//! is needed.

use ultraviolet::Vec2;

use crate::geometry::{Rect, Surface, greater, lesser, pixels_over, region_under};
use crate::packed::{Detail, Item, NO_CLIP, Packed, Space, first_to_test, flag};
use crate::simd::tile::entry;
use crate::types::{MAX_NESTING, NONE};

#[derive(Clone, Copy, PartialEq)]
#[repr(align(32))]
pub(crate) struct ScreenBox {
    pub(crate) bounds: Rect,
    /// Two bands, one for each axis. A point in `bounds` whose x or whose y is in its band is a
    /// hit.
    ///
    /// Rounded buttons, panels and clips are everywhere, and these bands cross them clear of their
    /// corners.
    pub(super) inner: Rect,
}

impl ScreenBox {
    pub(super) const NONE: Self = Self {
        bounds: Rect::EMPTY,
        inner: Rect::EMPTY,
    };

    #[inline(always)]
    pub(crate) fn is_clear_at(&self, Vec2 { x, y }: Vec2) -> bool {
        let Rect { min, max } = self.inner;
        ((min.x <= x) & (x <= max.x)) | ((min.y <= y) & (y <= max.y))
    }

    fn cut(&self, by: &Self) -> Self {
        Self {
            bounds: by.bounds.cut(&self.bounds),
            inner: common_bands(&self.inner, &by.inner),
        }
    }
}

/// How a space reaches the screen.
#[derive(Clone, Copy)]
pub(super) struct SpaceMap {
    surface: Surface,
    /// Empty if the grid does not hold the space.
    window: Rect,
    /// What the clips above the space leave of the window, and where they surely let pointers in.
    clipped: ScreenBox,
    /// Whether those clips let in all of `clipped.bounds`.
    is_exact: bool,
    /// A box around every point of the space at which a graphic can be on the screen.
    pub(super) region: Rect,
    pub(super) display: u8,
    is_mapped: bool,
    /// It is in `Grid::stale_spaces`.
    pub(super) is_queued: bool,
}

impl SpaceMap {
    /// `others` has the maps of the first spaces, if any, which spare it a walk over their clips.
    pub(super) fn new(
        packed: &Packed<'_>,
        space: &Space,
        holds_cameras: bool,
        others: &[Self],
    ) -> Self {
        let (display, window) = packed.window(space);
        let is_held = space.surface.is_on_screen()
            && (space.camera == NONE || holds_cameras)
            && display <= u8::MAX.into();
        let window = if is_held {
            window.cut(&Rect::FINITE)
        } else {
            Rect::EMPTY
        };
        let (mut clipped, is_exact) = outer_clips(packed, space, |outer| {
            let map = others.get(outer as usize)?;
            (!map.is_queued && map.window == window).then_some((map.clipped, map.is_exact))
        });
        clipped.bounds = clipped.bounds.cut(&window);
        Self {
            surface: space.surface,
            window,
            clipped,
            is_exact,
            region: region_under(
                &space.surface,
                if space.has_unmaskable != 0 {
                    &window
                } else {
                    &clipped.bounds
                },
            ),
            display: display as u8,
            is_mapped: space.camera != NONE || !space.surface.is_screen(),
            is_queued: false,
        }
    }

    /// Whether both give every item the same box.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let parts = |map: &Self| {
            (
                map.window,
                map.clipped,
                map.is_exact,
                map.display,
                map.is_mapped,
            )
        };
        parts(self) == parts(other) && self.surface.maps_pixels_as(&other.surface)
    }

    /// An item's pixels, and whether they are exactly those where its box is met.
    #[inline(always)]
    pub(super) fn bounds_of(&self, packed: &Packed<'_>, index: u32, item: &Item) -> (Rect, bool) {
        if self.window.is_empty() || item.has(flag::missed_from(self.surface.front != 0)) {
            return (Rect::EMPTY, true);
        }
        let mut bounds = packed.box_of(index, item);
        // Mapping is slow, and most of a long list is out of sight.
        if self.is_mapped && bounds.cut(&self.region).is_empty() {
            bounds = Rect::EMPTY;
        }
        let (pixels, is_exact) = pixels_over(&self.surface, &bounds);
        (
            pixels.cut(if item.has(flag::MASKABLE) {
                &self.clipped.bounds
            } else {
                &self.window
            }),
            is_exact,
        )
    }

    /// An item's box, and the flags of its entries.
    #[inline(always)]
    pub(super) fn box_of(&self, packed: &Packed<'_>, index: u32, item: &Item) -> (ScreenBox, u32) {
        let (bounds, is_exact) = self.bounds_of(packed, index, item);
        let mapped = flag::when(self.is_mapped, entry::MAPPED);
        let is_outer_exact = self.is_exact || !item.has(flag::MASKABLE);
        if bounds.is_empty() || (is_exact && is_outer_exact && !item.has(flag::NEEDS_TEST)) {
            return (
                ScreenBox {
                    bounds,
                    inner: Rect::ALL,
                },
                mapped,
            );
        }
        let mut inner = Rect::EMPTY;
        if is_exact && !item.has(flag::FILTERED | flag::TURNED) {
            inner = bands_on_screen(&self.surface, &item_bands(packed, index, item));
            if item.has(flag::MASKABLE) {
                inner = common_bands(&inner, &self.clipped.inner);
            }
        }
        let loose = flag::when(
            !(is_exact && is_outer_exact) || item.has(flag::FILTERED),
            entry::LOOSE,
        );
        (ScreenBox { bounds, inner }, mapped | loose | entry::UNSURE)
    }
}

/// What the clips above a space let in, in pixels, and whether they let in all of its bounds.
/// `known` may have that answer for a space further out.
fn outer_clips<'a>(
    packed: &Packed<'a>,
    mut space: &'a Space,
    known: impl Fn(u32) -> Option<(ScreenBox, bool)>,
) -> (ScreenBox, bool) {
    let mut opening = ScreenBox {
        bounds: Rect::ALL,
        inner: Rect::ALL,
    };
    let mut is_exact = true;
    for _ in 0..MAX_NESTING {
        let clip = packed
            .clips()
            .get(space.outer_clip as usize)
            .filter(|_| space.outer_clip != NO_CLIP);
        let (Some(clip), Some(outer)) = (clip, packed.spaces.get(space.outer_space as usize))
        else {
            break;
        };
        let surface = &outer.surface;
        let (pixels, is_box) = if surface.is_on_screen() {
            pixels_over(surface, &clip.clip_box)
        } else {
            (Rect::ALL, false)
        };
        let bands = if is_box {
            bands_on_screen(surface, &clip_bands(packed, space.outer_clip))
        } else {
            Rect::EMPTY
        };
        opening = opening.cut(&ScreenBox {
            bounds: pixels,
            inner: bands,
        });
        is_exact &= is_box && clip.first_to_test == NO_CLIP;
        if let Some((rest, is_rest_exact)) = known(space.outer_space) {
            return (opening.cut(&rest), is_exact && is_rest_exact);
        }
        space = outer;
    }
    (opening, is_exact)
}

/// An item's `ScreenBox::inner` bands, in its space and cut by the clips there.
fn item_bands(packed: &Packed<'_>, index: u32, item: &Item) -> Rect {
    let Some(rect) = packed.rects().get(index as usize) else {
        return Rect::EMPTY;
    };
    let own = area_bands(
        packed,
        item,
        rect,
        if item.has(flag::DETAILED) {
            item.detail
        } else {
            NONE
        },
    );
    if item.has(flag::CLIPPED) {
        common_bands(&own, &clip_bands(packed, item.clip))
    } else {
        own
    }
}

/// The bands common to a clip and those above it in its space.
fn clip_bands(packed: &Packed<'_>, mut inner: u32) -> Rect {
    let clips = packed.clips();
    let mut bands = Rect::ALL;
    for _ in 0..MAX_NESTING {
        let next = first_to_test(clips, inner);
        if next == NO_CLIP {
            return bands;
        }
        let Some(clip) = clips.get(next as usize).filter(|clip| clip.inverted == 0) else {
            break;
        };
        let Some(owner) = packed.items.get(clip.node as usize) else {
            break;
        };
        bands = common_bands(&bands, &area_bands(packed, owner, &clip.rect, clip.detail));
        inner = clip.outer;
    }
    Rect::EMPTY
}

fn area_bands(packed: &Packed<'_>, item: &Item, rect: &Rect, detail: u32) -> Rect {
    if item.has(flag::TURNED) {
        return Rect::EMPTY;
    }
    let Some(detail) = packed.details().get(detail as usize) else {
        return Rect::ALL;
    };
    if detail.outline != Detail::ROUNDED || detail.texture != NONE {
        return Rect::EMPTY;
    }
    let Rect { min, max } = item.local_bounds(rect);
    let origin = item.affine.origin;
    let radius = detail.radii.into_iter().fold(0.0, greater);
    let margin = (min.abs() + max.abs() + origin.abs()) * 1e-5 + Vec2::broadcast(1e-3);
    let inset = (item.affine.x + item.affine.y).abs() * radius + margin;
    let bands = Rect {
        min: origin + min + inset,
        max: origin + max - inset,
    };
    if bands.to_array().iter().any(|side| side.is_nan()) {
        Rect::EMPTY
    } else {
        bands
    }
}

/// Unlike `Rect::cut`, it keeps one band where the other is left empty.
fn common_bands(a: &Rect, b: &Rect) -> Rect {
    Rect::new([
        greater(a.min.x, b.min.x),
        greater(a.min.y, b.min.y),
        lesser(a.max.x, b.max.x),
        lesser(a.max.y, b.max.y),
    ])
}

/// Maps bands from an upright surface's space to pixels.
fn bands_on_screen(surface: &Surface, bands: &Rect) -> Rect {
    if surface.is_screen() || *bands == Rect::ALL {
        return *bands;
    }
    let Some([(screen_axis_of_x, _), _]) = surface.upright_axes() else {
        return Rect::EMPTY;
    };
    let along_x = Rect::new([bands.min.x, f32::MIN, bands.max.x, f32::MAX]);
    let along_y = Rect::new([f32::MIN, bands.min.y, f32::MAX, bands.max.y]);
    let mapped = [along_x, along_y].map(|band| pixels_over(surface, &band.cut(&Rect::FINITE)).0);
    let (x, y) = (mapped[screen_axis_of_x], mapped[1 - screen_axis_of_x]);
    Rect::new([x.min.x, y.min.y, x.max.x, y.max.y])
}
