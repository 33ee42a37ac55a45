//! The commit: from dirty nodes to the columns and indexes that queries read.
//!
//! Each kind of change has a pass of its own, which touches only the columns that it affects.
//! [`Committed::update`] runs them in order. A pass may leave work for a later one by marking a
//! node, never for an earlier one.

mod blockers;
mod boxes;
#[cfg(feature = "internals")]
mod check;
mod clips;
mod details;
mod labels;
mod resolve;
mod shape;
mod spaces;
mod transform;

use std::sync::Arc;

use blockers::Blockers;
use bytemuck::Zeroable;
use spaces::Spaces;

use crate::bvh::{Bvh, Keys, set_capacity, unordered};
use crate::geometry::{DRect, PackedCamera};
use crate::grid::Upkeep;
use crate::packed::{ClipNode, Columns, Item};
use crate::simd::SimdLevel;
use crate::store::{Resources, Slot, TOP, Tree, dirty, entry};
use crate::types::{NONE, NodeId, Ordering};

/// The committed state of a scene, and what it takes to keep that up to date.
#[derive(Clone)]
pub(crate) struct Committed {
    pub(crate) level: SimdLevel,
    pub(crate) columns: Columns,
    pub(crate) grids: Upkeep,
    spaces: Spaces,
    blockers: Blockers,
    /// Scratch: the nodes that a pass has yet to visit.
    stack: Vec<u32>,
}

impl Committed {
    pub(crate) fn new() -> Self {
        let mut columns = Columns::default();
        columns.clips.insert(ClipNode {
            clip_box: DRect::IN_RANGE,
            detail: NONE,
            ..ClipNode::zeroed()
        });
        Self {
            level: SimdLevel::best(),
            columns,
            grids: Upkeep::default(),
            spaces: Spaces::default(),
            blockers: Blockers::default(),
            stack: Vec::new(),
        }
    }

    /// Takes in every edit, and adds the tops of the subtrees that were switched to `switched`.
    pub(crate) fn update(
        &mut self,
        tree: &mut Tree,
        resources: &Resources,
        switched: &mut Vec<NodeId>,
    ) {
        let is_load = tree.slots.len() > self.columns.items.len() * 2;
        if is_load {
            // Gives back the spare capacity that geometric growth has left.
            tree.set_room(tree.slots.len() / 32);
        }
        if tree.slots.len() > self.columns.items.len()
            || tree.has_axes == self.columns.axes.is_empty()
        {
            self.grow(tree);
        }
        self.grids.start_commit(tree.slots.len());
        if resources.changed {
            self.update_resources(resources);
        }
        let has = |tree: &Tree, flags: u16| tree.pending & flags != 0;
        if !tree.removed.is_empty() {
            self.release_removed(tree);
        }
        if has(tree, dirty::SWITCHED) {
            list_switched(tree, switched);
        }
        if has(tree, dirty::ORDER) {
            self.update_labels(tree);
        }
        if has(tree, dirty::RULES) {
            self.resolve_subtrees(tree);
        }
        if has(tree, dirty::SHAPE) {
            self.update_shapes(tree);
        }
        if has(tree, dirty::DEPTH) {
            self.update_depths(tree);
        }
        self.columns.edge_trees.drop_unused(|_| {});
        let may_hide = has(tree, dirty::VISIBILITY);
        if may_hide {
            self.update_visibility(tree);
        }
        let mut waiting = tree.dirty.len();
        if has(tree, dirty::PLACE) {
            waiting = self.update_transforms::<{ dirty::PLACE }>(tree, waiting);
        }
        if waiting > 0 {
            self.update_transforms::<{ dirty::SHIFT }>(tree, waiting);
        }
        tree.clean();
        if is_load {
            self.stack.shrink_to(256);
        }

        self.spaces
            .place_stale(tree, &mut self.columns, &mut self.grids.changes);
        let (graphics, keys) = graphics(&mut self.columns);
        graphics.flush(self.level, keys);
        if may_hide {
            graphics.shed_hidden(keys);
        }

        self.spaces
            .refit(self.level, &mut self.columns, &mut self.grids.changes);
    }

    /// Optimises the BVHs and updates the grid, on a budget that the queries since the last call
    /// set. Every commit calls it, with edits or without.
    #[inline]
    pub(crate) fn maintain(&mut self) {
        let Columns {
            graphics,
            screens,
            worlds,
            solids,
            ..
        } = &mut self.columns;
        if graphics.was_slow() | screens.was_slow() | worlds.was_slow() | solids.was_slow() {
            self.optimise();
        }
        self.grids.maintain(self.level, &self.columns);
    }

    #[inline(never)]
    fn optimise(&mut self) {
        let (graphics, keys) = graphics(&mut self.columns);
        graphics.optimise(self.level, keys);
        let Columns {
            screens,
            worlds,
            solids,
            ..
        } = &mut self.columns;
        screens.optimise(self.level, unordered);
        worlds.optimise(self.level, unordered);
        solids.optimise(self.level, unordered);
        solids.forget_changes();
        self.spaces
            .refit(self.level, &mut self.columns, &mut self.grids.changes);
    }

    fn update_resources(&mut self, resources: &Resources) {
        if resources.settings_changed {
            self.columns.summary.depth_leads = (resources.ordering == Ordering::Depth).into();
            self.columns.displays.clone_from(&resources.displays);
            (0..self.columns.cameras.len() as u32)
                .for_each(|camera| self.update_camera(resources, camera));
            self.grids.changes.everything();
        }
        resources
            .cameras
            .changed()
            .iter()
            .for_each(|&camera| self.update_camera(resources, camera));
        for &index in resources.textures.changed() {
            let texture = resources.textures.at(index as usize);
            let size = texture.map_or([0; 2], |it| [it.width, it.height]);
            *entry(&mut self.columns.texture_sizes, index, || size) = size;
            *entry(&mut self.columns.texels, index, Arc::default) =
                texture.map(|it| it.alpha.clone()).unwrap_or_default();
        }
        if !resources.blockers.changed().is_empty() {
            self.blockers
                .update(self.level, resources, &mut self.columns);
            self.grids.changes.world();
        }
    }

    fn update_camera(&mut self, resources: &Resources, index: u32) {
        let camera = resources.cameras.at(index as usize);
        let new = camera.map_or(PackedCamera::without_pixels(), |it| {
            let mut new = PackedCamera::new(it, &resources.displays);
            new.index = index;
            new.generation = resources.cameras.generation_at(index as usize);
            new
        });
        let old = std::mem::replace(
            entry(
                &mut self.columns.cameras,
                index,
                PackedCamera::without_pixels,
            ),
            new,
        );
        self.spaces.note_camera(index, &old, &new);
        self.grids.changes.world();
        // The near plane has a say in the distance of a camera canvas, and so in its order.
        if old.depth != new.depth || (old.near != new.near && self.spaces.has_camera_canvas(index))
        {
            self.grids.changes.everything();
        }
    }

    /// Gives the columns a row for each of the tree's slots.
    fn grow(&mut self, tree: &Tree) {
        fn grow<T: Clone>(column: &mut Vec<T>, slots: &Vec<Slot>, fill: T) {
            if slots.len() > column.capacity() {
                set_capacity(column, slots.capacity());
            }
            column.resize(slots.len(), fill);
        }
        let (columns, slots) = (&mut self.columns, &tree.slots);
        grow(&mut columns.items, slots, Item::vacant());
        grow(&mut columns.rects, slots, DRect::EMPTY);
        if tree.has_axes {
            grow(&mut columns.axes, slots, Zeroable::zeroed());
        }
        if !columns.parts.is_empty() {
            grow(&mut columns.parts, slots, Zeroable::zeroed());
        }
        columns.graphics.grow_items(slots.len(), slots.capacity());
    }
}

/// Lists the switched nodes that are not under another.
fn list_switched(tree: &Tree, switched: &mut Vec<NodeId>) {
    let mut finder = TopFinder::new(dirty::SWITCHED, 0);
    let is_top = |&&index: &&u32| {
        tree.slot(index).dirty & dirty::SWITCHED != 0 && finder.is_top(&tree.slots, index)
    };
    switched.extend(
        tree.dirty
            .iter()
            .filter(is_top)
            .map(|&index| tree.id(index)),
    );
}

/// Tells which marked nodes have no marked ancestor, so that a pass starts from those and visits no
/// node twice.
struct TopFinder {
    flags: u16,
    /// The pass does not go down into the children of these kinds of node.
    barriers: u16,
    /// A node with no mark at or above it. Siblings are often edited together.
    clean: u32,
}

impl TopFinder {
    /// For a pass that visits whole subtrees, or stops at `barriers`.
    #[inline(always)]
    fn new(flags: u16, barriers: u16) -> Self {
        Self {
            flags,
            barriers,
            clean: TOP,
        }
    }

    #[inline(always)]
    fn is_top(&mut self, slots: &[Slot], index: u32) -> bool {
        let parent = slots[index as usize].parent;
        let mut above = parent;
        while above != self.clean && above != TOP {
            let slot = &slots[above as usize];
            // A node that starts a space takes its contents along only when their axes change.
            if slot.is(self.barriers) {
                if slot.dirty & self.flags & dirty::PLACE != 0 {
                    return false;
                }
                break;
            }
            if slot.dirty & self.flags != 0 {
                return false;
            }
            above = slot.parent;
        }
        self.clean = parent;
        true
    }
}

/// The BVH of graphics, and their keys.
#[inline(always)]
fn graphics(columns: &mut Columns) -> (&mut Bvh<2>, impl Keys) {
    let items = &columns.items[..];
    (&mut columns.graphics, move |index| {
        items[index as usize].key
    })
}
