//! Cameras, and the rays that they make of pointers.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DMat3, DVec2, DVec3, Vec2};

use super::frustum::Frustum;
use super::{Affine3, Rect, WorldPlane, narrow2, taxicab, widen2, widen3};
use crate::types::{Camera, NONE, Pointer, Ray};

/// Rays that start farther out than this hit nothing, which leaves the `f32` index room for its
/// margins.
const FARTHEST_ORIGIN: f64 = 1e30;

/// A camera on its viewport. A ray's origin and its direction are both affine in the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedCamera {
    /// Empty if the camera has no pixels.
    pub(crate) viewport: Rect,
    pub(crate) display: u32,
    pub(crate) depth: f32,
    /// Those of its handle. The generation is 0 if there is no such camera.
    pub(crate) index: u32,
    pub(crate) generation: u32,
    /// The middle of the viewport, which pointers are taken relative to.
    pub(crate) centre: DVec2,
    /// Each has the change for a pixel along x and along y, then the value at the centre.
    pub(crate) origin: [DVec3; 3],
    /// Scaled to advance one unit of depth.
    pub(crate) direction: [DVec3; 3],
    /// The unit vector along which depth grows.
    forward: DVec3,
    pub(crate) near: f64,
    /// From the near plane to the far plane.
    pub(crate) span: f64,
    /// From the eye to the near plane; infinite for parallel rays.
    eye_to_near: f64,
    /// 1 in a left-handed world, -1 in a right-handed one.
    pub(crate) handedness: f64,
    /// What it turns billboards by.
    pub(super) rotation: DMat3,
}

impl PackedCamera {
    /// Sees nothing.
    pub(crate) fn without_pixels() -> Self {
        Self {
            viewport: Rect::EMPTY,
            handedness: 1.0,
            ..Self::zeroed()
        }
    }

    pub(crate) fn new(camera: &Camera, displays: &[[f32; 2]]) -> Self {
        let display = displays.get(camera.display as usize);
        let [x, y, width, height] = camera
            .viewport
            .or(display.map(|&[w, h]| [0.0, 0.0, w, h]))
            .unwrap_or_default();
        let has_pixels = width > 0.0 && height > 0.0;
        // Without pixels, the camera still orders its world canvases and gives them a front, for
        // world-space rays.
        let half = if has_pixels {
            widen2(Vec2::new(width, height)) / 2.0
        } else {
            DVec2::one()
        };
        let Ok(frustum) = Frustum::new(&camera.lens, half.x / half.y) else {
            return Self::without_pixels();
        };

        let Frustum {
            to_world,
            rotation,
            spread,
            drift,
            offset,
            w,
            near,
            far,
            handedness,
        } = frustum;
        let lateral = |clip: DVec2| to_world.axes * (spread * clip).xyz();
        let [across, down] =
            [DVec2::new(1.0 / half.x, 0.0), DVec2::new(0.0, 1.0 / half.y)].map(lateral);
        let ahead = to_world.axes.cols[2] - lateral(drift);
        let near_w = w[0] * near + w[1];
        let is_shown = has_pixels && display.is_some();
        Self {
            viewport: if is_shown {
                Rect::new([x, y, x + width, y + height])
            } else {
                Rect::EMPTY
            },
            display: camera.display,
            depth: camera.depth + 0.0,
            index: 0,
            generation: 0,
            rotation,
            centre: widen2(Vec2::new(x, y)) + half,
            origin: [
                across * near_w,
                down * near_w,
                to_world.origin - lateral(offset) + ahead * near,
            ],
            direction: [across * w[0], down * w[0], ahead],
            forward: to_world.axes.cols[2].normalized(),
            near,
            span: far - near,
            eye_to_near: if w[0] > 0.0 {
                near_w / w[0]
            } else {
                f64::INFINITY
            },
            handedness,
        }
    }

    /// From screen pixels, with z in the same unit, to the world, for a plane `gap` beyond the near
    /// plane.
    pub(super) fn plane_frame(&self, gap: f64) -> Affine3 {
        let [x, y, centre] = [0, 1, 2].map(|part| self.origin[part] + self.direction[part] * gap);
        let origin = centre - x * self.centre.x - y * self.centre.y;
        Affine3 {
            axes: DMat3::new(x, y, self.forward * y.mag()),
            origin,
        }
    }

    /// Whether a pointer is on its display and in its viewport.
    #[inline(always)]
    pub(crate) fn sees(&self, pointer: &Pointer) -> bool {
        (pointer.display == self.display) & self.viewport.contains(pointer.at.into())
    }

    /// Of the cameras that see a pointer, the first of those with the highest depth.
    #[inline]
    pub(crate) fn highest_over<'a>(cameras: &'a [Self], pointer: &Pointer) -> Option<&'a Self> {
        let over = cameras.iter().filter(|camera| camera.sees(pointer));
        over.reduce(|best, it| if it.depth > best.depth { it } else { best })
    }

    /// The ray of a pointer anywhere on the display, in the viewport or not.
    #[inline(always)]
    pub(crate) fn project_pointer(&self, pointer: &Pointer) -> Option<ProjectedPointer> {
        let offset = widen2(pointer.at.into()) - self.centre;
        let evaluate = |[x, y, centre]: &[DVec3; 3]| *x * offset.x + *y * offset.y + *centre;
        let mut ray = UnitRay::new(evaluate(&self.origin), evaluate(&self.direction))?;
        ray.max_distance = (self.span * ray.length) as f32;
        Some(ProjectedPointer {
            ray: Some(ray),
            camera: self.index,
            ..ProjectedPointer::flat(pointer)
        })
    }

    /// Whether a point at `distance` along a pointer's ray is behind the eye, where a plane's image
    /// is turned about.
    pub(crate) fn is_behind_eye(&self, projected: &ProjectedPointer, distance: f32) -> bool {
        projected
            .ray
            .is_some_and(|ray| f64::from(distance) < -self.eye_to_near * ray.length)
    }

    /// Whether every pixel of the viewport has a ray, and meets the plane `gap` beyond the near
    /// plane within range.
    #[inline]
    pub(crate) fn always_reaches(&self, gap: f64) -> bool {
        // No ray starts farther out than this, or is longer.
        let half = (widen2(self.viewport.max) - self.centre).abs();
        let [origin, length] = [self.origin, self.direction]
            .map(|[x, y, centre]| taxicab(x) * half.x + taxicab(y) * half.y + taxicab(centre));
        (0.0..=self.span).contains(&gap) && origin + (gap + 1.0) * length < FARTHEST_ORIGIN / 2.0
    }

    /// Whether each pointer's ray is as long here as under `other`, bit for bit.
    pub(crate) fn has_directions_of(&self, other: &Self) -> bool {
        self.centre == other.centre && self.direction == other.direction
    }

    /// Whether two planes, by their gaps beyond the near plane, are so far apart that rounding
    /// gives no pointer the same distance to both.
    pub(crate) fn tells_apart(&self, nearer: f64, farther: f64) -> bool {
        let normal = (self.origin[0] + self.direction[0]).cross(self.origin[1] + self.direction[1]);
        let least_length = self.direction[2].dot(normal.normalized()).abs();
        farther > nearer * (1.0 + 1e-6) && farther.min(farther * least_length) > 1e-30
    }

    /// The pixel whose ray passes through `point`; `None` before the near plane.
    pub(crate) fn project(&self, point: DVec3) -> Option<Vec2> {
        let normal = (self.origin[0] + self.direction[0]).cross(self.origin[1] + self.direction[1]);
        let gap = (point - self.origin[2]).dot(normal) / self.direction[2].dot(normal);
        let plane = WorldPlane::new(&self.plane_frame(gap), 1.0);
        (gap >= 0.0 && !plane.is_collapsed()).then(|| narrow2(plane.locate(point)))
    }
}

/// A ray with a unit direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UnitRay {
    pub(crate) origin: DVec3,
    pub(crate) direction: DVec3,
    /// The direction's length before it was normalised: under a camera, the distance for each unit
    /// of depth.
    pub(crate) length: f64,
    /// The distance to the far plane, or a world-space ray's maximum.
    pub(crate) max_distance: f32,
    /// Whether it asks for its second crossing of a curved canvas.
    pub(crate) is_second: bool,
}

impl UnitRay {
    #[inline(always)]
    pub(crate) fn new(origin: DVec3, direction: DVec3) -> Option<Self> {
        let length = direction.mag();
        let is_sound = origin.mag_sq() < FARTHEST_ORIGIN * FARTHEST_ORIGIN
            && length > 0.0
            && length.is_finite();
        is_sound.then(|| Self {
            origin,
            direction: direction / length,
            length,
            max_distance: f32::INFINITY,
            is_second: false,
        })
    }
}

/// A pointer as one camera or the overlays see it, or a world-space ray.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProjectedPointer {
    /// In screen pixels; `None` for a world-space ray.
    pub(crate) at: Option<Vec2>,
    /// `None` for overlays.
    pub(crate) ray: Option<UnitRay>,
    /// The index of the ray's camera; `NONE` for overlays, and for a world-space ray, which sees
    /// every camera's canvases.
    pub(crate) camera: u32,
    /// Where the host's own physics stops the ray.
    pub(crate) blocked_at: f32,
}

impl ProjectedPointer {
    /// A pointer as overlays see it.
    #[inline(always)]
    pub(crate) fn flat(pointer: &Pointer) -> Self {
        Self {
            at: Some(pointer.at.into()),
            ray: None,
            camera: NONE,
            blocked_at: pointer.blocked_at,
        }
    }

    #[inline(always)]
    pub(crate) fn of_ray(ray: &Ray) -> Option<Self> {
        let ray = UnitRay {
            max_distance: ray.max_distance,
            ..UnitRay::new(widen3(ray.origin), widen3(ray.direction))?
        };
        Some(Self {
            at: None,
            ray: Some(ray),
            camera: NONE,
            blocked_at: f32::INFINITY,
        })
    }

    /// The same pointer, asking for its second crossing of a curved canvas.
    #[inline]
    pub(crate) fn second_crossing(&self) -> Self {
        let ray = self.ray.map(|ray| UnitRay {
            is_second: true,
            ..ray
        });
        Self { ray, ..*self }
    }

    /// Whether `distance` lies between the near and far planes.
    #[inline(always)]
    pub(crate) fn reaches(&self, distance: f32) -> bool {
        self.ray
            .as_ref()
            .is_none_or(|ray| (0.0 <= distance) & (distance <= ray.max_distance))
    }

    /// Whether the host's physics lets the pointer get to `distance`. Overlays are never blocked.
    #[inline(always)]
    pub(crate) fn is_clear(&self, distance: f32) -> bool {
        self.ray.is_none() || distance < self.blocked_at
    }
}
