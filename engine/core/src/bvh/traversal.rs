//! One query's traversal, breadth first.
//!
//! The nodes of one level do not depend on each other, so the CPU overlaps their loads, and there
//! is one loop to mispredict for each level rather than one for each node.

use std::ops::Range;

use fearless_simd::Simd;

use super::kernel::Probe;
use super::{Root, Tally, WideNode};
use crate::simd::LANES;
use crate::tuning::USUAL_LEAVES;

/// No tree that fits in memory is taller, so damaged data cannot keep a traversal going.
pub(super) const TALLEST: u32 = 24;

/// The nodes of a BVH, as queries see them.
#[derive(Clone, Copy)]
pub(crate) struct BvhView<'a, const D: usize> {
    pub(crate) nodes: &'a [WideNode<D>],
    /// Tells the optimiser what loose boxes cost.
    pub(crate) excess_leaves: Option<&'a Tally>,
}

impl<'a, const D: usize> BvhView<'a, D> {
    /// For nodes that nothing optimises.
    #[inline(always)]
    pub(crate) fn of(nodes: &'a [WideNode<D>]) -> Self {
        Self {
            nodes,
            excess_leaves: None,
        }
    }

    /// For queries of an area. They visit many leaves of the best of trees, which is no reason to
    /// optimise one.
    #[inline(always)]
    pub(crate) fn uncounted(self) -> Self {
        Self::of(self.nodes)
    }

    /// Notes that a query visited `leaves` where `usual` would be no surprise.
    #[inline(always)]
    pub(crate) fn count_leaves(&self, leaves: usize, usual: usize) {
        if leaves > usual
            && let Some(excess) = self.excess_leaves
        {
            excess.add(leaves - usual);
        }
    }
}

/// The nodes and items that a traversal has reached, level by level. It keeps its memory from one
/// to the next.
#[derive(Clone, Default)]
pub(crate) struct Traversal {
    queue: Vec<u32>,
    leaves: Range<usize>,
}

impl Traversal {
    /// The items that pass `probe`.
    #[inline(always)]
    pub(crate) fn find<S: Simd, const D: usize>(
        &mut self,
        bvh: BvhView<'_, D>,
        root: Root,
        probe: &impl Probe<S, D>,
    ) -> &[u32] {
        self.find_leaves(bvh, root, probe);
        self.find_items(bvh, probe)
    }

    /// The leaves whose boxes pass `probe`.
    #[inline(always)]
    pub(crate) fn find_leaves<S: Simd, const D: usize>(
        &mut self,
        bvh: BvhView<'_, D>,
        root: Root,
        probe: &impl Probe<S, D>,
    ) -> &[u32] {
        let room = self
            .room(0, 1)
            .first_chunk_mut()
            .expect("there is room for a node");
        let mut level = 0..match bvh.nodes.get(root.node as usize) {
            Some(node) if root.height > 1 => probe.gather(node, room),
            _ => {
                room[0] = root.node;
                usize::from(root.height > 0)
            }
        };
        for _ in 2..root.height.min(TALLEST) {
            level = self.descend(level, bvh, probe);
            // Only damaged data reaches a node twice.
            level.end = level.end.min(level.start + bvh.nodes.len());
        }
        bvh.count_leaves(level.len(), USUAL_LEAVES[0]);
        self.leaves = level;
        self.leaves()
    }

    /// What [`find_leaves`](Self::find_leaves) has found.
    #[inline(always)]
    pub(crate) fn leaves(&self) -> &[u32] {
        &self.queue[self.leaves.clone()]
    }

    /// The items in those leaves that pass `probe`.
    #[inline(always)]
    pub(crate) fn find_items<S: Simd, const D: usize>(
        &mut self,
        bvh: BvhView<'_, D>,
        probe: &impl Probe<S, D>,
    ) -> &[u32] {
        let items = self.descend(self.leaves.clone(), bvh, probe);
        &self.queue[items]
    }

    /// Appends the children of the last level that pass `probe`, and says where they are.
    #[inline(always)]
    fn descend<S: Simd, const D: usize>(
        &mut self,
        level: Range<usize>,
        bvh: BvhView<'_, D>,
        probe: &impl Probe<S, D>,
    ) -> Range<usize> {
        self.room(level.end, level.len());
        let (parents, children) = self.queue.split_at_mut(level.end);
        let mut len = 0;
        for &parent in &parents[level.start..] {
            if let Some(node) = bvh.nodes.get(parent as usize) {
                let room = &mut children[len..len + LANES];
                len += probe.gather(node, room.try_into().expect("it is LANES long"));
            }
        }
        level.end..level.end + len
    }

    /// Room from `start` on for the children of some nodes.
    #[inline(always)]
    fn room(&mut self, start: usize, nodes: usize) -> &mut [u32] {
        let end = start + nodes * LANES;
        if end > self.queue.len() {
            self.grow(end);
        }
        &mut self.queue[start..end]
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.queue.resize(len.next_power_of_two().max(2048), 0);
    }
}
