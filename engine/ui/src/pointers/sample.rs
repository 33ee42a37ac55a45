//! A pointer's input, cut into the places at which it has to be hit-tested.
//!
//! A pointer usually has one sample in a frame. It gets more when it acts in several places, or uses a button twice,
//! so that a slow frame loses no click and each lands where it was made.

use hitlane::{NodeId, Pointer, Query, View};

use crate::Button;

/// A place that hits nothing.
pub(super) const NOWHERE: Pointer = Pointer::new([f32::NAN; 2]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Move,
    Press(Button),
    Release(Button),
    Scroll([f32; 2]),
    Leave,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edge {
    Press,
    Release,
}

/// All that a pointer does in one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Deeds {
    /// By [`Button`].
    pub(super) edges: [Option<Edge>; 3],
    pub(super) scroll: [f32; 2],
    pub(super) cancel: bool,
}

impl Deeds {
    #[inline]
    pub(super) fn are_none(&self) -> bool {
        *self == Self::default()
    }

    fn have_room_for(&self, action: Action) -> bool {
        match action {
            Action::Press(button) | Action::Release(button) => !self.cancel && self.edges[button as usize].is_none(),
            Action::Move | Action::Scroll(_) | Action::Leave => !self.cancel,
            Action::Cancel => self.are_none(),
        }
    }

    fn add(&mut self, action: Action) {
        match action {
            Action::Press(button) => self.edges[button as usize] = Some(Edge::Press),
            Action::Release(button) => self.edges[button as usize] = Some(Edge::Release),
            Action::Scroll([x, y]) if x.is_finite() && y.is_finite() => {
                self.scroll = [self.scroll[0] + x, self.scroll[1] + y];
            }
            Action::Cancel => self.cancel = true,
            Action::Move | Action::Scroll(_) | Action::Leave => {}
        }
    }
}

/// The samples of all pointers in one frame, as columns.
#[derive(Debug, Default)]
pub(super) struct Samples {
    pub(super) places: Vec<Pointer>,
    pub(super) deeds: Vec<Deeds>,
    /// The same pointer's next sample.
    pub(super) next: Vec<Option<u32>>,
    pub(super) tops: Vec<Option<NodeId>>,
    points: Vec<[f32; 2]>,
}

impl Samples {
    pub(super) fn clear(&mut self) {
        self.places.clear();
        self.deeds.clear();
        self.next.clear();
    }

    /// Adds an action to the pointer's `last` sample or to a new one after it, and returns which.
    #[inline]
    pub(super) fn add(&mut self, last: Option<u32>, place: Pointer, action: Action) -> u32 {
        let fits = |&last: &u32| {
            let deeds = &self.deeds[last as usize];
            deeds.are_none() || (self.places[last as usize] == place && deeds.have_room_for(action))
        };
        let index = last.filter(fits).unwrap_or_else(|| {
            let new = self.places.len() as u32;
            self.places.push(place);
            self.deeds.push(Deeds::default());
            self.next.push(None);
            if let Some(last) = last {
                self.next[last as usize] = Some(new);
            }
            new
        });
        self.places[index as usize] = place;
        self.deeds[index as usize].add(action);
        index
    }

    pub(super) fn hit_test(&mut self, query: &mut Query, view: &View<'_>) {
        // Bare points are the faster form of batch.
        let bare = |place: &Pointer| place.display == 0 && place.blocked_at == f32::INFINITY;
        if self.places.iter().all(bare) {
            self.points.clear();
            self.points.extend(self.places.iter().map(|place| place.at));
            query.top_ids(view, &self.points, &mut self.tops);
        } else {
            query.top_ids(view, &self.places, &mut self.tops);
        }
    }
}
