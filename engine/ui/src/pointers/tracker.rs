//! What one pointer remembers from frame to frame.

use hitlane::NodeId;

use super::clicks::Released;
use super::cursor::Cursor;
use super::hover::Hover;
use super::press::Press;
use super::rest::Rest;
use super::target::{Dragged, SolidTop};
use super::tip::Contact;
use super::turn::Turn;
use super::wheel::Wheel;
use crate::dispatch::Dispatch;
use crate::vector::Vector;
use crate::{Buttons, PointerId};

/// When a tracker has to be played, besides when it acts or its top hit changes.
pub(super) struct Needs {
    /// It has a timer running, or its target is not simply its top hit.
    pub(super) every_frame: bool,
    /// A move can do more than change what it hovers.
    pub(super) moves: bool,
    /// Even a move that is undone within the frame counts.
    pub(super) whole_path: bool,
}

/// What a pointer that only hovers never needs.
#[derive(Debug, Default)]
pub(super) struct Gestures {
    /// By button: the press that is held, and the last that was released.
    pub(super) presses: [Option<Press>; 3],
    pub(super) released: [Option<Released>; 3],
    pub(super) wheel: Wheel,
    pub(super) rest: Rest,
    /// Where a fingertip is, and what it has gone in through.
    pub(super) tip: Option<Vector>,
    pub(super) contact: Option<Contact>,
    /// The distance and point of the host's hit that has taken the pointer.
    pub(super) host_hit: Option<(f32, [f32; 3])>,
}

#[derive(Debug)]
pub(super) struct Tracker {
    pub(super) cursor: Cursor,
    pub(super) capture: Option<NodeId>,
    pub(super) hover: Hover,
    /// Whether its last sample had a valid pose.
    pub(super) inside: bool,
    pub(super) over_ui: bool,
    /// The node that its last sample hit, whatever has captured it.
    pub(super) top: Option<NodeId>,
    /// The buttons that have a press, kept here so that a hovering pointer never reads `gestures`.
    pub(super) held: Buttons,
    /// Its target is not simply its top hit, so it has to be looked for in each frame.
    pub(super) is_special: bool,
    pub(super) solid_top: SolidTop,
    /// A node listens for its moves.
    pub(super) is_watched: bool,
    /// It has not moved since a key moved a selection.
    pub(super) is_parked: bool,
    /// Boxed, so that the trackers of pointers that only hover lie close together.
    pub(super) gestures: Box<Gestures>,
}

impl Tracker {
    pub(super) fn new(id: PointerId) -> Self {
        Self {
            cursor: Cursor::new(id),
            capture: None,
            hover: Hover::default(),
            inside: false,
            over_ui: false,
            top: None,
            held: Buttons::NONE,
            is_special: false,
            solid_top: SolidTop::default(),
            is_watched: false,
            is_parked: false,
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
        let mut released = self.gestures.released.iter().flatten();
        released.any(|it| {
            dispatch
                .clock
                .is_within(it.at, dispatch.settings.double_click_time)
        })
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
            moves: self.capture.is_some() || self.is_watched || self.is_parked,
            whole_path: false,
        };
        for press in self.presses() {
            needs.every_frame |= press.awaits_long_press();
            needs.moves |= press.is_undecided() || press.dragged().is_some();
            needs.whole_path |= press.is_undecided();
        }
        needs
    }

    #[inline]
    fn presses(&self) -> impl Iterator<Item = &Press> {
        self.held
            .iter()
            .filter_map(|button| self.gestures.presses[button as usize].as_ref())
    }

    pub(super) fn dragged(&self) -> Dragged {
        self.gestures
            .presses
            .each_ref()
            .map(|press| press.as_ref()?.dragged())
    }

    /// Runs `act` on the press of each of `buttons` that is held.
    #[inline]
    pub(super) fn each_press(
        &mut self,
        buttons: Buttons,
        mut act: impl FnMut(&mut Press, &Cursor),
    ) {
        for button in self.held.iter().filter(|&button| buttons.contains(button)) {
            if let Some(press) = &mut self.gestures.presses[button as usize] {
                act(press, &self.cursor);
            }
        }
    }

    /// Runs `act` on each press outside the pointer's own samples, as if it had stood still.
    pub(super) fn interrupt(
        &mut self,
        turn: &mut Turn<'_, '_>,
        act: impl Fn(&mut Press, &mut Turn<'_, '_>, &Cursor),
    ) {
        self.cursor.previous = self.cursor.pose;
        self.each_press(Buttons::ALL, |press, cursor| act(press, turn, cursor));
        self.show(turn.dispatch);
    }

    /// Brings up to date what it highlights and what it makes look pressed.
    #[inline(always)]
    pub(super) fn show(&mut self, dispatch: &mut Dispatch<'_>) {
        let mut dimmed = self.is_parked || !self.inside;
        for button in self.held.iter() {
            if let Some(press) = &mut self.gestures.presses[button as usize] {
                press.show(dispatch, &self.hover, self.inside);
                dimmed |= self.cursor.id.is_touch() && press.is_gesture();
            }
        }
        self.hover
            .dim(dispatch, dimmed && dispatch.settings.is_modern());
    }
}
