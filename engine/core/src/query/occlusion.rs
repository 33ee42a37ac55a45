//! The blocker pass: from the rays of a group of pointers to the hits that they do not get to.

use std::ops::Range;

use fearless_simd::Simd;
use ultraviolet::DVec3;

use super::Context;
use super::deep::{Found, Look};
use crate::geometry::solid::{self, LocalRay};
use crate::geometry::{greater, lesser, widen3};
use crate::index::{Frontier, Trees};
use crate::pack::records::PackedBlocker;
use crate::pack::root_of;
use crate::simd::blockers::{PAIRS, Pairs, form};
use crate::simd::boxes::Crossed;
use crate::simd::{dispatch, set_bits};

/// For one ray, the nearest blocker met of each kind and layer.
#[derive(Clone)]
struct Nearest {
    /// The hits along the ray.
    found: Range<usize>,
    /// A bit for each of `distances` that counts.
    met: u64,
    distances: [f32; 64],
}

/// The 2D layers, then the 3D ones.
#[inline(always)]
fn channels([flat, solid]: [u32; 2]) -> u64 {
    u64::from(solid) << 32 | u64::from(flat)
}

impl Nearest {
    #[inline(always)]
    fn note(&mut self, channel: u32, distance: f32) {
        let (bit, nearest) = (
            1 << (channel % 64),
            &mut self.distances[channel as usize % 64],
        );
        *nearest = if self.met & bit == 0 {
            distance
        } else {
            lesser(distance, *nearest)
        };
        self.met |= bit;
    }

    fn blocks(&self, hit: &Found) -> bool {
        let heard = self.met & channels(hit.listens);
        let mut heard =
            set_bits(heard as u32).chain(set_bits((heard >> 32) as u32).map(|layer| layer + 32));
        heard.any(|channel| self.distances[channel] <= hit.crossing.distance)
    }
}

/// Which ray's `Nearest` a test is for, and which of its channels.
type Stake = (usize, u32);

/// The pairs that wait for a full set of lanes, for each form that has a vector test.
#[derive(Clone, Default)]
struct Waiting {
    pairs: [Pairs; form::POLYGON as usize],
    stakes: [[Stake; PAIRS]; form::POLYGON as usize],
    rays: Vec<Nearest>,
}

impl Waiting {
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, form: u32, ray: LocalRay, shape: &[DVec3], stake: Stake) {
        let lane = self.pairs[form as usize].push(ray, shape);
        self.stakes[form as usize][lane] = stake;
        if lane + 1 == PAIRS {
            self.flush(simd, form);
        }
    }

    #[inline(never)]
    fn flush<S: Simd>(&mut self, simd: S, form: u32) {
        let pairs = &mut self.pairs[form as usize];
        let distances = simd.vectorize(
            #[inline(always)]
            || pairs.distances(form),
        );
        let len = std::mem::take(&mut pairs.len);
        for (&(ray, channel), distance) in
            self.stakes[form as usize].iter().zip(distances).take(len)
        {
            self.rays[ray].note(channel, distance);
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
        if root_of(cx.packed.solid_roots, 0).height == 0 {
            return;
        }
        for nearest in dispatch!(cx.level.0, simd => self.find_nearest(simd, cx, looks, found)) {
            found[nearest.found.clone()]
                .iter_mut()
                .for_each(|hit| hit.is_blocked = nearest.blocks(hit));
        }
        found.retain(|hit| !hit.is_blocked);
    }

    #[inline(always)]
    fn find_nearest<S: Simd>(
        &mut self,
        simd: S,
        cx: Context<'_>,
        looks: &[Look],
        found: &[Found],
    ) -> &[Nearest] {
        let (packed, waiting) = (cx.packed, self.waiting.get_or_insert_default());
        if waiting.rays.len() < looks.len() {
            waiting.rays.resize(
                looks.len().next_power_of_two(),
                Nearest {
                    found: 0..0,
                    met: 0,
                    distances: [0.0; 64],
                },
            );
        }
        let (mut end, mut rays) = (0, 0);
        for hits in found.chunk_by(|a, b| a.look == b.look) {
            end += hits.len();
            // Only blockers before the farthest hit that listens can matter.
            let listeners = hits.iter().filter(|hit| hit.listens != [0; 2]);
            let (listens, limit) = listeners.fold((0, 0.0), |(all, limit), hit| {
                (
                    all | channels(hit.listens),
                    greater(hit.crossing.distance, limit),
                )
            });
            let Some(beam) = looks[hits[0].look as usize]
                .sight
                .beam
                .as_ref()
                .filter(|_| listens != 0)
            else {
                continue;
            };

            let probe = Crossed::by(simd, beam, limit);
            let crossed = self
                .blockers
                .find(packed.solids, root_of(packed.solid_roots, 0), &probe);
            (waiting.rays[rays].found, waiting.rays[rays].met) = (end - hits.len()..end, 0);
            for blocker in crossed
                .iter()
                .filter_map(|&blocker| packed.blockers.get(blocker as usize))
            {
                let &PackedBlocker {
                    form,
                    list,
                    heard_by,
                    tree,
                    dimensions,
                    ..
                } = blocker;
                if channels(heard_by) & listens == 0 {
                    continue;
                }
                let (ray, channel) = (
                    blocker.pose.localise(beam),
                    channels(heard_by).trailing_zeros(),
                );
                match form {
                    ..form::TRIANGLES => {
                        waiting.push(simd, form, ray, &[dimensions], (rays, channel))
                    }
                    form::TRIANGLES => {
                        let mesh = Trees {
                            blocks: packed.mesh_blocks.get(list),
                            strain: None,
                        };
                        let probe =
                            Crossed::new(simd, ray.origin.into(), ray.direction.into(), limit);
                        for &triangle in self.triangles.find(mesh, tree, &probe) {
                            if let Some(corners) =
                                packed.mesh_triangles.get(list).get(triangle as usize)
                            {
                                waiting.push(
                                    simd,
                                    form,
                                    ray,
                                    &corners.map(widen3),
                                    (rays, channel),
                                );
                            }
                        }
                    }
                    _ => waiting.rays[rays].note(
                        channel,
                        solid::polygon(ray, packed.blocker_polygons.get(list)) as f32,
                    ),
                }
            }
            rays += usize::from(!crossed.is_empty());
        }
        for form in 0..form::POLYGON {
            if waiting.pairs[form as usize].len > 0 {
                waiting.flush(simd, form);
            }
        }
        &waiting.rays[..rays]
    }
}
