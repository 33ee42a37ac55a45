//! Candidates and containment for one pointer in one space.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use crate::bvh::kernel::Touching;
use crate::bvh::{Traversal, gather_all};
use crate::geometry::ProjectedPointer;
use crate::packed::{Crossing, Space};
use crate::query::Context;
use crate::simd::LANES;
use crate::tuning::CROWDED;
use crate::types::NONE;

/// The item on top so far.
#[derive(Clone, Copy)]
pub(in crate::query) struct Best {
    pub(super) key: u64,
    index: u32,
}

impl Best {
    pub(super) const NONE: Self = Self {
        key: 0,
        index: NONE,
    };

    #[inline(always)]
    pub(super) fn item(&self) -> Option<u32> {
        (self.index != NONE).then_some(self.index)
    }

    /// Takes an item if it is higher, without a branch.
    #[inline(always)]
    pub(super) fn raise(&mut self, key: u64, index: u32) {
        self.index = select_unpredictable(key > self.key, index, self.index);
        self.key = self.key.max(key);
    }
}

#[derive(Clone, Copy)]
pub(in crate::query) struct SpaceQuery<'a> {
    pub(in crate::query) cx: &'a Context<'a>,
    pub(in crate::query) space: &'a Space,
    pub(in crate::query) crossing: &'a Crossing,
    pub(in crate::query) projected: &'a ProjectedPointer,
}

impl SpaceQuery<'_> {
    /// Every item that is hit, in no order.
    #[inline(always)]
    pub(in crate::query) fn all<S: Simd>(
        self,
        simd: S,
        traversal: &mut Traversal,
    ) -> impl Iterator<Item = u32> {
        let probe = Touching::point(simd, self.crossing.rounded);
        let candidates = traversal.find(self.cx.packed.graphics, self.space.tree, &probe);
        candidates
            .iter()
            .copied()
            .filter(move |&index| self.is_hit(index))
    }

    #[inline(always)]
    fn is_hit(self, index: u32) -> bool {
        let packed = self.cx.packed;
        packed.items.get(index as usize).is_some_and(|item| {
            self.crossing.allows(item, self.cx.layers)
                && packed.accepts(index, item, self.crossing, self.projected)
        })
    }

    /// The highest item that is hit.
    #[inline(always)]
    pub(in crate::query) fn top<S: Simd>(self, simd: S, traversal: &mut Traversal) -> Option<u32> {
        let graphics = self.cx.packed.graphics;
        let probe = Touching::point(simd, self.crossing.rounded);
        if traversal
            .find_leaves(graphics, self.space.tree, &probe)
            .len()
            > CROWDED
        {
            return self.top_of_crowd(simd, traversal.reached()).item();
        }
        traversal.descend(graphics.nodes, &probe);
        self.pick(traversal.reached(), Best::NONE).item()
    }

    /// Starts with the leaf that has the highest key, so that most others need no test.
    #[inline(never)]
    fn top_of_crowd<S: Simd>(self, simd: S, leaves: &[u32]) -> Best {
        let nodes = self.cx.packed.graphics.nodes;
        let max_keys = self.cx.packed.max_keys();
        let max_key = |leaf: u32| max_keys.get(leaf as usize).copied().unwrap_or(0);
        let mut highest = Best::NONE;
        leaves
            .iter()
            .for_each(|&leaf| highest.raise(max_key(leaf), leaf));

        let mut best = Best::NONE;
        let mut candidates = [0; LANES];
        for &leaf in [highest.index].iter().chain(leaves) {
            if max_key(leaf) > best.key {
                let count = simd.vectorize(
                    #[inline(always)]
                    || {
                        gather_all(
                            &[leaf],
                            nodes,
                            &Touching::point(simd, self.crossing.rounded),
                            &mut candidates,
                        )
                    },
                );
                best = self.pick(&candidates[..count], best);
            }
        }
        best
    }

    /// The highest hit among `candidates`, or `best` if none is higher. It finds the highest
    /// candidate without a branch, and tests no other unless that one fails.
    #[inline(always)]
    fn pick(self, candidates: &[u32], best: Best) -> Best {
        let items = self.cx.packed.items;
        let mut highest = Best {
            index: NONE,
            ..best
        };
        for &index in candidates {
            if let Some(item) = items.get(index as usize) {
                let is_allowed = self.crossing.allows(item, self.cx.layers);
                highest.raise(select_unpredictable(is_allowed, item.key, 0), index);
            }
        }
        match items.get(highest.index as usize) {
            None => best,
            Some(item) if self.crossing.is_sure_of(item) => highest,
            Some(_) => self.pick_by_tests(candidates, highest, best),
        }
    }

    #[inline(never)]
    fn pick_by_tests(self, candidates: &[u32], highest: Best, mut best: Best) -> Best {
        self.cx.packed.prefetch_paths(candidates);
        if self.is_hit(highest.index) {
            return highest;
        }
        for &index in candidates {
            let key = self
                .cx
                .packed
                .items
                .get(index as usize)
                .map_or(0, |item| item.key);
            if best.key < key && key < highest.key && self.is_hit(index) {
                best = Best { key, index };
            }
        }
        best
    }
}
