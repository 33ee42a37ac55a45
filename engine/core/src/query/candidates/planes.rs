//! Rays and planes, four at a time, in ultraviolet's wide types.
//!
//! In plain form: `Surface::intersect`. The operations and their order are the same here, so the
//! results are too, bit for bit.

use ultraviolet::{DVec2, DVec3, DVec3x4, f64x4};

use crate::geometry::{PlaneHit, UnitRay, WorldPlane};

/// The rays in one step.
pub(crate) const WIDTH: usize = 4;

#[inline(always)]
fn gather<T>(rows: [&T; WIDTH], part: impl Fn(&T) -> DVec3) -> DVec3x4 {
    DVec3x4::from([part(rows[0]), part(rows[1]), part(rows[2]), part(rows[3])])
}

#[inline(always)]
fn taxicab(v: DVec3x4) -> f64x4 {
    v.x.abs() + v.y.abs() + v.z.abs()
}

/// Where four rays meet a plane each.
pub(crate) struct PlaneHits {
    /// Each coordinate, and what it may be wrong by.
    point: [(f64x4, f64x4); 2],
    distance: f64x4,
    slope: f64x4,
}

impl PlaneHits {
    #[inline(always)]
    pub(crate) fn new(rays: [&UnitRay; WIDTH], planes: [&WorldPlane; WIDTH]) -> Self {
        let origin = gather(rays, |ray| ray.origin);
        let direction = gather(rays, |ray| ray.direction);
        let anchor = gather(planes, |plane| plane.origin);
        let normal = gather(planes, |plane| plane.normal);

        let slope = direction.dot(normal);
        let distance = (anchor - origin).dot(normal) / slope;
        let offset = origin + direction * distance - anchor;
        let noise = (taxicab(origin) + distance.abs()) * WorldPlane::NOISE;
        let coordinate = |axis: usize| {
            let dual = gather(planes, |plane| plane.duals[axis]);
            (offset.dot(dual), noise * taxicab(dual))
        };
        Self {
            point: [coordinate(0), coordinate(1)],
            distance,
            slope,
        }
    }

    /// A ray along its plane, or a collapsed plane, gives `None`.
    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Option<PlaneHit> {
        let distance = self.distance.as_array_ref()[lane];
        let coordinate = |(value, noise): &(f64x4, f64x4)| {
            WorldPlane::snap(value.as_array_ref()[lane], noise.as_array_ref()[lane])
        };
        let front = self.slope.as_array_ref()[lane] > 0.0;
        distance.is_finite().then_some(PlaneHit {
            point: DVec2::new(coordinate(&self.point[0]), coordinate(&self.point[1])),
            distance: distance as f32 + 0.0,
            front,
        })
    }
}
