//! A pointer may meet one canvas several times: on both sides of a curve, and through several
//! cameras.
//!
//! Each goes through the passes with a view ray of its own, so that clips and filters are tested
//! where it is. The hits that do not count are dropped afterwards.

use crate::geometry::ordered_bits;
use crate::query::Context;
use crate::query::candidates::Crossings;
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
        found: &mut Vec<Found>,
    ) {
        self.keep_best(found, |it| {
            let row = &crossings[it.crossing];
            let projected = crossings.projected(row);
            let prize = [row.pointer() as u32, row.space(cx).root, projected.camera];
            Some((prize, projected.ray?.is_second.into()))
        });
    }

    /// Keeps one hit of each graphic: that through the highest camera, and of those the first.
    #[inline(never)]
    pub(in crate::query) fn drop_lower_cameras(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        found: &mut Vec<Found>,
    ) {
        self.keep_best(found, |it| {
            let row = &crossings[it.crossing];
            let space = Some(row.space(cx)).filter(|it| it.is_shared())?;
            let camera = crossings.projected(row).camera;
            let depth = ordered_bits(cx.packed.cameras().get(camera as usize)?.depth);
            let rank = u64::from(!depth) << 8 | u64::from(space.nth_of(camera)?);
            Some(([row.pointer() as u32, it.item, 0], rank))
        });
    }

    /// A hit with no claim is kept.
    fn keep_best(&mut self, found: &mut Vec<Found>, claim: impl Fn(&Found) -> Option<Claim>) {
        self.0.clear();
        self.0.extend(found.iter().filter_map(&claim));
        self.0.sort_unstable();
        self.0.dedup_by_key(|claim| claim.0);
        found.retain(|it| claim(it).is_none_or(|it| self.0.binary_search(&it).is_ok()));
    }
}
