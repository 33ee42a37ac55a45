//! What benchmarks, tests and fuzzers need from inside. None of it is promised to stay.

mod passes;

pub use passes::Pass;

use crate::{Scene, SimdLevel};

/// Checks that the packed records and the indexes agree with each other and with a committed scene.
pub fn check_invariants(scene: &Scene) -> Result<(), String> {
    scene.view().map_err(|error| error.to_string())?;
    scene.pack.check(&scene.tree)
}

/// Makes a scene's commits use another instruction set than the widest.
pub fn set_commit_level(scene: &mut Scene, level: SimdLevel) {
    scene.pack.level = level;
}
