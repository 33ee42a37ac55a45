//! Keeps account of a run from its events alone, and compares that with the scene.

use std::collections::{BTreeMap, BTreeSet};

use hitlane::reference::Reference;
use hitlane::{NodeId, Pointer, Scene, Take};
use hitlane_ui::{Button, Event, EventKind, EventSystem, Handles, Input, PointerId, State};

use super::POINTERS;

/// Something that has begun on a node: the event that began it, and whose pointer and button that was.
type Open = (NodeId, EventKind, PointerId, Option<Button>);

#[derive(Default)]
pub(super) struct Ledger {
    open: BTreeSet<Open>,
    /// Presses and drags whose node has been inactive since, so that their end may or may not be told.
    lapsed: BTreeSet<Open>,
    /// Nodes whose listeners have changed, of which no pairing can be expected.
    excused: BTreeSet<NodeId>,
    /// A drag may begin while its node is hidden, and then only its end is told.
    ever_hidden: BTreeSet<NodeId>,
    states: BTreeMap<NodeId, State>,
    /// Where each mouse is.
    places: BTreeMap<PointerId, Pointer>,
    ever_captured: BTreeSet<PointerId>,
}

fn ancestry(scene: &Scene, node: Option<NodeId>) -> impl Iterator<Item = NodeId> {
    std::iter::successors(node, |&node| scene.parent(node).unwrap())
}

fn is_active(scene: &Scene, node: NodeId) -> bool {
    scene.contains(node) && ancestry(scene, Some(node)).all(|node| scene.is_active(node).unwrap())
}

impl Ledger {
    pub(super) fn excuse(&mut self, node: NodeId) {
        self.excused.insert(node);
    }

    pub(super) fn note_input(&mut self, input: Input) {
        match input {
            Input::Move { pointer, at }
            | Input::Down { pointer, at, .. }
            | Input::Up { pointer, at, .. }
            | Input::Scroll { pointer, at, .. } => _ = self.places.insert(pointer, at),
            Input::Leave { pointer } => _ = self.places.remove(&pointer),
            Input::Capture { pointer, .. } => _ = self.ever_captured.insert(pointer),
            _ => {}
        }
    }

    pub(super) fn check_frame(&mut self, scene: &Scene, ui: &EventSystem, events: &[Event]) {
        let lapsed = self.open.extract_if(.., |&(node, ..)| {
            !is_active(scene, node) || self.excused.contains(&node)
        });
        self.lapsed
            .extend(lapsed.filter(|&(_, kind, ..)| kind != EventKind::Enter));
        self.ever_hidden
            .extend(scene.nodes().filter(|&node| !is_active(scene, node)));

        for event in events {
            assert!(
                scene.contains(event.node) && event.related.is_none_or(|node| scene.contains(node)),
                "{event:?}"
            );
            let is_about_state = matches!(event.kind, EventKind::State | EventKind::Transition);
            assert!(is_about_state || is_active(scene, event.node), "{event:?}");
            if !self.excused.contains(&event.node) {
                self.pair(event, ui.interactions().listens_for(event.node));
            }
        }
        self.check_hovers(scene, ui);
        self.check_states(scene, ui, events);
    }

    fn pair(&mut self, event: &Event, listens: Handles) {
        use EventKind::*;
        let Some(pointer) = event.pointer else { return };
        for (begin, end) in [(Enter, Exit), (Down, Up), (BeginDrag, EndDrag)] {
            if !listens.contains(begin) || !listens.contains(end) {
                continue;
            }
            let key = (event.node, begin, pointer, event.button);
            if event.kind == begin {
                self.lapsed.remove(&key);
                assert!(self.open.insert(key), "a second {begin}: {event:?}");
            } else if event.kind == end {
                let had_begun = self.open.remove(&key) || self.lapsed.remove(&key);
                assert!(
                    had_begun || begin == BeginDrag && self.ever_hidden.contains(&event.node),
                    "no {begin} before {event:?}"
                );
            } else if (event.kind, begin) == (PointerCancel, Down) {
                let was_pressed = self.open.remove(&key) || self.lapsed.remove(&key);
                assert!(
                    was_pressed || listens.contains(Drag),
                    "neither pressed nor dragged: {event:?}"
                );
            }
        }
    }

    fn check_hovers(&self, scene: &Scene, ui: &EventSystem) {
        let reference = Reference::new(scene);
        for pointer in POINTERS {
            let top = ui.hovered(pointer);
            if matches!(pointer, PointerId::Mouse(_)) && !self.ever_captured.contains(&pointer) {
                let hit = self
                    .places
                    .get(&pointer)
                    .and_then(|&at| reference.hits(at, Take::Top).pop());
                assert_eq!(top, hit.map(|hit| hit.node), "{pointer:?}");
                assert_eq!(ui.is_over_ui(pointer), top.is_some());
            }
            let listens = |&node: &NodeId| {
                ui.interactions()
                    .listens_for(node)
                    .contains(EventKind::Enter)
            };
            let hovered = ancestry(scene, top)
                .filter(listens)
                .filter(|node| !self.excused.contains(node));
            let entered = self
                .open
                .iter()
                .filter(|open| (open.1, open.2) == (EventKind::Enter, pointer));
            assert_eq!(
                entered.map(|open| open.0).collect::<BTreeSet<_>>(),
                hovered.collect(),
                "{pointer:?}"
            );
        }
    }

    fn check_states(&mut self, scene: &Scene, ui: &EventSystem, events: &[Event]) {
        let changes: Vec<_> = events
            .iter()
            .filter(|event| event.kind == EventKind::State)
            .collect();
        let changed: Vec<_> = changes.iter().map(|event| event.node).collect();
        assert_eq!(
            changed,
            scene
                .nodes()
                .filter(|node| changed.contains(node))
                .collect::<Vec<_>>(),
            "tree order"
        );

        let hovered: Vec<_> = POINTERS
            .iter()
            .flat_map(|&pointer| ancestry(scene, ui.hovered(pointer)))
            .collect();
        for node in scene
            .nodes()
            .filter(|&node| ui.interactions().selectable(node).is_some())
        {
            let (state, excused) = (ui.state(node).unwrap(), self.excused.contains(&node));
            let presses = |open: &Open| {
                (open.0, open.1, open.3) == (node, EventKind::Down, Some(Button::Left))
            };
            let may_be_pressed = excused || self.lapsed.iter().any(presses);
            let expected = match () {
                () if !ui.interactions().is_usable(scene, node) => State::Disabled,
                () if !is_active(scene, node) => State::Normal,
                () if self.open.iter().any(presses)
                    || may_be_pressed && state == State::Pressed =>
                {
                    State::Pressed
                }
                () if ui.selection() == Some(node) => State::Selected,
                () if hovered.contains(&node) => State::Highlighted,
                () => State::Normal,
            };
            assert_eq!(state, expected, "{node:?}");
            if let Some(before) = self.states.insert(node, state).filter(|_| !excused) {
                let told = changes
                    .iter()
                    .find(|event| event.node == node)
                    .and_then(|event| event.state);
                assert_eq!(told, (state != before).then_some(state), "{node:?}");
            }
        }
    }

    pub(super) fn assert_all_closed(&self, scene: &Scene, ui: &EventSystem) {
        assert_eq!(self.open, BTreeSet::new(), "after every pointer has gone");
        for node in scene.nodes() {
            assert!(
                !matches!(ui.state(node), Some(State::Pressed | State::Highlighted)),
                "{node:?}"
            );
        }
    }
}
