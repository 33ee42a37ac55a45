//! How a tracker takes one sample, and the order of its events.

use super::pose::Pose;
use super::press::Press;
use super::sample::{Command, Edge, Sample};
use super::target::{Found, Target};
use super::tracker::Tracker;
use super::turn::Turn;
use super::wheel::Wheel;
use crate::{Button, Buttons, EventKind, PointerId};

impl Tracker {
    /// Sends the events of a sample of any pointer but a fingertip.
    #[inline]
    pub(super) fn play(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample, found: Found) {
        if self.is_finger() && !self.is_holding() && sample.edges[0] != Some(Edge::Press) {
            return;
        }
        let (id, solid) = (self.cursor.id, &mut self.solid_top);
        match found {
            Found::Top(top) if turn.shared.targets.is_plain(turn.dispatch, id, top, solid) => {
                if std::mem::take(&mut self.is_special) {
                    self.cursor.host = None;
                    self.gestures.host_hit = None;
                }
                self.play_sample(turn, sample, |_, _| Target::of(top));
            }
            _ => self.play_special(turn, sample, found),
        }
    }

    /// The same where the target is not simply the top hit.
    #[inline(never)]
    fn play_special(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample, found: Found) {
        let id = self.cursor.id;
        let find = |tracker: &Self, turn: &mut Turn<'_, '_>| {
            let targets = &turn.shared.targets;
            targets.resolve(turn.dispatch, id, &sample.pose, found, tracker.dragged())
        };
        self.is_special = true;
        self.cursor.host = None;
        self.gestures.host_hit = None;
        if turn.shared.targets.has_host_hits(id) {
            let target = find(self, turn);
            self.cursor.host = target.node.zip(target.host_point);
            self.gestures.host_hit = target.host_point.map(|point| (target.distance, point));
        }
        self.play_sample(turn, sample, find);
    }

    /// `find` gives the sample's target, which depends on what the pointer is dragging.
    #[inline]
    pub(super) fn play_sample(
        &mut self,
        turn: &mut Turn<'_, '_>,
        sample: &Sample,
        find: impl Fn(&Self, &mut Turn<'_, '_>) -> Target,
    ) {
        self.capture = self
            .capture
            .filter(|&node| turn.dispatch.active(node).is_some());
        let (was_inside, was_holding) = (self.inside, self.is_holding());
        self.advance(sample.pose);
        let has_moved = !was_inside || self.cursor.has_moved();
        let inside = self.inside;
        self.is_parked &= !has_moved;
        self.each_press(Buttons::ALL, |press, cursor| {
            press.update(turn, cursor, inside)
        });
        let only_moves = sample.is_only_a_move();
        if !only_moves {
            self.begin_sample(turn, sample);
        }
        let mut target = find(self, turn);
        self.top = target.node;
        self.over_ui = self.capture.or(target.node).is_some();
        if only_moves {
            self.follow_hover(turn, target);
            self.drag(turn, Buttons::ALL);
        } else if self.is_finger() {
            self.play_finger(turn, sample, target);
        } else {
            self.play_mouse(turn, sample, target);
        }
        self.show(turn.dispatch);

        let listened = turn.dispatch.mirror.listened;
        let watches =
            listened.contains(EventKind::HoverMove) || listened.contains(EventKind::HoverRest);
        if watches && !self.is_finger() {
            target.node = self.capture.or(target.node).filter(|_| inside);
            let (rest, holding) = (
                &mut self.gestures.rest,
                was_holding || !self.held.is_empty(),
            );
            self.is_watched = rest.follow(turn.dispatch, &self.cursor, target, has_moved, holding);
        }
    }

    #[inline]
    fn advance(&mut self, pose: Pose) {
        let continues = self.is_holding() || self.inside && !self.is_finger();
        let last = self.cursor.pose;
        self.inside = pose.is_valid();
        if self.inside {
            self.cursor.pose = pose;
        }
        self.cursor.previous = if continues { last } else { self.cursor.pose };
    }

    /// All that may change what the pointer drags or has captured, and so its target.
    fn begin_sample(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample) {
        let is_released = |&button: &Button| sample.edges[button as usize] == Some(Edge::Release);
        let released = self.held.iter().filter(is_released).collect();
        if !turn.dispatch.settings.rules.whole_drags {
            self.each_press(released, |press, cursor| press.track_velocity(turn, cursor));
        } else if sample.command.is_some() {
            // A move that came before a cancel or a command is still part of the way.
            self.drag(turn, Buttons::ALL);
        } else {
            self.drag(turn, released);
        }
        match sample.command {
            Some(Command::Capture(node)) => {
                self.capture = node.filter(|&node| turn.dispatch.active(node).is_some())
            }
            Some(Command::HandDrag(node)) => {
                let dragging = self
                    .held
                    .iter()
                    .find(|&it| self.dragged()[it as usize].is_some());
                let button = dragging.or(self.held.iter().next()).into_iter().collect();
                self.each_press(button, |press, cursor| press.hand_drag(turn, cursor, node));
            }
            Some(Command::SuppressClick) => {
                self.each_press(Buttons::ALL, |press, _| press.suppress_click())
            }
            Some(Command::Cancel) | None => {}
        }
    }

    /// Any pointer that hovers.
    fn play_mouse(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample, target: Target) {
        if sample.command == Some(Command::Cancel) {
            self.cancel_all(turn);
        }
        for (&button, edge) in Button::ALL.iter().zip(sample.edges) {
            match edge {
                Some(Edge::Press) if !self.is_echo(turn) => self.press(turn, button, target),
                Some(Edge::Release) => self.release(turn, button, target),
                _ => {}
            }
            if button == Button::Left {
                self.follow_hover(turn, target);
            }
            self.finish_drag(turn, sample, button);
        }
        // Letting go of the right or middle button may have ended a capture.
        self.follow_hover(turn, target);
        if sample.scroll != [0.0; 2] {
            let wheel = &mut self.gestures.wheel;
            if self.capture.is_some() {
                *wheel = Wheel::default();
            }
            wheel.scroll(
                turn.dispatch,
                &self.cursor,
                self.capture.or(target.node),
                sample.scroll,
            );
        }
    }

    fn play_finger(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample, target: Target) {
        let cancels = sample.command == Some(Command::Cancel);
        if cancels || sample.edges[0].is_some() {
            turn.shared.pinches.lift(turn.member.tracker);
        }
        match sample.edges[0] {
            _ if cancels => self.cancel_all(turn),
            Some(Edge::Release) => self.release(turn, Button::Left, target),
            Some(Edge::Press) => {
                self.press(turn, Button::Left, target);
                let top = self.capture.or(target.node);
                if let Some(node) = turn.dispatch.nearest(top, EventKind::Pinch) {
                    turn.shared.pinches.land(node, turn.member, &self.cursor);
                }
            }
            None => {}
        }
        if self.is_holding() {
            self.follow_hover(turn, target);
            self.finish_drag(turn, sample, Button::Left);
        } else {
            self.hover.follow(turn.dispatch, &self.cursor, None);
            turn.shared
                .echoes
                .note_lift(turn.dispatch, self.cursor.pose.screen());
        }
    }

    #[inline]
    fn follow_hover(&mut self, turn: &mut Turn<'_, '_>, target: Target) {
        let top = self.capture.or(target.node);
        self.hover.follow(turn.dispatch, &self.cursor, top);
    }

    fn is_echo(&self, turn: &Turn<'_, '_>) -> bool {
        let (id, place) = (self.cursor.id, self.cursor.pose.screen());
        matches!(id, PointerId::Mouse(_)) && turn.shared.echoes.is_echo(turn.dispatch, place)
    }

    fn press(&mut self, turn: &mut Turn<'_, '_>, button: Button, mut target: Target) {
        // If the button is held already, its release was lost.
        self.cancel(turn, button);
        self.cursor.pressed_at = Some(self.cursor.pose.screen());
        target.node = self.capture.or(target.node);
        turn.dispatch.deselect_for_press(target.node);
        if self.is_finger() {
            self.follow_hover(turn, target);
        }
        let before = self.gestures.released[button as usize].take();
        let press = Press::begin(turn, &self.cursor, button, target, before);
        self.gestures.presses[button as usize] = Some(press);
        self.held = self.held.with(button);
    }

    #[inline]
    fn drag(&mut self, turn: &mut Turn<'_, '_>, buttons: Buttons) {
        let capture = self.capture;
        self.each_press(buttons, |press, cursor| press.drag(turn, cursor, capture));
    }

    /// Drags with a button, unless it has just been pressed or `begin_sample` has done so.
    fn finish_drag(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample, button: Button) {
        let is_done = sample.command.is_some() && turn.dispatch.settings.rules.whole_drags;
        if sample.edges[button as usize] != Some(Edge::Press) && !is_done {
            self.drag(turn, [button].into());
        }
    }

    fn take_press(&mut self, button: Button) -> Option<Press> {
        self.held.remove(button);
        self.gestures.presses[button as usize].take()
    }

    fn release(&mut self, turn: &mut Turn<'_, '_>, button: Button, target: Target) {
        if let Some(press) = self.take_press(button) {
            let top = self.capture.or(target.node);
            let released = press.release(turn, &self.cursor, top, self.capture.is_some());
            self.gestures.released[button as usize] = released;
            if self.is_finger() && turn.dispatch.settings.is_modern() {
                turn.shared.last_tap = released;
            }
        }
        if !self.is_holding() {
            self.capture = None;
        }
    }

    fn cancel(&mut self, turn: &mut Turn<'_, '_>, button: Button) {
        if let Some(mut press) = self.take_press(button) {
            press.cancel(turn, &self.cursor);
        }
    }

    fn cancel_all(&mut self, turn: &mut Turn<'_, '_>) {
        self.held
            .iter()
            .for_each(|button| self.cancel(turn, button));
        self.capture = None;
    }
}
