//! Finding a leaf for one item: as in an R-tree, the descent goes by least growth, and full nodes
//! split.

use super::build::{Centroid, partition};
use super::kernel::least_growth;
use super::{Arrival, Bounds, Bvh, Root, empty_bounds};
use crate::simd::{LANES, SimdLevel, dispatch, set_bits};
use crate::tuning::INSERT_PATHS;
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

    /// The leaf whose box suits `bounds` best. Where nodes overlap it tries several, since one may
    /// have no leaf nearby, and a leaf that is stretched makes the overlap worse.
    fn best_leaf(&self, level: SimdLevel, tree: u32, bounds: &Bounds<D>) -> u32 {
        let mut queue = [self.trees[tree as usize].root; INSERT_PATHS];
        let (mut len, mut best) = (
            usize::from(queue[0].height > 1),
            (f32::INFINITY, queue[0].node),
        );
        dispatch!(level.0, simd => for path in 0..INSERT_PATHS {
            if path == len {
                break;
            }
            let Root { mut node, height } = queue[path];
            let (mut cost, mut fits) = (0.0, false);
            for height in (1..height).rev() {
                let (parent, used) = (&self.nodes[node as usize], self.links[node as usize].used);
                let (lane, holders);
                (lane, cost, holders) = least_growth(simd, parent, used, bounds);
                let others = if height > 1 { holders & !(1 << lane) } else { 0 };
                for lane in set_bits(others).take(INSERT_PATHS - len) {
                    queue[len] = Root { node: parent.children[lane], height };
                    len += 1;
                }
                (node, fits) = (parent.children[lane], holders >> lane & 1 == 1);
            }
            if cost < best.0 {
                best = (cost, node);
            }
            if fits {
                break;
            }
        });
        best.1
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
