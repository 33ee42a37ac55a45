use super::error::{Error, finite, require};

/// Where a node lies in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    /// Translate × rotate × scale.
    Parts {
        /// The node's pivot in its parent's space.
        position: [f32; 3],
        /// Turning a graphic over shows its back.
        rotation: Rotation,
        /// A negative x or y mirrors a graphic and keeps its facing. A z of 0 leaves it hittable.
        scale: [f32; 3],
    },
    /// An affine matrix as four columns: the x, y and z axes, then the position.
    Matrix([[f32; 3]; 4]),
}

/// A turn in the plane or in space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rotation {
    /// About z, turning +x toward +y. Quarter turns are exact.
    Degrees(f32),
    /// `[x, y, z, w]`, of any length but 0.
    Quaternion([f32; 4]),
}

impl Default for Transform {
    fn default() -> Self {
        Self::at([0.0; 2])
    }
}

impl Default for Rotation {
    #[inline]
    fn default() -> Self {
        Self::Degrees(0.0)
    }
}

impl Transform {
    /// A translation in the parent's plane.
    pub const fn at([x, y]: [f32; 2]) -> Self {
        Self::Parts {
            position: [x, y, 0.0],
            rotation: Rotation::Degrees(0.0),
            scale: [1.0; 3],
        }
    }

    /// The 2D matrix for `x' = ax + cy + e`, `y' = bx + dy + f`.
    pub const fn affine([a, b, c, d, e, f]: [f32; 6]) -> Self {
        Self::Matrix([[a, b, 0.0], [c, d, 0.0], [0.0, 0.0, 1.0], [e, f, 0.0]])
    }

    /// The translation of either form.
    #[inline]
    pub fn position(&self) -> [f32; 3] {
        let (Self::Parts { position, .. } | Self::Matrix([.., position])) = self;
        *position
    }

    /// The translation of either form, to change it.
    #[inline]
    pub fn position_mut(&mut self) -> &mut [f32; 3] {
        let (Self::Parts { position, .. } | Self::Matrix([.., position])) = self;
        position
    }

    #[inline(always)]
    pub(crate) fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Parts {
                position,
                rotation,
                scale,
            } => {
                finite("position", position)?;
                rotation.validate()?;
                finite("scale", scale)
            }
            Self::Matrix(columns) => finite("matrix", columns.as_flattened()),
        }
    }
}

impl Rotation {
    /// Its form, and the bits of its numbers.
    #[inline]
    pub(crate) fn to_bits(self) -> (bool, [u32; 4]) {
        match self {
            Self::Degrees(degrees) => (false, [degrees.to_bits(), 0, 0, 0]),
            Self::Quaternion(parts) => (true, parts.map(f32::to_bits)),
        }
    }

    #[inline(always)]
    pub(crate) fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Degrees(degrees) => finite("rotation", &[*degrees]),
            Self::Quaternion(parts) => {
                finite("rotation", parts)?;
                require(
                    *parts != [0.0; 4],
                    "rotation",
                    "a quaternion that is not zero",
                )
            }
        }
    }
}
