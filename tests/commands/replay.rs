//! `hitlane replay`

use std::fs;

use hitlane_tests::files::{Scratch, data, data_files, in_repository, json_lines};
use serde_json::{Value, json};

use crate::{hitlane, hitlane_with_input};

fn shop() -> String {
    in_repository("docs/examples/shop.scene.json")
}

#[test]
fn it_prints_uguis_events() {
    for scene in data_files("ugui-events", ".scene.json") {
        let [script, events] = ["script", "events"]
            .map(|kind| scene.replace(".scene.json", &format!(".{kind}.jsonl")));
        let mut printed = hitlane(&[
            "replay",
            &scene,
            &script,
            "--format",
            "jsonl",
            "--profile",
            "ugui",
        ])
        .json_lines();
        for row in &mut printed {
            row.as_object_mut()
                .unwrap()
                .retain(|key, _| ["step", "event", "node", "count", "state"].contains(&&**key));
        }
        assert_eq!(
            printed,
            json_lines(&fs::read_to_string(events).unwrap()),
            "{scene}"
        );
    }
}

/// Whether an event has every key of `wanted`.
fn fits(wanted: &Value, event: &Value) -> bool {
    let mut keys = wanted.as_object().unwrap().iter();
    keys.all(|(key, value)| {
        *value == event[key] || value.is_number() && value.as_f64() == event[key].as_f64()
    })
}

#[test]
fn it_gets_the_interaction_cases_right() {
    let scratch = Scratch::new();
    let read =
        |name| json_lines(&fs::read_to_string(data(&format!("cases/{name}.jsonl"))).unwrap());
    let cases = ["interaction", "defaults", "presses"].map(read).concat();
    assert_eq!(cases.len(), 26 + 21 + 19);
    for case in cases {
        let name = &case["name"];
        let list = |key: &str| case[key].as_array().into_iter().flatten();
        let scene = scratch.write("scene.json", case["scene"].to_string());
        let script: String = list("script").map(|line| format!("{line}\n")).collect();
        let events =
            hitlane_with_input(&["replay", &scene, "-", "--format", "jsonl"], script).json_lines();

        let mut rest = events.iter();
        for wanted in list("has") {
            assert!(rest.any(|event| fits(wanted, event)), "{name}: no {wanted}");
        }
        for (key, times) in [("lacks", 0), ("once", 1)] {
            for wanted in list(key) {
                let count = events.iter().filter(|event| fits(wanted, event)).count();
                assert_eq!(count, times, "{name}: {wanted}");
            }
        }
        for (axis, travel) in list("travel").enumerate() {
            let drags = events.iter().filter(|event| event["event"] == "drag");
            let sum: Option<f64> = drags.map(|event| event["delta"][axis].as_f64()).sum();
            assert_eq!(sum, travel.as_f64(), "{name}");
        }
    }
}

#[test]
fn json_rows_hold_pointers_looks_and_answers() {
    let (down, ask) = (
        json!({"input": "down", "at": [25.1, 30], "pointer": 2, "touch": true}),
        json!({"input": "over_ui", "pointer": 2, "touch": true}),
    );
    let script = json!({"input": "together", "inputs": [down, ask]}).to_string();
    let rows = hitlane_with_input(
        &["replay", &shop(), "-", "--transitions", "--format", "jsonl"],
        script,
    )
    .json_lines();
    let row = |event: &str| rows.iter().find(|row| row["event"] == event).unwrap();
    let down = row("down");
    assert_eq!(
        [&down["pointer"], &down["touch"], &down["button"]],
        [&json!(2), &json!(true), &json!("left")]
    );
    assert_eq!(
        [&down["position"], &down["local"][1]],
        [&json!([25.1, 30.0]), &json!(10.0)]
    );
    let look = json!({"step": 0, "event": "transition", "node": "buy", "state": "pressed", "target": "buy", "sprite": "buy_down"});
    assert_eq!(row("transition"), &look);
    assert_eq!(
        row("over_ui"),
        &json!({"step": 0, "event": "over_ui", "node": "buy", "over": true, "pointer": 2, "touch": true})
    );
}

#[test]
fn a_bad_line_exits_with_2_after_the_events_before_it() {
    let scratch = Scratch::new();
    let script = scratch.write(
        "bad.jsonl",
        "{\"input\":\"select\",\"node\":\"buy\"}\n{\"input\":\"select\",\"node\":\"by\"}\n",
    );
    let run = hitlane(&["replay", &shop(), &script]);
    run.refused(&["bad.jsonl:2:", "\"by\"", "\"buy\""]);
    assert!(run.stdout.contains("select"));
    hitlane(&["replay", &shop(), &scratch.path("absent.jsonl")]).refused(&["absent.jsonl"]);
}

#[test]
fn bindings_that_do_not_compile_are_named() {
    let scratch = Scratch::new();
    let nodes =
        json!([{"id": "a", "bindings": {"active": "x", "size": "x", "raycast_target": "y"}}]);
    let scene = scratch.write(
        "s.json",
        json!({"version": 1, "screen": [9, 9], "nodes": nodes}).to_string(),
    );
    hitlane(&["replay", &scene, "-"]).refused(&[
        "s.json",
        "node \"a\"",
        "takes a pair, not a bool",
        "no graphic",
    ]);
    let nodes = vec![json!({"bindings": {"raycast_target": "y"}}); 100];
    let scene = scratch.write(
        "s.json",
        json!({"version": 1, "screen": [9, 9], "nodes": nodes}).to_string(),
    );
    hitlane(&["replay", &scene, "-"]).refused(&["node \"#4\"", "; and 95 more\n"]);
}

#[test]
fn ids_stay_text() {
    let scratch = Scratch::new();
    let id = "\u{1b}[2J\"\n";
    let scene =
        json!({"version": 1, "screen": [9, 9], "nodes": [{"id": id, "handles": ["select"]}]});
    let (scene, script) = (
        scratch.write("s.json", scene.to_string()),
        json!({"input": "select", "node": id}).to_string(),
    );
    assert_eq!(
        hitlane_with_input(&["replay", &scene, "-"], &script).ok(),
        "   0  select          \\u{1b}[2J\"\\n\n"
    );
    assert_eq!(
        hitlane_with_input(&["replay", &scene, "-", "--format", "jsonl"], &script).json_lines()[0]
            ["node"],
        id
    );
}

#[test]
fn an_unknown_id_is_compared_with_the_ends_of_paths() {
    let (scratch, panel) = (Scratch::new(), "Panel/".repeat(20));
    let nodes = [
        "Player/Back",
        &format!("{panel}Quit"),
        &format!("{panel}Play"),
    ]
    .map(|id| json!({"id": id}));
    let scene = scratch.write(
        "scene.json",
        json!({"version": 1, "screen": [9, 9], "nodes": nodes}).to_string(),
    );
    for typed in ["Play".to_owned(), format!("{panel}Ploy")] {
        let script = json!({"input": "select", "node": typed}).to_string();
        hitlane_with_input(&["replay", &scene, "-"], script)
            .refused(&[&format!("the nearest is \"{panel}Play\"")]);
    }
}

#[test]
fn a_unity_file_replays_under_ugui_unless_told_otherwise() {
    let menu = data("import/unity/Assets/Menu.unity");
    let script = r#"{"input": "select", "node": "Canvas/Buttons/Play"}
        {"input": "down", "at": [-1, -1]}"#;
    let deselects = |flags: &[&str]| {
        let printed = hitlane_with_input(&[&["replay", &menu, "-"], flags].concat(), script).ok();
        printed.contains("1  deselect")
    };
    assert!(deselects(&[]) && !deselects(&["--profile", "modern"]));
    hitlane(&["replay", &menu, "-", "--profile", "unity"]).refused(&["ugui", "modern"]);
}

#[test]
fn a_script_without_input_gets_a_note() {
    let run = hitlane_with_input(&["replay", &shop(), "-"], "\n");
    assert!(run.stderr.contains("<stdin>: it has no input"));
}
