//! Blockers as answers: the nearest under a pointer or along a ray.

use super::candidates::ViewRay;
use super::pipeline::Pipeline;
use super::{GROUP, Query};
use crate::geometry::{PackedCamera, ProjectedPointer};
use crate::types::{BlockerHit, Pointer, Pointers, Ray};
use crate::view::View;

impl Query {
    /// The nearest blocker under a pointer, through the first of the highest cameras whose
    /// viewports hold it. `layers` has a bit for each [`Blocker::layer`](crate::Blocker::layer)
    /// that counts. The far plane and [`Pointer::blocked_at`] end the search, and graphics play no
    /// part.
    pub fn blocker(
        &mut self,
        view: &View<'_>,
        pointer: impl Into<Pointer>,
        layers: u32,
    ) -> Option<BlockerHit> {
        let (mut out, pointer) = ([None], pointer.into());
        self.cast(view, layers, &mut out, |_| aim(view, &pointer));
        out[0]
    }

    /// As [`blocker`](Self::blocker), along a world-space ray.
    pub fn ray_blocker(&mut self, view: &View<'_>, ray: Ray, layers: u32) -> Option<BlockerHit> {
        let mut out = [None];
        self.cast(view, layers, &mut out, |_| ProjectedPointer::of_ray(&ray));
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
        self.cast(view, layers, out, |nth| aim(view, &pointers.get(nth)));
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
        self.cast(view, layers, out, |nth| {
            ProjectedPointer::of_ray(&rays[nth])
        });
    }

    /// `aim` gives the ray for each place in `out`.
    fn cast(
        &mut self,
        view: &View<'_>,
        layers: u32,
        out: &mut [Option<BlockerHit>],
        aim: impl Fn(usize) -> Option<ProjectedPointer> + Sync,
    ) {
        let cx = &self.context(view);
        self.fill(out, false, |worker, start, out| {
            let Pipeline {
                crossings,
                occlusion,
                ..
            } = &mut worker.pipeline;
            for (start, out) in (start..).step_by(GROUP).zip(out.chunks_mut(GROUP)) {
                let group = (start..start + out.len()).map(&aim);
                crossings.view_rays.clear();
                crossings.view_rays.extend(ViewRay::of_group(group));
                occlusion.nearest(cx, &crossings.view_rays, layers, out);
            }
        });
    }
}

/// A pointer's ray through the highest camera that sees it.
#[inline]
fn aim(view: &View<'_>, pointer: &Pointer) -> Option<ProjectedPointer> {
    PackedCamera::highest_over(view.packed.cameras(), pointer)?.project_pointer(pointer)
}
