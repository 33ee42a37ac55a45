//! Writing a node's description, and marking what each change leaves the next commit to do.

use super::slot::{Slot, TOP, dirty, kind};
use super::spec::{Basics, Extras, NO_EXTRAS};
use super::transform::{FORM, TransformRest, kind_of};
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

/// Compares bits, as the commit's results can depend on the sign of a zero.
#[inline]
pub(crate) fn same_bits<const N: usize>(a: [f32; N], b: [f32; N]) -> bool {
    a.map(f32::to_bits) == b.map(f32::to_bits)
}

impl Tree {
    #[inline(always)]
    pub(crate) fn set_size(&mut self, index: u32, size: [f32; 2]) {
        let spec = self.spec_mut(index);
        spec.size = size;
        // A new rect may cut all of an outline away.
        let is_outline = |it: &Shape| matches!(it, Shape::Polygon(_) | Shape::Path(_));
        let stretches =
            |it: &Extras| it.clip.is_some() || it.image.is_some() || is_outline(&it.shape);
        if spec.mask || spec.extras.as_deref().is_some_and(stretches) {
            self.mark(index, dirty::SHAPE);
        } else {
            self.mark(index, dirty::SIZE);
        }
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
        let slot = self.slot_mut(index);
        if slot.is(kind::INACTIVE) == active {
            slot.kind ^= kind::INACTIVE;
            self.mark(index, dirty::VISIBILITY | dirty::SWITCHED);
        }
    }

    #[inline]
    pub(crate) fn set_depth(&mut self, index: u32, depth: i32) {
        if let Some(graphic) = &mut self.spec_mut(index).graphic {
            graphic.depth = depth;
        }
        self.mark(index, dirty::DEPTH);
    }

    #[inline(always)]
    pub(crate) fn describe(&self, index: u32) -> Node {
        let spec = self.spec(index);
        let extras = spec.extras.as_deref();
        Node {
            active: !self.slot(index).is(kind::INACTIVE),
            transform: self.transform(index),
            size: spec.size,
            pivot: spec.pivot,
            user: spec.user,
            scrolls: spec.scrolls,
            mask: spec.mask,
            graphic: spec.graphic.map(
                #[inline(always)]
                |basics| Graphic {
                    raycast_target: basics.raycast_target,
                    depth: basics.depth,
                    padding: spec.padding,
                    shape: match extras {
                        Some(extras) => extras.shape.clone(),
                        None => Shape::Rect,
                    },
                    maskable: basics.maskable,
                    layer: basics.layer,
                    pass_through: basics.pass_through,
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
        (spec.level, spec.child_count) = (level, 0);
        self.write_basics(index, node);

        let [x, y, _] = node.transform.position();
        let (rest, form) = TransformRest::new(&node.transform);
        self.transforms[index as usize] = rest;
        let anchors = node.scrolls || node.canvas.is_some();
        let slot = &mut self.slots[index as usize];
        let generation = self.generation.after(slot.generation);
        *slot = Slot {
            position: [x, y],
            parent,
            next_sibling: next,
            generation,
            dirty: slot.dirty,
            kind: form
                | kind_of(&node.transform, parent == TOP)
                | (u16::from(!node.active) * kind::INACTIVE)
                | (u16::from(anchors) * kind::ANCHORS),
            ..Slot::VACANT
        };
        if has_extras(node) {
            self.write_extras(index, node);
        }
        // The passes that take in a new parent go through its whole subtree.
        if parent == TOP || self.slot(parent).label != 0 {
            self.mark(index, dirty::ORDER | dirty::SWITCHED | dirty::RULES);
        }
        NodeId::new(index, generation)
    }

    /// Replaces a node's description, and marks as little as will bring the commit up to date.
    #[inline(always)]
    pub(crate) fn replace(&mut self, index: u32, node: &Node, keeps_transform: bool) {
        let spec = self.spec(index);
        let changes_rules = spec.scrolls != node.scrolls || spec.mask != node.mask;
        let has_extras = spec.may_have_extras() || has_extras(node);
        let mut flags = self.write_basics(index, node);
        if has_extras {
            flags |= self.write_extras(index, node);
        }
        if changes_rules || flags & dirty::RULES != 0 {
            flags |= dirty::RULES;
            self.update_kind(index);
        }
        if !keeps_transform {
            flags |= self.write_transform(index, &node.transform);
        }
        self.mark(index, flags);
        self.set_active(index, node.active);
    }

    /// Returns the dirty flags that the change calls for.
    #[inline(always)]
    fn write_basics(&mut self, index: u32, node: &Node) -> u16 {
        let graphic = node.graphic.as_ref();
        let padding = graphic.map_or([0.0; 4], |graphic| graphic.padding);
        let basics = graphic.map(
            |&Graphic {
                 depth,
                 layer,
                 raycast_target,
                 maskable,
                 pass_through,
                 ..
             }| Basics {
                depth,
                layer,
                raycast_target,
                maskable,
                pass_through,
            },
        );
        let spec = self.spec_mut(index);
        let at_one_depth = |graphic: Option<Basics>| {
            graphic.map(|graphic| Basics {
                depth: 0,
                ..graphic
            })
        };
        let keeps_shape = same_bits(spec.size, node.size)
            & same_bits(spec.pivot, node.pivot)
            & same_bits(spec.padding, padding)
            & (spec.user == node.user)
            & (at_one_depth(spec.graphic) == at_one_depth(basics));
        let keeps_depth = spec.graphic.map(|it| it.depth) == basics.map(|it| it.depth);
        spec.size = node.size;
        spec.pivot = node.pivot;
        spec.padding = padding;
        spec.user = node.user;
        spec.graphic = basics;
        spec.scrolls = node.scrolls;
        spec.mask = node.mask;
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
        let flags = self.write_transform(index, transform);
        self.mark(index, flags);
    }

    /// Returns the dirty flags that the change calls for.
    #[inline(always)]
    pub(super) fn write_transform(&mut self, index: u32, transform: &Transform) -> u16 {
        let [x, y, _] = transform.position();
        let (rest, form) = TransformRest::new(transform);
        let slot = &mut self.slots[index as usize];
        let has_moved = std::mem::replace(&mut slot.position, [x, y]).map(f32::to_bits)
            != [x, y].map(f32::to_bits);
        let stored = &mut self.transforms[index as usize];
        // Any node but a root may leave its parent's plane by its z.
        let is_lifted = stored.take_z(&rest);
        let keeps_axes = stored.has_axes_of(&rest)
            && slot.kind & FORM == form
            && (!is_lifted || slot.parent == TOP);
        if keeps_axes && !has_moved && !is_lifted {
            return 0;
        }
        let mut flags = dirty::SHIFT;
        if !keeps_axes {
            *stored = rest;
            let kept =
                slot.kind & (kind::INACTIVE | kind::ANCHORS | kind::HISTORY | kind::ENDS_CHAIN);
            let new = kept | form | kind_of(transform, slot.parent == TOP);
            let changed = std::mem::replace(&mut slot.kind, new) ^ new;
            if changed & (kind::SURFACE | kind::MIRRORED) != 0 {
                flags = dirty::RULES;
            } else if !slot.is(kind::STARTS_SPACE) {
                flags = dirty::PLACE;
            }
        }
        if slot.may_be_container() {
            self.note_move(index);
        }
        flags
    }

    /// After a change of a node's parent, canvas or `scrolls`.
    pub(crate) fn update_kind(&mut self, index: u32) {
        let spec = self.spec(index);
        let anchors = spec.scrolls || spec.extras().canvas.is_some();
        let derived = kind_of(&self.transform(index), self.slot(index).parent == TOP);
        let slot = self.slot_mut(index);
        slot.kind &= kind::INACTIVE | kind::HISTORY | FORM;
        slot.kind |= derived | (u16::from(anchors) * kind::ANCHORS);
    }
}
