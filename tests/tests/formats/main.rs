//! Scene files, pointer files and baked files, through the library.

mod append;
mod atomic;
mod baked;
mod errors;
mod limits;
mod paths;
mod pictures;
mod pointers;
mod released;
mod round_trip;
mod saved_text;
mod versions;

use hitlane::NodeId;
use hitlane_formats::{Document, Error};
use hitlane_tests::files::data;

fn read(json: &str) -> Result<Document, Error> {
    Document::from_bytes(json.as_bytes(), None)
}

/// A scene file with these nodes, and `more` top-level fields that each end in a comma.
fn scene_json(more: &str, nodes: &str) -> String {
    format!(r#"{{"version": 1, "screen": [100, 100], {more} "nodes": [{nodes}]}}"#)
}

/// A scene that has nearly every field.
fn full_document() -> Document {
    Document::open(data("baked/v1.scene.json")).unwrap()
}

fn node(document: &Document, id: &str) -> NodeId {
    document
        .ids
        .find(id)
        .unwrap_or_else(|| panic!("no node {id:?}"))
}

/// Asserts that two documents that were read from files hold the same, without trusting the writer.
#[track_caller]
fn assert_same(a: &Document, b: &Document) {
    use hitlane_tests::answers::without_generations as text;
    let describe = |document: &Document| {
        let Document {
            scene,
            camera_names,
            texture_names,
            blocker_names,
            notes,
            missing_links,
            ..
        } = document;
        let nodes = scene
            .nodes()
            .map(|id| text((id, document.ids.name(id), scene.parent(id), scene.node(id))));
        let rest = [
            text((scene.displays(), scene.y_axis(), scene.ordering())),
            text((scene.cameras().collect::<Vec<_>>(), camera_names)),
            text((scene.textures().collect::<Vec<_>>(), texture_names)),
            text((scene.blockers().collect::<Vec<_>>(), blocker_names)),
            text((&document.interactions, missing_links, notes)),
        ];
        rest.into_iter().chain(nodes).collect::<Vec<_>>()
    };
    assert_eq!(a.scene.len(), b.scene.len());
    describe(a)
        .iter()
        .zip(describe(b))
        .for_each(|(a, b)| assert_eq!(*a, b));
}
