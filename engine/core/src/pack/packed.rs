//! Committed state as queries see it: slices, whether a scene or a file is behind them.
//!
//! A file may be damaged, so code that reads these indexes them with `get` and bounds every walk along links.

use std::sync::Arc;

use super::records::{Detail, Gate, Item, PackedBlocker, Space, Summary};
use crate::Filter;
use crate::geometry::{Optics, Rect};
use crate::index::grid::GridCache;
use crate::index::{Block, Root, Trees};

#[derive(Clone)]
pub(crate) struct Packed<'a> {
    pub(crate) summary: Summary,
    pub(crate) displays: &'a [[f32; 2]],
    pub(crate) optics: &'a [Optics],

    pub(crate) items: &'a [Item],
    /// Each item's padded rect.
    pub(crate) rects: &'a [Rect],
    pub(crate) gates: &'a [Gate],
    pub(crate) details: &'a [Detail],
    pub(crate) spaces: &'a [Space],

    /// The boxes of items, in their spaces.
    pub(crate) graphics: Trees<'a, 2>,
    /// For each leaf of `graphics`, no less than the highest key in it.
    pub(crate) tops: &'a [u64],
    /// The boxes of spaces that lie on the screen, in pixels.
    pub(crate) screens: Trees<'a, 2>,
    pub(crate) screen_roots: &'a [Root],
    /// The boxes of spaces under cameras, in the world.
    pub(crate) worlds: Trees<'a, 3>,
    pub(crate) world_roots: &'a [Root],

    pub(crate) blockers: &'a [PackedBlocker],
    /// The boxes of blockers, in one tree.
    pub(crate) solids: Trees<'a, 3>,
    pub(crate) solid_roots: &'a [Root],

    pub(crate) texture_sizes: &'a [[u32; 2]],
    pub(crate) texels: Lists<'a, u8>,
    pub(crate) polygons: Lists<'a, [f32; 2]>,
    pub(crate) blocker_polygons: Lists<'a, [f32; 2]>,
    pub(crate) mesh_blocks: Lists<'a, Block<3>>,
    pub(crate) mesh_triangles: Lists<'a, [[f32; 3]; 3]>,

    pub(crate) filters: &'a [FilterLink],
    pub(crate) grid: &'a GridCache,
}

/// A host's filter, and the way to the next one up.
#[derive(Clone)]
pub(crate) struct FilterLink {
    /// `None` once the link is vacant.
    pub(crate) filter: Option<Filter>,
    pub(crate) node: u32,
    pub(crate) outer: u32,
}

/// Lists of different lengths. A scene shares them with its host rather than copying; a file has them end to end.
#[derive(Clone, Copy)]
pub(crate) enum Lists<'a, T> {
    Shared(&'a [Arc<[T]>]),
    Joined {
        /// Where each list starts in `data`, and where the last ends.
        starts: &'a [u64],
        data: &'a [T],
    },
}

impl<'a, T> Lists<'a, T> {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Shared(lists) => lists.len(),
            Self::Joined { starts, .. } => starts.len().saturating_sub(1),
        }
    }

    /// Empty if there is no such list.
    #[inline]
    pub(crate) fn get(&self, index: u32) -> &'a [T] {
        let list = || match *self {
            Self::Shared(lists) => lists.get(index as usize).map(|list| &**list),
            Self::Joined { starts, data } => {
                let &[start, end] = starts.get(index as usize..)?.first_chunk()?;
                data.get(usize::try_from(start).ok()?..usize::try_from(end).ok()?)
            }
        };
        list().unwrap_or_default()
    }
}

/// The root of one tree of a forest; an empty one if there is no such tree.
#[inline(always)]
pub(crate) fn root_of(roots: &[Root], tree: u32) -> Root {
    roots.get(tree as usize).copied().unwrap_or_default()
}
