//! One display's tiles, each an unrolled linked list of boxes in order.

use fearless_simd::Simd;
use ultraviolet::Vec2;

use super::bucket::{Bucket, ENTRIES, ENTRY_LANES, entry};
use super::tiling::{Span, Survey, TileRange, Tiling, buckets_for};
use crate::bvh::Pairs;
use crate::simd::{SimdLevel, compress, dispatch};
use crate::tuning::{OUTGROWN, TILE_STEPS};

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

    /// Makes the tiles that are missing, until they are all there or `budget` is spent.
    pub(super) fn make(&mut self, budget: &mut isize) {
        let missing = self.tiling.len().saturating_sub(self.buckets.len());
        let count = missing.min(((*budget).max(0) / TILE_STEPS + 1) as usize);
        self.buckets
            .resize(self.buckets.len() + count, Bucket::EMPTY);
        *budget -= count as isize * TILE_STEPS;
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
        self.len > self.planned_len * OUTGROWN + 64
            || self.buckets.len() > self.tiling.len() * OUTGROWN + self.planned_len / 4 + 16
    }

    /// A tile's list.
    #[inline(always)]
    pub(super) fn buckets_of(&self, tile: usize) -> impl Iterator<Item = &Bucket> {
        std::iter::successors(Some(&self.buckets[tile]), |it| {
            Some(&self.buckets[it.next()?])
        })
    }

    /// Adds to `out` the indices of the boxes that may hold a point. An entry is one more than its
    /// index, since 0 ends a list.
    #[inline(always)]
    pub(crate) fn gather<S: Simd>(&self, simd: S, point: Vec2, query: usize, out: &mut Pairs) {
        let (tile, code) = self.tiling.locate(point);
        for bucket in self.buckets_of(tile) {
            let count = compress(
                simd,
                &bucket
                    .entries
                    .map(|entry| (entry & entry::INDEX).wrapping_sub(1)),
                bucket.holding(simd, code) & ENTRY_LANES,
                out.room_for(query),
            );
            out.advance(count);
        }
    }

    /// Moves a box from the tiles `old` to those of `new`, and returns the number of buckets
    /// visited. `entry` lacks the bits that depend on the tile, and `is_below` tells whether
    /// another item is below this one.
    #[inline(always)]
    pub(super) fn patch(
        &mut self,
        level: SimdLevel,
        entry: u32,
        [old_columns, old_rows]: TileRange,
        new: &[Span; 2],
        is_below: impl Fn(u32) -> bool,
    ) -> isize {
        let (columns, rows) = (new[0].tiles(), new[1].tiles());
        let mut visits = 0;
        dispatch!(level.0, simd => {
            if (&old_columns, &old_rows) != (&columns, &rows) {
                for row in old_rows.clone() {
                    for column in old_columns.clone() {
                        if !(columns.contains(&column) & rows.contains(&row)) {
                            visits += self.remove(simd, self.tiling.tile(column, row), entry);
                        }
                    }
                }
            }
            for row in rows {
                for column in columns.clone() {
                    let tile = self.tiling.tile(column, row);
                    let (code, entry) = Span::encode(new, [column, row], entry);
                    if old_columns.contains(&column) & old_rows.contains(&row) {
                        let found = self.find(simd, tile, entry);
                        let bucket = &mut self.buckets[found.bucket];
                        (bucket.codes[found.lane], bucket.entries[found.lane]) = (code, entry);
                        visits += found.visits;
                    } else {
                        visits += self.insert(simd, tile, code, entry, &is_below);
                    }
                }
            }
        });
        visits as isize
    }

    #[inline(always)]
    fn find<S: Simd>(&self, simd: S, tile: usize, entry: u32) -> EntryPlace {
        let (mut previous, mut bucket) = (None, tile);
        for visits in 1.. {
            let lane = self.buckets[bucket].lane_of(simd, entry & entry::INDEX);
            if lane < ENTRIES {
                return EntryPlace {
                    previous,
                    bucket,
                    lane,
                    visits,
                };
            }
            let Some(next) = self.buckets[bucket].next() else {
                break;
            };
            previous = Some(std::mem::replace(&mut bucket, next));
        }
        unreachable!("an item is in every tile that it covers")
    }

    #[inline(always)]
    fn insert<S: Simd>(
        &mut self,
        simd: S,
        tile: usize,
        code: u32,
        entry: u32,
        is_below: impl Fn(u32) -> bool,
    ) -> usize {
        let mut at = tile;
        let mut visits = 2;
        let mut lane = 0;
        loop {
            let bucket = &self.buckets[at];
            // A build goes from the bottom up, so the front is the usual place.
            let first = bucket.entries[0] & entry::INDEX;
            if first == 0 || is_below(first) {
                break;
            }
            let entries = &bucket.entries[..bucket.len(simd)];
            visits += 1;
            match (bucket.next(), entries.last()) {
                (Some(next), Some(last)) if !is_below(last & entry::INDEX) => at = next,
                _ => {
                    // Unlike a binary search's, these loads do not wait for each other.
                    for entry in entries {
                        lane += usize::from(!is_below(entry & entry::INDEX));
                    }
                    break;
                }
            }
        }
        self.len += 1;
        let bucket = &mut self.buckets[at];
        let was_full = bucket.is_full();
        let mut spilt = (code, entry);
        if lane < ENTRIES {
            spilt = (bucket.codes[ENTRIES - 1], bucket.entries[ENTRIES - 1]);
            bucket.insert(simd, lane, code, entry);
        }
        if was_full {
            let next = self.room_after(at);
            self.buckets[next].insert(simd, 0, spilt.0, spilt.1);
        }
        visits
    }

    /// The bucket after a full one, which is new unless the next has room.
    fn room_after(&mut self, full: usize) -> usize {
        let after = self.buckets[full].next();
        after
            .filter(|&next| !self.buckets[next].is_full())
            .unwrap_or_else(|| {
                let new = self.allocate();
                self.buckets[new].set_next(after);
                self.buckets[full].set_next(Some(new));
                new
            })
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

    #[inline(always)]
    fn remove<S: Simd>(&mut self, simd: S, tile: usize, entry: u32) -> usize {
        let EntryPlace {
            mut previous,
            mut bucket,
            lane,
            visits,
        } = self.find(simd, tile, entry);
        self.len -= 1;
        self.buckets[bucket].remove(simd, lane);
        // Refilling from the next bucket keeps the first one full, and so most look-ups within it.
        if let Some(next) = self.buckets[bucket].next() {
            let Bucket {
                codes: [code, ..],
                entries: [entry, ..],
            } = self.buckets[next];
            let len = self.buckets[bucket].len(simd);
            self.buckets[bucket].insert(simd, len, code, entry);
            self.buckets[next].remove(simd, 0);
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
        self.buckets_of(tile).flat_map(|it| {
            let lanes = it.codes.into_iter().zip(it.entries).take(ENTRIES);
            lanes.take_while(|&(_, entry)| entry != entry::END)
        })
    }
}

struct EntryPlace {
    previous: Option<usize>,
    bucket: usize,
    lane: usize,
    visits: usize,
}
