//! A pointer's input, cut into the places at which it has to be hit-tested.
//!
//! A pointer usually has one sample in a frame. It gets more when it acts in several places, or uses a button twice,
//! so that a slow frame loses no click and each lands where it was made.

use hitlane::Pointer;

use crate::Button;

/// A place that hits nothing.
pub(super) const NOWHERE: Pointer = Pointer::new([f32::NAN; 2]);

/// Whether `at` says all there is to say about a place.
#[inline]
pub(super) fn is_point(place: &Pointer) -> bool {
    (place.display == 0) & (place.blocked_at == f32::INFINITY)
}

#[inline]
pub(super) fn is_finite_point(place: &Pointer) -> bool {
    is_point(place) & place.at[0].is_finite() & place.at[1].is_finite()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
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
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) place: Pointer,
    /// By [`Button`].
    pub(super) edges: [Option<Edge>; 3],
    pub(super) scroll: [f32; 2],
    pub(super) cancel: bool,
}

impl Sample {
    pub(super) const fn at(place: Pointer) -> Self {
        Self {
            place,
            edges: [None; 3],
            scroll: [0.0; 2],
            cancel: false,
        }
    }

    #[inline]
    pub(super) fn is_only_a_move(&self) -> bool {
        matches!(
            self,
            Self {
                edges: [None, None, None],
                scroll: [0.0, 0.0],
                cancel: false,
                ..
            }
        )
    }

    pub(super) fn has_room_for(&self, place: Pointer, action: Action) -> bool {
        let joins = match action {
            Action::Press(button) | Action::Release(button) => {
                self.edges[button as usize].is_none()
            }
            Action::Move | Action::Scroll(_) | Action::Leave => true,
            Action::Cancel => false,
        };
        self.is_only_a_move() || joins && !self.cancel && self.place == place
    }

    pub(super) fn add(&mut self, place: Pointer, action: Action) {
        self.place = place;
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

/// The first and last of one pointer's samples in a [`Backlog`].
pub(super) type Span = Option<(u32, u32)>;

/// The samples of this frame that are not their pointer's latest, each linked to the same pointer's next.
#[derive(Debug, Default)]
pub(super) struct Backlog(Vec<(Sample, Option<u32>)>);

impl Backlog {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn push(&mut self, span: &mut Span, sample: Sample) {
        let new = self.0.len() as u32;
        self.0.push((sample, None));
        if let Some((_, last)) = *span {
            self.0[last as usize].1 = Some(new);
        }
        *span = Some((span.map_or(new, |(first, _)| first), new));
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Pointer> {
        self.0.iter().map(|(sample, _)| sample.place)
    }

    /// One pointer's samples in order, with their indices.
    pub(super) fn of(&self, span: Span) -> impl Iterator<Item = (usize, &Sample)> {
        let indices = std::iter::successors(span.map(|(first, _)| first), |&index| {
            self.0[index as usize].1
        });
        indices.map(|index| (index as usize, &self.0[index as usize].0))
    }
}
