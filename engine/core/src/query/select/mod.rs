//! The fast path of `select`: the BVHs say which graphics are `nearby`, a `shortcut` settles most
//! by their boxes or their `overlap`, `lids` bury most that are covered, and the rest are searched.

mod facts;
mod lids;
mod nearby;
mod nearest;
mod overlap;
mod shortcut;

use facts::PackedFacts;
use lids::Lids;
use nearby::{Nearby, shown};
use nearest::Nearest;
use shortcut::{Shortcut, pixels_in};

use super::Query;
use crate::geometry::{Rect, round2};
use crate::path::TreeWriter;
use crate::scene::Scene;
use crate::select::{Drag, Region, Selector, SpaceMemory, Touch};
use crate::types::{Error, Lasso, Marquee, NodeId, Pointer, Reach, Spot, Take};
use crate::view::View;

/// The scratch memory of area queries.
#[derive(Clone, Default)]
pub(super) struct AreaMemory {
    nearby: Nearby,
    nearest: Nearest,
    lids: Lids,
    selector: Selector,
    lasso: TreeWriter,
    space: SpaceMemory,
    /// Each selected graphic's label in the high half and its index in the low half, so that they
    /// sort in tree order.
    entries: Vec<u64>,
    nodes: Vec<NodeId>,
}

impl Query {
    /// The nearest point within `radius` pixels of a finger at which a target is hit and nothing
    /// solid covers it; if there is none, the top hit under the finger itself.
    ///
    /// `is_target` is given a graphic's node and its [`user`](crate::Node::user) value, and must be
    /// a pure function of them.
    pub fn touch(
        &mut self,
        view: &View<'_>,
        pointer: impl Into<Pointer>,
        radius: f32,
        is_target: impl Fn(NodeId, u64) -> bool,
    ) -> Option<Spot> {
        self.touch_near(view, pointer.into(), radius, &is_target)
    }

    /// The graphics that a pointer somewhere in a marquee would hit, in tree order, however thin or
    /// small they are. [`Take::All`] includes those that are covered; [`Take::ToSolid`] leaves them
    /// out.
    pub fn marquee(&mut self, view: &View<'_>, marquee: Marquee, take: Take) -> &[NodeId] {
        self.select(view, Drag::Marquee(marquee), take)
    }

    /// As [`marquee`](Self::marquee), for a polygon.
    pub fn lasso(&mut self, view: &View<'_>, lasso: Lasso<'_>, take: Take) -> &[NodeId] {
        self.select(view, Drag::Lasso(lasso), take)
    }

    /// As [`marquee`](Self::marquee), for a rect in a node's own space. Only the node's descendants
    /// count, and they need not be shown: displays, cameras, and the clips and filters at or above
    /// the node play no part. It visits every descendant, and the scene must be committed.
    pub fn marquee_in(
        &mut self,
        scene: &Scene,
        node: NodeId,
        marquee: Marquee,
        take: Take,
    ) -> Result<&[NodeId], Error> {
        self.select_in(scene, node, Drag::Marquee(marquee), take)
    }

    /// As [`marquee_in`](Self::marquee_in), for a polygon.
    pub fn lasso_in(
        &mut self,
        scene: &Scene,
        node: NodeId,
        lasso: Lasso<'_>,
        take: Take,
    ) -> Result<&[NodeId], Error> {
        self.select_in(scene, node, Drag::Lasso(lasso), take)
    }

    /// A pointer that gets to the first of `nodes` that any can get to, as near to its middle as
    /// may be; or else what covers them. Give a button's [whole subtree](crate::Scene::subtree),
    /// since its label may take every pointer. Stale handles and nodes without a graphic are passed
    /// over.
    pub fn reach(&mut self, view: &View<'_>, nodes: impl IntoIterator<Item = NodeId>) -> Reach {
        Reach::first_of(nodes, |node| self.reach_one(view, node))
    }

    fn touch_near(
        &mut self,
        view: &View<'_>,
        finger: Pointer,
        radius: f32,
        is_target: &dyn Fn(NodeId, u64) -> bool,
    ) -> Option<Spot> {
        let (cx, area, worker) = (self.context(view), &mut self.area, &mut self.worker);
        let facts = &mut PackedFacts::new(cx, worker);
        let touch = &mut Touch::new(finger, radius, is_target)?;
        area.selector.begin();
        area.nearest.gather(cx, &mut area.nearby, facts, touch);
        while let Some(node) = area.nearest.pop(cx.packed, touch) {
            area.selector.approach(facts, touch, node);
        }
        touch.spot
    }

    fn reach_one(&mut self, view: &View<'_>, node: NodeId) -> Option<Spot> {
        view.find(node)?;
        let (cx, area, worker) = (self.context(view), &mut self.area, &mut self.worker);
        let (packed, (item, space)) = (cx.packed, cx.packed.locate(node.index() as u32)?);
        let (display, window) = packed.window(space);
        let pixels =
            pixels_in(packed, space, packed.flat_map(space).as_ref(), item).cut(&window.widened());
        let middle = Rect::of_point(round2(pixels.middle())).cut(&Rect::FINITE);
        area.lids.clear();
        if !pixels.is_empty() {
            area.nearby
                .visit(cx, display, &middle, |packed, space, items| {
                    area.lids
                        .offer(packed, space, shown(cx, items), &pixels, Take::ToSolid);
                });
        }
        let is_buried = area.lids.bury(space, item, || pixels);
        area.selector
            .reach(&mut PackedFacts::new(cx, worker), node, is_buried)
    }

    fn select(&mut self, view: &View<'_>, drag: Drag<'_>, take: Take) -> &[NodeId] {
        let (cx, area, worker) = (self.context(view), &mut self.area, &mut self.worker);
        let (packed, facts) = (cx.packed, &mut PackedFacts::new(cx, worker));
        area.selector.begin();
        area.entries.clear();
        area.lids.clear();
        if let Some(region) = &Region::new(drag, &mut area.lasso) {
            let (near, is_bare) = (region.area(), take == Take::All);
            if !is_bare {
                area.nearby
                    .visit(cx, region.display, &near, |packed, space, items| {
                        area.lids
                            .offer(packed, space, shown(cx, items), &region.bounds, take);
                    });
            }
            area.nearby
                .visit(cx, region.display, &near, |packed, space, items| {
                    let shortcut = Shortcut::new(packed, space);
                    let shortcut = shortcut.as_ref();
                    let bounds = region.bounds.cut(&packed.window(space).1.widened());
                    for (index, item) in shown(cx, items) {
                        let pixels = || pixels_in(packed, space, shortcut.map(|it| &it.map), item);
                        if !area.lids.bury(space, item, || pixels().cut(&bounds))
                            && shortcut
                                .and_then(|it| it.settle(packed, region, (index, item), is_bare))
                                .unwrap_or_else(|| {
                                    area.selector.selects(facts, index, region, take)
                                })
                        {
                            area.entries
                                .push(u64::from(item.label()) << 32 | u64::from(index));
                        }
                    }
                });
        }
        area.entries.sort_unstable();
        // A graphic may be taken through several cameras.
        area.entries.dedup();
        let id = |&entry: &u64| packed.items[entry as u32 as usize].id(entry as u32);
        area.nodes.clear();
        area.nodes.extend(area.entries.iter().map(id));
        &area.nodes
    }

    fn select_in(
        &mut self,
        scene: &Scene,
        node: NodeId,
        drag: Drag<'_>,
        take: Take,
    ) -> Result<&[NodeId], Error> {
        let (view, top) = (scene.view()?, scene.tree.find(node)?);
        let (cx, area, worker) = (self.context(&view), &mut self.area, &mut self.worker);
        area.nodes.clear();
        if let Some(region) = &Region::new(drag, &mut area.lasso) {
            let scene = (&PackedFacts::new(cx, worker) as _, &scene.tree);
            area.space.select(
                &mut area.selector,
                scene,
                top,
                region,
                take,
                &mut area.nodes,
            );
        }
        Ok(&area.nodes)
    }
}
