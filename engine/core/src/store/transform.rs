//! A node's transform: as the host gave it, and what kind it is.

use super::slot::{Slot, kind};
use crate::geometry::{is_mirrored, keeps_plane};
use crate::types::{Rotation, Transform};

/// The bits of `kind` that say how to read a [`TransformRest`].
pub(super) const FORM: u16 = kind::MATRIX | kind::QUATERNION;

/// A [`Transform`] less the x and y of its position, which are in the node's slot: z, and then
/// either the rotation and the scale or the three axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct TransformRest([f32; 10]);

impl TransformRest {
    /// Also gives the bits of `kind` that say how to read it.
    #[inline(always)]
    pub(super) fn new(transform: &Transform) -> (Self, u16) {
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

    #[inline(always)]
    pub(crate) fn whole(&self, slot: &Slot) -> Transform {
        let [z, a, b, c, d, e, f, g, h, i] = self.0;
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

    /// Takes the z of another, and says whether that differs.
    #[inline(always)]
    pub(super) fn take_z(&mut self, other: &Self) -> bool {
        std::mem::replace(&mut self.0[0], other.0[0]).to_bits() != other.0[0].to_bits()
    }

    /// Compares all but z, by bits, so that -0 is stored as it was given.
    #[inline(always)]
    pub(super) fn has_axes_of(&self, other: &Self) -> bool {
        self.0[1..]
            .iter()
            .zip(&other.0[1..])
            .all(|(a, b)| a.to_bits() == b.to_bits())
    }
}

/// The bits of `kind` that follow from a transform.
#[inline(always)]
pub(super) fn kind_of(transform: &Transform, is_root: bool) -> u16 {
    let is_offset = matches!(
        transform,
        Transform::Parts {
            rotation: Rotation::Degrees(0.0),
            scale: [1.0, 1.0, _],
            ..
        } | Transform::Matrix([[1.0, 0.0, _], [0.0, 1.0, _], ..])
    );
    (u16::from(is_root || !keeps_plane(transform)) * kind::SURFACE)
        | (u16::from(is_mirrored(transform)) * kind::MIRRORED)
        | (u16::from(!is_offset) * kind::OWN_AXES)
}

/// Whether two transforms have the same form and bits.
#[inline(always)]
pub(crate) fn is_same_transform(a: &Transform, b: &Transform) -> bool {
    let ((ours, our_form), (theirs, their_form)) = (TransformRest::new(a), TransformRest::new(b));
    our_form == their_form && ours.has_axes_of(&theirs) && same_bits(a.position(), b.position())
}

/// Compares bits, as the commit's results can depend on the sign of a zero.
#[inline]
pub(crate) fn same_bits<const N: usize>(a: [f32; N], b: [f32; N]) -> bool {
    a.map(f32::to_bits) == b.map(f32::to_bits)
}
