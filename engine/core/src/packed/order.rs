//! The order of hits. This is the fast path's one definition of it; `reference::order` is the
//! other.
//!
//! Everything here sorts with the top hit first.

use bytemuck::{Pod, Zeroable};

use super::{Item, Space, Summary};
use crate::geometry::ordered_bits;

/// Bits that fall as `value` rises.
#[inline(always)]
fn descending(value: i32) -> u32 {
    (!value).cast_unsigned() ^ 1 << 31
}

/// What orders canvases before any hit is looked at. It is worked out from one canvas alone, so no
/// edit ranks others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Class(u64, u64);

impl Class {
    #[inline]
    fn new(fields: [u32; 4]) -> Self {
        let [a, b, c, d] = fields.map(u64::from);
        Self(a << 32 | b, c << 32 | d)
    }

    /// The higher sorting order, then the later root, then the higher sorting layer.
    #[inline]
    pub(crate) fn overlay(layer: i32, order: i32, root: u32) -> Self {
        Self::new([0, descending(order), !root, descending(layer)])
    }

    /// Below every overlay: the higher camera depth, then the higher sorting layer, then the higher
    /// sorting order.
    #[inline]
    pub(crate) fn under_camera(camera_depth: f32, layer: i32, order: i32) -> Self {
        debug_assert!(camera_depth.is_finite());
        Self::new([0, descending(layer), descending(order), 0]).with_camera_depth(camera_depth)
    }

    #[inline(always)]
    pub(crate) fn with_camera_depth(self, depth: f32) -> Self {
        // Adding 0 turns -0 into 0.
        let high = u64::from(!ordered_bits(depth + 0.0)) << 32;
        Self(high | self.0 & u64::from(u32::MAX), self.1)
    }
}

impl Item {
    /// The order within a root and class: the higher depth, then the later in tree order. Higher
    /// keys are on top.
    #[inline(always)]
    pub(crate) fn key(depth: i32, label: u32) -> u64 {
        u64::from(!descending(depth)) << 32 | u64::from(label)
    }

    #[inline(always)]
    pub(crate) fn label(&self) -> u32 {
        self.key as u32
    }

    #[inline(always)]
    pub(crate) fn set_label(&mut self, label: u32) {
        self.key = self.key >> 32 << 32 | u64::from(label);
    }
}

/// Orders the hits of one class under `Ordering::Nearest`: the distance in the high half, and the
/// root in the low half.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Nearness(u64);

impl Nearness {
    pub(crate) const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    pub(crate) fn of(space: &Space, distance: f32) -> Self {
        Self(u64::from(distance.to_bits()) << 32 | u64::from(space.root))
    }
}

/// What orders a hit. Fields count in this order, and the smaller is on top.
///
/// The hits of one class and root form a list, in the order of their keys. The lists are merged by
/// their heads, which is a plain sort by `SortKey` once [`sort`] has raised each distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortKey {
    pub(crate) class: Class,
    /// The depth under `Ordering::Depth`, else 0.
    lead: u32,
    /// The bits of a distance, which is never negative.
    distance: u32,
    root: u32,
    /// The item's key, inverted.
    item: u64,
}

impl SortKey {
    #[inline(always)]
    pub(crate) fn new(
        summary: &Summary,
        class: Class,
        root: u32,
        item_key: u64,
        distance: f32,
    ) -> Self {
        let lead = if summary.depth_leads != 0 {
            (!item_key >> 32) as u32
        } else {
            0
        };
        Self {
            class,
            lead,
            distance: distance.to_bits(),
            root,
            item: !item_key,
        }
    }

    #[inline(always)]
    pub(crate) fn of(summary: &Summary, space: &Space, item: &Item, distance: f32) -> Self {
        Self::new(summary, space.class, space.root, item.key, distance)
    }

    /// Its fields, from the one that counts first. A class is too wide for a lane, so its `rank`
    /// among some others stands for it.
    #[inline(always)]
    pub(crate) fn fields(&self, rank: u32) -> [u32; 6] {
        let item = [(self.item >> 32) as u32, self.item as u32];
        [rank, self.lead, self.distance, self.root, item[0], item[1]]
    }

    /// Whether it would come first if there were no other hits. Within a list, distance plays no
    /// part.
    #[inline(always)]
    pub(crate) fn is_above(&self, other: &Self) -> bool {
        if self.shares_list(other) {
            self.item < other.item
        } else {
            self < other
        }
    }

    /// Whether two hits are in one list of the merge.
    #[inline(always)]
    fn shares_list(&self, other: &Self) -> bool {
        (self.root == other.root) & (self.class == other.class) & (self.lead == other.lead)
    }
}

/// Sorts one pointer's hits, each a key and whatever goes with it.
pub(crate) fn sort<T>(hits: &mut [(SortKey, T)]) {
    hits.sort_unstable_by_key(|(key, _)| (key.class, key.lead, key.root, key.item));
    // Raise each hit's distance to the maximum of those above it in its root's list, since the
    // merge cannot take it before them.
    let mut lists = 1;
    for below in 1..hits.len() {
        let above = hits[below - 1].0;
        let key = &mut hits[below].0;
        if key.shares_list(&above) {
            key.distance = key.distance.max(above.distance);
        } else {
            lists += usize::from(key.class == above.class);
        }
    }
    if lists > 1 {
        hits.sort_unstable_by_key(|&(key, _)| key);
    }
}
