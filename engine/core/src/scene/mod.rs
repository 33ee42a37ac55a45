//! The retained scene: what the host describes and edits.

mod edit;
mod lineage;
mod read;
mod resources;

pub(crate) use lineage::FeedUpdate;
use lineage::Lineage;

use crate::commit::Committed;
use crate::store::{Resources, Tree, fix_generation};
use crate::types::{Changes, Error, Ordering, SceneId, YAxis, finite, require};
use crate::view::View;

/// Nodes, cameras, textures and blockers, edited through handles and then
/// [committed](Self::commit).
///
/// Every edit checks its input first: one that returns an error has changed nothing.
///
/// A clone accepts the handles that its source had given by then, and has an [`id`](Self::id) of
/// its own.
#[derive(Clone)]
pub struct Scene {
    pub(crate) tree: Tree,
    resources: Resources,
    pub(crate) committed: Committed,
    changes: Changes,
    pub(crate) lineage: Lineage,
}

impl Scene {
    /// An empty scene whose display 0 is `screen` pixels in size.
    pub fn new(screen: [f32; 2]) -> Result<Self, Error> {
        let mut scene = Self {
            tree: Tree::new(),
            resources: Resources::default(),
            committed: Committed::new(),
            changes: Changes::default(),
            lineage: Lineage::new(),
        };
        scene.set_displays(&[screen])?;
        Ok(scene)
    }

    /// Differs from that of every other scene, clones included. Whatever mirrors a scene should
    /// start afresh when it changes; while it stays, [`Changes::revision`] only rises.
    #[inline]
    pub fn id(&self) -> SceneId {
        self.lineage.id
    }

    /// For baked files, whose handles are in their bytes: while an empty scene is being filled,
    /// makes its handles depend on `seed` alone. `None` ends that.
    #[doc(hidden)]
    pub fn seed_handles(&mut self, seed: Option<u32>) {
        fix_generation(&mut self.tree, &mut self.resources, seed);
    }

    /// The size of each display in pixels, from display 0. There is always at least one.
    pub fn displays(&self) -> &[[f32; 2]] {
        &self.resources.displays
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
        if self.resources.displays != sizes {
            sizes.clone_into(&mut self.resources.displays);
            self.note_settings();
        }
        Ok(())
    }

    /// How root canvases are merged.
    pub fn ordering(&self) -> Ordering {
        self.resources.ordering
    }

    /// Sets how root canvases are merged.
    pub fn set_ordering(&mut self, ordering: Ordering) {
        if std::mem::replace(&mut self.resources.ordering, ordering) != ordering {
            self.note_settings();
        }
    }

    /// Which way +y points on the screen.
    pub fn y_axis(&self) -> YAxis {
        self.resources.y_axis
    }

    /// Says which way +y points on the screen. No coordinate is flipped.
    pub fn set_y_axis(&mut self, y_axis: YAxis) {
        self.resources.y_axis = y_axis;
    }

    /// Packs the edits made since the last commit, at a cost in proportion to them, and lends the
    /// result.
    ///
    /// Call it every frame, even without edits: it also maintains the indexes, and spends about as
    /// long on that as it saves the queries.
    #[inline]
    pub fn commit(&mut self) -> View<'_> {
        if self.is_edited() {
            self.take_in_edits();
        } else {
            self.committed.columns.graphics.rest();
        }
        self.committed.maintain();
        self.last_commit()
    }

    pub(crate) fn take_in_edits(&mut self) {
        self.changes.revision += 1;
        self.changes.removed = !self.tree.removed.is_empty();
        self.changes.switched.clear();
        self.committed
            .update(&mut self.tree, &self.resources, &mut self.changes.switched);
        if self.resources.changed {
            self.resources.clear_changed();
        }
    }

    /// Commits, and gives back the memory that removed nodes and resources have left behind.
    ///
    /// Handles, stale or not, and answers stay as they were. It costs as much as the first commit
    /// of what is left, and the next frames allocate again, so call it when a large screen has
    /// closed. A live handle's [`index`](crate::NodeId::index) cannot change, so a row stays for
    /// every index up to the highest in use.
    pub fn shrink_to_fit(&mut self) {
        self.commit();
        self.changes.switched.shrink_to_fit();
        let level = self.committed.level;
        self.committed = Committed::new();
        self.committed.level = level;
        self.tree.shrink_and_mark_all();
        self.resources.shrink_and_mark_all();
        // Nothing that a host can see has changed, so this makes no revision.
        self.committed
            .update(&mut self.tree, &self.resources, &mut Vec::new());
        self.resources.clear_changed();
    }

    /// The committed state, for code that only has `&Scene`. It is an error while there are
    /// uncommitted edits.
    #[inline]
    pub fn view(&self) -> Result<View<'_>, Error> {
        if self.is_edited() {
            Err(Error::Uncommitted)
        } else {
            Ok(self.last_commit())
        }
    }

    /// The state at the last commit, whatever has been edited since. Before the first, it has no
    /// nodes or displays.
    #[inline]
    pub fn last_commit(&self) -> View<'_> {
        View::new(self.committed.columns.packed(), &self.committed.grids.cache)
    }

    /// What the latest commit that changed anything took in.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    #[inline]
    fn is_edited(&self) -> bool {
        self.tree.is_edited() | self.resources.changed
    }

    fn note_settings(&mut self) {
        self.resources.changed = true;
        self.resources.settings_changed = true;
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
