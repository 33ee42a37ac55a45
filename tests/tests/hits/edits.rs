//! Edits that generated scenes seldom or never make, and what a commit reports.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use hitlane::{
    Blocker, BlockerShape, Blocking, Camera, Canvas, Clip, Filter, Graphic, Hits, Lens, Node,
    NodeId, Place, Pointer, Projection, Query, Rotation, Scene, Shape, Take, Transform,
};
use hitlane_tests::answers::agreed_hits;

/// A world canvas at z = 10 that fills a screen of 100 x 100, with the world's origin in the
/// middle.
fn world_panel() -> (Scene, NodeId) {
    let mut scene = Scene::new([100.0; 2]).unwrap();
    let (position, rotation, projection) = (
        [0.0; 3],
        Rotation::default(),
        Projection::Orthographic { size: 50.0 },
    );
    let camera = scene.add_camera(Camera::new(Lens::Posed {
        position,
        rotation,
        projection,
        near: 1.0,
        far: 99.0,
    }));
    let panel = Node::new([0.0; 2], [100.0; 2])
        .with_transform(Transform::Parts {
            position: [-50.0, -50.0, 10.0],
            rotation,
            scale: [1.0; 3],
        })
        .with_canvas(Canvas::world(camera.unwrap()).with_blocking(Blocking::All))
        .with_graphic(Graphic::new());
    let panel = scene.add(Place::Root, panel).unwrap();
    (scene, panel)
}

#[test]
fn a_mesh_can_keep_its_vertices_or_its_triangles_and_change_the_other() {
    let (mut scene, _) = world_panel();
    let square = [
        [-20.0, -20.0, 0.0],
        [20.0, -20.0, 0.0],
        [20.0, 20.0, 0.0],
        [-20.0, 20.0, 0.0],
    ];
    let [upright, turned] = [square, square.map(|[x, y, z]| [-x, -y, z])].map(Arc::<[_]>::from);
    let [first_half, second_half] = [[[0, 1, 2]], [[0, 2, 3]]].map(Arc::<[_]>::from);
    let mesh = |vertices: &Arc<_>, triangles: &Arc<_>| {
        let (vertices, triangles) = (Arc::clone(vertices), Arc::clone(triangles));
        Blocker::new(
            BlockerShape::Mesh {
                vertices,
                triangles,
            },
            [0.0, 0.0, 5.0],
        )
    };
    let pointers = [[60.0, 40.0], [40.0, 60.0]].map(Pointer::new);
    let blocker = scene.add_blocker(mesh(&upright, &first_half)).unwrap();
    for (vertices, triangles, wanted) in [
        (&upright, &first_half, [0, 1]),
        (&upright, &second_half, [1, 0]),
        (&turned, &second_half, [0, 1]),
    ] {
        scene
            .set_blocker(blocker, mesh(vertices, triangles))
            .unwrap();
        assert_eq!(
            Vec::from_iter(
                agreed_hits(&mut scene, &pointers, "mesh")
                    .iter()
                    .map(Vec::len)
            ),
            wanted
        );
    }
}

#[test]
fn a_query_can_be_used_again_after_a_filter_has_panicked() {
    let (mut scene, panel) = world_panel();
    let (mut query, mut hits, points) = (Query::new(), Hits::new(), [[50.0; 2]; 3]);
    scene
        .edit(panel, |node| {
            node.filter = Some(Filter::new(|_| panic!("the host's fault")))
        })
        .unwrap();
    let view = scene.commit();
    assert!(
        catch_unwind(AssertUnwindSafe(|| query.batch(
            &view,
            &points[..],
            Take::All,
            &mut hits
        )))
        .is_err()
    );

    scene.edit(panel, |node| node.filter = None).unwrap();
    query.batch(
        &scene.commit(),
        &[[200.0; 2], [50.0; 2]][..],
        Take::All,
        &mut hits,
    );
    assert_eq!(Vec::from_iter(hits.iter().map(<[_]>::len)), [0, 1]);
}

#[test]
fn a_commit_reports_the_top_of_each_switched_subtree_and_no_other_node() {
    let mut scene = Scene::new([100.0; 2]).unwrap();
    let root = scene.add(Place::Root, Node::default()).unwrap();
    let [left, middle, right] = [(); 3].map(|()| scene.add(root, Node::default()).unwrap());
    let inner = scene.add(left, Node::default()).unwrap();
    scene.commit();
    assert_eq!(scene.changes().switched, [root]);

    scene.set_size(middle, [5.0; 2]).unwrap();
    scene.set_position(right, [5.0; 2]).unwrap();
    scene.commit();
    assert_eq!(scene.changes().switched, []);

    // The root's new scale takes the commit over the whole tree in one walk.
    scene
        .set_transform(root, Transform::affine([2.0, 0.0, 0.0, 2.0, 0.0, 0.0]))
        .unwrap();
    [inner, left, right]
        .into_iter()
        .for_each(|node| scene.set_active(node, false).unwrap());
    scene.commit();
    assert_eq!(scene.changes().switched, [left, right]);
}

#[test]
fn a_node_and_its_child_can_both_be_edited_among_many_that_are_not() {
    let square = Node::new([0.0; 2], [10.0; 2]).with_graphic(Graphic::new());
    let doubled = Transform::affine([2.0, 0.0, 0.0, 2.0, 10.0, 0.0]);
    for is_child_first in [false, true] {
        let mut scene = Scene::new([100.0; 2]).unwrap();
        let root = scene.add(Place::Root, Node::default()).unwrap();
        for _ in 0..100 {
            scene.add(root, Node::default()).unwrap();
        }
        let hidden = square.clone().with_active(false);
        let parent = scene.add(root, hidden.clone()).unwrap();
        let child = scene.add(parent, hidden).unwrap();
        scene.commit();

        let mut edited = [parent, child];
        edited.rotate_left(is_child_first.into());
        scene.set_transforms(&edited, &[doubled; 2]).unwrap();
        scene.set_active_flags(&edited, &[true; 2]).unwrap();
        let hit = Query::new().top(&scene.commit(), [66.0, 36.0]).unwrap();
        assert_eq!((hit.node, hit.local), (child, [9.0; 2]));
        assert_eq!(scene.changes().switched, [parent]);
    }
}

#[test]
fn an_overlay_that_is_scaled_to_nothing_is_not_hit_from_either_side() {
    let mut scene = Scene::new([100.0; 2]).unwrap();
    let mut canvas = Canvas::overlay();
    canvas.ignore_reversed = Some(false);
    let root = Node::new([0.0; 2], [50.0; 2])
        .with_canvas(canvas)
        .with_graphic(Graphic::new());
    let root = scene.add(Place::Root, root).unwrap();
    let mut query = Query::new();
    assert!(query.top(&scene.commit(), [0.0; 2]).is_some());
    let collapsed = Transform::affine([0.0; 6]);
    scene.set_transform(root, collapsed).unwrap();
    assert_eq!(query.top(&scene.commit(), [0.0; 2]), None);
    assert_eq!(query.hits(&scene.commit(), [0.0; 2], Take::All), []);
}

#[test]
fn many_siblings_are_added_in_order_or_not_at_all() {
    let (mut scene, panel) = world_panel();
    let button = |user| {
        Node::new([0.0; 2], [100.0; 2])
            .with_graphic(Graphic::new())
            .with_user(user)
    };
    let mut ids = vec![scene.add(panel, button(9)).unwrap()];
    let place = Place::Before(ids[0]);

    let bad = [button(1), button(2).with_pivot([f32::NAN; 2])];
    let error = scene.add_all(place, &bad, &mut ids).unwrap_err();
    assert_eq!(
        error.to_string(),
        "node 1 of the list: `pivot` holds a number that is not finite"
    );
    assert_eq!((scene.len(), ids.len()), (2, 1));

    scene
        .add_all(place, [1, 2, 3].map(button), &mut ids)
        .unwrap();
    ids.rotate_left(1);
    assert!(scene.children(panel).unwrap().eq(ids));
    let (view, mut query) = (scene.commit(), Query::new());
    let hits = query.hits(&view, [50.0; 2], Take::All);
    assert!(hits.iter().map(|hit| hit.user).eq([9, 3, 2, 1, 0]));
}

#[test]
fn nodes_that_take_over_the_slots_of_removed_ones_keep_nothing_of_them() {
    let tile = |x: f32| Node::new([x, 0.0], [40.0; 2]).with_graphic(Graphic::new());
    let kinds = [
        tile(0.0),
        tile(10.0).with_clip(Clip::new().with_shape(Shape::Ellipse)),
        tile(20.0).with_scrolls(true).with_mask(true),
        tile(30.0).with_canvas(
            Canvas::overlay()
                .with_override_sorting(true)
                .with_sorting_order(-1),
        ),
        tile(5.0).with_filter(Filter::new(|it| it.hit.local[1] < 20.0)),
        tile(15.0).with_active(false),
        Node::default(),
    ];
    let pointers: Vec<_> = (0..100)
        .map(|at| Pointer::new([at as f32, (at * 7 % 40) as f32]))
        .collect();
    let mut scene = Scene::new([100.0; 2]).unwrap();
    let mut old = Vec::<NodeId>::new();
    for frame in 0..kinds.len().pow(2) {
        old.first().inspect(|&&top| scene.remove(top).unwrap());
        let mut new = Vec::new();
        for nth in 0..6 {
            // Chains and fans of every kind, in every slot.
            let parent = new
                .get(if frame % 2 == 0 {
                    new.len().max(1) - 1
                } else {
                    0
                })
                .copied();
            let kind = (frame + nth * (frame / kinds.len())) % kinds.len();
            new.push(scene.add(parent, kinds[kind].clone()).unwrap());
        }
        assert!(
            old.iter()
                .zip(&new)
                .all(|(old, new)| old.index() == new.index() && !scene.contains(*old))
        );
        scene.commit();
        hitlane::internals::check_invariants(&scene).unwrap();
        agreed_hits(&mut scene, &pointers, &format!("frame {frame}"));
        old = new;
    }
}
