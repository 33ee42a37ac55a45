//! Curved canvases, which a ray may cross twice. Only the nearer crossing with a hit counts.
//!
//! A second crossing goes through the passes with a view ray of its own, so that clips and filters
//! are tested where it is. Its hits are dropped afterwards if the first had any.

use super::Context;
use super::crossing::{Crossings, ViewRay, unit_ray};
use super::passes::Found;
use crate::geometry::{Cylinder, CylinderHit};
use crate::packed::Space;

impl Crossings {
    /// The narrow phase, for a view ray and a curved space.
    #[inline(never)]
    pub(super) fn cross_cylinder(
        &mut self,
        cx: &Context<'_>,
        ray: usize,
        index: u32,
        space: &Space,
        cylinder: &Cylinder,
    ) {
        let surface = &space.surface;
        let ViewRay {
            projected, pointer, ..
        } = &self.view_rays[ray];
        let Some((first, second)) = cylinder.intersect(unit_ray(projected)) else {
            return;
        };
        let may_count = |hit: &CylinderHit| {
            projected.reaches(hit.distance)
                & !surface.is_collapsed()
                & !surface.is_outside(cylinder, hit, &space.content)
        };
        // Another space of the canvas may have the second crossing, so a first is noted either way.
        let doubled = u64::from(second.is_some()) << pointer;
        let [first, second] = [Some(first), second].map(|hit| hit.filter(may_count));

        if let Some(first) = first {
            let before = self.len();
            self.push(cx, ray, index, space, surface.unroll(cylinder, &first));
            self.firsts |= doubled * u64::from(self.len() > before);
        }
        if let Some(second) = second {
            let mut view_ray = self.view_rays[ray];
            view_ray.projected = view_ray.projected.second_crossing();
            self.view_rays.push(view_ray);
            let before = self.len();
            let at = surface.unroll(cylinder, &second);
            self.push(cx, self.view_rays.len() - 1, index, space, at);
            self.seconds |= doubled * u64::from(self.len() > before);
        }
    }

    /// A bit for each pointer that may have both crossings of one canvas.
    #[inline(always)]
    pub(super) fn doubled(&self) -> u64 {
        self.firsts & self.seconds
    }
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
