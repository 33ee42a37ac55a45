//! The first stage of a query: what has a fixed order, and so needs no blocker pass and no merge.
//!
//! That is the overlays, through their trees or the grid, and with a complete grid the camera canvases too.

use fearless_simd::Simd;

use super::exact::Crossing;
use super::within::{Best, Within};
use super::{Context, Hit, Pointer, Take};
use crate::geometry::{Rect, Sight};
use crate::index::grid::{Grid, lane};
use crate::index::{Frontier, LANES};
use crate::pack::records::{Item, OVERLAYS, flag};
use crate::pack::root_of;
use crate::simd::boxes::{Probe, Touching};
use crate::simd::set_bits;

#[derive(Clone, Default)]
pub(super) struct Front {
    spaces: Frontier,
    items: Frontier,
    /// Hits with their class and their key, inverted so that both sort from the top.
    unsorted: Vec<(u32, u64, Hit)>,
}

impl Front {
    /// Appends a pointer's hits, top first. Says whether `take` wants more, and camera or world canvases may have some.
    #[inline(always)]
    pub(super) fn push_hits<S: Simd>(
        &mut self,
        simd: S,
        cx: Context<'_>,
        pointer: &Pointer,
        take: Take,
        out: &mut Vec<Hit>,
    ) -> bool {
        let start = out.len();
        if let Some(grid) = cx.grid {
            match push_from_grid(simd, cx, grid, pointer, take, out) {
                Some(satisfied) => return !satisfied && !grid.is_complete,
                None => out.truncate(start),
            }
        }
        if take == Take::Top {
            out.extend(self.top(simd, cx, pointer));
        } else {
            self.push_all(simd, cx, pointer, out);
        }
        cx.packed.summary.camera_spaces > 0 && !out[start..].iter().any(|hit| take.ends_at(hit))
    }

    /// The overlay spaces whose boxes hold a pointer, on any display.
    #[inline(always)]
    fn spaces_under<'f, S: Simd>(simd: S, cx: Context<'_>, pointer: &Pointer, spaces: &'f mut Frontier) -> &'f [u32] {
        let display = cx.packed.displays.get(pointer.display as usize);
        if !display.is_some_and(|&size| Rect::of_display(size).contains(pointer.at.into())) {
            return &[];
        }
        let root = root_of(cx.packed.screen_roots, OVERLAYS);
        spaces.find(cx.packed.screens, root, &Touching::point(simd, pointer.at.into()))
    }

    /// The top overlay hit, through the trees.
    #[inline(always)]
    pub(super) fn top<S: Simd>(&mut self, simd: S, cx: Context<'_>, pointer: &Pointer) -> Option<Hit> {
        let sight = Sight::flat(pointer);
        let mut top: Option<(u32, u64, u32, Crossing)> = None;
        for &space in Self::spaces_under(simd, cx, pointer, &mut self.spaces) {
            let Some(space) = cx.packed.spaces.get(space as usize) else { continue };
            let floor = match top {
                Some((class, ..)) if class < space.class => continue,
                Some((class, key, ..)) if class == space.class => Best { key, index: None },
                _ => Best::NONE,
            };
            if space.display == pointer.display
                && let Some(crossing) = cx.packed.cross(space, &sight)
                && let Best { key, index: Some(index) } =
                    (Within { cx, space, crossing: &crossing, sight: &sight }).top(simd, &mut self.items, floor)
            {
                top = Some((space.class, key, index, crossing));
            }
        }
        let (_, _, index, crossing) = top?;
        Some(crossing.hit(index, cx.packed.items.get(index as usize)?))
    }

    /// Every overlay hit, through the trees.
    #[inline(always)]
    fn push_all<S: Simd>(&mut self, simd: S, cx: Context<'_>, pointer: &Pointer, out: &mut Vec<Hit>) {
        let sight = Sight::flat(pointer);
        for &space in Self::spaces_under(simd, cx, pointer, &mut self.spaces) {
            let Some(space) = cx.packed.spaces.get(space as usize).filter(|it| it.display == pointer.display) else {
                continue;
            };
            let Some(crossing) = cx.packed.cross(space, &sight) else { continue };
            let within = Within { cx, space, crossing: &crossing, sight: &sight };
            for &index in within.candidates(simd, &mut self.items) {
                if let Some(item) = within.hit_item(index) {
                    self.unsorted.push((space.class, !item.key, crossing.hit(index, item)));
                }
            }
        }
        self.unsorted.sort_unstable_by_key(|&(class, key, _)| (class, key));
        out.extend(self.unsorted.drain(..).map(|(.., hit)| hit));
    }
}

/// Says whether `take` has all it wants, or gives `None` if the pointer's tile was too full for the grid to hold.
#[inline(always)]
fn push_from_grid<S: Simd>(
    simd: S,
    cx: Context<'_>,
    grid: &Grid,
    pointer: &Pointer,
    take: Take,
    out: &mut Vec<Hit>,
) -> Option<bool> {
    let Some(sheet) = grid.sheet(pointer.display) else { return Some(false) };
    let probe = Touching::point(simd, pointer.at.into());
    let mut block = &sheet.blocks[sheet.tile_at(pointer.at)];
    // Most of a pointer's hits are in one space.
    let mut last: Option<(u32, Crossing)> = None;
    loop {
        for lane in set_bits(probe.bits(block) & lane::ENTRIES) {
            let entry = block.children[lane % LANES];
            let index = entry & lane::INDEX;
            let item = &cx.packed.items[index as usize];
            let crossing = match last {
                Some((space, crossing)) if space == item.space => crossing,
                _ => match meet(cx, item, pointer) {
                    Some(crossing) => last.insert((item.space, crossing)).1,
                    None => continue,
                },
            };
            if cx.layers >> (item.flags & flag::LAYER) & 1 == 1
                && (entry & lane::UNSURE == 0 || confirm(cx, entry, item, &crossing, pointer))
            {
                let hit = crossing.hit(index, item);
                out.push(hit);
                if take.ends_at(&hit) {
                    return Some(true);
                }
            }
        }
        match block.children[LANES - 1] {
            lane::END => return Some(false),
            lane::TOO_FULL => return None,
            link => block = &sheet.blocks[(link & lane::INDEX) as usize],
        }
    }
}

/// Where a pointer meets an item's space. The grid has dealt with facing, range and upright gates.
#[inline(always)]
fn meet(cx: Context<'_>, item: &Item, pointer: &Pointer) -> Option<Crossing> {
    let space = cx.packed.spaces.get(item.space as usize)?;
    let sight = cx.packed.sight(space, pointer)?;
    Some(Crossing::at(space.surface.meet(&sight)?)).filter(|crossing| sight.is_clear(crossing.distance))
}

/// The exact test for a grid entry that its box does not decide.
#[inline(always)]
fn confirm(cx: Context<'_>, entry: u32, item: &Item, crossing: &Crossing, pointer: &Pointer) -> bool {
    let (packed, index) = (cx.packed, entry & lane::INDEX);
    if entry & lane::LOOSE == 0 && !item.has(flag::FILTERED) {
        return packed.accepts(index, item, crossing, &Sight::flat(pointer));
    }
    confirm_in_full(cx, index, item, pointer).unwrap_or(false)
}

#[inline(never)]
fn confirm_in_full(cx: Context<'_>, index: u32, item: &Item, pointer: &Pointer) -> Option<bool> {
    let packed = cx.packed;
    let space = packed.spaces.get(item.space as usize)?;
    let sight = packed.sight(space, pointer)?;
    let crossing = packed.cross(space, &sight)?;
    let is_in_box = crossing.allows(item, cx.layers) && packed.box_holds(index, item, crossing.point);
    Some(is_in_box && packed.accepts(index, item, &crossing, &sight))
}
