//! A pointer at one sample: what its events have in common.

use hitlane::NodeId;

use super::pose::{Pose, difference};
use crate::dispatch::Dispatch;
use crate::{Event, EventKind, PointerId};

#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub(super) id: PointerId,
    /// The latest pose that was valid.
    pub(super) pose: Pose,
    /// Where it has just come from. It is `pose` for a pointer that is still, or has just arrived.
    pub(super) previous: Pose,
}

impl Cursor {
    pub(super) fn new(id: PointerId) -> Self {
        let pose = Pose::initial(id);
        Self {
            id,
            pose,
            previous: pose,
        }
    }

    #[inline]
    pub(super) fn has_moved(&self) -> bool {
        self.pose.has_moved_from(&self.previous) && self.pose.is_valid()
    }

    #[inline]
    pub(super) fn event(&self, dispatch: &Dispatch<'_>, kind: EventKind, node: NodeId) -> Event {
        let view = &dispatch.view;
        let local = self.pose.local(view, node);
        let (display, position) = match self.pose {
            Pose::Screen(place) => (place.display, Some(place.at)),
            _ => (0, local),
        };
        let delta = position
            .zip(self.previous.position(view, node))
            .map(|(to, from)| difference(to, from));
        Event {
            pointer: Some(self.id),
            display,
            position: position.unwrap_or_default(),
            delta: delta.unwrap_or_default(),
            local,
            world: local.and_then(|local| Some(view.plane(node)?.point(local))),
            ..Event::new(kind, node)
        }
    }
}
