use hitlane::Ray;
use hitlane_formats::Document;
use hitlane_tools::{AuditOptions, Check, MapOptions, audit, explain_ray, map};
use serde_json::{Value, json};

use crate::{button, node, scene};

/// A two-sided drum of radius 80, under an orthographic camera with one unit to a pixel. The point
/// x of it shows at 100 + 80 sin(x / 80).
fn drum(children: Value) -> Document {
    let canvas = json!({"mode": "world", "curve": -80, "ignore_reversed": false});
    scene(json!({
        "version": 2,
        "cameras": [{"name": "main", "ortho_size": 50}],
        "nodes": [{"id": "drum", "position": [0, 0, 10], "canvas": canvas, "children": children}],
    }))
}

#[test]
fn explain_names_the_graphic_at_the_nearer_crossing() {
    let document = drum(json!([
        button("front", [0, 0, 40, 40]),
        button("back", [220, -40, 30, 80])
    ]));
    let why = |x, y| {
        let ray = Ray::new([x, y, 0.0], [0.0, 0.0, 1.0]);
        let told = explain_ray(&document, ray, Some(node(&document, "back"))).unwrap();
        let reasons = told.node.unwrap().rejections;
        let lines = reasons
            .iter()
            .map(|it| format!("{}: {}", it.name, it.message));
        lines.collect::<Vec<_>>().join("; ")
    };
    assert_eq!(why(15.0, -20.0), "");
    assert_eq!(
        why(15.0, 20.0),
        r#"nearer-crossing: the ray crosses its curved canvas twice, and hits "front" first"#
    );
    assert_eq!(
        why(81.0, 20.0),
        "misses-plane: the ray does not meet the cylinder of its curved canvas"
    );
}

#[test]
fn the_map_has_the_pixels_of_a_band_whose_corners_are_behind_its_bulge() {
    // Its corners show at x = 100 and 148, and its bulge at 180.
    let document = drum(json!([button("band", [0, 0, 200, 30])]));
    let map = map(&document, &MapOptions::default(), |_| {}).unwrap();
    let band = map
        .areas()
        .find(|it| it.node == Some(node(&document, "band")));
    assert_eq!(band.unwrap().pixels, 80 * 30);
}

#[test]
fn the_audit_finds_what_a_curve_hides_or_foreshortens() {
    let document = drum(json!([
        button("wide", [-60, -50, 120, 50]),
        button("behind", [210, -45, 35, 40]),
        button("edge-on", [95, 0, 50, 50]),
        button("band", [-200, 0, 200, 50]),
    ]));
    let findings = audit(&document, &AuditOptions::default(), |_| {}).unwrap();
    let named = |check| {
        let found = findings.iter().filter(|it| it.check == check);
        found
            .map(|it| document.ids.name(it.node).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(named(Check::Unreachable), ["behind"]);
    assert_eq!(named(Check::SmallTarget), ["edge-on"]);
}
