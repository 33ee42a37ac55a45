//! One thread's share of a query: it follows the plan, and holds the buffers that the routes reuse.

use super::pipeline::Pipeline;
use super::plan::{Route, plan};
use super::walk::Walk;
use super::{Context, GROUP};
use crate::grid::{Doubt, SWEEP, TileLists, TileSweep};
use crate::types::{Hit, Hits, NodeId, Pointer, Pointers, Ray, Take};

#[derive(Clone, Default)]
pub(super) struct Worker {
    pub(super) pipeline: Pipeline,
    walk: Walk,
    sweep: TileSweep,
    lists: TileLists,
    /// The answer to a query about one pointer or ray.
    answers: Hits,
    /// A group's hits on the overlays, while its cameras are asked.
    overlays: Hits,
}

impl Worker {
    #[inline]
    pub(super) fn top(&mut self, cx: &Context<'_>, pointer: &Pointer) -> Option<Hit> {
        match plan(cx, std::slice::from_ref(pointer).into(), Take::Top) {
            Route::Walk => self.walk.top(cx, pointer),
            route => self.top_by(cx, route, pointer),
        }
    }

    #[inline(never)]
    fn top_by(&mut self, cx: &Context<'_>, route: Route<'_>, pointer: &Pointer) -> Option<Hit> {
        match route {
            Route::TileWalk(grid) if !route.leaves_cameras(cx) => {
                let settle = &mut |it: &mut [Doubt]| self.pipeline.containment.settle(cx, it);
                let mut top = None;
                cx.lookup(grid)
                    .walk(pointer, Take::Top, settle, |hit| top = Some(hit));
                top
            }
            _ => self.stack(cx, pointer, Take::Top).first().copied(),
        }
    }

    pub(super) fn hits(&mut self, cx: &Context<'_>, pointer: &Pointer, take: Take) -> &[Hit] {
        // The top hit is usually solid, and much quicker to find than the whole stack.
        if take != Take::All
            && let top = self.top(cx, pointer)
            && top.is_none_or(|top| take.ends_at(&top))
        {
            self.answers.clear();
            self.answers.hits.extend(top);
            return &self.answers.hits;
        }
        self.stack(cx, pointer, take)
    }

    fn stack(&mut self, cx: &Context<'_>, pointer: &Pointer, take: Take) -> &[Hit] {
        self.answer(|worker, out| worker.batch(cx, std::slice::from_ref(pointer).into(), take, out))
    }

    pub(super) fn ray_hits(&mut self, cx: &Context<'_>, ray: &Ray, take: Take) -> &[Hit] {
        self.answer(|worker, out| worker.rays(cx, std::slice::from_ref(ray), take, out))
    }

    #[inline(always)]
    fn answer(&mut self, ask: impl FnOnce(&mut Self, &mut Hits)) -> &[Hit] {
        let mut answers = std::mem::take(&mut self.answers);
        answers.clear();
        ask(self, &mut answers);
        self.answers = answers;
        &self.answers.hits
    }

    /// Appends a list for each ray.
    pub(super) fn rays(&mut self, cx: &Context<'_>, rays: &[Ray], take: Take, out: &mut Hits) {
        for group in rays.chunks(GROUP) {
            self.pipeline.crossings.of_rays(cx, group);
            self.finish(cx, group.len(), take, out);
        }
    }

    /// Appends a list for each pointer.
    pub(super) fn batch(
        &mut self,
        cx: &Context<'_>,
        pointers: Pointers<'_>,
        take: Take,
        out: &mut Hits,
    ) {
        for part in pointers.chunks(SWEEP) {
            let route = plan(cx, part, take);
            if !route.leaves_cameras(cx) {
                self.follow(cx, route, part, take, out);
                continue;
            }
            let mut overlays = std::mem::take(&mut self.overlays);
            for group in part.chunks(GROUP) {
                overlays.clear();
                if cx.has_overlays() {
                    self.follow(cx, route, group, take, &mut overlays);
                }
                let wants_more = |nth| !overlays.get(nth).last().is_some_and(|it| take.ends_at(it));
                let wanted =
                    (0..group.len()).fold(0, |bits, nth| bits | u64::from(wants_more(nth)) << nth);
                if wanted != 0 {
                    self.pipeline.crossings.of_cameras(cx, group, wanted);
                    self.pipeline.run(cx, group.len(), take);
                }
                for nth in 0..group.len() {
                    out.hits.extend(overlays.get(nth).iter().copied());
                    if wanted >> nth & 1 == 1 {
                        self.pipeline.push_hits(cx, nth, take, &mut out.hits);
                    }
                    out.end_list();
                }
            }
            self.overlays = overlays;
        }
    }

    /// `out` is as long as `pointers`.
    pub(super) fn top_ids(
        &mut self,
        cx: &Context<'_>,
        pointers: Pointers<'_>,
        out: &mut [Option<NodeId>],
    ) {
        for (part, out) in pointers.chunks(SWEEP).zip(out.chunks_mut(SWEEP)) {
            if let route @ Route::TileSweep(grid) = plan(cx, part, Take::Top)
                && !route.leaves_cameras(cx)
            {
                let settle = &mut |it: &mut [Doubt]| self.pipeline.containment.settle(cx, it);
                self.sweep.top_ids(&cx.lookup(grid), part, settle, out);
                continue;
            }
            self.answer(|worker, hits| worker.batch(cx, part, Take::Top, hits));
            for (id, hits) in out.iter_mut().zip(self.answers.iter()) {
                *id = hits.first().map(|hit| hit.node);
            }
        }
    }

    /// Appends a list for each pointer, of the hits that `route` covers.
    fn follow(
        &mut self,
        cx: &Context<'_>,
        route: Route<'_>,
        pointers: Pointers<'_>,
        take: Take,
        out: &mut Hits,
    ) {
        let first = pointers.get(0);
        let settle = &mut |it: &mut [Doubt]| self.pipeline.containment.settle(cx, it);
        match route {
            Route::Pipeline => {
                for group in pointers.chunks(GROUP) {
                    self.pipeline.crossings.of_overlays(cx, group);
                    self.finish(cx, group.len(), take, out);
                }
            }
            Route::Walk if take == Take::Top => {
                out.hits.extend(self.walk.top(cx, &first));
                out.end_list();
            }
            Route::Walk => {
                let start = out.hits.len();
                out.hits.extend(self.walk.all(cx, &first));
                out.hits.truncate(start + take.count(&out.hits[start..]));
                out.end_list();
            }
            Route::TileWalk(grid) => {
                for pointer in pointers.iter() {
                    cx.lookup(grid)
                        .walk(&pointer, take, settle, |hit| out.hits.push(hit));
                    out.end_list();
                }
            }
            Route::TileSweep(grid) => self
                .sweep
                .push_tops(&cx.lookup(grid), pointers, settle, out),
            Route::TileLists(grid) => self.lists.push_all(&cx.lookup(grid), pointers, settle, out),
        }
    }

    /// Runs the pipeline from the crossings on, and appends a list for each pointer.
    fn finish(&mut self, cx: &Context<'_>, pointers: usize, take: Take, out: &mut Hits) {
        self.pipeline.run(cx, pointers, take);
        for nth in 0..pointers {
            self.pipeline.push_hits(cx, nth, take, &mut out.hits);
            out.end_list();
        }
    }
}
