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
        let mut event = Event::new(kind, node);
        self.fill(dispatch, &mut event);
        event
    }

    #[inline]
    fn fill(&self, dispatch: &Dispatch<'_>, event: &mut Event) {
        let view = &dispatch.view;
        event.pointer = Some(self.id);
        event.local = self.pose.local(view, event.node);
        if let Pose::Screen(place) = self.pose {
            event.display = place.display;
            event.position = place.at;
            event.delta = difference(place.at, self.previous.screen().at);
            if dispatch.is_flat {
                event.world = event.local.map(|_| [place.at[0], place.at[1], 0.0]);
                return;
            }
        } else if let Some(local) = event.local {
            event.position = local;
            event.delta = difference(
                local,
                self.previous.local(view, event.node).unwrap_or(local),
            );
        }
        event.world = event
            .local
            .and_then(|local| Some(view.plane(event.node)?.point(local)));
    }
}
