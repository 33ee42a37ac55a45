//! `hitlane import`, and the other commands on an engine's files.

use std::fs;

use hitlane_tests::files::{Scratch, data, example_scene, json_lines};

use crate::hitlane;

fn unity() -> String {
    data("import/unity/Assets/Menu.unity")
}

fn cocos() -> String {
    data("import/cocos/assets/menu.scene")
}

fn top(scene: &str, options: &[&str]) -> serde_json::Value {
    hitlane(&[&["hit", scene, "--format", "jsonl"], options].concat()).json_lines()[0]["hits"][0]["node"].clone()
}

#[test]
fn a_file_answers_alike_directly_imported_and_baked() {
    let scratch = Scratch::new();
    let (json, baked) = (scratch.path("menu.json"), scratch.path("menu.baked"));
    for (file, expected) in [
        (unity(), "Canvas/Buttons/Play/Label"),
        (cocos(), "Canvas/菜单/Play"),
    ] {
        hitlane(&["import", &file, "-o", &json]).ok();
        hitlane(&["bake", &file, "-o", &baked]).ok();
        for scene in [&file, &json, &baked] {
            assert_eq!(top(scene, &["--at", "400,340"]), expected);
        }
    }
}

#[test]
fn screen_lays_the_file_out_again() {
    assert_eq!(
        top(&unity(), &["--at", "200,420", "--screen", "400x800"]),
        "Canvas/Buttons/Play/Label"
    );
    assert_eq!(
        top(&unity(), &["--at", "200,70", "--screen", "400x800"]),
        "Canvas/Café banner"
    );
    assert_eq!(
        top(&cocos(), &["--at", "200,380", "--screen", "400x800"]),
        "Canvas/菜单/Quit"
    );
    hitlane(&["hit", &unity(), "--at", "1,1", "--screen", "0x5"])
        .refused(&["--screen", "1920x1080"]);
    hitlane(&["hit", &example_scene(), "--at", "1,1", "--screen", "5x5"])
        .refused(&["--screen", "already laid out"]);
}

#[test]
fn project_finds_the_prefabs_that_a_warning_names() {
    let scratch = Scratch::new();
    let (moved, json) = (
        scratch.write("Menu.unity", fs::read(unity()).unwrap()),
        scratch.path("menu.json"),
    );
    let run = hitlane(&["import", &moved, "-o", &json]);
    assert_eq!(run.status, Some(0));
    assert!(
        run.stderr
            .contains("\"Canvas/Buttons/Play\" is approximate: its prefab 5b1e0c7a"),
        "{run:?}"
    );
    assert!(
        fs::read_to_string(&json)
            .unwrap()
            .contains("\"approximate\"")
    );

    hitlane(&[
        "import",
        &moved,
        "-o",
        &json,
        "--project",
        &data("import/unity"),
    ])
    .ok();
    hitlane(&["import", &moved, "-o", &json, "--project", &moved]).refused(&["must be a folder"]);
}

#[test]
fn a_refused_file_leaves_the_output_as_it_was() {
    let scratch = Scratch::new();
    let output = scratch.write("out.json", "kept");
    let pointer = scratch.write("Big.prefab", "version https://git-lfs.github.com/spec/v1\n");
    hitlane(&["import", &pointer, "-o", &output]).refused(&["Big.prefab", "git lfs pull"]);
    hitlane(&["hit", &pointer, "--at", "1,1"]).refused(&["git lfs pull"]);
    assert_eq!(fs::read_to_string(&output).unwrap(), "kept");

    let scene = scratch.write("menu.scene", fs::read(cocos()).unwrap());
    hitlane(&["import", &scene, "-o", &scene]).refused(&["would replace the input"]);
}

#[test]
fn audit_takes_a_project_at_several_screens() {
    let run = hitlane(&[
        "audit",
        &data("import"),
        "--screen",
        "800x600",
        "--screen",
        "2400x600",
        "--format",
        "jsonl",
    ]);
    let audits = json_lines(&run.stdout);
    let findings = |file: &str, width: f64, name: &str| -> Vec<&str> {
        let is_wanted = |audit: &&serde_json::Value| {
            audit["file"].as_str().unwrap().ends_with(file) && audit["screen"][0] == width
        };
        let findings = audits.iter().find(is_wanted).unwrap()["findings"]
            .as_array()
            .unwrap();
        findings
            .iter()
            .filter(|finding| finding["name"] == name)
            .map(|finding| finding["node"].as_str().unwrap())
            .collect()
    };
    assert_eq!(
        findings("menu.scene", 800.0, "zero-z-scale"),
        ["Canvas/菜单/Play/Background"]
    );
    // The banner scales with the width, and on a wide screen it rises over the lower button.
    assert!(findings("Menu.unity", 800.0, "unreachable").is_empty());
    assert_eq!(
        findings("Menu.unity", 2400.0, "unreachable"),
        ["Canvas/Buttons/Quit"]
    );
    assert_eq!(run.status, Some(1));
}

#[test]
fn a_dash_is_standard_output() {
    let scratch = Scratch::new();
    let json = scratch.path("menu.json");
    hitlane(&["import", &unity(), "-o", &json]).ok();
    assert_eq!(
        hitlane(&["import", &unity(), "-o", "-"]).ok(),
        fs::read_to_string(json).unwrap()
    );
}
