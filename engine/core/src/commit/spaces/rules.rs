//! What canvases say, with inheritance worked out.

use crate::types::{Blocking, Canvas, CanvasMode};

/// What a space's nearest canvas and root say, with inheritance worked out.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) raycaster: bool,
    pub(super) ignore_reversed: bool,
    pub(super) mode: CanvasMode,
    pub(super) curve: f32,
    pub(super) billboard: bool,
    pub(super) is_shared: bool,
    pub(super) sorting_layer: i32,
    pub(super) sorting_order: i32,
    blocking: Blocking,
    blocking_mask: u32,
}

impl Rules {
    pub(super) fn new(canvas: &Canvas, above: Option<Self>) -> Self {
        let sorts_alone = above.is_none() || canvas.override_sorting;
        let sorter = above.filter(|_| !sorts_alone);
        Self {
            raycaster: canvas.raycaster,
            ignore_reversed: canvas
                .ignore_reversed
                .or(above.map(|it| it.ignore_reversed))
                .unwrap_or(true),
            mode: above.map_or(canvas.mode, |it| it.mode),
            curve: above.map_or(canvas.curve, |it| it.curve),
            billboard: above.map_or(canvas.billboard, |it| it.billboard),
            is_shared: above.map_or(canvas.cameras().count() > 1, |it| it.is_shared),
            sorting_layer: sorter.map_or(canvas.sorting_layer, |it| it.sorting_layer),
            sorting_order: sorter.map_or(canvas.sorting_order, |it| it.sorting_order),
            blocking: canvas
                .blocking
                .or(above.map(|it| it.blocking))
                .unwrap_or_default(),
            blocking_mask: canvas
                .blocking_mask
                .or(above.map(|it| it.blocking_mask))
                .unwrap_or(u32::MAX),
        }
    }

    pub(super) fn listens(&self) -> u64 {
        let layers = |kind| {
            if [kind, Blocking::All].contains(&self.blocking) {
                self.blocking_mask.into()
            } else {
                0
            }
        };
        let (flat, solid): (u64, u64) = (layers(Blocking::TwoD), layers(Blocking::ThreeD));
        if self.mode.camera().is_some() {
            solid << 32 | flat
        } else {
            0
        }
    }
}
