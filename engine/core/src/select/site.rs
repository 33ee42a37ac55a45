//! Where a node lies as a query sees it: on the screen, or in another node's space.

use std::f64::consts::PI;

use ultraviolet::{DMat3, DVec2, DVec3};

use super::convex::Convex;
use crate::geometry::{
    Affine2, DRect, Eye, PackedCamera, PlaneView, Surface, greater, lesser, round2,
};
use crate::types::Pointer;

/// A curved canvas is taken in flat strips of this many radians. They are off by under 1e-5 of its
/// radius.
const STRIP: f64 = 1.0 / 128.0;

/// A projective map of the plane, by its rows.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Homography(pub(super) [DVec3; 3]);

#[inline(always)]
pub(super) fn lifted(point: DVec2) -> DVec3 {
    DVec3::new(point.x, point.y, 1.0)
}

impl Homography {
    pub(super) const IDENTITY: Self = Self::of(&Affine2::IDENTITY);

    pub(super) const fn of(Affine2 { axes, origin }: &Affine2) -> Self {
        Self([
            DVec3::new(axes.x.x, axes.y.x, origin.x),
            DVec3::new(axes.x.y, axes.y.y, origin.y),
            DVec3::new(0.0, 0.0, 1.0),
        ])
    }

    #[inline(always)]
    pub(super) fn point(&self, point: DVec2) -> DVec2 {
        let ([x, y, weight], point) = (self.0, lifted(point));
        DVec2::new(x.dot(point), y.dot(point)) / weight.dot(point)
    }

    /// A linear function of the results, as one of the points that lead to them.
    #[inline]
    fn pull_back(&self, row: DVec3) -> DVec3 {
        self.0[0] * row.x + self.0[1] * row.y + self.0[2] * row.z
    }

    #[inline]
    pub(super) fn after(&self, first: &Self) -> Self {
        Self((DMat3 { cols: first.0 } * DMat3 { cols: self.0 }).cols)
    }

    /// The adjugate. Leaving the division to [`point`](Self::point) keeps whole numbers whole.
    #[inline]
    pub(super) fn inverse(&self) -> Self {
        let [a, b, c] = self.0;
        Self(
            DMat3::new(b.cross(c), c.cross(a), a.cross(b))
                .transposed()
                .cols,
        )
    }

    #[inline]
    pub(super) fn is_affine(&self) -> bool {
        self.0[2].xy() == DVec2::zero()
    }

    pub(super) fn is_upright(&self) -> bool {
        self.is_affine() && self.0[0].y == 0.0 && self.0[1].x == 0.0
    }

    /// The box around the image of a box. The map must be affine.
    #[inline]
    pub(super) fn bounds(&self, rect: &DRect) -> DRect {
        let (middle, half) = ((rect.min + rect.max) * 0.5, (rect.max - rect.min) * 0.5);
        let [x, y, weight] = self.0;
        let middle = DVec2::new(x.dot(lifted(middle)), y.dot(lifted(middle))) / weight.z;
        let half = DVec2::new(x.xy().abs().dot(half), y.xy().abs().dot(half)) / weight.z.abs();
        DRect {
            min: middle - half,
            max: middle + half,
        }
    }

    /// About the most that it lengthens a short step at a point.
    pub(super) fn gain(&self, point: DVec2) -> f64 {
        let ([x, y, weight], at) = (self.0, self.point(point));
        let [across, down] = [x.xy() - weight.xy() * at.x, y.xy() - weight.xy() * at.y];
        greater(across.mag_sq(), down.mag_sq()).sqrt() / weight.dot(lifted(point)).abs()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    /// From the node's space to that of `surface`.
    pub(crate) affine: Affine2,
    /// `None` if `affine` leads straight to the query's space.
    pub(crate) surface: Option<&'a Surface>,
    pub(crate) camera: Option<&'a PackedCamera>,
    pub(crate) display: u32,
    pub(crate) window: DRect,
    /// The same for all nodes under one root.
    pub(crate) root: u32,
}

impl Site<'_> {
    pub(super) fn is_curved(&self) -> bool {
        self.surface.is_some_and(Surface::is_curved)
    }

    /// The same for all sites on one surface.
    pub(super) fn surface_address(&self) -> usize {
        self.surface.map_or(0, |it| std::ptr::from_ref(it).addr())
    }

    /// To the query's space, if the node lies flat there.
    #[inline]
    pub(super) fn flat_map(&self) -> Option<Affine2> {
        let map = match self.surface {
            Some(surface) => surface
                .is_on_screen()
                .then(|| surface.map.then(&self.affine))?,
            None => self.affine,
        };
        (!map.axes.is_collapsed()).then_some(map)
    }

    /// To the query's space or, on a curved canvas, to that of the root.
    pub(super) fn to_sheet(self) -> Homography {
        match self.surface.filter(|it| it.is_curved()) {
            Some(surface) => Homography::of(&surface.map.then(&self.affine)),
            None => Homography(self.view_at(DVec2::zero()).rows),
        }
    }

    /// How the plane that touches the node at a point is seen.
    #[inline]
    pub(super) fn view_at(&self, local: DVec2) -> PlaneView {
        let flat = |affine: &Affine2, depth: f64, front| PlaneView {
            rows: Homography::of(affine).0,
            depth: DVec3::unit_z() * depth,
            front,
        };
        match (self.surface, self.camera) {
            (None, _) => flat(&self.affine, 0.0, true),
            (Some(surface), Some(camera)) if !surface.is_on_screen() => {
                let plane = surface
                    .facing(self.camera)
                    .plane_at(self.affine.point(local));
                let view = Eye::new(camera).view_of(camera, &plane);
                let own = Homography::of(&self.affine);
                PlaneView {
                    rows: Homography(view.rows).after(&own).0,
                    depth: own.pull_back(view.depth),
                    front: view.front,
                }
            }
            (Some(it), _) => flat(&it.map.then(&self.affine), it.gap, it.front != 0),
        }
    }

    /// Whether every pixel of its window has a ray that gets to its surface.
    pub(super) fn has_rays(&self) -> bool {
        let flat = self.surface.filter(|it| it.is_on_screen());
        self.camera
            .is_none_or(|camera| camera.always_reaches(flat.map_or(0.0, |it| it.gap)))
    }

    /// The greatest depth at which the node is hit. Distances are compared in `f32`.
    pub(super) fn span(&self) -> f64 {
        let span = self.camera.map_or(f64::INFINITY, |camera| camera.span);
        lesser(span * (1.0 + 1e-7), f64::MAX)
    }

    /// How far along its ray a pointer first meets the node's surface.
    pub(super) fn distance(&self, at: DVec2) -> f32 {
        let pointer = Pointer::new(round2(at).into());
        let projected = self.camera.and_then(|it| it.project_pointer(&pointer));
        let met = self
            .surface
            .zip(projected)
            .and_then(|(surface, it)| surface.facing(self.camera).intersect(&it));
        met.map_or(0.0, |it| greater(it.distance, 0.0))
    }

    /// Cuts a rect of the node into parts that are flat, or nearly so.
    pub(super) fn facets(&self, rect: &DRect, mut visit: impl FnMut(Convex, PlaneView)) {
        let whole = Convex::of_rect(rect);
        let Some(cylinder) = self.surface.and_then(Surface::cylinder) else {
            return visit(whole, self.view_at(DVec2::zero()));
        };
        let (to_root, radius) = (self.to_sheet(), cylinder.radius.abs());
        let arc = to_root.bounds(rect);
        let (start, end) = (
            greater(arc.min.x, -PI * radius),
            lesser(arc.max.x, PI * radius),
        );
        let count = lesser((end - start) / (radius * STRIP) + 1.0, 2.0 * PI / STRIP) as u32;
        let past = |nth: u32| {
            let x = start + (end - start) * f64::from(nth) / f64::from(count);
            to_root.0[0] - DVec3::unit_z() * x
        };
        for nth in 0..count {
            let strip = whole.cut(past(nth)).cut(-past(nth + 1));
            if !strip.is_empty() {
                visit(strip, self.view_at(strip.middle()));
            }
        }
    }
}
