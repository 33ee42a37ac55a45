//! Where a 2D space lies, and where a pointer meets it.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DMat2, DVec2, DVec3, Vec2};

use super::affine::{PARALLEL, spans_plane};
use super::{Affine3, PackedCamera, ProjectedPointer, Rect, UnitRay, narrow2, taxicab, widen2};

/// Where a root canvas is shown.
#[derive(Clone, Copy)]
pub(crate) enum RenderMode<'a> {
    Overlay,
    Camera {
        camera: &'a PackedCamera,
        plane_distance: f32,
    },
    World {
        camera: &'a PackedCamera,
    },
}

/// Where a pointer meets a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlaneHit {
    /// In the surface's space.
    pub(crate) point: Vec2,
    /// Negative behind the ray's origin.
    pub(crate) distance: f32,
    /// Whether the pointer sees the front of a graphic that is neither flipped nor mirrored.
    pub(crate) front: bool,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Surface {
    /// One of the constants below.
    pub(super) kind: u32,
    /// `PlaneHit::front` for pointers, when on the screen.
    pub(crate) front: u32,
    /// These four map between screen pixels and the space, when on the screen.
    screen_origin: DVec2,
    /// The inverse of `to_screen` is this times `shrink`. Scaling last keeps a point on an axis
    /// exactly on it.
    from_screen: DMat2,
    shrink: f64,
    pub(super) to_screen: DMat2,
    /// The depth from the near plane to a camera canvas.
    pub(crate) gap: f64,
    /// For an overlay, the world is screen pixels. A curved surface keeps its cylinder here.
    pub(crate) plane: WorldPlane,
}

impl Surface {
    /// Seen edge-on, or scaled to nothing.
    const COLLAPSED: u32 = 0;
    /// An overlay, or flat in a camera canvas: pointers are mapped into it without a ray.
    const ON_SCREEN: u32 = 1;
    /// The same, with the screen's own coordinates.
    const SCREEN: u32 = 2;
    const IN_WORLD: u32 = 3;
    /// In a curved canvas.
    pub(super) const CURVED: u32 = 4;
    /// The same, and collapsed. The spaces under it still need its cylinder.
    pub(super) const CURVED_COLLAPSED: u32 = 5;

    /// `frame` leads from the space to its root canvas's parent space.
    #[inline]
    pub(crate) fn new(render_mode: RenderMode<'_>, frame: &Affine3) -> Self {
        let (plane, corner, gap) = match render_mode {
            RenderMode::Overlay => (WorldPlane::new(frame, 1.0), Some(DVec2::zero()), 0.0),
            RenderMode::World { camera } => (WorldPlane::new(frame, camera.handedness), None, 0.0),
            RenderMode::Camera {
                camera,
                plane_distance,
            } => {
                let gap = f64::from(plane_distance) - camera.near;
                let corner = if camera.viewport.is_empty() {
                    DVec2::zero()
                } else {
                    widen2(camera.viewport.min)
                };
                let mut canvas = camera.plane_frame(gap);
                canvas.origin = canvas.point(corner.xyz());
                // The canvas's +z points away from the viewer whatever the world's handedness.
                let handedness = if canvas.determinant() < 0.0 {
                    -1.0
                } else {
                    1.0
                };
                (
                    WorldPlane::new(&canvas.then(frame), handedness),
                    frame.planar().map(|_| corner),
                    gap,
                )
            }
        };
        let mut surface = Self {
            plane,
            gap,
            ..Self::zeroed()
        };
        let [x, y, _] = frame.axes.cols.map(|axis| axis.xy());
        match corner {
            Some(corner) if spans_plane(x, y) && frame.origin.xy().mag_sq().is_finite() => {
                let area = x.x * y.y - x.y * y.x;
                surface.front = (area > 0.0).into();
                surface.screen_origin = frame.origin.xy() + corner;
                surface.from_screen = DMat2::new(DVec2::new(y.y, -x.y), DVec2::new(-y.x, x.x));
                surface.shrink = 1.0 / area;
                surface.to_screen = DMat2::new(x, y);
                let is_screen = surface.screen_origin == DVec2::zero()
                    && surface.to_screen == DMat2::identity();
                surface.kind = if is_screen {
                    Self::SCREEN
                } else {
                    Self::ON_SCREEN
                };
            }
            None if !plane.is_collapsed() => surface.kind = Self::IN_WORLD,
            _ => surface.kind = Self::COLLAPSED,
        }
        surface
    }

    /// Makes this the surface that [`new`](Self::new) gives for a world canvas, and touches no more
    /// than it must.
    #[inline(always)]
    pub(crate) fn move_in_world(&mut self, plane: WorldPlane) {
        if self.kind != Self::IN_WORLD {
            *self = Self::zeroed();
        }
        self.kind = if plane.is_collapsed() {
            Self::COLLAPSED
        } else {
            Self::IN_WORLD
        };
        self.plane = plane;
    }

    #[inline(always)]
    pub(crate) fn is_collapsed(&self) -> bool {
        matches!(self.kind, Self::COLLAPSED | Self::CURVED_COLLAPSED)
    }

    #[inline(always)]
    pub(crate) fn is_curved(&self) -> bool {
        self.kind >= Self::CURVED
    }

    #[inline(always)]
    pub(crate) fn is_on_screen(&self) -> bool {
        self.kind == Self::ON_SCREEN || self.is_screen()
    }

    /// Whether the space's coordinates are the screen's own.
    #[inline(always)]
    pub(crate) fn is_screen(&self) -> bool {
        self.kind == Self::SCREEN
    }

    /// Whether two on-screen surfaces map pixels to the same points.
    pub(crate) fn maps_pixels_as(&self, other: &Self) -> bool {
        (self.kind, self.front, self.screen_origin, self.to_screen)
            == (
                other.kind,
                other.front,
                other.screen_origin,
                other.to_screen,
            )
    }

    /// Where a pointer meets the surface, from either side and at any distance.
    #[inline(always)]
    pub(crate) fn intersect(&self, projected: &ProjectedPointer) -> Option<PlaneHit> {
        match (self.kind, projected.at, &projected.ray) {
            (Self::SCREEN | Self::ON_SCREEN, Some(at), ray) => {
                // The frame plays no part in the distance, so all that lies flat at one depth ties
                // exactly.
                let distance = ray
                    .as_ref()
                    .map_or(0.0, |ray| (self.gap * ray.length) as f32 + 0.0);
                Some(PlaneHit {
                    point: self.point_under(at),
                    distance,
                    front: self.front != 0,
                })
            }
            (Self::SCREEN | Self::ON_SCREEN | Self::IN_WORLD, _, Some(ray)) => {
                let slope = ray.direction.dot(self.plane.normal);
                let distance = (self.plane.origin - ray.origin).dot(self.plane.normal) / slope;
                distance.is_finite().then(|| PlaneHit {
                    point: narrow2(self.plane.locate_along(ray, distance)),
                    distance: distance as f32 + 0.0,
                    front: slope > 0.0,
                })
            }
            (Self::CURVED, _, Some(ray)) => self.intersect_curved(ray),
            _ => None,
        }
    }

    /// The point of an on-screen surface under a pixel.
    #[inline(always)]
    pub(crate) fn point_under(&self, at: Vec2) -> Vec2 {
        if self.is_screen() {
            at
        } else {
            narrow2(self.unmap(widen2(at)))
        }
    }

    /// The inverse of [`pixel_over`](Self::pixel_over).
    #[inline(always)]
    pub(super) fn unmap(&self, pixel: DVec2) -> DVec2 {
        self.from_screen * (pixel - self.screen_origin) * self.shrink
    }

    /// The pixel over a point of an on-screen surface.
    pub(crate) fn pixel_over(&self, point: DVec2) -> DVec2 {
        self.to_screen * point + self.screen_origin
    }

    /// For an on-screen surface whose axes lie along the screen's: the screen axis of its x and of
    /// its y, each with whether it runs backwards.
    pub(crate) fn upright_axes(&self) -> Option<[(usize, bool); 2]> {
        let [x, y] = self.to_screen.cols;
        let straight = (x.y == 0.0 && y.x == 0.0).then_some([(0, x.x < 0.0), (1, y.y < 0.0)]);
        straight.or((x.x == 0.0 && y.y == 0.0).then_some([(1, x.y < 0.0), (0, y.x < 0.0)]))
    }

    /// A box around every pixel under which an on-screen surface has a point of `content`.
    pub(crate) fn screen_bounds(&self, content: &Rect) -> Rect {
        let [x, y] = self.to_screen.cols.map(|axis| axis.xyz());
        let [min, max] = enclose(self.screen_origin.xyz(), [x, y], content);
        Rect::new([min[0], min[1], max[0], max[1]])
    }

    /// A box around every point of the world at which a ray meets `content`.
    #[inline(always)]
    pub(crate) fn world_bounds(&self, content: &Rect) -> [[f32; 3]; 2] {
        if self.kind == Self::CURVED {
            return self.curved_bounds(content);
        }
        let content = if self.is_collapsed() || self.plane.is_collapsed() {
            &Rect::EMPTY
        } else {
            content
        };
        enclose(self.plane.origin, self.plane.axes, content)
    }
}

/// The min and max corners around `content` as laid out along `axes`.
#[inline(always)]
fn enclose(origin: DVec3, axes: [DVec3; 2], content: &Rect) -> [[f32; 3]; 2] {
    if content.is_empty() {
        return [[f32::INFINITY; 3], [f32::NEG_INFINITY; 3]];
    }
    let (min, max) = (widen2(content.min), widen2(content.max));
    let (middle, half) = ((min + max) / 2.0, (max - min) / 2.0);
    let centre = origin + axes[0] * middle.x + axes[1] * middle.y;
    let farthest = middle.abs() + half + DVec2::broadcast(1e-30);
    let magnitude = taxicab(origin) + taxicab(axes[0]) * farthest.x + taxicab(axes[1]) * farthest.y;
    // Points past the range of `f32` are clamped onto its ends, so content out there can be met
    // from anywhere.
    let magnitude = if farthest.component_max() < 1e37 {
        magnitude
    } else {
        f64::INFINITY
    };
    box_with_margin(
        centre,
        axes[0].abs() * half.x + axes[1].abs() * half.y,
        magnitude,
    )
}

/// The min and max corners of a box, with a margin several times what `f32` can be wrong by at
/// `magnitude`.
#[inline(always)]
pub(crate) fn box_with_margin(centre: DVec3, extent: DVec3, magnitude: f64) -> [[f32; 3]; 2] {
    if magnitude < 1e37 {
        let extent = extent + DVec3::broadcast(1e-6 * magnitude + 1e-30);
        let (min, max) = (centre - extent, centre + extent);
        [
            [min.x as f32, min.y as f32, min.z as f32],
            [max.x as f32, max.y as f32, max.z as f32],
        ]
    } else {
        [[f32::NEG_INFINITY; 3], [f32::INFINITY; 3]]
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct WorldPlane {
    pub(crate) origin: DVec3,
    /// Of unit length, pointing away from one who sees the front. Zero if the plane is collapsed.
    pub(crate) normal: DVec3,
    /// A point's coordinates are its dot products with these.
    pub(crate) duals: [DVec3; 2],
    pub(crate) axes: [DVec3; 2],
}

impl WorldPlane {
    /// What `f64` can be wrong by in an intersection, as a share of the coordinates involved.
    pub(crate) const NOISE: f64 = 1e-14;

    #[inline(always)]
    pub(crate) fn new(frame: &Affine3, handedness: f64) -> Self {
        let [x, y, _] = frame.axes.cols;
        Self::of_axes(frame.origin, [x, y], handedness)
    }

    #[inline(always)]
    pub(super) fn of_axes(origin: DVec3, [x, y]: [DVec3; 2], handedness: f64) -> Self {
        let collapsed = Self {
            origin,
            axes: [x, y],
            ..Self::zeroed()
        };
        let across = x.cross(y);
        let area_sq = across.mag_sq();
        if !(area_sq.is_normal()
            && area_sq > PARALLEL * x.mag_sq() * y.mag_sq()
            && origin.mag_sq().is_finite())
        {
            return collapsed;
        }
        let duals = [y.cross(across) / area_sq, across.cross(x) / area_sq];
        Self {
            normal: across / area_sq.sqrt() * handedness,
            duals,
            ..collapsed
        }
    }

    #[inline(always)]
    pub(super) fn is_collapsed(&self) -> bool {
        self.normal == DVec3::zero()
    }

    #[inline(always)]
    pub(super) fn locate(&self, point: DVec3) -> DVec2 {
        let offset = point - self.origin;
        DVec2::new(offset.dot(self.duals[0]), offset.dot(self.duals[1]))
    }

    /// Rounding to `f32` hides the noise of `f64` everywhere but at 0, where most rects have an
    /// edge. So a coordinate that is no more than noise becomes 0.
    #[inline(always)]
    fn locate_along(&self, ray: &UnitRay, distance: f64) -> DVec2 {
        let noise = Self::NOISE * (taxicab(ray.origin) + distance.abs());
        let local = self.locate(ray.origin + ray.direction * distance);
        let clean = |value: f64, dual: DVec3| {
            if value.abs() < noise * taxicab(dual) {
                0.0
            } else {
                value
            }
        };
        DVec2::new(clean(local.x, self.duals[0]), clean(local.y, self.duals[1]))
    }

    pub(crate) fn vector(&self, local: DVec2) -> DVec3 {
        self.axes[0] * local.x + self.axes[1] * local.y
    }
}
