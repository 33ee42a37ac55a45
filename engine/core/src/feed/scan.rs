//! Asking a draw list with no scene: one pass from the top down, with a record in each lane.
//!
//! In plain form: for each pointer, the last record for which `Record::hit_at` gives a point. The
//! pass only spares that test where a generous box around the record misses the pointer.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

use super::record::Record;
use crate::geometry::{narrow2, widen2};
use crate::query::Query;
use crate::simd::{dispatch, set_bits};
use crate::types::Error;

/// A record that is under a pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordHit {
    /// Its place in the list. Ask `&records[..index]` for the next hit below it.
    pub index: usize,
    /// Its [`user`](Record::user) value.
    pub user: u64,
    /// The pointer, in the record's own space.
    pub local: [f32; 2],
    /// Whether it has [`Record::PASS_THROUGH`].
    pub pass_through: bool,
}

impl Query {
    /// Replaces `out` with the top record of a draw list under each point. It needs no scene and
    /// keeps nothing, which suits a list that changes whole in every frame.
    ///
    /// ```
    /// use hitlane::{Query, Record};
    ///
    /// let panel = Record::new(1, [0.0, 0.0, 500.0, 400.0]);
    /// let list = [panel, Record::new(2, [20.0, 20.0, 90.0, 50.0])];
    /// let mut tops = Vec::new();
    /// Query::new().top_records(&list, &[[30.0, 30.0]], &mut tops)?;
    /// assert_eq!(tops[0].map(|hit| hit.user), Some(2));
    /// # Ok::<(), hitlane::Error>(())
    /// ```
    ///
    /// The answers are those of a [`Feed`](crate::Feed) into an overlay, except that no display
    /// bounds the points. The first bad record is an [`Error::Record`], and leaves `out` empty.
    pub fn top_records(
        &self,
        records: &[Record],
        points: &[[f32; 2]],
        out: &mut Vec<Option<RecordHit>>,
    ) -> Result<(), Error> {
        out.clear();
        out.resize(points.len(), None);
        if !dispatch!(self.simd.0, simd => scan(simd, records, self.layers, points, out)) {
            Record::validate_all(records).inspect_err(|_| out.clear())?;
        }
        Ok(())
    }
}

/// The records that share a vector.
const BLOCK: usize = 8;

/// Answers the points, and says whether every record is plainly valid.
#[inline(always)]
fn scan<S: Simd>(
    simd: S,
    records: &[Record],
    layers: u32,
    points: &[[f32; 2]],
    out: &mut [Option<RecordHit>],
) -> bool {
    // Each of the first few points has a bit, so that it costs nothing once it is answered.
    let first_few = points.len().min(u32::BITS as usize);
    let mut open = ((1_u64 << first_few) - 1) as u32;
    let (blocks, rest) = records.as_chunks::<BLOCK>();
    let mut last = [Record::new(0, [0.0; 4]).with_flags(Record::HIDDEN); BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    // Multiplying by zero turns what is not finite into NaN, and the rest into 0 or -0.
    let (mut zeros, mut all_bits) = (f32x8::splat(simd, 0.0), 0);
    for nth in (0..=blocks.len()).rev() {
        let block = blocks.get(nth).unwrap_or(&last);
        let [[x, half_width], [y, half_height]] = generous_boxes(simd, block);
        // Every number of the transforms and rects has a part in the middles.
        zeros = zeros * x * y;
        for record in block {
            zeros *= f32x8::from_slice(simd, &record.numbers()[10..]);
            all_bits |= record.bits();
        }
        for point in set_bits(open).chain(first_few..points.len()) {
            let [at_x, at_y] = points[point];
            // A box that has overflowed to NaN keeps no point out.
            let outside =
                (x - at_x).abs().simd_gt(half_width) | (y - at_y).abs().simd_gt(half_height);
            if !outside.all_true() && out[point].is_none() && at_x.is_finite() && at_y.is_finite() {
                let near = !outside.to_bitmask() as u8;
                out[point] = top_of(block, near, nth * BLOCK, layers, [at_x, at_y]);
                open ^= u32::from(out[point].is_some()).unbounded_shl(point as u32);
            }
        }
    }
    zeros.simd_eq(0.0).all_true() && all_bits & !Record::VALID_BITS == 0
}

/// For each axis, the middles and half sizes of boxes around the records' placed rects, with room
/// for the rounding here and in the exact test.
#[inline(always)]
fn generous_boxes<S: Simd>(simd: S, block: &[Record; BLOCK]) -> [[f32x8<S>; 2]; 2] {
    let [left, top, right, bottom] = columns(simd, block, 6);
    let (x, y) = (
        Interval::between(left, right),
        Interval::between(top, bottom),
    );
    let [a, b, c, d] = columns(simd, block, 0);
    let [e, f, ..] = columns(simd, block, 4);
    [
        Interval::along([a, c, e], x, y),
        Interval::along([b, d, f], x, y),
    ]
}

#[derive(Clone, Copy)]
struct Interval<S: Simd> {
    middle: f32x8<S>,
    half: f32x8<S>,
}

impl<S: Simd> Interval<S> {
    const SLACK: f32 = 16.0 * f32::EPSILON;

    #[inline(always)]
    fn between(from: f32x8<S>, to: f32x8<S>) -> Self {
        let (from, to) = (from * 0.5, to * 0.5);
        let slack = (from.abs() + to.abs() + 1e-24) * Self::SLACK;
        Self {
            middle: from + to,
            half: to - from + slack,
        }
    }

    /// The middle and half size of `x` and `y` under one row of a transform.
    #[inline(always)]
    fn along([a, c, e]: [f32x8<S>; 3], x: Self, y: Self) -> [f32x8<S>; 2] {
        [
            a * x.middle + c * y.middle + e,
            a.abs() * x.half + c.abs() * y.half + (e.abs() + 1e-24) * Self::SLACK,
        ]
    }
}

/// Four of [`Record::numbers`] from `first`, with a record in each lane.
#[inline(always)]
fn columns<S: Simd>(simd: S, block: &[Record; BLOCK], first: usize) -> [f32x8<S>; 4] {
    // A row holds two records, and each half of it is transposed by itself.
    let mut rows = [f32x8::splat(simd, 0.0); 4];
    for (nth, row) in rows.iter_mut().enumerate() {
        let numbers = |nth: usize| &block[nth].numbers()[first..first + 4];
        *row = f32x4::from_slice(simd, numbers(nth))
            .combine(f32x4::from_slice(simd, numbers(nth + 4)));
    }
    let (low, high) = interleave_halves(rows[0], rows[2]);
    let (odd_low, odd_high) = interleave_halves(rows[1], rows[3]);
    let ((a, b), (c, d)) = (
        interleave_halves(low, odd_low),
        interleave_halves(high, odd_high),
    );
    [a, b, c, d]
}

#[inline(always)]
fn interleave_halves<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    let (low, high) = a.interleave(b);
    let (low, high) = (low.split(), high.split());
    (low.0.combine(high.0), low.1.combine(high.1))
}

/// The top hit among the lanes `near` of a block, whose first record has the index `first`.
#[cold]
fn top_of(
    block: &[Record; BLOCK],
    near: u8,
    first: usize,
    layers: u32,
    point: [f32; 2],
) -> Option<RecordHit> {
    let lanes = (0..BLOCK).rev().filter(|lane| near >> lane & 1 == 1);
    lanes
        .map(|lane| (first + lane, &block[lane]))
        .filter(|(_, it)| !it.has(Record::HIDDEN) && layers.wrapping_shr(it.layer) & 1 == 1)
        .find_map(|(index, record)| {
            Some(RecordHit {
                index,
                user: record.user,
                local: narrow2(record.hit_at(widen2(point.into()))?).into(),
                pass_through: record.has(Record::PASS_THROUGH),
            })
        })
}
