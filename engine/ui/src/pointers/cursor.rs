//! A pointer at one sample: what its events have in common.

use hitlane::{NodeId, Pointer, View};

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
    /// The node of the host's hit that has taken the pointer, and that hit's point in the world.
    pub(super) host: Option<(NodeId, [f32; 3])>,
    /// Where it last pressed on a screen. A drag stays with the camera that it saw through there.
    pub(super) pressed_at: Option<Pointer>,
}

impl Cursor {
    pub(super) fn new(id: PointerId) -> Self {
        let pose = Pose::initial(id);
        Self {
            id,
            pose,
            previous: pose,
            host: None,
            pressed_at: None,
        }
    }

    #[inline]
    pub(super) fn has_moved(&self) -> bool {
        self.pose.has_moved_from(&self.previous) && self.pose.is_valid()
    }

    /// The view through the camera that an event's node is seen by, if there is one.
    fn view_of<'a>(&self, view: &View<'a>, kind: EventKind, node: NodeId) -> Option<View<'a>> {
        use EventKind::{BeginDrag, Drag, EndDrag, Up};
        let Pose::Screen(place) = self.pose else {
            return None;
        };
        let pressed_at = self
            .pressed_at
            .filter(|_| matches!(kind, BeginDrag | Drag | EndDrag | Up));
        Some(view.through(view.camera_for(node, pressed_at.unwrap_or(place))?))
    }

    /// Queues an event, and lends it for the rest to be filled in. It is built in place, since
    /// copying one that has just been written stalls the CPU.
    #[inline]
    pub(super) fn emit<'a>(
        &self,
        dispatch: &'a mut Dispatch<'_>,
        kind: EventKind,
        node: NodeId,
    ) -> &'a mut Event {
        let seen = (!dispatch.is_flat).then(|| self.view_of(&dispatch.view, kind, node));
        let view = seen
            .as_ref()
            .and_then(Option::as_ref)
            .unwrap_or(&dispatch.view);
        let index = dispatch.events.len();
        dispatch.events.push(Event::new(kind, node));
        let event = &mut dispatch.events[index];
        let local = self.pose.local(view, node);
        event.pointer = Some(self.id);
        event.local = local;
        if let Pose::Screen(place) = &self.pose {
            event.display = place.display;
            event.position = place.at;
            if !self.pose.is_apart_from(&self.previous) {
                event.delta = difference(place.at, self.previous.screen().at);
            }
            // Without a camera there is no ray for a host's hit to lie on.
            if dispatch.is_flat {
                event.world = local.map(|_| [place.at[0], place.at[1], 0.0]);
                return event;
            }
        } else if let Some(local) = local {
            event.position = local;
            event.delta = difference(local, self.previous.local(view, node).unwrap_or(local));
        }
        event.world = match &self.host {
            Some((hit, point)) if dispatch.mirror.is_within(*hit, node) => Some(*point),
            _ => local.and_then(|local| Some(view.plane_at(node, local)?.point(local))),
        };
        event
    }
}
