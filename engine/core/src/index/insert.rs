//! Finding a leaf for one item: a new one, for which full blocks split as in a B-tree, or one that has moved far.

use super::forest::{Entry, Forest};
use super::{Bounds, LANES, Root, empty_bounds, is_empty};
use crate::scene::tree::NONE;
use crate::simd::boxes::roomiest;
use crate::simd::{SimdLevel, dispatch, set_bits};

impl<const D: usize> Forest<D> {
    /// The tree must have an item already.
    pub(super) fn insert(&mut self, level: SimdLevel, tree: u32, item: u32, entry: &Entry<D>) {
        let bounds = if is_empty(entry.bounds) {
            [entry.centre; 2]
        } else {
            entry.bounds
        };
        let leaf = loop {
            let block = self.best_block(level, tree, 1, &bounds);
            if !self.is_full(block) {
                break block;
            }
            self.split(block, 1);
        };
        self.adopt(leaf, 1, item, entry.bounds);
        self.rekey(item, entry.key);
        self.mark_stale(leaf);
    }

    /// Moves an item to a leaf near it, if that takes no allocation. The boxes above must not have grown to hold it yet.
    pub(super) fn rehome(&mut self, level: SimdLevel, item: u32) {
        let place = self.places[item as usize] as usize;
        let (leaf, lane) = (place / LANES, place % LANES);
        // Since it moved, it may have been removed, hidden or left alone in its leaf.
        let Some(&links) = self
            .links
            .get(leaf)
            .filter(|links| links.above != NONE && links.used != 1 << lane)
        else {
            return;
        };
        let (bounds, key) = (self.blocks[leaf].bounds(lane), self.tops[leaf]);
        if is_empty(bounds) {
            return;
        }
        self.mark_stale(leaf as u32);
        if let Some(home) = self.leaf_with_room(level, links.tree, &bounds) {
            self.vacate(leaf as u32, lane);
            self.adopt(home, 1, item, bounds);
            self.rekey(item, key);
            self.mark_stale(home);
        } else if self.spare_blocks() > 2 * self.trees[links.tree as usize].root.height as usize {
            self.vacate(leaf as u32, lane);
            self.insert(
                level,
                links.tree,
                item,
                &Entry {
                    key,
                    ..Entry::of(bounds)
                },
            );
        }
    }

    /// The best of the leaves that have a free lane, under the block that suits `bounds` best.
    fn leaf_with_room(&self, level: SimdLevel, tree: u32, bounds: &Bounds<D>) -> Option<u32> {
        let parent = self.best_block(level, tree, 2, bounds) as usize;
        let (block, used) = (&self.blocks[parent], self.links[parent].used);
        let full = set_bits(used.into()).fold(0, |full, lane| {
            full | u16::from(self.is_full(block.children[lane])) << lane
        });
        (used != full).then(|| block.children[dispatch!(level.0, simd => roomiest(simd, block, used & !full, bounds))])
    }

    /// The block at `height` whose box suits `bounds` best.
    fn best_block(&self, level: SimdLevel, tree: u32, height: u32, bounds: &Bounds<D>) -> u32 {
        let Root {
            mut block,
            height: top,
        } = self.trees[tree as usize].root;
        dispatch!(level.0, simd => for _ in height..top {
            let parent = &self.blocks[block as usize];
            block = parent.children[roomiest(simd, parent, self.links[block as usize].used, bounds)];
        });
        block
    }

    fn is_full(&self, block: u32) -> bool {
        self.links[block as usize].used == u16::MAX
    }

    /// Moves half of a full block's children to a new sibling.
    fn split(&mut self, block: u32, height: u32) {
        let tree = self.links[block as usize].tree;
        let above = self.links[block as usize].above;
        if above == NONE {
            let root = self.allocate(tree);
            self.adopt(root, height + 1, block, empty_bounds());
            self.trees[tree as usize].root = Root {
                block: root,
                height: height + 1,
            };
        } else if self.is_full(above / LANES as u32) {
            self.split(above / LANES as u32, height + 1);
        }

        let (full, sibling) = (self.blocks[block as usize], self.allocate(tree));
        let mut lanes: [_; LANES] =
            std::array::from_fn(|lane| (Entry::of(full.bounds(lane)).centre, lane as u32));
        super::build::partition(&mut lanes, LANES / 2);
        for &(_, lane) in &lanes[LANES / 2..] {
            self.adopt(
                sibling,
                height,
                full.children[lane as usize],
                full.bounds(lane as usize),
            );
            self.vacate(block, lane as usize);
        }
        self.tops[sibling as usize] = self.tops[block as usize];

        let above = self.links[block as usize].above as usize;
        let (kept, moved) = (self.enclose(block), self.enclose(sibling));
        self.blocks[above / LANES].set_bounds(above % LANES, kept);
        self.adopt((above / LANES) as u32, height + 1, sibling, moved);
        self.mark_stale((above / LANES) as u32);
    }
}
