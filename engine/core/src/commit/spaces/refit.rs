//! The BVHs of spaces' boxes: on the screen, in the spaces above them, and in the world.

use super::{Placement, Spaces, State};
use crate::bvh::Entry;
use crate::bvh::empty_bounds;
use crate::geometry::Rect;
use crate::grid::Journal;
use crate::packed::{Columns, NO_CLIP, SHARED, Space, nested_tree, screen_tree, world_tree};
use crate::simd::SimdLevel;
use crate::store::Pool;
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
        if !self.reshaped.is_empty() || !self.retired.is_empty() || !columns.worlds.is_flushed() {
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
                let entry = flat_box(columns, state.placement, space);
                if std::mem::replace(&mut state.entry, entry) != entry {
                    columns.screens.put(entry.0, space, bytemuck::cast(entry.1));
                }
                if state.placement.is_under_camera() {
                    let record = &mut columns.spaces[space as usize];
                    record.surface.sweep(&record.content);
                    let Entry { tree, bounds, .. } =
                        world_entry(&columns.spaces, &self.states, space);
                    columns.worlds.put(tree, space, bounds);
                    changes.world();
                } else {
                    columns.worlds.remove(space);
                }
            }
            columns
                .screens
                .flush(level, |space| screen_entry(&self.states, space));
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
        columns.worlds.flush(level, |space| {
            world_entry(&columns.spaces, &self.states, space)
        });
        columns.worlds.forget_changes();
        for space in self.retired.drain(..) {
            debug_assert!(columns.spaces[space as usize].content.is_empty());
            self.states.remove(space);
            changes.world();
        }
    }

    pub(in crate::commit) fn optimise(
        &mut self,
        level: SimdLevel,
        columns: &mut Columns,
        changes: &mut Journal,
    ) {
        columns
            .screens
            .optimise(level, |space| screen_entry(&self.states, space));
        columns.worlds.optimise(level, |space| {
            world_entry(&columns.spaces, &self.states, space)
        });
        self.refit_spaces(level, columns, changes);
    }

    /// Returns the number of spaces.
    #[cfg(feature = "internals")]
    pub(in crate::commit) fn check(&self, columns: &Columns) -> Result<usize, String> {
        columns.screens.check(|space| {
            let (tree, bounds) = flat_box(columns, self.states[space].placement, space);
            Entry {
                tree,
                bounds: bytemuck::cast(bounds),
                key: 0,
            }
        })?;
        columns
            .worlds
            .check(|space| world_entry(&columns.spaces, &self.states, space))?;
        Ok(self.states.len())
    }
}

/// What `State::entry` should be.
#[inline(always)]
fn flat_box(columns: &Columns, placement: Placement, space: u32) -> (u32, Rect) {
    let space = &columns.spaces[space as usize];
    let (tree, clip) = match placement {
        Placement::Overlay | Placement::Flat => (screen_tree(space.camera), NO_CLIP),
        // So a list that overflows its viewport keeps its box as it scrolls.
        Placement::Nested if space.outer_space == space.parent && space.has_unmaskable == 0 => {
            (nested_tree(space.parent), space.outer_clip)
        }
        Placement::Nested => (nested_tree(space.parent), NO_CLIP),
        _ => return (0, Rect::EMPTY),
    };
    let bounds = space.surface.enclose(&space.content.unrounded());
    (
        tree,
        bounds
            .rounded()
            .cut(&columns.clips[clip].clip_box.rounded()),
    )
}

fn screen_entry(states: &Pool<State>, space: u32) -> Entry<2> {
    let (tree, bounds) = states[space].entry;
    Entry {
        tree,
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
        tree: match placement {
            Placement::World {
                is_shared: true, ..
            } => SHARED,
            _ => world_tree(*camera, placement == Placement::Flat),
        },
        bounds,
        key: 0,
    }
}
