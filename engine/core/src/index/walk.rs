//! Walking a tree, level by level.
//!
//! The blocks of one level do not depend on each other, so the CPU overlaps their loads, and there is one loop to
//! mispredict for each level rather than one for each block.

use fearless_simd::Simd;

use super::{Block, LANES, Root, Tally};
use crate::simd::boxes::Probe;

/// No tree that fits in memory is taller, so damaged data cannot keep a walk going.
const TALLEST: u32 = 24;
/// A walk that reaches more leaves than this is worth telling the tree's owner about.
const FEW_LEAVES: usize = 12;

/// The blocks of a forest, as queries see them.
#[derive(Clone, Copy)]
pub(crate) struct Trees<'a, const D: usize> {
    pub(crate) blocks: &'a [Block<D>],
    /// Counts the leaves of walks that reached many.
    pub(crate) strain: &'a Tally,
}

/// The blocks or items that a walk has reached. It keeps its memory from one walk to the next.
#[derive(Clone, Default)]
pub(crate) struct Frontier {
    queue: Vec<u32>,
    start: usize,
    end: usize,
}

impl Frontier {
    #[inline(always)]
    pub(crate) fn reached(&self) -> &[u32] {
        &self.queue[self.start..self.end]
    }

    /// The items that pass `probe`.
    #[inline(always)]
    pub(crate) fn find<S: Simd, const D: usize>(
        &mut self,
        trees: Trees<'_, D>,
        root: Root,
        probe: &impl Probe<S, D>,
    ) -> &[u32] {
        self.find_leaves(trees, root, probe);
        self.descend(trees.blocks, probe);
        self.reached()
    }

    /// The leaves whose boxes pass `probe`.
    #[inline(always)]
    pub(crate) fn find_leaves<S: Simd, const D: usize>(
        &mut self,
        trees: Trees<'_, D>,
        root: Root,
        probe: &impl Probe<S, D>,
    ) -> &[u32] {
        self.room_at(0)[0] = root.block;
        (self.start, self.end) = (0, usize::from(root.height > 0));
        for _ in 1..root.height.min(TALLEST) {
            self.descend(trees.blocks, probe);
            // Only damaged data reaches a block twice.
            self.end = self.end.min(self.start + trees.blocks.len());
        }
        if self.end - self.start > FEW_LEAVES {
            trees.strain.add(self.end - self.start - FEW_LEAVES);
        }
        self.reached()
    }

    /// Replaces the blocks reached by their children that pass `probe`.
    #[inline(always)]
    pub(crate) fn descend<S: Simd, const D: usize>(&mut self, blocks: &[Block<D>], probe: &impl Probe<S, D>) {
        let mut end = self.end;
        for next in self.start..self.end {
            if let Some(block) = blocks.get(self.queue[next] as usize) {
                end += probe.gather(block, self.room_at(end));
            }
        }
        (self.start, self.end) = (self.end, end);
    }

    #[inline(always)]
    fn room_at(&mut self, at: usize) -> &mut [u32; LANES] {
        if at + LANES > self.queue.len() {
            self.grow();
        }
        (&mut self.queue[at..at + LANES]).try_into().expect("the slice is LANES long")
    }

    #[cold]
    fn grow(&mut self) {
        self.queue.resize((self.queue.len() * 2).max(1024), 0);
    }
}
