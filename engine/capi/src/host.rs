//! Hits from a host's own raycaster, put in order with the scene's.

use std::mem::MaybeUninit;

use crate::abi;
use crate::boundary::{Buffer, array, given};
use crate::query::{Hit, Pointer, Query, Ray, Take, read_take};
use crate::scene::{Scene, view};
use crate::status::{Error, Status, call};

/// What your own raycaster has found. It sorts as a graphic alone on a world canvas that comes
/// after the scene's.
#[derive(Default)]
#[repr(C)]
pub struct HostHit {
    /// From the camera's near plane, or from a ray's origin.
    distance: f32,
    camera_depth: f32,
    sorting_layer: i32,
    sorting_order: i32,
    pass_through: bool,
}

/// One place in an order of the scene's hits and yours.
#[derive(Default)]
#[repr(C)]
pub struct Merged {
    /// A graphic of the scene, unless its `node` is 0.
    hit: Hit,
    /// Then it is the HitlaneHostHit at this index.
    host_index: usize,
}

impl HostHit {
    pub(crate) fn of(hit: hitlane::HostHit) -> Self {
        Self {
            distance: hit.distance,
            camera_depth: hit.camera_depth,
            sorting_layer: hit.sorting_layer,
            sorting_order: hit.sorting_order,
            pass_through: hit.pass_through,
        }
    }

    pub(crate) fn read(&self) -> hitlane::HostHit {
        hitlane::HostHit::new(self.distance)
            .with_camera_depth(self.camera_depth)
            .with_sorting_layer(self.sorting_layer)
            .with_sorting_order(self.sorting_order)
            .with_pass_through(self.pass_through)
    }
}

impl Merged {
    fn of(merged: &hitlane::Merged) -> Self {
        match merged {
            hitlane::Merged::Graphic(hit) => Self {
                hit: Hit::of(hit),
                ..Self::default()
            },
            &hitlane::Merged::Host(host_index) => Self {
                host_index,
                ..Self::default()
            },
        }
    }
}

/// A solid hit whose camera depth, sorting layer and sorting order are 0.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_host_hit_default(distance: f32, abi: u32) -> HostHit {
    abi::require(abi);
    HostHit {
        distance,
        ..HostHit::default()
    }
}

/// Lists the hits under a pointer and your own in one order, top first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_query_hits_with(
    query: Option<&mut Query>,
    scene: Option<&Scene>,
    pointer: Pointer,
    host_hits: *const HostHit,
    host_hit_count: usize,
    take: MaybeUninit<Take>,
    merged: *mut Merged,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let query = given("query", query)?;
        query.host_hits.clear();
        // SAFETY: the header's rule for pointers.
        let own = unsafe { array("host_hits", host_hits, host_hit_count) }?;
        query.host_hits.extend(own.iter().map(HostHit::read));
        let stack = query.core.hits_with(
            &view(scene)?,
            pointer.read()?,
            &query.host_hits,
            read_take(take)?,
        );
        // SAFETY: likewise.
        unsafe { Buffer::new("merged", merged, capacity) }?
            .fill(count, stack.iter().map(Merged::of))
    })
}

/// The same along a ray.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_query_ray_hits_with(
    query: Option<&mut Query>,
    scene: Option<&Scene>,
    ray: Option<&Ray>,
    host_hits: *const HostHit,
    host_hit_count: usize,
    take: MaybeUninit<Take>,
    merged: *mut Merged,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let (query, ray) = (given("query", query)?, given("ray", ray)?.read()?);
        query.host_hits.clear();
        // SAFETY: the header's rule for pointers.
        let own = unsafe { array("host_hits", host_hits, host_hit_count) }?;
        query.host_hits.extend(own.iter().map(HostHit::read));
        let stack =
            query
                .core
                .ray_hits_with(&view(scene)?, ray, &query.host_hits, read_take(take)?);
        // SAFETY: likewise.
        unsafe { Buffer::new("merged", merged, capacity) }?
            .fill(count, stack.iter().map(Merged::of))
    })
}
