//! Packet traversal: many points or rays go down their trees together, a level at a time.
//!
//! One query's traversal is a chain of loads that each wait for the last, and ends every level on a
//! branch that cannot be guessed. Here a level is one long list of nodes, each with the query that
//! reached it, so neither stalls the CPU.

use fearless_simd::Simd;

use super::kernel::{Cast, Probe};
use super::traversal::TALLEST;
use super::{BvhView, Root};
use crate::simd::{LANES, SimdLevel, dispatch};
use crate::tuning::USUAL_LEAVES;

/// The most queries in a packet.
pub(crate) const PACKET: usize = 64;

/// Nodes or items, each with the query that reached it, as two columns.
#[derive(Clone, Default)]
pub(crate) struct Pairs {
    found: Vec<u32>,
    queries: Vec<u8>,
    len: usize,
}

impl Pairs {
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Each node or item, and its query.
    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, usize)> {
        let queries = self.queries[..self.len]
            .iter()
            .map(|&query| usize::from(query) % PACKET);
        self.found[..self.len].iter().copied().zip(queries)
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> (&[u32], &[u8]) {
        (&self.found[..self.len], &self.queries[..self.len])
    }

    #[inline(always)]
    pub(crate) fn columns_mut(&mut self) -> (&mut [u32], &mut [u8]) {
        (&mut self.found[..self.len], &mut self.queries[..self.len])
    }

    /// Room for sixteen more finds of `query`, of which [`advance`](Self::advance) says how many
    /// count.
    #[inline(always)]
    pub(crate) fn room_for(&mut self, query: usize) -> &mut [u32; LANES] {
        self.reserve(LANES);
        self.queries[self.len..self.len + LANES].fill(query as u8);
        (&mut self.found[self.len..self.len + LANES])
            .try_into()
            .expect("the slice is LANES long")
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self, count: usize) {
        self.len += count;
    }

    #[inline(always)]
    fn reserve(&mut self, extra: usize) {
        if self.len + extra > self.found.len() {
            self.grow(self.len + extra);
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.found.resize(len.next_power_of_two().max(1024), 0);
        self.queries.resize(self.found.len(), 0);
    }
}

/// The memory for a packet traversal.
#[derive(Clone, Default)]
pub(crate) struct PacketTraversal {
    parents: Pairs,
    children: Pairs,
}

impl PacketTraversal {
    /// The items that the last traversal found.
    #[inline(always)]
    pub(crate) fn found(&self) -> &Pairs {
        &self.parents
    }

    /// The items whose boxes each cast meets in one tree.
    pub(crate) fn find<const D: usize>(
        &mut self,
        level: SimdLevel,
        bvh: BvhView<'_, D>,
        root: Root,
        casts: &[impl Cast<D>],
    ) -> &Pairs {
        // Only damaged data reaches more nodes than there are.
        dispatch!(level.0, simd => self.traverse(simd, bvh, casts, |_| root, bvh.nodes.len()));
        self.found()
    }

    /// Finds the items whose boxes each cast meets, in the tree that `root_of` gives for it. It
    /// gives up, with nothing found, if a level has more than `most_nodes` nodes for each cast, and
    /// says whether it got to the end.
    #[inline(always)]
    pub(crate) fn traverse<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        bvh: BvhView<'_, D>,
        casts: &[impl Cast<D>],
        root_of: impl Fn(usize) -> Root,
        most_nodes: usize,
    ) -> bool {
        debug_assert!(casts.len() <= PACKET);
        let Self { parents, children } = self;
        parents.clear();
        let heights = (0..casts.len()).fold(0_u32, |heights, cast| {
            heights | 1 << root_of(cast).height.min(TALLEST)
        });
        let mut leaves = 0;
        for height in (1..=(heights | 1).ilog2()).rev() {
            // A shorter tree joins in at the level of its root.
            if heights >> height & 1 == 1 {
                parents.reserve(casts.len());
                for cast in 0..casts.len() {
                    let root = root_of(cast);
                    parents.found[parents.len] = root.node;
                    parents.queries[parents.len] = cast as u8;
                    parents.len += usize::from(root.height == height);
                }
            }
            if parents.len > most_nodes.saturating_mul(casts.len()) {
                parents.clear();
                return false;
            }
            children.clear();
            // Room for eight nodes a cast from the start, so that a warm query seldom needs more.
            children.reserve(parents.len.max(8 * casts.len()) * LANES);
            // The two swap roles, so they grow together, or the same query could allocate a second
            // time.
            if parents.found.len() < children.found.len() {
                parents.grow(children.found.len());
            }

            let found = &mut children.found[..];
            let queries = &mut children.queries[..found.len()];
            let mut len = 0;
            for (parent, cast) in parents.iter() {
                if let Some(node) = bvh.nodes.get(parent as usize) {
                    let room = len..len + LANES;
                    queries[room.clone()].fill(cast as u8);
                    len += casts[cast].probe(simd).gather(
                        node,
                        (&mut found[room]).try_into().expect("it is LANES long"),
                    );
                }
            }
            children.len = len;
            leaves = parents.len;
            std::mem::swap(parents, children);
        }
        bvh.count_leaves(leaves, USUAL_LEAVES[1] * casts.len());
        true
    }
}
