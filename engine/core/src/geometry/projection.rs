//! Boxes carried between a space and the screen.
//!
//! On the screen, every step from a pixel to a point is monotonic, rounding included, so the
//! corners of a box bound all of it exactly. In the world that holds only on paper, and each
//! function here leaves a margin for rounding.

use ultraviolet::{DVec2, DVec3};

use super::{
    DRect, PackedCamera, Rect, Surface, WorldPlane, greater, lesser, narrow2, taxicab, widen3,
};
use crate::types::Pointer;

/// Some hundreds of times what `f64` is wrong by, as a share of the coordinates involved.
const NOISE: f64 = 1e-13;
/// The margin in pixels for that noise.
const SLACK: f64 = 1.0 / 32.0;

impl Rect {
    /// Pixels with a margin for rounding.
    fn with_slack(&self) -> Self {
        let DRect { min, max } = self.widened().grown(1e-6, SLACK);
        Self {
            min: narrow2(min),
            max: narrow2(max),
        }
    }
}

impl Surface {
    /// A box around the points that the pointers in a box of the screen meet. `None` where nothing
    /// is sure: the box takes in the plane's horizon, or the surface is collapsed or curved.
    #[inline(always)]
    pub(crate) fn footprint(&self, camera: Option<&PackedCamera>, pixels: &Rect) -> Option<DRect> {
        if !self.is_on_screen() {
            return self.facing(camera).footprint_in_world(camera?, pixels);
        }
        let ([a, b, c, d], under) = (pixels.corners(), |at| self.point_under(at));
        DRect::around([under(a), under(b), under(c), under(d)])
    }

    /// The map from pixels to the plane is projective, so short of the horizon its extremes are at
    /// the corners.
    fn footprint_in_world(&self, camera: &PackedCamera, pixels: &Rect) -> Option<DRect> {
        if self.is_curved() {
            return None;
        }
        let noise = NOISE * (self.plane.origin.mag() + camera.origin[2].mag());
        let mut points = [DVec2::zero(); 4];
        let mut fronts = 0;
        for (point, at) in points.iter_mut().zip(pixels.with_slack().corners()) {
            let projected = camera.project_pointer(&Pointer::new(at.into()))?;
            let plane_hit = self.intersect(&projected)?;
            let ray = projected.ray?;
            let distance = f64::from(plane_hit.distance);
            let gap = distance / ray.length;
            let pixel = lesser(
                camera.pixel_at(0, gap).mag_sq(),
                camera.pixel_at(1, gap).mag_sq(),
            );
            // Far from the middle of the viewport, a ray starts far out and runs far.
            let error = noise + NOISE * (ray.origin.mag() + gap.abs() + distance.abs());
            if !(error * error < pixel * SLACK * SLACK && gap.is_finite()) {
                return None;
            }
            *point = plane_hit.point;
            fronts += u32::from(plane_hit.front);
        }
        DRect::around(points).filter(|_| fronts == 0 || fronts == 4)
    }

    /// A box around every pixel whose ray meets `content` beyond the near plane.
    #[inline]
    pub(crate) fn screen_box(&self, camera: Option<&PackedCamera>, content: &DRect) -> Rect {
        match camera {
            _ if content.is_empty() || self.is_collapsed() => Rect::EMPTY,
            Some(camera) if !self.is_on_screen() => {
                let bounds = if self.is_curved() {
                    self.project_curved_box(camera, content)
                } else {
                    self.facing(Some(camera)).project_box(camera, content)
                };
                bounds.unwrap_or(Rect::ALL)
            }
            _ => self.enclose(content).inward(),
        }
    }

    fn project_box(&self, camera: &PackedCamera, content: &DRect) -> Option<Rect> {
        let corners = content.grown(1e-8, 1e-30).corners();
        self.project_quad(
            camera,
            &Eye::new(camera),
            corners.map(|it| self.plane.vector(it)),
        )
    }

    fn project_curved_box(&self, camera: &PackedCamera, content: &DRect) -> Option<Rect> {
        let eye = Eye::new(camera);
        let mut bounds = Rect::EMPTY;
        for [a, b, c] in self.prisms(content) {
            for [from, to] in [[a, b], [b, c], [c, a]] {
                let side = [from[0], to[0], to[1], from[1]].map(|it| it - self.plane.origin);
                bounds = bounds.union(&self.project_quad(camera, &eye, side)?);
            }
        }
        Some(bounds)
    }

    /// The corners are taken from the surface's origin.
    fn project_quad(&self, camera: &PackedCamera, eye: &Eye, in_world: [DVec3; 4]) -> Option<Rect> {
        let farthest = in_world
            .iter()
            .fold(0.0, |most, it| greater(most, it.mag_sq()))
            .sqrt();
        let noise = NOISE * (farthest + self.plane.origin.mag() + camera.origin[2].mag()) + 1e-30;
        let corners = in_world.map(|it| eye.see(self.plane.origin + it));
        if !corners.iter().all(|it| it.mag_sq().is_finite()) {
            return None;
        }

        // Clip the outline against the near plane (Sutherland–Hodgman), and bound what is left.
        let mut bounds = Rect::EMPTY;
        for (nth, &from) in corners.iter().enumerate() {
            let to = corners[(nth + 1) % 4];
            let (from_clear, to_clear) = (from.z + noise, to.z + noise);
            let cut = ((from_clear < 0.0) != (to_clear < 0.0)).then(|| {
                let share = from_clear / (from_clear - to_clear);
                from + (to - from) * share
            });
            for seen in cut.into_iter().chain((from_clear >= 0.0).then_some(from)) {
                let (offset, scale) = eye.offset(seen);
                let error = noise * eye.sharpness * (1.0 + offset.abs().component_max()) / scale;
                if !(scale > 0.0 && error.is_finite()) {
                    return None;
                }
                let at = camera.centre + offset;
                let margin = DVec2::broadcast(error + SLACK);
                bounds = bounds.union(&Rect {
                    min: narrow2(at - margin),
                    max: narrow2(at + margin),
                });
            }
        }
        Some(bounds)
    }
}

impl PackedCamera {
    /// One pixel along an axis of the screen, in the world, `gap` beyond the near plane.
    fn pixel_at(&self, axis: usize, gap: f64) -> DVec3 {
        self.origin[axis] + self.direction[axis] * gap
    }

    /// The four sides of what is seen through a box of the screen: a point on each, and a normal
    /// that points inwards.
    pub(crate) fn sides(&self, pixels: &Rect) -> [(DVec3, DVec3); 4] {
        let DRect { min, max } = pixels.widened().grown(1e-6, SLACK);
        let ends = [min, max].map(|at| at - self.centre);
        let axes = [self.pixel_at(0, 1.0), self.pixel_at(1, 1.0)];
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(axis, end)| {
            let offset = ends[end][axis];
            let normal = (self.direction[2] + self.direction[axis] * offset).cross(axes[1 - axis]);
            let is_inward = (normal.dot(axes[axis]) > 0.0) == (end == 0);
            (
                self.origin[2] + self.origin[axis] * offset,
                if is_inward { normal } else { -normal },
            )
        })
    }
}

/// Each vector here gives its value at a point of the plane as a dot product with `(x, y, 1)`.
pub(crate) struct PlaneView {
    /// The pixel, in homogeneous coordinates.
    pub(crate) rows: [DVec3; 3],
    /// The depth beyond the near plane, with a margin for rounding.
    pub(crate) depth: DVec3,
    /// Every `PlaneHit::front`.
    pub(crate) front: bool,
}

/// The inverse of a camera's rays, in a form that stays linear along a straight edge.
pub(crate) struct Eye {
    origin: DVec3,
    /// A point's dot products with these are its offset in pixels times its scale, and its depth
    /// from the near plane.
    duals: [DVec3; 3],
    /// The size of a pixel at the near plane and its growth with depth, relative to a pixel one
    /// unit beyond the near plane.
    scale: [f64; 2],
    /// About how many pixels a unit of the world spans, at scale 1.
    sharpness: f64,
}

impl Eye {
    pub(crate) fn new(camera: &PackedCamera) -> Self {
        let (x, y, z) = (
            camera.pixel_at(0, 1.0),
            camera.pixel_at(1, 1.0),
            camera.direction[2],
        );
        let duals = [y.cross(z), z.cross(x), x.cross(y)];
        let per_volume = 1.0 / duals[2].dot(z);
        let duals = duals.map(|dual| dual * per_volume);
        let scale = [
            camera.origin[0].dot(duals[0]),
            camera.direction[0].dot(duals[0]),
        ];
        let sharpness = duals.iter().map(DVec3::mag_sq).fold(0.0, greater).sqrt();
        Self {
            origin: camera.origin[2],
            duals,
            scale,
            sharpness,
        }
    }

    /// A box around every pixel whose ray meets a box of the world.
    pub(crate) fn project_box(&self, camera: &PackedCamera, [min, max]: [[f32; 3]; 2]) -> Rect {
        let middle = (widen3(min) + widen3(max)) / 2.0;
        let half = (widen3(max) - widen3(min)) / 2.0;
        let noise = NOISE * (taxicab(middle) + taxicab(half) + taxicab(self.origin)) + 1e-30;
        let half = half + DVec3::broadcast(noise);
        let spread = DVec3::from(self.duals.map(|dual| dual.abs().dot(half)));
        let (low, high) = (self.see(middle) - spread, self.see(middle) + spread);
        if high.z < 0.0 {
            return Rect::EMPTY;
        }
        // Interval arithmetic: each side's quotient is extreme at one end of the range of depths.
        let depths = [greater(low.z, 0.0), high.z];
        let [near, far] = depths.map(|depth| self.scale[0] + self.scale[1] * depth);
        if !(near > 0.0 && far > 0.0 && (taxicab(low) + taxicab(high)).is_finite()) {
            return Rect::ALL;
        }
        let min = (low.xy() / near).min_by_component(low.xy() / far);
        let max = (high.xy() / near).max_by_component(high.xy() / far);
        let pixels = Rect {
            min: narrow2(camera.centre + min),
            max: narrow2(camera.centre + max),
        };
        pixels.with_slack()
    }

    /// How a camera shows a plane.
    pub(crate) fn view_of(&self, camera: &PackedCamera, plane: &WorldPlane) -> PlaneView {
        let offset = plane.origin - self.origin;
        let [x, y] = plane.axes;
        let [across, down, depth] =
            (self.duals).map(|dual| DVec3::new(dual.dot(x), dual.dot(y), dual.dot(offset)));
        let weight = depth * self.scale[1] + DVec3::unit_z() * self.scale[0];
        let toward = offset * self.scale[1] + camera.direction[2] * self.scale[0];
        PlaneView {
            rows: [
                across + weight * camera.centre.x,
                down + weight * camera.centre.y,
                weight,
            ],
            depth: depth + DVec3::unit_z() * (NOISE * taxicab(plane.origin)),
            front: toward.dot(plane.normal) > 0.0,
        }
    }

    fn see(&self, point: DVec3) -> DVec3 {
        self.duals.map(|dual| dual.dot(point - self.origin)).into()
    }

    /// From the middle of the viewport, in pixels, and the scale there.
    fn offset(&self, seen: DVec3) -> (DVec2, f64) {
        let scale = self.scale[0] + self.scale[1] * seen.z;
        (seen.xy() / scale, scale)
    }
}
