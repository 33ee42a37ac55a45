//! The tile grid: for each tile of the screen, the boxes that touch it, top first.
//!
//! A pointer's top hit is then the first lane that holds it, in one block found by arithmetic. The grid holds what has
//! the same order under every pointer: the overlays and, where nothing can block or reorder them, flat camera canvases.
//! Keeping it current would cost a frame far more than the trees do, so any commit drops it.

mod clearing;
mod gather;
mod pixels;
mod sweep;
mod tiling;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Block, LANES, Tally};
use crate::pack::Packed;

/// What `Block::children` holds in a grid. A block's last lane has no entry: it says where the tile's list goes on.
pub(crate) mod lane {
    /// The lanes that hold entries.
    pub(crate) const ENTRIES: u32 = 0x7fff;
    /// An entry's item, or a link's block.
    pub(crate) const INDEX: u32 = (1 << 28) - 1;
    /// The item is not on an overlay, or its space's coordinates are not the screen's.
    pub(crate) const MAPPED: u32 = 1 << 28;
    /// A pointer in this lane's box is not yet answered.
    pub(crate) const UNSURE: u32 = 1 << 31;
    /// The box is not exactly the item's.
    pub(crate) const LOOSE: u32 = 1 << 30;
    pub(crate) const LINK: u32 = 1 << 29 | UNSURE;
    /// The list ends. Read as an entry, it is item 0, whose handle has the bits of `None`.
    pub(crate) const END: u32 = 0;
    /// The rest of the list was left out, and the trees have to answer.
    pub(crate) const TOO_FULL: u32 = u32::MAX;
}

pub(crate) struct Grid {
    /// For each display that has something to hit.
    sheets: Vec<Option<Sheet>>,
    /// For each item, so that a sweep need not touch the items.
    generations: Vec<u32>,
    /// A bit for each layer that an entry is on.
    pub(crate) layers: u32,
    /// Whether the grid holds every graphic that a pointer can hit.
    pub(crate) is_complete: bool,
    /// Whether every entry's item has `flag::UNSCALED`.
    pub(crate) is_unscaled: bool,
}

/// One display's tiles.
pub(crate) struct Sheet {
    /// The first block of each tile, row by row; then the blocks that those link to.
    pub(crate) blocks: Vec<Block<2>>,
    tiling: Tiling,
}

/// Tiles at the rim reach out for ever.
#[derive(Clone, Copy)]
struct Tiling {
    origin: [f32; 2],
    tiles_per_pixel: [f32; 2],
    counts: [u32; 2],
}

impl Tiling {
    /// Never falls as `at` rises, so a box's tiles are those between its corners' tiles.
    #[inline(always)]
    fn along(&self, axis: usize, at: f32) -> usize {
        let tile = (at - self.origin[axis]) * self.tiles_per_pixel[axis];
        (tile as u32).min(self.counts[axis] - 1) as usize
    }
}

impl Sheet {
    /// The longest list that a tile holds. Past that, the trees are as quick.
    pub(crate) const MOST_ENTRIES: usize = 8 * (LANES - 1);

    /// The next block of a tile's list, or else `lane::END` or `lane::TOO_FULL`.
    #[inline(always)]
    pub(crate) fn after(&self, block: &Block<2>) -> Result<&Block<2>, u32> {
        match block.children[LANES - 1] {
            ending @ (lane::END | lane::TOO_FULL) => Err(ending),
            link => Ok(&self.blocks[(link & lane::INDEX) as usize]),
        }
    }

    #[inline(always)]
    pub(crate) fn tile_at(&self, [x, y]: [f32; 2]) -> usize {
        self.tiling.along(1, y) * self.tiling.counts[0] as usize + self.tiling.along(0, x)
    }
}

impl Grid {
    #[inline(always)]
    pub(crate) fn sheet(&self, display: u32) -> Option<&Sheet> {
        self.sheets.get(display as usize)?.as_ref()
    }
}

/// The grid of one committed state, once something has built it.
#[derive(Default)]
pub(crate) struct GridCache {
    grid: OnceLock<Grid>,
    /// Set by the one thread that builds the grid. The others go on with the trees, and never wait.
    is_claimed: AtomicBool,
    pointers_answered: Tally,
}

impl GridCache {
    /// Smaller batches are a game's frame, which must not allocate however long the scene stays still.
    const SMALLEST_BATCH: usize = 32;

    #[inline(always)]
    pub(crate) fn get(&self) -> Option<&Grid> {
        self.grid.get()
    }

    pub(crate) fn build(&self, packed: &Packed<'_>) {
        if !self.is_claimed.swap(true, Relaxed) {
            self.grid.get_or_init(|| gather::build(packed));
        }
    }

    /// Builds the grid once batches, counting this one, have cost about what that does: a pointer for each node.
    pub(crate) fn note_batch(&self, packed: &Packed<'_>, pointers: usize) {
        if pointers >= Self::SMALLEST_BATCH && self.get().is_none() {
            self.pointers_answered.add(pointers);
            if self.pointers_answered.get() >= packed.items.len() + 256 {
                self.build(packed);
            }
        }
    }
}

impl Clone for GridCache {
    /// A copy of a scene builds its own grid if it needs one.
    fn clone(&self) -> Self {
        Self::default()
    }
}
