use hitlane::{MAX_NESTING, Node, Place, Pointer};
use hitlane_formats::Document;
use hitlane_tools::{AuditOptions, Error, Map, MapMode, MapOptions, audit, explain, map};
use serde_json::json;

use crate::{button, node, panel, scene, ui, with};

fn map_with(document: &Document, set: impl FnOnce(&mut MapOptions)) -> Result<Map<'_>, Error> {
    let mut options = MapOptions::default();
    set(&mut options);
    map(document, &options, |_| {})
}

/// The rows of a PNG file's pixels.
fn decoded(png: &[u8]) -> Vec<Vec<[u8; 3]>> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let row = reader.next_frame(&mut bytes).unwrap().line_size;
    bytes
        .chunks(row)
        .map(|row| row.as_chunks().0.to_vec())
        .collect()
}

fn picture(document: &Document) -> Vec<Vec<[u8; 3]>> {
    decoded(&map_with(document, |_| {}).unwrap().to_png(&[]))
}

fn menu() -> Document {
    ui(json!([
        panel("back", [0, 0, 150, 100]),
        button("play", [20, 10, 100, 40])
    ]))
}

#[test]
fn each_pixel_has_the_colour_of_its_node_inside_an_outline() {
    let document = menu();
    let areas: Vec<_> = map_with(&document, |_| {})
        .unwrap()
        .areas()
        .map(|area| (area.node, area.pixels))
        .collect();
    assert_eq!(
        areas,
        [
            (Some(node(&document, "back")), 11_000),
            (Some(node(&document, "play")), 4000),
            (None, 5000)
        ]
    );

    let rows = picture(&document);
    assert_eq!((rows[0].len(), rows.len()), (200, 100));
    let [back, play, outline, nothing] = [rows[5][5], rows[15][25], rows[15][20], rows[5][190]];
    assert!(back != play && back != nothing && play != nothing);
    assert_eq!((rows[95][145], rows[45][115]), (back, play));
    assert!((0..3).all(|part| outline[part] < play[part]));
}

#[test]
fn labels_are_lettered_inside_their_nodes_in_any_script() {
    let lettered = |id| picture(&ui(json!([panel(id, [20, 10, 100, 40])])));
    let ids = [
        "play",
        "quit",
        "开始",
        "退出",
        "пуск",
        "a very long id that has to be cut short",
        " ",
    ];
    let pictures = ids.map(lettered);
    for (index, (rows, blank)) in pictures
        .iter()
        .zip(std::iter::repeat(&pictures[6]))
        .enumerate()
    {
        assert!(!pictures[..index].contains(rows), "{}", ids[index]);
        let mut inked = (0..100)
            .flat_map(|y| (0..200).map(move |x| (x, y)))
            .filter(|&(x, y)| rows[y][x] != blank[y][x]);
        assert!(inked.all(|(x, y)| (21..120).contains(&x) && (11..50).contains(&y)));
    }
    assert_eq!(
        lettered("Canvas/A panel with a long name/play"),
        pictures[0]
    );
}

#[test]
fn a_label_names_the_listener_and_keeps_a_slash_that_is_part_of_a_name() {
    let rect = [20, 10, 100, 40];
    let lettered = |id| picture(&ui(json!([panel(id, rect)])));
    assert_eq!(
        lettered("Switch the sound on/off"),
        lettered("Switch the sound")
    );
    assert_eq!(lettered("ui/Sound on/off"), lettered("Sound on/off"));

    let with_text = |id, text| {
        picture(&ui(json!([with(
            button(id, rect),
            json!({"children": [panel(text, [0, 0, 100, 40])]})
        )])))
    };
    assert_eq!(with_text("play", "one"), with_text("play", "two"));
    assert_ne!(with_text("play", "one"), with_text("quit", "one"));
}

#[test]
fn a_graphic_that_lets_the_pointer_through_is_dotted_unless_it_is_clipped_away() {
    let under = |fields| {
        picture(&ui(json!([with(
            json!({"children": [panel("score", [20, 10, 100, 40])]}),
            fields
        )])))
    };
    let (blank, off) = (
        picture(&ui(json!([]))),
        json!({"canvas": {"raycaster": false}}),
    );
    let sprite = with(
        panel("score", [20, 10, 100, 40]),
        json!({"graphic": {"raycast_target": false}}),
    );
    assert!(under(off.clone()) != blank && under(off.clone()) == picture(&ui(json!([sprite]))));
    assert!(under(with(off, json!({"size": [5, 5], "clip": {}}))) == blank);
}

#[test]
fn depth_counts_the_stack_and_darkens_with_it() {
    let document = menu();
    let map = map_with(&document, |options| options.mode = MapMode::Depth).unwrap();
    assert_eq!(
        [[190, 5], [5, 5], [25, 15], [200, 5]].map(|at| map.depth_at(at)),
        [Some(0), Some(1), Some(2), None]
    );
    let rows = decoded(&map.to_png(&[]));
    assert!(rows[15][25][1] < rows[5][5][1]);
}

#[test]
fn the_picture_is_upright_whichever_way_y_points() {
    for (y_axis, row) in [("down", 0), ("up", 99)] {
        let document = scene(json!({"y_axis": y_axis, "nodes": [panel("line", [0, 0, 200, 1])]}));
        let map = map_with(&document, |_| {}).unwrap();
        assert!(
            (0..100)
                .filter(|&y| map.node_at([7, y]).is_some())
                .eq([row])
        );
    }
}

#[test]
fn a_screen_past_the_limit_is_refused_with_a_scale_that_fits_or_is_cropped() {
    let document = scene(
        json!({"screen": [100, 300_000], "nodes": [panel("footer", [0, 299_000, 50, 1000])]}),
    );
    let Err(Error::PictureTooLarge { fitting_scale, .. }) = map_with(&document, |_| {}) else {
        panic!("not refused")
    };
    let footer = Some(node(&document, "footer"));
    let scaled = map_with(&document, |options| options.scale = fitting_scale as f32).unwrap();
    assert_eq!(
        (fitting_scale, scaled.size(), scaled.node_at([0, 16_199])),
        (0.054, [5, 16_200], footer)
    );
    let cropped = map_with(&document, |options| {
        options.crop = Some([40.0, 298_990.0, 500.0, 299_010.0])
    })
    .unwrap();
    assert_eq!(cropped.size(), [60, 20]);
    assert_eq!(
        [[9, 9], [9, 10], [10, 10]].map(|at| cropped.node_at(at)),
        [None, footer, None]
    );
}

#[test]
fn options_that_make_no_picture_are_refused() {
    let refused = |set: fn(&mut MapOptions)| match map_with(&menu(), set) {
        Err(Error::Invalid { option, .. }) => option,
        other => panic!("{other:?}"),
    };
    assert_eq!(refused(|options| options.scale = 0.0), "scale");
    assert_eq!(refused(|options| options.scale = f32::NAN), "scale");
    assert_eq!(refused(|options| options.display = 1), "display");
    assert_eq!(
        refused(|options| options.crop = Some([300.0, 0.0, 400.0, 50.0])),
        "crop"
    );
    assert_eq!(
        refused(|options| options.crop = Some([f32::NAN, 0.0, 50.0, 50.0])),
        "crop"
    );
}

#[test]
fn taps_are_counted_and_marked_by_whether_anything_hears_them() {
    let document = menu();
    let mut map = map_with(&document, |_| {}).unwrap();
    let taps = [
        [30.0, 20.0],
        [30.2, 20.2],
        [10.0, 80.0],
        [200.0, 100.0],
        [201.0, 0.0],
        [f32::NAN, 0.0],
    ]
    .map(Pointer::new);
    assert_eq!(
        (
            map.add_taps(&taps),
            map.add_taps(&[taps[0].with_display(1)])
        ),
        (4, 0)
    );
    assert!(
        map.areas()
            .map(|area| (area.taps, area.listener.is_some()))
            .eq([(1, false), (2, true), (1, false)])
    );
    let rows = decoded(&map.to_png(&[]));
    assert_eq!((rows[20][30], rows[80][10]), ([255; 3], [208, 16, 40]));
}

#[test]
fn a_covered_button_is_outlined_unless_that_is_allowed() {
    let document = ui(json!([
        button("play", [20, 30, 100, 40]),
        panel("fade", [0, 0, 200, 100])
    ]));
    let mut findings = audit(&document, &AuditOptions::default(), |_| {}).unwrap();
    let map = map_with(&document, |_| {}).unwrap();
    assert_eq!(decoded(&map.to_png(&findings))[70][115], [208, 16, 40]);
    findings[0].allowed = true;
    assert_eq!(map.to_png(&findings), map.to_png(&[]));
}

#[test]
fn no_text_can_leave_the_pages_data() {
    let id = "</script><!-- <img src=x>";
    let document = ui(json!([panel(id, [0, 0, 50, 50])]));
    let page = map_with(&document, |_| {})
        .unwrap()
        .to_html("</title><b>", None);
    let data = page
        .split_once(r#"type="application/json">"#)
        .unwrap()
        .1
        .split_once('<')
        .unwrap()
        .0;
    let data: serde_json::Value = serde_json::from_str(data).unwrap();
    assert_eq!(
        (&data["nodes"][1]["id"], &data["title"]),
        (&json!(id), &json!("</title><b>"))
    );
}

#[test]
fn progress_rises_to_1() {
    let (document, mut heard) = (
        scene(json!({"screen": [500, 300], "nodes": []})),
        Vec::new(),
    );
    map(&document, &MapOptions::default(), |share| heard.push(share)).unwrap();
    assert!(
        heard.len() > 1 && heard.is_sorted() && heard.last() == Some(&1.0),
        "{heard:?}"
    );
}

#[test]
fn every_tool_takes_the_deepest_nesting_on_a_small_stack() {
    let work = || {
        let mut document = ui(json!([]));
        let mut last = node(&document, "ui");
        for level in 2..=MAX_NESTING {
            last = document
                .add(
                    Place::LastIn(last),
                    &format!("level-{level}"),
                    Node::default(),
                )
                .unwrap();
            document
                .interactions
                .set_handles(last, [hitlane_ui::EventKind::Enter]);
        }
        document
            .scene
            .set(
                last,
                Node::new([0.0; 2], [150.0, 40.0]).with_graphic(hitlane::Graphic::new()),
            )
            .unwrap();
        document.scene.commit();
        assert!(
            explain(&document, [5.0, 5.0], Some(last))
                .unwrap()
                .node
                .unwrap()
                .gets_events
        );
        assert_eq!(
            audit(&document, &AuditOptions::default(), |_| {}),
            Ok(Vec::new())
        );
        assert!(
            map_with(&document, |_| {})
                .unwrap()
                .to_html("", None)
                .contains("level-1024")
        );
    };
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}
