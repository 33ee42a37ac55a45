//! The invariants of committed state, for tests and fuzzers.

use super::Committed;
use super::boxes::indexed_box;
use crate::bvh::{ensure, unordered};
use crate::geometry::widen2;
use crate::packed::{Columns, Detail, NO_CLIP, flag};
use crate::store::{TOP, Tree, kind};
use crate::types::NONE;

impl Committed {
    pub(crate) fn check(&self, tree: &Tree) -> Result<(), String> {
        let Columns {
            items,
            rects,
            axes,
            parts,
            clips,
            details,
            filters,
            ..
        } = &self.columns;
        let mut label = 0;
        let [
            mut owned_spaces,
            mut owned_clips,
            mut owned_details,
            mut owned_filters,
        ] = [0, 1, 0, 0];
        let mut owned_edge_trees = 0;
        let has_edge_tree = |detail| detail != NONE && details[detail].outline == Detail::EDGE_TREE;
        for index in tree.subtree(TOP).skip(1) {
            let slot = tree.slot(index);
            let item = &items[index as usize];
            ensure!(slot.dirty == 0, "node {index} is still dirty");
            ensure!(
                item.label() > label,
                "node {index} is labelled out of order"
            );
            ensure!(
                tree.spec(index).level == tree.spec(slot.parent).level + 1,
                "node {index} has the wrong level"
            );
            ensure!(
                item.id(index) == slot.id,
                "node {index} has another node's item"
            );
            ensure!(
                item.has(flag::OWNS_SPACE) == slot.is(kind::STARTS_SPACE),
                "node {index} is in the wrong space"
            );
            let is_inactive =
                slot.is(kind::INACTIVE) || items[slot.parent as usize].has(flag::INACTIVE);
            ensure!(
                item.has(flag::INACTIVE) == is_inactive,
                "node {index} is wrongly shown or hidden"
            );
            let origin = items[slot.parent as usize]
                .affine(axes, slot.parent)
                .point(widen2(slot.position.into()));
            ensure!(
                slot.is(kind::STARTS_SPACE)
                    || item.origin == origin
                    || (origin.x + origin.y).is_nan(),
                "node {index} has a stale origin"
            );
            ensure!(
                item.bounds
                    == indexed_box(item, index, axes, &rects[index as usize], &clips.records),
                "node {index} has stale bounds"
            );
            label = item.label();

            owned_spaces += usize::from(item.has(flag::OWNS_SPACE));
            owned_filters += usize::from(item.has(flag::OWNS_FILTER));
            owned_details += usize::from(item.has(flag::DETAILED));
            owned_edge_trees +=
                u32::from(item.has(flag::DETAILED) && has_edge_tree(parts[index as usize].detail));
            let mut clip = item.clip;
            while clip != NO_CLIP && clips[clip].node == index {
                owned_clips += 1;
                owned_details += usize::from(clips[clip].detail != NONE);
                owned_edge_trees += u32::from(has_edge_tree(clips[clip].detail));
                clip = clips[clip].outer;
            }
        }
        let held = [
            self.spaces.check(&self.columns)?,
            clips.len(),
            details.len(),
            filters.len(),
        ];
        let owned = [owned_spaces, owned_clips, owned_details, owned_filters];
        ensure!(
            held == owned,
            "{held:?} spaces, clips, details and filters are held, but {owned:?} owned"
        );

        let edge_trees = &self.columns.edge_trees;
        ensure!(
            edge_trees.users() == Some(owned_edge_trees),
            "edge trees have {:?} users, but {owned_edge_trees} details name one",
            edge_trees.users()
        );

        let item = |index: u32| &items[index as usize];
        let boxes = |index| (item(index).space, bytemuck::cast(item(index).bounds));
        self.columns
            .graphics
            .check(boxes, |index| item(index).key)?;
        let boxes = |index| (0, self.columns.blockers[index as usize].bounds);
        self.columns.solids.check(boxes, unordered)?;
        self.grids.check(&self.columns.packed())
    }
}
