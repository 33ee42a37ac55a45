//! Blockers as answers.

use std::mem::MaybeUninit;

use crate::boundary::{BlockerId, Buffer, array, given};
use crate::host::HostHit;
use crate::query::{Pointer, Query, Ray, read_all};
use crate::scene::{Scene, view};
use crate::status::{Error, Status, call};

/// The nearest blocker under a pointer or along a ray.
#[derive(Default)]
#[repr(C)]
pub struct BlockerHit {
    /// 0 if there is none.
    blocker: BlockerId,
    /// That blocker's `user`.
    user: u64,
    /// From the camera's near plane, or from a ray's origin.
    distance: f32,
    /// In the world.
    point: [f32; 3],
    /// Of unit length, on the side that the ray comes from.
    normal: [f32; 3],
    has_triangle: bool,
    /// On a mesh, an index into its triangles.
    triangle: u32,
    /// The weights of that triangle's second and third vertices.
    barycentric: [f32; 2],
    /// The same hit, to sort with graphics or to give to the event system.
    host_hit: HostHit,
}

impl BlockerHit {
    fn of(hit: &Option<hitlane::BlockerHit>) -> Self {
        hit.map_or_else(Self::default, |hit| Self {
            blocker: hit.blocker.to_bits(),
            user: hit.user,
            distance: hit.distance,
            point: hit.point,
            normal: hit.normal,
            has_triangle: hit.triangle.is_some(),
            triangle: hit.triangle.unwrap_or(0),
            barycentric: hit.barycentric,
            host_hit: HostHit::of(hit.into()),
        })
    }
}

/// Writes the nearest blocker under each of `count` pointers, through the highest camera whose
/// viewport holds it. `layers` has a bit for each blocker layer that counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_query_blockers(
    query: Option<&mut Query>,
    scene: Option<&Scene>,
    pointers: *const Pointer,
    hits: *mut BlockerHit,
    count: usize,
    layers: u32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let query = given("query", query)?;
        // SAFETY: the header's rule for pointers.
        let (pointers, mut hits) = unsafe {
            (
                array("pointers", pointers, count)?,
                Buffer::new("hits", hits, count)?,
            )
        };
        read_all(pointers, Pointer::read, &mut query.pointers)?;
        query
            .core
            .blockers(&view(scene)?, &query.pointers, layers, &mut query.blockers);
        hits.write(query.blockers.iter().map(BlockerHit::of));
        Ok(())
    })
}

/// The same along each of `count` rays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_query_ray_blockers(
    query: Option<&mut Query>,
    scene: Option<&Scene>,
    rays: *const Ray,
    hits: *mut BlockerHit,
    count: usize,
    layers: u32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let query = given("query", query)?;
        // SAFETY: the header's rule for pointers.
        let (rays, mut hits) = unsafe {
            (
                array("rays", rays, count)?,
                Buffer::new("hits", hits, count)?,
            )
        };
        read_all(rays, Ray::read, &mut query.rays)?;
        query
            .core
            .ray_blockers(&view(scene)?, &query.rays, layers, &mut query.blockers);
        hits.write(query.blockers.iter().map(BlockerHit::of));
        Ok(())
    })
}
