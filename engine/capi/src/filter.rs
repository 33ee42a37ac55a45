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

struct Context(*mut c_void);

// SAFETY: it is only handed back to the filter, which the header says may run on any thread.
unsafe impl Send for Context {}
// SAFETY: as for `Send`.
unsafe impl Sync for Context {}

impl Context {
    /// A closure that named the field would capture the bare pointer.
    fn get(&self) -> *mut c_void {
        self.0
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
    call(error, || {
        let context = Context(context);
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
