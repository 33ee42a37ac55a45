//! A node's transform: as the host gave it, and as the axes that a commit reads.

use super::spec::Spec;
use super::tree::{Slot, TOP, Tree, dirty, kind};
use crate::geometry::{Affine2, changes_unit, is_far, is_mirrored};
use crate::simd::rotation::axes_in_plane;
use crate::types::{CanvasMode, Rotation, Transform};

/// A [`Transform`] less the x and y of its position, which are in the node's slot: z, and then
/// either the rotation and the scale or the three axes.
#[derive(Clone, Copy, Default)]
pub(super) struct TransformRest([f32; 10]);

impl TransformRest {
    /// Also gives the bits of `kind` that say how to read it.
    #[inline(always)]
    fn new(transform: &Transform) -> (Self, u16) {
        match *transform {
            Transform::Parts {
                position: [.., z],
                rotation,
                scale: [sx, sy, sz],
            } => {
                let ([a, b, c, d], kind) = match rotation {
                    Rotation::Degrees(degrees) => ([degrees, 0.0, 0.0, 0.0], 0),
                    Rotation::Quaternion(parts) => (parts, kind::QUATERNION),
                };
                (Self([z, sx, sy, sz, a, b, c, d, 0.0, 0.0]), kind)
            }
            Transform::Matrix([[a, b, c], [d, e, f], [g, h, i], [.., z]]) => {
                (Self([z, a, b, c, d, e, f, g, h, i]), kind::MATRIX)
            }
        }
    }

    /// Compares bits, so that -0 is stored as it was given.
    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .all(|(a, b)| a.to_bits() == b.to_bits())
    }
}

impl Slot {
    /// After a change of position alone. Returns the dirty flags that it calls for.
    #[inline(always)]
    pub(super) fn note_move(&mut self) -> u16 {
        if self.is(kind::UNCLIPPED) && is_far(self.position) != self.is(kind::FAR) {
            self.kind ^= kind::FAR;
            return dirty::RULES | dirty::POSITION;
        }
        dirty::POSITION
    }
}

impl Tree {
    #[inline(always)]
    pub(crate) fn transform(&self, index: u32) -> Transform {
        let slot = self.slot(index);
        let [z, a, b, c, d, e, f, g, h, i] = self.transforms[index as usize].0;
        let position = [slot.position[0], slot.position[1], z];
        if slot.is(kind::MATRIX) {
            return Transform::Matrix([[a, b, c], [d, e, f], [g, h, i], position]);
        }
        let rotation = if slot.is(kind::QUATERNION) {
            Rotation::Quaternion([d, e, f, g])
        } else {
            Rotation::Degrees(d)
        };
        Transform::Parts {
            position,
            rotation,
            scale: [a, b, c],
        }
    }

    /// Stores a transform, and marks as little as will bring the commit up to date.
    #[inline(always)]
    pub(crate) fn set_transform(&mut self, index: u32, transform: &Transform) {
        let flags = self.write_transform(index, transform);
        // Also when nothing differs: an edit always makes a new revision.
        let least = u16::from(flags != dirty::AXES) * dirty::POSITION;
        self.mark(index, flags | least);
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
        if stored.is(&rest) && slot.kind & (kind::MATRIX | kind::QUATERNION) == form {
            return if has_moved { slot.note_move() } else { 0 };
        }
        *stored = rest;
        let kept = slot.kind & (kind::INACTIVE | kind::ANCHORS | kind::INHERITED);
        self.derive_axes(index, transform, kept | form)
    }

    /// After a change to what makes a node anchor a space: its parent, its canvas or `scrolls`.
    pub(crate) fn update_anchor(&mut self, index: u32) {
        let slot = self.slot(index);
        let spec = self.spec(index);
        let anchors = slot.parent == TOP || spec.scrolls || spec.extras().canvas.is_some();
        if anchors != slot.is(kind::ANCHORS) {
            let kept =
                slot.kind & (kind::INACTIVE | kind::INHERITED | kind::MATRIX | kind::QUATERNION);
            self.derive_axes(
                index,
                &self.transform(index),
                kept | if anchors { kind::ANCHORS } else { 0 },
            );
        }
    }

    /// Hands `kind::INHERITED` down to a node that is being resolved.
    #[inline]
    pub(crate) fn inherit_world(&mut self, index: u32) {
        let slot = self.slot(index);
        let inherited = if slot.parent == TOP {
            let canvas = self.spec(index).extras().canvas;
            let is_world = canvas.is_some_and(|it| matches!(it.mode, CanvasMode::World { .. }));
            u16::from(is_world) * kind::INHERITED
        } else {
            let clips = |spec: &Spec| spec.mask || spec.extras().clip.is_some();
            match self.slot(slot.parent).kind & kind::INHERITED {
                kind::INHERITED if clips(self.spec(slot.parent)) => kind::IN_WORLD,
                above => above,
            }
        };
        if inherited != slot.kind & kind::INHERITED {
            let is_shrunk = inherited & kind::IN_WORLD != 0
                && !slot.is(kind::ANCHORS | kind::TILTED)
                && changes_unit(self.axes[index as usize]);
            let slot = self.slot_mut(index);
            slot.kind &= !(kind::INHERITED | kind::SHRUNK | kind::FAR);
            slot.kind |= inherited | (u16::from(is_shrunk) * kind::SHRUNK);
            slot.note_move();
        }
    }

    /// Works out a node's axes, and its `kind` from the part given. Returns the dirty flags that
    /// the change calls for.
    #[inline(always)]
    fn derive_axes(&mut self, index: u32, transform: &Transform, mut new: u16) -> u16 {
        if is_mirrored(transform) {
            new |= kind::MIRRORED;
        }
        if new & kind::ANCHORS == 0 {
            match axes_in_plane(transform) {
                Some(axes) => {
                    self.axes[index as usize] = axes;
                    let has_own_axes = axes != [Affine2::IDENTITY.x, Affine2::IDENTITY.y];
                    new |= u16::from(has_own_axes) * kind::OWN_AXES;
                    if new & kind::IN_WORLD != 0 && changes_unit(axes) {
                        new |= kind::SHRUNK;
                    }
                }
                None => new |= kind::TILTED,
            }
        }
        let slot = self.slot_mut(index);
        if new & kind::UNCLIPPED != 0 && is_far(slot.position) {
            new |= kind::FAR;
        }
        let old = std::mem::replace(&mut slot.kind, new);
        if (old ^ new) & (kind::TILTED | kind::SHRUNK | kind::FAR | kind::MIRRORED) != 0 {
            dirty::RULES
        } else if new & kind::STARTS_SPACE != 0 {
            // The node's own coordinates are its space's, and only the space's surface changes.
            dirty::POSITION
        } else {
            dirty::AXES
        }
    }

    /// For a slot that has just been allocated.
    #[inline]
    pub(super) fn init_transform(&mut self, index: u32, transform: &Transform, kind: u16) {
        let [x, y, _] = transform.position();
        let (rest, form) = TransformRest::new(transform);
        self.slot_mut(index).position = [x, y];
        self.transforms[index as usize] = rest;
        self.derive_axes(index, transform, kind | form);
    }
}
