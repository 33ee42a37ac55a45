//! Answers recorded from the Cocos engine, and its rules for bubbling.

use std::fs;

use hitlane_formats::Replay;
use hitlane_tests::files::{data, json_lines};
use hitlane_ui::EventKind;
use serde_json::json;

use crate::Ui;
use crate::cocos_file::CocosFile;

#[test]
fn touches_go_where_the_engine_sent_them() {
    let mut count = 0;
    for folder in fs::read_dir(data("cocos-engine"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
    {
        let answers = json_lines(&fs::read_to_string(folder.join("hits.jsonl")).unwrap());
        let pair =
            |value: &serde_json::Value| [0, 1].map(|axis| value[axis].as_f64().unwrap() as f32);
        for answers in answers.chunk_by(|a, b| a["screen"] == b["screen"]) {
            let (width, height) = answers[0]["screen"]
                .as_str()
                .unwrap()
                .split_once('x')
                .unwrap();
            let screen = [width, height].map(|side| side.parse().unwrap());
            let ui = Ui::open(folder.join("assets/s.scene").to_str().unwrap(), screen);
            for answer in answers {
                let name = ui
                    .top(pair(&answer["at"]))
                    .and_then(|id| id.rsplit('/').next());
                assert_eq!(
                    name,
                    answer["top"].as_str(),
                    "{}: {answer}",
                    folder.display()
                );
                count += 1;
            }
        }
    }
    assert!(count >= 1000, "{count}");
}

#[test]
fn a_blocker_ends_bubbling_and_a_disabled_button_does_not() {
    for (class, fields, activated) in [
        ("cc.BlockInputEvents", json!({}), vec![]),
        ("cc.Button", json!({"_interactable": false}), vec!["C/Row"]),
        ("cc.Toggle", json!({"_interactable": false}), vec!["C/Row"]),
        ("cc.Button", json!({}), vec!["C/Row/Inner"]),
    ] {
        let (mut file, canvas) = CocosFile::scene();
        let row = file.button(canvas, "Row", [0, 0, 400, 100]);
        let inner = file.node(Some(row), "Inner", [0, 0, 50, 50]);
        file.add(inner, class, fields);
        let script =
            "{\"input\": \"down\", \"at\": [400, 300]}\n{\"input\": \"up\", \"at\": [400, 300]}";
        let mut replay = Replay::new(
            Ui::read(&file.text(), [800.0, 600.0]).0.document,
            script.as_bytes(),
        )
        .unwrap();
        replay.next_frame().unwrap();
        let frame = replay.next_frame().unwrap().unwrap();
        let events = frame
            .events
            .iter()
            .filter(|event| event.kind == EventKind::Activate);
        let nodes: Vec<_> = events
            .map(|event| frame.document.ids.name(event.node).unwrap())
            .collect();
        assert_eq!(nodes, activated, "{class}");
    }
}
