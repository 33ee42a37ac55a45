//! Spaces: their canvas rules, where they lie, and the BVHs of their boxes.
//!
//! Spaces form a tree of their own, and each camera lists its roots. So an edit visits only the
//! spaces that it affects.

mod place;
mod refit;
mod rules;

use bytemuck::Zeroable;
use rules::Rules;

use crate::geometry::{Affine3, PackedCamera, Rect, Surface};
use crate::packed::{Columns, Item, NO_CLIP, Space, flag};
use crate::store::{Pool, entry};
use crate::types::{Canvas, CanvasMode, MAX_CANVAS_CAMERAS, NONE};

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

/// How a space is shown.
#[derive(Clone, Copy, PartialEq)]
enum Placement {
    /// It is new or retired.
    Nowhere,
    /// Flat in the space above it.
    Nested,
    Overlay,
    /// Flat in a camera canvas.
    Flat,
    World {
        is_curved: bool,
        is_shared: bool,
    },
}

impl Placement {
    /// Whether pointers meet it by their rays.
    #[inline(always)]
    fn is_in_world(self) -> bool {
        matches!(self, Self::World { .. })
    }

    #[inline(always)]
    fn is_under_camera(self) -> bool {
        self == Self::Flat || self.is_in_world()
    }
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
    rules: Rules,
    placement: Placement,
    /// The boxes around its graphics, and around the spaces nested in it.
    contents: [Rect; 2],
    /// Its tree and box in `Columns::screens`.
    entry: (u32, Rect),
    /// A space under it is not nested, and so has to follow when this one moves.
    holds_surfaces: bool,
    /// It is in `Spaces::stale` unless this is `Fresh`.
    staleness: Staleness,
    /// It is in `Spaces::reshaped`.
    reshaped: bool,
}

impl State {
    /// Whether it is the root of a world canvas, with no other surface under it.
    #[inline(always)]
    fn is_alone(&self) -> bool {
        matches!(self.owner, Owner::Camera(_, false)) && !self.holds_surfaces
    }
}

#[derive(Clone, Default)]
pub(super) struct Spaces {
    states: Pool<State>,
    /// For each space that holds surfaces, the transform to its root canvas's parent space, or
    /// on a curved canvas to the root's own.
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
        let rules = &self.states[space].rules;
        flag::when(!rules.raycaster, flag::NO_RAYCASTER)
            | flag::when(rules.ignore_reversed, flag::ONE_SIDED)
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
        let rules = match (canvas, above.map(|item| self.states[item.space].rules)) {
            (None, Some(inherited)) => inherited,
            (canvas, inherited) => Rules::new(&canvas.unwrap_or_default(), inherited),
        };
        let space = existing.unwrap_or_else(|| self.create(columns, node, rules));
        self.states[space].rules = rules;
        let camera = rules.mode.camera().map(|camera| camera.index() as u32);
        let owner = match (above, camera) {
            (Some(item), _) => Owner::Space(item.space),
            (None, Some(camera)) => {
                Owner::Camera(camera, matches!(rules.mode, CanvasMode::Camera { .. }))
            }
            (None, None) => Owner::Nobody,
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
            self.mark_stale(parent);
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
        let mut cameras = [NONE; MAX_CANVAS_CAMERAS];
        if let Some(item) = above {
            cameras = columns.spaces[item.space as usize].cameras;
        } else if let Some(canvas) = canvas {
            for (index, camera) in cameras.iter_mut().zip(canvas.cameras()) {
                *index = camera.index() as u32;
            }
        }
        let record = &mut columns.spaces[space as usize];
        record.cameras = cameras;
        record.parent = parent;
        record.top = top;
        record.has_unmaskable = 0;
        record.outer_space = outer_space;
        record.outer_clip = outer_clip;
        record.camera = cameras[0];
        record.display = if let CanvasMode::Overlay { display } = rules.mode {
            display
        } else {
            NONE
        };
        record.listens = rules.listens();
        if overrides {
            self.note_unmaskable(columns, space);
        }
        self.mark_stale(space);
        space
    }

    fn create(&mut self, columns: &mut Columns, node: u32, rules: Rules) -> u32 {
        let space = self.states.insert(State {
            node,
            owner: Owner::Nobody,
            previous: NONE,
            next: NONE,
            first_child: NONE,
            rules,
            placement: Placement::Nowhere,
            contents: [Rect::EMPTY; 2],
            entry: (0, Rect::EMPTY),
            holds_surfaces: false,
            staleness: Staleness::Fresh,
            reshaped: false,
        });
        *entry(&mut columns.spaces, space, Space::zeroed) = Space {
            content: Rect::EMPTY,
            cameras: [NONE; MAX_CANVAS_CAMERAS],
            ..Space::zeroed()
        };
        for list in [&mut self.stale, &mut self.reshaped, &mut self.open] {
            list.reserve(columns.spaces.len() - list.len());
        }
        space
    }

    pub(super) fn retire(&mut self, columns: &mut Columns, space: u32) {
        self.relink(space, Owner::Nobody);
        self.set_placement(columns, space, Placement::Nowhere);
        self.states[space].node = NONE;
        columns.spaces[space as usize].surface = Surface::zeroed();
        columns.spaces[space as usize].parent = NONE;
        self.states[space].entry = (0, Rect::EMPTY);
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
    fn set_placement(&mut self, columns: &mut Columns, space: u32, new: Placement) {
        let old = std::mem::replace(&mut self.states[space].placement, new);
        let recount = |count: &mut u32, counts: fn(Placement) -> bool| {
            *count = *count + u32::from(counts(new)) - u32::from(counts(old));
        };
        let summary = &mut columns.summary;
        recount(&mut summary.camera_spaces, Placement::is_under_camera);
        recount(&mut summary.world_spaces, Placement::is_in_world);
        recount(&mut summary.nested_spaces, |it| it == Placement::Nested);
        recount(&mut summary.curved_spaces, |it| {
            matches!(
                it,
                Placement::World {
                    is_curved: true,
                    ..
                }
            )
        });
        recount(&mut summary.shared_spaces, |it| {
            matches!(
                it,
                Placement::World {
                    is_shared: true,
                    ..
                }
            )
        });
    }

    #[inline]
    fn mark(&mut self, space: u32, staleness: Staleness) {
        let own = &mut self.states[space].staleness;
        if *own < staleness && std::mem::replace(own, staleness) == Staleness::Fresh {
            self.stale.push(space);
        }
    }

    #[inline]
    fn mark_stale(&mut self, space: u32) {
        self.mark(space, Staleness::Subtree);
    }

    #[inline]
    fn mark_moved(&mut self, space: u32) {
        self.mark(space, Staleness::Moved);
    }

    /// Marks the space that an item starts, if that space exists yet.
    #[inline]
    pub(super) fn mark_owner_stale(&mut self, item: &Item) {
        if item.has(flag::OWNS_SPACE) {
            self.mark_stale(item.space);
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
            self.mark_moved(space);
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
