//! Where a 2D space lies, and where a pointer meets it.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DVec2, DVec3, Vec2};

use super::affine::PARALLEL;
use super::{
    Affine2, Affine3, Cylinder, DRect, PackedCamera, ProjectedPointer, Rect, UnitRay, round2,
    taxicab, widen2,
};
use crate::types::{Canvas, CanvasMode, Transform};

/// The empty box of the world.
pub(super) const NOWHERE: [[f32; 3]; 2] = [[f32::INFINITY; 3], [f32::NEG_INFINITY; 3]];

/// Where a root canvas is shown. All its surfaces share this.
#[derive(Clone, Copy)]
pub(crate) enum Mount<'a> {
    Overlay,
    /// With the distance of its plane.
    Camera(&'a PackedCamera, f32),
    /// With the world's handedness.
    World(f64),
    Curved(Cylinder),
    /// With its anchor.
    Billboard(DVec3),
}

impl<'a> Mount<'a> {
    /// Also gives the frame that the root is laid out in. `camera` is the canvas's first.
    pub(crate) fn of_root(
        canvas: &Canvas,
        camera: Option<&'a PackedCamera>,
        transform: &Transform,
    ) -> (Self, Affine3) {
        let frame = Affine3::new(transform);
        match (canvas.mode, camera) {
            (_, None) => (Self::Overlay, frame),
            (CanvasMode::Camera { plane_distance, .. }, Some(camera)) => {
                (Self::Camera(camera, plane_distance), frame)
            }
            // The root's transform places the cylinder, and the canvas is laid out in its space.
            (_, Some(camera)) if canvas.curve != 0.0 => {
                let cylinder = Cylinder::new(&frame, canvas.curve, camera.handedness);
                (Self::Curved(cylinder), Affine3::IDENTITY)
            }
            _ if canvas.billboard => (
                Self::Billboard(frame.origin),
                Affine3::of_billboard(transform),
            ),
            (_, Some(camera)) => (Self::World(camera.handedness), frame),
        }
    }
}

/// Where a pointer meets a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlaneHit {
    /// In the surface's space.
    pub(crate) point: DVec2,
    /// Negative behind the ray's origin.
    pub(crate) distance: f32,
    /// Whether the pointer sees the front of a graphic that is neither flipped nor mirrored.
    pub(crate) front: bool,
}

impl PlaneHit {
    /// A point past the range of `f32` is in no index, so it counts as a miss.
    #[inline(always)]
    pub(super) fn if_in_range(self) -> Option<Self> {
        Rect::FINITE.contains(round2(self.point)).then_some(self)
    }
}

/// Where a space lies: on the screen, in the world, or flat in the space above it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Surface {
    /// One of the constants below.
    pub(super) kind: u16,
    /// 1 if `plane` is yet to be turned to a camera.
    pub(super) is_billboard: u16,
    /// 1 unless `map` flips. On the screen, that is `PlaneHit::front` for pointers.
    pub(crate) front: u32,
    /// From the space to screen pixels, to the space above, or to the root of a curved canvas. A
    /// billboard keeps its `Billboard` here instead.
    pub(crate) map: Affine2,
    /// The depth from the near plane to a camera canvas.
    pub(crate) gap: f64,
    /// For an overlay, the world is screen pixels. A curved surface keeps its cylinder here.
    pub(crate) plane: WorldPlane,
}

impl Surface {
    /// Seen edge-on, or scaled to nothing.
    const COLLAPSED: u16 = 0;
    /// An overlay, or flat in a camera canvas: pointers are mapped into it without a ray.
    const ON_SCREEN: u16 = 1;
    /// The same, with the screen's own coordinates.
    const SCREEN: u16 = 2;
    const IN_WORLD: u16 = 3;
    /// Flat in the space above, through which pointers come.
    const NESTED: u16 = 4;
    /// In a curved canvas.
    pub(super) const CURVED: u16 = 5;
    /// The same, and collapsed. The spaces under it still need its cylinder.
    pub(super) const CURVED_COLLAPSED: u16 = 6;

    /// `frame` leads from the space to the one that its root is laid out in.
    #[inline]
    pub(crate) fn new(mount: &Mount<'_>, frame: &Affine3) -> Self {
        let (plane, corner, gap) = match *mount {
            Mount::Curved(ref cylinder) => return Self::curved(cylinder, frame),
            Mount::Billboard(anchor) => return Self::billboard(anchor, frame),
            Mount::Overlay => (WorldPlane::new(frame, 1.0), Some(DVec2::zero()), 0.0),
            Mount::World(handedness) => (WorldPlane::new(frame, handedness), None, 0.0),
            Mount::Camera(camera, plane_distance) => {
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
                    frame.is_planar().then_some(corner),
                    gap,
                )
            }
        };
        let mut surface = Self {
            plane,
            gap,
            ..Self::zeroed()
        };
        match corner {
            Some(corner) => {
                let mut map = frame.flat();
                map.origin += corner;
                surface.nest(&map);
                if !surface.is_collapsed() {
                    surface.kind = Self::ON_SCREEN + u16::from(map == Affine2::IDENTITY);
                }
            }
            None if !plane.is_collapsed() => surface.kind = Self::IN_WORLD,
            None => {}
        }
        surface
    }

    /// Lays the space flat in the one above it.
    #[inline(always)]
    pub(crate) fn nest(&mut self, map: &Affine2) {
        let is_sound = !map.axes.is_collapsed() & map.origin.mag_sq().is_finite();
        self.kind = if is_sound {
            Self::NESTED
        } else {
            Self::COLLAPSED
        };
        self.is_billboard = 0;
        self.front = (map.axes.determinant() > 0.0).into();
        self.map = *map;
    }

    /// Where a pointer meets a nested space, given where it meets the one above.
    #[inline(always)]
    pub(crate) fn enter(&self, above: PlaneHit) -> Option<PlaneHit> {
        let at = PlaneHit {
            point: self.map.to_local(above.point),
            distance: above.distance,
            front: above.front == (self.front != 0),
        };
        at.if_in_range().filter(|_| self.kind == Self::NESTED)
    }

    /// Gives a flat surface in the world another plane.
    #[inline(always)]
    pub(crate) fn move_in_world(&mut self, plane: WorldPlane) {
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

    /// Where a pointer meets a surface that is not nested, from either side and at any distance.
    /// A billboard must have been [turned](Self::facing).
    #[inline(always)]
    pub(crate) fn intersect(&self, projected: &ProjectedPointer) -> Option<PlaneHit> {
        let at = match (self.kind, projected.at, &projected.ray) {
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
                    point: self.plane.locate_along(ray, distance),
                    distance: distance as f32 + 0.0,
                    front: slope > 0.0,
                })
            }
            (Self::CURVED, _, Some(ray)) => self.intersect_curved(ray),
            _ => None,
        };
        at?.if_in_range()
    }

    /// The point of an on-screen surface under a pixel.
    #[inline(always)]
    pub(crate) fn point_under(&self, at: Vec2) -> DVec2 {
        if self.is_screen() {
            widen2(at)
        } else {
            self.map.to_local(widen2(at))
        }
    }

    /// A box around every point that `map` takes into `content`: pixels, or points of the space
    /// above.
    #[inline]
    pub(crate) fn enclose(&self, content: &DRect) -> DRect {
        match self.kind {
            Self::SCREEN => *content,
            Self::COLLAPSED | Self::CURVED_COLLAPSED => DRect::EMPTY,
            _ => self.map.enclose(content),
        }
    }

    /// A box around every point of the world at which a ray meets `content`.
    #[inline(always)]
    pub(crate) fn world_bounds(&self, content: &Rect) -> [[f32; 3]; 2] {
        if self.kind == Self::CURVED {
            return self.curved_bounds(content);
        }
        match self.as_billboard() {
            Some(billboard) => billboard.bounds(),
            None if self.is_collapsed() || self.plane.is_collapsed() || content.is_empty() => {
                NOWHERE
            }
            None => enclose(self.plane.origin, self.plane.axes, content),
        }
    }
}

/// The min and max corners around `content` as laid out along `axes`.
#[inline(always)]
fn enclose(origin: DVec3, axes: [DVec3; 2], content: &Rect) -> [[f32; 3]; 2] {
    let (min, max) = (widen2(content.min), widen2(content.max));
    let (middle, half) = ((min + max) / 2.0, (max - min) / 2.0);
    let centre = origin + axes[0] * middle.x + axes[1] * middle.y;
    let farthest = middle.abs() + half + DVec2::broadcast(1e-30);
    let magnitude = taxicab(origin) + taxicab(axes[0]) * farthest.x + taxicab(axes[1]) * farthest.y;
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

    #[inline(always)]
    fn locate_along(&self, ray: &UnitRay, distance: f64) -> DVec2 {
        let noise = Self::NOISE * (taxicab(ray.origin) + distance.abs());
        let local = self.locate(ray.origin + ray.direction * distance);
        let [x, y] = self.duals.map(|dual| noise * taxicab(dual));
        DVec2::new(Self::snap(local.x, x), Self::snap(local.y, y))
    }

    /// A coordinate that is within `noise` of 0, or of another `f32`, becomes that. So a ray that
    /// meets an edge on paper is inside.
    #[inline(always)]
    pub(crate) fn snap(value: f64, noise: f64) -> f64 {
        let nearest = if value.abs() < noise {
            0.0
        } else {
            f64::from(value as f32)
        };
        if (value - nearest).abs() < noise {
            nearest
        } else {
            value
        }
    }

    pub(crate) fn vector(&self, local: DVec2) -> DVec3 {
        self.axes[0] * local.x + self.axes[1] * local.y
    }
}
