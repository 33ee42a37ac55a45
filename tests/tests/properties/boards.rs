//! Selection among shapes that lie flat on the screen, where most answers take no search.

use hitlane::{Clip, Graphic, Marquee, Node, NodeId, Place, Query, Scene, Shape, Take, Transform};
use hitlane_tests::choices::Choices;
use hitlane_tests::oracle::{AreaQuestion, areas_match_reference};
use hitlane_tests::sample::{Style, outline_with_probes};

use crate::for_all;

const SIDE: f32 = 256.0;

/// Any shape, with a size in its own units that suits it.
fn shape(choices: &mut Choices) -> (Shape, f32) {
    match choices.below(6) {
        0 => (Shape::Rect, 64.0),
        1 => (Shape::Ellipse, 64.0),
        2 => (
            Shape::Rounded([(); 4].map(|()| choices.float(-10.0, 70.0))),
            64.0,
        ),
        _ => {
            let (shape, probes) =
                outline_with_probes(choices.fork(), Style::Flat, choices.between(2, 12));
            let most = probes.as_flattened().iter().copied().fold(0.1, f32::max);
            (shape, most * choices.pick(&[0.5, 1.0]))
        }
    }
}

/// Shapes from under a pixel to larger than the screen: upright, turned, stretched and skewed.
fn board(choices: &mut Choices, nodes: usize) -> Scene {
    let mut scene = Scene::new([SIDE; 2]).unwrap();
    let mut root = Node::new([0.0; 2], [200.0; 2]);
    root.clip = choices.chance(30).then(Clip::new);
    let root = scene.add(Place::Root, root).unwrap();
    for user in 0..nodes as u64 {
        let (shape, units) = shape(choices);
        let scale = choices.pick(&[0.5, 16.0, 64.0, 128.0, 512.0]) / units;
        let (sin, cos) = choices.pick(&[0.0, 0.0, 0.7_f32, 4.0]).sin_cos();
        let [tall, skew] = choices.pick(&[[1.0, 0.0], [1.0, 0.0], [0.3, 0.0], [-1.0, 0.5]]);
        let [a, b, c, d] = [cos, sin, skew - sin * tall, cos * tall].map(|it| it * scale);
        let [x, y] = point(choices);
        let graphic = Graphic::new()
            .with_shape(shape)
            .with_pass_through(choices.chance(10));
        let node = Node::new([0.0; 2], [units; 2])
            .with_graphic(graphic)
            .with_user(user);
        scene
            .add(
                root,
                node.with_transform(Transform::affine([a, b, c, d, x, y])),
            )
            .unwrap();
    }
    scene.commit();
    scene
}

/// Often on a coarse grid, so that edges meet exactly.
fn point(choices: &mut Choices) -> [f32; 2] {
    let at = [(); 2].map(|()| choices.float(-20.0, SIDE));
    choices.pick(&[at, at.map(|it| (it / 16.0).round() * 16.0)])
}

#[test]
fn boards_match_the_reference() {
    for_all(150, 1..=7, |seed, nodes| {
        let mut choices = Choices::seeded(seed);
        let scene = board(&mut choices, nodes);
        let mut questions = Vec::from_iter(scene.nodes().map(|it| AreaQuestion::Reach(vec![it])));
        for _ in 0..8 {
            let take = choices.pick(&[Take::All, Take::All, Take::ToSolid, Take::Top]);
            let points = Vec::from_iter((0..choices.between(3, 12)).map(|_| point(&mut choices)));
            let (marquee, inside) = (Marquee::new(points[0], points[1]), choices.chance(30));
            questions.extend([
                AreaQuestion::Touch(
                    points[2].into(),
                    choices.float(0.0, 60.0),
                    choices.pick(&[1, 2]),
                ),
                AreaQuestion::Marquee(marquee.with_wholly_inside(inside), take),
                AreaQuestion::Lasso(points, 0, inside, take),
            ]);
        }
        areas_match_reference(&scene, &questions, u32::MAX);
    });
}

/// Single pointers owe nothing to the code that a touch shares with the reference.
#[test]
fn no_pointer_finds_a_target_nearer_than_a_touch_does() {
    for_all(150, 1..=7, |seed, nodes| {
        let mut choices = Choices::seeded(seed);
        let scene = board(&mut choices, nodes);
        let (view, mut query) = (scene.view().unwrap(), Query::new());
        let every = choices.pick(&[1, 2]);
        let is_target = |_: NodeId, user: u64| user.is_multiple_of(every);
        for _ in 0..6 {
            let ([x, y], radius) = (point(&mut choices), 60.0);
            let spot = query.touch(&view, [x, y], radius, is_target);
            let spot = spot.filter(|it| is_target(it.hit.node, it.hit.user));
            let found = spot.map_or(radius, |it| {
                (it.pointer.at[0] - x).hypot(it.pointer.at[1] - y)
            });
            for _ in (0..150).filter(|_| found > 0.05) {
                let (sin, cos) = choices.float(0.0, 7.0).sin_cos();
                let nearer = (found - 0.05) * choices.float(0.0, 3.0).min(1.0);
                let at = [x + cos * nearer, y + sin * nearer];
                let stack = query.hits(&view, at, Take::ToSolid);
                assert!(
                    !stack.iter().any(|it| is_target(it.node, it.user)),
                    "{at:?} beats {spot:?} from {x}, {y}"
                );
            }
        }
    });
}
