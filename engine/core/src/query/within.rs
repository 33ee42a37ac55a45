//! Containment within one space: from a crossing to the items that it hits.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::Context;
use super::exact::Crossing;
use crate::geometry::Sight;
use crate::index::{Frontier, LANES, gather_all};
use crate::pack::records::{Item, Space};
use crate::simd::boxes::Touching;

/// With more leaves than this under a point, it pays to skip those whose top key is too low.
pub(super) const CROWDED: usize = 24;

/// The item on top so far.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) key: u64,
    /// `None` while `key` is only a floor to beat.
    pub(super) index: Option<u32>,
}

impl Best {
    pub(super) const NONE: Self = Self {
        key: 0,
        index: None,
    };
}

/// A pointer at one space.
#[derive(Clone, Copy)]
pub(super) struct Within<'a> {
    pub(super) cx: &'a Context<'a>,
    pub(super) space: &'a Space,
    pub(super) crossing: &'a Crossing,
    pub(super) sight: &'a Sight,
}

impl<'a> Within<'a> {
    /// The items whose boxes hold the point, for [`hit_item`](Self::hit_item) to decide.
    #[inline(always)]
    pub(super) fn candidates<S: Simd>(self, simd: S, frontier: &mut Frontier) -> &[u32] {
        frontier.find(
            self.cx.packed.graphics,
            self.space.tree,
            &Touching::point(simd, self.crossing.point),
        )
    }

    #[inline(always)]
    pub(super) fn hit_item(self, index: u32) -> Option<&'a Item> {
        let item = self.cx.packed.items.get(index as usize)?;
        let is_hit = self.crossing.allows(item, self.cx.layers) && self.accepts(index, item);
        is_hit.then_some(item)
    }

    #[inline(always)]
    fn accepts(self, index: u32, item: &Item) -> bool {
        self.cx
            .packed
            .accepts(index, item, self.crossing, self.sight)
    }

    /// The hit with the highest key, if that is above `best`'s; else `best`.
    #[inline(always)]
    pub(super) fn top<S: Simd>(self, simd: S, frontier: &mut Frontier, best: Best) -> Best {
        let (packed, probe) = (self.cx.packed, Touching::point(simd, self.crossing.point));
        if frontier
            .find_leaves(packed.graphics, self.space.tree, &probe)
            .len()
            <= CROWDED
        {
            frontier.descend(packed.graphics.blocks, &probe);
            return self.pick(frontier.reached(), best);
        }
        simd.vectorize(
            #[inline(always)]
            || self.top_of_crowd(simd, frontier.reached(), best),
        )
    }

    /// Starts with the leaf that has the highest top, so that most others need no test.
    #[inline(always)]
    fn top_of_crowd<S: Simd>(self, simd: S, leaves: &[u32], mut best: Best) -> Best {
        let (packed, probe) = (self.cx.packed, Touching::point(simd, self.crossing.point));
        let top_of = |leaf: u32| packed.tops.get(leaf as usize).copied().unwrap_or(0);
        let highest = leaves
            .iter()
            .fold((0, u32::MAX), |highest: (u64, u32), &leaf| {
                select_unpredictable(top_of(leaf) > highest.0, (top_of(leaf), leaf), highest)
            });
        let (mut hopeful, mut candidates) = ([0; CROWDED + 1], [0; CROWDED * LANES]);
        for group in std::iter::once(&[highest.1][..]).chain(leaves.chunks(CROWDED)) {
            let mut count = 0;
            for &leaf in group {
                hopeful[count] = leaf;
                count += usize::from(top_of(leaf) > best.key);
            }
            let count = gather_all(
                &hopeful[..count],
                packed.graphics.blocks,
                &probe,
                &mut candidates,
            );
            best = self.pick(&candidates[..count], best);
        }
        best
    }

    /// Finds the highest candidate without a branch, and tests only that one unless it fails.
    #[inline(always)]
    fn pick(self, candidates: &[u32], best: Best) -> Best {
        let items = self.cx.packed.items;
        let (mut key, mut highest) = (best.key, u32::MAX);
        for &index in candidates {
            if let Some(item) = items.get(index as usize) {
                let own =
                    select_unpredictable(self.crossing.allows(item, self.cx.layers), item.key, 0);
                (key, highest) = (
                    key.max(own),
                    select_unpredictable(own > key, index, highest),
                );
            }
        }
        match items.get(highest as usize) {
            None => best,
            Some(item) if self.accepts(highest, item) => Best {
                key,
                index: Some(highest),
            },
            Some(_) => self.pick_in_turn(candidates, best),
        }
    }

    #[inline(never)]
    fn pick_in_turn(self, candidates: &[u32], mut best: Best) -> Best {
        for &index in candidates {
            let is_higher = self
                .cx
                .packed
                .items
                .get(index as usize)
                .is_some_and(|item| item.key > best.key);
            if is_higher && let Some(item) = self.hit_item(index) {
                best = Best {
                    key: item.key,
                    index: Some(index),
                };
            }
        }
        best
    }
}
