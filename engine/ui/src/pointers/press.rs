//! One button of one pointer, from its press through a drag to its release.

use hitlane::NodeId;

use super::tracker::Cursor;
use crate::dispatch::Dispatch;
use crate::{Button, Event, EventKind, Navigation};

#[derive(Debug)]
pub(super) struct Press {
    button: Button,
    held: Option<Held>,
    /// The latest press, held or not.
    latest: Option<Beginning>,
}

/// The nodes that a held button remembers. They may have been deactivated or removed since.
#[derive(Clone, Copy, Debug)]
struct Held {
    at: [f32; 2],
    press_node: Option<NodeId>,
    click_node: Option<NodeId>,
    drag_node: Option<NodeId>,
    dragging: bool,
    /// The frame of the press.
    frame: u64,
}

/// What decides whether the next press adds to the click count.
#[derive(Clone, Copy, Debug)]
struct Beginning {
    time: f64,
    press_and_click_nodes: [Option<NodeId>; 2],
    count: u32,
}

impl Press {
    pub(super) fn new(button: Button) -> Self {
        Self {
            button,
            held: None,
            latest: None,
        }
    }

    pub(super) fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn has_drag_node(&self) -> bool {
        self.held.is_some_and(|held| held.drag_node.is_some())
    }

    pub(super) fn is_recent(&self, dispatch: &Dispatch<'_>) -> bool {
        self.latest.is_some_and(|latest| {
            dispatch.is_before(latest.time + dispatch.settings.double_click_time)
        })
    }

    pub(super) fn forget(&mut self) {
        self.latest = None;
    }

    /// What comes before a press: one whose release was lost ends, and a selection elsewhere is dropped.
    pub(super) fn prepare(
        &mut self,
        dispatch: &mut Dispatch<'_>,
        cursor: &Cursor,
        top: Option<NodeId>,
    ) {
        self.cancel(dispatch, cursor);
        if dispatch.nearest(top, EventKind::Select) != *dispatch.selection {
            dispatch.select(None);
        }
    }

    pub(super) fn press(
        &mut self,
        dispatch: &mut Dispatch<'_>,
        cursor: &Cursor,
        top: Option<NodeId>,
    ) {
        let click_node = dispatch.nearest(top, EventKind::Click);
        let press_node = dispatch.nearest(top, EventKind::Down).or(click_node);
        let drag_node = dispatch.nearest(top, EventKind::Drag);
        let (at, frame) = (cursor.place.at, dispatch.frame);
        self.held = Some(Held {
            at,
            press_node,
            click_node,
            drag_node,
            dragging: false,
            frame,
        });

        let press_and_click_nodes = [press_node, click_node];
        let repeats = |latest: &Beginning| latest.press_and_click_nodes == press_and_click_nodes;
        let before = self
            .latest
            .filter(|latest| repeats(latest) && self.is_recent(dispatch));
        let count = before.map_or(1, |before| before.count.saturating_add(1));
        self.latest = Some(Beginning {
            time: dispatch.time,
            press_and_click_nodes,
            count,
        });

        self.send(dispatch, cursor, EventKind::Down, press_node);
        let Some(node) = press_node.filter(|_| self.button == Button::Left) else {
            return;
        };
        if let Some(record) = dispatch.mirror.touch(node) {
            record.presses += 1;
            record
                .status
                .iter_mut()
                .for_each(|status| status.pressed = true);
        }
        let navigation = dispatch
            .interactions
            .selectable(node)
            .map(|selectable| selectable.navigation);
        if dispatch.is_usable(node) && navigation != Some(Navigation::None) {
            dispatch.select(Some(node));
        }
    }

    #[inline]
    pub(super) fn drag(
        &mut self,
        dispatch: &mut Dispatch<'_>,
        cursor: &Cursor,
        capture: Option<NodeId>,
    ) {
        let Some(mut held) = self
            .held
            .filter(|held| cursor.delta != [0.0; 2] && held.frame != dispatch.frame)
        else {
            return;
        };
        if !held.dragging {
            if capture.is_some() {
                held.drag_node = dispatch.nearest(capture, EventKind::Drag);
            }
            let [x, y] =
                [0, 1].map(|axis| f64::from(cursor.place.at[axis]) - f64::from(held.at[axis]));
            let threshold = f64::from(dispatch.settings.drag_threshold.max(0.0));
            if held.drag_node.is_none() || x * x + y * y < threshold * threshold {
                return;
            }
            held.dragging = true;
            self.send(dispatch, cursor, EventKind::BeginDrag, held.drag_node);
        }
        if held.press_node != held.drag_node {
            self.send(dispatch, cursor, EventKind::Up, held.press_node);
            self.let_go(dispatch, held.press_node);
            (held.press_node, held.click_node) = (None, None);
        }
        self.send(dispatch, cursor, EventKind::Drag, held.drag_node);
        self.held = Some(held);
    }

    pub(super) fn release(
        &mut self,
        dispatch: &mut Dispatch<'_>,
        cursor: &Cursor,
        top: Option<NodeId>,
    ) {
        let Some(held) = self.held.take() else { return };
        self.send(dispatch, cursor, EventKind::Up, held.press_node);
        self.let_go(dispatch, held.press_node);
        if let Some(node) = dispatch
            .nearest(top, EventKind::Click)
            .filter(|&node| Some(node) == held.click_node)
        {
            let click = self.event(dispatch, cursor, EventKind::Click, node);
            dispatch.events.push(click);
            if self.button == Button::Left && dispatch.is_usable_button(node) {
                dispatch.events.push(Event {
                    kind: EventKind::Activate,
                    ..click
                });
            }
        }
        if held.dragging {
            if let Some(node) = dispatch.nearest(top, EventKind::Drop) {
                let related = held
                    .drag_node
                    .filter(|&dragged| dispatch.scene.contains(dragged));
                dispatch.events.push(Event {
                    related,
                    ..self.event(dispatch, cursor, EventKind::Drop, node)
                });
            }
            self.send(dispatch, cursor, EventKind::EndDrag, held.drag_node);
        }
    }

    /// Tells the pressed and the dragged node, whether or not they asked: each would otherwise wait for good.
    pub(super) fn cancel(&mut self, dispatch: &mut Dispatch<'_>, cursor: &Cursor) {
        let Some(held) = self.held.take() else { return };
        let dragged = held.drag_node.filter(|_| held.dragging);
        for node in [
            held.press_node,
            dragged.filter(|_| dragged != held.press_node),
        ]
        .into_iter()
        .flatten()
        {
            if dispatch.active(node).is_some() {
                dispatch
                    .events
                    .push(self.event(dispatch, cursor, EventKind::PointerCancel, node));
            }
        }
        self.let_go(dispatch, held.press_node);
        self.send(dispatch, cursor, EventKind::EndDrag, dragged);
        self.forget();
    }

    /// Clears a selectable's pressed flag once no other pointer presses it.
    fn let_go(&self, dispatch: &mut Dispatch<'_>, press_node: Option<NodeId>) {
        if self.button == Button::Left
            && let Some(record) = press_node.and_then(|node| dispatch.mirror.touch(node))
        {
            record.presses = record.presses.saturating_sub(1);
            record
                .status
                .iter_mut()
                .for_each(|status| status.pressed &= record.presses > 0);
        }
    }

    fn send(
        &self,
        dispatch: &mut Dispatch<'_>,
        cursor: &Cursor,
        kind: EventKind,
        node: Option<NodeId>,
    ) {
        if let Some(node) = node.filter(|&node| dispatch.handles(node, kind)) {
            dispatch
                .events
                .push(self.event(dispatch, cursor, kind, node));
        }
    }

    fn event(
        &self,
        dispatch: &Dispatch<'_>,
        cursor: &Cursor,
        kind: EventKind,
        node: NodeId,
    ) -> Event {
        let count = self.latest.map_or(1, |latest| latest.count);
        Event {
            button: Some(self.button),
            count,
            ..cursor.event(dispatch, kind, node)
        }
    }
}
