//! Billboards, canvases with several cameras, and the ways between pixels and the world.

use hitlane::reference::{Reference, Rejection};
use hitlane::{
    Camera, CameraMatrices, DepthRange, Handedness, Hit, Lens, Marquee, Pointer, Ray, Reach, Take,
};
use hitlane_formats::Document;

use crate::{Stage, is_near};

/// One looks along z from the left half of the screen, and one along x from the right half. A unit
/// is a pixel.
const SPLIT: &str = r#"
    {"name": "front", "position": [0, 0, -100], "ortho_size": 128, "near": 0, "viewport": [0, 0, 128, 256]},
    {"name": "side", "position": [-50, 0, 0], "rotation": [0, 1, 0, 1], "ortho_size": 128, "near": 0,
     "viewport": [128, 0, 128, 256]}"#;

/// Its own rotation must not count. `pin` stands 5 units in front of `tag`.
const PLATE: &str = r#""nodes": [{"id": "plate", "rotation": [1, 2, 3, 4], "scale": [2, 2, 1],
    "canvas": {"mode": "world", "billboard": true, "camera": ["front", "side"]},
    "children": [{"id": "tag", "size": [20, 10], "graphic": {}},
                 {"id": "pin", "position": [-10, 0, -5], "size": [5, 5], "graphic": {}}]}]"#;

impl Stage {
    fn stack(&self, at: [f32; 2]) -> Vec<Hit> {
        self.ask(
            |it, view| it.hits(view, at, Take::All).to_vec(),
            |it| it.hits(at, Take::All),
        )
    }
}

#[test]
fn a_billboard_faces_each_camera_and_a_ray_hits_it_once() {
    let stage = Stage::with_cameras(SPLIT, PLATE);
    let view = stage.0.scene.view().unwrap();
    for (name, middle, distance, world, normal) in [
        ("front", 64.0, 100.0, [30.0, 4.0, 0.0], [0.0, 0.0, -1.0]),
        ("side", 192.0, 50.0, [0.0, 4.0, -30.0], [-1.0, 0.0, 0.0]),
    ] {
        let (camera, at) = (stage.0.camera_names.find(name), [middle + 30.0, 132.0]);
        let [hit] = stage.stack(at)[..] else {
            panic!("{name} should hit one graphic")
        };
        assert_eq!(
            (stage.id(hit.node), hit.distance, hit.local),
            ("tag", distance, [15.0, 2.0])
        );
        assert_eq!(
            (hit.camera(&view), view.camera_for(hit.node, at)),
            (camera, camera)
        );
        assert_eq!(
            (hit.world_position(&view), hit.world_normal(&view)),
            (Some(world), Some(normal))
        );
        assert_eq!(view.local_point(hit.node, at), Some(hit.local));
        let back = view
            .through(camera.unwrap())
            .screen_point(hit.node, hit.local);
        assert_eq!(back, Some(Pointer::new(at)));
        assert_eq!(
            stage.stack([middle - 15.0, 132.0])[0].distance,
            distance - 5.0
        );
    }
    let ray = Ray::new([30.0, 4.0, -7.0], [0.0, 0.0, 1.0]);
    let hits = stage.ask(
        |it, view| it.ray_hits(view, ray, Take::All).to_vec(),
        |it| it.ray_hits(ray, Take::All),
    );
    assert!(matches!(hits[..], [hit] if hit.distance == 7.0));
}

#[test]
fn a_billboard_follows_a_right_handed_camera_that_turns() {
    let mut stage = Stage::with_cameras(SPLIT, PLATE);
    // It stands at x = 50 and looks along -x, with its own x along -z.
    let view = [
        0., 0., 1., 0., 0., 1., 0., 0., -1., 0., 0., 0., 0., 0., -50., 1.,
    ];
    let projection = [
        1. / 128.,
        0.,
        0.,
        0.,
        0.,
        1. / 128.,
        0.,
        0.,
        0.,
        0.,
        -0.01,
        0.,
        0.,
        0.,
        0.,
        1.,
    ];
    let matrices = CameraMatrices::new(view, projection, Handedness::Right, DepthRange::ZeroToOne);
    let front = stage.0.camera_names.find("front").unwrap();
    stage
        .0
        .scene
        .set_camera(front, Camera::new(Lens::Matrices(matrices)))
        .unwrap();
    stage.0.scene.commit();
    let hit = stage.stack([158.0, 132.0])[0];
    let world = hit.world_position(&stage.0.scene.view().unwrap()).unwrap();
    assert!(is_near(hit.local, [15.0, 2.0], 1e-4) && is_near(world, [0.0, 4.0, -30.0], 1e-4));
}

#[test]
fn where_viewports_overlap_a_graphic_is_hit_once_through_the_highest_camera_that_hits_it() {
    let stage = Stage::with_cameras(
        r#"{"name": "main", "position": [0, 0, -10], "ortho_size": 128, "near": 0},
           {"name": "inset", "position": [20, 0, -30], "ortho_size": 128, "near": 0, "depth": 2},
           {"name": "between", "position": [0, 0, -10], "ortho_size": 128, "near": 0, "depth": 1}"#,
        r#""nodes": [{"id": "both", "canvas": {"mode": "world", "camera": ["main", "inset"]},
                      "size": [40, 40], "graphic": {}},
                     {"id": "other", "canvas": {"mode": "world", "camera": "between"},
                      "size": [40, 40], "graphic": {}}]"#,
    );
    let stack = |x| {
        Vec::from_iter(
            stage
                .stack([x, 130.0])
                .iter()
                .map(|it| (stage.id(it.node), it.distance)),
        )
    };
    assert_eq!(stack(130.0), [("both", 30.0), ("other", 10.0)]);
    assert_eq!(stack(160.0), [("other", 10.0), ("both", 10.0)]);
    let view = stage.0.scene.view().unwrap();
    assert_eq!(
        view.local_point(stage.node("both"), [130.0; 2]),
        Some([22.0, 2.0])
    );
    assert_eq!(
        view.local_point(stage.node("both"), [160.0, 130.0]),
        Some([32.0, 2.0])
    );
}

#[test]
fn area_queries_and_explanations_go_through_the_second_camera_too() {
    let mut stage = Stage::with_cameras(SPLIT, PLATE);
    let (tag, marquee) = (
        stage.node("tag"),
        Marquee::new([200.0, 100.0], [250.0, 150.0]),
    );
    let taken = stage.ask(
        |it, view| it.marquee(view, marquee, Take::ToSolid).to_vec(),
        |it| it.marquee(marquee, Take::ToSolid),
    );
    assert_eq!(taken, [tag]);
    let (finger, is_tag) = ([236.0, 132.0], |node, _| node == tag);
    let spot = stage.ask(
        |it, view| it.touch(view, finger, 6.0, is_tag),
        |it| it.touch(finger, 6.0, is_tag),
    );
    assert!(is_near(spot.unwrap().pointer.at, [232.0, 132.0], 0.1));
    let why = Reference::new(&stage.0.scene)
        .rejections(tag, finger)
        .unwrap();
    assert_eq!(why, [Rejection::OutsideRect { local: [22.0, 2.0] }]);

    let front = stage.0.camera_names.find("front").unwrap();
    stage
        .0
        .scene
        .set_camera(front, Camera::default().with_viewport([0.0; 4]))
        .unwrap();
    stage.0.scene.commit();
    let reach = stage.ask(|it, view| it.reach(view, [tag]), |it| it.reach([tag]));
    assert!(matches!(reach, Reach::At(spot) if is_near(spot.pointer.at, [212.0, 138.0], 0.1)));
}

#[test]
fn a_pointer_s_ray_leads_back_to_the_pointer() {
    let camera = r#"{"position": [1, 2, 3], "rotation": [1, 2, 3, 9], "near": 2, "viewport": [50, 0, 200, 256]}"#;
    let stage = Stage::with_cameras(camera, r#""nodes": []"#);
    let (view, (camera, _)) = (
        stage.0.scene.view().unwrap(),
        stage.0.scene.cameras().next().unwrap(),
    );
    let ray = view.pointer_ray(camera, [70.0, 200.0]).unwrap();
    let along = |distance: f32| [0, 1, 2].map(|it| ray.origin[it] + ray.direction[it] * distance);
    assert!(is_near(
        view.project(camera, along(30.0)).unwrap().at,
        [70.0, 200.0],
        1e-3
    ));
    assert_eq!(view.project(camera, along(-1.0)), None);
    assert_eq!(view.project(camera, [f32::NAN; 3]), None);
    assert_eq!(view.pointer_ray(camera, [49.0, 200.0]), None);
}

#[test]
fn a_canvas_that_makes_no_sense_is_refused_by_its_node_s_name() {
    for (canvas, cause) in [
        (r#""mode": "world", "camera": []"#, "1 to 8 cameras"),
        (r#""mode": "camera", "camera": []"#, "1 to 8 cameras"),
        (
            r#""mode": "world", "camera": ["side", "side"]"#,
            "no camera twice",
        ),
        (r#""mode": "world", "camera": ["front", "back"]"#, "back"),
        (
            r#""mode": "camera", "camera": ["front", "side"]"#,
            "one name",
        ),
        (
            r#""mode": "world", "billboard": true, "curve": 5"#,
            "billboard",
        ),
        (r#""mode": "camera", "billboard": true"#, "billboard"),
        (r#""billboard": true"#, "billboard"),
    ] {
        let nodes = format!(r#"[{{"id": "sign", "canvas": {{{canvas}}}}}]"#);
        let json = format!(
            r#"{{"version": 3, "screen": [9, 9], "cameras": [{SPLIT}], "nodes": {nodes}}}"#
        );
        let error = Document::from_bytes(json.as_bytes(), None)
            .unwrap_err()
            .to_string();
        assert!(error.contains("sign") && error.contains(cause), "{error}");
    }
}
