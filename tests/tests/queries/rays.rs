use hitlane::{Hits, Ray, Take};

use crate::Stage;

/// Panels across the z axis. Only `far` listens to the ball, which is off to one side.
fn corridor() -> Stage {
    Stage::new(
        r#""blockers": [{"name": "ball", "position": [5, 0, 15], "sphere": 1}], "nodes": [
        {"id": "hud", "size": [256, 256], "graphic": {}},
        {"id": "far", "position": [-10, -10, 30], "size": [20, 20], "canvas": {"mode": "world", "blocking": "3d"}, "graphic": {}},
        {"id": "screen", "size": [256, 256], "canvas": {"mode": "camera", "plane_distance": 20}, "graphic": {}},
        {"id": "glass", "position": [-10, -10, 10], "size": [20, 20], "canvas": {"mode": "world"}, "graphic": {"pass_through": true}}]"#,
    )
}

fn cast(stage: &Stage, ray: Ray, take: Take) -> Vec<(&str, f32)> {
    let fast = |query: &mut hitlane::Query, view: &hitlane::View<'_>| {
        let mut hits = Hits::new();
        query.rays(view, &[ray], take, &mut hits);
        hits.get(0).to_vec()
    };
    stage
        .ask(fast, |it| it.ray_hits(ray, take))
        .iter()
        .map(|hit| (stage.id(hit.node), hit.distance))
        .collect()
}

#[test]
fn a_ray_meets_camera_and_world_canvases_from_its_own_origin() {
    let (stage, ray) = (corridor(), Ray::new([0.0, 0.0, -5.0], [0.0, 0.0, 7.0]));
    assert_eq!(
        cast(&stage, ray, Take::All),
        [("glass", 15.0), ("screen", 25.0), ("far", 35.0)]
    );
    assert_eq!(
        cast(
            &stage,
            Ray::new([0.0, 0.0, 25.0], [0.0, 0.0, 1.0]),
            Take::All
        ),
        [("far", 5.0)]
    );
    assert_eq!(
        cast(
            &stage,
            Ray::new([0.0, 0.0, 40.0], [0.0, 0.0, -1.0]),
            Take::All
        ),
        []
    );
    assert_eq!(cast(&stage, Ray::new([0.0; 3], [0.0; 3]), Take::All), []);
}

#[test]
fn the_maximum_distance_and_blockers_end_a_ray() {
    let (stage, ray) = (corridor(), Ray::new([0.0; 3], [0.0, 0.0, 1.0]));
    assert_eq!(
        cast(&stage, ray.with_max_distance(20.0), Take::All),
        [("glass", 10.0), ("screen", 20.0)]
    );
    assert_eq!(
        cast(&stage, ray.with_max_distance(19.9), Take::All),
        [("glass", 10.0)]
    );
    assert_eq!(
        cast(
            &stage,
            Ray::new([5.0, 0.0, 0.0], [0.0, 0.0, 1.0]),
            Take::All
        ),
        [("glass", 10.0), ("screen", 20.0)]
    );
}

#[test]
fn a_pass_through_graphic_is_hit_and_lets_the_ray_go_on() {
    let (stage, ray) = (corridor(), Ray::new([0.0; 3], [0.0, 0.0, 1.0]));
    assert_eq!(cast(&stage, ray, Take::Top), [("glass", 10.0)]);
    assert_eq!(
        cast(&stage, ray, Take::ToSolid),
        [("glass", 10.0), ("screen", 20.0)]
    );
}
