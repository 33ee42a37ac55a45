//! Writing a node's description, and marking what each change leaves the next commit to do.

use std::mem::replace;

use super::slot::{Slot, TOP, dirty, kind};
use super::spec::{Extras, NO_EXTRAS, bits};
use super::transform::{FORM, TransformRest, kind_of, same_bits};
use super::tree::Tree;
use crate::types::{Clip, Graphic, NONE, Node, NodeId, Shape, Transform};

#[inline]
fn has_extras(node: &Node) -> bool {
    node.graphic
        .as_ref()
        .is_some_and(|graphic| !matches!(graphic.shape, Shape::Rect) || graphic.image.is_some())
        | node.clip.is_some()
        | node.group.is_some()
        | node.canvas.is_some()
        | node.filter.is_some()
}

/// The bits of `kind::PARTS`.
#[inline(always)]
fn kind_of_parts(node: &Node) -> u16 {
    let graphic = node.graphic.as_ref();
    // A new rect may cut all of an outline away.
    let stretches =
        |it: &Graphic| it.image.is_some() | matches!(it.shape, Shape::Polygon(_) | Shape::Path(_));
    let stretches = node.mask | node.clip.is_some() | graphic.is_some_and(stretches);
    (u16::from(node.canvas.is_some()) * kind::CANVAS)
        | (u16::from(node.scrolls) * kind::SCROLLS)
        | (u16::from(node.mask) * kind::MASK)
        | (u16::from(graphic.is_some_and(|it| it.raycast_target)) * kind::TARGET)
        | (u16::from(stretches) * kind::STRETCHES)
}

impl Tree {
    #[inline(always)]
    pub(crate) fn set_size(&mut self, index: u32, size: [f32; 2]) {
        let slot = &mut self.slots[index as usize];
        self.specs[index as usize].size = size;
        if slot.is(kind::STRETCHES) {
            return self.mark_stretched(index);
        }
        slot.mark(dirty::SIZE, &mut self.dirty);
    }

    #[cold]
    fn mark_stretched(&mut self, index: u32) {
        self.mark(index, dirty::SHAPE);
    }

    /// Sets all that a graphic's padded rect depends on.
    #[inline]
    pub(crate) fn set_area(
        &mut self,
        index: u32,
        size: [f32; 2],
        pivot: [f32; 2],
        padding: [f32; 4],
    ) {
        let spec = self.spec_mut(index);
        spec.pivot = pivot;
        spec.padding = padding;
        self.set_size(index, size);
    }

    #[inline]
    pub(crate) fn set_active(&mut self, index: u32, active: bool) {
        let bits = u16::from(!active) * kind::INACTIVE;
        if self.slot_mut(index).set_kind(kind::INACTIVE, bits) != 0 {
            self.mark(index, dirty::VISIBILITY | dirty::SWITCHED);
        }
    }

    #[inline]
    pub(crate) fn set_depth(&mut self, index: u32, depth: i32) {
        self.spec_mut(index).depth = depth;
        self.mark(index, dirty::DEPTH);
    }

    #[inline(always)]
    pub(crate) fn describe(&self, index: u32) -> Node {
        let (slot, spec) = (self.slot(index), self.spec(index));
        let extras = spec.extras.as_deref();
        Node {
            active: !slot.is(kind::INACTIVE),
            transform: self.transform(index),
            size: spec.size,
            pivot: spec.pivot,
            user: spec.user,
            scrolls: slot.is(kind::SCROLLS),
            mask: slot.is(kind::MASK),
            graphic: spec.graphic.map(
                #[inline(always)]
                |own| Graphic {
                    raycast_target: own & bits::TARGET != 0,
                    depth: spec.depth,
                    padding: spec.padding,
                    shape: match extras {
                        Some(extras) => extras.shape.clone(),
                        None => Shape::Rect,
                    },
                    maskable: own & bits::MASKABLE != 0,
                    layer: own & bits::LAYER,
                    pass_through: own & bits::PASS_THROUGH != 0,
                    image: extras.and_then(|extras| extras.image),
                },
            ),
            clip: extras.and_then(|extras| extras.clip.clone()),
            group: extras.and_then(|extras| extras.group),
            canvas: extras.and_then(|extras| extras.canvas),
            filter: extras.and_then(|extras| extras.filter.clone()),
        }
    }

    /// Makes a node under `parent`, just before the sibling `next`.
    #[inline(always)]
    pub(crate) fn add(&mut self, parent: u32, next: u32, node: &Node) -> NodeId {
        let index = self.allocate();
        let previous_sibling = self.splice(index, parent, next);
        let level = self.spec(parent).level + 1;
        // A vacant slot has no extras, and `write_basics` sets the rest.
        let spec = self.spec_mut(index);
        (spec.previous_sibling, spec.last_child) = (previous_sibling, NONE);
        spec.level = level;
        self.write_basics(index, node);

        let [x, y, _] = node.transform.position();
        let (rest, form) = TransformRest::new(&node.transform);
        self.transforms[index as usize] = rest;
        let slot = &mut self.slots[index as usize];
        let id = NodeId::new(index, self.generation.after(slot.id.generation()));
        *slot = Slot {
            id,
            position: [x, y],
            parent,
            first_child: NONE,
            next_sibling: next,
            dirty: slot.dirty,
            kind: kind::NEW
                | kind::SMALL
                | form
                | kind_of(&node.transform, parent == TOP)
                | kind_of_parts(node)
                | (u16::from(!node.active) * kind::INACTIVE),
        };
        self.has_axes |= slot.is(kind::OWN_AXES);
        if has_extras(node) {
            self.write_extras(index, node);
        }
        // The passes that take in a new parent go through its whole subtree.
        if !self.slot(parent).is(kind::NEW) {
            self.mark(index, dirty::ORDER | dirty::SWITCHED | dirty::RULES);
        }
        id
    }

    /// Replaces a node's description, and marks as little as will bring the commit up to date.
    #[inline(always)]
    pub(crate) fn replace(&mut self, index: u32, node: &Node, keeps_transform: bool) {
        let has_extras = self.spec(index).may_have_extras() || has_extras(node);
        let mut flags = self.write_basics(index, node);
        if has_extras {
            flags |= self.write_extras(index, node);
        }
        if self
            .slot_mut(index)
            .set_kind(kind::PARTS, kind_of_parts(node))
            & (kind::SCROLLS | kind::MASK)
            != 0
        {
            flags |= dirty::RULES;
        }
        if !keeps_transform {
            self.set_transform(index, &node.transform);
        }
        self.mark(index, flags);
        self.set_active(index, node.active);
    }

    /// Returns the dirty flags that the change calls for.
    #[inline(always)]
    fn write_basics(&mut self, index: u32, node: &Node) -> u16 {
        let graphic = node.graphic.as_ref();
        let (padding, depth) = graphic.map_or(([0.0; 4], 0), |it| (it.padding, it.depth));
        let bits = graphic.map(|it| {
            it.layer
                | (u8::from(it.pass_through) * bits::PASS_THROUGH)
                | (u8::from(it.maskable) * bits::MASKABLE)
                | (u8::from(it.raycast_target) * bits::TARGET)
        });
        let spec = self.spec_mut(index);
        let keeps_shape = same_bits(replace(&mut spec.size, node.size), node.size)
            & same_bits(replace(&mut spec.pivot, node.pivot), node.pivot)
            & same_bits(replace(&mut spec.padding, padding), padding)
            & (replace(&mut spec.user, node.user) == node.user)
            & (replace(&mut spec.graphic, bits) == bits);
        let keeps_depth = replace(&mut spec.depth, depth) == depth;
        (u16::from(!keeps_shape) * dirty::SHAPE) | (u16::from(!keeps_depth) * dirty::DEPTH)
    }

    /// Returns the dirty flags that the change calls for.
    fn write_extras(&mut self, index: u32, node: &Node) -> u16 {
        let graphic = node.graphic.as_ref();
        let new = Extras {
            shape: graphic.map_or(Shape::Rect, |graphic| graphic.shape.clone()),
            image: graphic.and_then(|graphic| graphic.image),
            clip: node.clip.clone(),
            group: node.group,
            canvas: node.canvas,
            filter: node.filter.clone(),
        };
        let spare = || {
            self.spare_extras
                .pop()
                .unwrap_or_else(|| Box::new(NO_EXTRAS.clone()))
        };
        let old = &mut **self.specs[index as usize].extras.get_or_insert_with(spare);
        let flags = if old.group != new.group {
            dirty::RULES | dirty::SWITCHED
        } else if old.clip.is_some() != new.clip.is_some()
            || old.canvas != new.canvas
            || old.filter != new.filter
        {
            dirty::RULES
        } else if old.image != new.image
            || !old.shape.is(&new.shape)
            || !is_same_clip(&old.clip, &new.clip)
        {
            dirty::SHAPE
        } else {
            0
        };
        *old = new;
        flags
    }
}

fn is_same_clip(old: &Option<Clip>, new: &Option<Clip>) -> bool {
    let pair = old.as_ref().zip(new.as_ref());
    pair.is_none_or(|(old, new)| {
        old.padding == new.padding && old.invert == new.invert && old.shape.is(&new.shape)
    })
}

impl Tree {
    #[inline(always)]
    pub(crate) fn transform(&self, index: u32) -> Transform {
        self.transforms[index as usize].whole(self.slot(index))
    }

    /// Stores a transform, and marks as little as will bring the commit up to date.
    #[inline(always)]
    pub(crate) fn set_transform(&mut self, index: u32, transform: &Transform) {
        let [x, y, _] = transform.position();
        let (rest, form) = TransformRest::new(transform);
        let slot = &mut self.slots[index as usize];
        let stored = &mut self.transforms[index as usize];
        // Any node but a root may leave its parent's plane by its z.
        let is_lifted = stored.take_z(&rest);
        let keeps_axes = stored.has_axes_of(&rest)
            && slot.kind & FORM == form
            && (!is_lifted || slot.parent == TOP);
        if keeps_axes && !is_lifted && same_bits(slot.position, [x, y]) {
            return self.mark(index, 0);
        }
        slot.position = [x, y];
        let (is_first_move, starts_space) = (slot.may_be_container(), slot.is(kind::STARTS_SPACE));
        let mut changed = 0;
        if !keeps_axes {
            *stored = rest;
            changed = slot.set_kind(
                kind::TRANSFORM,
                form | kind_of(transform, slot.parent == TOP),
            );
        }
        if keeps_axes || starts_space {
            slot.mark(dirty::SHIFT, &mut self.dirty);
        } else {
            slot.mark(dirty::PLACE, &mut self.dirty);
            self.pending |= dirty::PLACE;
        }
        if changed != 0 || is_first_move {
            self.note_new_kind(index, changed);
        }
    }

    /// For a move that has `changed` some bits of a node's kind, or may give it a space.
    #[cold]
    fn note_new_kind(&mut self, index: u32, changed: u16) {
        self.has_axes |= self.slot(index).is(kind::OWN_AXES);
        if changed & (kind::SURFACE | kind::MIRRORED) != 0 {
            self.mark(index, dirty::RULES);
        }
        if self.slot(index).may_be_container() {
            self.note_move(index);
        }
    }

    /// After a change of a node's parent.
    pub(super) fn update_transform_kind(&mut self, index: u32) {
        let bits = kind_of(&self.transform(index), self.slot(index).parent == TOP);
        self.slot_mut(index).set_kind(kind::TRANSFORM & !FORM, bits);
    }
}
