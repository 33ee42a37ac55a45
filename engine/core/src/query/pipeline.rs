//! The pipeline: candidates, containment, blocker occlusion and depth sorting.
//!
//! It takes a group of pointers or rays from the spaces that those cross to their hits in order.
//! Each pass runs over the whole group, from one set of columns to the next, which gives it enough
//! independent work to fill its lanes.

use super::candidates::{Candidates, Crossings, Rounds};
use super::containment::{Containment, Found, SpaceQuery};
use super::occlusion::{Occlusion, Repeats};
use super::sort::Sorter;
use super::{Context, GROUP};
use crate::bvh::Traversal;
use crate::simd::dispatch;
use crate::types::{Hit, Take};

#[derive(Clone, Default)]
pub(super) struct Pipeline {
    /// The input, which the caller fills.
    pub(super) crossings: Crossings,
    rounds: Rounds,
    candidates: Candidates,
    pub(super) containment: Containment,
    alone: Traversal,
    pub(super) occlusion: Occlusion,
    repeats: Repeats,
    sorter: Sorter,
    /// The hits, in no order.
    found: Vec<Found>,
}

impl Pipeline {
    /// Answers a group of `pointers` whose crossings have been found.
    pub(super) fn run(&mut self, cx: &Context<'_>, pointers: usize, take: Take) {
        let (crossings, found) = (&mut self.crossings, &mut self.found);
        if cx.packed.summary.nested_spaces > 0 {
            crossings.enter_nested(cx);
        }
        found.clear();
        let mut round = self.rounds.first(cx, crossings, pointers, take);
        while !round.is_empty() {
            let start = found.len();
            for chosen in round.chunks(GROUP) {
                match self.candidates.find(cx, crossings, chosen, take) {
                    Some(it) => self
                        .containment
                        .find_hits(cx, crossings, chosen, it, take, found),
                    None => find_tops_alone(cx, crossings, chosen, &mut self.alone, found),
                }
            }
            let blocked = self.occlusion.drop_blocked(cx, crossings, found, start);
            round = self
                .rounds
                .next(cx, crossings, found.iter().map(|it| it.crossing), blocked);
        }
        if crossings.doubled() != 0 {
            self.repeats.drop_far_sides(cx, crossings, found);
        }
        if cx.packed.summary.shared_spaces > 0 {
            self.repeats.drop_lower_cameras(cx, crossings, found);
        }
        self.sorter.sort(cx, crossings, found, pointers);
    }

    /// Appends one pointer's hits, top first.
    #[inline]
    pub(super) fn push_hits(
        &self,
        cx: &Context<'_>,
        pointer: usize,
        take: Take,
        out: &mut Vec<Hit>,
    ) {
        for &nth in self.sorter.stack(pointer) {
            let Found { crossing, item } = self.found[nth as usize];
            let row = &self.crossings[crossing];
            let mut hit = cx
                .packed
                .hit(item, &cx.packed.items[item as usize], &row.at);
            if cx.packed.summary.shared_spaces > 0 {
                hit.through = row
                    .space(cx)
                    .nth_of(self.crossings.projected(row).camera)
                    .unwrap_or(0);
            }
            out.push(hit);
            if take.ends_at(&hit) {
                break;
            }
        }
    }
}

/// For crossings under a deep stack.
fn find_tops_alone(
    cx: &Context<'_>,
    crossings: &Crossings,
    chosen: &[u32],
    traversal: &mut Traversal,
    found: &mut Vec<Found>,
) {
    dispatch!(cx.level.0, simd => for &crossing in chosen {
        let row = &crossings[crossing];
        let (space, projected) = (row.space(cx), crossings.projected(row));
        let query = SpaceQuery { cx, space, crossing: &row.at, projected };
        found.extend(query.top(simd, traversal).map(|item| Found { crossing, item }));
    });
}
