//! How nodes are stored: columns of linked slots, and a list of those that the next commit has to
//! look at.

use std::cmp::Reverse;

use super::generation::Generation;
use super::slot::{Slot, TOP, dirty, kind, skip_within};
use super::spec::{Extras, NO_EXTRAS, Spec};
use super::transform::TransformRest;
use crate::bvh::set_capacity;
use crate::tuning::CONTAINER;
use crate::types::{Error, NONE, NodeId};

/// The first three fields are columns with a row for each slot.
#[derive(Clone)]
pub(crate) struct Tree {
    pub(crate) slots: Vec<Slot>,
    pub(crate) transforms: Vec<TransformRest>,
    pub(crate) specs: Vec<Spec>,
    /// Vacant slots. The last is the next to be used.
    pub(crate) free: Vec<u32>,
    pub(super) generation: Generation,
    /// Emptied boxes of removed nodes, so that a list of rounded or clipped rows churns without
    /// allocating.
    #[allow(clippy::vec_box, reason = "the boxes are what is kept")]
    pub(super) spare_extras: Vec<Box<Extras>>,
    pub(crate) len: usize,
    /// Whether any node has had `kind::OWN_AXES`.
    pub(crate) has_axes: bool,
    /// How many slots there were at the last commit.
    pub(crate) committed_slots: usize,
    /// The slots that have been edited. It has room for every slot, so marking never allocates.
    pub(crate) dirty: Vec<u32>,
    /// The dirty flags that are set on any node, so that a commit skips the passes that have no
    /// work. The last pass always runs, so its flags are left out.
    pub(crate) pending: u16,
    /// Slots whose node was removed since the last commit. Some may hold a new node already.
    pub(crate) removed: Vec<u32>,
}

impl Tree {
    pub(crate) fn new() -> Self {
        Self {
            slots: vec![Slot::VACANT],
            transforms: vec![TransformRest::default()],
            specs: vec![Spec::unlinked()],
            free: Vec::new(),
            generation: Generation::default(),
            spare_extras: Vec::new(),
            len: 0,
            has_axes: false,
            committed_slots: 0,
            dirty: Vec::new(),

            pending: 0,
            removed: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn find(&self, id: NodeId) -> Result<u32, Error> {
        match self.slots.get(id.index()) {
            Some(slot) if slot.id == id => Ok(id.index() as u32),
            _ => Err(Error::Stale { kind: "node" }),
        }
    }

    #[inline]
    pub(crate) fn id(&self, index: u32) -> NodeId {
        self.slot(index).id
    }

    #[inline]
    pub(crate) fn slot(&self, index: u32) -> &Slot {
        &self.slots[index as usize]
    }

    #[inline]
    pub(crate) fn slot_mut(&mut self, index: u32) -> &mut Slot {
        &mut self.slots[index as usize]
    }

    #[inline]
    pub(crate) fn spec(&self, index: u32) -> &Spec {
        &self.specs[index as usize]
    }

    #[inline]
    pub(crate) fn spec_mut(&mut self, index: u32) -> &mut Spec {
        &mut self.specs[index as usize]
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, index: u32, flags: u16) {
        self.slots[index as usize].mark(flags, &mut self.dirty);
        self.pending |= flags & !(dirty::SIZE | dirty::SHIFT);
    }

    #[inline]
    pub(crate) fn is_edited(&self) -> bool {
        !self.dirty.is_empty() | !self.removed.is_empty()
    }

    /// After a commit, whose last pass has cleared every dirty flag.
    #[inline]
    pub(crate) fn clean(&mut self) {
        self.committed_slots = self.slots.len();
        self.dirty.clear();

        self.pending = 0;
    }

    #[inline(always)]
    pub(crate) fn set_position(&mut self, index: u32, position: [f32; 2]) {
        let slot = &mut self.slots[index as usize];
        let is_first_move = slot.may_be_container() && slot.position != position;
        slot.position = position;
        slot.mark(dirty::SHIFT, &mut self.dirty);
        if is_first_move {
            self.note_move(index);
        }
    }

    /// Gives a container that has moved, turned or scaled a space of its own, if it holds enough to
    /// pay for one. This goes by edits alone, so the same edits give the same spaces.
    #[cold]
    pub(super) fn note_move(&mut self, index: u32) {
        if self.subtree(index).nth(CONTAINER).is_some() {
            self.slot_mut(index).kind |= kind::MOVES;
            return self.mark(index, dirty::RULES);
        }
        let mut node = index;
        while node != NONE {
            self.slot_mut(node).kind |= kind::SMALL;
            node = self.next_within(node, index);
        }
    }

    /// Finds a slot for a new node. The caller writes all three of its rows.
    #[inline(always)]
    pub(super) fn allocate(&mut self) -> u32 {
        self.len += 1;
        self.free.pop().unwrap_or_else(|| {
            self.reserve(1);
            self.slots.push(Slot::VACANT);
            self.transforms.push(TransformRest::default());
            self.specs.push(Spec::unlinked());
            self.slots.len() as u32 - 1
        })
    }

    /// Makes room for `count` more nodes.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, count: usize) {
        let (len, extra) = (self.slots.len(), count.saturating_sub(self.free.len()));
        if len + extra > self.slots.capacity() {
            // A load grows faster, since the commit after it gives back what is spare.
            let is_load = len > 2 * self.committed_slots && len < 1 << 18;
            self.set_room(extra.max(if is_load { 3 * len } else { len / 2 } + 16));
        }
    }

    /// Grows or shrinks the columns to leave room for `extra` more slots.
    pub(crate) fn set_room(&mut self, extra: usize) {
        let capacity = self.slots.len() + extra;
        set_capacity(&mut self.slots, capacity);
        set_capacity(&mut self.transforms, capacity);
        set_capacity(&mut self.specs, capacity);
        set_capacity(&mut self.dirty, capacity);
    }

    /// Drops the vacant slots at the end, and marks every node as new. No edit may be pending.
    pub(crate) fn shrink_and_mark_all(&mut self) {
        debug_assert!(!self.is_edited());
        let len = 1 + self.slots.iter().rposition(Slot::is_live).unwrap_or(0);
        self.slots.truncate(len);
        self.committed_slots = 0;
        // The dropped slots' handles must stay stale.
        self.generation = Generation::default();
        self.transforms.truncate(len);
        self.specs.truncate(len);
        self.set_room(0);
        self.free.retain(|&index| (index as usize) < len);
        // The lowest slots are reused first, which leaves the high ones for the next call to drop.
        self.free.sort_unstable_by_key(|&index| Reverse(index));
        self.free.shrink_to_fit();
        self.spare_extras = Vec::new();
        self.removed = Vec::new();

        let mut root = self.slot(TOP).first_child;
        while root != NONE {
            self.mark(root, dirty::ORDER | dirty::RULES);
            root = self.slot(root).next_sibling;
        }
    }

    /// Ends a node's life. Its links stay, so that a walk can go on from it.
    #[inline]
    pub(crate) fn release(&mut self, index: u32) {
        if let Some(mut extras) = self.spec_mut(index).extras.take() {
            *extras = NO_EXTRAS.clone();
            self.spare_extras.push(extras);
        }
        let slot = &mut self.slots[index as usize];
        if slot.dirty & dirty::REMOVED == 0 {
            self.removed.push(index);
        }
        slot.dirty = slot.dirty & dirty::LISTED | dirty::REMOVED;
        slot.id = NodeId::new(NONE, slot.id.generation());
        self.free.push(index);

        self.len -= 1;
    }

    /// Points the neighbours of a node at it, and returns the sibling before it.
    #[inline(always)]
    pub(super) fn splice(&mut self, index: u32, parent: u32, next: u32) -> u32 {
        let previous = std::mem::replace(self.backward_link(parent, next), index);
        *self.forward_link(parent, previous) = index;

        let mut above = parent;
        while self.slot(above).is(kind::SMALL) {
            self.slot_mut(above).kind &= !kind::SMALL;
            above = self.slot(above).parent;
        }
        previous
    }

    /// Puts a subtree under `parent`, just before the sibling `next`, or last if that is `NONE`.
    pub(crate) fn link(&mut self, index: u32, parent: u32, next: u32) {
        self.spec_mut(index).previous_sibling = self.splice(index, parent, next);
        self.slot_mut(index).next_sibling = next;
        self.mark(index, dirty::ORDER | dirty::SWITCHED);
        if std::mem::replace(&mut self.slot_mut(index).parent, parent) == parent {
            return;
        }
        self.mark(index, dirty::RULES);
        self.update_transform_kind(index);
        if self.spec(index).level != self.spec(parent).level + 1 {
            let mut node = index;
            while node != NONE {
                self.spec_mut(node).level = self.spec(self.slot(node).parent).level + 1;
                node = self.next_within(node, index);
            }
        }
    }

    /// Takes a subtree out of its parent's list. It still names that parent.
    #[inline]
    pub(crate) fn unlink(&mut self, index: u32) {
        let Slot {
            parent,
            next_sibling: next,
            ..
        } = *self.slot(index);
        let previous = self.spec(index).previous_sibling;
        *self.forward_link(parent, previous) = next;
        *self.backward_link(parent, next) = previous;
    }

    /// Makes `children`, which must all be children of `parent` already, its whole list.
    pub(crate) fn reorder_children(&mut self, parent: u32, children: impl Iterator<Item = u32>) {
        let mut previous = NONE;
        for child in children {
            debug_assert_eq!(self.slot(child).parent, parent);
            *self.forward_link(parent, previous) = child;
            self.spec_mut(child).previous_sibling = previous;
            previous = child;
        }
        *self.forward_link(parent, previous) = NONE;
        self.spec_mut(parent).last_child = previous;
        self.mark(parent, dirty::ORDER | dirty::SWITCHED);
    }

    #[inline]
    fn forward_link(&mut self, parent: u32, from: u32) -> &mut u32 {
        if from == NONE {
            &mut self.slot_mut(parent).first_child
        } else {
            &mut self.slot_mut(from).next_sibling
        }
    }

    #[inline]
    fn backward_link(&mut self, parent: u32, from: u32) -> &mut u32 {
        if from == NONE {
            &mut self.spec_mut(parent).last_child
        } else {
            &mut self.spec_mut(from).previous_sibling
        }
    }

    /// The node after `index` in tree order, or `NONE` at the end of `top`'s subtree.
    #[inline]
    pub(crate) fn next_within(&self, index: u32, top: u32) -> u32 {
        let child = self.slot(index).first_child;
        if child == NONE {
            skip_within(&self.slots, index, top)
        } else {
            child
        }
    }

    /// The node before `index` in tree order; `TOP` before the first.
    pub(crate) fn previous(&self, index: u32) -> u32 {
        let sibling = self.spec(index).previous_sibling;
        chain(sibling, |node| self.spec(node).last_child)
            .last()
            .unwrap_or(self.slot(index).parent)
    }

    #[inline]
    pub(crate) fn subtree(&self, top: u32) -> impl Iterator<Item = u32> {
        chain(top, move |index| self.next_within(index, top))
    }

    pub(crate) fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        chain(self.slot(parent).first_child, |index| {
            self.slot(index).next_sibling
        })
    }

    /// `index`, then its ancestors up to and including `TOP`.
    #[inline]
    pub(crate) fn ancestry(&self, index: u32) -> impl Iterator<Item = u32> {
        chain(index, |index| self.slot(index).parent)
    }
}

/// Follows links from `first` until one is `NONE`.
#[inline]
fn chain(first: u32, next: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
    let some = |index| (index != NONE).then_some(index);
    std::iter::successors(some(first), move |&index| some(next(index)))
}
