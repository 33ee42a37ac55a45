//! One display's tiles, each an unrolled linked list of boxes in order.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::Simd;
use ultraviolet::Vec2;

use super::tiling::{Span, Survey, Tiling, buckets_for};
use crate::bvh::Pairs;
use crate::simd::compress;
use crate::simd::tile::{Bucket, ENTRIES, ENTRY_LANES, entry};

#[derive(Default)]
pub(crate) struct Tiles {
    pub(crate) tiling: Tiling,
    /// The first bucket of each tile, row by row; then the buckets that those link to, none of
    /// which is empty.
    pub(crate) buckets: Vec<Bucket>,
    /// The first of a list of unused buckets.
    free: Option<usize>,
    /// The number of entries, and the number that the tiling was chosen for.
    len: usize,
    planned_len: usize,
}

/// A box as a display's tiles hold it.
#[derive(Clone, Copy)]
pub(super) struct Cover {
    pub(super) spans: [Span; 2],
    /// Its entry, less the bits that depend on the tile.
    pub(super) entry: u32,
}

impl Tiles {
    /// Chooses a tiling. The tiles then have to be [made](Self::make).
    pub(super) fn plan(&mut self, survey: &Survey, bytes: usize) {
        (self.tiling, self.planned_len) = survey.choose(bytes);
        self.clear();
        self.buckets
            .reserve_exact(buckets_for(self.tiling.len() as f64, self.planned_len as f64) as usize);
    }

    pub(super) fn clear(&mut self) {
        self.buckets.clear();
        self.free = None;
        self.len = 0;
    }

    /// Makes up to `most` of the tiles that are missing, and says how many that was.
    pub(super) fn make(&mut self, most: usize) -> usize {
        let count = self
            .tiling
            .len()
            .saturating_sub(self.buckets.len())
            .min(most);
        self.buckets
            .resize(self.buckets.len() + count, Bucket::EMPTY);
        count
    }

    pub(super) fn is_made(&self) -> bool {
        self.buckets.len() >= self.tiling.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether the boxes have come to differ so much from those surveyed that another tiling would
    /// be better.
    pub(super) fn has_outgrown_plan(&self) -> bool {
        self.len > self.planned_len * 2 + 64
            || self.buckets.len() > self.tiling.len() * 2 + self.planned_len / 4 + 16
    }

    /// Adds to `out` the [pushed](Self::push_front) indices whose boxes may hold a point.
    #[inline(always)]
    pub(crate) fn gather<S: Simd>(&self, simd: S, point: Vec2, query: usize, out: &mut Pairs) {
        let (tile, code) = self.tiling.locate(point);
        let mut next = Some(tile);
        while let Some(bucket) = next.map(|at| &self.buckets[at]) {
            let count = compress(
                simd,
                &bucket.entries.map(|entry| entry.wrapping_sub(1)),
                bucket.holding(simd, code) & ENTRY_LANES,
                out.room_for(query),
            );
            out.advance(count);
            next = bucket.next();
        }
    }

    /// Puts a box at the front of its tiles' lists. Its entry is one more than `index`, since 0
    /// ends a list.
    pub(super) fn push_front(&mut self, [across, down]: &[Span; 2], index: u32) {
        for row in down.tiles() {
            for column in across.tiles() {
                let (code, _) = Span::join(across.part(column), down.part(row), 0);
                self.insert_at(self.tiling.tile(column, row), 0, code, index + 1);
            }
        }
    }

    /// Takes an item out of the tiles that it was in but is not to stay in, and returns the number
    /// of buckets visited.
    #[inline(always)]
    pub(super) fn leave(
        &mut self,
        item: u32,
        old: &[Range<u32>; 2],
        kept: &[Range<u32>; 2],
    ) -> usize {
        let mut visits = 0;
        for row in old[1].clone() {
            for column in old[0].clone() {
                if !(kept[0].contains(&column) & kept[1].contains(&row)) {
                    visits += self.remove(self.tiling.tile(column, row), item);
                }
            }
        }
        visits
    }

    /// Moves an item from the tiles `old` to a cover that is not empty, and returns the number of
    /// buckets visited. `keeps_inside` says that its entry is the same in any tile that it fills
    /// both before and after. `is_below` tells whether another item is below it.
    #[inline(always)]
    pub(super) fn patch(
        &mut self,
        old: &[Range<u32>; 2],
        new: &Cover,
        keeps_inside: bool,
        is_below: impl Fn(u32) -> bool,
    ) -> usize {
        let item = new.entry & entry::INDEX;
        let [across, down] = &new.spans;
        let (columns, rows) = (across.tiles(), down.tiles());
        let mut visits = 0;
        if (old[0] != columns) | (old[1] != rows) {
            visits += self.leave(item, old, &[columns.clone(), rows.clone()]);
        }
        let inside = |old: &Range<u32>, new: &Range<u32>| {
            old.start.max(new.start) + 1..old.end.min(new.end).saturating_sub(1)
        };
        let same = [inside(&old[0], &columns), inside(&old[1], &rows)];
        // One loop, not two, since each one's end is hard to predict.
        let (mut column, mut row) = (columns.start, rows.start);
        while row < rows.end {
            if !(keeps_inside & same[0].contains(&column) & same[1].contains(&row)) {
                let tile = self.tiling.tile(column, row);
                let (code, entry) = Span::join(across.part(column), down.part(row), new.entry);
                if old[0].contains(&column) & old[1].contains(&row) {
                    let found = self.find(tile, item);
                    let bucket = &mut self.buckets[found.bucket];
                    bucket.codes[found.lane] = code;
                    bucket.entries[found.lane] = entry;
                    visits += found.visits;
                } else {
                    visits += self.insert(tile, code, entry, &is_below);
                }
            }
            let is_last = column + 1 == columns.end;
            column = select_unpredictable(is_last, columns.start, column + 1);
            row += u32::from(is_last);
        }
        visits
    }

    #[inline(always)]
    fn find(&self, tile: usize, item: u32) -> Found {
        let mut found = Found {
            previous: None,
            bucket: tile,
            lane: self.buckets[tile].lane_of(item),
            visits: 1,
        };
        while found.lane >= ENTRIES {
            let next = self.buckets[found.bucket]
                .next()
                .expect("an item is in every tile that it covers");
            let lane = self.buckets[next].lane_of(item);
            found = Found {
                previous: Some(found.bucket),
                bucket: next,
                lane,
                visits: found.visits + 1,
            };
        }
        found
    }

    fn insert(
        &mut self,
        tile: usize,
        code: u32,
        entry: u32,
        is_below: impl Fn(u32) -> bool,
    ) -> usize {
        let is_below = |entry: &u32| is_below(entry & entry::INDEX);
        let mut at = tile;
        let mut visits = 2;
        let lane = loop {
            let bucket = &self.buckets[at];
            let entries = &bucket.entries[..bucket.len()];
            match bucket.next() {
                // A build goes from the bottom up, so the front is the usual place.
                _ if entries.first().is_none_or(is_below) => break 0,
                Some(next) if !entries.last().is_some_and(is_below) => at = next,
                // Unlike a binary search's, these loads do not wait for each other.
                _ => break entries.iter().filter(|entry| !is_below(entry)).count(),
            }
            visits += 1;
        };
        self.insert_at(at, lane, code, entry);
        visits
    }

    #[inline(always)]
    fn insert_at(&mut self, at: usize, lane: usize, code: u32, entry: u32) {
        self.len += 1;
        let bucket = &mut self.buckets[at];
        let last = (bucket.codes[ENTRIES - 1], bucket.entries[ENTRIES - 1]);
        if lane >= ENTRIES {
            return self.spill(at, code, entry);
        }
        bucket.insert(lane, code, entry);
        if last.1 != entry::END {
            self.spill(at, last.0, last.1);
        }
    }

    /// Puts an entry just after a full bucket's last: in the next bucket if that has room, else in
    /// a new one between.
    fn spill(&mut self, full: usize, code: u32, entry: u32) {
        let after = self.buckets[full].next();
        let target = after
            .filter(|&next| self.buckets[next].len() < ENTRIES)
            .unwrap_or_else(|| {
                let new = self.allocate();
                self.buckets[new].set_next(after);
                self.buckets[full].set_next(Some(new));
                new
            });
        self.buckets[target].insert(0, code, entry);
    }

    fn allocate(&mut self) -> usize {
        let Some(free) = self.free else {
            if self.buckets.len() == self.buckets.capacity() {
                self.buckets.reserve_exact(self.buckets.len() / 8 + 8);
            }
            self.buckets.push(Bucket::EMPTY);
            return self.buckets.len() - 1;
        };
        self.free = self.buckets[free].next();
        free
    }

    fn remove(&mut self, tile: usize, item: u32) -> usize {
        let Found {
            mut previous,
            mut bucket,
            lane,
            visits,
        } = self.find(tile, item);
        self.len -= 1;
        self.buckets[bucket].remove(lane);
        // Refilling from the next bucket keeps the first one full, and so most look-ups within it.
        if let Some(next) = self.buckets[bucket].next() {
            let Bucket {
                codes: [code, ..],
                entries: [entry, ..],
            } = self.buckets[next];
            let len = self.buckets[bucket].len();
            self.buckets[bucket].insert(len, code, entry);
            self.buckets[next].remove(0);
            previous = Some(bucket);
            bucket = next;
        }
        if let Some(previous) = previous.filter(|_| self.buckets[bucket].entries[0] == entry::END) {
            let after = self.buckets[bucket].next();
            self.buckets[previous].set_next(after);
            self.buckets[bucket].set_next(self.free.replace(bucket));
        }
        visits + 1
    }

    /// A tile's codes and entries, in order.
    #[cfg(feature = "internals")]
    pub(super) fn list(&self, tile: usize) -> impl Iterator<Item = (u32, u32)> {
        let buckets = std::iter::successors(Some(&self.buckets[tile]), |it| {
            Some(&self.buckets[it.next()?])
        });
        buckets.flat_map(|it| it.codes.into_iter().zip(it.entries).take(it.len()))
    }
}

struct Found {
    previous: Option<usize>,
    bucket: usize,
    lane: usize,
    visits: usize,
}
