//! Taking in a commit's changes: new boxes, arrivals and removals, and then the refit.

use fearless_simd::Simd;

use super::build::nodes_for;
use super::node::girth;
use super::{
    ARRIVING, Arrival, Bounds, Bvh, BvhView, Keys, Root, TreeState, empty_bounds, is_empty, kernel,
    set_capacity,
};
use crate::geometry::greater;
use crate::simd::{LANES, SimdLevel, dispatch, set_bits};
use crate::tuning::{INSERT_UPKEEP, JUMP, LEAF_FILL, REBUILD_SHARE};
use crate::types::NONE;

impl<const D: usize> Bvh<D> {
    #[inline]
    pub(crate) fn view(&self) -> BvhView<'_, D> {
        BvhView {
            nodes: &self.nodes,
            excess_leaves: Some(&self.optimiser.excess_leaves),
        }
    }

    pub(crate) fn max_keys(&self) -> &[u64] {
        &self.max_keys
    }

    pub(crate) fn entrances(&self) -> &[Root] {
        &self.entrances
    }

    /// Makes room for items numbered below `len`, and for `capacity` without allocating.
    pub(crate) fn grow_items(&mut self, len: usize, capacity: usize) {
        if len > self.slots.capacity() {
            set_capacity(&mut self.slots, capacity);
        }
        self.slots.resize(len.max(self.slots.len()), NONE);
    }

    /// Gives an item new bounds, in a tree that it may not be in yet.
    #[inline(always)]
    pub(crate) fn put(&mut self, tree: u32, item: u32, bounds: Bounds<D>) {
        if self.slots.len() <= item as usize {
            self.slots.resize(item as usize + 1, NONE);
        }
        let slot = self.slots[item as usize] as usize;
        match self.links.get(slot / LANES) {
            Some(leaf) if leaf.tree != tree => self.remove(item),
            Some(_) if self.nodes[slot / LANES].bounds(slot % LANES) == bounds => return,
            _ => {}
        }
        self.writer().set(tree, item, bounds);
    }

    /// Notes an item's new key.
    #[inline]
    pub(crate) fn raise_key(&mut self, item: u32, key: u64) {
        let leaf = self.slots[item as usize] as usize / LANES;
        if let Some(max_key) = self.max_keys.get_mut(leaf) {
            *max_key = key.max(*max_key);
        }
    }

    /// Takes an item out of its tree, if it is in one.
    #[inline(always)]
    pub(crate) fn remove(&mut self, item: u32) {
        let slot = self.slots.get(item as usize).map_or(NONE, |&slot| slot);
        if slot < ARRIVING {
            let leaf = slot / LANES as u32;
            if self.evict(item, slot) {
                self.prune(leaf);
            } else {
                self.mark_stale(leaf);
            }
        } else if let Some(arrival) = self.arrivals.get_mut((slot - ARRIVING) as usize) {
            arrival.bounds = empty_bounds();
        }
    }

    /// Frees a node that has no child, and those above that are left with none.
    fn prune(&mut self, mut node: u32) {
        let tree = self.links[node as usize].tree;
        self.release(node);
        while let slot = self.links[node as usize].parent
            && slot != NONE
        {
            node = slot / LANES as u32;
            self.vacate(node, slot as usize % LANES);
            if self.links[node as usize].used != 0 {
                return self.mark_stale(node);
            }
            self.release(node);
        }
        self.trees[tree as usize].root = Root::default();
        self.mark_changed(tree);
    }

    /// Takes an item out of its slot, and says whether that leaves its leaf empty.
    #[inline(always)]
    pub(super) fn evict(&mut self, item: u32, slot: u32) -> bool {
        let (leaf, lane) = (slot as usize / LANES, slot as usize % LANES);
        self.slots[item as usize] = NONE;
        self.nodes[leaf].set_bounds(lane, empty_bounds());
        let links = &mut self.links[leaf];
        links.used &= !(1 << lane);
        self.trees[links.tree as usize].len -= 1;
        self.len -= 1;
        links.used == 0
    }

    /// Finds slots for the arrivals and for what has jumped, and refits all that has changed.
    #[inline]
    pub(crate) fn flush(&mut self, level: SimdLevel, keys: impl Keys) {
        // A tree whose items jump in every frame is left loose: a scan costs less than a build.
        self.shuffle
            .take_if(|leaves| 2 * self.stale.len() < *leaves);
        if !self.is_flushed() {
            self.take_in_changes(level, keys, self.shuffle.is_none());
        }
    }

    /// In place of a flush, for a frame without edits.
    #[inline(always)]
    pub(crate) fn rest(&mut self) {
        self.shuffle = None;
    }

    pub(super) fn take_in_changes(
        &mut self,
        level: SimdLevel,
        keys: impl Keys,
        moves_strays: bool,
    ) {
        dispatch!(level.0, simd => {
            let (len, leaves) = (self.len, self.stale.len());
            self.refit_level(simd, moves_strays);
            if !self.arrivals.is_empty() {
                if (len - self.len) * REBUILD_SHARE > self.len {
                    self.shuffle = Some(leaves);
                }
                self.admit_arrivals(level, keys);
            }
            while !self.stale.is_empty() {
                self.refit_level(simd, false);
            }
        });
        for &tree in &self.changed {
            self.entrances[tree as usize] = self.entrance(self.trees[tree as usize].root);
        }
        self.optimiser.unchecked = self.nodes.len();
    }

    pub(crate) fn is_flushed(&self) -> bool {
        self.arrivals.is_empty() & self.stale.is_empty() & self.changed.is_empty()
    }

    /// The next tree that has changed since this was last asked, with its entrance and the box
    /// around its items.
    #[inline]
    pub(crate) fn pop_changed(&mut self) -> Option<(u32, Root, Bounds<D>)> {
        let tree = self.changed.pop()?;
        self.trees[tree as usize].changed = false;
        let entrance = self.entrances[tree as usize];
        let bounds = if entrance.height == 0 {
            empty_bounds()
        } else {
            self.enclose(entrance.node)
        };
        Some((tree, entrance, bounds))
    }

    /// For an owner that has no use for [`pop_changed`](Self::pop_changed).
    #[inline]
    pub(crate) fn forget_changes(&mut self) {
        while let Some(tree) = self.changed.pop() {
            self.trees[tree as usize].changed = false;
        }
    }

    #[inline(never)]
    fn admit_arrivals(&mut self, level: SimdLevel, keys: impl Keys) {
        let is_load = self.nodes.is_empty();
        let mut arrivals = std::mem::take(&mut self.arrivals);
        arrivals.retain(|it| {
            self.slots[it.item as usize] = NONE;
            !is_empty(it.bounds)
        });
        // Either order keeps neighbours in the tree together, which a build gains by.
        if !arrivals.is_sorted_by_key(|it| it.tree) {
            arrivals.sort_unstable_by_key(|it| (it.tree, it.item));
        }
        while let Some(&Arrival { tree, .. }) = arrivals.last() {
            if tree as usize >= self.trees.len() {
                self.trees.resize(tree as usize + 1, TreeState::default());
                self.entrances.resize(self.trees.len(), Root::default());
                self.changed.reserve(self.trees.len());
            }
            let first = arrivals.partition_point(|it| it.tree < tree);
            let (len, count) = (
                self.trees[tree as usize].len as usize,
                arrivals.len() - first,
            );
            if count * REBUILD_SHARE > len {
                // An eighth more nodes than a build takes lets inserts split leaves.
                let nodes = nodes_for(len + count, LEAF_FILL) * 9 / 8;
                self.reserve_nodes(nodes.saturating_sub(len.div_ceil(LANES)));
                self.rebuild(tree, &mut arrivals, first, keys);
            } else {
                self.make_room_for_inserts(count);
                for arrival in arrivals.drain(first..) {
                    self.insert(level, &arrival, keys(arrival.item));
                }
            }
        }
        if is_load {
            // A load leaves long lists that frames have no use for.
            arrivals.shrink_to(256);
            self.builder = Default::default();
        }
        self.arrivals = arrivals;
    }

    /// Splits and removals leave nodes part empty. This reserves enough for them to fall to about
    /// half full, and past that has the optimiser pack them, so that churn neither keeps allocating
    /// nor keeps growing.
    fn make_room_for_inserts(&mut self, count: usize) {
        let half_full = |items: usize| items / (LEAF_FILL / 2) + self.trees.len() + LANES;
        let allowed = half_full(self.len);
        // Items with no slot count too, or a list that scrolls into view would stall on a copy of
        // all the nodes.
        let most = half_full(self.slots.len()) + LANES;
        if self.nodes_in_use() > allowed {
            self.optimiser.excess_leaves.add(count * INSERT_UPKEEP);
        }
        self.reserve_nodes(most.saturating_sub(self.nodes_in_use()));
    }

    /// After a flush: rebuilds each changed tree whose shown items would fit in a tree two levels
    /// shorter.
    pub(crate) fn shed_hidden(&mut self, keys: impl Keys) {
        for nth in 0..self.changed.len() {
            let tree = self.changed[nth];
            let entrance = self.entrances[tree as usize];
            let few = self.trees[tree as usize].len as usize / (LANES * LANES);
            if entrance.height > 2 && self.room_left(entrance, few).is_some() {
                let mut arrivals = std::mem::take(&mut self.arrivals);
                self.rebuild(tree, &mut arrivals, 0, keys);
                self.arrivals = arrivals;
                self.entrances[tree as usize] = self.entrance(self.trees[tree as usize].root);
            }
        }
    }

    /// `room` less the shown items under a node; `None` as soon as they outnumber it.
    fn room_left(&self, Root { node, height }: Root, room: usize) -> Option<usize> {
        let lanes = self.shown_lanes(node);
        if height == 1 {
            return room.checked_sub(lanes.count_ones() as usize);
        }
        set_bits(lanes).try_fold(room, |room, lane| {
            let (node, height) = (self.nodes[node as usize].children[lane], height - 1);
            self.room_left(Root { node, height }, room)
        })
    }

    /// Gives the stale nodes new boxes in their parents, which are then stale.
    #[inline(always)]
    fn refit_level<S: Simd>(&mut self, simd: S, moves_strays: bool) {
        std::mem::swap(&mut self.stale, &mut self.stale_above);
        while let Some(node) = self.stale_above.pop() {
            let links = &mut self.links[node as usize];
            if !std::mem::take(&mut links.stale) {
                continue;
            }
            let links = *links;
            if links.parent == NONE {
                self.mark_changed(links.tree);
                continue;
            }
            let (parent, lane) = (links.parent / LANES as u32, links.parent as usize % LANES);
            let mut bounds = kernel::enclose(simd, &self.nodes[node as usize]);
            let old = self.nodes[parent as usize].bounds(lane);
            // A leaf whose items move together keeps its size, and is left whole.
            let may_have_strays = girth(bounds) > JUMP * girth(old) || links.used.is_power_of_two();
            if moves_strays && links.height == 1 && may_have_strays && !is_empty(old) {
                self.evict_strays(node, old);
                if self.links[node as usize].used == 0 {
                    self.prune(node);
                    continue;
                }
                bounds = self.enclose(node);
            }
            self.nodes[parent as usize].set_bounds(lane, bounds);
            self.mark_stale(parent);
        }
    }

    /// Makes arrivals of the items that have jumped clear of a leaf's `old` box, so that no later
    /// query pays for a box across the screen.
    #[inline(never)]
    fn evict_strays(&mut self, leaf: u32, old: Bounds<D>) {
        let node = &self.nodes[leaf as usize];
        // How far a box lies beyond `old`, by its near sides or its far ones.
        let beyond = |[min, max]: Bounds<D>| {
            let gaps =
                (0..D).map(|axis| greater(min[axis] - old[1][axis], old[0][axis] - max[axis]));
            gaps.fold(f32::MIN, greater)
        };
        let gaps: [_; LANES] = std::array::from_fn(|lane| beyond(node.bounds(lane)));
        let is_leaving = |lane: usize| {
            let [min, max] = node.bounds(lane);
            gaps[lane] <= 0.0 && beyond([max, min]) > 0.0
        };
        // In a swarm that moves fast, some item is just clear of its leaf in every frame.
        let is_swarm = set_bits(self.shown_lanes(leaf)).any(is_leaving);
        let near = if is_swarm { girth(old) } else { 0.0 };
        for lane in set_bits(self.shown_lanes(leaf)).filter(|&lane| gaps[lane] > near) {
            let node = &self.nodes[leaf as usize];
            let (item, bounds) = (node.children[lane], node.bounds(lane));
            self.evict(item, leaf * LANES as u32 + lane as u32);
            self.put(self.links[leaf as usize].tree, item, bounds);
        }
    }

    fn entrance(&self, mut root: Root) -> Root {
        while root.height > 0 {
            let lanes = self.shown_lanes(root.node);
            if lanes == 0 {
                return Root::default();
            }
            if root.height == 1 || !lanes.is_power_of_two() {
                break;
            }
            let node = self.nodes[root.node as usize].children[lanes.trailing_zeros() as usize];
            root = Root {
                node,
                height: root.height - 1,
            };
        }
        root
    }

    #[inline(always)]
    pub(super) fn mark_stale(&mut self, node: u32) {
        if !std::mem::replace(&mut self.links[node as usize].stale, true) {
            self.stale.push(node);
        }
    }

    pub(super) fn mark_changed(&mut self, tree: u32) {
        if !std::mem::replace(&mut self.trees[tree as usize].changed, true) {
            self.changed.push(tree);
        }
    }
}
