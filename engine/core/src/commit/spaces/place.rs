//! Where each space lies: its surface, and its place in the order.

use bytemuck::Zeroable;
use ultraviolet::DVec3;

use super::{Owner, Placement, Spaces, Staleness, State};
use crate::geometry::{Affine2, Affine3, Axes, Cylinder, RenderMode, Surface, WorldPlane, widen2};
use crate::grid::Journal;
use crate::packed::Columns;
use crate::packed::order::Class;
use crate::store::{Tree, entry};
use crate::types::{CanvasMode, NONE};

impl Spaces {
    /// Takes in the new transforms of `nodes`, each of which starts a space.
    ///
    /// Flat canvases in the world move by the thousand, so they get their surfaces and boxes at
    /// once. Their order stays, and the grid does not hold them.
    #[inline]
    pub(in crate::commit) fn note_moved(
        &mut self,
        nodes: &[u32],
        tree: &Tree,
        columns: &mut Columns,
        changes: &mut Journal,
    ) {
        let (mut boxes, mut any_moved) = (columns.worlds.writer(), false);
        for &node in nodes {
            let space = columns.items[node as usize].space;
            let record = &mut columns.spaces[space as usize];
            let is_flat = |it: &State| {
                let is_placed = it.staleness == Staleness::Fresh;
                is_placed
                    && matches!(
                        it.placement,
                        Placement::World {
                            is_curved: false,
                            ..
                        }
                    )
            };
            let bounds = match record.surface.anchor() {
                Some(_) => record.surface.slide(&tree.transform(node)),
                None if !(self.states[space].is_alone() && is_flat(&self.states[space])) => None,
                None => {
                    let handedness = columns.cameras[record.camera as usize].handedness;
                    let frame = Affine3::new(&tree.transform(node));
                    record
                        .surface
                        .move_in_world(WorldPlane::new(&frame, handedness));
                    Some(record.surface.world_bounds(&record.content))
                }
            };
            match bounds {
                Some(bounds) => boxes.set(space, bounds),
                None => self.mark_moved(space),
            }
            any_moved |= bounds.is_some();
        }
        if any_moved {
            changes.world();
        }
    }

    /// Works out where the stale spaces lie, parents first.
    #[inline]
    pub(in crate::commit) fn place_stale(
        &mut self,
        tree: &Tree,
        columns: &mut Columns,
        changes: &mut Journal,
    ) {
        // The grid is in screen pixels, so it has to hear of every space that moves on the screen.
        let has_grid = changes.is_followed();
        for &space in &self.stale {
            let state = &mut self.states[space];
            if state.holds_surfaces | (has_grid & (state.staleness == Staleness::Moved)) {
                state.staleness = Staleness::Subtree;
            }
        }
        for nth in 0..self.stale.len() {
            let top = self.stale[nth];
            let State {
                staleness, node, ..
            } = self.states[top];
            if staleness == Staleness::Fresh || node == NONE || self.is_in_stale_subtree(top) {
                continue;
            }
            let mut next = Some(top);
            while let Some(space) = next {
                self.place(space, tree, columns, changes);
                let mut child = self.states[space].first_child;
                while staleness == Staleness::Subtree && child != NONE {
                    self.states[child].staleness = Staleness::Subtree;
                    self.open.push(child);
                    child = self.states[child].next;
                }
                next = self.open.pop();
            }
        }
        self.stale.clear();
    }

    #[inline]
    fn is_in_stale_subtree(&self, mut space: u32) -> bool {
        while let Owner::Space(parent) = self.states[space].owner {
            if self.states[parent].staleness == Staleness::Subtree {
                return true;
            }
            space = parent;
        }
        false
    }

    /// The transform from a node's space to its root canvas's parent space, multiplied from the top
    /// down as the reference does.
    fn frame_under(&mut self, parent: u32, node: u32, tree: &Tree) -> Affine3 {
        let stop = self.states[parent].node;
        self.path
            .extend(tree.ancestry(node).take_while(|&above| above != stop));
        let locals = self
            .path
            .drain(..)
            .rev()
            .map(|node| Affine3::new(&tree.transform(node)));
        locals.fold(self.frames[parent as usize], |frame, local| {
            frame.then(&local)
        })
    }

    /// Works out a space's surface and its order.
    #[inline(always)]
    fn place(&mut self, space: u32, tree: &Tree, columns: &mut Columns, changes: &mut Journal) {
        let State {
            node,
            owner,
            rules,
            holds_surfaces,
            staleness,
            placement: old,
            ..
        } = self.states[space];
        let slot = tree.slot(node);
        let is_nested = columns.spaces[space as usize].parent != NONE;
        let (root, placement) = match owner {
            Owner::Space(parent) if is_nested => {
                let above = columns.items[slot.parent as usize].affine(&columns.axes, slot.parent);
                let local = Affine2 {
                    axes: Axes::new(&tree.transform(node)),
                    origin: widen2(slot.position.into()),
                };
                columns.spaces[space as usize]
                    .surface
                    .nest(&above.then(&local));
                if holds_surfaces {
                    let frame = self.frame_under(parent, node, tree);
                    *entry(&mut self.frames, space, Affine3::zeroed) = frame;
                }
                (columns.spaces[parent as usize].root, Placement::Nested)
            }
            Owner::Space(parent) => {
                let frame = self.frame_under(parent, node, tree);
                let above = &columns.spaces[parent as usize];
                let (root, top) = (above.root, columns.spaces[above.top as usize].surface);
                (
                    root,
                    self.lay(space, &frame, top.cylinder(), top.anchor(), columns),
                )
            }
            _ if rules.billboard => {
                let (frame, anchor) = Affine3::of_billboard(&tree.transform(node));
                (
                    columns.items[node as usize].label(),
                    self.lay(space, &frame, None, Some(anchor), columns),
                )
            }
            _ if rules.curve != 0.0 => {
                // The root's transform places the cylinder, and the canvas is laid out in its
                // space.
                let camera = &columns.cameras[columns.spaces[space as usize].camera as usize];
                let frame = Affine3::new(&tree.transform(node));
                let cylinder = Cylinder::new(&frame, rules.curve, camera.handedness);
                (
                    columns.items[node as usize].label(),
                    self.lay(space, &Affine3::IDENTITY, Some(&cylinder), None, columns),
                )
            }
            _ => (
                columns.items[node as usize].label(),
                self.lay(
                    space,
                    &Affine3::new(&tree.transform(node)),
                    None,
                    None,
                    columns,
                ),
            ),
        };
        let record = &mut columns.spaces[space as usize];
        record.root = root;
        record.class = match columns.cameras.get(record.camera as usize) {
            None => Class::overlay(rules.sorting_layer, rules.sorting_order, root),
            Some(camera) => {
                Class::under_camera(camera.depth, rules.sorting_layer, rules.sorting_order)
            }
        };
        if staleness != Staleness::Carried {
            changes.space(space);
        }
        if placement != old {
            self.set_placement(columns, space, placement);
            changes.world();
        }
        self.states[space].staleness = Staleness::Fresh;
        self.mark_reshaped(space);
    }

    /// Gives a space that is not nested its surface. `frame` leads from it to its root canvas's
    /// parent space, on a curved canvas to the root's own, and on a billboard to its anchor's.
    #[inline(always)]
    fn lay(
        &mut self,
        space: u32,
        frame: &Affine3,
        cylinder: Option<&Cylinder>,
        anchor: Option<DVec3>,
        columns: &mut Columns,
    ) -> Placement {
        let state = &self.states[space];
        if state.holds_surfaces {
            *entry(&mut self.frames, space, Affine3::zeroed) = *frame;
        }
        let record = &mut columns.spaces[space as usize];
        let in_world = Placement::World {
            is_curved: cylinder.is_some(),
            is_shared: state.rules.is_shared,
        };
        match (
            state.rules.mode,
            columns.cameras.get(record.camera as usize),
            cylinder,
        ) {
            (.., Some(cylinder)) => {
                record.surface = Surface::curved(cylinder, frame);
                in_world
            }
            (CanvasMode::Camera { plane_distance, .. }, Some(camera), _) => {
                record.surface = Surface::new(
                    RenderMode::Camera {
                        camera,
                        plane_distance,
                    },
                    frame,
                );
                if frame.is_planar() {
                    Placement::Flat
                } else {
                    in_world
                }
            }
            (_, Some(camera), _) => {
                let handedness = anchor.map_or(camera.handedness, |_| 1.0);
                record
                    .surface
                    .move_in_world(WorldPlane::new(frame, handedness));
                if let Some(anchor) = anchor {
                    record.surface.set_anchor(anchor, state.is_alone());
                }
                in_world
            }
            (_, None, _) => {
                record.surface = Surface::new(RenderMode::Overlay, frame);
                Placement::Overlay
            }
        }
    }
}
