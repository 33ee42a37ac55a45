//! The surfaces of a curved canvas.
//!
//! The canvas is laid out flat in its root's space, as an overlay is on the screen. So a surface
//! here is an on-screen one whose pixels are that space's units, and a [`Cylinder`] under those.

use ultraviolet::{DVec2, DVec3};

use super::surface::NOWHERE;
use super::{
    Affine3, Cylinder, CylinderHit, DRect, Mount, PlaneHit, Rect, Surface, UnitRay, WorldPlane,
    box_with_margin, taxicab,
};

/// The most rounds in which [`part_under`] trims a box. Each about halves both its sides.
const TRIMS: usize = 6;

impl Surface {
    /// `frame` leads from the space to its root's.
    #[inline(never)]
    pub(super) fn curved(cylinder: &Cylinder, frame: &Affine3) -> Self {
        let mut surface = Self::new(&Mount::Overlay, frame);
        surface.kind = if surface.is_collapsed() || cylinder.is_collapsed() {
            Self::CURVED_COLLAPSED
        } else {
            Self::CURVED
        };
        surface.plane = bytemuck::cast(*cylinder);
        surface
    }

    /// `None` on a canvas that is not curved.
    #[inline(always)]
    pub(crate) fn cylinder(&self) -> Option<&Cylinder> {
        self.is_curved().then(|| bytemuck::cast_ref(&self.plane))
    }

    /// [`intersect`](Self::intersect), for the crossing that the ray asks for.
    #[inline(never)]
    pub(super) fn intersect_curved(&self, ray: &UnitRay) -> Option<PlaneHit> {
        let cylinder = self.cylinder()?;
        let (first, second) = cylinder.intersect(ray)?;
        let hit = if ray.is_second { second? } else { first };
        Some(self.unroll(cylinder, &hit))
    }

    /// A crossing of the surface's cylinder, in its space.
    #[inline]
    pub(crate) fn unroll(&self, cylinder: &Cylinder, hit: &CylinderHit) -> PlaneHit {
        PlaneHit {
            point: self.map.to_local(cylinder.unroll(hit)),
            distance: hit.distance,
            front: hit.front == (self.front != 0),
        }
    }

    /// The plane that touches the surface at a point of its space, and has that point in the same
    /// place. A flat surface has only one.
    #[inline]
    pub(crate) fn plane_at(&self, point: DVec2) -> WorldPlane {
        let Some(cylinder) = self.cylinder() else {
            return self.plane;
        };
        let (touch, [across, along]) = cylinder.tangent(self.map.point(point));
        let axes = self.map.axes;
        let [x, y] = [axes.x, axes.y].map(|it| across * it.x + along * it.y);
        let origin = touch - x * point.x - y * point.y;
        WorldPlane::of_axes(origin, [x, y], cylinder.handedness)
    }

    /// A point of the space, in the world.
    #[inline]
    pub(crate) fn world_point(&self, point: DVec2) -> DVec3 {
        match self.cylinder() {
            None => self.plane.origin + self.plane.vector(point),
            Some(cylinder) => cylinder.tangent(self.map.point(point)).0,
        }
    }

    /// The point of the space that is nearest to one of the world. `None` if it is collapsed.
    pub(crate) fn nearest(&self, point: DVec3) -> Option<DVec2> {
        match self.cylinder() {
            _ if self.is_collapsed() => None,
            None => (!self.plane.is_collapsed()).then(|| self.plane.locate(point)),
            Some(cylinder) => Some(self.map.to_local(cylinder.nearest(point))),
        }
    }

    /// [`world_bounds`](Self::world_bounds), for a curved surface.
    #[inline(never)]
    pub(super) fn curved_bounds(&self, content: &Rect) -> [[f32; 3]; 2] {
        let mut min = DVec3::broadcast(f64::INFINITY);
        let mut max = -min;
        let mut is_finite = true;
        for corner in self.prisms(&content.unrounded()).flatten().flatten() {
            min = min.min_by_component(corner);
            max = max.max_by_component(corner);
            is_finite &= taxicab(corner).is_finite();
        }
        if !is_finite {
            return [[f32::NEG_INFINITY; 3], [f32::INFINITY; 3]];
        }
        if min.x > max.x {
            return NOWHERE;
        }
        let magnitude = taxicab(min.abs().max_by_component(max.abs())) + taxicab(self.plane.origin);
        box_with_margin((min + max) / 2.0, (max - min) / 2.0, magnitude)
    }

    /// [`Cylinder::prisms`], around a box of a curved surface's space.
    pub(super) fn prisms(
        &self,
        content: &DRect,
    ) -> impl Iterator<Item = [[DVec3; 2]; 3]> + use<'_> {
        let cylinder: &Cylinder = bytemuck::cast_ref(&self.plane);
        cylinder.prisms(self.enclose(content).grown(1e-6, 1e-30).rounded())
    }
}

/// A box around the points of `content` that show in `pixels`. It stands in for the
/// [`footprint`](Surface::footprint) that a curve lacks, and is found by cutting off each outer
/// third of the box that does not show there.
pub(crate) fn part_under(content: &Rect, pixels: &Rect, to_pixels: impl Fn(&Rect) -> Rect) -> Rect {
    let mut part = content.cut(&Rect::FINITE).to_array();
    for _ in 0..TRIMS {
        let before = part;
        for side in 0..4 {
            let opposite = (side + 2) % 4;
            let cut = ((2.0 * f64::from(part[side]) + f64::from(part[opposite])) / 3.0) as f32;
            let mut third = part;
            third[opposite] = cut;
            if to_pixels(&Rect::new(third)).cut(pixels).is_empty() {
                part[side] = cut;
            }
        }
        if part == before {
            break;
        }
    }
    Rect::new(part)
}
