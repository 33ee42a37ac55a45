//! The top node under many pointers, where one block of the grid decides it.
//!
//! In plain form: find the pointer's tile, and take the first lane that holds it. Tiles are found for a vector of
//! pointers at once. Scattered pointers then each meet their tile's sixteen boxes in one test, without a branch, so the
//! CPU has many tiles loading at a time. Pointers that share a tile, as along a row of pixels, stay in their lanes and
//! meet one box at a time, until all are answered.

use fearless_simd::prelude::*;

use super::{Grid, Sheet, lane};
use crate::NodeId;
use crate::index::{Block, LANES};
use crate::simd::boxes::{Probe, Touching};

impl Grid {
    /// Writes the top node under each point to `out`. Where that takes more than a look-up, it writes nonsense, and the
    /// point's index to `undecided`, which must be longer than `points`. Returns how many such points there are.
    #[inline(always)]
    pub(crate) fn sweep<S: Simd>(
        &self,
        simd: S,
        sheet: &Sheet,
        points: &[[f32; 2]],
        out: &mut [Option<NodeId>],
        undecided: &mut [u32],
    ) -> usize {
        let mut open = 0;
        let (packets, rest) = points.as_chunks::<LANES>();
        let (out_packets, out_rest) = out.as_chunks_mut::<LANES>();
        for (nth, (points, out)) in packets.iter().zip(out_packets).enumerate() {
            let mut entries = [lane::END; LANES];
            if let Some(entry) = look_up_packet(simd, sheet, points, &mut entries).filter(|&it| self.decides(it)) {
                *out = [self.id_of(entry); LANES];
                continue;
            }
            for lane in 0..LANES {
                out[lane] = self.id_of(entries[lane]);
                undecided[open] = (nth * LANES + lane) as u32;
                open += usize::from(!self.decides(entries[lane]));
            }
        }
        for (at, (&point, out)) in (packets.len() * LANES..).zip(rest.iter().zip(out_rest)) {
            let entry = look_up(simd, &sheet.blocks[sheet.tile_at(point)], point);
            *out = self.id_of(entry);
            undecided[open] = at as u32;
            open += usize::from(!self.decides(entry));
        }
        open
    }

    /// A miss in an incomplete grid leaves the camera and world canvases to ask.
    #[inline(always)]
    fn decides(&self, entry: u32) -> bool {
        entry.cast_signed() >= i32::from(!self.is_complete)
    }

    #[inline(always)]
    fn id_of(&self, entry: u32) -> Option<NodeId> {
        let index = ((entry & lane::INDEX) as usize).min(self.generations.len() - 1);
        NodeId::from_bits(u64::from(self.generations[index]) << 32 | index as u64)
    }
}

/// The first lane that holds a point. The last lane holds all but NaN, and answers for that too.
#[inline(always)]
fn look_up<S: Simd>(simd: S, block: &Block<2>, point: [f32; 2]) -> u32 {
    let holding = Touching::point(simd, point.into()).bits(block) | 1 << (LANES - 1);
    block.children[holding.trailing_zeros() as usize % LANES]
}

/// Fills `entries`, and gives the entry too if the points share a tile and all have it.
#[inline(always)]
fn look_up_packet<S: Simd>(
    simd: S,
    sheet: &Sheet,
    points: &[[f32; 2]; LANES],
    entries: &mut [u32; LANES],
) -> Option<u32> {
    let (width, tiling) = (S::f32s::LEN, &sheet.tiling);
    let (mut columns, mut tiles) = ([[0.0; LANES]; 2], [0; LANES]);
    for first in (0..LANES).step_by(width) {
        let (low, high) = points[first..first + width].as_flattened().split_at(width);
        let (x, y) = S::f32s::from_slice(simd, low).deinterleave(S::f32s::from_slice(simd, high));
        let mut tile = S::i32s::splat(simd, 0);
        for (axis, at, stride) in [(0, x, 1), (1, y, tiling.counts[0])] {
            at.store_slice(&mut columns[axis][first..first + width]);
            let along = (at - tiling.origin[axis]) * tiling.tiles_per_pixel[axis];
            let along = along.simd_gt(0.0).select(along, S::f32s::splat(simd, 0.0));
            tile += along.min((tiling.counts[axis] - 1) as f32).to_int::<S::i32s>() * stride.cast_signed();
        }
        tile.store_slice(&mut tiles[first..first + width]);
    }

    if tiles != [tiles[0]; LANES] {
        for lane in 0..LANES {
            entries[lane] = look_up(simd, &sheet.blocks[tiles[lane] as usize], points[lane]);
        }
        return None;
    }
    let block = &sheet.blocks[tiles[0] as usize];
    let mut is_uniform = true;
    for first in (0..LANES).step_by(width) {
        let x = S::f32s::from_slice(simd, &columns[0][first..first + width]);
        let y = S::f32s::from_slice(simd, &columns[1][first..first + width]);
        let mut found = S::u32s::splat(simd, block.children[LANES - 1]);
        let mut open = S::mask32s::splat(simd, true);
        for lane in 0..LANES - 1 {
            let [min, max] = block.bounds(lane);
            let inside = open & x.simd_ge(min[0]) & x.simd_le(max[0]) & y.simd_ge(min[1]) & y.simd_le(max[1]);
            found = inside.select(S::u32s::splat(simd, block.children[lane]), found);
            open ^= inside;
            if open.all_false() {
                break;
            }
        }
        found.store_slice(&mut entries[first..first + width]);
        is_uniform &= found.simd_eq(entries[0]).all_true();
    }
    is_uniform.then_some(entries[0])
}
