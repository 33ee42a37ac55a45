use std::sync::Arc;

use super::error::{Error, finite, require};
use super::{BlockerId, HostHit, Rotation};

/// Something in the world that hides the camera and world canvases behind it, if they listen to it.
/// [`Query::blocker`](crate::Query::blocker) picks it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blocker {
    /// Centred on `position`.
    pub shape: BlockerShape,
    /// In the world.
    pub position: [f32; 3],
    /// A 2D shape stays in the plane z = `position[2]`, and takes only the part of a quaternion
    /// that is about z.
    pub rotation: Rotation,
    /// 0 to 31, for [`Canvas::blocking_mask`](crate::Canvas::blocking_mask).
    pub layer: u8,
    /// The host's own value.
    pub user: u64,
}

/// The form of a [`Blocker`]. A solid that contains a ray's origin does not block that ray.
/// Negative radii count as 0, and a shape with a negative half size blocks nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BlockerShape {
    /// A 3D solid, by its half sizes.
    Box([f32; 3]),
    /// A 3D solid, by its radius.
    Sphere(f32),
    /// A 3D solid along y.
    Capsule {
        /// Of the shaft and the caps.
        radius: f32,
        /// From the centre to the centre of a cap.
        half_length: f32,
    },
    /// A two-sided 3D surface. Blockers that share both lists share one index of them, and move
    /// without reading them.
    Mesh {
        /// Points in the blocker's space.
        vertices: Arc<[[f32; 3]]>,
        /// Triples of indices into `vertices`.
        triangles: Arc<[[u32; 3]]>,
    },
    /// 2D, by its half sizes.
    Rect([f32; 2]),
    /// 2D, by its radius.
    Circle(f32),
    /// 2D, filled even-odd.
    Polygon(Arc<[[f32; 2]]>),
}

/// The nearest blocker under a pointer or along a ray. It converts to a [`HostHit`], to be sorted
/// with graphics.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlockerHit {
    /// Of two that are equally near, the one with the lesser [`index`](BlockerId::index).
    pub blocker: BlockerId,
    /// Its [`Blocker::user`].
    pub user: u64,
    /// As [`Hit::distance`](crate::Hit::distance): from the near plane, or from a ray's origin.
    pub distance: f32,
    /// In the world.
    pub point: [f32; 3],
    /// Of unit length, on the side that the ray comes from.
    pub normal: [f32; 3],
    /// On a mesh, an index into its `triangles`: the least, where several are equally near.
    pub triangle: Option<u32>,
    /// The weights of that triangle's second and third vertices. The first has what is left of 1.
    pub barycentric: [f32; 2],
    /// The [`depth`](crate::Camera::depth) of the pointer's camera. For a ray, that of the scene's
    /// highest camera, or 0 without one.
    pub camera_depth: f32,
}

impl From<BlockerHit> for HostHit {
    fn from(hit: BlockerHit) -> Self {
        Self::new(hit.distance).with_camera_depth(hit.camera_depth)
    }
}

impl BlockerShape {
    /// Whether [`Blocking::TwoD`](crate::Blocking::TwoD) listens to it, rather than `ThreeD`.
    pub fn is_2d(&self) -> bool {
        matches!(self, Self::Rect(_) | Self::Circle(_) | Self::Polygon(_))
    }

    /// Whether two shapes are surely the same, without reading their points.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Mesh { .. }, _) => self.mesh_identity() == other.mesh_identity(),
            (Self::Polygon(ours), Self::Polygon(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => self == other,
        }
    }

    /// The addresses of a mesh's two lists, which identify it for as long as someone holds them.
    #[inline]
    pub(crate) fn mesh_identity(&self) -> Option<[usize; 2]> {
        let Self::Mesh {
            vertices,
            triangles,
        } = self
        else {
            return None;
        };
        Some([Arc::as_ptr(vertices).addr(), Arc::as_ptr(triangles).addr()])
    }

    #[inline(always)]
    pub(crate) fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Box(half) => finite("box", half),
            Self::Sphere(radius) => finite("sphere", &[*radius]),
            Self::Capsule {
                radius,
                half_length,
            } => finite("capsule", &[*radius, *half_length]),
            Self::Mesh {
                vertices,
                triangles,
            } => {
                finite("mesh.vertices", vertices.as_flattened())?;
                let in_range = triangles
                    .as_flattened()
                    .iter()
                    .all(|&index| (index as usize) < vertices.len());
                require(in_range, "mesh.triangles", "indices into `vertices`")
            }
            Self::Rect(half) => finite("rect", half),
            Self::Circle(radius) => finite("circle", &[*radius]),
            Self::Polygon(points) => finite("polygon", points.as_flattened()),
        }
    }
}

impl Blocker {
    /// An unturned blocker on layer 0.
    pub const fn new(shape: BlockerShape, position: [f32; 3]) -> Self {
        Self {
            shape,
            position,
            rotation: Rotation::Degrees(0.0),
            layer: 0,
            user: 0,
        }
    }

    builders! {
        with_rotation: rotation Rotation,
        with_layer: layer u8,
        with_user: user u64,
    }

    /// Checks all but the shape, which may be a mesh that has been checked before.
    #[inline(always)]
    pub(crate) fn validate_placement(&self) -> Result<(), Error> {
        finite("position", &self.position)?;
        self.rotation.validate()?;
        require(self.layer < 32, "layer", "from 0 to 31")
    }
}
