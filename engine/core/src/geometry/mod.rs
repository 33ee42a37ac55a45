//! The exact maths, which the reference and the fast path both call so that they agree bit for bit.
//!
//! Hit tests happen in 2D, and in `f64`. A [`Surface`] maps a pointer into a *space*, in which
//! each node has an [`Affine2`]. Only the indexes and the answers are rounded to `f32`. No step
//! inverts a 4x4 matrix, so a z scale of 0 does no harm.
//!
//! Only `+ - * /`, `sqrt` and `libm` are used, which round alike on every platform. That rules out
//! `mul_add`, and with it ultraviolet's determinants and inverses.

mod affine;
mod billboard;
mod camera;
mod curved;
mod cylinder;
mod frustum;
mod image;
mod pixels;
mod projection;
mod rect;
mod shape;
pub(crate) mod solid;
mod surface;

pub(crate) use affine::{Affine2, Affine3, Axes, is_mirrored, keeps_plane};
pub(crate) use camera::{PackedCamera, ProjectedPointer, UnitRay};
pub(crate) use curved::part_under;
use cylinder::{Cylinder, CylinderHit};
pub(crate) use image::{ImageAxis, ImageMap, Texels};
pub(crate) use pixels::pixels_over;
pub(crate) use projection::{Eye, PlaneView};
pub(crate) use rect::{DRect, Rect};
pub(crate) use shape::{
    clamp_into, corners_hold, crossing, ellipse_holds, fitted_radii, is_finite, polygon_holds,
    rounded_holds,
};
pub(crate) use surface::{Mount, PlaneHit, Surface, WorldPlane, box_with_margin};
use ultraviolet::{DVec2, DVec3, Vec2};

/// `a` if it is less than `b`, else `b`. Unlike `min`, it treats NaN alike on every platform and in
/// every lane.
#[inline(always)]
pub(crate) fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// `a` if it is more than `b`, else `b`.
#[inline(always)]
pub(crate) fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn widen2(v: Vec2) -> DVec2 {
    DVec2::new(v.x.into(), v.y.into())
}

#[inline(always)]
pub(crate) fn widen3([x, y, z]: [f32; 3]) -> DVec3 {
    DVec3::new(x.into(), y.into(), z.into())
}

/// To the nearest, which may be infinite.
#[inline(always)]
pub(crate) fn round2(v: DVec2) -> Vec2 {
    Vec2::new(v.x as f32, v.y as f32)
}

/// The greatest `f32` that is no more than `value`.
#[inline(always)]
pub(crate) fn round_down(value: f64) -> f32 {
    let nearest = value as f32;
    // The neighbour below has the next bits toward zero if positive, and away from it if negative.
    let step = (nearest.to_bits().cast_signed() >> 31) | 1;
    let step = step * i32::from(f64::from(nearest) > value);
    f32::from_bits(nearest.to_bits().wrapping_sub(step.cast_unsigned()))
}

/// Stops short of infinity, and leaves no -0, whose sign depends on the route taken.
#[inline(always)]
fn clamp_finite(value: f32) -> f32 {
    lesser(f32::MAX, greater(f32::MIN, value)) + 0.0
}

#[inline(always)]
fn narrow(value: f64) -> f32 {
    clamp_finite(value as f32)
}

#[inline(always)]
pub(crate) fn narrow2(v: DVec2) -> Vec2 {
    Vec2::new(narrow(v.x), narrow(v.y))
}

pub(crate) fn narrow3(v: DVec3) -> [f32; 3] {
    [narrow(v.x), narrow(v.y), narrow(v.z)]
}

/// Bits that compare as the numbers do. NaN, whose sign differs between platforms, counts as the
/// least.
#[inline(always)]
pub(crate) fn ordered_bits(value: f32) -> u32 {
    let bits = greater(value, f32::NEG_INFINITY).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// An upper bound on a vector's length that takes no square root.
#[inline(always)]
pub(crate) fn taxicab(v: DVec3) -> f64 {
    v.x.abs() + v.y.abs() + v.z.abs()
}
