//! `hitlane audit` in a project's CI: baselines, the config file, places, and the formats that
//! services read.

use std::fs;
use std::process::Command;

use hitlane_tests::command::Run;
use hitlane_tests::files::{Scratch, data, json_lines, saved_forms};
use serde_json::{Value, json};

/// Runs `hitlane audit` in a project's folder.
fn audit(project: &Scratch, arguments: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitlane"));
    Run::of(
        command
            .current_dir(project.folder())
            .arg("audit")
            .args(arguments.split(' ')),
        b"",
    )
}

/// A scene file with a dead button on each line from the third.
fn dead(ids: &[&str]) -> String {
    let node = |id: &&str| json!({"id": id, "selectable": {"navigation": "none"}}).to_string();
    let nodes: Vec<_> = ids.iter().map(node).collect();
    format!(
        "{{\"version\": 1, \"screen\": [99, 99], \"nodes\": [\n{{\"children\": [\n{}]}}]}}",
        nodes.join(",\n")
    )
}

fn findings(run: &Run) -> Vec<Value> {
    let lines = json_lines(&run.stdout);
    lines
        .iter()
        .flat_map(|line| line["findings"].as_array().unwrap().clone())
        .collect()
}

#[test]
fn a_baseline_accepts_what_it_lists_and_nothing_new() {
    let project = Scratch::new();
    project.write("ui/a.scene.json", dead(&["old"]));
    project.write("ui/b.scene.json", dead(&["other"]));
    project.write("ci/keep", "");
    audit(&project, "ui --write-baseline ci/known.jsonl").ok();
    let written = fs::read_to_string(project.path("ci/known.jsonl")).unwrap();
    assert_eq!(
        json_lines(&written)[0],
        json!({"file": "../ui/a.scene.json", "node": "old", "name": "unreachable", "cause": "no-graphic"})
    );

    // Another line, another way to name the file and another way to save the baseline change
    // nothing.
    project.write("ui/a.scene.json", dead(&["other", "old"]));
    for (form, bytes) in saved_forms(&written) {
        project.write("ci/saved.jsonl", bytes);
        let run = audit(
            &project,
            "./ci/../ui/a.scene.json --baseline ci/saved.jsonl --format jsonl",
        );
        let accepted: Vec<_> = findings(&run)
            .iter()
            .map(|it| json!([it["node"], it["line"], it["allowed_by"]]))
            .collect();
        assert_eq!(
            accepted,
            [json!(["other", 3, null]), json!(["old", 4, "baseline"])],
            "{form}"
        );
        assert_eq!(run.status, Some(1));
    }

    // The same node, dead for another cause, is new.
    project.write(
        "ui/a.scene.json",
        dead(&["old"]).replace("\"id\"", "\"graphic\": {}, \"id\""),
    );
    let run = audit(&project, "ui --baseline ci/known.jsonl");
    assert!(
        run.status == Some(1) && run.stderr.contains("1 accepted finding no longer found"),
        "{run:?}"
    );
    audit(&project, "ui/a.scene.json --write-baseline ci/known.jsonl").ok();
    audit(&project, "ui --baseline ci/known.jsonl").ok();

    project.write("bad.jsonl", format!("{written}<<<<<<< HEAD\n"));
    audit(&project, "ui --baseline bad.jsonl").refused(&["bad.jsonl:3", "merge conflict"]);
    audit(&project, "ui --write-baseline ui/b.scene.json")
        .refused(&["b.scene.json:1", "not a line of a baseline"]);
    project.write("array.jsonl", "[\n]\n");
    audit(&project, "ui --baseline array.jsonl").refused(&["array.jsonl:1", "not an array"]);
    audit(&project, "ui --baseline none.jsonl").refused(&["none.jsonl"]);
}

#[test]
fn a_baseline_holds_in_either_unicode_form() {
    for [written, found] in [["e\u{301}", "\u{e9}"], ["\u{e9}", "e\u{301}"]] {
        let [here, there] = [written, found].map(|name| {
            let project = Scratch::new();
            project.write(&format!("{name}.scene.json"), dead(&[name]));
            project
        });
        audit(&here, ". --write-baseline known.jsonl").ok();
        fs::copy(here.path("known.jsonl"), there.path("known.jsonl")).unwrap();
        audit(&there, ". --baseline known.jsonl").ok();
    }
}

#[test]
fn the_config_file_excludes_files_and_sets_severities() {
    let project = Scratch::new();
    project.write("ui/a.scene.json", dead(&["a"]));
    project.write("ui/Plugins/x/b.scene.json", "{");
    project.write("ui/deep/c-demo.scene.json", "{");
    let config =
        "exclude = ['ui\\Plugins\\', '**/*-demo.*']\n[severity]\nunreachable = 'warning'\n";
    for (form, bytes) in saved_forms(config) {
        project.write("hitlane.toml", bytes);
        assert!(
            audit(&project, "ui")
                .ok()
                .starts_with("warning[unreachable] a:"),
            "{form}"
        );
    }
    project.write(
        "ui/other.toml",
        "exclude = ['Plugins', 'deep']\nseverity.unreachable = 'off'",
    );
    assert!(
        audit(&project, "ui --config ui/other.toml")
            .ok()
            .ends_with(": 0 errors\n")
    );

    for (text, cause) in [
        ("\nexcludes = []", "excludes"),
        ("[severity]\ndead = 'off'", "unreachable, missing-link"),
        ("[severity]\nunreachable = 'fatal'", "fatal"),
        ("\nexclude = ['a[']", "range"),
    ] {
        project.write("hitlane.toml", text);
        audit(&project, "ui").refused(&["hitlane.toml:2: ", cause]);
    }
}

/// The sample Unity project, with a button prefab that takes no clicks.
fn broken_project() -> Scratch {
    let project = Scratch::new();
    for name in [
        "Menu.unity",
        "Prefabs/MenuButton.prefab",
        "Prefabs/MenuButton.prefab.meta",
    ] {
        let text = fs::read_to_string(data(&format!("import/unity/Assets/{name}"))).unwrap();
        project.write(
            &format!("Assets/{name}"),
            text.replace("m_RaycastTarget: 1", "m_RaycastTarget: 0"),
        );
    }
    project
}

#[test]
fn a_fault_in_a_prefab_is_reported_once_at_its_line() {
    let project = broken_project();
    let mut found = findings(&audit(&project, "Assets --format jsonl"));
    found.retain(|finding| finding["name"] == "unreachable");
    let lines: Vec<_> = found
        .iter()
        .map(|finding| {
            let text = fs::read_to_string(project.path(finding["file"].as_str().unwrap())).unwrap();
            let header = text
                .lines()
                .nth(finding["line"].as_u64().unwrap() as usize - 1)
                .unwrap();
            json!([header.split(' ').nth(1), finding["allowed_by"]])
        })
        .collect();
    assert_eq!(
        lines,
        [
            json!(["!u!1001", "prefab"]),
            json!(["!u!1001", "prefab"]),
            json!(["!u!1", null])
        ]
    );
    assert_eq!(
        found[0]["prefab"],
        json!({"file": "Assets/Prefabs/MenuButton.prefab", "line": found[2]["line"]})
    );
    // Without the prefab's own finding, each instance's stands.
    assert!(
        audit(&project, "Assets/Menu.unity")
            .stdout
            .contains(": 2 errors")
    );
}

#[test]
fn sarif_and_github_name_the_file_and_line_and_escape_the_rest() {
    let project = Scratch::new();
    project.write("é,%.scene.json", dead(&["{0}[a]\n::error::100%"]));
    project.write("z.scene.json", "{");

    let run = audit(&project, ". --format sarif");
    let log: Value = serde_json::from_str(&run.stdout).unwrap();
    let result = &log["runs"][0]["results"][0];
    let text = fs::read_to_string(project.path("é,%.scene.json")).unwrap();
    let end = text.lines().nth(2).unwrap().len() + 1;
    let region = json!({"startLine": 3, "startColumn": 1, "endLine": 3, "endColumn": end});
    let place = json!({"artifactLocation": {"uri": "%C3%A9%2C%25.scene.json"}, "region": region});
    assert_eq!(result["locations"][0]["physicalLocation"], place);
    assert!(
        result["message"]["text"]
            .as_str()
            .unwrap()
            .starts_with("{{0}}\\[a\\]\n")
    );
    assert_eq!(
        log["runs"][0]["invocations"][0]["executionSuccessful"],
        false
    );
    assert_eq!(run.status, Some(2));

    let run = audit(&project, ". --format github");
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(
        lines[0].starts_with("::error file=z.scene.json,title="),
        "{lines:?}"
    );
    assert!(lines[1].starts_with("::error file=é%2C%25.scene.json,line=3,title=hitlane unreachable::{0}[a]\\n::error::100%25: "), "{lines:?}");
    assert_eq!(lines[2..], ["hitlane: 1 error"]);
}

#[test]
fn a_folder_is_quiet_about_files_without_ui_and_not_about_old_scenes() {
    let project = broken_project();
    project.write(
        "Assets/Rock.prefab",
        "--- !u!4 &1\nTransform:\n  m_Children: []\n",
    );
    let run = audit(&project, "Assets");
    assert!(
        run.stderr.is_empty() && !run.stdout.contains("Rock") && run.stdout.contains("In 3 audits"),
        "{run:?}"
    );

    project.write("Assets/Old/a.fire", "[]");
    assert!(
        audit(&project, "Assets")
            .stderr
            .contains("1 Cocos Creator 2.x scene")
    );
    audit(&project, "Assets/Old").refused(&["2.x", "a.fire"]);
}

#[test]
fn a_sound_copy_does_not_hide_a_broken_prefab() {
    for (folder, is_ignored) in [
        ("Packages/ui/Samples~", true),
        ("Assets/CVS", true),
        ("Packages/ui", false),
    ] {
        let project = broken_project();
        project.write("ProjectSettings/keep", "");
        for name in ["MenuButton.prefab", "MenuButton.prefab.meta"] {
            let sound = fs::read(data(&format!("import/unity/Assets/Prefabs/{name}"))).unwrap();
            project.write(&format!("{folder}/{name}"), sound);
        }
        assert_eq!(audit(&project, "Assets/Menu.unity").status, Some(1));
        let run = audit(&project, ". --format jsonl");
        assert_eq!(
            json_lines(&run.stdout).len(),
            if is_ignored { 2 } else { 3 }
        );
        let warning = "MenuButton.prefab share the id";
        assert_eq!(run.stderr.contains(warning), !is_ignored, "{run:?}");
    }
}

#[test]
fn an_exclude_never_misleads() {
    let project = Scratch::new();
    project.write("Assets/a.scene.json", dead(&[]));
    project.write("Assets/[Old]/b.scene.json", dead(&["b"]));
    let excluding = |pattern: &str, arguments| {
        project.write("hitlane.toml", format!("exclude = ['{pattern}']"));
        audit(&project, arguments)
    };
    for pattern in ["Assets/[Old]", "**/[Old]/*.json", "**/[b-c].scene.json"] {
        excluding(pattern, "Assets").ok();
    }
    let run = excluding("Assets/Gone", "Assets");
    assert!(
        run.stderr.contains(r#""Assets/Gone" matches no file"#),
        "{run:?}"
    );
    for arguments in ["Assets", "Assets/a.scene.json --format sarif"] {
        excluding("Assets", arguments).refused(&["nothing was audited", "exclude"]);
    }
}

#[test]
fn no_command_writes_over_a_prefab() {
    let project = broken_project();
    let [scene, prefab] =
        ["Assets/Menu.unity", "Assets/Prefabs/MenuButton.prefab"].map(|it| project.path(it));
    let before = fs::read(&prefab).unwrap();
    for command in ["import", "bake"] {
        crate::hitlane(&[command, &scene, "-o", &prefab])
            .refused(&["MenuButton.prefab: the output would replace"]);
    }
    assert_eq!(fs::read(prefab).unwrap(), before);
}

#[test]
fn sarif_has_what_github_requires_and_each_finding_once() {
    let project = broken_project();
    let sarif = |screens: &str| -> Value {
        let run = audit(
            &project,
            &format!("Assets/Menu.unity {screens} --format sarif"),
        );
        serde_json::from_str::<Value>(&run.stdout).unwrap()["runs"][0].take()
    };
    let prints = |run: &Value| -> Vec<String> {
        let results = run["results"].as_array().unwrap().iter();
        let errors = results.filter(|result| result["level"] == "error");
        let print = |it: &Value| {
            it["partialFingerprints"]["primaryLocationLineHash"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        errors.map(print).collect()
    };
    let screens = "--screen 800x600 --screen 400x800";
    let (one, two) = (sarif("--screen 800x600"), sarif(screens));
    assert!(matches!(&prints(&one)[..], [play, quit] if play != quit));
    assert_eq!(prints(&one), prints(&two));
    assert!(two["results"].to_string().contains("(at 800x600, 400x800)"));
    for rule in one["tool"]["driver"]["rules"].as_array().unwrap() {
        for field in ["shortDescription", "fullDescription", "help"] {
            assert!(matches!(
                rule[field]["text"].as_str().unwrap().len(),
                1..=1024
            ));
        }
    }
    let github = audit(
        &project,
        &format!("Assets/Menu.unity {screens} --format github"),
    );
    assert_eq!(github.stdout.matches("::error").count(), 2);
}
