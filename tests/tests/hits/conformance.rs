//! The answers of uGUI and Chromium, on the reference and on every fast path.

use std::fs;

use hitlane::Pointer;
use hitlane_formats::{Baked, Document};
use hitlane_tests::answers::{agreed_hits, assert_view_gives};
use hitlane_tests::files::{data_files, json_lines};
use serde_json::Value;

/// Returns how many pointers were checked.
fn check_folder(folder: &str) -> usize {
    data_files(folder, ".scene.json")
        .iter()
        .map(|path| check_scene(path))
        .sum()
}

fn check_scene(path: &str) -> usize {
    let mut document = Document::open(path).unwrap();
    let cases =
        json_lines(&fs::read_to_string(path.replace(".scene.json", ".hits.jsonl")).unwrap());
    let pointers: Vec<_> = cases.iter().map(pointer).collect();
    let stacks = agreed_hits(&mut document.scene, &pointers, path);

    for (case, stack) in cases.iter().zip(&stacks) {
        let ids: Vec<_> = stack
            .iter()
            .map(|hit| document.ids.name(hit.node).unwrap())
            .collect();
        match case.get("expect") {
            Some(expected) => assert_eq!(&Value::from(ids), expected, "{path}: {case}"),
            None => assert_eq!(ids.first().copied(), case["top"].as_str(), "{path}: {case}"),
        }
        for (hit, expected) in stack
            .iter()
            .zip(case["distance"].as_array().into_iter().flatten())
        {
            let expected = expected.as_f64().unwrap();
            assert!(
                (f64::from(hit.distance) - expected).abs() <= 0.001 + 0.001 * expected,
                "{path}: {case}: {hit:?}"
            );
        }
    }

    let baked = Baked::from_vec(document.bake().unwrap()).unwrap();
    assert_view_gives(&baked.view(), &pointers, &stacks, &format!("{path}, baked"));
    cases.len()
}

fn pointer(case: &Value) -> Pointer {
    let at = [0, 1].map(|axis| case["at"][axis].as_f64().unwrap() as f32);
    Pointer::new(at).with_display(case["display"].as_u64().unwrap_or(0) as u32)
}

#[test]
fn ugui() {
    assert_eq!(check_folder("ugui-hits"), 4358);
}

#[test]
fn chromium() {
    assert_eq!(check_folder("chromium-hits"), 1440);
}

#[test]
fn chromium_paths() {
    assert_eq!(check_folder("chromium-paths"), 1400);
}

#[test]
fn a_real_page() {
    assert_eq!(check_folder("pages"), 489);
}
