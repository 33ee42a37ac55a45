//! One mouse or finger, and the order in which its events are sent.

use hitlane::{NodeId, Pointer};

use super::hover::Hover;
use super::press::Press;
use super::sample::{Action, Deeds, Edge, NOWHERE, Samples};
use crate::dispatch::Dispatch;
use crate::{Button, Event, EventKind, PointerId};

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
    /// Where the latest input put it; [`NOWHERE`] outside the window.
    place: Pointer,
    /// Its first and last samples in this frame.
    samples: Option<(u32, u32)>,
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
            cursor: Cursor { id, place: Pointer::new([0.0; 2]), delta: [0.0; 2] },
            place: NOWHERE,
            samples: None,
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
        self.cursor = Cursor { id, place: Pointer::new([0.0; 2]), delta: [0.0; 2] };
        self.presses.iter_mut().for_each(Press::forget);
    }

    pub(super) fn may_double_click(&self, dispatch: &Dispatch<'_>) -> bool {
        self.presses.iter().any(|press| press.is_recent(dispatch))
    }

    #[inline]
    pub(super) fn record(&mut self, samples: &mut Samples, at: Option<Pointer>, action: Action) {
        let action = match (self.cursor.id, action) {
            (PointerId::Finger(_), Action::Press(_)) => Action::Press(Button::Left),
            (PointerId::Finger(_), Action::Release(_)) => Action::Release(Button::Left),
            (PointerId::Finger(_), Action::Scroll(_)) => Action::Move,
            (PointerId::Finger(_), Action::Leave) => Action::Cancel,
            _ => action,
        };
        self.place = at.unwrap_or(if action == Action::Leave { NOWHERE } else { self.place });
        let last = samples.add(self.samples.map(|(_, last)| last), self.place, action);
        self.samples = Some((self.samples.map_or(last, |(first, _)| first), last));
    }

    /// A pointer without input is hit-tested too, since the scene may have moved under it.
    #[inline]
    pub(super) fn sample_if_idle(&mut self, samples: &mut Samples) {
        if self.samples.is_none() {
            self.record(samples, None, Action::Move);
        }
    }

    /// Sends the events of this frame's samples, and clears `listed` if the pointer has gone.
    #[inline]
    pub(super) fn play(&mut self, dispatch: &mut Dispatch<'_>, samples: &Samples, tree_changed: bool) {
        self.hover.stale |= tree_changed;
        self.capture = self.capture.filter(|&node| dispatch.active(node).is_some());
        let is_mouse = matches!(self.cursor.id, PointerId::Mouse(_));
        let mut next = self.samples.take().map(|(first, _)| first);
        while let Some(index) = next.map(|index| index as usize) {
            let (deeds, hit) = (&samples.deeds[index], samples.tops[index]);
            next = samples.next[index];
            if !is_mouse && !self.holding && deeds.edges[0] != Some(Edge::Press) {
                continue;
            }
            self.advance(samples.places[index]);
            self.over_ui = self.capture.or(hit).is_some();
            if !self.holding && deeds.are_none() {
                self.hover.follow(dispatch, &self.cursor, self.capture.or(hit));
            } else if is_mouse {
                self.play_mouse(dispatch, deeds, hit);
            } else {
                self.play_finger(dispatch, deeds, hit);
            }
        }
        self.listed = self.holding || is_mouse && (self.inside || self.capture.is_some());
        self.inside &= self.listed;
    }

    #[inline]
    fn advance(&mut self, place: Pointer) {
        let ([x, y], [last_x, last_y]) = (place.at, self.cursor.place.at);
        let inside = x.is_finite() && y.is_finite();
        let continues = inside && (self.holding || self.inside && matches!(self.cursor.id, PointerId::Mouse(_)));
        self.cursor.delta = if continues { [x - last_x, y - last_y] } else { [0.0; 2] };
        if inside {
            self.cursor.place = place;
        }
        self.inside = inside;
    }

    fn play_mouse(&mut self, dispatch: &mut Dispatch<'_>, deeds: &Deeds, hit: Option<NodeId>) {
        if deeds.cancel {
            self.cancel(dispatch);
        }
        for (button, edge) in deeds.edges.into_iter().enumerate() {
            match edge {
                Some(Edge::Press) => {
                    self.presses[button].prepare(dispatch, &self.cursor, self.capture.or(hit));
                    self.press(dispatch, button, hit);
                }
                Some(Edge::Release) => self.release(dispatch, button, hit),
                None => {}
            }
            if button == Button::Left as usize {
                self.hover.follow(dispatch, &self.cursor, self.capture.or(hit));
            }
            self.presses[button].drag(dispatch, &self.cursor, self.capture);
        }
        // Letting go of the right or middle button may have ended a capture.
        self.hover.follow(dispatch, &self.cursor, self.capture.or(hit));
        if deeds.scroll != [0.0; 2]
            && let Some(node) = dispatch.nearest(self.capture.or(hit), EventKind::Scroll)
        {
            dispatch.events.push(Event { delta: deeds.scroll, ..self.cursor.event(dispatch, EventKind::Scroll, node) });
        }
    }

    fn play_finger(&mut self, dispatch: &mut Dispatch<'_>, deeds: &Deeds, hit: Option<NodeId>) {
        const LEFT: usize = Button::Left as usize;
        let top = self.capture.or(hit);
        match deeds.edges[LEFT] {
            _ if deeds.cancel => self.cancel(dispatch),
            Some(Edge::Release) => self.release(dispatch, LEFT, hit),
            Some(Edge::Press) => {
                self.presses[LEFT].prepare(dispatch, &self.cursor, top);
                self.hover.follow(dispatch, &self.cursor, top);
                self.press(dispatch, LEFT, hit);
            }
            None => {}
        }
        self.hover.follow(dispatch, &self.cursor, top.filter(|_| self.holding));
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
        self.presses.iter_mut().for_each(|press| press.cancel(dispatch, &self.cursor));
        (self.holding, self.capture) = (false, None);
    }
}
