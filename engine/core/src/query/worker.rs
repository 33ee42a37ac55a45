//! One thread's share of a batch: the two stages, and the buffers that they reuse.

use fearless_simd::Simd;

use super::deep::Deep;
use super::front::Front;
use super::pointer::Form;
use super::tiles::{Lists, settle_tops};
use super::{Context, Hit, Hits, Pointer, Pointers, Ray, Take};
use crate::NodeId;
use crate::simd::dispatch;

/// Pointers go through the passes in groups of this many, whose working set stays in the first-level cache.
const GROUP: usize = Lists::GROUP;
/// The grid's first pass takes this many.
const SWEEP: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Worker {
    stages: Stages,
    /// The places in a sweep of the pointers that the grid's first pass left open, and those pointers.
    undecided: Vec<u32>,
    retries: Vec<[f32; 2]>,
    answers: Hits,
}

#[derive(Clone, Default)]
struct Stages {
    front: Front,
    lists: Lists,
    deep: Deep,
    /// The first stage's answers to a group, while the second runs.
    fronts: Hits,
}

impl Worker {
    #[inline]
    pub(super) fn top(&mut self, cx: Context<'_>, pointer: &Pointer) -> Option<Hit> {
        if cx.grid.is_none() && cx.packed.summary.camera_spaces == 0 {
            return self.stages.front.top(&cx, pointer);
        }
        self.hits(cx, pointer, Take::Top).first().copied()
    }

    pub(super) fn hits(&mut self, cx: Context<'_>, pointer: &Pointer, take: Take) -> &[Hit] {
        self.answers.clear();
        self.stages.answer(
            cx,
            std::slice::from_ref(pointer).into(),
            take,
            &mut self.answers,
        );
        &self.answers.hits
    }

    /// As [`hits`](Self::hits), but quicker where the top hit is all that `take` wants.
    pub(super) fn first_hits(&mut self, cx: Context<'_>, pointer: &Pointer, take: Take) -> &[Hit] {
        if take != Take::All
            && let top = self.top(cx, pointer)
            && top.is_none_or(|top| take.ends_at(&top))
        {
            self.answers.clear();
            self.answers.hits.extend(top);
            return &self.answers.hits;
        }
        self.hits(cx, pointer, take)
    }

    pub(super) fn ray_hits(&mut self, cx: Context<'_>, ray: &Ray, take: Take) -> &[Hit] {
        let mut answers = std::mem::take(&mut self.answers);
        answers.clear();
        self.rays(cx, std::slice::from_ref(ray), take, &mut answers);
        self.answers = answers;
        &self.answers.hits
    }

    /// Appends a list for each pointer.
    pub(super) fn batch(
        &mut self,
        cx: Context<'_>,
        pointers: Pointers<'_>,
        take: Take,
        out: &mut Hits,
    ) {
        self.stages.answer(cx, pointers, take, out);
    }

    /// Appends a list for each ray.
    pub(super) fn rays(&mut self, cx: Context<'_>, rays: &[Ray], take: Take, out: &mut Hits) {
        let deep = &mut self.stages.deep;
        deep.clear();
        for group in rays.chunks(GROUP) {
            group
                .iter()
                .enumerate()
                .for_each(|(asker, ray)| deep.add_ray(asker, ray));
            deep.run(cx, take);
            for asker in 0..group.len() {
                deep.push_hits(cx, asker, take, &mut out.hits);
                out.end_list(take);
            }
        }
    }

    /// `out` is as long as `pointers`.
    pub(super) fn top_ids(
        &mut self,
        cx: Context<'_>,
        pointers: Pointers<'_>,
        out: &mut [Option<NodeId>],
    ) {
        let top_id = |hits: &[Hit]| hits.first().map(|hit| hit.node);
        let grid = cx.grid.filter(|grid| grid.layers & !cx.layers == 0);
        for (sweep, out) in out.chunks_mut(SWEEP).enumerate() {
            let pointers = pointers.part(sweep * SWEEP, SWEEP);
            self.answers.clear();
            if let Some((grid, sheet)) = grid.and_then(|grid| Some((grid, grid.sheet(0)?)))
                && let Form::Points(points) = pointers.0
            {
                self.undecided.resize(SWEEP + 1, 0);
                let open = dispatch!(cx.level.0, simd => grid.sweep(simd, sheet, points, out, &mut self.undecided));
                let undecided = &mut self.undecided[..open];
                let open = dispatch!(cx.level.0, simd => settle_tops(simd, &cx, (grid, sheet), points, out, undecided));
                if open > 0 {
                    let undecided = &self.undecided[..open];
                    self.retries.clear();
                    self.retries.reserve(SWEEP);
                    self.retries
                        .extend(undecided.iter().map(|&at| points[at as usize]));
                    self.stages
                        .answer(cx, (&self.retries).into(), Take::Top, &mut self.answers);
                    undecided
                        .iter()
                        .zip(self.answers.iter())
                        .for_each(|(&at, hits)| out[at as usize] = top_id(hits));
                }
            } else {
                self.stages
                    .answer(cx, pointers, Take::Top, &mut self.answers);
                out.iter_mut()
                    .zip(self.answers.iter())
                    .for_each(|(id, hits)| *id = top_id(hits));
            }
        }
    }
}

impl Stages {
    fn answer(&mut self, cx: Context<'_>, pointers: Pointers<'_>, take: Take, out: &mut Hits) {
        self.deep.clear();
        for start in (0..pointers.len()).step_by(GROUP) {
            if cx.packed.summary.camera_spaces == 0 {
                self.answer_front(cx, pointers.part(start, GROUP), take, Some(out));
                continue;
            }
            self.fronts.clear();
            self.answer_front(cx, pointers.part(start, GROUP), take, None);
            self.deep.run(cx, take);
            for (asker, front) in self.fronts.iter().enumerate() {
                out.hits.extend(front.iter().copied());
                self.deep.push_hits(cx, asker, take, &mut out.hits);
                out.end_list(take);
            }
        }
    }

    /// Answers into `out`, or else `self.fronts`, and hands the pointers that need it to the second stage.
    fn answer_front(
        &mut self,
        cx: Context<'_>,
        pointers: Pointers<'_>,
        take: Take,
        out: Option<&mut Hits>,
    ) {
        let Self {
            front,
            lists,
            deep,
            fronts,
        } = self;
        let out = out.unwrap_or(fronts);
        if let Some(grid) = cx.grid.filter(|_| take == Take::All && pointers.len() > 1)
            && dispatch!(cx.level.0, simd => lists.push_all(simd, &cx, grid, pointers, out))
        {
            if !grid.is_complete {
                (0..pointers.len())
                    .for_each(|asker| deep.add_pointer(cx, asker, &pointers.get(asker)));
            }
            return;
        }
        if cx.grid.is_none() && take == Take::Top && pointers.len() > 1 {
            let first = out.len();
            dispatch!(cx.level.0, simd => front.push_tops(simd, &cx, pointers, out));
            if cx.packed.summary.camera_spaces > 0 {
                let missed = (0..pointers.len()).filter(|asker| out.get(first + asker).is_empty());
                missed.for_each(|asker| deep.add_pointer(cx, asker, &pointers.get(asker)));
            }
            return;
        }
        dispatch!(cx.level.0, simd => run_front(simd, cx, pointers, take, front, deep, out));
    }
}

#[inline(always)]
fn run_front<S: Simd>(
    simd: S,
    cx: Context<'_>,
    pointers: Pointers<'_>,
    take: Take,
    front: &mut Front,
    deep: &mut Deep,
    out: &mut Hits,
) {
    for asker in 0..pointers.len() {
        let pointer = pointers.get(asker);
        if front.push_hits(simd, &cx, &pointer, take, &mut out.hits) {
            deep.add_pointer(cx, asker, &pointer);
        }
        out.end_list(take);
    }
}
