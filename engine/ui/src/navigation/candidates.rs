//! The selectables that navigation can lead to, gathered when a key first needs them.

use std::ops::Range;

use hitlane::{NodeId, Scene};

use super::Survey;
use super::score::Centers;
use crate::Navigation;
use crate::mirror::ancestry;

#[derive(Debug, Default)]
pub(super) struct Candidates {
    /// In tree order, so that ties go to it and a subtree's candidates lie together.
    pub(super) nodes: Vec<NodeId>,
    /// The centre of each one's rect in the world.
    pub(super) centers: Centers,
    /// By [`NodeId::index`]: how many candidates come before the node in tree order.
    before: Vec<u32>,
    /// The mirror's versions when `nodes` was gathered.
    versions: Option<[u64; 2]>,
    /// The scene's revision when `centers` was.
    revision: Option<u64>,
    /// The x of each centre that is struck out for the step in hand.
    struck: Vec<(usize, f32)>,
}

impl Candidates {
    pub(super) fn update(&mut self, survey: &Survey<'_>) {
        let versions = Some([
            survey.mirror.tree_version,
            survey.mirror.interactions_version,
        ]);
        if std::mem::replace(&mut self.versions, versions) != versions {
            self.gather(survey);
            self.revision = None;
        }
        let revision = Some(survey.scene.changes().revision);
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.centers.clear();
            for &node in &self.nodes {
                self.centers
                    .push(survey.world_point(node, [0.5; 2]).unwrap_or([f32::NAN; 3]));
            }
        }
    }

    fn gather(&mut self, survey: &Survey<'_>) {
        self.nodes.clear();
        for node in survey.scene.nodes() {
            if node.index() >= self.before.len() {
                self.before.resize(node.index() + 1, 0);
            }
            self.before[node.index()] = self.nodes.len() as u32;
            if survey
                .mirror
                .get(node)
                .is_some_and(|record| record.active && record.is_usable())
                && survey
                    .interactions
                    .selectable(node)
                    .is_some_and(|it| it.navigation != Navigation::None)
            {
                self.nodes.push(node);
            }
        }
    }

    fn before(&self, node: NodeId) -> usize {
        self.before
            .get(node.index())
            .map_or(0, |&count| count as usize)
    }

    pub(super) fn index_of(&self, node: NodeId) -> Option<usize> {
        Some(self.before(node)).filter(|&index| self.nodes.get(index) == Some(&node))
    }

    /// The candidates in a node's subtree.
    pub(super) fn within(&self, scene: &Scene, top: NodeId) -> Range<usize> {
        let start = self.before(top);
        start
            ..start
                + self.nodes[start..]
                    .partition_point(|&node| ancestry(scene, node).any(|above| above == top))
    }

    pub(super) fn center(&self, index: usize) -> [f32; 3] {
        [
            self.centers.x[index],
            self.centers.y[index],
            self.centers.z[index],
        ]
    }

    /// Keeps a candidate from winning until [`restore`](Self::restore).
    pub(super) fn strike(&mut self, index: usize) {
        self.struck.push((
            index,
            std::mem::replace(&mut self.centers.x[index], f32::NAN),
        ));
    }

    pub(super) fn restore(&mut self) {
        while let Some((index, x)) = self.struck.pop() {
            self.centers.x[index] = x;
        }
    }
}
