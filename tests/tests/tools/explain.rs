use hitlane::Ray;
use hitlane::reference::Outcome;
use hitlane_formats::Document;
use hitlane_tools::{Error, NodeExplanation, explain, explain_ray, find_node};
use serde_json::{Value, json};

use crate::{button, node, panel, scene, ui, with};

fn judged(document: &Document, at: [f32; 2], id: &str) -> NodeExplanation {
    explain(document, at, Some(node(document, id)))
        .unwrap()
        .node
        .unwrap()
}

fn rejections(document: &Document, at: [f32; 2], id: &str) -> Vec<String> {
    judged(document, at, id)
        .rejections
        .iter()
        .map(|it| format!("{}: {}", it.name, it.message))
        .collect()
}

fn order(document: &Document) -> Vec<String> {
    let line = |(hit, rule): (hitlane::Hit, Option<hitlane_tools::Reason<_>>)| {
        format!(
            "{}: {}",
            document.ids.name(hit.node).unwrap(),
            rule.map_or("bottom".into(), |rule| rule.message)
        )
    };
    explain(document, [100.0, 50.0], None)
        .unwrap()
        .stack
        .into_iter()
        .map(line)
        .collect()
}

fn canvas(id: &str, canvas: Value) -> Value {
    with(panel(id, [0, 0, 200, 100]), json!({"canvas": canvas}))
}

#[test]
fn each_overlay_hit_has_the_rule_that_put_it_above_the_next() {
    let children = json!({"children": [
        canvas("layered", json!({"override_sorting": true, "sorting_layer": 2})),
        with(panel("deep", [0, 0, 200, 100]), json!({"graphic": {"depth": 3}})),
        panel("child", [0, 0, 200, 100]),
    ]});
    let roots = [
        canvas("ordered", json!({"sorting_order": 5})),
        with(canvas("first", json!({})), children),
        canvas("second", json!({})),
    ];
    assert_eq!(
        order(&scene(json!({"nodes": roots}))),
        [
            "ordered: higher sorting order (5 over 0)",
            "second: later root",
            "layered: higher sorting layer (2 over 0)",
            "deep: higher depth (3 over 0)",
            "child: later in tree order",
            "first: bottom",
        ]
    );
}

#[test]
fn so_has_each_hit_under_a_camera() {
    let at = |id, camera, distance| {
        canvas(
            id,
            json!({"mode": "camera", "camera": camera, "plane_distance": distance}),
        )
    };
    let far = with(at("far", "back", 21), json!({"graphic": {"depth": 4}}));
    let fields = json!({
        "cameras": [{"name": "back", "near": 1}, {"name": "front", "depth": 1}],
        "nodes": [far, at("near", "back", 11), at("twin", "back", 11), at("hud", "front", 50), canvas("top", json!({}))],
    });
    let start = [
        "top: overlays are above camera and world canvases",
        "hud: higher camera depth (1 over 0)",
    ];
    let tie = "near: earlier root, all else being equal";
    assert_eq!(
        order(&scene(fields.clone())),
        [
            start[0],
            start[1],
            tie,
            "twin: nearer (10 against 20)",
            "far: bottom"
        ]
    );
    let by_depth = scene(with(fields, json!({"ordering": "depth"})));
    assert_eq!(
        order(&by_depth),
        [
            start[0],
            start[1],
            "far: higher depth (4 over 0)",
            tie,
            "twin: bottom"
        ]
    );
}

#[test]
fn every_rule_that_rejects_a_node_is_given_with_who_is_responsible() {
    let target = with(
        panel("it", [0, 0, 100, 100]),
        json!({"graphic": {"raycast_target": false}}),
    );
    let document = ui(
        json!([{"id": "off", "active": false, "canvas": {"raycaster": false}, "children": [
            {"id": "fade", "group": {"blocks_raycasts": false}, "size": [20, 20], "mask": {}, "children": [
                {"id": "window", "size": [10, 10], "clip": {}, "children": [target]},
            ]},
        ]}]),
    );
    assert_eq!(
        rejections(&document, [50.0, 50.0], "it"),
        [
            "not-target: it is not a raycast target",
            r#"inactive: its ancestor "off" is inactive"#,
            r#"no-raycaster: its canvas "off" has no raycaster"#,
            r#"clipped: the point is outside the clip of "window""#,
            r#"masked: the point is outside the mask of "fade""#,
            r#"group: the group of "fade" does not block raycasts"#,
        ]
    );
    let blamed = judged(&document, [50.0, 50.0], "it")
        .rejections
        .into_iter()
        .filter_map(|reason| reason.by);
    assert!(blamed.eq(["off", "off", "window", "fade", "fade"].map(|id| node(&document, id))));
}

#[test]
fn alpha_blockers_and_collapsed_axes_are_named() {
    let glass = json!({"graphic": {"image": {"texture": "thin", "threshold": 0.5}}});
    let document = scene(json!({
        "cameras": [{"name": "main", "near": 1}],
        "textures": [{"name": "thin", "width": 1, "height": 1, "alpha": [51]}],
        "blockers": [{"name": "wall", "position": [0, 0, 6], "box": [9, 9, 1]}],
        "nodes": [
            with(panel("glass", [0, 0, 200, 100]), glass),
            canvas("sign", json!({"mode": "camera", "plane_distance": 10, "blocking": "3d"})),
            {"id": "tween", "scale": [1, 0], "children": [panel("flat", [0, 0, 200, 100])]},
        ],
    }));
    let why = |id| rejections(&document, [100.0, 50.0], id);
    assert_eq!(
        why("glass"),
        ["alpha: its image's alpha there is 0.2, under its threshold of 0.5"]
    );
    assert_eq!(
        why("sign"),
        [r#"blocked: the blocker "wall" is in front of it, at distance 4"#]
    );
    assert_eq!(
        why("flat"),
        [r#"collapsed: its ancestor "tween" has a y scale of 0"#]
    );
}

#[test]
fn a_cover_is_named_unless_it_is_the_buttons_own_label() {
    let play = with(
        button("play", [0, 0, 90, 40]),
        json!({"children": [panel("label", [0, 0, 30, 40])]}),
    );
    let glow = with(
        panel("glow", [60, 0, 30, 40]),
        json!({"graphic": {"pass_through": true}}),
    );
    let document = ui(json!([play, panel("toast", [40, 0, 30, 40]), glow]));
    let at = |x| judged(&document, [x, 20.0], "play");
    let covered = |id| Outcome::Covered {
        by: node(&document, id),
    };
    let outcomes = [10.0, 35.0, 50.0, 65.0, 80.0, 95.0].map(|x| (at(x).outcome, at(x).gets_events));
    let expected = [
        covered("label"),
        Outcome::Top,
        covered("toast"),
        covered("toast"),
        Outcome::PassedTo,
        Outcome::Missed,
    ];
    assert!(
        outcomes.into_iter().eq(expected
            .into_iter()
            .zip([true, true, false, false, false, false])),
        "{outcomes:?}"
    );
    assert_eq!(at(50.0).message, r#""play" is hit, but covered by "toast""#);
    assert_eq!(
        explain(&document, [10.0, 20.0], None).unwrap().listener,
        Some(node(&document, "play"))
    );
}

#[test]
fn a_z_scale_of_0_and_a_disabling_group_are_noted_on_a_node_that_is_hit() {
    let children = [button("play", [0, 0, 90, 40])];
    let document = ui(
        json!([{"id": "tween", "scale": [1.1, 1.1, 0], "group": {"interactable": false}, "children": children}]),
    );
    let play = judged(&document, [10.0, 10.0], "play");
    assert_eq!(
        (play.outcome, play.zero_z_scale),
        (Outcome::Top, Some(node(&document, "tween")))
    );
    assert_eq!(
        play.notes[0],
        r#""play" is disabled: the group of "tween" is not interactable"#
    );
    assert!(
        play.notes[1].starts_with(r#""tween" has a z scale of 0"#)
            && play.notes[1].contains("invert the matrix")
    );
}

#[test]
fn a_node_is_found_by_its_id_or_an_unambiguous_ending() {
    let ids = [
        "Canvas/Shop/Buy",
        "Canvas/Shop/Close",
        "Canvas/Map/Close",
        "Canvas/Map/ReBuy",
        "Canvas/Map/Shop/Buy/Icon",
        "Icon",
    ];
    let document = ui(ids.iter().map(|id| json!({"id": id})).collect());
    let found = |id| find_node(&document, id).map(|node| document.ids.name(node).unwrap());
    assert_eq!(
        ["Buy", "Map/Close", "/Icon", "Icon"].map(found),
        [ids[0], ids[2], ids[4], ids[5]].map(Ok)
    );
    let matches = vec![ids[1].to_owned(), ids[2].to_owned()];
    assert_eq!(
        found("Close"),
        Err(Error::AmbiguousNode {
            id: "Close".into(),
            matches
        })
    );
    for (typed, nearest) in [("uy", ids[0]), ("map/clsoe", ids[2]), ("rebuy", ids[3])] {
        assert_eq!(
            found(typed),
            Err(Error::UnknownNode {
                id: typed.into(),
                nearest: Some(nearest.into())
            })
        );
    }
}

#[test]
fn errors_escape_the_ids_that_they_quote() {
    let document = ui(json!([{"id": "a\u{1b}[2J/x"}, {"id": "b\"\n/x"}]));
    let message = |id| find_node(&document, id).unwrap_err().to_string();
    assert_eq!(
        message("x"),
        r#"2 ids end in "x": "a\u{1b}[2J/x", "b\"\n/x""#
    );
    assert_eq!(
        message("a\u{1b}[2J/y"),
        r#"no node has the id "a\u{1b}[2J/y"; the nearest is "a\u{1b}[2J/x""#
    );
    let unknown = Error::UnknownCheck {
        name: "\u{7}".into(),
        node: Some("\r".into()),
    };
    assert!(
        unknown
            .to_string()
            .starts_with(r#"node "\r": no finding has the name "\u{7}";"#)
    );
}

#[test]
fn errors_keep_the_letters_of_every_script() {
    let document = ui(json!([{"id": "ปุ่มเริ่ม"}, {"id": "Player's खेलें"}]));
    let message = |id| find_node(&document, id).unwrap_err().to_string();
    assert_eq!(
        message("ปุ่ม"),
        r#"no node has the id "ปุ่ม"; the nearest is "ปุ่มเริ่ม""#
    );
    assert_eq!(
        message("Player"),
        r#"no node has the id "Player"; the nearest is "Player's खेलें""#
    );
}

#[test]
fn each_way_that_a_ray_misses_is_put_in_its_own_terms() {
    let world = json!({"mode": "world", "camera": "main", "blocking": "3d"});
    let window = |id, part: Value, child| {
        with(
            json!({"id": id, "size": [1, 1], "children": [panel(child, [0, 0, 8, 8])]}),
            part,
        )
    };
    let document = scene(json!({
        "cameras": [{"name": "main", "fov": 60}],
        "blockers": [{"name": "ball", "position": [6, 6, 5], "sphere": 1}],
        "nodes": [
            {"id": "sign", "position": [0, 0, 10], "size": [8, 8], "graphic": {}, "canvas": world, "children": [
                window("clip", json!({"clip": {}}), "clipped"),
                window("mask", json!({"mask": {}}), "masked"),
                with(panel("round", [0, 0, 8, 8]), json!({"graphic": {"shape": {"rounded": 4}}})),
            ]},
            {"id": "hud", "children": [panel("health", [0, 0, 8, 8])]},
        ],
    }));
    let ahead = |x, y, z| Ray::new([x, y, z], [0.0, 0.0, 2.0]);
    let sound = ahead(2.0, 2.0, 0.0);
    for (ray, id, expected) in [
        (sound, "sign", ""),
        (sound.with_max_distance(10.0), "sign", ""),
        (
            sound,
            "health",
            r#"not-in-world: its ancestor "hud" is an overlay, and rays meet only camera and world canvases"#,
        ),
        (
            sound,
            "clipped",
            r#"clipped: the ray passes outside the clip of "clip""#,
        ),
        (
            sound,
            "masked",
            r#"masked: the ray passes outside the mask of "mask""#,
        ),
        (
            sound.with_max_distance(4.0),
            "sign",
            "out-of-range: it is past the ray's maximum distance of 4, at distance 10",
        ),
        (
            ahead(2.0, 2.0, -0.001).with_max_distance(10.0),
            "sign",
            "out-of-range: it is past the ray's maximum distance of 10, at distance 10.001",
        ),
        (
            ahead(2.0, 2.0, 13.0),
            "sign",
            "out-of-range: it is behind the ray's origin, at distance -3",
        ),
        (
            ahead(9.0, 2.0, 0.0),
            "sign",
            "outside-rect: the ray meets its plane at 9,2 in its space, outside its rect, 0,0 to 8,8",
        ),
        (
            ahead(0.5, 0.5, 0.0),
            "round",
            "outside-shape: the ray meets its plane at 0.5,0.5 in its space, outside its shape",
        ),
        (
            ahead(6.0, 6.0, 0.0),
            "sign",
            r#"blocked: the blocker "ball" is in front of it, at distance 4"#,
        ),
        (
            Ray::new([2.0, 2.0, 0.0], [1.0, 0.0, 0.0]),
            "sign",
            "misses-plane: the ray is parallel to its plane",
        ),
        (
            Ray::new([2.0, 2.0, 20.0], [0.0, 0.0, -1.0]),
            "sign",
            "reversed: it is seen from behind, and its canvas ignores reversed graphics",
        ),
        (
            Ray::new([0.0; 3], [0.0; 3]),
            "sign",
            "invalid-ray: the ray is not finite, has no direction, or starts 1e30 or more from the world's origin",
        ),
    ] {
        let explanation = explain_ray(&document, ray, Some(node(&document, id))).unwrap();
        let rejections = explanation.node.unwrap().rejections;
        let lines = Vec::from_iter(
            rejections
                .iter()
                .map(|it| format!("{}: {}", it.name, it.message)),
        );
        assert_eq!(lines.join("\n"), expected, "{id} along {ray:?}");
    }
}
