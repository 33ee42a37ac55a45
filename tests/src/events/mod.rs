//! Random input and edits for the event system, and what has to hold whatever they are.
//!
//! A run is a list of [`Op`]s. Every value is a valid one, so a property test and a fuzzer can both supply them.

mod ledger;

use hitlane::{Clip, Graphic, Group, Node, NodeId, Place, Pointer, Scene};
use hitlane_ui::{
    Button, Direction, Event, EventKind, EventSystem, Handles, Input, Interactions, Links,
    Navigation, PointerId, Property, Selectable, Value,
};

use ledger::Ledger;

/// One input or edit: a byte that picks it, and four that fill it in.
pub type Op = [u8; 5];

const POINTERS: [PointerId; 5] = [
    PointerId::Mouse(0),
    PointerId::Mouse(1),
    PointerId::Finger(0),
    PointerId::Finger(1),
    PointerId::Finger(7),
];

/// Plays `ops` on a small scene, then lifts every pointer. Returns all the events.
///
/// # Panics
///
/// If an enter, down or begin drag goes without its end or gets two; if an event names a dead node; if a hover, a state
/// or a neighbour is not what the scene implies; if anything is left pressed; or if the shortcut for plain moves
/// changes any event.
pub fn check(ops: &[Op]) -> Vec<Event> {
    let events = play(ops, f32::INFINITY);
    // Blocking means nothing on an overlay, but a pointer that has any never takes the shortcut.
    assert_eq!(events, play(ops, 1.0));
    events
}

fn play(ops: &[Op], blocked_at: f32) -> Vec<Event> {
    let mut run = Run::new();
    ops.iter().for_each(|&op| run.apply(op, blocked_at));
    for pointer in POINTERS {
        for &button in Button::ALL {
            run.input(Input::Up {
                pointer,
                at: Pointer::new([50.0; 2]),
                button,
            });
        }
        run.input(Input::Leave { pointer });
    }
    run.frame(1);
    run.ledger.assert_all_closed(&run.scene, &run.ui);
    run.history
}

struct Run {
    scene: Scene,
    ui: EventSystem,
    /// Every node ever added, so that stale handles are used too.
    nodes: Vec<NodeId>,
    time: f64,
    ledger: Ledger,
    history: Vec<Event>,
}

fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

/// A point of a coarse grid, so that pointers often meet nodes, edges and each other.
fn point(byte: u8) -> [f32; 2] {
    [byte % 16, byte / 16].map(|step| f32::from(step) * 7.0)
}

impl Run {
    fn new() -> Self {
        let (scene, ui) = (
            Scene::new([100.0; 2]).unwrap(),
            EventSystem::new(Interactions::new()),
        );
        let mut run = Self {
            scene,
            ui,
            nodes: vec![],
            time: 0.0,
            ledger: Ledger::default(),
            history: vec![],
        };
        run.add(Place::Root, [0, 255, 0]);
        for (parent, details) in [
            (0, [0, 3, 1]),
            (0, [8, 3, 2]),
            (0, [128, 3, 4]),
            (3, [17, 1, 1]),
            (0, [136, 2, 7]),
        ] {
            run.add(run.nodes[parent].into(), details);
        }
        run
    }

    /// Edits that the scene refuses, as with stale handles and cycles, are part of the run.
    fn apply(&mut self, [op, a, b, c, d]: Op, blocked_at: f32) {
        let (node, other) = (pick(&self.nodes, a), pick(&self.nodes, b));
        let (pointer, button) = (
            pick(&POINTERS, a),
            pick(
                &[Button::Left, Button::Left, Button::Right, Button::Middle],
                c,
            ),
        );
        let at = Pointer::new(if b == u8::MAX {
            [f32::NAN; 2]
        } else {
            point(b)
        })
        .with_blocked_at(blocked_at);
        let direction = pick(Direction::ALL, b);
        match op % 32 {
            0..=5 => self.input(Input::Move { pointer, at }),
            6..=9 => self.input(Input::Down {
                pointer,
                at,
                button,
            }),
            10..=12 => self.input(Input::Up {
                pointer,
                at,
                button,
            }),
            13 => self.input(Input::Scroll {
                pointer,
                at,
                delta: point(c),
            }),
            14 => self.input(Input::Leave { pointer }),
            15 => self.input(Input::PointerCancel { pointer }),
            16 => self.input(Input::Capture {
                pointer,
                node: (c % 4 > 0).then_some(other),
            }),
            17 => self.input(Input::Select((c % 4 > 0).then_some(node))),
            18 => self.input(Input::Navigate(direction)),
            19 => self.input(Input::Hold((c % 2 > 0).then_some(direction))),
            20 => self.input(pick(&[Input::Submit, Input::Cancel], a)),
            21 | 22 => self.add(
                pick(
                    &[Place::LastIn(node), Place::Before(node), Place::Root],
                    d / 4,
                ),
                [b, c, d / 16],
            ),
            23 => _ = self.scene.remove(node),
            24 => {
                _ = self.scene.move_to(
                    node,
                    pick(
                        &[Place::LastIn(other), Place::Before(other), Place::Root],
                        c,
                    ),
                )
            }
            25 | 26 => _ = self.scene.set_active(node, c % 3 > 0),
            27 => _ = self.scene.set_position(node, point(b)),
            28 => {
                _ = Property::Interactable.set(
                    &mut self.scene,
                    self.ui.interactions_mut(),
                    node,
                    Value::Bool(c % 2 > 0),
                )
            }
            29 => {
                let group = Group::new()
                    .with_interactable(b % 2 > 0)
                    .with_ignore_parent_groups(c % 2 > 0);
                _ = self.scene.edit(node, |node| node.group = Some(group));
            }
            30 if c % 2 > 0 => {
                self.ledger.excuse(node);
                self.describe(node, b);
            }
            30 => {
                (self.ui.settings.reachable_only, self.ui.settings.cone) =
                    (a % 2 > 0, (b % 2 > 0).then_some(45.0))
            }
            // A commit that the event system does not see.
            _ => _ = self.scene.commit(),
        }
        if d % 4 > 0 {
            self.frame(d % 8);
        }
    }

    fn input(&mut self, input: Input) {
        self.ledger.note_input(input);
        self.ui.push(input);
    }

    fn add(&mut self, place: Place, [at, size, role]: [u8; 3]) {
        let side = if size == u8::MAX {
            100.0
        } else {
            f32::from(size % 4 + 1) * 14.0
        };
        let mut node = Node::new(point(at), [side; 2]).with_graphic(Graphic::new());
        node.clip = (size % 5 == 4).then(Clip::new);
        if let Ok(node) = self.scene.add(place, node) {
            self.nodes.push(node);
            self.describe(node, role);
        }
    }

    fn describe(&mut self, node: NodeId, role: u8) {
        use EventKind::*;
        let everything: Handles = EventKind::ALL.iter().copied().collect();
        let links = Links {
            right: self.nodes.first().copied(),
            down: self.nodes.last().copied(),
            ..Links::default()
        };
        let navigating = |navigation| {
            Some(
                Selectable::new()
                    .with_navigation(navigation)
                    .with_wrap_around(true),
            )
        };
        let (handles, selectable) = match role % 8 {
            0 => (everything, None),
            1 => (Handles::NONE, Some(Selectable::button())),
            2 => (
                [BeginDrag, Drag, EndDrag].into(),
                navigating(Navigation::Horizontal),
            ),
            3 => (Handles::NONE, None),
            4 => ([Enter, Exit, BeginDrag, Drag, EndDrag, Drop].into(), None),
            5 => ([Down, Up].into(), None),
            6 => ([Click].into(), navigating(Navigation::Explicit(links))),
            _ => (everything, Some(Selectable::button())),
        };
        self.ui.interactions_mut().set_handles(node, handles);
        self.ui.interactions_mut().set_selectable(node, selectable);
    }

    fn frame(&mut self, ticks: u8) {
        self.time += f64::from(ticks) * 0.03;
        self.scene.commit();
        let mut events = Vec::new();
        self.ui.frame(&self.scene, self.time, &mut events).unwrap();
        self.ledger.check_frame(&self.scene, &self.ui, &events);
        self.history.extend(events);
        self.check_neighbors();
    }

    /// What the system has cached over the run gives the same neighbours as a new system.
    fn check_neighbors(&mut self) {
        let Some(selection) = self.ui.selection() else {
            return;
        };
        let mut new = EventSystem::new(self.ui.interactions().clone());
        new.settings = self.ui.settings;
        for &direction in Direction::ALL {
            let neighbor =
                |ui: &mut EventSystem| ui.neighbor(&self.scene, selection, direction).unwrap();
            assert_eq!(
                neighbor(&mut self.ui),
                neighbor(&mut new),
                "{direction} from {selection:?}"
            );
        }
    }
}
