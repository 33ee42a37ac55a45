//! The BVHs of spaces' boxes: on the screen, and in the world.

use super::{Placement, Spaces, State};
use crate::bvh::Entry;
use crate::geometry::Rect;
use crate::grid::Changes;
use crate::packed::{Columns, Space, screen_tree, world_tree};
use crate::simd::{SimdLevel, empty_bounds};
use crate::store::Pool;
use crate::types::NONE;

impl Spaces {
    /// Takes in the trees of graphics that have changed, and brings the BVHs of spaces up to date.
    #[inline]
    pub(in crate::commit) fn refit(
        &mut self,
        level: SimdLevel,
        columns: &mut Columns,
        changes: &mut Changes,
    ) {
        while let Some((space, tree, content)) = columns.graphics.pop_changed() {
            let record = &mut columns.spaces[space as usize];
            record.tree = tree;
            let content = bytemuck::cast(content);
            if std::mem::replace(&mut record.content, content) != content
                && self.states[space].node != NONE
            {
                self.mark_reshaped(space);
            }
        }
        if !self.reshaped.is_empty() || !self.retired.is_empty() {
            if !self.retired.is_empty()
                || self
                    .reshaped
                    .iter()
                    .any(|&space| columns.spaces[space as usize].camera != NONE)
            {
                changes.world();
            }
            self.refit_spaces(level, columns);
        }
    }

    fn refit_spaces(&mut self, level: SimdLevel, columns: &mut Columns) {
        for space in self.retired.drain(..) {
            debug_assert!(columns.spaces[space as usize].tree.height == 0);
            self.states.remove(space);
        }
        let Columns {
            spaces,
            screens,
            worlds,
            ..
        } = columns;
        let changes = self.reshaped.len();
        for space in self.reshaped.drain(..) {
            self.states[space].reshaped = false;
            let placement = self.states[space].placement;
            if placement.is_in_world() {
                screens.remove(space);
            } else {
                let Entry { tree, bounds, .. } = screen_entry(spaces, &self.states, space);
                screens.put(tree, space, bounds, changes);
            }
            if placement == Placement::Overlay {
                worlds.remove(space);
            } else {
                let Entry { tree, bounds, .. } = world_entry(spaces, &self.states, space);
                worlds.put(tree, space, bounds, changes);
            }
        }
        screens.flush(level, |space| screen_entry(spaces, &self.states, space));
        worlds.flush(level, |space| world_entry(spaces, &self.states, space));
        screens.forget_changes();
        worlds.forget_changes();
    }

    pub(in crate::commit) fn optimise(&mut self, level: SimdLevel, columns: &mut Columns) {
        let Columns {
            spaces,
            screens,
            worlds,
            ..
        } = columns;
        screens.optimise(level, |space| screen_entry(spaces, &self.states, space));
        worlds.optimise(level, |space| world_entry(spaces, &self.states, space));
        screens.forget_changes();
        worlds.forget_changes();
    }

    /// Returns the number of spaces.
    #[cfg(feature = "internals")]
    pub(in crate::commit) fn check(&self, columns: &Columns) -> Result<usize, String> {
        columns
            .screens
            .check(|space| screen_entry(&columns.spaces, &self.states, space))?;
        columns
            .worlds
            .check(|space| world_entry(&columns.spaces, &self.states, space))?;
        Ok(self.states.len())
    }
}

fn screen_entry(spaces: &[Space], states: &Pool<State>, space: u32) -> Entry<2> {
    let Space {
        surface,
        content,
        camera,
        ..
    } = &spaces[space as usize];
    let is_shown = matches!(
        states[space].placement,
        Placement::Overlay | Placement::Flat
    ) && surface.is_on_screen();
    let bounds = if is_shown {
        surface.screen_bounds(content)
    } else {
        Rect::EMPTY
    };
    Entry {
        tree: screen_tree(*camera),
        bounds: bytemuck::cast(bounds),
        key: 0,
    }
}

#[inline(always)]
fn world_entry(spaces: &[Space], states: &Pool<State>, space: u32) -> Entry<3> {
    let Space {
        surface,
        content,
        camera,
        ..
    } = &spaces[space as usize];
    let placement = states[space].placement;
    let bounds = if placement.is_under_camera() {
        surface.world_bounds(content)
    } else {
        empty_bounds()
    };
    Entry {
        tree: world_tree(*camera, placement == Placement::Flat),
        bounds,
        key: 0,
    }
}
