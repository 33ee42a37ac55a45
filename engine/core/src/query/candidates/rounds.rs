//! Which crossings go through the passes, and when. A top hit stops at the nearest canvas that can
//! win.
//!
//! The first round takes each pointer's best crossing alone, if a hit there is sure to be on top.
//! The second takes the rest, for the pointers that are still without a hit.

use std::hint::select_unpredictable;

use super::crossings::Crossings;
use crate::packed::order::Nearness;
use crate::query::{Context, GROUP};
use crate::types::{NONE, Take};

const _: () = assert!(GROUP <= u64::BITS as usize);

#[derive(Clone, Default)]
pub(in crate::query) struct Rounds {
    chosen: Vec<u32>,
    /// For each pointer, its nearest crossing.
    best: Vec<(u32, Nearness)>,
    /// A bit for each pointer that has crossings left for the second round.
    waiting: u64,
}

impl Rounds {
    pub(in crate::query) fn first(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        pointers: usize,
        take: Take,
    ) -> &[u32] {
        let rows = crossings.rows();
        self.waiting = 0;
        self.chosen.clear();
        self.chosen.extend(0..rows.len() as u32);
        if take != Take::Top
            || cx.packed.summary.depth_leads != 0
            || cx.packed.spaces.len() == 1
            || rows.len() < 2
        {
            return &self.chosen;
        }
        self.best.clear();
        self.best.resize(pointers, (NONE, Nearness::LAST));
        for (crossing, row) in (0..).zip(rows) {
            let own = Nearness::of(row.space(cx), row.at.distance);
            let best = &mut self.best[row.pointer()];
            *best = select_unpredictable(own < best.1, (crossing, own), *best);
        }
        // Spaces of one root sort by depth and those of a higher class come first, whatever their
        // distances. A hit at a cylinder's second crossing depends on its first. So test them all.
        let mut is_contested = crossings.doubled();
        for (crossing, row) in (0..).zip(rows) {
            let best = self.best[row.pointer()].0.min(rows.len() as u32 - 1);
            let (class, nearest) = (crossings.class(cx, row), &rows[best as usize]);
            let may_win = (row.space(cx).root == nearest.space(cx).root)
                | (class < crossings.class(cx, nearest));
            is_contested |= u64::from((crossing != best) & may_win) << row.pointer();
        }
        let mut len = 0;
        for (crossing, row) in (0..).zip(rows) {
            let pointer = row.pointer();
            let is_chosen = (crossing == self.best[pointer].0) | (is_contested >> pointer & 1 == 1);
            self.chosen[len] = crossing;
            len += usize::from(is_chosen);
            self.waiting |= u64::from(!is_chosen) << pointer;
        }
        &self.chosen[..len]
    }

    /// `found` has the crossings with hits so far, and `blocked` a bit for each pointer whose hit
    /// the last round has dropped.
    pub(in crate::query) fn next(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        found: impl Iterator<Item = u32>,
        blocked: u64,
    ) -> &[u32] {
        if self.waiting == 0 {
            return &[];
        }
        let waiting = std::mem::take(&mut self.waiting);
        let waiting = found.fold(waiting, |bits, it| bits & !(1 << crossings[it].pointer()));
        let mut len = 0;
        for (crossing, row) in (0..).zip(crossings.rows()) {
            let pointer = row.pointer();
            let best = self.best[pointer].0.min(crossings.rows().len() as u32 - 1);
            let nearest = &crossings[best];
            // The blocker of the nearest crossing also blocks any other on the same ray whose space
            // listens to all the same channels.
            let is_behind = (row.view_ray == nearest.view_ray)
                & (nearest.space(cx).listens & !row.space(cx).listens == 0);
            let is_open = (waiting & !(blocked * u64::from(is_behind))) >> pointer & 1 == 1;
            self.chosen[len] = crossing;
            len += usize::from(is_open & (crossing != best));
        }
        &self.chosen[..len]
    }
}
