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

/// The point of a node's space that is nearest to `point`. `None` if the node is collapsed.
pub(crate) fn local(plane: &Plane, point: Vector) -> Option<[f32; 2]> {
    let [x_axis, y_axis] = [plane.x_axis, plane.y_axis].map(widen);
    let offset = point - widen(plane.origin);
    // Cramer's rule, since the axes may be skewed.
    let normal = x_axis.cross(y_axis);
    let areas = [offset.cross(y_axis), x_axis.cross(offset)];
    let local = areas.map(|area| (area.dot(normal) / normal.mag_sq()) as f32);
    local.iter().all(|part| part.is_finite()).then_some(local)
}
