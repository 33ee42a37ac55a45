//! Where each space lies: its surface, and its place in the order.

use bytemuck::Zeroable;

use super::{Owner, Spaces, Staleness, State, placement};
use crate::geometry::{Affine2, Affine3, Axes, Mount, Surface, WorldPlane, widen2};
use crate::grid::Journal;
use crate::packed::Columns;
use crate::packed::order::Class;
use crate::store::{Tree, entry};
use crate::types::NONE;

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
            let bounds = match record.surface.as_billboard() {
                _ if record.is_alone == 0 => None,
                Some(_) => record.surface.slide(&tree.transform(node)),
                None => {
                    let handedness = columns.cameras[record.camera as usize].handedness;
                    let plane = WorldPlane::new(&Affine3::new(&tree.transform(node)), handedness);
                    record.surface.move_in_world(plane);
                    Some(record.surface.world_bounds(&record.content))
                }
            };
            match bounds {
                Some(bounds) => boxes.set(record.world_tree(false), space, bounds),
                None => self.mark(space, Staleness::Moved),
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

    /// The transform from a node's space to the one that its root is laid out in, multiplied from
    /// the top down as the reference does.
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
    fn place(&mut self, space: u32, tree: &Tree, columns: &mut Columns, changes: &mut Journal) {
        let State {
            node,
            root,
            owner,
            holds_surfaces,
            ..
        } = self.states[space];
        let record = &mut columns.spaces[space as usize];
        let camera = columns.cameras.get(record.camera as usize);
        let is_nested = record.parent != NONE;
        let mut frame = match owner {
            Owner::Space(parent) if holds_surfaces || !is_nested => {
                Some(self.frame_under(parent, node, tree))
            }
            _ => None,
        };
        let state = &mut self.states[space];
        let placement = if is_nested {
            let slot = tree.slot(node);
            let above = columns.items[slot.parent as usize].affine(&columns.axes, slot.parent);
            let local = Affine2 {
                axes: Axes::new(&tree.transform(node)),
                origin: widen2(slot.position.into()),
            };
            record.surface.nest(&above.then(&local));
            placement::NESTED
        } else {
            let (mount, of_root) = Mount::of_root(&state.canvas, camera, &tree.transform(root));
            let frame = frame.get_or_insert(of_root);
            record.surface = Surface::new(&mount, frame);
            let is_flat = matches!(mount, Mount::World(_) | Mount::Billboard(_));
            record.is_alone = (is_flat && node == root && !holds_surfaces).into();
            let in_world = placement::UNDER_CAMERA
                | placement::IN_WORLD
                | (u8::from(record.is_shared()) * placement::SHARED);
            match mount {
                Mount::Overlay => placement::ON_SCREEN,
                Mount::Camera(..) if frame.is_planar() => {
                    placement::ON_SCREEN | placement::UNDER_CAMERA
                }
                Mount::Curved(_) => in_world | placement::CURVED,
                _ => in_world,
            }
        };
        if let Some(frame) = frame.filter(|_| holds_surfaces) {
            *entry(&mut self.frames, space, Affine3::zeroed) = frame;
        }

        let (layer, order) = (state.canvas.sorting_layer, state.canvas.sorting_order);
        record.root = columns.items[root as usize].label();
        record.class = match camera {
            None => Class::overlay(layer, order, record.root),
            Some(camera) => Class::under_camera(camera.depth, layer, order),
        };
        if std::mem::replace(&mut state.staleness, Staleness::Fresh) != Staleness::Carried {
            changes.space(space);
        }
        if placement != state.placement {
            self.set_placement(&mut columns.summary, space, placement);
            changes.world();
        }
        self.mark_reshaped(space);
    }
}
