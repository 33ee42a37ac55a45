//! Candidates and containment for one pointer in one space.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::lanes::prefetch;
use crate::bvh::Traversal;
use crate::bvh::kernel::{Probe, Touching};
use crate::geometry::ProjectedPointer;
use crate::packed::order::SortKey;
use crate::packed::{Crossing, Space};
use crate::query::Context;
use crate::simd::{LANES, set_bits};
use crate::tuning::CROWDED;
use crate::types::{Hit, NONE};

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
    /// The hit on an item that is known to be one.
    #[inline(always)]
    pub(in crate::query) fn hit(&self, index: u32) -> Hit {
        let packed = self.cx.packed;
        packed.hit(index, &packed.items[index as usize], self.crossing)
    }

    #[inline(always)]
    pub(in crate::query) fn key(&self, index: u32) -> SortKey {
        let packed = self.cx.packed;
        SortKey::of(
            packed.summary,
            self.space,
            &packed.items[index as usize],
            self.crossing.distance,
        )
    }

    #[inline(always)]
    pub(in crate::query) fn is_above(&self, index: u32, other: &Hit) -> bool {
        self.cx
            .packed
            .key_of(other)
            .is_none_or(|it| self.key(index).is_above(&it))
    }

    /// Every item that is hit, in no order.
    #[inline(always)]
    pub(in crate::query) fn all<S: Simd>(
        &self,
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
    fn is_hit(&self, index: u32) -> bool {
        let packed = self.cx.packed;
        packed.items.get(index as usize).is_some_and(|item| {
            self.crossing.allows(item, self.cx.layers)
                && packed.accepts(index, item, self.crossing, self.projected)
        })
    }

    /// The highest item that is hit. It finds the highest candidate with no branch on the keys, and
    /// tests no other unless that one fails.
    #[inline(always)]
    pub(in crate::query) fn top<S: Simd>(&self, simd: S, traversal: &mut Traversal) -> Option<u32> {
        let (packed, probe) = (self.cx.packed, Touching::point(simd, self.crossing.rounded));
        let mut failed = u64::MAX;
        if traversal
            .find_leaves(packed.graphics, self.space.tree, &probe)
            .len()
            <= CROWDED
        {
            let (mut highest, items) = (Best::NONE, packed.items);
            let candidates = traversal.find_items(packed.graphics, &probe);
            // Repeating the last of four costs less than mispredicting their number.
            for some in candidates.chunks(4) {
                for nth in 0..4 {
                    let index = some[nth.min(some.len() - 1)];
                    highest.raise(items.get(index as usize)?.key, index);
                }
            }
            let item = items.get(highest.index as usize)?;
            let is_sure =
                self.crossing.allows(item, self.cx.layers) & self.crossing.is_sure_of(item);
            if is_sure || self.is_hit_among(highest.index, candidates) {
                return Some(highest.index);
            }
            failed = highest.key;
        }
        self.top_below(simd, failed, traversal.leaves())
    }

    #[inline(never)]
    fn is_hit_among(&self, index: u32, candidates: &[u32]) -> bool {
        if self.cx.packed.edge_trees().len() > 0 {
            prefetch(self.cx.packed, candidates.iter().copied());
        }
        self.is_hit(index)
    }

    /// The highest hit whose key is under `ceiling`. It starts with the leaf that has the highest
    /// key, so that most others need no test.
    #[inline(never)]
    fn top_below<S: Simd>(&self, simd: S, ceiling: u64, leaves: &[u32]) -> Option<u32> {
        let (packed, max_keys) = (self.cx.packed, self.cx.packed.max_keys());
        let max_key = |leaf: u32| max_keys.get(leaf as usize).copied().unwrap_or(0);
        let [mut highest, mut best] = [Best::NONE; 2];
        leaves
            .iter()
            .for_each(|&leaf| highest.raise(max_key(leaf), leaf));
        let visit = |leaf: u32, best: &mut Best| {
            let Some(node) = packed.graphics.nodes.get(leaf as usize) else {
                return;
            };
            let lanes = simd.vectorize(
                #[inline(always)]
                || Touching::point(simd, self.crossing.rounded).bits(node),
            );
            for index in set_bits(lanes).map(|lane| node.children[lane % LANES]) {
                let key = packed.items.get(index as usize).map_or(0, |it| it.key);
                if best.key < key && key < ceiling && self.is_hit(index) {
                    *best = Best { key, index };
                }
            }
        };
        visit(highest.index, &mut best);
        for &leaf in leaves {
            if max_key(leaf) > best.key && leaf != highest.index {
                visit(leaf, &mut best);
            }
        }
        best.item()
    }
}
