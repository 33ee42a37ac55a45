//! Which node a pointer's events go to, given its hits.
//!
//! Mostly that is its top hit from the frame's batch. Pass-through graphics, the touch radius and the host's own hits
//! take a query of their own.

use hitlane::{Hit, Hits, HostHit, Merged, NodeId, Pointer, Ray, Take};

use super::pose::Pose;
use crate::dispatch::Dispatch;
use crate::mirror::Mirror;
use crate::{EventKind, PointerId};

#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) node: Option<NodeId>,
    /// Along a ray; infinite if it is not known.
    pub(super) distance: f32,
}

impl Target {
    pub(super) const fn of(node: Option<NodeId>) -> Self {
        Self {
            node,
            distance: f32::INFINITY,
        }
    }

    fn of_hit(hit: &Hit) -> Self {
        Self {
            node: Some(hit.node),
            distance: hit.distance,
        }
    }
}

/// What the frame's batches have found for a sample.
#[derive(Clone, Copy, Debug)]
pub(super) enum Found {
    Top(Option<NodeId>),
    /// The list at this index of the batch of rays.
    Ray(u32),
}

/// The last top hit of a pointer that was found to be solid, and the scene's revision then.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SolidTop(Option<(NodeId, u64)>);

impl SolidTop {
    /// Whether the pointer may have to go on below this top hit.
    #[inline]
    pub(super) fn passes_through(&mut self, dispatch: &mut Dispatch<'_>, top: NodeId) -> bool {
        let key = Some((top, dispatch.scene.changes().revision));
        if !dispatch.settings.rules.pass_through || self.0 == key {
            return false;
        }
        let passes = dispatch.mirror.is_pass_through(dispatch.scene, top);
        self.0 = if passes { None } else { key };
        passes
    }
}

/// The nodes that a pointer's buttons are dragging.
pub(super) type Dragged = [Option<NodeId>; 3];

/// Decides which hits take a pointer.
#[derive(Clone, Copy)]
pub(super) struct Acceptor<'a> {
    mirror: &'a Mirror,
    passes_through: bool,
    dragged: Dragged,
}

impl<'a> Acceptor<'a> {
    pub(super) fn new(mirror: &'a Mirror, passes_through: bool, dragged: Dragged) -> Self {
        Self {
            mirror,
            passes_through,
            dragged,
        }
    }

    pub(super) fn takes(&self, node: Option<NodeId>, pass_through: bool) -> bool {
        let listens = |node| {
            self.mirror
                .get(node)
                .is_some_and(|record| !record.listens.is_empty())
        };
        let is_dragged = |node| {
            self.dragged
                .iter()
                .flatten()
                .any(|&top| self.mirror.is_within(node, top))
        };
        !(pass_through && self.passes_through)
            || node.is_some_and(|node| listens(node) && !is_dragged(node))
    }

    fn first(&self, hits: &[Hit]) -> Target {
        let hit = hits
            .iter()
            .find(|hit| self.takes(Some(hit.node), hit.pass_through));
        hit.map_or(Target::of(None), Target::of_hit)
    }
}

#[derive(Clone, Copy, Debug)]
struct HostEntry {
    pointer: PointerId,
    serial: u64,
    hit: HostHit,
    node: Option<NodeId>,
}

#[derive(Debug, Default)]
pub(super) struct Targets {
    /// The host's hits for this frame. They are sorted by pointer before any is used.
    host: Vec<HostEntry>,
    /// The `hit` of each of those.
    host_hits: Vec<HostHit>,
    rays: Vec<Ray>,
    ray_hits: Hits,
}

impl Targets {
    pub(super) fn add_host_hit(
        &mut self,
        pointer: PointerId,
        serial: u64,
        hit: HostHit,
        node: Option<NodeId>,
    ) {
        self.host.push(HostEntry {
            pointer,
            serial,
            hit,
            node,
        });
    }

    pub(super) fn host_pointer(&self, index: usize) -> Option<PointerId> {
        Some(self.host.get(index)?.pointer)
    }

    pub(super) fn add_ray(&mut self, ray: Ray) -> Found {
        self.rays.push(ray);
        Found::Ray(self.rays.len() as u32 - 1)
    }

    /// Casts all the frame's rays in one batch, and sorts the host's hits.
    pub(super) fn prepare(&mut self, dispatch: &mut Dispatch<'_>) {
        if !self.rays.is_empty() {
            dispatch.query.rays(
                &dispatch.view,
                &self.rays,
                take(dispatch),
                &mut self.ray_hits,
            );
        }
        if !self.host.is_empty() {
            self.host
                .sort_unstable_by_key(|entry| (entry.pointer, entry.serial));
            for entry in &mut self.host {
                entry.node = entry.node.filter(|&node| dispatch.active(node).is_some());
                self.host_hits.push(entry.hit);
            }
        }
    }

    pub(super) fn clear(&mut self) {
        self.host.clear();
        self.host_hits.clear();
        self.rays.clear();
    }

    /// The target, if it is the top hit and will stay so for as long as the top hit does.
    #[inline]
    pub(super) fn plain(
        &self,
        dispatch: &mut Dispatch<'_>,
        id: PointerId,
        found: Found,
        solid: &mut SolidTop,
    ) -> Option<Target> {
        let Found::Top(top) = found else { return None };
        let is_special = !self.host.is_empty() && !self.host_range(id).is_empty()
            || matches!(id, PointerId::Finger(_)) && dispatch.settings.touch_radius > 0.0
            || top.is_some_and(|top| solid.passes_through(dispatch, top));
        (!is_special).then_some(Target::of(top))
    }

    /// The target of any pointer on a screen, or of a ray.
    pub(super) fn resolve(
        &self,
        dispatch: &mut Dispatch<'_>,
        id: PointerId,
        pose: &Pose,
        found: Found,
        dragged: Dragged,
    ) -> Target {
        if !pose.is_valid() {
            return Target::of(None);
        }
        let range = self.host_range(id);
        let take = take(dispatch);
        let acceptor = Acceptor::new(
            dispatch.mirror,
            dispatch.settings.rules.pass_through,
            dragged,
        );
        let host_hits = &self.host_hits[range.clone()];
        let merged = match (*pose, found) {
            (_, Found::Ray(index)) if range.is_empty() => {
                return acceptor.first(self.ray_hits.get(index as usize));
            }
            (Pose::Ray(ray), _) => {
                dispatch
                    .query
                    .ray_hits_with(&dispatch.view, ray, host_hits, take)
            }
            _ => dispatch
                .query
                .hits_with(&dispatch.view, pose.screen(), host_hits, take),
        };
        let mut direct = Target::of(None);
        for merged in merged {
            match *merged {
                Merged::Graphic(hit) if acceptor.takes(Some(hit.node), hit.pass_through) => {
                    direct = Target::of_hit(&hit);
                    break;
                }
                Merged::Graphic(_) => {}
                Merged::Host(index) => {
                    let HostEntry { hit, node, .. } = self.host[range.start + index];
                    if acceptor.takes(node, hit.pass_through) {
                        return Target {
                            node,
                            distance: hit.distance,
                        };
                    }
                }
            }
        }
        if matches!(id, PointerId::Finger(_)) && dragged == [None; 3] {
            direct.node = snap(dispatch, pose.screen(), direct.node).or(direct.node);
        }
        direct
    }

    fn host_range(&self, id: PointerId) -> std::ops::Range<usize> {
        self.host.partition_point(|entry| entry.pointer < id)
            ..self.host.partition_point(|entry| entry.pointer <= id)
    }
}

fn take(dispatch: &Dispatch<'_>) -> Take {
    if dispatch.settings.rules.pass_through {
        Take::ToSolid
    } else {
        Take::Top
    }
}

/// The target within the touch radius that a finger on `direct` meant.
fn snap(dispatch: &mut Dispatch<'_>, finger: Pointer, direct: Option<NodeId>) -> Option<NodeId> {
    let radius = dispatch.settings.physical(dispatch.settings.touch_radius) as f32;
    let mirror = &*dispatch.mirror;
    let is_wanted = |node| {
        mirror
            .ancestry(Some(node))
            .any(|record| record.status.is_some() || record.listens.contains(EventKind::Click))
    };
    if radius <= 0.0 || direct.is_some_and(is_wanted) {
        return None;
    }
    let spot = dispatch
        .query
        .touch(&dispatch.view, finger, radius, |node, _| is_wanted(node))?;
    let acceptor = Acceptor::new(mirror, dispatch.settings.rules.pass_through, [None; 3]);
    let take = take(dispatch);
    let near = acceptor
        .first(dispatch.query.hits(&dispatch.view, spot.pointer, take))
        .node?;
    // A list keeps a finger that snaps to its row, but a card beside a button would lose it.
    let keeps = |kind| {
        dispatch
            .nearest(direct, kind)
            .is_none_or(|node| mirror.is_within(near, node))
    };
    (is_wanted(near) && keeps(EventKind::Down) && keeps(EventKind::Drag)).then_some(near)
}
