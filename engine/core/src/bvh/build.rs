//! Bulk loading. Items that come one after another and lie close together, as a UI's do in tree
//! order, make a leaf as they are. Recursive object-median splits order the other items, and then
//! all the leaves, and nodes are packed bottom-up over that order.
//!
//! Neither step needs a scale, so one item far from the rest, or a page 200 times taller than wide,
//! does no harm.

use super::{Arrival, Bounds, Bvh, Keys, Links, Root, TreeState, WideNode, empty_bounds, is_empty};
use crate::geometry::{greater, lesser, ordered_bits};
use crate::simd::{LANES, set_bits};
use crate::tuning::{COMPACT, LEAF_FILL};
use crate::types::NONE;

/// The centre of a box, as bits that compare as its coordinates do, and whose box it is.
#[derive(Clone, Copy)]
pub(super) struct Centroid<const D: usize> {
    at: [u32; D],
    pub(super) owner: u32,
}

impl<const D: usize> Centroid<D> {
    #[inline(always)]
    pub(super) fn new([min, max]: Bounds<D>, owner: u32) -> Self {
        Self {
            at: std::array::from_fn(|axis| ordered_bits(min[axis] / 2.0 + max[axis] / 2.0)),
            owner,
        }
    }

    #[inline(always)]
    fn coordinate(&self, axis: usize) -> f32 {
        let bits = self.at[axis];
        f32::from_bits(bits ^ ((!bits as i32 >> 31) as u32 | 1 << 31))
    }
}

/// Scratch for building.
#[derive(Clone, Default)]
pub(super) struct Builder<const D: usize> {
    /// The items that have to be sorted into leaves.
    loose: Vec<Centroid<D>>,
    /// The nodes of the level that is being packed.
    nodes: Vec<Centroid<D>>,
}

impl<const D: usize> WideNode<D> {
    #[inline(always)]
    fn of<'a>(items: impl Iterator<Item = &'a Arrival<D>>) -> Self {
        let mut leaf = Self::EMPTY;
        for (lane, it) in (0..LANES).zip(items) {
            leaf.children[lane] = it.item;
            leaf.set_bounds(lane, it.bounds);
        }
        leaf
    }

    /// Whether its boxes fill enough of it that a point in it is likely to be in one. That says
    /// little about a ray, so no leaf in 3D is compact.
    #[inline(always)]
    fn is_compact(&self) -> bool {
        let area =
            |[min, max]: Bounds<D>| greater(max[0] - min[0], 0.0) * greater(max[1] - min[1], 0.0);
        let areas: [f32; LANES] = std::array::from_fn(|lane| area(self.bounds(lane)));
        D == 2 && area(self.enclosure()) < COMPACT * areas.iter().sum::<f32>()
    }
}

impl<const D: usize> Bvh<D> {
    /// Builds a tree anew from those of its items that are shown, and the arrivals from `first` on,
    /// which it takes.
    pub(super) fn rebuild(
        &mut self,
        tree: u32,
        arrivals: &mut Vec<Arrival<D>>,
        first: usize,
        keys: impl Keys,
    ) {
        let Builder {
            mut loose,
            mut nodes,
        } = std::mem::take(&mut self.builder);
        let TreeState { root, len, .. } = self.trees[tree as usize];
        if root.height > 0 {
            self.dismantle(root.node, arrivals);
        }
        let items = &arrivals[first..];
        self.len = self.len - len as usize + items.len();
        self.trees[tree as usize].len = items.len() as u32;

        let is_one_leaf = items.len() <= LANES;
        let fill = if is_one_leaf { LANES } else { LEAF_FILL };
        for (start, run) in (0..).step_by(fill).zip(items.chunks(fill)) {
            let leaf = WideNode::of(run.iter());
            if is_one_leaf || (run.len() == fill && leaf.is_compact()) {
                nodes.push(self.add_leaf(tree, &leaf, run.len(), keys));
            } else {
                loose.extend(
                    run.iter()
                        .zip(start..)
                        .map(|(it, nth)| Centroid::new(it.bounds, nth)),
                );
            }
        }
        arrange(&mut loose, fill);
        for run in loose.chunks(fill) {
            let leaf = WideNode::of(run.iter().map(|it| &items[it.owner as usize]));
            nodes.push(self.add_leaf(tree, &leaf, run.len(), keys));
        }

        arrange(&mut nodes, LANES);
        let mut height = u32::from(!nodes.is_empty());
        while nodes.len() > 1 {
            height += 1;
            let groups = nodes.len().div_ceil(LANES);
            for group in 0..groups {
                let parent = self.allocate(tree, height as u8);
                for &Centroid { owner, .. } in nodes[group * LANES..].iter().take(LANES) {
                    self.adopt(parent, owner, self.enclose(owner));
                }
                nodes[group].owner = parent;
            }
            nodes.truncate(groups);
        }
        let node = nodes.pop().map_or(0, |it| it.owner);
        self.trees[tree as usize].root = Root { node, height };
        self.mark_changed(tree);
        arrivals.truncate(first);
        loose.clear();
        self.builder = Builder { loose, nodes };
    }

    #[inline(always)]
    fn add_leaf(
        &mut self,
        tree: u32,
        leaf: &WideNode<D>,
        len: usize,
        keys: impl Keys,
    ) -> Centroid<D> {
        let (node, items) = (self.allocate(tree, 1), &leaf.children[..len]);
        self.nodes[node as usize] = *leaf;
        self.max_keys[node as usize] = items.iter().fold(0, |most, &it| keys(it).max(most));
        self.links[node as usize].used = ((1_u32 << len) - 1) as u16;
        for (slot, &item) in (node * LANES as u32..).zip(items) {
            self.slots[item as usize] = slot;
        }
        Centroid::new(leaf.enclosure(), node)
    }

    /// Frees a node and those under it, and collects the items that are shown.
    fn dismantle(&mut self, node: u32, shown: &mut Vec<Arrival<D>>) {
        let Links {
            tree, used, height, ..
        } = self.links[node as usize];
        for lane in set_bits(used.into()) {
            let item = self.nodes[node as usize].children[lane];
            let bounds = self.nodes[node as usize].bounds(lane);
            if height > 1 {
                self.dismantle(item, shown);
            } else if is_empty(bounds) {
                self.slots[item as usize] = NONE;
            } else {
                shown.push(Arrival { item, tree, bounds });
            }
        }
        self.release(node);
    }
}

/// How many nodes a new tree of `len` items takes, with `fill` in a leaf.
pub(super) fn nodes_for(len: usize, fill: usize) -> usize {
    let leaves = if len <= LANES {
        len.min(1)
    } else {
        len.div_ceil(fill)
    };
    std::iter::successors(Some(leaves), |&nodes| {
        (nodes > 1).then(|| nodes.div_ceil(LANES))
    })
    .sum()
}

/// Orders centroids so that the run of each leaf, of each 16 leaves and so on lies close together.
pub(super) fn arrange<const D: usize>(centroids: &mut [Centroid<D>], fill: usize) {
    if centroids.len() <= fill {
        return;
    }
    let run = fill * LANES.pow(((centroids.len() - 1) / fill).ilog(LANES));
    let cut = centroids.len().div_ceil(run) / 2 * run;
    partition(centroids, cut);
    let (low, high) = centroids.split_at_mut(cut);
    arrange(low, fill);
    arrange(high, fill);
}

/// Puts the `cut` centroids that are lowest along the widest axis first.
pub(super) fn partition<const D: usize>(centroids: &mut [Centroid<D>], cut: usize) {
    // A sample tells which axis is the widest well enough. Empty boxes have no centre, and sort
    // first.
    let [mut min, mut max] = empty_bounds::<D>();
    let sample = centroids.iter().step_by((centroids.len() / 24) | 1);
    for centroid in sample.filter(|it| it.coordinate(0) > f32::NEG_INFINITY) {
        for axis in 0..D {
            min[axis] = lesser(centroid.coordinate(axis), min[axis]);
            max[axis] = greater(centroid.coordinate(axis), max[axis]);
        }
    }
    let axis = (1..D).fold(0, |best, axis| {
        if max[axis] - min[axis] > max[best] - min[best] {
            axis
        } else {
            best
        }
    });
    // Ties go by owner, so that the two halves do not depend on the standard library's selection
    // algorithm.
    centroids.select_nth_unstable_by_key(cut, |it| {
        u64::from(it.at[axis % D]) << 32 | u64::from(it.owner)
    });
}
