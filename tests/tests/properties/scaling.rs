//! Scenes in which one pointer meets very much: long chains of clips, and stacks of cameras.

use allocation_counter::measure;
use hitlane::internals::{check_invariants, grid_is_complete};
use hitlane::{
    Camera, CameraId, Canvas, CanvasMode, Clip, Graphic, Hits, Lens, Node, NodeId, Ordering, Place,
    Pointer, Projection, Query, Ray, Rotation, Scene, Shape, Take,
};
use hitlane_tests::answers::agreed_hits;
use hitlane_tests::oracle;
use hitlane_tests::sample::Probes;

const SIDE: f32 = 100.0;

/// A chain of `depth` elliptic clips with a graphic on each, in the world or on an overlay.
fn chain(depth: usize, scrolls: bool, in_world: bool) -> (Scene, Vec<NodeId>) {
    let mut scene = Scene::new([SIDE; 2]).unwrap();
    let mut root = Node::default();
    if in_world {
        let camera = scene.add_camera(Camera::default()).unwrap();
        root.canvas = Some(Canvas::overlay().with_mode(CanvasMode::World { camera }));
        *root.transform.position_mut() = [-50.0, -50.0, 90.0];
    }
    let mut nodes = vec![scene.add(Place::Root, root).unwrap()];
    for level in 0..depth {
        // The outer ones are the narrow ones, so the verdict comes from the far end of the chain.
        let inset = 20.0 / (level + 1) as f32;
        let clip = Clip::new().with_shape(Shape::Ellipse);
        let node = Node::new([0.0; 2], [SIDE; 2])
            .with_graphic(Graphic::new())
            .with_clip(clip.with_padding([inset, 0.0, inset, 0.0]))
            .with_scrolls(scrolls);
        nodes.push(scene.add(nodes[level], node).unwrap());
    }
    (scene, nodes)
}

fn chains(depth: usize) -> impl Iterator<Item = (Scene, Vec<NodeId>)> {
    [[false, false], [true, false], [false, true], [true, true]]
        .into_iter()
        .map(move |[is_lifted, in_world]| {
            // A node that leaves its parent's plane meets the clips above it in other spaces.
            let (mut scene, nodes) = chain(depth, false, in_world);
            let lift = |node: &mut Node| node.transform.position_mut()[2] = -1e-4;
            for &node in nodes[1..].iter().rev().filter(|_| is_lifted) {
                scene.edit(node, lift).unwrap();
            }
            (scene, nodes)
        })
}

fn probes(along: u8) -> Probes {
    let spread = |step: u8| (f32::from(step) + 0.5) * SIDE / f32::from(along);
    let points = (0..along).flat_map(|y| (0..along).map(move |x| [x, y].map(spread)));
    let ray = |[x, y]: [f32; 2]| Ray::new([x - 50.0, y - 50.0, 0.0], [0.0, 0.0, 1.0]);
    Probes {
        pointers: points.clone().map(Pointer::new).collect(),
        rays: points.map(ray).collect(),
        layers: u32::MAX,
    }
}

#[test]
fn long_chains_answer_as_the_reference_does_after_an_edit_too() {
    for (mut scene, nodes) in chains(40) {
        let probes = probes(5);
        oracle::matches_reference(&mut scene, &probes);
        let invert = |node: &mut Node| node.clip.as_mut().unwrap().invert = true;
        scene.edit(nodes[1], invert).unwrap();
        oracle::matches_reference(&mut scene, &probes);
        oracle::packed_matches_reference(&mut scene, &probes);
    }
}

#[test]
fn the_grid_follows_an_edit_anywhere_in_a_chain_of_scrolling_clips() {
    for outermost in [Shape::Rect, Shape::Rounded([30.0; 4])] {
        let (mut scene, nodes) = chain(12, true, false);
        let shapes = std::iter::once(outermost).chain(std::iter::repeat(Shape::Rect));
        for (&node, shape) in nodes[1..].iter().zip(shapes) {
            let reshape = |node: &mut Node| node.clip.as_mut().unwrap().shape = shape;
            scene.edit(node, reshape).unwrap();
        }
        for (level, side) in [(6, 80.0), (1, 60.0), (9, 40.0), (1, 95.0), (9, 90.0)] {
            scene.set_size(nodes[level], [side; 2]).unwrap();
            scene.set_position(nodes[12], [side / 20.0; 2]).unwrap();
            scene.commit().build_grid();
            assert_eq!(check_invariants(&scene), Ok(()));
            oracle::matches_reference(&mut scene.clone(), &probes(9));
        }
    }
}

#[test]
fn a_long_chain_judges_the_two_crossings_of_a_curved_canvas_apart() {
    const DEPTH: usize = 40;
    let mut scene = Scene::new([SIDE; 2]).unwrap();
    let camera = scene.add_camera(Camera::default()).unwrap();
    let mut canvas = Canvas::overlay().with_mode(CanvasMode::World { camera });
    canvas.curve = 50.0;
    canvas.ignore_reversed = Some(false);
    let mut root = Node::default().with_canvas(canvas);
    *root.transform.position_mut() = [0.0, 0.0, 200.0];
    let mut parent = scene.add(Place::Root, root).unwrap();
    for level in 0..DEPTH {
        // The outermost cuts a hole where the probes first cross the cylinder.
        let mut clip = Clip::new();
        if level == 0 {
            clip = clip.with_padding([260.0, 0.0, 0.0, 0.0]);
            clip.invert = true;
        }
        let mut node = Node::new([0.0; 2], [320.0, 40.0])
            .with_graphic(Graphic::new())
            .with_clip(clip);
        node.transform.position_mut()[2] = 1.0;
        node.pivot = [0.5; 2];
        parent = scene.add(parent, node).unwrap();
    }
    let probes = Probes {
        pointers: vec![Pointer::new([55.0, 51.0])],
        rays: vec![Ray::new([10.0, 0.0, 0.0], [0.0, 0.0, 1.0])],
        layers: u32::MAX,
    };
    oracle::matches_reference(&mut scene, &probes);
    let (view, mut query) = (scene.commit(), Query::new());
    assert_eq!(
        query.hits(&view, probes.pointers[0], Take::All).len(),
        DEPTH
    );
    assert_eq!(
        query.ray_hits(&view, probes.rays[0], Take::All).len(),
        DEPTH
    );
}

#[test]
fn a_chain_at_the_nesting_limit_is_hit_whole_with_no_allocation() {
    const DEPTH: usize = 1000;
    let probes = probes(6);
    let (mut query, mut hits) = (Query::new(), Hits::new());
    query.may_build_grid = false;
    let kinds = [[false, false], [true, false], [false, true], [true, true]];
    for (mut scene, nodes) in kinds.map(|[scrolls, in_world]| chain(DEPTH, scrolls, in_world)) {
        for has_grid in [false, true] {
            let mut frame = |scene: &mut Scene| {
                scene.set_depth(nodes[1], 0).unwrap();
                let view = scene.commit();
                if has_grid {
                    view.build_grid();
                }
                let mut ask = || {
                    query.batch(&view, &probes.pointers, Take::All, &mut hits);
                    assert!(hits.iter().any(|stack| stack.len() == DEPTH));
                    query.rays(&view, &probes.rays, Take::Top, &mut hits);
                };
                measure(&mut ask).count_total
            };
            frame(&mut scene);
            assert_eq!(frame(&mut scene), 0);
        }
    }
}

fn camera(near: f32, fov: f32) -> Camera {
    let mut camera = Camera::default();
    camera.lens = Lens::Posed {
        position: [near, 0.0, 0.0],
        rotation: Rotation::default(),
        projection: Projection::Perspective { fov },
        near,
        far: 1000.0,
    };
    camera
}

/// A full-screen graphic on a camera canvas for each distance, each under a camera of its own.
fn camera_stack(distances: &[f32]) -> (Scene, Vec<CameraId>) {
    let mut scene = Scene::new([SIDE; 2]).unwrap();
    let add = |(nth, &plane_distance): (i32, &f32)| {
        let camera = scene.add_camera(camera(0.5, 60.0)).unwrap();
        let mode = CanvasMode::Camera {
            camera,
            plane_distance,
        };
        let node = Node::new([0.0; 2], [SIDE; 2])
            .with_graphic(Graphic::new().with_depth(nth % 2))
            .with_canvas(Canvas::overlay().with_mode(mode));
        scene.add(Place::Root, node).unwrap();
        camera
    };
    let cameras = (0..).zip(distances).map(add).collect();
    (scene, cameras)
}

#[test]
fn the_grid_holds_a_stack_of_cameras_while_their_order_is_fixed() {
    let holds_all = |scene: &mut Scene| {
        scene.commit().build_grid();
        assert_eq!(check_invariants(scene), Ok(()));
        let is_complete = grid_is_complete(scene);
        oracle::matches_reference(scene, &probes(7));
        is_complete
    };
    for ordering in [Ordering::Nearest, Ordering::Depth] {
        let (mut scene, cameras) = camera_stack(&[30.0, 20.0, 30.0, 0.5, 20.0, 25.0]);
        scene.set_ordering(ordering);
        assert!(holds_all(&mut scene));
        scene.set_camera(cameras[2], camera(15.0, 60.0)).unwrap();
        assert!(holds_all(&mut scene));
        let first = scene.roots().next().unwrap();
        let mode = CanvasMode::Camera {
            camera: cameras[0],
            plane_distance: 2.0,
        };
        let bring_near = |node: &mut Node| node.canvas.as_mut().unwrap().mode = mode;
        scene.edit(first, bring_near).unwrap();
        assert!(holds_all(&mut scene));
        scene.set_camera(cameras[1], camera(0.5, 120.0)).unwrap();
        assert!(!holds_all(&mut scene));
    }
    assert!(!holds_all(&mut camera_stack(&[30_f32.next_up(), 30.0]).0));
}

#[test]
fn a_clip_anywhere_in_a_long_chain_can_be_reordered_and_moved() {
    for nth in 1..40 {
        let (mut scene, nodes) = chain(40, false, false);
        let sibling = scene.add(nodes[nth - 1], Node::default()).unwrap();
        scene.commit();
        scene.move_to(nodes[nth], Place::After(sibling)).unwrap();
        scene.set_position(nodes[nth], [9.0, 4.0]).unwrap();
        scene.commit();
        check_invariants(&scene).unwrap();
        agreed_hits(&mut scene, &probes(4).pointers, "reordered");
    }
}
