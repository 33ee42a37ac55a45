//! Curved canvases, which a ray may cross twice. Only the nearer crossing with a hit counts.
//!
//! A second crossing goes through the passes with a view ray of its own, so that clips and filters
//! are tested where it is. Its hits are dropped afterwards if the first had any.

use super::Context;
use super::crossing::{Crossings, ViewRay, unit_ray};
use super::passes::Found;
use crate::geometry::Cylinder;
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
        let view_ray = self.view_rays[ray];
        let projected = &view_ray.projected;
        let Some((first, second)) = cylinder.intersect(unit_ray(projected)) else {
            return;
        };
        if space.surface.is_collapsed() || !projected.reaches(first.distance) {
            return;
        }
        let before = self.len();
        let at = space.surface.unroll(cylinder, &first);
        self.push(cx, ray, index, space, at);
        let Some(second) = second.filter(|second| projected.reaches(second.distance)) else {
            return;
        };
        let between = self.len();
        self.view_rays.push(ViewRay {
            projected: projected.second_crossing(),
            ..view_ray
        });
        let at = space.surface.unroll(cylinder, &second);
        self.push(cx, self.view_rays.len() - 1, index, space, at);
        self.firsts |= u64::from(between > before) << view_ray.pointer;
        self.seconds |= u64::from(self.len() > between) << view_ray.pointer;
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
