//! The pointers that are present. They are hit-tested in one batch, and then played in order of arrival.
//!
//! Most pointers in most frames only glide over the node that they hover already. So their places and top hits are
//! kept as columns, and a pointer's tracker is visited only when it has acted or its top hit has changed.

mod hover;
mod press;
mod sample;
mod tracker;

use hitlane::{NodeId, Pointer, Query, View};

use crate::PointerId;
use crate::dispatch::Dispatch;
pub(crate) use sample::Action;
use sample::{Backlog, NOWHERE, is_finite_point, is_point};
use tracker::Tracker;

/// Whether a tracker has to be visited.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    /// Its moves matter only if they change its top hit. They go to `points`, and the tracker falls behind.
    Gliding,
    /// It has had no input since it was last played.
    Still,
    /// It has.
    Busy,
}

#[derive(Debug, Default)]
pub(crate) struct Pointers {
    /// Trackers never move and are reused, so that their buffers stay warm. The next five columns go with them.
    trackers: Vec<Tracker>,
    modes: Vec<Mode>,
    points: Vec<[f32; 2]>,
    last_points: Vec<[f32; 2]>,
    tops: Vec<Option<NodeId>>,
    last_tops: Vec<Option<NodeId>>,
    /// The trackers that are present, in order of arrival.
    present: Vec<usize>,
    /// Those of them that have to be played in this frame.
    due: Vec<usize>,
    /// The trackers that have left, but whose last press may yet be the first of a double click.
    departed: Vec<usize>,
    free: Vec<usize>,
    /// The present and departed trackers, sorted by id.
    by_id: Vec<(PointerId, usize)>,
    /// Where in `by_id` to look first: hosts tend to report their pointers in one order.
    guess: usize,
    backlog: Backlog,
    /// Some place may be more than a point on display 0, so the batch has to be made of `places`.
    needs_places: bool,
    places: Vec<Pointer>,
    /// The mirror's at the last frame.
    tree_version: u64,
}

impl Pointers {
    #[inline]
    pub(crate) fn move_to(&mut self, id: PointerId, place: Pointer) {
        match self.find(id) {
            Some(index) if self.modes[index] == Mode::Gliding && is_finite_point(&place) => {
                self.points[index] = place.at
            }
            _ => self.act(id, Some(place), Action::Move),
        }
    }

    /// Without a `place`, the pointer acts where it is.
    pub(crate) fn act(&mut self, id: PointerId, place: Option<Pointer>, action: Action) {
        let arrives = match id {
            PointerId::Mouse(_) => place.is_some(),
            PointerId::Finger(_) => matches!(action, Action::Press(_)),
        };
        let Some(index) = self.find(id).or_else(|| arrives.then(|| self.admit(id))) else {
            return;
        };
        if arrives && !std::mem::replace(&mut self.trackers[index].listed, true) {
            self.present.push(index);
        }
        if self.trackers[index].listed {
            self.wake(index);
            let tracker = &mut self.trackers[index];
            tracker.record(&mut self.backlog, place, action);
            self.points[index] = tracker.latest.place.at;
            self.needs_places |= place.is_some_and(|place| !is_point(&place));
        }
    }

    pub(crate) fn capture(&mut self, id: PointerId, node: Option<NodeId>) {
        if let Some(index) = self.find(id).filter(|&index| self.trackers[index].listed) {
            self.wake(index);
            self.trackers[index].capture = node;
        }
    }

    pub(crate) fn frame(&mut self, dispatch: &mut Dispatch<'_>, query: &mut Query) {
        self.forget_departed(dispatch);
        self.hit_test(query, &dispatch.view);

        let tree_version = dispatch.mirror.tree_version;
        let tree_changed = std::mem::replace(&mut self.tree_version, tree_version) != tree_version;
        self.find_due(tree_changed);
        let mut any_left = false;
        for place in 0..self.due.len() {
            any_left |= !self.play(dispatch, self.due[place], tree_changed);
        }
        if any_left {
            self.present.retain(|&index| self.trackers[index].listed);
        }

        self.backlog.clear();
        self.tops.truncate(self.trackers.len());
        std::mem::swap(&mut self.tops, &mut self.last_tops);
        self.last_points.copy_from_slice(&self.points);
    }

    pub(crate) fn hovered(&self, id: PointerId) -> Option<NodeId> {
        self.trackers[self.by_id[self.search(id).ok()?].1]
            .hover
            .innermost()
    }

    pub(crate) fn is_over_ui(&self, id: PointerId) -> bool {
        self.search(id)
            .is_ok_and(|place| self.trackers[self.by_id[place].1].over_ui)
    }

    /// Fills `tops` for each tracker's latest sample, and after those for the backlog.
    fn hit_test(&mut self, query: &mut Query, view: &View<'_>) {
        if self.needs_places {
            let latest = self
                .trackers
                .iter()
                .zip(&self.points)
                .map(|(tracker, &at)| {
                    let mut place = tracker.latest.place;
                    place.at = at;
                    place
                });
            self.places.clear();
            self.places.extend(latest.chain(self.backlog.places()));
            self.needs_places = !self.places.iter().all(is_point);
            query.top_ids(view, &self.places, &mut self.tops);
        } else {
            // Bare points are the faster form of batch.
            self.points
                .extend(self.backlog.places().map(|place| place.at));
            query.top_ids(view, &self.points, &mut self.tops);
            self.points.truncate(self.trackers.len());
        }
    }

    /// Without a branch, since which pointers cross an edge cannot be predicted.
    fn find_due(&mut self, tree_changed: bool) {
        self.due.resize(self.present.len(), 0);
        let mut count = 0;
        for &index in &self.present {
            self.due[count] = index;
            let changed = self.tops[index].map_or(0, NodeId::to_bits)
                != self.last_tops[index].map_or(0, NodeId::to_bits);
            count += usize::from(tree_changed | changed | (self.modes[index] == Mode::Busy));
        }
        self.due.truncate(count);
    }

    /// Returns whether the pointer is still present.
    fn play(&mut self, dispatch: &mut Dispatch<'_>, index: usize, tree_changed: bool) -> bool {
        self.wake(index);
        let backlog_tops = &self.tops[self.trackers.len()..];
        let tracker = &mut self.trackers[index];
        tracker.hover.stale |= tree_changed;
        tracker.play(dispatch, &self.backlog, backlog_tops, self.tops[index]);
        self.modes[index] = if tracker.may_glide() {
            Mode::Gliding
        } else {
            Mode::Still
        };
        if !tracker.listed {
            (tracker.latest.place, self.points[index]) = (NOWHERE, NOWHERE.at);
            if !std::mem::replace(&mut tracker.departed, true) {
                self.departed.push(index);
            }
        }
        tracker.listed
    }

    #[inline]
    fn wake(&mut self, index: usize) {
        if std::mem::replace(&mut self.modes[index], Mode::Busy) == Mode::Gliding {
            self.trackers[index].catch_up(self.last_points[index], self.points[index]);
        }
    }

    fn search(&self, id: PointerId) -> Result<usize, usize> {
        self.by_id.binary_search_by_key(&id, |&(id, _)| id)
    }

    #[inline]
    fn find(&mut self, id: PointerId) -> Option<usize> {
        let is_at = |place: &usize| {
            self.by_id
                .get(*place)
                .is_some_and(|&(other, _)| other == id)
        };
        let place = [self.guess + 1, self.guess]
            .into_iter()
            .find(is_at)
            .or_else(|| self.search(id).ok())?;
        self.guess = place;
        Some(self.by_id[place].1)
    }

    fn admit(&mut self, id: PointerId) -> usize {
        let index = self.free.pop().unwrap_or_else(|| {
            self.trackers.push(Tracker::new(id));
            self.modes.push(Mode::Still);
            self.points.push(NOWHERE.at);
            self.last_points.push(NOWHERE.at);
            self.last_tops.push(None);
            self.trackers.len() - 1
        });
        self.trackers[index].reuse(id);
        let (Ok(place) | Err(place)) = self.search(id);
        self.by_id.insert(place, (id, index));
        index
    }

    fn forget_departed(&mut self, dispatch: &Dispatch<'_>) {
        let free_before = self.free.len();
        self.departed.retain(|&index| {
            let tracker = &mut self.trackers[index];
            tracker.over_ui = false;
            tracker.departed = !tracker.listed && tracker.may_double_click(dispatch);
            if !tracker.listed && !tracker.departed {
                self.free.push(index);
            }
            tracker.departed
        });
        if self.free.len() > free_before {
            self.by_id
                .retain(|&(_, index)| self.trackers[index].listed || self.trackers[index].departed);
        }
    }
}
