//! Spaces: their canvas rules, their order, where they lie, and the trees of their boxes.

use bytemuck::Zeroable;

use super::pool::{Pool, entry};
use super::records::{Item, OPEN, Space, screen_tree, world_tree};
use crate::geometry::{Affine3, Mount, Optics, Rect, Surface};
use crate::index::{Bounds, Entry, Forest, ordered_bits};
use crate::scene::tree::{NONE, TOP, Tree};
use crate::{Blocking, Canvas, CanvasMode, SimdLevel};

/// What a space's nearest canvas and root say, with inheritance worked out.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) raycaster: bool,
    pub(super) ignore_reversed: bool,
    mode: CanvasMode,
    /// Layer, then order.
    sorting: (i32, i32),
    blocking: Blocking,
    blocking_mask: u32,
}

impl Rules {
    fn new(canvas: &Canvas, above: Option<Self>) -> Self {
        let sorting = (canvas.sorting_layer, canvas.sorting_order);
        let (mode, blocking) = (canvas.mode, Blocking::None);
        let of_root = Self {
            raycaster: true,
            ignore_reversed: true,
            mode,
            sorting,
            blocking,
            blocking_mask: u32::MAX,
        };
        let above = above.unwrap_or(of_root);
        Self {
            raycaster: canvas.raycaster,
            ignore_reversed: canvas.ignore_reversed.unwrap_or(above.ignore_reversed),
            mode: above.mode,
            sorting: if canvas.override_sorting {
                sorting
            } else {
                above.sorting
            },
            blocking: canvas.blocking.unwrap_or(above.blocking),
            blocking_mask: canvas.blocking_mask.unwrap_or(above.blocking_mask),
        }
    }

    fn camera(&self) -> u32 {
        self.mode
            .camera()
            .map_or(NONE, |camera| camera.index() as u32)
    }
}

/// What only a commit needs to know of a space.
#[derive(Clone)]
struct State {
    /// The node that starts it; `NONE` once it is retired.
    node: u32,
    /// The space that that node's parent is in; `NONE` for a root.
    parent: u32,
    rules: Rules,
    /// To its root canvas's parent space.
    frame: Affine3,
    /// The box around its graphics.
    content: Rect,
    /// It and the spaces under it are `in_order[first..end]`.
    first: u32,
    end: u32,
    /// It is in `Spaces::stale`.
    stale: bool,
    /// It is in `Spaces::reshaped`.
    reshaped: bool,
}

#[derive(Clone, Default)]
pub(super) struct Spaces {
    pub(super) records: Vec<Space>,
    states: Pool<State>,
    /// The live spaces, in the tree order of the nodes that start them.
    in_order: Vec<u32>,
    /// Spaces have come, gone, moved in the tree or changed their sorting since they were ranked.
    pub(super) unranked: bool,
    pub(super) under_cameras: u32,
    /// Spaces whose surface, and those of the spaces under them, must be worked out again.
    stale: Vec<u32>,
    /// Spaces whose box must be.
    reshaped: Vec<u32>,
    /// Their numbers stay taken until their graphics have all left.
    retired: Vec<u32>,
    pub(super) screens: Forest<2>,
    pub(super) worlds: Forest<3>,
    /// Scratch.
    path: Vec<u32>,
    classes: Vec<([u32; 4], u32)>,
}

impl Spaces {
    #[inline]
    pub(super) fn rules(&self, space: u32) -> Rules {
        self.states[space].rules
    }

    #[cfg(feature = "internals")]
    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    #[cfg(feature = "internals")]
    pub(super) fn check(&self) -> Result<(), String> {
        self.screens
            .check(|space| Entry::of(screen_box(&self.records, &self.states, space)))?;
        self.worlds
            .check(|space| Entry::of(world_box(&self.records, &self.states, space)))
            .map(drop)
    }

    /// Sets up the space that `node` starts, in place of `existing` if it had one. `above` is its parent's item.
    pub(super) fn start(
        &mut self,
        existing: Option<u32>,
        node: u32,
        above: Option<&Item>,
        canvas: Option<Canvas>,
    ) -> u32 {
        let parent = above.map_or(NONE, |item| item.space);
        let rules = match (canvas, above.map(|item| self.rules(item.space))) {
            (None, Some(inherited)) => inherited,
            (canvas, inherited) => Rules::new(&canvas.unwrap_or_default(), inherited),
        };
        let space = existing.unwrap_or_else(|| {
            let (frame, content) = (Affine3::zeroed(), Rect::EMPTY);
            let state = State {
                node,
                parent,
                rules,
                frame,
                content,
                first: 0,
                end: 0,
                stale: false,
                reshaped: false,
            };
            let space = self.states.insert(state);
            *entry(&mut self.records, space, Space::zeroed()) = Space::zeroed();
            self.unranked = true;
            space
        });
        let state = &mut self.states[space];
        let ranking = |parent, rules: &Rules| (parent, rules.sorting, rules.camera());
        self.unranked |= ranking(state.parent, &state.rules) != ranking(parent, &rules);
        (state.parent, state.rules) = (parent, rules);

        let above = above.filter(|_| !canvas.is_some_and(|canvas| canvas.override_sorting));
        let (outer_space, outer_gate) = match above {
            None => (NONE, OPEN),
            Some(item) if item.gate != OPEN => (item.space, item.gate),
            Some(item) => (
                self.records[item.space as usize].outer_space,
                self.records[item.space as usize].outer_gate,
            ),
        };
        let record = &mut self.records[space as usize];
        (record.outer_space, record.outer_gate, record.camera) =
            (outer_space, outer_gate, rules.camera());
        record.sorting = rules.sorting.into();
        record.display = if let CanvasMode::Overlay { display } = rules.mode {
            display
        } else {
            NONE
        };
        record.listens = [Blocking::TwoD, Blocking::ThreeD].map(|kind| {
            if rules.blocking == kind || rules.blocking == Blocking::All {
                rules.blocking_mask
            } else {
                0
            }
        });
        self.mark_stale(space);
        space
    }

    pub(super) fn retire(&mut self, space: u32) {
        self.states[space].node = NONE;
        self.screens.remove(space);
        self.worlds.remove(space);
        self.retired.push(space);
        self.unranked = true;
    }

    #[inline]
    pub(super) fn mark_stale(&mut self, space: u32) {
        if !std::mem::replace(&mut self.states[space].stale, true) {
            self.stale.push(space);
        }
    }

    fn mark_reshaped(&mut self, space: u32) {
        if !std::mem::replace(&mut self.states[space].reshaped, true) {
            self.reshaped.push(space);
        }
    }

    /// A camera carries its camera canvases along. World canvases stay where they are.
    pub(super) fn note_camera(&mut self, camera: u32, old: &Optics, new: &Optics) {
        self.unranked |= old.depth != new.depth;
        let mut next = 0;
        while let Some(&root) = self.in_order.get(next) {
            let State { rules, end, .. } = self.states[root];
            let is_carried =
                matches!(rules.mode, CanvasMode::Camera { .. }) || old.handedness != new.handedness;
            if rules.camera() == camera && is_carried {
                self.mark_stale(root);
            }
            next = end as usize;
        }
    }

    /// Ranks the spaces if need be, and works out where the stale ones lie.
    pub(super) fn update(&mut self, tree: &Tree, optics: &[Optics]) {
        if std::mem::take(&mut self.unranked) {
            self.put_in_order(tree);
            self.classify(optics);
        }
        let mut stale = std::mem::take(&mut self.stale);
        stale.retain(|&space| self.states[space].node != NONE);
        stale.sort_unstable_by_key(|&space| self.states[space].first);
        let mut done = 0;
        for space in stale.drain(..) {
            let State { first, end, .. } = self.states[space];
            (first.max(done)..end)
                .for_each(|at| self.place(self.in_order[at as usize], tree, optics));
            done = done.max(end);
        }
        self.stale = stale;
    }

    fn put_in_order(&mut self, tree: &Tree) {
        let states = &mut self.states;
        self.in_order.clear();
        self.in_order
            .extend((0..states.records.len() as u32).filter(|&space| states[space].node != NONE));
        self.in_order
            .sort_unstable_by_key(|&space| tree.slot(states[space].node).label);
        for (at, &space) in (0..).zip(&self.in_order) {
            (states[space].first, states[space].end) = (at, at + 1);
            let parent = self.records.get(states[space].parent as usize);
            self.records[space as usize].root = parent.map_or(at, |parent| parent.root);
        }
        for &space in self.in_order.iter().rev() {
            let State { parent, end, .. } = states[space];
            if parent != NONE {
                states[parent].end = end.max(states[parent].end);
            }
        }
        for list in [&mut self.stale, &mut self.reshaped] {
            list.reserve(states.records.len());
        }
    }

    /// Numbers the distinct sortings from the top.
    fn classify(&mut self, optics: &[Optics]) {
        let descending = |value: i32| (!value).cast_unsigned() ^ 1 << 31;
        self.classes.clear();
        self.classes.extend(self.in_order.iter().map(|&space| {
            let (record, (layer, order)) = (
                &self.records[space as usize],
                self.states[space].rules.sorting,
            );
            let sorting = match optics.get(record.camera as usize) {
                None => [0, descending(order), !record.root, descending(layer)],
                Some(optics) => [
                    1,
                    !ordered_bits(optics.depth),
                    descending(layer),
                    descending(order),
                ],
            };
            (sorting, space)
        }));
        self.classes.sort_unstable();
        for (class, tied) in (0..).zip(self.classes.chunk_by(|a, b| a.0 == b.0)) {
            tied.iter()
                .for_each(|&(_, space)| self.records[space as usize].class = class);
        }
        self.under_cameras = self.classes.iter().map(|(sorting, _)| sorting[0]).sum();
    }

    /// Works out a space's surface from its parent's frame, multiplying from the top down as the reference does.
    fn place(&mut self, space: u32, tree: &Tree, optics: &[Optics]) {
        let State {
            node,
            parent,
            rules,
            ..
        } = self.states[space];
        let parent = self.states.records.get(parent as usize);
        let stop = parent.map_or(TOP, |parent| parent.node);
        self.path
            .extend(tree.ancestry(node).take_while(|&above| above != stop));
        let locals = self
            .path
            .drain(..)
            .rev()
            .map(|node| Affine3::new(&tree.transform(node)));
        let frames = parent.map(|parent| parent.frame).into_iter().chain(locals);
        let frame = frames
            .reduce(|frame, local| frame.then(&local))
            .unwrap_or_else(Affine3::zeroed);

        let mount = match (rules.mode, optics.get(rules.camera() as usize)) {
            (CanvasMode::Camera { plane_distance, .. }, Some(optics)) => Mount::Camera {
                optics,
                plane_distance,
            },
            (_, Some(optics)) => Mount::World { optics },
            (_, None) => Mount::Overlay,
        };
        let record = &mut self.records[space as usize];
        record.surface = Surface::new(mount, &frame);
        record.flat = (matches!(mount, Mount::Camera { .. }) && frame.planar().is_some()).into();
        (self.states[space].frame, self.states[space].stale) = (frame, false);
        self.mark_reshaped(space);
    }

    /// Takes in the trees of graphics that have changed, and brings the trees of spaces up to date.
    pub(super) fn settle(&mut self, level: SimdLevel, graphics: &mut Forest<2>) {
        while let Some((space, tree, content)) = graphics.pop_changed() {
            self.records[space as usize].tree = tree;
            let state = &mut self.states[space];
            let content = bytemuck::cast(content);
            if std::mem::replace(&mut state.content, content) != content && state.node != NONE {
                self.mark_reshaped(space);
            }
        }
        for space in self.retired.drain(..) {
            self.states.remove(space);
        }
        if self.reshaped.is_empty() && self.screens.is_settled() && self.worlds.is_settled() {
            return;
        }

        let Self {
            records,
            states,
            screens,
            worlds,
            reshaped,
            ..
        } = self;
        for space in reshaped.drain(..) {
            states[space].reshaped = false;
            let Space { camera, flat, .. } = records[space as usize];
            if camera == NONE || flat != 0 {
                screens.put(
                    screen_tree(camera),
                    space,
                    screen_box(records, states, space),
                );
            } else {
                screens.remove(space);
            }
            if camera == NONE {
                worlds.remove(space);
            } else {
                worlds.put(
                    world_tree(camera, flat != 0),
                    space,
                    world_box(records, states, space),
                );
            }
        }
        screens.settle(level, |space| Entry::of(screen_box(records, states, space)));
        worlds.settle(level, |space| Entry::of(world_box(records, states, space)));
        screens.forget_changes();
        worlds.forget_changes();
    }

    pub(super) fn tidy(&mut self, level: SimdLevel) {
        let Self {
            records,
            states,
            screens,
            worlds,
            ..
        } = self;
        if screens.tidy(level, |space| Entry::of(screen_box(records, states, space))) {
            screens.forget_changes();
        }
        if worlds.tidy(level, |space| Entry::of(world_box(records, states, space))) {
            worlds.forget_changes();
        }
    }
}

fn screen_box(records: &[Space], states: &Pool<State>, space: u32) -> Bounds<2> {
    let surface = &records[space as usize].surface;
    bytemuck::cast(if surface.is_on_screen() {
        surface.screen_bounds(&states[space].content)
    } else {
        Rect::EMPTY
    })
}

fn world_box(records: &[Space], states: &Pool<State>, space: u32) -> Bounds<3> {
    records[space as usize]
        .surface
        .world_bounds(&states[space].content)
}
