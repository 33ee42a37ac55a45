//! Cutting a display into tiles, and the codes that boxes and points have in them (see
//! `bucket`).
//!
//! A tile's side is a power of two, so scaling a coordinate to steps is exact.

use std::ops::Range;

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};
use ultraviolet::{Vec2, f32x4};
use wide::{CmpEq, CmpGt, i32x4};

use super::bucket::{Bucket, ENTRIES, entry};
use crate::geometry::{Rect, greater, lesser};
use crate::tuning::{TILE_GAIN, TILE_LOAD};

/// The steps along a tile's side.
const STEPS: u32 = 256;
/// The most steps from the display's corner, below which `f32` counts half steps exactly.
const MOST_STEPS: f64 = (1 << 22) as f64;

/// A uniform grid whose outermost tiles extend to infinity.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tiling([Axis; 2]);

#[derive(Clone, Copy, Default)]
struct Axis {
    steps_per_pixel: f32,
    /// In steps.
    origin: f32,
    /// Half a step short of the last tile's end.
    limit: f32,
    tiles: u32,
}

impl Axis {
    /// A coordinate in steps. It is monotonic, so a box's tiles are those between its sides' tiles.
    /// NaN gives 0.
    #[inline(always)]
    fn steps(&self, at: f32) -> f32 {
        lesser(
            greater(at * self.steps_per_pixel - self.origin, 0.0),
            self.limit,
        )
    }

    #[inline(always)]
    fn tile(&self, at: f32) -> u32 {
        self.steps(at) as i32 as u32 / STEPS
    }

    /// A coordinate's tile, and its two bytes there.
    #[inline(always)]
    fn encode(&self, at: f32) -> (u32, u32) {
        let steps = self.steps(at);
        let floor = steps as i32;
        let is_between = steps > floor as f32;
        let from_min = floor as u32 % STEPS;
        let from_max = (STEPS - from_min - u32::from(is_between)).min(STEPS - 1);
        (floor as u32 / STEPS, from_min | from_max << 8)
    }
}

/// A range of columns, and one of rows.
pub(super) type TileRange = [Range<u32>; 2];

/// The tiles that a box covers along one axis.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span {
    first: u32,
    /// One past the last.
    end: u32,
    /// The parts of the first tile and the last.
    head: u32,
    tail: u32,
    /// In these tiles the box lies within its inner band.
    clear: [u32; 2],
}

impl Span {
    pub(super) const NONE: Self = Self {
        first: 0,
        end: 0,
        head: 0,
        tail: 0,
        clear: [0; 2],
    };
    /// A *part* has the axis's two bytes of the code, a bit for each side that was rounded, and
    /// then this.
    const CLEAR: u32 = 1 << 18;

    #[inline(always)]
    pub(super) fn tiles(&self) -> Range<u32> {
        self.first..self.end
    }

    #[inline(always)]
    fn part(&self, tile: u32) -> u32 {
        (u32::from(tile == self.first) * self.head)
            | (u32::from(tile + 1 == self.end) * self.tail)
            | (u32::from((self.clear[0] <= tile) & (tile < self.clear[1])) * Self::CLEAR)
    }

    /// A box's code and entry in one tile.
    #[inline(always)]
    pub(super) fn encode(spans: &[Self; 2], tile: [u32; 2], plain_entry: u32) -> (u32, u32) {
        let (x, y) = (spans[0].part(tile[0]), spans[1].part(tile[1]));
        let rounded = (x >> 16 & 3 | (y >> 16 & 3) << 2) << entry::ROUNDED_SHIFT;
        let cleared = u32::from((x | y) & Self::CLEAR != 0) * entry::UNSURE;
        (x & 0xffff | y << 16, plain_entry & !cleared | rounded)
    }
}

impl Tiling {
    pub(super) fn len(&self) -> usize {
        self.0[0].tiles as usize * self.0[1].tiles as usize
    }

    #[inline(always)]
    pub(super) fn tile(&self, column: u32, row: u32) -> usize {
        (row * self.0[0].tiles + column) as usize
    }

    /// A point's tile, and its code there.
    #[inline(always)]
    pub(crate) fn locate(&self, point: Vec2) -> (usize, u32) {
        let (column, x) = self.0[0].encode(point.x);
        let (row, y) = self.0[1].encode(point.y);
        (self.tile(column, row), x | y << 16)
    }

    /// The columns and rows of the tiles under a box.
    #[inline(always)]
    pub(super) fn tiles_under(&self, bounds: &Rect) -> TileRange {
        if bounds.is_empty() {
            return [0..0, 0..0];
        }
        let [left, top, right, bottom]: [u32; 4] = cast(self.steps(bounds).fast_trunc_int() >> 8);
        [left..right + 1, top..bottom + 1]
    }

    /// `Axis::steps` for the sides of a box that is not empty.
    #[inline(always)]
    fn steps(&self, bounds: &Rect) -> f32x4 {
        let [x, y] = &self.0;
        let both = |x: f32, y: f32| f32x4::new([x, y, x, y]);
        let steps = cast::<_, f32x4>(*bounds) * both(x.steps_per_pixel, y.steps_per_pixel)
            - both(x.origin, y.origin);
        steps.fast_max(f32x4::ZERO).fast_min(both(x.limit, y.limit))
    }

    /// [`locate`](Self::locate) for sixteen points.
    #[inline(always)]
    pub(crate) fn locate_all<S: Simd>(
        &self,
        simd: S,
        x: f32x16<S>,
        y: f32x16<S>,
    ) -> (u32x16<S>, u32x16<S>) {
        let (mut tiles, mut codes) = (i32x16::splat(simd, 0), i32x16::splat(simd, 0));
        for (axis, at, stride, shift) in
            [(&self.0[0], x, 1, 0), (&self.0[1], y, self.0[0].tiles, 16)]
        {
            let steps = at * axis.steps_per_pixel - axis.origin;
            let steps = steps
                .simd_gt(0.0)
                .select(steps, f32x16::splat(simd, 0.0))
                .min(axis.limit);
            let floor = steps.to_int::<i32x16<S>>();
            let from_min = floor & 255;
            // A mask is -1 where it is set.
            let is_between = steps.simd_gt(floor.to_float::<f32x16<S>>()).to_vector();
            let from_max = (i32x16::splat(simd, 256) - from_min + is_between).min(255);
            tiles += (floor >> 8) * stride.cast_signed();
            codes |= (from_min | from_max << 8) << shift;
        }
        (tiles.bitcast(), codes.bitcast())
    }

    /// The tiles under a box, along x and y. `inner` is as in `ScreenBox`, if it decides anything.
    #[inline(always)]
    pub(super) fn spans(&self, bounds: &Rect, inner: Option<&Rect>) -> [Span; 2] {
        if bounds.is_empty() {
            return [Span::NONE; 2];
        }
        // `Axis::encode`, with a side in each lane. A mask is -1 where it is set.
        let steps = self.steps(bounds);
        let floor = steps.fast_trunc_int();
        let is_between: i32x4 = cast(steps.cmp_gt(floor.round_float()));
        let from_min = floor & i32x4::splat(255);
        let is_on_edge = from_min.cmp_eq(i32x4::ZERO);
        let from_max = i32x4::splat(256) - from_min + (is_between | is_on_edge);
        let heads = from_min | (is_between | floor.cmp_eq(i32x4::ZERO)) & i32x4::splat(1 << 16);
        // A max side on a tile's min edge shares its byte with the first whole step.
        let tails = from_max << 8 | (is_between | is_on_edge) & i32x4::splat(1 << 17);
        let [tiles, heads, tails]: [[u32; 4]; 3] = cast([floor >> 8, heads, tails]);
        let span = |nth: usize| Span {
            first: tiles[nth],
            end: tiles[nth + 2] + 1,
            head: heads[nth],
            tail: tails[nth + 2],
            clear: [0; 2],
        };
        let mut spans = [span(0), span(1)];
        if let Some(inner) = inner {
            for (nth, axis) in self.0.iter().enumerate() {
                let (from, to) = (inner.min_along(nth), inner.max_along(nth));
                spans[nth].clear = [
                    if from <= bounds.min_along(nth) {
                        0
                    } else {
                        axis.tile(from) + 1
                    },
                    if bounds.max_along(nth) <= to {
                        axis.tiles
                    } else {
                        axis.tile(to)
                    },
                ];
            }
        }
        spans
    }
}

/// Sums over a display's boxes, from which the number of entries follows for any size of tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Survey {
    count: f64,
    areas: f64,
    sides: [f64; 2],
    centres: [f64; 2],
    squared_centres: [f64; 2],
    extent: Option<Rect>,
}

impl Survey {
    /// `bounds` is finite, or empty.
    #[inline]
    pub(super) fn add(&mut self, bounds: &Rect) {
        if bounds.is_empty() {
            return;
        }
        let wide = bounds.widened();
        let mut area = 1.0;
        for axis in 0..2 {
            let (min, max) = (wide.min_along(axis), wide.max_along(axis));
            let centre = (min + max) / 2.0;
            area *= max - min;
            self.sides[axis] += max - min;
            self.centres[axis] += centre;
            self.squared_centres[axis] += centre * centre;
        }
        self.count += 1.0;
        self.areas += area;
        self.extent = Some(self.extent.map_or(*bounds, |it| it.union(bounds)));
    }

    pub(super) fn count(&self) -> usize {
        self.count as usize
    }

    /// The range that nearly all boxes lie in. Tiles at the rim take the rest, so that a few strays
    /// do not stretch all.
    fn busy_range(&self, axis: usize) -> [f64; 2] {
        let Some(extent) = self.extent else {
            return [0.0, 1.0];
        };
        let mean = self.centres[axis] / self.count;
        let deviation = greater(self.squared_centres[axis] / self.count - mean * mean, 0.0).sqrt();
        let reach = 4.0 * deviation + self.sides[axis] / self.count;
        let min = greater(greater(mean - reach, extent.min_along(axis).into()), 0.0);
        [
            min,
            greater(
                lesser(mean + reach, extent.max_along(axis).into()),
                min + 1e-3,
            ),
        ]
    }

    /// Halves the tiles for as long as that helps and they fit in `bytes`. Also gives the entries
    /// to expect.
    pub(super) fn choose(&self, bytes: usize) -> (Tiling, usize) {
        let ranges = [0, 1].map(|axis| self.busy_range(axis));
        // Far out, a range can round to a single point on the edge of a tile.
        let tiles_along = |axis: usize, side: f64| {
            let [min, max] = ranges[axis];
            greater(libm::ceil(max / side) - libm::floor(min / side), 1.0)
        };
        // A box is expected to touch one tile more, each way, than it is long.
        let estimate = |[width, height]: [f64; 2]| {
            let (columns, rows) = (tiles_along(0, width), tiles_along(1, height));
            let (across, down) = (
                f64::from(columns > 1.0) / width,
                f64::from(rows > 1.0) / height,
            );
            let entries = self.areas * across * down
                + self.sides[0] * across
                + self.sides[1] * down
                + self.count;
            (columns * rows, lesser(entries, self.count * columns * rows))
        };
        let mut sides = ranges.map(|[_, max]| libm::exp2(libm::ceil(libm::log2(max))));
        let mut load = self.count;
        while load > TILE_LOAD {
            let halved = [[sides[0] / 2.0, sides[1]], [sides[0], sides[1] / 2.0]]
                .into_iter()
                .filter(|sides| {
                    (0..2).all(|axis| ranges[axis][1] / sides[axis] * f64::from(STEPS) < MOST_STEPS)
                });
            let rated = halved.map(|sides| (sides, estimate(sides)));
            let fitting = rated.filter(|&(_, (tiles, entries))| {
                buckets_for(tiles, entries) * size_of::<Bucket>() as f64 <= bytes as f64
            });
            // Of two cuts the one that adds fewer entries is the better.
            let Some((next, (tiles, entries))) = fitting.min_by(|a, b| a.1.1.total_cmp(&b.1.1))
            else {
                break;
            };
            if tiles > estimate(sides).0 && entries / tiles > load * TILE_GAIN {
                break;
            }
            sides = next;
            load = entries / tiles;
        }
        let axis = |axis: usize| {
            let tiles = tiles_along(axis, sides[axis]) as u32;
            Axis {
                steps_per_pixel: (f64::from(STEPS) / sides[axis]) as f32,
                origin: (libm::floor(ranges[axis][0] / sides[axis]) * f64::from(STEPS)) as f32,
                limit: (tiles * STEPS) as f32 - 0.5,
                tiles,
            }
        };
        (Tiling([axis(0), axis(1)]), estimate(sides).1 as usize)
    }
}

/// A bucket for each tile, and enough for the lists that are likely to overflow.
pub(super) fn buckets_for(tiles: f64, entries: f64) -> f64 {
    let full = entries / ENTRIES as f64;
    tiles + lesser(full, greater(full * full / tiles, full / 4.0)) * 1.125 + 8.0
}
