use hitlane::{
    Camera, CameraMatrices, DepthRange, Handedness, Lasso, Lens, MAX_LASSO_POINTS, Marquee, Query,
    Take,
};

use crate::{Stage, graphic, hairline, plain};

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
fn shapes_alpha_and_clips_count() {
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
        Marquee::new([118.0, 95.0], [120.5, 100.2]),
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

#[test]
fn nothing_is_too_thin_or_too_small() {
    let speck = r#"{"id": "speck", "position": [50.3, 90.3], "size": [1e-7, 1e-7], "graphic": {"shape": "ellipse"}}"#;
    let nodes = [
        plain("board", [0, 0, 256, 256]),
        hairline("wire"),
        speck.to_owned(),
    ];
    for take in [Take::Top, Take::All] {
        expect(
            &nodes,
            Marquee::new([40.0, 80.0], [60.0, 120.0]),
            take,
            &["board", "wire", "speck"],
        );
        expect(
            &nodes,
            Marquee::new([40.0, 90.4], [60.0, 100.29]),
            take,
            &["board"],
        );
    }
    // A gap of a hundredth of a pixel between two covers shows what is under it.
    let covered = |gap: f32| {
        let right = format!(
            r#"{{"id": "right", "position": [{}, 0], "size": [200, 200], "graphic": {{}}}}"#,
            50.0 + gap
        );
        [hairline("wire"), plain("left", [0, 0, 50, 200]), right]
    };
    let all = Marquee::new([0.0; 2], [256.0; 2]);
    expect(&covered(0.0), all, Take::Top, &["left", "right"]);
    expect(&covered(0.01), all, Take::Top, &["wire", "left", "right"]);
}

#[test]
fn a_shape_that_its_rect_no_longer_meets_is_not_selected() {
    let far = r#""shape": {"polygon": [[30, 30], [40, 30], [40, 40]]}"#;
    for mut stage in Stage::on_each_mount(&graphic("far", [10, 10, 60, 60], far)) {
        let node = stage.node("far");
        for (side, wanted) in [(50.0, &["far"][..]), (20.0, &[]), (50.0, &["far"])] {
            stage.0.scene.set_size(node, [side; 2]).unwrap();
            stage.0.scene.commit();
            assert_eq!(
                select(&stage, Marquee::new([0.0; 2], [99.0; 2]), Take::All),
                wanted
            );
        }
    }
}

#[test]
fn a_scrim_hides_all_unless_it_stops_short() {
    for (width, wanted) in [(256.0, &["scrim"][..]), (255.999, &["under", "scrim"])] {
        let scrim = format!(r#"{{"id": "scrim", "size": [{width}, 256], "graphic": {{}}}}"#);
        let nodes = [plain("under", [0, 0, 256, 256]), scrim];
        expect(
            &nodes,
            Marquee::new([-9.0; 2], [300.0; 2]),
            Take::ToSolid,
            wanted,
        );
    }
}

#[test]
fn wholly_inside_goes_by_the_shape() {
    let disc = r#"{"id": "disc", "position": [100, 100], "size": [100, 100], "pivot": [0.5, 0.5],
                   "rotation": 30, "graphic": {"shape": "ellipse"}}"#;
    for (right, wanted) in [(150.0, &["disc"][..]), (149.95, &[])] {
        let marquee = Marquee::new([50.0; 2], [right, 150.0]).with_wholly_inside(true);
        expect(&[disc.to_owned()], marquee, Take::All, wanted);
    }
}

#[test]
fn a_lasso_goes_by_the_even_odd_rule() {
    let nodes = [
        plain("rim", [22, 22, 28, 28]),
        plain("hole", [45, 45, 55, 55]),
        plain("across", [35, 35, 45, 45]),
    ];
    let square = |min: f32, max: f32| [[min, min], [max, min], [max, max], [min, max], [min, min]];
    let ring = [square(20.0, 80.0), square(40.0, 60.0)].concat();
    for stage in Stage::on_each_mount(&nodes.join(",")) {
        let select = |points: &[[f32; 2]], inside| {
            let lasso = Lasso::new(points).unwrap().with_wholly_inside(inside);
            let nodes = stage.ask(
                |query, view| query.lasso(view, lasso, Take::All).to_vec(),
                |it| it.lasso(lasso, Take::All),
            );
            Vec::from_iter(nodes.into_iter().map(|node| stage.id(node)))
        };
        assert_eq!(select(&ring, false), ["rim", "across"]);
        assert_eq!(select(&ring, true), ["rim"]);
        assert!(select(&ring[..2], false).is_empty());
        assert!(select(&[[0.0; 2], [99.0, 0.0], [0.0, f32::INFINITY]], false).is_empty());
    }
    let error = Lasso::new(&vec![[0.0; 2]; MAX_LASSO_POINTS + 1]).unwrap_err();
    assert!(error.to_string().contains("65,536"));
}

#[test]
fn a_region_in_a_nodes_space_takes_what_is_not_shown() {
    let clipped = format!(
        r#"{{"size": [10, 10], "clip": {{}}, "children": [{}]}}"#,
        plain("clipped", [20, 20, 30, 30])
    );
    let children = [
        plain("under", [2, 2, 8, 8]),
        plain("left", [0, 0, 10, 10]),
        clipped,
        plain("shown", [3010, 0, 3020, 10]),
        plain("below", [0, 900, 9, 909]),
    ];
    for scrolls in [false, true] {
        let board = format!(
            r#"{{"id": "view", "size": [99, 99], "graphic": {{}}, "clip": {{}}, "children": [{{"id": "board", "graphic": {{}},
                "size": [50, 50], "clip": {{}}, "position": [-3000, 0], "scrolls": {scrolls}, "children": [{}]}}]}}"#,
            children.join(",")
        );
        for stage in Stage::on_each_mount(&board) {
            let (board, marquee) = (stage.node("board"), Marquee::new([0.0; 2], [3500.0, 500.0]));
            let select = |take| {
                let nodes = stage.ask(
                    |query, _| {
                        query
                            .marquee_in(&stage.0.scene, board, marquee, take)
                            .unwrap()
                            .to_vec()
                    },
                    |it| it.marquee_in(board, marquee, take).unwrap(),
                );
                Vec::from_iter(nodes.into_iter().map(|node| stage.id(node)))
            };
            assert_eq!(select(Take::All), ["under", "left", "shown"]);
            assert_eq!(select(Take::ToSolid), ["left", "shown"]);
            let scene = &stage.0.scene;
            assert_eq!(
                scene.next_sibling(stage.node("under")),
                Ok(Some(stage.node("left")))
            );
            assert_eq!(scene.next_sibling(stage.node("below")), Ok(None));
        }
    }
}

#[test]
fn a_camera_needs_no_far_plane() {
    let [_, mut stage, _] =
        Stage::on_each_mount(&graphic("disc", [10, 10, 20, 20], r#""shape": "ellipse""#));
    let view = [
        1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0,
    ];
    let endless = [
        1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, -0.3, 0.0,
    ];
    let mut camera = Camera::default();
    camera.lens = Lens::Matrices(CameraMatrices::new(
        view,
        endless,
        Handedness::Left,
        DepthRange::ZeroToOne,
    ));
    stage
        .0
        .scene
        .set_camera(stage.0.camera_names.find("main").unwrap(), camera)
        .unwrap();
    stage.0.scene.commit();
    assert_eq!(
        select(&stage, Marquee::new([0.0; 2], [15.0; 2]), Take::Top),
        ["disc"]
    );
}
