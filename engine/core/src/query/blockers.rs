//! Blockers as answers: the nearest under a pointer or along a ray.

use super::pipeline::Pipeline;
use super::{Context, GROUP, Query};
use crate::types::{BlockerHit, Pointer, Pointers, Ray};
use crate::view::View;

#[derive(Clone, Copy)]
enum Aims<'a> {
    Pointers(Pointers<'a>),
    Rays(&'a [Ray]),
}

impl Query {
    /// The nearest blocker under a pointer, through the first of the highest cameras whose viewports
    /// hold it. `layers` has a bit for each [`Blocker::layer`](crate::Blocker::layer) that counts.
    /// The far plane and [`Pointer::blocked_at`] end the search, and graphics play no part.
    pub fn blocker(
        &mut self,
        view: &View<'_>,
        pointer: impl Into<Pointer>,
        layers: u32,
    ) -> Option<BlockerHit> {
        let mut out = [None];
        self.cast(
            view,
            Aims::Pointers((&[pointer.into()]).into()),
            layers,
            &mut out,
        );
        out[0]
    }

    /// As [`blocker`](Self::blocker), along a world-space ray.
    pub fn ray_blocker(&mut self, view: &View<'_>, ray: Ray, layers: u32) -> Option<BlockerHit> {
        let mut out = [None];
        self.cast(view, Aims::Rays(&[ray]), layers, &mut out);
        out[0]
    }

    /// Replaces `out` with the nearest [`blocker`](Self::blocker) under each pointer.
    pub fn blockers<'p>(
        &mut self,
        view: &View<'_>,
        pointers: impl Into<Pointers<'p>>,
        layers: u32,
        out: &mut Vec<Option<BlockerHit>>,
    ) {
        let pointers = pointers.into();
        out.resize(pointers.len(), None);
        self.cast(view, Aims::Pointers(pointers), layers, out);
    }

    /// Replaces `out` with the nearest [`blocker`](Self::blocker) along each world-space ray.
    pub fn ray_blockers(
        &mut self,
        view: &View<'_>,
        rays: &[Ray],
        layers: u32,
        out: &mut Vec<Option<BlockerHit>>,
    ) {
        out.resize(rays.len(), None);
        self.cast(view, Aims::Rays(rays), layers, out);
    }

    fn cast(
        &mut self,
        view: &View<'_>,
        aims: Aims<'_>,
        layers: u32,
        out: &mut [Option<BlockerHit>],
    ) {
        let cx = &self.context(view);
        #[cfg(feature = "rayon")]
        if let Some(share) = self.share(out.len(), false) {
            return self.workers.fill(share, out, |worker, start, out| {
                cast_from(cx, &mut worker.pipeline, aims, start, layers, out);
            });
        }
        cast_from(cx, &mut self.worker.pipeline, aims, 0, layers, out);
    }
}

/// Fills `out` with the answers from `start` on.
fn cast_from(
    cx: &Context<'_>,
    pipeline: &mut Pipeline,
    aims: Aims<'_>,
    start: usize,
    layers: u32,
    out: &mut [Option<BlockerHit>],
) {
    for (start, out) in (start..).step_by(GROUP).zip(out.chunks_mut(GROUP)) {
        let crossings = &mut pipeline.crossings;
        match aims {
            Aims::Pointers(pointers) => crossings.aim_pointers(cx, pointers.part(start, out.len())),
            Aims::Rays(rays) => crossings.aim_rays(&rays[start..][..out.len()]),
        }
        pipeline
            .occlusion
            .nearest(cx, &crossings.view_rays, layers, out);
    }
}
