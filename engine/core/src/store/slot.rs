//! The part of a node that every pass reads: its links and its flags.

use crate::types::{NONE, NodeId};

/// The slot above all roots. It is never a node.
pub(crate) const TOP: u32 = 0;

/// Dirty flags. Each of the first eight names a pass of the commit.
pub(crate) mod dirty {
    /// It has a new place in tree order: its subtree needs labels.
    pub(crate) const ORDER: u16 = 1;
    /// It is new, or has a change that no cheaper pass covers: its subtree is resolved from
    /// scratch.
    pub(crate) const RULES: u16 = 1 << 1;
    /// Only its size, pivot or padding changed, and no clip, mask or image follows those.
    pub(crate) const SIZE: u16 = 1 << 2;
    /// Its rect, graphic or clip changed, and it has the same parts as before.
    pub(crate) const SHAPE: u16 = 1 << 3;
    /// Only its depth changed.
    pub(crate) const DEPTH: u16 = 1 << 4;
    /// It was shown or hidden.
    pub(crate) const VISIBILITY: u16 = 1 << 5;
    /// Within its space, its subtree needs new axes, origins, clip flags and boxes.
    pub(crate) const PLACE: u16 = 1 << 6;
    /// Within its space, its subtree needs only new origins and boxes.
    pub(crate) const SHIFT: u16 = 1 << 7;
    /// It belongs in `Changes::switched`.
    pub(crate) const SWITCHED: u16 = 1 << 8;
    /// The slot is in `Tree::dirty`.
    pub(crate) const LISTED: u16 = 1 << 9;
    /// The slot is in `Tree::removed`.
    pub(crate) const REMOVED: u16 = 1 << 10;
    /// Only in `Tree::pending`: a node was edited, perhaps to no effect. That makes a new revision.
    pub(crate) const EDITED: u16 = 1 << 11;
}

/// The bits of `Slot::kind`: facts about a node that the commit's passes need without reading its
/// `Spec`.
pub(crate) mod kind {
    pub(crate) const INACTIVE: u16 = 1;
    /// It has a canvas or `scrolls`.
    pub(crate) const ANCHORS: u16 = 1 << 1;
    /// It is a root, or its transform leaves its parent's plane. Its space is not nested.
    pub(crate) const SURFACE: u16 = 1 << 2;
    /// It has moved while it held many nodes. That is never undone.
    pub(crate) const MOVES: u16 = 1 << 7;
    /// Its subtree has been counted, and is too small for a space. All its descendants have this too.
    pub(crate) const SMALL: u16 = 1 << 10;
    /// It is the latest node to have been put in its gap of the tree order.
    pub(crate) const NEWEST: u16 = 1 << 11;
    /// The bits that no description of the node gives.
    pub(crate) const HISTORY: u16 = MOVES | SMALL | NEWEST;
    /// As of the last commit, its clip or mask ends a long chain of them.
    pub(crate) const ENDS_CHAIN: u16 = 1 << 9;
    pub(crate) const STARTS_SPACE: u16 = ANCHORS | SURFACE | MOVES | ENDS_CHAIN;
    pub(crate) const MIRRORED: u16 = 1 << 3;
    /// These two say how to read its `TransformRest`.
    pub(crate) const MATRIX: u16 = 1 << 4;
    pub(crate) const QUATERNION: u16 = 1 << 5;
    /// It is scaled or turned within its parent's plane.
    pub(crate) const OWN_AXES: u16 = 1 << 6;
    /// The slot holds no node.
    pub(crate) const VACANT: u16 = 1 << 8;
}

/// The part of a node that every pass touches.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Slot {
    pub(crate) position: [f32; 2],
    pub(crate) parent: u32,
    pub(crate) first_child: u32,
    pub(crate) next_sibling: u32,
    /// That of its latest node, which may have been removed.
    pub(crate) generation: u32,
    pub(crate) dirty: u16,
    pub(crate) kind: u16,
    /// Grows along tree order, with gaps. 0 until a commit labels the node.
    pub(crate) label: u32,
}

const _: () = assert!(size_of::<Slot>() == 32);

impl Slot {
    pub(super) const VACANT: Self = Self {
        position: [0.0; 2],
        parent: NONE,
        first_child: NONE,
        next_sibling: NONE,
        generation: 0,
        dirty: 0,
        kind: kind::VACANT,
        label: 0,
    };

    #[inline(always)]
    pub(crate) fn is_live(&self) -> bool {
        !self.is(kind::VACANT)
    }

    #[inline(always)]
    pub(crate) fn holds(&self, id: NodeId) -> bool {
        (self.generation == id.generation()) & self.is_live()
    }

    #[inline(always)]
    pub(crate) fn is(&self, kinds: u16) -> bool {
        self.kind & kinds != 0
    }

    /// Whether it may have enough descendants in its parent's space to start its own when it moves.
    #[inline(always)]
    pub(super) fn may_be_container(&self) -> bool {
        (self.first_child != NONE)
            & !self.is(kind::ANCHORS | kind::SURFACE | kind::MOVES | kind::SMALL)
    }

    /// Says whether the slot has yet to be put in `Tree::dirty`.
    #[inline(always)]
    pub(super) fn mark(&mut self, flags: u16) -> bool {
        let was = self.dirty;
        self.dirty = was | flags | dirty::LISTED;
        was & dirty::LISTED == 0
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
