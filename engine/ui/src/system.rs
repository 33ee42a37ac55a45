//! The event system, and the order of a frame.

use std::fmt;

use hitlane::{Error, NodeId, Query, Scene};

use crate::dispatch::Dispatch;
use crate::keys::Repeat;
use crate::mirror::Mirror;
use crate::navigation::{Navigator, Survey};
use crate::pointers::{Action, Pointers};
use crate::states::States;
use crate::{Direction, Event, EventKind, Input, Interactions, Look, PointerId, Settings, State};

/// Turns frames of [`Input`] into [`Event`]s for one scene.
///
/// It follows that scene from commit to commit. Another scene needs a new one, and so does an earlier clone that is put
/// back.
#[derive(Default)]
pub struct EventSystem {
    /// Thresholds, times and navigation options.
    pub settings: Settings,
    /// What the pointers are hit-tested with. Its layer mask, for one, applies to them all.
    pub query: Query,
    interactions: Interactions,
    /// The queued input that is not a pointer's.
    inputs: Vec<Input>,
    time: f64,
    frames: u64,
    selection: Option<NodeId>,
    mirror: Mirror,
    pointers: Pointers,
    repeat: Repeat,
    pub(crate) navigator: Navigator,
    states: States,
}

impl EventSystem {
    /// An event system with no pointers, nothing selected and the default settings.
    pub fn new(interactions: Interactions) -> Self {
        Self {
            interactions,
            ..Self::default()
        }
    }

    /// The selectables, listeners and bindings.
    pub fn interactions(&self) -> &Interactions {
        &self.interactions
    }

    /// The same, to change them. The next frame takes the changes in.
    pub fn interactions_mut(&mut self) -> &mut Interactions {
        &mut self.interactions
    }

    /// Queues input for the next frame.
    #[inline]
    pub fn push(&mut self, input: Input) {
        match input {
            Input::Move { pointer, at } => self.pointers.move_to(pointer, at),
            Input::Down {
                pointer,
                at,
                button,
            } => self.pointers.act(pointer, Some(at), Action::Press(button)),
            Input::Up {
                pointer,
                at,
                button,
            } => self
                .pointers
                .act(pointer, Some(at), Action::Release(button)),
            Input::Scroll { pointer, at, delta } => {
                self.pointers.act(pointer, Some(at), Action::Scroll(delta))
            }
            Input::Leave { pointer } => self.pointers.act(pointer, None, Action::Leave),
            Input::PointerCancel { pointer } => self.pointers.act(pointer, None, Action::Cancel),
            Input::Capture { pointer, node } => self.pointers.capture(pointer, node),
            _ => self.inputs.push(input),
        }
    }

    /// Runs a frame on the queued input, and replaces what is in `events` with what came of it.
    ///
    /// Call it in every frame, with or without input: hover follows the scene, and held keys repeat. `time` is in
    /// seconds from 0; one earlier than the last counts as the last. If the scene has uncommitted edits or `time` is
    /// not finite, that is the error, `events` is left empty and the input stays queued.
    pub fn frame(
        &mut self,
        scene: &Scene,
        time: f64,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        events.clear();
        let view = scene.view()?;
        if !time.is_finite() {
            return Err(Error::NotFinite { field: "time" });
        }
        (self.time, self.frames) = (self.time.max(time), self.frames + 1);
        let (time, frame) = (self.time, self.frames);
        self.mirror.sync(scene, &mut self.interactions);
        self.selection = self.selection.filter(|&node| scene.contains(node));

        let Self {
            settings,
            query,
            interactions,
            inputs,
            selection,
            mirror,
            navigator,
            states,
            ..
        } = self;
        let dispatch = &mut Dispatch {
            scene,
            view,
            interactions,
            settings,
            time,
            frame,
            mirror,
            selection,
            events,
        };
        states.end_flashes(dispatch);
        apply_selections(dispatch, inputs);
        self.pointers.frame(dispatch, query);
        for input in inputs.drain(..) {
            match input {
                Input::Navigate(direction) => navigator.step(dispatch, query, direction),
                Input::Hold(direction) => {
                    if let Some(direction) = self.repeat.hold(dispatch, direction) {
                        navigator.step(dispatch, query, direction);
                    }
                }
                Input::Submit => submit(dispatch, states),
                Input::Cancel => _ = send_key(dispatch, EventKind::Cancel),
                _ => {}
            }
        }
        if let Some(direction) = self.repeat.poll(dispatch) {
            navigator.step(dispatch, query, direction);
        }
        states.settle(dispatch);
        Ok(())
    }

    /// The selected node, as of the last frame.
    pub fn selection(&self) -> Option<NodeId> {
        self.selection
    }

    /// A selectable's state, as of the last frame. One whose node is removed may keep the state that it had.
    pub fn state(&self, node: NodeId) -> Option<State> {
        Some(self.mirror.get(node)?.status?.state)
    }

    /// The innermost node that a pointer hovers, as of the last frame: its top hit, or the node that captured it.
    pub fn hovered(&self, pointer: PointerId) -> Option<NodeId> {
        self.pointers.hovered(pointer)
    }

    /// Whether a pointer was over any graphic in the last frame, so that the game should ignore it. A finger still
    /// counts in the frame in which it lifts.
    pub fn is_over_ui(&self, pointer: PointerId) -> bool {
        self.pointers.is_over_ui(pointer)
    }

    /// For a [`Transition`](EventKind::Transition) event, the node to draw on and what to draw.
    pub fn look(&self, event: &Event) -> Option<(NodeId, Look<'_>)> {
        let selectable = self
            .interactions
            .selectable(event.node)
            .filter(|_| event.kind == EventKind::Transition)?;
        let look = selectable.transition.look(event.state?, event.instant)?;
        let target = selectable
            .target
            .filter(|_| !matches!(look, Look::Trigger(_)));
        Some((target.unwrap_or(event.node), look))
    }

    /// Where a direction leads from a selectable under the current settings. It selects nothing.
    ///
    /// The candidates are gathered once for each state of the scene, which has to be committed.
    pub fn neighbor(
        &mut self,
        scene: &Scene,
        node: NodeId,
        direction: Direction,
    ) -> Result<Option<NodeId>, Error> {
        let view = &scene.view()?;
        scene.is_active(node)?;
        self.mirror.sync(scene, &mut self.interactions);
        let Self {
            settings,
            query,
            interactions,
            mirror,
            navigator,
            ..
        } = self;
        Ok(navigator.neighbor(
            &mut Survey {
                scene,
                view,
                interactions,
                mirror,
                settings,
                query,
            },
            node,
            direction,
        ))
    }
}

impl Extend<Input> for EventSystem {
    fn extend<I: IntoIterator<Item = Input>>(&mut self, inputs: I) {
        inputs.into_iter().for_each(|input| self.push(input));
    }
}

impl fmt::Debug for EventSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            settings,
            time,
            selection,
            ..
        } = self;
        let mut f = f.debug_struct("EventSystem");
        f.field("settings", settings)
            .field("time", time)
            .field("selection", selection)
            .finish_non_exhaustive()
    }
}

/// What the host's own edits and choices do to the selection.
fn apply_selections(dispatch: &mut Dispatch<'_>, inputs: &[Input]) {
    if dispatch
        .selection
        .is_some_and(|node| dispatch.mirror.turned_off.contains(&node))
    {
        dispatch.select(None);
    }
    dispatch.mirror.turned_off.clear();
    for input in inputs {
        if let Input::Select(node) = *input
            && node.is_none_or(|node| dispatch.scene.contains(node))
        {
            dispatch.select(node);
        }
    }
}

/// Returns the selection, if it handled the key.
fn send_key(dispatch: &mut Dispatch<'_>, kind: EventKind) -> Option<NodeId> {
    let node = (*dispatch.selection)?;
    dispatch.send(Event::new(kind, node)).then_some(node)
}

fn submit(dispatch: &mut Dispatch<'_>, states: &mut States) {
    if let Some(node) = send_key(dispatch, EventKind::Submit)
        && dispatch.is_usable_button(node)
    {
        dispatch.events.push(Event::new(EventKind::Activate, node));
        states.flash(dispatch, node);
    }
}
