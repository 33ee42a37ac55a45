//! Answering from the grid: the exact test on the entries of a tile.

use fearless_simd::Simd;
use ultraviolet::Vec2;

use super::exact::Crossing;
use super::{Context, Hit, Hits, Pointer, Pointers, Take};
use crate::NodeId;
use crate::index::LANES;
use crate::index::grid::{Grid, Sheet, lane};
use crate::pack::records::{Item, flag};
use crate::simd::boxes::{Probe, Touching};
use crate::simd::set_bits;

/// Appends one pointer's hits. Says whether `take` has all it wants, or gives `None` if the pointer's tile was too full
/// for the grid to hold.
#[inline(always)]
pub(super) fn push_from_tile<S: Simd>(
    simd: S,
    cx: &Context<'_>,
    grid: &Grid,
    pointer: &Pointer,
    take: Take,
    out: &mut Vec<Hit>,
) -> Option<bool> {
    let Some(sheet) = grid.sheet(pointer.display) else {
        return Some(false);
    };
    let probe = Touching::point(simd, pointer.at.into());
    let mut block = &sheet.blocks[sheet.tile_at(pointer.at)];
    loop {
        for lane in set_bits(probe.bits(block) & lane::ENTRIES) {
            let entry = block.children[lane % LANES];
            let (index, item) = item_of(cx, entry);
            if let Some(crossing) = meet(cx, entry, item, pointer)
                && crossing.allows(item, cx.layers)
                && (entry & lane::UNSURE == 0 || confirm(cx, entry, item, &crossing, pointer))
            {
                let hit = crossing.hit(index, item);
                out.push(hit);
                if take.ends_at(&hit) {
                    return Some(true);
                }
            }
        }
        match sheet.after(block) {
            Ok(next) => block = next,
            Err(ending) => return (ending == lane::END).then_some(false),
        }
    }
}

/// A second look at the points that a sweep left undecided: most need one exact test, and then the next lane if that
/// fails. Each is a short, independent step, so their cache misses overlap. Returns how many are still undecided.
#[inline(always)]
pub(super) fn settle_tops<S: Simd>(
    simd: S,
    cx: &Context<'_>,
    (grid, sheet): (&Grid, &Sheet),
    points: &[[f32; 2]],
    out: &mut [Option<NodeId>],
    undecided: &mut [u32],
) -> usize {
    let mut open = 0;
    for nth in 0..undecided.len() {
        let at = undecided[nth];
        let pointer = Pointer::new(points[at as usize]);
        let (probe, mut block) = (
            Touching::point(simd, pointer.at.into()),
            &sheet.blocks[sheet.tile_at(pointer.at)],
        );
        let mut holding = probe.bits(block) & lane::ENTRIES;
        while holding == 0
            && let Ok(next) = sheet.after(block)
        {
            (block, holding) = (next, probe.bits(next) & lane::ENTRIES);
        }
        let [first, second] = [holding, holding & holding.wrapping_sub(1)].map(|lanes| {
            block.children[(lanes | 1 << (LANES - 1)).trailing_zeros() as usize % LANES]
        });
        let mut answer = first;
        if holding != 0 {
            let (index, item) = item_of(cx, first);
            let is_hit = meet(cx, first, item, &pointer)
                .is_some_and(|it| confirm(cx, first, item, &it, &pointer));
            answer = std::hint::select_unpredictable(is_hit, index, second);
        }
        out[at as usize] = grid.id_of(answer);
        undecided[open] = at;
        open += usize::from(!grid.decides(answer));
    }
    open
}

/// All the hits of a group of pointers, as one flat list that each step runs down without waiting on the last.
#[derive(Clone, Default)]
pub(super) struct Lists {
    entries: Vec<u32>,
    /// For each entry, its pointer.
    askers: Vec<u8>,
    /// For each entry, whether it is a hit.
    kept: Vec<bool>,
    /// The places in `entries` of those that need an exact test.
    unsure: Vec<u32>,
}

impl Lists {
    pub(super) const GROUP: usize = 64;

    /// Appends a list for each of at most `GROUP` pointers, unless one's tile was too full. Says whether it did.
    #[inline(always)]
    pub(super) fn push_all<S: Simd>(
        &mut self,
        simd: S,
        cx: &Context<'_>,
        grid: &Grid,
        pointers: Pointers<'_>,
        out: &mut Hits,
    ) -> bool {
        let (mut group, mut ends) = ([Pointer::new([0.0; 2]); Self::GROUP], [0; Self::GROUP]);
        (0..pointers.len()).for_each(|asker| group[asker] = pointers.get(asker));
        let Some(len) = self.gather(simd, grid, &group[..pointers.len()], &mut ends) else {
            return false;
        };
        let (entries, kept, unsure) = (
            &self.entries[..len],
            &mut self.kept[..len],
            &mut self.unsure[..=len],
        );
        let pointer_of = |asker: u8| &group[usize::from(asker) % Self::GROUP];

        let (start, mut doubts, mut all_kept) = (out.hits.len(), 0, true);
        out.hits.extend((0..len).map(
            #[inline(always)]
            |at| {
                let (entry, pointer) = (entries[at], pointer_of(self.askers[at]));
                let (index, item) = item_of(cx, entry);
                let crossing = meet(cx, entry, item, pointer);
                kept[at] = crossing.is_some_and(|crossing| crossing.allows(item, cx.layers));
                all_kept &= kept[at];
                unsure[doubts] = at as u32;
                doubts += usize::from(entry & lane::UNSURE != 0);
                let crossing = crossing.unwrap_or(on_screen(Vec2::zero()));
                // Where turned graphics are mixed in, the general form costs less than guessing which each one is.
                let point = crossing.point;
                let local = if grid.is_unscaled {
                    item.affine.to_local_unscaled(point)
                } else {
                    item.affine.to_local(point)
                };
                crossing.hit_at(index, item, local)
            },
        ));
        for &at in &unsure[..doubts] {
            let (entry, pointer) = (entries[at as usize], pointer_of(self.askers[at as usize]));
            let item = item_of(cx, entry).1;
            kept[at as usize] &= meet(cx, entry, item, pointer)
                .is_some_and(|it| confirm(cx, entry, item, &it, pointer));
            all_kept &= kept[at as usize];
        }

        let ends = &mut ends[..pointers.len()];
        if !all_kept {
            // `unsure` is free again, to count the hits before each entry.
            let (hits, mut count) = (&mut out.hits[start..], 0);
            for at in 0..len {
                (hits[count], unsure[at]) = (hits[at], count as u32);
                count += usize::from(kept[at]);
            }
            unsure[len] = count as u32;
            ends.iter_mut().for_each(|end| *end = unsure[*end] as usize);
            out.hits.truncate(start + count);
        }
        out.ends.extend(ends.iter().map(|end| start + end));
        true
    }

    /// Lists the entries that hold each pointer, and where each pointer's end. Returns how many there are.
    #[inline(always)]
    fn gather<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        group: &[Pointer],
        ends: &mut [usize],
    ) -> Option<usize> {
        let room = Self::GROUP * Sheet::MOST_ENTRIES + LANES;
        if self.entries.len() < room {
            (self.entries, self.askers) = (vec![0; room], vec![0; room]);
            (self.kept, self.unsure) = (vec![false; room], vec![0; room]);
        }
        let mut len = 0;
        for (asker, (pointer, end)) in group.iter().zip(ends).enumerate() {
            if let Some(sheet) = grid.sheet(pointer.display) {
                let probe = Touching::point(simd, pointer.at.into());
                let mut block = &sheet.blocks[sheet.tile_at(pointer.at)];
                loop {
                    *self.askers[len..].first_chunk_mut()? = [asker as u8; LANES];
                    // The last lane passes too, unless the pointer is NaN and none does.
                    len += probe
                        .gather(block, self.entries[len..].first_chunk_mut()?)
                        .saturating_sub(1);
                    match sheet.after(block) {
                        Ok(next) => block = next,
                        Err(lane::END) => break,
                        Err(_) => return None,
                    }
                }
            }
            *end = len;
        }
        Some(len)
    }
}

/// The grid holds only items that exist.
#[inline(always)]
fn item_of<'a>(cx: &Context<'a>, entry: u32) -> (u32, &'a Item) {
    (
        entry & lane::INDEX,
        &cx.packed.items[(entry & lane::INDEX) as usize],
    )
}

/// The grid has dealt with facing, range and upright gates, so its crossings bar nothing.
#[inline(always)]
fn on_screen(point: Vec2) -> Crossing {
    Crossing {
        point,
        distance: 0.0,
        barred: 0,
    }
}

/// Where a pointer meets an entry's space.
#[inline(always)]
fn meet(cx: &Context<'_>, entry: u32, item: &Item, pointer: &Pointer) -> Option<Crossing> {
    if entry & lane::MAPPED == 0 {
        return Some(on_screen(pointer.at.into()));
    }
    let space = cx.packed.spaces.get(item.space as usize)?;
    let sight = cx.packed.sight(space, pointer)?;
    let meeting = space
        .surface
        .meet(&sight)
        .filter(|meeting| sight.is_clear(meeting.distance))?;
    Some(Crossing {
        distance: meeting.distance,
        ..on_screen(meeting.point)
    })
}

/// The exact test for an entry that its box does not decide.
#[inline(always)]
fn confirm(
    cx: &Context<'_>,
    entry: u32,
    item: &Item,
    crossing: &Crossing,
    pointer: &Pointer,
) -> bool {
    let index = entry & lane::INDEX;
    if entry & lane::LOOSE == 0 && !item.has(flag::FILTERED | flag::GATED) {
        return cx.packed.own_area_holds(index, item, crossing.point);
    }
    confirm_in_full(cx, entry, item, pointer).unwrap_or(false)
}

#[inline(never)]
fn confirm_in_full(cx: &Context<'_>, entry: u32, item: &Item, pointer: &Pointer) -> Option<bool> {
    let (packed, index) = (cx.packed, entry & lane::INDEX);
    let space = packed.spaces.get(item.space as usize)?;
    let sight = packed.sight(space, pointer)?;
    let crossing = packed.cross(space, &sight)?;
    let is_in_box = entry & lane::LOOSE == 0 || packed.box_holds(index, item, crossing.point);
    Some(
        is_in_box
            && crossing.allows(item, cx.layers)
            && packed.accepts(index, item, &crossing, &sight),
    )
}
