//! The BVH alone, for a host that has hit rules of its own and needs only their candidates.

use ultraviolet::Vec2;

use crate::bvh::kernel::Touching;
use crate::bvh::{Bounds, empty_bounds};
use crate::bvh::{Bvh, Entry, Traversal, root_of};
use crate::geometry::Rect;
use crate::simd::{SimdLevel, dispatch};

/// Boxes in any number of separate trees. The host numbers items and trees, densely from 0.
///
/// A box is a min and a max corner. One that is inside out or not finite touches nothing.
#[derive(Clone, Default)]
pub struct BoxIndex {
    bvh: Bvh<2>,
    /// Each item's tree and box.
    items: Vec<(u32, Bounds<2>)>,
    traversal: Traversal,
    level: SimdLevel,
}

impl BoxIndex {
    /// Adds an item, or gives it another tree or box.
    pub fn put(&mut self, item: u32, tree: u32, bounds: [[f32; 2]; 2]) {
        if !is_proper(bounds) {
            return self.remove(item);
        }
        if self.items.len() <= item as usize {
            self.items.resize(item as usize + 1, (0, empty_bounds()));
        }
        self.items[item as usize] = (tree, bounds);
        self.bvh.put(tree, item, bounds);
    }

    /// Takes an item out, if it is in.
    pub fn remove(&mut self, item: u32) {
        if let Some((_, bounds)) = self.items.get_mut(item as usize) {
            *bounds = empty_bounds();
            self.bvh.remove(item);
        }
    }

    /// The items of a tree whose boxes touch `bounds`, in no order.
    pub fn touching(&mut self, tree: u32, bounds: [[f32; 2]; 2]) -> &[u32] {
        if !is_proper(bounds) {
            return &[];
        }
        self.take_in_edits();
        let [min, max] = bounds.map(Vec2::from);
        let (bvh, root) = (self.bvh.view(), root_of(self.bvh.entrances(), tree));
        dispatch!(self.level.0, simd => self.traversal.find(bvh, root, &Touching::rect(simd, Rect { min, max })))
    }

    fn take_in_edits(&mut self) {
        let entry = |item: u32| {
            let (tree, bounds) = self.items[item as usize];
            Entry {
                tree,
                bounds,
                key: 0,
            }
        };
        self.bvh.flush(self.level, entry);
        if self.bvh.was_slow() {
            self.bvh.optimise(self.level, entry);
        }
        self.bvh.forget_changes();
    }
}

fn is_proper([min, max]: Bounds<2>) -> bool {
    (0..2).all(|axis| f32::MIN <= min[axis] && min[axis] <= max[axis] && max[axis] <= f32::MAX)
}
