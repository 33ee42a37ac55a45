//! Adding one item to a tree, splitting full blocks as a B-tree does.

use super::forest::{Entry, Forest};
use super::{Block, LANES, Root, empty_bounds};
use crate::geometry::{greater, lesser};
use crate::scene::tree::NONE;
use crate::simd::set_bits;

impl<const D: usize> Forest<D> {
    /// The tree must have an item already.
    pub(super) fn insert(&mut self, tree: u32, item: u32, entry: &Entry<D>) {
        let leaf = loop {
            let Root { mut block, height } = self.trees[tree as usize].root;
            for _ in 1..height {
                let parent = &self.blocks[block as usize];
                block = parent.children[best_lane(parent, self.links[block as usize].used, entry)];
            }
            if !self.is_full(block) {
                break block;
            }
            self.split(block, 1);
        };
        self.adopt(leaf, 1, item, entry.bounds);
        self.rekey(item, entry.key);
        self.mark_stale(leaf);
        self.trees[tree as usize].len += 1;
    }

    fn is_full(&self, block: u32) -> bool {
        self.links[block as usize].used == u16::MAX
    }

    /// Moves half of a full block's children to a new sibling.
    fn split(&mut self, block: u32, height: u32) {
        let tree = self.links[block as usize].tree;
        let above = self.links[block as usize].above;
        if above == NONE {
            let root = self.allocate(tree);
            self.adopt(root, height + 1, block, empty_bounds());
            self.trees[tree as usize].root = Root { block: root, height: height + 1 };
        } else if self.is_full(above / LANES as u32) {
            self.split(above / LANES as u32, height + 1);
        }

        let (full, sibling) = (self.blocks[block as usize], self.allocate(tree));
        let mut lanes: [_; LANES] = std::array::from_fn(|lane| (Entry::of(full.bounds(lane)).centre, lane as u32));
        super::build::partition(&mut lanes, LANES / 2);
        for &(_, lane) in &lanes[LANES / 2..] {
            self.adopt(sibling, height, full.children[lane as usize], full.bounds(lane as usize));
            self.blocks[block as usize].set_bounds(lane as usize, empty_bounds());
            self.links[block as usize].used &= !(1 << lane);
        }
        self.tops[sibling as usize] = self.tops[block as usize];

        let above = self.links[block as usize].above as usize;
        let (kept, moved) = (self.enclose(block), self.enclose(sibling));
        self.blocks[above / LANES].set_bounds(above % LANES, kept);
        self.adopt((above / LANES) as u32, height + 1, sibling, moved);
        self.mark_stale((above / LANES) as u32);
    }
}

/// The used lane whose box grows least to take the entry. Size counts a little, or one screen-wide box would take all.
fn best_lane<const D: usize>(block: &Block<D>, used: u16, entry: &Entry<D>) -> usize {
    let [min, max] = if entry.bounds[0][0] <= entry.bounds[1][0] { entry.bounds } else { [entry.centre; 2] };
    let mut costs = [0.0; LANES];
    for axis in 0..D {
        for (lane, cost) in costs.iter_mut().enumerate() {
            let (low, high) = (block.min[axis][lane], block.max[axis][lane]);
            *cost += greater(high, max[axis]) - lesser(low, min[axis]) - 0.9 * (high - low);
        }
    }
    let first = (used.trailing_zeros() as usize, f32::INFINITY);
    set_bits(used.into()).fold(first, |best, lane| if costs[lane] < best.1 { (lane, costs[lane]) } else { best }).0
}
