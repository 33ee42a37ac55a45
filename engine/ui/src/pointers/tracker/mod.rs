//! One pointer: what it remembers from frame to frame, and how it takes each sample.

mod actions;
mod buttons;
mod fingertip;

use hitlane::NodeId;

use super::cursor::Cursor;
use super::drag::SharedDrags;
use super::echoes::Echoes;
use super::groups::Member;
use super::hover::Hover;
use super::pinch::Pinches;
use super::pose::Pose;
use super::press::{Context, Press};
use super::rest::Rest;
use super::sample::{Edge, Sample};
use super::target::{Dragged, Found, SolidTop, Target, Targets};
use super::tip::{Contact, Surfaces};
use super::wheel::Wheel;
use crate::dispatch::Dispatch;
use crate::vector::Vector;
use crate::{Button, PointerId};
use buttons::Buttons;

const LEFT: usize = Button::Left as usize;

/// What the pointers have in common.
#[derive(Debug, Default)]
pub(super) struct Shared {
    pub(super) targets: Targets,
    pub(super) drags: SharedDrags,
    pub(super) pinches: Pinches,
    pub(super) echoes: Echoes,
    surfaces: Surfaces,
}

/// One sample as it is played.
pub(super) struct Turn<'a, 'frame> {
    pub(super) dispatch: &'a mut Dispatch<'frame>,
    pub(super) shared: &'a mut Shared,
    /// The tracker, and the sample's serial number.
    pub(super) member: Member,
}

/// When a tracker has to be played, besides when it acts or its top hit changes.
pub(super) struct Needs {
    /// It has a timer running, or its target is not simply its top hit.
    pub(super) every_frame: bool,
    /// A move can do more than change what it hovers.
    pub(super) moves: bool,
    /// A press has yet to pass its threshold, so even a move that is undone within the frame counts.
    pub(super) whole_path: bool,
}

/// What a pointer that only hovers never needs.
#[derive(Debug, Default)]
struct Gestures {
    /// By [`Button`].
    presses: [Option<Press>; 3],
    wheel: Wheel,
    rest: Rest,
    /// Where a fingertip is, and what it has gone in through.
    tip: Option<Vector>,
    contact: Option<Contact>,
}

#[derive(Debug)]
pub(super) struct Tracker {
    pub(super) cursor: Cursor,
    pub(super) capture: Option<NodeId>,
    pub(super) hover: Hover,
    /// Whether its last sample had a valid pose, so that a delta can be taken from it.
    inside: bool,
    pub(super) over_ui: bool,
    held: Buttons,
    /// Its target is not simply its top hit, so it has to be looked for in each frame.
    is_special: bool,
    solid_top: SolidTop,
    /// A node listens for its moves.
    is_watched: bool,
    /// Boxed, so that the trackers of pointers that only hover lie close together.
    gestures: Box<Gestures>,
}

impl Tracker {
    pub(super) fn new(id: PointerId) -> Self {
        Self {
            cursor: Cursor::new(id),
            capture: None,
            hover: Hover::default(),
            inside: false,
            over_ui: false,
            held: Buttons::empty(),
            is_special: false,
            solid_top: SolidTop::default(),
            is_watched: false,
            gestures: Box::default(),
        }
    }

    /// Gives a tracker that has left to another pointer.
    pub(super) fn reuse(&mut self, id: PointerId) {
        debug_assert!(!self.is_holding());
        self.cursor = Cursor::new(id);
        *self.gestures = Gestures::default();
    }

    pub(super) fn is_finger(&self) -> bool {
        matches!(self.cursor.id, PointerId::Finger(_))
    }

    pub(super) fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    pub(super) fn may_double_click(&self, dispatch: &Dispatch<'_>) -> bool {
        self.gestures
            .presses
            .iter()
            .flatten()
            .any(|press| press.is_recent(dispatch))
    }

    /// Ends its frame, and returns whether it is still present.
    #[inline]
    pub(super) fn finish(&mut self) -> bool {
        let stays =
            self.is_holding() || !self.is_finger() && (self.inside || self.capture.is_some());
        self.inside &= stays;
        stays
    }

    /// What it needs of the next frame.
    #[inline]
    pub(super) fn needs(&self) -> Needs {
        let mut needs = Needs {
            every_frame: self.is_special || self.is_watched && self.gestures.rest.is_pending(),
            moves: self.capture.is_some() || self.is_watched,
            whole_path: false,
        };
        for press in self.held_presses() {
            needs.every_frame |= press.awaits_long_press();
            needs.moves |= press.drag_node().is_some();
            needs.whole_path |= press.awaits_long_press() || press.drag_node() != press.dragged();
        }
        needs
    }

    #[inline]
    fn held_presses(&self) -> impl Iterator<Item = &Press> {
        self.held
            .indices()
            .filter_map(|button| self.gestures.presses[button].as_ref())
    }

    fn dragged(&self) -> Dragged {
        let mut dragged = self.held_presses().map(Press::dragged);
        [(); 3].map(|()| dragged.next().flatten())
    }

    /// Runs `act` on each press that is held, of the buttons in `mask`.
    #[inline]
    fn each_press(
        &mut self,
        turn: &mut Turn<'_, '_>,
        mask: Buttons,
        mut act: impl FnMut(&mut Press, &mut Context<'_, '_>),
    ) {
        for button in (self.held & mask).indices() {
            if let Some(press) = &mut self.gestures.presses[button] {
                act(
                    press,
                    &mut Context {
                        dispatch: turn.dispatch,
                        shared: &mut turn.shared.drags,
                        cursor: &self.cursor,
                    },
                );
            }
        }
    }

    /// Cancels what it does to nodes that have been hidden or disabled.
    pub(super) fn cancel_lost(&mut self, turn: &mut Turn<'_, '_>) {
        self.cursor.previous = self.cursor.pose;
        self.each_press(turn, Buttons::all(), Press::cancel_lost);
    }

    /// Cancels a finger's press, and keeps the finger.
    pub(super) fn yield_to_pinch(&mut self, turn: &mut Turn<'_, '_>) {
        self.cursor.previous = self.cursor.pose;
        self.each_press(turn, Buttons::all(), Press::cancel);
        self.gestures.presses[LEFT] = None;
    }

    /// Sends the events of one sample.
    #[inline]
    pub(super) fn play(&mut self, turn: &mut Turn<'_, '_>, sample: &Sample, found: Found) {
        if matches!(self.cursor.id, PointerId::Tip(_)) {
            return self.play_tip(turn, sample);
        }
        let has_lifted =
            self.is_finger() && !self.is_holding() && sample.edges[LEFT] != Some(Edge::Press);
        if has_lifted {
            return;
        }
        let plain =
            turn.shared
                .targets
                .plain(turn.dispatch, self.cursor.id, found, &mut self.solid_top);
        self.is_special = plain.is_none();
        self.play_sample(turn, sample, |tracker, turn| {
            plain.unwrap_or_else(|| {
                turn.shared.targets.resolve(
                    turn.dispatch,
                    tracker.cursor.id,
                    &sample.pose,
                    found,
                    tracker.dragged(),
                )
            })
        });
    }

    /// `find` gives the sample's target, which depends on what the pointer is dragging.
    #[inline]
    fn play_sample(
        &mut self,
        turn: &mut Turn<'_, '_>,
        sample: &Sample,
        find: impl Fn(&Self, &mut Turn<'_, '_>) -> Target,
    ) {
        self.capture = self
            .capture
            .filter(|&node| turn.dispatch.active(node).is_some());
        let has_arrived = !self.inside;
        self.advance(sample.pose);
        let was_holding = self.is_holding();
        let only_moves = sample.is_only_a_move();
        if was_holding {
            self.each_press(turn, Buttons::all(), Press::update);
        }
        if !only_moves {
            self.begin_sample(turn, sample);
        }
        let mut target = find(self, turn);
        let hit = target.node;
        self.over_ui = self.capture.or(hit).is_some();
        if only_moves {
            let capture = self.capture;
            self.hover
                .follow(turn.dispatch, &self.cursor, capture.or(hit));
            self.each_press(turn, Buttons::all(), |press, cx| press.drag(cx, capture));
        } else if self.is_finger() {
            self.play_finger(turn, sample, target);
        } else {
            self.play_mouse(turn, sample, target);
        }

        if turn.dispatch.mirror.watches_hover && !self.is_finger() {
            target.node = if self.inside {
                self.capture.or(hit)
            } else {
                None
            };
            let has_moved = has_arrived || self.cursor.has_moved();
            let holding = was_holding || self.is_holding();
            self.is_watched =
                self.gestures
                    .rest
                    .follow(turn.dispatch, &self.cursor, target, has_moved, holding);
        }
    }

    #[inline]
    fn advance(&mut self, pose: Pose) {
        let inside = pose.is_valid();
        let continues = self.is_holding() || self.inside && !self.is_finger();
        let last = self.cursor.pose;
        if inside {
            self.cursor.pose = pose;
        }
        self.cursor.previous = if continues { last } else { self.cursor.pose };
        self.inside = inside;
    }
}
