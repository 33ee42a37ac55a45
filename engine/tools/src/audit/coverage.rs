//! Measuring how much of each listener a pointer reaches.
//!
//! Shares come from whole stacks on a lattice of pixel centres, which is coarser over larger listeners. Lattices are
//! shared, so that overlapping listeners cost no more than one. A listener is called unreachable only after every
//! pixel of its box has been tested.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Audit;
use crate::Error;
use crate::scanner::Scanner;
use crate::survey::Corners;

/// About how many hits the lattices may return in all.
const BUDGET: f64 = 6e6;
/// The bounds on the most lattice points along one side of a listener. It gets at least half as many.
const FEWEST: f64 = 16.0;
const MOST: f64 = 256.0;
/// The share of a screen that counts as all of it.
const FULL_SCREEN: f64 = 0.99;
const MAX_PIXELS: u64 = 1 << 32;

/// What was seen of one listener, counted in lattice points.
#[derive(Default)]
pub(super) struct Coverage {
    /// Whether any pixel at all reaches it.
    pub(super) is_reached: bool,
    /// Where one of its graphics is hit, on top or not.
    pub(super) hit: u64,
    /// Where a graphic that does not serve it is on top, by that graphic's place.
    pub(super) covers: BTreeMap<usize, u64>,
    /// A button that fills the screen and is above it somewhere.
    pub(super) modal: Option<usize>,
    /// The last stack that counted, so that several of its graphics in one stack count once.
    stamp: u64,
}

/// Pixels from `min` up to but not including `max`.
#[derive(Clone, Copy)]
struct Pixels {
    min: [u32; 2],
    max: [u32; 2],
}

impl Pixels {
    const NONE: Self = Self { min: [u32::MAX; 2], max: [0; 2] };

    fn size(self) -> [u32; 2] {
        [0, 1].map(|axis| self.max[axis].saturating_sub(self.min[axis]))
    }

    fn count(self) -> f64 {
        self.size().map(f64::from).iter().product()
    }

    fn union(self, other: Self) -> Self {
        let min = [0, 1].map(|axis| self.min[axis].min(other.min[axis]));
        Self { min, max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])) }
    }
}

/// The middle pixel of each cell of a display that is cut into cells of `stride` pixels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lattice {
    display: u32,
    stride: [u32; 2],
}

/// A run of rows of cells, and the columns that are wanted in each.
type Band = (Range<u32>, Vec<Range<u32>>);

impl Lattice {
    /// The union of the cells that hold any pixel of `boxes`.
    fn bands(self, boxes: &[Pixels]) -> Vec<Band> {
        let cells = |pixels: &Pixels| {
            [0, 1].map(|axis| pixels.min[axis] / self.stride[axis]..pixels.max[axis].div_ceil(self.stride[axis]))
        };
        let mut waiting: Vec<_> = boxes.iter().map(cells).collect();
        waiting.sort_by_key(|[_, rows]| std::cmp::Reverse(rows.start));
        let mut edges: Vec<_> = waiting.iter().flat_map(|[_, rows]| [rows.start, rows.end]).collect();
        edges.sort_unstable();
        edges.dedup();

        let mut open = Vec::new();
        let band = |edges: &[u32]| {
            open.extend(std::iter::from_fn(|| waiting.pop_if(|[_, rows]| rows.start == edges[0])));
            open.retain(|[_, rows]| rows.end > edges[0]);
            open.sort_by_key(|[columns, _]| columns.start);
            let mut merged: Vec<Range<u32>> = Vec::new();
            for [columns, _] in &open {
                match merged.last_mut() {
                    Some(last) if columns.start <= last.end => last.end = last.end.max(columns.end),
                    _ => merged.push(columns.clone()),
                }
            }
            (edges[0]..edges[1], merged)
        };
        edges.windows(2).map(band).collect()
    }

    fn points(self, bands: &[Band]) -> impl Iterator<Item = [f32; 2]> {
        let centre = move |cell: u32, axis: usize| {
            (f64::from(cell) * f64::from(self.stride[axis]) + f64::from(self.stride[axis] / 2) + 0.5) as f32
        };
        let rows = bands.iter().flat_map(|(rows, columns)| rows.clone().map(move |row| (row, columns)));
        rows.flat_map(move |(row, columns)| {
            columns.iter().cloned().flatten().map(move |x| [centre(x, 0), centre(row, 1)])
        })
    }
}

/// The cells to visit on each lattice, and how many they are.
fn plan(boxes: impl Iterator<Item = (Lattice, Pixels)>) -> (Vec<(Lattice, Vec<Band>)>, u64) {
    let mut grouped: BTreeMap<Lattice, Vec<Pixels>> = BTreeMap::new();
    for (lattice, pixels) in boxes.filter(|(_, pixels)| pixels.count() > 0.0) {
        grouped.entry(lattice).or_default().push(pixels);
    }
    let plan: Vec<_> = grouped.into_iter().map(|(lattice, boxes)| (lattice, lattice.bands(&boxes))).collect();
    let cells = |(rows, columns): &Band| rows.len() as u64 * columns.iter().map(|run| run.len() as u64).sum::<u64>();
    let count = plan.iter().flat_map(|(_, bands)| bands).map(cells).fold(0, u64::saturating_add);
    (plan, count)
}

impl Audit<'_> {
    /// The coverage of each of `listeners`, which are places in tree order.
    pub(super) fn coverage(&self, scanner: &mut Scanner<'_>, listeners: &[usize]) -> Result<Vec<Coverage>, Error> {
        let survey = self.survey;
        let served = |place| survey.served_by(place).filter_map(|listener| listeners.binary_search(&listener).ok());

        let (mut boxes, mut stacked) = (vec![Pixels::NONE; listeners.len()], 0.0);
        let mut modals = vec![None; survey.entries.len()];
        for (place, _) in survey.active().filter(|(_, entry)| entry.is_target) {
            let pixels = self.pixels(place);
            stacked += pixels.count();
            modals[place] = self.modal(place, pixels);
            served(place).for_each(|index| boxes[index] = boxes[index].union(pixels));
        }
        let screens: f64 = self.view.displays().iter().map(|&[width, height]| f64::from(width * height)).sum();
        let cost_of_point = 2.0 + stacked / screens.max(1.0);
        let shown = boxes.iter().filter(|pixels| pixels.count() > 0.0).count();
        let along = (BUDGET / cost_of_point / shown.max(1) as f64).sqrt().clamp(FEWEST, MOST) as u32;
        let lattice = |index: usize| Lattice {
            display: survey[listeners[index]].display,
            stride: boxes[index].size().map(|side| side.div_ceil(along).next_power_of_two()),
        };
        let lattices: Vec<_> = (0..listeners.len()).map(lattice).collect();

        let mut coverage: Vec<_> = listeners.iter().map(|_| Coverage::default()).collect();
        let (sampling, count) = plan(lattices.iter().copied().zip(boxes.iter().copied()));
        scanner.expect(count, 0.5);
        let mut stamp = 0;
        for (lattice, bands) in sampling {
            scanner.stacks(lattice.display, lattice.points(&bands), |stack, run| {
                let Some(top) = stack.first().map(|hit| survey.place(hit.node)) else { return };
                stamp += 1;
                let mut modal = None;
                for place in stack.iter().map(|hit| survey.place(hit.node)) {
                    for index in served(place).filter(|&index| lattices[index] == lattice) {
                        let seen = &mut coverage[index];
                        if std::mem::replace(&mut seen.stamp, stamp) != stamp {
                            seen.hit += run as u64;
                            seen.modal = seen.modal.or(modal);
                            if place == top {
                                seen.is_reached = true;
                            } else {
                                *seen.covers.entry(top).or_default() += run as u64;
                            }
                        }
                    }
                    modal = modal.or(modals[place]);
                }
            });
        }

        let doubtful = (0..listeners.len()).filter(|&index| !coverage[index].is_reached);
        let (proving, count) =
            plan(doubtful.map(|index| (Lattice { stride: [1; 2], ..lattices[index] }, boxes[index])));
        if count > MAX_PIXELS {
            return Err(Error::ScreenTooLarge);
        }
        scanner.expect(count, 1.0);
        for (lattice, bands) in proving {
            let mut last = None;
            scanner.tops(lattice.display, lattice.points(&bands), |top| {
                if let Some(top) = top.filter(|_| std::mem::replace(&mut last, top) != top) {
                    served(survey.place(top)).for_each(|index| coverage[index].is_reached = true);
                }
            });
        }
        Ok(coverage)
    }

    /// The button that a graphic serves, if the graphic fills the screen: the usual backdrop of a popup, which a click
    /// dismisses.
    fn modal(&self, graphic: usize, pixels: Pixels) -> Option<usize> {
        let (survey, document) = (self.survey, self.survey.document);
        let &[width, height] = self.view.displays().get(survey[graphic].display as usize)?;
        let listener =
            survey[graphic].listener.filter(|_| pixels.count() >= FULL_SCREEN * f64::from(width * height))?;
        let is_button = document.interactions.selectable(survey[listener].id)?.button;
        (is_button && document.interactions.is_usable(&document.scene, survey[listener].id)).then_some(listener)
    }

    /// Holds every pixel of its display whose centre can hit the graphic at `place`.
    fn pixels(&self, place: usize) -> Pixels {
        let screen = self.view.displays().get(self.survey[place].display as usize).copied().unwrap_or_default();
        let corners = match self.survey.corners(self.view, place) {
            Corners::At(corners) => corners,
            Corners::Unbounded => [[0.0; 2], screen, screen, screen],
            Corners::Nowhere => return Pixels::NONE,
        };
        // Centres lie half a pixel inside, which is the margin for rounding.
        let on_screen = |axis: usize| corners.map(|corner| corner[axis].clamp(0.0, screen[axis])).into_iter();
        let pixels = Pixels {
            min: [0, 1].map(|axis| on_screen(axis).fold(f32::INFINITY, f32::min).floor() as u32),
            max: [0, 1].map(|axis| on_screen(axis).fold(0.0, f32::max).ceil() as u32),
        };
        if pixels.count() > 0.0 { pixels } else { Pixels::NONE }
    }
}
