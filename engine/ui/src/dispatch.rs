//! Who handles an event, and sending it to them.

use hitlane::{NodeId, Query, Scene, View};

use crate::mirror::{Mirror, Record};
use crate::{Event, EventKind, Interactions, Settings};

/// Times this close count as equal, so that a clock summed from sixtieths meets a deadline in the frame that it would
/// on paper.
const TIME_SLACK: f64 = 1e-6;

/// All that the steps of one frame share.
pub(crate) struct Dispatch<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) view: View<'a>,
    pub(crate) query: &'a mut Query,
    pub(crate) interactions: &'a Interactions,
    pub(crate) settings: &'a Settings,
    /// The scene has no camera, so every canvas is an overlay.
    pub(crate) is_flat: bool,
    pub(crate) time: f64,
    /// The seconds since the frame before.
    pub(crate) frame_time: f64,
    /// Counts frames, since two may have the same time.
    pub(crate) frame: u64,
    pub(crate) mirror: &'a mut Mirror,
    pub(crate) selection: &'a mut Option<NodeId>,
    pub(crate) events: &'a mut Vec<Event>,
}

impl Dispatch<'_> {
    pub(crate) fn is_before(&self, deadline: f64) -> bool {
        self.time + TIME_SLACK < deadline
    }

    /// The record of a node that is still in the scene and active.
    #[inline]
    pub(crate) fn active(&self, node: NodeId) -> Option<&Record> {
        self.mirror
            .get(node)
            .filter(|record| record.active && self.scene.contains(node))
    }

    #[inline]
    pub(crate) fn handles(&self, node: NodeId, kind: EventKind) -> bool {
        self.active(node)
            .is_some_and(|record| record.listens.contains(kind))
    }

    /// The first node that listens for `kind`, going up from `top`, which has to be active.
    pub(crate) fn nearest(&self, top: Option<NodeId>, kind: EventKind) -> Option<NodeId> {
        self.listeners(top, kind).next()
    }

    /// The nodes that listen for `kind`, going up from `top`.
    #[inline]
    pub(crate) fn listeners(
        &self,
        top: Option<NodeId>,
        kind: EventKind,
    ) -> impl Iterator<Item = NodeId> {
        self.mirror
            .ancestry(top)
            .filter(move |record| record.listens.contains(kind))
            .filter_map(|record| record.node)
    }

    /// Queues the event if its node handles it, and says whether it did.
    pub(crate) fn send(&mut self, event: Event) -> bool {
        let handled = self.handles(event.node, event.kind);
        if handled {
            self.events.push(event);
        }
        handled
    }

    pub(crate) fn select(&mut self, node: Option<NodeId>) {
        let before = std::mem::replace(self.selection, node);
        if before == node {
            return;
        }
        for (node, kind) in [(before, EventKind::Deselect), (node, EventKind::Select)] {
            if let Some(node) = node {
                self.mirror.touch(node);
                self.send(Event::new(kind, node));
            }
        }
    }

    pub(crate) fn is_usable(&self, node: NodeId) -> bool {
        self.mirror.get(node).is_some_and(Record::is_usable)
    }

    /// Whether the node is a selectable that is not usable.
    pub(crate) fn is_disabled(&self, node: NodeId) -> bool {
        self.mirror.get(node).is_some_and(Record::is_disabled)
    }

    /// Whether the node is active and not a disabled selectable.
    pub(crate) fn is_available(&self, node: NodeId) -> bool {
        self.active(node)
            .is_some_and(|record| !record.is_disabled())
    }

    pub(crate) fn is_usable_button(&self, node: NodeId) -> bool {
        self.is_usable(node)
            && self
                .interactions
                .selectable(node)
                .is_some_and(|selectable| selectable.button)
    }
}
