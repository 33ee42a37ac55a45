//! Why the stack under a pointer or along a ray is in its order, and what became of one node.

use super::rules::Target;
use super::{Reference, Rejection};
use crate::types::{Error, Hit, NodeId, Ordering, Pointer, Ray, Take, Transform};

/// A hit, and what put it above the next one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ranked {
    /// As a query gives it.
    pub hit: Hit,
    /// `None` for the bottom hit.
    pub rule: Option<OrderRule>,
}

/// The first order rule that tells two hits apart. Each pair holds the upper hit's value, then the
/// lower one's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum OrderRule {
    /// Overlays are above camera and world canvases.
    Overlay,
    /// Its camera has the higher depth.
    CameraDepth([f32; 2]),
    /// Its canvas has the higher sorting layer.
    SortingLayer([i32; 2]),
    /// Its canvas has the higher sorting order.
    SortingOrder([i32; 2]),
    /// Its root is the later of two overlays.
    LaterRoot,
    /// Its graphic has the higher depth.
    Depth([i32; 2]),
    /// It is later in tree order, under the same root.
    TreeOrder,
    /// It is nearer, under another root.
    Distance([f32; 2]),
    /// All else ties between two camera or world canvases, and its root is the earlier.
    EarlierRoot,
}

/// What became of one node under a pointer or along a ray.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// In short.
    pub outcome: Outcome,
    /// As [`Reference::rejections`]: empty unless the outcome is [`Outcome::Missed`].
    pub rejections: Vec<Rejection>,
    /// The graphic on top, which may be the node itself.
    pub top: Option<NodeId>,
    /// The nearest node, from this one up, with a z scale of 0. It changes no answer here, but
    /// engines that invert the 4x4 matrix lose every graphic under it.
    pub zero_z_scale: Option<NodeId>,
}

/// Where a node stands in the stack under a pointer or along a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It is the top hit.
    Top,
    /// It is hit, and every hit above it is [`pass_through`](Hit::pass_through).
    PassedTo,
    /// It is hit, under a solid graphic.
    Covered {
        /// The highest solid one.
        by: NodeId,
    },
    /// A rule rejects it.
    Missed,
}

impl Reference<'_> {
    /// Every hit under a pointer, top first, each with the rule that put it above the next.
    pub fn ranked(&self, pointer: impl Into<Pointer>) -> Vec<Ranked> {
        self.ranked_of(&Target::Pointer(pointer.into()))
    }

    /// As [`ranked`](Self::ranked), for a world-space ray.
    pub fn ray_ranked(&self, ray: Ray) -> Vec<Ranked> {
        self.ranked_of(&Target::Ray(ray))
    }

    /// Whether a pointer reaches a node, and if not, why.
    pub fn verdict(&self, node: NodeId, pointer: impl Into<Pointer>) -> Result<Verdict, Error> {
        self.verdict_of(node, &Target::Pointer(pointer.into()))
    }

    /// As [`verdict`](Self::verdict), for a world-space ray.
    pub fn ray_verdict(&self, node: NodeId, ray: Ray) -> Result<Verdict, Error> {
        self.verdict_of(node, &Target::Ray(ray))
    }

    fn ranked_of(&self, target: &Target) -> Vec<Ranked> {
        let hits = self.stack(target, Take::All);
        let rule = |upper, next| self.order_rule(upper, hits.get(next)?);
        hits.iter()
            .zip(1..)
            .map(|(hit, next)| Ranked {
                hit: *hit,
                rule: rule(hit, next),
            })
            .collect()
    }

    fn verdict_of(&self, node: NodeId, target: &Target) -> Result<Verdict, Error> {
        let rejections = self.rejections_of(node, target)?;
        let hits = self.stack(target, Take::All);
        let outcome = match hits.iter().position(|hit| hit.node == node) {
            None => Outcome::Missed,
            Some(0) => Outcome::Top,
            Some(rank) => {
                let solid = hits[..rank].iter().find(|hit| !hit.pass_through);
                solid.map_or(Outcome::PassedTo, |hit| Outcome::Covered { by: hit.node })
            }
        };
        let mut upward = self.layout.up_from(self.layout.place_of(self.scene, node)?);
        let flattened = upward.find(|(_, node)| node.transform.zero_axes()[2]);
        let zero_z_scale = flattened.map(|(place, _)| self.layout.nodes[place].id);
        Ok(Verdict {
            outcome,
            rejections,
            top: hits.first().map(|hit| hit.node),
            zero_z_scale,
        })
    }

    /// The hits must be neighbours in a stack. Neighbours from two roots were both heads of their
    /// lists when the merge chose between them; hits farther apart need never have been compared.
    fn order_rule(&self, upper: &Hit, lower: &Hit) -> Option<OrderRule> {
        let standing = |hit: &Hit| {
            self.layout
                .place_of(self.scene, hit.node)
                .ok()
                .map(|place| self.standing(place, hit))
        };
        let (a, b) = (standing(upper)?, standing(lower)?);
        let whole =
            |rule: fn([i32; 2]) -> OrderRule, a: i32, b: i32| (a != b).then(|| rule([a, b]));
        let real = |rule: fn([f32; 2]) -> OrderRule, a: f32, b: f32| {
            a.total_cmp(&b).is_ne().then(|| rule([a, b]))
        };

        let layer = whole(OrderRule::SortingLayer, a.sorting_layer, b.sorting_layer);
        let order = whole(OrderRule::SortingOrder, a.sorting_order, b.sorting_order);
        let depth = whole(OrderRule::Depth, a.depth, b.depth);
        let within_root = depth.unwrap_or(OrderRule::TreeOrder);
        Some(match (a.camera_depth, b.camera_depth) {
            (None, None) => order
                .or((a.root != b.root).then_some(OrderRule::LaterRoot))
                .or(layer)
                .unwrap_or(within_root),
            (Some(a_camera), Some(b_camera)) => {
                let across_roots = depth
                    .filter(|_| self.scene.ordering() == Ordering::Depth)
                    .or(real(OrderRule::Distance, upper.distance, lower.distance))
                    .unwrap_or(OrderRule::EarlierRoot);
                let merged = if a.root == b.root {
                    within_root
                } else {
                    across_roots
                };
                real(OrderRule::CameraDepth, a_camera, b_camera)
                    .or(layer)
                    .or(order)
                    .unwrap_or(merged)
            }
            _ => OrderRule::Overlay,
        })
    }
}

impl Transform {
    /// Whether it scales each of x, y and z to nothing. It names the axis behind a
    /// [`Rejection::Collapsed`].
    pub fn zero_axes(&self) -> [bool; 3] {
        match *self {
            Self::Parts { scale, .. } => scale.map(|factor| factor == 0.0),
            Self::Matrix([x, y, z, _]) => [x, y, z].map(|axis| axis == [0.0; 3]),
        }
    }
}
