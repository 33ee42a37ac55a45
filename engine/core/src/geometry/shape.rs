//! Whether a shape holds a point that its rect is known to hold.

use ultraviolet::{DVec2, Vec2};

use super::{Rect, greater, lesser, widen2};
use crate::Shape;

/// A [`Shape`] that borrows its points, from a scene or from packed data.
#[derive(Clone, Copy)]
pub(crate) enum Outline<'a> {
    Rect,
    Ellipse,
    Rounded([f32; 4]),
    Polygon(&'a [[f32; 2]]),
}

impl<'a> From<&'a Shape> for Outline<'a> {
    fn from(shape: &'a Shape) -> Self {
        match shape {
            Shape::Rect => Self::Rect,
            Shape::Ellipse => Self::Ellipse,
            Shape::Rounded(radii) => Self::Rounded(*radii),
            Shape::Polygon(points) => Self::Polygon(points),
        }
    }
}

impl Outline<'_> {
    pub(crate) fn holds(self, rect: &Rect, local: Vec2) -> bool {
        let (min, max) = (widen2(rect.min), widen2(rect.max));
        // Rounding can leave a point on the rect's edge just outside it.
        let local = widen2(local);
        let point = DVec2::new(
            lesser(max.x, greater(min.x, local.x)),
            lesser(max.y, greater(min.y, local.y)),
        );
        match self {
            Self::Rect => true,
            Self::Ellipse => {
                let size = max - min;
                let offset = (point * 2.0 - (min + max)) * DVec2::new(size.y, size.x);
                offset.mag_sq() <= (size.x * size.y) * (size.x * size.y)
            }
            Self::Rounded(radii) => rounded_holds(radii, point - min, max - point, max - min),
            Self::Polygon(points) => polygon_holds(points, point),
        }
    }
}

fn rounded_holds(radii: [f32; 4], from_min: DVec2, to_max: DVec2, size: DVec2) -> bool {
    let radii @ [a, b, c, d] = radii.map(|radius| greater(f64::from(radius), 0.0));
    let from_corners = [
        from_min,
        DVec2::new(to_max.x, from_min.y),
        to_max,
        DVec2::new(from_min.x, to_max.y),
    ];
    // Fitting only shrinks the corners, and most points are in none of them.
    if radii
        .iter()
        .zip(from_corners)
        .fold(true, |clear, (&radius, it)| {
            clear & ((it.x >= radius) | (it.y >= radius))
        })
    {
        return true;
    }
    let sides = [
        (size.x, a + b),
        (size.y, b + c),
        (size.x, c + d),
        (size.y, d + a),
    ];
    let fit = sides.iter().fold(1.0, |fit, &(side, needed)| {
        if needed > side {
            lesser(side / needed, fit)
        } else {
            fit
        }
    });
    // A large radius reaches past the middle, so every corner has its say.
    radii.iter().zip(from_corners).all(|(radius, from_corner)| {
        let radius = radius * fit;
        let to_centre = DVec2::broadcast(radius) - from_corner;
        to_centre.x <= 0.0 || to_centre.y <= 0.0 || to_centre.mag_sq() <= radius * radius
    })
}

/// Even-odd, with the edges inside.
pub(super) fn polygon_holds(points: &[[f32; 2]], point: DVec2) -> bool {
    let [_, _, .., last] = points else {
        return false;
    };
    let relative = |corner: &[f32; 2]| widen2(corner.into()) - point;
    let mut from = relative(last);
    let mut inside = false;
    for to in points.iter().map(relative) {
        let turn = from.x * to.y - from.y * to.x;
        if turn == 0.0 && from.dot(to) <= 0.0 {
            return true;
        }
        inside ^= (from.y > 0.0) != (to.y > 0.0) && (turn > 0.0) == (to.y > 0.0);
        from = to;
    }
    inside
}
