//! How a node's description is stored.

use crate::types::{Canvas, Clip, Filter, Group, Image, NONE, Shape};

/// A node less its transform, in one cache line. What few nodes have is kept out of line.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(crate) struct Spec {
    pub(crate) size: [f32; 2],
    pub(crate) pivot: [f32; 2],
    /// Its graphic's padding, depth and [`bits`].
    pub(crate) padding: [f32; 4],
    pub(crate) depth: i32,
    pub(crate) graphic: Option<u8>,
    pub(crate) user: u64,
    pub(super) extras: Option<Box<Extras>>,
    pub(super) last_child: u32,
    pub(super) previous_sibling: u32,
    /// 1 for a root.
    pub(crate) level: u16,
}

const _: () = assert!(size_of::<Spec>() == 64);

/// The small fields of a [`Graphic`](crate::Graphic). An item's flags start with the same.
pub(crate) mod bits {
    pub(crate) const LAYER: u8 = 31;
    pub(crate) const PASS_THROUGH: u8 = 1 << 5;
    pub(crate) const MASKABLE: u8 = 1 << 6;
    pub(crate) const TARGET: u8 = 1 << 7;
}

#[derive(Clone, PartialEq)]
pub(crate) struct Extras {
    pub(crate) shape: Shape,
    pub(crate) image: Option<Image>,
    pub(crate) clip: Option<Clip>,
    pub(crate) group: Option<Group>,
    pub(crate) canvas: Option<Canvas>,
    pub(crate) filter: Option<Filter>,
}

pub(super) static NO_EXTRAS: Extras = Extras {
    shape: Shape::Rect,
    image: None,
    clip: None,
    group: None,
    canvas: None,
    filter: None,
};

impl Spec {
    /// The spec of a node with no children and no siblings.
    pub(super) fn unlinked() -> Self {
        Self {
            last_child: NONE,
            previous_sibling: NONE,
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or(&NO_EXTRAS)
    }

    /// `false` only if it has no extras. Extras that have been reset to their defaults still count.
    #[inline]
    pub(crate) fn may_have_extras(&self) -> bool {
        self.extras.is_some()
    }

    /// The [`bits`] of its graphic, if that is a raycast target.
    #[inline]
    pub(crate) fn target(&self) -> Option<u8> {
        self.graphic?.checked_sub(bits::TARGET)
    }
}
