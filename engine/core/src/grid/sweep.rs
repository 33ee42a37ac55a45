//! The top hits of many pointers, from the grid.
//!
//! In plain form: find the pointer's tile, and take the first lane that holds it. Tiles and codes
//! are found for a vector of pointers at once. Scattered pointers then each meet their tile's
//! sixteen boxes in one test, without a branch, so the CPU has many tiles loading at a time. A run
//! of pointers within one tile, as along a row of pixels, stays in its lanes and meets only the
//! boxes that touch the run.
//!
//! A pointer is *open* while its answer is undecided. Open pointers go on in rounds: each takes its
//! next candidate, and then their exact tests run together.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use ultraviolet::Vec2;

use super::Grid;
use super::bucket::{Bucket, entry, excess, holds, mark_edges};
use super::lookup::{Doubt, Lookup, Settle};
use super::tiles::Tiles;
use crate::simd::{LANES, compress, dispatch, set_bits};
use crate::tuning::MISS_STEPS;
use crate::types::{Form, Hits, NodeId, Pointers};

/// The most pointers in a sweep.
pub(crate) const SWEEP: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct TileSweep {
    /// Twelve kilobytes, which only batches need.
    state: Option<Box<Sweep>>,
    points: Vec<[f32; 2]>,
    ids: Vec<Option<NodeId>>,
}

/// Where an open pointer has got to in its tile's list.
#[derive(Clone, Copy, Zeroable)]
struct Cursor {
    bucket: u32,
    pointer: u16,
    /// The lanes that may hold it and have yet to be tried. The last lane is never tried, only
    /// followed.
    lanes: u16,
}

#[derive(Clone, Zeroable)]
struct Sweep {
    /// For each pointer.
    tiles: [u32; SWEEP],
    codes: [u32; SWEEP],
    undecided: [u32; SWEEP + LANES],
    open: [Cursor; SWEEP],
    /// The open pointers that have a candidate to test, and those candidates.
    tested: [Cursor; SWEEP],
    doubts: [Doubt; SWEEP],
}

impl TileSweep {
    /// Writes the top node of each of 1 to [`SWEEP`] pointers, which are all on one display.
    pub(crate) fn top_ids(
        &mut self,
        lookup: &Lookup<'_>,
        pointers: Pointers<'_>,
        settle: Settle<'_>,
        out: &mut [Option<NodeId>],
    ) {
        let Lookup {
            grid,
            layers,
            level,
            ..
        } = *lookup;
        let Some(tiles) = grid.tiles(pointers.get(0).display) else {
            return out.fill(None);
        };
        let points = match pointers.0 {
            Form::Points(points) => points,
            Form::Full(pointers) => {
                self.points.clear();
                self.points
                    .extend(pointers.iter().map(|pointer| pointer.at));
                &self.points
            }
        };
        debug_assert!(points.len() <= SWEEP && points.len() == out.len());
        let state = self.state.get_or_insert_with(|| Box::new(Sweep::zeroed()));
        let mut open =
            dispatch!(level.0, simd => state.look_up_all(simd, layers, grid, tiles, points, out));
        let mut waste = 0;
        while open > 0 {
            let [missed, tested, links] =
                dispatch!(level.0, simd => state.advance(simd, lookup, tiles, open, points, out));
            waste += missed * MISS_STEPS + links;
            open = missed;
            settle(&mut state.doubts[..tested]);
            for (&cursor, doubt) in state.tested.iter().zip(&state.doubts[..tested]) {
                state.open[open % SWEEP] = cursor;
                open += usize::from(!doubt.is_hit);
            }
        }
        lookup.note_waste(points.len(), waste);
    }

    /// Appends a list of the top hit for each of at most [`SWEEP`] pointers.
    pub(crate) fn push_tops(
        &mut self,
        lookup: &Lookup<'_>,
        pointers: Pointers<'_>,
        settle: Settle<'_>,
        out: &mut Hits,
    ) {
        let mut ids = std::mem::take(&mut self.ids);
        ids.resize(pointers.len(), None);
        self.top_ids(lookup, pointers, settle, &mut ids);

        for (id, pointer) in ids.iter().zip(pointers.iter()) {
            let entry = id.map(|id| id.index() as u32 | lookup.grid.mapped);
            out.hits
                .extend(entry.map(|entry| lookup.hit(entry, pointer.at.into())));
            out.end_list();
        }
        self.ids = ids;
    }
}

impl Sweep {
    /// Answers the pointers whose first candidate decides, and returns how many are left open.
    #[inline(always)]
    fn look_up_all<S: Simd>(
        &mut self,
        simd: S,
        layers: u32,
        grid: &Grid,
        tiles: &Tiles,
        points: &[[f32; 2]],
        out: &mut [Option<NodeId>],
    ) -> usize {
        let is_masked = grid.layers & !layers != 0;
        let mut open = 0;
        let mut tail = ([[0.0; 2]; LANES], [None; LANES]);
        for (first, (points, out)) in (0..SWEEP)
            .step_by(LANES)
            .zip(points.chunks(LANES).zip(out.chunks_mut(LANES)))
        {
            let len = points.len();
            let (packet, ids) = match (points.first_chunk(), out.first_chunk_mut()) {
                (Some(packet), Some(ids)) => (packet, ids),
                _ => {
                    tail.0[..len].copy_from_slice(points);
                    (&tail.0, &mut tail.1)
                }
            };
            let (low, high) = packet.as_flattened().split_at(LANES);
            let (x, y) = f32x16::from_slice(simd, low).deinterleave(f32x16::from_slice(simd, high));
            let (tile_indices, codes) = tiles.tiling.locate_all(simd, x, y);
            tile_indices.store_slice(&mut self.tiles[first..first + LANES]);
            codes.store_slice(&mut self.codes[first..first + LANES]);

            let is_run = tile_indices.simd_eq(self.tiles[first]).all_true();
            let (entries, boxes) = if is_run {
                look_up_run(
                    simd,
                    grid,
                    &tiles.buckets[self.tiles[first] as usize],
                    codes,
                    ids,
                )
            } else {
                let (mut entries, mut boxes) = ([0; LANES], [0; LANES]);
                for lane in 0..LANES {
                    let bucket = &tiles.buckets[self.tiles[first + lane] as usize];
                    let top = bucket
                        .holding(simd, self.codes[first + lane])
                        .trailing_zeros() as usize
                        % LANES;
                    entries[lane] = bucket.entries[top];
                    boxes[lane] = bucket.code(top);
                    ids[lane] = grid.id_of(entries[lane]);
                }
                (
                    u32x16::load_array(simd, entries),
                    u32x16::load_array(simd, boxes),
                )
            };
            let mut undecided = mark_edges(entries, boxes, codes)
                .simd_ge(entry::UNSURE)
                .to_bitmask() as u32;
            if is_masked {
                for (lane, entry) in entries.to_array().into_iter().enumerate() {
                    undecided |=
                        u32::from((entry != entry::END) & !grid.is_on(entry, layers)) << lane;
                }
            }
            if len < LANES {
                out.copy_from_slice(&tail.1[..len]);
                undecided &= (1 << len) - 1;
            }
            // Most runs are decided whole. For scattered pointers this branch could not be guessed.
            if is_run && undecided == 0 {
                continue;
            }
            let places = std::array::from_fn(|lane| (first + lane) as u32);
            let room = self.undecided[open..]
                .first_chunk_mut()
                .expect("there is room for a packet more");
            open += compress(simd, &places, undecided, room);
        }
        for (cursor, &pointer) in self.open.iter_mut().zip(&self.undecided[..open]) {
            let bucket = self.tiles[pointer as usize % SWEEP];
            let lanes = tiles.buckets[bucket as usize]
                .holding(simd, self.codes[pointer as usize % SWEEP]) as u16;
            *cursor = Cursor {
                bucket,
                pointer: pointer as u16,
                lanes,
            };
        }
        open
    }

    /// Takes each open pointer's next candidate as its answer for now. Returns how many pointers
    /// are outside that one's box and so still open, how many have to test it, and how many links
    /// they have followed.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        &Lookup { grid, layers, .. }: &Lookup<'_>,
        tiles: &Tiles,
        open: usize,
        points: &[[f32; 2]],
        out: &mut [Option<NodeId>],
    ) -> [usize; 3] {
        let is_masked = grid.layers & !layers != 0;
        let [mut still_open, mut tested, mut links] = [0; 3];
        for nth in 0..open {
            let mut cursor = self.open[nth % SWEEP];
            let pointer = usize::from(cursor.pointer);
            let mut entry = tiles.buckets[cursor.bucket as usize].entries
                [cursor.lanes.trailing_zeros() as usize % LANES];
            while entry & entry::LINK == entry::LINK {
                links += 1;
                cursor.bucket = entry & entry::INDEX;
                let bucket = &tiles.buckets[cursor.bucket as usize];
                cursor.lanes = bucket.holding(simd, self.codes[pointer % SWEEP]) as u16;
                entry = bucket.entries[cursor.lanes.trailing_zeros() as usize % LANES];
            }
            cursor.lanes &= cursor.lanes.wrapping_sub(1);
            out[pointer] = grid.id_of(entry);

            // The end of a list reads as item 0, whose box is empty.
            let screen_box = grid.box_of(entry);
            let at = Vec2::from(points[pointer]);
            let is_inside =
                screen_box.bounds.contains(at) & (!is_masked || grid.is_on(entry, layers));
            self.open[still_open % SWEEP] = cursor;
            still_open += usize::from(!is_inside & (entry != entry::END));
            self.tested[tested % SWEEP] = cursor;
            self.doubts[tested % SWEEP] = Doubt::new(entry, at);
            tested += usize::from(is_inside & !screen_box.is_clear_at(at));
        }
        [still_open, tested, links]
    }
}

/// Looks up sixteen pointers in one tile, a pointer to a lane. Returns each one's first entry, and
/// that entry's code.
#[inline(always)]
fn look_up_run<S: Simd>(
    simd: S,
    grid: &Grid,
    bucket: &Bucket,
    codes: u32x16<S>,
    ids: &mut [Option<NodeId>; LANES],
) -> (u32x16<S>, u32x16<S>) {
    // A box that holds any pointer of a run holds this code, if the run goes from its first pointer
    // to its last.
    let [first, last] = [codes[0], codes[LANES - 1]].map(u32::to_ne_bytes);
    let span = u32::from_ne_bytes(std::array::from_fn(|side| first[side].max(last[side])));
    let is_within_span = holds(codes, u32x16::splat(simd, span)) == 0xffff;
    let lanes = if is_within_span {
        bucket.holding(simd, span)
    } else {
        0xffff
    };

    let zero = u32x16::splat(simd, 0);
    let (mut entries, mut boxes, mut generations) = (zero, zero, zero);
    let mut open = zero.simd_eq(zero);
    // The last lane holds every point, so the loop leaves none open.
    for lane in set_bits(lanes) {
        let code = u32x16::splat(simd, bucket.code(lane));
        let entry = bucket.entries[lane % LANES];
        let inside = open & excess(code, codes).simd_eq(0);
        entries = inside.select(u32x16::splat(simd, entry), entries);
        boxes = inside.select(code, boxes);
        generations = inside.select(u32x16::splat(simd, grid.generation_of(entry)), generations);
        open ^= inside;
        if open.all_false() {
            break;
        }
    }
    let indices = entries & entry::INDEX;
    let (low, high) = if cfg!(target_endian = "little") {
        indices.interleave(generations)
    } else {
        generations.interleave(indices)
    };
    *ids =
        bytemuck::cast::<_, [u64; LANES]>([low.to_array(), high.to_array()]).map(NodeId::from_bits);
    (entries, boxes)
}
