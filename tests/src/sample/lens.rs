//! A posed camera, and the matrices that renderers would describe it with.

use hitlane::{CameraMatrices, DepthRange, Handedness, Lens, Projection, Rotation};
use ultraviolet::DVec3;

/// The fields of a [`Lens::Posed`].
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// In the world.
    pub position: [f32; 3],
    /// A quaternion of any length but 0.
    pub rotation: [f32; 4],
    /// The height of the view.
    pub projection: Projection,
    /// The depth of the near plane.
    pub near: f32,
    /// The depth of the far plane.
    pub far: f32,
}

/// One renderer's way of writing matrices.
#[derive(Clone, Copy, Debug)]
pub struct Convention {
    /// A right-handed world is the mirror image, in z, of the posed camera's.
    pub handedness: Handedness,
    /// Of clip space.
    pub depth_range: DepthRange,
    /// The near plane maps to 1.
    pub reversed: bool,
    /// A perspective view has no far plane.
    pub endless: bool,
    /// Clip space's y runs against the screen's.
    pub flip_y: bool,
}

impl Convention {
    /// Every combination.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..32).map(|bits| Self {
            handedness: [Handedness::Left, Handedness::Right][bits & 1],
            depth_range: [DepthRange::ZeroToOne, DepthRange::MinusOneToOne][bits >> 1 & 1],
            reversed: bits & 4 != 0,
            endless: bits & 8 != 0,
            flip_y: bits & 16 != 0,
        })
    }
}

impl Default for Pose {
    fn default() -> Self {
        let projection = Projection::Perspective { fov: 60.0 };
        Self {
            position: [0.0, 0.0, -10.0],
            rotation: [0.0, 0.0, 0.0, 1.0],
            projection,
            near: 0.3,
            far: 1000.0,
        }
    }
}

impl Pose {
    /// The posed lens.
    pub fn lens(self) -> Lens {
        let Self {
            position,
            rotation,
            projection,
            near,
            far,
        } = self;
        Lens::Posed {
            position,
            rotation: Rotation::Quaternion(rotation),
            projection,
            near,
            far,
        }
    }

    /// The same view as matrices, for a viewport that is `aspect` times as wide as it is high.
    pub fn matrices(self, aspect: f32, convention: Convention) -> CameraMatrices {
        let (mut view, mut projection) = (self.view(), self.projection(aspect.into(), convention));
        if convention.handedness == Handedness::Right {
            // The view mirrors z on the way in and out, and the projection on the way in.
            for index in 0..4 {
                view[2][index] *= -1.0;
                view[index][2] *= -1.0;
                projection[2][index] *= -1.0;
            }
        }
        let narrow = |columns: [[f64; 4]; 4]| {
            std::array::from_fn(|index| columns[index / 4][index % 4] as f32)
        };
        CameraMatrices::new(
            narrow(view),
            narrow(projection),
            convention.handedness,
            convention.depth_range,
        )
        .with_flip_y(convention.flip_y)
    }

    fn view(self) -> [[f64; 4]; 4] {
        let [x, y, z, w] = self.rotation.map(f64::from);
        let axis = -DVec3::new(x, y, z);
        let turn_back =
            |v: DVec3| v + 2.0 / (axis.mag_sq() + w * w) * axis.cross(axis.cross(v) + w * v);
        let column = |v: DVec3, last| [turn_back(v).x, turn_back(v).y, turn_back(v).z, last];
        let eye = DVec3::from(self.position.map(f64::from));
        [
            column(DVec3::unit_x(), 0.0),
            column(DVec3::unit_y(), 0.0),
            column(DVec3::unit_z(), 0.0),
            column(-eye, 1.0),
        ]
    }

    fn projection(self, aspect: f64, convention: Convention) -> [[f64; 4]; 4] {
        let (near, far) = (f64::from(self.near), f64::from(self.far));
        let lowest = if convention.depth_range == DepthRange::ZeroToOne {
            0.0
        } else {
            -1.0
        };
        let (at_near, at_far) = if convention.reversed {
            (1.0, lowest)
        } else {
            (lowest, 1.0)
        };
        let (half_height, z_column, w_column) = match self.projection {
            Projection::Perspective { fov } => {
                // Depth is `offset + slope / z`.
                let slope = (at_near - at_far)
                    / (1.0 / near - if convention.endless { 0.0 } else { 1.0 / far });
                let offset = if convention.endless {
                    at_far
                } else {
                    at_near - slope / near
                };
                (
                    (f64::from(fov).to_radians() / 2.0).tan(),
                    [0.0, 0.0, offset, 1.0],
                    [0.0, 0.0, slope, 0.0],
                )
            }
            Projection::Orthographic { size } => {
                let slope = (at_far - at_near) / (far - near);
                (
                    size.into(),
                    [0.0, 0.0, slope, 0.0],
                    [0.0, 0.0, at_near - slope * near, 1.0],
                )
            }
        };
        let y_scale = if convention.flip_y { -1.0 } else { 1.0 } / half_height;
        [
            [1.0 / (half_height * aspect), 0.0, 0.0, 0.0],
            [0.0, y_scale, 0.0, 0.0],
            z_column,
            w_column,
        ]
    }
}
