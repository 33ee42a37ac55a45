//! `hitlane hit`

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use hitlane_tests::files::{Scratch, data, example_scene, json_lines};
use serde_json::{Value, json};

use crate::{HITLANE, hitlane, hitlane_with_input};

const STACK: &str = r#"{"version": 1, "screen": [100, 100], "displays": [[100, 100]], "nodes": [
    {"id": "bottom", "size": [50, 50], "graphic": {}},
    {"id": "solid", "size": [50, 50], "graphic": {"layer": 2}, "user": 7},
    {"id": "glass", "size": [50, 50], "graphic": {"layer": 1, "pass_through": true}},
    {"id": "other\n\u001b[2J", "size": [50, 50], "graphic": {}, "canvas": {"display": 1}}]}"#;

fn ids(line: &Value) -> Vec<&str> {
    line["hits"]
        .as_array()
        .unwrap()
        .iter()
        .map(|hit| hit["node"].as_str().unwrap())
        .collect()
}

#[test]
fn the_example_menu_answers_as_the_manual_says() {
    let args = [
        "hit",
        &example_scene(),
        "--all",
        "--at",
        "180,190",
        "--at",
        "870,190",
        "--at",
        "1100,190",
    ];
    let expected = "\
pointer  at        node       distance  local
0        180,190   play       0         120,30
                   sidebar    0         140,50
1        870,190   open-door  10.672    75.539,29.601
                   terminal   10.672    105.539,129.601
2        1100,190  (nothing)
";
    assert_eq!(hitlane(&args).ok(), expected);

    let table = "490,260\n490,180\n870,570\n710,420\n124,630\n65,565\n";
    let lines = hitlane_with_input(
        &[
            "hit",
            &example_scene(),
            "--pointers",
            "-",
            "--format",
            "jsonl",
        ],
        table,
    )
    .json_lines();
    let tops: Vec<_> = lines.iter().map(|line| ids(line).join("")).collect();
    assert_eq!(
        tops,
        ["level-3", "levels", "ok", "modal-backdrop", "rate", ""]
    );
}

#[test]
fn json_lines_have_the_documented_form() {
    let scratch = Scratch::new();
    let scene = scratch.write("stack.json", STACK);
    let output = hitlane(&[
        "hit",
        &scene,
        "--at",
        "3.5,12",
        "--at",
        "-1,nan",
        "--to-solid",
        "--format",
        "jsonl",
    ])
    .ok();
    let glass = r#"{"node":"glass","distance":0.0,"local":[3.5,12.0]}"#;
    let solid = r#"{"node":"solid","distance":0.0,"local":[3.5,12.0],"user":7}"#;
    assert_eq!(
        output,
        format!("{{\"pointer\":0,\"hits\":[{glass},{solid}]}}\n{{\"pointer\":1,\"hits\":[]}}\n")
    );
}

#[test]
fn flags_choose_the_hits_on_either_backend() {
    let scratch = Scratch::new();
    let scene = scratch.write("stack.json", STACK);
    let cases: [(&[&str], &[&str]); 9] = [
        (&[], &["glass"]),
        (&["--all"], &["glass", "solid", "bottom"]),
        (&["--to-solid"], &["glass", "solid"]),
        (&["--layer-mask", "5"], &["solid"]),
        (
            &["--layer-mask", "0b11", "--to-solid"],
            &["glass", "bottom"],
        ),
        (&["--layer-mask", "0xFFFFFFF8"], &[]),
        (&["--scale-factor", "1.25"], &["glass"]),
        (&["--scale-factor", "2"], &[]),
        (
            &["--display", "1", "--scale-factor", "0.5"],
            &["other\n\u{1b}[2J"],
        ),
    ];
    for (flags, expected) in cases {
        for backend in ["simd", "scalar"] {
            let args = [
                &[
                    "hit",
                    &scene,
                    "--at",
                    "40,40",
                    "--format",
                    "jsonl",
                    "--backend",
                    backend,
                ],
                flags,
            ]
            .concat();
            assert_eq!(ids(&hitlane(&args).json_lines()[0]), expected, "{args:?}");
        }
    }
}

#[test]
fn conformance_data_comes_out_right_through_the_command() {
    let (scene, cases) = (
        data("ugui-hits/blockers-1.scene.json"),
        data("ugui-hits/blockers-1.hits.jsonl"),
    );
    let run = |backend| {
        hitlane(&[
            "hit",
            &scene,
            "--pointers",
            &cases,
            "--all",
            "--format",
            "jsonl",
            "--backend",
            backend,
        ])
    };
    let output = run("simd").ok();
    assert_eq!(output, run("scalar").ok());
    let got: Vec<_> = json_lines(&output)
        .iter()
        .map(|line| json!(ids(line)))
        .collect();
    let cases = json_lines(&std::fs::read_to_string(&cases).unwrap());
    assert_eq!(
        got,
        cases
            .iter()
            .map(|case| case["expect"].clone())
            .collect::<Vec<_>>()
    );
}

#[test]
fn an_id_cannot_steer_the_terminal() {
    let scratch = Scratch::new();
    let table = hitlane(&[
        "hit",
        &scratch.write("stack.json", STACK),
        "--at",
        "1,1",
        "--display",
        "1",
    ])
    .ok();
    assert_eq!(
        table.lines().nth(1),
        Some(r"0        1,1 on 1  other\n\u{1b}[2J  0         1,1")
    );

    let run = hitlane(&["hit", &scratch.path("\u{1b}[2J.json"), "--at", "1,1"]);
    run.refused(&[r"\u{1b}[2J.json"]);
}

#[test]
fn a_long_stream_is_answered_in_order() {
    let scratch = Scratch::new();
    let table: String = (0..20_000)
        .map(|row| format!("{},1\n", row % 100))
        .collect();
    let args = [
        "hit",
        &scratch.write("stack.json", STACK),
        "--pointers",
        "-",
        "--format",
        "jsonl",
    ];
    let lines = hitlane_with_input(&args, table).json_lines();
    assert_eq!(lines.len(), 20_000);
    for (row, line) in lines.iter().enumerate() {
        let expected = (row % 100 <= 50).then_some((row % 100) as f64);
        assert_eq!(
            (&line["pointer"], line["hits"][0]["local"][0].as_f64()),
            (&json!(row), expected)
        );
    }
}

#[test]
fn a_live_stream_is_answered_as_it_comes_and_a_closed_pipe_is_quiet() {
    let mut command = Command::new(HITLANE);
    command.args([
        "hit",
        &example_scene(),
        "--pointers",
        "-",
        "--format",
        "jsonl",
    ]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (row, expected) in [("180,190\r\n", "play"), ("870,570\n\n", "ok")] {
        stdin.write_all(row.as_bytes()).unwrap();
        assert_eq!(
            ids(&json_lines(&answers.next().unwrap().unwrap())[0]),
            [expected]
        );
    }
    drop(answers);
    // The command must stop by itself, while there is still input.
    while stdin.write_all(b"180,190\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );
}

#[test]
fn a_bad_row_stops_the_stream_and_doubtful_input_is_noted() {
    let args = [
        "hit",
        &example_scene(),
        "--pointers",
        "-",
        "--format",
        "jsonl",
    ];
    let run = hitlane_with_input(&args, "1,2\n3,four\n5,6\n");
    assert_eq!((run.status, run.stdout.lines().count()), (Some(2), 1));
    assert_eq!(
        run.stderr,
        "error: <stdin>:2: y: \"four\" is not a number\n"
    );

    let run = hitlane_with_input(&args, "Taps\nx,y\n1,2\n");
    assert_eq!((run.status, run.stdout.lines().count()), (Some(0), 1));
    assert_eq!(
        run.stderr,
        "note: <stdin>: took 1 line above the table as its title\n"
    );
    assert_eq!(
        hitlane_with_input(&args, "x,y\n").stderr,
        "note: <stdin>: it has no pointers\n"
    );

    let run = hitlane_with_input(&args, "180,5,190\n1,2\n");
    assert_eq!(
        (run.status, run.stderr.as_str()),
        (
            Some(0),
            "note: 1 pointer on a display that the scene lacks\n"
        )
    );
}

#[test]
fn bad_input_gets_one_message_and_status_2() {
    let scratch = Scratch::new();
    let scene = scratch.write("typo.json", STACK.replace("pass_through", "passthrough"));
    let run = hitlane(&["hit", &scene, "--at", "1,1"]);
    run.refused(&[
        "typo.json:4:",
        r#"node "glass""#,
        r#"the nearest known one is "pass_through""#,
    ]);
    assert_eq!((run.stdout.as_str(), run.stderr.lines().count()), ("", 1));

    let cases: [(&[&str], &str); 8] = [
        (&[], "--at"),
        (&["--at", "1"], "expected 2 numbers"),
        (&["--at", "1,1", "--pointers", "-"], "cannot be used with"),
        (
            &["--at", "1,1", "--all", "--to-solid"],
            "cannot be used with",
        ),
        (
            &["--pointers", "-", "--display", "1"],
            "cannot be used with",
        ),
        (&["--at", "1,1", "--scale-factor", "0"], "above 0"),
        (&["--at", "1,1", "--layer-mask", "0x100000000"], "32 bits"),
        (&["--pointers", "absent.csv"], "absent.csv: "),
    ];
    for (flags, part) in cases {
        hitlane(&[&["hit", &example_scene()], flags].concat()).refused(&[part]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_an_error() {
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let output = Command::new(HITLANE)
        .args(["hit", &example_scene(), "--at", "1,1"])
        .stdout(full)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("cannot write the output")
    );
}
