//! Measuring how much of each listener a pointer reaches.
//!
//! Top hits are cheap, so they decide what is reached: first on a grid, and then at every pixel of
//! a listener that the grid did not reach. Shares and covers need whole stacks, and come from grids
//! alone.

use std::collections::{BTreeMap, BTreeSet};

use hitlane::Hit;

use super::Audit;
use super::sample_grid::{PixelRect, SampleGrid, plan};
use crate::Error;
use crate::scanner::Scanner;
use crate::tree::{Corners, FlatTree};

/// About how many hits may be examined for the reached listeners, and as many for the unreached.
const BUDGET: f64 = 3e6;
/// Grid cells along a side of a listener: the most, the fewest for a share, and the fewest for
/// naming a cover.
const FINEST: u32 = 256;
const COARSE: u32 = 16;
const COARSEST: u32 = 4;
/// The share of a screen that counts as all of it.
const FULL_SCREEN: f64 = 0.99;
const MAX_PIXELS: u64 = 1 << 32;

/// What was seen of one listener, counted in grid points.
#[derive(Default)]
pub(super) struct Coverage {
    /// Whether any pixel at all reaches it.
    pub(super) is_reached: bool,
    /// Where one of its graphics is hit, on top or not.
    pub(super) hit: u64,
    /// For each covering graphic, by its place, the points at which it is on top.
    pub(super) covers: BTreeMap<usize, u64>,
    /// Those that are its only cover somewhere, so that removing one lets a pointer reach it.
    pub(super) sole_covers: BTreeSet<usize>,
    /// A button that fills the screen and is above it somewhere.
    pub(super) modal: Option<usize>,
    /// The last stack that counted, so that several of its graphics in one stack count once.
    stamp: u64,
}

/// The listeners being measured, in tree order, and a box around the graphics of each.
struct Listeners<'a> {
    audit: &'a Audit<'a>,
    tree: &'a FlatTree<'a>,
    places: &'a [usize],
    boxes: Vec<PixelRect>,
    coverage: Vec<Coverage>,
}

impl<'a> Listeners<'a> {
    /// The indices of those that a graphic serves.
    fn served_by(&self, graphic: usize) -> impl Iterator<Item = usize> + use<'a> {
        let places = self.places;
        self.tree
            .served_by(graphic)
            .filter_map(|listener| places.binary_search(&listener).ok())
    }

    fn grid(&self, index: usize, along: u32) -> (SampleGrid, PixelRect) {
        (
            SampleGrid::over(
                self.tree[self.places[index]].display,
                self.boxes[index],
                along,
            ),
            self.boxes[index],
        )
    }

    /// A listener's box is as its first camera sees it. These are the displays of its others.
    fn other_displays(&self, index: usize) -> impl Iterator<Item = (u32, PixelRect)> {
        let (tree, scene) = (self.tree, &self.tree.document.scene);
        let root = tree.up_from(self.places[index]).last();
        let canvas = root.and_then(|root| tree.node(root).canvas);
        canvas
            .unwrap_or_default()
            .cameras()
            .skip(1)
            .filter_map(|camera| {
                let display = scene.camera(camera).ok()?.display;
                let max = scene
                    .displays()
                    .get(display as usize)?
                    .map(|side| side.round() as u32);
                Some((display, PixelRect { min: [0; 2], max }))
            })
    }

    /// Searches for a pixel that reaches each listener not yet reached. This is `share` of the work
    /// left.
    fn search(
        &mut self,
        scanner: &mut Scanner<'_, '_>,
        along: u32,
        share: f64,
    ) -> Result<(), Error> {
        let unreached = (0..self.places.len()).filter(|&index| !self.coverage[index].is_reached);
        let grids = |index| {
            let others = self.other_displays(index);
            let whole = move |(display, pixels)| (SampleGrid::over(display, pixels, along), pixels);
            others.map(whole).chain([self.grid(index, along)])
        };
        let (plan, count) = plan(unreached.flat_map(grids));
        if count > MAX_PIXELS {
            return Err(Error::ScreenTooLarge);
        }
        scanner.progress.expect(count, share);
        for (grid, bands) in plan {
            let points = grid.points(&bands);
            if self.audit.panels.is_some() {
                scanner.stacks(grid.display, points, |stack, _| {
                    for hit in stack {
                        let place = self.tree.place(hit.node);
                        if self.top_over(stack, place) == place {
                            self.mark_reached(place);
                        }
                    }
                });
                continue;
            }
            let mut last = None;
            scanner.tops(grid.display, points, |top| {
                if std::mem::replace(&mut last, top) != top
                    && let Some(top) = top
                {
                    self.mark_reached(self.tree.place(top));
                }
            });
        }
        Ok(())
    }

    fn mark_reached(&mut self, graphic: usize) {
        self.served_by(graphic)
            .for_each(|index| self.coverage[index].is_reached = true);
    }

    /// The top graphic of `stack` among those that are shown together with the one at `place`.
    fn top_over(&self, stack: &[Hit], place: usize) -> usize {
        let mut hits = stack
            .iter()
            .map(|hit| (self.tree.place(hit.node), hit.pass_through));
        let takes = |&(other, passes): &(usize, bool)| match self.audit.panels {
            None => true,
            Some(panels) => other == place || !passes && panels.accompanies(other, place),
        };
        hits.find(takes).map_or(place, |(top, _)| top)
    }

    /// Counts covers. A stack holds `depth` hits on average, and `modals` is by place.
    fn count_covers(
        &mut self,
        scanner: &mut Scanner<'_, '_>,
        depth: f64,
        modals: &[Option<usize>],
    ) {
        let along = [(false, COARSEST), (true, COARSE)].map(|(is_reached, fewest)| {
            let alike = self
                .coverage
                .iter()
                .zip(&self.boxes)
                .filter(|(seen, _)| seen.is_reached == is_reached);
            let count = alike.filter(|(_, pixels)| pixels.count() > 0.0).count();
            ((BUDGET / (2.0 + depth) / count as f64).sqrt() as u32).clamp(fewest, FINEST)
        });
        let grid = |(index, seen): (usize, &Coverage)| {
            self.grid(index, along[usize::from(seen.is_reached)])
        };
        let grids: Vec<_> = self.coverage.iter().enumerate().map(grid).collect();
        let (plan, count) = plan(grids.iter().copied());
        scanner.progress.expect(count, 0.6);

        let tree = self.tree;
        let mut stamp = 0;
        for (grid, bands) in plan {
            scanner.stacks(grid.display, grid.points(&bands), |stack, run| {
                stamp += 1;
                let mut modal = None;
                for place in stack.iter().map(|hit| tree.place(hit.node)) {
                    let top = self.top_over(stack, place);
                    let above = stack.iter().take_while(|hit| hit.node != tree[top].id);
                    let is_sole =
                        top != place && self.top_over(&stack[above.count() + 1..], place) == place;
                    for index in self
                        .served_by(place)
                        .filter(|&index| grids[index].0 == grid)
                    {
                        let seen = &mut self.coverage[index];
                        if std::mem::replace(&mut seen.stamp, stamp) == stamp {
                            continue;
                        }
                        seen.hit += run as u64;
                        seen.modal = seen
                            .modal
                            .or(modal.filter(|&modal| self.audit.accompanies(modal, place)));
                        if place != top {
                            *seen.covers.entry(top).or_default() += run as u64;
                            seen.sole_covers.extend(is_sole.then_some(top));
                        }
                    }
                    modal = modal.or(modals[place]);
                }
            });
        }
    }
}

impl Audit<'_> {
    /// The coverage of each listener. `places` are in tree order.
    pub(super) fn coverage(
        &self,
        scanner: &mut Scanner<'_, '_>,
        places: &[usize],
    ) -> Result<Vec<Coverage>, Error> {
        let tree = self.tree;
        let mut listeners = Listeners {
            audit: self,
            tree,
            places,
            boxes: vec![PixelRect::NONE; places.len()],
            coverage: places.iter().map(|_| Coverage::default()).collect(),
        };
        let mut modals = vec![None; tree.entries.len()];
        let mut stacked = 0.0;
        for (place, _) in tree.active().filter(|(_, entry)| entry.is_target) {
            let pixels = self.pixels(place);
            stacked += pixels.count();
            modals[place] = self.modal(place, pixels);
            listeners
                .served_by(place)
                .for_each(|index| listeners.boxes[index] = listeners.boxes[index].union(pixels));
        }
        let screens: f64 = self
            .view
            .displays()
            .iter()
            .map(|&[width, height]| f64::from(width * height))
            .sum();

        listeners.search(scanner, COARSE, 0.05)?;
        listeners.search(scanner, u32::MAX, 0.5)?;
        listeners.count_covers(scanner, stacked / screens.max(1.0), &modals);
        Ok(listeners.coverage)
    }

    /// The button that a graphic serves, if the graphic fills the screen: the usual backdrop of a
    /// popup, which a click dismisses.
    fn modal(&self, graphic: usize, pixels: PixelRect) -> Option<usize> {
        let tree = self.tree;
        let document = tree.document;
        let &[width, height] = self.view.displays().get(tree[graphic].display as usize)?;
        let listener = tree[graphic]
            .listener
            .filter(|_| pixels.count() >= FULL_SCREEN * f64::from(width * height))?;
        let is_button = document.interactions.selectable(tree[listener].id)?.button;
        (is_button
            && document
                .interactions
                .is_usable(&document.scene, tree[listener].id))
        .then_some(listener)
    }

    /// Holds every pixel of its display whose centre can hit the graphic at `place`.
    pub(super) fn pixels(&self, place: usize) -> PixelRect {
        let screen = self
            .view
            .displays()
            .get(self.tree[place].display as usize)
            .copied()
            .unwrap_or_default();
        let corners = match self.tree.corners(self.view, place) {
            Corners::At(corners) => corners,
            Corners::Bent(outline) => around(&outline),
            Corners::Unbounded => [[0.0; 2], screen, screen, screen],
            Corners::Nowhere => return PixelRect::NONE,
        };
        // Centres lie half a pixel inside, which is the margin for rounding.
        let on_screen = |axis: usize| {
            corners
                .map(|corner| corner[axis].clamp(0.0, screen[axis].round()))
                .into_iter()
        };
        let pixels = PixelRect {
            min: [0, 1].map(|axis| on_screen(axis).fold(f32::INFINITY, f32::min).floor() as u32),
            max: [0, 1].map(|axis| on_screen(axis).fold(0.0, f32::max).ceil() as u32),
        };
        if pixels.count() > 0.0 {
            pixels
        } else {
            PixelRect::NONE
        }
    }
}

/// The corners of a box around a bent outline. Between two of its points, an edge bows by much less
/// than their distance.
fn around(outline: &[[f32; 2]]) -> [[f32; 2]; 4] {
    let mut min = [f32::INFINITY; 2];
    let mut max = [f32::NEG_INFINITY; 2];
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let bow = ((to[0] - from[0]).abs() + (to[1] - from[1]).abs()) / 4.0;
        for axis in 0..2 {
            min[axis] = min[axis].min(from[axis].min(to[axis]) - bow);
            max[axis] = max[axis].max(from[axis].max(to[axis]) + bow);
        }
    }
    [min, max, max, max]
}
