//! Two fingers on one node. The two that landed first are its pair, and a third takes over when one
//! of them lifts.

use hitlane::{NodeId, Pointer};

use super::cursor::Cursor;
use super::groups::{Groups, Member};
use super::pose::{Pose, difference, distance};
use crate::dispatch::Dispatch;
use crate::{EventKind, PointerId};

#[derive(Clone, Copy, Debug)]
struct Finger {
    node: NodeId,
    id: PointerId,
    place: Pointer,
    /// Its index in `Pinches::pairs`.
    pair: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Pair {
    node: NodeId,
    trackers: [usize; 2],
    /// The second finger, which the events name.
    id: PointerId,
    display: u32,
    /// Where the fingers were when they became a pair, and where they are.
    start: [[f32; 2]; 2],
    now: [[f32; 2]; 2],
    /// What the last event reported.
    center: [f32; 2],
    rotation: f64,
    count: u32,
    /// A finger has passed the threshold.
    is_active: bool,
    /// A finger has lifted. The other's moves count until the frame ends, since both may lift in
    /// it.
    has_ended: bool,
    has_moved: bool,
    /// It is in `Pinches::changed`.
    listed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Pinches {
    groups: Groups<()>,
    /// By tracker: the fingers that are held on a node that handles `Pinch`.
    fingers: Vec<Option<Finger>>,
    pairs: Vec<Pair>,
    free: Vec<usize>,
    /// The pairs that have moved or ended in this frame.
    changed: Vec<usize>,
}

fn middle([a, b]: [[f32; 2]; 2]) -> [f32; 2] {
    [a[0].midpoint(b[0]), a[1].midpoint(b[1])]
}

fn degrees([a, b]: [[f32; 2]; 2]) -> f64 {
    let [x, y] = difference(b, a).map(f64::from);
    libm::atan2(y, x).to_degrees()
}

impl Pinches {
    #[inline]
    pub(super) fn has(&self, tracker: usize) -> bool {
        self.fingers.get(tracker).is_some_and(Option::is_some)
    }

    /// Whether a finger's pinch is under way. One that has ended lasts to the end of the frame.
    pub(super) fn is_pinching(&self, tracker: usize) -> bool {
        let pair = self
            .fingers
            .get(tracker)
            .and_then(|finger| finger.as_ref()?.pair);
        pair.is_some_and(|pair| self.pairs[pair].is_active)
    }

    pub(super) fn land(&mut self, node: NodeId, member: Member, cursor: &Cursor) {
        debug_assert!(!self.has(member.tracker));
        if member.tracker >= self.fingers.len() {
            self.fingers.resize(member.tracker + 1, None);
        }
        self.fingers[member.tracker] = Some(Finger {
            node,
            id: cursor.id,
            place: cursor.pose.screen(),
            pair: None,
        });
        self.groups.join(node, member);
        self.pair_up(node);
    }

    /// Takes in a finger's place. If that begins a pinch, returns the two trackers.
    pub(super) fn follow(
        &mut self,
        dispatch: &Dispatch<'_>,
        tracker: usize,
        place: Pointer,
    ) -> Option<[usize; 2]> {
        let finger = self.fingers.get_mut(tracker)?.as_mut()?;
        if std::mem::replace(&mut finger.place, place).at == place.at {
            return None;
        }
        let index = finger.pair?;
        let pair = &mut self.pairs[index];
        let side = usize::from(pair.trackers[1] == tracker);
        pair.now[side] = place.at;
        let begins = !pair.is_active
            && !pair.has_ended
            && distance(pair.start[side], place.at) >= dispatch.settings.threshold(finger.id)
            && dispatch.handles(pair.node, EventKind::Pinch);
        pair.is_active |= begins;
        pair.has_moved |= pair.is_active;
        let trackers = pair.trackers;
        self.list(index);
        begins.then_some(trackers)
    }

    pub(super) fn lift(&mut self, tracker: usize) {
        let Some(finger) = self.fingers.get_mut(tracker).and_then(Option::take) else {
            return;
        };
        self.groups.leave(finger.node, tracker);
        if let Some(index) = finger.pair {
            self.end(index);
        }
        self.pair_up(finger.node);
    }

    /// Sends one event for each pinch that has moved in this frame.
    pub(super) fn end_frame(&mut self, dispatch: &mut Dispatch<'_>) {
        for index in self.changed.drain(..) {
            let pair = &mut self.pairs[index];
            pair.listed = false;
            if std::mem::take(&mut pair.has_moved) && dispatch.handles(pair.node, EventKind::Pinch)
            {
                pair.report(dispatch);
            }
            if pair.has_ended {
                for tracker in pair.trackers {
                    if let Some(finger) = &mut self.fingers[tracker] {
                        finger.pair.take_if(|pair| *pair == index);
                    }
                }
                self.free.push(index);
            }
        }
    }

    /// Makes a node's first two fingers its pair, unless they are that already.
    fn pair_up(&mut self, node: NodeId) {
        let earliest = self.groups.get(node).and_then(|group| group.earliest);
        let Some(trackers) = earliest.and_then(|it| Some([it, self.groups.later(it)?])) else {
            return;
        };
        let [Some(first), Some(second)] = trackers.map(|tracker| self.fingers[tracker]) else {
            return;
        };
        if first.pair.is_some() && first.pair == second.pair {
            return;
        }
        let start = [first.place.at, second.place.at];
        let pair = Pair {
            node,
            trackers,
            id: second.id,
            display: second.place.display,
            start,
            now: start,
            center: middle(start),
            rotation: 0.0,
            count: 0,
            is_active: false,
            has_ended: false,
            has_moved: false,
            listed: false,
        };
        let index = self.free.pop().unwrap_or(self.pairs.len());
        match self.pairs.get_mut(index) {
            Some(slot) => *slot = pair,
            None => self.pairs.push(pair),
        }
        for tracker in trackers {
            if let Some(old) = self.fingers[tracker]
                .as_mut()
                .and_then(|finger| finger.pair.replace(index))
            {
                self.end(old);
            }
        }
    }

    fn end(&mut self, index: usize) {
        self.pairs[index].has_ended = true;
        self.list(index);
    }

    fn list(&mut self, index: usize) {
        if !std::mem::replace(&mut self.pairs[index].listed, true) {
            self.changed.push(index);
        }
    }
}

impl Pair {
    fn report(&mut self, dispatch: &mut Dispatch<'_>) {
        // Unwrap the angle, so that it goes on past a whole turn.
        let turned = degrees(self.now) - degrees(self.start);
        self.rotation = turned + 360.0 * libm::round((self.rotation - turned) / 360.0);
        self.count = self.count.saturating_add(1);
        let pose = |at| Pose::Screen(Pointer::new(at).with_display(self.display));
        let cursor = Cursor {
            pose: pose(middle(self.now)),
            previous: pose(self.center),
            ..Cursor::new(self.id)
        };
        self.center = middle(self.now);
        // Fingers in one place count as a pixel apart, so that the scale is never 0 or infinite.
        let span = |[a, b]: [[f32; 2]; 2]| distance(a, b).max(1.0);
        let event = cursor.emit(dispatch, EventKind::Pinch, self.node);
        event.press_position = middle(self.start);
        event.scale = (span(self.now) / span(self.start)) as f32;
        event.rotation = self.rotation as f32;
        event.count = self.count;
    }
}
