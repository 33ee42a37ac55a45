//! Input at a limit works, and input past it is refused by name.

use hitlane::{MAX_NESTING, MAX_NODES, Query};
use hitlane_formats::{Baked, Document, ErrorKind, MAX_SCENE_BYTES};
use hitlane_tests::files::{Scratch, data, nested_scene};

use crate::{assert_same, read, scene_json};

#[track_caller]
fn assert_past_limit(read: Result<Document, hitlane_formats::Error>, part: &str) {
    let error = read.unwrap_err();
    assert!(
        error.kind() == ErrorKind::Limit && error.to_string().contains(part),
        "{error}"
    );
}

#[test]
fn nesting_at_the_limit_works_on_a_small_stack() {
    let work = || {
        let document = read(&nested_scene(MAX_NESTING)).unwrap();
        assert_same(&read(&document.to_json().unwrap()).unwrap(), &document);
        let baked = Baked::from_vec(document.bake().unwrap()).unwrap();
        assert_eq!(
            baked.id(Query::new().top(&baked.view(), [5.0, 5.0]).unwrap().node),
            Some("#1023")
        );
        assert_same(&baked.to_document().unwrap(), &document.clone());
    };
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn nesting_past_the_limit_is_refused() {
    assert_past_limit(
        read(&nested_scene(MAX_NESTING + 1)),
        r##"node "#1024": nested past the limit of 1024"##,
    );
    assert_past_limit(read(&nested_scene(20_000)), "limit of 1024");
    assert_past_limit(
        read(&scene_json("", &"[".repeat(4 * MAX_NODES))),
        "limit of 1024",
    );
}

#[test]
fn too_many_nodes_are_refused() {
    let nodes = "{},".repeat(MAX_NODES - 1) + r#"{"id": "\"]}", "children": [{}]}"#;
    assert_past_limit(read(&scene_json("", &nodes)), "limit of 4194304 nodes");
}

#[test]
fn too_many_cameras_are_refused() {
    let cameras = format!(r#""cameras": [{}{{}}],"#, "{},".repeat(1 << 24));
    assert_past_limit(read(&scene_json(&cameras, "")), "limit of 16777216 cameras");
}

#[test]
fn too_many_texels_are_refused_from_the_headers_of_their_files() {
    let scratch = Scratch::new();
    let mut header = std::fs::read(data("pictures/interlaced.png")).unwrap();
    header[16..24].copy_from_slice([16_384_u32.to_be_bytes(); 2].as_flattened());
    let crc = crc32fast::hash(&header[12..29]);
    header[29..33].copy_from_slice(&crc.to_be_bytes());
    let texture = |nth| {
        scratch.write(&format!("{nth}.png"), &header);
        format!(r#"{{"png": "{nth}.png"}}"#)
    };
    let textures: Vec<_> = (0..257).map(texture).collect();
    let json = scene_json(&format!(r#""textures": [{}],"#, textures.join(",")), "");
    assert_past_limit(
        Document::open(scratch.write("scene.json", json)),
        "textures: past the limit of 68719476736 texels",
    );
}

#[test]
fn texture_sides_are_limited() {
    let texture = |width: usize| {
        let alpha = vec!["0"; width].join(",");
        read(&scene_json(
            &format!(r#""textures": [{{"alpha": [{alpha}], "width": {width}, "height": 1}}],"#),
            "",
        ))
    };
    assert_eq!(
        texture(16_384)
            .unwrap()
            .scene
            .textures()
            .next()
            .unwrap()
            .1
            .alpha
            .len(),
        16_384
    );
    assert_past_limit(texture(16_385), "limit of 16384 texels");
    assert_past_limit(
        read(&scene_json(r#""textures": [{"height": 99999999999}],"#, "")),
        "limit of 16384 texels",
    );
}

#[test]
#[cfg(unix)]
fn a_file_past_the_limit_is_refused_unread() {
    let scratch = Scratch::new();
    // Sparse, so it takes no room.
    std::fs::File::create(scratch.path("huge.json"))
        .unwrap()
        .set_len(MAX_SCENE_BYTES + 1)
        .unwrap();
    assert_past_limit(
        Document::open(scratch.path("huge.json")),
        "huge.json: past the limit of 1 GiB",
    );
}
