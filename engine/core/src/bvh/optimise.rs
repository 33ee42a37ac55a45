//! Tightening a tree in place, by treelet restructuring, so that no commit has to rebuild it whole.
//!
//! A treelet is a node, its children and its at most 256 grandchildren. Restructuring deals the
//! grandchildren out among the children again, by median cuts. Low in the tree that sorts items
//! into leaves; higher up it carries whole leaves to where they belong, and their items then mix
//! with their new neighbours'. So a few sweeps sort any tree.
//!
//! Queries count the leaves that they visit beyond the usual few, and each commit spends about as
//! long as those took.

use super::build::{Centroid, arrange};
use super::node::girth;
use super::{Bounds, Bvh, Keys, Tally, WideNode, empty_bounds};
use crate::simd::{LANES, SimdLevel, set_bits};
use crate::tuning::{DECAY, LEAST_FILL, TREELET_COSTS};

#[derive(Clone, Default)]
pub(super) struct Optimiser {
    pub(super) excess_leaves: Tally,
    /// How many more nodes to look at before all have been seen since the last change.
    pub(super) unchecked: usize,
    cursor: usize,
    /// Negative after a step that cost more than was left.
    budget: isize,
}

impl<const D: usize> Bvh<D> {
    /// Whether queries have visited excess leaves since the last [`optimise`](Self::optimise).
    #[inline(always)]
    pub(crate) fn was_slow(&self) -> bool {
        self.optimiser.excess_leaves.get() != 0
    }

    /// Restructures treelets for about as long as queries have spent on excess leaves.
    pub(crate) fn optimise(&mut self, level: SimdLevel, keys: impl Keys) {
        let excess = self.optimiser.excess_leaves.take();
        self.sweep(excess, keys);
        if !self.is_flushed() {
            self.take_in_changes(level, keys, false);
        }
    }

    fn sweep(&mut self, excess: usize, keys: impl Keys) {
        let mut budget = self.optimiser.budget.min(0) + excess.min(1 << 24) as isize;
        while budget > 0 && self.optimiser.unchecked > 0 {
            let Optimiser {
                cursor, unchecked, ..
            } = &mut self.optimiser;
            *unchecked -= 1;
            *cursor = if *cursor + 1 < self.nodes.len() {
                *cursor + 1
            } else {
                0
            };
            let node = *cursor as u32;
            let links = self.links[node as usize];
            budget -= isize::from(node.is_multiple_of(4));
            if links.height < 2 {
                continue;
            }
            budget -= TREELET_COSTS[0];
            if self.cost(node) > links.optimised_cost * DECAY || self.is_underfilled(node) {
                budget -= self.restructure(node, keys) as isize * TREELET_COSTS[1];
            }
        }
        self.optimiser.budget = budget;
    }

    /// The sum of the side lengths of a node's children's boxes: a perimeter form of the surface
    /// area heuristic.
    pub(super) fn cost(&self, node: u32) -> f32 {
        let node = &self.nodes[node as usize];
        (0..LANES).map(|lane| girth(node.bounds(lane))).sum()
    }

    fn children(&self, node: u32) -> impl Iterator<Item = u32> + use<D> {
        let children = self.nodes[node as usize].children;
        set_bits(self.links[node as usize].used.into()).map(move |lane| children[lane % LANES])
    }

    fn is_underfilled(&self, node: u32) -> bool {
        let grandchildren = self
            .children(node)
            .map(|child| self.links[child as usize].used.count_ones())
            .sum::<u32>();
        let children = self.links[node as usize].used.count_ones() as usize;
        (grandchildren as usize).div_ceil(LEAST_FILL) * 4 < children * 3
    }

    /// Deals a node's grandchildren out among its children again, and returns their number.
    fn restructure(&mut self, node: u32, keys: impl Keys) -> usize {
        let old_cost = self.cost(node);
        let has_leaves = self.links[node as usize].height == 2;

        let mut grandchildren = [(0, empty_bounds()); LANES * LANES];
        let mut centroids = [Centroid::new(empty_bounds(), 0); LANES * LANES];
        let mut children = [0; LANES];
        let mut len = 0;
        let mut child_count = 0;
        for child in self.children(node) {
            for lane in set_bits(self.links[child as usize].used.into()) {
                let bounds: Bounds<D> = self.nodes[child as usize].bounds(lane);
                grandchildren[len] = (self.nodes[child as usize].children[lane], bounds);
                centroids[len] = Centroid::new(bounds, len as u32);
                len += 1;
            }
            children[child_count] = child;
            child_count += 1;
        }

        let fill = len.div_ceil(child_count.min(len.div_ceil(LEAST_FILL)));
        let kept = len.div_ceil(fill);
        arrange(&mut centroids[..len], fill);
        for &emptied in children[..child_count].iter().chain([&node]) {
            self.nodes[emptied as usize] = WideNode::EMPTY;
            self.links[emptied as usize].used = 0;
        }
        for (&child, run) in children.iter().zip(centroids[..len].chunks(fill)) {
            self.max_keys[child as usize] = 0;
            for centroid in run {
                let (grandchild, bounds) = grandchildren[centroid.owner as usize];
                self.adopt(child, grandchild, bounds);
                if has_leaves {
                    self.raise_key(grandchild, keys(grandchild));
                }
            }
            self.adopt(node, child, self.enclose(child));
        }
        children[kept..child_count]
            .iter()
            .for_each(|&child| self.release(child));
        self.mark_stale(node);

        // After a real gain, the treelets above and below are worth restructuring again. Each gain
        // lowers the tree's cost, so this terminates.
        let cost = self.cost(node);
        self.links[node as usize].optimised_cost = cost;
        if cost * DECAY < old_cost {
            let parent = self.links[node as usize].parent / LANES as u32;
            for &neighbour in children[..kept].iter().chain([&parent]) {
                if let Some(links) = self.links.get_mut(neighbour as usize) {
                    links.optimised_cost = 0.0;
                }
            }
        }
        len
    }
}
