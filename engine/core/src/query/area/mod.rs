//! Queries about an area of the screen: a touch, a marquee, and a point at which a node can be reached.
//!
//! Each is defined by the point query at the samples of a [`Lattice`], and the reference simply asks at every one. Here
//! the trees say which graphics are `nearby`, `extent` rules out whole blocks of samples, and `search` asks at the rest.
//! The first two only ever save work, so neither can change an answer.

mod extent;
mod nearby;
mod search;
mod selection;
mod shade;

use nearby::Nearby;
use search::{Field, Search};
use selection::Selection;

use super::{Hit, Pointer, Query, Take};
use crate::geometry::{Lattice, Rect};
use crate::scene::builders;
use crate::{NodeId, View};

/// A pointer that a query has chosen, and a hit under it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// It can be as close to an edge as a pointer can, so use it without rounding.
    pub pointer: Pointer,
    /// Just as [`Query::hits`] gives it for `pointer`.
    pub hit: Hit,
}

/// Whether a pointer can get to a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reach {
    /// This pointer does.
    At(Spot),
    /// The node is hit, but always under something solid. This is the cover nearest to the node's middle.
    Covered(Spot),
    /// The node is hit nowhere. [`Reference::rejections`](crate::reference::Reference::rejections) says why.
    Nowhere,
}

/// A rect of a display to select graphics with. One that is not finite selects nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marquee {
    /// Any two opposite corners, in physical pixels. The edges are included.
    pub corners: [[f32; 2]; 2],
    /// The display that the rect is on.
    pub display: u32,
    /// Selects only graphics whose padded rect lies wholly in the marquee, whatever their shapes and clips.
    pub wholly_inside: bool,
}

impl Marquee {
    /// Selects what a drag from one corner to the other touches, on display 0.
    pub const fn new(from: [f32; 2], to: [f32; 2]) -> Self {
        Self {
            corners: [from, to],
            display: 0,
            wholly_inside: false,
        }
    }

    builders! {
        with_display: display u32,
        with_wholly_inside: wholly_inside bool,
    }

    /// The whole rect, and the samples of the part that is on its display.
    pub(crate) fn lay_out(&self, displays: &[[f32; 2]]) -> Option<(Rect, Lattice)> {
        let [from, to] = self.corners.map(Into::into);
        let is_finite = self
            .corners
            .as_flattened()
            .iter()
            .all(|part| part.is_finite());
        let rect = Rect::around([from, to, from, to]).filter(|_| is_finite)?;
        let display = Rect::of_display(*displays.get(self.display as usize)?);
        Some((rect, Lattice::across(display.cut(&rect))?))
    }
}

/// The scratch memory of area queries.
#[derive(Clone, Default)]
pub(super) struct Area {
    nearby: Nearby,
    search: Search,
    selection: Selection,
}

impl Query {
    /// The nearest target within `radius` pixels of a finger that nothing solid covers there; if there is none, the top
    /// hit under the finger itself.
    ///
    /// `is_target` is given a graphic's node and its [`user`](crate::Node::user) value, and must be a pure function of
    /// them. The points tried are whole pixels across and down from `pointer`, at most 1,024 away.
    pub fn touch(
        &mut self,
        view: &View<'_>,
        pointer: impl Into<Pointer>,
        radius: f32,
        is_target: impl Fn(NodeId, u64) -> bool,
    ) -> Option<Spot> {
        self.touch_near(view, pointer.into(), radius, &is_target)
    }

    /// The graphics that a pointer somewhere in a marquee would hit, in tree order. [`Take::All`] includes those that
    /// are covered; [`Take::ToSolid`] leaves them out.
    ///
    /// The points tried are the pixel centres in the rect, and points on its edges in line with them.
    pub fn marquee(&mut self, view: &View<'_>, marquee: Marquee, take: Take) -> &[NodeId] {
        let cx = self.context(view);
        let Area {
            nearby,
            search,
            selection,
        } = &mut self.area;
        selection.nodes.clear();
        if let Some((rect, lattice)) = marquee.lay_out(cx.packed.displays) {
            let field = Field {
                cx,
                lattice,
                pointer: Pointer::new([0.0; 2]).with_display(marquee.display),
                take,
            };
            selection.select(
                &field,
                marquee.wholly_inside.then_some(rect),
                nearby,
                search,
                &mut self.worker,
            );
        }
        &selection.nodes
    }

    /// A pointer that gets to the first of `nodes` that any can get to, as near to its middle as may be; or else what
    /// covers them. Give a button's [whole subtree](crate::Scene::subtree), since its label may take every pointer.
    ///
    /// The points tried are the middle of each graphic's box on the screen and those whole pixels from it. Stale
    /// handles and nodes without a graphic are passed over.
    pub fn reach(&mut self, view: &View<'_>, nodes: impl IntoIterator<Item = NodeId>) -> Reach {
        Reach::first_of(nodes, |node| self.reach_one(view, node))
    }

    fn touch_near(
        &mut self,
        view: &View<'_>,
        pointer: Pointer,
        radius: f32,
        is_target: &dyn Fn(NodeId, u64) -> bool,
    ) -> Option<Spot> {
        if !pointer.is_finite() {
            return None;
        }
        let cx = self.context(view);
        let target_in = |hits: &[Hit]| {
            hits.iter()
                .copied()
                .find(|hit| is_target(hit.node, hit.user))
        };
        let direct = self.worker.first_hits(cx, &pointer, Take::ToSolid);
        if let Some(hit) = target_in(direct) {
            return Some(Spot { pointer, hit });
        }
        let fallback = direct.first().map(|&hit| Spot { pointer, hit });

        let Area { nearby, search, .. } = &mut self.area;
        let field = Field {
            cx,
            lattice: Lattice::around(pointer.at.into(), radius),
            pointer,
            take: Take::ToSolid,
        };
        search.clear();
        nearby.visit(&field, |sheet, boxed, item| {
            let index = boxed.index;
            if is_target(NodeId::new(index, item.generation), item.user) {
                search.add(&field, index, &sheet.pixels_of(boxed, item));
            }
        });
        let Some(pointer) = search.nearest(&field, &mut self.worker) else {
            return fallback;
        };
        target_in(self.worker.first_hits(cx, &pointer, Take::ToSolid))
            .map(|hit| Spot { pointer, hit })
    }

    fn reach_one(&mut self, view: &View<'_>, node: NodeId) -> Option<Spot> {
        let (cx, index) = (self.context(view), node.index() as u32);
        let (item, space) = view.find(node)?;
        let (display, window) = cx.packed.window(space);
        let bounds = item.affine.bounds(cx.packed.rects.get(node.index())?);
        let pixels = space
            .surface
            .screen_box(cx.packed.optics.get(space.camera as usize), &bounds);
        let (lattice, pointer) = (
            Lattice::from_middle(pixels.cut(&window))?,
            Pointer::new([0.0; 2]).with_display(display),
        );

        let Area { nearby, search, .. } = &mut self.area;
        let mut field = Field {
            cx,
            lattice,
            pointer,
            take: Take::ToSolid,
        };
        let middle = field.pointer_at([0; 2]);
        let at_middle = Spot::of_or_over(
            node,
            middle,
            self.worker.first_hits(cx, &middle, Take::ToSolid),
        );
        if at_middle.is_some_and(|spot| spot.hit.node == node) {
            return at_middle;
        }
        // Only the trees know whether a graphic is switched on.
        let pixels = nearby.find(&field, index, item)?;
        let pointer = [Take::ToSolid, Take::All].into_iter().find_map(|take| {
            field.take = take;
            search.clear();
            search.add(&field, index, &pixels);
            search.nearest(&field, &mut self.worker)
        })?;
        if pointer == middle {
            return at_middle;
        }
        Spot::of_or_over(
            node,
            pointer,
            self.worker.first_hits(cx, &pointer, Take::ToSolid),
        )
    }
}

impl Spot {
    /// The hit on `node` in a stack that ends at the first solid hit, or else that solid hit.
    pub(crate) fn of_or_over(node: NodeId, pointer: Pointer, stack: &[Hit]) -> Option<Self> {
        stack
            .iter()
            .find(|hit| hit.node == node)
            .or(stack.last())
            .map(|&hit| Self { pointer, hit })
    }
}

impl Reach {
    /// `spot_of` gives a spot on a node, or else one on its cover.
    pub(crate) fn first_of(
        nodes: impl IntoIterator<Item = NodeId>,
        mut spot_of: impl FnMut(NodeId) -> Option<Spot>,
    ) -> Self {
        let mut cover = None;
        for node in nodes {
            match spot_of(node) {
                Some(spot) if spot.hit.node == node => return Self::At(spot),
                spot => cover = cover.or(spot),
            }
        }
        cover.map_or(Self::Nowhere, Self::Covered)
    }
}
