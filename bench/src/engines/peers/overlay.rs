//! A layout and an index, as an engine.

use std::cmp::Reverse;
use std::hint::black_box;

use hitlane::NodeId;
use ultraviolet::Vec2;

use super::Index;
use super::layout::Layout;
use crate::engines::{Contender, Edit, Engine, Found, Question, found_ids};

/// The fields of hitlane's hit that vary on an overlay.
#[derive(Clone, Copy)]
struct Hit {
    node: NodeId,
    #[expect(dead_code, reason = "written so that peers do the same job")]
    user: u64,
    local: [f32; 2],
}

pub(super) struct Overlay<I> {
    layout: Layout,
    index: I,
    ranks: Vec<u32>,
    ids: Vec<Option<NodeId>>,
    tops: Vec<Option<Hit>>,
    hits: Vec<Hit>,
    /// Where each pointer's list ends in `hits`.
    ends: Vec<usize>,
}

impl<I: Index> Overlay<I> {
    pub(super) fn contender(layout: &Layout, index: I) -> Contender<'static> {
        let (name, way) = index.label();
        let layout = layout.clone();
        Contender::new(
            name,
            way,
            Self {
                layout,
                index,
                ranks: vec![],
                ids: vec![],
                tops: vec![],
                hits: vec![],
                ends: vec![],
            },
        )
    }
}

#[inline]
fn hit(layout: &Layout, rank: u32, point: [f32; 2]) -> Hit {
    let detail = &layout.details[rank as usize];
    Hit {
        node: detail.id,
        user: detail.user,
        local: (detail.inverse * (Vec2::from(point) - detail.origin)).into(),
    }
}

impl<I: Index> Engine for Overlay<I> {
    fn apply(&mut self, edit: &Edit) {
        let layout = &mut self.layout;
        match edit {
            Edit::Move(nodes, positions) => layout.move_nodes(&nodes.ordinals, positions),
            Edit::Transform(nodes, transforms) => nodes
                .ordinals
                .iter()
                .zip(transforms)
                .for_each(|(&node, transform)| layout.set_transform(node, transform)),
            Edit::Resize(nodes, sizes) => nodes
                .ordinals
                .iter()
                .zip(sizes)
                .for_each(|(&node, &size)| layout.set_size(node, size)),
            Edit::Toggle(nodes, flags) => nodes
                .ordinals
                .iter()
                .zip(flags)
                .for_each(|(&node, &flag)| layout.set_present(node, flag)),
            Edit::Depth(nodes, depths) => layout.set_depths(&nodes.ordinals, depths),
            Edit::Raise(nodes) => nodes.ordinals.iter().for_each(|&node| layout.raise(node)),
            Edit::Churn { added, removed } => {
                removed
                    .iter()
                    .for_each(|spare| layout.set_present(spare.ordinal, false));
                added
                    .iter()
                    .for_each(|spare| layout.set_present(spare.ordinal, true));
            }
            Edit::Several(edits) => edits.iter().for_each(|edit| self.apply(edit)),
        }
        self.index.update(&self.layout.boxes, &self.layout.changes);
        self.layout.changes.clear();
    }

    fn ask(&mut self, question: Question, points: &[[f32; 2]]) {
        let Self {
            layout,
            index,
            ranks,
            ids,
            tops,
            hits,
            ends,
        } = self;
        let layout = &*layout;
        let mut top = |point| {
            if !layout.is_reordered {
                return index.top(&layout.boxes, point, |rank| layout.passes(rank, point));
            }
            let order = |rank: u32| layout.orders[rank as usize];
            let mut top = None;
            index.visit(&layout.boxes, point, |rank| {
                if top.is_none_or(|top| order(rank) > order(top)) && layout.passes(rank, point) {
                    top = Some(rank);
                }
            });
            top
        };
        match question {
            Question::TopIds => {
                ids.clear();
                ids.extend(
                    points
                        .iter()
                        .map(|&point| Some(layout.ids[top(point)? as usize])),
                );
            }
            Question::OneByOne => {
                tops.clear();
                tops.extend(
                    points
                        .iter()
                        .map(|&point| Some(hit(layout, top(point)?, point))),
                );
            }
            Question::AllHits => {
                hits.clear();
                ends.clear();
                for &point in points {
                    ranks.clear();
                    index.visit(&layout.boxes, point, |rank| {
                        if layout.passes(rank, point) {
                            ranks.push(rank);
                        }
                    });
                    if layout.is_reordered {
                        ranks.sort_unstable_by_key(|&rank| Reverse(layout.orders[rank as usize]));
                    } else {
                        ranks.sort_unstable_by_key(|&rank| Reverse(rank));
                    }
                    hits.extend(ranks.iter().map(|&rank| hit(layout, rank, point)));
                    ends.push(hits.len());
                }
            }
        }
        black_box(self);
    }

    fn answers(&self, question: Question) -> Vec<Vec<Found>> {
        let found = |hits: &[Hit]| {
            hits.iter()
                .map(|hit| Found {
                    node: hit.node,
                    local: hit.local,
                })
                .collect()
        };
        let starts = [0].iter().chain(&self.ends);
        match question {
            Question::TopIds => found_ids(&self.ids),
            Question::OneByOne => self.tops.iter().map(|top| found(top.as_slice())).collect(),
            Question::AllHits => starts
                .zip(&self.ends)
                .map(|(&start, &end)| found(&self.hits[start..end]))
                .collect(),
        }
    }
}
