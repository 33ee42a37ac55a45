//! What version 2 added is refused in a file of version 1, and a writer declares the lowest version that it can.

use hitlane_formats::{Document, ErrorKind};

use crate::{assert_same, full_document, read};

/// The fields of a node, and what a message calls them.
const ADDED_IN_2: [(&str, &str); 10] = [
    (
        r#""graphic": {"shape": {"path": {"d": "M 0 0 L 1 2 Z"}}}"#,
        "path",
    ),
    (
        r#""clip": {"shape": {"path": {"d": "", "fill": "none", "stroke": 2, "tolerance": 0.5}}}"#,
        "path",
    ),
    (r#""drag_threshold": 0"#, "drag_threshold"),
    (r#""declines": ["+x", "-y"]"#, "declines"),
    (r#""scope": true"#, "scope"),
    (r#""selectable": {"keeps": ["left", "right"]}"#, "keeps"),
    (r#""handles": ["click", "long_press"]"#, "long_press"),
    (r#""handles": ["pinch"]"#, "pinch"),
    (r#""handles": ["hover_move"]"#, "hover_move"),
    (r#""handles": ["hover_rest"]"#, "hover_rest"),
];

/// The version comes last, as a writer that sorts its keys puts it.
fn scene(version: u32, fields: &str) -> String {
    format!(r#"{{"nodes": [{{"id": "a", {fields}}}], "screen": [9, 9], "version": {version}}}"#)
}

#[test]
fn version_1_refuses_each_addition_by_name() {
    for (fields, name) in ADDED_IN_2 {
        let error = read(&scene(1, fields)).unwrap_err();
        assert_eq!(
            (error.kind(), error.node()),
            (ErrorKind::Version, Some("a"))
        );
        let cause = format!(r#"{name}: this needs "version": 2, and the file has version 1"#);
        assert!(error.to_string().ends_with(&cause), "{error}");
    }
}

#[test]
fn each_addition_raises_the_version_and_survives_saving_and_baking() {
    for (fields, _) in ADDED_IN_2 {
        let document = read(&scene(2, fields)).unwrap();
        let json = document.to_json().unwrap();
        assert!(
            json.contains(r#""version": 2,"#) && json.contains(fields),
            "{json}"
        );
        assert_same(&document, &read(&json).unwrap());
        assert_same(
            &document,
            &Document::from_bytes(&document.bake().unwrap(), None).unwrap(),
        );
    }
}

#[test]
fn a_scene_that_version_1_holds_is_written_as_that() {
    let defaults = r#""scope": false, "declines": [], "drag_threshold": null, "handles": ["drag"]"#;
    for document in [full_document(), read(&scene(2, defaults)).unwrap()] {
        assert!(document.to_json().unwrap().contains(r#""version": 1,"#));
    }
}

#[test]
fn bad_values_of_the_additions_are_refused() {
    for (fields, cause) in [
        (
            r#""drag_threshold": -1"#,
            "drag_threshold: it cannot be negative",
        ),
        (r#""declines": ["x"]"#, "is not one of +x, -x, +y, -y"),
        (
            r#""selectable": {"keeps": "left"}"#,
            "keeps: expected an array",
        ),
    ] {
        let error = read(&scene(2, fields)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_curve_needs_version_2_and_a_world_canvas() {
    let curved = |version: u32, canvas: &str| {
        let nodes = format!(r#"[{{"id": "a", "canvas": {{{canvas}}}}}]"#);
        read(&format!(
            r#"{{"version": {version}, "screen": [9, 9], "cameras": [{{"name": "eye"}}], "nodes": {nodes}}}"#
        ))
    };
    let document = curved(2, r#""mode": "world", "curve": -2.5"#).unwrap();
    let json = document.to_json().unwrap();
    assert!(json.contains(r#""version": 2,"#) && json.contains(r#""curve": -2.5"#));
    assert_same(&document, &read(&json).unwrap());
    let baked = Document::from_bytes(&document.bake().unwrap(), None).unwrap();
    assert_same(&document, &baked);

    let flat = curved(2, r#""mode": "world", "curve": 0"#).unwrap();
    assert!(flat.to_json().unwrap().contains(r#""version": 1,"#));
    for (version, canvas, cause) in [
        (
            1,
            r#""mode": "world", "curve": 5"#,
            r#"this needs "version": 2"#,
        ),
        (
            2,
            r#""mode": "camera", "curve": 5"#,
            "unless the mode is world",
        ),
        (2, r#""curve": 5"#, "unless the mode is world"),
        (2, r#""mode": "world", "curve": 1e39"#, "curve"),
    ] {
        let error = curved(version, canvas).unwrap_err();
        assert_eq!(error.node(), Some("a"));
        assert!(error.to_string().contains(cause), "{error}");
    }
}
