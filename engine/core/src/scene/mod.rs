//! The retained scene: what the host describes and edits.

mod blocker;
mod camera;
mod canvas;
mod edit;
mod graphic;
mod handle;
mod node;
mod read;
mod resources;
pub(crate) mod spec;
mod transform;
pub(crate) mod tree;

pub use blocker::{Blocker, BlockerShape};
pub use camera::{Camera, CameraMatrices, DepthRange, Handedness, Lens, Projection};
pub use canvas::{Blocking, Canvas, CanvasMode};
pub use edit::Place;
pub use graphic::{Clip, Graphic, Image, ImageKind, Shape, Texture};
pub use handle::{BlockerId, CameraId, NodeId, TextureId};
pub(crate) use node::builders;
pub use node::{Candidate, Filter, Group, Node};
pub use transform::{Rotation, Transform};

use crate::View;
use crate::error::{Error, finite, require};
use crate::pack::Pack;
use handle::Arena;
use tree::Tree;

/// Nodes, cameras, textures and blockers, edited through handles and then [committed](Self::commit).
///
/// Every edit checks its input first: one that returns an error has changed nothing.
#[derive(Clone)]
pub struct Scene {
    pub(crate) tree: Tree,
    pub(crate) stage: Stage,
    pub(crate) pack: Pack,
    changes: Changes,
}

/// All of a scene but its nodes.
#[derive(Clone, Default)]
pub(crate) struct Stage {
    pub(crate) displays: Vec<[f32; 2]>,
    pub(crate) ordering: Ordering,
    pub(crate) cameras: Arena<Camera>,
    pub(crate) textures: Arena<Texture>,
    pub(crate) blockers: Arena<Blocker>,
    /// The displays or the ordering have changed since the last commit.
    pub(crate) settings_changed: bool,
    y_axis: YAxis,
}

/// How hits of different root canvases are merged when their camera depth, layer and order tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ordering {
    /// The smallest distance first, as in current uGUI.
    #[default]
    Nearest,
    /// The highest graphic depth first, then the smallest distance, as in older uGUI.
    Depth,
}

/// Which way +y points on the screen. Hit tests ignore it; navigation and pictures need it to know which way is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum YAxis {
    /// The origin is at the top.
    #[default]
    Down,
    /// The origin is at the bottom.
    Up,
}

/// What the latest commit that changed anything took in, for systems that mirror a scene.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// How many commits have changed anything. A mirror that finds it more than 1 ahead has missed some changes.
    pub revision: u64,
    /// Whether any node was removed.
    pub removed: bool,
    /// The tops of the subtrees that were added, reordered or reparented, or had `active` or `group` changed.
    pub switched: Vec<NodeId>,
}

impl Scene {
    /// An empty scene whose display 0 is `screen` pixels in size.
    pub fn new(screen: [f32; 2]) -> Result<Self, Error> {
        let mut scene = Self {
            tree: Tree::new(),
            stage: Stage::default(),
            pack: Pack::default(),
            changes: Changes::default(),
        };
        scene.set_displays(&[screen])?;
        Ok(scene)
    }

    /// The size of each display in pixels, from display 0. There is always at least one.
    pub fn displays(&self) -> &[[f32; 2]] {
        &self.stage.displays
    }

    /// Replaces the displays.
    pub fn set_displays(&mut self, sizes: &[[f32; 2]]) -> Result<(), Error> {
        require(!sizes.is_empty(), "displays", "at least one size")?;
        for (display, size) in sizes.iter().enumerate() {
            let field = if display == 0 { "screen" } else { "displays" };
            finite(field, size)?;
            require(
                size[0] >= 0.0 && size[1] >= 0.0,
                field,
                "0 or more pixels each way",
            )?;
        }
        if self.stage.displays != sizes {
            sizes.clone_into(&mut self.stage.displays);
            self.stage.settings_changed = true;
        }
        Ok(())
    }

    /// How root canvases are merged.
    pub fn ordering(&self) -> Ordering {
        self.stage.ordering
    }

    /// Sets how root canvases are merged.
    pub fn set_ordering(&mut self, ordering: Ordering) {
        self.stage.settings_changed |= self.stage.ordering != ordering;
        self.stage.ordering = ordering;
    }

    /// Which way +y points on the screen.
    pub fn y_axis(&self) -> YAxis {
        self.stage.y_axis
    }

    /// Says which way +y points on the screen. No coordinate is flipped.
    pub fn set_y_axis(&mut self, y_axis: YAxis) {
        self.stage.y_axis = y_axis;
    }

    /// Packs the edits made since the last commit, at a cost in proportion to them, and lends the result.
    ///
    /// Call it every frame, even without edits: it also re-sorts an index once motion has made it slow enough to repay
    /// that.
    pub fn commit(&mut self) -> View<'_> {
        if self.is_edited() {
            self.changes.revision += 1;
            self.changes.removed = !self.tree.removed.is_empty();
            self.changes.switched.clear();
            self.pack
                .update(&mut self.tree, &self.stage, &mut self.changes.switched);
            self.stage.settings_changed = false;
            self.stage.cameras.clear_changed();
            self.stage.textures.clear_changed();
            self.stage.blockers.clear_changed();
        }
        self.pack.tidy();
        self.pack.view()
    }

    /// The committed state, for code that only has `&Scene`. It is an error while there are uncommitted edits.
    pub fn view(&self) -> Result<View<'_>, Error> {
        if self.is_edited() {
            Err(Error::Uncommitted)
        } else {
            Ok(self.pack.view())
        }
    }

    /// The state at the last commit, whatever has been edited since. Before the first, it has no nodes or displays.
    pub fn last_commit(&self) -> View<'_> {
        self.pack.view()
    }

    /// What the latest commit that changed anything took in.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    fn is_edited(&self) -> bool {
        let Stage {
            cameras,
            textures,
            blockers,
            settings_changed,
            ..
        } = &self.stage;
        let lists = [
            &self.tree.dirty,
            &self.tree.removed,
            cameras.changed(),
            textures.changed(),
            blockers.changed(),
        ];
        *settings_changed || lists.iter().any(|list| !list.is_empty())
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scene")
            .field("nodes", &self.len())
            .field("displays", &self.displays())
            .finish_non_exhaustive()
    }
}
