//! The pointers that are present: a frame's input is cut into samples, which are hit-tested in one batch and then
//! played pointer by pointer.

mod hover;
mod press;
mod sample;
mod tracker;

use hitlane::{NodeId, Query};

use crate::dispatch::Dispatch;
use crate::{Input, PointerId};
use sample::{Action, Samples};
use tracker::Tracker;

#[derive(Debug, Default)]
pub(crate) struct Pointers {
    /// Trackers never move and are reused, so that their buffers stay warm.
    trackers: Vec<Tracker>,
    /// The trackers that are present, in order of arrival.
    present: Vec<usize>,
    /// The trackers that have left but whose last press may yet be the first of a double click.
    departed: Vec<usize>,
    free: Vec<usize>,
    /// The present and departed trackers, sorted by id.
    by_id: Vec<(PointerId, usize)>,
    /// Where in `by_id` to look first: hosts tend to report their pointers in one order.
    guess: usize,
    samples: Samples,
    /// The mirror's at the last frame.
    tree_version: u64,
}

impl Pointers {
    pub(crate) fn frame(&mut self, dispatch: &mut Dispatch<'_>, query: &mut Query, inputs: &[Input]) {
        self.forget_departed(dispatch);
        self.samples.clear();
        inputs.iter().for_each(|&input| self.gather(input));
        for &index in &self.present {
            self.trackers[index].sample_if_idle(&mut self.samples);
        }
        self.samples.hit_test(query, &dispatch.view);

        let tree_version = dispatch.mirror.tree_version;
        let tree_changed = std::mem::replace(&mut self.tree_version, tree_version) != tree_version;
        self.present.retain(|&index| {
            let tracker = &mut self.trackers[index];
            tracker.play(dispatch, &self.samples, tree_changed);
            if !tracker.listed && !std::mem::replace(&mut tracker.departed, true) {
                self.departed.push(index);
            }
            tracker.listed
        });
    }

    pub(crate) fn hovered(&self, id: PointerId) -> Option<NodeId> {
        self.trackers[self.by_id[self.search(id).ok()?].1].hover.innermost()
    }

    pub(crate) fn is_over_ui(&self, id: PointerId) -> bool {
        self.search(id).is_ok_and(|place| self.trackers[self.by_id[place].1].over_ui)
    }

    fn gather(&mut self, input: Input) {
        let (id, at, action) = match input {
            Input::Move { pointer, at } => (pointer, Some(at), Action::Move),
            Input::Down { pointer, at, button } => (pointer, Some(at), Action::Press(button)),
            Input::Up { pointer, at, button } => (pointer, Some(at), Action::Release(button)),
            Input::Scroll { pointer, at, delta } => (pointer, Some(at), Action::Scroll(delta)),
            Input::Leave { pointer } => (pointer, None, Action::Leave),
            Input::PointerCancel { pointer } => (pointer, None, Action::Cancel),
            Input::Capture { pointer, node } => {
                if let Some(index) = self.find(pointer).filter(|&index| self.trackers[index].listed) {
                    self.trackers[index].capture = node;
                }
                return;
            }
            _ => return,
        };
        let arrives = match id {
            PointerId::Mouse(_) => at.is_some(),
            PointerId::Finger(_) => matches!(action, Action::Press(_)),
        };
        let Some(index) = self.find(id).or_else(|| arrives.then(|| self.admit(id))) else { return };
        let tracker = &mut self.trackers[index];
        if arrives && !std::mem::replace(&mut tracker.listed, true) {
            self.present.push(index);
        }
        if tracker.listed {
            tracker.record(&mut self.samples, at, action);
        }
    }

    fn search(&self, id: PointerId) -> Result<usize, usize> {
        self.by_id.binary_search_by_key(&id, |&(id, _)| id)
    }

    #[inline]
    fn find(&mut self, id: PointerId) -> Option<usize> {
        let guessed = self.by_id.get(self.guess).is_some_and(|&(other, _)| other == id);
        let place = if guessed { self.guess } else { self.search(id).ok()? };
        self.guess = place + 1;
        Some(self.by_id[place].1)
    }

    fn admit(&mut self, id: PointerId) -> usize {
        let index = self.free.pop().unwrap_or_else(|| {
            self.trackers.push(Tracker::new(id));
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
            tracker.over_ui &= tracker.listed;
            tracker.departed = !tracker.listed && tracker.may_double_click(dispatch);
            if !tracker.listed && !tracker.departed {
                self.free.push(index);
            }
            tracker.departed
        });
        if self.free.len() > free_before {
            self.by_id.retain(|&(_, index)| self.trackers[index].listed || self.trackers[index].departed);
        }
    }
}
