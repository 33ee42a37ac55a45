//! Where each space lies: its surface, and its place in the order.

use bytemuck::Zeroable;

use super::{Owner, Placement, Spaces, State};
use crate::geometry::{Affine3, Cylinder, FloatingOrigin, RenderMode, Surface, WorldPlane};
use crate::grid::Changes;
use crate::packed::order::Class;
use crate::packed::{Columns, NO_CLIP};
use crate::store::{Tree, dirty, entry};
use crate::types::{CanvasMode, NONE};

/// Stale spaces are placed this many at a time.
const BATCH: usize = 32;

impl Spaces {
    /// Works out where the stale spaces lie, parents first. It marks the nodes whose floating
    /// origin has moved.
    #[inline]
    pub(in crate::commit) fn place_stale(
        &mut self,
        tree: &mut Tree,
        columns: &mut Columns,
        changes: &mut Changes,
    ) {
        for first in (0..self.stale.len()).step_by(BATCH) {
            // A frame and a surface each take a long chain of dependent divisions. Separate loops
            // let the CPU overlap many chains.
            let mut tops = std::mem::take(&mut self.tops);
            tops.resize(BATCH, (0, Affine3::IDENTITY));
            let mut len = 0;
            for nth in first..self.stale.len().min(first + BATCH) {
                let space = self.stale[nth];
                let State { stale, node, .. } = self.states[space];
                if stale && node != NONE && !self.has_stale_ancestor(space) {
                    tops[len].0 = space;
                    self.write_frame(space, tree, &mut tops[len].1);
                    len += 1;
                }
            }
            for (top, frame) in &tops[..len] {
                self.place(*top, frame, tree, columns, changes);
                while let Some(space) = self.open.pop() {
                    let mut frame = Affine3::IDENTITY;
                    self.write_frame(space, tree, &mut frame);
                    self.place(space, &frame, tree, columns, changes);
                }
            }
            self.tops = tops;
        }
        self.stale.clear();
    }

    #[inline]
    fn has_stale_ancestor(&self, mut space: u32) -> bool {
        while let Owner::Space(parent) = self.states[space].owner {
            if self.states[parent].stale {
                return true;
            }
            space = parent;
        }
        false
    }

    /// The transform from a space to its root canvas's parent space, multiplied from the top down
    /// as the reference does. A returned frame would be copied, and stall on its own stores.
    #[inline(always)]
    fn write_frame(&mut self, space: u32, tree: &Tree, frame: &mut Affine3) {
        let State { node, owner, .. } = self.states[space];
        match owner {
            Owner::Space(parent) => *frame = self.frame_under(parent, node, tree),
            _ => *frame = Affine3::new(&tree.transform(node)),
        }
    }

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

    /// Works out a space's surface and its order, and adds the spaces just under it to `open`.
    #[inline(always)]
    fn place(
        &mut self,
        space: u32,
        node_frame: &Affine3,
        tree: &mut Tree,
        columns: &mut Columns,
        changes: &mut Changes,
    ) {
        let State {
            node,
            owner,
            rules,
            first_child,
            placement: old,
            ..
        } = self.states[space];
        let root = match owner {
            Owner::Space(parent) => columns.spaces[parent as usize].root,
            _ => tree.slot(node).label,
        };
        let is_curved = rules.curve != 0.0;
        let cylinder = if is_curved {
            cylinder_of(columns, space, owner, node_frame, rules.curve)
        } else {
            None
        };
        // A root's transform places the cylinder, and the canvas is laid out in the root's space.
        let node_frame = match owner {
            Owner::Camera(..) if is_curved => &Affine3::IDENTITY,
            _ => node_frame,
        };
        let record = &mut columns.spaces[space as usize];
        let origin = match rules.mode {
            CanvasMode::World { .. } if record.outer_clip == NO_CLIP => FloatingOrigin::default(),
            CanvasMode::World { .. } => tree.origin_in_world(node),
            _ => FloatingOrigin::on_screen(node_frame),
        };
        if std::mem::replace(&mut self.states[space].origin, origin) != origin {
            tree.mark(node, dirty::AXES);
            // The transform pass looks for nodes that start spaces only if this flag is pending.
            tree.pending |= dirty::SHAPE;
        }
        // `FloatingOrigin::frame` would give a copy, which stalls as a returned frame does.
        let frame = match origin == FloatingOrigin::default() {
            true => node_frame,
            false => &origin.frame(node_frame),
        };
        let camera = columns.cameras.get(record.camera as usize);
        let placement = match (rules.mode, camera, &cylinder) {
            (.., Some(cylinder)) => {
                record.surface = Surface::curved(cylinder, frame);
                Placement::Curved
            }
            (CanvasMode::Camera { plane_distance, .. }, Some(camera), _) => {
                record.surface = Surface::new(
                    RenderMode::Camera {
                        camera,
                        plane_distance,
                    },
                    frame,
                );
                if frame.planar().is_some() {
                    Placement::Flat
                } else {
                    Placement::World
                }
            }
            (_, Some(camera), _) => {
                record
                    .surface
                    .move_in_world(WorldPlane::new(frame, camera.handedness));
                Placement::World
            }
            (_, None, _) => {
                record.surface = Surface::new(RenderMode::Overlay, frame);
                Placement::Overlay
            }
        };
        record.root = root;
        record.class = match camera {
            None => Class::overlay(rules.sorting_layer, rules.sorting_order, root),
            Some(camera) => {
                Class::under_camera(camera.depth, rules.sorting_layer, rules.sorting_order)
            }
        };
        changes.space(space);
        if placement != old {
            self.set_placement(columns, space, placement);
            changes.world();
        }
        self.states[space].stale = false;
        self.mark_reshaped(space);

        if first_child != NONE {
            *entry(&mut self.frames, space, Affine3::zeroed) = *node_frame;
        }
        let mut child = first_child;
        while child != NONE {
            self.open.push(child);
            child = self.states[child].next;
        }
    }
}

/// The cylinder of a space on a curved canvas: a root's own, or else that of the space above.
#[cold]
fn cylinder_of(
    columns: &Columns,
    space: u32,
    owner: Owner,
    frame: &Affine3,
    radius: f32,
) -> Option<Cylinder> {
    if let Owner::Space(parent) = owner {
        return columns.spaces[parent as usize].surface.cylinder().copied();
    }
    let camera = columns.spaces[space as usize].camera;
    let camera = columns.cameras.get(camera as usize)?;
    Some(Cylinder::new(frame, radius, camera.handedness))
}
