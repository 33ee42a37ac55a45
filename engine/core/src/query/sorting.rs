//! The sorting pass: deals each pointer's hits into lanes, and reads their order back.

use std::ops::Range;

use super::deep::Found;
use crate::SimdLevel;
use crate::index::LANES;
use crate::simd::dispatch;
use crate::simd::order::{ROWS, SortKey, Stacks, sort_one};

#[derive(Clone, Default)]
pub(super) struct Sorter {
    /// Indices into the hits: by asker, and for each from the top.
    pub(super) order: Vec<u32>,
    /// Several kilobytes, which scenes of overlays never need.
    stacks: Option<Box<Stacks>>,
    /// The hits in each lane of `stacks`.
    lanes: [Range<usize>; LANES],
    tall_stack: Vec<(SortKey, u32)>,
}

impl Sorter {
    /// `found` is grouped by asker.
    pub(super) fn sort(&mut self, level: SimdLevel, found: &[Found]) {
        let stacks = self.stacks.get_or_insert_default();
        self.order.clear();
        self.order.extend(0..found.len() as u32);
        let mut end = 0;
        for hits in found.chunk_by(|a, b| a.asker == b.asker) {
            let range = end..end + hits.len();
            end = range.end;
            if hits.len() > ROWS {
                self.tall_stack
                    .extend(hits.iter().map(|hit| hit.key).zip(range.start as u32..));
                sort_one(&mut self.tall_stack);
                self.order[range]
                    .iter_mut()
                    .zip(self.tall_stack.drain(..))
                    .for_each(|(at, (_, hit))| *at = hit);
            } else if hits.len() > 1 {
                self.lanes[stacks.len] = range;
                stacks.push(hits.iter().map(|hit| hit.key));
                if stacks.len == LANES {
                    flush(level, stacks, &self.lanes, &mut self.order);
                }
            }
        }
        if stacks.len > 0 {
            flush(level, stacks, &self.lanes, &mut self.order);
        }
    }
}

fn flush(level: SimdLevel, stacks: &mut Stacks, lanes: &[Range<usize>], order: &mut [u32]) {
    let lanes = &lanes[..stacks.len];
    dispatch!(level.0, simd => stacks.sort(simd));
    for (lane, hits) in lanes.iter().enumerate() {
        for (row, hit) in hits.clone().enumerate() {
            // Only damaged data can rank a hit past its pointer's last.
            order[hits.start + stacks.rank(lane, row).min(hits.len() - 1)] = hit as u32;
        }
    }
}
