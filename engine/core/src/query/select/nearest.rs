//! The targets near a finger, nearest first, less those that are sure to be too far or covered.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ultraviolet::DVec2;

use super::lids::Lids;
use super::nearby::{Nearby, shown};
use super::shortcut::pixels_in;
use crate::figure::Outline;
use crate::geometry::{Affine2, DRect};
use crate::packed::{Item, Packed};
use crate::query::Context;
use crate::select::trace::TOLERANCE;
use crate::select::{Facts, STRAY, Touch};
use crate::types::Take;

#[derive(Clone, Default)]
pub(super) struct Nearest {
    /// Items by index, each after the bits of the least squared distance at which it may be hit.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    lids: Lids,
}

impl Nearest {
    /// Also lands the touch, but only if anything may be under the finger: most of a board is bare.
    #[inline]
    pub(super) fn gather(
        &mut self,
        cx: Context<'_>,
        nearby: &mut Nearby,
        facts: &mut dyn Facts<'_>,
        touch: &mut Touch<'_>,
    ) {
        let (goal, limit, is_target) = (touch.goal(), touch.limit + STRAY, touch.is_target);
        let (display, area) = (touch.region.display, touch.region.area());
        // Whether the finger's own hit is the answer, once that has been asked.
        let mut is_direct = (touch.limit == 0.0).then(|| touch.land(facts));
        self.queue.clear();
        self.lids.clear();
        if is_direct.is_some() {
            return;
        }
        nearby.visit(cx, display, &area, |packed, space, items| {
            let map = packed.flat_map(space);
            let pixels = |item| pixels_in(packed, space, map.as_ref(), item);
            let mut has_lid = false;
            for (index, item) in shown(cx, items) {
                let gap = pixels(item).gap(goal).mag_sq() * 0.999_999;
                let is_clear = |limit| is_clear_of(packed, (index, item), map, goal, limit);
                let is_under = gap <= STRAY * STRAY;
                if gap > limit * limit || (is_under && is_clear(limit)) {
                    continue;
                }
                if is_under && is_direct.is_none() && !is_clear(STRAY) {
                    is_direct = Some(touch.land(facts));
                }
                if is_direct == Some(true) {
                    return self.queue.clear();
                } else if is_target(item.id(index), item.user) {
                    self.queue
                        .push(Reverse(((gap as f32).min(f32::MAX).to_bits(), index)));
                } else {
                    has_lid |= is_under;
                }
            }
            // The host's physics may stop the finger short of a lid.
            if has_lid && touch.finger.blocked_at == f32::INFINITY {
                let lids = shown(cx, items).filter(|&(index, item)| {
                    pixels(item).contains(goal) && !is_target(item.id(index), item.user)
                });
                self.lids
                    .offer(packed, space, lids, &touch.region.bounds, Take::ToSolid);
            }
        });
    }

    /// The next that may better a touch.
    #[inline]
    pub(super) fn pop(&mut self, packed: &Packed<'_>, touch: &Touch<'_>) -> Option<u32> {
        loop {
            let (Reverse((gap, index)), limit) = (self.queue.pop()?, touch.limit + TOLERANCE);
            if f64::from(f32::from_bits(gap)) > limit * limit {
                return None;
            }
            let (item, space) = packed.locate(index)?;
            let square = || DRect::of_point(touch.goal()).grown(0.0, limit);
            let pixels = || pixels_in(packed, space, packed.flat_map(space).as_ref(), item);
            if !self.lids.bury(space, item, || pixels().cut(&square())) {
                return Some(index);
            }
        }
    }
}

/// Whether an item is a path that stays farther than `limit` from a pixel. Its box says little of
/// where it is.
#[inline]
fn is_clear_of(
    packed: &Packed<'_>,
    (index, item): (u32, &Item),
    map: Option<Affine2>,
    at: DVec2,
    limit: f64,
) -> bool {
    let outline = packed.figure_of(index, item).map(|it| it.outline);
    let (Some(Outline::Edges(tree)), Some(map)) = (outline, map) else {
        return false;
    };
    let map = map.then(&item.affine(packed.axes(), index));
    let (x, y) = (map.axes.x.abs(), map.axes.y.abs());
    let half = DVec2::new(y.x + y.y, x.x + x.y) * (limit / map.axes.determinant().abs());
    let square = DRect {
        min: -half,
        max: half,
    }
    .shifted(map.to_local(at));
    tree.holds_box(&square.grown(1e-9, 0.0)) == Some(false)
}
