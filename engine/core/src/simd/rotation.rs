//! The axes of a node that is turned within its parent's plane, with the sine and cosine side by
//! side in two lanes.
//!
//! In plain form: `planar_axes`, which calls `libm`. This sums a short series, and keeps the result
//! only if its error cannot change how that rounds to `f32`.

use bytemuck::cast;
use ultraviolet::{Vec2, f32x4, f64x2};
use wide::CmpEq;

use crate::geometry::planar_axes;
use crate::types::{Rotation, Transform};

/// More than the relative error of the series, which is under 4e-14, and of `libm`.
const ERROR: f64 = 1e-12;

/// The Taylor coefficients of `sin(x) / x` and `cos(x)`, by powers of `x` squared.
const SERIES: [[f64; 2]; 8] = {
    let mut series = [[1.0; 2]; 8];
    let mut power = 1;
    while power < series.len() {
        let n = 2.0 * power as f64;
        let [sin, cos] = series[power - 1];
        series[power] = [-sin / (n * (n + 1.0)), -cos / (n * (n - 1.0))];
        power += 1;
    }
    series
};

/// Equal to [`planar_axes`], bit for bit.
#[inline(always)]
pub(crate) fn axes_in_plane(transform: &Transform) -> Option<[Vec2; 2]> {
    if let Transform::Parts {
        position: [.., 0.0],
        rotation: Rotation::Degrees(degrees),
        scale: [across, down, _],
    } = *transform
        && degrees != 0.0
        && let Some(axes) = turned_axes(degrees, [across, down])
    {
        return Some(axes);
    }
    planar_axes(transform)
}

/// `None` if the plain form has to decide.
#[inline(always)]
fn turned_axes(degrees: f32, [across, down]: [f32; 2]) -> Option<[Vec2; 2]> {
    // Adding this rounds to a whole number, which is then in the lowest bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let rounded = f64::from(degrees) * (1.0 / 90.0) + ROUNDER;
    let quarters = rounded.to_bits() as usize % 4;
    let x = (f64::from(degrees) - 90.0 * (rounded - ROUNDER)).to_radians();
    // At quarter turns, the signs of zeros are the plain form's to choose.
    if (degrees.abs() >= 1e6) | (x == 0.0) {
        return None;
    }

    // Estrin's scheme, whose steps wait less for each other than Horner's.
    let x2 = f64x2::splat(x * x);
    let x4 = x2 * x2;
    let pair = |at: usize| f64x2::new(SERIES[at]) + f64x2::new(SERIES[at + 1]) * x2;
    let sum = (pair(0) + pair(2) * x4) + (pair(4) + pair(6) * x4) * (x4 * x4);
    let [sin, cos] = (sum * f64x2::new([x, 1.0])).to_array();

    let turns = [cos, -sin, -cos, sin];
    let (cos, sin) = (turns[quarters], turns[(quarters + 3) % 4]);
    let x = f64x2::new([cos, sin]) * f64::from(across);
    let y = f64x2::new([-sin, cos]) * f64::from(down);
    let narrow = |by: f64| {
        let [a, b, c, d]: [f64; 4] = cast([x * by, y * by]);
        f32x4::new([a as f32, b as f32, c as f32, d as f32])
    };
    let low = narrow(1.0 - ERROR);
    low.cmp_eq(narrow(1.0 + ERROR)).all().then(|| cast(low))
}
