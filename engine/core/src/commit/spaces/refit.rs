//! The BVHs of spaces' boxes: on the screen, in the spaces above them, and in the world.

use bytemuck::Zeroable;

use super::{Spaces, State, placement};
use crate::bvh::{Bounds, empty_bounds, unordered};
use crate::geometry::Rect;
use crate::grid::Journal;
use crate::packed::{Columns, NO_CLIP, Space, nested_tree, screen_tree};
use crate::simd::SimdLevel;
use crate::types::NONE;

impl Spaces {
    /// Takes in the trees that have changed, and brings the boxes above them up to date.
    #[inline]
    pub(in crate::commit) fn refit(
        &mut self,
        level: SimdLevel,
        columns: &mut Columns,
        changes: &mut Journal,
    ) {
        while let Some((space, tree, content)) = columns.graphics.pop_changed() {
            columns.spaces[space as usize].tree = tree;
            self.set_content(&mut columns.spaces, space, 0, bytemuck::cast(content));
        }
        if !self.reshaped.is_empty()
            || !self.retired.is_empty()
            || !columns.screens.is_flushed()
            || !columns.worlds.is_flushed()
        {
            self.refit_spaces(level, columns, changes);
        }
    }

    /// Sets one of `State::contents`.
    #[inline(always)]
    fn set_content(&mut self, spaces: &mut [Space], space: u32, nth: usize, content: Rect) {
        let State { contents, node, .. } = &mut self.states[space];
        contents[nth] = content;
        let whole = contents[0].union(&contents[1]);
        if std::mem::replace(&mut spaces[space as usize].content, whole) != whole && *node != NONE {
            self.mark_reshaped(space);
        }
    }

    /// Each round takes the changes one space further up.
    fn refit_spaces(&mut self, level: SimdLevel, columns: &mut Columns, changes: &mut Journal) {
        loop {
            for space in self.reshaped.drain(..) {
                let state = &mut self.states[space];
                state.reshaped = false;
                let (tree, bounds) = flat_box(columns, state.placement, space);
                columns.screens.put(tree, space, bounds);
                if state.placement & placement::UNDER_CAMERA != 0 {
                    let record = &mut columns.spaces[space as usize];
                    record.surface.sweep(&record.content);
                    let (tree, bounds) = world_box(record, state.placement);
                    columns.worlds.put(tree, space, bounds);
                    changes.world();
                } else {
                    columns.worlds.remove(space);
                }
            }
            columns.screens.flush(level, unordered);
            while let Some((tree, root, content)) = columns.screens.pop_changed() {
                let space = tree >> 1;
                if tree == nested_tree(space) {
                    columns.spaces[space as usize].nested = root;
                    self.set_content(&mut columns.spaces, space, 1, bytemuck::cast(content));
                }
            }
            if self.reshaped.is_empty() {
                break;
            }
        }
        columns.worlds.flush(level, unordered);
        columns.worlds.forget_changes();
        for space in self.retired.drain(..) {
            debug_assert!(columns.spaces[space as usize].content.is_empty());
            self.states.remove(space);
            changes.world();
        }
    }

    /// Returns the number of spaces.
    #[cfg(feature = "internals")]
    pub(in crate::commit) fn check(&self, columns: &Columns) -> Result<usize, String> {
        let placement = |space| self.states[space].placement;
        columns
            .screens
            .check(|it| flat_box(columns, placement(it), it), unordered)?;
        let boxes = |it| world_box(&columns.spaces[it as usize], placement(it));
        columns.worlds.check(boxes, unordered)?;
        Ok(self.states.len())
    }
}

/// A space's tree and box in `Columns::screens`.
#[inline(always)]
fn flat_box(columns: &Columns, placement: u8, space: u32) -> (u32, Bounds<2>) {
    let space = &columns.spaces[space as usize];
    let (tree, clip) = match placement {
        // So a list that overflows its viewport keeps its box as it scrolls.
        placement::NESTED if space.outer_space == space.parent && space.has_unmaskable == 0 => {
            (nested_tree(space.parent), space.outer_clip)
        }
        placement::NESTED => (nested_tree(space.parent), NO_CLIP),
        _ if placement & placement::ON_SCREEN != 0 => (screen_tree(space.camera), NO_CLIP),
        _ => return (0, empty_bounds()),
    };
    let bounds = space.surface.enclose(&space.content.unrounded());
    let bounds = bounds.placed(Zeroable::zeroed(), &columns.clips[clip].clip_box);
    (tree, bytemuck::cast(bounds))
}

/// A space's tree and box in `Columns::worlds`.
#[inline(always)]
fn world_box(space: &Space, placement: u8) -> (u32, Bounds<3>) {
    if placement & placement::UNDER_CAMERA == 0 {
        return (0, empty_bounds());
    }
    let tree = space.world_tree(placement & placement::ON_SCREEN != 0);
    (tree, space.surface.world_bounds(&space.content))
}
