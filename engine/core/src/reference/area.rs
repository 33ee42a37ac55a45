//! Queries about an area, by a search of every graphic in turn.

use std::cell::OnceCell;
use std::ops::ControlFlow::Break;

use ultraviolet::DVec2;

use super::Reference;
use crate::figure::{Figure, Outline};
use crate::geometry::{DRect, round2};
use crate::path::{EdgeTree, TreeWriter};
use crate::select::{
    ClipFacts, Drag, Facts, GraphicFacts, Region, Selector, Site, SpaceMemory, Touch,
};
use crate::tuning::SHORT_POLYGON;
use crate::types::{
    Error, Graphic, Hit, Lasso, Marquee, NONE, NodeId, Pointer, Reach, Shape, Spot, Take,
};

impl Reference<'_> {
    /// As [`Query::touch`](crate::Query::touch).
    pub fn touch(
        &self,
        pointer: impl Into<Pointer>,
        radius: f32,
        is_target: impl Fn(NodeId, u64) -> bool,
    ) -> Option<Spot> {
        let nodes = self.layout.nodes.iter().zip(&self.layout.descriptions);
        let targets = nodes
            .filter(|(placed, node)| node.graphic.is_some() && is_target(placed.id, node.user));
        let mut touch = Touch::new(pointer.into(), radius, &is_target)?;
        self.search(|selector, facts| {
            if !touch.land(facts) {
                targets
                    .for_each(|(it, _)| selector.approach(facts, &mut touch, it.id.index() as u32));
            }
        });
        touch.spot
    }

    /// As [`Query::marquee`](crate::Query::marquee).
    pub fn marquee(&self, marquee: Marquee, take: Take) -> Vec<NodeId> {
        self.select(None, Drag::Marquee(marquee), take)
    }

    /// As [`Query::lasso`](crate::Query::lasso).
    pub fn lasso(&self, lasso: Lasso<'_>, take: Take) -> Vec<NodeId> {
        self.select(None, Drag::Lasso(lasso), take)
    }

    /// As [`Query::marquee_in`](crate::Query::marquee_in).
    pub fn marquee_in(
        &self,
        node: NodeId,
        marquee: Marquee,
        take: Take,
    ) -> Result<Vec<NodeId>, Error> {
        Ok(self.select(
            Some(self.scene.tree.find(node)?),
            Drag::Marquee(marquee),
            take,
        ))
    }

    /// As [`Query::lasso_in`](crate::Query::lasso_in).
    pub fn lasso_in(
        &self,
        node: NodeId,
        lasso: Lasso<'_>,
        take: Take,
    ) -> Result<Vec<NodeId>, Error> {
        Ok(self.select(Some(self.scene.tree.find(node)?), Drag::Lasso(lasso), take))
    }

    /// As [`Query::reach`](crate::Query::reach).
    pub fn reach(&self, nodes: impl IntoIterator<Item = NodeId>) -> Reach {
        let nodes = nodes.into_iter().filter(|&node| self.scene.contains(node));
        self.search(|selector, facts| {
            Reach::first_of(nodes, |node| selector.reach(facts, node, false))
        })
    }

    fn select(&self, top: Option<u32>, drag: Drag<'_>, take: Take) -> Vec<NodeId> {
        let (mut writer, mut nodes) = (TreeWriter::default(), Vec::new());
        if let Some(region) = &Region::new(drag, &mut writer) {
            self.search(|selector, facts| match top {
                Some(top) => {
                    let scene = (&*facts, &self.scene.tree);
                    SpaceMemory::default().select(selector, scene, top, region, take, &mut nodes);
                }
                None => {
                    let is_taken =
                        |id: &NodeId| selector.selects(facts, id.index() as u32, region, take);
                    nodes.extend(self.scene.nodes().filter(is_taken));
                }
            });
        }
        nodes
    }

    fn search<T>(&self, search: impl FnOnce(&mut Selector, &mut dyn Facts<'_>) -> T) -> T {
        let trees = vec![Default::default(); self.layout.nodes.len()];
        let mut facts = SceneFacts {
            reference: self,
            trees: &trees,
            hits: Vec::new(),
            camera: NONE,
        };
        search(&mut Selector::default(), &mut facts)
    }
}

/// A clip is numbered twice its node's index, and a mask one more.
struct SceneFacts<'a> {
    reference: &'a Reference<'a>,
    /// The edge trees of the graphic and the clip at each place, which are made when they are
    /// needed.
    trees: &'a [[OnceCell<Vec<u32>>; 2]],
    hits: Vec<Hit>,
    /// The one that sites are seen through.
    camera: u32,
}

impl<'a> SceneFacts<'a> {
    fn place(&self, node: u32) -> usize {
        let Reference { layout, scene, .. } = self.reference;
        layout
            .place_of(scene, scene.tree.id(node))
            .expect("searches ask about live nodes")
    }

    /// The graphic at a place, if it is a raycast target.
    fn target(&self, place: usize) -> Option<&'a Graphic> {
        let graphic = self.reference.layout.descriptions[place].graphic.as_ref();
        graphic.filter(|it| it.raycast_target)
    }

    fn outline(shape: &'a Shape, words: &'a OnceCell<Vec<u32>>) -> Outline<'a> {
        let indexed = |write: &dyn Fn(&mut TreeWriter) -> &[u32]| {
            let words = words.get_or_init(|| write(&mut TreeWriter::default()).to_vec());
            Outline::Edges(EdgeTree::open(words).expect("it is whole"))
        };
        match shape {
            Shape::Rounded(radii) if radii.iter().any(|&it| it > 0.0) => Outline::Rounded(*radii),
            Shape::Rect | Shape::Rounded(_) => Outline::Rect,
            Shape::Ellipse => Outline::Ellipse,
            Shape::Polygon(points) if points.len() <= SHORT_POLYGON => Outline::Polygon(points),
            Shape::Polygon(points) => indexed(&|writer| writer.polygon(points)),
            Shape::Path(path) => indexed(&|writer| writer.path(path)),
        }
    }

    /// The shape and image of the graphic at a place, in its rect less `padding`.
    fn figure(&self, place: usize, padding: [f32; 4]) -> Figure<'a> {
        let (node, graphic) = (
            &self.reference.layout.descriptions[place],
            self.target(place),
        );
        let image = graphic.and_then(|it| it.image.as_ref());
        Figure {
            rect: DRect::padded(node.size, node.pivot, padding),
            outline: graphic.map_or(Outline::Rect, |it| {
                Self::outline(&it.shape, &self.trees[place][0])
            }),
            has_alpha: image.is_some_and(|it| it.threshold > 0.0),
        }
    }
}

impl<'a> Facts<'a> for SceneFacts<'a> {
    fn graphic(&self, node: u32) -> Option<GraphicFacts<'a>> {
        let (reference, place) = (self.reference, self.place(node));
        let Reference { layout, scene, .. } = reference;
        let (graphic, placed) = (self.target(place)?, &layout.nodes[place]);

        let mut groups = layout.rulers(place).filter_map(|(_, node)| node.group);
        let last_group = groups.find(|it| !it.blocks_raycasts || it.ignore_parent_groups);
        let figure = self.figure(place, graphic.padding);
        let is_on = reference.layers >> graphic.layer & 1 == 1
            && !figure.rect.is_empty()
            && reference
                .check_switches(place, &mut |_| Break(()))
                .is_continue()
            && last_group.is_none_or(|it| it.blocks_raycasts);

        let (blocking, mask) = layout.blocking(place);
        let canvas = layout
            .root(place)
            .canvas
            .with_blocking(blocking)
            .with_blocking_mask(mask);
        is_on.then(|| GraphicFacts {
            figure,
            hit: Hit {
                node: placed.id,
                user: layout.descriptions[place].user,
                distance: 0.0,
                local: [0.0; 2],
                pass_through: graphic.pass_through,
                through: layout.root(place).nth_of(self.camera) as u8,
            },
            is_filtered: layout.up_from(place).any(|(_, node)| node.filter.is_some()),
            listens: canvas.listens() * u64::from(scene.blockers().next().is_some()),
            one_sided: layout.is_one_sided(place).then_some(placed.mirrored),
        })
    }

    fn look_through(&mut self, node: u32, nth: usize) -> Option<u32> {
        let root = self.reference.layout.root(self.place(node));
        root.windows.get(nth)?;
        self.camera = root.cameras.get(nth).map_or(NONE, |it| it.index);
        Some(self.camera)
    }

    fn site(&self, node: u32) -> Option<Site<'a>> {
        let (layout, place) = (&self.reference.layout, self.place(node));
        let (surface, affine) = layout.top_surface(place);
        let root = layout.root(place);
        let nth = root.nth_of(self.camera);
        let (display, window) = root.windows[nth];
        (!self.reference.is_collapsed(place)).then(|| Site {
            affine,
            surface: Some(surface),
            camera: root.cameras.get(nth),
            display,
            window: window.widened(),
            root: layout.nodes[place].root as u32,
        })
    }

    fn clips(&self, node: u32, out: &mut Vec<u32>) {
        let place = self.place(node);
        let is_maskable = self.target(place).is_some_and(|it| it.maskable);
        for (above, node) in self.reference.layout.rulers(place).filter(|_| is_maskable) {
            let clip = 2 * self.reference.layout.nodes[above].id.index() as u32;
            out.extend(node.mask.then_some(clip + 1));
            out.extend(node.clip.is_some().then_some(clip));
        }
    }

    fn clip(&self, id: u32) -> Option<ClipFacts<'a>> {
        let (node, place) = (id / 2, self.place(id / 2));
        if id % 2 == 1 {
            return Some(ClipFacts {
                figure: self.figure(place, [0.0; 4]),
                node,
                is_inverted: false,
            });
        }
        let description = &self.reference.layout.descriptions[place];
        let clip = description.clip.as_ref()?;
        let rect = DRect::padded(description.size, description.pivot, clip.padding);
        let figure = Figure::new(rect, Self::outline(&clip.shape, &self.trees[place][1]));
        Some(ClipFacts {
            figure,
            node,
            is_inverted: clip.invert,
        })
    }

    fn is_opaque(&self, node: u32, mask: Option<u32>, local: DVec2) -> bool {
        let place = self.place(node);
        let description = &self.reference.layout.descriptions[place];
        let graphic = self
            .target(place)
            .filter(|_| mask.is_none_or(|id| id % 2 == 1));
        let alpha = graphic.and_then(|it| self.reference.alpha(description, it, local));
        alpha.is_none_or(|(alpha, threshold)| alpha >= threshold)
    }

    fn hits(&mut self, at: DVec2, like: &Pointer, take: Take) -> &[Hit] {
        self.hits = self.reference.hits(
            Pointer {
                at: round2(at).into(),
                ..*like
            },
            take,
        );
        &self.hits
    }

    fn is_above(&self, upper: &Hit, lower: &Hit) -> bool {
        let both = [upper, lower].map(|&hit| (self.place(hit.node.index() as u32), hit));
        self.reference.in_order(both.into())[0].node == upper.node
    }
}
