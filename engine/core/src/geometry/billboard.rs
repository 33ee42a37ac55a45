//! Surfaces that face the camera that asks.
//!
//! A billboard is stored unturned, relative to its *anchor*, which is its root's position. A query
//! turns those few that it meets, and their boxes hold them at any rotation. So a camera moves
//! without touching them.

use std::borrow::Cow;

use ultraviolet::{DMat3, DVec3};

use super::{
    Affine3, PackedCamera, Rect, Surface, WorldPlane, box_with_margin, greater, is_mirrored,
    taxicab, widen3,
};
use crate::types::Transform;

impl Affine3 {
    /// What a billboard keeps of its root's transform: the scale, and then the anchor.
    #[inline(always)]
    pub(crate) fn of_billboard(transform: &Transform) -> (Self, DVec3) {
        let scale = match *transform {
            Transform::Parts { scale, .. } => widen3(scale),
            Transform::Matrix([x, y, z, _]) => {
                let [x, y, z] = [x, y, z].map(|axis| widen3(axis).mag());
                DVec3::new(if is_mirrored(transform) { -x } else { x }, y, z)
            }
        };
        let frame = Self {
            axes: DMat3::from_nonuniform_scale(scale),
            origin: DVec3::zero(),
        };
        (frame, widen3(transform.position()))
    }
}

impl Surface {
    /// Makes a surface in the world a billboard, or moves one. It must have been laid out with a
    /// handedness of 1.
    #[inline(always)]
    pub(crate) fn set_anchor(&mut self, anchor: DVec3) {
        self.is_billboard = 1;
        bytemuck::cast_mut::<_, [DVec3; 2]>(&mut self.map)[0] = anchor;
    }

    /// `None` unless it is a billboard.
    #[inline(always)]
    pub(crate) fn anchor(&self) -> Option<DVec3> {
        (self.is_billboard != 0).then(|| bytemuck::cast_ref::<_, [DVec3; 2]>(&self.map)[0])
    }

    /// The surface as a camera sees it. Only a billboard differs from what is stored.
    #[inline(always)]
    pub(crate) fn facing(&self, camera: Option<&PackedCamera>) -> Cow<'_, Self> {
        match (self.anchor(), camera) {
            (Some(anchor), Some(camera)) => Cow::Owned(self.turned(anchor, camera)),
            _ => Cow::Borrowed(self),
        }
    }

    #[inline(never)]
    fn turned(&self, anchor: DVec3, camera: &PackedCamera) -> Self {
        let turn = |vector: DVec3| camera.rotation * vector;
        let plane = WorldPlane {
            origin: anchor + turn(self.plane.origin),
            normal: turn(self.plane.normal) * camera.handedness,
            duals: self.plane.duals.map(turn),
            axes: self.plane.axes.map(turn),
        };
        Self {
            plane,
            is_billboard: 0,
            ..*self
        }
    }

    /// [`world_bounds`](Self::world_bounds) for a billboard: a cube around the sphere that its
    /// farthest corner sweeps. `content` must not be empty.
    #[inline(always)]
    pub(super) fn swept_bounds(&self, anchor: DVec3, content: &Rect) -> [[f32; 3]; 2] {
        let corners = content.widened().corners();
        let offsets = corners.map(|it| self.plane.origin + self.plane.vector(it));
        let radii = offsets.map(|it| it.mag_sq());
        let radius = radii.into_iter().fold(0.0, greater).sqrt();
        // An overflow must give an endless box, and `greater` passes over NaN.
        let overflow = radii.into_iter().sum::<f64>() * 0.0;
        let magnitude = taxicab(anchor) + taxicab(self.plane.origin) + 3.0 * radius + overflow;
        box_with_margin(anchor, DVec3::broadcast(radius), magnitude)
    }
}
