//! Vectors in the world. They are 64-bit, so that a point far from the origin keeps its place on a small panel.

use hitlane::Plane;
pub(crate) use ultraviolet::DVec3 as Vector;

pub(crate) fn widen(parts: [f32; 3]) -> Vector {
    parts.map(f64::from).into()
}

pub(crate) fn narrow(vector: Vector) -> [f32; 3] {
    [vector.x as f32, vector.y as f32, vector.z as f32]
}

/// How far a point lies in front of a plane.
pub(crate) fn height(plane: &Plane, point: Vector) -> f64 {
    (point - widen(plane.origin)).dot(widen(plane.normal))
}
