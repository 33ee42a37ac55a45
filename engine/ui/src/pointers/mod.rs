//! Pointers of every kind. A frame hit-tests all their samples in batches, and then plays them one
//! at a time.
//!
//! The `roster` queues the input, a `tracker` holds one pointer's state, and `play` takes it
//! through a sample. Each held button is a `press`, which is a state machine. The other modules
//! each hold one gesture or rule.

mod clicks;
mod cursor;
mod drag;
mod echoes;
mod fingertip;
mod groups;
mod hit;
mod hover;
mod pinch;
mod play;
mod pose;
mod press;
mod rest;
mod roster;
mod sample;
mod table;
mod target;
mod tip;
mod tracker;
mod turn;
mod velocity;
mod wheel;

use hitlane::{NodeId, Pointer, View};

use crate::dispatch::Dispatch;
use crate::{Input, PointerId, Rules, Settings};
use groups::Member;
pub use hit::PointerHit;
use pose::{Pose, is_point};
use press::Press;
use roster::{Mode, Roster};
use sample::{Action, Command, Edge, Sample};
use target::Found;
use turn::{Shared, Turn};

/// One sample that is to be played in this frame.
#[derive(Clone, Copy, Debug)]
struct Step {
    serial: u64,
    slot: u32,
    /// Its index in the backlog; `None` for the slot's latest sample.
    earlier: Option<u32>,
    found: Found,
}

#[derive(Debug, Default)]
pub(crate) struct Pointers {
    roster: Roster,
    shared: Shared,
    /// The top hit of each slot's latest sample, and then of each sample in the backlog.
    tops: Vec<Option<NodeId>>,
    last_tops: Vec<Option<NodeId>>,
    places: Vec<Pointer>,
    /// The slots that have to be played in this frame, in order of arrival.
    due: Vec<usize>,
    steps: Vec<Step>,
    /// How many of `steps` have been played.
    played: usize,
    has_mouse_press: bool,
    any_drag_began: bool,
    /// The mirror's tree version and revision, and the settings, at the last frame.
    tree_version: u64,
    revision: u64,
    settings: Settings,
}

impl Pointers {
    #[inline]
    pub(crate) fn push(&mut self, rules: &Rules, serial: u64, input: Input) {
        match input {
            Input::Move { pointer, at } => self.roster.move_to(rules, serial, pointer, at),
            _ => self.push_action(rules, serial, input),
        }
    }

    fn push_action(&mut self, rules: &Rules, serial: u64, input: Input) {
        let screen = |pointer, at, action| (pointer, Some(Pose::Screen(at)), action);
        let ray = |number, ray, action| (PointerId::Ray(number), Some(Pose::Ray(ray)), action);
        let command = |pointer, command| (pointer, None, Action::Command(command));
        let (pointer, pose, action) = match input {
            Input::Move { pointer, at } => screen(pointer, at, Action::Move),
            Input::Down {
                pointer,
                at,
                button,
            } => screen(pointer, at, Action::Press(button)),
            Input::Up {
                pointer,
                at,
                button,
            } => screen(pointer, at, Action::Release(button)),
            Input::Scroll { pointer, at, delta } => screen(pointer, at, Action::Scroll(delta)),
            Input::RayMove { number, ray: at } => ray(number, at, Action::Move),
            Input::RayDown {
                number,
                ray: at,
                button,
            } => ray(number, at, Action::Press(button)),
            Input::RayUp {
                number,
                ray: at,
                button,
            } => ray(number, at, Action::Release(button)),
            Input::RayScroll {
                number,
                ray: at,
                delta,
            } => ray(number, at, Action::Scroll(delta)),
            Input::TipMove { number, at } => {
                (PointerId::Tip(number), Some(Pose::Tip(at)), Action::Move)
            }
            Input::PointerCancel { pointer } => command(pointer, Command::Cancel),
            Input::HandDrag { pointer, node } => command(pointer, Command::HandDrag(node)),
            Input::SuppressClick { pointer } => command(pointer, Command::SuppressClick),
            Input::Capture { pointer, node } if rules.ordered_input => {
                command(pointer, Command::Capture(node))
            }
            Input::Capture { pointer, node } => return self.roster.capture(pointer, node),
            Input::Leave { pointer } => return self.roster.leave(rules, serial, pointer),
            Input::HostHit { pointer, hit, node } => {
                return self.shared.targets.add_host_hit(pointer, serial, hit, node);
            }
            _ => return,
        };
        self.has_mouse_press |=
            matches!((pointer, action), (PointerId::Mouse(_), Action::Press(_)));
        self.roster.act(rules, serial, pointer, pose, action);
    }

    /// Runs the hit tests, cancels the presses whose nodes are gone, and lists the samples to play.
    pub(crate) fn begin_frame(&mut self, dispatch: &mut Dispatch<'_>, has_keys: bool) {
        self.shared.singles.send_due(dispatch);
        self.roster.forget_departed(dispatch);
        self.hit_test(dispatch);
        self.take_in_edits(dispatch);
        let mut index = 0;
        while let Some(pointer) = self.shared.targets.host_pointer(index) {
            if let Some(slot) = self.roster.find_present(pointer) {
                self.roster.wake(slot);
            }
            index += 1;
        }
        if has_keys && dispatch.settings.is_modern() {
            // Whether a mouse is parked depends on whether its move came before the key or after.
            self.roster
                .wake_each(|tracker| !tracker.cursor.id.is_touch());
        }
        self.shared.echoes.begin_frame(dispatch);
        if std::mem::take(&mut self.has_mouse_press) && dispatch.settings.rules.ignore_echoes {
            self.gather_echoes(dispatch);
        }
        self.find_due();
        self.schedule(dispatch.settings.rules.ordered_input);
        self.shared.targets.prepare(dispatch);
    }

    /// Plays the samples of the inputs that came before this serial number.
    pub(crate) fn play_until(&mut self, dispatch: &mut Dispatch<'_>, serial: u64) {
        while let Some(&step) = self
            .steps
            .get(self.played)
            .filter(|step| step.serial < serial)
        {
            self.played += 1;
            self.play(dispatch, step);
        }
    }

    /// Plays the rest.
    pub(crate) fn end_frame(&mut self, dispatch: &mut Dispatch<'_>) {
        self.play_until(dispatch, u64::MAX);
        if std::mem::take(&mut self.any_drag_began) {
            for &tracker in &self.roster.present {
                let member = Member { tracker, landed: 0 };
                let turn = &mut Turn {
                    dispatch,
                    shared: &mut self.shared,
                    member,
                };
                let tracker = &mut self.roster.slots[tracker].tracker;
                if tracker.cursor.id.is_touch() {
                    tracker.interrupt(turn, Press::yield_to_outer_drag);
                }
            }
        }
        self.shared.pinches.end_frame(dispatch);
        self.shared.targets.clear();
        self.roster.end_frame();
        self.tops.truncate(self.roster.slots.len());
        std::mem::swap(&mut self.tops, &mut self.last_tops);
    }

    /// A key has moved a selection, so the pointers that hover highlight nothing until they move.
    pub(crate) fn park(&mut self, dispatch: &mut Dispatch<'_>) {
        if dispatch.settings.is_modern() {
            self.roster.wake_each(|tracker| {
                tracker.is_parked = !tracker.cursor.id.is_touch();
                tracker.show(dispatch);
                tracker.is_parked
            });
        }
    }

    pub(crate) fn hovered(&self, id: PointerId) -> Option<NodeId> {
        self.roster.tracker(id)?.hover.innermost()
    }

    pub(crate) fn hit(&self, view: &View<'_>, id: PointerId) -> Option<PointerHit> {
        let (tracker, pose) = self.roster.posed(id)?;
        PointerHit::of(view, tracker, &pose)
    }

    pub(crate) fn is_over_ui(&self, id: PointerId) -> bool {
        self.roster
            .tracker(id)
            .is_some_and(|tracker| tracker.over_ui)
    }

    /// Fills `tops` for the samples that are on screens.
    fn hit_test(&mut self, dispatch: &mut Dispatch<'_>) {
        let Roster {
            slots,
            points,
            backlog,
            has_full_places,
            ..
        } = &mut self.roster;
        self.last_tops.resize(slots.len(), None);
        if *has_full_places {
            let latest = slots.iter().zip(&*points).map(|(slot, &at)| {
                let mut place = slot.latest.pose.screen();
                place.at = at;
                place
            });
            self.places.clear();
            self.places.extend(latest.chain(backlog.places()));
            *has_full_places = !self.places.iter().all(is_point);
            dispatch
                .query
                .top_ids(&dispatch.view, &self.places, &mut self.tops);
        } else {
            // Bare points are the faster form of batch.
            points.extend(backlog.places().map(|place| place.at));
            dispatch
                .query
                .top_ids(&dispatch.view, &*points, &mut self.tops);
            points.truncate(slots.len());
        }
    }

    /// Wakes the pointers that an edit may affect without changing their top hits.
    fn take_in_edits(&mut self, dispatch: &mut Dispatch<'_>) {
        let revision = dispatch.mirror.revision;
        let is_edited = std::mem::replace(&mut self.revision, revision) != revision;
        let has_new_scene = std::mem::take(&mut dispatch.mirror.has_new_scene);
        if self.tree_version != dispatch.mirror.tree_version || self.settings != *dispatch.settings
        {
            self.tree_version = dispatch.mirror.tree_version;
            self.settings = *dispatch.settings;
            for place in 0..self.roster.present.len() {
                let index = self.roster.present[place];
                self.roster.wake(index);
                let tracker = &mut self.roster.slots[index].tracker;
                tracker.hover.stale = true;
                let member = Member {
                    tracker: index,
                    landed: 0,
                };
                let turn = &mut Turn {
                    dispatch,
                    shared: &mut self.shared,
                    member,
                };
                if has_new_scene {
                    tracker.capture = None;
                    tracker.interrupt(turn, Press::cancel);
                    tracker.hover.follow(dispatch, &tracker.cursor, None);
                } else if turn.dispatch.settings.rules.presses_end && tracker.is_holding() {
                    tracker.interrupt(turn, Press::cancel_lost);
                }
            }
        } else if is_edited && dispatch.settings.rules.pass_through {
            for place in 0..self.roster.present.len() {
                let index = self.roster.present[place];
                if self.tops[index]
                    .is_some_and(|top| dispatch.mirror.is_pass_through(dispatch.scene, top))
                {
                    self.roster.wake(index);
                }
            }
        }
    }

    fn gather_echoes(&mut self, dispatch: &Dispatch<'_>) {
        self.roster.wake_each(|tracker| tracker.is_finger());
        let Roster {
            slots,
            present,
            backlog,
            ..
        } = &self.roster;
        let fingers = present
            .iter()
            .map(|&index| &slots[index])
            .filter(|slot| slot.tracker.is_finger());
        let poses = fingers.flat_map(|slot| {
            let earlier = backlog
                .of(slot.earlier)
                .map(|(index, _)| backlog.get(index).pose);
            earlier.chain([slot.latest.pose])
        });
        self.shared
            .echoes
            .gather(dispatch, poses.map(|pose| pose.screen()));
    }

    /// Lists the slots that are busy or have a new top hit. It is branchless, since edge crossings
    /// are unpredictable.
    fn find_due(&mut self) {
        self.due.resize(self.roster.present.len(), 0);
        let bits = |top: Option<NodeId>| top.map_or(0, NodeId::to_bits);
        let mut count = 0;
        for &index in &self.roster.present {
            self.due[count] = index;
            let changed = bits(self.tops[index]) != bits(self.last_tops[index]);
            count += usize::from(changed | (self.roster.modes[index] == Mode::Busy));
        }
        self.due.truncate(count);
    }

    /// Lists the samples of the due pointers, by pointer or else in the order of their inputs.
    fn schedule(&mut self, ordered: bool) {
        self.steps.clear();
        self.played = 0;
        let backlog_tops = &self.tops[self.roster.slots.len()..];
        for &index in &self.due {
            self.roster.wake(index);
            let Roster {
                slots,
                serials,
                backlog,
                ..
            } = &mut self.roster;
            let mut add = |serial, earlier, sample: &Sample, top| {
                let found = match sample.pose {
                    Pose::Ray(ray) => self.shared.targets.add_ray(ray),
                    _ => Found::Top(top),
                };
                self.steps.push(Step {
                    serial,
                    slot: index as u32,
                    earlier,
                    found,
                });
            };
            for (earlier, serial) in backlog.of(slots[index].earlier.take()) {
                add(
                    serial,
                    Some(earlier),
                    backlog.get(earlier),
                    backlog_tops[earlier as usize],
                );
            }
            add(serials[index], None, &slots[index].latest, self.tops[index]);
        }
        if ordered {
            self.steps.sort_unstable_by_key(|step| step.serial);
        }
    }

    #[inline]
    fn play(&mut self, dispatch: &mut Dispatch<'_>, step: Step) {
        let index = step.slot as usize;
        let Roster { slots, backlog, .. } = &mut self.roster;
        let member = Member {
            tracker: index,
            landed: step.serial,
        };
        let turn = &mut Turn {
            dispatch,
            shared: &mut self.shared,
            member,
        };
        // A pinch is looked for first, so that the move which begins one does not also begin a
        // drag.
        if turn.shared.pinches.has(index)
            && let sample = step
                .earlier
                .map_or(&slots[index].latest, |earlier| backlog.get(earlier))
            && sample.pose.is_valid()
            && !sample.edges.contains(&Some(Edge::Press))
            && let Some(pair) =
                turn.shared
                    .pinches
                    .follow(turn.dispatch, index, sample.pose.screen())
        {
            for finger in pair {
                slots[finger].tracker.interrupt(turn, Press::yield_to_pinch);
            }
        }
        let slot = &mut slots[index];
        let sample = step
            .earlier
            .map_or(&slot.latest, |earlier| backlog.get(earlier));
        match slot.tracker.cursor.id {
            PointerId::Tip(_) => slot.tracker.play_tip(turn, sample),
            _ => slot.tracker.play(turn, sample, step.found),
        }
        // A drag that one finger begins takes the other fingers on its node along, even still ones.
        while let Some(node) = turn.shared.drags.just_begun.pop() {
            let mut next = turn
                .shared
                .drags
                .groups
                .get(node)
                .and_then(|it| it.earliest);
            self.any_drag_began = true;
            while let Some(finger) = next {
                slots[finger]
                    .tracker
                    .interrupt(turn, |press, turn, cursor| {
                        press.join_shared_drag(turn, cursor, cursor.pose)
                    });
                next = turn.shared.drags.groups.later(finger);
            }
        }
        if step.earlier.is_none() {
            self.roster.finish(index, self.shared.pinches.has(index));
        }
    }
}
