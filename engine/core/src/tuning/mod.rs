//! Every threshold that trades one cost against another. The names in brackets are the benchmark's
//! rows that show each.

// Spaces. These two also decide how answers round, so the reference reads them too.

/// A node with this many descendants starts a space when it first moves. The move then costs what
/// moving 20 nodes does, and a pointer over it takes one more step down. [`pan`, `transition`]
pub(crate) const CONTAINER: usize = 64;
/// A clip or mask under this many in its space starts another. A pointer tests the clips above a
/// space once, so n graphics in n nested clips cost 16n tests and not n². Real UIs nest about 5.
pub(crate) const CLIP_CHAIN: usize = 16;

// The commit.

/// Edits of under one node in this many are likely to miss the cache, so their rows are loaded
/// `AHEAD` at a time. [the `live` rows]
pub(crate) const SCATTERED: usize = 32;
pub(crate) const AHEAD: usize = 32;
/// The step between the labels of nodes that are packed close. [`one-gap`]
pub(crate) const CLOSE_STEP: u64 = 8;
/// A subtree that moves takes steps this many times smaller than a load's, so that repeated moves
/// to the front do not use up the labels. [`raise`]
pub(crate) const MOVE_SHARE: u64 = 512;
/// The step of a growing list is this many times smaller than its gap, and than a load's. [`churn`]
pub(crate) const LIST_SHARES: [u64; 2] = [4096, 8];

// Shapes.

/// Up to this many points, testing every edge of a polygon is as quick as an index. [`coast`]
pub(crate) const SHORT_POLYGON: usize = 16;

// The BVH. Its upkeep counts in visits to a leaf.

/// A build puts this many items in a leaf of 16, so that new ones find a lane. [`churn`]
pub(crate) const LEAF_FILL: usize = 14;
/// Restructuring frees nodes until they hold about this many children each. [`churn`]
pub(crate) const LEAST_FILL: usize = 11;
/// Until a commit has this many leaves to refit, it pays to check whether a box has left its leaf.
/// [`frame-1` on `ui-100`]
pub(crate) const FEW_REFITS: usize = 8;
/// A build keeps a run of items as a leaf if its box has less than this many times their area.
/// [`single` and `rebuild`]
pub(crate) const COMPACT: f32 = 2.0;
/// A tree is rebuilt once it has fewer than this many items for each that is to be inserted.
/// [`jumps`]
pub(crate) const REBUILD_SHARE: usize = 4;
/// A leaf that grows by this factor in one commit is searched for items that have jumped.
/// [`jumps`, `reparent`, `swarm`]
pub(crate) const JUMP: f32 = 1.25;
/// An insert tries up to this many ways down to a leaf. [`jumps`]
pub(crate) const INSERT_PATHS: usize = 6;
/// What an insert pays the optimiser while nodes are half empty. [`jumps`, `churn`]
pub(crate) const INSERT_UPKEEP: usize = 64;
/// A query that visits more leaves than this pays for restructuring with the rest: alone, and for
/// each query of a packet, which averages out. [`frame-1` on `sprites-10k`]
pub(crate) const USUAL_LEAVES: [usize; 2] = [8, 3];
/// A treelet is restructured once its children's boxes have grown by this factor. [`frame-100`]
pub(crate) const DECAY: f32 = 1.08;
/// The cost of rating a treelet, and of dealing out one of its grandchildren.
pub(crate) const TREELET_COSTS: [isize; 2] = [4, 8];
/// With more leaves than this under a point, a top hit skips those whose highest key is too low.
/// [`single` on `stacked-10k`]
pub(crate) const CROWDED: usize = 24;

// Queries.

/// A lone pointer tries up to this many spaces in turn, with no broad phase.
/// [`single`, `camera-canvas`]
pub(crate) const FEW_SPACES: usize = 4;
/// Fewer exact tests, or stacks to sort, than this are quicker one by one than in lanes. [`world`]
pub(crate) const FEW_LANES: usize = 4;
/// Fewer pointers than this go through the grid one by one. [`frame-1`]
pub(crate) const FEW_POINTERS: usize = 8;
/// Waking a thread pool pays from about 200 microseconds of work: this many pointers, or the larger
/// number if they need only the grid. [`threads`]
#[cfg(feature = "rayon")]
pub(crate) const WORTH_SHARING: [usize; 2] = [4096, 32_768];
/// More shares than threads let a thread that finishes early help the others. [`threads`]
#[cfg(feature = "rayon")]
pub(crate) const SHARES_PER_THREAD: usize = 8;

// The grid. Its upkeep counts in steps, each a visit to a bucket.

/// Smaller batches are a game's usual frame, which must not allocate however long the scene is
/// still.
pub(crate) const SMALLEST_BATCH: usize = 32;
/// What the grid saves a pointer. [the `live` rows, where it breaks even]
pub(crate) const POINTER_STEPS: isize = 8;
/// What a sweep spends on a box that its pointer turns out to miss. [`pile`]
pub(crate) const MISS_STEPS: usize = 4;
/// The steps in working out an item's box, making a tile, and mapping a space. [`cold`]
pub(crate) const BOX_STEPS: isize = 3;
pub(crate) const TILE_STEPS: isize = 6;
pub(crate) const SPACE_STEPS: isize = 16;
/// The least that a changed item costs a grid, and about half what a build takes for each.
/// [the `live` rows]
pub(crate) const CHANGE_STEPS: isize = 10;
/// The fixed cost of a build, in items. [`cold`]
pub(crate) const FIXED_ITEMS: usize = 256;
/// A frame's pointers go on paying commits for about this many frames. [`jumps`]
pub(crate) const RECENT: usize = 8;
/// Commits start a build once pointers would have saved one part in this many of it.
/// [`one-move-1k`]
pub(crate) const DOWN_PAYMENT: isize = 8;
/// A build spends one part in this many of what pointers would save, since its frames pay for the
/// BVH too. [the `tail` rows]
pub(crate) const BUILD_PACE: isize = 3;
/// A grid in use takes in this many changes a commit beyond what pointers pay for. [`mixed-1k`]
pub(crate) const FREE_CHANGES: isize = 64;
/// A grid that did not pay is tried again once pointers have earned this many times its loss, and
/// twice that after each further failure, up to a point. [`pile`]
pub(crate) const PATIENCE: isize = 4;
pub(crate) const MOST_FAILURES: u32 = 5;
/// Tiles are chosen again once they have this many times the entries or buckets that were planned.
/// [the `tail` rows]
pub(crate) const OUTGROWN: usize = 2;
/// Tiles shrink until they hold about this many boxes, which leaves room in a bucket of 15 for the
/// busier ones. [`batch-top`]
pub(crate) const TILE_LOAD: f64 = 10.0;
/// Tiles stop shrinking once halving them leaves this share of their load. [`stacked-10k`]
pub(crate) const TILE_GAIN: f64 = 0.93;
/// The bytes of tiles for each graphic on the screen. With its columns the grid then takes under
/// 200. [`memory-grid`]
pub(crate) const TILE_BYTES: usize = 145;
/// Small scenes get the tiles of this many graphics. Off-screen graphics count toward the budget,
/// up to 8 times as many. [`batch-top` on `ui-100` and on pages]
pub(crate) const LEAST_GRAPHICS: usize = 768;
/// A scene whose spaces nest deeper gets no grid, which maps each hit through every level.
pub(crate) const MOST_NESTED: usize = 32;
/// Up to this many spaces and blockers fit in a BVH node, and need no bins.
pub(crate) const FEW_BOXES: usize = 16;
/// A batch spends this many times its savings on building bins, which is about as long as its
/// pointers take. [`one-canvas`]
pub(crate) const BIN_PACE: isize = 4;
/// With more cameras than this, binning every blocker for each would seldom pay. [`move-cameras`]
pub(crate) const MOST_BINNED_CAMERAS: usize = 8;
/// The steps in projecting a box for the bins, and a curved one. [`one-canvas`]
pub(crate) const BIN_STEPS: [isize; 2] = [16, 200];
/// The bytes of a camera's bins: for each box, and for any number. [`world`]
pub(crate) const BIN_BYTES: [usize; 2] = [256, 32 << 10];

// Selection. The first three can also decide what is found, so the reference reads them too.

/// After this many splits along edges, the rest of a graphic is sampled.
pub(crate) const MOST_SPLITS: u32 = 1 << 15;
/// Cells are taken from all over a graphic until they have been halved this often, and then depth
/// first, which bounds the queue.
pub(crate) const BROAD_HALVINGS: u32 = 8;
/// A cell this many pixels across is under a convex graphic of another curved canvas if its corners
/// are.
pub(crate) const NEARLY_FLAT: f64 = 64.0;
/// The graphics of a space under more clipping spaces than this are all searched.
pub(crate) const OUTER_CLIPS: usize = 8;
/// A graphic is compared with this many of the largest solid ones before it is searched.
/// [`marquee-shown`, `reach`]
pub(crate) const LIDS: usize = 16;

// The feed.

/// A list in which more than one record in this many is out of order is relinked whole.
/// [`feed-shuffled`]
pub(crate) const SHUFFLED: usize = 16;
