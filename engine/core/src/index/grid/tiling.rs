//! Choosing a display's tiles, and filling them.

use std::ops::{Range, RangeInclusive};

use super::gather::Patch;
use super::{Sheet, Tiling, lane};
use crate::geometry::Rect;
use crate::index::{Block, LANES};

const ENTRIES_PER_BLOCK: usize = LANES - 1;
/// Tiles grow until the blocks fit in this many bytes for each graphic.
const BYTES_PER_GRAPHIC: usize = 185;
/// Small scenes get the budget of this many graphics.
const LEAST_BUDGET: usize = 768;
/// Rows of pixels come in packets of this many, and a packet is quickest when it lies in one tile.
const PACKET: f32 = LANES as f32;

/// `patches` is not empty, and is in order from the top. They are on one display of a scene that has `nodes` nodes.
pub(super) fn lay_out(patches: &[Patch], nodes: usize, displays: usize) -> Sheet {
    // What is off the screen leaves its share to what is on it, as far as smaller tiles still help.
    let shares = (nodes.clamp(LEAST_BUDGET, LEAST_BUDGET * 8) / displays).max(patches.len());
    let budget = shares * BYTES_PER_GRAPHIC / size_of::<Block<2>>();
    let (tiling, mut counts) = choose(patches, budget);
    let mut blank = Block::EMPTY;
    blank.set_bounds(LANES - 1, bytemuck::cast(Rect::ALL));
    let mut blocks = vec![blank; blocks_for(&counts)];

    // Each count becomes the place of its tile's next entry.
    let mut spare = counts.len();
    for (tile, count) in counts.iter_mut().enumerate() {
        let mut last = tile;
        for _ in 1..(*count as usize)
            .min(Sheet::MOST_ENTRIES)
            .div_ceil(ENTRIES_PER_BLOCK)
        {
            blocks[last].children[LANES - 1] = lane::LINK | spare as u32;
            (last, spare) = (spare, spare + 1);
        }
        blocks[last].children[LANES - 1] = if *count as usize > Sheet::MOST_ENTRIES {
            lane::TOO_FULL
        } else {
            lane::END
        };
        *count = (tile * LANES) as u32;
    }
    for patch in patches {
        let clear = patch
            .clearing
            .as_ref()
            .map(|it| it.bands.map(|band| tiling.within(&band, &patch.bounds)));
        for row in tiling.rows(&patch.bounds) {
            for tile in row {
                let place = &mut counts[tile];
                if *place as usize % LANES == LANES - 1 {
                    match blocks[*place as usize / LANES].children[LANES - 1] {
                        lane::END | lane::TOO_FULL => continue,
                        link => *place = (link & lane::INDEX) * LANES as u32,
                    }
                }
                let (block, lane) = (
                    &mut blocks[*place as usize / LANES],
                    *place as usize % LANES,
                );
                block.set_bounds(lane, bytemuck::cast(patch.bounds));
                let is_clear = clear
                    .as_ref()
                    .is_some_and(|bands| bands.iter().any(|band| tiling.is_in(tile, band)));
                block.children[lane] = if is_clear {
                    patch.entry & !(lane::UNSURE | lane::LOOSE)
                } else {
                    patch.entry
                };
                *place += 1;
            }
        }
    }
    Sheet { blocks, tiling }
}

fn blocks_for(counts: &[u32]) -> usize {
    counts
        .iter()
        .map(|&count| {
            (count as usize)
                .clamp(1, Sheet::MOST_ENTRIES)
                .div_ceil(ENTRIES_PER_BLOCK)
        })
        .sum()
}

/// The smallest tiles that fit in `budget` blocks, shaped like the typical box, and how many boxes touch each.
fn choose(patches: &[Patch], budget: usize) -> (Tiling, Vec<u32>) {
    let extent = busy_extent(patches);
    let size = [extent.max.x - extent.min.x, extent.max.y - extent.min.y]
        .map(|side| f64::from(side).clamp(1e-3, 1e38));
    // The bits of a float are nearly its logarithm, so their mean gives a geometric mean.
    let slant = |patch: &Patch| {
        let side = patch.bounds.max - patch.bounds.min;
        f64::from(side.x.max(1.0).to_bits()) - f64::from(side.y.max(1.0).to_bits())
    };
    let aspect = libm::exp2(
        patches.iter().map(slant).sum::<f64>() / patches.len() as f64 / f64::from(1 << 23),
    );

    let mut tiles = budget as f64 * 0.8;
    while tiles > 1.0 {
        let columns = (tiles * size[0] / size[1] / aspect)
            .sqrt()
            .clamp(1.0, tiles);
        let tiling = Tiling::new(
            &extent,
            [size[0] / columns, size[1] / (tiles / columns).max(1.0)],
            size,
        );
        // Counting takes a step for each box and tile, so first see that those are few enough.
        let steps: usize = patches
            .iter()
            .map(|patch| tiling.tiles_under(&patch.bounds))
            .fold(0, usize::saturating_add);
        let excess = steps as f64 / (budget * 2 * ENTRIES_PER_BLOCK) as f64;
        if excess <= 1.0 {
            let mut counts = vec![0; tiling.counts[0] as usize * tiling.counts[1] as usize];
            for row in patches.iter().flat_map(|patch| tiling.rows(&patch.bounds)) {
                counts[row].iter_mut().for_each(|count| *count += 1);
            }
            if blocks_for(&counts) <= budget {
                return (tiling, counts);
            }
        }
        tiles /= excess.max(1.3);
    }
    (
        Tiling {
            origin: [0.0; 2],
            tiles_per_pixel: [1.0; 2],
            counts: [1; 2],
        },
        vec![patches.len() as u32],
    )
}

/// The box that nearly all boxes lie in. Tiles at the rim take the rest, so that one stray does not stretch them all.
fn busy_extent(patches: &[Patch]) -> Rect {
    let stride = patches.len().div_ceil(1024);
    let side = |side: usize| {
        let mut values: Vec<f32> = patches
            .iter()
            .step_by(stride)
            .map(|patch| patch.bounds.to_array()[side])
            .collect();
        let strays = values.len() / 256;
        let nth = if side < 2 {
            strays
        } else {
            values.len() - 1 - strays
        };
        *values.select_nth_unstable_by(nth, f32::total_cmp).1
    };
    Rect::new([0, 1, 2, 3].map(side))
}

impl Tiling {
    fn new(extent: &Rect, [width, height]: [f64; 2], size: [f64; 2]) -> Self {
        let (mut origin, mut tile): ([f32; 2], _) =
            (extent.min.into(), [width as f32, height as f32]);
        if tile[0] >= PACKET {
            (origin[0], tile[0]) = (
                (origin[0] / PACKET).floor() * PACKET,
                (tile[0] / PACKET).round() * PACKET,
            );
        }
        let counts =
            [0, 1].map(|axis| ((size[axis] / f64::from(tile[axis]) - 1e-3).ceil() as u32).max(1));
        Self {
            origin,
            tiles_per_pixel: tile.map(f32::recip),
            counts,
        }
    }

    fn span(&self, axis: usize, bounds: &Rect) -> [usize; 2] {
        [
            self.along(axis, bounds.min_along(axis)),
            self.along(axis, bounds.max_along(axis)),
        ]
    }

    /// The columns and rows of the tiles in which all of `bounds` is inside `band`.
    fn within(&self, band: &Rect, bounds: &Rect) -> [Range<usize>; 2] {
        [0, 1].map(|axis| {
            let [first, last] = self.span(axis, band);
            let start = if band.min_along(axis) <= bounds.min_along(axis) {
                0
            } else {
                first + 1
            };
            start..if bounds.max_along(axis) <= band.max_along(axis) {
                usize::MAX
            } else {
                last
            }
        })
    }

    fn is_in(&self, tile: usize, [columns, rows]: &[Range<usize>; 2]) -> bool {
        columns.contains(&(tile % self.counts[0] as usize))
            && rows.contains(&(tile / self.counts[0] as usize))
    }

    fn tiles_under(&self, bounds: &Rect) -> usize {
        [0, 1]
            .map(|axis| self.span(axis, bounds))
            .iter()
            .map(|[first, last]| last - first + 1)
            .product()
    }

    /// The tiles that a box touches, a row at a time.
    fn rows(&self, bounds: &Rect) -> impl Iterator<Item = RangeInclusive<usize>> + use<> {
        let ([left, right], [top, bottom], stride) = (
            self.span(0, bounds),
            self.span(1, bounds),
            self.counts[0] as usize,
        );
        (top..bottom + 1).map(move |row| row * stride + left..=row * stride + right)
    }
}
