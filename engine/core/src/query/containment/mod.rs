//! The containment pass: from candidates to the graphics that really hold their points.
//!
//! A box decides most candidates. The rest take the exact test in lanes, and then the filters. A
//! space's hits share a distance, so they are blocked together, and only its highest can be a top
//! hit.

mod kernel;
mod lanes;
mod lone;

use std::hint::select_unpredictable;

use lanes::ExactTests;
use lone::Best;
pub(super) use lone::SpaceQuery;

use super::candidates::Crossings;
use super::{Context, GROUP};
use crate::bvh::Pairs;

use crate::grid::Doubt;
use crate::packed::{Packed, Space, flag};
use crate::types::{Pointer, Take};

/// An item that is hit at a crossing.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) crossing: u32,
    pub(super) item: u32,
}

#[derive(Clone, Default)]
pub(super) struct Containment(ExactTests);

impl Containment {
    /// Adds the hits among the `candidates` of the `chosen` crossings to `found`: for `Take::Top`,
    /// only the highest at each.
    pub(super) fn find_hits(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        chosen: &[u32],
        candidates: &Pairs,
        take: Take,
        found: &mut Vec<Found>,
    ) {
        let mut keep = |item, nth: usize| {
            let crossing = chosen[nth];
            found.push(Found { crossing, item })
        };
        let mut missed_flags = [0; GROUP];
        for (flags, &crossing) in missed_flags.iter_mut().zip(chosen) {
            *flags = crossings[crossing].at.missed_flags;
        }
        // A key of 0 is below every item's.
        let key_of = |index: u32, nth: usize| {
            cx.packed.items.get(index as usize).map_or(0, |item| {
                let is_allowed = !item.has(missed_flags[nth]) & item.is_on(cx.layers);
                select_unpredictable(is_allowed, item.key, 0)
            })
        };
        if take != Take::Top {
            let allowed = candidates
                .iter()
                .filter(|&(index, nth)| key_of(index, nth) != 0);
            return self.test(cx, crossings, chosen, allowed, keep);
        }

        // Test the highest candidate at each crossing, and the others only where that one fails.
        let mut bests = [Best::NONE; GROUP];
        for (index, nth) in candidates.iter() {
            bests[nth].raise(key_of(index, nth), index);
        }
        let mut failed = 0_u64;
        let highest = (0..chosen.len()).filter_map(|nth| Some((bests[nth].item()?, nth)));
        highest.clone().for_each(|(_, nth)| failed |= 1 << nth);
        self.test(cx, crossings, chosen, highest, |index, nth| {
            failed ^= 1 << nth;
            keep(index, nth);
        });
        if failed == 0 {
            return;
        }
        let highest = std::mem::replace(&mut bests, [Best::NONE; GROUP]);
        let lower = candidates.iter().filter(|&(index, nth)| {
            failed >> nth & 1 == 1 && (1..highest[nth].key).contains(&key_of(index, nth))
        });
        self.test(cx, crossings, chosen, lower, |index, nth| {
            bests[nth].raise(key_of(index, nth), index)
        });
        for (nth, best) in bests[..chosen.len()].iter().enumerate() {
            best.item().inspect(|&index| keep(index, nth));
        }
    }

    /// Gives `keep` each candidate that is a hit.
    #[inline(always)]
    fn test(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        chosen: &[u32],
        candidates: impl Iterator<Item = (u32, usize)>,
        mut keep: impl FnMut(u32, usize),
    ) {
        self.0.clear();
        for (index, nth) in candidates {
            let crossing = &crossings[chosen[nth]].at;
            if crossing.is_sure_of(&cx.packed.items[index as usize]) {
                keep(index, nth);
            } else {
                self.0.push(index, crossing.point, nth);
            }
        }
        for test in self
            .0
            .run(cx.packed, cx.level)
            .iter()
            .filter(|it| it.passed)
        {
            let (item, row) = (
                &cx.packed.items[test.item as usize],
                &crossings[chosen[test.owner]],
            );
            if !item.has(flag::FILTERED)
                || cx
                    .packed
                    .filters_accept(test.item, item, &row.at, crossings.projected(row))
            {
                keep(test.item, test.owner);
            }
        }
    }

    /// Decides the grid's candidates that their boxes on the screen do not.
    pub(super) fn settle(&mut self, cx: &Context<'_>, doubts: &mut [Doubt]) {
        self.0.clear();
        for (nth, doubt) in doubts.iter_mut().enumerate() {
            let (index, item) = (doubt.item(), &cx.packed.items[doubt.item() as usize]);
            match doubt.point_in_space(cx.packed) {
                Some(point) if item.has(flag::NEEDS_TEST) => self.0.push(index, point, nth),
                Some(point) => doubt.is_hit = cx.packed.box_holds(index, item, point),
                None => doubt.is_hit = test_alone(cx.packed, doubt).unwrap_or(false),
            }
        }
        for test in self.0.run(cx.packed, cx.level) {
            doubts[test.owner].is_hit = test.passed;
        }
    }
}

/// The whole test of a candidate from the grid, which has seen to its window and its layer.
fn test_alone(packed: &Packed<'_>, doubt: &Doubt) -> Option<bool> {
    let ((item, space), pointer) = (packed.locate(doubt.item())?, Pointer::new(doubt.at.into()));
    let projected = packed.project_pointer(space, &pointer)?;
    let top = |top: &Space| packed.cross(top, &projected);
    let crossing = packed.descend(space, top, |nested, above| packed.enter(nested, &above))?;
    let is_candidate = !item.has(crossing.missed_flags) && item.bounds.contains(crossing.rounded);
    Some(is_candidate && packed.accepts(doubt.item(), item, &crossing, &projected))
}
