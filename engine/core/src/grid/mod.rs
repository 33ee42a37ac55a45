//! Indexes in screen space, for batches of pointers: the tile grid, and bins of world canvases and
//! blockers.
//!
//! Each tile of the [`Grid`] lists the boxes that touch it, top first, so a pointer's top hit is
//! the first lane that holds it, in a bucket found by arithmetic. The grid holds what has the same
//! order under every pointer: the overlays and, where nothing can block or reorder them, flat
//! camera canvases. Queries read it (`lookup`, `sweep`, `lists`), and commits patch it in place
//! (`sync`) for as long as that pays (`upkeep`).

mod bins;
mod bucket;
#[cfg(feature = "internals")]
mod check;
mod lists;
mod lookup;

mod screen_box;
mod sweep;
mod sync;
mod tiles;
mod tiling;
mod upkeep;

use std::collections::VecDeque;

pub(crate) use bins::Bins;
use bucket::entry;
pub(crate) use lists::TileLists;
pub(crate) use lookup::{Doubt, Lookup};
use screen_box::{ScreenBox, SpaceMap};
pub(crate) use sweep::{SWEEP, TileSweep};
use tiles::Tiles;
use tiling::Survey;
pub(crate) use upkeep::{GridCache, Journal, Upkeep};

use crate::packed::order::Class;
use crate::types::NodeId;

#[derive(Default)]
pub(crate) struct Grid {
    /// For each display.
    tiles: Vec<Tiles>,
    /// These three have a row for each item that the grid has taken in. The rest are yet to come.
    boxes: Vec<ScreenBox>,
    generations: Vec<u32>,
    states: Vec<ItemState>,

    /// A bit for each layer that an entry has been on.
    pub(crate) layers: u32,
    /// The flags that any entry's item has had.
    pub(crate) flags_seen: u32,
    /// `entry::MAPPED` if any entry has had it.
    pub(crate) mapped: u32,
    /// Whether the grid holds every graphic that a pointer can hit.
    pub(crate) is_complete: bool,

    /// How each space reached the screen when its items were taken in.
    maps: Vec<SpaceMap>,
    /// For each display, the boxes of the first `surveyed` items. Tiles are chosen once all have
    /// been seen.
    surveys: Vec<Survey>,
    surveyed: usize,
    /// What has changed since it was taken in: spaces, items whose order may have, and items whose
    /// boxes may have.
    stale_spaces: VecDeque<u32>,
    reordered: Vec<u32>,
    moved: Vec<u32>,
    /// Whether `is_complete` is up to date.
    knows_cameras: bool,
    /// Scratch.
    classes: Vec<(Class, u32)>,
    traversal: crate::bvh::Traversal,
}

#[derive(Clone, Copy, Default)]
struct ItemState {
    display: u8,
    layer: u8,
    /// The top byte of its entries, less the bits that depend on the tile.
    flags: u8,
    /// Bits for the queues that it is in.
    queued: u8,
}

impl Grid {
    /// `None` if the display has nothing to hit.
    #[inline(always)]
    fn tiles(&self, display: u32) -> Option<&Tiles> {
        self.tiles
            .get(display as usize)
            .filter(|tiles| !tiles.is_empty())
    }

    /// The node of an entry, without touching its item.
    #[inline(always)]
    pub(crate) fn id_of(&self, entry: u32) -> Option<NodeId> {
        NodeId::from_bits(
            u64::from(self.generation_of(entry)) << 32 | u64::from(entry & entry::INDEX),
        )
    }

    #[inline(always)]
    pub(crate) fn generation_of(&self, entry: u32) -> u32 {
        self.generations
            .get((entry & entry::INDEX) as usize)
            .copied()
            .unwrap_or(0)
    }

    /// The entry must not be a link.
    #[inline(always)]
    fn box_of(&self, entry: u32) -> &ScreenBox {
        &self.boxes[(entry & entry::INDEX) as usize]
    }

    #[inline(always)]
    pub(crate) fn is_on(&self, entry: u32, layers: u32) -> bool {
        self.states
            .get((entry & entry::INDEX) as usize)
            .is_some_and(|state| layers.wrapping_shr(state.layer.into()) & 1 == 1)
    }
}
