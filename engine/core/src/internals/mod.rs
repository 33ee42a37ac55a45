//! What benchmarks, tests and fuzzers need from inside. None of it is promised to stay.

mod passes;

pub use passes::Pass;

use crate::reference::Reference;
use crate::{NodeId, Scene, SimdLevel};

/// Checks that the packed records and the indexes agree with each other and with a committed scene.
pub fn check_invariants(scene: &Scene) -> Result<(), String> {
    scene.view().map_err(|error| error.to_string())?;
    scene.pack.check(&scene.tree)
}

/// Makes a scene's commits use another instruction set than the widest.
pub fn set_commit_level(scene: &mut Scene, level: SimdLevel) {
    scene.pack.level = level;
}

/// How many pointers the reference may try to reach a node.
pub fn reach_samples(reference: &Reference<'_>, node: NodeId) -> usize {
    let sides = |cells: crate::geometry::Cells| {
        [0, 1].map(|axis| (cells.max[axis] - cells.min[axis] + 1) as usize)
    };
    reference
        .lattice_of(node)
        .map_or(0, |lattice| sides(lattice.cells).iter().product())
}
