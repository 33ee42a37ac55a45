//! How nodes are stored: linked slots, and a list of those that the next commit has to look at.

use super::NodeId;
use super::spec::{Extras, NO_EXTRAS, Spec};
use crate::Error;

/// The slot above all roots. It is never a node.
pub(crate) const TOP: u32 = 0;
/// No index, in any table.
pub(crate) const NONE: u32 = u32::MAX;

/// What a commit has to redo for a node.
pub(crate) mod dirt {
    /// Only its x and y changed: the boxes of its subtree shift.
    pub(crate) const MOVED: u32 = 1;
    /// Something changed that its descendants do not inherit.
    pub(crate) const OWN: u32 = 2;
    /// Something changed that they may inherit.
    pub(crate) const RULES: u32 = 4;
    /// It belongs in `Changes::switched`. Always set with `RULES`.
    pub(crate) const SWITCHED: u32 = 8;
    /// Any of the above.
    pub(crate) const ANY: u32 = MOVED | OWN | RULES | SWITCHED;
    /// The slot is in `Tree::dirty`.
    pub(crate) const LISTED: u32 = 16;
    /// The slot is in `Tree::removed`.
    pub(crate) const REMOVED: u32 = 32;
}

/// The part of a node that a move touches.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Slot {
    /// Overrides the x and y in `Spec::transform`.
    pub(crate) position: [f32; 2],
    pub(crate) parent: u32,
    pub(crate) first_child: u32,
    pub(crate) next_sibling: u32,
    /// Odd while the slot holds a node.
    pub(crate) generation: u32,
    pub(crate) dirt: u32,
    /// Grows along tree order, with gaps. 0 until a commit labels the node at its current place.
    pub(crate) label: u32,
}

const _: () = assert!(size_of::<Slot>() == 32);

impl Slot {
    #[inline(always)]
    pub(crate) fn holds(&self, id: NodeId) -> bool {
        (self.generation == id.generation()) & (self.generation % 2 == 1)
    }

    /// Says whether the slot has yet to be put in `Tree::dirty`.
    #[inline(always)]
    fn mark(&mut self, what: u32) -> bool {
        let was = self.dirt;
        self.dirt = was | what | dirt::LISTED;
        was & dirt::LISTED == 0
    }
}

/// The node after the subtree of `index` in tree order, or `NONE` at the end of `top`'s subtree.
#[inline(always)]
pub(crate) fn skip_within(slots: &[Slot], mut index: u32, top: u32) -> u32 {
    while index != top {
        let slot = &slots[index as usize];
        if slot.next_sibling != NONE {
            return slot.next_sibling;
        }
        index = slot.parent;
    }
    NONE
}

#[derive(Clone)]
pub(crate) struct Tree {
    pub(crate) slots: Vec<Slot>,
    pub(super) specs: Vec<Spec>,
    free: Vec<u32>,
    /// Emptied boxes of removed nodes, so that a list of rounded or clipped rows churns without allocating.
    #[allow(clippy::vec_box, reason = "the boxes are what is kept")]
    pub(super) spare_extras: Vec<Box<Extras>>,
    pub(crate) len: usize,
    /// Has room for every slot, so that marking never allocates.
    pub(crate) dirty: Vec<u32>,
    /// Slots whose node was removed since the last commit. Some may hold a new node already.
    pub(crate) removed: Vec<u32>,
}

const VACANT: Slot = Slot {
    position: [0.0; 2],
    parent: NONE,
    first_child: NONE,
    next_sibling: NONE,
    generation: 0,
    dirt: 0,
    label: 0,
};

impl Tree {
    pub(crate) fn new() -> Self {
        let (free, spare_extras, dirty, removed) = Default::default();
        Self {
            slots: vec![VACANT],
            specs: vec![Spec::unlinked()],
            free,
            spare_extras,
            len: 0,
            dirty,
            removed,
        }
    }

    #[inline]
    pub(crate) fn find(&self, id: NodeId) -> Result<u32, Error> {
        match self.slots.get(id.index()) {
            Some(slot) if slot.holds(id) => Ok(id.index() as u32),
            _ => Err(Error::Stale { kind: "node" }),
        }
    }

    #[inline]
    pub(crate) fn id(&self, index: u32) -> NodeId {
        NodeId::new(index, self.slot(index).generation)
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

    #[inline]
    pub(crate) fn mark(&mut self, index: u32, what: u32) {
        if self.slot_mut(index).mark(what) {
            self.dirty.push(index);
        }
    }

    #[inline]
    pub(crate) fn set_position(&mut self, index: u32, position: [f32; 2]) {
        self.slot_mut(index).position = position;
        self.mark(index, dirt::MOVED);
    }

    pub(crate) fn set_positions(&mut self, ids: &[NodeId], positions: &[[f32; 2]]) {
        // Writing every index and keeping the new ones spares the loop a branch and the list's bookkeeping.
        let (slots, mut len) = (&mut self.slots[..], self.dirty.len());
        self.dirty.resize((len + ids.len()).min(slots.len()), 0);
        let dirty = &mut self.dirty[..];
        for (id, &position) in ids.iter().zip(positions) {
            let slot = &mut slots[id.index()];
            slot.position = position;
            dirty[len] = id.index() as u32;
            len += usize::from(slot.mark(dirt::MOVED));
        }
        self.dirty.truncate(len);
    }

    /// A slot for a new node, not yet linked.
    pub(crate) fn allocate(&mut self) -> u32 {
        let index = self.free.pop().unwrap_or_else(|| {
            if self.slots.len() == self.slots.capacity() {
                self.set_room(self.slots.len() / 2 + 16);
            }
            self.slots.push(VACANT);
            self.specs.push(Spec::default());
            self.slots.len() as u32 - 1
        });
        let slot = self.slot_mut(index);
        *slot = Slot {
            generation: slot.generation + 1,
            dirt: slot.dirt,
            ..VACANT
        };
        *self.spec_mut(index) = Spec::unlinked();
        self.len += 1;
        index
    }

    /// Grows or shrinks the tables to leave room for `extra` more slots.
    pub(crate) fn set_room(&mut self, extra: usize) {
        let capacity = self.slots.len() + extra;
        set_capacity(&mut self.slots, capacity);
        set_capacity(&mut self.specs, capacity);
        set_capacity(&mut self.dirty, capacity);
    }

    /// Ends a node's life. Its links stay, so that a walk can go on from it.
    pub(crate) fn release(&mut self, index: u32) {
        if let Some(mut extras) = self.spec_mut(index).extras.take() {
            *extras = NO_EXTRAS.clone();
            self.spare_extras.push(extras);
        }
        let slot = &mut self.slots[index as usize];
        if slot.dirt & dirt::REMOVED == 0 {
            self.removed.push(index);
        }
        slot.dirt = slot.dirt & dirt::LISTED | dirt::REMOVED;
        slot.generation = slot.generation.wrapping_add(1);
        // A slot that has run out of generations is retired.
        if slot.generation != 0 {
            self.free.push(index);
        }
        self.len -= 1;
    }

    /// Puts a subtree under `parent`, just before the sibling `next`, or last if that is `NONE`.
    pub(crate) fn link(&mut self, index: u32, parent: u32, next: u32) {
        let previous = std::mem::replace(self.backward_link(parent, next), index);
        *self.forward_link(parent, previous) = index;
        self.spec_mut(index).previous_sibling = previous;
        let slot = self.slot_mut(index);
        (slot.parent, slot.next_sibling) = (parent, next);

        let mut node = index;
        while node != NONE {
            self.slot_mut(node).label = 0;
            self.spec_mut(node).level = self.spec(self.slot(node).parent).level + 1;
            node = self.next_within(node, index);
        }
        self.mark(index, dirt::RULES | dirt::SWITCHED);
    }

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

    fn forward_link(&mut self, parent: u32, from: u32) -> &mut u32 {
        if from == NONE {
            &mut self.slot_mut(parent).first_child
        } else {
            &mut self.slot_mut(from).next_sibling
        }
    }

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
            self.skip_within(index, top)
        } else {
            child
        }
    }

    /// The same, leaving out the descendants of `index`.
    #[inline]
    pub(crate) fn skip_within(&self, index: u32, top: u32) -> u32 {
        skip_within(&self.slots, index, top)
    }

    /// The node before `index` in tree order; `TOP` before the first.
    pub(crate) fn previous(&self, index: u32) -> u32 {
        let sibling = self.spec(index).previous_sibling;
        chain(sibling, |node| self.spec(node).last_child)
            .last()
            .unwrap_or(self.slot(index).parent)
    }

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

/// Makes `capacity` a table's capacity, or its length if that is more.
pub(crate) fn set_capacity<T>(table: &mut Vec<T>, capacity: usize) {
    table.reserve_exact(capacity.saturating_sub(table.len()));
    table.shrink_to(capacity);
}
