//! The invariants of a BVH, for tests and fuzzers.

use super::{Bounds, Bvh, Keys, Root, empty_bounds, is_empty};
use crate::simd::LANES;
use crate::types::NONE;

macro_rules! ensure {
    ($holds:expr, $($message:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}
pub(crate) use ensure;

impl<const D: usize> Bvh<D> {
    /// `expected` gives the tree and the box that an item should have.
    pub(crate) fn check(
        &self,
        expected: impl Fn(u32) -> (u32, Bounds<D>),
        keys: impl Keys,
    ) -> Result<(), String> {
        ensure!(self.is_flushed(), "a BVH has work left");
        let (mut nodes, mut items) = (0, 0);
        for (number, tree) in (0..).zip(&self.trees) {
            let before = items;
            let mut open: Vec<_> = (tree.root.height > 0)
                .then_some((tree.root, NONE))
                .into_iter()
                .collect();
            while let Some((Root { node, height }, parent)) = open.pop() {
                let links = self.links[node as usize];
                let is_linked = links.parent == parent
                    && links.tree == number
                    && u32::from(links.height) == height;
                ensure!(is_linked && links.used != 0, "node {node} is mislinked");
                nodes += 1;
                for lane in 0..LANES {
                    let child = self.nodes[node as usize].children[lane];
                    let own = self.nodes[node as usize].bounds(lane);
                    let slot = node * LANES as u32 + lane as u32;
                    let bounds = if links.used >> lane & 1 == 0 {
                        empty_bounds()
                    } else if height > 1 {
                        open.push((
                            Root {
                                node: child,
                                height: height - 1,
                            },
                            slot,
                        ));
                        // A leaf's box may be left wide after a move within it. All others are
                        // tight.
                        let tight = self.enclose(child);
                        let holds = |axis: usize| {
                            own[0][axis] <= tight[0][axis] && tight[1][axis] <= own[1][axis]
                        };
                        if height == 2 && !is_empty(tight) && (0..D).all(holds) {
                            own
                        } else {
                            tight
                        }
                    } else {
                        let (tree, bounds) = expected(child);
                        ensure!(
                            self.slots[child as usize] == slot && tree == number,
                            "item {child} is misplaced"
                        );
                        ensure!(
                            self.max_keys[node as usize] >= keys(child),
                            "item {child} is above its leaf's key"
                        );
                        items += 1;
                        bounds
                    };
                    ensure!(own == bounds, "lane {lane} of node {node} is out of date");
                }
            }
            ensure!(
                items - before == tree.len as usize,
                "tree {number} is miscounted"
            );
        }
        ensure!(nodes == self.nodes_in_use(), "nodes have leaked");
        let placed = self.slots.iter().filter(|&&slot| slot != NONE).count();
        ensure!(items == self.len && items == placed, "items are miscounted");
        for item in (0..self.slots.len() as u32).filter(|&item| self.slots[item as usize] == NONE) {
            ensure!(
                is_empty(expected(item).1),
                "item {item} is shown but not indexed"
            );
        }
        Ok(())
    }
}

impl<const D: usize> Bvh<D> {
    /// The sum of the sides of every leaf's box, which a query's cost grows with.
    pub(crate) fn leaf_girth(&self) -> f32 {
        (0..)
            .zip(&self.links)
            .filter(|(_, links)| links.height == 2)
            .map(|(node, _)| self.cost(node))
            .sum()
    }
}
