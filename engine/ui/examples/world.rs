//! Picking in a 3D game: name plates on a split screen, objects, a laser, and a terminal whose UI
//! is drawn to a texture on a mesh.
//!
//! Run it with `cargo run -p hitlane-ui --example world`.

use hitlane::{
    Blocker, BlockerHit, BlockerId, BlockerShape, Blocking, Camera, CameraId, Canvas, CanvasMode,
    Error, Graphic, Lens, Merged, Node, NodeId, Place, Pointer, Query, Ray, Rotation, Scene, Take,
    Transform,
};
use hitlane_ui::{Button, Event, EventKind, EventSystem, Handles, Input, PointerId};

const MOUSE: PointerId = PointerId::Mouse(0);
const HAND: PointerId = PointerId::Ray(0);
const ALL_LAYERS: u32 = u32::MAX;

/// The terminal's UI is an overlay on a display of its own, as large as its texture.
const TERMINAL_DISPLAY: u32 = 1;
const TEXTURE: [f32; 2] = [400.0, 200.0];
/// Its screen is bent along the middle. Each vertex has a place on the texture.
const VERTICES: [[f32; 3]; 6] = [
    [-2.0, -1.0, -0.5],
    [0.0, -1.0, 0.0],
    [2.0, -1.0, -0.5],
    [-2.0, 1.0, -0.5],
    [0.0, 1.0, 0.0],
    [2.0, 1.0, -0.5],
];
const UVS: [[f32; 2]; 6] = [
    [0.0, 0.0],
    [0.5, 0.0],
    [1.0, 0.0],
    [0.0, 1.0],
    [0.5, 1.0],
    [1.0, 1.0],
];
const TRIANGLES: [[u32; 3]; 4] = [[0, 1, 3], [1, 4, 3], [1, 2, 4], [2, 5, 4]];

/// What a pointer is: a place on the screen, or a controller's ray.
#[derive(Clone, Copy)]
enum Aim {
    Mouse(Pointer),
    Hand(Ray),
}

struct Game {
    scene: Scene,
    query: Query,
    ui: EventSystem,
    events: Vec<Event>,
    time: f64,
    cameras: [CameraId; 2],
    terminal: BlockerId,
    /// By `user` value.
    names: Vec<&'static str>,
}

impl Game {
    fn new() -> Result<Self, Error> {
        let mut scene = Scene::new([1600.0, 600.0])?;
        scene.set_displays(&[[1600.0, 600.0], TEXTURE])?;
        let front = player_camera([0.0, 0.0, -10.0], [0.0, 0.0, 0.0, 1.0], 0.0);
        let side = player_camera([-10.0, 0.0, 0.0], [0.0, 1.0, 0.0, 1.0], 800.0);
        let cameras = [scene.add_camera(front)?, scene.add_camera(side)?];
        let screen = BlockerShape::Mesh {
            vertices: VERTICES.into(),
            triangles: TRIANGLES.into(),
        };
        let terminal = scene.add_blocker(Blocker::new(screen, [4.0, -2.0, 0.0]))?;
        let mut game = Self {
            scene,
            query: Query::new(),
            ui: EventSystem::default(),
            events: Vec::new(),
            time: 0.0,
            cameras,
            terminal,
            names: vec!["terminal"],
        };

        // An object, and one plate above it that faces both players.
        let body = Blocker::new(BlockerShape::Sphere(1.0), [0.0; 3]).with_user(game.name("ogre"));
        game.scene.add_blocker(body)?;
        let canvas = Canvas::overlay().with_cameras(&cameras)?;
        let plate = Node::new([0.0; 2], [200.0, 50.0])
            .with_pivot([0.5; 2])
            .with_canvas(canvas.with_billboard(true).with_blocking(Blocking::ThreeD))
            .with_transform(Transform::Parts {
                position: [0.0, 2.0, 0.0],
                rotation: Rotation::default(),
                scale: [0.01; 3],
            });
        game.add_button(Place::Root, "ogre's plate", plate)?;

        let mode = CanvasMode::Overlay {
            display: TERMINAL_DISPLAY,
        };
        let root = Node::default().with_canvas(Canvas::overlay().with_mode(mode));
        let root = game.scene.add(Place::Root, root)?;
        game.add_button(root.into(), "lock", Node::new([20.0, 50.0], [160.0, 100.0]))?;
        game.add_button(
            root.into(),
            "unlock",
            Node::new([220.0, 50.0], [160.0, 100.0]),
        )?;
        game.scene.commit();
        Ok(game)
    }

    fn name(&mut self, name: &'static str) -> u64 {
        self.names.push(name);
        self.names.len() as u64 - 1
    }

    fn add_button(
        &mut self,
        place: Place,
        name: &'static str,
        node: Node,
    ) -> Result<NodeId, Error> {
        let node = node.with_graphic(Graphic::new()).with_user(self.name(name));
        let node = self.scene.add(place, node)?;
        let handles = Handles::of(&[EventKind::Click]);
        self.ui.interactions_mut().set_handles(node, handles);
        Ok(node)
    }

    /// The object that a pointer is on, unless a graphic is in front of it.
    fn pick(&mut self, aim: Aim) -> Result<Option<BlockerHit>, Error> {
        let (view, query) = (&self.scene.view()?, &mut self.query);
        let object = match aim {
            Aim::Mouse(at) => query.blocker(view, at, ALL_LAYERS),
            Aim::Hand(ray) => query.ray_blocker(view, ray, ALL_LAYERS),
        };
        Ok(object.filter(|&object| {
            let merged = match aim {
                Aim::Mouse(at) => query.hits_with(view, at, &[object.into()], Take::Top),
                Aim::Hand(ray) => query.ray_hits_with(view, ray, &[object.into()], Take::Top),
            };
            merged == [Merged::Host(0)]
        }))
    }

    /// Where on the terminal's display a hit lies, if it is on the terminal.
    fn on_terminal(&self, hit: BlockerHit) -> Option<Pointer> {
        let triangle = hit.triangle.filter(|_| hit.blocker == self.terminal)?;
        let [a, b, c] = TRIANGLES[triangle as usize].map(|vertex| UVS[vertex as usize]);
        let [u, v] = hit.barycentric;
        let at = [0, 1].map(|i| (a[i] * (1.0 - u - v) + b[i] * u + c[i] * v) * TEXTURE[i]);
        Some(Pointer::new(at).with_display(TERMINAL_DISPLAY))
    }

    /// Runs a frame in which a pointer presses or releases. Returns the object that it is on.
    fn frame(&mut self, aim: Aim, is_down: bool) -> Result<Option<BlockerHit>, Error> {
        let (object, button) = (self.pick(aim)?, Button::Left);
        let on_screen = |pointer, at| match is_down {
            true => Input::Down {
                pointer,
                at,
                button,
            },
            false => Input::Up {
                pointer,
                at,
                button,
            },
        };
        // Each device has a stand-in on the terminal, which is nowhere while it aims elsewhere.
        let (pointer, stand_in, input) = match aim {
            Aim::Mouse(at) => (MOUSE, 1, on_screen(MOUSE, at)),
            Aim::Hand(ray) if is_down => (
                HAND,
                2,
                Input::RayDown {
                    number: 0,
                    ray,
                    button,
                },
            ),
            Aim::Hand(ray) => (
                HAND,
                2,
                Input::RayUp {
                    number: 0,
                    ray,
                    button,
                },
            ),
        };
        let at = object.and_then(|hit| self.on_terminal(hit));
        let at = at.unwrap_or(Pointer::new([f32::NAN; 2]));
        self.ui
            .extend([input, on_screen(PointerId::Mouse(stand_in), at)]);
        // The object takes the pointer from what is behind it, and ends the laser.
        let (hit, node) = (object.map(Into::into), None);
        self.ui
            .extend(hit.map(|hit| Input::HostHit { pointer, hit, node }));

        self.time += 1.0;
        self.ui.frame(&self.scene, self.time, &mut self.events)?;
        Ok(object)
    }

    /// Presses and releases, and names the button that was clicked, or else the object.
    fn click(&mut self, aim: Aim) -> Result<&'static str, Error> {
        self.frame(aim, true)?;
        let object = self.frame(aim, false)?;
        let click = self.events.iter().find(|it| it.kind == EventKind::Click);
        let user = click.map(|it| it.user).or(object.map(|it| it.user));
        Ok(user.map_or("nothing", |user| self.names[user as usize]))
    }

    /// How long to draw the controller's laser, if it ends on anything.
    fn laser_length(&self) -> Result<Option<f32>, Error> {
        Ok(self
            .ui
            .hit(&self.scene.view()?, HAND)
            .map(|hit| hit.distance))
    }

    /// The mouse over a point of the world, in one player's half of the screen.
    fn mouse_over(&self, player: usize, point: [f32; 3]) -> Result<Aim, Error> {
        let at = self.scene.view()?.project(self.cameras[player], point);
        Ok(Aim::Mouse(at.expect("the point is in front of the camera")))
    }
}

fn player_camera(at: [f32; 3], turn: [f32; 4], left: f32) -> Camera {
    let mut lens = Lens::default();
    if let Lens::Posed {
        position, rotation, ..
    } = &mut lens
    {
        (*position, *rotation) = (at, Rotation::Quaternion(turn));
    }
    Camera::new(lens).with_viewport([left, 0.0, 800.0, 600.0])
}

fn play() -> Result<Vec<String>, Error> {
    let (mut game, mut log) = (Game::new()?, Vec::new());
    // Each player aims at the right end of the plate, as they see it.
    let aims = [
        (0, [0.9, 2.0, 0.0]),
        (1, [0.0, 2.0, -0.9]),
        (1, [0.0; 3]),
        (0, [3.0, -2.0, -0.25]),
    ];
    for (player, point) in aims {
        let clicked = game.click(game.mouse_over(player, point)?)?;
        log.push(format!("the mouse in half {player} clicks {clicked}"));
    }
    for [x, y] in [[0.0, 2.0], [0.0, 0.0], [5.0, -2.0], [9.0, 9.0]] {
        let clicked = game.click(Aim::Hand(Ray::new([x, y, -5.0], [0.0, 0.0, 1.0])))?;
        let laser = game
            .laser_length()?
            .map_or("endless".into(), |it| format!("{it:.2} long"));
        log.push(format!(
            "the hand clicks {clicked}, and its laser is {laser}"
        ));
    }
    Ok(log)
}

fn main() -> Result<(), Error> {
    println!("{}", play()?.join("\n"));
    Ok(())
}

#[test]
fn each_pointer_clicks_what_it_aims_at() {
    let expected = [
        "the mouse in half 0 clicks ogre's plate",
        "the mouse in half 1 clicks ogre's plate",
        "the mouse in half 1 clicks ogre",
        "the mouse in half 0 clicks lock",
        "the hand clicks ogre's plate, and its laser is 5.00 long",
        "the hand clicks ogre, and its laser is 4.00 long",
        "the hand clicks unlock, and its laser is 4.75 long",
        "the hand clicks nothing, and its laser is endless",
    ];
    assert_eq!(play().unwrap(), expected);
}
