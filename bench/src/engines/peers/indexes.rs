//! The scan and the three peers, each through its visitor form, which allocates nothing.

use std::ops::ControlFlow;

use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace, TraversalAction};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{RStarInsertionStrategy, RTree, RTreeParams};
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::{Bounds, Index, contains, contains_by_margin};

fn is_somewhere(bounds: &Bounds) -> bool {
    bounds[0] <= bounds[2]
}

/// One of the two forms of the box test.
#[inline]
fn holds<const BY_MARGIN: bool>(bounds: &Bounds, point: [f32; 2]) -> bool {
    if BY_MARGIN {
        contains_by_margin(bounds, point)
    } else {
        contains(bounds, point)
    }
}

fn test_name(by_margin: bool) -> &'static str {
    if by_margin {
        "boxes by margin"
    } else {
        "boxes by sides"
    }
}

fn on_screen(boxes: &[Bounds]) -> impl Iterator<Item = (u32, &Bounds)> {
    (0..).zip(boxes).filter(|(_, bounds)| is_somewhere(bounds))
}

/// Tests every box from the top down.
pub(super) struct Scan<const BY_MARGIN: bool> {
    /// The ranks and boxes that are on the screen, until the first change.
    gathered: Option<(Vec<u32>, Vec<Bounds>)>,
}

impl<const BY_MARGIN: bool> Scan<BY_MARGIN> {
    pub(super) fn new(boxes: &[Bounds]) -> Self {
        Self {
            gathered: Some(
                on_screen(boxes)
                    .map(|(rank, &bounds)| (rank, bounds))
                    .unzip(),
            ),
        }
    }

    #[inline]
    fn top_down<'a>(&'a self, boxes: &'a [Bounds], point: [f32; 2]) -> impl Iterator<Item = u32> {
        let boxes = self.gathered.as_ref().map_or(boxes, |(_, boxes)| boxes);
        let found = boxes
            .iter()
            .enumerate()
            .rev()
            .filter(move |(_, bounds)| holds::<BY_MARGIN>(bounds, point));
        found.map(|(index, _)| {
            self.gathered
                .as_ref()
                .map_or(index as u32, |(ranks, _)| ranks[index])
        })
    }
}

impl<const BY_MARGIN: bool> Index for Scan<BY_MARGIN> {
    fn label(&self) -> (&'static str, String) {
        ("scan", test_name(BY_MARGIN).to_owned())
    }

    fn visit(&mut self, boxes: &[Bounds], point: [f32; 2], found: impl FnMut(u32)) {
        self.top_down(boxes, point).for_each(found);
    }

    fn update(&mut self, _: &[Bounds], _: &[(u32, Bounds)]) {
        self.gathered = None;
    }

    fn top(
        &mut self,
        boxes: &[Bounds],
        point: [f32; 2],
        passes: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        self.top_down(boxes, point).find(|&rank| passes(rank))
    }
}

/// How parry's tree follows changes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Upkeep {
    None,
    /// Grows a changed leaf's ancestors; now and then refits and optimises the tree.
    Grow {
        tidy_every: u32,
    },
    /// Refits the tree each frame; now and then optimises it.
    Refit {
        tidy_every: u32,
    },
    /// Reinserts a leaf that has left its box, which is `margin` too large.
    Reinsert {
        margin: f32,
    },
}

pub(super) struct Parry<const BY_MARGIN: bool> {
    tree: Bvh,
    workspace: BvhWorkspace,
    strategy: BvhBuildStrategy,
    upkeep: Upkeep,
    frame: u32,
}

fn aabb(bounds: &Bounds) -> Aabb {
    Aabb::new(
        Vector::new(bounds[0], bounds[1]),
        Vector::new(bounds[2], bounds[3]),
    )
}

impl<const BY_MARGIN: bool> Parry<BY_MARGIN> {
    pub(super) fn new(boxes: &[Bounds], strategy: BvhBuildStrategy, upkeep: Upkeep) -> Self {
        let tree = Bvh::from_iter(
            strategy,
            on_screen(boxes).map(|(rank, bounds)| (rank as usize, aabb(bounds))),
        );
        Self {
            tree,
            workspace: BvhWorkspace::default(),
            strategy,
            upkeep,
            frame: 0,
        }
    }
}

impl<const BY_MARGIN: bool> Index for Parry<BY_MARGIN> {
    fn label(&self) -> (&'static str, String) {
        (
            "parry2d",
            format!(
                "{:?} build, upkeep {:?}, {}",
                self.strategy,
                self.upkeep,
                test_name(BY_MARGIN)
            ),
        )
    }

    #[inline]
    fn visit(&mut self, boxes: &[Bounds], point: [f32; 2], mut found: impl FnMut(u32)) {
        let is_padded = matches!(self.upkeep, Upkeep::Reinsert { .. });
        self.tree.traverse(|node| {
            if !holds::<BY_MARGIN>(
                &[node.mins().x, node.mins().y, node.maxs().x, node.maxs().y],
                point,
            ) {
                return TraversalAction::Prune;
            }
            if let Some(rank) = node
                .leaf_data()
                .filter(|&rank| !is_padded || contains(&boxes[rank as usize], point))
            {
                found(rank);
            }
            TraversalAction::Continue
        });
    }

    fn update(&mut self, boxes: &[Bounds], changes: &[(u32, Bounds)]) {
        for &(rank, _) in changes {
            let bounds = &boxes[rank as usize];
            match self.upkeep {
                _ if !is_somewhere(bounds) => self.tree.remove(rank),
                Upkeep::None | Upkeep::Grow { .. } => self.tree.insert(aabb(bounds), rank),
                Upkeep::Refit { .. } => drop(self.tree.insert_or_update_partially(
                    aabb(bounds),
                    rank,
                    0.0,
                )),
                Upkeep::Reinsert { margin } => {
                    self.tree
                        .reinsert_or_update_with_change_detection(aabb(bounds), rank, margin);
                }
            }
        }
        self.frame += 1;
        match self.upkeep {
            Upkeep::Grow { tidy_every } | Upkeep::Refit { tidy_every }
                if self.frame.is_multiple_of(tidy_every) =>
            {
                self.tree.refit(&mut self.workspace);
                self.tree.optimize_incremental(&mut self.workspace);
            }
            Upkeep::Refit { .. } => self.tree.refit_without_opt(),
            _ => {}
        }
    }
}

struct Fanout<const MOST: usize>;

impl<const MOST: usize> RTreeParams for Fanout<MOST> {
    const MIN_SIZE: usize = MOST / 2;
    const MAX_SIZE: usize = MOST;
    const REINSERTION_COUNT: usize = MOST / 3;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

type Leaf = GeomWithData<Rectangle<[f32; 2]>, u32>;

/// With up to `FANOUT` children a node; 6 is rstar's default.
pub(super) struct Rstar<const FANOUT: usize>(RTree<Leaf, Fanout<FANOUT>>);

fn leaf(rank: u32, bounds: &Bounds) -> Leaf {
    Leaf::new(
        Rectangle::from_corners([bounds[0], bounds[1]], [bounds[2], bounds[3]]),
        rank,
    )
}

impl<const FANOUT: usize> Rstar<FANOUT> {
    pub(super) fn new(boxes: &[Bounds]) -> Self {
        Self(RTree::bulk_load_with_params(
            on_screen(boxes)
                .map(|(rank, bounds)| leaf(rank, bounds))
                .collect(),
        ))
    }
}

impl<const FANOUT: usize> Index for Rstar<FANOUT> {
    fn label(&self) -> (&'static str, String) {
        ("rstar", format!("{FANOUT} to a node"))
    }

    #[inline]
    fn visit(&mut self, _: &[Bounds], point: [f32; 2], mut found: impl FnMut(u32)) {
        let _ =
            self.0
                .locate_in_envelope_intersecting_int(rstar::AABB::from_point(point), |leaf| {
                    found(leaf.data);
                    ControlFlow::<()>::Continue(())
                });
    }

    fn update(&mut self, boxes: &[Bounds], changes: &[(u32, Bounds)]) {
        // Moving a leaf costs about as much as loading ten.
        if changes.len() * 10 > self.0.size() {
            *self = Self::new(boxes);
            return;
        }
        for (rank, old) in changes {
            if is_somewhere(old) {
                self.0.remove(&leaf(*rank, old));
            }
            if is_somewhere(&boxes[*rank as usize]) {
                self.0.insert(leaf(*rank, &boxes[*rank as usize]));
            }
        }
    }
}

/// It cannot be changed, so each change builds it anew.
pub(super) struct AabbIndex {
    index: StaticAABB2DIndex<f32>,
    ranks: Vec<u32>,
    stack: Vec<usize>,
    fanout: usize,
}

impl AabbIndex {
    pub(super) fn new(boxes: &[Bounds], fanout: usize) -> Self {
        let mut ranks = Vec::new();
        Self {
            index: Self::build(boxes, fanout, &mut ranks),
            ranks,
            stack: Vec::new(),
            fanout,
        }
    }

    fn build(boxes: &[Bounds], fanout: usize, ranks: &mut Vec<u32>) -> StaticAABB2DIndex<f32> {
        ranks.clear();
        ranks.extend(on_screen(boxes).map(|(rank, _)| rank));
        let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(ranks.len(), fanout);
        for &rank in ranks.iter() {
            let [left, top, right, bottom] = boxes[rank as usize];
            builder.add(left, top, right, bottom);
        }
        builder.build().expect("as many boxes as announced")
    }
}

impl Index for AabbIndex {
    fn label(&self) -> (&'static str, String) {
        ("static_aabb2d_index", format!("{} to a node", self.fanout))
    }

    #[inline]
    fn visit(&mut self, _: &[Bounds], [x, y]: [f32; 2], mut found: impl FnMut(u32)) {
        self.index.visit_query_with_stack(
            x,
            y,
            x,
            y,
            &mut |item: usize| found(self.ranks[item]),
            &mut self.stack,
        );
    }

    fn update(&mut self, boxes: &[Bounds], changes: &[(u32, Bounds)]) {
        if !changes.is_empty() {
            self.index = Self::build(boxes, self.fanout, &mut self.ranks);
        }
    }
}
