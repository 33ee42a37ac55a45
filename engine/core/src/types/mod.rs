//! What a host hands over and gets back: descriptions, handles, pointers, hits and errors.

/// Writes a `with_*` builder method for each field, since `#[non_exhaustive]` forbids struct
/// literals.
macro_rules! builders {
    ($($method:ident: $field:ident $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
        #[must_use]
        #[allow(clippy::useless_conversion, reason = "wraps the optional fields in `Some`")]
        pub fn $method(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}

mod area;
mod blocker;
mod camera;
mod canvas;
mod error;
mod graphic;
mod handle;
mod hit;
mod host;
mod node;
mod path;
mod pointer;
mod scene;
mod transform;

pub use area::{Lasso, Marquee, Reach, Spot};
pub use blocker::{Blocker, BlockerHit, BlockerShape};
pub use camera::{Camera, CameraMatrices, DepthRange, Handedness, Lens, Projection};
pub use canvas::{Blocking, Canvas, CanvasMode};
pub use error::Error;
pub(crate) use error::{finite, require};
pub use graphic::{Clip, Graphic, Image, ImageKind, Shape, Texture};
pub use handle::{BlockerId, CameraId, NodeId, SceneId, TextureId};
pub use hit::{Hit, Hits, Take};
pub use host::{HostHit, Merged};
pub use node::{Candidate, Filter, Group, Node};
pub use path::{Cap, Fill, Join, Path, PathStyle, Segment};
pub(crate) use pointer::Form;
pub use pointer::{Pointer, Pointers, Ray};
pub use scene::{Changes, Ordering, Place, YAxis};
pub use transform::{Rotation, Transform};

/// The most nodes that a scene holds.
pub const MAX_NODES: usize = 4_194_304;
/// The most nodes on the path from a root to a leaf, both included.
pub const MAX_NESTING: usize = 1024;
/// The most texels along one side of a texture.
pub const MAX_TEXTURE_SIDE: u32 = 16_384;
/// The most segments in a path. A curve counts as the lines that it is flattened to, from 1 to
/// 1,024.
pub const MAX_PATH_SEGMENTS: usize = 4_194_304;

/// The most cameras that show one world canvas.
pub const MAX_CANVAS_CAMERAS: usize = 8;

/// The most points in a [`Lasso`].
pub const MAX_LASSO_POINTS: usize = 65_536;

/// No index, in any table.
pub(crate) const NONE: u32 = u32::MAX;
