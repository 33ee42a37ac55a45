use hitlane::{HostHit, Merged, Ray, Take};

use crate::Stage;

/// Glass on an overlay, and world panels at 10 and 20 of which the farther has the higher depth.
fn panels(ordering: &str) -> Stage {
    Stage::new(&format!(
        r#""ordering": "{ordering}", "nodes": [
        {{"id": "hud", "size": [256, 256], "graphic": {{"pass_through": true}}}},
        {{"id": "near", "position": [-9, -9, 10], "size": [20, 20], "canvas": {{"mode": "world"}}, "graphic": {{}}}},
        {{"id": "far", "position": [-9, -9, 20], "size": [20, 20], "canvas": {{"mode": "world"}}, "graphic": {{"depth": 1}}}}]"#
    ))
}

fn names(stage: &Stage, merged: &[Merged]) -> String {
    let name = |merged: &Merged| match merged {
        Merged::Graphic(hit) => stage.id(hit.node).to_owned(),
        Merged::Host(index) => index.to_string(),
    };
    Vec::from_iter(merged.iter().map(name)).join(" ")
}

fn order(stage: &Stage, host: &[HostHit], take: Take) -> String {
    let at = [128.0; 2];
    names(
        stage,
        &stage.ask(
            |query, view| query.hits_with(view, at, host, take).to_vec(),
            |it| it.hits_with(at, host, take),
        ),
    )
}

#[test]
fn a_hosts_hits_sort_by_distance_below_overlays_and_lose_ties() {
    let host = [25.0, 15.0, 10.0, 0.0, 15.0, -1.0, f32::NAN].map(HostHit::new);
    assert_eq!(
        order(&panels("nearest"), &host, Take::All),
        "hud 3 near 2 1 4 far 0"
    );
    assert_eq!(
        order(&panels("depth"), &host, Take::All),
        "hud far 3 near 2 1 4 0"
    );
}

#[test]
fn camera_depth_layer_and_order_come_before_distance() {
    let far = HostHit::new(99.0);
    let host = [
        far.with_sorting_order(1),
        far.with_sorting_layer(1),
        far.with_camera_depth(1.0),
        HostHit::new(1.0).with_sorting_order(-1),
    ];
    assert_eq!(
        order(&panels("nearest"), &host, Take::All),
        "hud 2 1 0 near far 3"
    );
}

#[test]
fn a_distance_of_minus_zero_ties_with_zero() {
    for host in [[0.0, -0.0], [-0.0, 0.0]] {
        assert_eq!(
            order(&panels("nearest"), &host.map(HostHit::new), Take::All),
            "hud 0 1 near far"
        );
    }
}

#[test]
fn a_solid_host_hit_ends_the_stack() {
    let (stage, solid) = (panels("nearest"), HostHit::new(5.0));
    assert_eq!(order(&stage, &[solid], Take::ToSolid), "hud 0");
    assert_eq!(
        order(&stage, &[solid.with_pass_through(true)], Take::ToSolid),
        "hud 0 near"
    );
    assert_eq!(order(&stage, &[solid], Take::Top), "hud");
}

#[test]
fn a_ray_takes_a_hosts_hits_too() {
    let (stage, ray, host) = (
        panels("nearest"),
        Ray::new([0.0; 3], [0.0, 0.0, 1.0]),
        [HostHit::new(15.0)],
    );
    let merged = stage.ask(
        |query, view| query.ray_hits_with(view, ray, &host, Take::All).to_vec(),
        |it| it.ray_hits_with(ray, &host, Take::All),
    );
    assert_eq!(names(&stage, &merged), "near 0 far");
}
