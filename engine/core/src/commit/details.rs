//! The records of shapes and images.

use std::sync::Arc;

use bytemuck::Zeroable;

use crate::geometry::{DRect, ImageMap};
use crate::packed::{Columns, Detail};
use crate::path::TreeWriter;
use crate::store::Spec;
use crate::tuning::SHORT_POLYGON;
use crate::types::{NONE, Shape};

/// `None` if the node's graphic is a plain rect.
pub(super) fn add_graphic_detail(columns: &mut Columns, spec: &Spec) -> Option<u32> {
    let image = spec
        .extras()
        .image
        .as_ref()
        .filter(|image| image.threshold > 0.0);
    let image = image.map(|it| {
        (
            it.texture.index() as u32,
            ImageMap::new(it, DRect::of_node(spec.size, spec.pivot)),
        )
    });
    add_detail(columns, &spec.extras().shape, image)
}

/// Stores a shape and image; `None` for a plain rect. `image` comes with its texture's index.
#[inline]
pub(super) fn add_detail(
    columns: &mut Columns,
    shape: &Shape,
    image: Option<(u32, ImageMap)>,
) -> Option<u32> {
    let plain = Detail {
        outline: Detail::RECT,
        list: NONE,
        texture: NONE,
        ..Detail::zeroed()
    };
    let mut edge_tree = |address, write: &dyn Fn(&mut TreeWriter) -> &[u32]| {
        let build = || (shape.clone(), write(&mut TreeWriter::default()).into());
        columns.edge_trees.share([address, 0], build).0
    };
    let mut detail = match shape {
        &Shape::Rounded(radii) if radii.iter().any(|&radius| radius > 0.0) => Detail {
            outline: Detail::ROUNDED,
            radii,
            ..plain
        },
        Shape::Rect | Shape::Rounded(_) if image.is_none() => return None,
        Shape::Rect | Shape::Rounded(_) => plain,
        Shape::Ellipse => Detail {
            outline: Detail::ELLIPSE,
            ..plain
        },
        Shape::Polygon(points) if points.len() <= SHORT_POLYGON => Detail {
            outline: Detail::POLYGON,
            list: columns.polygons.insert(points.clone()),
            ..plain
        },
        Shape::Polygon(points) => Detail {
            outline: Detail::EDGE_TREE,
            list: edge_tree(Arc::as_ptr(points).addr(), &|it| it.polygon(points)),
            ..plain
        },
        Shape::Path(path) => Detail {
            outline: Detail::EDGE_TREE,
            list: edge_tree(Arc::as_ptr(path).addr(), &|it| it.path(path)),
            ..plain
        },
    };
    if let Some((texture, image)) = image {
        detail.texture = texture;
        detail.image = image;
    }
    Some(columns.details.insert(detail))
}

pub(super) fn release_detail(columns: &mut Columns, detail: u32) {
    let Detail { outline, list, .. } = *columns.details.remove(detail);
    match outline {
        Detail::POLYGON => *columns.polygons.remove(list) = Arc::default(),
        Detail::EDGE_TREE => columns.edge_trees.release(list),
        _ => {}
    }
}
