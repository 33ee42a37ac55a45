//! The pointers that are present, and the input that each has queued.
//!
//! Most pointers in most frames only glide over the node that they hover already. So their places
//! are kept as columns, and a pointer's tracker is visited only when it has acted or its top hit
//! has changed.

use hitlane::{NodeId, Pointer};

use super::pose::{OFF_SCREEN, Pose, is_finite_point, is_point};
use super::sample::{Action, Backlog, Command, Sample, Span};
use super::table::Table;
use super::tracker::Tracker;
use crate::dispatch::Dispatch;
use crate::{Button, PointerId, Rules};

/// Whether a tracker has to be visited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    /// Its moves matter only if they change its top hit. They are stored in `points` alone, until
    /// `wake` copies the latest to the tracker.
    Gliding,
    /// It has had no input since it was last played.
    Still,
    /// It is played in the next frame.
    Busy,
}

/// A tracker, and its input for the next frame.
#[derive(Debug)]
pub(super) struct Slot {
    pub(super) tracker: Tracker,
    /// What it last did, and where.
    pub(super) latest: Sample,
    pub(super) earlier: Span,
    /// It has a press, held or queued, that has yet to pass its threshold.
    is_undecided: bool,
    /// Whether it is in `Roster::present`.
    listed: bool,
    /// Whether it is in `Roster::departed`.
    departed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    /// Slots never move and are reused, so that their buffers stay warm. The next five columns are
    /// indexed by slot too.
    pub(super) slots: Vec<Slot>,
    /// `None` for a free slot.
    ids: Vec<Option<PointerId>>,
    pub(super) modes: Vec<Mode>,
    /// The serial number of the input that made each latest sample.
    pub(super) serials: Vec<u64>,
    pub(super) points: Vec<[f32; 2]>,
    last_points: Vec<[f32; 2]>,
    /// The slots that are present, in order of arrival.
    pub(super) present: Vec<usize>,
    /// The slots that have left, but whose last press may yet be the first of a double click.
    departed: Vec<usize>,
    free: Vec<usize>,
    /// The present and departed slots.
    by_id: Table<PointerId, usize>,
    /// The slot that was last found. Hosts tend to report their pointers in one order, so the next
    /// is tried first.
    guess: usize,
    pub(super) backlog: Backlog,
    /// The serial number of the latest input, and of the last before this frame's.
    serial: u64,
    played_serial: u64,
    /// Some pointer may be on another display or be blocked, so bare points will not do for the
    /// batch.
    pub(super) has_full_places: bool,
    any_left: bool,
}

impl Roster {
    #[inline]
    pub(super) fn move_to(&mut self, rules: &Rules, serial: u64, id: PointerId, place: Pointer) {
        match self.find(id) {
            Some(index) if self.modes[index] == Mode::Gliding && is_finite_point(&place) => {
                self.points[index] = place.at;
                self.serials[index] = serial;
            }
            // This is the pointer's first input of the frame, so it needs no new sample.
            Some(index)
                if self.modes[index] == Mode::Still
                    && self.slots[index].listed
                    && is_finite_point(&place) =>
            {
                self.modes[index] = Mode::Busy;
                self.slots[index].latest.pose = Pose::Screen(place);
                self.points[index] = place.at;
                self.serials[index] = serial;
                self.serial = serial;
            }
            _ => self.act(rules, serial, id, Some(Pose::Screen(place)), Action::Move),
        }
    }

    /// Without a `pose`, the pointer acts where it is.
    pub(super) fn act(
        &mut self,
        rules: &Rules,
        serial: u64,
        id: PointerId,
        pose: Option<Pose>,
        action: Action,
    ) {
        let action = match (id, action) {
            (PointerId::Finger(_), Action::Press(_)) => Action::Press(Button::Left),
            (PointerId::Finger(_), Action::Release(_)) => Action::Release(Button::Left),
            (PointerId::Finger(_), Action::Scroll(_)) => Action::Move,
            _ => action,
        };
        let arrives = match id {
            PointerId::Finger(_) => matches!(action, Action::Press(_)),
            _ => pose.is_some(),
        };
        let Some(index) = self.find(id).or_else(|| arrives.then(|| self.admit(id))) else {
            return;
        };
        if arrives && !std::mem::replace(&mut self.slots[index].listed, true) {
            self.present.push(index);
        }
        if !self.slots[index].listed {
            return;
        }
        self.wake(index);
        self.serial = serial;
        let slot = &mut self.slots[index];
        let pose = pose.unwrap_or(slot.latest.pose);
        // A fingertip presses by its path, so all of its moves count.
        let keeps_path = matches!(id, PointerId::Tip(_)) || slot.is_undecided && rules.whole_drags;
        let is_waypoint =
            keeps_path && self.serials[index] > self.played_serial && slot.latest.pose != pose;
        if is_waypoint || !slot.latest.has_room_for(pose, action, rules.ordered_input) {
            let sample = std::mem::replace(&mut slot.latest, Sample::at(pose));
            self.backlog
                .push(&mut slot.earlier, sample, self.serials[index]);
        }
        if slot.latest.is_only_a_move() {
            self.serials[index] = serial;
        }
        slot.latest.add(pose, action);
        slot.is_undecided |= matches!(action, Action::Press(_));
        self.points[index] = pose.screen().at;
        self.has_full_places |= !is_point(&pose.screen());
    }

    /// A pointer has left its window, or its tracking is lost.
    pub(super) fn leave(&mut self, rules: &Rules, serial: u64, id: PointerId) {
        if matches!(id, PointerId::Finger(_)) {
            self.act(rules, serial, id, None, Action::Command(Command::Cancel));
        } else if self.find_present(id).is_some() {
            self.act(rules, serial, id, Some(Pose::NOWHERE), Action::Move);
        }
    }

    /// Captures a pointer from the start of the frame.
    pub(super) fn capture(&mut self, id: PointerId, node: Option<NodeId>) {
        if let Some(index) = self.find_present(id) {
            self.wake(index);
            self.slots[index].tracker.capture = node;
        }
    }

    pub(super) fn tracker(&self, id: PointerId) -> Option<&Tracker> {
        Some(&self.slots[*self.by_id.get(id)?].tracker)
    }

    /// A pointer's tracker, and its pose in the last frame, which a gliding tracker lacks.
    pub(super) fn posed(&self, id: PointerId) -> Option<(&Tracker, Pose)> {
        let index = *self.by_id.get(id)?;
        let tracker = &self.slots[index].tracker;
        Some(match self.modes[index] {
            Mode::Gliding => (tracker, Pose::Screen(self.last_points[index].into())),
            _ => (tracker, tracker.cursor.pose),
        })
    }

    pub(super) fn find_present(&mut self, id: PointerId) -> Option<usize> {
        self.find(id).filter(|&index| self.slots[index].listed)
    }

    /// Marks a slot to be played, and brings its tracker up to date if it was gliding.
    #[inline]
    pub(super) fn wake(&mut self, index: usize) {
        if std::mem::replace(&mut self.modes[index], Mode::Busy) == Mode::Gliding {
            let slot = &mut self.slots[index];
            slot.tracker.cursor.pose = Pose::Screen(Pointer::new(self.last_points[index]));
            slot.latest.pose = Pose::Screen(Pointer::new(self.points[index]));
        }
    }

    /// Wakes each pointer that is present and for which `wakes` returns true.
    pub(super) fn wake_each(&mut self, mut wakes: impl FnMut(&mut Tracker) -> bool) {
        for place in 0..self.present.len() {
            let index = self.present[place];
            if wakes(&mut self.slots[index].tracker) {
                self.wake(index);
            }
        }
    }

    /// Ends a slot's frame. A finger that `may_pinch` does not glide.
    #[inline]
    pub(super) fn finish(&mut self, index: usize, may_pinch: bool) {
        let slot = &mut self.slots[index];
        slot.latest.clear_actions();
        // A key may wake it again in this frame.
        self.last_points[index] = self.points[index];
        slot.listed = slot.tracker.finish();
        let needs = slot.tracker.needs();
        slot.is_undecided = needs.whole_path;
        let may_glide = !needs.moves && !may_pinch && is_finite_point(&slot.latest.pose.screen());
        self.modes[index] = match (slot.listed, needs.every_frame, may_glide) {
            (true, true, _) => Mode::Busy,
            (true, false, true) => Mode::Gliding,
            _ => Mode::Still,
        };
        if !slot.listed {
            slot.latest.pose = Pose::NOWHERE;
            self.points[index] = OFF_SCREEN.at;
            self.any_left = true;
            if !std::mem::replace(&mut slot.departed, true) {
                self.departed.push(index);
            }
        }
    }

    pub(super) fn end_frame(&mut self) {
        if std::mem::take(&mut self.any_left) {
            self.present.retain(|&index| self.slots[index].listed);
        }
        self.backlog.clear();
        self.last_points.copy_from_slice(&self.points);
        self.played_serial = self.serial;
    }

    pub(super) fn forget_departed(&mut self, dispatch: &Dispatch<'_>) {
        self.departed.retain(|&index| {
            let slot = &mut self.slots[index];
            slot.tracker.over_ui = false;
            slot.departed = !slot.listed && slot.tracker.may_double_click(dispatch);
            if !slot.listed && !slot.departed {
                self.by_id.remove(slot.tracker.cursor.id);
                self.ids[index] = None;
                self.free.push(index);
            }
            slot.departed
        });
    }

    #[inline]
    fn find(&mut self, id: PointerId) -> Option<usize> {
        let is_at = |&index: &usize| self.ids.get(index) == Some(&Some(id));
        self.guess = [self.guess + 1, self.guess]
            .into_iter()
            .find(is_at)
            .or_else(|| self.by_id.get(id).copied())?;
        Some(self.guess)
    }

    fn admit(&mut self, id: PointerId) -> usize {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot {
                tracker: Tracker::new(id),
                latest: Sample::at(Pose::NOWHERE),
                earlier: None,
                is_undecided: false,
                listed: false,
                departed: false,
            });
            self.ids.push(None);
            self.modes.push(Mode::Still);
            self.serials.push(0);
            self.points.push(OFF_SCREEN.at);
            self.last_points.push(OFF_SCREEN.at);
            self.slots.len() - 1
        });
        self.slots[index].tracker.reuse(id);
        self.ids[index] = Some(id);
        self.by_id.insert(id, index);
        index
    }
}
