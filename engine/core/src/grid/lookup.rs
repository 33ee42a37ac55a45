//! What every look-up in the grid shares. Its lists are in order, so none sorts, and it holds
//! nothing that a blocker can hide.

use bytemuck::Zeroable;
use fearless_simd::Simd;
use ultraviolet::{DVec2, Vec2};

use super::Grid;
use super::bucket::{ENTRY_LANES, entry};
use crate::bvh::Tally;
use crate::geometry::widen2;
use crate::packed::{Crossing, Packed};
use crate::simd::{LANES, SimdLevel, dispatch, set_bits};
use crate::tuning::POINTER_STEPS;
use crate::types::{Hit, NONE, Pointer, Take};

/// A candidate whose box holds a pointer, and which needs the exact test.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Doubt {
    pub(super) entry: u32,
    pub(crate) at: Vec2,
    pub(crate) is_hit: bool,
}

impl Doubt {
    #[inline(always)]
    pub(super) fn new(entry: u32, at: Vec2) -> Self {
        Self {
            entry,
            at,
            is_hit: false,
        }
    }

    #[inline(always)]
    pub(crate) fn item(&self) -> u32 {
        self.entry & entry::INDEX
    }

    /// `None` unless the item's own shape and the clips in its space are all that is in doubt.
    #[inline(always)]
    pub(crate) fn point_in_space(&self, packed: &Packed<'_>) -> Option<DVec2> {
        if self.entry & entry::LOOSE != 0 {
            return None;
        }
        Some(point_in_space(packed, self.entry, self.at))
    }
}

/// Runs the exact tests of some candidates.
pub(crate) type Settle<'a> = &'a mut dyn FnMut(&mut [Doubt]);

/// The grid holds only items that exist, in spaces that do.
#[inline(always)]
fn point_in_space(packed: &Packed<'_>, entry: u32, at: Vec2) -> DVec2 {
    if entry & entry::MAPPED == 0 {
        return widen2(at);
    }
    let item = &packed.items[(entry & entry::INDEX) as usize];
    packed.point_under(&packed.spaces[item.space as usize], at)
}

#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) packed: &'a Packed<'a>,
    pub(crate) layers: u32,
    pub(crate) level: SimdLevel,
    /// The steps by which look-ups have cost more than the grid saves.
    pub(crate) losses: &'a Tally,
}

impl Lookup<'_> {
    /// Notes that some pointers have taken `steps` on buckets and boxes that they miss.
    #[inline(always)]
    pub(super) fn note_waste(&self, pointers: usize, steps: usize) {
        if let Some(loss) = steps.checked_sub(pointers * POINTER_STEPS as usize) {
            self.losses.add(loss);
        }
    }

    /// The hit on an entry that is known to be one. The grid has dealt with facing, range and
    /// clips.
    #[inline(always)]
    pub(super) fn hit(&self, entry: u32, at: Vec2) -> Hit {
        let (packed, index) = (self.packed, entry & entry::INDEX);
        let item = &packed.items[index as usize];
        let mut crossing = Crossing {
            point: point_in_space(packed, entry, at),
            ..Crossing::default()
        };
        if entry & entry::MAPPED != 0
            && let space = &packed.spaces[item.space as usize]
            && let Some(camera) = packed.camera_of(space)
            && let Some(projected) = camera.project_pointer(&Pointer::new(at.into()))
            && let Some(met) = packed.top_surface(space).intersect(&projected)
        {
            crossing.distance = met.distance;
        }
        packed.hit(index, item, &crossing)
    }

    /// Goes down one pointer's tile, and gives `found` each hit that `take` wants.
    #[inline(always)]
    pub(crate) fn walk(
        &self,
        pointer: &Pointer,
        take: Take,
        settle: Settle<'_>,
        found: impl FnMut(Hit),
    ) {
        let waste =
            dispatch!(self.level.0, simd => self.walk_at(simd, pointer, take, settle, found));
        self.note_waste(1, waste);
    }

    #[inline(always)]
    fn walk_at<S: Simd>(
        &self,
        simd: S,
        pointer: &Pointer,
        take: Take,
        settle: Settle<'_>,
        mut found: impl FnMut(Hit),
    ) -> usize {
        let Some(tiles) = self.grid.tiles(pointer.display) else {
            return 0;
        };
        let at = pointer.at.into();
        let (tile, code) = tiles.tiling.locate(at);
        let mut passes = |entry| {
            let mut doubts = [Doubt::new(entry, at)];
            settle(&mut doubts);
            doubts[0].is_hit
        };
        let mut waste = 0;
        for bucket in tiles.buckets_of(tile) {
            let holding = bucket.holding(simd, code) & ENTRY_LANES;
            waste += usize::from(holding == 0);
            for lane in set_bits(holding) {
                let entry = bucket.entries[lane % LANES];
                let item = &self.packed.items[(entry & entry::INDEX) as usize];
                let is_sure = bucket.is_sure(lane, code);
                if !is_sure && !self.grid.box_of(entry).bounds.contains(at) {
                    waste += 1;
                } else if item.is_on(self.layers)
                    && (is_sure || self.grid.box_of(entry).is_clear_at(at) || passes(entry))
                {
                    let hit = self.hit(entry, at);
                    let is_clear = hit.distance < pointer.blocked_at;
                    if is_clear || self.packed.spaces[item.space as usize].camera == NONE {
                        found(hit);
                        if take.ends_at(&hit) {
                            return waste;
                        }
                    }
                }
            }
        }
        waste
    }
}
