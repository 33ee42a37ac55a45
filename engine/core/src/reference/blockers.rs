//! The nearest blocker along a ray, by a test of each.

use super::Reference;
use super::layout::packed_camera;
use crate::geometry::solid::{self, Pose, Struck};
use crate::geometry::{PackedCamera, ProjectedPointer, UnitRay, greater, widen3};
use crate::types::{Blocker, BlockerHit, BlockerShape, Pointer, Ray};

impl Reference<'_> {
    /// As [`Query::blocker`](crate::Query::blocker).
    pub fn blocker(&self, pointer: impl Into<Pointer>, layers: u32) -> Option<BlockerHit> {
        let (scene, pointer) = (self.scene, pointer.into());
        let cameras: Vec<_> = scene
            .cameras()
            .map(|(id, _)| packed_camera(scene, id))
            .collect();
        let camera = PackedCamera::highest_over(&cameras, &pointer)?;
        self.nearest_blocker(&camera.project_pointer(&pointer)?, layers, camera.depth)
    }

    /// As [`Query::ray_blocker`](crate::Query::ray_blocker).
    pub fn ray_blocker(&self, ray: Ray, layers: u32) -> Option<BlockerHit> {
        let depths = self.scene.cameras().map(|(_, camera)| camera.depth + 0.0);
        let highest = depths.reduce(greater).unwrap_or(0.0);
        self.nearest_blocker(&ProjectedPointer::of_ray(&ray)?, layers, highest)
    }

    fn nearest_blocker(
        &self,
        projected: &ProjectedPointer,
        layers: u32,
        camera_depth: f32,
    ) -> Option<BlockerHit> {
        let ray = projected.ray.as_ref()?;
        let blockers = self.scene.blockers();
        let heard = blockers.filter(|(_, it)| layers >> it.layer & 1 == 1);
        let (id, blocker, (distance, struck)) = heard
            .map(|(id, blocker)| (id, blocker, strike(blocker, ray)))
            .reduce(|best, it| if it.2.0 < best.2.0 { it } else { best })?;
        (projected.reaches(distance) && projected.is_clear(distance)).then(|| {
            struck.hit(
                (id, blocker.user),
                &Pose::of(blocker),
                ray,
                distance,
                camera_depth,
            )
        })
    }
}

/// How far along a ray a blocker is met, or infinity, and on what part.
pub(super) fn strike(blocker: &Blocker, ray: &UnitRay) -> (f32, Struck) {
    let ray = Pose::of(blocker).local_ray(ray);
    let size = solid::dimensions(&blocker.shape);
    let (distance, struck) = match &blocker.shape {
        BlockerShape::Box(_) => (solid::cuboid(ray, size), Struck::Cuboid(size)),
        BlockerShape::Sphere(_) => (solid::sphere(ray, size), Struck::Capsule(size)),
        BlockerShape::Capsule { .. } => (solid::capsule(ray, size), Struck::Capsule(size)),
        BlockerShape::Rect(_) => (solid::rect(ray, size), Struck::Flat),
        BlockerShape::Circle(_) => (solid::circle(ray, size), Struck::Flat),
        BlockerShape::Polygon(points) => (solid::polygon(ray, points), Struck::Flat),
        BlockerShape::Mesh {
            vertices,
            triangles,
        } => {
            let strikes = (0..).zip(triangles.iter()).map(|(index, corners)| {
                let corners = corners.map(|corner| widen3(vertices[corner as usize]));
                (
                    solid::triangle(ray, corners) as f32,
                    Struck::Triangle(index, corners),
                )
            });
            let miss = (f32::INFINITY, Struck::Flat);
            return strikes.fold(miss, |best, it| if it.0 < best.0 { it } else { best });
        }
    };
    (distance as f32, struck)
}
