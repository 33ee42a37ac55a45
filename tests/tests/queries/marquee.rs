use hitlane::{Marquee, Query, Take};

use crate::{Stage, graphic, plain};

fn select(stage: &Stage, marquee: Marquee, take: Take) -> Vec<&str> {
    let nodes = stage.ask(
        |query, view| query.marquee(view, marquee, take).to_vec(),
        |it| it.marquee(marquee, take),
    );
    nodes.into_iter().map(|node| stage.id(node)).collect()
}

#[track_caller]
fn expect(nodes: &[String], marquee: Marquee, take: Take, wanted: &[&str]) {
    for stage in Stage::on_each_mount(&nodes.join(",")) {
        assert_eq!(select(&stage, marquee, take), wanted);
    }
}

#[test]
fn it_selects_what_it_touches_or_what_it_encloses_in_tree_order() {
    let a = graphic("a", [20, 20, 30, 30], r#""depth": 5"#);
    let nodes = [
        a,
        plain("b", [35, 20, 60, 30]),
        plain("edge", [50, 40, 70, 60]),
        plain("far", [51, 41, 70, 60]),
    ];
    for marquee in [
        Marquee::new([20.0, 10.0], [50.0, 40.0]),
        Marquee::new([50.0, 10.0], [20.0, 40.0]),
    ] {
        expect(&nodes, marquee, Take::All, &["a", "b", "edge"]);
        expect(&nodes, marquee.with_wholly_inside(true), Take::All, &["a"]);
        expect(&nodes, marquee.with_display(1), Take::All, &[]);
    }
    expect(
        &nodes,
        Marquee::new([25.2, 25.2], [25.2, 25.2]),
        Take::All,
        &["a"],
    );
    expect(
        &nodes,
        Marquee::new([0.0; 2], [f32::INFINITY, 40.0]),
        Take::All,
        &[],
    );
}

#[test]
fn covered_graphics_count_only_on_request() {
    let glass = graphic("glass", [0, 0, 60, 60], r#""pass_through": true"#);
    let covers = [
        plain("left", [10, 10, 25, 40]),
        plain("right", [25, 10, 39, 40]),
        glass,
    ];
    let nodes = [
        &[
            plain("hidden", [15, 15, 35, 20]),
            plain("peeking", [15, 25, 40, 30]),
        ],
        &covers[..],
    ]
    .concat();
    let marquee = Marquee::new([0.0; 2], [50.0; 2]);
    expect(
        &nodes,
        marquee,
        Take::All,
        &["hidden", "peeking", "left", "right", "glass"],
    );
    expect(
        &nodes,
        marquee,
        Take::ToSolid,
        &["peeking", "left", "right", "glass"],
    );
    expect(&nodes, marquee, Take::Top, &["glass"]);
}

#[test]
fn shapes_alpha_and_clips_count_to_the_pixel() {
    let round = graphic("round", [100, 100, 140, 140], r#""shape": "ellipse""#);
    let half = graphic(
        "half",
        [100, 100, 140, 140],
        r#""image": {"texture": "right-half", "threshold": 0.5}"#,
    );
    let clipped = format!(
        r#"{{"size": [99, 200], "clip": {{}}, "children": [{}]}}"#,
        plain("clipped", [0, 0, 200, 200])
    );
    let nodes = [round, half, clipped];
    expect(&nodes, Marquee::new([100.0; 2], [105.0; 2]), Take::All, &[]);
    expect(
        &nodes,
        Marquee::new([99.0; 2], [106.0; 2]),
        Take::All,
        &["round", "clipped"],
    );
    expect(
        &nodes,
        Marquee::new([118.0, 95.0], [119.9, 100.2]),
        Take::All,
        &["round"],
    );
    expect(
        &nodes,
        Marquee::new([118.0, 95.0], [120.0, 100.2]),
        Take::All,
        &["round", "half"],
    );
}

#[test]
fn a_blocked_graphic_is_not_selected() {
    let children = [
        plain("behind", [10, 10, 20, 20]),
        plain("beside", [25, 10, 35, 20]),
    ]
    .join(",");
    let stage = Stage::new(&format!(
        r#""blockers": [{{"name": "wall", "position": [-118, -118, 5], "box": [20, 20, 1]}}],
           "nodes": [{{"canvas": {{"mode": "camera", "plane_distance": 10, "blocking": "3d"}}, "children": [{children}]}}]"#
    ));
    assert_eq!(
        select(&stage, Marquee::new([0.0; 2], [40.0; 2]), Take::All),
        ["beside"]
    );
}

#[test]
fn a_display_of_any_size_takes_bounded_work() {
    let clear = graphic("clear", [0, 0, 1 << 30, 1], r#""shape": {"polygon": []}"#);
    let [mut stage, ..] =
        Stage::on_each_mount(&[clear, plain("wide", [0, 0, 1 << 29, 1])].join(","));
    stage.0.scene.set_displays(&[[1e9, 1.0]]).unwrap();
    let wanted = [stage.node("wide")];
    assert_eq!(
        Query::new().marquee(
            &stage.0.scene.commit(),
            Marquee::new([0.0; 2], [3e38; 2]),
            Take::All
        ),
        wanted
    );
}
