//! The pool of nodes, and the lanes in them.

use super::{Bounds, Bvh, Links, WideNode, empty_bounds, kernel, set_capacity};
use crate::simd::{LANES, dispatch};
use crate::types::NONE;

impl<const D: usize> WideNode<D> {
    #[inline]
    pub(super) fn enclosure(&self) -> Bounds<D> {
        dispatch!(fearless_simd::Level::baseline(), simd => kernel::enclose(simd, self))
    }
}

impl<const D: usize> Bvh<D> {
    pub(super) fn nodes_in_use(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    /// How many nodes can be had without allocating.
    fn spare_nodes(&self) -> usize {
        self.nodes.capacity() - self.nodes_in_use()
    }

    /// Makes room for `extra` more nodes than are in use. The pool grows geometrically.
    pub(super) fn reserve_nodes(&mut self, extra: usize) {
        if extra > self.spare_nodes() {
            let capacity = (self.nodes_in_use() + extra).max(self.nodes.capacity() / 4 * 5);
            set_capacity(&mut self.nodes, capacity);
            set_capacity(&mut self.links, capacity);
            set_capacity(&mut self.max_keys, capacity);
            for list in [&mut self.free, &mut self.stale, &mut self.stale_above] {
                set_capacity(list, capacity);
            }
        }
    }

    /// An empty node with no parent.
    pub(super) fn allocate(&mut self, tree: u32, height: u8) -> u32 {
        self.reserve_nodes(1);
        let links = Links {
            parent: NONE,
            tree,
            optimised_cost: 0.0,
            used: 0,
            height,
            stale: false,
        };
        let Some(node) = self.free.pop() else {
            self.nodes.push(WideNode::EMPTY);
            self.links.push(links);
            self.max_keys.push(0);
            return self.nodes.len() as u32 - 1;
        };
        self.nodes[node as usize] = WideNode::EMPTY;
        self.links[node as usize] = links;
        self.max_keys[node as usize] = 0;
        node
    }

    pub(super) fn release(&mut self, node: u32) {
        let links = &mut self.links[node as usize];
        debug_assert!(links.height > 0, "node {node} is released twice");
        links.height = 0;
        links.stale = false;
        self.free.push(node);
    }

    #[inline]
    pub(super) fn vacate(&mut self, node: u32, lane: usize) {
        self.nodes[node as usize].set_bounds(lane, empty_bounds());
        self.links[node as usize].used &= !(1 << lane);
    }

    /// Puts a child in a free lane of a node.
    #[inline]
    pub(super) fn adopt(&mut self, node: u32, child: u32, bounds: Bounds<D>) {
        let links = &mut self.links[node as usize];
        debug_assert!(links.used != u16::MAX, "node {node} is full");
        let lane = links.used.trailing_ones() as usize % LANES;
        links.used |= 1 << lane;
        let slot = node * LANES as u32 + lane as u32;
        if links.height == 1 {
            self.slots[child as usize] = slot;
        } else {
            self.links[child as usize].parent = slot;
        }
        self.nodes[node as usize].children[lane] = child;
        self.nodes[node as usize].set_bounds(lane, bounds);
    }

    /// The box around a node's children.
    pub(super) fn enclose(&self, node: u32) -> Bounds<D> {
        self.nodes[node as usize].enclosure()
    }

    /// A bit for each lane whose box is not empty.
    #[inline]
    pub(super) fn shown_lanes(&self, node: u32) -> u32 {
        let node = &self.nodes[node as usize];
        dispatch!(fearless_simd::Level::baseline(), simd => kernel::shown(simd, node))
    }
}
