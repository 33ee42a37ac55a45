//! A tile's boxes, quantised to a byte a side, so that sixteen of them fill one cache line.
//!
//! A tile is 256 steps each way. The *code* of a box or a point is four bytes: the steps from the
//! tile's min edge to its min side along x, from the max edge to its max side along x, and the same
//! along y, all rounded down. In plain form: a box may hold a point if none of its bytes exceeds
//! the point's. It surely does if the point's byte is greater on every side that was rounded, and
//! each entry has a bit for each such side. So pixel-aligned boxes are exact.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

use crate::simd::{LANES, lane_indices};

/// The bits of [`Bucket::entries`].
pub(crate) mod entry {
    /// An item, or in a link a bucket.
    pub(crate) const INDEX: u32 = (1 << 24) - 1;
    /// Where the four bits start that say which sides were rounded.
    pub(crate) const ROUNDED_SHIFT: u32 = 24;

    /// The item is under a camera, or its space's coordinates are not the screen's.
    pub(crate) const MAPPED: u32 = 1 << 28;
    /// A filter, or a clip above its space, has a say: only the whole scalar test can decide.
    pub(crate) const LOOSE: u32 = 1 << 29;
    /// A point in the box is not yet a hit.
    pub(crate) const UNSURE: u32 = 1 << 31;
    /// In a bucket's last lane: the list goes on in another bucket.
    pub(crate) const LINK: u32 = 1 << 30 | UNSURE;
    /// An unused lane, or the end of a list. Read as an entry, it is item 0, whose handle has the
    /// bits of `None`.
    pub(crate) const END: u32 = 0;
}

/// The entries in a bucket. The lane after them holds every point, and says where the list goes on.
pub(crate) const ENTRIES: usize = LANES - 1;
/// A bit for each lane that can hold an entry.
pub(crate) const ENTRY_LANES: u32 = (1 << ENTRIES) - 1;
/// The code of an unused lane. No point is at both edges of a tile.
const NOWHERE: u32 = u32::MAX;

/// Part of a tile's list of boxes. Entries fill it from lane 0, without gaps.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(crate) struct Bucket {
    pub(crate) codes: [u32; LANES],
    pub(crate) entries: [u32; LANES],
}

impl Bucket {
    pub(crate) const EMPTY: Self = {
        let mut codes = [NOWHERE; LANES];
        codes[ENTRIES] = 0;
        Self {
            codes,
            entries: [entry::END; LANES],
        }
    };

    /// A bit for each lane that may hold a point. The last is always set.
    #[inline(always)]
    pub(crate) fn holding<S: Simd>(&self, simd: S, point: u32) -> u32 {
        holds(
            u32x16::load_array_ref(simd, &self.codes),
            u32x16::splat(simd, point),
        )
    }

    /// Indexing the array after [`holding`](Self::holding) reads a copy of it on the stack. In one
    /// process in 100 that lies across two pages, and a sweep is 2.5 times slower.
    #[inline(always)]
    pub(crate) fn code(&self, lane: usize) -> u32 {
        self.codes.as_slice()[lane % LANES]
    }

    /// Whether a lane that may hold a point is a hit there: the scalar form of [`mark_edges`].
    #[inline(always)]
    pub(crate) fn is_sure(&self, lane: usize, point: u32) -> bool {
        let entry = self.entries[lane % LANES];
        let gaps = point.wrapping_sub(self.code(lane)).to_le_bytes();
        let touched = (0..4).fold(0, |sides, side| sides | u32::from(gaps[side] == 0) << side);
        entry & (entry::UNSURE | touched << entry::ROUNDED_SHIFT) == 0
    }

    /// The next bucket of the list.
    #[inline(always)]
    pub(crate) fn next(&self) -> Option<usize> {
        let link = self.entries[ENTRIES];
        (link != entry::END).then_some((link & entry::INDEX) as usize)
    }

    pub(crate) fn set_next(&mut self, next: Option<usize>) {
        self.entries[ENTRIES] = next.map_or(entry::END, |next| entry::LINK | next as u32);
    }

    /// The first lane whose entry is for `item`, or [`ENTRIES`] if there is none.
    #[inline(always)]
    pub(crate) fn lane_of<S: Simd>(&self, simd: S, item: u32) -> usize {
        let items = u32x16::load_array_ref(simd, &self.entries) & entry::INDEX;
        (items.simd_eq(item).to_bitmask() | 1 << ENTRIES).trailing_zeros() as usize
    }

    #[inline(always)]
    pub(crate) fn len<S: Simd>(&self, simd: S) -> usize {
        self.lane_of(simd, 0)
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.entries[ENTRIES - 1] != entry::END
    }

    /// Moves the entries from `lane` on up by one. A full bucket loses its last.
    #[inline(always)]
    pub(crate) fn insert<S: Simd>(&mut self, simd: S, lane: usize, code: u32, entry: u32) {
        debug_assert!(lane <= self.len(simd) && lane < ENTRIES);
        let lanes = lane_indices(simd);
        let is_moved = lanes.simd_gt(lane as i32) & lanes.simd_lt(ENTRIES as i32);
        for (column, value) in [(&mut self.codes, code), (&mut self.entries, entry)] {
            let old = u32x16::load_array_ref(simd, column);
            let opened = is_moved.select(old.slide::<{ LANES - 1 }>(old), old);
            *column = lanes
                .simd_eq(lane as i32)
                .select(u32x16::splat(simd, value), opened)
                .to_array();
        }
    }

    /// Moves the entries after `lane` down by one.
    #[inline(always)]
    pub(crate) fn remove<S: Simd>(&mut self, simd: S, lane: usize) {
        debug_assert!(lane < self.len(simd));
        let lanes = lane_indices(simd);
        let is_moved = lanes.simd_ge(lane as i32) & lanes.simd_lt(ENTRIES as i32);
        for (column, unused) in [(&mut self.codes, NOWHERE), (&mut self.entries, entry::END)] {
            let old = u32x16::load_array_ref(simd, column);
            let closed = is_moved.select(old.slide::<1>(old), old);
            *column = lanes
                .simd_eq(ENTRIES as i32 - 1)
                .select(u32x16::splat(simd, unused), closed)
                .to_array();
        }
    }
}

/// A bit for each lane in which no byte of `boxes` exceeds that of `points`.
#[inline(always)]
pub(crate) fn holds<S: Simd>(boxes: u32x16<S>, points: u32x16<S>) -> u32 {
    excess(boxes, points).simd_eq(0).to_bitmask() as u32
}

/// Zero in the lanes in which no byte of `boxes` exceeds that of `points`.
#[inline(always)]
pub(crate) fn excess<S: Simd>(boxes: u32x16<S>, points: u32x16<S>) -> u32x16<S> {
    boxes
        .bitcast::<u8x64<S>>()
        .saturating_sub(points.bitcast::<u8x64<S>>())
        .bitcast()
}

/// `entries`, with `UNSURE` set where the point may be outside the box after all. Each box must
/// hold its point's code.
#[inline(always)]
pub(crate) fn mark_edges<S: Simd>(
    entries: u32x16<S>,
    boxes: u32x16<S>,
    points: u32x16<S>,
) -> u32x16<S> {
    // The multiplication spreads the four bits over four bytes.
    let rounded = (((entries >> entry::ROUNDED_SHIFT) & 15) * 0x0020_4081) & 0x0101_0101;
    excess(rounded, points - boxes)
        .simd_eq(0)
        .select(entries, entries | entry::UNSURE)
}
