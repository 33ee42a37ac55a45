//! The containment pass for top hits: the highest item hit at each of many crossings.

use std::hint::select_unpredictable;

use fearless_simd::Simd;
use ultraviolet::Vec2;

use super::Context;
use super::exact::Crossing;
use super::within::{Best, CROWDED, Within};
use crate::geometry::Sight;
use crate::index::{Frontier, JointWalk, Root};
use crate::pack::records::flag;
use crate::simd::dispatch;

/// A pointer or ray at one space.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// Whose it is, by the caller's numbering.
    pub(super) look: u32,
    pub(super) space: u32,
    pub(super) crossing: Crossing,
}

#[derive(Clone, Default)]
pub(super) struct Tops {
    joint: JointWalk,
    walks: Vec<(Root, Vec2)>,
    /// For each walk, the key and index of its highest candidate.
    highest: Vec<(u64, u32)>,
    alone: Frontier,
    bests: Vec<Best>,
}

impl Tops {
    /// The top hit of each visit. The visits' spaces must exist.
    pub(super) fn find(
        &mut self,
        cx: &Context<'_>,
        visits: &[Visit],
        sight_of: &dyn Fn(u32) -> Sight,
    ) -> &[Best] {
        self.bests.clear();
        for visits in visits.chunks(JointWalk::WALKS) {
            self.walks.clear();
            self.walks.extend(
                visits
                    .iter()
                    .map(|it| (cx.packed.spaces[it.space as usize].tree, it.crossing.point)),
            );
            self.highest.clear();
            self.highest.resize(visits.len(), (0, u32::MAX));
            let is_whole =
                dispatch!(cx.level.0, simd => self.find_highest(simd, cx, visits)).is_some();

            for (visit, &(key, index)) in visits.iter().zip(&self.highest) {
                let best = match cx.packed.items.get(index as usize) {
                    None if is_whole => Best::NONE,
                    Some(item) if !item.has(flag::NEEDS_TEST) => Best {
                        key,
                        index: Some(index),
                    },
                    highest => {
                        let (crossing, sight) = (&visit.crossing, &sight_of(visit.look));
                        let within = Within {
                            cx,
                            space: &cx.packed.spaces[visit.space as usize],
                            crossing,
                            sight,
                        };
                        if highest
                            .is_some_and(|item| cx.packed.accepts(index, item, crossing, sight))
                        {
                            Best {
                                key,
                                index: Some(index),
                            }
                        } else {
                            dispatch!(cx.level.0, simd => within.top(simd, &mut self.alone, Best::NONE))
                        }
                    }
                };
                self.bests.push(best);
            }
        }
        &self.bests
    }

    /// `None`, with nothing found, if the boxes lie so deep that each visit had better skip leaves on its own.
    #[inline(always)]
    fn find_highest<S: Simd>(&mut self, simd: S, cx: &Context<'_>, visits: &[Visit]) -> Option<()> {
        let (candidates, walks) = self.joint.find(
            simd,
            cx.packed.graphics,
            &self.walks,
            visits.len() * CROWDED * 2,
        )?;
        let (items, highest) = (cx.packed.items, &mut self.highest[..]);
        for (&index, &walk) in candidates.iter().zip(walks) {
            if let Some(item) = items.get(index as usize) {
                let (key, best) = &mut highest[usize::from(walk)];
                let own = select_unpredictable(
                    visits[usize::from(walk)].crossing.allows(item, cx.layers),
                    item.key,
                    0,
                );
                (*key, *best) = (
                    own.max(*key),
                    select_unpredictable(own > *key, index, *best),
                );
            }
        }
        Some(())
    }
}
