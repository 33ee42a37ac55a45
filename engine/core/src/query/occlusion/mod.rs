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
use super::candidates::{Crossings, ViewRay};
use super::containment::Found;
use crate::geometry::solid::Struck;
use crate::geometry::{greater, widen3};
use crate::packed::form;
use crate::types::{BlockerHit, BlockerId, NONE};

#[derive(Clone, Default)]
pub(super) struct Occlusion {
    /// Several kilobytes, which scenes without blockers never need.
    casts: Option<Box<Casts>>,
    /// For each hit, its shadow ray, or `NONE` if nothing can block it.
    shadow_of: Vec<u32>,
}

impl Occlusion {
    /// Drops the blocked hits in `found` from `start` on, and returns a bit for each of their
    /// pointers.
    #[inline]
    pub(super) fn drop_blocked(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        found: &mut Vec<Found>,
        start: usize,
    ) -> u64 {
        if cx.packed.summary.blockers == 0 || cx.packed.summary.camera_spaces == 0 {
            return 0;
        }
        self.cast_shadows(cx, crossings, &found[start..]);
        let shadows = &self.casts.get_or_insert_default().shadows;
        let (mut kept, mut blocked) = (start, 0);
        for (nth, &shadow) in (start..).zip(&self.shadow_of) {
            let row = &crossings[found[nth].crossing];
            let is_blocked = shadows
                .get(shadow as usize)
                .is_some_and(|it| it.nearest.0 <= row.at.distance);
            found[kept] = found[nth];
            kept += usize::from(!is_blocked);
            blocked |= u64::from(is_blocked) << row.pointer();
        }
        found.truncate(kept);
        blocked
    }

    /// Hits come mostly in the order of their view rays, so neighbours share a shadow ray where
    /// they can.
    fn cast_shadows(&mut self, cx: &Context<'_>, crossings: &Crossings, hits: &[Found]) {
        let casts = self.casts.get_or_insert_default();
        casts.shadows.clear();
        self.shadow_of.clear();
        for row in hits.iter().map(|it| &crossings[it.crossing]) {
            let (view_ray, listens) = (row.view_ray, row.space(cx).listens);
            if listens == 0 || crossings.projected(row).ray.is_none() {
                self.shadow_of.push(NONE);
                continue;
            }
            let limit = row.at.distance;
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
        let shadow = |(nth, it): (u32, &ViewRay)| Shadow::new(nth, listens, it.limit());
        casts.shadows.extend((0..).zip(view_rays).map(shadow));
        casts.run(cx, view_rays);

        let cameras = packed.cameras();
        let depths = cameras
            .iter()
            .filter(|it| it.generation != 0)
            .map(|it| it.depth);
        let highest = depths.reduce(greater).unwrap_or(0.0);
        out.fill(None);
        for (view_ray @ ViewRay { projected, pointer }, shadow) in
            view_rays.iter().zip(&casts.shadows)
        {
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
            let ray = view_ray.ray();
            out[usize::from(*pointer)] = BlockerId::from_bits(blocker.id)
                .map(|id| struck.hit((id, blocker.user), &blocker.pose, ray, distance, depth));
        }
    }
}
