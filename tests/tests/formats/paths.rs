//! SVG path data: what it reads as, what is refused, and that writing loses nothing.

use hitlane::Segment::{Close, Cubic, Line, Move, Quad};
use hitlane::{Graphic, Path, PathStyle, Shape};
use hitlane_formats::{ErrorKind, read_path_data};
use hitlane_tests::choices::Choices;

use crate::{assert_same, node, read};

fn scene(path: &str) -> String {
    let node = format!(r#"{{"id": "wire", "graphic": {{"shape": {{"path": {path}}}}}}}"#);
    format!(r#"{{"version": 2, "screen": [9, 9], "nodes": [{node}]}}"#)
}

#[test]
fn relative_compact_and_repeated_commands_are_spelled_out() {
    assert_eq!(
        read_path_data("\n\tm1,2 3-4h.5.5V1e1z\r\nl1 1").unwrap(),
        [
            Move([1.0, 2.0]),
            Line([4.0, -2.0]),
            Line([4.5, -2.0]),
            Line([5.0, -2.0]),
            Line([5.0, 10.0]),
            Close,
            Line([2.0, 3.0]),
        ]
    );
}

#[test]
fn a_smooth_curve_mirrors_only_a_curve_of_its_own_degree() {
    assert_eq!(
        read_path_data("M0 0Q1 1 2 0T4 0S5 1 6 0S7 1 8 0T9 0").unwrap()[2..],
        [
            Quad([[3.0, -1.0], [4.0, 0.0]]),
            Cubic([[4.0, 0.0], [5.0, 1.0], [6.0, 0.0]]),
            Cubic([[7.0, -1.0], [7.0, 1.0], [8.0, 0.0]]),
            Quad([[8.0, 0.0], [9.0, 0.0]]),
        ]
    );
    let after_arc = read_path_data("M0 0A5 5 0 0 1 10 0S11 1 12 0").unwrap();
    assert_eq!(after_arc.last().unwrap().points()[0], [10.0, 0.0]);
}

#[test]
fn odd_arcs_follow_svg() {
    let arc = |data: &str| read_path_data(&format!("M0 0A{data}")).unwrap()[1..].to_vec();
    assert_eq!(arc("5 5 0 1 1 0 0"), []);
    assert_eq!(arc("0 5 0 1 1 8 0"), [Line([8.0, 0.0])]);
    assert_eq!(arc("-5 -6 0 1 1 8 0"), arc("5 6 0 1 1 8 0"));
    assert_eq!(arc("1 1 0 018 0"), arc("4 4 0 0 1 8 0"));
    assert_eq!(arc("4 4 0 0 1 8 0")[1].points()[2], [4.0, -4.0]);
    let straight = arc("1e30 1e30 0 0 1 9 0");
    assert_eq!(straight.len(), 1);
    for (&[x, y], expected) in straight[0].points().iter().zip([3.0, 6.0, 9.0]) {
        assert!(x == expected && y.abs() < 1e-9, "{straight:?}");
    }
}

#[test]
fn malformed_data_names_the_node_the_offset_and_the_cause() {
    for (data, offset, rest) in [
        (
            "L 1 2",
            0,
            r#"("L 1 2"): expected M or m to start the path"#,
        ),
        ("M 1 2 X 3", 6, r#"("X 3"): expected a command"#),
        ("M 1 2 z 3 4", 8, r#"("3 4"): expected a command"#),
        ("M 1 2 L 3", 9, "(its end): expected a number"),
        ("M 1 2 L 3 NaN", 10, r#"("NaN"): expected a finite number"#),
        (
            "M 1 2 L 3 1e999",
            10,
            r#"("1e999"): expected a finite number"#,
        ),
        ("M 1 2 L −3 4", 8, r#"("−3 4"): expected a finite number"#),
        (
            "M 1 2 A 1 1 0 2 1 5 5",
            14,
            r#"("2 1 5 5"): expected an arc's flag, 0 or 1"#,
        ),
        (
            "M 1 2 h 3e38 3e38",
            13,
            r#"("3e38"): this reaches past what a 32-bit float holds"#,
        ),
    ] {
        let error = read(&scene(&format!(r#"{{"d": "{data}"}}"#))).unwrap_err();
        assert_eq!(error.node(), Some("wire"));
        let cause = format!("d: at offset {offset} of the path data {rest}");
        assert!(error.to_string().ends_with(&cause), "{error}");
    }
}

#[test]
fn bad_fields_are_refused() {
    let too_long = format!(r#"{{"d": "M0 0{}"}}"#, "q1e9 1e9 0 0".repeat(4096));
    for (path, kind, cause) in [
        ("{}", ErrorKind::Missing, r#""d" is missing"#),
        (
            r#"{"d": "", "fill": "black"}"#,
            ErrorKind::Invalid,
            "nonzero, evenodd, none",
        ),
        (
            r#"{"d": "", "stroke": -1}"#,
            ErrorKind::Invalid,
            "`stroke` must be 0 or more",
        ),
        (
            r#"{"d": "", "tolerance": 0}"#,
            ErrorKind::Invalid,
            "more than 0",
        ),
        (
            r#"{"d": ""}, "polygon": []"#,
            ErrorKind::Invalid,
            "exclude each other",
        ),
        (&too_long, ErrorKind::Limit, "4194304 segments"),
    ] {
        let error = read(&scene(path)).unwrap_err();
        assert_eq!((error.kind(), error.node()), (kind, Some("wire")));
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn every_number_survives_writing() {
    let mut choices = Choices::seeded(0);
    let random = (0..4000).map(|_| f32::from_bits(choices.bits(4)));
    let hard = [-0.0, 7.038_531e-26, 1e-45, f32::MAX, 0.1, 16_777_218.0];
    let numbers = hard.into_iter().chain(random).filter(|it| it.is_finite());
    let mut segments: Vec<_> = numbers.map(|it| Move([it, -it])).collect();
    segments.extend([
        Line([1.0; 2]),
        Close,
        Close,
        Quad([[2.0; 2]; 2]),
        Cubic([[3.0; 2]; 3]),
    ]);
    let path = Path::new(segments, PathStyle::stroked(0.1).with_tolerance(0.3)).unwrap();

    let mut document = read(&scene(r#"{"d": ""}"#)).unwrap();
    let id = node(&document, "wire");
    let graphic = Graphic::new().with_shape(Shape::Path(path.into()));
    let wire = document.scene.node(id).unwrap().with_graphic(graphic);
    document.scene.set(id, wire).unwrap();
    assert_same(&document, &read(&document.to_json().unwrap()).unwrap());
}
