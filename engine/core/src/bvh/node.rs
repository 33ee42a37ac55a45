//! The sixteen-wide BVH node that the box kernels read.

use bytemuck::{Pod, Zeroable};

use crate::geometry::greater;
use crate::simd::LANES;

/// A min and a max corner.
pub(crate) type Bounds<const D: usize> = [[f32; D]; 2];

pub(crate) const fn empty_bounds<const D: usize>() -> Bounds<D> {
    [[f32::INFINITY; D], [f32::NEG_INFINITY; D]]
}

/// An index holds no other empty box than `empty_bounds`, so one axis tells.
#[inline(always)]
pub(crate) fn is_empty<const D: usize>([min, max]: Bounds<D>) -> bool {
    min[0] > max[0]
}

/// The sum of a box's side lengths; 0 if it is empty.
#[inline(always)]
pub(super) fn girth<const D: usize>([min, max]: Bounds<D>) -> f32 {
    (0..D).map(|axis| greater(max[axis] - min[axis], 0.0)).sum()
}

/// Sixteen boxes in `D` dimensions, as a column for each side. Unused lanes hold empty boxes.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct WideNode<const D: usize> {
    pub(crate) min: [[f32; LANES]; D],
    pub(crate) max: [[f32; LANES]; D],
    /// Nodes, or in a leaf the items themselves.
    pub(crate) children: [u32; LANES],
}

// SAFETY: the fields are arrays of `f32` and `u32`, for which zero is valid.
#[allow(unsafe_code, reason = "bytemuck cannot derive for a generic struct")]
unsafe impl<const D: usize> Zeroable for WideNode<D> {}

// SAFETY: every bit pattern is valid for the fields, and each is a multiple of 64 bytes long, so
// `repr(C)` with an alignment of 64 adds no padding.
#[allow(unsafe_code, reason = "bytemuck cannot derive for a generic struct")]
unsafe impl<const D: usize> Pod for WideNode<D> {}

const _: () = assert!(size_of::<WideNode<2>>() == 5 * 64 && size_of::<WideNode<3>>() == 7 * 64);

impl<const D: usize> WideNode<D> {
    pub(crate) const EMPTY: Self = Self {
        min: [[f32::INFINITY; LANES]; D],
        max: [[f32::NEG_INFINITY; LANES]; D],
        children: [0; LANES],
    };

    #[inline(always)]
    pub(crate) fn bounds(&self, lane: usize) -> Bounds<D> {
        [
            std::array::from_fn(|axis| self.min[axis][lane]),
            std::array::from_fn(|axis| self.max[axis][lane]),
        ]
    }

    #[inline(always)]
    pub(crate) fn set_bounds(&mut self, lane: usize, [min, max]: Bounds<D>) {
        for axis in 0..D {
            self.min[axis][lane] = min[axis];
            self.max[axis][lane] = max[axis];
        }
    }
}
