//! An item's box in screen pixels, exact to the last bit, and the part of it where no further test
//! is needed.

use ultraviolet::{DVec2, Vec2};

use super::bucket::entry;
use crate::geometry::{Affine2, DRect, Rect, greater, lesser, pixels_over};
use crate::packed::{Detail, Item, NO_CLIP, Packed, Space, flag};
use crate::types::NONE;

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

/// From a space to the pixels of a window.
#[derive(Clone, Copy)]
struct ToPixels {
    window: Rect,
    /// The whole way in one step, which rounds a little otherwise than the pointers' way does.
    whole: Affine2,
    /// Whether every pixel of the window has a point in the space.
    is_sound: bool,
    /// Whether the pixels over a box of the space are a box too.
    is_upright: bool,
}

impl ToPixels {
    fn new(packed: &Packed<'_>, space: &Space, window: Rect) -> Self {
        let whole = packed
            .flat_map(space)
            .filter(|_| packed.footprint(space, &window).is_some());
        let mut surfaces = packed.nesting(space).chain([packed.top_surface(space)]);
        Self {
            window,
            whole: whole.unwrap_or(Affine2::IDENTITY),
            is_sound: whole.is_some(),
            is_upright: whole.is_some() && surfaces.all(|it| it.map.axes.is_upright()),
        }
    }

    /// The pixels over a box of an upright space. It is not empty along an axis unless the box is.
    #[inline(always)]
    fn over(&self, packed: &Packed<'_>, space: &Space, bounds: &DRect) -> Rect {
        if space.surface.is_screen() {
            return bounds.inward();
        }
        pixels_over(&self.whole, bounds, &self.window, |at| {
            packed.point_under(space, at)
        })
    }
}

/// How a space reaches the screen.
#[derive(Clone, Copy)]
pub(super) struct SpaceMap {
    /// Its window is empty if the grid does not hold the space.
    pixels: ToPixels,
    /// What the clips above the space leave of the window, and where they surely let pointers in.
    clipped: ScreenBox,
    /// Whether those clips let in all of `clipped.bounds`.
    is_exact: bool,
    /// A box around every point of the space at which a graphic can be on the screen.
    pub(super) region: Rect,
    /// Items with this flag face away.
    missed_flag: u32,
    pub(super) display: u8,
    is_mapped: bool,
    /// It is in `Grid::stale_spaces`.
    pub(super) is_queued: bool,
}

impl SpaceMap {
    pub(super) fn new(packed: &Packed<'_>, space: &Space, holds_cameras: bool) -> Self {
        let (display, window) = packed.window(space);
        let top = packed.top_surface(space);
        let is_held = top.is_on_screen()
            && (space.camera == NONE || holds_cameras)
            && display <= u8::MAX.into();
        let window = if is_held {
            window.cut(&Rect::FINITE)
        } else {
            Rect::EMPTY
        };
        let (clipped, is_exact) = outer_clips(packed, space, window);
        let shown = if space.has_unmaskable != 0 {
            window
        } else {
            clipped.bounds
        };
        let region = match shown.is_empty() {
            true => Rect::EMPTY,
            false => packed.footprint(space, &shown).unwrap_or(Rect::FINITE),
        };
        Self {
            pixels: ToPixels::new(packed, space, window),
            clipped,
            is_exact,
            region,
            missed_flag: flag::missed_from(packed.is_flipped(space) == (top.front == 0)),
            display: display as u8,
            is_mapped: space.camera != NONE || !space.surface.is_screen(),
            is_queued: false,
        }
    }

    /// An item's pixels. If the space is upright, they are exactly those where its box is met.
    #[inline(always)]
    pub(super) fn bounds_of(&self, packed: &Packed<'_>, index: u32, item: &Item) -> Rect {
        // Mapping is slow, and most of a long list is out of sight.
        if item.has(self.missed_flag) || item.bounds.cut(&self.region).is_empty() {
            return Rect::EMPTY;
        }
        let space = &packed.spaces[item.space as usize];
        let bounds = packed.box_of(index, item);
        let pixels = match self.pixels.is_upright {
            true => self.pixels.over(packed, space, &bounds),
            false => packed.screen_box(space, &bounds),
        };
        pixels.cut(if item.has(flag::MASKABLE) {
            &self.clipped.bounds
        } else {
            &self.pixels.window
        })
    }

    /// An item's box, and the flags of its entries.
    #[inline(always)]
    pub(super) fn box_of(&self, packed: &Packed<'_>, index: u32, item: &Item) -> (ScreenBox, u32) {
        let bounds = self.bounds_of(packed, index, item);
        let mapped = flag::when(self.is_mapped, entry::MAPPED);
        let is_exact = self.pixels.is_sound && (self.is_exact || !item.has(flag::MASKABLE));
        if bounds.is_empty() || (is_exact && self.pixels.is_upright && !item.has(flag::NEEDS_TEST))
        {
            let inner = Rect::ALL;
            return (ScreenBox { bounds, inner }, mapped);
        }
        let mut inner = Rect::EMPTY;
        if self.pixels.is_upright && !item.has(flag::FILTERED | flag::TURNED) {
            let space = &packed.spaces[item.space as usize];
            inner = bands_on_screen(
                packed,
                space,
                &self.pixels,
                &item_bands(packed, index, item),
            );
            if item.has(flag::MASKABLE) {
                inner = common_bands(&inner, &self.clipped.inner);
            }
        }
        let loose = flag::when(!is_exact || item.has(flag::FILTERED), entry::LOOSE);
        (ScreenBox { bounds, inner }, mapped | loose | entry::UNSURE)
    }
}

/// What the clips above a space let in of a window, and whether they let in all of its bounds.
fn outer_clips(packed: &Packed<'_>, space: &Space, window: Rect) -> (ScreenBox, bool) {
    let mut opening = ScreenBox {
        bounds: window,
        inner: Rect::ALL,
    };
    let mut is_exact = true;
    for (innermost, outer) in packed
        .outer_clips(space)
        .take_while(|_| !window.is_empty())
        .flatten()
    {
        let clip = &packed.clips()[innermost as usize];
        let pixels = ToPixels::new(packed, outer, window);
        if !pixels.is_upright {
            opening.inner = Rect::EMPTY;
            is_exact = false;
            continue;
        }
        opening = opening.cut(&ScreenBox {
            bounds: pixels.over(packed, outer, &clip.clip_box).cut(&window),
            inner: bands_on_screen(packed, outer, &pixels, &clip_bands(packed, innermost)),
        });
        is_exact &= clip.first_to_test == NO_CLIP;
    }
    (opening, is_exact)
}

/// An item's `ScreenBox::inner` bands, in its space and cut by the clips there.
fn item_bands(packed: &Packed<'_>, index: u32, item: &Item) -> Rect {
    let Some(rect) = packed.rects().get(index as usize) else {
        return Rect::EMPTY;
    };
    let own = area_bands(packed, index, rect, packed.detail_of(index, item));
    if item.has(flag::CLIPPED) {
        common_bands(&own, &clip_bands(packed, item.clip))
    } else {
        own
    }
}

/// The bands common to a clip and those above it in its space.
fn clip_bands(packed: &Packed<'_>, innermost: u32) -> Rect {
    packed
        .clips_to_test(innermost)
        .fold(Rect::ALL, |bands, clip| match clip.inverted {
            0 => common_bands(
                &bands,
                &area_bands(packed, clip.node, &clip.rect, clip.detail),
            ),
            _ => Rect::EMPTY,
        })
}

/// The bands of a rect of the node at `index`.
fn area_bands(packed: &Packed<'_>, index: u32, rect: &DRect, detail: u32) -> Rect {
    let Some(item) = packed
        .items
        .get(index as usize)
        .filter(|it| !it.has(flag::TURNED))
    else {
        return Rect::EMPTY;
    };
    let Some(detail) = packed.details().get(detail as usize) else {
        return Rect::ALL;
    };
    if detail.outline != Detail::ROUNDED || detail.texture != NONE {
        return Rect::EMPTY;
    }
    let Affine2 { axes, origin } = item.affine(packed.axes(), index);
    let DRect { min, max } = item.local_bounds(packed.axes(), index, rect);
    let radius = f64::from(detail.radii.into_iter().fold(0.0, greater));
    let margin = (min.abs() + max.abs() + origin.abs()) * 1e-12 + DVec2::broadcast(1e-30);
    let inset = (axes.x + axes.y).abs() * radius + margin;
    let bands = DRect {
        min: origin + min + inset,
        max: origin + max - inset,
    };
    if bands.to_array().iter().any(|side| side.is_nan()) {
        Rect::EMPTY
    } else {
        bands.inward()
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

/// Maps bands from an upright space to pixels.
fn bands_on_screen(packed: &Packed<'_>, space: &Space, pixels: &ToPixels, bands: &Rect) -> Rect {
    if *bands == Rect::ALL || *bands == Rect::EMPTY {
        return *bands;
    }
    pixels.over(packed, space, &bands.widened())
}
