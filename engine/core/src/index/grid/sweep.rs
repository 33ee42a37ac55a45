//! The top node under many pointers, where one block of the grid decides it.
//!
//! In plain form: find the pointer's tile, and take the first lane that holds it. Tiles are found for a vector of
//! pointers at once. Scattered pointers then each meet their tile's sixteen boxes in one test, without a branch, so the
//! CPU has many tiles loading at a time. A run of pointers within one tile, as along a row of pixels, stays in its lanes
//! and meets only the boxes that touch the run, until all are answered.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16, u32x16};

use super::{Grid, Sheet, lane};
use crate::NodeId;
use crate::geometry::Rect;
use crate::index::{Block, LANES};
use crate::simd::boxes::{Probe, Touching};
use crate::simd::set_bits;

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
            let packet = Packet::new(simd, points);
            if let Some((block, span)) = packet.as_run(sheet, points) {
                if self.answer_run(&packet, block, span, out, &mut entries) {
                    continue;
                }
            } else {
                for ((entry, tile), &point) in
                    entries.iter_mut().zip(packet.tiles(sheet)).zip(points)
                {
                    *entry = look_up(simd, &sheet.blocks[tile as usize], point);
                }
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

    /// Says whether `out` is filled with decided answers. If not, `entries` is filled.
    #[inline(always)]
    fn answer_run<S: Simd>(
        &self,
        Packet { simd, x, y }: &Packet<S>,
        block: &Block<2>,
        span: Rect,
        out: &mut [Option<NodeId>; LANES],
        entries: &mut [u32; LANES],
    ) -> bool {
        let (mut found, mut generations) = (u32x16::splat(*simd, 0), u32x16::splat(*simd, 0));
        let (mut open, mut is_decided) = (mask32x16::splat(*simd, true), true);
        // The last lane holds every point, so the loop leaves none open.
        for lane in set_bits(Touching::rect(*simd, span).bits(block)) {
            let ([min, max], entry) = (block.bounds(lane % LANES), block.children[lane % LANES]);
            let inside = open
                & x.simd_ge(min[0])
                & x.simd_le(max[0])
                & y.simd_ge(min[1])
                & y.simd_le(max[1]);
            found = inside.select(u32x16::splat(*simd, entry), found);
            generations =
                inside.select(u32x16::splat(*simd, self.generation_of(entry)), generations);
            (open, is_decided) = (open ^ inside, is_decided & self.decides(entry));
            if open.all_false() {
                break;
            }
        }
        let indices = found & lane::INDEX;
        let (low, high) = if cfg!(target_endian = "little") {
            indices.interleave(generations)
        } else {
            generations.interleave(indices)
        };
        *out = bytemuck::cast::<_, [u64; LANES]>([low.to_array(), high.to_array()])
            .map(NodeId::from_bits);
        *entries = found.to_array();
        is_decided
    }

    /// A miss in an incomplete grid leaves the camera and world canvases to ask.
    #[inline(always)]
    pub(crate) fn decides(&self, entry: u32) -> bool {
        entry.cast_signed() >= i32::from(!self.is_complete)
    }

    #[inline(always)]
    fn generation_of(&self, entry: u32) -> u32 {
        self.generations
            .get((entry & lane::INDEX) as usize)
            .copied()
            .unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn id_of(&self, entry: u32) -> Option<NodeId> {
        NodeId::from_bits(
            u64::from(self.generation_of(entry)) << 32 | u64::from(entry & lane::INDEX),
        )
    }
}

/// The first lane that holds a point. The last lane holds all but NaN, and answers for that too.
#[inline(always)]
fn look_up<S: Simd>(simd: S, block: &Block<2>, point: [f32; 2]) -> u32 {
    let holding = Touching::point(simd, point.into()).bits(block) | 1 << (LANES - 1);
    block.children[holding.trailing_zeros() as usize % LANES]
}

/// Sixteen points, a point to a lane.
struct Packet<S: Simd> {
    simd: S,
    x: f32x16<S>,
    y: f32x16<S>,
}

impl<S: Simd> Packet<S> {
    #[inline(always)]
    fn new(simd: S, points: &[[f32; 2]; LANES]) -> Self {
        let (low, high) = points.as_flattened().split_at(LANES);
        let (x, y) = f32x16::from_slice(simd, low).deinterleave(f32x16::from_slice(simd, high));
        Self { simd, x, y }
    }

    /// The tile's block and the box from the first point to the last, if that lies in one tile and holds the others.
    #[inline(always)]
    fn as_run<'a>(
        &self,
        sheet: &'a Sheet,
        &[first, .., last]: &[[f32; 2]; LANES],
    ) -> Option<(&'a Block<2>, Rect)> {
        let Self { x, y, .. } = self;
        let is_between =
            x.simd_ge(first[0]) & x.simd_le(last[0]) & y.simd_ge(first[1]) & y.simd_le(last[1]);
        if !is_between.all_true() {
            return None;
        }
        let tile = sheet.tile_at(first);
        (tile == sheet.tile_at(last)).then(|| {
            (
                &sheet.blocks[tile],
                Rect {
                    min: first.into(),
                    max: last.into(),
                },
            )
        })
    }

    /// `Sheet::tile_at` for each point.
    #[inline(always)]
    fn tiles(&self, Sheet { tiling, .. }: &Sheet) -> [i32; LANES] {
        let mut tiles = i32x16::splat(self.simd, 0);
        for (axis, at, stride) in [(0, self.x, 1), (1, self.y, tiling.counts[0])] {
            let along = (at - tiling.origin[axis]) * tiling.tiles_per_pixel[axis];
            let along = along
                .simd_gt(0.0)
                .select(along, f32x16::splat(self.simd, 0.0));
            tiles += along
                .min((tiling.counts[axis] - 1) as f32)
                .to_int::<i32x16<S>>()
                * stride.cast_signed();
        }
        tiles.to_array()
    }
}
