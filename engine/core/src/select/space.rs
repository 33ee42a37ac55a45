//! A region in a node's own space. Its descendants are seen square on, with no screen or camera.
//!
//! The scene's indexes hold only what its clips let through, so this walks the subtree, and indexes
//! what it finds near the region to say what covers what.

use std::cmp::Ordering;

use ultraviolet::DVec2;

use super::Selector;
use super::facts::{ClipFacts, Facts, GraphicFacts};
use super::region::Region;
use super::site::Site;
use crate::box_index::BoxIndex;
use crate::geometry::{Affine2, Affine3, DRect, Rect, narrow2, round2};
use crate::store::{TOP, Tree};
use crate::types::{Candidate, Hit, NONE, NodeId, Pointer, Take};

#[derive(Clone, Default)]
pub(crate) struct SpaceMemory {
    /// The graphics near the region, in tree order, with their boxes.
    near: Vec<(u32, Rect)>,
    /// The first `indexed` of those, by their places in that list.
    index: BoxIndex,
    indexed: usize,
    clips: Vec<u32>,
    hits: Vec<Hit>,
}

struct NodeSpace<'s, 'a> {
    scene: &'s dyn Facts<'a>,
    tree: &'s Tree,
    top: u32,
    display: u32,
    memory: &'s mut SpaceMemory,
}

impl SpaceMemory {
    /// Appends the descendants of `top` that a region of its space takes, in tree order.
    pub(crate) fn select<'a>(
        &mut self,
        selector: &mut Selector,
        (scene, tree): (&dyn Facts<'a>, &Tree),
        top: u32,
        region: &Region<'_>,
        take: Take,
        out: &mut Vec<NodeId>,
    ) {
        (0..std::mem::take(&mut self.indexed) as u32).for_each(|item| self.index.remove(item));
        self.near.clear();
        selector.begin();
        let mut space = NodeSpace {
            scene,
            tree,
            top,
            display: region.display,
            memory: self,
        };
        let area = region.area();
        for node in tree.subtree(top).skip(1) {
            if let Some(graphic) = scene.graphic(node) {
                let bounds = space.affine(node).bounds(&graphic.figure.rect);
                let bounds = bounds.grown(1e-6, 0.0).rounded().cut(&area);
                space
                    .memory
                    .near
                    .extend((!bounds.is_empty()).then_some((node, bounds)));
            }
        }
        for nth in 0..space.memory.near.len() {
            let node = space.memory.near[nth].0;
            out.extend(
                selector
                    .selects(&mut space, node, region, take)
                    .then(|| tree.id(node)),
            );
        }
    }
}

impl NodeSpace<'_, '_> {
    /// A descendant of `top`, and those between.
    fn way_up(&self, node: u32) -> impl Iterator<Item = u32> {
        self.tree
            .ancestry(node)
            .take_while(|&it| it != self.top && it != TOP)
    }

    /// From a descendant's space to that of `top`, with z projected away.
    fn affine(&self, node: u32) -> Affine2 {
        let frames = self
            .way_up(node)
            .map(|it| Affine3::new(&self.tree.transform(it)));
        frames
            .reduce(|below, above| above.then(&below))
            .map_or(Affine2::IDENTITY, |it| it.flat())
    }

    fn local(&self, node: u32, at: DVec2) -> Option<DVec2> {
        Some(self.site(node)?.affine.to_local(at))
    }

    fn hit_on(&self, node: u32, at: DVec2, clips: &mut Vec<u32>) -> Option<Hit> {
        let (graphic, local) = (self.graphic(node)?, self.local(node, at)?);
        let hit = Hit {
            local: narrow2(local).into(),
            ..graphic.hit
        };
        let admits = |&id: &u32| {
            self.clip(id).is_some_and(|clip| {
                let holds =
                    |&it: &DVec2| clip.figure.holds(it) && self.is_opaque(clip.node, Some(id), it);
                self.local(clip.node, at).filter(holds).is_some() != clip.is_inverted
            })
        };
        let accepts = |above: u32| {
            self.tree
                .spec(above)
                .extras()
                .filter
                .as_ref()
                .is_none_or(|filter| {
                    let local = self.local(above, at).map(|it| narrow2(it).into());
                    filter.accepts(&Candidate {
                        hit,
                        at: None,
                        local,
                    })
                })
        };
        if !(graphic.figure.holds(local) && self.is_opaque(node, None, local)) {
            return None;
        }
        clips.clear();
        self.clips(node, clips);
        (clips.iter().all(admits) && self.way_up(node).all(accepts)).then_some(hit)
    }
}

impl<'a> Facts<'a> for NodeSpace<'_, 'a> {
    fn graphic(&self, node: u32) -> Option<GraphicFacts<'a>> {
        let graphic = self.scene.graphic(node)?;
        let has_filter = |it| self.tree.spec(it).extras().filter.is_some();
        Some(GraphicFacts {
            is_filtered: graphic.is_filtered && self.way_up(node).any(has_filter),
            listens: 0,
            one_sided: None,
            ..graphic
        })
    }

    fn look_through(&mut self, _: u32, nth: usize) -> Option<u32> {
        (nth == 0).then_some(NONE)
    }

    fn site(&self, node: u32) -> Option<Site<'a>> {
        let affine = Some(self.affine(node)).filter(|it| !it.axes.is_collapsed())?;
        Some(Site {
            affine,
            surface: None,
            camera: None,
            display: self.display,
            window: DRect::ALL,
            root: 0,
        })
    }

    fn clips(&self, node: u32, out: &mut Vec<u32>) {
        self.scene.clips(node, out);
        // Both lists run from the node up, so one pass finds where the clips pass `top`.
        let mut below = self.way_up(node).peekable();
        let is_below = |&&id: &&u32| {
            let owner = self.clip(id).map(|it| it.node);
            while below.next_if(|&it| Some(it) != owner).is_some() {}
            below.peek().is_some()
        };
        out.truncate(out.iter().take_while(is_below).count());
    }

    fn clip(&self, clip: u32) -> Option<ClipFacts<'a>> {
        self.scene.clip(clip)
    }

    fn is_opaque(&self, node: u32, mask: Option<u32>, local: DVec2) -> bool {
        self.scene.is_opaque(node, mask, local)
    }

    fn hits(&mut self, at: DVec2, _: &Pointer, take: Take) -> &[Hit] {
        let memory = &mut *self.memory;
        for (nth, (_, bounds)) in memory.near.iter().enumerate().skip(memory.indexed) {
            memory
                .index
                .put(nth as u32, 0, [bounds.min.into(), bounds.max.into()]);
        }
        memory.indexed = memory.near.len();
        let (mut clips, mut hits) = (
            std::mem::take(&mut memory.clips),
            std::mem::take(&mut memory.hits),
        );
        // The candidates wait in the list of hits, since the index lends them only for a moment.
        hits.clear();
        let found = memory.index.touching(0, [round2(at).into(); 2]);
        let nodes = found.iter().map(|&nth| memory.near[nth as usize].0);
        hits.extend(nodes.filter_map(|node| Some(self.scene.graphic(node)?.hit)));
        hits.retain_mut(|hit| {
            self.hit_on(hit.node.index() as u32, at, &mut clips)
                .map(|it| *hit = it)
                .is_some()
        });
        hits.sort_unstable_by(|a, b| match a.node == b.node {
            true => Ordering::Equal,
            false if self.is_above(a, b) => Ordering::Less,
            false => Ordering::Greater,
        });
        hits.truncate(take.count(&hits));
        (self.memory.clips, self.memory.hits) = (clips, hits);
        &self.memory.hits
    }

    fn is_above(&self, upper: &Hit, lower: &Hit) -> bool {
        self.scene.is_above(upper, lower)
    }
}
