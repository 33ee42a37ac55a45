//! A forest's pool of blocks, and the lanes in them.

use super::forest::{BLOCKS_PER_STRAY, Forest, Links};
use super::{Block, Bounds, LANES, empty_bounds};
use crate::scene::tree::{NONE, set_capacity};

impl<const D: usize> Forest<D> {
    /// How many blocks can be had without allocating.
    pub(super) fn spare_blocks(&self) -> usize {
        self.free.len() + self.blocks.capacity() - self.blocks.len()
    }

    /// Makes room for `extra` more blocks than are in use.
    pub(super) fn reserve_blocks(&mut self, extra: usize) {
        let needed = self.blocks.len() + extra.saturating_sub(self.free.len());
        if needed > self.blocks.capacity() {
            let capacity = needed.max(self.blocks.len() / 4 * 5);
            set_capacity(&mut self.blocks, capacity);
            set_capacity(&mut self.links, capacity);
            set_capacity(&mut self.tops, capacity);
            set_capacity(&mut self.strays, capacity / BLOCKS_PER_STRAY + 1);
            for list in [&mut self.free, &mut self.stale, &mut self.stale_above] {
                set_capacity(list, capacity);
            }
        }
    }

    /// An empty block with no parent.
    pub(super) fn allocate(&mut self, tree: u32) -> u32 {
        self.reserve_blocks(1);
        let links = Links {
            above: NONE,
            tree,
            used: 0,
            stale: false,
        };
        let Some(block) = self.free.pop() else {
            self.blocks.push(Block::EMPTY);
            self.links.push(links);
            self.tops.push(0);
            return self.blocks.len() as u32 - 1;
        };
        let index = block as usize;
        (self.blocks[index], self.links[index], self.tops[index]) = (Block::EMPTY, links, 0);
        block
    }

    pub(super) fn release(&mut self, block: u32) {
        self.links[block as usize].stale = false;
        self.free.push(block);
    }

    pub(super) fn vacate(&mut self, block: u32, lane: usize) {
        self.blocks[block as usize].set_bounds(lane, empty_bounds());
        self.links[block as usize].used &= !(1 << lane);
    }

    /// Puts a child in a free lane of a block that is `height` above the items.
    pub(super) fn adopt(&mut self, block: u32, height: u32, child: u32, bounds: Bounds<D>) {
        let used = &mut self.links[block as usize].used;
        let lane = used.trailing_ones() as usize;
        *used |= 1 << lane;
        self.blocks[block as usize].children[lane] = child;
        self.blocks[block as usize].set_bounds(lane, bounds);
        let link = if height == 1 {
            &mut self.places[child as usize]
        } else {
            &mut self.links[child as usize].above
        };
        *link = block * LANES as u32 + lane as u32;
    }
}
