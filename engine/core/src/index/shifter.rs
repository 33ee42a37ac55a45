//! Giving the items of a forest new bounds.

use super::forest::{BLOCKS_PER_STRAY, Forest, Links};
use super::{Block, Bounds, LANES, is_empty};
use crate::geometry::greater;
use crate::scene::tree::NONE;

/// The parts of a forest that moving items touches, as slices that a hot loop can keep in registers.
pub(crate) struct Shifter<'a, const D: usize> {
    blocks: &'a mut [Block<D>],
    links: &'a mut [Links],
    places: &'a [u32],
    stale: &'a mut Vec<u32>,
    strays: &'a mut Vec<u32>,
}

impl<const D: usize> Forest<D> {
    #[inline(always)]
    pub(crate) fn shifter(&mut self) -> Shifter<'_, D> {
        Shifter {
            blocks: &mut self.blocks,
            links: &mut self.links,
            places: &self.places,
            stale: &mut self.stale,
            strays: &mut self.strays,
        }
    }
}

impl<const D: usize> Shifter<'_, D> {
    /// Reads all that shifting an item writes, to bring it into the cache. The result means nothing.
    #[inline(always)]
    pub(crate) fn touch(&self, item: u32) -> u32 {
        let block = self
            .places
            .get(item as usize)
            .map_or(0, |&place| place as usize / LANES);
        let (Some(block), Some(links)) = (self.blocks.get(block), self.links.get(block)) else {
            return 0;
        };
        block
            .bounds(0)
            .as_flattened()
            .iter()
            .fold(links.above, |bits, side| bits ^ side.to_bits())
    }

    /// Gives an item new bounds, if it is in a tree. This is the quicker form when much of its leaf is moving too.
    #[inline(always)]
    pub(crate) fn shift(&mut self, item: u32, bounds: Bounds<D>) {
        let place = self.places.get(item as usize).copied().unwrap_or(NONE) as usize;
        if let (Some(block), Some(links)) = (
            self.blocks.get_mut(place / LANES),
            self.links.get_mut(place / LANES),
        ) {
            block.set_bounds(place % LANES, bounds);
            if !links.stale {
                links.stale = true;
                self.stale.push((place / LANES) as u32);
            }
        }
    }

    /// The same for an item that moves by itself. Within its leaf's box it needs no refit; far outside, another leaf.
    #[inline(always)]
    pub(crate) fn shift_alone(&mut self, item: u32, bounds: Bounds<D>) {
        let place = self.places.get(item as usize).copied().unwrap_or(NONE) as usize;
        let above = self
            .links
            .get(place / LANES)
            .map_or(NONE, |links| links.above) as usize;
        if let Some(parent) = self.blocks.get(above / LANES) {
            let [min, max] = parent.bounds(above % LANES);
            let outside = |axis: usize| {
                greater(min[axis] - bounds[0][axis], 0.0)
                    + greater(bounds[1][axis] - max[axis], 0.0)
            };
            let growth: f32 = (0..D).map(outside).sum();
            let leaf = &mut self.blocks[place / LANES];
            if growth == 0.0 && (!is_empty(bounds) || is_empty(leaf.bounds(place % LANES))) {
                return leaf.set_bounds(place % LANES, bounds);
            }
            let girth: f32 = (0..D).map(|axis| bounds[1][axis] - bounds[0][axis]).sum();
            let is_far = growth > girth.abs() && growth < f32::INFINITY;
            if is_far && self.strays.len() < self.blocks.len() / BLOCKS_PER_STRAY {
                self.strays.push(item);
            }
        }
        self.shift(item, bounds);
    }
}
