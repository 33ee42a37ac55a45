//! Random input and edits for the event system, and what has to hold whatever they are.
//!
//! A run is a list of [`Op`]s. Every value is a valid one, so a property test and a fuzzer can both
//! supply them.

mod inputs;
mod ledger;

use crate::answers::without_generations;
use hitlane::{Camera, Canvas, CanvasMode, Clip, Graphic, Group, Node, NodeId, Place, Scene};
use hitlane_ui::{
    Button, Direction, Event, EventKind, EventSystem, Handles, Heading, Headings, Input,
    Interactions, Links, Navigation, PointerId, Profile, Property, Scope, Selectable, Settings,
    Value,
};

use inputs::{Act, PANEL_Z, PLAYERS, POINTERS};
use ledger::Ledger;

/// One input or edit: a byte that picks it, and four that fill it in.
pub type Op = [u8; 5];

/// Plays `ops` on a small scene and then lifts every pointer: under each profile, and under a
/// mixture of rules that the first op picks. Returns all the events.
///
/// # Panics
///
/// If an enter, down or begin drag goes without its end or gets two; if an event names a dead node;
/// if a hover, a state or a neighbour is not what the scene implies; if a key acts outside the
/// scopes; if a whole drag clicks or loses part of its way; if anything is left pressed; or if the
/// shortcut for plain moves, or shrinking, changes any event.
pub fn check(ops: &[Op]) -> Vec<Event> {
    let bits = ops
        .first()
        .map_or(0, |op| u16::from_le_bytes([op[1], op[2]]));
    let mut mixed = Settings::default().with_profile(pick(Profile::ALL, (bits >> 11) as u8));
    for (bit, (_, rule)) in mixed.rules.iter_mut().enumerate() {
        *rule = bits >> bit & 1 != 0;
    }
    mixed.touch_radius = f32::from(bits >> 14) * 3.0;
    mixed.mouse_radius = f32::from(bits >> 12 & bits >> 13 & 1) * 3.0;
    let each = |settings| {
        let events = play(ops, settings, f32::INFINITY, false);
        // Blocking means nothing on an overlay, but a pointer that has any never takes the
        // shortcut.
        let again = play(ops, settings, 1.0, true);
        assert_eq!(without_generations(&events), without_generations(again));
        events
    };
    [Settings::ugui(), Settings::modern(), mixed]
        .into_iter()
        .flat_map(each)
        .collect()
}

fn play(ops: &[Op], settings: Settings, blocked_at: f32, shrinks: bool) -> Vec<Event> {
    let mut run = Playback::new(settings);
    let cast = inputs::cast(ops.first().map_or(0, |op| op[3]));
    for &op in ops {
        run.apply(op, cast, blocked_at);
        // A node that comes back by an undo is new only to a system that has been shrunk.
        if shrinks && run.saved.is_none() {
            run.ui.shrink_to_fit(&run.scene);
        }
    }
    for pointer in POINTERS {
        for &button in Button::ALL {
            run.input(
                0,
                inputs::placed(pointer, Act::Up(button), [0x77, 0], blocked_at),
            );
        }
        run.input(0, Input::Leave { pointer });
    }
    run.frame(1);
    run.ledger.assert_all_closed(&run.scene, &run.ui);
    run.history
}

struct Playback {
    scene: Scene,
    ui: EventSystem,
    /// Every node ever added, so that stale handles are used too.
    nodes: Vec<NodeId>,
    /// What an undo goes back to.
    saved: Option<(Scene, Interactions)>,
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

impl Playback {
    /// The same few nodes on an overlay and on a world canvas.
    fn new(settings: Settings) -> Self {
        let mut run = Self {
            scene: Scene::new([100.0; 2]).unwrap(),
            ui: EventSystem::default(),
            nodes: vec![],
            saved: None,
            time: 0.0,
            ledger: Ledger::default(),
            history: vec![],
        };
        run.ui.settings = settings;
        for root in [0, 6] {
            run.add(Place::Root, [0, 255, 0]);
            for (parent, details) in [
                (0, [0, 3, 1]),
                (0, [8, 3, 2]),
                (0, [128, 3, 4]),
                (3, [17, 1, 1]),
                (0, [136, 2, 7]),
            ] {
                run.add(run.nodes[root + parent].into(), details);
            }
        }
        let camera = run.scene.add_camera(Camera::default()).unwrap();
        let to_world = |node: &mut Node| {
            node.canvas = Some(Canvas::overlay().with_mode(CanvasMode::World { camera }));
            node.transform.position_mut()[2] = PANEL_Z;
        };
        run.scene.edit(run.nodes[6], to_world).unwrap();
        run
    }

    fn apply(&mut self, [op, a, b, c, d]: Op, cast: &[PointerId], blocked_at: f32) {
        let op = op % (inputs::KINDS + 19);
        match op.checked_sub(inputs::KINDS) {
            None => {
                let input = inputs::input([op, a, b, c, d], cast, &self.nodes, blocked_at);
                self.input(
                    if input.is_key() {
                        pick(&PLAYERS, d / 8)
                    } else {
                        0
                    },
                    input,
                )
            }
            Some(edit) => self.edit([edit, a, b, c, d]),
        }
        if d % 4 > 0 {
            self.frame(d % 8);
        }
    }

    /// Edits that the scene refuses, as with stale handles and cycles, are part of the run.
    fn edit(&mut self, [op, a, b, c, d]: Op) {
        let node = pick(&self.nodes, a);
        let other = pick(&self.nodes, b);
        let places = |node| [Place::LastIn(node), Place::Before(node), Place::Root];
        let interactions = self.ui.interactions_mut();
        match op {
            0 | 1 => self.add(pick(&places(node), d / 4), [b, c, d / 16]),
            2 => _ = self.scene.remove(node),
            3 => _ = self.scene.move_to(node, pick(&places(other), c)),
            4 | 5 => _ = self.scene.set_active(node, c % 3 > 0),
            6 => _ = self.scene.set_position(node, point(b)),
            7 => {
                _ = Property::Interactable.set(
                    &mut self.scene,
                    interactions,
                    node,
                    Value::Bool(c % 2 > 0),
                )
            }
            8 => {
                let group = Group::new()
                    .with_interactable(b % 2 > 0)
                    .with_ignore_parent_groups(c % 2 > 0);
                _ = self.scene.edit(node, |node| node.group = Some(group));
            }
            9 => {
                let graphic = Graphic::new().with_pass_through(c % 4 > 0);
                _ = self.scene.edit(node, |node| node.graphic = Some(graphic));
            }
            10 => {
                let headings = Heading::ALL
                    .iter()
                    .copied()
                    .filter(|&heading| b >> heading as u8 & 1 != 0);
                interactions.set_declines(node, headings.collect::<Headings>());
            }
            11 => interactions.set_drag_threshold(node, pick(&[None, Some(0.0), Some(30.0)], b)),
            12 => {
                let own = Scope::Player(pick(&PLAYERS, b));
                interactions.set_scope(
                    node,
                    pick(&[Scope::None, Scope::Everyone, Scope::Everyone, own], c),
                )
            }
            13 if c % 2 > 0 => {
                self.ledger.excuse(node);
                self.describe(node, b);
            }
            13 | 14 => {
                self.ui.settings.reachable_only = a % 2 > 0;
                self.ui.settings.cone = (b % 2 > 0).then_some(45.0);
            }
            15 => {
                interactions.set_remembers(node, b % 2 > 0);
                interactions
                    .set_drag_buttons(node, [pick(Button::ALL, c), pick(Button::ALL, c / 4)]);
                if let Some(selectable) = interactions.selectable_mut(other) {
                    selectable.tab_index = i32::from(c % 3) - 1;
                    selectable.keeps = Direction::ALL
                        .iter()
                        .copied()
                        .filter(|&way| d >> (4 + way as u8) & 1 != 0)
                        .collect();
                }
            }
            16 => self.time = f64::from(a) * 0.01,
            17 => match self.saved.clone().filter(|_| a % 2 > 0) {
                Some(saved) => (self.scene, *interactions) = saved,
                None => self.saved = Some((self.scene.clone(), interactions.clone())),
            },
            // A commit that the event system does not see.
            _ => _ = self.scene.commit(),
        }
    }

    fn input(&mut self, player: u32, input: Input) {
        self.ledger.note_input(input);
        self.ui.push_for(player, input).unwrap();
    }

    fn add(&mut self, place: Place, [at, size, role]: [u8; 3]) {
        let side = if size == u8::MAX {
            100.0
        } else {
            f32::from(size % 4 + 1) * 14.0
        };
        let mut node = Node::new(point(at), [side; 2]).with_graphic(Graphic::new());
        node.clip = (size % 5 == 4).then(Clip::new);
        node.user = self.nodes.len() as u64;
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
        // A new system knows neither which scope was shown last, nor what was selected before.
        let (nodes, said) = (|| self.scene.nodes(), self.ui.interactions());
        if nodes().filter(|&node| said.is_scope(node)).count() > 1
            || nodes().any(|node| said.remembers(node))
        {
            return;
        }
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
