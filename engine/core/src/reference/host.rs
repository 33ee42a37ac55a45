//! A host's own hits, each as one more list in the merge.

use super::Reference;
use super::order::{Standing, merge};
use crate::types::{Hit, HostHit, Merged, Pointer, Ray, Take};

impl Reference<'_> {
    /// As [`Query::hits_with`](crate::Query::hits_with).
    pub fn hits_with(
        &self,
        pointer: impl Into<Pointer>,
        host: &[HostHit],
        take: Take,
    ) -> Vec<Merged> {
        self.merge_with(self.hits(pointer, Take::All), host, take)
    }

    /// As [`Query::ray_hits_with`](crate::Query::ray_hits_with).
    pub fn ray_hits_with(&self, ray: Ray, host: &[HostHit], take: Take) -> Vec<Merged> {
        self.merge_with(self.ray_hits(ray, Take::All), host, take)
    }

    fn merge_with(&self, stack: Vec<Hit>, host: &[HostHit], take: Take) -> Vec<Merged> {
        let graphics = stack.into_iter().filter_map(|hit| {
            Some((
                self.standing(self.layout.place_of(self.scene, hit.node).ok()?, &hit),
                Merged::Graphic(hit),
            ))
        });
        let (overlays, mut others): (Vec<_>, Vec<_>) =
            graphics.partition(|(it, _)| it.camera_depth.is_none());
        for (index, hit) in host.iter().enumerate().filter(|(_, hit)| hit.counts()) {
            let HostHit {
                sorting_layer,
                sorting_order,
                ..
            } = *hit;
            // Adding 0 turns -0 into 0.
            let (camera_depth, root) = (
                Some(hit.camera_depth + 0.0),
                self.layout.roots.len() + index,
            );
            let standing = Standing {
                camera_depth,
                sorting_layer,
                sorting_order,
                root,
                depth: 0,
                place: 0,
            };
            others.push((standing, Merged::Host(index)));
        }
        let others = merge(others, self.scene.ordering(), |merged| match *merged {
            Merged::Graphic(hit) => hit.distance,
            Merged::Host(index) => host[index].distance + 0.0,
        });

        let mut merged: Vec<_> = overlays
            .into_iter()
            .map(|(_, hit)| hit)
            .chain(others)
            .collect();
        merged.truncate(
            merged
                .iter()
                .position(|it| it.ends(take, host))
                .map_or(merged.len(), |last| last + 1),
        );
        merged
    }
}
