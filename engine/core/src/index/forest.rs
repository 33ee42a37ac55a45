//! Sixteen-wide bounding volume trees that share one pool of blocks.
//!
//! Moving an item writes its lane and refits the blocks above it. One that has gone far moves to a leaf near where it is
//! now, if that takes no allocation. What that does not cure leaves loose boxes. Queries count the work those cause, and
//! [`Forest::tidy`] sorts the trees again once they have paid what that costs.

use fearless_simd::prelude::*;

use super::build::blocks_for;
use super::{Block, Bounds, LANES, Root, Tally, Trees, empty_bounds, is_empty};
use crate::scene::tree::{NONE, set_capacity};
use crate::simd::{SimdLevel, boxes, dispatch};

/// Sorting an item costs about as much as visiting this many leaves.
const SORT_COST: usize = 24;
/// Sorting puts this many items in a leaf, so that new and far-moved ones find a lane.
pub(super) const LEAF_FILL: usize = 14;
/// A commit finds a new leaf for no more than one item to this many blocks. More would cost it more than loose boxes do.
pub(super) const BLOCKS_PER_STRAY: usize = 4;

/// What the owner of a forest knows about an item.
pub(crate) struct Entry<const D: usize> {
    /// Empty while the item cannot be hit. Never NaN.
    pub(crate) bounds: Bounds<D>,
    /// Where the item is, or would be if it were shown.
    pub(crate) centre: [f32; D],
    /// Higher is on top.
    pub(crate) key: u64,
}

impl<const D: usize> Entry<D> {
    /// For items that have no order.
    pub(crate) fn of(bounds: Bounds<D>) -> Self {
        Self {
            bounds,
            centre: std::array::from_fn(|axis| bounds[0][axis] / 2.0 + bounds[1][axis] / 2.0),
            key: 0,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Links {
    /// The place of this block in its parent; `NONE` for a root.
    pub(super) above: u32,
    pub(super) tree: u32,
    /// A bit for each lane that has a child.
    pub(super) used: u16,
    /// The block is waiting to be refitted.
    pub(super) stale: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tree {
    pub(super) root: Root,
    pub(super) len: u32,
    /// How many more items may be hidden than shown before the tree is sorted again, to take them out of every walk's way.
    pub(super) may_hide: isize,
    /// The tree is in `Forest::disturbed`.
    pub(super) disturbed: bool,
    /// The tree is in `Forest::changed`.
    changed: bool,
}

/// A *place* is `block * LANES + lane`. Items and trees are named by small numbers that the owner picks.
#[derive(Clone, Default)]
pub(crate) struct Forest<const D: usize> {
    pub(super) blocks: Vec<Block<D>>,
    pub(super) links: Vec<Links>,
    /// For each leaf, no less than the highest key in it.
    pub(super) tops: Vec<u64>,
    pub(super) free: Vec<u32>,
    pub(super) trees: Vec<Tree>,
    /// For each tree, the lowest block that all that can be hit is under. Hidden items cost a walk nothing.
    entrances: Vec<Root>,
    /// For each item, its place or `NONE`.
    pub(super) places: Vec<u32>,
    /// The number of items in all trees.
    len: usize,
    /// Items that have moved far from their leaves. Has room for as many as a commit takes.
    pub(super) strays: Vec<u32>,
    /// Trees and the items that are to join them.
    pub(super) arrivals: Vec<(u32, u32)>,
    /// Blocks to refit, and the same for the level above. Both have room for every block.
    pub(super) stale: Vec<u32>,
    pub(super) stale_above: Vec<u32>,
    /// Trees that have changed since they were sorted, and since the owner last asked. Both have room for every tree.
    disturbed: Vec<u32>,
    changed: Vec<u32>,
    /// The items in the disturbed trees, as they were when first disturbed.
    disturbed_len: usize,
    /// Has room for the largest tree's items, so that sorting it never allocates.
    pub(super) sorting: Vec<([f32; D], u32)>,
    strain: Tally,
}

impl<const D: usize> Forest<D> {
    pub(crate) fn view(&self) -> Trees<'_, D> {
        Trees {
            blocks: &self.blocks,
            strain: Some(&self.strain),
        }
    }

    pub(crate) fn tops(&self) -> &[u64] {
        &self.tops
    }

    pub(crate) fn entrances(&self) -> &[Root] {
        &self.entrances
    }

    /// Makes room for items numbered below `capacity`.
    pub(crate) fn set_item_capacity(&mut self, capacity: usize) {
        set_capacity(&mut self.places, capacity);
    }

    /// Gives an item new bounds. If it is not in `tree` yet, it joins at the next [`settle`](Self::settle).
    pub(crate) fn put(&mut self, tree: u32, item: u32, bounds: Bounds<D>) {
        if self.places.len() <= item as usize {
            self.places.resize(item as usize + 1, NONE);
        }
        let place = self.places[item as usize];
        if place != NONE && self.links[place as usize / LANES].tree == tree {
            let was = self.blocks[place as usize / LANES].bounds(place as usize % LANES);
            self.trees[tree as usize].may_hide -=
                isize::from(is_empty(bounds)) - isize::from(is_empty(was));
            return self.shifter().shift_alone(item, bounds);
        }
        self.remove(item);
        self.arrivals.push((tree, item));
    }

    /// Notes an item's new key, if it is in a tree.
    pub(crate) fn rekey(&mut self, item: u32, key: u64) {
        if let Some(&place) = self
            .places
            .get(item as usize)
            .filter(|&&place| place != NONE)
        {
            let top = &mut self.tops[place as usize / LANES];
            *top = key.max(*top);
        }
    }

    /// Takes an item out of its tree, if it is in one.
    pub(crate) fn remove(&mut self, item: u32) {
        let Some(place) = self
            .places
            .get_mut(item as usize)
            .filter(|place| **place != NONE)
        else {
            return;
        };
        let mut place = std::mem::replace(place, NONE);
        let tree = self.links[place as usize / LANES].tree;
        self.trees[tree as usize].len -= 1;
        self.len -= 1;
        while place != NONE {
            let (block, lane) = (place as usize / LANES, place as usize % LANES);
            self.vacate(block as u32, lane);
            if self.links[block].used != 0 {
                return self.mark_stale(block as u32);
            }
            place = self.links[block].above;
            self.release(block as u32);
        }
        self.trees[tree as usize].root = Root::default();
        self.mark_changed(tree);
    }

    /// Takes in the arrivals, and refits all that has changed.
    pub(crate) fn settle(&mut self, level: SimdLevel, entry: impl Fn(u32) -> Entry<D>) {
        if !self.arrivals.is_empty() {
            self.admit_arrivals(level, &entry);
        }
        while let Some(item) = self.strays.pop() {
            self.rehome(level, item);
        }
        if !self.stale.is_empty() {
            dispatch!(level.0, simd => self.refit(simd));
        }
        for nth in 0..self.changed.len() {
            let tree = self.changed[nth];
            if self.trees[tree as usize].may_hide < 0 {
                self.sort(tree, &[], &entry);
            }
            self.entrances[tree as usize] = self.entrance(self.trees[tree as usize].root);
        }
    }

    /// Sorts the disturbed trees again, if queries have paid as much as that costs. Says whether it did.
    #[inline]
    pub(crate) fn tidy(&mut self, level: SimdLevel, entry: impl Fn(u32) -> Entry<D>) -> bool {
        if self.disturbed.is_empty() || self.strain.get() <= self.disturbed_len * SORT_COST {
            return false;
        }
        self.sort_disturbed(&entry);
        self.settle(level, entry);
        true
    }

    fn sort_disturbed(&mut self, entry: &impl Fn(u32) -> Entry<D>) {
        while let Some(tree) = self.disturbed.pop() {
            self.trees[tree as usize].disturbed = false;
            self.sort(tree, &[], entry);
        }
        self.disturbed_len = 0;
    }

    /// Splits and removals leave blocks part empty. Gives them room to fall to about half full, all at once, and sorts
    /// when they have, so that churn neither keeps allocating nor keeps growing.
    fn make_room_for_inserts(&mut self, entry: &impl Fn(u32) -> Entry<D>) {
        let allowed = self.len / (LEAF_FILL / 2) + self.trees.len() + LANES;
        if self.blocks.len() - self.free.len() > allowed {
            self.sort_disturbed(entry);
        }
        self.reserve_blocks((allowed + LANES).saturating_sub(self.blocks.len() - self.free.len()));
    }

    /// The next tree that has changed since this was last asked, with its entrance and the box around its items.
    pub(crate) fn pop_changed(&mut self) -> Option<(u32, Root, Bounds<D>)> {
        let tree = self.changed.pop()?;
        self.trees[tree as usize].changed = false;
        let entrance = self.entrances[tree as usize];
        let bounds = if entrance.height == 0 {
            empty_bounds()
        } else {
            self.enclose(entrance.block)
        };
        Some((tree, entrance, bounds))
    }

    /// For an owner that has no use for [`pop_changed`](Self::pop_changed).
    pub(crate) fn forget_changes(&mut self) {
        for tree in self.changed.drain(..) {
            self.trees[tree as usize].changed = false;
        }
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.arrivals.is_empty() && self.stale.is_empty() && self.changed.is_empty()
    }

    fn admit_arrivals(&mut self, level: SimdLevel, entry: &impl Fn(u32) -> Entry<D>) {
        let mut arrivals = std::mem::take(&mut self.arrivals);
        arrivals.sort_unstable();
        arrivals.dedup();
        let tree_count = arrivals
            .last()
            .map_or(0, |&(tree, _)| tree as usize + 1)
            .max(self.trees.len());
        self.trees.resize(tree_count, Tree::default());
        self.entrances.resize(tree_count, Root::default());
        for list in [&mut self.disturbed, &mut self.changed] {
            list.reserve(tree_count - list.len());
        }

        self.len += arrivals.len();
        for group in arrivals.chunk_by(|a, b| a.0 == b.0) {
            let (tree, len) = (group[0].0, self.trees[group[0].0 as usize].len as usize);
            let new_len = len + group.len();
            if self.sorting.capacity() < new_len {
                set_capacity(&mut self.sorting, new_len / 32 * 33 + 32);
            }
            if group.len() > len / 2 {
                // An eighth more blocks than sorting takes lets far moves split leaves.
                self.reserve_blocks(
                    (blocks_for(new_len, LEAF_FILL) * 9 / 8).saturating_sub(len.div_ceil(LANES)),
                );
                self.sort(tree, group, entry);
            } else {
                self.make_room_for_inserts(entry);
                group
                    .iter()
                    .for_each(|&(_, item)| self.insert(level, tree, item, &entry(item)));
                self.trees[tree as usize].len = new_len as u32;
            }
        }
        arrivals.clear();
        // A load leaves a long list that frames have no use for.
        arrivals.shrink_to(256);
        self.arrivals = arrivals;
    }

    /// Refits the stale blocks, then their parents, and so on up.
    #[inline(always)]
    fn refit<S: Simd>(&mut self, simd: S) {
        while !self.stale.is_empty() {
            std::mem::swap(&mut self.stale, &mut self.stale_above);
            while let Some(block) = self.stale_above.pop() {
                let links = &mut self.links[block as usize];
                if !std::mem::take(&mut links.stale) {
                    continue;
                }
                let Links { above, tree, .. } = *links;
                if above == NONE {
                    self.mark_disturbed(tree);
                } else {
                    let bounds = boxes::enclose(simd, &self.blocks[block as usize]);
                    self.blocks[above as usize / LANES].set_bounds(above as usize % LANES, bounds);
                    self.mark_stale(above / LANES as u32);
                }
            }
        }
    }

    fn entrance(&self, mut root: Root) -> Root {
        while root.height > 0 {
            let block = &self.blocks[root.block as usize];
            let mut shown = (0..LANES).filter(|&lane| !is_empty(block.bounds(lane)));
            match (shown.next(), shown.next()) {
                (None, _) => return Root::default(),
                (Some(only), None) if root.height > 1 => {
                    root = Root {
                        block: block.children[only],
                        height: root.height - 1,
                    };
                }
                _ => break,
            }
        }
        root
    }

    pub(super) fn enclose(&self, block: u32) -> Bounds<D> {
        dispatch!(fearless_simd::Level::baseline(), simd => boxes::enclose(simd, &self.blocks[block as usize]))
    }

    #[inline(always)]
    pub(super) fn mark_stale(&mut self, block: u32) {
        if !std::mem::replace(&mut self.links[block as usize].stale, true) {
            self.stale.push(block);
        }
    }

    pub(super) fn mark_changed(&mut self, tree: u32) {
        if !std::mem::replace(&mut self.trees[tree as usize].changed, true) {
            self.changed.push(tree);
        }
    }

    fn mark_disturbed(&mut self, tree: u32) {
        self.mark_changed(tree);
        let Tree { disturbed, len, .. } = &mut self.trees[tree as usize];
        if !std::mem::replace(disturbed, true) {
            if self.disturbed.is_empty() {
                // Strain on sorted trees is not something that sorting can cure.
                self.strain = Tally::default();
            }
            self.disturbed.push(tree);
            self.disturbed_len += *len as usize;
        }
    }
}
