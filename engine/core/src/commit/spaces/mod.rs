//! Spaces: their canvas rules, where they lie, and the BVHs of their boxes.
//!
//! Spaces form a tree of their own, and each camera lists its roots. So an edit visits only the
//! spaces that it affects.

mod cull;
mod place;
mod refit;
mod rules;

use bytemuck::Zeroable;
use rules::Rules;

use crate::geometry::{Affine3, FloatingOrigin, PackedCamera, Rect, Surface};
use crate::packed::{Columns, Item, NO_CLIP, Space, flag};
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

/// How a space is shown.
#[derive(Clone, Copy, PartialEq)]
enum Placement {
    /// It is new or retired.
    Nowhere,
    Overlay,
    /// Flat in a camera canvas.
    Flat,
    World,
    Curved,
}

impl Placement {
    /// Whether pointers meet it by their rays.
    #[inline(always)]
    fn is_in_world(self) -> bool {
        matches!(self, Self::World | Self::Curved)
    }

    #[inline(always)]
    fn is_under_camera(self) -> bool {
        self == Self::Flat || self.is_in_world()
    }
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
    origin: FloatingOrigin,
    /// It is in `Spaces::stale`.
    stale: bool,
    /// It is in `Spaces::reshaped`.
    reshaped: bool,
}

#[derive(Clone, Default)]
pub(super) struct Spaces {
    states: Pool<State>,
    /// For each space that has others under it, the transform to its root canvas's parent space,
    /// or on a curved canvas to the root's own.
    frames: Vec<Affine3>,
    /// For each space, a box outside which no pointer can be. Graphics out there are left out of
    /// the BVH.
    pub(super) culls: Vec<Rect>,
    /// The roots of overlays whose cull box is not everything.
    culled: Vec<u32>,
    /// For each camera, the first of its world canvases and the first of its camera canvases.
    camera_roots: Vec<[u32; 2]>,
    /// Spaces whose surface, and those of the spaces under them, must be worked out again.
    stale: Vec<u32>,
    /// Spaces whose box must be worked out again.
    reshaped: Vec<u32>,
    /// Removed spaces. Their indices are not reused until their graphics have left the BVH.
    retired: Vec<u32>,
    /// Scratch.
    path: Vec<u32>,
    open: Vec<u32>,
    tops: Vec<(u32, Affine3)>,
}

impl Spaces {
    /// The flags that a space's canvas gives its items.
    pub(super) fn item_flags(&self, space: u32) -> u32 {
        let rules = &self.states[space].rules;
        flag::when(!rules.raycaster, flag::NO_RAYCASTER)
            | flag::when(rules.ignore_reversed, flag::ONE_SIDED)
    }

    #[inline]
    pub(super) fn origin(&self, space: u32) -> FloatingOrigin {
        self.states[space].origin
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
        if let Owner::Space(parent) = owner
            && self.states[parent].first_child == NONE
        {
            // A space without children keeps no frame, so the parent's must be worked out.
            self.mark_stale(parent);
        }
        self.relink(space, owner);

        let overrides = canvas.is_some_and(|canvas| canvas.override_sorting);
        let (outer_space, outer_clip) = match above {
            Some(item) if !overrides && item.clip != NO_CLIP => (item.space, item.clip),
            Some(item) if !overrides => {
                let parent = &columns.spaces[item.space as usize];
                (parent.outer_space, parent.outer_clip)
            }
            _ => (NONE, NO_CLIP),
        };
        let record = &mut columns.spaces[space as usize];
        record.outer_space = outer_space;
        record.outer_clip = outer_clip;
        record.camera = camera.unwrap_or(NONE);
        record.display = if let CanvasMode::Overlay { display } = rules.mode {
            display
        } else {
            NONE
        };
        record.listens = rules.listens();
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
            origin: FloatingOrigin::default(),
            stale: false,
            reshaped: false,
        });
        *entry(&mut columns.spaces, space, Space::zeroed) = Space {
            content: Rect::EMPTY,
            ..Space::zeroed()
        };
        *entry(&mut self.culls, space, || Rect::ALL) = Rect::ALL;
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
        self.culled.retain(|&culled| culled != space);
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
        recount(&mut summary.curved_spaces, |it| it == Placement::Curved);
    }

    #[inline]
    fn mark_stale(&mut self, space: u32) {
        if !std::mem::replace(&mut self.states[space].stale, true) {
            self.stale.push(space);
        }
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

    pub(super) fn note_unmaskable(&mut self, columns: &mut Columns, space: u32) {
        if std::mem::replace(&mut columns.spaces[space as usize].has_unmaskable, 1) == 0 {
            self.mark_stale(space);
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
        for mut root in [carried, if changes_world { world } else { NONE }] {
            while root != NONE {
                self.mark_stale(root);
                root = self.states[root].next;
            }
        }
    }
}
