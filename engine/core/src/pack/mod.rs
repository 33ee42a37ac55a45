//! The commit: from a scene's edits to the packed records and indexes that queries read.

mod blockers;
mod bytes;
#[cfg(feature = "internals")]
mod check;
mod gates;
mod labels;
mod moves;
mod nodes;
mod packed;
mod pool;
pub(crate) mod records;
mod spaces;

use std::sync::Arc;

use blockers::Blockers;
use bytemuck::Zeroable;
pub use bytes::{PackedScene, Snapshot};
#[cfg(feature = "internals")]
pub(crate) use check::ensure;
use gates::Gates;
pub(crate) use packed::{FilterLink, Lists, Packed, root_of};
use pool::{Pool, entry};
use records::{Item, OPEN, Summary, flag};
use spaces::Spaces;

use crate::geometry::{Optics, Rect};
use crate::index::grid::GridCache;
use crate::index::{Entry, Forest};
use crate::scene::Stage;
use crate::scene::tree::{Tree, dirt, set_capacity};
use crate::{NodeId, Ordering, SimdLevel, View};

/// The committed state of a scene.
#[derive(Clone, Default)]
pub(crate) struct Pack {
    pub(crate) level: SimdLevel,
    summary: Summary,
    displays: Vec<[f32; 2]>,
    optics: Vec<Optics>,
    texture_sizes: Vec<[u32; 2]>,
    texels: Vec<Arc<[u8]>>,

    /// These three are numbered as the scene's slots are.
    items: Vec<Item>,
    /// Each graphic's padded rect.
    rects: Vec<Rect>,
    /// The box around that rect, relative to the node's origin; empty while the graphic cannot be hit.
    reaches: Vec<Rect>,

    gates: Gates,
    filters: Pool<FilterLink>,
    /// A tree for each space, of its raycast targets.
    graphics: Forest<2>,
    spaces: Spaces,
    blockers: Blockers,
    grid: GridCache,
}

impl Pack {
    /// Takes in every edit, and adds the tops of the subtrees that were switched to `switched`.
    pub(crate) fn update(&mut self, tree: &mut Tree, stage: &Stage, switched: &mut Vec<NodeId>) {
        self.grid = GridCache::default();
        self.update_stage(stage);
        self.blockers.update(self.level, stage);
        self.make_room(tree);

        for index in tree.removed.drain(..) {
            tree.slots[index as usize].dirt &= !dirt::REMOVED;
            self.release(index);
        }
        self.update_nodes(tree, switched);
        self.spaces.update(tree, &self.optics);
        self.summary.camera_spaces = self.spaces.under_cameras;

        let Self {
            graphics,
            items,
            rects,
            reaches,
            gates,
            ..
        } = self;
        graphics.settle(self.level, |item| {
            graphic_entry(items, rects, reaches, gates, item)
        });
        self.spaces.settle(self.level, graphics);
    }

    /// Sorts again whichever indexes motion has made slow enough.
    pub(crate) fn tidy(&mut self) {
        let Self {
            graphics,
            items,
            rects,
            reaches,
            gates,
            ..
        } = self;
        if graphics.tidy(self.level, |item| {
            graphic_entry(items, rects, reaches, gates, item)
        }) {
            self.spaces.settle(self.level, graphics);
        }
        self.spaces.tidy(self.level);
        self.blockers.tidy(self.level);
    }

    fn update_stage(&mut self, stage: &Stage) {
        if stage.settings_changed {
            self.summary.depth_leads = (stage.ordering == Ordering::Depth).into();
            self.displays.clone_from(&stage.displays);
            (0..self.optics.len() as u32).for_each(|camera| self.update_camera(stage, camera));
        }
        stage
            .cameras
            .changed()
            .iter()
            .for_each(|&camera| self.update_camera(stage, camera));
        for &index in stage.textures.changed() {
            let texture = stage.textures.at(index as usize);
            *entry(&mut self.texture_sizes, index, [0; 2]) =
                texture.map_or([0; 2], |it| [it.width, it.height]);
            *entry(&mut self.texels, index, Arc::default()) =
                texture.map(|it| it.alpha.clone()).unwrap_or_default();
        }
    }

    fn update_camera(&mut self, stage: &Stage, camera: u32) {
        let new = stage
            .cameras
            .at(camera as usize)
            .map_or(Optics::blind(), |it| Optics::new(it, &stage.displays));
        let old = std::mem::replace(entry(&mut self.optics, camera, Optics::blind()), new);
        self.spaces.note_camera(camera, &old, &new);
    }

    fn make_room(&mut self, tree: &mut Tree) {
        let len = tree.slots.len();
        if len > self.items.len() * 2 {
            // A load: give back the room that growing by halves has left.
            tree.set_room(len / 32);
        }
        if len > self.items.capacity() {
            let capacity = tree.slots.capacity();
            set_capacity(&mut self.items, capacity);
            set_capacity(&mut self.rects, capacity);
            set_capacity(&mut self.reaches, capacity);
            self.graphics.set_item_capacity(capacity);
        }
        self.items.resize(len, Item::zeroed());
        self.rects.resize(len, Rect::EMPTY);
        self.reaches.resize(len, Rect::EMPTY);
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        let Blockers {
            records,
            forest,
            polygons,
            mesh_blocks,
            mesh_triangles,
            ..
        } = &self.blockers;
        View::new(Packed {
            summary: self.summary,
            displays: &self.displays,
            optics: &self.optics,
            items: &self.items,
            rects: &self.rects,
            gates: &self.gates.gates.records,
            details: &self.gates.details.records,
            spaces: &self.spaces.records,
            graphics: self.graphics.view(),
            tops: self.graphics.tops(),
            screens: self.spaces.screens.view(),
            screen_roots: self.spaces.screens.entrances(),
            worlds: self.spaces.worlds.view(),
            world_roots: self.spaces.worlds.entrances(),
            blockers: records,
            solids: forest.view(),
            solid_roots: forest.entrances(),
            texture_sizes: &self.texture_sizes,
            texels: Lists::Shared(&self.texels),
            polygons: Lists::Shared(&self.gates.polygons.records),
            blocker_polygons: Lists::Shared(polygons),
            mesh_blocks: Lists::Shared(mesh_blocks),
            mesh_triangles: Lists::Shared(mesh_triangles),
            filters: &self.filters.records,
            grid: &self.grid,
        })
    }
}

/// The box that clips leave a graphic.
#[inline(always)]
fn clip_of<'a>(item: &Item, gates: &'a Gates) -> &'a Rect {
    &gates.gates[if item.has(flag::MASKABLE) {
        item.gate
    } else {
        OPEN
    }]
    .folded
}

#[inline]
fn graphic_entry(
    items: &[Item],
    rects: &[Rect],
    reaches: &[Rect],
    gates: &Gates,
    index: u32,
) -> Entry<2> {
    let (item, rect) = (&items[index as usize], &rects[index as usize]);
    let bounds = reaches[index as usize]
        .shifted(item.affine.origin)
        .cut(clip_of(item, gates));
    let centre = if bounds.is_empty() {
        item.affine.point((rect.min + rect.max) / 2.0)
    } else {
        (bounds.min + bounds.max) / 2.0
    };
    Entry {
        bounds: bytemuck::cast(bounds),
        centre: centre.into(),
        key: item.key,
    }
}
