//! Pointer tables and JSON Lines.

use std::io::Read;

use hitlane::Pointer;
use hitlane_formats::ErrorKind::{Ambiguous, Duplicate, Invalid, Missing, Syntax};
use hitlane_formats::{Error, PointerReader};

pub(crate) fn read_all(source: impl Read) -> Result<Vec<Pointer>, Error> {
    let (mut reader, mut pointers) = (PointerReader::new(source), Vec::new());
    while reader.read(&mut pointers, 7)? > 0 {}
    Ok(pointers)
}

pub(crate) fn points(points: &[[f32; 2]]) -> Vec<Pointer> {
    points.iter().map(|&at| at.into()).collect()
}

#[test]
fn every_form_of_table_gives_the_same_pointers() {
    let expected = [
        Pointer::new([10.5, 20.0]),
        Pointer::new([-3.0, 1234.25]).with_display(1),
    ];
    for text in [
        "10.5,20\n-3,1234.25,1",
        "x,y,display\n10.5,20,\n-3,1234.25,1\n",
        " X , Y , DISPLAY \n 10.5 , +20 , 0 \n -3 , 1234.25 , 1.0 \n",
        "10.5\t20\t0\n-3\t1234.25\t1\n",
        "10,5\t20\t0\n-3\t1234,25\t1\n",
        "10,5;20;0\n\u{2212}3;1.234,25;1,00\n",
        "sep=;\nx;y;display;\n10.5;20;0;\n;;;\n-3;1'234.25;1;\n",
        "x;y;display\n10,5;20;0\n-3;1\u{A0}234,25;1\n",
        "\"x\",\"y\",\"display\"\n\"10.5\", \"20\" ,\"0\"\n\"-3\",\"1,234.25\",\"1\"\n",
        "x,y,display\n\"10,5\",20,0\n-3,\"1234,25\",1\n",
        "Display,note,Y (px),X (px)\n0,\"a, \"\"b\"\"; c\",20,10.5\n1,5\" tall,1234.25,-3\n",
        ",x,y,display\n0,10.5,20,0\n1,-3,1234.25,1\n",
        "Taps, by x and y,,\n2024\n,,\n\"unclosed\nx,y,display\n10.5,20,0\n-3,1234.25,1\n",
        "x,y\n10.5,20\n\u{FEFF}display,y,x\n1,1234.25,-3\n",
        "# x y display\n1.05e+01 2.0e+01 0.0e+00\n-3.0e+00   1.23425e+03 1.0e+00\n",
        "   x        y  display\n10.5       20\n  -3  1234.25        1\n",
        "x|y|display\n10.5|20|0\n-3|1234.25|1\n",
        "{\"at\":[10.5,20],\"expect\":[{\"at\":1}]}\n {\"display\": 1, \"at\": [-3, 1234.25]} \n",
    ] {
        assert_eq!(
            read_all(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}")),
            expected,
            "{text}"
        );
    }
}

#[test]
fn three_digits_after_a_mark_are_read_as_the_other_rows_show() {
    for (text, expected) in [
        ("1.234,5\n", &[[1.234, 5.0]][..]),
        ("100.125,\t20\n", &[[100.125, 20.0]]),
        ("10,5 200,5\n", &[[10.5, 200.5]]),
        (
            "1,234;5\n6;7\n8,5;9\n",
            &[[1.234, 5.0], [6.0, 7.0], [8.5, 9.0]],
        ),
        ("1,234\t5\n8.5\t9\n", &[[1234.0, 5.0], [8.5, 9.0]]),
        ("1.234;5\n0,125;9\n", &[[1234.0, 5.0], [0.125, 9.0]]),
        ("1.234\t5,5\n", &[[1234.0, 5.5]]),
        ("8.5;9\n1.234;5\n", &[[8.5, 9.0], [1.234, 5.0]]),
    ] {
        assert_eq!(
            read_all(text.as_bytes()).unwrap(),
            points(expected),
            "{text}"
        );
    }
}

#[test]
fn nothing_is_guessed_or_dropped() {
    for (text, kind, line, part) in [
        (
            "1;2\n1,234;5\n6;7\n",
            Ambiguous,
            2,
            r#""1,234" may be 1234 or 1.234"#,
        ),
        ("1.234\t2,500\n", Ambiguous, 1, "may be 2500 or 2.5"),
        ("1.234;5\n", Ambiguous, 1, "may be 1.234 or 1234"),
        (
            "1.234\t5\n6,5\t7\n",
            Ambiguous,
            2,
            r#""6,5" does not go with the decimal point on line 1"#,
        ),
        ("10,5,20,5\n", Ambiguous, 1, "the row has 4 cells"),
        (
            "x,y\n10,5,20\n",
            Ambiguous,
            2,
            "the header has 2; decimal commas need quotes",
        ),
        (
            "time (s) x y force\n1 2 3 4\n",
            Ambiguous,
            2,
            "the row has 4 cells, but the header has 5",
        ),
        (
            "x,y,note\n1,2,\"\n\",\"\n\",\"\n",
            Ambiguous,
            2,
            "the row has 4 cells",
        ),
        (
            "1920;1080\nx;y\n1;2\n",
            Ambiguous,
            2,
            "may be pointers or a title",
        ),
        ("x,y,X\n1,2,3\n", Ambiguous, 1, "twice"),
        ("1O,20\n30,40\n", Syntax, 1, r#""1O,20" is neither a row"#),
        (
            "left,top\n30,40\n",
            Syntax,
            1,
            "nor a header with columns x and y",
        ),
        ("only a title\n", Syntax, 1, "is neither"),
        ("[1, 2]\n", Syntax, 1, "is neither"),
        (
            "1,2\nTotal,2\n",
            Invalid,
            2,
            r#"x: "Total" is not a number"#,
        ),
        ("1,2\n3;4\n", Invalid, 2, "is not a number"),
        ("1;2\n1,2,3;4\n", Invalid, 2, "is not a number"),
        ("1,2\n3\n", Missing, 2, "y is missing"),
        ("x,y,note\n,,lost\n", Missing, 2, "x is missing"),
        (
            "1,2,0.5\n",
            Invalid,
            1,
            r#"display: "0.5" is not a whole number"#,
        ),
        ("1,2,-1\n", Invalid, 1, "display"),
        ("[{\"at\": [1, 2]}]", Syntax, 1, "not a JSON array"),
        ("\n[\n  {\"at\": [1, 2]}\n]", Syntax, 2, "not a JSON array"),
        ("[[1, 2], [3, 4]]", Syntax, 1, "not a JSON array"),
        (
            "x,y,note\n1,2,\"open\n3,4,\n",
            Syntax,
            2,
            "a quote is never closed",
        ),
        (
            "x,y,note\n1,2,\"open\n3,4,\"next\"\n",
            Syntax,
            2,
            "text after its closing quote",
        ),
        (
            "{\"at\": [1, 2]}\n3,4\n",
            Invalid,
            2,
            "expected a JSON object",
        ),
        ("\n{\"x\": 1, \"y\": 2}\n", Missing, 2, r#""at" is missing"#),
        (
            "{\"at\": [1, 2, 3]}\n",
            Invalid,
            1,
            "at: expected an array of 2 values, found 3",
        ),
        (
            "{\"at\": [1, 2], \"at\": [3, 4]}\n",
            Duplicate,
            1,
            "given twice",
        ),
        (
            "{\"at\": [1, 2]} {\"at\": [3, 4]}\n",
            Syntax,
            1,
            "more text after",
        ),
        (
            "{\"at\": [1, 2]}\n{\"at\": [1, 2\n",
            Syntax,
            2,
            "found the end of the text",
        ),
    ] {
        let error = read_all(text.as_bytes()).expect_err(text);
        assert_eq!(
            (error.kind(), error.line()),
            (kind, Some(line)),
            "{text}: {error}"
        );
        assert!(error.to_string().contains(part), "{text}: {error}");
    }
}

#[test]
fn a_pointer_that_is_not_finite_is_no_error() {
    for text in [
        "NaN,-inf\n",
        "x;y\nnan;-1e39\n",
        "{\"at\": [NaN, -Infinity]}\n",
    ] {
        let [Pointer { at: [x, y], .. }] = read_all(text.as_bytes()).unwrap()[..] else {
            panic!("{text}")
        };
        assert!(x.is_nan() && y == f32::NEG_INFINITY, "{text}");
    }
}

#[test]
fn a_file_may_have_no_pointers() {
    for text in ["", "\n\n", "\u{FEFF}", "x,y\n"] {
        assert_eq!(read_all(text.as_bytes()).unwrap(), []);
    }
}

#[test]
fn the_rows_before_a_fault_are_handed_over_first() {
    let (mut reader, mut pointers) = (
        PointerReader::new(&b"Taps\n\nx,y\n1,2\n3,4\noops\n5,6\n"[..]),
        Vec::new(),
    );
    assert_eq!(reader.read(&mut pointers, 99).unwrap(), 2);
    assert_eq!(reader.read(&mut pointers, 99).unwrap_err().line(), Some(6));
    assert_eq!(reader.read(&mut pointers, 99).unwrap(), 0);
    assert_eq!(pointers, points(&[[1.0, 2.0], [3.0, 4.0]]));
}

#[test]
fn a_title_a_last_row_of_totals_and_misleading_columns_are_noted() {
    let notes = |text: &str| {
        let mut reader = PointerReader::new(text.as_bytes());
        while reader.read(&mut Vec::new(), 99).unwrap() > 0 {}
        reader.notes()
    };
    assert_eq!(
        notes("sep=,\n# Taps\n1,2\n"),
        ["took 2 lines above the table as its title"]
    );
    assert_eq!(
        notes("id,x,y\na,1,2\nTotal,1,2\n"),
        ["line 3 is labelled as a total, but was read as a pointer"]
    );
    assert!(notes("id,x,y\ntotal,1,2\na,1,2\n").is_empty());
    assert_eq!(notes("id,x,y\na,1,2\nAverage:,1,2\n").len(), 1);
    assert_eq!(
        notes("X (%),Y [Pixels]\n1,2\n"),
        [r#"the column "X (%)" was read as pixels"#]
    );
    assert_eq!(
        notes("{\"at\": [1, 2], \"Display\": 1}\n{\"at\": [1, 2], \"DISPLAY\": 1}"),
        [r#"the key "Display" was ignored; only "display" names a display"#]
    );
    assert!(
        notes("x,y,Display ID\n1,2,1\n")[0].starts_with(r#"the column "Display ID" was ignored"#)
    );
    assert!(notes("x (px),y,t (s),display,display name\n1,2,3,0,a\n").is_empty());
}

#[test]
fn a_stream_longer_than_any_buffer_loses_nothing() {
    let expected: Vec<_> = (0..50_000).map(|row| [row as f32, 0.5]).collect();
    let text: String = expected
        .iter()
        .map(|[x, y]| format!("{x},{y}\r\n"))
        .collect();
    assert_eq!(read_all(text.as_bytes()).unwrap(), points(&expected));
}
