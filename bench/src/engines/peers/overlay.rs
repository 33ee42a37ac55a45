//! A layout and an index, as an engine.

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
        match edit {
            Edit::Move {
                ordinals,
                positions,
                ..
            } => self.layout.move_nodes(ordinals, positions),
            Edit::Churn { added, removed } => {
                removed
                    .iter()
                    .for_each(|spare| self.layout.set_present(spare, false));
                added
                    .iter()
                    .for_each(|spare| self.layout.set_present(spare, true));
            }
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
        let mut top = |point| index.top(&layout.boxes, point, |rank| layout.passes(rank, point));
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
                    ranks.sort_unstable_by(|a, b| b.cmp(a));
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
