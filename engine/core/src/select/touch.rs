//! A touch: the nearest spot on a target so far, which each target in turn may better.

use ultraviolet::DVec2;

use super::closest::Closest;
use super::facts::Facts;
use super::region::{Region, STRAY};
use super::search::{Aim, Scratch, Search};
use crate::geometry::{DRect, greater, lesser, widen2};
use crate::types::{Hit, NodeId, Pointer, Spot, Take};

pub(crate) struct Touch<'a> {
    pub(crate) finger: Pointer,
    pub(crate) is_target: &'a dyn Fn(NodeId, u64) -> bool,
    /// The square around the finger.
    pub(crate) region: Region<'a>,
    /// The spot's squared distance, y and x. The least wins, so the targets may come in any order.
    rank: [f64; 3],
    /// A target must be hit within this distance to win.
    pub(crate) limit: f64,
    pub(crate) spot: Option<Spot>,
}

impl<'a> Touch<'a> {
    /// `None` if the finger is not finite.
    #[inline]
    pub(crate) fn new(
        finger: Pointer,
        radius: f32,
        is_target: &'a dyn Fn(NodeId, u64) -> bool,
    ) -> Option<Self> {
        let radius = lesser(greater(f64::from(radius), 0.0), f32::MAX.into());
        let square = DRect::of_point(widen2(finger.at.into())).grown(0.0, radius);
        finger.is_finite().then(|| Self {
            finger,
            is_target,
            region: Region::of_box(square, finger.display),
            rank: [radius * radius, f64::INFINITY, f64::INFINITY],
            limit: radius,
            spot: None,
        })
    }

    pub(crate) fn goal(&self) -> DVec2 {
        widen2(self.finger.at.into())
    }

    /// Takes the hit under the finger itself, and says whether that is the answer.
    #[inline]
    pub(crate) fn land(&mut self, facts: &mut dyn Facts<'_>) -> bool {
        let (pointer, stack) = (
            self.finger,
            facts.hits(self.goal(), &self.finger, Take::ToSolid),
        );
        let target = self.target_in(stack);
        self.spot = target.or(stack.first()).map(|&hit| Spot { pointer, hit });
        target.is_some() || self.limit == 0.0
    }

    #[inline]
    pub(super) fn approach(&mut self, facts: &mut dyn Facts<'_>, scratch: &mut Scratch, node: u32) {
        let (Some(site), Some(graphic)) = (facts.site(node), facts.graphic(node)) else {
            return;
        };
        let (goal, limit, region) = (self.goal(), self.limit, &self.region);
        let mut found = None;
        if let Some(to) = site.flat_map()
            && let Some(closest) = &mut Closest::new(&graphic.figure, to, goal, region.tolerance())
        {
            // Rounding can bring a pointer nearer than its point.
            let Some(at) = closest.find(limit + 1e-6 * (limit + goal.x.abs() + goal.y.abs()))
            else {
                return;
            };
            found = self.spot_at(facts, node, at).or_else(|| {
                self.spot_at(
                    facts,
                    node,
                    closest.nudged(&region.bounds.cut(&site.window))?,
                )
            });
        }
        if found.is_none() {
            let aim = Aim::Nearest {
                goal: Some(goal),
                limit: limit + STRAY,
            };
            let mut search = Search::new(facts, scratch, node, region, aim, Take::ToSolid);
            let at = search.as_mut().and_then(|it| it.run_for(self.finger));
            found = at.and_then(|at| self.spot_at(facts, node, at));
        }
        if let Some(at) = found.map(|it| widen2(it.pointer.at.into()))
            && let rank = [(at - goal).mag_sq(), at.y, at.x]
            && rank < self.rank
        {
            (self.rank, self.limit, self.spot) = (rank, rank[0].sqrt(), found);
        }
    }

    /// The top target at a point of `node`, unless something else covers that. A target that covers
    /// its nearest point will do as well as it would.
    fn spot_at(&self, facts: &mut dyn Facts<'_>, node: u32, at: DVec2) -> Option<Spot> {
        let at = [at.x as f32 + 0.0, at.y as f32 + 0.0];
        let (pointer, at) = (Pointer { at, ..self.finger }, widen2(at.into()));
        let is_own = |it: &Hit| it.node.index() == node as usize;
        let is_open = |it: &&Hit| it.pass_through || (self.is_target)(it.node, it.user);
        let stack = facts.hits(at, &pointer, Take::ToSolid);
        let hit = *self.target_in(stack)?;
        let is_hit = stack.iter().any(is_own)
            || facts
                .hits(at, &pointer, Take::All)
                .iter()
                .take_while(is_open)
                .any(is_own);
        is_hit.then_some(Spot { pointer, hit })
    }

    fn target_in<'s>(&self, stack: &'s [Hit]) -> Option<&'s Hit> {
        stack.iter().find(|it| (self.is_target)(it.node, it.user))
    }
}
