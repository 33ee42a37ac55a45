//! Committed state: the SoA columns, the exact test on them, and the order of hits.
//!
//! A file may be damaged, so code that reads these tables indexes them with `get` and bounds every
//! walk along links.

pub(crate) mod bytes;
mod crossing;
mod exact;
mod nesting;
pub(crate) mod order;
mod records;
mod tables;

use std::sync::Arc;

use bytes::Stored;
pub(crate) use crossing::Crossing;
pub(crate) use nesting::LONGEST_CHAIN;
pub(crate) use records::{
    ClipNode, Detail, Item, NO_CLIP, OVERLAYS, PackedBlocker, Parts, SHARED, Space, Summary, flag,
    form, nested_tree, screen_tree, world_tree,
};
pub(crate) use tables::Lists;
use tables::{Extent, Table, TableWriter};

use crate::bvh::{Bounds, Bvh, BvhView, Root, WideNode};
use crate::geometry::{Axes, DRect, PackedCamera};
use crate::store::{Pool, ShapeIndexes};
use crate::types::{BlockerShape, Filter, NONE, Shape};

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
    /// Those of blockers, and those that are too short to need an edge tree.
    pub(crate) polygons: Pool<Arc<[[f32; 2]]>>,
    pub(crate) edge_trees: ShapeIndexes<Shape, u32>,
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

    /// The nodes of each mesh's BVH, and with the mesh its root and its box.
    pub(crate) meshes: ShapeIndexes<(BlockerShape, Root, Bounds<3>), WideNode<3>>,
    /// Numbered as the meshes are.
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

/// Writes a method for each table, which finds it in either source, and the code that stores them
/// all. `Columns` says what they hold.
macro_rules! tables {
    (|$columns:ident| $($name:ident: $type:ty = $live:expr;)*) => {
        #[allow(non_camel_case_types, reason = "named as the tables are")]
        enum Section {
            $($name,)*
            texels,
        }

        impl<'a> Packed<'a> {
            $(#[inline(always)]
            pub(crate) fn $name(&self) -> $type {
                match self.source {
                    Backing::Scene($columns) => $live,
                    Backing::Bytes(stored, bytes, _) => stored.table(bytes, Section::$name),
                }
            })*

            /// Hands the tables to a writer, and says where each has gone.
            fn write_tables(&self, texels: Lists<'_, u8>, writer: &mut TableWriter<'_>) -> [Extent; SECTIONS] {
                [$(self.$name().write(writer),)* texels.write(writer)]
            }
        }
    };
}

tables! {
    |it|
    displays: &'a [[f32; 2]] = &it.displays;
    items: &'a [Item] = &it.items;
    spaces: &'a [Space] = &it.spaces;
    graphics: BvhView<'a, 2> = it.graphics.view();
    cameras: &'a [PackedCamera] = &it.cameras;
    rects: &'a [DRect] = &it.rects;
    axes: &'a [Axes] = &it.axes;
    parts: &'a [Parts] = &it.parts;
    clips: &'a [ClipNode] = &it.clips.records;
    details: &'a [Detail] = &it.details.records;
    polygons: Lists<'a, [f32; 2]> = Lists::Shared(&it.polygons.records);
    edge_trees: Lists<'a, u32> = Lists::Shared(&it.edge_trees.lists.records);
    max_keys: &'a [u64] = it.graphics.max_keys();
    screens: BvhView<'a, 2> = it.screens.view();
    screen_roots: &'a [Root] = it.screens.entrances();
    worlds: BvhView<'a, 3> = it.worlds.view();
    world_roots: &'a [Root] = it.worlds.entrances();
    blockers: &'a [PackedBlocker] = &it.blockers;
    solids: BvhView<'a, 3> = it.solids.view();
    solid_roots: &'a [Root] = it.solids.entrances();
    mesh_nodes: Lists<'a, WideNode<3>> = Lists::Shared(&it.meshes.lists.records);
    mesh_triangles: Lists<'a, [[f32; 3]; 3]> = Lists::Shared(&it.mesh_triangles);
    texture_sizes: &'a [[u32; 2]] = &it.texture_sizes;

}

const SECTIONS: usize = Section::texels as usize + 1;

impl<'a> Packed<'a> {
    #[inline(always)]
    pub(crate) fn texels(&self) -> Lists<'a, u8> {
        match self.source {
            Backing::Scene(it) => Lists::Shared(&it.texels),
            Backing::Bytes(stored, bytes, _) => stored.table(bytes, Section::texels),
        }
    }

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
