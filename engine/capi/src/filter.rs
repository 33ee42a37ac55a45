//! The host's own tests.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use crate::boundary::{NodeId, node_id};
use crate::query::Hit;
use crate::scene::{Scene, editing};
use crate::status::{Error, Status, call};

/// What a filter is asked about.
#[repr(C)]
pub struct Candidate {
    /// The hit on the filter's node or on one of its descendants.
    hit: Hit,
    /// The pointer in screen pixels. A world-space ray has none.
    at: [f32; 2],
    /// The pointer in the space of the filter's node, if it meets that node's plane.
    local: [f32; 2],
    has_at: bool,
    has_local: bool,
    reserved: [u32; 5],
}

/// Returns false to let the pointer through. It runs on any thread that queries, any number of times, and must give the
/// same answer each time. It must not edit the scene, use the running query, throw or jump out.
pub type Filter =
    Option<unsafe extern "C" fn(candidate: *const Candidate, context: *mut c_void) -> bool>;

/// Frees a filter's context. It runs on whichever thread lets go of the filter, and must not call hitlane.
pub type Release = Option<unsafe extern "C" fn(context: *mut c_void)>;

struct Context {
    pointer: *mut c_void,
    release: Release,
}

// SAFETY: it is only handed back to the host's functions, which the header says may run on any thread.
unsafe impl Send for Context {}
// SAFETY: as for `Send`.
unsafe impl Sync for Context {}

impl Context {
    /// A closure that named the field would capture the bare pointer.
    fn get(&self) -> *mut c_void {
        self.pointer
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: the host gave the two together, and nothing uses the pointer after this.
            unsafe { release(self.pointer) }
        }
    }
}

/// Sets the filter of a node and its descendants, or with NULL removes it. `context` is kept and passed to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_set_filter(
    scene: Option<&mut Scene>,
    id: NodeId,
    filter: Filter,
    context: *mut c_void,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    // SAFETY: its rules are the same.
    unsafe { hitlane_node_set_owned_filter(scene, id, filter, context, None, error) }
}

/// The same, and calls `release` once, when no commit or snapshot has the filter any more, or at once on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_node_set_owned_filter(
    scene: Option<&mut Scene>,
    id: NodeId,
    filter: Filter,
    context: *mut c_void,
    release: Release,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let context = Context {
            pointer: context,
            release,
        };
        let filter = filter.map(|accepts| {
            hitlane::Filter::new(move |asked| {
                let candidate = Candidate {
                    hit: Hit::of(&asked.hit),
                    at: asked.at.unwrap_or_default(),
                    local: asked.local.unwrap_or_default(),
                    has_at: asked.at.is_some(),
                    has_local: asked.local.is_some(),
                    reserved: [0; 5],
                };
                // SAFETY: the host gave the two together, for as long as the filter is set.
                unsafe { accepts(&candidate, context.get()) }
            })
        });
        Ok(editing(scene)?.edit(node_id(id)?, |node| node.filter = filter)?)
    })
}
