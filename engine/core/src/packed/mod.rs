//! Committed state: the SoA columns, the exact test on them, and the order of hits.
//!
//! A file may be damaged, so code that reads these tables indexes them with `get` and bounds every
//! walk along links.

pub(crate) mod bytes;
mod exact;
mod nesting;
pub(crate) mod order;
mod records;

use std::sync::Arc;

use bytemuck::Pod;
use bytes::{Section, Stored};
pub(crate) use exact::{Crossing, LONGEST_CHAIN};
pub(crate) use records::{
    ClipNode, Detail, Item, NO_CLIP, OVERLAYS, PackedBlocker, Parts, SHARED, Space, Summary, flag,
    form, nested_tree, screen_tree, world_tree,
};

use crate::bvh::WideNode;
use crate::bvh::{Bvh, BvhView, Root};
use crate::geometry::{Axes, DRect, PackedCamera};
use crate::path::EdgeTrees;
use crate::store::Pool;
use crate::types::{Filter, NONE};

/// The committed state of a scene that can be edited.
#[derive(Clone, Default)]
pub(crate) struct Columns {
    pub(crate) summary: Summary,
    pub(crate) displays: Vec<[f32; 2]>,
    pub(crate) cameras: Vec<PackedCamera>,

    pub(crate) items: Vec<Item>,
    /// Each item's padded rect; empty unless it has a graphic that is a raycast target.
    pub(crate) rects: Vec<DRect>,
    /// These two are empty until an item needs a row.
    pub(crate) axes: Vec<Axes>,
    pub(crate) parts: Vec<Parts>,
    pub(crate) clips: Pool<ClipNode>,
    pub(crate) details: Pool<Detail>,
    /// Those that are too short to need an edge tree.
    pub(crate) polygons: Pool<Arc<[[f32; 2]]>>,
    pub(crate) edge_trees: EdgeTrees,
    pub(crate) filters: Pool<FilterLink>,
    /// A tree for each space, of its items' boxes.
    pub(crate) graphics: Bvh<2>,

    pub(crate) spaces: Vec<Space>,
    /// The boxes of spaces that lie flat: on the screen, or nested in another.
    pub(crate) screens: Bvh<2>,
    /// The boxes of spaces under cameras, in the world.
    pub(crate) worlds: Bvh<3>,

    pub(crate) blockers: Vec<PackedBlocker>,
    /// The boxes of blockers, in one tree.
    pub(crate) solids: Bvh<3>,
    pub(crate) blocker_polygons: Pool<Arc<[[f32; 2]]>>,
    /// These two are numbered alike. Blockers that share a mesh share its entries.
    pub(crate) mesh_nodes: Pool<Arc<[WideNode<3>]>>,
    pub(crate) mesh_triangles: Vec<Arc<[[[f32; 3]; 3]]>>,

    pub(crate) texture_sizes: Vec<[u32; 2]>,
    pub(crate) texels: Vec<Arc<[u8]>>,
}

impl Columns {
    #[inline]
    pub(crate) fn parts_mut(&mut self, item: u32) -> &mut Parts {
        if self.parts.is_empty() {
            self.parts = vec![Parts::default(); self.items.len()];
        }
        &mut self.parts[item as usize]
    }

    #[inline(always)]
    pub(crate) fn packed(&self) -> Packed<'_> {
        Packed {
            summary: &self.summary,
            displays: &self.displays,
            items: &self.items,
            spaces: &self.spaces,
            graphics: self.graphics.view(),
            asking: NONE,
            source: Backing::Scene(self),
        }
    }
}

/// Committed state as queries see it, whether a scene or bytes are behind it. The tables that every
/// query reads are fields. The rest are found on demand, which keeps a view cheap to make.
#[derive(Clone, Copy)]
pub(crate) struct Packed<'a> {
    pub(crate) summary: &'a Summary,
    pub(crate) displays: &'a [[f32; 2]],
    pub(crate) items: &'a [Item],
    pub(crate) spaces: &'a [Space],
    pub(crate) graphics: BvhView<'a, 2>,
    /// The camera that [`camera_of`](Self::camera_of) prefers, or `NONE`.
    asking: u32,
    source: Backing<'a>,
}

#[derive(Clone, Copy)]
enum Backing<'a> {
    Scene(&'a Columns),
    /// Bytes cannot hold filters, but a snapshot keeps them beside its bytes.
    Bytes(&'a Stored, &'a [u8], &'a [FilterLink]),
}

/// Writes a method for each table, which finds it in either source. `Columns` says what they hold.
macro_rules! tables {
    ($($name:ident: $type:ty = |$columns:ident| $live:expr, $read:ident($section:ident);)*) => {
        impl<'a> Packed<'a> {
            $(#[inline(always)]
            pub(crate) fn $name(&self) -> $type {
                match self.source {
                    Backing::Scene($columns) => $live,
                    Backing::Bytes(stored, bytes, _) => stored.$read(bytes, Section::$section),
                }
            })*
        }
    };
}

tables! {
    cameras: &'a [PackedCamera] = |it| &it.cameras, table(Cameras);
    rects: &'a [DRect] = |it| &it.rects, table(Rects);
    axes: &'a [Axes] = |it| &it.axes, table(Axes);
    parts: &'a [Parts] = |it| &it.parts, table(Parts);
    clips: &'a [ClipNode] = |it| &it.clips.records, table(Clips);
    details: &'a [Detail] = |it| &it.details.records, table(Details);
    polygons: Lists<'a, [f32; 2]> = |it| Lists::Shared(&it.polygons.records), lists(Polygons);
    edge_trees: Lists<'a, u32> = |it| Lists::Shared(it.edge_trees.lists()), lists(EdgeTrees);
    max_keys: &'a [u64] = |it| it.graphics.max_keys(), table(MaxKeys);
    screens: BvhView<'a, 2> = |it| it.screens.view(), bvh(Screens);
    screen_roots: &'a [Root] = |it| it.screens.entrances(), table(ScreenRoots);
    worlds: BvhView<'a, 3> = |it| it.worlds.view(), bvh(Worlds);
    world_roots: &'a [Root] = |it| it.worlds.entrances(), table(WorldRoots);
    blockers: &'a [PackedBlocker] = |it| &it.blockers, table(Blockers);
    solids: BvhView<'a, 3> = |it| it.solids.view(), bvh(Solids);
    solid_roots: &'a [Root] = |it| it.solids.entrances(), table(SolidRoots);
    blocker_polygons: Lists<'a, [f32; 2]> = |it| Lists::Shared(&it.blocker_polygons.records), lists(BlockerPolygons);
    mesh_nodes: Lists<'a, WideNode<3>> = |it| Lists::Shared(&it.mesh_nodes.records), lists(MeshNodes);
    mesh_triangles: Lists<'a, [[f32; 3]; 3]> = |it| Lists::Shared(&it.mesh_triangles), lists(MeshTriangles);
    texture_sizes: &'a [[u32; 2]] = |it| &it.texture_sizes, table(TextureSizes);
    texels: Lists<'a, u8> = |it| Lists::Shared(&it.texels), lists(Texels);
}

impl<'a> Packed<'a> {
    pub(crate) fn filters(&self) -> &'a [FilterLink] {
        match self.source {
            Backing::Scene(columns) => &columns.filters.records,
            Backing::Bytes(.., filters) => filters,
        }
    }
}

/// A host's filter, and the way to the next one up.
#[derive(Clone)]
pub(crate) struct FilterLink {
    /// `None` once the link is vacant.
    pub(crate) filter: Option<Filter>,
    pub(crate) node: u32,
    pub(crate) outer: u32,
}

/// Lists of different lengths. A scene shares them with its host rather than copying; a file has
/// them end to end.
#[derive(Clone, Copy)]
pub(crate) enum Lists<'a, T> {
    Shared(&'a [Arc<[T]>]),
    Joined {
        /// Where each list starts and ends in `data`.
        ranges: &'a [[u64; 2]],
        data: &'a [T],
    },
}

impl<'a, T: Pod> Lists<'a, T> {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Shared(lists) => lists.len(),
            Self::Joined { ranges, .. } => ranges.len(),
        }
    }

    /// Empty if there is no such list.
    #[inline(always)]
    pub(crate) fn get(&self, index: u32) -> &'a [T] {
        let list = || match *self {
            Self::Shared(lists) => lists.get(index as usize).map(|list| &**list),
            Self::Joined { ranges, data } => {
                let &[start, end] = ranges.get(index as usize)?;
                data.get(usize::try_from(start).ok()?..usize::try_from(end).ok()?)
            }
        };
        list().unwrap_or_default()
    }
}
