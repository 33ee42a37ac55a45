//! What holds for the command as a whole.

use hitlane::SimdLevel;

use crate::hitlane;

#[test]
fn the_version_names_the_simd_level() {
    let expected = format!(
        "hitlane {} (simd: {})\n",
        env!("CARGO_PKG_VERSION"),
        SimdLevel::best().name()
    );
    assert_eq!(hitlane(&["--version"]).ok(), expected);
}

#[test]
fn bad_usage_exits_with_2() {
    hitlane(&[]).refused(&["Usage"]);
    hitlane(&["hti"]).refused(&["hit"]);
}

#[test]
#[cfg(unix)]
fn nesting_at_the_limit_works_in_every_command_on_a_small_stack() {
    use hitlane_tests::command::Run;
    use hitlane_tests::files::{Scratch, nested_scene};

    let on_small_stack = |args: &[&str]| {
        let mut shell = std::process::Command::new("sh");
        Run::of(
            shell
                .args(["-c", r#"ulimit -s 1024 && exec "$0" "$@""#, crate::HITLANE])
                .args(args),
            b"",
        )
    };
    let scratch = Scratch::new();
    let (scene, baked) = (
        scratch.write("deep.json", nested_scene(1024)),
        scratch.path("deep.hitlane"),
    );
    let script = scratch.write(
        "script.jsonl",
        r#"{"input": "down", "pointer": 0, "at": [5, 5], "button": "left"}"#,
    );
    on_small_stack(&["bake", &scene, "-o", &baked]).ok();
    for scene in [&scene, &baked] {
        assert!(
            on_small_stack(&["verify", scene])
                .ok()
                .contains("1024 nodes")
        );
        assert!(
            on_small_stack(&["explain", scene, "--at", "5,5"])
                .ok()
                .contains("#1023")
        );
        on_small_stack(&["audit", scene]).ok();
        on_small_stack(&["map", scene, "-o", &scratch.path("map.png")]).ok();
        on_small_stack(&["replay", scene, &script]).ok();
        for backend in ["simd", "scalar"] {
            assert!(
                on_small_stack(&["hit", scene, "--at", "5,5", "--backend", backend])
                    .ok()
                    .contains("#1023")
            );
        }
    }
    on_small_stack(&["verify", &scratch.write("deeper.json", nested_scene(1025))])
        .refused(&["limit of 1024"]);
}

#[test]
fn json_lines_escape_whatever_could_steer_a_terminal() {
    let id = "é\u{7f}\u{9b}\u{202e}\u{2066}\n";
    let scene = serde_json::json!({"version": 1, "screen": [9, 9], "nodes": [
        {"id": id, "size": [9, 9], "graphic": {}, "selectable": {"button": true}},
        {"id": "cover", "size": [4, 9], "graphic": {}},
        {"id": format!("{id}2"), "size": [2, 2], "graphic": {"depth": -1}, "selectable": {}, "position": [5, 5]},
    ]});
    let scratch = hitlane_tests::files::Scratch::new();
    let scene = &scratch.write("scene.json", scene.to_string());
    let script = &scratch.write("script.jsonl", r#"{"input": "move", "at": [8, 8]}"#);
    let points = &scratch.write("points.csv", "8,8");
    for args in [
        &["hit", scene, "--at", "8,8"][..],
        &["explain", scene, "--at", "8,8"],
        &["replay", scene, script],
        &["audit", scene],
        &[
            "map",
            scene,
            "-o",
            &scratch.path("map.png"),
            "--points",
            points,
        ],
    ] {
        let printed = hitlane(&[args, &["--format", "jsonl"]].concat()).stdout;
        assert!(
            printed.contains(r"é\u007f\u009b\u202e\u2066\n"),
            "{printed:?}"
        );
        assert!(!printed.contains(['\u{9b}', '\u{202e}']), "{printed:?}");
    }
}

#[test]
fn the_embedded_font_comes_with_its_notice_and_licence() {
    let text = hitlane(&["licenses"]).ok();
    assert!(text.contains("Roman Czyborra") && text.contains("SIL OPEN FONT LICENSE"));
}
