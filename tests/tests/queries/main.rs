//! Worked examples of the queries beyond a single pointer. Each is put to the fast path and to the
//! reference.

mod blockers;
mod cameras;
mod curves;
mod host;
mod marquee;
mod model;
mod rays;
mod reach;
mod touch;

use std::fmt::Debug;

use hitlane::reference::Reference;
use hitlane::{NodeId, Query, View};
use hitlane_formats::Document;

/// Canvases on which a root's units are the pixels of a [`Stage`]'s screen, as the members of that
/// root.
const MOUNTS: [&str; 3] = [
    r#""canvas": {}"#,
    r#""canvas": {"mode": "camera", "plane_distance": 10}"#,
    r#""canvas": {"mode": "world"}, "position": [-128, -128, 10]"#,
];

/// A committed scene on a screen of 256 by 256, under an orthographic camera with one unit to a
/// pixel.
struct Stage(Document);

impl Stage {
    /// `members` are the scene's `nodes` and any others.
    fn new(members: &str) -> Self {
        let camera = r#"{"name": "main", "ortho_size": 128, "near": 0}"#;
        Self::with_cameras(camera, members)
    }

    fn with_cameras(cameras: &str, members: &str) -> Self {
        let json =
            format!(r#"{{"version": 2, "screen": [256, 256], "cameras": [{cameras}], {members}}}"#);
        let mut document = Document::from_bytes(json.as_bytes(), None).unwrap();
        document.scene.commit();
        Self(document)
    }

    /// The same nodes on an overlay, a camera canvas and a world canvas.
    fn on_each_mount(nodes: &str) -> [Self; 3] {
        let texture =
            r#"{"name": "right-half", "width": 4, "height": 1, "alpha": [0, 0, 255, 255]}"#;
        MOUNTS.map(|mount| {
            Self::new(&format!(
                r#""textures": [{texture}], "nodes": [{{{mount}, "children": [{nodes}]}}]"#
            ))
        })
    }

    fn node(&self, id: &str) -> NodeId {
        self.0.ids.find(id).unwrap()
    }

    fn id(&self, node: NodeId) -> &str {
        self.0.ids.name(node).unwrap()
    }

    /// The answer that both paths give.
    #[track_caller]
    fn ask<T: Debug + PartialEq>(
        &self,
        fast: impl FnOnce(&mut Query, &View<'_>) -> T,
        twin: impl FnOnce(&Reference<'_>) -> T,
    ) -> T {
        let answer = fast(&mut Query::new(), &self.0.scene.view().unwrap());
        assert_eq!(answer, twin(&Reference::new(&self.0.scene)));
        answer
    }
}

/// A node with a graphic that has `members`, over `[x_min, y_min, x_max, y_max]`.
fn graphic(id: &str, [left, top, right, bottom]: [i32; 4], members: &str) -> String {
    let (width, height) = (right - left, bottom - top);
    format!(
        r#"{{"id": "{id}", "position": [{left}, {top}], "size": [{width}, {height}], "graphic": {{{members}}}}}"#
    )
}

fn plain(id: &str, rect: [i32; 4]) -> String {
    graphic(id, rect, "")
}

/// Whether two points are within a distance along each axis.
fn is_near<const N: usize>(a: [f32; N], b: [f32; N], distance: f32) -> bool {
    (0..N).all(|axis| (a[axis] - b[axis]).abs() <= distance)
}

/// A wire that is a thousandth of a pixel wide, along y = 100.3 from x = 20 to 220.
fn hairline(id: &str) -> String {
    let path = r#"{"d": "M0 300C50000 300 150000 300 200000 300", "fill": "none", "stroke": 1}"#;
    format!(
        r#"{{"id": "{id}", "position": [20, 100], "scale": [0.001, 0.001], "size": [200000, 1000],
            "graphic": {{"shape": {{"path": {path}}}}}}}"#
    )
}
