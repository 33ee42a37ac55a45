//! The passes over a node's own shape and depth. Only a clip affects descendants.

use super::details::{add_graphic_detail, release_detail};
use super::{Committed, clips};
use crate::geometry::DRect;
use crate::packed::{Columns, Item, NO_CLIP, flag};
use crate::store::{Spec, Tree, dirty};
use crate::types::NONE;

impl Committed {
    pub(super) fn update_shapes(&mut self, tree: &mut Tree) {
        for nth in 0..tree.dirty.len() {
            let index = tree.dirty[nth];
            if tree.slot(index).dirty & dirty::SHAPE != 0 {
                self.update_shape(tree, index);
            }
        }
    }

    pub(super) fn update_depths(&mut self, tree: &Tree) {
        let slots = &tree.slots[..];
        let specs = &tree.specs[..slots.len()];
        let items = &mut self.columns.items[..slots.len()];

        for &index in &tree.dirty {
            if slots[index as usize].dirty & dirty::DEPTH != 0 {
                let key = Item::key(specs[index as usize].depth, items[index as usize].label());
                items[index as usize].key = key;
                self.columns.graphics.raise_key(index, key);
                self.grids.changes.reordered(index);
            }
        }
    }

    #[inline(always)]
    fn update_shape(&mut self, tree: &mut Tree, index: u32) {
        let spec = tree.spec(index);
        let item = &self.columns.items[index as usize];
        if item.has(flag::DETAILED) {
            let detail = self.columns.parts[index as usize].detail;
            release_detail(&mut self.columns, detail);
        }
        self.write_graphic(spec, index);
        let item = &self.columns.items[index as usize];
        if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
            let item = *item;
            if clips::reshape(&mut self.columns, &item, spec) {
                tree.mark(index, dirty::PLACE);
            } else if item.has(flag::OWNS_SPACE) {
                // Shifting a node that starts a space leaves its contents alone.
                let mut child = tree.slot(index).first_child;
                while child != NONE {
                    tree.mark(child, dirty::SHIFT);
                    child = tree.slot(child).next_sibling;
                }
            } else {
                tree.mark(index, dirty::SHIFT);
            }
        }

        let Columns { items, clips, .. } = &mut self.columns;
        let item = &mut items[index as usize];
        item.flags |= flag::when(
            clips[item.graphic_clip()].first_to_test != NO_CLIP,
            flag::CLIPPED,
        );
        // A later pass may be about to write the box anyway.
        if tree.slot(index).dirty & (dirty::PLACE | dirty::SHIFT) == 0 || item.has(flag::OWNS_SPACE)
        {
            self.boxes(tree.slots.len()).write(index);
        }
    }

    /// Writes what an item takes from its node's graphic. The item must own no detail.
    #[inline(always)]
    pub(super) fn write_graphic(&mut self, spec: &Spec, index: u32) {
        let mut flags = 0;
        let mut rect = DRect::EMPTY;
        if let Some(graphic) = spec.target() {
            rect = DRect::padded(spec.size, spec.pivot, spec.padding);
            flags = u32::from(graphic);
            if flags & flag::MASKABLE == 0 {
                let space = self.columns.items[index as usize].space;
                self.spaces.note_unmaskable(&mut self.columns, space);
            }
            if spec.may_have_extras()
                && let Some(detail) = add_graphic_detail(&mut self.columns, spec)
            {
                self.columns.parts_mut(index).detail = detail;
                let figure = self.columns.packed().figure(rect, detail);
                let is_sure = figure.is_some_and(|it| !it.has_alpha && it.anchor().is_some());
                flags |= flag::DETAILED | flag::when(!is_sure, flag::MAY_BE_VOID);
            }
        }
        let item = &mut self.columns.items[index as usize];
        let stale = flag::LAYER
            | flag::PASS_THROUGH
            | flag::MASKABLE
            | flag::DETAILED
            | flag::MAY_BE_VOID
            | flag::CLIPPED;
        item.flags = item.flags & !stale | flags;
        item.user = spec.user;
        self.columns.rects[index as usize] = rect;
    }
}
