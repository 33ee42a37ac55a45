//! Walking a tree, level by level.
//!
//! The blocks of one level do not depend on each other, so the CPU overlaps their loads, and there is one loop to
//! mispredict for each level rather than one for each block.

use fearless_simd::Simd;

use super::{Block, LANES, Root, Tally};
use crate::simd::boxes::Probe;

/// No tree that fits in memory is taller, so damaged data cannot keep a walk going.
pub(super) const TALLEST: u32 = 24;
/// A walk that reaches more leaves than this is worth telling the tree's owner about.
const FEW_LEAVES: usize = 12;

/// The blocks of a forest, as queries see them.
#[derive(Clone, Copy)]
pub(crate) struct Trees<'a, const D: usize> {
    pub(crate) blocks: &'a [Block<D>],
    /// Counts the leaves of walks that reached many.
    pub(crate) strain: Option<&'a Tally>,
}

impl<const D: usize> Trees<'_, D> {
    /// For walks over an area. They reach many leaves of the best of trees, which is no reason to sort one again.
    #[inline(always)]
    pub(crate) fn uncounted(self) -> Self {
        Self {
            strain: None,
            ..self
        }
    }

    /// Notes that some walks reached this many leaves between them.
    #[inline(always)]
    pub(super) fn count_leaves(&self, leaves: usize, walks: usize) {
        if leaves > walks * FEW_LEAVES
            && let Some(strain) = self.strain
        {
            strain.add(leaves - walks * FEW_LEAVES);
        }
    }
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
        (self.start, self.end) = (0, 0);
        match trees.blocks.get(root.block as usize) {
            Some(block) if root.height > 1 => self.end = probe.gather(block, self.room_at(0)),
            _ => (self.room_at(0)[0], self.end) = (root.block, usize::from(root.height > 0)),
        }
        for _ in 2..root.height.min(TALLEST) {
            self.descend(trees.blocks, probe);
            // Only damaged data reaches a block twice.
            self.end = self.end.min(self.start + trees.blocks.len());
        }
        trees.count_leaves(self.end - self.start, 1);
        self.reached()
    }

    /// Replaces the blocks reached by their children that pass `probe`.
    #[inline(always)]
    pub(crate) fn descend<S: Simd, const D: usize>(
        &mut self,
        blocks: &[Block<D>],
        probe: &impl Probe<S, D>,
    ) {
        let Self { start, end, .. } = *self;
        self.room_at(end + (end - start) * LANES);
        let (parents, children) = self.queue.split_at_mut(end);
        (self.start, self.end) = (
            end,
            end + gather_all(&parents[start..], blocks, probe, children),
        );
    }

    #[inline(always)]
    fn room_at(&mut self, at: usize) -> &mut [u32; LANES] {
        if at + LANES > self.queue.len() {
            self.grow(at + LANES);
        }
        (&mut self.queue[at..at + LANES])
            .try_into()
            .expect("the slice is LANES long")
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.queue.resize(len.next_power_of_two().max(2048), 0);
    }
}

/// Writes the children of `parents` that pass `probe` to `out`, which has room for all, and says how many there are.
#[inline(always)]
pub(crate) fn gather_all<S: Simd, const D: usize>(
    parents: &[u32],
    blocks: &[Block<D>],
    probe: &impl Probe<S, D>,
    out: &mut [u32],
) -> usize {
    let mut len = 0;
    for &parent in parents {
        if let (Some(block), Some(room)) =
            (blocks.get(parent as usize), out.get_mut(len..len + LANES))
        {
            len += probe.gather(block, room.try_into().expect("the slice is LANES long"));
        }
    }
    len
}
