//! The samples in which a pointer does more than move, and the order of their events.

use super::{Buttons, LEFT, Tracker, Turn};
use crate::pointers::press::{Context, Press};
use crate::pointers::sample::{Command, Edge, Sample};
use crate::pointers::target::Target;
use crate::pointers::wheel::Wheel;
use crate::{Button, EventKind, PointerId};

impl Tracker {
    /// All that may change what the pointer drags or has captured, and so its target.
    pub(super) fn begin_sample(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample) {
        let capture = self.capture;
        let released = (0..3).filter(|&button| sample.edges[button] == Some(Edge::Release));
        let released = released.map(Buttons::only).collect();
        if turn.dispatch.settings.rules.whole_drags {
            // A move that came before a cancel or a command is still part of the way.
            let moved = if sample.command.is_some() {
                Buttons::all()
            } else {
                released
            };
            self.each_press(turn, moved, |press, cx| press.drag(cx, capture));
        } else {
            self.each_press(turn, released, |press, cx| press.track_velocity(cx));
        }
        match sample.command {
            Some(Command::Capture(node)) => {
                self.capture = node.filter(|&node| turn.dispatch.active(node).is_some())
            }
            Some(Command::HandDrag(node)) => {
                let dragging = self
                    .held
                    .indices()
                    .zip(self.dragged())
                    .find(|(_, dragged)| dragged.is_some());
                if let Some(button) = dragging
                    .map(|(button, _)| button)
                    .or(self.held.indices().next())
                {
                    self.each_press(turn, Buttons::only(button), |press, cx| {
                        press.hand_drag(cx, node)
                    });
                }
            }
            Some(Command::SuppressClick) => {
                self.each_press(turn, Buttons::all(), |press, _| press.suppress_click())
            }
            Some(Command::Cancel) | None => {}
        }
    }

    /// Any pointer that hovers.
    pub(super) fn play_mouse(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample, target: Target) {
        if sample.command == Some(Command::Cancel) {
            self.cancel_all(turn);
        }
        for (button, edge) in sample.edges.into_iter().enumerate() {
            match edge {
                Some(Edge::Press) if !self.is_echo(turn) => {
                    self.prepare(turn, button, target);
                    self.press(turn, button, target);
                }
                Some(Edge::Release) => self.release(turn, button, target),
                _ => {}
            }
            if button == LEFT {
                self.hover
                    .follow(turn.dispatch, &self.cursor, self.capture.or(target.node));
            }
            self.drag(turn, sample, button);
        }
        // Letting go of the right or middle button may have ended a capture.
        let top = self.capture.or(target.node);
        self.hover.follow(turn.dispatch, &self.cursor, top);
        if sample.scroll != [0.0; 2] {
            if self.capture.is_some() {
                self.gestures.wheel = Wheel::default();
            }
            self.gestures
                .wheel
                .scroll(turn.dispatch, &self.cursor, top, sample.scroll);
        }
    }

    pub(super) fn play_finger(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample, target: Target) {
        let top = self.capture.or(target.node);
        let cancels = sample.command == Some(Command::Cancel);
        if cancels || sample.edges[LEFT].is_some() {
            turn.shared.pinches.lift(turn.member.tracker);
        }
        match sample.edges[LEFT] {
            _ if cancels => self.cancel_all(turn),
            Some(Edge::Release) => self.release(turn, LEFT, target),
            Some(Edge::Press) => {
                self.prepare(turn, LEFT, target);
                self.hover.follow(turn.dispatch, &self.cursor, top);
                self.press(turn, LEFT, target);
                if let Some(node) = turn.dispatch.nearest(top, EventKind::Pinch) {
                    turn.shared.pinches.land(node, turn.member, &self.cursor);
                }
            }
            None => {}
        }
        if self.is_holding() {
            self.hover.follow(turn.dispatch, &self.cursor, top);
            self.drag(turn, sample, LEFT);
        } else {
            self.hover.follow(turn.dispatch, &self.cursor, None);
            turn.shared
                .echoes
                .note_lift(turn.dispatch, self.cursor.pose.screen());
        }
    }

    fn is_echo(&self, turn: &Turn<'_, '_>) -> bool {
        matches!(self.cursor.id, PointerId::Mouse(_))
            && turn
                .shared
                .echoes
                .is_echo(turn.dispatch, self.cursor.pose.screen())
    }

    /// What comes before a press: one whose release was lost ends, and a selection elsewhere is dropped.
    fn prepare(&mut self, turn: &mut Turn<'_, '_>, button: usize, target: Target) {
        self.cancel(turn, Buttons::only(button));
        Press::deselect(turn.dispatch, self.capture.or(target.node));
    }

    fn press(&mut self, turn: &mut Turn<'_, '_>, button: usize, mut target: Target) {
        target.node = self.capture.or(target.node);
        let cx = &mut Context {
            dispatch: turn.dispatch,
            shared: &mut turn.shared.drags,
            cursor: &self.cursor,
        };
        let slot = &mut self.gestures.presses[button];
        let press = Press::begin(cx, Button::ALL[button], target, slot.as_ref(), turn.member);
        slot.insert(press).join_shared_drag(cx, self.cursor.pose);
        self.held |= Buttons::only(button);
    }

    fn drag(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample, button: usize) {
        let capture = self.capture;
        let is_done = sample.command.is_some() && turn.dispatch.settings.rules.whole_drags;
        if sample.edges[button] != Some(Edge::Press) && !is_done {
            self.each_press(turn, Buttons::only(button), |press, cx| {
                press.drag(cx, capture)
            });
        }
    }

    fn release(&mut self, turn: &mut Turn<'_, '_>, button: usize, target: Target) {
        let top = self.capture.or(target.node);
        self.each_press(turn, Buttons::only(button), |press, cx| {
            press.release(cx, top)
        });
        self.held -= Buttons::only(button);
        if !self.is_holding() {
            self.capture = None;
        }
    }

    /// A cancelled press starts no double click.
    fn cancel(&mut self, turn: &mut Turn<'_, '_>, mask: Buttons) {
        self.each_press(turn, mask, Press::cancel);
        for button in (self.held & mask).indices() {
            self.gestures.presses[button] = None;
        }
        self.held -= mask;
    }

    fn cancel_all(&mut self, turn: &mut Turn<'_, '_>) {
        self.cancel(turn, Buttons::all());
        self.capture = None;
    }
}
