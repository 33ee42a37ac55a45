//! For each camera, its world canvases and the blockers, binned by the screen tiles that they may
//! cover.
//!
//! A pointer then finds what its ray may cross in one bucket, where a BVH would take several nodes.

use super::bucket::entry;
use super::patch::{BATCH, BoxMove, patch};
use super::tiles::Tiles;
use super::tiling::Survey;
use crate::bvh::root_of;
use crate::geometry::{Eye, Rect};
use crate::packed::{Packed, SHARED, world_tree};
use crate::simd::SimdLevel;
use crate::tuning::{BIN_BYTES, MOST_BINNED_CAMERAS};
use crate::types::NONE;

#[derive(Default)]
pub(crate) struct Bins {
    cameras: Vec<CameraBins>,
    /// Scratch.
    boxes: Vec<Rect>,
    moves: Vec<BoxMove>,
}

#[derive(Default)]
pub(crate) struct CameraBins {
    is_built: bool,
    /// Those of its spaces that do not lie flat.
    pub(crate) spaces: Tiles,
    pub(crate) blockers: Tiles,
    /// For each blocker, no more than its least depth beyond the near plane.
    pub(crate) blocker_depths: Vec<f32>,
}

impl Bins {
    /// How many boxes a build would project; `None` if the scene has no use for bins.
    pub(super) fn work(packed: &Packed<'_>) -> Option<usize> {
        let cameras = packed.cameras().len();
        let boxes = packed.spaces.len() + packed.blockers().len();
        let is_worthwhile =
            packed.summary.camera_spaces > 0 && cameras <= MOST_BINNED_CAMERAS && boxes > 16;
        (is_worthwhile && boxes < entry::INDEX as usize).then_some(boxes * cameras)
    }

    #[inline]
    pub(crate) fn of_camera(&self, camera: u32) -> Option<&CameraBins> {
        self.cameras
            .get(camera as usize)
            .filter(|bins| bins.is_built)
    }

    pub(super) fn build(&mut self, level: SimdLevel, packed: &Packed<'_>) {
        self.cameras
            .resize_with(packed.cameras().len(), CameraBins::default);
        for (index, (bins, camera)) in (0..).zip(self.cameras.iter_mut().zip(packed.cameras())) {
            let trees = [world_tree(index, false), world_tree(index, true), SHARED];
            let has_spaces = |tree| root_of(packed.world_roots(), tree).height > 0;
            bins.is_built = !camera.viewport.is_empty() && trees.into_iter().any(has_spaces);
            if !bins.is_built {
                continue;
            }
            let viewport = camera.viewport.cut(&Rect::FINITE);
            self.boxes.clear();
            self.boxes.extend(packed.spaces.iter().map(|space| {
                let is_binned = space.nth_of(index).is_some()
                    && space.parent == NONE
                    && !space.surface.is_on_screen();
                if is_binned {
                    space
                        .surface
                        .screen_box(Some(camera), &space.content.unrounded())
                        .cut(&viewport)
                } else {
                    Rect::EMPTY
                }
            }));
            fill(level, &mut bins.spaces, &self.boxes, &mut self.moves);

            let eye = Eye::new(camera);
            self.boxes.clear();
            bins.blocker_depths.clear();
            for blocker in packed.blockers() {
                let is_there = !crate::bvh::is_empty(blocker.bounds);
                let (pixels, depth) = if is_there {
                    eye.project_box(camera, blocker.bounds)
                } else {
                    (Rect::EMPTY, 0.0)
                };
                self.boxes.push(pixels.cut(&viewport));
                bins.blocker_depths.push(depth);
            }
            fill(level, &mut bins.blockers, &self.boxes, &mut self.moves);
        }
    }
}

fn fill(level: SimdLevel, tiles: &mut Tiles, boxes: &[Rect], moves: &mut Vec<BoxMove>) {
    let mut survey = Survey::default();
    boxes.iter().for_each(|bounds| survey.add(bounds));
    tiles.plan(&survey, survey.count() * BIN_BYTES[0] + BIN_BYTES[1]);
    tiles.make(usize::MAX);
    let mut boxes = (1..).zip(boxes).filter(|(_, it)| !it.is_empty()).peekable();
    while boxes.peek().is_some() {
        moves.clear();
        moves.extend(boxes.by_ref().take(BATCH).map(|(entry, bounds)| BoxMove {
            display: 0,
            old: [0..0, 0..0],
            new: tiles.tiling.spans(bounds, None),
            entry,
            keeps_inside: false,
        }));
        patch(level, tiles, moves, None);
    }
}
