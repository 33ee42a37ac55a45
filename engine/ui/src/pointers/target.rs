//! Which node a pointer's events go to, given its hits.
//!
//! Mostly that is its top hit from the frame's batch. Pass-through graphics, a radius and the
//! host's own hits take a query of their own.

use hitlane::{Hit, Hits, HostHit, Merged, NodeId, Pointer, Query, Ray, Take, View};

use super::pose::Pose;
use crate::dispatch::Dispatch;
use crate::mirror::Mirror;
use crate::vector::{across, narrow, widen};
use crate::{EventKind, PointerId};

#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) node: Option<NodeId>,
    /// Along a ray; infinite if it is not known.
    pub(super) distance: f32,
    /// For a host's hit, its point in the world.
    pub(super) host_point: Option<[f32; 3]>,
}

impl Target {
    pub(super) const fn of(node: Option<NodeId>) -> Self {
        Self {
            node,
            distance: f32::INFINITY,
            host_point: None,
        }
    }

    fn of_hit(hit: &Hit) -> Self {
        Self {
            node: Some(hit.node),
            distance: hit.distance,
            host_point: None,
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

/// The last top hit of a pointer that was found to be solid, and the mirror's revision then.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SolidTop(Option<(NodeId, u64)>);

impl SolidTop {
    /// Whether the pointer may have to go on below this top hit.
    #[inline]
    pub(super) fn passes_through(&mut self, dispatch: &mut Dispatch<'_>, top: NodeId) -> bool {
        let key = Some((top, dispatch.mirror.revision));
        if !dispatch.settings.rules.pass_through || self.0 == key {
            return false;
        }
        let passes = dispatch.mirror.is_pass_through(dispatch.scene, top);
        self.0 = if passes { None } else { key };
        passes
    }
}

/// By button, the nodes that a pointer is dragging.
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

    /// Whether a pointer's target is simply its top hit, and needs no query of its own.
    #[inline]
    pub(super) fn is_plain(
        &self,
        dispatch: &mut Dispatch<'_>,
        id: PointerId,
        top: Option<NodeId>,
        solid: &mut SolidTop,
    ) -> bool {
        !(self.has_host_hits(id)
            || dispatch.settings.radius(id) > 0.0
            || top.is_some_and(|top| solid.passes_through(dispatch, top)))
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
        let take = take(dispatch);
        let acceptor = Acceptor::new(
            dispatch.mirror,
            dispatch.settings.rules.pass_through,
            dragged,
        );
        if let (Found::Ray(index), false) = (found, self.has_host_hits(id)) {
            return acceptor.first(self.ray_hits.get(index as usize));
        }
        let first = self
            .stack(dispatch.query, &dispatch.view, acceptor, id, pose, take)
            .next();
        match first.unwrap_or((Target::of(None), None)) {
            (target, Some(hit)) => Target {
                host_point: host_point(dispatch, pose, hit),
                ..target
            },
            (target, None) if dragged != [None; 3] => target,
            (target, None) => {
                let near = snap(dispatch, id, pose.screen(), target.node);
                Target {
                    node: near.or(target.node),
                    ..target
                }
            }
        }
    }

    /// Whether a graphic that was pressed at `press`, and is no longer there, has only shrunk or
    /// moved. It has not if another graphic covers it, or if it is in place and takes no hits.
    pub(super) fn has_only_moved(
        &self,
        dispatch: &mut Dispatch<'_>,
        id: PointerId,
        press: &Pose,
        graphic: NodeId,
    ) -> bool {
        let Dispatch { view, settings, .. } = &*dispatch;
        let (view, reach) = (&view.clone(), settings.tip_hover_distance);
        let rect = dispatch
            .scene
            .node(graphic)
            .map(|node| node.rect())
            .unwrap_or_default();
        let local = press.local(view, graphic).unwrap_or([f32::NAN; 2]);
        let fraction =
            [0, 1].map(|axis| (local[axis] - rect[axis]) / (rect[axis + 2] - rect[axis]));
        let mirror = &*dispatch.mirror;
        let acceptor = Acceptor::new(mirror, dispatch.settings.rules.pass_through, [None; 3]);
        // The point of its rect that is nearest to the press, and then the centre in case its shape
        // misses that.
        for probe in [fraction.map(|part| part.clamp(0.01, 0.99)), [0.5; 2]] {
            let Some(pose) = press.toward(view, graphic, across(rect, probe), reach) else {
                continue;
            };
            let mut is_covered = false;
            for (target, _) in self.stack(dispatch.query, view, acceptor, id, &pose, Take::All) {
                if target.node == Some(graphic) {
                    return !is_covered;
                }
                is_covered |= mirror.click_nodes(target.node) != mirror.click_nodes(Some(graphic));
            }
        }
        !fraction.iter().all(|part| (0.0..=1.0).contains(part))
    }

    /// The hits of the scene and of the host that would take a pointer, top first.
    fn stack<'a>(
        &'a self,
        query: &'a mut Query,
        view: &View<'_>,
        acceptor: Acceptor<'a>,
        id: PointerId,
        pose: &Pose,
        take: Take,
    ) -> impl Iterator<Item = (Target, Option<HostHit>)> + use<'a> {
        let range = self.host_range(id);
        let (entries, host_hits) = (&self.host[range.clone()], &self.host_hits[range]);
        let merged = match *pose {
            Pose::Ray(ray) => query.ray_hits_with(view, ray, host_hits, take),
            _ => query.hits_with(view, pose.screen(), host_hits, take),
        };
        merged.iter().filter_map(move |merged| match *merged {
            Merged::Graphic(hit) => {
                let takes = acceptor.takes(Some(hit.node), hit.pass_through);
                takes.then(|| (Target::of_hit(&hit), None))
            }
            Merged::Host(index) => {
                let HostEntry { hit, node, .. } = entries[index];
                let target = Target {
                    distance: hit.distance,
                    ..Target::of(node)
                };
                acceptor
                    .takes(node, hit.pass_through)
                    .then_some((target, Some(hit)))
            }
        })
    }

    #[inline]
    pub(super) fn has_host_hits(&self, id: PointerId) -> bool {
        !self.host.is_empty() && !self.host_range(id).is_empty()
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

/// Where a host's hit lies on the pointer's ray. Of the cameras whose viewports hold a pointer on a
/// screen, that is the ray of the one with the hit's camera depth, or else of the highest; of
/// several, the first.
fn host_point(dispatch: &Dispatch<'_>, pose: &Pose, hit: HostHit) -> Option<[f32; 3]> {
    let through_camera = || {
        let rays = dispatch.scene.cameras().filter_map(|(id, camera)| {
            let rank = if camera.depth == hit.camera_depth {
                f32::INFINITY
            } else {
                camera.depth
            };
            Some((rank, dispatch.view.pointer_ray(id, pose.screen())?))
        });
        Some(
            rays.reduce(|best, it| if it.0 > best.0 { it } else { best })?
                .1,
        )
    };
    let ray = match *pose {
        Pose::Ray(ray) => ray,
        _ => through_camera()?,
    };
    let way = widen(ray.direction).normalized() * f64::from(hit.distance);
    hit.distance
        .is_finite()
        .then(|| narrow(widen(ray.origin) + way))
}

/// The target within its radius that a pointer on `direct` meant.
fn snap(
    dispatch: &mut Dispatch<'_>,
    id: PointerId,
    at: Pointer,
    direct: Option<NodeId>,
) -> Option<NodeId> {
    let radius = dispatch.settings.radius(id);
    let mirror = &*dispatch.mirror;
    let is_wanted = |node| {
        mirror
            .ancestry(Some(node))
            .any(|record| record.status.is_some())
            || mirror.click_nodes(Some(node)) != [None; 2]
    };
    if radius <= 0.0 || direct.is_some_and(is_wanted) {
        return None;
    }
    let spot = dispatch
        .query
        .touch(&dispatch.view, at, radius, |node, _| is_wanted(node))?;
    let acceptor = Acceptor::new(mirror, dispatch.settings.rules.pass_through, [None; 3]);
    let take = take(dispatch);
    let near = acceptor
        .first(dispatch.query.hits(&dispatch.view, spot.pointer, take))
        .node?;
    // A list keeps a pointer that snaps to its row, but a card beside a button would lose it.
    let keeps = |kind| {
        dispatch
            .nearest(direct, kind)
            .is_none_or(|node| mirror.is_within(near, node))
    };
    (is_wanted(near) && keeps(EventKind::Down) && keeps(EventKind::Drag)).then_some(near)
}
