//! Which crossings go through the passes, and when. A top hit stops at the nearest canvas that can
//! win.
//!
//! The first round takes each pointer's best crossing alone, if a hit there is sure to be on top.
//! The second takes the rest, for the pointers that are still without a hit.

use std::hint::select_unpredictable;

use super::crossings::Crossings;
use crate::packed::order::{Class, Nearness};
use crate::query::{Context, GROUP};
use crate::types::{NONE, Take};

#[derive(Clone, Default)]
pub(in crate::query) struct Rounds {
    chosen: Vec<u32>,
    /// For each crossing.
    nearness: Vec<Nearness>,
    /// For each pointer: its top class, and its best crossing.
    classes: Vec<Class>,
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
        let all = 0..crossings.len() as u32;
        self.waiting = 0;
        self.chosen.clear();
        self.chosen.extend(all.clone());
        if take != Take::Top
            || cx.packed.summary.depth_leads != 0
            || cx.packed.spaces.len() == 1
            || all.len() < 2
        {
            return &self.chosen;
        }

        self.rate(cx, crossings, pointers);
        self.best.clear();
        self.best.resize(pointers, (NONE, Nearness::LAST));
        for (crossing, &own) in (0..).zip(&self.nearness) {
            let (best, nearest) = &mut self.best[crossings.pointer(crossing)];
            *best = select_unpredictable(own < *nearest, crossing, *best);
            *nearest = own.min(*nearest);
        }
        // Spaces of one root and class sort by depth, not distance, so test them all. A hit at a
        // cylinder's second crossing depends on its first, so test both.
        let mut is_contested = crossings.doubled();
        for (crossing, own) in (0..).zip(&self.nearness) {
            let pointer = crossings.pointer(crossing);
            let (best, nearest) = self.best[pointer];
            is_contested |= u64::from((crossing != best) & own.shares_list(nearest)) << pointer;
        }
        let mut len = 0;
        for crossing in all {
            let pointer = crossings.pointer(crossing);
            let is_chosen = (crossing == self.best[pointer].0) | (is_contested >> pointer & 1 == 1);
            self.chosen[len] = crossing;
            len += usize::from(is_chosen);
            self.waiting |= u64::from(!is_chosen) << pointer;
        }
        &self.chosen[..len]
    }

    /// Works out the nearness of the crossings in each pointer's top class. Those of lower classes
    /// come last.
    fn rate(&mut self, cx: &Context<'_>, crossings: &Crossings, pointers: usize) {
        let all = 0..crossings.len() as u32;
        let class = |crossing: u32| crossings.class(cx, crossing);
        let first_class = class(0);
        let mut is_one_class = true;
        self.nearness.clear();
        self.nearness.extend(all.clone().map(|crossing| {
            is_one_class &= class(crossing) == first_class;
            Nearness::of(
                crossings.space(cx, crossing),
                crossings.at[crossing as usize].distance,
            )
        }));
        if is_one_class {
            return;
        }
        self.classes.clear();
        self.classes.resize(pointers, Class::LAST);
        for crossing in all.clone() {
            let top = &mut self.classes[crossings.pointer(crossing)];
            *top = class(crossing).min(*top);
        }
        for (crossing, nearness) in all.zip(&mut self.nearness) {
            *nearness = select_unpredictable(
                class(crossing) == self.classes[crossings.pointer(crossing)],
                *nearness,
                Nearness::LAST,
            );
        }
    }

    /// `found` has the crossings with hits so far, and `blocked` those whose hits the last round
    /// has dropped.
    pub(in crate::query) fn next(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        found: &[u32],
        blocked: &[u32],
    ) -> &[u32] {
        let mut waiting = std::mem::take(&mut self.waiting);
        if waiting != 0 {
            waiting &= !found
                .iter()
                .fold(0, |bits, &crossing| bits | 1 << crossings.pointer(crossing));
        }
        if waiting == 0 {
            return &[];
        }
        const _: () = assert!(GROUP <= u64::BITS as usize);
        let was_blocked = blocked.iter().fold(0_u64, |bits, &crossing| {
            bits | 1 << crossings.pointer(crossing)
        });
        let mut left = 0;
        for crossing in 0..crossings.len() as u32 {
            self.chosen[left] = crossing;
            left += (waiting >> crossings.pointer(crossing) & 1) as usize;
        }
        let mut len = 0;
        for nth in 0..left {
            let crossing = self.chosen[nth];
            let pointer = crossings.pointer(crossing);
            let best = self.best[pointer].0.min(crossings.len() as u32 - 1);
            // The blocker of the best crossing also blocks any crossing behind it on the same ray
            // whose space listens to all the same channels.
            let is_behind = (crossings.rays[crossing as usize] == crossings.rays[best as usize])
                & (crossings.at[crossing as usize].distance
                    >= crossings.at[best as usize].distance)
                & (crossings.space(cx, best).listens & !crossings.space(cx, crossing).listens == 0);
            let is_blocked = is_behind & (was_blocked >> pointer & 1 == 1);
            self.chosen[len] = crossing;
            len += usize::from((crossing != best) & !is_blocked);
        }
        &self.chosen[..len]
    }
}
