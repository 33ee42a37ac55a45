//! Where a pointer ends. It is worked out on demand, so frames pay nothing for it.

use hitlane::{NodeId, View};

use super::pose::Pose;
use super::tracker::Tracker;
use crate::vector::widen;

/// What a pointer is on, from [`EventSystem::hit`](crate::EventSystem::hit).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerHit {
    /// The graphic's node. For a host's hit, the node that it was given, if any.
    pub node: Option<NodeId>,
    /// From a ray's origin, a fingertip or the camera's near plane; 0 on an overlay.
    pub distance: f32,
    /// The point in the world, or in screen pixels on an overlay.
    pub world: [f32; 3],
    /// The unit normal on the graphic's front. `None` for a host's hit.
    pub normal: Option<[f32; 3]>,
}

impl PointerHit {
    pub(super) fn of(view: &View<'_>, tracker: &Tracker, pose: &Pose) -> Option<Self> {
        let node = tracker.inside.then_some(tracker.top)?;
        if let Some((distance, world)) = tracker.gestures.host_hit {
            let normal = None;
            return Some(Self {
                node,
                distance,
                world,
                normal,
            });
        }
        let top = node?;
        let (view, origin) = match *pose {
            Pose::Ray(ray) => (view.clone(), Some(ray.origin)),
            Pose::Tip(at) => (view.clone(), Some(at)),
            Pose::Screen(place) => match view.camera_for(top, place) {
                Some(camera) => {
                    let ray = view.pointer_ray(camera, place);
                    (view.through(camera), ray.map(|ray| ray.origin))
                }
                None => (view.clone(), None),
            },
        };
        let local = pose.local(&view, top)?;
        let plane = view.plane_at(top, local)?;
        let world = plane.point(local);
        Some(Self {
            node,
            distance: origin.map_or(0.0, |it| (widen(world) - widen(it)).mag() as f32),
            world,
            normal: Some(plane.normal),
        })
    }
}
