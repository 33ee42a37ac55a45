//! `--show`, `--hide` and `--with`, and `explain` without a point.

use hitlane_tests::files::{Scratch, data, example_scene, json_lines};
use serde_json::{Value, json};

use crate::hitlane;

fn verdict(scene: &str, node: &str, options: &[&str]) -> Value {
    let run = hitlane(
        &[
            &["explain", scene, "--node", node, "--format", "jsonl"],
            options,
        ]
        .concat(),
    );
    assert_eq!(run.status, Some(0), "{run:?}");
    json_lines(&run.stdout).remove(0)
}

#[test]
fn explain_finds_the_best_point_of_a_node() {
    let nodes = json!([
        {"id": "peeking", "selectable": {}, "children": [{"size": [100, 100], "graphic": {}}]},
        {"id": "cover", "size": [96, 100], "graphic": {}},
        {"id": "second", "size": [10, 10], "graphic": {}, "canvas": {"display": 1}},
        {"id": "asleep", "active": false, "position": [150, 0], "size": [10, 10], "graphic": {}},
    ]);
    let scratch = Scratch::new();
    let scene = json!({"version": 1, "screen": [200, 100], "displays": [[50, 50]], "nodes": nodes});
    let path = scratch.write("a.json", scene.to_string());
    assert_eq!(
        verdict(&path, "peeking", &[])["verdict"]["gets_events"],
        true
    );
    let second = verdict(&path, "second", &[]);
    assert_eq!(
        json!([
            second["at"],
            second["display"],
            second["verdict"]["outcome"]
        ]),
        json!([[5.0, 5.0], 1, "top"])
    );
    assert_eq!(
        verdict(&path, "asleep", &[])["verdict"]["rejections"],
        json!([{"rule": "inactive", "by": "asleep", "message": "it is inactive"}])
    );
    assert_eq!(
        verdict(&path, "asleep", &["--show", "asleep"])["verdict"]["outcome"],
        "top"
    );
    hitlane(&["explain", &path]).refused(&["--at"]);
}

#[test]
fn every_tool_takes_a_state() {
    let scratch = Scratch::new();
    let menu = example_scene();
    let baked = scratch.path("menu.baked");
    hitlane(&["bake", &menu, "-o", &baked]).ok();
    for scene in [&menu, &baked] {
        assert!(
            hitlane(&["hit", scene, "--at", "730,450", "--hide", "modal-backdrop"])
                .ok()
                .contains("buy-sword")
        );
    }
    let map = hitlane(&[
        "map",
        &menu,
        "-o",
        &scratch.path("a.png"),
        "--scale",
        "0.1",
        "--no-audit",
        "--hide",
        "shop",
        "--format",
        "jsonl",
    ]);
    assert!(!map.ok().contains("\"shop\""));
    assert!(
        !hitlane(&["audit", &menu, "--hide", "shop"])
            .stdout
            .contains("buy-sword")
    );
    for command in [&["audit"][..], &["explain", "--at", "1,1"]] {
        hitlane(&[command, &[&menu, "--show", "shpo"]].concat())
            .refused(&["the nearest is \"shop\""]);
    }
}

#[test]
fn hiding_a_node_lays_its_siblings_out_again() {
    let menu = data("import/unity/Assets/Menu.unity");
    assert_ne!(
        verdict(&menu, "Quit", &[])["at"],
        verdict(&menu, "Quit", &["--hide", "Play"])["at"]
    );
}

#[test]
fn files_that_are_loaded_together_share_a_screen() {
    for file in [
        "import/unity/Assets/Menu.unity",
        "import/cocos/assets/menu.scene",
    ]
    .map(data)
    {
        let prefix = format!("{}/Canvas/", file.rsplit('/').next().unwrap());
        let run = hitlane(&[
            "hit", &file, "--with", &file, "--at", "400,340", "--format", "jsonl",
        ]);
        assert!(
            json_lines(&run.stdout)[0]["hits"][0]["node"]
                .as_str()
                .unwrap()
                .starts_with(&prefix),
            "{run:?}"
        );
    }
    let scratch = Scratch::new();
    let empty = scratch.write(
        "empty.json",
        r#"{"version": 1, "screen": [1280, 720], "nodes": []}"#,
    );
    let audited =
        |arguments: &[&str]| hitlane(&[&["audit", "--format", "jsonl"], arguments].concat()).stdout;
    let [alone, joined] = [
        audited(&[&example_scene()]),
        audited(&[&empty, "--with", &example_scene()]),
    ];
    assert_eq!(
        json_lines(&joined.replace("menu.scene.json/", ""))[0]["findings"],
        json_lines(&alone)[0]["findings"]
    );
    hitlane(&[
        "audit",
        &empty,
        "--with",
        &data("import/cocos/assets/menu.scene"),
    ])
    .refused(&["menu.scene", "y axis"]);
    hitlane(&["bake", &example_scene(), "--with", &empty, "-o", &empty])
        .refused(&["would replace the input"]);
}
