//! Hits from a host's own raycaster, put in order with the scene's.

use std::cmp::Ordering;

use super::{Hit, Pointer, Query, Ray, Take};
use crate::View;
use crate::scene::builders;

/// What a host's own raycaster has found under a pointer or along a ray: a collider, say, or a gizmo.
///
/// It sorts as would a graphic of depth 0, alone on a world canvas that comes after all the scene's. So it is below
/// every overlay, and loses an exact tie. One whose distance is negative, or with a number that is not finite, is left
/// out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HostHit {
    /// As [`Hit::distance`]: from the camera's near plane, or from a ray's origin.
    pub distance: f32,
    /// The [`depth`](crate::Camera::depth) of the camera that it is seen through.
    pub camera_depth: f32,
    /// As on a [`Canvas`](crate::Canvas).
    pub sorting_layer: i32,
    /// As on a [`Canvas`](crate::Canvas).
    pub sorting_order: i32,
    /// As on a [`Graphic`](crate::Graphic).
    pub pass_through: bool,
}

impl HostHit {
    /// A solid hit whose camera depth, sorting layer and sorting order are 0.
    pub const fn new(distance: f32) -> Self {
        Self {
            distance,
            camera_depth: 0.0,
            sorting_layer: 0,
            sorting_order: 0,
            pass_through: false,
        }
    }

    builders! {
        with_camera_depth: camera_depth f32,
        with_sorting_layer: sorting_layer i32,
        with_sorting_order: sorting_order i32,
        with_pass_through: pass_through bool,
    }

    pub(crate) fn counts(&self) -> bool {
        (0.0..f32::INFINITY).contains(&self.distance) && self.camera_depth.is_finite()
    }

    fn rank(&self) -> Rank {
        Rank {
            camera_depth: self.camera_depth,
            sorting: [self.sorting_layer, self.sorting_order, 0],
            distance: self.distance,
        }
    }
}

/// One place in an order of the scene's hits and a host's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Merged {
    /// A graphic of the scene.
    Graphic(Hit),
    /// The [`HostHit`] at this index of those given.
    Host(usize),
}

impl Merged {
    /// Whether `take` wants nothing below this.
    pub(crate) fn ends(&self, take: Take, host: &[HostHit]) -> bool {
        match *self {
            Self::Graphic(hit) => take.ends_at(&hit),
            Self::Host(index) => {
                take == Take::Top || (take == Take::ToSolid && !host[index].pass_through)
            }
        }
    }
}

/// What decides between the heads of two lists in the merge.
#[derive(Clone, Copy)]
struct Rank {
    camera_depth: f32,
    /// The layer, the order, and under `Ordering::Depth` the graphic's depth.
    sorting: [i32; 3],
    distance: f32,
}

impl Rank {
    /// `None` for a hit on an overlay.
    fn of(view: &View<'_>, hit: &Hit) -> Option<Self> {
        let (item, space) = view.find(hit.node)?;
        let camera_depth = view.packed.optics.get(space.camera as usize)?.depth;
        let depth = ((item.key >> 32) as u32 ^ 1 << 31).cast_signed();
        let lead = if view.packed.summary.depth_leads != 0 {
            depth
        } else {
            0
        };
        Some(Self {
            camera_depth,
            sorting: [space.sorting[0], space.sorting[1], lead],
            distance: hit.distance,
        })
    }

    /// The lesser is on top. Adding 0 turns -0 into 0.
    fn compare(&self, other: &Self) -> Ordering {
        let by_camera = (other.camera_depth + 0.0).total_cmp(&(self.camera_depth + 0.0));
        by_camera
            .then(other.sorting.cmp(&self.sorting))
            .then((self.distance + 0.0).total_cmp(&(other.distance + 0.0)))
    }
}

#[derive(Clone, Default)]
pub(super) struct Merger {
    /// The indices of the host's hits, with the top one last.
    waiting: Vec<usize>,
    merged: Vec<Merged>,
}

impl Merger {
    /// The scene's next hit is the best head of its lists, so a host's hit need only be compared with that.
    fn merge(&mut self, view: &View<'_>, stack: &[Hit], host: &[HostHit], take: Take) -> &[Merged] {
        let Self { waiting, merged } = self;
        waiting.clear();
        waiting.extend((0..host.len()).filter(|&index| host[index].counts()));
        waiting.sort_unstable_by(|&a, &b| host[b].rank().compare(&host[a].rank()).then(b.cmp(&a)));

        merged.clear();
        let mut stack = stack.iter().peekable();
        while !merged.last().is_some_and(|last| last.ends(take, host)) {
            let is_above = |&mut index: &mut usize| match stack.peek() {
                Some(hit) => Rank::of(view, hit)
                    .is_some_and(|rank| host[index].rank().compare(&rank).is_lt()),
                None => true,
            };
            let next = waiting.pop_if(is_above).map(Merged::Host);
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
        let stack = self.worker.hits(self.context(view), &pointer.into(), take);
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
        let stack = self.worker.ray_hits(self.context(view), &ray, take);
        self.merger.merge(view, stack, host, take)
    }
}
