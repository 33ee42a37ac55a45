//! Sorting a whole tree: median cuts order the items, and blocks are stacked over that order.
//!
//! Cutting at medians needs no scale, so one item far from the rest, or a page 200 times taller than wide, does no harm.

use super::forest::{Entry, Forest, LEAF_FILL};
use super::{LANES, Root, is_empty};
use crate::geometry::{greater, lesser};
use crate::simd::set_bits;

/// A centre and what it is the centre of.
type Spot<const D: usize> = ([f32; D], u32);

impl<const D: usize> Forest<D> {
    /// Builds a tree anew from its items and `arrivals`.
    pub(super) fn sort(
        &mut self,
        tree: u32,
        arrivals: &[(u32, u32)],
        entry: &impl Fn(u32) -> Entry<D>,
    ) {
        let mut spots = std::mem::take(&mut self.sorting);
        self.dismantle(self.trees[tree as usize].root, &mut spots);
        spots.extend(arrivals.iter().map(|&(_, item)| ([0.0; D], item)));
        self.trees[tree as usize].len = spots.len() as u32;

        // What cannot be hit goes last, where walks never come.
        let mut shown = 0;
        for index in 0..spots.len() {
            let Entry { bounds, centre, .. } = entry(spots[index].1);
            spots[index].0 = centre;
            if !is_empty(bounds) {
                spots.swap(shown, index);
                shown += 1;
            }
        }
        // Enough to have thinned the leaves out, and to have cost about what sorting does.
        self.trees[tree as usize].may_hide = (shown / 4 * 3).max(spots.len() / 4).max(256) as isize;
        // Full leaves take no more blocks than the tree had, so sorting need never allocate.
        let has_room = blocks_for(spots.len(), LEAF_FILL) <= self.spare_blocks();
        let mut fill = if has_room && spots.len() > LANES {
            LEAF_FILL
        } else {
            LANES
        };
        arrange(&mut spots[..shown], fill);
        arrange(&mut spots[shown..], fill);

        let mut root = Root::default();
        while spots.len() > usize::from(root.height > 0) {
            root.height += 1;
            for group in 0..spots.len().div_ceil(fill) {
                root.block = self.allocate(tree);
                for &(_, child) in spots[group * fill..].iter().take(fill) {
                    if root.height == 1 {
                        let Entry { bounds, key, .. } = entry(child);
                        self.adopt(root.block, 1, child, bounds);
                        self.rekey(child, key);
                    } else {
                        self.adopt(root.block, root.height, child, self.enclose(child));
                    }
                }
                spots[group].1 = root.block;
            }
            spots.truncate(spots.len().div_ceil(std::mem::replace(&mut fill, LANES)));
        }
        spots.clear();
        self.sorting = spots;
        self.trees[tree as usize].root = root;
        self.mark_changed(tree);
    }

    /// Frees a tree's blocks and collects its items.
    fn dismantle(&mut self, Root { block, height }: Root, spots: &mut Vec<Spot<D>>) {
        if height == 0 {
            return;
        }
        let children = self.blocks[block as usize].children;
        for lane in set_bits(self.links[block as usize].used.into()) {
            if height == 1 {
                spots.push(([0.0; D], children[lane]));
            } else {
                self.dismantle(
                    Root {
                        block: children[lane],
                        height: height - 1,
                    },
                    spots,
                );
            }
        }
        self.release(block);
    }
}

/// How many blocks a sorted tree of `len` items takes, with `fill` in a leaf.
pub(super) fn blocks_for(len: usize, fill: usize) -> usize {
    let leaves = if len <= LANES {
        len.min(1)
    } else {
        len.div_ceil(fill)
    };
    std::iter::successors(Some(leaves), |&blocks| {
        (blocks > 1).then(|| blocks.div_ceil(LANES))
    })
    .sum()
}

/// Orders spots so that the run of each leaf, of each 16 leaves and so on lies close together.
fn arrange<const D: usize>(spots: &mut [Spot<D>], fill: usize) {
    if spots.len() <= fill {
        return;
    }
    let run = fill * LANES.pow(((spots.len() - 1) / fill).ilog(LANES));
    let cut = spots.len().div_ceil(run) / 2 * run;
    partition(spots, cut);
    let (low, high) = spots.split_at_mut(cut);
    arrange(low, fill);
    arrange(high, fill);
}

/// Puts the `cut` spots that are lowest along the widest axis first.
pub(super) fn partition<const D: usize>(spots: &mut [Spot<D>], cut: usize) {
    let [mut min, mut max] = super::empty_bounds::<D>();
    for (centre, _) in &*spots {
        for axis in 0..D {
            (min[axis], max[axis]) = (
                lesser(centre[axis], min[axis]),
                greater(centre[axis], max[axis]),
            );
        }
    }
    let axis = (1..D).fold(0, |best, axis| {
        if max[axis] - min[axis] > max[best] - min[best] {
            axis
        } else {
            best
        }
    });
    spots.select_nth_unstable_by_key(cut, |&(centre, item)| {
        u64::from(ordered_bits(centre[axis])) << 32 | u64::from(item)
    });
}

/// Bits that compare as the numbers do. NaN, whose sign differs between platforms, counts as the least.
#[inline(always)]
pub(crate) fn ordered_bits(value: f32) -> u32 {
    let bits = greater(value, f32::NEG_INFINITY).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}
