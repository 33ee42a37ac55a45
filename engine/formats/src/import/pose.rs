//! Positions, rotations and scales, as both editors save them.

use hitlane::{Rotation, Transform};
use ultraviolet::{Mat4, Rotor3, Vec3};

const UNTURNED: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub(super) position: [f32; 3],
    /// A quaternion that is not zero.
    pub(super) rotation: [f32; 4],
    pub(super) scale: [f32; 3],
}

impl Pose {
    pub(super) const IDENTITY: Self = Self { position: [0.0; 3], rotation: UNTURNED, scale: [1.0; 3] };

    /// The editors take a zero quaternion as no rotation.
    pub(super) fn new(position: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> Self {
        Self { position, rotation: if rotation == [0.0; 4] { UNTURNED } else { rotation }, scale }
    }

    pub(super) fn turn(&self) -> Rotation {
        if self.rotation[..3] == [0.0; 3] { Rotation::default() } else { Rotation::Quaternion(self.rotation) }
    }

    pub(super) fn transform(&self) -> Transform {
        Transform::Parts { position: self.position, rotation: self.turn(), scale: self.scale }
    }

    fn rotor(&self) -> Rotor3 {
        Rotor3::from_quaternion_array(self.rotation).normalized()
    }
}

/// A node's place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WorldPose {
    matrix: Mat4,
    /// The rotations alone, as cameras and colliders use them.
    rotor: Rotor3,
}

impl WorldPose {
    pub(super) fn origin() -> Self {
        Self { matrix: Mat4::identity(), rotor: Rotor3::identity() }
    }

    /// The place of a child.
    pub(super) fn then(&self, local: &Pose) -> Self {
        let turn = local.rotor().into_matrix().into_homogeneous();
        let matrix =
            Mat4::from_translation(local.position.into()) * turn * Mat4::from_nonuniform_scale(local.scale.into());
        Self { matrix: self.matrix * matrix, rotor: self.rotor * local.rotor() }
    }

    pub(super) fn point(&self, local: [f32; 3]) -> [f32; 3] {
        self.matrix.transform_point3(local.into()).into()
    }

    /// The point `distance` back along the node's own z, unscaled, from its point `local`.
    pub(super) fn behind(&self, local: [f32; 3], distance: f32) -> [f32; 3] {
        (Vec3::from(self.point(local)) - self.rotor * Vec3::unit_z() * distance).into()
    }

    pub(super) fn turn(&self) -> Rotation {
        Pose::new([0.0; 3], self.rotor.into_quaternion_array(), [1.0; 3]).turn()
    }

    /// The length of each of the node's axes.
    pub(super) fn scale(&self) -> [f32; 3] {
        [0, 1, 2].map(|axis| self.matrix.cols[axis].xyz().mag())
    }

    pub(super) fn transform(&self) -> Transform {
        Transform::Matrix(self.matrix.cols.map(|column| column.xyz().into()))
    }
}

/// The place of a root of `size` and `pivot` that keeps it inside a parent of `room`, centred on 0, if it is not.
pub(super) fn recentred(position: [f32; 2], size: [f32; 2], pivot: [f32; 2], room: [f32; 2]) -> Option<[f32; 2]> {
    let centred = [0, 1].map(|axis| (pivot[axis] - 0.5) * size[axis]);
    // Half a unit allows for rounding.
    let overhangs = |axis: usize| (position[axis] - centred[axis]).abs() > (room[axis] - size[axis]).abs() / 2.0 + 0.5;
    (overhangs(0) || overhangs(1)).then_some(centred)
}
