//! The passes that rewrite boxes: for nodes that were shown or hidden, and for nodes that have
//! moved.

use std::mem::take;

use super::{Committed, TopFinder};
use crate::geometry::Axes;
use crate::packed::flag;
use crate::store::{Tree, dirty, kind, skip_within};
use crate::tuning::{AHEAD, SCATTERED};
use crate::types::NONE;

impl Committed {
    pub(super) fn update_visibility(&mut self, tree: &Tree) {
        let slots = &tree.slots[..];
        let mut boxes = self.boxes(slots.len());
        // The dirty nodes can come in any order: each walk stops where nothing changes, and an
        // ancestor's walk corrects a descendant's.
        let is_marked = |&&index: &&u32| slots[index as usize].dirty & dirty::VISIBILITY != 0;
        for &top in tree.dirty.iter().filter(is_marked) {
            let mut index = top;
            while index != NONE {
                let slot = &slots[index as usize];
                let is_inactive =
                    slot.is(kind::INACTIVE) | boxes.items[slot.parent as usize].has(flag::INACTIVE);
                let item = &mut boxes.items[index as usize];
                let mut child = NONE;
                if item.has(flag::INACTIVE) != is_inactive {
                    item.flags ^= flag::INACTIVE;
                    boxes.write(index);
                    child = slot.first_child;
                }
                index = if child == NONE {
                    skip_within(slots, index, top)
                } else {
                    child
                };
            }
        }
    }

    /// Visits the subtrees that are marked with `PASS`, within their spaces: `dirty::PLACE`, or
    /// `dirty::SHIFT` as the last pass of all. That one also takes in new sizes, and clears every
    /// flag. Given how many nodes are dirty, it returns how many still are.
    #[inline(never)]
    pub(super) fn update_transforms<const PASS: u16>(
        &mut self,
        tree: &mut Tree,
        mut waiting: usize,
    ) -> usize {
        let mut finder = TopFinder::new(PASS, kind::STARTS_SPACE);
        let slots = &mut tree.slots[..];
        let (transforms, specs) = (&tree.transforms[..slots.len()], &tree.specs[..slots.len()]);
        let mut boxes = self.boxes(slots.len());
        if PASS == dirty::PLACE {
            // In a loop of their own, the sines of many nodes are worked out at the same time.
            for &index in &tree.dirty {
                let slot = &slots[index as usize];
                if slot.dirty & PASS != 0 && slot.is(kind::OWN_AXES) && !slot.is(kind::STARTS_SPACE)
                {
                    boxes.axes[index as usize] = Axes::new(&transforms[index as usize].whole(slot));
                }
            }
        }
        let is_scattered = (AHEAD..slots.len() / SCATTERED).contains(&tree.dirty.len());
        for (nth, &top) in tree.dirty.iter().enumerate() {
            if waiting == 0 {
                break;
            }
            if is_scattered && nth % AHEAD == 0 {
                boxes.prefetch(slots, tree.dirty[nth..].iter().take(AHEAD));
            }
            let slot = &mut slots[top as usize];
            let mut index = top;
            if slot.dirty & PASS == 0 || slot.is(kind::STARTS_SPACE) {
                // The coordinates of a node that starts a space are that space's, so they stay.
                let is_marked = slot.dirty & PASS != 0;
                if is_marked {
                    boxes.left.push(top);
                }
                if PASS == dirty::SHIFT {
                    if slot.dirty & dirty::SIZE != 0 {
                        boxes.resize(top, slot, &specs[top as usize]);
                        boxes.write(top);
                    }
                    waiting -= usize::from(take(&mut slot.dirty) != 0);
                }
                if PASS == dirty::SHIFT || !is_marked {
                    continue;
                }
                boxes.set_flags(top, flag::UNSCALED);
                boxes.write(top);
                slot.dirty &= !(PASS | dirty::SHIFT);
                index = slot.first_child;
            } else if !finder.is_top(slots, top) {
                continue;
            }
            while index != NONE {
                let slot = &mut slots[index as usize];
                let mut child = NONE;
                if slot.is(kind::STARTS_SPACE) {
                    boxes.left.push(index);
                } else {
                    boxes.resize(index, slot, &specs[index as usize]);
                    boxes.place::<PASS>(index, slot, transforms);
                    waiting -= usize::from(take(&mut slot.dirty) != 0);
                    boxes.write(index);
                    child = slot.first_child;
                }
                index = if child == NONE {
                    skip_within(slots, index, top)
                } else {
                    child
                };
            }
        }
        let changes = &mut self.grids.changes;
        self.spaces
            .note_moved(&self.stack, tree, &mut self.columns, changes);
        self.stack.clear();
        waiting
    }
}
