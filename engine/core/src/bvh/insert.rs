//! Finding a leaf for one item: as in an R-tree, the descent goes by least growth, and full nodes
//! split.

use super::build::{Centroid, partition};
use super::kernel::least_growth;
use super::{Arrival, Bounds, Bvh, Root, empty_bounds};
use crate::simd::{LANES, SimdLevel, dispatch};

use crate::types::NONE;

impl<const D: usize> Bvh<D> {
    /// The tree must have an item already.
    pub(super) fn insert(&mut self, level: SimdLevel, new: &Arrival<D>, key: u64) {
        debug_assert!(self.trees[new.tree as usize].root.height > 0);
        let leaf = loop {
            let leaf = self.best_leaf(level, new.tree, &new.bounds);
            if !self.is_full(leaf) {
                break leaf;
            }
            let hidden = self.shown_lanes(leaf).trailing_ones() as usize;
            if hidden < LANES {
                let item = self.nodes[leaf as usize].children[hidden];
                self.evict(item, self.slots[item as usize]);
                break leaf;
            }
            self.split(leaf);
        };
        self.adopt(leaf, new.item, new.bounds);
        self.raise_key(new.item, key);
        self.trees[new.tree as usize].len += 1;
        self.len += 1;
        self.mark_stale(leaf);
    }

    fn best_leaf(&self, level: SimdLevel, tree: u32, bounds: &Bounds<D>) -> u32 {
        let Root { mut node, height } = self.trees[tree as usize].root;
        dispatch!(level.0, simd => for _ in 1..height {
            let (parent, used) = (&self.nodes[node as usize], self.links[node as usize].used);
            node = parent.children[least_growth(simd, parent, used, bounds)];
        });
        node
    }

    fn is_full(&self, node: u32) -> bool {
        self.links[node as usize].used == u16::MAX
    }

    /// Moves half of a full node's children to a new sibling.
    fn split(&mut self, node: u32) {
        debug_assert!(self.is_full(node));
        let links = self.links[node as usize];
        if links.parent == NONE {
            let root = self.allocate(links.tree, links.height + 1);
            self.adopt(root, node, empty_bounds());
            self.trees[links.tree as usize].root = Root {
                node: root,
                height: u32::from(links.height) + 1,
            };
        } else if self.is_full(links.parent / LANES as u32) {
            self.split(links.parent / LANES as u32);
        }

        let full = self.nodes[node as usize];
        let sibling = self.allocate(links.tree, links.height);
        let mut lanes: [_; LANES] =
            std::array::from_fn(|lane| Centroid::new(full.bounds(lane), lane as u32));
        partition(&mut lanes, LANES / 2);
        for lane in lanes[LANES / 2..].iter().map(|it| it.owner as usize) {
            self.adopt(sibling, full.children[lane], full.bounds(lane));
            self.vacate(node, lane);
        }
        self.max_keys[sibling as usize] = self.max_keys[node as usize];

        let slot = self.links[node as usize].parent as usize;
        let parent = (slot / LANES) as u32;
        let kept = self.enclose(node);
        self.nodes[parent as usize].set_bounds(slot % LANES, kept);
        self.adopt(parent, sibling, self.enclose(sibling));
        self.mark_stale(parent);
    }
}
