//! Finding a leaf for one item: as in an R-tree, the descent goes by least growth, and full nodes
//! split.

use super::build::{Centroid, partition};
use super::{Bvh, Entry, Root};
use crate::simd::boxes::least_growth;
use crate::simd::{Bounds, LANES, SimdLevel, dispatch, empty_bounds, is_empty, set_bits};
use crate::types::NONE;

impl<const D: usize> Bvh<D> {
    /// The tree must have an item already. The caller counts the new one.
    pub(super) fn insert(&mut self, level: SimdLevel, item: u32, entry: &Entry<D>) {
        debug_assert!(self.trees[entry.tree as usize].root.height > 0);
        let leaf = loop {
            let leaf = self.best_node(level, entry.tree, 1, &entry.bounds);
            if !self.is_full(leaf) {
                break leaf;
            }
            let hidden = self.shown_lanes(leaf).trailing_ones() as usize;
            if hidden < LANES {
                self.evict(leaf, hidden);
                break leaf;
            }
            self.split(leaf);
        };
        self.adopt(leaf, item, entry.bounds);
        self.raise_key(item, entry.key);
        self.mark_stale(leaf);
    }

    /// Moves an item to a leaf near it, if that takes no allocation. The boxes above must not have
    /// grown to hold it yet.
    pub(super) fn reinsert(&mut self, level: SimdLevel, item: u32) {
        let slot = self.slots[item as usize] as usize;
        let (leaf, lane) = (slot / LANES, slot % LANES);
        // Since it moved, it may have been removed, hidden or left alone in its leaf.
        let Some(&links) = self
            .links
            .get(leaf)
            .filter(|links| links.parent != NONE && links.used != 1 << lane)
        else {
            return;
        };
        let entry = Entry {
            tree: links.tree,
            bounds: self.nodes[leaf].bounds(lane),
            key: self.max_keys[leaf],
        };
        if is_empty(entry.bounds) {
            return;
        }
        self.mark_stale(leaf as u32);
        if let Some(home) = self.leaf_with_room(level, links.tree, &entry.bounds) {
            self.vacate(leaf as u32, lane);
            self.adopt(home, item, entry.bounds);
            self.raise_key(item, entry.key);
            self.mark_stale(home);
        } else if self.spare_nodes() > 2 * self.trees[links.tree as usize].root.height as usize {
            self.vacate(leaf as u32, lane);
            self.insert(level, item, &entry);
        }
    }

    /// The best of the leaves that have a free lane, under the node that suits `bounds` best.
    fn leaf_with_room(&self, level: SimdLevel, tree: u32, bounds: &Bounds<D>) -> Option<u32> {
        let parent = self.best_node(level, tree, 2, bounds) as usize;
        let node = &self.nodes[parent];
        let lanes = set_bits(self.links[parent].used.into());
        let open = lanes.fold(0, |open, lane| {
            open | u16::from(!self.is_full(node.children[lane])) << lane
        });
        (open != 0).then(
            || node.children[dispatch!(level.0, simd => least_growth(simd, node, open, bounds))],
        )
    }

    /// The node at `height` whose box suits `bounds` best.
    fn best_node(&self, level: SimdLevel, tree: u32, height: u32, bounds: &Bounds<D>) -> u32 {
        let Root {
            mut node,
            height: top,
        } = self.trees[tree as usize].root;
        dispatch!(level.0, simd => for _ in height..top {
            let parent = &self.nodes[node as usize];
            node = parent.children[least_growth(simd, parent, self.links[node as usize].used, bounds)];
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
