//! Giving items new bounds.

use super::{ARRIVING, Arrival, Bounds, Bvh, Links, WideNode, is_empty};
use crate::simd::LANES;
use crate::tuning::FEW_REFITS;

/// The parts of a BVH that moving items touches, as slices that a hot loop can keep in registers.
pub(crate) struct BoxWriter<'a, const D: usize> {
    nodes: &'a mut [WideNode<D>],
    links: &'a mut [Links],
    slots: &'a mut [u32],
    stale: &'a mut Vec<u32>,
    arrivals: &'a mut Vec<Arrival<D>>,
}

impl<const D: usize> Bvh<D> {
    #[inline(always)]
    pub(crate) fn writer(&mut self) -> BoxWriter<'_, D> {
        BoxWriter {
            links: &mut self.links[..self.nodes.len()],
            nodes: &mut self.nodes,
            slots: &mut self.slots,
            stale: &mut self.stale,
            arrivals: &mut self.arrivals,
        }
    }
}

impl<const D: usize> BoxWriter<'_, D> {
    /// Gives an item new bounds, which are never NaN. It must be in `tree` or in none. One that
    /// stays within its leaf's box needs no refit.
    #[inline(always)]
    pub(crate) fn set(&mut self, tree: u32, item: u32, bounds: Bounds<D>) {
        let slot = self.slots[item as usize] as usize;
        if let Some(leaf) = self.nodes.get_mut(slot / LANES) {
            leaf.set_bounds(slot % LANES, bounds);
            let links = &mut self.links[slot / LANES];
            let is_sparse = self.stale.len() < FEW_REFITS;
            if !(links.stale || is_sparse && encloses(self.nodes, links.parent as usize, bounds)) {
                links.stale = true;
                self.stale.push((slot / LANES) as u32);
            }
        } else if let Some(arrival) = self.arrivals.get_mut(slot - ARRIVING as usize) {
            *arrival = Arrival { item, tree, bounds };
        } else if !is_empty(bounds) {
            self.slots[item as usize] = ARRIVING + self.arrivals.len() as u32;
            self.arrivals.push(Arrival { item, tree, bounds });
        }
    }
}

/// Whether the box in `slot` encloses `bounds`, and that is not empty.
#[inline(always)]
fn encloses<const D: usize>(nodes: &[WideNode<D>], slot: usize, bounds: Bounds<D>) -> bool {
    nodes.get(slot / LANES).is_some_and(|node| {
        let [min, max] = node.bounds(slot % LANES);
        (0..D).fold(!is_empty(bounds), |so_far, axis| {
            so_far & (min[axis] <= bounds[0][axis]) & (bounds[1][axis] <= max[axis])
        })
    })
}
