//! The BVH alone, for a host that has hit rules of its own and needs only their candidates.

use crate::bvh::kernel::Touching;
use crate::bvh::{Bounds, Bvh, Traversal, root_of, unordered};
use crate::simd::{SimdLevel, dispatch};

/// Boxes in any number of separate trees. The host numbers items and trees, densely from 0.
///
/// A box is a min and a max corner. One that is inside out or not finite touches nothing.
#[derive(Clone, Default)]
pub struct BoxIndex {
    bvh: Bvh<2>,
    traversal: Traversal,
    level: SimdLevel,
}

impl BoxIndex {
    /// Adds an item, or gives it another tree or box.
    pub fn put(&mut self, item: u32, tree: u32, bounds: [[f32; 2]; 2]) {
        if is_proper(bounds) {
            self.bvh.put(tree, item, bounds);
        } else {
            self.remove(item);
        }
    }

    /// Takes an item out, if it is in.
    pub fn remove(&mut self, item: u32) {
        self.bvh.remove(item);
    }

    /// The items of a tree whose boxes touch `bounds`, in no order.
    pub fn touching(&mut self, tree: u32, bounds: [[f32; 2]; 2]) -> &[u32] {
        if !is_proper(bounds) {
            return &[];
        }
        self.bvh.flush(self.level, unordered);
        if self.bvh.was_slow() {
            self.bvh.optimise(self.level, unordered);
        }
        self.bvh.forget_changes();
        let (bvh, root) = (self.bvh.view(), root_of(self.bvh.entrances(), tree));
        dispatch!(self.level.0, simd => {
            self.traversal.find(bvh, root, &Touching::rect(simd, bytemuck::cast(bounds)))
        })
    }
}

fn is_proper([min, max]: Bounds<2>) -> bool {
    (0..2).all(|axis| f32::MIN <= min[axis] && min[axis] <= max[axis] && max[axis] <= f32::MAX)
}
