//! The first stage of a query: what has a fixed order, and so needs no blocker pass and no merge.
//!
//! That is the overlays, through their trees or the grid, and with a complete grid the camera canvases too.

use fearless_simd::Simd;

use super::exact::Crossing;
use super::tiles::push_from_tile;
use super::tops::{Tops, Visit};
use super::within::{Best, Within};
use super::{Context, Hit, Hits, Pointer, Pointers, Take};
use crate::geometry::{Rect, Sight};
use crate::index::Frontier;
use crate::pack::records::OVERLAYS;
use crate::pack::root_of;
use crate::simd::boxes::Touching;
use crate::simd::dispatch;

#[derive(Clone, Default)]
pub(super) struct Front {
    spaces: Frontier,
    items: Frontier,
    visits: Vec<Visit>,
    tops: Tops,
    /// Hits with their class and their key, inverted so that both sort from the top.
    unsorted: Vec<(u32, u64, Hit)>,
}

impl Front {
    /// Appends a pointer's hits, top first. Says whether `take` wants more, and camera or world canvases may have some.
    #[inline(always)]
    pub(super) fn push_hits<S: Simd>(
        &mut self,
        simd: S,
        cx: &Context<'_>,
        pointer: &Pointer,
        take: Take,
        out: &mut Vec<Hit>,
    ) -> bool {
        let start = out.len();
        if let Some(grid) = cx.grid {
            match push_from_tile(simd, cx, grid, pointer, take, out) {
                Some(satisfied) => return !satisfied && !grid.is_complete,
                None => out.truncate(start),
            }
        }
        if take == Take::Top {
            out.extend(self.top(cx, pointer));
        } else {
            self.push_all(simd, cx, pointer, out);
        }
        cx.packed.summary.camera_spaces > 0 && !out[start..].iter().any(|hit| take.ends_at(hit))
    }

    /// The spaces that may have an overlay hit for a pointer, and some others.
    #[inline(always)]
    fn spaces_under<'f, S: Simd>(
        simd: S,
        cx: &Context<'_>,
        pointer: &Pointer,
        spaces: &'f mut Frontier,
    ) -> &'f [u32] {
        let display = cx.packed.displays.get(pointer.display as usize);
        if !display.is_some_and(|&size| Rect::of_display(size).contains(pointer.at.into())) {
            return &[];
        }
        // Trying a few spaces is quicker than waiting for the tree to name them.
        if let Some(all) = [0, 1].get(..cx.packed.spaces.len()) {
            return all;
        }
        let root = root_of(cx.packed.screen_roots, OVERLAYS);
        spaces.find(
            cx.packed.screens,
            root,
            &Touching::point(simd, pointer.at.into()),
        )
    }

    /// The top overlay hit, through the trees.
    pub(super) fn top(&mut self, cx: &Context<'_>, pointer: &Pointer) -> Option<Hit> {
        dispatch!(cx.level.0, simd => self.top_at(simd, cx, pointer))
    }

    #[inline(always)]
    fn top_at<S: Simd>(&mut self, simd: S, cx: &Context<'_>, pointer: &Pointer) -> Option<Hit> {
        let sight = Sight::flat(pointer);
        let mut top: Option<(u32, u64, u32, Crossing)> = None;
        for &space in Self::spaces_under(simd, cx, pointer, &mut self.spaces) {
            let Some(space) = cx.packed.spaces.get(space as usize) else {
                continue;
            };
            let floor = match top {
                Some((class, ..)) if class < space.class => continue,
                Some((class, key, ..)) if class == space.class => Best { key, index: None },
                _ => Best::NONE,
            };
            if space.display == pointer.display
                && let Some(crossing) = cx.packed.cross(space, &sight)
                && let Best {
                    key,
                    index: Some(index),
                } = (Within {
                    cx,
                    space,
                    crossing: &crossing,
                    sight: &sight,
                })
                .top(simd, &mut self.items, floor)
            {
                top = Some((space.class, key, index, crossing));
            }
        }
        let (_, _, index, crossing) = top?;
        Some(crossing.hit(index, cx.packed.items.get(index as usize)?))
    }

    /// The top overlay hit of each of a group of pointers, through the trees.
    #[inline(always)]
    pub(super) fn push_tops<S: Simd>(
        &mut self,
        simd: S,
        cx: &Context<'_>,
        pointers: Pointers<'_>,
        out: &mut Hits,
    ) {
        self.visits.clear();
        for look in 0..pointers.len() {
            let pointer = pointers.get(look);
            for &space in Self::spaces_under(simd, cx, &pointer, &mut self.spaces) {
                let record = cx
                    .packed
                    .spaces
                    .get(space as usize)
                    .filter(|it| it.display == pointer.display);
                if let Some(crossing) =
                    record.and_then(|it| cx.packed.cross(it, &Sight::flat(&pointer)))
                {
                    self.visits.push(Visit {
                        look: look as u32,
                        space,
                        crossing,
                    });
                }
            }
        }
        let sight_of = |look: u32| Sight::flat(&pointers.get(look as usize));
        let mut answers = self
            .visits
            .iter()
            .zip(self.tops.find(cx, &self.visits, &sight_of))
            .peekable();
        for look in 0..pointers.len() as u32 {
            let mut top: Option<((u32, u64), u32, &Visit)> = None;
            while let Some((visit, best)) = answers.next_if(|(visit, _)| visit.look == look) {
                let standing = (!cx.packed.spaces[visit.space as usize].class, best.key);
                if let Some(index) = best
                    .index
                    .filter(|_| top.is_none_or(|(above, ..)| standing > above))
                {
                    top = Some((standing, index, visit));
                }
            }
            if let Some((_, index, visit)) = top {
                out.hits
                    .push(visit.crossing.hit(index, &cx.packed.items[index as usize]));
            }
            out.ends.push(out.hits.len());
        }
    }

    /// Every overlay hit, through the trees.
    #[inline(always)]
    fn push_all<S: Simd>(
        &mut self,
        simd: S,
        cx: &Context<'_>,
        pointer: &Pointer,
        out: &mut Vec<Hit>,
    ) {
        let sight = Sight::flat(pointer);
        self.unsorted.clear();
        for &space in Self::spaces_under(simd, cx, pointer, &mut self.spaces) {
            let Some(space) = cx
                .packed
                .spaces
                .get(space as usize)
                .filter(|it| it.display == pointer.display)
            else {
                continue;
            };
            let Some(crossing) = cx.packed.cross(space, &sight) else {
                continue;
            };
            let within = Within {
                cx,
                space,
                crossing: &crossing,
                sight: &sight,
            };
            for &index in within.candidates(simd, &mut self.items) {
                if let Some(item) = within.hit_item(index) {
                    self.unsorted
                        .push((space.class, !item.key, crossing.hit(index, item)));
                }
            }
        }
        self.unsorted
            .sort_unstable_by_key(|&(class, key, _)| (class, key));
        out.extend(self.unsorted.iter().map(|&(.., hit)| hit));
    }
}
