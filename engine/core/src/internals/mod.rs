//! What benchmarks, tests and fuzzers need from inside. None of it is promised to stay.

mod passes;

pub use passes::Pass;

use crate::scene::Scene;
use crate::simd::SimdLevel;

/// Checks that the packed records and the indexes agree with each other and with a committed scene.
pub fn check_invariants(scene: &Scene) -> Result<(), String> {
    scene.view().map_err(|error| error.to_string())?;
    scene.committed.check(&scene.tree)
}

/// Commits, and says how many boxes of graphics and of spaces that has worked out.
pub fn boxes_written(scene: &mut Scene) -> usize {
    scene.take_in_edits();
    let count = scene.committed.grids.changes.count;
    scene.commit();
    count
}

/// Makes a scene's commits use another instruction set than the widest.
pub fn set_commit_level(scene: &mut Scene, level: SimdLevel) {
    scene.committed.level = level;
}

/// Whether queries of a committed scene would find its tile grid up to date.
pub fn has_grid(scene: &Scene) -> bool {
    scene.last_commit().grids.grid().is_some()
}

/// Whether queries of a committed scene would find its screen bins built.
pub fn has_bins(scene: &Scene) -> bool {
    scene.last_commit().grids.bins().is_some()
}

/// How loose the BVH of a committed scene's graphics is: the sum of the sides of its leaves' boxes.
pub fn leaf_girth(scene: &Scene) -> f32 {
    scene.committed.columns.graphics.leaf_girth()
}

/// Whether a committed scene has a tile grid that holds its canvases under cameras too.
pub fn grid_is_complete(scene: &Scene) -> bool {
    let grid = scene.last_commit().grids.built();
    grid.is_some_and(|grid| grid.is_complete)
}
