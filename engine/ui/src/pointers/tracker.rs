//! One mouse or finger, and the order in which its events are sent.

use hitlane::{NodeId, Pointer};

use super::hover::Hover;
use super::press::Press;
use super::sample::{Action, Backlog, Edge, NOWHERE, Sample, Span, is_finite_point};
use crate::dispatch::Dispatch;
use crate::{Button, Event, EventKind, PointerId};

const LEFT: usize = Button::Left as usize;

/// A pointer at one sample: what its events have in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    id: PointerId,
    /// The latest place that was finite.
    pub(super) place: Pointer,
    pub(super) delta: [f32; 2],
}

impl Cursor {
    #[inline]
    pub(super) fn event(&self, dispatch: &Dispatch<'_>, kind: EventKind, node: NodeId) -> Event {
        Event {
            pointer: Some(self.id),
            display: self.place.display,
            position: self.place.at,
            delta: self.delta,
            local: dispatch.view.local_point(node, self.place),
            ..Event::new(kind, node)
        }
    }
}

#[derive(Debug)]
pub(super) struct Tracker {
    cursor: Cursor,
    /// What it last did in this frame, and where; [`NOWHERE`] outside the window.
    pub(super) latest: Sample,
    earlier: Span,
    pub(super) capture: Option<NodeId>,
    pub(super) hover: Hover,
    /// Whether `cursor` was in the window at the last sample, so that a delta can be taken from it.
    inside: bool,
    pub(super) over_ui: bool,
    /// Whether it is in `Pointers::present`.
    pub(super) listed: bool,
    /// Whether it is in `Pointers::departed`.
    pub(super) departed: bool,
    /// Whether any of `presses` is held.
    holding: bool,
    /// By [`Button`]. Boxed, so that the trackers of pointers that only hover lie close together.
    presses: Box<[Press; 3]>,
}

impl Tracker {
    pub(super) fn new(id: PointerId) -> Self {
        Self {
            cursor: Cursor {
                id,
                place: Pointer::new([0.0; 2]),
                delta: [0.0; 2],
            },
            latest: Sample::at(NOWHERE),
            earlier: None,
            capture: None,
            hover: Hover::default(),
            inside: false,
            over_ui: false,
            listed: false,
            departed: false,
            holding: false,
            presses: Box::new([Button::Left, Button::Right, Button::Middle].map(Press::new)),
        }
    }

    /// Gives a tracker that has left to another pointer.
    pub(super) fn reuse(&mut self, id: PointerId) {
        self.cursor = Cursor {
            id,
            place: Pointer::new([0.0; 2]),
            delta: [0.0; 2],
        };
        self.presses.iter_mut().for_each(Press::forget);
    }

    pub(super) fn may_double_click(&self, dispatch: &Dispatch<'_>) -> bool {
        self.presses.iter().any(|press| press.is_recent(dispatch))
    }

    /// Whether a move can do nothing but change what it hovers.
    #[inline]
    pub(super) fn may_glide(&self) -> bool {
        let may_drag = self.holding && self.presses.iter().any(Press::has_drag_node);
        self.listed && self.capture.is_none() && !may_drag && is_finite_point(&self.latest.place)
    }

    /// Takes in where it had glided by the last frame, and by now.
    #[inline]
    pub(super) fn catch_up(&mut self, then: [f32; 2], now: [f32; 2]) {
        (self.cursor.place.at, self.latest.place.at) = (then, now);
    }

    pub(super) fn record(&mut self, backlog: &mut Backlog, place: Option<Pointer>, action: Action) {
        let action = match (self.cursor.id, action) {
            (PointerId::Finger(_), Action::Press(_)) => Action::Press(Button::Left),
            (PointerId::Finger(_), Action::Release(_)) => Action::Release(Button::Left),
            (PointerId::Finger(_), Action::Scroll(_)) => Action::Move,
            (PointerId::Finger(_), Action::Leave) => Action::Cancel,
            _ => action,
        };
        let place = place.unwrap_or(if action == Action::Leave {
            NOWHERE
        } else {
            self.latest.place
        });
        if !self.latest.has_room_for(place, action) {
            backlog.push(
                &mut self.earlier,
                std::mem::replace(&mut self.latest, Sample::at(place)),
            );
        }
        self.latest.add(place, action);
    }

    /// Sends the events of this frame's samples, and clears `listed` if the pointer has gone.
    #[inline]
    pub(super) fn play(
        &mut self,
        dispatch: &mut Dispatch<'_>,
        backlog: &Backlog,
        backlog_hits: &[Option<NodeId>],
        latest_hit: Option<NodeId>,
    ) {
        self.capture = self.capture.filter(|&node| dispatch.active(node).is_some());
        for (index, sample) in backlog.of(self.earlier.take()) {
            self.play_sample(dispatch, sample, backlog_hits[index]);
        }
        let latest = self.latest;
        self.latest = Sample::at(latest.place);
        self.play_sample(dispatch, &latest, latest_hit);

        self.listed = self.holding || self.is_mouse() && (self.inside || self.capture.is_some());
        self.inside &= self.listed;
    }

    fn is_mouse(&self) -> bool {
        matches!(self.cursor.id, PointerId::Mouse(_))
    }

    #[inline]
    fn play_sample(&mut self, dispatch: &mut Dispatch<'_>, sample: &Sample, hit: Option<NodeId>) {
        let has_lifted =
            !self.is_mouse() && !self.holding && sample.edges[LEFT] != Some(Edge::Press);
        if has_lifted {
            return;
        }
        self.advance(sample.place);
        self.over_ui = self.capture.or(hit).is_some();
        if !self.holding && sample.is_only_a_move() {
            self.hover
                .follow(dispatch, &self.cursor, self.capture.or(hit));
        } else if self.is_mouse() {
            self.play_mouse(dispatch, sample, hit);
        } else {
            self.play_finger(dispatch, sample, hit);
        }
    }

    #[inline]
    fn advance(&mut self, place: Pointer) {
        let ([x, y], [last_x, last_y]) = (place.at, self.cursor.place.at);
        let inside = x.is_finite() && y.is_finite();
        let continues = inside && (self.holding || self.inside && self.is_mouse());
        self.cursor.delta = if continues {
            [x - last_x, y - last_y]
        } else {
            [0.0; 2]
        };
        if inside {
            self.cursor.place = place;
        }
        self.inside = inside;
    }

    fn play_mouse(&mut self, dispatch: &mut Dispatch<'_>, sample: &Sample, hit: Option<NodeId>) {
        if sample.cancel {
            self.cancel(dispatch);
        }
        for (button, edge) in sample.edges.into_iter().enumerate() {
            match edge {
                Some(Edge::Press) => {
                    self.presses[button].prepare(dispatch, &self.cursor, self.capture.or(hit));
                    self.press(dispatch, button, hit);
                }
                Some(Edge::Release) => self.release(dispatch, button, hit),
                None => {}
            }
            if button == LEFT {
                self.hover
                    .follow(dispatch, &self.cursor, self.capture.or(hit));
            }
            self.presses[button].drag(dispatch, &self.cursor, self.capture);
        }
        // Letting go of the right or middle button may have ended a capture.
        self.hover
            .follow(dispatch, &self.cursor, self.capture.or(hit));
        if sample.scroll != [0.0; 2]
            && let Some(node) = dispatch.nearest(self.capture.or(hit), EventKind::Scroll)
        {
            dispatch.events.push(Event {
                delta: sample.scroll,
                ..self.cursor.event(dispatch, EventKind::Scroll, node)
            });
        }
    }

    fn play_finger(&mut self, dispatch: &mut Dispatch<'_>, sample: &Sample, hit: Option<NodeId>) {
        let top = self.capture.or(hit);
        match sample.edges[LEFT] {
            _ if sample.cancel => self.cancel(dispatch),
            Some(Edge::Release) => self.release(dispatch, LEFT, hit),
            Some(Edge::Press) => {
                self.presses[LEFT].prepare(dispatch, &self.cursor, top);
                self.hover.follow(dispatch, &self.cursor, top);
                self.press(dispatch, LEFT, hit);
            }
            None => {}
        }
        self.hover
            .follow(dispatch, &self.cursor, top.filter(|_| self.holding));
        self.presses[LEFT].drag(dispatch, &self.cursor, self.capture);
    }

    fn press(&mut self, dispatch: &mut Dispatch<'_>, button: usize, hit: Option<NodeId>) {
        self.presses[button].press(dispatch, &self.cursor, self.capture.or(hit));
        self.holding = true;
    }

    fn release(&mut self, dispatch: &mut Dispatch<'_>, button: usize, hit: Option<NodeId>) {
        self.presses[button].release(dispatch, &self.cursor, self.capture.or(hit));
        self.holding = self.presses.iter().any(Press::is_held);
        self.capture = self.capture.filter(|_| self.holding);
    }

    fn cancel(&mut self, dispatch: &mut Dispatch<'_>) {
        self.presses
            .iter_mut()
            .for_each(|press| press.cancel(dispatch, &self.cursor));
        (self.holding, self.capture) = (false, None);
    }
}
