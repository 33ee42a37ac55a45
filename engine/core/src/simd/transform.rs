//! The commit's kernel: transforms and bounds for eight nodes at a time.
//!
//! In plain form ([`place_one`]): `parent.then(local)`, then `local_bounds(rect)`. Nodes lie
//! scattered in memory, so their rows of four floats are transposed into columns, and back again
//! afterwards.

use bytemuck::cast;
use ultraviolet::{Vec2, Vec2x8, f32x4, f32x8};
use wide::{CmpEq, CmpGt, CmpLe, CmpLt};

use crate::geometry::{Affine2, Rect};

/// The nodes in one step.
pub(crate) const WIDTH: usize = 8;

/// What a node's axes are like, as bits.
pub(crate) mod axes {
    /// They are its space's own.
    pub(crate) const UNSCALED: u32 = 1;
    /// Its rect is not an axis-aligned box.
    pub(crate) const TURNED: u32 = 2;
    /// The turn from x to y is against the space's.
    pub(crate) const FLIPPED: u32 = 4;
    pub(crate) const COLLAPSED: u32 = 8;
}

/// A node in its space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placed {
    pub(crate) affine: Affine2,
    /// The box around its rect, relative to its origin.
    pub(crate) local_bounds: Rect,
    /// Bits of [`axes`].
    pub(crate) axes: u32,
}

/// The scalar twin of [`place`].
#[inline]
pub(crate) fn place_one(parent: &Affine2, local: &Affine2, rect: &Rect) -> Placed {
    let affine = parent.then(local);
    if [affine.x, affine.y] == [Affine2::IDENTITY.x, Affine2::IDENTITY.y] {
        return Placed {
            affine,
            local_bounds: affine.uncollapsed_bounds(rect),
            axes: axes::UNSCALED,
        };
    }
    let is_collapsed = affine.is_collapsed();
    Placed {
        affine,
        local_bounds: if is_collapsed {
            Rect::EMPTY
        } else {
            affine.uncollapsed_bounds(rect)
        },
        axes: (u32::from(!affine.is_upright()) * axes::TURNED)
            | (u32::from(affine.is_flipped()) * axes::FLIPPED)
            | (u32::from(is_collapsed) * axes::COLLAPSED),
    }
}

/// The input of one step, a row for each node.
#[derive(Default)]
pub(crate) struct Rows {
    parent_axes: [f32x4; WIDTH],
    local_axes: [f32x4; WIDTH],
    /// The parent's origin, then the node's position.
    origins: [f32x4; WIDTH],
    rects: [f32x4; WIDTH],
}

impl Rows {
    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, parent: &Affine2, local: &Affine2, rect: &Rect) {
        self.parent_axes[lane] = cast([parent.x, parent.y]);
        self.local_axes[lane] = cast([local.x, local.y]);
        self.origins[lane] = cast([parent.origin, local.origin]);
        self.rects[lane] = cast(*rect);
    }

    /// Places one lane with the scalar twin.
    #[cold]
    fn place_lane(&self, lane: usize) -> Placed {
        let [parent_origin, position] = cast(self.origins[lane]);
        let affine = |axes: f32x4, origin| {
            let [x, y] = cast(axes);
            Affine2 { x, y, origin }
        };
        let parent = affine(self.parent_axes[lane], parent_origin);
        place_one(
            &parent,
            &affine(self.local_axes[lane], position),
            &cast(self.rects[lane]),
        )
    }
}

#[inline(always)]
fn to_columns(rows: &[f32x4; WIDTH]) -> [Vec2x8; 2] {
    let low = f32x4::transpose([rows[0], rows[1], rows[2], rows[3]]);
    let high = f32x4::transpose([rows[4], rows[5], rows[6], rows[7]]);
    let column = |nth: usize| cast::<_, f32x8>([low[nth], high[nth]]);
    [
        Vec2x8::new(column(0), column(1)),
        Vec2x8::new(column(2), column(3)),
    ]
}

#[inline(always)]
fn to_rows(columns: [f32x8; 4]) -> [f32x4; WIDTH] {
    let [a, b, c, d]: [[f32x4; 2]; 4] = cast(columns);
    cast([
        f32x4::transpose([a[0], b[0], c[0], d[0]]),
        f32x4::transpose([a[1], b[1], c[1], d[1]]),
    ])
}

/// The output of one step, a row for each node.
pub(crate) struct PlacedRows {
    axes: [f32x4; WIDTH],
    /// The origin, the bits of [`axes`], and all ones unless the lane must go to the scalar twin.
    origins: [f32x4; WIDTH],
    local_bounds: [f32x4; WIDTH],
}

impl PlacedRows {
    #[inline(always)]
    pub(crate) fn get(&self, lane: usize, input: &Rows) -> Placed {
        let [x, y] = cast(self.axes[lane]);
        let [origin_x, origin_y, axes, is_right] = self.origins[lane].to_array();
        if is_right.to_bits() == 0 {
            return input.place_lane(lane);
        }
        let affine = Affine2 {
            x,
            y,
            origin: Vec2::new(origin_x, origin_y),
        };
        Placed {
            affine,
            local_bounds: cast(self.local_bounds[lane]),
            axes: axes.to_bits(),
        }
    }
}

/// Places eight nodes under their parents.
#[inline(always)]
pub(crate) fn place(rows: &Rows) -> PlacedRows {
    let [parent_x, parent_y] = to_columns(&rows.parent_axes);
    let [local_x, local_y] = to_columns(&rows.local_axes);
    let [parent_origin, position] = to_columns(&rows.origins);
    let [min, max] = to_columns(&rows.rects);

    let vector = |v: Vec2x8| parent_x * v.x + parent_y * v.y;
    let (x, y) = (vector(local_x), vector(local_y));
    let origin = vector(position) + parent_origin;

    let splat = f32x8::splat;
    let has_points = min.x.cmp_le(max.x);
    let span = |x: f32x8, y: f32x8| {
        let (left, right, top, bottom) = (x * min.x, x * max.x, y * min.y, y * max.y);
        let low = has_points.blend(
            left.fast_min(right) + top.fast_min(bottom),
            splat(f32::INFINITY),
        );
        [
            low,
            has_points.blend(
                left.fast_max(right) + top.fast_max(bottom),
                splat(f32::NEG_INFINITY),
            ),
        ]
    };
    let ([left, right], [top, bottom]) = (span(x.x, y.x), span(x.y, y.y));

    // Whether axes are collapsed is defined in `f64`. These bounds leave no doubt that they are
    // not, and that the sign of the area is right. Lanes that miss them, or whose rects are
    // infinite, go to the twin.
    let area = x.x * y.y - x.y * y.x;
    let size = (x.x.abs() + x.y.abs()) * (y.x.abs() + y.y.abs());
    let spans_plane =
        area.abs().cmp_gt(size * splat(1e-3) + splat(1e-30)) & size.cmp_lt(splat(1e30));
    let is_right = spans_plane & ((max.x - min.x) + (max.y - min.y)).cmp_lt(splat(f32::INFINITY));

    let is_zero = |a: f32x8, b: f32x8| (a.abs() + b.abs()).cmp_eq(f32x8::ZERO);
    let bit = |bit: u32| splat(f32::from_bits(bit));
    let is_straight = is_zero(x.y, y.x);
    let axes =
        (is_straight & x.x.cmp_eq(f32x8::ONE) & y.y.cmp_eq(f32x8::ONE) & bit(axes::UNSCALED))
            | (((is_straight | is_zero(x.x, y.y)) & bit(axes::TURNED)) ^ bit(axes::TURNED))
            | (area.cmp_lt(f32x8::ZERO) & bit(axes::FLIPPED));

    PlacedRows {
        axes: to_rows([x.x, x.y, y.x, y.y]),
        origins: to_rows([origin.x, origin.y, axes, is_right]),
        local_bounds: to_rows([left, top, right, bottom]),
    }
}
