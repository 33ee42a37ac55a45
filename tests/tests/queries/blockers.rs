//! The nearest blocker as an answer.

use hitlane::{BlockerHit, Merged, Pointer, Query, Ray, Take};

use crate::{Stage, is_near};

impl Stage {
    fn strike(&self, ray: Ray, layers: u32) -> Option<BlockerHit> {
        self.ask(
            |it, view| it.ray_blocker(view, ray, layers),
            |it| it.ray_blocker(ray, layers),
        )
    }

    fn pick(&self, pointer: Pointer) -> Option<BlockerHit> {
        self.ask(
            |it, view| it.blocker(view, pointer, !0),
            |it| it.blocker(pointer, !0),
        )
    }

    fn blocker_name(&self, hit: Option<BlockerHit>) -> Option<&str> {
        self.0.blocker_names.name(hit?.blocker)
    }
}

fn ahead(x: f32, y: f32) -> Ray {
    Ray::new([x, y, 0.0], [0.0, 0.0, 3.0])
}

#[test]
fn each_shape_gives_its_point_and_its_normal() {
    let (back, slope) = ([0.0, 0.0, -1.0], 0.5_f32.sqrt());
    let turned = r#""box": [1, 1, 1], "rotation": [0, 0.38268343, 0, 0.92387953]"#;
    let mesh =
        r#""mesh": {"vertices": [[0, 0, 0], [4, 0, 4], [0, 4, 0]], "triangles": [[0, 1, 2]]}"#;
    for (shape, [x, y], distance, normal) in [
        (r#""sphere": 5"#, [3.0, 0.0], 6.0, [0.6, 0.0, -0.8]),
        (r#""capsule": [5, 2]"#, [3.0, 1.0], 6.0, [0.6, 0.0, -0.8]),
        (r#""capsule": [5, 2]"#, [0.0, -5.0], 6.0, [0.0, -0.6, -0.8]),
        (r#""box": [1, 2, 3]"#, [0.5, 0.5], 7.0, back),
        (turned, [0.5, 0.0], 10.5 - 2.0 * slope, [slope, 0.0, -slope]),
        (
            turned,
            [-0.5, 0.0],
            10.5 - 2.0 * slope,
            [-slope, 0.0, -slope],
        ),
        (r#""rect": [1, 1]"#, [0.5, 0.5], 10.0, back),
        (r#""circle": 1"#, [0.5, 0.5], 10.0, back),
        (
            r#""polygon": [[0, 0], [4, 0], [0, 4]]"#,
            [1.0, 1.0],
            10.0,
            back,
        ),
        (mesh, [1.0, 2.0], 11.0, [slope, 0.0, -slope]),
    ] {
        let blockers = format!(r#"[{{"position": [0, 0, 10], "user": 7, {shape}}}]"#);
        let stage = Stage::new(&format!(r#""blockers": {blockers}, "nodes": []"#));
        let hit = stage.strike(ahead(x, y), !0).unwrap();
        assert!(
            is_near([hit.distance], [distance], 1e-5),
            "{shape}: {hit:?}"
        );
        assert!(
            is_near(hit.point, [x, y, distance], 1e-5),
            "{shape}: {hit:?}"
        );
        assert!(is_near(hit.normal, normal, 1e-5), "{shape}: {hit:?}");
        let place = (shape == mesh).then_some((0, [0.25, 0.5]));
        assert_eq!(
            (hit.user, hit.triangle.map(|it| (it, hit.barycentric))),
            (7, place)
        );
    }
}

#[test]
fn layers_and_limits_decide_which_counts() {
    let stage = Stage::new(
        r#""nodes": [], "blockers": [{"name": "far", "position": [0, 0, 9], "sphere": 1},
            {"name": "near", "position": [0, 0, 5], "rect": [1, 1], "layer": 3},
            {"name": "twin", "position": [0, 0, 6], "box": [1, 1, 1], "layer": 3}]"#,
    );
    let name = |ray, layers| stage.blocker_name(stage.strike(ray, layers));
    assert_eq!(name(ahead(0.0, 0.0), !0), Some("near"));
    assert_eq!(name(ahead(0.0, 0.0), 1), Some("far"));
    assert_eq!(name(ahead(0.0, 0.0), 2), None);
    assert_eq!(
        name(ahead(0.0, 0.0).with_max_distance(5.0), !0),
        Some("near")
    );
    assert_eq!(name(ahead(0.0, 0.0).with_max_distance(4.9), !0), None);
    let middle = Pointer::new([128.0; 2]);
    assert_eq!(stage.blocker_name(stage.pick(middle)), Some("near"));
    assert_eq!(stage.pick(middle.with_blocked_at(5.0)), None);
    assert_eq!(stage.pick(middle.with_display(1)), None);
}

#[test]
fn a_pointer_goes_through_the_highest_camera_and_its_hit_sorts_with_that_one_s_graphics() {
    let stage = Stage::with_cameras(
        r#"{"depth": -2, "position": [50, 0, 0]}, {"name": "top", "depth": -1, "near": 1}"#,
        r#""blockers": [{"position": [0, 0, 9], "sphere": 1}],
           "nodes": [{"canvas": {"mode": "world", "camera": "top"}, "position": [0, 0, 4],
                      "size": [1, 1], "pivot": [0.5, 0.5], "graphic": {}}]"#,
    );
    let (view, mut query) = (stage.0.scene.view().unwrap(), Query::new());
    let hit = stage.pick(Pointer::new([128.0; 2])).unwrap();
    assert_eq!((hit.distance, hit.camera_depth), (7.0, -1.0));
    let merged = query.hits_with(&view, [128.0; 2], &[hit.into()], Take::All);
    assert!(matches!(merged, [Merged::Graphic(_), Merged::Host(0)]));
    let hit = stage.strike(ahead(0.0, 0.0), !0).unwrap();
    let merged = query.ray_hits_with(&view, ahead(0.0, 0.0), &[hit.into()], Take::All);
    assert!(matches!(merged, [Merged::Graphic(_), Merged::Host(0)]));
}

#[test]
fn a_batch_that_threads_share_keeps_its_order() {
    let stage = Stage::new(r#""nodes": [], "blockers": [{"position": [0, 0, 9], "sphere": 5}]"#);
    let rays = Vec::from_iter((0..10_001).map(|nth| ahead(nth as f32 / 1000.0 - 4.0, 0.0)));
    let mut hits = Vec::new();
    Query::new().ray_blockers(&stage.0.scene.view().unwrap(), &rays, !0, &mut hits);
    assert!(
        hits.into_iter()
            .eq(rays.iter().map(|&ray| stage.strike(ray, !0)))
    );
}
