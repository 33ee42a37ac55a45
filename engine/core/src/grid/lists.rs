//! All the hits of many pointers, from the grid. Their candidates form one flat list, and each
//! filter is a loop over it whose iterations are independent.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use ultraviolet::Vec2;

use super::bucket::{ENTRY_LANES, entry, mark_edges};
use super::lookup::{Doubt, Lookup, Settle};
use super::tiles::Tiles;
use crate::bvh::{PACKET, Pairs};
use crate::simd::{compress, dispatch};
use crate::types::{Hits, Pointers};

#[derive(Clone, Default)]
pub(crate) struct TileLists {
    points: Vec<Vec2>,
    /// The entries that may hold each point.
    entries: Pairs,
    /// Places in `entries`.
    unsure: Vec<u32>,
    doubts: Vec<Doubt>,
}

impl TileLists {
    /// Appends a list for each pointer. They are all on one display.
    pub(crate) fn push_all(
        &mut self,
        lookup: &Lookup<'_>,
        pointers: Pointers<'_>,
        settle: Settle<'_>,
        out: &mut Hits,
    ) {
        for group in pointers.chunks(PACKET) {
            self.points.clear();
            self.points.extend(group.iter().map(|it| Vec2::from(it.at)));
            self.entries.clear();
            if let Some(tiles) = lookup.grid.tiles(group.get(0).display) {
                let waste = dispatch!(lookup.level.0, simd => self.gather(simd, tiles));
                lookup.note_waste(group.len(), waste + self.strike_misses(lookup, settle));
            }

            let mut found = self
                .entries
                .iter()
                .filter(|it| it.0 != entry::END)
                .peekable();
            for (nth, &point) in self.points.iter().enumerate() {
                while let Some((entry, _)) = found.next_if(|it| it.1 == nth) {
                    out.hits.push(lookup.hit(entry, point));
                }
                out.end_list();
            }
        }
    }

    /// Collects the points' entries, and returns the number of buckets that had none.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, tiles: &Tiles) -> usize {
        let mut waste = 0;
        for (nth, &point) in self.points.iter().enumerate() {
            let (tile, code) = tiles.tiling.locate(point);
            for bucket in tiles.buckets_of(tile) {
                let entries = mark_edges(
                    u32x16::load_array_ref(simd, &bucket.entries),
                    u32x16::load_array_ref(simd, &bucket.codes),
                    u32x16::splat(simd, code),
                );
                let holding = bucket.holding(simd, code) & ENTRY_LANES;
                let count = compress(
                    simd,
                    &entries.to_array(),
                    holding,
                    self.entries.room_for(nth),
                );
                self.entries.advance(count);
                waste += usize::from(count == 0);
            }
        }
        waste
    }

    /// Replaces each entry that is no hit with `END`, and returns how many of their boxes missed.
    fn strike_misses(&mut self, lookup: &Lookup<'_>, settle: Settle<'_>) -> usize {
        let Lookup { grid, layers, .. } = *lookup;
        let (entries, owners) = self.entries.columns_mut();
        let is_masked = grid.layers & !layers != 0;
        self.unsure.resize(self.unsure.len().max(entries.len()), 0);
        let mut len = 0;
        for (at, entry) in (0..).zip(entries.iter_mut()) {
            if is_masked && !grid.is_on(*entry, layers) {
                *entry = entry::END;
            }
            self.unsure[len] = at;
            len += usize::from(*entry & entry::UNSURE != 0);
        }
        self.doubts.clear();
        let mut waste = 0;
        for nth in 0..len {
            let at = self.unsure[nth] as usize;
            let (screen_box, point) = (
                grid.box_of(entries[at]),
                self.points[usize::from(owners[at])],
            );
            if !screen_box.bounds.contains(point) {
                entries[at] = entry::END;
                waste += 1;
            } else if !screen_box.is_clear_at(point) {
                self.unsure[self.doubts.len()] = at as u32;
                self.doubts.push(Doubt::new(entries[at], point));
            }
        }
        settle(&mut self.doubts);
        for (&at, doubt) in self.unsure.iter().zip(&self.doubts) {
            entries[at as usize] = if doubt.is_hit {
                doubt.entry
            } else {
                entry::END
            };
        }
        waste
    }
}
