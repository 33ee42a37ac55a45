//! The states of selectables, and the transitions that show them.

use hitlane::NodeId;

use crate::dispatch::Dispatch;
use crate::mirror::Record;
use crate::{Event, EventKind, Selectable, State, Tint, Transition};

/// What the event system keeps for a selectable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Status {
    pub(crate) interactable: bool,
    pub(crate) pressed: bool,
    /// Whether the node is in `Mirror::touched`.
    pub(crate) touched: bool,
    /// The state at the end of the last frame.
    pub(crate) state: State,
    /// The state that the host was last told to draw; `None` to tell it again.
    shown: Option<State>,
    /// Whether its transition is any but [`Transition::None`].
    drawn: bool,
    /// The next transition is not to fade.
    instant: bool,
    /// A submit is showing the pressed state.
    flashing: bool,
}

impl Status {
    /// The status of a selectable that is new, or has been edited since `before`.
    pub(crate) fn describe(before: Option<Self>, selectable: &Selectable, allowed: bool) -> Self {
        let interactable = selectable.interactable;
        let drawn = !matches!(selectable.transition, Transition::None);
        let state = if interactable && allowed {
            State::Normal
        } else {
            State::Disabled
        };
        let new = Self {
            interactable,
            pressed: false,
            touched: false,
            state,
            shown: None,
            drawn,
            instant: true,
            flashing: false,
        };
        before.map_or(new, |before| Self {
            interactable,
            drawn,
            shown: None,
            ..before
        })
    }

    /// The node has been activated or deactivated.
    pub(crate) fn switch(&mut self) {
        *self = Self {
            pressed: false,
            flashing: false,
            shown: None,
            instant: true,
            ..*self
        };
    }
}

fn state_of(record: &Record, selected: bool) -> State {
    match record.status {
        _ if !record.is_usable() => State::Disabled,
        _ if !record.active => State::Normal,
        Some(Status { pressed: true, .. }) => State::Pressed,
        _ if selected => State::Selected,
        _ if record.hovers > 0 => State::Highlighted,
        _ => State::Normal,
    }
}

/// What is to be said about one selectable at the end of a frame.
#[derive(Clone, Copy, Debug)]
struct Change {
    tree_order: u64,
    node: NodeId,
    state: Option<State>,
    show: Option<State>,
    instant: bool,
}

/// Reports states and transitions at the end of each frame.
#[derive(Debug, Default)]
pub(crate) struct States {
    /// Submitted buttons, and when each stops looking pressed.
    flashes: Vec<(NodeId, f64)>,
    changes: Vec<Change>,
}

impl States {
    pub(crate) fn shrink_to_fit(&mut self) {
        self.changes = Vec::new();
    }

    /// Shows a submitted button as pressed for its fade time.
    pub(crate) fn flash(&mut self, dispatch: &mut Dispatch<'_>, node: NodeId) {
        let fade = match dispatch
            .interactions
            .selectable(node)
            .map(|selectable| &selectable.transition)
        {
            Some(Transition::Tint(tint)) => tint.fade,
            _ => Tint::new().fade,
        };
        if let Some(Record {
            status: Some(status),
            ..
        }) = dispatch.mirror.touch(node)
        {
            status.flashing = true;
            status.shown = None;
            self.flashes.retain(|&(other, _)| other != node);
            self.flashes.push((node, dispatch.time + f64::from(fade)));
        }
    }

    pub(crate) fn end_flashes(&mut self, dispatch: &mut Dispatch<'_>) {
        self.flashes.retain(|&(node, until)| {
            let running = dispatch.is_before(until);
            if !running
                && let Some(Record {
                    status: Some(status),
                    ..
                }) = dispatch.mirror.touch(node)
            {
                status.flashing = false;
            }
            running
        });
    }

    /// Reports each touched selectable that has changed, in tree order.
    pub(crate) fn settle(&mut self, dispatch: &mut Dispatch<'_>) {
        let mut touched = std::mem::take(&mut dispatch.mirror.touched);
        self.changes.clear();
        self.changes
            .extend(touched.drain(..).filter_map(|node| advance(dispatch, node)));
        dispatch.mirror.touched = touched;

        self.changes
            .sort_unstable_by_key(|change| change.tree_order);
        for &Change {
            node,
            state,
            show,
            instant,
            ..
        } in &self.changes
        {
            if state.is_some() {
                dispatch.events.push(Event {
                    state,
                    ..Event::new(EventKind::State, node)
                });
            }
            if show.is_some() {
                dispatch.events.push(Event {
                    state: show,
                    instant,
                    ..Event::new(EventKind::Transition, node)
                });
            }
        }
    }
}

/// Brings a selectable's status up to date, and returns what that changed.
fn advance(dispatch: &mut Dispatch<'_>, node: NodeId) -> Option<Change> {
    let tree_order = dispatch.view.tree_order(node)?;
    let record = dispatch.mirror.get_mut(node)?;
    let state = state_of(record, *dispatch.selection == Some(node));
    let status = record.status.as_mut()?;
    let show = if status.flashing {
        State::Pressed
    } else {
        state
    };
    let change = Change {
        tree_order,
        node,
        state: (state != status.state).then_some(state),
        show: (status.drawn && status.shown != Some(show)).then_some(show),
        instant: status.instant || !record.active,
    };
    *status = Status {
        state,
        shown: Some(show),
        instant: false,
        touched: false,
        ..*status
    };
    (change.state.is_some() || change.show.is_some()).then_some(change)
}
