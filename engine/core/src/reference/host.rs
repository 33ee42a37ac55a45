//! A host's own hits, each as one more list in the merge.

use super::Reference;
use super::order::{Standing, sorted};
use super::rules::Target;
use crate::types::{HostHit, Merged, Pointer, Ray, Take};

impl Reference<'_> {
    /// As [`Query::hits_with`](crate::Query::hits_with).
    pub fn hits_with(
        &self,
        pointer: impl Into<Pointer>,
        host: &[HostHit],
        take: Take,
    ) -> Vec<Merged> {
        self.merge_with(&Target::Pointer(pointer.into()), host, take)
    }

    /// As [`Query::ray_hits_with`](crate::Query::ray_hits_with).
    pub fn ray_hits_with(&self, ray: Ray, host: &[HostHit], take: Take) -> Vec<Merged> {
        self.merge_with(&Target::Ray(ray), host, take)
    }

    fn merge_with(&self, target: &Target, host: &[HostHit], take: Take) -> Vec<Merged> {
        let graphics = self.all_hits(target).into_iter();
        let graphics =
            graphics.map(|(place, hit)| (self.standing(place, &hit), Merged::Graphic(hit)));
        let counted = host.iter().enumerate().filter(|(_, hit)| hit.counts());
        let others = counted.map(|(index, hit)| {
            // Adding 0 turns -0 into 0.
            let standing = Standing {
                camera_depth: Some(hit.camera_depth + 0.0),
                sorting_layer: hit.sorting_layer,
                sorting_order: hit.sorting_order,
                root: self.layout.roots.len() + index,
                depth: 0,
                place: 0,
                distance: hit.distance + 0.0,
            };
            (standing, Merged::Host(index))
        });
        let mut merged = sorted(graphics.chain(others), self.scene.ordering());
        if let Some(last) = merged.iter().position(|it| it.ends(take, host)) {
            merged.truncate(last + 1);
        }
        merged
    }
}
