//! Where a 2D space lies, and where a pointer meets it.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DMat2, DVec2, DVec3, Vec2};

use super::affine::{PARALLEL, spans_plane};
use super::{Affine3, Beam, Optics, Rect, Sight, narrow2, widen2};

/// What a root canvas hangs on.
#[derive(Clone, Copy)]
pub(crate) enum Mount<'a> {
    Overlay,
    Camera {
        optics: &'a Optics,
        plane_distance: f32,
    },
    World {
        optics: &'a Optics,
    },
}

/// Where a pointer meets a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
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
    kind: u32,
    /// `Meeting::front` for pointers, when on the screen.
    pub(super) front: u32,
    /// These four map between screen pixels and the space, when on the screen.
    screen_origin: DVec2,
    /// The inverse of `to_screen` is this times `shrink`. Scaling last keeps a point on an axis exactly on it.
    from_screen: DMat2,
    shrink: f64,
    to_screen: DMat2,
    /// The depth from the near plane to a camera canvas.
    pub(crate) gap: f64,
    /// For an overlay, the world is screen pixels.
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

    /// `frame` leads from the space to its root canvas's parent space.
    pub(crate) fn new(mount: Mount<'_>, frame: &Affine3) -> Self {
        let (plane, corner, gap) = match mount {
            Mount::Overlay => (WorldPlane::new(frame, 1.0), Some(DVec2::zero()), 0.0),
            Mount::World { optics } => (WorldPlane::new(frame, optics.handedness), None, 0.0),
            Mount::Camera {
                optics,
                plane_distance,
            } => {
                let gap = f64::from(plane_distance) - optics.near;
                let corner = if optics.viewport.is_empty() {
                    DVec2::zero()
                } else {
                    widen2(optics.viewport.min)
                };
                let mut canvas = optics.plane_frame(gap);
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

    pub(crate) fn is_collapsed(&self) -> bool {
        self.kind == Self::COLLAPSED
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

    /// From either side and at any distance.
    #[inline(always)]
    pub(crate) fn meet(&self, sight: &Sight) -> Option<Meeting> {
        match (self.kind, sight.at, &sight.beam) {
            (Self::SCREEN | Self::ON_SCREEN, Some(at), beam) => {
                // The frame plays no part in the distance, so all that lies flat at one depth ties exactly.
                let distance = beam
                    .as_ref()
                    .map_or(0.0, |beam| (self.gap * beam.stretch) as f32 + 0.0);
                Some(Meeting {
                    point: self.point_under(at),
                    distance,
                    front: self.front != 0,
                })
            }
            (Self::SCREEN | Self::ON_SCREEN | Self::IN_WORLD, _, Some(beam)) => {
                let slope = beam.direction.dot(self.plane.normal);
                let distance = (self.plane.origin - beam.origin).dot(self.plane.normal) / slope;
                distance.is_finite().then(|| Meeting {
                    point: narrow2(self.plane.locate_along(beam, distance)),
                    distance: distance as f32 + 0.0,
                    front: slope > 0.0,
                })
            }
            _ => None,
        }
    }

    /// The point of an on-screen surface under a pixel.
    #[inline(always)]
    pub(crate) fn point_under(&self, at: Vec2) -> Vec2 {
        if self.is_screen() {
            at
        } else {
            narrow2(self.from_screen * (widen2(at) - self.screen_origin) * self.shrink)
        }
    }

    /// The pixel over a point of an on-screen surface.
    pub(crate) fn pixel_over(&self, point: DVec2) -> DVec2 {
        self.to_screen * point + self.screen_origin
    }

    /// For an on-screen surface whose axes lie along the screen's: the screen axis of its x and of its y, each with
    /// whether it runs backwards.
    pub(crate) fn upright_axes(&self) -> Option<[(usize, bool); 2]> {
        let [x, y] = self.to_screen.cols;
        let straight = (x.y == 0.0 && y.x == 0.0).then_some([(0, x.x < 0.0), (1, y.y < 0.0)]);
        straight.or((x.x == 0.0 && y.y == 0.0).then_some([(1, x.y < 0.0), (0, y.x < 0.0)]))
    }

    /// Holds every pixel under which an on-screen surface has a point of `content`.
    pub(crate) fn screen_bounds(&self, content: &Rect) -> Rect {
        let [x, y] = self.to_screen.cols.map(|axis| axis.xyz());
        let [min, max] = enclose(self.screen_origin.xyz(), [x, y], content);
        Rect::new([min[0], min[1], max[0], max[1]])
    }

    /// Holds every point of the world at which a ray meets `content`.
    pub(crate) fn world_bounds(&self, content: &Rect) -> [[f32; 3]; 2] {
        let content = if self.is_collapsed() || self.plane.is_collapsed() {
            &Rect::EMPTY
        } else {
            content
        };
        enclose(self.plane.origin, self.plane.axes, content)
    }
}

/// The min and max corners around `content` as laid out along `axes`.
fn enclose(origin: DVec3, axes: [DVec3; 2], content: &Rect) -> [[f32; 3]; 2] {
    if content.is_empty() {
        return [[f32::INFINITY; 3], [f32::NEG_INFINITY; 3]];
    }
    let (min, max) = (widen2(content.min), widen2(content.max));
    let (middle, half) = ((min + max) / 2.0, (max - min) / 2.0);
    let centre = origin + axes[0] * middle.x + axes[1] * middle.y;
    let farthest = middle.abs() + half + DVec2::broadcast(1e-30);
    let magnitude = origin.mag() + axes[0].mag() * farthest.x + axes[1].mag() * farthest.y;
    // Points past the range of `f32` are clamped onto its ends, so content out there can be met from anywhere.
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

/// The min and max corners of a box, with a margin several times what `f32` can be wrong by at `magnitude`.
pub(crate) fn box_with_margin(centre: DVec3, extent: DVec3, magnitude: f64) -> [[f32; 3]; 2] {
    if magnitude < 1e37 {
        let extent = extent + DVec3::broadcast(1e-6 * magnitude + 1e-30);
        [centre - extent, centre + extent]
            .map(|corner| [corner.x as f32, corner.y as f32, corner.z as f32])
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
    duals: [DVec3; 2],
    pub(crate) axes: [DVec3; 2],
}

impl WorldPlane {
    pub(super) fn new(frame: &Affine3, handedness: f64) -> Self {
        let [x, y, _] = frame.axes.cols;
        let collapsed = Self {
            origin: frame.origin,
            axes: [x, y],
            ..Self::zeroed()
        };
        let across = x.cross(y);
        let area_sq = across.mag_sq();
        if !(area_sq.is_normal()
            && area_sq > PARALLEL * x.mag_sq() * y.mag_sq()
            && frame.origin.mag_sq().is_finite())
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

    pub(super) fn is_collapsed(&self) -> bool {
        self.normal == DVec3::zero()
    }

    #[inline(always)]
    pub(super) fn locate(&self, point: DVec3) -> DVec2 {
        let offset = point - self.origin;
        DVec2::new(offset.dot(self.duals[0]), offset.dot(self.duals[1]))
    }

    /// Rounding to `f32` hides the noise of `f64` everywhere but at 0, where most rects have an edge. So a coordinate
    /// that is no more than noise becomes 0.
    #[inline(always)]
    fn locate_along(&self, beam: &Beam, distance: f64) -> DVec2 {
        let size = |v: DVec3| v.x.abs() + v.y.abs() + v.z.abs();
        let noise = 1e-14 * (size(beam.origin) + distance.abs());
        let local = self.locate(beam.origin + beam.direction * distance);
        let clean = |value: f64, dual: DVec3| {
            if value.abs() < noise * size(dual) {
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
