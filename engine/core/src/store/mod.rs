//! The editable state of a scene: the tree of nodes, the resources, and what has changed since the
//! last commit.

mod arena;
mod generation;
mod pool;
mod shared;
mod slot;
mod spec;
mod transform;
mod tree;
mod write;

pub(crate) use arena::Arena;
use generation::Generation;
pub(crate) use pool::{Pool, entry};
pub(crate) use shared::ShapeIndexes;
pub(crate) use slot::{Slot, TOP, dirty, kind, skip_within};
pub(crate) use spec::{Extras, Spec, bits};
pub(crate) use transform::{TransformRest, is_same_transform, same_bits};
pub(crate) use tree::Tree;

use crate::types::{Blocker, Camera, Ordering, Texture, YAxis};

/// All of a scene but its nodes.
#[derive(Clone, Default)]
pub(crate) struct Resources {
    pub(crate) displays: Vec<[f32; 2]>,
    pub(crate) ordering: Ordering,
    pub(crate) y_axis: YAxis,
    pub(crate) cameras: Arena<Camera>,
    pub(crate) textures: Arena<Texture>,
    pub(crate) blockers: Arena<Blocker>,
    /// Something here has changed since the last commit.
    pub(crate) changed: bool,
    /// The displays or the ordering have changed.
    pub(crate) settings_changed: bool,
}

/// Gives new handles of every kind one generation or, with `None`, generations of their own again.
pub(crate) fn fix_generation(tree: &mut Tree, resources: &mut Resources, number: Option<u32>) {
    let generation = || number.map_or_else(Generation::default, Generation::fixed);
    tree.generation = generation();
    resources.cameras.generation = generation();
    resources.textures.generation = generation();
    resources.blockers.generation = generation();
}

impl Resources {
    /// Drops the vacant slots at the arenas' ends, and marks all that is left as changed.
    pub(crate) fn shrink_and_mark_all(&mut self) {
        self.changed = true;
        self.settings_changed = true;
        self.cameras.shrink_and_mark_all();
        self.textures.shrink_and_mark_all();
        self.blockers.shrink_and_mark_all();
    }

    pub(crate) fn clear_changed(&mut self) {
        self.changed = false;
        self.settings_changed = false;
        self.cameras.clear_changed();
        self.textures.clear_changed();
        self.blockers.clear_changed();
    }
}
