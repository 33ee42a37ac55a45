//! The order of hits, top first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::Reference;
use crate::geometry::ordered_bits;
use crate::types::{Hit, Ordering};

/// All that a hit's order depends on.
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
    pub(super) distance: f32,
}

impl Reference<'_> {
    pub(super) fn standing(&self, place: usize, hit: &Hit) -> Standing {
        let layout = &self.layout;
        let mut canvases = layout.canvases(place);
        let sorter = canvases.find(|&(above, canvas)| {
            canvas.override_sorting || layout.nodes[above].parent.is_none()
        });
        let (sorting_layer, sorting_order) =
            sorter.map_or((0, 0), |(_, it)| (it.sorting_layer, it.sorting_order));
        let root = layout.nodes[place].root;
        let camera_depth = layout.roots[root]
            .cameras
            .get(usize::from(hit.through))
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
            distance: hit.distance,
        }
    }

    /// Takes hits with their places.
    pub(super) fn in_order(&self, hits: Vec<(usize, Hit)>) -> Vec<Hit> {
        let hits = hits
            .into_iter()
            .map(|(place, hit)| (self.standing(place, &hit), hit));
        sorted(hits, self.scene.ordering())
    }
}

pub(super) fn sorted<T: Copy>(
    hits: impl Iterator<Item = (Standing, T)>,
    ordering: Ordering,
) -> Vec<T> {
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
    let overlays = overlays.into_iter().map(|(_, hit)| hit);
    overlays.chain(merge(others, ordering)).collect()
}

/// Orders hits on camera and world canvases.
fn merge<T: Copy>(mut hits: Vec<(Standing, T)>, ordering: Ordering) -> Vec<T> {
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
        // The highest rank is the best head, and of equal heads that is the earlier root's.
        let rank = |nth: usize, list: &VecDeque<&(Standing, T)>| {
            let (head, _) = list.front()?;
            let depth = match ordering {
                Ordering::Nearest => 0,
                Ordering::Depth => head.depth,
            };
            Some((depth, Reverse(ordered_bits(head.distance)), Reverse(nth)))
        };
        let ranks = lists.iter().enumerate().map(|(nth, list)| rank(nth, list));
        let mut heads: BinaryHeap<_> = ranks.flatten().collect();
        while let Some((.., Reverse(nth))) = heads.pop() {
            merged.extend(lists[nth].pop_front().map(|&(_, hit)| hit));
            heads.extend(rank(nth, &lists[nth]));
        }
    }
    merged
}
