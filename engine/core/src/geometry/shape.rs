//! Whether a shape holds a point that its rect is known to hold.

use ultraviolet::DVec2;

use super::{DRect, greater, lesser, widen2};

/// A transform that overflows can give a point that is not finite, which no edges enclose.
#[inline(always)]
pub(crate) fn is_finite(point: DVec2) -> bool {
    (point.x + point.y).is_finite()
}

/// Rounding can leave a point on a rect's edge just outside it.
#[inline(always)]
pub(crate) fn clamp_into(rect: &DRect, local: DVec2) -> DVec2 {
    DVec2::new(
        lesser(rect.max.x, greater(rect.min.x, local.x)),
        lesser(rect.max.y, greater(rect.min.y, local.y)),
    )
}

/// For a point in `rect`. It has no branch, so a loop over lanes of it vectorises.
#[inline(always)]
pub(crate) fn ellipse_holds(&DRect { min, max }: &DRect, point: DVec2) -> bool {
    let size = max - min;
    let offset = (point * 2.0 - (min + max)) * DVec2::new(size.y, size.x);
    offset.mag_sq() <= (size.x * size.y) * (size.x * size.y)
}

/// For a point in `rect`.
pub(crate) fn rounded_holds(&DRect { min, max }: &DRect, radii: [f64; 4], point: DVec2) -> bool {
    let (from_min, to_max) = (point - min, max - point);
    // Fitting only shrinks the corners, and most points are in none of them.
    let largest = radii.into_iter().fold(0.0, greater);
    lesser(from_min.x, to_max.x) >= largest
        || lesser(from_min.y, to_max.y) >= largest
        || corners_hold(radii, from_min, to_max, max - min)
}

/// Whether a point is inside all four rounded corners. It has no branch, so a loop over lanes of it
/// vectorises.
#[inline(always)]
pub(crate) fn corners_hold(radii: [f64; 4], from_min: DVec2, to_max: DVec2, size: DVec2) -> bool {
    #[inline(always)]
    fn corner_holds(radius: f64, x: f64, y: f64) -> bool {
        let to_centre = DVec2::new(radius - x, radius - y);
        (to_centre.x <= 0.0) | (to_centre.y <= 0.0) | (to_centre.mag_sq() <= radius * radius)
    }
    let [a, b, c, d] = fitted_radii(radii, size);
    // A large radius reaches past the middle, so all four corners are tested.
    corner_holds(a, from_min.x, from_min.y)
        & corner_holds(b, to_max.x, from_min.y)
        & corner_holds(c, to_max.x, to_max.y)
        & corner_holds(d, from_min.x, to_max.y)
}

/// The radii of a rect's corners, shrunk together until they fit.
#[inline(always)]
pub(crate) fn fitted_radii([a, b, c, d]: [f64; 4], size: DVec2) -> [f64; 4] {
    let [a, b] = [greater(a, 0.0), greater(b, 0.0)];
    let [c, d] = [greater(c, 0.0), greater(d, 0.0)];
    let fit = lesser(size.y / (b + c), lesser(size.x / (a + b), 1.0));
    let fit = lesser(size.y / (d + a), lesser(size.x / (c + d), fit));
    [a * fit, b * fit, c * fit, d * fit]
}

/// The crossing-number test: even-odd, with the edges inside.
pub(crate) fn polygon_holds(points: &[[f32; 2]], point: DVec2) -> bool {
    let [_, _, .., last] = points else {
        return false;
    };
    let relative = |corner: &[f32; 2]| widen2(corner.into()) - point;
    let mut from = relative(last);
    let mut winding = 0;
    for to in points.iter().map(relative) {
        let Some(crossing) = crossing(from, to) else {
            return true;
        };
        winding ^= crossing;
        from = to;
    }
    winding & 1 != 0
}

/// What an edge adds to the winding number of the origin: 1 or -1 if it crosses the ray along +x,
/// by its direction. `None` if it passes through the origin.
#[inline(always)]
pub(crate) fn crossing(from: DVec2, to: DVec2) -> Option<i32> {
    let turn = from.x * to.y - from.y * to.x;
    if turn == 0.0 && from.dot(to) <= 0.0 {
        return None;
    }
    let is_on_right = (turn > 0.0) == (to.y > 0.0);
    Some(i32::from(is_on_right) * (i32::from(to.y > 0.0) - i32::from(from.y > 0.0)))
}
