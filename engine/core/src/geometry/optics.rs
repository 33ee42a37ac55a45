//! Cameras, and the rays that they make of pointers.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DMat2, DMat3, DMat4, DVec2, DVec3, DVec4, Vec2};

use super::affine::spans_plane;
use super::{Affine3, Rect, WorldPlane, narrow2, widen2, widen3};
use crate::error::{Error, require};
use crate::{Camera, CameraMatrices, DepthRange, Handedness, Lens, Pointer, Projection, Ray};

/// Rays that start farther out than this hit nothing, which leaves the `f32` index room for its margins.
const FARTHEST_ORIGIN: f64 = 1e30;

/// Either kind of [`Lens`] in one form. Depth is the distance in front of the camera, in view space.
pub(crate) struct Frustum {
    /// From (x, y, depth) to the world.
    to_world: Affine3,
    /// From clip-space x and y to view-space x and y, before `drift` and `offset`.
    spread: DMat2,
    /// What the projection adds to clip-space x and y: for each unit of depth, and at depth 0.
    drift: DVec2,
    offset: DVec2,
    /// Clip-space w: for each unit of depth, and at depth 0.
    w: [f64; 2],
    near: f64,
    far: f64,
    handedness: Handedness,
}

impl Frustum {
    fn new(lens: &Lens, aspect: f64) -> Result<Self, Error> {
        let (position, rotation, projection, near, far) = match *lens {
            Lens::Posed {
                position,
                rotation,
                projection,
                near,
                far,
            } => (position, rotation, projection, near, far),
            Lens::Matrices(ref matrices) => return Self::from_matrices(matrices),
        };
        let (half_height, w) = match projection {
            Projection::Perspective { fov } => {
                (libm::tan(f64::from(fov).to_radians() / 2.0), [1.0, 0.0])
            }
            Projection::Orthographic { size } => (size.into(), [0.0, 1.0]),
        };
        Ok(Self {
            to_world: Affine3 {
                axes: rotation.to_axes(),
                origin: widen3(position),
            },
            spread: DMat2::new(
                DVec2::new(half_height * aspect, 0.0),
                DVec2::new(0.0, half_height),
            ),
            drift: DVec2::zero(),
            offset: DVec2::zero(),
            w,
            near: near.into(),
            far: far.into(),
            handedness: Handedness::Left,
        })
    }

    pub(crate) fn from_matrices(matrices: &CameraMatrices) -> Result<Self, Error> {
        let forward = if matrices.handedness == Handedness::Left {
            1.0
        } else {
            -1.0
        };
        let mut to_world = invert_view(&matrices.view)?;
        to_world.axes.cols[2] *= forward;

        let flip = DVec4::new(1.0, if matrices.flip_y { -1.0 } else { 1.0 }, 1.0, 1.0);
        let [x, y, z, constant] = DMat4::from(matrices.projection.map(f64::from))
            .cols
            .map(|column| column * flip);
        let depth = z * forward;
        let is_square = [x.z, y.z, x.w, y.w] == [0.0; 4];
        require(
            is_square,
            "projection",
            "column-major, with a near plane that is not oblique",
        )?;
        require(spans_plane(x.xy(), y.xy()), "projection", "invertible")?;
        require(depth.w >= 0.0, "projection", "of the stated handedness")?;

        // Either end may be the near one. An end at or past infinity has no positive w.
        let first = if matrices.depth_range == DepthRange::ZeroToOne {
            0.0
        } else {
            -1.0
        };
        let [a, b] = [first, 1.0].map(|end: f64| {
            let at = (end * constant.w - constant.z) / (depth.z - end * depth.w);
            if depth.w * at + constant.w > 0.0 {
                at
            } else {
                f64::INFINITY
            }
        });
        let (near, far) = (a.min(b), a.max(b));
        require(
            near.is_finite() && near < far,
            "projection",
            "one that has a near plane before its far plane",
        )?;

        let spread = DMat2::new(DVec2::new(y.y, -x.y), DVec2::new(-y.x, x.x))
            * (1.0 / (x.x * y.y - x.y * y.x));
        let (drift, offset, w) = (depth.xy(), constant.xy(), [depth.w, constant.w]);
        Ok(Self {
            to_world,
            spread,
            drift,
            offset,
            w,
            near,
            far,
            handedness: matrices.handedness,
        })
    }
}

fn invert_view(view: &[f32; 16]) -> Result<Affine3, Error> {
    let columns = DMat4::from(view.map(f64::from)).cols;
    // A host that inverts a 4x4 in `f32` is left with a last row that is only nearly 0, 0, 0, 1.
    let is_affine = columns
        .iter()
        .zip([0.0, 0.0, 0.0, 1.0])
        .all(|(column, w)| (column.w - w).abs() <= 1e-5);
    require(is_affine, "view", "affine and column-major")?;
    let [x, y, z, origin] = columns.map(|column| column.xyz());
    let determinant = x.cross(y).dot(z);
    require(
        determinant.abs() > 1e-9 * x.mag() * y.mag() * z.mag(),
        "view",
        "invertible",
    )?;
    let axes = DMat3::new(
        y.cross(z) / determinant,
        z.cross(x) / determinant,
        x.cross(y) / determinant,
    )
    .transposed();
    Ok(Affine3 {
        axes,
        origin: -(axes * origin),
    })
}

/// A camera on its viewport. A ray's origin and its direction are both affine in the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Optics {
    /// Empty if the camera has no pixels.
    pub(crate) viewport: Rect,
    pub(crate) display: u32,
    pub(crate) depth: f32,
    /// The middle of the viewport, which pointers are taken relative to.
    pub(super) centre: DVec2,
    /// Each has the change for a pixel along x and along y, then the value at the centre.
    pub(super) origin: [DVec3; 3],
    /// Scaled to advance one unit of depth.
    pub(super) direction: [DVec3; 3],
    /// The unit vector along which depth grows.
    forward: DVec3,
    pub(super) near: f64,
    /// From the near plane to the far plane.
    pub(super) span: f64,
    /// From the eye to the near plane; infinite for parallel rays.
    standoff: f64,
    /// 1 in a left-handed world, -1 in a right-handed one.
    pub(crate) handedness: f64,
}

impl Optics {
    /// Sees nothing.
    pub(crate) fn blind() -> Self {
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
        // Without pixels, the camera still orders its world canvases and gives them a front, for world-space rays.
        let half = if has_pixels {
            widen2(Vec2::new(width, height)) / 2.0
        } else {
            DVec2::one()
        };
        let Ok(frustum) = Frustum::new(&camera.lens, half.x / half.y) else {
            return Self::blind();
        };

        let Frustum {
            to_world,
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
            standoff: if w[0] > 0.0 {
                near_w / w[0]
            } else {
                f64::INFINITY
            },
            handedness: if handedness == Handedness::Left {
                1.0
            } else {
                -1.0
            },
        }
    }

    /// From screen pixels, with z in the same unit, to the world, for a plane `gap` beyond the near plane.
    pub(super) fn plane_frame(&self, gap: f64) -> Affine3 {
        let [x, y, centre] = [0, 1, 2].map(|part| self.origin[part] + self.direction[part] * gap);
        let origin = centre - x * self.centre.x - y * self.centre.y;
        Affine3 {
            axes: DMat3::new(x, y, self.forward * y.mag()),
            origin,
        }
    }

    /// The ray of a pointer anywhere on the display, in the viewport or not.
    #[inline(always)]
    pub(crate) fn sight(&self, pointer: &Pointer) -> Option<Sight> {
        let offset = widen2(pointer.at.into()) - self.centre;
        let evaluate = |[x, y, centre]: &[DVec3; 3]| *x * offset.x + *y * offset.y + *centre;
        let mut beam = Beam::new(evaluate(&self.origin), evaluate(&self.direction))?;
        beam.reach = (self.span * beam.stretch) as f32;
        Some(Sight {
            beam: Some(beam),
            ..Sight::flat(pointer)
        })
    }

    /// Whether a point at `distance` along a pointer's ray is behind the eye, where a plane's image is turned about.
    pub(crate) fn is_behind_eye(&self, sight: &Sight, distance: f32) -> bool {
        sight
            .beam
            .is_some_and(|beam| f64::from(distance) < -self.standoff * beam.stretch)
    }

    /// Whether every pixel of the viewport has a ray, and meets the plane `gap` beyond the near plane within range.
    pub(crate) fn always_reaches(&self, gap: f64) -> bool {
        // A ray's origin and stretch are greatest at a corner.
        let [left, top, right, bottom] = self.viewport.to_array();
        let mut corners = [[left, top], [right, top], [left, bottom], [right, bottom]].into_iter();
        let is_modest = |beam: Beam| beam.origin.mag() + gap * beam.stretch < FARTHEST_ORIGIN / 2.0;
        (0.0..=self.span).contains(&gap)
            && corners.all(|at| {
                self.sight(&at.into())
                    .and_then(|sight| sight.beam)
                    .is_some_and(is_modest)
            })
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
pub(crate) struct Beam {
    pub(crate) origin: DVec3,
    pub(crate) direction: DVec3,
    /// The distance along the ray for each unit of depth.
    pub(super) stretch: f64,
    /// The distance to the far plane, or a world-space ray's maximum.
    pub(crate) reach: f32,
}

impl Beam {
    #[inline(always)]
    fn new(origin: DVec3, direction: DVec3) -> Option<Self> {
        let stretch = direction.mag();
        let is_sound = origin.mag_sq() < FARTHEST_ORIGIN * FARTHEST_ORIGIN
            && stretch > 0.0
            && stretch.is_finite();
        is_sound.then(|| Self {
            origin,
            direction: direction / stretch,
            stretch,
            reach: f32::INFINITY,
        })
    }
}

/// A pointer as one camera or the overlays see it, or a world-space ray.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    /// In screen pixels; `None` for a world-space ray.
    pub(crate) at: Option<Vec2>,
    /// `None` for overlays.
    pub(crate) beam: Option<Beam>,
    /// Where the host's own physics stops the beam.
    pub(crate) blocked_at: f32,
}

impl Sight {
    /// A pointer as overlays see it.
    #[inline(always)]
    pub(crate) fn flat(pointer: &Pointer) -> Self {
        Self {
            at: Some(pointer.at.into()),
            beam: None,
            blocked_at: pointer.blocked_at,
        }
    }

    #[inline(always)]
    pub(crate) fn of_ray(ray: &Ray) -> Option<Self> {
        let beam = Beam {
            reach: ray.max_distance,
            ..Beam::new(widen3(ray.origin), widen3(ray.direction))?
        };
        Some(Self {
            at: None,
            beam: Some(beam),
            blocked_at: f32::INFINITY,
        })
    }

    /// Whether `distance` lies between the near and far planes.
    #[inline(always)]
    pub(crate) fn reaches(&self, distance: f32) -> bool {
        self.beam
            .as_ref()
            .is_none_or(|beam| 0.0 <= distance && distance <= beam.reach)
    }

    /// Whether the host's physics lets the pointer get to `distance`. Overlays are never blocked.
    #[inline(always)]
    pub(crate) fn is_clear(&self, distance: f32) -> bool {
        self.beam.is_none() || distance < self.blocked_at
    }
}
