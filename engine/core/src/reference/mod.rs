//! The scalar reference: the hit rules as plain code, one graphic and one pointer at a time.
//!
//! It has no index and no packed data, and shares only the exact geometry with
//! [`Query`](crate::Query), whose answers it equals bit for bit. It is slow, needs no commit, and
//! can say why a graphic is missed.

mod area;
mod blockers;
mod explain;
mod host;
mod layout;
mod order;
mod rejection;
mod rules;
mod ways;

pub use explain::{OrderRule, Outcome, Ranked, Verdict};
use layout::Layout;
pub use rejection::Rejection;
use rules::Target;

use crate::scene::Scene;
use crate::types::{Error, Hit, NodeId, Pointer, Ray, Take};

/// A scene as it stands, laid out for the reference's walks. Making one visits every node.
pub struct Reference<'a> {
    /// As [`Query::layers`](crate::Query::layers).
    pub layers: u32,
    scene: &'a Scene,
    layout: Layout,
}

impl<'a> Reference<'a> {
    /// Takes in every edit so far, committed or not.
    pub fn new(scene: &'a Scene) -> Self {
        Self {
            layers: u32::MAX,
            scene,
            layout: Layout::new(scene),
        }
    }

    /// The hits under a pointer, top first.
    pub fn hits(&self, pointer: impl Into<Pointer>, take: Take) -> Vec<Hit> {
        self.stack(&Target::Pointer(pointer.into()), take)
    }

    /// The hits along a world-space ray, top first.
    pub fn ray_hits(&self, ray: Ray, take: Take) -> Vec<Hit> {
        self.stack(&Target::Ray(ray), take)
    }

    /// Every rule that keeps a pointer from hitting a node. It is empty exactly when the node is
    /// among the pointer's hits, on top or not.
    pub fn rejections(
        &self,
        node: NodeId,
        pointer: impl Into<Pointer>,
    ) -> Result<Vec<Rejection>, Error> {
        self.rejections_of(node, &Target::Pointer(pointer.into()))
    }

    /// As [`rejections`](Self::rejections), for a world-space ray.
    pub fn ray_rejections(&self, node: NodeId, ray: Ray) -> Result<Vec<Rejection>, Error> {
        self.rejections_of(node, &Target::Ray(ray))
    }

    fn rejections_of(&self, node: NodeId, target: &Target) -> Result<Vec<Rejection>, Error> {
        Ok(self.rejections_at(self.layout.place_of(self.scene, node)?, target))
    }

    fn stack(&self, target: &Target, take: Take) -> Vec<Hit> {
        let mut hits = self.in_order(self.all_hits(target));
        hits.truncate(take.count(&hits));
        hits
    }
}
