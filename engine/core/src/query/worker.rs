//! One thread's share of a query: it follows the plan, and holds the buffers that the paths reuse.

use super::Context;
use super::bvh_walk::BvhWalk;
use super::passes::{GROUP, Passes};
use super::plan::{Path, plan};
use super::tiles::{self, SWEEP, TileLists, TileSweep};
use crate::simd::dispatch;
use crate::types::{Hit, Hits, NodeId, Pointer, Pointers, Ray, Take};

#[derive(Clone, Default)]
pub(super) struct Worker {
    paths: Paths,
    /// The answer to a query about one pointer or ray.
    answers: Hits,
    /// A group's hits on the overlays, while its cameras are asked.
    overlays: Hits,
    /// The top of the last whole stack let its pointer through, so the next is likely to.
    has_passed_through: bool,
}

#[derive(Clone, Default)]
struct Paths {
    passes: Passes,
    bvh_walk: BvhWalk,
    sweep: TileSweep,
    lists: TileLists,
}

impl Worker {
    #[inline]
    pub(super) fn top(&mut self, cx: &Context<'_>, pointer: &Pointer) -> Option<Hit> {
        match plan(cx, 1, Take::Top) {
            Path::BvhWalk => self.paths.bvh_walk.top(cx, pointer),
            path @ Path::TileWalk(grid) if !path.leaves_cameras(cx) => {
                let mut top = None;
                dispatch!(cx.level.0, simd => tiles::walk(simd, cx, grid, pointer, Take::Top, |hit| top = Some(hit)));
                top
            }
            _ => self.stack(cx, pointer, Take::Top).first().copied(),
        }
    }

    pub(super) fn hits(&mut self, cx: &Context<'_>, pointer: &Pointer, take: Take) -> &[Hit] {
        // The top hit is usually solid, and much quicker to find than the whole stack.
        if (take == Take::Top || (take == Take::ToSolid && !self.has_passed_through))
            && let top = self.top(cx, pointer)
            && top.is_none_or(|top| take.ends_at(&top))
        {
            self.answers.clear();
            self.answers.hits.extend(top);
            return &self.answers.hits;
        }
        self.stack(cx, pointer, take);
        let hits = &self.answers.hits;
        self.has_passed_through = hits.first().is_some_and(|top| top.pass_through);
        hits
    }

    fn stack(&mut self, cx: &Context<'_>, pointer: &Pointer, take: Take) -> &[Hit] {
        self.answers.clear();
        self.paths.answer(
            cx,
            std::slice::from_ref(pointer).into(),
            take,
            &mut self.overlays,
            &mut self.answers,
        );
        &self.answers.hits
    }

    pub(super) fn ray_hits(&mut self, cx: &Context<'_>, ray: &Ray, take: Take) -> &[Hit] {
        self.answers.clear();
        self.paths
            .answer_rays(cx, std::slice::from_ref(ray), take, &mut self.answers);
        &self.answers.hits
    }

    /// Appends a list for each pointer.
    pub(super) fn batch(
        &mut self,
        cx: &Context<'_>,
        pointers: Pointers<'_>,
        take: Take,
        out: &mut Hits,
    ) {
        self.paths
            .answer(cx, pointers, take, &mut self.overlays, out);
    }

    /// Appends a list for each ray.
    pub(super) fn rays(&mut self, cx: &Context<'_>, rays: &[Ray], take: Take, out: &mut Hits) {
        self.paths.answer_rays(cx, rays, take, out);
    }

    /// `out` is as long as `pointers`.
    pub(super) fn top_ids(
        &mut self,
        cx: &Context<'_>,
        pointers: Pointers<'_>,
        out: &mut [Option<NodeId>],
    ) {
        let path = plan(cx, pointers.len(), Take::Top);
        let Paths { passes, sweep, .. } = &mut self.paths;
        match path {
            Path::TileSweep(grid) => {
                for (start, out) in (0..).step_by(SWEEP).zip(out.chunks_mut(SWEEP)) {
                    sweep.top_ids(cx, grid, pointers.part(start, SWEEP), out);
                }
            }
            Path::Passes if !cx.has_overlays() => out.fill(None),
            Path::Passes => {
                for (start, out) in (0..).step_by(GROUP).zip(out.chunks_mut(GROUP)) {
                    passes
                        .crossings
                        .of_overlays(cx, pointers.part(start, GROUP));
                    passes.run(cx, out.len(), Take::Top);
                    out.iter_mut()
                        .enumerate()
                        .for_each(|(nth, id)| *id = passes.top_id(cx, nth));
                }
            }
            _ => {
                let top_id = |nth| Some(self.top(cx, &pointers.get(nth))?.node);
                return out
                    .iter_mut()
                    .zip((0..).map(top_id))
                    .for_each(|(id, top)| *id = top);
            }
        }
        if path.leaves_cameras(cx) {
            for (start, out) in (0..).step_by(GROUP).zip(out.chunks_mut(GROUP)) {
                let wanted = (0..)
                    .zip(&*out)
                    .fold(0, |bits, (nth, id)| bits | u64::from(id.is_none()) << nth);
                if wanted != 0 {
                    passes
                        .crossings
                        .of_cameras(cx, pointers.part(start, GROUP), wanted);
                    passes.run(cx, out.len(), Take::Top);
                    out.iter_mut()
                        .enumerate()
                        .for_each(|(nth, id)| *id = id.or(passes.top_id(cx, nth)));
                }
            }
        }
    }
}

impl Paths {
    fn answer(
        &mut self,
        cx: &Context<'_>,
        pointers: Pointers<'_>,
        take: Take,
        overlays: &mut Hits,
        out: &mut Hits,
    ) {
        let path = plan(cx, pointers.len(), take);
        if !path.leaves_cameras(cx) {
            return self.follow(cx, path, pointers, take, out);
        }
        for start in (0..pointers.len()).step_by(GROUP) {
            let group = pointers.part(start, GROUP);
            overlays.clear();
            if cx.has_overlays() {
                self.follow(cx, path, group, take, overlays);
            }
            let wants_more = |nth| {
                !overlays
                    .get(nth)
                    .last()
                    .is_some_and(|hit| take.ends_at(hit))
            };
            let wanted =
                (0..group.len()).fold(0, |bits, nth| bits | u64::from(wants_more(nth)) << nth);
            if wanted != 0 {
                self.passes.crossings.of_cameras(cx, group, wanted);
                self.passes.run(cx, group.len(), take);
            }
            for nth in 0..group.len() {
                out.hits.extend(overlays.get(nth).iter().copied());
                if wanted >> nth & 1 == 1 {
                    self.passes.push_hits(cx, nth, take, &mut out.hits);
                }
                out.end_list();
            }
        }
    }

    /// Appends a list for each pointer, of the hits that `path` covers.
    fn follow(
        &mut self,
        cx: &Context<'_>,
        path: Path<'_>,
        pointers: Pointers<'_>,
        take: Take,
        out: &mut Hits,
    ) {
        let parts = |len| {
            (0..pointers.len())
                .step_by(len)
                .map(move |start| pointers.part(start, len))
        };
        match path {
            Path::Passes => {
                for group in parts(GROUP) {
                    self.passes.crossings.of_overlays(cx, group);
                    self.run_passes(cx, group.len(), take, out);
                }
            }
            Path::BvhWalk => {
                self.bvh_walk
                    .push_hits(cx, &pointers.get(0), take, &mut out.hits);
                out.end_list();
            }
            Path::TileWalk(grid) => dispatch!(cx.level.0, simd => for nth in 0..pointers.len() {
                tiles::walk(simd, cx, grid, &pointers.get(nth), take, |hit| out.hits.push(hit));
                out.end_list();
            }),
            Path::TileSweep(grid) => {
                parts(SWEEP).for_each(|part| self.sweep.push_tops(cx, grid, part, out))
            }
            Path::TileLists(grid) => self.lists.push_all(cx, grid, pointers, out),
        }
    }

    fn answer_rays(&mut self, cx: &Context<'_>, rays: &[Ray], take: Take, out: &mut Hits) {
        for group in rays.chunks(GROUP) {
            self.passes.crossings.of_rays(cx, group);
            self.run_passes(cx, group.len(), take, out);
        }
    }

    fn run_passes(&mut self, cx: &Context<'_>, pointers: usize, take: Take, out: &mut Hits) {
        self.passes.run(cx, pointers, take);
        for nth in 0..pointers {
            self.passes.push_hits(cx, nth, take, &mut out.hits);
            out.end_list();
        }
    }
}
