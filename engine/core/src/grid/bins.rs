//! For each camera, its world canvases and the blockers, binned by the screen tiles that they may
//! cover.
//!
//! A pointer then finds what its ray may cross in one bucket, where a BVH would take several nodes.

use super::bucket::entry;
use super::tiles::Tiles;
use super::tiling::Survey;
use crate::bvh::{is_empty, root_of};
use crate::geometry::{Eye, Rect};
use crate::packed::{Packed, PackedBlocker, SHARED, Space, world_tree};
use crate::simd::SimdLevel;
use crate::tuning::{BIN_BYTES, BIN_STEPS, FEW_BOXES, MOST_BINNED_CAMERAS};
use crate::types::NONE;

#[derive(Default)]
pub(crate) struct Bins {
    cameras: Vec<CameraBins>,
    /// How many sets of tiles are filled, at two for each camera.
    done: usize,
    filling: Filling,
}

#[derive(Default)]
pub(crate) struct CameraBins {
    is_built: bool,
    /// Those of its spaces that do not lie flat.
    pub(crate) spaces: Tiles,
    pub(crate) blockers: Tiles,
}

impl Bins {
    /// About how many steps a build takes; `None` if the scene has no use for bins.
    pub(super) fn work(packed: &Packed<'_>) -> Option<isize> {
        let cameras = packed.cameras().len();
        let boxes = packed.spaces.len() + packed.blockers().len();
        let is_worthwhile =
            packed.summary.camera_spaces > 0 && cameras <= MOST_BINNED_CAMERAS && boxes > FEW_BOXES;
        let curved = packed.summary.curved_spaces as usize;
        let steps = |count: usize, each: isize| {
            (count.saturating_mul(cameras) as isize).saturating_mul(each)
        };
        (is_worthwhile && boxes < entry::INDEX as usize)
            .then(|| steps(boxes, BIN_STEPS[0]).saturating_add(steps(curved, BIN_STEPS[1])))
    }

    #[inline]
    pub(crate) fn of_camera(&self, camera: u32) -> Option<&CameraBins> {
        self.cameras
            .get(camera as usize)
            .filter(|bins| bins.is_built)
    }

    /// Starts the build again.
    pub(super) fn reset(&mut self) {
        self.done = 0;
        self.filling.reset();
    }

    /// Works until the bins are built or `budget`, in steps, is spent. Says whether they are.
    pub(super) fn build(
        &mut self,
        level: SimdLevel,
        packed: &Packed<'_>,
        mut budget: isize,
    ) -> bool {
        self.cameras
            .resize_with(packed.cameras().len(), CameraBins::default);
        while let Some(camera) = packed.cameras().get(self.done / 2) {
            let (index, bins) = (self.done as u32 / 2, &mut self.cameras[self.done / 2]);
            let trees = [world_tree(index, false), world_tree(index, true), SHARED];
            let has_spaces = |tree| root_of(packed.world_roots(), tree).height > 0;
            bins.is_built = !camera.viewport.is_empty() && trees.into_iter().any(has_spaces);
            let viewport = camera.viewport.cut(&Rect::FINITE);
            let is_done = if !bins.is_built {
                true
            } else if self.done.is_multiple_of(2) {
                let project = |space: &Space| {
                    let surface = &space.surface;
                    if space.nth_of(index).is_none()
                        || space.parent != NONE
                        || surface.is_on_screen()
                    {
                        return (Rect::EMPTY, 1);
                    }
                    let pixels = surface.screen_box(Some(camera), &space.content.unrounded());
                    (
                        pixels.cut(&viewport),
                        BIN_STEPS[usize::from(surface.is_curved())],
                    )
                };
                (self.filling).go_on(level, &mut bins.spaces, packed.spaces, project, &mut budget)
            } else {
                let eye = Eye::new(camera);
                let project = |blocker: &PackedBlocker| match is_empty(blocker.bounds) {
                    true => (Rect::EMPTY, 1),
                    false => (
                        eye.project_box(camera, blocker.bounds).cut(&viewport),
                        BIN_STEPS[0],
                    ),
                };
                (self.filling).go_on(
                    level,
                    &mut bins.blockers,
                    packed.blockers(),
                    project,
                    &mut budget,
                )
            };
            if !is_done {
                return false;
            }
            self.filling.reset();
            self.done += 1;
        }
        true
    }
}

/// One set of tiles that is being filled.
#[derive(Default)]
struct Filling {
    boxes: Vec<Rect>,
    survey: Survey,
    /// How many of the boxes are in the tiles; `None` until those are chosen.
    filled: Option<usize>,
}

impl Filling {
    fn reset(&mut self) {
        self.boxes.clear();
        self.survey = Survey::default();
        self.filled = None;
    }

    /// `project` gives the pixels of one of `things`, and the steps that it took.
    fn go_on<T>(
        &mut self,
        level: SimdLevel,
        tiles: &mut Tiles,
        things: &[T],
        mut project: impl FnMut(&T) -> (Rect, isize),
        budget: &mut isize,
    ) -> bool {
        for thing in &things[self.boxes.len()..] {
            if *budget <= 0 {
                return false;
            }
            let (pixels, steps) = project(thing);
            self.survey.add(&pixels);
            self.boxes.push(pixels);
            *budget -= steps;
        }
        let filled = self.filled.get_or_insert_with(|| {
            tiles.plan(
                &self.survey,
                self.survey.count() * BIN_BYTES[0] + BIN_BYTES[1],
            );
            0
        });
        tiles.make(budget);
        for bounds in &self.boxes[*filled..] {
            if *budget <= 0 {
                return false;
            }
            *filled += 1;
            let spans = tiles.tiling.spans(bounds, None);
            *budget -= tiles.patch(level, *filled as u32, [0..0, 0..0], &spans, |_| true);
        }
        tiles.is_made()
    }
}
