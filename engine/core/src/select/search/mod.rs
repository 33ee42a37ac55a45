//! Finding a point of one graphic that a query takes, however thin the graphic or its bare part.
//!
//! It is a lazy binary space partition of the graphic's own rect. A queue holds convex cells. A
//! point of the first is tried, and if it fails, some figure is to blame: the graphic's shape, the
//! lasso, a clip or a cover. If no edge of that figure crosses the cell, the whole cell fails for
//! the same reason. Otherwise the cell is split along the edge.
//!
//! Alpha, filters and blockers have no edges. Where they are to blame, cells are halved down to a
//! pixel.

mod blame;
mod facets;
mod probe;

use std::collections::BinaryHeap;

use ultraviolet::DVec2;

use super::clips::ClipChain;
use super::convex::{Convex, MOST_CORNERS, toward};
use super::facts::{Facts, GraphicFacts};
use super::region::Region;
use super::site::{Homography, Site};
use super::trace::tolerance_of;
use crate::geometry::{DRect, greater, ordered_bits};
use crate::store::Pool;
use crate::tuning::BROAD_HALVINGS;
use crate::types::{Pointer, Take};

/// A point on the edge of a cell is moved in by up to this many pixels, so that rounding to a
/// pointer keeps it there.
const NUDGE: f64 = 1.0 / 32.0;
/// Enough to reach the finest samples. Only numbers that overflow ask for more.
const MOST_HALVINGS: u32 = 24;

/// The point that a search looks for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// Any in the region.
    Inside,
    /// Any of the graphic's shape that is outside the region. No other rule counts.
    Outside,
    /// The nearest to a goal, which by default is the middle of the graphic's box.
    Nearest { goal: Option<DVec2>, limit: f64 },
}

/// Why a point is not taken.
#[derive(Clone, Copy, PartialEq)]
enum Miss {
    Shape,
    Region,
    /// By its place in the chain.
    Clip(usize),
    Under(u32),
    Unknown,
}

#[derive(Clone, Copy)]
struct Shard {
    /// In the graphic's space.
    cell: Convex,
    facet: usize,
    /// A point to try before the middle. With a goal, it is the nearest that may be taken.
    hint: Option<DVec2>,
    /// No more than the distance from the goal to a point that is taken.
    gap: f64,
    halvings: u32,
}

#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// Shards by index, each after its priority.
    queue: BinaryHeap<(u64, u32)>,
    shards: Pool<Shard>,
    /// From the graphic's space to the query's, for each flat part of it, and that part.
    facets: Vec<(Homography, Convex)>,
    clips: ClipChain,
    cover_clips: ClipChain,
}

impl Scratch {
    pub(super) fn forget_clips(&mut self) {
        self.clips.forget();
        self.cover_clips.forget();
    }
}

pub(super) struct Search<'s, 'a> {
    facts: &'s mut dyn Facts<'a>,
    scratch: &'s mut Scratch,
    region: &'s Region<'s>,
    aim: Aim,
    take: Take,
    pointer: Pointer,
    graphic: GraphicFacts<'a>,
    site: Site<'a>,
    /// The part of the region's box that is in the graphic's window.
    bounds: DRect,
    goal: Option<DVec2>,
    /// The size of a cell that is not halved, and the tolerance of chords, in the query's space.
    sample: f64,
    tolerance: f64,
    /// Whether only a pointer can tell where the graphic is hit.
    needs_pointer: bool,
    pushed: u32,
    splits: u32,
    has_met_cover: bool,
    /// Whether a point has passed every figure, and yet no pointer has hit the graphic there.
    has_slipped: bool,
    /// Whether part of the graphic is before the near plane.
    is_cut_short: bool,
}

impl<'s, 'a> Search<'s, 'a> {
    /// `None` if the graphic can be hit nowhere in the region's box.
    #[inline(always)]
    pub(super) fn new(
        facts: &'s mut dyn Facts<'a>,
        scratch: &'s mut Scratch,
        node: u32,
        region: &'s Region<'s>,
        aim: Aim,
        take: Take,
    ) -> Option<Self> {
        let graphic = facts.graphic(node)?;
        let site = facts.site(node).filter(|it| it.display == region.display)?;
        let mut search = Self {
            facts,
            scratch,
            region,
            aim,
            take,
            pointer: Pointer::new([0.0; 2]).with_display(region.display),
            graphic,
            site,
            bounds: region.bounds.cut(&site.window),
            goal: None,
            sample: 1.0,
            tolerance: region.tolerance(),
            needs_pointer: false,
            pushed: 0,
            splits: 0,
            has_met_cover: false,
            has_slipped: false,
            is_cut_short: false,
        };
        search.lay_out().then_some(search)
    }

    /// [`run`](Self::run), with pointers that are like a finger but for their places.
    pub(super) fn run_for(&mut self, finger: Pointer) -> Option<DVec2> {
        self.pointer = finger;
        self.run()
    }

    /// Whether there is such a point. A graphic that is too thin for any pointer to land on counts
    /// unless something covers it.
    pub(super) fn finds(&mut self) -> bool {
        self.is_cut_short
            || self.has_stray_corner()
            || self.run().is_some()
            || (self.has_slipped && !self.has_met_cover && !self.needs_pointer)
    }

    /// Whether a corner is well outside the region. A region that is one point has no edge to split
    /// a graphic by, so only this finds that it sticks out.
    fn has_stray_corner(&self) -> bool {
        self.aim == Aim::Outside && !self.site.is_curved() && {
            let near = self.region.bounds.grown(1e-7, 4.0 * self.tolerance);
            self.scratch.facets.iter().any(|(to, cell)| {
                let strays =
                    |&it: &DVec2| !near.contains(to.point(it)) && self.graphic.figure.holds(it);
                cell.corners().iter().any(strays)
            })
        }
    }

    /// After a [`run`](Self::run) that has found nothing, the point at which the graphic is hit
    /// under a cover.
    pub(super) fn run_under_covers(&mut self) -> Option<DVec2> {
        self.take = Take::All;
        self.has_met_cover.then(|| self.run())?
    }

    /// The point, in the query's space.
    pub(super) fn run(&mut self) -> Option<DVec2> {
        for (_, shard) in self.scratch.queue.drain() {
            self.scratch.shards.remove(shard);
        }
        let is_settled_by_figures = self.take == Take::All || self.aim == Aim::Outside;
        let anchor = self.graphic.figure.anchor();
        let anchor = anchor.filter(|_| is_settled_by_figures && !self.graphic.figure.is_convex());
        for facet in 0..self.scratch.facets.len() {
            let cell = self.scratch.facets[facet].1;
            let hint = anchor.filter(|&it| self.goal.is_none() && cell.holds(it));
            self.push(&mut Shard {
                cell,
                facet,
                hint,
                gap: 0.0,
                halvings: 0,
            });
        }
        while let Some((_, shard)) = self.scratch.queue.pop() {
            let shard = *self.scratch.shards.remove(shard);
            if matches!(self.aim, Aim::Nearest { limit, .. } if shard.gap > limit) {
                break;
            }
            if let Some(at) = self.visit(&shard) {
                return Some(at);
            }
        }
        None
    }

    fn push(&mut self, shard: &mut Shard) {
        let corners = shard.cell.corners();
        if corners.len() == MOST_CORNERS {
            // Two halves leave room for the corner that a split adds.
            let half = MOST_CORNERS / 2;
            let mut turned = [corners[0]; MOST_CORNERS / 2 + 1];
            turned[1..].copy_from_slice(&corners[half..]);
            for cell in [&corners[..=half], &turned].map(Convex::of) {
                self.push(&mut Shard {
                    cell,
                    hint: None,
                    ..*shard
                });
            }
            return;
        }
        if shard.cell.is_empty() {
            return;
        }
        let mut rank = shard.halvings.min(BROAD_HALVINGS);
        if let Some(goal) = self.goal {
            if shard.hint.is_none() {
                let to = self.scratch.facets[shard.facet].0;
                let nearest = shard.cell.map(|it| to.point(it)).nearest(goal);
                shard.hint = Some(to.inverse().point(nearest));
                shard.gap = greater((nearest - goal).mag(), shard.gap);
            }
            rank = ordered_bits(shard.gap as f32);
        }
        self.pushed += 1;
        let priority = u64::from(!rank) << 32 | u64::from(self.pushed);
        let shard = self.scratch.shards.insert(*shard);
        self.scratch.queue.push((priority, shard));
    }

    /// Gives a point of the shard, or else queues the parts of it in which there may be one.
    fn visit(&mut self, shard: &Shard) -> Option<DVec2> {
        let (to, middle) = (self.scratch.facets[shard.facet].0, shard.cell.middle());
        if let Some(hint) = shard.hint {
            let mut miss = match self.try_point(&to, hint) {
                Ok(at) => return Some(at),
                Err(miss) => miss,
            };
            let mut probe = hint;
            if miss != Miss::Unknown || shard.halvings == 0 {
                // The first step stays within a stroke, however thin.
                let gain = to.gain(hint);
                let first = 2.0 * tolerance_of(&self.graphic.figure, self.tolerance / gain);
                for step in [first, NUDGE / gain] {
                    probe = toward(hint, middle, step);
                    match self.try_point(&to, probe) {
                        Ok(at) => return Some(at),
                        Err(Miss::Shape) if matches!(miss, Miss::Under(_)) => {}
                        Err(next) => miss = next,
                    }
                }
            }
            if self.blame(shard, miss, probe, self.goal.is_some()) {
                return None;
            }
        }
        let shown = shard.cell.bounds_by(|it| to.point(it));
        let is_large = longer_side(&shown) > self.sample && shard.halvings < MOST_HALVINGS;
        match self.try_point(&to, middle) {
            Ok(at) if self.goal.is_none() || !is_large => return Some(at),
            Err(miss) if !is_large && miss == Miss::Unknown => return None,
            Err(miss) if self.blame(shard, miss, middle, false) => return None,
            _ => {}
        }
        if is_large {
            let axis = usize::from(shown.max.y - shown.min.y > shown.max.x - shown.min.x);
            let line =
                to.0[axis] - to.0[2] * ((shown.min_along(axis) + shown.max_along(axis)) / 2.0);
            for cell in [line, -line].map(|line| shard.cell.cut(line)) {
                self.push(&mut Shard {
                    cell,
                    hint: None,
                    halvings: shard.halvings + 1,
                    ..*shard
                });
            }
        }
        None
    }
}

fn longer_side(rect: &DRect) -> f64 {
    greater(rect.max.x - rect.min.x, rect.max.y - rect.min.y)
}
