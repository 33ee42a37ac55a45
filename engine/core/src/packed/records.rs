//! The plain records that queries read. They are `Pod`, so that a file can hold them as they are.
//!
//! Any change here, or to a type that they contain, needs a new `LAYOUT` in `bytes`.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DVec2, DVec3};

use super::order::Class;
use crate::bvh::Root;
use crate::geometry::solid::Pose;
use crate::geometry::{Affine2, Axes, DRect, ImageMap, Rect, Surface};
use crate::types::{MAX_CANVAS_CAMERAS, NONE, NodeId};

/// The bits of `Item::flags`.
pub(crate) mod flag {
    use crate::store::bits;

    pub(crate) const LAYER: u32 = bits::LAYER as u32;
    pub(crate) const PASS_THROUGH: u32 = bits::PASS_THROUGH as u32;
    pub(crate) const MASKABLE: u32 = bits::MASKABLE as u32;
    /// Missed by a pointer for which `PlaneHit::front` is true.
    pub(crate) const MISSED_FROM_FRONT: u32 = 1 << 7;
    /// Missed by one for which it is false.
    pub(crate) const MISSED_FROM_BACK: u32 = 1 << 8;

    /// Its axes are its space's own, and are not stored.
    pub(crate) const UNSCALED: u32 = 1 << 9;
    /// Its rect is not an axis-aligned box.
    pub(crate) const TURNED: u32 = 1 << 10;
    /// The turn from its x to its y is against the space's.
    pub(crate) const FLIPPED: u32 = 1 << 11;
    pub(crate) const COLLAPSED: u32 = 1 << 12;
    pub(crate) const AXES: u32 = UNSCALED | TURNED | FLIPPED | COLLAPSED;

    /// It has a shape or an image.
    pub(crate) const DETAILED: u32 = 1 << 13;
    /// It is under a clip that its box does not account for.
    pub(crate) const CLIPPED: u32 = 1 << 14;
    pub(crate) const FILTERED: u32 = 1 << 15;
    /// With none of these, a point in the box is a hit.
    pub(crate) const NEEDS_TEST: u32 = TURNED | DETAILED | CLIPPED | FILTERED;

    /// It or an ancestor is inactive.
    pub(crate) const INACTIVE: u32 = 1 << 16;
    /// A group lets pointers through it.
    pub(crate) const GROUP_OFF: u32 = 1 << 17;
    /// Its canvas has no raycaster.
    pub(crate) const NO_RAYCASTER: u32 = 1 << 18;
    /// With any of these, its box is empty.
    pub(crate) const HIDDEN: u32 = INACTIVE | GROUP_OFF | NO_RAYCASTER;
    /// An odd number of mirrorings lie between it and its root's parent space.
    pub(crate) const MIRRORED: u32 = 1 << 19;
    /// Its canvas ignores graphics that are seen from behind.
    pub(crate) const ONE_SIDED: u32 = 1 << 20;

    /// These say which records the node owns.
    pub(crate) const OWNS_SPACE: u32 = 1 << 21;
    pub(crate) const OWNS_CLIP: u32 = 1 << 22;
    pub(crate) const OWNS_MASK: u32 = 1 << 23;
    pub(crate) const OWNS_FILTER: u32 = 1 << 24;

    /// Its shape or image may leave no point of its rect to hit.
    pub(crate) const MAY_BE_VOID: u32 = 1 << 25;

    /// The flag of the items that a pointer misses, by its `PlaneHit::front`.
    #[inline(always)]
    pub(crate) fn missed_from(front: bool) -> u32 {
        if front {
            MISSED_FROM_FRONT
        } else {
            MISSED_FROM_BACK
        }
    }

    /// The bits of [`AXES`].
    #[inline(always)]
    pub(crate) fn of_axes(axes: &super::Axes) -> u32 {
        // Branches, which are easily guessed, let a node's children start before this is known.
        let mut flags = 0;
        if axes.determinant() < 0.0 || axes.is_collapsed() {
            std::hint::black_box(());
            flags = when(axes.determinant() < 0.0, FLIPPED) | when(axes.is_collapsed(), COLLAPSED);
        }
        if axes.is_upright() {
            std::hint::black_box(());
            flags | when(*axes == super::Axes::IDENTITY, UNSCALED)
        } else {
            flags | TURNED
        }
    }

    /// `flags` if `holds`, else none.
    #[inline(always)]
    pub(crate) fn when(holds: bool, flags: u32) -> u32 {
        u32::from(holds) * flags
    }
}

/// A node with all that it inherits worked out, in one cache line. Items are numbered as the
/// scene's slots are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Item {
    /// Depth, then tree order. Within a space, higher is on top.
    pub(crate) key: u64,
    pub(crate) user: u64,
    /// Its pivot, in its space.
    pub(crate) origin: DVec2,
    /// Its graphic's box cut by its clips, [rounded](DRect::rounded). The BVH holds a copy.
    pub(crate) bounds: Rect,
    /// 0 if there is no node.
    pub(crate) generation: u32,
    pub(crate) flags: u32,
    pub(crate) space: u32,
    /// The innermost clip node at or above the node, within its space.
    pub(crate) clip: u32,
}

/// The records that few items have.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Parts {
    /// Valid only with `flag::DETAILED`.
    pub(crate) detail: u32,
    /// The innermost filter at or above the node. Valid only with `flag::FILTERED`.
    pub(crate) filter: u32,
}

const _: () = assert!(size_of::<Item>() == 64);

impl Item {
    /// The item of a slot that holds no node.
    pub(crate) fn vacant() -> Self {
        Self {
            bounds: Rect::EMPTY,
            ..Self::zeroed()
        }
    }

    #[inline(always)]
    pub(crate) fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// `index` is the item's own.
    #[inline(always)]
    pub(crate) fn id(&self, index: u32) -> NodeId {
        NodeId::new(index, self.generation)
    }

    #[inline(always)]
    pub(crate) fn is_on(&self, layers: u32) -> bool {
        layers >> (self.flags & flag::LAYER) & 1 == 1
    }

    /// Whether its front is the back of its space.
    #[inline(always)]
    pub(crate) fn is_reversed(&self) -> bool {
        self.has(flag::FLIPPED) != self.has(flag::MIRRORED)
    }

    /// Takes the bits of `flag::AXES`, and works out which side the item is missed from.
    #[inline(always)]
    pub(crate) fn set_axes_flags(&mut self, axes: u32) {
        let stale = flag::AXES | flag::MISSED_FROM_FRONT | flag::MISSED_FROM_BACK;
        self.flags = self.flags & !stale | axes;
        self.flags |= flag::when(
            self.has(flag::ONE_SIDED),
            flag::missed_from(self.is_reversed()),
        );
    }

    /// The innermost clip node that limits its graphic.
    #[inline(always)]
    pub(crate) fn graphic_clip(&self) -> u32 {
        if self.has(flag::MASKABLE) {
            self.clip
        } else {
            NO_CLIP
        }
    }

    /// From its node's space to its own. `axes` is that column, and `index` the item's.
    #[inline(always)]
    pub(crate) fn affine(&self, axes: &[Axes], index: u32) -> Affine2 {
        let own = axes
            .get(index as usize)
            .filter(|_| !self.has(flag::UNSCALED));
        Affine2 {
            axes: *own.unwrap_or(&Axes::IDENTITY),
            origin: self.origin,
        }
    }

    /// The box around a rect of its node, relative to its origin.
    #[inline(always)]
    pub(crate) fn local_bounds(&self, axes: &[Axes], index: u32, rect: &DRect) -> DRect {
        if self.has(flag::UNSCALED) {
            return *rect;
        }
        let axes = axes
            .get(index as usize)
            .filter(|_| !self.has(flag::COLLAPSED));
        axes.map_or(DRect::EMPTY, |axes| axes.bounds(rect))
    }
}

/// The clip node that lets everything in, and ends every chain.
pub(crate) const NO_CLIP: u32 = 0;

/// A clip or a mask.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ClipNode {
    /// What the boxes of this clip and those above it in its space have in common. Inverted clips
    /// take no part. It lies within `DRect::IN_RANGE`.
    pub(crate) clip_box: DRect,

    /// In the node's own space.
    pub(crate) rect: DRect,
    /// The box around `rect`, relative to the node's origin.
    pub(crate) local_bounds: DRect,
    pub(crate) node: u32,
    /// `NONE` for a plain rect.
    pub(crate) detail: u32,
    /// The next clip out in the same space.
    pub(crate) outer: u32,
    /// This clip or the nearest above it that `clip_box` does not account for.
    pub(crate) first_to_test: u32,
    pub(crate) inverted: u32,
    /// Whether this clip or one above it is not inverted, so that a ray which misses the plane is
    /// kept out.
    pub(crate) bounded: u32,
}

/// A shape other than a rect, an image, or both.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Detail {
    /// One of the constants below.
    pub(crate) outline: u32,
    pub(crate) radii: [f32; 4],
    /// Its polygon or edge tree.
    pub(crate) list: u32,
    /// `NONE` without an image.
    pub(crate) texture: u32,
    pub(crate) unused: u32,
    pub(crate) image: ImageMap,
}

impl Detail {
    pub(crate) const RECT: u32 = 0;
    pub(crate) const ELLIPSE: u32 = 1;
    pub(crate) const ROUNDED: u32 = 2;
    pub(crate) const POLYGON: u32 = 3;
    /// A path, or a long polygon.
    pub(crate) const EDGE_TREE: u32 = 4;
}

/// A plane of graphics that share a canvas, with the tree of their boxes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Space {
    /// Empty if nothing in the space can be hit, or there is no such space.
    pub(crate) tree: Root,
    /// The tree in `Packed::screens` of the spaces that are nested in it.
    pub(crate) nested: Root,
    /// The box around both trees.
    pub(crate) content: Rect,
    pub(crate) class: Class,
    /// Its root's label, which grows along tree order.
    pub(crate) root: u32,
    /// The space that it is nested in; `NONE` if pointers meet its surface directly.
    pub(crate) parent: u32,
    /// The space at the end of those links, which may be this one.
    pub(crate) top: u32,
    /// The first of `cameras`; `NONE` on an overlay.
    pub(crate) camera: u32,
    /// `NONE` under a camera.
    pub(crate) display: u32,
    /// The nearest clip node above the space, and the space that it is in.
    pub(crate) outer_clip: u32,
    pub(crate) outer_space: u32,
    /// Whether it, or a space nested in it, has ever held what the clips above do not limit.
    pub(crate) has_unmaskable: u16,
    /// Whether it is the root of a flat world canvas, with no other surface under it.
    pub(crate) is_alone: u16,
    /// As `Canvas::listens`.
    pub(crate) listens: u64,
    pub(crate) surface: Surface,
    /// Those that show it, and then `NONE`s. `class` is by the first.
    pub(crate) cameras: [u32; MAX_CANVAS_CAMERAS],
}

impl Space {
    #[inline(always)]
    pub(crate) fn is_shared(&self) -> bool {
        self.cameras[1] != NONE
    }

    /// Its tree in `Packed::worlds`, if it is under a camera and not nested.
    #[inline(always)]
    pub(crate) fn world_tree(&self, is_flat: bool) -> u32 {
        if self.is_shared() {
            SHARED
        } else {
            world_tree(self.camera, is_flat)
        }
    }

    /// Where a camera stands among those that show it.
    #[inline]
    pub(crate) fn nth_of(&self, camera: u32) -> Option<u8> {
        let nth = self.cameras.iter().position(|&it| it == camera);
        nth.filter(|_| camera != NONE).map(|nth| nth as u8)
    }
}

/// The shapes of blockers. All but the last have a test in lanes.
pub(crate) mod form {
    pub(crate) const CUBOID: u32 = 0;
    pub(crate) const SPHERE: u32 = 1;
    pub(crate) const CAPSULE: u32 = 2;
    pub(crate) const RECT: u32 = 3;
    pub(crate) const CIRCLE: u32 = 4;
    /// A mesh, tested triangle by triangle.
    pub(crate) const TRIANGLES: u32 = 5;
    /// Its loop over edges has no fixed length, so it is tested alone.
    pub(crate) const POLYGON: u32 = 6;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedBlocker {
    /// One of [`form`].
    pub(crate) form: u32,
    /// Its polygon or mesh.
    pub(crate) list: u32,
    /// Its bit of `Space::listens`; 0 if there is no such blocker.
    pub(crate) channel: u64,
    /// The root of its mesh's BVH.
    pub(crate) tree: Root,
    pub(crate) dimensions: DVec3,
    pub(crate) pose: Pose,
    /// The box around it, in the world.
    pub(crate) bounds: [[f32; 3]; 2],
    /// The bits of its handle.
    pub(crate) id: u64,
    pub(crate) user: u64,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Summary {
    /// Whether the ordering is `Ordering::Depth`.
    pub(crate) depth_leads: u32,
    /// How many spaces that are not nested are on camera and world canvases.
    pub(crate) camera_spaces: u32,
    /// How many of those do not lie flat in a camera canvas.
    pub(crate) world_spaces: u32,
    /// How many of those in turn are on curved canvases.
    pub(crate) curved_spaces: u32,
    /// How many of `world_spaces` have several cameras.
    pub(crate) shared_spaces: u32,
    pub(crate) nested_spaces: u32,
    pub(crate) blockers: u32,
}

/// The tree in `Packed::screens` of the overlays' spaces.
pub(crate) const OVERLAYS: u32 = 0;

/// The tree in `Packed::screens` of the spaces that lie flat in a camera's canvases.
pub(crate) fn screen_tree(camera: u32) -> u32 {
    camera.wrapping_add(1) << 1
}

/// The tree in `Packed::screens` of the spaces that are nested in one.
pub(crate) fn nested_tree(space: u32) -> u32 {
    space << 1 | 1
}

/// The tree in `Packed::worlds` of the spaces that have several cameras.
pub(crate) const SHARED: u32 = 0;

/// The tree in `Packed::worlds` of a camera's own spaces. Pointers do not need the flat ones', but
/// world-space rays do.
pub(crate) fn world_tree(camera: u32, flat: bool) -> u32 {
    (camera << 1 | u32::from(flat)).wrapping_add(1)
}
