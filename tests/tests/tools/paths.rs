//! Paths, which leave most of their boxes empty.

use hitlane::reference::Outcome;
use hitlane_formats::Document;
use hitlane_tools::{AuditOptions, MapOptions, Severity, aim, audit, explain, map};
use serde_json::{Value, json};

use crate::{button, node, panel, scene, with};

/// Each keeps to the rim of an 80 x 80 box.
fn hollow_paths() -> [Value; 3] {
    [
        json!({"d": "M10 10H90V90", "fill": "none", "stroke": 2}),
        json!({"d": "M10 10C90 10 90 10 90 90", "fill": "none", "stroke": 2}),
        json!({"d": "M10 10H90V90H10z M13 13H87V87H13z", "fill": "evenodd"}),
    ]
}

fn shaped(node: Value, path: &Value) -> Value {
    with(node, json!({"graphic": {"shape": {"path": path}}}))
}

fn document(nodes: Value) -> Document {
    scene(json!({"version": 2, "nodes": [{"children": nodes}]}))
}

#[test]
fn explain_aims_at_the_path_and_not_at_its_box() {
    for path in hollow_paths() {
        let document = document(json!([shaped(panel("wire", [0, 0, 100, 100]), &path)]));
        let wire = node(&document, "wire");
        let judged = |at| explain(&document, at, Some(wire)).unwrap().node.unwrap();
        let aimed = aim(&document, wire).unwrap();
        assert_eq!(judged(aimed.at).outcome, Outcome::Top, "{path}");
        assert_eq!(judged([50.0, 50.0]).rejections[0].name, "outside-shape");
    }
}

#[test]
fn audit_names_what_hides_a_path() {
    for path in hollow_paths() {
        let wire = shaped(button("wire", [0, 0, 100, 100]), &path);
        let errors = |nodes| -> Vec<_> {
            let findings = audit(&document(nodes), &AuditOptions::default(), |_| {}).unwrap();
            let errors = findings
                .into_iter()
                .filter(|it| it.severity == Severity::Error);
            errors.map(|it| it.message).collect()
        };
        assert_eq!(errors(json!([wire])), [""; 0]);
        assert_eq!(
            errors(json!([wire, panel("fade", [0, 0, 100, 100])])),
            [r#"no pixel reaches it: it is covered by "fade""#]
        );
        let all_but_the_middle = json!({"size": [100, 100], "clip": {"padding": [40, 40, 40, 40]}});
        assert_eq!(
            errors(json!([with(wire, all_but_the_middle)])),
            [r#"no pixel reaches it: the clip of "wire" hides it"#]
        );
    }
}

#[test]
fn map_counts_the_pixels_of_a_fill_and_of_a_stroke() {
    let [bend, _, frame] = hollow_paths();
    // The bend's arms share one pixel, and its caps and its join add two each and one.
    for (path, pixels) in [(frame, 80 * 80 - 74 * 74), (bend, 2 * 160 - 1 + 5)] {
        let document = document(json!([shaped(panel("wire", [0, 0, 100, 100]), &path)]));
        let map = map(&document, &MapOptions::default(), |_| {}).unwrap();
        let area = map.areas().find(|area| area.node.is_some()).unwrap();
        assert_eq!(area.pixels, pixels, "{path}");
    }
}
