//! Answers at the limits of rounding, nesting and memory budgets.

use hitlane::{
    Camera, Canvas, Clip, Graphic, Lens, MAX_NESTING, Node, Place, Pointer, Projection, Query,
    Rotation, Scene, Shape, Transform,
};
use hitlane_tests::answers::agreed_hits;

fn target(position: [f32; 2], size: [f32; 2]) -> Node {
    Node::new(position, size).with_graphic(Graphic::new())
}

fn placed(position: [f32; 3], rotation: Rotation) -> Transform {
    Transform::Parts {
        position,
        rotation,
        scale: [1.0; 3],
    }
}

fn counts(scene: &mut Scene, points: &[[f32; 2]]) -> Vec<usize> {
    let pointers: Vec<Pointer> = points.iter().copied().map(Pointer::new).collect();
    agreed_hits(scene, &pointers, "limit")
        .iter()
        .map(Vec::len)
        .collect()
}

#[test]
fn a_pixel_perfect_camera_includes_the_min_edges_of_world_canvases() {
    // Neither side's half has an exact reciprocal.
    let mut scene = Scene::new([920.0, 820.0]).unwrap();
    let (position, rotation, projection) = (
        [0.0; 3],
        Rotation::default(),
        Projection::Orthographic { size: 410.0 },
    );
    let camera = scene.add_camera(Camera::new(Lens::Posed {
        position,
        rotation,
        projection,
        near: 0.3,
        far: 99.0,
    }));
    let canvas = Canvas::world(camera.unwrap());
    let corners: Vec<[f32; 2]> = (1..50)
        .map(|nth| [nth as f32 * 13.0, nth as f32 * 11.0])
        .collect();
    for [x, y] in &corners {
        let transform = placed([x - 460.0, y - 410.0, 10.0], rotation);
        scene
            .add(
                Place::Root,
                target([0.0; 2], [8.0; 2])
                    .with_transform(transform)
                    .with_canvas(canvas),
            )
            .unwrap();
    }
    assert_eq!(counts(&mut scene, &corners), [1; 49]);
    let outside: Vec<_> = corners.iter().map(|&[x, y]| [x.next_down(), y]).collect();
    assert_eq!(counts(&mut scene, &outside), [0; 49]);
}

#[test]
fn a_turned_root_includes_its_min_edges() {
    let mut scene = Scene::new([800.0, 600.0]).unwrap();
    let turned = Transform::affine([1.0, 3.0, -3.0, 1.0, 400.0, 0.0]);
    scene
        .add(
            Place::Root,
            target([0.0; 2], [100.0; 2]).with_transform(turned),
        )
        .unwrap();
    let edges: Vec<_> = (1..=20)
        .map(|nth| nth as f32)
        .flat_map(|t| [[400.0 - 3.0 * t, t], [400.0 + t, 3.0 * t]])
        .collect();
    assert_eq!(counts(&mut scene, &edges), [1; 40]);
}

#[test]
fn the_outermost_clip_counts_under_the_longest_chain_of_spaces_and_gates() {
    let mut scene = Scene::new([640.0, 480.0]).unwrap();
    let mut parent = scene
        .add(
            Place::Root,
            Node::new([0.0; 2], [10.0; 2]).with_clip(Clip::new()),
        )
        .unwrap();
    let rounded = Shape::Rounded([2.0; 4]);
    let link = Node::new([0.0; 2], [100.0; 2])
        .with_scrolls(true)
        .with_mask(true);
    let link = link
        .with_clip(Clip::new().with_shape(rounded.clone()))
        .with_graphic(Graphic::new().with_shape(rounded));
    for _ in 1..MAX_NESTING {
        parent = scene.add(parent, link.clone()).unwrap();
    }
    assert_eq!(
        counts(&mut scene, &[[50.0, 50.0], [5.0, 5.0]]),
        [0, MAX_NESTING - 1]
    );
}

#[test]
fn a_display_with_almost_no_budget_gets_a_grid() {
    let mut scene = Scene::new([640.0, 480.0]).unwrap();
    scene.set_displays(&[[640.0, 480.0]; 1000]).unwrap();
    let node = scene
        .add(Place::Root, target([0.0; 2], [100.0, 40.0]))
        .unwrap();
    let (view, mut ids) = (scene.commit(), Vec::new());
    view.build_grid();
    Query::new().top_ids(&view, &[[99.0, 39.0], [101.0, 39.0]], &mut ids);
    assert_eq!(ids, [Some(node), None]);
}

#[test]
fn a_plane_has_no_point_beyond_its_horizon() {
    let mut scene = Scene::new([600.0, 600.0]).unwrap();
    let canvas = Canvas::world(scene.add_camera(Camera::default()).unwrap());
    let lying = placed([0.0, -1.0, 5.0], Rotation::Quaternion([1.0, 0.0, 0.0, 1.0]));
    let floor = scene
        .add(
            Place::Root,
            target([0.0; 2], [8.0; 2])
                .with_transform(lying)
                .with_canvas(canvas),
        )
        .unwrap();
    let view = scene.commit();
    // Ten pixels short of the horizon, the ray falls 1 over 30 / tan(30 degrees).
    let [_, ahead] = view.local_point(floor, [300.0, 290.0]).unwrap();
    assert!(
        (ahead - (30.0 * 3.0_f32.sqrt() - 5.0)).abs() < 1e-3,
        "{ahead}"
    );
    assert_eq!(view.local_point(floor, [300.0, 310.0]), None);
}
