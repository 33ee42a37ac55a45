//! Where the nodes of a committed scene lie, and the ways between its pixels and its world.

use std::mem::MaybeUninit;

use crate::boundary::{Buffer, CameraId, NodeId, camera_id, given, node_id};
use crate::query::{Pointer, Ray};
use crate::scene::{Scene, view};
use crate::status::{Error, Failure, Result, Status, call};

/// A node's plane in the world, or in screen pixels on an overlay. A hit's position there is
/// origin + local[0] * x_axis + local[1] * y_axis.
#[repr(C)]
pub struct Plane {
    origin: [f32; 3],
    x_axis: [f32; 3],
    y_axis: [f32; 3],
    /// Of unit length, on the front.
    normal: [f32; 3],
}

impl Plane {
    fn of(plane: hitlane::Plane) -> Self {
        Self {
            origin: plane.origin,
            x_axis: plane.x_axis,
            y_axis: plane.y_axis,
            normal: plane.normal,
        }
    }
}

const STALE: hitlane::Error = hitlane::Error::Stale { kind: "node" };

/// The view, and a node that it has.
pub(crate) fn view_of(
    scene: Option<&Scene>,
    id: NodeId,
) -> Result<(hitlane::View<'_>, hitlane::NodeId)> {
    let (view, id) = (view(scene)?, node_id(id)?);
    view.tree_order(id).ok_or(STALE)?;
    Ok((view, id))
}

/// Builds the tile grid now, so that no later batch has to. Commits keep it up to date while that
/// pays.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_scene_build_grid(
    scene: Option<&Scene>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || view(scene).map(|view| view.build_grid()))
}

/// A node's plane. On a curved canvas it touches the node at this point of its space, such as a
/// hit's `local`.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_plane_at(
    scene: Option<&Scene>,
    id: NodeId,
    x: f32,
    y: f32,
    plane: Option<&mut MaybeUninit<Plane>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    hitlane_node_plane_through(scene, id, 0, x, y, plane, error)
}

/// The same as one of its canvas's cameras sees it, which matters to a billboard. With 0 or any
/// other camera, a billboard faces its first.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_plane_through(
    scene: Option<&Scene>,
    id: NodeId,
    camera: CameraId,
    x: f32,
    y: f32,
    plane: Option<&mut MaybeUninit<Plane>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let view = view(scene)?;
        let seen = hitlane::CameraId::from_bits(camera).map(|camera| view.through(camera));
        let found = seen.unwrap_or(view).plane_at(node_id(id)?, [x, y]);
        given("plane", plane)?.write(Plane::of(found.ok_or(STALE)?));
        Ok(())
    })
}

/// The camera that a pointer sees a node through, or 0 on an overlay.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_camera_for(
    scene: Option<&Scene>,
    id: NodeId,
    pointer: Pointer,
    camera: Option<&mut MaybeUninit<CameraId>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let (view, id) = view_of(scene, id)?;
        let found = view.camera_for(id, pointer.read()?);
        given("camera", camera)?.write(found.map_or(0, hitlane::CameraId::to_bits));
        Ok(())
    })
}

/// Writes the point of a node's space that `find` gives.
///
/// # Safety
///
/// `local` must follow the header's rule for pointers, with room for two.
unsafe fn write_local(
    scene: Option<&Scene>,
    id: NodeId,
    local: *mut f32,
    find: impl FnOnce(&hitlane::View<'_>, hitlane::NodeId) -> Option<[f32; 2]>,
) -> Result {
    let (view, id) = view_of(scene, id)?;
    let missed = || Failure::new(Status::NotFound, "it does not meet the node's plane");
    // SAFETY: the caller promises it.
    unsafe { Buffer::new("local", local, 2) }?.write(find(&view, id).ok_or_else(missed)?);
    Ok(())
}

/// Writes a pointer's x and y in a node's space, even outside its rect. HITLANE_STATUS_NOT_FOUND if
/// it misses the plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_local_point(
    scene: Option<&Scene>,
    id: NodeId,
    pointer: Pointer,
    local: *mut f32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let pointer = pointer.read()?;
        // SAFETY: the header's rule for pointers.
        unsafe { write_local(scene, id, local, |view, id| view.local_point(id, pointer)) }
    })
}

/// The same for a ray, whatever its `max_distance`. HITLANE_STATUS_NOT_FOUND if the plane is behind
/// it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_ray_local_point(
    scene: Option<&Scene>,
    id: NodeId,
    ray: Option<&Ray>,
    local: *mut f32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let ray = given("ray", ray)?.read()?;
        // SAFETY: the header's rule for pointers.
        unsafe { write_local(scene, id, local, |view, id| view.ray_local_point(id, ray)) }
    })
}

/// The same for the point of the node's plane that is nearest to a point of the world, such as a
/// fingertip. HITLANE_STATUS_NOT_FOUND if the node is collapsed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_nearest_local_point(
    scene: Option<&Scene>,
    id: NodeId,
    x: f32,
    y: f32,
    z: f32,
    local: *mut f32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    let find = |view: &hitlane::View<'_>, id| view.nearest_local_point(id, [x, y, z]);
    // SAFETY: the header's rule for pointers.
    call(error, || unsafe { write_local(scene, id, local, find) })
}

/// Where a point of a node's space is shown. HITLANE_STATUS_NOT_FOUND if it is behind the camera.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_node_screen_point(
    scene: Option<&Scene>,
    id: NodeId,
    x: f32,
    y: f32,
    pointer: Option<&mut MaybeUninit<Pointer>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let (view, id) = view_of(scene, id)?;
        let hidden = || Failure::new(Status::NotFound, "the point has no place on the screen");
        given("pointer", pointer)?.write(Pointer::of(
            view.screen_point(id, [x, y]).ok_or_else(hidden)?,
        ));
        Ok(())
    })
}

/// A pointer's ray through a camera, from the near plane to the far one, with a unit direction.
/// HITLANE_STATUS_NOT_FOUND unless the scene has the camera, and its viewport holds the pointer.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_camera_pointer_ray(
    scene: Option<&Scene>,
    id: CameraId,
    pointer: Pointer,
    ray: Option<&mut MaybeUninit<Ray>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let found = view(scene)?.pointer_ray(camera_id(id)?, pointer.read()?);
        let unseen = || Failure::new(Status::NotFound, "the camera does not see the pointer");
        given("ray", ray)?.write(Ray::of(found.ok_or_else(unseen)?));
        Ok(())
    })
}

/// The way back: where a camera shows a point of the world, inside its viewport or not.
/// HITLANE_STATUS_NOT_FOUND unless the scene has the camera, and the point is past its near plane.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_camera_project(
    scene: Option<&Scene>,
    id: CameraId,
    x: f32,
    y: f32,
    z: f32,
    pointer: Option<&mut MaybeUninit<Pointer>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let found = view(scene)?.project(camera_id(id)?, [x, y, z]);
        let unseen = || Failure::new(Status::NotFound, "the camera does not see the point");
        given("pointer", pointer)?.write(Pointer::of(found.ok_or_else(unseen)?));
        Ok(())
    })
}
