//! Spaces: their canvas rules, where they lie, and the BVHs of their boxes.
//!
//! Spaces form a tree of their own, and each camera lists its roots. So an edit visits only the
//! spaces that it affects.

mod place;
mod refit;

use bytemuck::Zeroable;

use crate::geometry::{Affine3, PackedCamera, Rect, Surface};
use crate::packed::{Columns, Item, NO_CLIP, Space, Summary, flag};
use crate::store::{Pool, entry};
use crate::types::{Canvas, CanvasMode, NONE};

/// The list that a space is in.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// It is retired, or the root of an overlay.
    Nobody,
    /// The space that its node's parent is in.
    Space(u32),
    /// The camera of a root, and whether that camera carries the canvas along.
    Camera(u32, bool),
}

/// The bits of `State::placement`: how a space is shown. A new or retired one has none.
mod placement {
    /// Flat in the space above it.
    pub(super) const NESTED: u8 = 1;
    /// An overlay, or flat in a camera canvas.
    pub(super) const ON_SCREEN: u8 = 1 << 1;
    pub(super) const UNDER_CAMERA: u8 = 1 << 2;
    /// Pointers meet it by their rays.
    pub(super) const IN_WORLD: u8 = 1 << 3;
    pub(super) const CURVED: u8 = 1 << 4;
    /// It has several cameras.
    pub(super) const SHARED: u8 = 1 << 5;
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Staleness {
    Fresh,
    /// Its camera has moved, and it is still where it was on the screen.
    Carried,
    /// It has moved, which the spaces nested in it do not notice.
    Moved,
    /// It and every space under it have to be placed again.
    Subtree,
}

/// What only a commit needs to know of a space.
#[derive(Clone)]
struct State {
    /// The node that starts it; `NONE` once it is retired.
    node: u32,
    owner: Owner,
    previous: u32,
    next: u32,
    first_child: u32,
    /// Its root, and its nearest canvas with all that that inherits.
    root: u32,
    canvas: Canvas,
    placement: u8,
    /// The boxes around its graphics, and around the spaces nested in it.
    contents: [Rect; 2],

    /// A space under it is not nested, and so has to follow when this one moves.
    holds_surfaces: bool,
    /// It is in `Spaces::stale` unless this is `Fresh`.
    staleness: Staleness,
    /// It is in `Spaces::reshaped`.
    reshaped: bool,
}

#[derive(Clone, Default)]
pub(super) struct Spaces {
    states: Pool<State>,
    /// For each space that holds surfaces, the transform to the one that its root is laid out in.
    frames: Vec<Affine3>,
    /// For each camera, the first of its world canvases and the first of its camera canvases.
    camera_roots: Vec<[u32; 2]>,
    /// Spaces whose surface must be worked out again.
    stale: Vec<u32>,
    /// Spaces whose box must be worked out again.
    reshaped: Vec<u32>,
    /// Removed spaces. Their indices are not reused until their graphics have left the BVH.
    retired: Vec<u32>,
    /// Scratch.
    path: Vec<u32>,
    open: Vec<u32>,
}

impl Spaces {
    /// The flags that a space's canvas gives its items.
    pub(super) fn item_flags(&self, space: u32) -> u32 {
        let canvas = &self.states[space].canvas;
        flag::when(!canvas.raycaster, flag::NO_RAYCASTER)
            | flag::when(canvas.ignore_reversed != Some(false), flag::ONE_SIDED)
    }

    /// Sets up the space that `node` starts, in place of `existing` if it had one. `above` is its
    /// parent's item.
    pub(super) fn start(
        &mut self,
        columns: &mut Columns,
        existing: Option<u32>,
        node: u32,
        above: Option<&Item>,
        canvas: Option<Canvas>,
        is_nested: bool,
    ) -> u32 {
        let space = existing.unwrap_or_else(|| self.create(columns, node));
        let outer = above.map(|item| &self.states[item.space]);
        let (root, rules) = match (outer, canvas) {
            (Some(outer), Some(own)) => (outer.root, outer.canvas.nest(&own)),
            (Some(outer), None) => (outer.root, outer.canvas),
            (None, own) => (node, own.unwrap_or_default()),
        };
        (self.states[space].root, self.states[space].canvas) = (root, rules);
        let owner = match (above, rules.mode) {
            (Some(item), _) => Owner::Space(item.space),
            (None, CanvasMode::Camera { camera, .. }) => Owner::Camera(camera.index() as u32, true),
            (None, CanvasMode::World { camera }) => Owner::Camera(camera.index() as u32, false),
            (None, CanvasMode::Overlay { .. }) => Owner::Nobody,
        };
        self.relink(space, owner);
        // The spaces under it are started again after this one.
        self.states[space].holds_surfaces = false;
        let mut below = space;
        while let Owner::Space(parent) = self.states[below].owner
            && !is_nested
            && !std::mem::replace(&mut self.states[parent].holds_surfaces, true)
        {
            // It has kept no frame so far.
            self.mark(parent, Staleness::Subtree);
            below = parent;
        }
        let parent = above.filter(|_| is_nested).map_or(NONE, |item| item.space);
        let top = columns
            .spaces
            .get(parent as usize)
            .map_or(space, |it| it.top);

        let overrides = canvas.is_some_and(|canvas| canvas.override_sorting);
        let (outer_space, outer_clip) = match above {
            Some(item) if !overrides && item.clip != NO_CLIP => (item.space, item.clip),
            Some(item) if !overrides => {
                let parent = &columns.spaces[item.space as usize];
                (parent.outer_space, parent.outer_clip)
            }
            _ => (NONE, NO_CLIP),
        };
        let mut cameras = rules.cameras().map(|it| it.index() as u32);
        let cameras = std::array::from_fn(|_| cameras.next().unwrap_or(NONE));
        let display = match rules.mode {
            CanvasMode::Overlay { display } => display,
            _ => NONE,
        };
        let record = &mut columns.spaces[space as usize];
        *record = Space {
            parent,
            top,
            camera: cameras[0],
            cameras,
            display,
            outer_space,
            outer_clip,
            has_unmaskable: 0,
            is_alone: 0,
            listens: rules.listens(),
            ..*record
        };
        if overrides {
            self.note_unmaskable(columns, space);
        }
        self.mark(space, Staleness::Subtree);
        space
    }

    fn create(&mut self, columns: &mut Columns, node: u32) -> u32 {
        let space = self.states.insert(State {
            node,
            owner: Owner::Nobody,
            previous: NONE,
            next: NONE,
            first_child: NONE,
            root: node,
            canvas: Canvas::overlay(),
            placement: 0,
            contents: [Rect::EMPTY; 2],

            holds_surfaces: false,
            staleness: Staleness::Fresh,
            reshaped: false,
        });
        *entry(&mut columns.spaces, space, Space::zeroed) = Space {
            content: Rect::EMPTY,
            ..Space::zeroed()
        };
        for list in [&mut self.stale, &mut self.reshaped, &mut self.open] {
            list.reserve(columns.spaces.len() - list.len());
        }
        space
    }

    pub(super) fn retire(&mut self, columns: &mut Columns, space: u32) {
        self.relink(space, Owner::Nobody);
        self.set_placement(&mut columns.summary, space, 0);
        self.states[space].node = NONE;
        columns.spaces[space as usize].surface = Surface::zeroed();
        columns.spaces[space as usize].parent = NONE;

        columns.screens.remove(space);
        columns.worlds.remove(space);
        self.retired.push(space);
    }

    fn head(&mut self, owner: Owner) -> Option<&mut u32> {
        match owner {
            Owner::Nobody => None,
            Owner::Space(parent) => Some(&mut self.states[parent].first_child),
            Owner::Camera(camera, carries) => {
                Some(&mut entry(&mut self.camera_roots, camera, || [NONE; 2])[usize::from(carries)])
            }
        }
    }

    /// Moves a space to the front of another list.
    fn relink(&mut self, space: u32, owner: Owner) {
        let State {
            previous,
            next,
            owner: old,
            ..
        } = self.states[space];
        if old == owner {
            return;
        }
        if previous != NONE {
            self.states[previous].next = next;
        } else if let Some(head) = self.head(old) {
            *head = next;
        }
        if next != NONE {
            self.states[next].previous = previous;
        }
        let next = self
            .head(owner)
            .map_or(NONE, |head| std::mem::replace(head, space));
        if next != NONE {
            self.states[next].previous = space;
        }
        let state = &mut self.states[space];
        state.owner = owner;
        state.previous = NONE;
        state.next = next;
    }

    #[inline]
    fn set_placement(&mut self, summary: &mut Summary, space: u32, new: u8) {
        let old = std::mem::replace(&mut self.states[space].placement, new);
        for (count, bit) in [
            (&mut summary.nested_spaces, placement::NESTED),
            (&mut summary.camera_spaces, placement::UNDER_CAMERA),
            (&mut summary.world_spaces, placement::IN_WORLD),
            (&mut summary.curved_spaces, placement::CURVED),
            (&mut summary.shared_spaces, placement::SHARED),
        ] {
            *count = *count + u32::from(new & bit != 0) - u32::from(old & bit != 0);
        }
    }

    #[inline]
    fn mark(&mut self, space: u32, staleness: Staleness) {
        let own = &mut self.states[space].staleness;
        if *own < staleness && std::mem::replace(own, staleness) == Staleness::Fresh {
            self.stale.push(space);
        }
    }

    /// Marks the space that an item starts, if that space exists yet.
    #[inline]
    pub(super) fn mark_owner_stale(&mut self, item: &Item) {
        if item.has(flag::OWNS_SPACE) {
            self.mark(item.space, Staleness::Subtree);
        }
    }

    #[inline]
    fn mark_reshaped(&mut self, space: u32) {
        if !std::mem::replace(&mut self.states[space].reshaped, true) {
            self.reshaped.push(space);
        }
    }

    /// Notes that the clips above a space do not limit all that is in it.
    pub(super) fn note_unmaskable(&mut self, columns: &mut Columns, mut space: u32) {
        while let Some(record) = columns.spaces.get_mut(space as usize)
            && std::mem::replace(&mut record.has_unmaskable, 1) == 0
        {
            self.mark(space, Staleness::Moved);
            space = record.parent;
        }
    }

    pub(super) fn has_camera_canvas(&self, camera: u32) -> bool {
        let roots = self.camera_roots.get(camera as usize);
        roots.is_some_and(|&[_, carried]| carried != NONE)
    }

    /// A camera carries its camera canvases along. World canvases take only their order and their
    /// front from it.
    pub(super) fn note_camera(&mut self, camera: u32, old: &PackedCamera, new: &PackedCamera) {
        let [world, carried] = self
            .camera_roots
            .get(camera as usize)
            .copied()
            .unwrap_or([NONE; 2]);
        let changes_world = old.depth != new.depth || old.handedness != new.handedness;
        let keeps_window = (old.viewport, old.display) == (new.viewport, new.display);
        let staleness = if keeps_window && !changes_world {
            Staleness::Carried
        } else {
            Staleness::Subtree
        };
        for mut root in [carried, if changes_world { world } else { NONE }] {
            while root != NONE {
                self.mark(root, staleness);
                root = self.states[root].next;
            }
        }
    }
}
