//! `hitlane hit` with rays, touches, marquees, nodes to reach and a host's hits.

use hitlane_tests::files::{Scratch, data, example_scene, json_lines};
use serde_json::{Value, json};

use crate::{hitlane, hitlane_with_input};

fn arguments<'a>(scene: &'a str, flags: &'a str) -> Vec<&'a str> {
    ["hit", scene].into_iter().chain(flags.split(' ')).collect()
}

/// Checks the top hits of a file of cases, with both backends and from a baked scene.
fn check_cases(file: &str) {
    let scratch = Scratch::new();
    let cases = json_lines(&std::fs::read_to_string(data(file)).unwrap());
    assert_eq!(cases.len(), 2);
    for case in cases {
        let scene = scratch.write("scene.json", case["scene"].to_string());
        let baked = scratch.path("scene.hitlane");
        assert_eq!(hitlane(&["bake", &scene, "-o", &baked]).status, Some(0));
        let flags = case["args"].as_str().unwrap();
        let flags = flags.strip_prefix("hit scene.json ").unwrap();
        for (scene, backend) in [(&scene, "simd"), (&scene, "scalar"), (&baked, "simd")] {
            let flags = format!("{flags} --backend {backend} --format jsonl");
            let tops: Value = hitlane(&arguments(scene, &flags))
                .json_lines()
                .iter()
                .map(|row| json!({"pointer": row["pointer"], "top": row["hits"][0]["node"]}))
                .collect();
            assert_eq!(tops, case["has"], "{}, {backend}", case["name"]);
        }
    }
}

#[test]
fn it_is_exact_far_from_the_origin() {
    check_cases("cases/precision.jsonl");
}

#[test]
fn it_hits_curved_canvases() {
    check_cases("cases/curves.jsonl");
}

/// The one line of JSON that both backends print for the example menu.
fn answer(flags: &str) -> Value {
    let line = |backend| {
        let flags = format!("{flags} --format jsonl --backend {backend}");
        let [line] = hitlane(&arguments(&example_scene(), &flags))
            .json_lines()
            .try_into()
            .unwrap();
        line
    };
    let fast = line("simd");
    assert_eq!(fast, line("scalar"));
    fast
}

fn ids(flags: &str) -> String {
    let name = |hit: &Value| {
        hit["node"]
            .as_str()
            .map_or_else(|| hit["host"].to_string(), str::to_owned)
    };
    Vec::from_iter(answer(flags)["hits"].as_array().unwrap().iter().map(name)).join(" ")
}

#[test]
fn a_ray_ends_at_its_maximum_distance_or_a_blocker() {
    assert_eq!(
        ids("--ray 3,-3,0,0,0,2 --all --max-distance 10"),
        "open-door terminal"
    );
    assert_eq!(ids("--ray 3,-3,0,0,0,2 --max-distance 9.9"), "");
    assert_eq!(ids("--ray 5,-3,0,0,0,1"), "");
    assert_eq!(
        ids("--ray -7,-3,0,1,0,1 --host-hit 99 --host-hit 2 --all"),
        "1 open-door terminal 0"
    );
}

#[test]
fn a_touch_says_where_it_landed() {
    let play = json!({"node": "play", "distance": 0.0, "local": [0.0, 30.0], "at": [60.0, 190.0], "display": 0});
    assert_eq!(answer("--at 54,190 --radius 8")["hits"], json!([play]));
    assert_eq!(
        answer("--at 27,95 --radius 4 --scale-factor 2")["hits"],
        json!([play])
    );
    assert_eq!(ids("--at 54,190 --radius 5"), "sidebar");
    assert_eq!(ids("--at 54,190 --radius 8 --target quit"), "sidebar");
    assert_eq!(ids("--at 34,190 --radius 8 --target menu"), "sidebar");

    let scene = example_scene();
    let lines = hitlane_with_input(
        &arguments(&scene, "--pointers - --radius 8 --format jsonl"),
        "54,190\n5,5\n",
    );
    assert_eq!(
        lines.json_lines(),
        [
            json!({"pointer": 0, "hits": [play]}),
            json!({"pointer": 1, "hits": []})
        ]
    );
}

#[test]
fn a_marquee_takes_covered_graphics_only_with_all() {
    assert_eq!(ids("--marquee 700,400,720,420"), "modal-backdrop");
    assert_eq!(
        ids("--marquee 360,210,350,200 --scale-factor 2 --all"),
        "shop buy-sword modal-backdrop"
    );
    assert_eq!(ids("--marquee 805,545,945,600 --inside"), "ok");
    assert_eq!(ids("--marquee 700,400,720,420 --display 1"), "");
    assert_eq!(
        ids("--lasso 805,545,945,545,945,600,805,600 --inside"),
        "ok"
    );
    assert_eq!(ids("--marquee 30,30,35,35 --in sidebar --all"), "play");
}

#[test]
fn a_cover_is_not_among_the_hits() {
    assert_eq!(answer("--reach ok")["hits"][0]["at"], json!([875.0, 574.0]));
    let covered = answer("--reach buy-shield");
    assert_eq!(
        (&covered["hits"], &covered["cover"]["node"]),
        (&json!([]), &json!("dialog"))
    );
    assert_eq!(
        answer("--reach level-10"),
        json!({"pointer": 0, "hits": []})
    );
}

#[test]
fn a_baked_scene_answers_alike() {
    let (scratch, scene) = (Scratch::new(), example_scene());
    let baked = scratch.path("menu.baked");
    hitlane(&["bake", &scene, "-o", &baked]).ok();
    let kinds = [
        "--ray 3,-3,0,0,0,1",
        "--at 54,190 --radius 8",
        "--marquee 0,0,1280,720",
        "--lasso 0,0,1280,0,0,720",
        "--marquee 0,0,500,500 --in menu",
        "--reach play",
    ];
    for flags in kinds
        .into_iter()
        .chain(["--at 870,190 --all --host-hit 99,0,1 --host-hit 1,0,0,-1"])
    {
        assert_eq!(
            hitlane(&arguments(&baked, flags)).ok(),
            hitlane(&arguments(&scene, flags)).ok(),
            "{flags}"
        );
    }
}

#[test]
fn bad_values_and_flags_that_would_be_ignored_are_refused() {
    for (flags, message) in [
        ("--ray 1,2,3", "6 numbers"),
        ("--ray 1,2,3,0,0,0", "direction"),
        ("--ray 1,2,3,0,0,1 --max-distance -1", "0 or more"),
        ("--ray 1,2,3,0,0,1 --display 1", "--display"),
        ("--at 1,1 --max-distance 5", "--max-distance"),
        ("--at 1,1 --radius nan", "0 or more"),
        ("--at 1,1 --radius 5 --all", "--all"),
        ("--at 1,1 --target play", "--radius"),
        ("--at 1,1 --radius 5 --target plya", "\"play\""),
        ("--at 1,1 --inside", "--inside"),
        ("--at 1,1 --host-hit 1,2", "sorting layer and order"),
        ("--at 1,1 --reach play", "--reach"),
        ("--marquee 0,0,inf,5", "finite"),
        ("--lasso 0,0,5,5", "three or more points"),
        ("--at 1,1 --in menu", "--in"),
        ("--marquee 0,0,5,5 --radius 2", "--radius"),
        ("--reach optoins", "\"options\""),
        ("--reach play --host-hit 1", "--host-hit"),
    ] {
        hitlane(&arguments(&example_scene(), flags)).refused(&[message]);
    }
}

/// A scene file with a graphic for each id, side by side.
fn row_of_graphics(scratch: &Scratch, ids: &[&str]) -> String {
    let node =
        |(place, id)| json!({"id": id, "position": [10 * place, 0], "size": [8, 8], "graphic": {}});
    let nodes = Vec::from_iter(ids.iter().enumerate().map(node));
    scratch.write(
        "row.json",
        json!({"version": 1, "screen": [99, 9], "nodes": nodes}).to_string(),
    )
}

#[test]
fn an_id_that_ends_a_row_is_escaped() {
    let scratch = Scratch::new();
    let table = hitlane(&[
        "hit",
        &row_of_graphics(&scratch, &["\u{1b}[2J\n"]),
        "--marquee",
        "0,0,5,5",
    ])
    .ok();
    assert!(table.ends_with("0,0,5,5  \\u{1b}[2J\\n\n"), "{table:?}");
}

#[test]
fn an_unambiguous_ending_names_a_node() {
    let scratch = Scratch::new();
    let scene = row_of_graphics(&scratch, &["Shop/Close", "Shop/Buy", "Map/Close"]);
    let hit =
        |flags: &str| hitlane(&[&arguments(&scene, flags)[..], &["--format", "jsonl"]].concat());
    for flags in ["--reach Buy", "--at 9,4 --radius 3 --target Buy"] {
        assert_eq!(hit(flags).json_lines()[0]["hits"][0]["node"], "Shop/Buy");
    }
    hit("--reach Close").refused(&["row.json: ", "Shop/Close", "Map/Close"]);
}

#[test]
fn it_names_the_nearest_blocker() {
    let scratch = Scratch::new();
    let mesh = json!({"vertices": [[0, 0, 0], [4, 0, 0], [0, 4, 0]], "triangles": [[0, 1, 2]]});
    let scene = json!({
        "version": 3, "screen": [800, 600], "cameras": [{"near": 1}], "nodes": [],
        "blockers": [{"name": "ball", "position": [0, 0, 5], "sphere": 1, "user": 9},
                     {"name": "wall", "position": [-1, -2, 8], "mesh": mesh, "layer": 1}],
    });
    let scene = scratch.write("scene.json", scene.to_string());
    let baked = scratch.path("scene.hitlane");
    assert_eq!(hitlane(&["bake", &scene, "-o", &baked]).status, Some(0));
    for (scene, backend) in [(&scene, "simd"), (&scene, "scalar"), (&baked, "simd")] {
        let ask = |flags: &str| {
            let flags = format!("--blockers {flags} --backend {backend} --format jsonl");
            hitlane(&arguments(scene, &flags)).json_lines()
        };
        let ball = json!({"pointer": 0, "blocker": "ball", "distance": 3.0, "user": 9,
                          "point": [0.0, 0.0, 4.0], "normal": [0.0, 0.0, -1.0]});
        assert_eq!(
            ask("--at 400,300 --at 1,1"),
            [ball, json!({"pointer": 1, "blocker": null})]
        );
        let wall = json!({"pointer": 0, "blocker": "wall", "distance": 8.0, "point": [0.0, 0.0, 8.0],
                          "normal": [0.0, 0.0, -1.0], "triangle": 0, "barycentric": [0.25, 0.5]});
        assert_eq!(ask("--ray 0,0,0,0,0,1 --layer-mask 2"), [wall]);
    }
    let table = hitlane(&arguments(&scene, "--blockers --at 400,300")).ok();
    assert!(
        table.contains("blocker") && table.contains("ball     3         0,0,4"),
        "{table}"
    );
    hitlane(&arguments(&scene, "--blockers --at 1,1 --all")).refused(&["--blockers", "--all"]);
}
