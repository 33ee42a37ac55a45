//! Hits from a host's own raycaster, put in order with the scene's.

use super::Query;
use crate::packed::Item;
use crate::packed::order::{Class, SortKey};
use crate::types::{Hit, HostHit, Merged, Pointer, Ray, Take};
use crate::view::View;

#[derive(Clone, Default)]
pub(super) struct Merger {
    /// The host's hits and their indices, with the top one last.
    waiting: Vec<(SortKey, usize)>,
    merged: Vec<Merged>,
}

impl Merger {
    /// The scene's next hit is the best head of its lists, so a host's hit need only be compared
    /// with that.
    fn merge(&mut self, view: &View<'_>, stack: &[Hit], host: &[HostHit], take: Take) -> &[Merged] {
        let Self { waiting, merged } = self;
        let summary = view.packed.summary;
        waiting.clear();
        waiting.extend(host.iter().enumerate().filter(|(_, hit)| hit.counts()).map(
            |(index, hit)| {
                let class =
                    Class::under_camera(hit.camera_depth, hit.sorting_layer, hit.sorting_order);
                // It is at depth 0 under a root that comes after all others. Adding 0 turns -0
                // into 0.
                (
                    SortKey::new(
                        summary,
                        class,
                        u32::MAX,
                        Item::key(0, 0),
                        hit.distance + 0.0,
                    ),
                    index,
                )
            },
        ));
        waiting.sort_unstable_by(|a, b| b.cmp(a));

        merged.clear();
        let mut stack = stack.iter().peekable();
        while !merged.last().is_some_and(|last| last.ends(take, host)) {
            let is_above = |(key, _): &mut (SortKey, usize)| {
                stack
                    .peek()
                    .is_none_or(|hit| Some(*key) < view.packed.key_of(hit))
            };
            let next = waiting
                .pop_if(is_above)
                .map(|(_, index)| Merged::Host(index));
            let Some(next) = next.or_else(|| stack.next().copied().map(Merged::Graphic)) else {
                break;
            };
            merged.push(next);
        }
        merged
    }
}

impl Query {
    /// The hits under one pointer and a host's own, in one order, top first.
    pub fn hits_with(
        &mut self,
        view: &View<'_>,
        pointer: impl Into<Pointer>,
        host: &[HostHit],
        take: Take,
    ) -> &[Merged] {
        let stack = self.worker.hits(&self.context(view), &pointer.into(), take);
        self.merger.merge(view, stack, host, take)
    }

    /// The hits along one world-space ray and a host's own, in one order, top first.
    pub fn ray_hits_with(
        &mut self,
        view: &View<'_>,
        ray: Ray,
        host: &[HostHit],
        take: Take,
    ) -> &[Merged] {
        let stack = self.worker.ray_hits(&self.context(view), &ray, take);
        self.merger.merge(view, stack, host, take)
    }
}
