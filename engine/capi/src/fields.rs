//! Reading one field of a node, with its latest edits. It costs much less than `hitlane_node_get`.

use std::mem::MaybeUninit;

use crate::boundary::{Buffer, NodeId, given, node_id};
use crate::scene::{Scene, reading};
use crate::status::{Error, Failure, Status, call};
use crate::transform::Transform;

/// Writes the x and y of a node's pivot in its parent's space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_position(
    scene: Option<&Scene>,
    id: NodeId,
    position: *mut f32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let mut out = unsafe { Buffer::new("position", position, 2) }?;
        out.write(reading(scene)?.position(node_id(id)?)?);
        Ok(())
    })
}

/// Writes a node's width and height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_size(
    scene: Option<&Scene>,
    id: NodeId,
    size: *mut f32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let mut out = unsafe { Buffer::new("size", size, 2) }?;
        out.write(reading(scene)?.size(node_id(id)?)?);
        Ok(())
    })
}

/// A node's transform.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_transform(
    scene: Option<&Scene>,
    id: NodeId,
    transform: Option<&mut MaybeUninit<Transform>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let found = reading(scene)?.transform(node_id(id)?)?;
        given("transform", transform)?.write(Transform::of(found));
        Ok(())
    })
}

/// A node's own `active`, whatever that of its ancestors.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_is_active(
    scene: Option<&Scene>,
    id: NodeId,
    active: Option<&mut MaybeUninit<bool>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        given("active", active)?.write(reading(scene)?.is_active(node_id(id)?)?);
        Ok(())
    })
}

/// The depth of a node's graphic. HITLANE_STATUS_NOT_FOUND if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_depth(
    scene: Option<&Scene>,
    id: NodeId,
    depth: Option<&mut MaybeUninit<i32>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let found = reading(scene)?.depth(node_id(id)?)?;
        let missing = || Failure::new(Status::NotFound, "the node has no graphic");
        given("depth", depth)?.write(found.ok_or_else(missing)?);
        Ok(())
    })
}
