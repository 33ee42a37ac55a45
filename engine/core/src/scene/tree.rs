//! How nodes are stored: linked slots, and a list of those that the next commit has to look at.

use super::{Canvas, Clip, Filter, Graphic, Group, Image, Node, NodeId, Shape, Transform};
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

/// The rest of a node, with what few nodes have kept out of line.
#[derive(Clone, Default)]
pub(crate) struct Spec {
    transform: Transform,
    pub(crate) size: [f32; 2],
    pub(crate) pivot: [f32; 2],
    pub(crate) user: u64,
    extras: Option<Box<Extras>>,
    pub(crate) graphic: Option<Basics>,
    last_child: u32,
    previous_sibling: u32,
    /// 1 for a root.
    pub(crate) level: u16,
    pub(crate) active: bool,
    pub(crate) scrolls: bool,
    pub(crate) mask: bool,
}

/// The fields of a [`Graphic`] that are stored in line.
#[derive(Clone, Copy)]
pub(crate) struct Basics {
    pub(crate) depth: i32,
    pub(crate) layer: u8,
    pub(crate) raycast_target: bool,
    pub(crate) maskable: bool,
    pub(crate) pass_through: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Extras {
    pub(crate) padding: [f32; 4],
    pub(crate) shape: Shape,
    pub(crate) image: Option<Image>,
    pub(crate) clip: Option<Clip>,
    pub(crate) group: Option<Group>,
    pub(crate) canvas: Option<Canvas>,
    pub(crate) filter: Option<Filter>,
}

static NO_EXTRAS: Extras =
    Extras { padding: [0.0; 4], shape: Shape::Rect, image: None, clip: None, group: None, canvas: None, filter: None };

const _: () = assert!(size_of::<Slot>() == 32 && size_of::<Spec>() <= 112);

impl Spec {
    #[inline]
    pub(crate) fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or(&NO_EXTRAS)
    }

    /// Whether the node's rect, shape or image limits its descendants.
    fn is_gate(&self) -> bool {
        self.mask || self.extras().clip.is_some()
    }
}

#[derive(Clone)]
pub(crate) struct Tree {
    pub(crate) slots: Vec<Slot>,
    specs: Vec<Spec>,
    free: Vec<u32>,
    /// Emptied boxes of removed nodes, so that a list of rounded or clipped rows churns without allocating.
    #[allow(clippy::vec_box, reason = "the boxes are what is kept")]
    spare_extras: Vec<Box<Extras>>,
    pub(crate) len: usize,
    /// Has room for every slot, so that marking never allocates.
    pub(crate) dirty: Vec<u32>,
    /// Slots whose node was removed since the last commit. Some may hold a new node already.
    pub(crate) removed: Vec<u32>,
}

const VACANT: Slot =
    Slot { position: [0.0; 2], parent: NONE, first_child: NONE, next_sibling: NONE, generation: 0, dirt: 0, label: 0 };

impl Tree {
    pub(crate) fn new() -> Self {
        let top = Spec { last_child: NONE, previous_sibling: NONE, ..Spec::default() };
        let (free, spare_extras, dirty, removed) = Default::default();
        Self { slots: vec![VACANT], specs: vec![top], free, spare_extras, len: 0, dirty, removed }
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
    pub(crate) fn transform(&self, index: u32) -> Transform {
        let mut transform = self.spec(index).transform;
        transform.position_mut()[..2].copy_from_slice(&self.slot(index).position);
        transform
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

    pub(crate) fn set_size(&mut self, index: u32, size: [f32; 2]) {
        let spec = self.spec_mut(index);
        spec.size = size;
        let what = if spec.is_gate() { dirt::RULES } else { dirt::OWN };
        self.mark(index, what);
    }

    pub(crate) fn set_transform(&mut self, index: u32, transform: &Transform) {
        let [x, y, _] = transform.position();
        let mut shifted = self.spec(index).transform;
        shifted.position_mut()[..2].copy_from_slice(&[x, y]);
        self.spec_mut(index).transform = *transform;
        self.slot_mut(index).position = [x, y];
        self.mark(index, if shifted == *transform { dirt::MOVED } else { dirt::RULES });
    }

    pub(crate) fn describe(&self, index: u32) -> Node {
        let spec = self.spec(index);
        let Extras { padding, shape, image, clip, group, canvas, filter } = spec.extras().clone();
        let graphic = spec.graphic.map(|Basics { depth, layer, raycast_target, maskable, pass_through }| Graphic {
            raycast_target,
            depth,
            padding,
            shape,
            maskable,
            layer,
            pass_through,
            image,
        });
        let &Spec { size, pivot, user, active, scrolls, mask, .. } = spec;
        let transform = self.transform(index);
        Node { active, transform, size, pivot, user, scrolls, graphic, clip, mask, group, canvas, filter }
    }

    /// Writes a description into a slot, and marks as little as will bring the commit up to date.
    pub(crate) fn store(&mut self, index: u32, node: Node) {
        let Node { active, transform, size, pivot, user, scrolls, graphic, clip, mask, group, canvas, filter } = node;
        let basics =
            graphic.as_ref().map(|&Graphic { depth, layer, raycast_target, maskable, pass_through, .. }| Basics {
                depth,
                layer,
                raycast_target,
                maskable,
                pass_through,
            });
        let Graphic { padding, shape, image, .. } = graphic.unwrap_or_default();
        let new = Extras { padding, shape, image, clip, group, canvas, filter };

        let (spec, old) = (self.spec(index), self.spec(index).extras());
        // Descendants link to the records of a clip, mask or filter, and a commit makes those anew.
        let is_linked = spec.is_gate() || mask || new.clip.is_some() || old.filter.is_some() || new.filter.is_some();
        let what = if spec.active != active || old.group != new.group {
            dirt::RULES | dirt::SWITCHED
        } else if is_linked || spec.scrolls != scrolls || old.canvas != new.canvas {
            dirt::RULES
        } else {
            dirt::OWN
        };
        self.mark(index, what);
        if self.transform(index) != transform {
            self.set_transform(index, &transform);
        }

        let spec = &mut self.specs[index as usize];
        if spec.extras.is_none() && new != NO_EXTRAS {
            spec.extras = Some(self.spare_extras.pop().unwrap_or_else(|| Box::new(NO_EXTRAS.clone())));
        }
        if let Some(extras) = &mut spec.extras {
            **extras = new;
        }
        (spec.size, spec.pivot, spec.user, spec.graphic) = (size, pivot, user, basics);
        (spec.active, spec.scrolls, spec.mask) = (active, scrolls, mask);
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
        *slot = Slot { generation: slot.generation + 1, dirt: slot.dirt, ..VACANT };
        *self.spec_mut(index) = Spec { last_child: NONE, previous_sibling: NONE, ..Spec::default() };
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
        let Slot { parent, next_sibling: next, .. } = *self.slot(index);
        let previous = self.spec(index).previous_sibling;
        *self.forward_link(parent, previous) = next;
        *self.backward_link(parent, next) = previous;
    }

    fn forward_link(&mut self, parent: u32, from: u32) -> &mut u32 {
        if from == NONE { &mut self.slot_mut(parent).first_child } else { &mut self.slot_mut(from).next_sibling }
    }

    fn backward_link(&mut self, parent: u32, from: u32) -> &mut u32 {
        if from == NONE { &mut self.spec_mut(parent).last_child } else { &mut self.spec_mut(from).previous_sibling }
    }

    /// The node after `index` in tree order, or `NONE` at the end of `top`'s subtree.
    #[inline]
    pub(crate) fn next_within(&self, index: u32, top: u32) -> u32 {
        let child = self.slot(index).first_child;
        if child == NONE { self.skip_within(index, top) } else { child }
    }

    /// The same, leaving out the descendants of `index`.
    #[inline]
    pub(crate) fn skip_within(&self, index: u32, top: u32) -> u32 {
        skip_within(&self.slots, index, top)
    }

    /// The node before `index` in tree order; `TOP` before the first.
    pub(crate) fn previous(&self, index: u32) -> u32 {
        let sibling = self.spec(index).previous_sibling;
        chain(sibling, |node| self.spec(node).last_child).last().unwrap_or(self.slot(index).parent)
    }

    pub(crate) fn subtree(&self, top: u32) -> impl Iterator<Item = u32> {
        chain(top, move |index| self.next_within(index, top))
    }

    pub(crate) fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        chain(self.slot(parent).first_child, |index| self.slot(index).next_sibling)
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
