use super::Rotation;

/// Turns pointers into rays. A ray starts on the near plane, and distances are measured along it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where the camera is and what it sees.
    pub lens: Lens,
    /// `[x, y, width, height]` in pixels; `None` for the whole display.
    pub viewport: Option<[f32; 4]>,
    /// Hits under a camera with a higher depth are on top.
    pub depth: f32,
    /// The display that shows it. Nothing is hit on a display that the scene does not have.
    pub display: u32,
    /// The host's own value.
    pub user: u64,
}

/// The two ways to describe a camera's view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lens {
    /// A camera that looks along its own +z, with its x and y along the screen's.
    Posed {
        /// In the world.
        position: [f32; 3],
        /// In the world.
        rotation: Rotation,
        /// The width follows from the viewport's aspect.
        projection: Projection,
        /// The depth of the near plane.
        near: f32,
        /// The depth of the far plane.
        far: f32,
    },
    /// The matrices that a renderer already has.
    Matrices(CameraMatrices),
}

/// The height of what a posed camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// A view that widens with depth.
    Perspective {
        /// The vertical field of view in degrees.
        fov: f32,
    },
    /// A view of parallel rays.
    Orthographic {
        /// Half the view's height.
        size: f32,
    },
}

/// A view and a projection matrix, both column-major.
///
/// The projection may be perspective or orthographic, off-centre, reversed in depth or without a
/// far plane. An oblique near plane is refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraMatrices {
    /// From the world to view space. It must be affine.
    pub view: [f32; 16],
    /// From view space to clip space.
    pub projection: [f32; 16],
    /// Which way the camera looks, and so which side of a world canvas is its front.
    pub handedness: Handedness,
    /// The depths that the projection maps the near and far planes to, in either order.
    pub depth_range: DepthRange,
    /// Set it when clip space's +y is the screen's -y, as with OpenGL, Direct3D or wgpu and a
    /// y-down window.
    pub flip_y: bool,
}

/// Which way view space's z points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handedness {
    /// The camera looks along +z, and a graphic's front is seen looking along its +z.
    Left,
    /// The camera looks along -z, and a graphic's front is seen looking along its -z.
    Right,
}

/// The range of depth after the perspective divide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DepthRange {
    /// As in Direct3D, Metal, Vulkan and wgpu.
    ZeroToOne,
    /// As in OpenGL.
    MinusOneToOne,
}

impl Default for Lens {
    /// At the origin, with a field of view of 60 degrees and planes at 0.3 and 1000.
    fn default() -> Self {
        let projection = Projection::Perspective { fov: 60.0 };
        Self::Posed {
            position: [0.0; 3],
            rotation: Rotation::default(),
            projection,
            near: 0.3,
            far: 1000.0,
        }
    }
}

impl CameraMatrices {
    /// Matrices whose clip-space y runs the same way as the screen's.
    pub const fn new(
        view: [f32; 16],
        projection: [f32; 16],
        handedness: Handedness,
        depth_range: DepthRange,
    ) -> Self {
        Self {
            view,
            projection,
            handedness,
            depth_range,
            flip_y: false,
        }
    }

    builders! { with_flip_y: flip_y bool }
}

impl Camera {
    /// A camera that fills display 0.
    pub const fn new(lens: Lens) -> Self {
        Self {
            lens,
            viewport: None,
            depth: 0.0,
            display: 0,
            user: 0,
        }
    }

    builders! {
        with_viewport: viewport [f32; 4],
        with_depth: depth f32,
        with_display: display u32,
        with_user: user u64,
    }
}
