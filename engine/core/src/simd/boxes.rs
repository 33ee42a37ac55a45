//! Containment: one point, rect or ray against the sixteen boxes of a block.
//!
//! In plain form: for each lane, compare the probe with that lane's four or six sides. Each side is a column, so that
//! is one compare for each side and vector. The lanes that pass are gathered with `compress` rather than a loop over
//! bits, because that loop's length is what a branch predictor cannot guess.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use ultraviolet::Vec2;

use super::set_bits;
use crate::geometry::{Beam, Rect};
use crate::index::{Block, Bounds, LANES};

/// Something to test a block's boxes against. Empty boxes must fail.
pub(crate) trait Probe<S: Simd, const D: usize> {
    fn simd(&self) -> S;

    /// Tests one vector's worth of lanes, from `first`.
    fn test(&self, block: &Block<D>, first: usize) -> S::mask32s;

    /// A bit for each lane that passes.
    #[inline(always)]
    fn bits(&self, block: &Block<D>) -> u32 {
        let mut bits = 0;
        for part in 0..LANES / S::f32s::LEN {
            let first = part * S::f32s::LEN;
            bits |= (self.test(block, first).to_bitmask() as u32) << first;
        }
        bits
    }

    /// Writes the children of the lanes that pass to the front of `out`, and says how many there are.
    #[inline(always)]
    fn gather(&self, block: &Block<D>, out: &mut [u32; LANES]) -> usize {
        let width = S::f32s::LEN;
        let mut count = 0;
        if width < 8 {
            // Narrow vectors have no cheap `compress`.
            for lane in set_bits(self.bits(block)) {
                out[count % LANES] = block.children[lane % LANES];
                count += 1;
            }
            return count;
        }
        for part in 0..LANES / width {
            let first = part * width;
            let passed = self.test(block, first);
            let children = S::u32s::from_slice(self.simd(), &block.children[first..first + width]);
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
    fn test(&self, block: &Block<2>, first: usize) -> S::mask32s {
        let simd = self.simd;
        let x = load(simd, &block.min[0], first).simd_le(self.max[0])
            & load(simd, &block.max[0], first).simd_ge(self.min[0]);
        let y = load(simd, &block.min[1], first).simd_le(self.max[1])
            & load(simd, &block.max[1], first).simd_ge(self.min[1]);
        x & y
    }
}

/// Passes the boxes that a ray crosses within some distance, by the slab test.
pub(crate) struct Crossed<S: Simd> {
    simd: S,
    /// For each axis, whether the ray enters by the max side.
    backwards: [bool; 3],
    /// The origin, moved so that the near side seems nearer and the far side farther than `f32` could be wrong by.
    early: [S::f32s; 3],
    late: [S::f32s; 3],
    /// Always finite and never 0, so that no product is NaN.
    inverse: [S::f32s; 3],
    limit: S::f32s,
}

impl<S: Simd> Crossed<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, origin: [f64; 3], direction: [f64; 3], limit: f32) -> Self {
        let margin = 1e-6 * (origin[0].abs() + origin[1].abs() + origin[2].abs()) + 1e-30;
        let limit = S::f32s::splat(simd, limit * 1.000_001 + 1e-30);
        let mut probe = Self {
            simd,
            backwards: [false; 3],
            early: [limit; 3],
            late: [limit; 3],
            inverse: [limit; 3],
            limit,
        };
        for axis in 0..3 {
            let (backwards, speed) = (
                direction[axis] < 0.0,
                (direction[axis] as f32).abs().max(1e-30),
            );
            let (margin, speed) = if backwards {
                (-margin, -speed)
            } else {
                (margin, speed)
            };
            probe.backwards[axis] = backwards;
            probe.early[axis] = S::f32s::splat(simd, (origin[axis] + margin) as f32);
            probe.late[axis] = S::f32s::splat(simd, (origin[axis] - margin) as f32);
            probe.inverse[axis] = S::f32s::splat(simd, 1.0 / speed);
        }
        probe
    }

    #[inline(always)]
    pub(crate) fn by(simd: S, beam: &Beam, limit: f32) -> Self {
        Self::new(simd, beam.origin.into(), beam.direction.into(), limit)
    }
}

impl<S: Simd> Probe<S, 3> for Crossed<S> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.simd
    }

    #[inline(always)]
    fn test(&self, block: &Block<3>, first: usize) -> S::mask32s {
        // A distance a little below 0 rounds to 0, which counts.
        let (mut entry, mut exit) = (S::f32s::splat(self.simd, -1e-30), self.limit);
        for axis in 0..3 {
            let (min, max) = (&block.min[axis], &block.max[axis]);
            let (near, far) = if self.backwards[axis] {
                (max, min)
            } else {
                (min, max)
            };
            entry =
                entry.max((load(self.simd, near, first) - self.early[axis]) * self.inverse[axis]);
            exit = exit.min((load(self.simd, far, first) - self.late[axis]) * self.inverse[axis]);
        }
        entry.simd_le(exit)
    }
}

/// The box around all of a block's boxes. None may hold NaN.
#[inline(always)]
pub(crate) fn enclose<S: Simd, const D: usize>(simd: S, block: &Block<D>) -> Bounds<D> {
    let [mut lowest, mut highest] = [[0.0; D]; 2];
    for axis in 0..D {
        let (mut min, mut max) = (
            load(simd, &block.min[axis], 0),
            load(simd, &block.max[axis], 0),
        );
        for part in 1..LANES / S::f32s::LEN {
            min = min.min(load(simd, &block.min[axis], part * S::f32s::LEN));
            max = max.max(load(simd, &block.max[axis], part * S::f32s::LEN));
        }
        (lowest[axis], highest[axis]) = (min.reduce_min(), max.reduce_max());
    }
    [lowest, highest]
}

/// Of `lanes`, which has a bit set, the one whose box grows least to take in `bounds`. Size counts a little, or one
/// screen-wide box would take everything.
#[inline(always)]
pub(crate) fn roomiest<S: Simd, const D: usize>(
    simd: S,
    block: &Block<D>,
    lanes: u16,
    [min, max]: &Bounds<D>,
) -> usize {
    let mut costs = f32x16::splat(simd, 0.0);
    for axis in 0..D {
        let (low, high) = (
            f32x16::load_array(simd, block.min[axis]),
            f32x16::load_array(simd, block.max[axis]),
        );
        let grown = high
            .simd_gt(max[axis])
            .select(high, f32x16::splat(simd, max[axis]))
            - low
                .simd_lt(min[axis])
                .select(low, f32x16::splat(simd, min[axis]));
        costs += grown - (high - low) * 0.9;
    }
    let counts = mask32x16::from_bitmask(simd, lanes.into()) & costs.simd_lt(f32::MAX);
    let costs = counts.select(costs, f32x16::splat(simd, f32::MAX));
    (costs.simd_eq(costs.reduce_min()).to_bitmask() as u16 & lanes).trailing_zeros() as usize
        % LANES
}
