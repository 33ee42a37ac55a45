//! A moved node's origin and box.
//!
//! In plain form: `origin = parent.point(position)`, then `reach.shifted(origin).cut(clip)`. A box is four lanes, and
//! with the origin held as (x, y, x, y) each step is one vector operation. The lanes run across a node's sides, not
//! across nodes, since a child needs its parent's result and moved nodes lie scattered in memory.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f64x2, mask32x4};
use ultraviolet::Vec2;

use crate::geometry::{Affine2, Rect};

#[inline(always)]
fn twice<S: Simd>(simd: S, v: Vec2) -> f32x4<S> {
    f64x2::splat(simd, bytemuck::cast(v)).bitcast()
}

#[inline(always)]
pub(crate) fn shift<S: Simd>(
    simd: S,
    parent: &Affine2,
    position: &[f32; 2],
    reach: &Rect,
    clip: &Rect,
) -> (Vec2, Rect) {
    let origin = twice(simd, parent.x) * position[0]
        + twice(simd, parent.y) * position[1]
        + twice(simd, parent.origin);
    let (sides, clip) = (
        f32x4::load_array(simd, reach.to_array()) + origin,
        f32x4::load_array(simd, clip.to_array()),
    );

    let cut = mask32x4::from_slice(simd, &[-1, -1, 0, 0])
        .select(greater(clip, sides), lesser(clip, sides));
    let has_points = cut.simd_le(cut.rotate_elements_left::<2>()).to_bitmask() & 3 == 3;
    (
        Vec2::new(origin[0], origin[1]),
        if has_points {
            Rect::new(cut.to_array())
        } else {
            Rect::EMPTY
        },
    )
}

#[inline(always)]
fn greater<S: Simd>(a: f32x4<S>, b: f32x4<S>) -> f32x4<S> {
    a.simd_gt(b).select(a, b)
}

#[inline(always)]
fn lesser<S: Simd>(a: f32x4<S>, b: f32x4<S>) -> f32x4<S> {
    a.simd_lt(b).select(a, b)
}
