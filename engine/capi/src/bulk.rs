//! Adding many nodes, and editing one field of many: all of them or, on an error, none.

use std::mem::MaybeUninit;

use crate::boundary::{Buffer, NodeId, array, given, node_id};
use crate::edit::{Place, read_place};
use crate::node::Node;
use crate::query::read_all;
use crate::scene::{Editable, Scene, editable_mut, editing};
use crate::status::{Error, Result, Status, call};
use crate::transform::Transform;

/// # Safety
///
/// `ids` and `values` must follow the header's rule for pointers, with `count` items each.
unsafe fn columns<'a, T>(
    ids: *const NodeId,
    name: &'static str,
    values: *const T,
    count: usize,
) -> Result<(&'a [hitlane::NodeId], &'a [T])> {
    // SAFETY: the caller promises it.
    let bits = unsafe { array("ids", ids, count) }?;
    bits.iter().try_for_each(|&bits| node_id(bits).map(drop))?;
    // SAFETY: a handle is a transparent `NonZeroU64`, and none of these is 0.
    let ids = unsafe { array("ids", ids.cast(), count) }?;
    // SAFETY: the caller promises it.
    Ok((ids, unsafe { array(name, values, count) }?))
}

fn set_transforms<T>(
    scene: Option<&mut Scene>,
    (ids, values): (&[hitlane::NodeId], &[T]),
    read: impl Fn(&T) -> Result<hitlane::Transform>,
) -> Result {
    let Editable {
        document,
        transforms,
        ..
    } = editable_mut(scene)?;
    read_all(values, read, transforms)?;
    Ok(document.scene.set_transforms(ids, transforms)?)
}

/// Adds `count` siblings at a place, in their order: all of them or none. An error names the index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_add_all(
    scene: Option<&mut Scene>,
    place: MaybeUninit<Place>,
    anchor: NodeId,
    nodes: *const Node,
    ids: *mut NodeId,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let (nodes, mut ids) = unsafe {
            (
                array("nodes", nodes, count)?,
                Buffer::new("ids", ids, count)?,
            )
        };
        let read = |(index, node): (usize, &Node)| {
            // SAFETY: likewise.
            unsafe { node.read() }.map_err(|it| it.within(format_args!("node {index} of the list")))
        };
        let nodes = nodes
            .iter()
            .enumerate()
            .map(read)
            .collect::<Result<Vec<_>>>()?;
        let mut added = Vec::new();
        editing(scene)?.add_all(read_place(place, anchor)?, &nodes, &mut added)?;
        ids.write(added.iter().map(|id| id.to_bits()));
        Ok(())
    })
}

/// The same for `count` copies of one node, which is the fastest way to build. `positions` and
/// `sizes` have two numbers for each, and `users` one; `users` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_add_copies(
    scene: Option<&mut Scene>,
    place: MaybeUninit<Place>,
    anchor: NodeId,
    like: Option<&Node>,
    positions: *const f32,
    sizes: *const f32,
    users: *const u64,
    ids: *mut NodeId,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let (like, positions, sizes, users, mut ids) = unsafe {
            (
                given("like", like)?.read()?,
                array("positions", positions.cast::<[f32; 2]>(), count)?,
                array("sizes", sizes.cast::<[f32; 2]>(), count)?,
                array("users", users, if users.is_null() { 0 } else { count })?,
                Buffer::new("ids", ids, count)?,
            )
        };
        let copies = (0..count).map(|index| {
            let mut node = like.clone();
            let (hitlane::Transform::Parts { position, .. }
            | hitlane::Transform::Matrix([.., position])) = &mut node.transform;
            position[..2].copy_from_slice(&positions[index]);
            node.size = sizes[index];
            node.user = users.get(index).copied().unwrap_or(like.user);
            node
        });
        let mut added = Vec::new();
        editing(scene)?.add_all(read_place(place, anchor)?, copies, &mut added)?;
        ids.write(added.iter().map(|id| id.to_bits()));
        Ok(())
    })
}

/// Moves `count` nodes, all of them or none. `positions` has an x and a y for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_set_positions(
    scene: Option<&mut Scene>,
    ids: *const NodeId,
    positions: *const f32,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let (ids, positions) = unsafe { columns(ids, "positions", positions.cast(), count) }?;
        Ok(editing(scene)?.set_positions(ids, positions)?)
    })
}

/// Resizes `count` nodes, all of them or none. `sizes` has a width and a height for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_set_sizes(
    scene: Option<&mut Scene>,
    ids: *const NodeId,
    sizes: *const f32,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let (ids, sizes) = unsafe { columns(ids, "sizes", sizes.cast(), count) }?;
        Ok(editing(scene)?.set_sizes(ids, sizes)?)
    })
}

/// Replaces the transforms of `count` nodes, all of them or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_set_transforms(
    scene: Option<&mut Scene>,
    ids: *const NodeId,
    transforms: *const Transform,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let columns = unsafe { columns(ids, "transforms", transforms, count) }?;
        set_transforms(scene, columns, Transform::read)
    })
}

/// The same with flat matrices. `matrices` has a to f for each node, for x' = ax + cy + e and y' =
/// bx + dy + f.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_set_matrices(
    scene: Option<&mut Scene>,
    ids: *const NodeId,
    matrices: *const f32,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let columns = unsafe { columns(ids, "matrices", matrices.cast(), count) }?;
        set_transforms(scene, columns, |&matrix| {
            Ok(hitlane::Transform::affine(matrix))
        })
    })
}

/// Shows or hides `count` nodes, all of them or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_set_active_flags(
    scene: Option<&mut Scene>,
    ids: *const NodeId,
    flags: *const bool,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let (ids, flags) = unsafe { columns(ids, "flags", flags, count) }?;
        Ok(editing(scene)?.set_active_flags(ids, flags)?)
    })
}

/// Sets the depth of the graphics of `count` nodes, all of them or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_set_depths(
    scene: Option<&mut Scene>,
    ids: *const NodeId,
    depths: *const i32,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let (ids, depths) = unsafe { columns(ids, "depths", depths, count) }?;
        Ok(editing(scene)?.set_depths(ids, depths)?)
    })
}
