//! The blocker pass: from the rays of a group of pointers to the hits that they do not get to.

use std::ops::Range;

use fearless_simd::Simd;
use ultraviolet::DVec3;

use super::Context;
use super::deep::{Found, Look};
use crate::geometry::solid::{self, LocalRay};
use crate::geometry::widen3;
use crate::index::{Frontier, Trees};
use crate::pack::records::PackedBlocker;
use crate::pack::root_of;
use crate::simd::blockers::{PAIRS, Pairs, form};
use crate::simd::boxes::Crossed;
use crate::simd::dispatch;

/// The hits that a ray has behind it, and the layer bits of the blocker that it is tested against.
#[derive(Clone, Default)]
struct Stake {
    found: Range<usize>,
    heard_by: [u32; 2],
}

impl Stake {
    #[inline(always)]
    fn settle(&self, blocked_at: f32, found: &mut [Found]) {
        if blocked_at < f32::INFINITY {
            for hit in &mut found[self.found.clone()] {
                let listens = hit.listens[0] & self.heard_by[0] | hit.listens[1] & self.heard_by[1] != 0;
                hit.is_blocked |= listens & (blocked_at <= hit.crossing.distance);
            }
        }
    }
}

/// The pairs that wait for a full set of lanes, for each form that has a vector test.
#[derive(Clone, Default)]
struct Waiting {
    pairs: [Pairs; form::POLYGON as usize],
    stakes: [[Stake; PAIRS]; form::POLYGON as usize],
}

impl Waiting {
    #[inline(always)]
    fn push<S: Simd>(
        &mut self,
        simd: S,
        form: u32,
        ray: LocalRay,
        shape: &[DVec3],
        stake: &Stake,
        found: &mut [Found],
    ) {
        let lane = self.pairs[form as usize].push(ray, shape);
        self.stakes[form as usize][lane] = stake.clone();
        if lane + 1 == PAIRS {
            self.flush(simd, form, found);
        }
    }

    #[inline(never)]
    fn flush<S: Simd>(&mut self, simd: S, form: u32, found: &mut [Found]) {
        let pairs = &mut self.pairs[form as usize];
        let distances = simd.vectorize(
            #[inline(always)]
            || pairs.distances(form),
        );
        let len = std::mem::take(&mut pairs.len);
        for (stake, blocked_at) in self.stakes[form as usize].iter().zip(distances).take(len) {
            stake.settle(blocked_at, found);
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Occlusion {
    /// Several kilobytes, which scenes without blockers never need.
    waiting: Option<Box<Waiting>>,
    blockers: Frontier,
    triangles: Frontier,
}

impl Occlusion {
    /// `found` is grouped by look.
    pub(super) fn drop_blocked(&mut self, cx: Context<'_>, looks: &[Look], found: &mut Vec<Found>) {
        if root_of(cx.packed.solid_roots, 0).height > 0 {
            dispatch!(cx.level.0, simd => self.mark_blocked(simd, cx, looks, found));
            found.retain(|hit| !hit.is_blocked);
        }
    }

    #[inline(always)]
    fn mark_blocked<S: Simd>(&mut self, simd: S, cx: Context<'_>, looks: &[Look], found: &mut [Found]) {
        let (packed, waiting) = (cx.packed, self.waiting.get_or_insert_default());
        let mut end = 0;
        while let Some(&Found { look, .. }) = found.get(end) {
            let start = end;
            // Only blockers before the farthest hit that listens can matter.
            let (mut listens, mut limit) = ([0; 2], 0.0_f32);
            while let Some(hit) = found.get(end).filter(|hit| hit.look == look) {
                listens = [listens[0] | hit.listens[0], listens[1] | hit.listens[1]];
                limit = if hit.listens == [0; 2] { limit } else { limit.max(hit.crossing.distance) };
                end += 1;
            }
            let Some(beam) = looks[look as usize].sight.beam.as_ref().filter(|_| listens != [0; 2]) else { continue };

            let probe = Crossed::by(simd, beam, limit);
            for &blocker in self.blockers.find(packed.solids, root_of(packed.solid_roots, 0), &probe) {
                let Some(blocker) = packed.blockers.get(blocker as usize).filter(|it| it.is_heard_by(listens)) else {
                    continue;
                };
                let &PackedBlocker { form, list, heard_by, tree, dimensions, .. } = blocker;
                let (ray, stake) = (blocker.pose.localise(beam), Stake { found: start..end, heard_by });
                match form {
                    ..form::TRIANGLES => waiting.push(simd, form, ray, &[dimensions], &stake, found),
                    form::TRIANGLES => {
                        let mesh = Trees { blocks: packed.mesh_blocks.get(list), strain: &Default::default() };
                        let probe = Crossed::new(simd, ray.origin.into(), ray.direction.into(), limit);
                        for &triangle in self.triangles.find(mesh, tree, &probe) {
                            if let Some(corners) = packed.mesh_triangles.get(list).get(triangle as usize) {
                                waiting.push(simd, form, ray, &corners.map(widen3), &stake, found);
                            }
                        }
                    }
                    _ => stake.settle(solid::polygon(ray, packed.blocker_polygons.get(list)) as f32, found),
                }
            }
        }
        for form in 0..form::POLYGON {
            if waiting.pairs[form as usize].len > 0 {
                waiting.flush(simd, form, found);
            }
        }
    }
}
