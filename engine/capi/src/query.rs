//! Asking what is under pointers and along rays.

use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;

use crate::abi;
use crate::boundary::{Buffer, NodeId, array, converts, from_default, given, known, node_bits};
use crate::scene::{Scene, view};
use crate::status::{Error, Result, Status, call};

/// Options and reusable memory for queries on any scene. Each thread needs its own.
#[derive(Default)]
pub struct Query {
    pub(crate) core: hitlane::Query,
    pub(crate) pointers: Vec<hitlane::Pointer>,
    pub(crate) rays: Vec<hitlane::Ray>,
    hits: hitlane::Hits,
    ids: Vec<Option<hitlane::NodeId>>,
    pub(crate) host_hits: Vec<hitlane::HostHit>,
    pub(crate) blockers: Vec<Option<hitlane::BlockerHit>>,
    pub(crate) records: Vec<Option<hitlane::RecordHit>>,
}

/// A point on a display. One that is not finite hits nothing.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Pointer {
    /// In physical pixels.
    at: [f32; 2],
    display: u32,
    /// Where your own physics stops the pointer's ray. Hits on camera and world canvases must be
    /// nearer.
    blocked_at: f32,
    initialized: bool,
}

/// A ray in the world, from an XR controller or a gaze. It meets camera and world canvases.
#[derive(PartialEq)]
#[repr(C)]
pub struct Ray {
    origin: [f32; 3],
    /// Of any length but 0.
    direction: [f32; 3],
    max_distance: f32,
    initialized: bool,
}

/// A graphic under a pointer.
#[derive(Default)]
#[repr(C)]
pub struct Hit {
    node: NodeId,
    /// That node's `user`.
    user: u64,
    /// The point in the node's own space.
    local: [f32; 2],
    /// Along the ray from the near plane; 0 on an overlay.
    distance: f32,
    pass_through: bool,
}

/// How much of the stack under a pointer to return, top first.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
#[allow(dead_code, reason = "C callers make the values")]
pub enum Take {
    Top,
    /// Down to and including the first hit that is not `pass_through`.
    ToSolid,
    All,
}
converts!(Take => hitlane::Take: Top ToSolid All);

pub(crate) fn read_take(take: MaybeUninit<Take>) -> Result<hitlane::Take> {
    Ok(known("take", take)?.into())
}

impl Pointer {
    pub(crate) fn read(&self) -> Result<hitlane::Pointer> {
        from_default("pointer", self.initialized)?;
        Ok(hitlane::Pointer::new(self.at)
            .with_display(self.display)
            .with_blocked_at(self.blocked_at))
    }

    pub(crate) fn of(pointer: hitlane::Pointer) -> Self {
        Self {
            at: pointer.at,
            display: pointer.display,
            blocked_at: pointer.blocked_at,
            initialized: true,
        }
    }
}

impl Ray {
    pub(crate) fn read(&self) -> Result<hitlane::Ray> {
        from_default("ray", self.initialized)?;
        Ok(hitlane::Ray::new(self.origin, self.direction).with_max_distance(self.max_distance))
    }

    pub(crate) fn of(ray: hitlane::Ray) -> Self {
        Self {
            origin: ray.origin,
            direction: ray.direction,
            max_distance: ray.max_distance,
            initialized: true,
        }
    }
}

impl Hit {
    pub(crate) fn of(hit: &hitlane::Hit) -> Self {
        Self {
            node: hit.node.to_bits(),
            user: hit.user,
            local: hit.local,
            distance: hit.distance,
            pass_through: hit.pass_through,
        }
    }
}

/// An unblocked pointer on display 0.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_pointer_default(x: f32, y: f32, abi: u32) -> Pointer {
    abi::require(abi);
    Pointer::of(hitlane::Pointer::new([x, y]))
}

/// An endless ray from the origin along +z.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ray_default(abi: u32) -> Ray {
    abi::require(abi);
    Ray::of(hitlane::Ray::new([0.0; 3], [0.0, 0.0, 1.0]))
}

/// Makes a query for every layer, with the best SIMD level of this processor.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_query_new() -> Box<Query> {
    let mut query = Box::<Query>::default();
    // The header promises to start no thread. Hosts split large batches over threads of their own.
    query.core.parallel = false;
    query
}

/// Frees a query. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_query_free(query: Option<Box<Query>>) {
    drop(query);
}

/// Limits hits to the graphics whose layer has its bit set.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_query_set_layers(
    query: Option<&mut Query>,
    layers: u32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        given("query", query).map(|query| query.core.layers = layers)
    })
}

/// Allows or forbids building the scene's tile grid, which is the one allocation that a warm batch
/// may make.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_query_set_may_build_grid(
    query: Option<&mut Query>,
    may_build_grid: bool,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        given("query", query).map(|query| query.core.may_build_grid = may_build_grid)
    })
}

/// The top hit under a pointer. Its `node` is 0 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_query_top(
    query: Option<&mut Query>,
    scene: Option<&Scene>,
    pointer: Pointer,
    hit: Option<&mut MaybeUninit<Hit>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let top = given("query", query)?
            .core
            .top(&view(scene)?, pointer.read()?);
        given("hit", hit)?.write(top.as_ref().map(Hit::of).unwrap_or_default());
        Ok(())
    })
}

/// Lists the hits under a pointer, top first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_query_hits(
    query: Option<&mut Query>,
    scene: Option<&Scene>,
    pointer: Pointer,
    take: MaybeUninit<Take>,
    hits: *mut Hit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let stack =
            given("query", query)?
                .core
                .hits(&view(scene)?, pointer.read()?, read_take(take)?);
        // SAFETY: the header's rule for pointers.
        unsafe { Buffer::new("hits", hits, capacity) }?.fill(count, stack.iter().map(Hit::of))
    })
}

/// Lists the hits along a ray, top first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_query_ray_hits(
    query: Option<&mut Query>,
    scene: Option<&Scene>,
    ray: Option<&Ray>,
    take: MaybeUninit<Take>,
    hits: *mut Hit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let (query, ray) = (given("query", query)?, given("ray", ray)?.read()?);
        let stack = query.core.ray_hits(&view(scene)?, ray, read_take(take)?);
        // SAFETY: the header's rule for pointers.
        unsafe { Buffer::new("hits", hits, capacity) }?.fill(count, stack.iter().map(Hit::of))
    })
}

/// Lists the hits of many pointers, one stack after another. `ends` gets, for each pointer, the
/// index after its last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_query_batch(
    query: Option<&mut Query>,
    scene: Option<&Scene>,
    pointers: *const Pointer,
    pointer_count: usize,
    take: MaybeUninit<Take>,
    ends: *mut usize,
    hits: *mut Hit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let query = given("query", query)?;
        read_all(
            // SAFETY: the header's rule for pointers.
            unsafe { array("pointers", pointers, pointer_count) }?,
            Pointer::read,
            &mut query.pointers,
        )?;
        query.core.batch(
            &view(scene)?,
            &query.pointers,
            read_take(take)?,
            &mut query.hits,
        );
        // SAFETY: likewise.
        unsafe {
            write_batch(
                &query.hits,
                ends,
                Buffer::new("hits", hits, capacity)?,
                count,
            )
        }
    })
}

/// As `hitlane_query_batch`, for rays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_query_rays(
    query: Option<&mut Query>,
    scene: Option<&Scene>,
    rays: *const Ray,
    ray_count: usize,
    take: MaybeUninit<Take>,
    ends: *mut usize,
    hits: *mut Hit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let query = given("query", query)?;
        read_all(
            // SAFETY: the header's rule for pointers.
            unsafe { array("rays", rays, ray_count) }?,
            Ray::read,
            &mut query.rays,
        )?;
        query.core.rays(
            &view(scene)?,
            &query.rays,
            read_take(take)?,
            &mut query.hits,
        );
        // SAFETY: likewise.
        unsafe {
            write_batch(
                &query.hits,
                ends,
                Buffer::new("hits", hits, capacity)?,
                count,
            )
        }
    })
}

/// The fastest batch: the top node, or 0, at each of `count` points on display 0. `points` has an x
/// and a y for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_query_top_ids(
    query: Option<&mut Query>,
    scene: Option<&Scene>,
    points: *const f32,
    count: usize,
    nodes: *mut NodeId,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let query = given("query", query)?;
        // SAFETY: the header's rule for pointers.
        let (points, mut nodes) = unsafe {
            (
                array("points", points.cast::<[f32; 2]>(), count)?,
                Buffer::new("nodes", nodes, count)?,
            )
        };
        query.core.top_ids(&view(scene)?, points, &mut query.ids);
        nodes.write(query.ids.iter().copied().map(node_bits));
        Ok(())
    })
}

pub(crate) fn read_all<T, U>(
    items: &[T],
    read: impl Fn(&T) -> Result<U>,
    out: &mut Vec<U>,
) -> Result {
    out.clear();
    items
        .iter()
        .try_for_each(|item| read(item).map(|item| out.push(item)))
}

/// # Safety
///
/// `ends` must follow the header's rule for pointers, with room for a value for each stack.
unsafe fn write_batch(
    stacks: &hitlane::Hits,
    ends: *mut usize,
    hits: Buffer<'_, Hit>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Result {
    // SAFETY: the caller promises it.
    unsafe { Buffer::new("ends", ends, stacks.len()) }?.write(stacks.iter().scan(
        0,
        |end, stack| {
            *end += stack.len();
            Some(*end)
        },
    ));
    hits.fill(count, stacks.iter().flatten().map(Hit::of))
}
