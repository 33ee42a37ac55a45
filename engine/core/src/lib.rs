//! Says what is under each pointer in a scene of UI graphics, in the right order.
//!
//! ```
//! use hitlane::{Graphic, Node, Place, Query, Scene};
//!
//! let mut scene = Scene::new([1920.0, 1080.0])?;
//! let solid = |at, size| Node::new(at, size).with_graphic(Graphic::new());
//! let panel = scene.add(Place::Root, solid([100.0, 100.0], [400.0, 300.0]))?;
//! let button = scene.add(panel, solid([20.0, 20.0], [160.0, 40.0]))?;
//!
//! let view = scene.commit();
//! let hit = Query::new().top(&view, [130.0, 135.0]).expect("the button is there");
//! assert_eq!((hit.node, hit.local), (button, [10.0, 15.0]));
//! # Ok::<(), hitlane::Error>(())
//! ```
//!
//! A [`Scene`] is edited through handles. [`Scene::commit`] packs what changed and lends a
//! [`View`], which any number of threads can ask at once, each through a [`Query`] of its own.
//! [`reference`](mod@reference) gives the same answers, bit for bit, by walking the scene, and says
//! why a graphic is missed.

// Each module imports only from those above it here. The blank lines keep rustfmt from sorting
// them.
mod tuning;

mod types;

mod geometry;

mod simd;

mod bvh;

mod store;

mod path;

mod figure;

mod packed;

mod grid;

mod commit;

mod view;

mod scene;

mod box_index;

mod select;

mod query;

pub mod reference;

mod feed;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

#[doc(hidden)]
pub use box_index::BoxIndex;
pub use feed::{Feed, Record, RecordHit};
pub use query::Query;
pub use scene::Scene;
pub use simd::SimdLevel;
pub use types::{
    Blocker, BlockerHit, BlockerId, BlockerShape, Blocking, Camera, CameraId, CameraMatrices,
    Candidate, Canvas, CanvasMode, Cap, Changes, Clip, DepthRange, Error, Fill, Filter, Graphic,
    Group, Handedness, Hit, Hits, HostHit, Image, ImageKind, Join, Lasso, Lens, MAX_CANVAS_CAMERAS,
    MAX_LASSO_POINTS, MAX_NESTING, MAX_NODES, MAX_PATH_SEGMENTS, MAX_TEXTURE_SIDE, Marquee, Merged,
    Node, NodeId, Ordering, Path, PathStyle, Place, Pointer, Pointers, Projection, Ray, Reach,
    Rotation, SceneId, Segment, Shape, Spot, Take, Texture, TextureId, Transform, YAxis,
};
pub use view::{PackedScene, Plane, Snapshot, View};
