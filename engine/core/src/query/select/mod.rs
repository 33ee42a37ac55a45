//! The fast path of `select`: the BVHs say which graphics are `nearby`, a `shortcut` settles most
//! by their boxes, and the rest are searched.

mod facts;
mod nearby;
mod shortcut;

use std::cmp::Reverse;

use facts::PackedFacts;
use nearby::Nearby;
use shortcut::{Shortcut, pixels_of, to_screen};
use ultraviolet::DVec2;

use super::Query;
use crate::geometry::{DRect, greater, widen2};
use crate::path::TreeWriter;
use crate::scene::Scene;
use crate::select::{Drag, Region, Selector, SpaceMemory};
use crate::types::{Error, Lasso, Marquee, NodeId, Pointer, Reach, Spot, Take};
use crate::view::View;

/// The scratch memory of area queries.
#[derive(Clone, Default)]
pub(super) struct AreaMemory {
    nearby: Nearby,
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
        let (cx, goal) = (self.context(view), widen2(finger.at.into()));
        let AreaMemory {
            nearby, selector, ..
        } = &mut self.area;
        let facts = &mut PackedFacts::new(cx, &mut self.worker);
        selector.touch(facts, finger, radius, is_target, |area, nearest| {
            nearby.visit(cx, finger.display, area, |packed, space, items| {
                let map = to_screen(packed, space);
                nearest.extend(items.iter().filter_map(|&index| {
                    let item = cx.packed.items.get(index as usize)?;
                    (item.is_on(cx.layers) && is_target(item.id(index), item.user)).then(|| {
                        let DRect { min, max } = match &map {
                            Some(map) => pixels_of(map, item),
                            None => packed.screen_box(space, &item.bounds.unrounded()).widened(),
                        };
                        let gap =
                            |min: f64, max: f64, at: f64| greater(greater(min - at, at - max), 0.0);
                        let gap = DVec2::new(gap(min.x, max.x, goal.x), gap(min.y, max.y, goal.y));
                        Reverse((
                            ((gap.mag_sq() * 0.999_999) as f32).min(f32::MAX).to_bits(),
                            index,
                        ))
                    })
                }));
            });
        })
    }

    fn reach_one(&mut self, view: &View<'_>, node: NodeId) -> Option<Spot> {
        view.find(node)?;
        let cx = self.context(view);
        self.area
            .selector
            .reach(&mut PackedFacts::new(cx, &mut self.worker), node)
    }

    fn select(&mut self, view: &View<'_>, drag: Drag<'_>, take: Take) -> &[NodeId] {
        let (cx, packed) = (self.context(view), &view.packed);
        let AreaMemory {
            nearby,
            selector,
            lasso,
            entries,
            nodes,
            ..
        } = &mut self.area;
        let facts = &mut PackedFacts::new(cx, &mut self.worker);
        selector.begin();
        entries.clear();
        if let Some(region) = &Region::new(drag, lasso) {
            nearby.visit(
                cx,
                region.display,
                &region.area(),
                |packed, space, items| {
                    let shortcut = Shortcut::new(packed, space, take);
                    for &index in items {
                        let item = packed.items.get(index as usize);
                        if let Some(item) = item.filter(|it| it.is_on(cx.layers))
                            && (shortcut.as_ref())
                                .and_then(|it| it.settle(packed, region, index, item))
                                .unwrap_or_else(|| selector.selects(facts, index, region, take))
                        {
                            entries.push(u64::from(item.label()) << 32 | u64::from(index));
                        }
                    }
                },
            );
        }
        entries.sort_unstable();
        // A graphic may be taken through several cameras.
        entries.dedup();
        nodes.clear();
        nodes.extend(
            entries
                .iter()
                .map(|&it| packed.items[it as u32 as usize].id(it as u32)),
        );
        nodes
    }

    fn select_in(
        &mut self,
        scene: &Scene,
        node: NodeId,
        drag: Drag<'_>,
        take: Take,
    ) -> Result<&[NodeId], Error> {
        let (view, top) = (scene.view()?, scene.tree.find(node)?);
        let cx = self.context(&view);
        let AreaMemory {
            selector,
            lasso,
            space,
            nodes,
            ..
        } = &mut self.area;
        let facts = PackedFacts::new(cx, &mut self.worker);
        nodes.clear();
        if let Some(region) = &Region::new(drag, lasso) {
            selector.select_in(space, (&facts, &scene.tree), top, region, take, nodes);
        }
        Ok(nodes)
    }
}
