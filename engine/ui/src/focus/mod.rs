//! What keys, sticks, scopes and the host do to the selection.

mod repeat;
mod scopes;

use hitlane::NodeId;

use crate::dispatch::Dispatch;
use crate::mirror::Mirror;
use crate::navigation::{Navigator, Survey};
use crate::states::States;
use crate::{Direction, Event, EventKind, Input};
use repeat::{Repeat, stick_direction};
use scopes::Scopes;

#[derive(Debug, Default)]
pub(crate) struct Focus {
    pub(crate) navigator: Navigator,
    scopes: Scopes,
    repeat: Repeat,
    /// The direction that the stick holds.
    stick: Option<Direction>,
    last: Option<LastSelection>,
}

/// Where to start from when the selection is lost. The node may have been removed since.
#[derive(Clone, Copy, Debug)]
struct LastSelection {
    node: NodeId,
    /// Its centre in the world, at this revision of the scene.
    center: [f32; 3],
    revision: u64,
}

impl Focus {
    /// Applies what the host's edits do to the selection.
    pub(crate) fn begin_frame(&mut self, dispatch: &mut Dispatch<'_>) {
        if dispatch
            .selection
            .is_some_and(|node| dispatch.mirror.turned_off.contains(&node))
        {
            dispatch.select(None);
        }
        dispatch.mirror.turned_off.clear();
        if self.scopes.top().is_some() || !dispatch.mirror.shown_scopes.is_empty() {
            let selection = self.scopes.update(dispatch);
            if selection != *dispatch.selection {
                self.select(dispatch, selection, false);
            }
        }
    }

    pub(crate) fn apply(&mut self, dispatch: &mut Dispatch<'_>, states: &mut States, input: Input) {
        self.remember(dispatch);
        match input {
            Input::Select(node) if node.is_none_or(|node| dispatch.scene.contains(node)) => {
                self.select(dispatch, node, false)
            }
            Input::Navigate(direction) => self.step(dispatch, direction),
            Input::Hold(direction) => self.hold(dispatch, direction),
            Input::Stick(lean) => {
                let direction = stick_direction(dispatch, lean, self.stick);
                // Only changes count, so that a stick at rest does not let go of a held key.
                if std::mem::replace(&mut self.stick, direction) != direction {
                    self.hold(dispatch, direction);
                }
            }
            Input::Next | Input::Previous => self.tab(dispatch, input == Input::Next),
            Input::Submit => self.submit(dispatch, states),
            Input::Cancel => self.cancel(dispatch),
            _ => {}
        }
    }

    pub(crate) fn end_frame(&mut self, dispatch: &mut Dispatch<'_>) {
        if let Some(direction) = self.repeat.poll(dispatch) {
            self.step(dispatch, direction);
        }
        self.remember(dispatch);
    }

    /// The scope that would hold the keys if `node` were selected.
    pub(crate) fn scope_around(&self, mirror: &Mirror, node: NodeId) -> Option<NodeId> {
        let top = self.scopes.top().filter(|&top| {
            mirror.get(top).is_some_and(|record| record.scope) && mirror.is_within(node, top)
        });
        top.or_else(|| {
            mirror
                .ancestry(Some(node))
                .find(|record| record.scope)?
                .node
        })
    }

    fn survey<'a>(&self, dispatch: &'a mut Dispatch<'_>) -> Survey<'a> {
        Survey {
            scene: dispatch.scene,
            view: &dispatch.view,
            interactions: dispatch.interactions,
            mirror: dispatch.mirror,
            settings: dispatch.settings,
            query: dispatch.query,
            scope: self.scopes.top(),
        }
    }

    fn recovers(&self, dispatch: &Dispatch<'_>) -> bool {
        dispatch.settings.rules.focus_survives || self.scopes.top().is_some()
    }

    fn remember(&mut self, dispatch: &mut Dispatch<'_>) {
        let revision = dispatch.scene.changes().revision;
        if self.recovers(dispatch)
            && let Some(node) = dispatch.selection.or(self.last.map(|last| last.node))
            && self
                .last
                .is_none_or(|last| last.node != node || last.revision != revision)
            && let Some(center) = self.survey(dispatch).center(node)
        {
            self.last = Some(LastSelection {
                node,
                center,
                revision,
            });
        }
    }

    /// The selection, unless a scope shuts it out.
    fn key_target(&self, dispatch: &Dispatch<'_>) -> Option<NodeId> {
        let scope = self.scopes.top();
        dispatch
            .selection
            .filter(|&node| scope.is_none_or(|scope| dispatch.mirror.is_within(node, scope)))
    }

    /// Selects a node, and asks for it to be scrolled into view if a clip hides any of it.
    fn select(&mut self, dispatch: &mut Dispatch<'_>, node: Option<NodeId>, by_key: bool) {
        dispatch.select(node);
        if (by_key && dispatch.settings.reachable_only
            || dispatch.settings.rules.scroll_to_selection)
            && let Some(node) = node.filter(|&node| dispatch.active(node).is_some())
            && let Some(clip) = self.survey(dispatch).clip_that_cuts(node)
        {
            dispatch.events.push(Event {
                related: Some(clip),
                ..Event::new(EventKind::ScrollTo, node)
            });
        }
    }

    fn hold(&mut self, dispatch: &mut Dispatch<'_>, direction: Option<Direction>) {
        if let Some(direction) = self.repeat.hold(dispatch, direction) {
            self.step(dispatch, direction);
        }
    }

    /// Sends `Move` to the selection and selects its neighbour, or recovers a selection that is lost.
    fn step(&mut self, dispatch: &mut Dispatch<'_>, direction: Direction) {
        let survives = dispatch.settings.rules.focus_survives;
        let from = self.key_target(dispatch).filter(|&node| {
            dispatch.handles(node, EventKind::Move) && !(survives && dispatch.is_disabled(node))
        });
        let next = if let Some(from) = from {
            dispatch.events.push(Event {
                direction: Some(direction),
                ..Event::new(EventKind::Move, from)
            });
            let survey = &mut self.survey(dispatch);
            self.navigator.neighbor(survey, from, direction)
        } else if self.recovers(dispatch) {
            self.remember(dispatch);
            let survey = &mut self.survey(dispatch);
            self.navigator
                .nearest(survey, self.last.map(|last| last.center))
        } else {
            None
        };
        if next.is_some() {
            self.select(dispatch, next, true);
        }
    }

    fn tab(&mut self, dispatch: &mut Dispatch<'_>, forward: bool) {
        let from = self.key_target(dispatch);
        let survey = &mut self.survey(dispatch);
        let next = self.navigator.in_tab_order(survey, from, forward);
        if next.is_some() {
            self.select(dispatch, next, true);
        }
    }

    fn submit(&self, dispatch: &mut Dispatch<'_>, states: &mut States) {
        if let Some(node) = self.key_target(dispatch)
            && dispatch.send(Event::new(EventKind::Submit, node))
            && dispatch.is_usable_button(node)
        {
            dispatch.events.push(Event::new(EventKind::Activate, node));
            states.flash(dispatch, node);
        }
    }

    /// Inside a scope it bubbles as far as the scope.
    fn cancel(&self, dispatch: &mut Dispatch<'_>) {
        let mut target = self.key_target(dispatch);
        if let Some(scope) = self.scopes.top() {
            target = dispatch
                .listeners(target.or(Some(scope)), EventKind::Cancel)
                .find(|&node| dispatch.active(node).is_some())
                .filter(|&node| dispatch.mirror.is_within(node, scope));
        }
        if let Some(node) = target {
            dispatch.send(Event::new(EventKind::Cancel, node));
        }
    }
}
