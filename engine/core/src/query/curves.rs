//! Curved canvases, which a ray may cross twice. Only the nearer crossing with a hit counts.
//!
//! A second crossing goes through the passes with a view ray of its own, so that clips and filters
//! are tested where it is. Its hits are dropped afterwards if the first had any.

use super::Context;
use super::crossing::{Crossings, ViewRay, unit_ray};
use super::passes::Found;
use crate::bvh::Pairs;
use crate::geometry::{Cylinder, CylinderHit};
use crate::packed::Space;

/// Where a view ray crosses a curved space, short of the arctangent.
#[derive(Clone, Copy, Default)]
struct Candidate {
    ray: u32,
    space: u32,
    hit: CylinderHit,
    is_second: bool,
    /// Another space of the canvas may have the other crossing, whether or not this one does.
    is_one_of_two: bool,
}

/// The pairs that are solved before any is unrolled.
const STEP: usize = 16;

impl Crossings {
    /// The narrow phase, for those of `pairs` whose spaces are curved. Their view rays count from
    /// `first`.
    ///
    /// Solving a pair is a long chain of divisions. No branch depends on where it leads, so the
    /// chains of a step overlap.
    #[inline(always)]
    pub(super) fn cross_cylinders(&mut self, cx: &Context<'_>, pairs: &Pairs, first: usize) {
        let (indices, rays) = pairs.columns();
        let mut solved = [Candidate::default(); 2 * STEP];
        for (indices, rays) in indices.chunks(STEP).zip(rays.chunks(STEP)) {
            let mut len = 0;
            for (&index, &nth) in indices.iter().zip(rays) {
                let ray = first + usize::from(nth);
                if let Some((_, cylinder)) = curved(cx, index)
                    && let Some((near, far)) =
                        cylinder.intersect(unit_ray(&self.view_rays[ray].projected))
                {
                    let candidate = |hit, is_second| Candidate {
                        ray: ray as u32,
                        space: index,
                        hit,
                        is_second,
                        is_one_of_two: far.is_some(),
                    };
                    solved[len] = candidate(near, false);
                    solved[len + 1] = candidate(far.unwrap_or(near), true);
                    len += 1 + usize::from(far.is_some());
                }
            }
            let mut kept = 0;
            for nth in 0..len {
                let candidate = solved[nth];
                solved[kept] = candidate;
                kept += usize::from(self.may_count(cx, &candidate));
            }
            for candidate in &solved[..kept] {
                self.unroll(cx, candidate);
            }
        }
    }

    #[inline(always)]
    fn may_count(&self, cx: &Context<'_>, candidate: &Candidate) -> bool {
        let Candidate {
            ray, space, hit, ..
        } = candidate;
        curved(cx, *space).is_some_and(|(space, cylinder)| {
            self.view_rays[*ray as usize]
                .projected
                .reaches(hit.distance)
                & !space.surface.is_collapsed()
                & !space.surface.is_outside(cylinder, hit, &space.content)
        })
    }

    #[inline(always)]
    fn unroll(&mut self, cx: &Context<'_>, candidate: &Candidate) {
        let Some((space, cylinder)) = curved(cx, candidate.space) else {
            return;
        };
        let mut ray = candidate.ray as usize;
        let ViewRay { pointer, .. } = self.view_rays[ray];
        if candidate.is_second {
            let mut view_ray = self.view_rays[ray];
            view_ray.projected = view_ray.projected.second_crossing();
            ray = self.view_rays.len();
            self.view_rays.push(view_ray);
        }
        let before = self.len();
        let at = space.surface.unroll(cylinder, &candidate.hit);
        self.push(cx, ray, candidate.space, space, at);
        let doubled = u64::from(candidate.is_one_of_two & (self.len() > before)) << pointer;
        if candidate.is_second {
            self.seconds |= doubled;
        } else {
            self.firsts |= doubled;
        }
    }

    /// A bit for each pointer that may have both crossings of one canvas.
    #[inline(always)]
    pub(super) fn doubled(&self) -> u64 {
        self.firsts & self.seconds
    }
}

/// A space and its cylinder, if it is curved.
#[inline(always)]
fn curved<'a>(cx: &Context<'a>, index: u32) -> Option<(&'a Space, &'a Cylinder)> {
    let space = cx.packed.spaces.get(index as usize)?;
    Some((space, space.surface.cylinder()?))
}

#[derive(Clone, Default)]
pub(super) struct NearerCrossings {
    /// Each pointer and root that have a hit at a first crossing, sorted.
    taken: Vec<(usize, u32)>,
}

impl NearerCrossings {
    /// Drops the hits at each second crossing whose canvas is hit at its first.
    #[inline(never)]
    pub(super) fn drop_farther(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        found: &mut Found,
    ) {
        let canvas = |crossing| {
            (
                crossings.pointer(crossing),
                crossings.space(cx, crossing).root,
            )
        };
        let is_second = |crossing| unit_ray(&crossings.view_ray(crossing).projected).is_second;
        let firsts = found.crossings.iter().filter(|&&it| !is_second(it));
        self.taken.clear();
        self.taken.extend(firsts.map(|&crossing| canvas(crossing)));
        self.taken.sort_unstable();

        let mut kept = 0;
        for nth in 0..found.len() {
            let crossing = found.crossings[nth];
            found.crossings[kept] = crossing;
            found.items[kept] = found.items[nth];
            let is_farther =
                is_second(crossing) && self.taken.binary_search(&canvas(crossing)).is_ok();
            kept += usize::from(!is_farther);
        }
        found.truncate(kept);
    }
}
