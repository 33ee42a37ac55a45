//! Boxes between an on-screen space and screen pixels.

use ultraviolet::{DVec2, Vec2};

use super::{Rect, Surface, ordered_bits};

/// A finite box around all the points of a surface that are under a window.
pub(crate) fn region_under(surface: &Surface, window: &Rect) -> Rect {
    if window.is_empty() {
        return Rect::new([f32::NAN; 4]);
    }
    if surface.upright_axes().is_none() {
        return Rect::FINITE;
    }
    let [a, b] = [window.min, window.max].map(|corner| surface.point_under(corner));
    Rect { min: a, max: a }.union(&Rect { min: b, max: b })
}

/// The pixels under which a surface has a point of `bounds`, and whether those are exactly the box
/// returned.
///
/// On an upright surface each coordinate depends on one of the pixel's and never falls as that
/// rises (or never rises), so the pixels form a box, whose sides can be found to the last bit.
#[inline]
pub(crate) fn pixels_over(surface: &Surface, bounds: &Rect) -> (Rect, bool) {
    if surface.is_screen() || bounds.is_empty() {
        return (*bounds, true);
    }
    let Some(axes) = surface.upright_axes() else {
        return (surface.screen_bounds(bounds), false);
    };
    // Rounding moves a side to halfway between it and its neighbour outside.
    let halfway = |side: Vec2, outside: fn(f32) -> f32| {
        let [x, y] =
            [side.x, side.y].map(|side| (f64::from(side) + f64::from(outside(side))) / 2.0);
        surface.pixel_over(DVec2::new(x, y))
    };
    let guesses = [
        halfway(bounds.min, f32::next_down),
        halfway(bounds.max, f32::next_up),
    ];

    let mut pixels = Rect::ALL;
    for (axis, (screen_axis, backwards)) in axes.into_iter().enumerate() {
        let sign = if backwards { -1.0 } else { 1.0 };
        let under = |pixel: f32| surface.point_under(Vec2::broadcast(pixel * sign))[axis];
        let guess = |end: usize| guesses[end][screen_axis] as f32 * sign;
        let first = first_where(guess(0), |pixel| under(pixel) >= bounds.min[axis]);
        let last = first_where(guess(1), |pixel| under(pixel) > bounds.max[axis]).next_down();
        (pixels.min[screen_axis], pixels.max[screen_axis]) = if backwards {
            (-last, -first)
        } else {
            (first, last)
        };
    }
    (pixels, true)
}

/// The least finite number for which a monotonic `holds` is true; infinity if there is none. It is
/// a galloping search from `guess`, over the bits of the floats.
fn first_where(guess: f32, holds: impl Fn(f32) -> bool) -> f32 {
    let number = |rank: i64| {
        let bits = rank as u32;
        f32::from_bits(if bits >> 31 == 1 {
            bits ^ 1 << 31
        } else {
            !bits
        })
    };
    // `holds` counts as false at `low` and true at `high`. Steps double away from the guess, then
    // halve the bracket.
    let [mut low, mut high] =
        [f32::NEG_INFINITY, f32::INFINITY].map(|end| i64::from(ordered_bits(end)));
    let mut next = i64::from(ordered_bits(guess));
    let mut step = 1_i64;
    while high - low > 1 {
        if next <= low || next >= high {
            next = low.midpoint(high);
        }
        if holds(number(next)) {
            high = next;
            next -= step;
        } else {
            low = next;
            next += step;
        }
        step = (step * 2).min(1 << 32);
    }
    number(high)
}
