//! One node's rect and boxes, with a side in each of four lanes.
//!
//! Each function names its plain form, from which it differs only in the sign of a zero side.

use bytemuck::cast;
use ultraviolet::{Vec2, f32x4};
use wide::{CmpLe, CmpLt};

use crate::geometry::{Affine2, Rect, greater, lesser};

/// Negates the max sides.
pub(crate) const MAX_SIGNS: f32x4 = f32x4::new([0.0, 0.0, -0.0, -0.0]);

/// `Rect::of_node`.
#[inline(always)]
pub(crate) fn node_sides(size: f32x4, pivot: f32x4) -> f32x4 {
    (f32x4::new([0.0, 0.0, 1.0, 1.0]) - pivot) * size
}

/// `Rect::padded`, or `None` if that is empty.
#[inline(always)]
pub(crate) fn padded(size: [f32; 2], pivot: [f32; 2], padding: [f32; 4]) -> Option<Rect> {
    let size = cast([size; 2]);
    let sides = node_sides(size, cast([pivot; 2])) + (f32x4::new(padding) ^ MAX_SIGNS);
    let has_area = sides.cmp_lt(opposite(sides)) & f32x4::ZERO.cmp_le(size);
    (has_area.move_mask() & 3 == 3).then(|| cast(sides))
}

/// `Affine2::uncollapsed_bounds`, for a rect that is not empty.
#[inline(always)]
pub(crate) fn local_bounds(affine: &Affine2, rect: &Rect) -> Rect {
    // With the max sides negated, one minimum finds both ends of an axis's span.
    let span = |axis: Vec2, from: f32, to: f32| {
        let axis = cast::<_, f32x4>([axis; 2]) ^ MAX_SIGNS;
        by_lane(lesser, axis * from, axis * to)
    };
    let across = span(affine.x, rect.min.x, rect.max.x);
    cast((across + span(affine.y, rect.min.y, rect.max.y)) ^ MAX_SIGNS)
}

/// `local_bounds.shifted(origin).cut(clip).cut(cull)`.
#[inline(always)]
pub(crate) fn clipped_box(local_bounds: &Rect, origin: Vec2, clip: &Rect, cull: &Rect) -> Rect {
    // With the max sides negated, an intersection is one maximum.
    let inward = |rect: &Rect| cast::<_, f32x4>(*rect) ^ MAX_SIGNS;
    let sides = (cast::<_, f32x4>(*local_bounds) + cast::<_, f32x4>([origin; 2])) ^ MAX_SIGNS;
    // A side that is NaN stays so, and makes the box empty.
    let sides = by_lane(greater, inward(clip).fast_max(inward(cull)), sides);
    if sides.cmp_le(opposite(sides) ^ f32x4::splat(-0.0)).all() {
        cast(sides ^ MAX_SIGNS)
    } else {
        // Keeps this a branch, so that the box can be stored before the test is done.
        std::hint::black_box(());
        Rect::EMPTY
    }
}

#[inline(always)]
fn opposite(sides: f32x4) -> f32x4 {
    let [left, top, right, bottom] = sides.to_array();
    f32x4::new([right, bottom, left, top])
}

/// For `lesser` and `greater`. The wide types' own treat NaN differently on each platform.
#[inline(always)]
fn by_lane(pick: impl Fn(f32, f32) -> f32, a: f32x4, b: f32x4) -> f32x4 {
    let (a, b) = (a.to_array(), b.to_array());
    f32x4::new(std::array::from_fn(|lane| pick(a[lane], b[lane])))
}
