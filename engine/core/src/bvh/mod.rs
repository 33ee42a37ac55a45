//! A dynamic, sixteen-wide bounding volume hierarchy (BVH). It indexes graphics, spaces, blockers
//! and triangles.
//!
//! One [`Bvh`] holds many trees in one pool of nodes. A tree is built bottom-up (`build`) and grows
//! as a B-tree does (`insert`), so all its leaves are equally deep. Moving an item rewrites its
//! lane (`writer`) and refits the nodes above (`update`), and one that jumps is inserted anew. Slow
//! motion loosens the boxes, and `optimise` tightens them again, a little in each commit.
//!
//! The edges of a path never move, and have a simpler tree of their own (`path`).

mod build;
#[cfg(feature = "internals")]
mod check;
pub(crate) mod frustum;
mod insert;
pub(crate) mod kernel;
mod node;
mod optimise;
mod packet;
mod pool;
mod traversal;
mod update;
mod writer;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};
#[cfg(feature = "internals")]
pub(crate) use check::ensure;
pub(crate) use node::{Bounds, WideNode, empty_bounds, is_empty};
pub(crate) use packet::{PACKET, PacketTraversal, Pairs};
pub(crate) use traversal::{BvhView, Traversal};
pub(crate) use writer::BoxWriter;

/// An item in `Bvh::arrivals` has this, plus its place there, for a slot.
const ARRIVING: u32 = 1 << 31;

/// Items and trees are named by small numbers that the owner picks. A *slot* is
/// `node * LANES + lane`.
///
/// An item whose box is empty needs no slot. One that is hidden keeps its slot until something else
/// wants it, so that hiding and showing restructure nothing.
#[derive(Clone, Default)]
pub(crate) struct Bvh<const D: usize> {
    nodes: Vec<WideNode<D>>,
    links: Vec<Links>,
    /// For each leaf, no less than the highest key in it.
    max_keys: Vec<u64>,
    free: Vec<u32>,
    trees: Vec<TreeState>,
    /// For each tree, where traversals start: the lowest node that has every non-empty box under
    /// it.
    entrances: Vec<Root>,
    /// For each item: its slot, or `NONE`.
    slots: Vec<u32>,
    /// The number of items that have a slot.
    len: usize,

    arrivals: Vec<Arrival<D>>,
    /// Nodes to refit, and the same for the level above. Both have room for every node.
    stale: Vec<u32>,
    stale_above: Vec<u32>,
    /// Trees that have changed since the owner last asked. Has room for every tree.
    changed: Vec<u32>,
    /// How many leaves changed in a flush that had so many jumps that it rebuilt a tree, for as
    /// long as every frame since has changed half as many.
    shuffle: Option<usize>,
    builder: build::Builder<D>,
    optimiser: optimise::Optimiser,
}

/// An item that needs a slot.
#[derive(Clone, Copy)]
struct Arrival<const D: usize> {
    item: u32,
    tree: u32,
    /// Empty once the item is hidden or removed.
    bounds: Bounds<D>,
}

/// What only edits need to know of a node.
#[derive(Clone, Copy)]
struct Links {
    /// The node's slot in its parent; `NONE` for a root.
    parent: u32,
    tree: u32,
    /// The size of its children's boxes when it was last optimised; 0 if it should be again.
    optimised_cost: f32,
    /// A bit for each lane that has a child.
    used: u16,
    /// 1 for a leaf; 0 while the node is free.
    height: u8,
    /// The node is in `Bvh::stale`.
    stale: bool,
}

#[derive(Clone, Copy, Default)]
struct TreeState {
    root: Root,
    /// The number of its items.
    len: u32,
    /// The tree is in `Bvh::changed`.
    changed: bool,
}

/// Gives an item's place in the order. Higher is on top.
pub(crate) trait Keys: Fn(u32) -> u64 + Copy {}

impl<F: Fn(u32) -> u64 + Copy> Keys for F {}

/// The keys of items that have no order.
pub(crate) fn unordered(_: u32) -> u64 {
    0
}

/// Where a traversal starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Root {
    pub(crate) node: u32,
    /// 1 if the node is a leaf; 0 if there is nothing to find.
    pub(crate) height: u32,
}

/// The root of one tree; an empty one if there is no such tree.
#[inline(always)]
pub(crate) fn root_of(roots: &[Root], tree: u32) -> Root {
    roots.get(tree as usize).copied().unwrap_or_default()
}

/// A count of work that queries keep through a shared reference. Threads may lose each other's
/// counts, which costs less than contending for them and only delays an optimisation.
#[derive(Debug, Default)]
pub(crate) struct Tally(AtomicU32);

impl Tally {
    #[inline(always)]
    pub(crate) fn get(&self) -> usize {
        self.0.load(Relaxed) as usize
    }

    #[inline(always)]
    pub(crate) fn add(&self, work: usize) {
        self.0.store(
            self.get()
                .saturating_add(work)
                .try_into()
                .unwrap_or(u32::MAX),
            Relaxed,
        );
    }

    #[inline(always)]
    pub(crate) fn take(&mut self) -> usize {
        std::mem::take(self.0.get_mut()) as usize
    }
}

impl Clone for Tally {
    fn clone(&self) -> Self {
        Self(AtomicU32::new(self.0.load(Relaxed)))
    }
}

/// Makes `capacity` a table's capacity, or its length if that is more.
pub(crate) fn set_capacity<T>(table: &mut Vec<T>, capacity: usize) {
    table.reserve_exact(capacity.saturating_sub(table.len()));
    table.shrink_to(capacity);
}
