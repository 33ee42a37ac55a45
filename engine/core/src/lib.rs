//! Says what is under each pointer in a scene of UI graphics, in the right order.
//!
//! ```
//! use hitlane::{Graphic, Node, Place, Query, Scene};
//!
//! let mut scene = Scene::new([1920.0, 1080.0])?;
//! let panel = scene.add(Place::Root, Node::new([100.0, 100.0], [400.0, 300.0]).with_graphic(Graphic::new()))?;
//! let button = scene.add(panel, Node::new([20.0, 20.0], [160.0, 40.0]).with_graphic(Graphic::new()))?;
//!
//! let view = scene.commit();
//! let hit = Query::new().top(&view, [130.0, 135.0]).expect("the button is there");
//! assert_eq!((hit.node, hit.local), (button, [10.0, 15.0]));
//! # Ok::<(), hitlane::Error>(())
//! ```
//!
//! A [`Scene`] is edited through handles. [`Scene::commit`] packs what changed and lends a [`View`], which any number
//! of threads can ask at once, each through a [`Query`] of its own. [`reference`](mod@reference) gives the same
//! answers, bit for bit, by walking the scene, and says why a graphic is missed.

mod error;
mod feed;
mod geometry;
mod index;
mod pack;
mod query;
pub mod reference;
mod scene;
mod simd;
mod view;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

pub use error::Error;
pub use feed::{Feed, Record};
pub use pack::{PackedScene, Snapshot};
pub use query::{
    Hit, Hits, HostHit, Marquee, Merged, Pointer, Pointers, Query, Ray, Reach, Spot, Take,
};
pub use scene::{
    Blocker, BlockerId, BlockerShape, Blocking, Camera, CameraId, CameraMatrices, Candidate,
    Canvas, CanvasMode, Changes, Clip, DepthRange, Filter, Graphic, Group, Handedness, Image,
    ImageKind, Lens, Node, NodeId, Ordering, Place, Projection, Rotation, Scene, Shape, Texture,
    TextureId, Transform, YAxis,
};
pub use simd::SimdLevel;
pub use view::{Plane, View};

/// The most nodes that a scene holds.
pub const MAX_NODES: usize = 4_194_304;
/// The most nodes on the path from a root to a leaf, both included.
pub const MAX_NESTING: usize = 1024;
/// The most texels along one side of a texture.
pub const MAX_TEXTURE_SIDE: u32 = 16_384;
