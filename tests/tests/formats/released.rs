//! Files that a release baked still open, whole, and answer as their sources do.

use std::fs;
use std::path::Path;

use hitlane_formats::{Baked, Document};
use hitlane_tests::answers::{agreed_hits, assert_view_gives, lattice};
use hitlane_tests::files::{data, in_repository};

use crate::assert_same;

/// The scenes under `tests/data` that the stored files were baked from.
const SOURCES: [&str; 11] = [
    "chromium-hits/mixed-112",
    "chromium-hits/shaped-clips-108",
    "ugui-events/buttons-1",
    "ugui-events/drag-drop-1",
    "ugui-events/navigation-modes-1",
    "ugui-hits/alpha-1",
    "ugui-hits/blockers-1",
    "ugui-hits/cameras-1",
    "ugui-hits/mixed-1",
    "ugui-hits/ordering-depth-1",
    "ugui-hits/world-canvases-1",
];

#[test]
fn the_files_of_ba84ca3_open_whole() {
    let stored = in_repository("tests/released/ba84ca3/stored");
    assert_eq!(fs::read_dir(&stored).unwrap().count(), SOURCES.len());
    for source in SOURCES {
        let name = Path::new(source).file_name().unwrap().display();
        let baked = Baked::from_vec(fs::read(format!("{stored}/{name}.hitlane")).unwrap()).unwrap();
        baked.verify().unwrap();

        let mut document = Document::open(data(&format!("{source}.scene.json"))).unwrap();
        assert_same(&baked.to_document().unwrap(), &document);

        let pointers = lattice(document.scene.displays(), 29);
        let stacks = agreed_hits(&mut document.scene, &pointers, source);
        assert!(stacks.iter().any(|stack| !stack.is_empty()), "{source}");
        assert_view_gives(&baked.view(), &pointers, &stacks, source);
    }
}
