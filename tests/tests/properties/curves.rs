//! On curved canvases, answers are those of the `f64` model.

use std::cell::Cell;

use hitlane::reference::{Reference, Rejection};
use hitlane::{
    Blocker, BlockerShape, Blocking, Canvas, Clip, Hit, Node, NodeId, Pointer, Ray, Rotation,
    Scene, Transform,
};
use hitlane_tests::answers::agreed_hits;
use hitlane_tests::choices::Choices;
use ultraviolet::{DVec2, DVec3};

use crate::for_all;
use crate::model::{Model, Probe, narrow, wide};
use crate::precision::{SCREEN, agreed_ray_hits, camera_at, key, pose};

const TOLERANCE: f64 = 1.0 / 256.0;
const SIZE: [f32; 2] = [260.0, 300.0];

fn floats<const N: usize>(choices: &mut Choices, most: f32) -> [f32; N] {
    [(); N].map(|()| choices.float(-most, most))
}

fn tilt(choices: &mut Choices, most: f32) -> Rotation {
    let [x, y, z] = floats(choices, most);
    Rotation::Quaternion([x, y, z, 1.0])
}

/// A canvas in millimetres, from nearly flat to more than a whole turn, round or oval, and near the
/// world's origin or 5 km out. The camera is a metre before it.
fn curved_scene(choices: &mut Choices) -> Scene {
    let x = choices.pick(&[0.0, 0.0, 5000.0]);
    let mut scene = Scene::new(SCREEN).unwrap();
    let camera = scene.add_camera(camera_at([x, 0.0, 0.0])).unwrap();
    let radius = choices.pick(&[250.0, 300.0, 400.0, 1000.0, 1e5]) * choices.pick(&[1.0, -1.0]);
    let canvas = Canvas::world(camera)
        .with_curve(radius)
        .with_blocking(Blocking::All)
        .with_ignore_reversed(choices.chance(30));
    let root = Node::default().with_transform(Transform::Parts {
        position: [x, 0.0, 1.0],
        rotation: tilt(choices, 0.4),
        scale: [0.001, 0.0012, choices.pick(&[0.001, 0.001, 0.0007])],
    });
    let root = scene.add(None, root.with_canvas(canvas)).unwrap();
    let [dx, y] = floats(choices, 0.4);
    let ball = Blocker::new(BlockerShape::Sphere(0.1), [x + dx, y, 0.8]);
    scene.add_blocker(ball).unwrap();

    let mut parents = Vec::new();
    for nth in 0..20 {
        let (parent, reach) = match nth {
            ..10 => (root, 900.0),
            _ => (choices.pick(&parents), 150.0),
        };
        let position = [reach, 150.0, 50.0].map(|most| choices.float(-most, most));
        let rotation = match choices.below(8) {
            0 => Rotation::Degrees(choices.float(-180.0, 180.0)),
            1 => tilt(choices, 0.2),
            2 => Rotation::Quaternion([0.0, 1.0, 0.0, 0.0]),
            _ => Rotation::default(),
        };
        let mut node = key([0.0; 2], SIZE)
            .with_transform(pose(position, rotation, choices.pick(&[1.0, 1.0, 0.8])))
            .with_pivot([0.5; 2])
            .with_scrolls(choices.chance(20));
        node.clip = choices.chance(30).then(Clip::new);
        parents.push(scene.add(parent, node).unwrap());
    }
    scene
}

/// Asserts that a hit lies where the model puts it, and that the way back from there, or from a
/// little off the surface, leads to its local point.
fn check_place(scene: &Scene, model: &Model<'_>, hit: &Hit) {
    let view = scene.view().unwrap();
    let local = wide([hit.local[0], hit.local[1], 0.0]).xy();
    let point = model.place(hit.node, local);
    let rounding = 1e-6 * (1.0 + point.mag());
    assert!((wide(hit.world_position(&view).unwrap()) - point).mag() < rounding);

    let [x, y] = [DVec2::unit_x(), DVec2::unit_y()].map(|step| {
        model.place(hit.node, local + step / 8.0) - model.place(hit.node, local - step / 8.0)
    });
    let normal = y.cross(x).normalized();
    assert!((wide(hit.world_normal(&view).unwrap()) - normal).mag() < 1e-4);

    let near = view.nearest_local_point(hit.node, narrow(point + normal * 0.03));
    let [x, y] = near.unwrap();
    assert!((model.place(hit.node, wide([x, y, 0.0]).xy()) - point).mag() < 2.0 * rounding);
}

#[test]
fn curved_canvases_answer_as_the_model_does() {
    let [compared, hidden] = [(); 2].map(|()| Cell::new(0));
    for_all(80, 0..=0, |seed, _| {
        let choices = &mut Choices::seeded(seed);
        let mut scene = curved_scene(choices);
        let pointers: Vec<Pointer> = (0..30)
            .map(|_| SCREEN.map(|side| choices.float(0.0, side)).into())
            .collect();
        let stacks = agreed_hits(&mut scene, &pointers, "curved");
        let (model, reference) = (Model::new(&scene, TOLERANCE), Reference::new(&scene));
        for (pointer, stack) in pointers.iter().zip(&stacks) {
            compared.update(|sum| sum + model.check(Probe::Pixel(pointer.at), stack));
        }

        // From all sides, inside the cylinder and out, and some of them leading away.
        let targets: Vec<NodeId> = scene.nodes().skip(1).collect();
        for target in targets {
            let point = model.place(target, floats::<2>(choices, 140.0).map(f64::from).into());
            let origin = narrow(point + wide(floats(choices, 1.0)) * DVec3::new(1.0, 0.2, 1.0));
            let direction = (point - wide(origin)) * choices.pick(&[1.0, 1.0, 30.0, -1.0]);
            let ray = Ray::new(origin, narrow(direction));
            let stack = agreed_ray_hits(&scene, ray);
            compared.update(|sum| sum + model.check(Probe::Ray(ray), &stack));
            stack
                .iter()
                .for_each(|hit| check_place(&scene, &model, hit));
            let rejections = reference.ray_verdict(target, ray).unwrap().rejections;
            let is_hidden = matches!(rejections[..], [Rejection::NearerCrossing { .. }]);
            hidden.update(|sum| sum + usize::from(is_hidden));
        }
    });
    assert!(
        compared.get() > 2000 && hidden.get() > 20,
        "{compared:?} hits were compared, and {hidden:?} lay behind a nearer crossing"
    );
}
