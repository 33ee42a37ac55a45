//! The depth sorting pass: groups the hits by pointer, deals each pointer's into a lane, and reads
//! their order back.

pub(crate) mod kernel;

use std::ops::Range;

use kernel::{ROWS, Stacks};

use super::Context;
use super::candidates::Crossings;
use super::containment::Found;
use crate::packed::order::{self, SortKey};
use crate::simd::{LANES, SimdLevel, dispatch};
use crate::tuning::FEW_LANES;

#[derive(Clone, Default)]
pub(super) struct Sorter {
    /// Indices into the hits, grouped by pointer, top first.
    order: Vec<u32>,
    /// Where each pointer's hits start in `order`, and then where the last pointer's end.
    starts: Vec<u32>,
    keys: Vec<(SortKey, u32)>,
    /// Several kilobytes, which top hits never need.
    stacks: Option<Box<Stacks>>,
    /// The part of `order` in each lane of `stacks`.
    lanes: [Range<usize>; LANES],
}

impl Sorter {
    /// After `sort`: the indices of a pointer's hits, top first.
    #[inline(always)]
    pub(super) fn stack(&self, pointer: usize) -> &[u32] {
        &self.order[self.starts[pointer] as usize..self.starts[pointer + 1] as usize]
    }

    pub(super) fn sort(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        found: &[Found],
        pointers: usize,
    ) {
        let unsorted = self.group_by_pointer(crossings, found, pointers);
        if unsorted == 0 {
            return;
        }
        for pointer in 0..pointers {
            let range = self.starts[pointer] as usize..self.starts[pointer + 1] as usize;
            if range.len() < 2 {
                continue;
            }
            self.keys.clear();
            self.keys
                .extend(self.order[range.clone()].iter().map(|&hit| {
                    let Found { crossing, item } = found[hit as usize];
                    let (row, key) = (&crossings[crossing], cx.packed.items[item as usize].key);
                    let (class, root) = (crossings.class(cx, row), row.space(cx).root);
                    (
                        SortKey::new(cx.packed.summary, class, root, key, row.at.distance),
                        hit,
                    )
                }));
            if range.len() > ROWS || unsorted < FEW_LANES {
                order::sort(&mut self.keys);
                self.order[range]
                    .iter_mut()
                    .zip(&self.keys)
                    .for_each(|(at, &(_, hit))| *at = hit);
                continue;
            }
            let stacks = self.stacks.get_or_insert_default();
            self.lanes[stacks.len] = range;
            stacks.push(&self.keys);
            if stacks.len == LANES {
                flush(cx.level, stacks, &self.lanes, &mut self.order);
            }
        }
        if let Some(stacks) = self.stacks.as_mut().filter(|stacks| stacks.len > 0) {
            flush(cx.level, stacks, &self.lanes, &mut self.order);
        }
    }

    /// A counting sort. Returns how many pointers have more than one hit.
    fn group_by_pointer(
        &mut self,
        crossings: &Crossings,
        found: &[Found],
        pointers: usize,
    ) -> usize {
        self.starts.clear();
        self.starts.resize(pointers + 1, 0);
        for it in found {
            self.starts[crossings[it.crossing].pointer()] += 1;
        }
        let mut end = 0;
        let mut unsorted = 0;
        for start in &mut self.starts {
            unsorted += usize::from(*start > 1);
            end += *start;
            *start = end;
        }
        self.order.resize(found.len(), 0);
        for (hit, it) in (0..).zip(found) {
            let start = &mut self.starts[crossings[it.crossing].pointer()];
            *start -= 1;
            self.order[*start as usize] = hit;
        }
        unsorted
    }
}

fn flush(level: SimdLevel, stacks: &mut Stacks, lanes: &[Range<usize>], order: &mut [u32]) {
    let lanes = &lanes[..stacks.len];
    dispatch!(level.0, simd => stacks.sort(simd));
    let mut unsorted = [0; ROWS];
    for (lane, range) in lanes.iter().enumerate() {
        let stack = &mut order[range.clone()];
        unsorted
            .iter_mut()
            .zip(&*stack)
            .for_each(|(copy, &hit)| *copy = hit);
        for (row, &hit) in unsorted[..stack.len()].iter().enumerate() {
            // Only damaged data can rank a hit past its pointer's last.
            stack[stacks.rank(lane, row).min(stack.len() - 1)] = hit;
        }
    }
}
