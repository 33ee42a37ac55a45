//! Surfaces that face the camera that asks.
//!
//! A billboard is stored unturned, relative to its *anchor*, which is its root's position. A query
//! turns those few that it meets, and their boxes hold them at any rotation. So a camera moves
//! without touching them.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DMat3, DVec2, DVec3};

use super::{
    Affine3, Mount, PackedCamera, Rect, Surface, WorldPlane, box_with_margin, greater, is_mirrored,
    taxicab, widen3,
};
use crate::types::Transform;

/// A billboard's surface keeps this in place of its map.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Billboard {
    anchor: DVec3,
    /// The x and y of its axes.
    scale: DVec2,
    /// Of the sphere that its content sweeps as it turns. With nothing to hit it is minus
    /// infinity, which makes the box empty.
    radius: f64,
}

impl Billboard {
    /// A cube around that sphere.
    #[inline(always)]
    pub(super) fn bounds(&self) -> [[f32; 3]; 2] {
        let magnitude = taxicab(self.anchor) + 3.0 * self.radius;
        box_with_margin(self.anchor, DVec3::broadcast(self.radius), magnitude)
    }
}

impl Affine3 {
    /// A billboard's frame: the scale of its root's transform.
    #[inline(always)]
    pub(super) fn of_billboard(transform: &Transform) -> Self {
        let scale = match *transform {
            Transform::Parts { scale, .. } => widen3(scale),
            Transform::Matrix([x, y, z, _]) => {
                let [x, y, z] = [x, y, z].map(|axis| widen3(axis).mag());
                DVec3::new(if is_mirrored(transform) { -x } else { x }, y, z)
            }
        };
        Self {
            axes: DMat3::from_nonuniform_scale(scale),
            origin: DVec3::zero(),
        }
    }
}

impl Surface {
    pub(super) fn billboard(anchor: DVec3, frame: &Affine3) -> Self {
        let billboard = Billboard {
            anchor,
            scale: DVec2::new(frame.axes[0].x, frame.axes[1].y),
            radius: 0.0,
        };
        Self {
            is_billboard: 1,
            map: bytemuck::cast(billboard),
            ..Self::new(&Mount::World(1.0), frame)
        }
    }

    /// Moves the billboard of a root, and gives its new [`world_bounds`](Self::world_bounds).
    /// `None` if it has a new scale, and so has to be laid out again.
    #[inline(always)]
    pub(crate) fn slide(&mut self, transform: &Transform) -> Option<[[f32; 3]; 2]> {
        let axes = Affine3::of_billboard(transform).axes;
        let billboard: &mut Billboard = bytemuck::cast_mut(&mut self.map);
        billboard.anchor = widen3(transform.position());
        (billboard.scale == DVec2::new(axes[0].x, axes[1].y)).then(|| billboard.bounds())
    }

    #[inline(always)]
    pub(crate) fn as_billboard(&self) -> Option<&Billboard> {
        (self.is_billboard != 0).then(|| bytemuck::cast_ref(&self.map))
    }

    /// The surface as a camera sees it. Only a billboard differs from what is stored.
    #[inline(always)]
    pub(crate) fn facing(&self, camera: Option<&PackedCamera>) -> Cow<'_, Self> {
        match (self.as_billboard(), camera) {
            (Some(it), Some(camera)) => Cow::Owned(self.turned(it.anchor, camera)),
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

    /// Works out the radius of a billboard that holds `content`.
    #[inline]
    pub(crate) fn sweep(&mut self, content: &Rect) {
        if self.is_billboard == 0 {
            return;
        }
        let offsets = content.widened().corners().map(|it| self.plane.vector(it));
        let squares = offsets.map(|it| (self.plane.origin + it).mag_sq());
        // The margin is for rounding, and keeps a NaN from an overflow, which `greater` would lose.
        let margin = 1e-6 * (taxicab(self.plane.origin) + offsets.map(taxicab).iter().sum::<f64>());
        let radius = match self.is_collapsed() || content.is_empty() {
            true => f64::NEG_INFINITY,
            false => squares.into_iter().fold(0.0, greater).sqrt() + margin,
        };
        bytemuck::cast_mut::<_, Billboard>(&mut self.map).radius = radius;
    }
}
