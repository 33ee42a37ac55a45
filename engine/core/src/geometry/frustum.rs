//! A lens in one form, whether the host gave a pose or matrices.

use ultraviolet::{DMat2, DMat3, DMat4, DVec2, DVec4};

use super::{Affine3, Axes, widen3};
use crate::types::{
    Camera, CameraMatrices, DepthRange, Error, Handedness, Lens, Projection, finite, require,
};

/// Either kind of [`Lens`] in one form. Depth is the distance in front of the camera, in view
/// space.
pub(super) struct Frustum {
    /// From (x, y, depth) to the world.
    pub(super) to_world: Affine3,
    /// The camera's own axes in the world, of unit length and at right angles.
    pub(super) rotation: DMat3,
    /// From clip-space x and y to view-space x and y, before `drift` and `offset`.
    pub(super) spread: DMat2,
    /// What the projection adds to clip-space x and y: for each unit of depth, and at depth 0.
    pub(super) drift: DVec2,
    pub(super) offset: DVec2,
    /// Clip-space w: for each unit of depth, and at depth 0.
    pub(super) w: [f64; 2],
    pub(super) near: f64,
    pub(super) far: f64,
    /// 1 in a left-handed world, -1 in a right-handed one.
    pub(super) handedness: f64,
}

impl Frustum {
    pub(super) fn new(lens: &Lens, aspect: f64) -> Result<Self, Error> {
        let (position, rotation, projection, near, far) = match *lens {
            Lens::Posed {
                position,
                rotation,
                projection,
                near,
                far,
            } => (position, rotation, projection, near, far),
            Lens::Matrices(ref matrices) => return Self::from_matrices(matrices),
        };
        let (half_height, w) = match projection {
            Projection::Perspective { fov } => {
                (libm::tan(f64::from(fov).to_radians() / 2.0), [1.0, 0.0])
            }
            Projection::Orthographic { size } => (size.into(), [0.0, 1.0]),
        };
        Ok(Self {
            to_world: Affine3 {
                axes: rotation.to_axes(),
                origin: widen3(position),
            },
            rotation: rotation.to_axes(),
            spread: DMat2::new(
                DVec2::new(half_height * aspect, 0.0),
                DVec2::new(0.0, half_height),
            ),
            drift: DVec2::zero(),
            offset: DVec2::zero(),
            w,
            near: near.into(),
            far: far.into(),
            handedness: 1.0,
        })
    }

    fn from_matrices(matrices: &CameraMatrices) -> Result<Self, Error> {
        let forward = if matrices.handedness == Handedness::Left {
            1.0
        } else {
            -1.0
        };
        let mut to_world = invert_view(&matrices.view)?;
        let [right, up, back] = to_world.axes.cols;
        let (right, normal) = (right / right.mag(), right.cross(up));
        let normal = normal / normal.mag();
        let rotation = DMat3::new(
            right,
            normal.cross(right),
            normal * normal.dot(back).signum(),
        );
        to_world.axes.cols[2] *= forward;

        let flip = DVec4::new(1.0, if matrices.flip_y { -1.0 } else { 1.0 }, 1.0, 1.0);
        let [x, y, z, constant] = DMat4::from(matrices.projection.map(f64::from))
            .cols
            .map(|column| column * flip);
        let depth = z * forward;
        let is_square = [x.z, y.z, x.w, y.w] == [0.0; 4];
        require(
            is_square,
            "projection",
            "column-major, with a near plane that is not oblique",
        )?;
        let lateral = Axes {
            x: x.xy(),
            y: y.xy(),
        };
        require(!lateral.is_collapsed(), "projection", "invertible")?;
        require(depth.w >= 0.0, "projection", "of the stated handedness")?;

        // Either end may be the near one. An end at or past infinity has no positive w.
        let first = if matrices.depth_range == DepthRange::ZeroToOne {
            0.0
        } else {
            -1.0
        };
        let [a, b] = [first, 1.0].map(|end: f64| {
            let at = (end * constant.w - constant.z) / (depth.z - end * depth.w);
            if depth.w * at + constant.w > 0.0 {
                at
            } else {
                f64::INFINITY
            }
        });
        let (near, far) = (a.min(b), a.max(b));
        require(
            near.is_finite() && near < far,
            "projection",
            "one that has a near plane before its far plane",
        )?;

        let spread = DMat2::new(DVec2::new(y.y, -x.y), DVec2::new(-y.x, x.x))
            * (1.0 / (x.x * y.y - x.y * y.x));
        let drift = depth.xy();
        let offset = constant.xy();
        let w = [depth.w, constant.w];
        Ok(Self {
            to_world,
            rotation,
            spread,
            drift,
            offset,
            w,
            near,
            far,
            handedness: forward,
        })
    }
}

fn invert_view(view: &[f32; 16]) -> Result<Affine3, Error> {
    let columns = DMat4::from(view.map(f64::from)).cols;
    // A host that inverts a 4x4 in `f32` is left with a last row that is only nearly 0, 0, 0, 1.
    let is_affine = columns
        .iter()
        .zip([0.0, 0.0, 0.0, 1.0])
        .all(|(column, w)| (column.w - w).abs() <= 1e-5);
    require(is_affine, "view", "affine and column-major")?;
    let [x, y, z, origin] = columns.map(|column| column.xyz());
    let determinant = x.cross(y).dot(z);
    require(
        determinant.abs() > 1e-9 * x.mag() * y.mag() * z.mag(),
        "view",
        "invertible",
    )?;
    let axes = DMat3::new(
        y.cross(z) / determinant,
        z.cross(x) / determinant,
        x.cross(y) / determinant,
    )
    .transposed();
    Ok(Affine3 {
        axes,
        origin: -(axes * origin),
    })
}

impl Camera {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        finite("depth", &[self.depth])?;
        if let Some(viewport) = &self.viewport {
            finite("viewport", viewport)?;
            let has_size = viewport[2] >= 0.0 && viewport[3] >= 0.0;
            require(
                has_size,
                "viewport",
                "[x, y, width, height] with no negative size",
            )?;
        }
        match &self.lens {
            &Lens::Posed {
                position,
                rotation,
                projection,
                near,
                far,
            } => {
                finite("position", &position)?;
                rotation.validate()?;
                finite("near", &[near])?;
                finite("far", &[far])?;
                match projection {
                    Projection::Perspective { fov } => {
                        finite("fov", &[fov])?;
                        require(fov > 0.0 && fov < 180.0, "fov", "between 0 and 180 degrees")?;
                        require(near >= 0.0, "near", "0 or more on a perspective camera")?;
                    }
                    Projection::Orthographic { size } => {
                        finite("ortho_size", &[size])?;
                        require(size > 0.0, "ortho_size", "more than 0")?;
                    }
                }
                require(far > near, "far", "more than `near`")
            }
            Lens::Matrices(matrices) => {
                finite("view", &matrices.view)?;
                finite("projection", &matrices.projection)?;
                Frustum::from_matrices(matrices).map(drop)
            }
        }
    }
}
