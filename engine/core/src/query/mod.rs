//! The fast path. `plan` picks the route that a query takes, and `pipeline` runs the passes:
//! `candidates`, `containment`, `occlusion` and `sort`.

mod blockers;
pub(crate) mod candidates;
mod containment;
mod host;
pub(crate) mod occlusion;
mod parallel;
mod pipeline;
mod plan;
mod select;
pub(crate) mod sort;
mod walk;
mod worker;

use worker::Worker;

use crate::bvh::root_of;
use crate::grid::{Grid, GridCache, Lookup};
use crate::packed::{OVERLAYS, Packed};
use crate::simd::SimdLevel;
use crate::types::{Hit, Hits, NodeId, Pointer, Pointers, Ray, Take};
use crate::view::View;

/// The most pointers that go through the pipeline together. Their working set stays in the
/// first-level cache.
const GROUP: usize = crate::bvh::PACKET;

/// Asks a [`View`] what is under pointers. It holds the options and the scratch memory, so keep one
/// for each thread: once warm, it does not allocate.
///
/// Answers depend on the scene and the layer mask alone, never on the other options or the size of
/// a batch.
#[derive(Clone)]
#[non_exhaustive]
pub struct Query {
    /// A bit for each [`Graphic::layer`](crate::Graphic::layer) that can be hit. All are set at
    /// first.
    pub layers: u32,
    /// The instruction set to use; at first the widest there is.
    pub simd: SimdLevel,
    /// Lets batches of 32 pointers or more start a build of [the grid and the screen
    /// bins](View::build_grid), once they have done enough work to pay for it. The batch or the
    /// next commits do the building. Those indexes are all that a warm frame allocates for. On at
    /// first.
    pub may_build_grid: bool,
    /// Spreads large batches over the current rayon pool, with the `rayon` feature. On at first.
    pub parallel: bool,
    worker: Worker,
    area: select::AreaMemory,
    merger: host::Merger,
    #[cfg(feature = "rayon")]
    workers: Vec<Worker>,
}

/// What every part of a query reads.
#[derive(Clone, Copy)]
struct Context<'a> {
    packed: &'a Packed<'a>,
    grids: &'a GridCache,
    layers: u32,
    level: SimdLevel,
}

impl<'a> Context<'a> {
    #[inline(always)]
    fn lookup(&self, grid: &'a Grid) -> Lookup<'a> {
        Lookup {
            grid,
            packed: self.packed,
            layers: self.layers,
            level: self.level,
            losses: &self.grids.losses,
        }
    }

    #[inline]
    fn has_overlays(&self) -> bool {
        root_of(self.packed.screen_roots(), OVERLAYS).height > 0
    }
}

impl Default for Query {
    fn default() -> Self {
        Self::new()
    }
}

impl Query {
    /// A query with the default options. It allocates when first used.
    pub fn new() -> Self {
        Self {
            layers: u32::MAX,
            simd: SimdLevel::best(),
            may_build_grid: true,
            parallel: true,
            worker: Worker::default(),
            area: select::AreaMemory::default(),
            merger: host::Merger::default(),
            #[cfg(feature = "rayon")]
            workers: Vec::new(),
        }
    }

    /// The top hit under one pointer.
    #[inline]
    pub fn top(&mut self, view: &View<'_>, pointer: impl Into<Pointer>) -> Option<Hit> {
        self.top_under(view, &pointer.into())
    }

    /// The hits under one pointer, top first.
    #[inline]
    pub fn hits(&mut self, view: &View<'_>, pointer: impl Into<Pointer>, take: Take) -> &[Hit] {
        self.worker.hits(&self.context(view), &pointer.into(), take)
    }

    /// Replaces `out` with the hits under each pointer.
    #[inline]
    pub fn batch<'p>(
        &mut self,
        view: &View<'_>,
        pointers: impl Into<Pointers<'p>>,
        take: Take,
        out: &mut Hits,
    ) {
        self.batch_of(view, pointers.into(), take, out);
    }

    /// Replaces `out` with the top node under each pointer. This is the fastest way to ask about
    /// many.
    #[inline]
    pub fn top_ids<'p>(
        &mut self,
        view: &View<'_>,
        pointers: impl Into<Pointers<'p>>,
        out: &mut Vec<Option<NodeId>>,
    ) {
        self.top_ids_of(view, pointers.into(), out);
    }

    /// The hits along one world-space ray, top first.
    pub fn ray_hits(&mut self, view: &View<'_>, ray: Ray, take: Take) -> &[Hit] {
        self.worker.ray_hits(&self.context(view), &ray, take)
    }

    /// Replaces `out` with the hits along each world-space ray.
    pub fn rays(&mut self, view: &View<'_>, rays: &[Ray], take: Take, out: &mut Hits) {
        let cx = &self.context(view);
        self.fill_lists(rays.len(), out, |worker, start, most, out| {
            worker.rays(cx, &rays[start..rays.len().min(start + most)], take, out);
        });
    }

    // The generic methods hand over to these, so that the kernels are compiled here and not in the
    // caller's crate.

    fn top_under(&mut self, view: &View<'_>, pointer: &Pointer) -> Option<Hit> {
        self.worker.top(&self.context(view), pointer)
    }

    fn batch_of(&mut self, view: &View<'_>, pointers: Pointers<'_>, take: Take, out: &mut Hits) {
        let cx = &self.batch_context(view, pointers.len());
        self.fill_lists(pointers.len(), out, |worker, start, most, out| {
            worker.batch(cx, pointers.part(start, most), take, out);
        });
    }

    fn top_ids_of(
        &mut self,
        view: &View<'_>,
        pointers: Pointers<'_>,
        out: &mut Vec<Option<NodeId>>,
    ) {
        let cx = &self.batch_context(view, pointers.len());
        out.resize(pointers.len(), None);
        let only_lookups = cx.grids.grid().is_some_and(|grid| grid.is_complete);
        self.fill(out, only_lookups, |worker, start, out| {
            worker.top_ids(cx, pointers.part(start, out.len()), out);
        });
    }

    #[inline]
    fn context<'a>(&self, view: &'a View<'_>) -> Context<'a> {
        Context {
            packed: &view.packed,
            grids: view.grids,
            layers: self.layers,
            level: self.simd,
        }
    }

    fn batch_context<'a>(&self, view: &'a View<'_>, pointers: usize) -> Context<'a> {
        view.grids
            .note_batch(self.simd, &view.packed, pointers, self.may_build_grid);
        self.context(view)
    }
}

impl std::fmt::Debug for Query {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Query")
            .field("layers", &self.layers)
            .field("simd", &self.simd)
            .finish_non_exhaustive()
    }
}
