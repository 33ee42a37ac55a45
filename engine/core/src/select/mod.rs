//! Queries about an area: a touch, a marquee or lasso, and a point at which a node can be reached.
//!
//! Each comes down to a `search` of one graphic for a point that a pointer would take. The search
//! reads a scene through the [`Facts`] trait, so the fast path, the reference and a node's own
//! `space` all run the same one, and only find their graphics in their own ways.

mod clips;
mod convex;
mod facts;
mod region;
mod search;
mod site;
mod space;
mod trace;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use facts::{ClipFacts, Contour, Facts, Figure, GraphicFacts};
use region::STRAY;
pub(crate) use region::{Drag, Region};
use search::{Aim, Scratch, Search};
pub(crate) use site::Site;
pub(crate) use space::SpaceMemory;

use crate::geometry::{DRect, Rect, greater, lesser, round2, widen2};
use crate::store::Tree;
use crate::types::{NodeId, Pointer, Spot, Take};

/// Graphics by index, each with the bits of the least squared distance at which it may be hit.
pub(crate) type Nearest = BinaryHeap<Reverse<(u32, u32)>>;

/// The memory of searches.
#[derive(Clone, Default)]
pub(crate) struct Selector {
    scratch: Scratch,
    nearest: Nearest,
    /// The one that `scratch` has placed its clips for.
    camera: u32,
}

impl Selector {
    /// `gather` adds every target that may be hit in a box of the screen.
    pub(crate) fn touch(
        &mut self,
        facts: &mut dyn Facts<'_>,
        finger: Pointer,
        radius: f32,
        is_target: &dyn Fn(NodeId, u64) -> bool,
        gather: impl FnOnce(&Rect, &mut Nearest),
    ) -> Option<Spot> {
        let spots_at = |facts: &mut dyn Facts<'_>, pointer: Pointer| {
            let stack = facts.hits(widen2(pointer.at.into()), &pointer, Take::ToSolid);
            let target = stack.iter().find(|hit| is_target(hit.node, hit.user));
            [target, stack.first()].map(|hit| hit.map(|&hit| Spot { pointer, hit }))
        };
        let [direct, top] = spots_at(facts, Some(finger).filter(Pointer::is_finite)?);
        let radius = lesser(greater(f64::from(radius), 0.0), f32::MAX.into());
        if direct.is_some() || radius == 0.0 {
            return direct.or(top);
        }
        let goal = widen2(finger.at.into());
        let square = DRect::of_point(goal).grown(0.0, radius);
        let region = Region::of_box(square, finger.display);
        self.begin();
        gather(&region.area(), &mut self.nearest);

        // Of two points that are equally near, the one with the lesser y wins, and then x.
        let mut best = [radius * radius, f64::INFINITY, f64::INFINITY];
        let mut limit = radius + STRAY;
        while let Some(Reverse((gap, node))) = self.nearest.pop()
            && f64::from(f32::from_bits(gap)) <= (limit + STRAY) * (limit + STRAY)
        {
            let aim = Aim::Nearest {
                goal: Some(goal),
                limit,
            };
            self.each_camera(facts, node, |scratch, facts| {
                let search = Search::new(facts, scratch, node, &region, aim, Take::ToSolid);
                let at = widen2(round2(search?.with_pointer(finger).run()?));
                let rank = [(at - goal).mag_sq(), at.y, at.x];
                if rank < best {
                    (best, limit) = (rank, rank[0].sqrt() + STRAY);
                }
                None::<()>
            });
        }
        let at = [best[2] as f32 + 0.0, best[1] as f32 + 0.0];
        let moved = Some(Pointer { at, ..finger }).filter(Pointer::is_finite);
        moved.and_then(|it| spots_at(facts, it)[0]).or(top)
    }

    /// A spot on a node, or else one on its cover.
    pub(crate) fn reach(&mut self, facts: &mut dyn Facts<'_>, node: NodeId) -> Option<Spot> {
        let index = node.index() as u32;
        let aim = Aim::Nearest {
            goal: None,
            limit: f64::INFINITY,
        };
        let mut cover = None;
        self.begin();
        let on_node = self.each_camera(facts, index, |scratch, facts| {
            let site = facts.site(index)?;
            let region = Region::of_box(site.window, site.display);
            let mut search = Search::new(facts, scratch, index, &region, aim, Take::ToSolid)?;
            let at = search.run().or_else(|| search.run_under_covers())?;
            let pointer =
                Pointer::new([at.x as f32 + 0.0, at.y as f32 + 0.0]).with_display(site.display);
            let stack = facts.hits(at, &pointer, Take::ToSolid);
            let hit = *stack.iter().find(|hit| hit.node == node).or(stack.last())?;
            cover = cover.or(Some(Spot { pointer, hit }));
            (hit.node == node).then_some(Spot { pointer, hit })
        });
        on_node.or(cover)
    }

    /// Searches through each of a node's cameras in turn, until one gives an answer.
    #[inline]
    fn each_camera<'a, T>(
        &mut self,
        facts: &mut dyn Facts<'a>,
        node: u32,
        mut search: impl FnMut(&mut Scratch, &mut dyn Facts<'a>) -> Option<T>,
    ) -> Option<T> {
        for nth in 0.. {
            let camera = facts.look_through(node, nth)?;
            if std::mem::replace(&mut self.camera, camera) != camera {
                self.scratch.forget_clips();
            }
            if let found @ Some(_) = search(&mut self.scratch, facts) {
                return found;
            }
        }
        None
    }

    /// Forgets the last query's scene. It must come before a round of [`selects`](Self::selects).
    pub(crate) fn begin(&mut self) {
        self.scratch.forget_clips();
        self.nearest.clear();
    }

    /// Whether a marquee or lasso takes a graphic.
    pub(crate) fn selects(
        &mut self,
        facts: &mut dyn Facts<'_>,
        node: u32,
        region: &Region<'_>,
        take: Take,
    ) -> bool {
        let taken = self.each_camera(facts, node, |scratch, facts| {
            let mut finds = |aim| {
                Search::new(facts, scratch, node, region, aim, take)
                    .is_some_and(|mut search| search.finds())
            };
            (!(region.wholly_inside && finds(Aim::Outside)) && finds(Aim::Inside)).then_some(())
        });
        taken.is_some()
    }

    /// Appends the descendants of `top` that a region of its space takes, in tree order.
    pub(crate) fn select_in(
        &mut self,
        memory: &mut SpaceMemory,
        scene: (&dyn Facts<'_>, &Tree),
        top: u32,
        region: &Region<'_>,
        take: Take,
        out: &mut Vec<NodeId>,
    ) {
        self.begin();
        memory.select(
            scene,
            top,
            region,
            |facts, node| self.selects(facts, node, region, take),
            out,
        );
    }
}
