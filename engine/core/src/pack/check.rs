//! The invariants of committed state, for tests and fuzzers.

use super::records::{OPEN, flag};
use super::{Pack, graphic_entry};
use crate::scene::tree::{NONE, TOP, Tree};

macro_rules! ensure {
    ($holds:expr, $($message:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}
pub(crate) use ensure;

impl Pack {
    pub(crate) fn check(&self, tree: &Tree) -> Result<(), String> {
        let (mut label, mut targets) = (0, 0);
        let [mut spaces, mut gates, mut details, mut filters] = [0, 1, 0, 0];
        for index in tree.subtree(TOP).skip(1) {
            let (slot, spec, item) = (
                tree.slot(index),
                tree.spec(index),
                &self.items[index as usize],
            );
            ensure!(slot.dirt == 0, "node {index} is still dirty");
            ensure!(
                slot.label > label && item.key as u32 == slot.label,
                "node {index} is labelled out of order"
            );
            ensure!(
                spec.level == tree.spec(slot.parent).level + 1,
                "node {index} has the wrong level"
            );
            ensure!(
                item.generation == slot.generation,
                "node {index} has another node's item"
            );
            label = slot.label;

            let is_target = spec.graphic.is_some_and(|graphic| graphic.raycast_target);
            let tree_of = self.graphics.tree_of(index);
            ensure!(
                tree_of == is_target.then_some(item.space),
                "node {index} is in tree {tree_of:?}"
            );
            targets += usize::from(is_target);
            spaces += usize::from(item.has(flag::OWNS_SPACE));
            filters += usize::from(item.has(flag::OWNS_FILTER));
            details += usize::from(item.has(flag::DETAILED));
            let mut gate = item.gate;
            while gate != OPEN && self.gates.gates[gate].node == index {
                (gates, details) = (
                    gates + 1,
                    details + usize::from(self.gates.gates[gate].detail != NONE),
                );
                gate = self.gates.gates[gate].outer;
            }
        }
        let held = [
            self.spaces.len(),
            self.gates.gates.len(),
            self.gates.details.len(),
            self.filters.len(),
        ];
        let owned = [spaces, gates, details, filters];
        ensure!(
            held == owned,
            "{held:?} spaces, gates, details and filters are held, but {owned:?} owned"
        );

        let entry =
            |item| graphic_entry(&self.items, &self.rects, &self.reaches, &self.gates, item);
        let indexed = self.graphics.check(entry)?;
        ensure!(
            indexed == targets,
            "{indexed} graphics are indexed, but there are {targets}"
        );
        self.spaces.check()?;
        self.blockers.check()
    }
}
