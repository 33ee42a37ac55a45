//! A pointer may meet one canvas several times: on both sides of a curve, and through several
//! cameras.
//!
//! Each goes through the passes with a view ray of its own, so that clips and filters are tested
//! where it is. The hits that do not count are dropped afterwards.

use crate::geometry::ordered_bits;
use crate::query::Context;
use crate::query::candidates::{Crossings, unit_ray};
use crate::query::containment::Found;

/// What a hit competes for, and its rank there. The least rank wins.
type Claim = ([u32; 3], u64);

#[derive(Clone, Default)]
pub(in crate::query) struct Repeats(Vec<Claim>);

impl Repeats {
    /// Drops the hits at each second crossing whose canvas is hit at its first.
    #[inline(never)]
    pub(in crate::query) fn drop_far_sides(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        found: &mut Found,
    ) {
        self.keep_best(found, |crossing, _| {
            let projected = &crossings.view_ray(crossing).projected;
            let (pointer, root) = (
                crossings.pointer(crossing),
                crossings.space(cx, crossing).root,
            );
            Some((
                [pointer as u32, root, projected.camera],
                unit_ray(projected).is_second.into(),
            ))
        });
    }

    /// Keeps one hit of each graphic: that through the highest camera, and of those the first.
    #[inline(never)]
    pub(in crate::query) fn drop_lower_cameras(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        found: &mut Found,
    ) {
        self.keep_best(found, |crossing, item| {
            let space = Some(crossings.space(cx, crossing)).filter(|it| it.is_shared())?;
            let camera = crossings.view_ray(crossing).projected.camera;
            let depth = ordered_bits(cx.packed.cameras().get(camera as usize)?.depth);
            let rank = u64::from(!depth) << 8 | u64::from(space.nth_of(camera)?);
            Some(([crossings.pointer(crossing) as u32, item, 0], rank))
        });
    }

    /// `claim` is given a crossing and an item. A hit with no claim is kept.
    fn keep_best(&mut self, found: &mut Found, claim: impl Fn(u32, u32) -> Option<Claim>) {
        let hits = found.crossings.iter().zip(&found.items);
        self.0.clear();
        self.0
            .extend(hits.filter_map(|(&crossing, &item)| claim(crossing, item)));
        self.0.sort_unstable();
        self.0.dedup_by_key(|claim| claim.0);

        let mut kept = 0;
        for nth in 0..found.len() {
            let (crossing, item) = (found.crossings[nth], found.items[nth]);
            found.crossings[kept] = crossing;
            found.items[kept] = item;
            let wins = claim(crossing, item).is_none_or(|it| self.0.binary_search(&it).is_ok());
            kept += usize::from(wins);
        }
        found.truncate(kept);
    }
}
