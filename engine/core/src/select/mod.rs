//! Queries about an area: a touch, a marquee or lasso, and a point at which a node can be reached.
//!
//! Each comes down to a `search` of one graphic for a point that a pointer would take. The search
//! reads a scene through the [`Facts`] trait, so the fast path, the reference and a node's own
//! `space` all run the same one, and only find their graphics in their own ways. A `touch` first
//! tries the `closest` point of each shape.

mod clips;
mod closest;
mod convex;
mod facts;
mod region;
mod search;
mod site;
mod slash;
mod space;
mod touch;
pub(crate) mod trace;

use convex::toward;
pub(crate) use facts::{ClipFacts, Facts, GraphicFacts};
pub(crate) use region::{Drag, Region, STRAY};
use search::{Aim, Scratch, Search};
pub(crate) use site::Site;
pub(crate) use space::SpaceMemory;
pub(crate) use touch::Touch;

use crate::geometry::{round2, widen2};
use crate::types::{NodeId, Pointer, Spot, Take};

/// The memory of searches.
#[derive(Clone, Default)]
pub(crate) struct Selector {
    scratch: Scratch,
    /// The one that `scratch` has placed its clips for.
    camera: u32,
}

impl Selector {
    /// Moves a touch to a target, if that can be hit nearer than any so far.
    pub(crate) fn approach(&mut self, facts: &mut dyn Facts<'_>, touch: &mut Touch<'_>, node: u32) {
        self.each_camera(facts, node, |scratch, facts| {
            touch.approach(facts, scratch, node);
            None::<()>
        });
    }

    /// A spot on a node, or else one on its cover. `is_buried` says that all of it is known to be
    /// covered.
    pub(crate) fn reach(
        &mut self,
        facts: &mut dyn Facts<'_>,
        node: NodeId,
        is_buried: bool,
    ) -> Option<Spot> {
        let take = if is_buried { Take::All } else { Take::ToSolid };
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
            let mut search = Search::new(facts, scratch, index, &region, aim, take)?;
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

    /// Forgets the last query's scene. It must come before a round of [`selects`](Self::selects)
    /// or [`approach`](Self::approach).
    pub(crate) fn begin(&mut self) {
        self.scratch.forget_clips();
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
            let mut finds = |facts: &mut dyn Facts<'_>, aim| {
                Search::new(facts, scratch, node, region, aim, take)
                    .as_mut()
                    .is_some_and(Search::finds)
            };
            let strays = region.wholly_inside && finds(facts, Aim::Outside);
            let shows = |facts: &mut dyn Facts<'_>| {
                take != Take::All && has_bare_corner(facts, node, region, take) == Some(true)
            };
            (!strays && (shows(facts) || finds(facts, Aim::Inside))).then_some(())
        });
        taken.is_some()
    }
}

/// Whether a pointer takes a flat graphic at a corner of its part in a region. Children usually
/// cover its middle and leave its corners, and one pointer costs far less than a search.
fn has_bare_corner(
    facts: &mut dyn Facts<'_>,
    node: u32,
    region: &Region<'_>,
    take: Take,
) -> Option<bool> {
    let site = facts.site(node).filter(|it| it.display == region.display)?;
    let to = site.flat_map().filter(|it| it.axes.is_upright())?;
    let part = to
        .bounds(&facts.graphic(node)?.figure.core())
        .cut(&region.bounds.cut(&site.window));
    let at = widen2(round2(toward(part.min, part.max, STRAY)));
    let is_in_region = part.contains(at) && region.lasso.is_none_or(|it| it.holds_point(at));
    let like = Pointer::new([0.0; 2]).with_display(region.display);
    is_in_region.then(|| {
        facts
            .hits(at, &like, take)
            .iter()
            .any(|it| it.node.index() == node as usize)
    })
}
