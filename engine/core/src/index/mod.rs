//! Indexes of boxes: trees that are always current, and a tile grid that large batches build.
//!
//! Both are made of [`Block`]s, so one containment kernel serves both.

mod blocks;
mod build;
#[cfg(feature = "internals")]
mod check;
mod forest;
pub(crate) mod grid;
mod insert;
mod joint;
mod shifter;
mod walk;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub(crate) use build::ordered_bits;
use bytemuck::{Pod, Zeroable};
pub(crate) use forest::{Entry, Forest};
pub(crate) use joint::JointWalk;
pub(crate) use shifter::Shifter;
pub(crate) use walk::{Frontier, Trees, gather_all};

pub(crate) const LANES: usize = 16;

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

/// Sixteen boxes in `D` dimensions, as a column for each side. Unused lanes hold empty boxes.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Block<const D: usize> {
    pub(crate) min: [[f32; LANES]; D],
    pub(crate) max: [[f32; LANES]; D],
    /// Blocks, or in a leaf the items themselves.
    pub(crate) children: [u32; LANES],
}

// SAFETY: the fields are arrays of `f32` and `u32`, for which zero is valid.
#[allow(unsafe_code, reason = "bytemuck cannot derive for a generic struct")]
unsafe impl<const D: usize> Zeroable for Block<D> {}
// SAFETY: every bit pattern is valid for the fields, and each is a multiple of 64 bytes long, so `repr(C)` with an
// alignment of 64 adds no padding.
#[allow(unsafe_code, reason = "bytemuck cannot derive for a generic struct")]
unsafe impl<const D: usize> Pod for Block<D> {}

const _: () = assert!(size_of::<Block<2>>() == 5 * 64 && size_of::<Block<3>>() == 7 * 64);

impl<const D: usize> Block<D> {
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
            (self.min[axis][lane], self.max[axis][lane]) = (min[axis], max[axis]);
        }
    }
}

/// Where a walk of a tree starts. All leaves are equally deep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Root {
    pub(crate) block: u32,
    /// 1 if the block is a leaf; 0 if there is nothing to find.
    pub(crate) height: u32,
}

/// A count of work that queries keep through a shared reference. Threads may lose each other's counts, which costs
/// less than contending for them and only delays an optimisation.
#[derive(Debug, Default)]
pub(crate) struct Tally(AtomicU32);

impl Tally {
    #[inline(always)]
    pub(crate) fn get(&self) -> usize {
        self.0.load(Relaxed) as usize
    }

    #[inline(always)]
    pub(crate) fn add(&self, work: usize) {
        self.0.store(
            self.get()
                .saturating_add(work)
                .try_into()
                .unwrap_or(u32::MAX),
            Relaxed,
        );
    }
}

impl Clone for Tally {
    fn clone(&self) -> Self {
        Self(AtomicU32::new(self.0.load(Relaxed)))
    }
}
