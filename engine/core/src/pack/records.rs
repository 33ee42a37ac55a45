//! The plain records that queries read. They are `Pod`, so that a file can hold them as they are.
//!
//! Any change here, or to a type that they contain, needs a new `PackedScene::LAYOUT`.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DVec3, Vec2};

use crate::geometry::solid::Pose;
use crate::geometry::{Affine2, ImageMap, Rect, Surface};
use crate::index::Root;

/// The bits of `Item::flags`.
pub(crate) mod flag {
    pub(crate) const LAYER: u32 = 31;
    pub(crate) const PASS_THROUGH: u32 = 1 << 5;
    pub(crate) const MASKABLE: u32 = 1 << 6;
    /// Missed by a pointer for which `Meeting::front` is true.
    pub(crate) const MISSED_FROM_FRONT: u32 = 1 << 7;
    /// Missed by one for which it is false.
    pub(crate) const MISSED_FROM_BACK: u32 = 1 << 8;

    /// Its rect is not its box.
    pub(crate) const TURNED: u32 = 1 << 9;
    /// It has a shape or an image.
    pub(crate) const DETAILED: u32 = 1 << 10;
    /// It is under a gate that its box does not account for.
    pub(crate) const GATED: u32 = 1 << 11;
    pub(crate) const FILTERED: u32 = 1 << 12;
    /// With none of these, a point in the box is a hit.
    pub(crate) const NEEDS_TEST: u32 = TURNED | DETAILED | GATED | FILTERED;

    pub(crate) const COLLAPSED: u32 = 1 << 13;
    /// Its front is the back of its space.
    pub(crate) const REVERSED: u32 = 1 << 14;

    /// These three are what descendants inherit.
    pub(crate) const INACTIVE: u32 = 1 << 15;
    pub(crate) const GROUP_OFF: u32 = 1 << 16;
    pub(crate) const MIRRORED: u32 = 1 << 17;

    /// These say which records the node owns.
    pub(crate) const OWNS_SPACE: u32 = 1 << 18;
    pub(crate) const OWNS_CLIP: u32 = 1 << 19;
    pub(crate) const OWNS_MASK: u32 = 1 << 20;
    pub(crate) const OWNS_FILTER: u32 = 1 << 21;

    /// Its axes are its space's.
    pub(crate) const UNSCALED: u32 = 1 << 22;

    /// The flag of the items that a pointer misses, by its `Meeting::front`.
    #[inline(always)]
    pub(crate) fn missed_from(front: bool) -> u32 {
        if front {
            MISSED_FROM_FRONT
        } else {
            MISSED_FROM_BACK
        }
    }
}

/// A node with all that it inherits worked out, in one cache line. Items are numbered as the scene's slots are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Item {
    /// Depth, then tree order. Within a sorting class and root, higher is on top.
    pub(crate) key: u64,
    pub(crate) user: u64,
    pub(crate) affine: Affine2,
    /// 0 if there is no node.
    pub(crate) generation: u32,
    pub(crate) flags: u32,
    pub(crate) space: u32,
    /// The innermost gate at or above the node, within its space.
    pub(crate) gate: u32,
    /// Counts with `flag::DETAILED`.
    pub(crate) detail: u32,
    /// The innermost filter at or above the node. Counts with `flag::FILTERED`.
    pub(crate) filter: u32,
}

const _: () = assert!(size_of::<Item>() == 64);

impl Item {
    pub(crate) fn key(depth: i32, label: u32) -> u64 {
        u64::from(depth.cast_unsigned() ^ 1 << 31) << 32 | u64::from(label)
    }

    #[inline(always)]
    pub(crate) fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// A point of the item's space, in its own.
    #[inline(always)]
    pub(crate) fn localise(&self, point: Vec2) -> Vec2 {
        if self.has(flag::UNSCALED) {
            self.affine.to_local_unscaled(point)
        } else {
            self.affine.to_local(point)
        }
    }
}

/// The gate that lets everything in, and ends every chain.
pub(crate) const OPEN: u32 = 0;

/// A clip or a mask.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Gate {
    /// What the boxes of this gate and those above it in its space have in common. Inverted gates take no part.
    pub(crate) folded: Rect,
    /// In the node's own space.
    pub(crate) rect: Rect,
    /// The box around `rect`, relative to the node's origin.
    pub(crate) reach: Rect,
    pub(crate) node: u32,
    /// `NONE` for a plain rect.
    pub(crate) detail: u32,
    /// The next gate out in the same space.
    pub(crate) outer: u32,
    /// This gate or the nearest above it that `folded` does not account for.
    pub(crate) first_to_test: u32,
    pub(crate) inverted: u32,
    /// Whether this gate or one above it is not inverted, so that a ray which misses the plane is kept out.
    pub(crate) bounded: u32,
}

/// A shape other than a rect, an image, or both.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Detail {
    /// One of the constants below.
    pub(crate) outline: u32,
    pub(crate) radii: [f32; 4],
    pub(crate) polygon: u32,
    /// `NONE` without an image.
    pub(crate) texture: u32,
    pub(crate) image: ImageMap,
}

impl Detail {
    pub(crate) const RECT: u32 = 0;
    pub(crate) const ELLIPSE: u32 = 1;
    pub(crate) const ROUNDED: u32 = 2;
    pub(crate) const POLYGON: u32 = 3;
}

/// A plane of graphics that share a canvas, with the tree of their boxes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Space {
    pub(crate) tree: Root,
    /// The rank of its canvas's sorting, from 0 on top. Every overlay class is above every other.
    pub(crate) class: u32,
    /// Its canvas's sorting layer and order, to rank a host's own hits against.
    pub(crate) sorting: [i32; 2],
    /// Grows with its root's place in tree order.
    pub(crate) root: u32,
    /// `NONE` on an overlay.
    pub(crate) camera: u32,
    /// Counts on an overlay.
    pub(crate) display: u32,
    /// The nearest gate above the space, and the space that it is in.
    pub(crate) outer_gate: u32,
    pub(crate) outer_space: u32,
    /// Whether a graphic that is not maskable has ever been in it.
    pub(crate) has_unmaskable: u32,
    /// The layers of 2D blockers and of 3D blockers that it listens to.
    pub(crate) listens: [u32; 2],
    /// Whether it lies flat in a camera canvas.
    pub(crate) flat: u32,
    pub(crate) surface: Surface,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedBlocker {
    /// One of `simd::blockers::form`.
    pub(crate) form: u32,
    /// Its polygon or mesh.
    pub(crate) list: u32,
    /// Its layer's bit, on the side of `Space::listens` that it belongs to.
    pub(crate) heard_by: [u32; 2],
    /// Of its mesh's tree.
    pub(crate) tree: Root,
    pub(crate) dimensions: DVec3,
    pub(crate) pose: Pose,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Summary {
    /// Whether the ordering is `Ordering::Depth`.
    pub(crate) depth_leads: u32,
    /// How many spaces are on camera and world canvases.
    pub(crate) camera_spaces: u32,
}

/// The tree in `Packed::screens` of the overlays' spaces.
pub(crate) const OVERLAYS: u32 = 0;

/// The tree in `Packed::screens` of the spaces that lie flat in a camera's canvases.
pub(crate) fn screen_tree(camera: u32) -> u32 {
    camera.wrapping_add(1)
}

/// The tree in `Packed::worlds` of a camera's spaces. Pointers do not need the flat ones', but world-space rays do.
pub(crate) fn world_tree(camera: u32, flat: bool) -> u32 {
    camera << 1 | u32::from(flat)
}
