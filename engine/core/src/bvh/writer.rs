//! Giving items new bounds and keys.

use super::nodes::NODES_PER_STRAY;
use super::{ARRIVING, Arrival, Bvh, Links};
use crate::geometry::greater;
use crate::simd::{Bounds, LANES, WideNode, is_empty};
use crate::types::NONE;

/// The parts of a BVH that moving items touches, as slices that a hot loop can keep in registers.
pub(crate) struct Writer<'a, const D: usize> {
    nodes: &'a mut [WideNode<D>],
    links: &'a mut [Links],
    slots: &'a mut [u32],
    stale: &'a mut Vec<u32>,
    strays: &'a mut Vec<u32>,
    arrivals: &'a mut Vec<Arrival>,
}

/// The same for giving items new keys.
pub(crate) struct KeyWriter<'a> {
    slots: &'a [u32],
    max_keys: &'a mut [u64],
}

impl KeyWriter<'_> {
    #[inline(always)]
    pub(crate) fn raise(&mut self, item: u32, key: u64) {
        let leaf = self.slots[item as usize] as usize / LANES;
        if let Some(max_key) = self.max_keys.get_mut(leaf) {
            *max_key = key.max(*max_key);
        }
    }
}

impl<const D: usize> Bvh<D> {
    #[inline(always)]
    pub(crate) fn key_writer(&mut self) -> KeyWriter<'_> {
        KeyWriter {
            slots: &self.slots,
            max_keys: &mut self.max_keys,
        }
    }

    #[inline(always)]
    pub(crate) fn writer(&mut self) -> Writer<'_, D> {
        Writer {
            links: &mut self.links[..self.nodes.len()],
            nodes: &mut self.nodes,
            slots: &mut self.slots,
            stale: &mut self.stale,
            strays: &mut self.strays,
            arrivals: &mut self.arrivals,
        }
    }
}

impl<const D: usize> Writer<'_, D> {
    /// Reads all that setting an item's bounds writes, to bring it into the cache. The result means
    /// nothing.
    #[inline(always)]
    pub(crate) fn prefetch(&self, item: u32) -> u32 {
        let leaf = self.slots[item as usize] as usize / LANES;
        let (Some(node), Some(links)) = (self.nodes.get(leaf), self.links.get(leaf)) else {
            return 0;
        };
        node.bounds(0)
            .as_flattened()
            .iter()
            .fold(links.parent, |bits, side| bits ^ side.to_bits())
    }

    /// Gives an item new bounds. This is the quicker form when much of its leaf is moving too.
    #[inline(always)]
    pub(crate) fn set(&mut self, item: u32, bounds: Bounds<D>) {
        let slot = self.slots[item as usize] as usize;
        if let Some(leaf) = self.nodes.get_mut(slot / LANES) {
            leaf.set_bounds(slot % LANES, bounds);
            if !std::mem::replace(&mut self.links[slot / LANES].stale, true) {
                self.stale.push((slot / LANES) as u32);
            }
        } else if !is_empty(bounds) && slot as u32 == NONE {
            self.slots[item as usize] = ARRIVING;
            self.arrivals.push(Arrival { item, tree: NONE });
        }
    }

    /// [`set_alone`](Self::set_alone) if `is_alone`, else [`set`](Self::set).
    #[inline(always)]
    pub(crate) fn set_either(&mut self, is_alone: bool, item: u32, bounds: Bounds<D>) {
        if is_alone {
            self.set_alone(item, bounds)
        } else {
            self.set(item, bounds)
        }
    }

    /// [`set`](Self::set) for an item that moves by itself. If it stays within its leaf's box there
    /// is no refit, and if it lands far outside it is queued for reinsertion.
    #[inline(always)]
    pub(crate) fn set_alone(&mut self, item: u32, bounds: Bounds<D>) {
        let slot = self.slots[item as usize] as usize;
        let parent = self
            .links
            .get(slot / LANES)
            .map_or(NONE, |links| links.parent) as usize;
        if let Some(parent_node) = self.nodes.get(parent / LANES) {
            let [min, max] = parent_node.bounds(parent % LANES);
            let mut growth = 0.0;
            let mut girth = 0.0;
            for axis in 0..D {
                growth += greater(min[axis] - bounds[0][axis], 0.0)
                    + greater(bounds[1][axis] - max[axis], 0.0);
                girth += max[axis] - min[axis];
            }
            if growth == 0.0 && !is_empty(bounds) {
                return self.nodes[slot / LANES].set_bounds(slot % LANES, bounds);
            }
            let is_far = growth * D as f32 > girth && growth < f32::INFINITY && !is_empty(bounds);
            if is_far && self.strays.len() < self.nodes.len() / NODES_PER_STRAY {
                self.strays.push(item);
            }
        }
        self.set(item, bounds);
    }
}
