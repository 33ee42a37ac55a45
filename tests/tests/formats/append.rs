//! `Document::append`

use hitlane_formats::{Document, ErrorKind};

fn read(json: &str) -> Document {
    Document::from_bytes(json.as_bytes(), None).unwrap()
}

#[test]
fn a_refused_append_adds_nothing() {
    let mut first = read(r#"{"version": 3, "screen": [9, 9], "nodes": [{"id": "last"}]}"#);
    let other = read(
        r#"{"version": 3, "screen": [9, 9], "displays": [[5, 5]], "cameras": [{"name": "eye", "display": 1}],
            "textures": [{"name": "dot", "width": 1, "height": 1, "alpha": [9]}],
            "blockers": [{"name": "ball", "sphere": 1}],
            "nodes": [{"id": "root", "canvas": {"mode": "world"}, "selectable": {}, "children": [
              {"id": "icon", "graphic": {"image": {"texture": "dot"}}}, {"id": "last"}]}]}"#,
    );
    let before = first.to_json().unwrap();
    let error = first.append(&other, "").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Duplicate, "{error}");
    assert_eq!(first.to_json().unwrap(), before);
    assert_eq!(first.ids.iter().count(), 1);
    assert_eq!(first.camera_names.find("eye"), None);

    first.append(&other, "other/").unwrap();
    assert_eq!((first.scene.len(), first.scene.displays().len()), (4, 2));
}
