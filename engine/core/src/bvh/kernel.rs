//! The BVH's kernel: one point, rect or ray against the sixteen boxes of a node.
//!
//! In plain form: for each lane, compare the probe with that lane's four or six sides. Each side is
//! a column, so that is one compare for each side and vector. The lanes that pass are gathered with
//! `compress` rather than a loop over bits, because that loop's length is what a branch predictor
//! cannot guess.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use ultraviolet::{DVec3, Vec2};

use super::{Bounds, WideNode};
use crate::geometry::{Rect, greater, taxicab};
use crate::simd::{LANES, compress};

/// Something to test a node's boxes against. Empty boxes must fail.
pub(crate) trait Probe<S: Simd, const D: usize> {
    fn simd(&self) -> S;

    /// Tests one vector's worth of lanes, from `first`.
    fn test(&self, node: &WideNode<D>, first: usize) -> S::mask32s;

    /// A bit for each lane that passes.
    #[inline(always)]
    fn bits(&self, node: &WideNode<D>) -> u32 {
        let mut bits = 0;
        for part in 0..LANES / S::f32s::LEN {
            let first = part * S::f32s::LEN;
            bits |= (self.test(node, first).to_bitmask() as u32) << first;
        }
        bits
    }

    /// Writes the children of the lanes that pass to the front of `out`, and says how many there
    /// are.
    #[inline(always)]
    fn gather(&self, node: &WideNode<D>, out: &mut [u32; LANES]) -> usize {
        let width = S::f32s::LEN;
        if width < 8 {
            return compress(self.simd(), &node.children, self.bits(node), out);
        }
        let mut count = 0;
        for part in 0..LANES / width {
            let first = part * width;
            let passed = self.test(node, first);
            let children = S::u32s::from_slice(self.simd(), &node.children[first..first + width]);
            let start = count.min(first);
            children
                .compress(passed)
                .store_slice(&mut out[start..start + width]);
            count += passed.to_bitmask().count_ones() as usize;
        }
        count
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, column: &[f32; LANES], first: usize) -> S::f32s {
    S::f32s::from_slice(simd, &column[first..first + S::f32s::LEN])
}

/// Passes the boxes that touch a rect, which may be a single point.
pub(crate) struct Touching<S: Simd> {
    simd: S,
    min: [S::f32s; 2],
    max: [S::f32s; 2],
}

impl<S: Simd> Touching<S> {
    /// The sides must be finite, or empty boxes would pass.
    #[inline(always)]
    pub(crate) fn rect(simd: S, Rect { min, max }: Rect) -> Self {
        let min = [S::f32s::splat(simd, min.x), S::f32s::splat(simd, min.y)];
        Self {
            simd,
            min,
            max: [S::f32s::splat(simd, max.x), S::f32s::splat(simd, max.y)],
        }
    }

    #[inline(always)]
    pub(crate) fn point(simd: S, point: Vec2) -> Self {
        Self::rect(
            simd,
            Rect {
                min: point,
                max: point,
            },
        )
    }
}

impl<S: Simd> Probe<S, 2> for Touching<S> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.simd
    }

    #[inline(always)]
    fn test(&self, node: &WideNode<2>, first: usize) -> S::mask32s {
        let simd = self.simd;
        let x = load(simd, &node.min[0], first).simd_le(self.max[0])
            & load(simd, &node.max[0], first).simd_ge(self.min[0]);
        let y = load(simd, &node.min[1], first).simd_le(self.max[1])
            & load(simd, &node.max[1], first).simd_ge(self.min[1]);
        x & y
    }
}

/// A ray in `f32`, prepared for the slab test (Kay and Kajiya) so that rounding can only add boxes.
#[derive(Clone, Copy, Default)]
pub(crate) struct SlabRay {
    /// The origin, moved so that the near side seems nearer and the far side farther than `f32`
    /// could be wrong by.
    early: [f32; 3],
    late: [f32; 3],
    /// Always finite and never 0, so that no product is NaN.
    inverse: [f32; 3],
    limit: f32,
    /// For each axis, whether the ray enters by the max side.
    backwards: [bool; 3],
}

impl SlabRay {
    #[inline(always)]
    pub(crate) fn new(origin: DVec3, direction: DVec3, limit: f32) -> Self {
        let margin = 1e-6 * taxicab(origin) + 1e-30;
        let mut ray = Self {
            limit: limit * 1.000_001 + 1e-30,
            ..Self::default()
        };
        let origin = [origin.x, origin.y, origin.z];
        let direction = [direction.x, direction.y, direction.z];
        for axis in 0..3 {
            let margin = margin.copysign(direction[axis]);
            let speed = direction[axis] as f32;
            ray.early[axis] = (origin[axis] + margin) as f32;
            ray.late[axis] = (origin[axis] - margin) as f32;
            ray.inverse[axis] = 1.0 / greater(speed.abs(), 1e-30).copysign(speed);
            ray.backwards[axis] = speed.is_sign_negative();
        }
        ray
    }

    /// No more than the distance at which the ray enters a box.
    #[inline(always)]
    pub(crate) fn entry(&self, bounds: &Bounds<3>) -> f32 {
        let along = |axis: usize| {
            let near = bounds[usize::from(self.backwards[axis])][axis];
            (near - self.early[axis]) * self.inverse[axis]
        };
        greater(greater(along(0), along(1)), greater(along(2), 0.0)) * 0.999_999 - 1e-30
    }
}

/// Passes the boxes that a ray crosses within its limit.
pub(crate) struct Crossed<'a, S: Simd>(pub(crate) S, pub(crate) &'a SlabRay);

impl<S: Simd> Probe<S, 3> for Crossed<'_, S> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.0
    }

    #[inline(always)]
    fn test(&self, node: &WideNode<3>, first: usize) -> S::mask32s {
        let Self(simd, ray) = *self;
        // A distance a little below 0 rounds to 0, which counts.
        let mut entry = S::f32s::splat(simd, -1e-30);
        let mut exit = S::f32s::splat(simd, ray.limit);
        let columns: &[[f32; LANES]; 7] = bytemuck::cast_ref(node);
        for axis in 0..3 {
            // Indexing by the sign picks the near side without a branch.
            let flip = 3 * usize::from(ray.backwards[axis]);
            let near = load(simd, &columns[axis + flip], first);
            let far = load(simd, &columns[axis + 3 - flip], first);
            entry = entry.max((near - ray.early[axis]) * ray.inverse[axis]);
            exit = exit.min((far - ray.late[axis]) * ray.inverse[axis]);
        }
        entry.simd_le(exit)
    }
}

/// A point or a ray, as a packet traversal stores it.
pub(crate) trait Cast<const D: usize> {
    fn probe<S: Simd>(&self, simd: S) -> impl Probe<S, D>;
}

impl Cast<2> for Vec2 {
    #[inline(always)]
    fn probe<S: Simd>(&self, simd: S) -> impl Probe<S, 2> {
        Touching::point(simd, *self)
    }
}

impl Cast<3> for SlabRay {
    #[inline(always)]
    fn probe<S: Simd>(&self, simd: S) -> impl Probe<S, 3> {
        Crossed(simd, self)
    }
}

/// The box around all of a node's boxes. None may hold NaN.
#[inline(always)]
pub(crate) fn enclose<S: Simd, const D: usize>(simd: S, node: &WideNode<D>) -> Bounds<D> {
    let [mut lowest, mut highest] = [[0.0; D]; 2];
    for axis in 0..D {
        let (mut min, mut max) = (
            load(simd, &node.min[axis], 0),
            load(simd, &node.max[axis], 0),
        );
        for part in 1..LANES / S::f32s::LEN {
            min = min.min(load(simd, &node.min[axis], part * S::f32s::LEN));
            max = max.max(load(simd, &node.max[axis], part * S::f32s::LEN));
        }
        lowest[axis] = min.reduce_min();
        highest[axis] = max.reduce_max();
    }
    [lowest, highest]
}

/// Of `lanes`, which has a bit set, the one whose box grows least to take in `bounds`. Size counts
/// a little, or one screen-wide box would take everything. Also gives that cost, and a bit for each
/// lane that need not grow.
#[inline(always)]
pub(crate) fn least_growth<S: Simd, const D: usize>(
    simd: S,
    node: &WideNode<D>,
    lanes: u16,
    [min, max]: &Bounds<D>,
) -> (usize, f32, u32) {
    let [mut growth, mut size] = [f32x16::splat(simd, 0.0); 2];
    for axis in 0..D {
        let (low, high) = (
            f32x16::load_array(simd, node.min[axis]),
            f32x16::load_array(simd, node.max[axis]),
        );
        let grown = high
            .simd_gt(max[axis])
            .select(high, f32x16::splat(simd, max[axis]))
            - low
                .simd_lt(min[axis])
                .select(low, f32x16::splat(simd, min[axis]));
        growth += grown - (high - low);
        size += high - low;
    }
    let costs = growth + size * 0.1;
    let counts = mask32x16::from_bitmask(simd, lanes.into()) & costs.simd_lt(f32::MAX);
    let costs = counts.select(costs, f32x16::splat(simd, f32::MAX));
    let least = costs.reduce_min();
    let lane = (costs.simd_eq(least).to_bitmask() as u16 & lanes).trailing_zeros() as usize;
    let holders = (counts & growth.simd_eq(0.0)).to_bitmask() as u32;
    (lane % LANES, least, holders)
}

/// A bit for each lane whose box is not empty.
#[inline(always)]
pub(crate) fn shown<S: Simd, const D: usize>(simd: S, node: &WideNode<D>) -> u32 {
    let min = f32x16::load_array_ref(simd, &node.min[0]);
    min.simd_le(f32x16::load_array_ref(simd, &node.max[0]))
        .to_bitmask() as u32
}
