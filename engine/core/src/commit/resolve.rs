//! The rules pass: items made anew from their nodes and their parents' items, for new nodes and
//! rare edits.
//!
//! It resolves everything that an item inherits except geometry, which it leaves to the transform
//! pass.

use bytemuck::Zeroable;

use super::{Committed, TopFinder};
use crate::geometry::{DRect, Rect};
use crate::packed::{FilterLink, Item, NO_CLIP, flag};
use crate::store::{Extras, TOP, Tree, dirty, kind};
use crate::tuning::CLIP_CHAIN;
use crate::types::NONE;

impl Committed {
    pub(super) fn resolve_subtrees(&mut self, tree: &mut Tree) {
        let mut finder = TopFinder::new(dirty::RULES, 0);
        for nth in 0..tree.dirty.len() {
            let top = tree.dirty[nth];
            if tree.slot(top).dirty & dirty::RULES == 0 || !finder.is_top(&tree.slots, top) {
                continue;
            }
            let mut index = top;
            while index != NONE {
                let ends_chain = self.ends_chain(tree, index);
                let slot = tree.slot_mut(index);
                slot.set_kind(
                    kind::NEW | kind::ENDS_CHAIN,
                    u16::from(ends_chain) * kind::ENDS_CHAIN,
                );
                slot.dirty &=
                    !(dirty::RULES | dirty::SIZE | dirty::SHAPE | dirty::DEPTH | dirty::VISIBILITY);
                let starts_space = slot.is(kind::STARTS_SPACE);
                self.resolve(tree, index);
                // The transform pass stays within a space.
                if index == top || starts_space {
                    tree.mark(index, dirty::PLACE);
                }
                index = tree.next_within(index, top);
            }
        }
    }

    /// Whether a node has a clip or mask, and [`CLIP_CHAIN`] more above it in its parent's space.
    #[inline(always)]
    fn ends_chain(&self, tree: &Tree, index: u32) -> bool {
        let (slot, columns) = (tree.slot(index), &self.columns);
        slot.is(kind::STRETCHES)
            && (slot.is(kind::MASK) || tree.spec(index).extras().clip.is_some())
            && {
                let innermost = columns.items[slot.parent as usize].clip;
                (1..CLIP_CHAIN).fold(innermost, |clip, _| columns.clips[clip].outer) != NO_CLIP
            }
    }

    #[inline(always)]
    fn resolve(&mut self, tree: &Tree, index: u32) {
        let slot = tree.slot(index);
        let spec = tree.spec(index);
        self.release_parts(index);

        let items = &mut self.columns.items[..];
        let parent = &items[slot.parent as usize];
        let inherited = flag::HIDDEN | flag::MIRRORED | flag::FILTERED | flag::ONE_SIDED;
        let flags = (parent.flags & inherited
            | flag::when(slot.is(kind::INACTIVE), flag::INACTIVE))
            ^ flag::when(slot.is(kind::MIRRORED), flag::MIRRORED);
        let key = Item::key(spec.depth, items[index as usize].label());
        let item = Item {
            key,
            generation: slot.id.generation(),
            // It has no box until the transform pass has given it axes.
            flags: flags | flag::COLLAPSED,
            bounds: Rect::EMPTY,
            ..*parent
        };
        let old = std::mem::replace(&mut items[index as usize], item);

        if item.has(flag::FILTERED) {
            self.columns.parts_mut(index).filter = self.columns.parts[slot.parent as usize].filter;
        }
        let old_space = old.has(flag::OWNS_SPACE).then_some(old.space);
        if slot.is(kind::STARTS_SPACE | kind::MASK) | old_space.is_some() | spec.may_have_extras() {
            self.resolve_parts(tree, index, old_space);
        }
        // A vacant item is in no tree.
        if old.generation != 0 {
            if old.space != self.columns.items[index as usize].space {
                self.columns.graphics.remove(index);
            }
            self.columns.graphics.raise_key(index, key);
        }
        self.write_graphic(spec, index);
        self.grids.changes.reordered(index);
    }

    /// Applies what few nodes have to an item that is its parent's so far: a space, a group, a
    /// filter, a clip or a mask.
    #[inline(never)]
    fn resolve_parts(&mut self, tree: &Tree, index: u32, old_space: Option<u32>) {
        let slot = tree.slot(index);
        let spec = tree.spec(index);
        let mut item = self.columns.items[index as usize];
        if slot.is(kind::STARTS_SPACE) {
            let parent = self.columns.items[slot.parent as usize];
            let above = (slot.parent != TOP).then_some(&parent);
            let canvas = spec.extras().canvas;
            let is_nested = !slot.is(kind::SURFACE);
            item.space = (self.spaces).start(
                &mut self.columns,
                old_space,
                index,
                above,
                canvas,
                is_nested,
            );
            if self.columns.spaces[item.space as usize].camera != NONE {
                self.grids.changes.world();
            }
            item.origin = Zeroable::zeroed();
            item.clip = NO_CLIP;
            item.flags &= !(flag::NO_RAYCASTER | flag::ONE_SIDED);
            item.flags |= flag::OWNS_SPACE | self.spaces.item_flags(item.space);
        } else if let Some(space) = old_space {
            self.spaces.retire(&mut self.columns, space);
        }
        self.resolve_extras(spec.extras(), index, &mut item);
        if slot.is(kind::MASK) || spec.extras().clip.is_some() {
            super::clips::add(&mut self.columns, &mut item, slot, spec);
        }
        self.columns.items[index as usize] = item;
    }

    /// Applies the node's own group and filter to `item`, which starts with its parent's.
    fn resolve_extras(&mut self, extras: &Extras, index: u32, item: &mut Item) {
        let overrides = extras.canvas.is_some_and(|canvas| canvas.override_sorting);
        if overrides || extras.group.is_some_and(|group| group.ignore_parent_groups) {
            item.flags &= !flag::GROUP_OFF;
        }
        item.flags |= flag::when(
            extras.group.is_some_and(|group| !group.blocks_raycasts),
            flag::GROUP_OFF,
        );
        if let Some(filter) = &extras.filter {
            let outer = if item.has(flag::FILTERED) {
                self.columns.parts[index as usize].filter
            } else {
                NONE
            };
            self.columns.parts_mut(index).filter = self.columns.filters.insert(FilterLink {
                filter: Some(filter.clone()),
                node: index,
                outer,
            });
            item.flags |= flag::FILTERED | flag::OWNS_FILTER;
        }
    }

    /// Forgets the nodes that have been removed. A new node in the same slot takes over the item.
    pub(super) fn release_removed(&mut self, tree: &mut Tree) {
        for index in tree.removed.drain(..) {
            let slot = &mut tree.slots[index as usize];
            slot.dirty &= !dirty::REMOVED;
            if slot.is_live() {
                continue;
            }
            self.release_parts(index);
            let item = std::mem::replace(&mut self.columns.items[index as usize], Item::vacant());
            self.columns.rects[index as usize] = DRect::EMPTY;
            self.columns.graphics.remove(index);
            if item.has(flag::OWNS_SPACE) {
                self.spaces.retire(&mut self.columns, item.space);
            }
            self.grids.changes.reordered(index);
        }
    }

    /// Frees the records that an item owns, except its space.
    #[inline(always)]
    fn release_parts(&mut self, index: u32) {
        let item = &self.columns.items[index as usize];
        if item.has(flag::DETAILED | flag::OWNS_CLIP | flag::OWNS_MASK | flag::OWNS_FILTER) {
            self.release_parts_of(index, &{ *item });
        }
    }

    fn release_parts_of(&mut self, index: u32, item: &Item) {
        let parts = self
            .columns
            .parts
            .get(index as usize)
            .copied()
            .unwrap_or_default();
        if item.has(flag::DETAILED) {
            super::details::release_detail(&mut self.columns, parts.detail);
        }
        if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
            super::clips::release(&mut self.columns, item);
        }
        if item.has(flag::OWNS_FILTER) {
            self.columns.filters.remove(parts.filter).filter = None;
        }
    }
}
