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
    /// Makes a surface in the world a billboard. It must have been laid out with a
    /// handedness of 1. `is_alone` says that it is a root's, with no other surface under it.
    #[inline(always)]
    pub(crate) fn set_anchor(&mut self, anchor: DVec3, is_alone: bool) {
        self.is_billboard = 1;
        let scale = DVec3::new(self.plane.axes[0].x, self.plane.axes[1].y, 0.0);
        // No scale is infinite, so any other never slides.
        let scale = if is_alone {
            scale
        } else {
            DVec3::broadcast(f64::INFINITY)
        };
        self.map = bytemuck::cast([anchor, scale]);
    }

    /// Moves a billboard, and gives its new [`world_bounds`](Self::world_bounds).
    /// `None` if it has to be laid out again, since it has a new scale or is not alone.
    #[inline(always)]
    pub(crate) fn slide(&mut self, transform: &Transform) -> Option<[[f32; 3]; 2]> {
        let (frame, new) = Affine3::of_billboard(transform);
        let [anchor, scale] = bytemuck::cast_mut::<_, [DVec3; 2]>(&mut self.map);
        *anchor = new;
        let keeps_scale = (frame.axes[0].x == scale.x) & (frame.axes[1].y == scale.y);
        keeps_scale.then(|| self.swept_bounds(new))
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

    /// Works out the radius of the sphere that a billboard's `content` sweeps as it turns. With
    /// nothing to hit it is minus infinity, which makes the box empty.
    #[inline]
    pub(crate) fn sweep(&mut self, content: &Rect) {
        if self.is_billboard == 0 {
            return;
        }
        if self.is_collapsed() || content.is_empty() {
            return self.gap = f64::NEG_INFINITY;
        }
        let offsets = content.widened().corners().map(|it| self.plane.vector(it));
        let squares = offsets.map(|it| (self.plane.origin + it).mag_sq());
        // The margin is for rounding, and keeps a NaN from an overflow, which `greater` would lose.
        let margin = 1e-6 * (taxicab(self.plane.origin) + offsets.map(taxicab).iter().sum::<f64>());
        self.gap = squares.into_iter().fold(0.0, greater).sqrt() + margin;
    }

    /// [`world_bounds`](Self::world_bounds) for a billboard: a cube around that sphere.
    #[inline(always)]
    pub(super) fn swept_bounds(&self, anchor: DVec3) -> [[f32; 3]; 2] {
        box_with_margin(
            anchor,
            DVec3::broadcast(self.gap),
            taxicab(anchor) + 3.0 * self.gap,
        )
    }
}
