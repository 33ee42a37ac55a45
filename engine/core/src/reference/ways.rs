//! The ways in which a pointer may meet one canvas: through each of its cameras, and on both sides
//! of a curve.
//!
//! Under one camera, only the nearer crossing with a hit counts. A graphic that is hit through
//! several cameras counts once, through the first of the highest.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use super::rules::{Target, Way};
use super::{Reference, Rejection};
use crate::types::Hit;

impl Reference<'_> {
    fn is_curved(&self, place: usize) -> bool {
        self.layout.root(place).canvas.curve != 0.0
    }

    /// How many cameras a target may go through to a place, or 1 if it takes none.
    fn cameras_to(&self, place: usize, target: &Target) -> usize {
        match target {
            Target::Pointer(_) => self.layout.root(place).windows.len(),
            Target::Ray(_) => 1,
        }
    }

    /// Every hit that the rules allow, each with its place, in no order.
    pub(super) fn all_hits(&self, target: &Target) -> Vec<(usize, Hit)> {
        let most = self.layout.roots.iter().map(|it| it.windows.len()).max();
        let mut best = BTreeMap::new();
        for through in 0..most.unwrap_or(0) {
            for (place, hit) in self.hits_through(through, target) {
                let depth = |hit: &Hit| self.standing(place, hit).camera_depth;
                let kept = best.entry(place).or_insert(hit);
                if depth(&hit) > depth(kept) {
                    *kept = hit;
                }
            }
        }
        best.into_iter().collect()
    }

    fn hits_through(&self, through: usize, target: &Target) -> Vec<(usize, Hit)> {
        let nodes = &self.layout.nodes;
        let places = (0..nodes.len()).filter(|&place| through < self.cameras_to(place, target));
        let hit_in = |is_second| {
            move |place| {
                Some((
                    place,
                    self.hit_in(Way { through, is_second }, place, target)?,
                ))
            }
        };
        let mut hits: Vec<_> = places.clone().filter_map(hit_in(false)).collect();
        let taken: BTreeSet<_> = hits.iter().map(|&(place, _)| nodes[place].root).collect();
        let is_open = |&place: &usize| self.is_curved(place) && !taken.contains(&nodes[place].root);
        hits.extend(places.filter(is_open).filter_map(hit_in(true)));
        hits
    }

    /// Every rule that fails. Of several ways, it tells of the one that comes closest to a hit.
    pub(super) fn rejections_at(&self, place: usize, target: &Target) -> Vec<Rejection> {
        let cameras = 0..self.cameras_to(place, target);
        let ways = cameras.map(|through| self.rejections_through(through, place, target));
        ways.min_by_key(|it| shortfall(it)).unwrap_or_default()
    }

    fn rejections_through(&self, through: usize, place: usize, target: &Target) -> Vec<Rejection> {
        let way = |is_second| Way { through, is_second };
        let first = self.rejections_in(way(false), place, target);
        if first.is_empty() || !self.is_curved(place) {
            return first;
        }
        let mut second = self.rejections_in(way(true), place, target);
        if shortfall(&first) <= shortfall(&second) {
            return first;
        }
        let nodes = &self.layout.nodes;
        let nearer = (0..nodes.len())
            .filter(|&other| nodes[other].root == nodes[place].root)
            .filter_map(|other| Some((other, self.hit_in(way(false), other, target)?)));
        let nearer = self.in_order(nearer.collect());
        second.extend(
            nearer
                .first()
                .map(|hit| Rejection::NearerCrossing { node: hit.node }),
        );
        second
    }

    fn hit_in(&self, way: Way, place: usize, target: &Target) -> Option<Hit> {
        self.check(place, target, way, &mut |_| ControlFlow::Break(()))
            .continue_value()?
    }

    fn rejections_in(&self, way: Way, place: usize, target: &Target) -> Vec<Rejection> {
        let mut rejections = Vec::new();
        let mut report = |rejection| {
            rejections.push(rejection);
            ControlFlow::Continue(())
        };
        let _ = self.check(place, target, way, &mut report);
        rejections
    }
}

/// How far a way is from a hit. The less, the closer.
fn shortfall(rejections: &[Rejection]) -> impl Ord + use<> {
    let has = |is_it: fn(&Rejection) -> bool| rejections.iter().any(is_it);
    (
        has(|it| matches!(it, Rejection::OtherDisplay { .. })),
        has(|it| matches!(it, Rejection::OutsideViewport)),
        has(|it| matches!(it, Rejection::MissesPlane)),
        has(|it| matches!(it, Rejection::OutsideRect { .. })),
        rejections.len(),
    )
}
