//! The order of hits, top first.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::Reference;
use crate::types::{Hit, Ordering};

/// All that a hit's order depends on, apart from its distance.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// `None` on an overlay.
    pub(super) camera_depth: Option<f32>,
    pub(super) sorting_layer: i32,
    pub(super) sorting_order: i32,
    /// Counts roots in tree order.
    pub(super) root: usize,
    pub(super) depth: i32,
    /// Counts nodes in tree order.
    pub(super) place: usize,
}

impl Reference<'_> {
    pub(super) fn standing(&self, place: usize) -> Standing {
        let layout = &self.layout;
        let mut canvases = layout.canvases(place);
        let sorter = canvases.find(|&(above, canvas)| {
            canvas.override_sorting || layout.nodes[above].parent.is_none()
        });
        let (sorting_layer, sorting_order) =
            sorter.map_or((0, 0), |(_, it)| (it.sorting_layer, it.sorting_order));
        let root = layout.nodes[place].root;
        let camera_depth = layout.roots[root]
            .camera
            .as_ref()
            .map(|camera| camera.depth);
        let depth = layout.descriptions[place]
            .graphic
            .as_ref()
            .map_or(0, |graphic| graphic.depth);
        Standing {
            camera_depth,
            sorting_layer,
            sorting_order,
            root,
            depth,
            place,
        }
    }

    /// Takes hits with their places.
    pub(super) fn in_order(&self, hits: Vec<(usize, Hit)>) -> Vec<Hit> {
        let hits = hits
            .into_iter()
            .map(|(place, hit)| (self.standing(place), hit));
        let (mut overlays, others): (Vec<_>, Vec<_>) =
            hits.partition(|(it, _)| it.camera_depth.is_none());
        overlays.sort_by_key(|(it, _)| {
            Reverse((
                it.sorting_order,
                it.root,
                it.sorting_layer,
                it.depth,
                it.place,
            ))
        });
        overlays
            .into_iter()
            .map(|(_, hit)| hit)
            .chain(merge(others, self.scene.ordering(), |hit| hit.distance))
            .collect()
    }
}

/// Orders hits on camera and world canvases.
pub(super) fn merge<T: Copy>(
    mut hits: Vec<(Standing, T)>,
    ordering: Ordering,
    distance: impl Fn(&T) -> f32,
) -> Vec<T> {
    let compare = |a: &Standing, b: &Standing| {
        let by_camera = b
            .camera_depth
            .unwrap_or_default()
            .total_cmp(&a.camera_depth.unwrap_or_default());
        by_camera.then((b.sorting_layer, b.sorting_order).cmp(&(a.sorting_layer, a.sorting_order)))
    };
    hits.sort_by(|(a, _), (b, _)| {
        compare(a, b).then((a.root, b.depth, b.place).cmp(&(b.root, a.depth, a.place)))
    });

    let mut merged = Vec::with_capacity(hits.len());
    for tied in hits.chunk_by(|(a, _), (b, _)| compare(a, b).is_eq()) {
        let by_root = tied.chunk_by(|(a, _), (b, _)| a.root == b.root);
        let mut lists: Vec<VecDeque<_>> = by_root.map(|list| list.iter().collect()).collect();
        // Of equal heads `min_by` takes the first, which is the earlier root's.
        while let Some(best) = lists
            .iter_mut()
            .filter(|list| !list.is_empty())
            .min_by(|a, b| {
                let ((a, a_hit), (b, b_hit)) = (a[0], b[0]);
                let by_distance = distance(a_hit).total_cmp(&distance(b_hit));
                match ordering {
                    Ordering::Nearest => by_distance,
                    Ordering::Depth => b.depth.cmp(&a.depth).then(by_distance),
                }
            })
        {
            merged.extend(best.pop_front().map(|&(_, hit)| hit));
        }
    }
    merged
}
