//! How far along a ray each kind of blocker is met; infinity if it is not.
//!
//! The ray is in the blocker's space. The tests have selects and no branches, so that a loop over
//! lanes of them compiles to vector code. They run in `f64`, so that a blocker in a canvas's own
//! plane ties with it after rounding.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DMat3, DVec3};

use super::shape::polygon_holds;
use super::{UnitRay, greater, lesser, narrow3, widen3};
use crate::types::{Blocker, BlockerHit, BlockerId, BlockerShape, Rotation};

const MISS: f64 = f64::INFINITY;

/// A ray with a unit direction, in a blocker's space.
#[derive(Clone, Copy)]
pub(crate) struct LocalRay {
    pub(crate) origin: DVec3,
    pub(crate) direction: DVec3,
}

/// Where a blocker is in the world.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pose {
    pub(crate) position: DVec3,
    pub(crate) axes: DMat3,
}

impl Pose {
    pub(crate) fn of(blocker: &Blocker) -> Self {
        let rotation = match blocker.rotation {
            Rotation::Quaternion([_, _, 0.0, 0.0]) if blocker.shape.is_2d() => Rotation::default(),
            Rotation::Quaternion([_, _, z, w]) if blocker.shape.is_2d() => {
                Rotation::Quaternion([0.0, 0.0, z, w])
            }
            rotation => rotation,
        };
        Self {
            position: widen3(blocker.position),
            axes: rotation.to_axes(),
        }
    }

    #[inline(always)]
    pub(crate) fn local_ray(&self, ray: &UnitRay) -> LocalRay {
        let inverse = self.axes.transposed();
        LocalRay {
            origin: inverse * (ray.origin - self.position),
            direction: inverse * ray.direction,
        }
    }
}

/// The sizes of a shape, as the tests below take them. Meshes and polygons have none.
pub(crate) fn dimensions(shape: &BlockerShape) -> DVec3 {
    widen3(match *shape {
        BlockerShape::Box(half) => half,
        BlockerShape::Rect([x, y]) => [x, y, 0.0],
        BlockerShape::Sphere(radius) | BlockerShape::Circle(radius) => [radius.max(0.0), 0.0, 0.0],
        BlockerShape::Capsule {
            radius,
            half_length,
        } => [radius.max(0.0), half_length.max(0.0), 0.0],
        BlockerShape::Mesh { .. } | BlockerShape::Polygon(_) => [0.0; 3],
    })
}

#[inline(always)]
fn met_if(holds: bool, distance: f64) -> f64 {
    if holds { distance } else { MISS }
}

#[inline(always)]
pub(crate) fn cuboid(ray: LocalRay, half: DVec3) -> f64 {
    // The slab test. A ray along a face gives NaN, which `greater` and `lesser` pass over: the face
    // is part of the box.
    #[inline(always)]
    fn slab((entry, exit): (f64, f64), origin: f64, direction: f64, half: f64) -> (f64, f64) {
        let side = if direction.is_sign_negative() {
            -half
        } else {
            half
        };
        (
            greater((-side - origin) / direction, entry),
            lesser((side - origin) / direction, exit),
        )
    }
    let span = slab((-MISS, MISS), ray.origin.x, ray.direction.x, half.x);
    let span = slab(span, ray.origin.y, ray.direction.y, half.y);
    let (entry, exit) = slab(span, ray.origin.z, ray.direction.z, half.z);
    met_if(
        (entry > 0.0) & (entry <= exit) & (half.x >= 0.0) & (half.y >= 0.0) & (half.z >= 0.0),
        entry,
    )
}

/// Where a line enters the sphere or circle of `radius` about 0; NaN if it passes by. Working from
/// the closest point avoids the cancellation that the usual quadratic has at a distance.
#[inline(always)]
fn round_entry(origin: DVec3, direction: DVec3, radius: f64) -> f64 {
    let speed_sq = direction.mag_sq();
    let closest = -origin.dot(direction) / speed_sq;
    closest - ((radius * radius - (origin + direction * closest).mag_sq()) / speed_sq).sqrt()
}

#[inline(always)]
pub(crate) fn sphere(ray: LocalRay, size: DVec3) -> f64 {
    let entry = round_entry(ray.origin, ray.direction, size.x);
    met_if(entry > 0.0, entry)
}

#[inline(always)]
pub(crate) fn capsule(ray: LocalRay, size: DVec3) -> f64 {
    let radius = size.x;
    let cap = DVec3::new(0.0, size.y, 0.0);
    let across = DVec3::new(1.0, 0.0, 1.0);
    let shaft = round_entry(ray.origin * across, ray.direction * across, radius);
    let entry = met_if(
        (ray.origin.y + ray.direction.y * shaft).abs() <= size.y,
        shaft,
    );
    let entry = lesser(round_entry(ray.origin - cap, ray.direction, radius), entry);
    let entry = lesser(round_entry(ray.origin + cap, ray.direction, radius), entry);
    // The capsule is convex, so a line that enters it behind the origin never enters it again.
    met_if(entry > 0.0, entry)
}

/// The distance to the plane z = 0, and the point there.
#[inline(always)]
fn landing(ray: LocalRay) -> (f64, DVec3) {
    let distance = -ray.origin.z / ray.direction.z;
    (distance, ray.origin + ray.direction * distance)
}

#[inline(always)]
pub(crate) fn rect(ray: LocalRay, half: DVec3) -> f64 {
    let (distance, point) = landing(ray);
    met_if(
        (distance >= 0.0) & (point.x.abs() <= half.x) & (point.y.abs() <= half.y),
        distance,
    )
}

#[inline(always)]
pub(crate) fn circle(ray: LocalRay, size: DVec3) -> f64 {
    let (distance, point) = landing(ray);
    met_if(
        (distance >= 0.0) & (point.xy().mag_sq() <= size.x * size.x),
        distance,
    )
}

pub(crate) fn polygon(ray: LocalRay, points: &[[f32; 2]]) -> f64 {
    let (distance, point) = landing(ray);
    met_if(
        (0.0..MISS).contains(&distance) && polygon_holds(points, point.xy()),
        distance,
    )
}

/// The Möller–Trumbore solution: the weights of `b` and `c`, the distance and the determinant.
#[inline(always)]
fn solve_triangle(ray: LocalRay, [a, b, c]: [DVec3; 3]) -> [f64; 4] {
    let (ab, ac, offset) = (b - a, c - a, ray.origin - a);
    let (p, q) = (ray.direction.cross(ac), offset.cross(ab));
    let determinant = ab.dot(p);
    let u = offset.dot(p) / determinant;
    let v = ray.direction.dot(q) / determinant;
    [u, v, ac.dot(q) / determinant, determinant]
}

/// From either side.
#[inline(always)]
pub(crate) fn triangle(ray: LocalRay, [a, b, c]: [DVec3; 3]) -> f64 {
    // Neighbours overlap by this share of their size, so that no ray slips between them.
    const SEAM: f64 = 1e-9;
    let (ab, ac) = (b - a, c - a);
    let [u, v, distance, determinant] = solve_triangle(ray, [a, b, c]);
    // Any nearer to edge-on, and rounding could place the point outside the triangle's box.
    let is_facing = determinant * determinant > 1e-16 * ab.mag_sq() * ac.mag_sq();
    met_if(
        is_facing & (u >= -SEAM) & (v >= -SEAM) & (u + v <= 1.0 + SEAM) & (distance >= 0.0),
        distance,
    )
}

/// The part of a blocker that a ray has met.
#[derive(Clone, Copy)]
pub(crate) enum Struck {
    /// By its dimensions.
    Cuboid(DVec3),
    /// By its dimensions. A sphere is a capsule of no length.
    Capsule(DVec3),
    /// A 2D shape.
    Flat,
    /// By its index and corners.
    Triangle(u32, [DVec3; 3]),
}

impl Struck {
    /// The answer for a ray that is known to meet it at `distance`.
    #[inline]
    pub(crate) fn hit(
        self,
        (blocker, user): (BlockerId, u64),
        pose: &Pose,
        ray: &UnitRay,
        distance: f32,
        camera_depth: f32,
    ) -> BlockerHit {
        let local = pose.local_ray(ray);
        let (mut triangle, mut barycentric) = (None, [0.0; 2]);
        // The rounded distance is too coarse to tell the normal of a small, far shape.
        let (exact, normal) = match self {
            Self::Cuboid(half) => {
                let exact = cuboid(local, half);
                let [origin, direction] = [local.origin, local.direction];
                let enters = |axis: usize| {
                    let side = half[axis].copysign(direction[axis]);
                    (-side - origin[axis]) / direction[axis] == exact
                };
                let mut normal = DVec3::zero();
                normal[(0..2).find(|&axis| enters(axis)).unwrap_or(2)] = 1.0;
                (exact, normal)
            }
            Self::Capsule(size) => {
                let exact = lesser(capsule(local, size), f64::from(distance) * 1.000_001);
                let mut normal = local.origin + local.direction * exact;
                normal.y -= greater(-size.y, lesser(size.y, normal.y));
                (exact, normal)
            }
            Self::Flat => (landing(local).0, DVec3::unit_z()),
            Self::Triangle(index, corners @ [a, b, c]) => {
                let [u, v, exact, _] = solve_triangle(local, corners);
                triangle = Some(index);
                barycentric = [u, v].map(|it| lesser(1.0, greater(it, 0.0)) as f32);
                (exact, (b - a).cross(c - a))
            }
        };
        // A sphere of no radius has no normal of its own.
        let is_sound = normal.mag_sq().is_normal();
        let normal = pose.axes * if is_sound { normal } else { local.direction };
        let side = if normal.dot(ray.direction) > 0.0 {
            -1.0
        } else {
            1.0
        };
        BlockerHit {
            blocker,
            user,
            distance: distance + 0.0,
            point: narrow3(ray.origin + ray.direction * exact),
            normal: narrow3(normal * (side / normal.mag())),
            triangle,
            barycentric,
            camera_depth,
        }
    }
}
