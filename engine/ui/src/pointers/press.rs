//! One button of one pointer, from its press through a drag to its release.

use hitlane::NodeId;

use super::cursor::Cursor;
use super::drag::{Drag, SharedDrags, Verdict, drag_nodes, is_past_threshold};
use super::groups::Member;
use super::pose::{Anchor, Pose};
use super::target::Target;
use crate::dispatch::Dispatch;
use crate::{Button, Event, EventKind, Navigation, PointerId};

/// Under `near_clicks`, the thresholds within which a press adds to the count.
const NEAR: f64 = 3.0;

/// What a press acts on while one sample is played.
pub(super) struct Context<'a, 'frame> {
    pub(super) dispatch: &'a mut Dispatch<'frame>,
    pub(super) shared: &'a mut SharedDrags,
    pub(super) cursor: &'a Cursor,
}

/// A button's latest press, held or not. The nodes may have been deactivated or removed since.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    button: Button,
    anchor: Anchor,
    time: f64,
    frame: u64,
    /// Its place in a run of clicks.
    count: u32,
    /// The press and click nodes that it began with, which the next press needs to add to the count.
    first_nodes: [Option<NodeId>; 2],
    /// Each of these is cleared when it is owed nothing more.
    press_node: Option<NodeId>,
    click_node: Option<NodeId>,
    long_press_node: Option<NodeId>,
    /// The press or click node was a disabled selectable at the press, under `presses_end`.
    press_was_disabled: bool,
    click_was_disabled: bool,
    drag: Drag,
}

impl Press {
    /// Drops a selection that a press on `top` leaves.
    pub(super) fn deselect(dispatch: &mut Dispatch<'_>, top: Option<NodeId>) {
        let survives = dispatch.settings.rules.focus_survives
            && dispatch
                .mirror
                .ancestry(top)
                .all(|record| record.status.is_none());
        if !survives && dispatch.nearest(top, EventKind::Select) != *dispatch.selection {
            dispatch.select(None);
        }
    }

    /// Presses a button on `target`. `before` is the same button's last press.
    pub(super) fn begin(
        cx: &mut Context<'_, '_>,
        button: Button,
        target: Target,
        before: Option<&Self>,
        member: Member,
    ) -> Self {
        let Context {
            dispatch,
            shared,
            cursor,
        } = cx;
        let rules = dispatch.settings.rules;
        let click_node = dispatch.nearest(target.node, EventKind::Click);
        let press_node = dispatch
            .nearest(target.node, EventKind::Down)
            .or(click_node);
        let drag_node = drag_nodes(dispatch, target.node).next();
        let first_nodes = [press_node, click_node];
        let is_near = |before: &Self| {
            before.anchor.distance_to(&cursor.pose) <= NEAR * dispatch.settings.threshold(cursor.id)
        };
        let before = before.filter(|before| {
            before.first_nodes == first_nodes
                && before.is_recent(dispatch)
                && (!rules.near_clicks || is_near(before))
        });
        let is_disabled = |node: Option<NodeId>| {
            rules.presses_end && node.is_some_and(|node| dispatch.is_disabled(node))
        };
        let shares =
            rules.one_dragger && matches!(cursor.id, PointerId::Finger(_) | PointerId::Tip(_));
        let press = Self {
            button,
            anchor: Anchor {
                pose: cursor.pose,
                distance: target.distance,
            },
            time: dispatch.time,
            frame: dispatch.frame,
            count: before.map_or(1, |before| before.count.saturating_add(1)),
            first_nodes,
            press_node,
            click_node,
            long_press_node: dispatch.nearest(target.node, EventKind::LongPress),
            press_was_disabled: is_disabled(press_node),
            click_was_disabled: is_disabled(click_node),
            drag: Drag::new(
                dispatch,
                shared,
                cursor.pose,
                drag_node,
                shares.then_some(member),
            ),
        };

        press.send(cx, EventKind::Down, press_node);
        if let Some(node) = press.pressed_node() {
            let dispatch = &mut *cx.dispatch;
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
        press
    }

    pub(super) fn is_recent(&self, dispatch: &Dispatch<'_>) -> bool {
        dispatch.is_before(self.time + dispatch.settings.double_click_time)
    }

    pub(super) fn drag_node(&self) -> Option<NodeId> {
        self.drag.node()
    }

    pub(super) fn dragged(&self) -> Option<NodeId> {
        self.drag.dragged()
    }

    pub(super) fn awaits_long_press(&self) -> bool {
        self.long_press_node.is_some()
    }

    pub(super) fn suppress_click(&mut self) {
        self.click_node = None;
    }

    /// Catches up with other fingers and with the clock, before anything else in a sample.
    #[inline]
    pub(super) fn update(&mut self, cx: &mut Context<'_, '_>) {
        self.join_shared_drag(cx, cx.cursor.previous);
        if self.long_press_node.is_none() {
            return;
        }
        if is_past_threshold(cx.dispatch, &self.anchor, cx.cursor, self.drag.node()) {
            self.long_press_node = None;
        } else if !cx
            .dispatch
            .is_before(self.time + cx.dispatch.settings.long_press_time)
        {
            let node = self.long_press_node.take();
            if self.send(cx, EventKind::LongPress, node) {
                self.click_node = None;
            }
        }
    }

    #[inline]
    pub(super) fn join_shared_drag(&mut self, cx: &mut Context<'_, '_>, from: Pose) {
        if self.drag.join_if_begun(cx.shared, from) {
            self.yield_to_drag(cx);
        }
    }

    /// Follows the pointer's move.
    pub(super) fn drag(&mut self, cx: &mut Context<'_, '_>, capture: Option<NodeId>) {
        let whole = cx.dispatch.settings.rules.whole_drags;
        if !cx.cursor.has_moved() || !whole && self.frame == cx.dispatch.frame {
            return;
        }
        self.track_velocity(cx);
        let is_first = self.drag.dragged().is_none();
        if is_first {
            match self
                .drag
                .try_to_begin(cx.dispatch, cx.shared, &self.anchor, cx.cursor, capture)
            {
                Verdict::Waits => return,
                Verdict::Declined if whole => return self.suppress_click(),
                Verdict::Declined => return,
                Verdict::Begins => {}
            }
        }
        let motion = self
            .drag
            .advance(cx.dispatch, cx.shared, cx.cursor, is_first, self.frame);
        if let Some(motion) = motion.as_ref().filter(|motion| motion.begins) {
            self.send(cx, EventKind::BeginDrag, Some(motion.node));
        }
        self.yield_to_drag(cx);
        if let Some(motion) = motion
            && let Some(delta) = motion.delta
            && self.drag.is_handled(cx.dispatch)
        {
            self.emit(cx, EventKind::Drag, motion.node).delta = delta;
        }
    }

    pub(super) fn track_velocity(&mut self, cx: &Context<'_, '_>) {
        let Cursor { pose, previous, .. } = cx.cursor;
        if let Some(node) = self.drag.node()
            && cx.cursor.has_moved()
            && let Some(delta) = pose.delta_from(previous, &cx.dispatch.view, node)
        {
            self.drag.velocity.add(cx.dispatch, delta);
        }
    }

    /// Ends any drag, and begins one on the nearest drag node from `top`.
    pub(super) fn hand_drag(&mut self, cx: &mut Context<'_, '_>, top: NodeId) {
        let node = drag_nodes(cx.dispatch, cx.dispatch.active(top).map(|_| top)).next();
        if node.is_none() || node == self.drag.dragged() {
            return;
        }
        if node != self.drag.node() {
            let ended = self.drag.set_node(cx.shared, node);
            self.send(cx, EventKind::EndDrag, ended);
        }
        if self.drag.begin(cx.shared) {
            self.send(cx, EventKind::BeginDrag, node);
        }
        self.yield_to_drag(cx);
    }

    /// Gives up what a press cannot also be once it drags.
    fn yield_to_drag(&mut self, cx: &mut Context<'_, '_>) {
        self.long_press_node = None;
        if cx.dispatch.settings.rules.whole_drags {
            self.click_node = None;
        }
        if self.press_node != self.drag.node() {
            self.send(cx, EventKind::Up, self.press_node);
            self.let_go(cx.dispatch);
            self.click_node = None;
        }
    }

    pub(super) fn release(&mut self, cx: &mut Context<'_, '_>, top: Option<NodeId>) {
        self.send(cx, EventKind::Up, self.press_node);
        self.let_go(cx.dispatch);
        if let Some(node) = self
            .click_node
            .filter(|&node| cx.dispatch.nearest(top, EventKind::Click) == Some(node))
        {
            let click = *self.emit(cx, EventKind::Click, node);
            if self.button == Button::Left
                && !self.click_was_disabled
                && cx.dispatch.is_usable_button(node)
            {
                cx.dispatch.events.push(Event {
                    kind: EventKind::Activate,
                    ..click
                });
            }
        }
        let Some(dragged) = self.drag.set_node(cx.shared, None) else {
            return;
        };
        if let Some(node) = cx.dispatch.nearest(top, EventKind::Drop) {
            let related = cx.dispatch.scene.contains(dragged).then_some(dragged);
            self.emit(cx, EventKind::Drop, node).related = related;
        }
        if cx.dispatch.handles(dragged, EventKind::EndDrag) {
            let velocity = self.drag.velocity.at_release(cx.dispatch);
            self.emit(cx, EventKind::EndDrag, dragged).velocity = velocity;
        }
    }

    /// Ends all that the press does. The button may stay held.
    pub(super) fn cancel(&mut self, cx: &mut Context<'_, '_>) {
        self.long_press_node = None;
        self.cancel_parts(cx, true, true);
    }

    /// Cancels the parts whose nodes have been hidden, disabled or removed. A list goes on without its row.
    pub(super) fn cancel_lost(&mut self, cx: &mut Context<'_, '_>) {
        let is_lost = |node: Option<NodeId>, was_disabled: bool| {
            node.is_some_and(|node| {
                cx.dispatch.active(node).is_none() || !was_disabled && cx.dispatch.is_disabled(node)
            })
        };
        if is_lost(self.click_node, self.click_was_disabled) {
            self.click_node = None;
        }
        let press = is_lost(self.press_node, self.press_was_disabled);
        let drag = is_lost(self.drag.node(), false);
        if press {
            self.long_press_node = None;
        }
        self.cancel_parts(
            cx,
            press || drag && self.press_node == self.drag.node(),
            drag,
        );
    }

    /// Tells the pressed and the dragged node even if they are hidden or did not ask, as each would wait for good.
    fn cancel_parts(&mut self, cx: &mut Context<'_, '_>, press: bool, drag: bool) {
        let pressed = if press { self.press_node } else { None };
        let dragged = if drag {
            self.drag.cancel(cx.shared)
        } else {
            None
        };
        let ends = dragged.filter(|&node| {
            cx.dispatch
                .interactions
                .listens_for(node)
                .contains(EventKind::EndDrag)
        });
        for (kind, node) in [
            (EventKind::PointerCancel, pressed),
            (
                EventKind::PointerCancel,
                dragged.filter(|&node| Some(node) != pressed),
            ),
            (EventKind::EndDrag, ends),
        ] {
            if let Some(node) = node.filter(|&node| cx.dispatch.scene.contains(node)) {
                self.emit(cx, kind, node);
            }
        }
        if press {
            self.let_go(cx.dispatch);
            self.click_node = None;
        }
    }

    /// The node that this press counts toward the pressed state of.
    fn pressed_node(&self) -> Option<NodeId> {
        if self.button == Button::Left && !self.press_was_disabled {
            self.press_node
        } else {
            None
        }
    }

    /// Forgets the press node, and clears a selectable's pressed flag once no other pointer presses it.
    fn let_go(&mut self, dispatch: &mut Dispatch<'_>) {
        if let Some(record) = self
            .pressed_node()
            .and_then(|node| dispatch.mirror.touch(node))
        {
            record.presses = record.presses.saturating_sub(1);
            record
                .status
                .iter_mut()
                .for_each(|status| status.pressed &= record.presses > 0);
        }
        self.press_node = None;
    }

    /// Queues an event if the node handles it, and says whether it did.
    fn send(&self, cx: &mut Context<'_, '_>, kind: EventKind, node: Option<NodeId>) -> bool {
        let node = node.filter(|&node| cx.dispatch.handles(node, kind));
        if let Some(node) = node {
            self.emit(cx, kind, node);
        }
        node.is_some()
    }

    #[inline]
    fn emit<'a>(
        &self,
        cx: &'a mut Context<'_, '_>,
        kind: EventKind,
        node: NodeId,
    ) -> &'a mut Event {
        let press_position = self.anchor.pose.position(&cx.dispatch.view, node);
        let event = cx.cursor.emit(cx.dispatch, kind, node);
        event.button = Some(self.button);
        event.count = self.count;
        event.press_position = press_position.unwrap_or_default();
        event
    }
}
