//! Bringing the grid up to date, in steps that can stop wherever the budget runs out.
//!
//! A build and a patch are the same work: each item's box is worked out, and its tiles are made to
//! match.

use std::cmp::Ordering;

use fearless_simd::Level;

use super::bucket::entry;
use super::screen_box::{ScreenBox, SpaceMap};
use super::tiles::Tiles;
use super::tiling::{Span, Survey};
use super::{Grid, ItemState};
use crate::bvh::kernel::Touching;
use crate::packed::order::SortKey;
use crate::packed::{Item, Packed, flag};
use crate::simd::{SimdLevel, dispatch};
use crate::tuning::{BOX_STEPS, LEAST_GRAPHICS, MOST_NESTED, SPACE_STEPS, TILE_BYTES};
use crate::types::NONE;

/// The items that a build takes in at a time.
pub(super) const BATCH: usize = 64;

/// The bits of `ItemState::queued`.
pub(super) const MOVED: u8 = 1;
pub(super) const REORDERED: u8 = 2;

impl Grid {
    /// Forgets everything, and keeps the memory.
    pub(super) fn reset(&mut self) {
        self.tiles.iter_mut().for_each(Tiles::clear);
        self.boxes.clear();
        self.generations.clear();
        self.states.clear();
        self.maps.clear();
        self.surveys.clear();
        self.stale_spaces.clear();
        self.reordered.clear();
        self.moved.clear();
        self.surveyed = 0;
        self.layers = 0;
        self.mapped = 0;
        self.flags_seen = 0;
        self.knows_cameras = false;
    }

    /// Puts an item in the queue of those that have `MOVED`, or been `REORDERED`.
    #[inline]
    pub(super) fn queue(&mut self, item: u32, change: u8) {
        if let Some(state) = self.states.get_mut(item as usize)
            && state.queued & change == 0
        {
            state.queued |= change;
            match change {
                MOVED => self.moved.push(item),
                _ => self.reordered.push(item),
            }
        }
    }

    pub(super) fn queue_space(&mut self, space: u32) {
        if let Some(map) = self.maps.get_mut(space as usize)
            && !std::mem::replace(&mut map.is_queued, true)
        {
            self.stale_spaces.push_back(space);
        }
    }

    /// Works until the grid is up to date or `budget`, in steps, is spent.
    /// Subtracts what it spends, and says whether it is done.
    pub(super) fn sync(
        &mut self,
        level: SimdLevel,
        packed: &Packed<'_>,
        budget: &mut isize,
    ) -> bool {
        // Damaged data, or a scene with very many retired slots, may have more items than an entry
        // can index.
        if packed.items.len() > entry::INDEX as usize
            || !(1..=1 << u8::BITS).contains(&packed.displays.len())
        {
            return false;
        }
        if self.tiles.iter().any(Tiles::has_outgrown_plan) {
            self.reset();
        }
        if !self.knows_cameras {
            let is_complete = self.cameras_have_fixed_order(packed, budget);
            if is_complete != self.is_complete {
                self.reset();
            }
            self.is_complete = is_complete;
            self.knows_cameras = true;
        }
        // An entry's place is found by comparing items, so those whose order has changed must leave
        // first.
        self.map_spaces(packed, budget)
            && self.make_tiles(packed, budget)
            && self.remove_reordered(level, budget)
            && self.patch_moved(level, packed, budget)
            && self.take_in_items(level, packed, budget)
    }

    /// Whether all spaces under cameras lie flat and in range, none can be blocked, and no two can
    /// trade places.
    fn cameras_have_fixed_order(&mut self, packed: &Packed<'_>, budget: &mut isize) -> bool {
        if packed.summary.camera_spaces == 0 || packed.summary.world_spaces > 0 {
            return packed.summary.camera_spaces == 0;
        }
        self.classes.clear();
        for (index, space) in (0..)
            .zip(packed.spaces)
            .filter(|(_, space)| space.camera != NONE)
        {
            *budget -= SPACE_STEPS;
            let Some(camera) = packed
                .cameras()
                .get(space.camera as usize)
                .filter(|it| !it.viewport.is_empty())
            else {
                continue;
            };
            let surface = packed.top_surface(space);
            if surface.is_on_screen() {
                if (packed.summary.blockers > 0 && space.listens != 0)
                    || !camera.always_reaches(surface.gap)
                {
                    return false;
                }
                self.classes.push((space.class, index));
            }
        }
        let space = |index: u32| &packed.spaces[index as usize];
        let gap = |space| packed.top_surface(space).gap;
        self.classes
            .sort_unstable_by_key(|&(class, index)| (class, gap(space(index)).to_bits()));
        self.classes.windows(2).all(|pair| {
            let [a, b] = [0, 1].map(|nth| space(pair[nth].1));
            let [camera, other] = [a, b].map(|it| &packed.cameras()[it.camera as usize]);
            let [nearer, farther] = [a, b].map(gap);
            a.class != b.class
                || (camera.has_directions_of(other)
                    && (nearer == farther || camera.tells_apart(nearer, farther)))
        })
    }

    fn map_spaces(&mut self, packed: &Packed<'_>, budget: &mut isize) -> bool {
        let is_shallow = |space| packed.nesting(space).nth(MOST_NESTED).is_none();
        while *budget > 0
            && let Some(index) =
                (self.stale_spaces).pop_front_if(|it| is_shallow(&packed.spaces[*it as usize]))
        {
            let space = &packed.spaces[index as usize];
            let new = SpaceMap::new(packed, space, self.is_complete);
            let old = std::mem::replace(&mut self.maps[index as usize], new);
            *budget -= SPACE_STEPS;
            let mut traversal = std::mem::take(&mut self.traversal);
            for region in [old.region, new.region]
                .into_iter()
                .filter(|region| !region.is_empty())
            {
                let bvh = packed.graphics.uncounted();
                let items = dispatch!(Level::baseline(), simd => {
                    traversal.find(bvh, space.tree, &Touching::rect(simd, region))
                });
                items.iter().for_each(|&item| self.queue(item, MOVED));
                *budget -= items.len() as isize / 4;
            }
            self.traversal = traversal;
        }
        while *budget > 0
            && let Some(space) = packed
                .spaces
                .get(self.maps.len())
                .filter(|it| is_shallow(it))
        {
            let map = SpaceMap::new(packed, space, self.is_complete);
            self.maps.push(map);
            *budget -= SPACE_STEPS;
        }
        self.stale_spaces.is_empty() && self.maps.len() == packed.spaces.len()
    }

    fn make_tiles(&mut self, packed: &Packed<'_>, budget: &mut isize) -> bool {
        if self.surveyed != usize::MAX {
            self.surveys
                .resize(packed.displays.len(), Survey::default());
            while let Some(item) = packed.items.get(self.surveyed) {
                if *budget <= 0 {
                    return false;
                }
                if let Some(map) = self.maps.get(item.space as usize)
                    && let Some(survey) = self.surveys.get_mut(usize::from(map.display))
                {
                    survey.add(&map.bounds_of(packed, self.surveyed as u32, item));
                }
                self.surveyed += 1;
                *budget -= BOX_STEPS;
            }
            self.plan_tiles(packed.items.len());
        }
        self.tiles.iter_mut().for_each(|tiles| tiles.make(budget));
        self.tiles.iter().all(Tiles::is_made)
    }

    fn plan_tiles(&mut self, items: usize) {
        self.surveyed = usize::MAX;
        self.tiles.resize_with(self.surveys.len(), Tiles::default);
        let least = items.clamp(LEAST_GRAPHICS, LEAST_GRAPHICS * 8) / self.surveys.len().max(1);
        for (tiles, survey) in self.tiles.iter_mut().zip(&self.surveys) {
            tiles.plan(survey, survey.count().max(least) * TILE_BYTES);
        }
        self.boxes.reserve_exact(items);
        self.generations.reserve_exact(items);
        self.states.reserve_exact(items);
        self.moved.reserve_exact(items);
    }

    fn remove_reordered(&mut self, level: SimdLevel, budget: &mut isize) -> bool {
        while *budget > 0
            && let Some(item) = self.reordered.pop()
        {
            self.states[item as usize].queued &= !REORDERED;
            *budget -= self.withdraw(level, item);
            self.queue(item, MOVED);
        }
        self.reordered.is_empty()
    }

    fn patch_moved(&mut self, level: SimdLevel, packed: &Packed<'_>, budget: &mut isize) -> bool {
        while *budget > 0
            && let Some(item) = self.moved.pop()
        {
            self.states[item as usize].queued &= !MOVED;
            *budget -= self.refresh(level, packed, item);
        }
        self.moved.is_empty()
    }

    fn take_in_items(&mut self, level: SimdLevel, packed: &Packed<'_>, budget: &mut isize) -> bool {
        // With an unlimited budget, the items are sorted and inserted bottom first, so that each
        // goes at the front of its lists.
        let sorts = self.boxes.is_empty() && *budget > isize::MAX / 2;
        while *budget > 0 && self.boxes.len() < packed.items.len() {
            let start = self.boxes.len();
            let end = if sorts { usize::MAX } else { start + BATCH }.min(packed.items.len());
            self.boxes.resize(end, ScreenBox::NONE);
            self.generations.resize(end, 0);
            self.states.resize(end, ItemState::default());
            *budget -= (end - start).div_ceil(8) as isize;
            for index in (start as u32..end as u32).rev() {
                if let Some((item, _)) = packed.locate(index)
                    && item.generation != 0
                    && !item.has(flag::HIDDEN)
                {
                    self.queue(index, MOVED);
                }
            }
            if sorts {
                self.moved.sort_unstable_by(|&a, &b| order(packed, a, b));
            }
            self.patch_moved(level, packed, budget);
        }
        self.moved.is_empty() && self.boxes.len() == packed.items.len()
    }

    /// The tiles under an item, and its entry less the bits that depend on the tile.
    #[inline(always)]
    pub(super) fn cover(&self, item: u32) -> ([Span; 2], u32) {
        let ScreenBox { bounds, inner } = &self.boxes[item as usize];
        let ItemState { display, flags, .. } = self.states[item as usize];
        let entry = u32::from(flags) << 24 | item;
        let inner = (entry & entry::UNSURE != 0).then_some(inner);
        let tiling = &self.tiles[usize::from(display)].tiling;
        (tiling.spans(bounds, inner), entry)
    }

    /// Takes an item out of its tiles, and returns the cost.
    fn withdraw(&mut self, level: SimdLevel, item: u32) -> isize {
        let old = std::mem::replace(&mut self.boxes[item as usize], ScreenBox::NONE);
        if old.bounds.is_empty() {
            return 1;
        }
        let tiles = &mut self.tiles[usize::from(self.states[item as usize].display)];
        let old = tiles.tiling.tiles_under(&old.bounds);
        tiles.patch(level, item, old, &[Span::NONE; 2], |_| true)
    }

    /// Works out an item's box, makes its tiles match, and returns the cost.
    #[inline(always)]
    fn refresh(&mut self, level: SimdLevel, packed: &Packed<'_>, index: u32) -> isize {
        let item = &packed.items[index as usize];
        let map = self
            .maps
            .get(item.space as usize)
            .filter(|map| index != 0 && usize::from(map.display) < self.tiles.len());
        let (display, (new_box, flags)) = map.map_or((0, (ScreenBox::NONE, 0)), |map| {
            (map.display, map.box_of(packed, index, item))
        });
        let mut cost = BOX_STEPS;
        if new_box.bounds.is_empty() || display != self.states[index as usize].display {
            cost += self.withdraw(level, index);
            if new_box.bounds.is_empty() {
                return cost;
            }
        }
        let tiles = &self.tiles[usize::from(display)];
        let old = tiles.tiling.tiles_under(&self.boxes[index as usize].bounds);
        let layer = item.flags & flag::LAYER;
        let state = &mut self.states[index as usize];

        *state = ItemState {
            display,
            layer: layer as u8,
            flags: (flags >> 24) as u8,
            queued: state.queued,
        };
        self.boxes[index as usize] = new_box;
        self.generations[index as usize] = item.generation;
        self.layers |= 1 << layer;
        self.mapped |= flags & entry::MAPPED;
        self.flags_seen |= item.flags;
        let (new, entry) = self.cover(index);
        let is_below = |other| order(packed, index, other).is_lt();
        cost + self.tiles[usize::from(display)].patch(level, entry, old, &new, is_below)
    }
}

/// `Less` if `a` is above `b`. Both must have spaces. Gaps stand in for distances, since spaces of
/// one class are in the grid only if those are in the same order under every pointer.
#[inline(always)]
pub(super) fn order(packed: &Packed<'_>, a: u32, b: u32) -> Ordering {
    let (a, b) = (&packed.items[a as usize], &packed.items[b as usize]);
    if a.space == b.space {
        b.key.cmp(&a.key)
    } else {
        order_across_spaces(packed, a, b)
    }
}

#[inline(never)]
fn order_across_spaces(packed: &Packed<'_>, a: &Item, b: &Item) -> Ordering {
    let key = |item: &Item| {
        let space = &packed.spaces[item.space as usize];
        SortKey::of(
            packed.summary,
            space,
            item,
            packed.top_surface(space).gap as f32,
        )
    };
    key(a).cmp(&key(b))
}
