//! The blocker occlusion pass: drops the hits that something solid stands in front of.
//!
//! Each view ray that has hits `casts` a shadow ray as far as its farthest hit. The same casts
//! answer a host that asks for the nearest blocker.

mod casts;
pub(crate) mod kernel;
mod repeats;

use casts::{Casts, Shadow};
pub(super) use repeats::Repeats;

use super::Context;
use super::candidates::{Crossings, ViewRay, unit_ray};
use super::containment::Found;
use crate::geometry::solid::Struck;
use crate::geometry::{greater, lesser, widen3};
use crate::packed::form;
use crate::types::{BlockerHit, BlockerId, NONE};

#[derive(Clone, Default)]
pub(super) struct Occlusion {
    /// Several kilobytes, which scenes without blockers never need.
    casts: Option<Box<Casts>>,
    /// For each hit, its shadow ray, or `NONE` if nothing can block it.
    shadow_of: Vec<u32>,
    blocked: Vec<u32>,
}

impl Occlusion {
    /// Drops the blocked hits in `found` from `start` on, and returns their crossings.
    #[inline]
    pub(super) fn drop_blocked(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        found: &mut Found,
        start: usize,
    ) -> &[u32] {
        if cx.packed.summary.blockers == 0 || cx.packed.summary.camera_spaces == 0 {
            return &[];
        }
        self.cast_shadows(cx, crossings, &found.crossings[start..]);
        self.keep_unblocked(crossings, found, start);
        &self.blocked
    }

    /// Hits come mostly in the order of their view rays, so neighbours share a shadow ray where
    /// they can.
    fn cast_shadows(&mut self, cx: &Context<'_>, crossings: &Crossings, hits: &[u32]) {
        let casts = self.casts.get_or_insert_default();
        casts.shadows.clear();
        self.shadow_of.clear();
        for &crossing in hits {
            let view_ray = crossings.rays[crossing as usize];
            let listens = crossings.space(cx, crossing).listens;
            if listens == 0 || crossings.view_ray(crossing).projected.ray.is_none() {
                self.shadow_of.push(NONE);
                continue;
            }
            let limit = crossings.at[crossing as usize].distance;
            match casts.shadows.last_mut() {
                Some(last) if last.view_ray == view_ray && last.listens == listens => {
                    last.limit = greater(limit, last.limit)
                }
                _ => casts.shadows.push(Shadow::new(view_ray, listens, limit)),
            }
            self.shadow_of.push(casts.shadows.len() as u32 - 1);
        }
        casts.run(cx, &crossings.view_rays);
    }

    fn keep_unblocked(&mut self, crossings: &Crossings, found: &mut Found, start: usize) {
        let shadows = &self.casts.get_or_insert_default().shadows;
        self.blocked.resize(self.shadow_of.len(), 0);
        let mut kept = start;
        let mut dropped = 0;
        for (nth, &shadow) in (start..).zip(&self.shadow_of) {
            let crossing = found.crossings[nth];
            let nearest = shadows
                .get(shadow as usize)
                .map_or(f32::INFINITY, |it| it.nearest.0);
            let is_blocked =
                (shadow != NONE) & (nearest <= crossings.at[crossing as usize].distance);
            found.crossings[kept] = crossing;
            found.items[kept] = found.items[nth];
            self.blocked[dropped] = crossing;
            kept += usize::from(!is_blocked);
            dropped += usize::from(is_blocked);
        }
        found.truncate(kept);
        self.blocked.truncate(dropped);
    }

    /// Writes the nearest blocker on `layers` along each view ray, at its pointer's place in `out`.
    pub(super) fn nearest(
        &mut self,
        cx: &Context<'_>,
        view_rays: &[ViewRay],
        layers: u32,
        out: &mut [Option<BlockerHit>],
    ) {
        let (casts, packed) = (self.casts.get_or_insert_default(), cx.packed);
        let listens = u64::from(layers) << 32 | u64::from(layers);
        casts.shadows.clear();
        casts.shadows.extend(
            (0..)
                .zip(view_rays)
                .map(|(nth, ViewRay { projected, .. })| {
                    let limit = lesser(projected.blocked_at, unit_ray(projected).max_distance);
                    Shadow::new(nth, listens, limit)
                }),
        );
        casts.run(cx, view_rays);

        let cameras = packed.cameras();
        let depths = cameras
            .iter()
            .filter(|it| it.generation != 0)
            .map(|it| it.depth);
        let highest = depths.reduce(greater).unwrap_or(0.0);
        out.fill(None);
        for (ViewRay { projected, pointer }, shadow) in view_rays.iter().zip(&casts.shadows) {
            let (distance, [blocker, triangle]) = shadow.nearest;
            if !(projected.reaches(distance) && projected.is_clear(distance)) {
                continue;
            }
            let blocker = &packed.blockers()[blocker as usize];
            let struck = match blocker.form {
                form::CUBOID => Struck::Cuboid(blocker.dimensions),
                form::SPHERE | form::CAPSULE => Struck::Capsule(blocker.dimensions),
                form::TRIANGLES => {
                    let corners = packed.mesh_triangles().get(blocker.list)[triangle as usize];
                    Struck::Triangle(triangle, corners.map(widen3))
                }
                _ => Struck::Flat,
            };
            let depth = cameras
                .get(projected.camera as usize)
                .map_or(highest, |it| it.depth);
            let ray = unit_ray(projected);
            out[usize::from(*pointer)] = BlockerId::from_bits(blocker.id)
                .map(|id| struck.hit((id, blocker.user), &blocker.pose, ray, distance, depth));
        }
    }
}
