//! Adding, changing, moving and removing nodes.

use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;

use crate::boundary::{NodeId, given, known, node_id, offer};
use crate::node::Node;
use crate::scene::{Scene, editing};
use crate::status::{Error, Result, Status, call};
use crate::transform::Transform;

/// A place in the tree, relative to an anchor node. Later siblings are above earlier ones, and all
/// above their parent.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
#[allow(dead_code, reason = "C callers make the values")]
pub enum Place {
    /// After the last root. The anchor is ignored.
    Root,
    FirstIn,
    LastIn,
    Before,
    After,
}

pub(crate) fn read_place(place: MaybeUninit<Place>, anchor: NodeId) -> Result<hitlane::Place> {
    Ok(match known("place", place)? {
        Place::Root => hitlane::Place::Root,
        Place::FirstIn => hitlane::Place::FirstIn(node_id(anchor)?),
        Place::LastIn => hitlane::Place::LastIn(node_id(anchor)?),
        Place::Before => hitlane::Place::Before(node_id(anchor)?),
        Place::After => hitlane::Place::After(node_id(anchor)?),
    })
}

/// Adds a node. `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_add(
    scene: Option<&mut Scene>,
    place: MaybeUninit<Place>,
    anchor: NodeId,
    node: Option<&Node>,
    id: Option<&mut MaybeUninit<NodeId>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let node = unsafe { given("node", node)?.read() }?;
        offer(
            id,
            editing(scene)?
                .add(read_place(place, anchor)?, node)?
                .to_bits(),
        );
        Ok(())
    })
}

/// Replaces a node's description, and keeps its handle, place, children and filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_set(
    scene: Option<&mut Scene>,
    id: NodeId,
    node: Option<&Node>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let mut new = unsafe { given("node", node)?.read() }?;
        Ok(editing(scene)?.edit(node_id(id)?, |old| {
            new.filter = old.filter.take();
            *old = new;
        })?)
    })
}

/// Shows or hides a node and its descendants.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_set_active(
    scene: Option<&mut Scene>,
    id: NodeId,
    active: bool,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        Ok(editing(scene)?.set_active(node_id(id)?, active)?)
    })
}

/// Moves a node in its parent's plane. This is the cheapest edit to commit.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_set_position(
    scene: Option<&mut Scene>,
    id: NodeId,
    x: f32,
    y: f32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        Ok(editing(scene)?.set_position(node_id(id)?, [x, y])?)
    })
}

/// Resizes a node's rect.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_set_size(
    scene: Option<&mut Scene>,
    id: NodeId,
    width: f32,
    height: f32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        Ok(editing(scene)?.set_size(node_id(id)?, [width, height])?)
    })
}

/// Replaces a node's whole transform.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_set_transform(
    scene: Option<&mut Scene>,
    id: NodeId,
    transform: Option<&Transform>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        Ok(editing(scene)?.set_transform(node_id(id)?, given("transform", transform)?.read()?)?)
    })
}

/// Reorders or reparents a node with its descendants. It keeps its local transform.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_move(
    scene: Option<&mut Scene>,
    id: NodeId,
    place: MaybeUninit<Place>,
    anchor: NodeId,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        Ok(editing(scene)?.move_to(node_id(id)?, read_place(place, anchor)?)?)
    })
}

/// Removes a node and its descendants.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_remove(
    scene: Option<&mut Scene>,
    id: NodeId,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || Ok(editing(scene)?.remove(node_id(id)?)?))
}
