//! What a scene's tree should hold, kept in the plainest way: a list in tree order.

use std::ops::Range;

use hitlane::{Node, NodeId, Place, Scene};

#[derive(Default)]
pub(super) struct Model {
    order: Vec<NodeId>,
    /// Each live node's parent and description, by its handle's index.
    entries: Vec<(Option<NodeId>, Node)>,
}

impl Model {
    pub(super) fn nth(&self, position: usize) -> NodeId {
        self.order[position]
    }

    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.entries[id.index()].1
    }

    pub(super) fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.entries[id.index()].1
    }

    pub(super) fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.entries[id.index()].0
    }

    pub(super) fn parent_at(&self, place: Place) -> Option<NodeId> {
        match place {
            Place::FirstIn(parent) | Place::LastIn(parent) => Some(parent),
            Place::Before(sibling) | Place::After(sibling) => self.parent(sibling),
            _ => None,
        }
    }

    /// Whether `id` is `top` or one of its descendants.
    pub(super) fn is_within(&self, id: Option<NodeId>, top: NodeId) -> bool {
        std::iter::successors(id, |&id| self.parent(id)).any(|ancestor| ancestor == top)
    }

    pub(super) fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        self.order[self.span(top)].iter().copied()
    }

    pub(super) fn add(&mut self, id: NodeId, place: Place, node: Node) {
        if self.entries.len() <= id.index() {
            self.entries.resize(id.index() + 1, Default::default());
        }
        self.entries[id.index()] = (self.parent_at(place), node);
        self.order.insert(self.position_of(place), id);
    }

    /// Returns the nodes that went.
    pub(super) fn remove(&mut self, top: NodeId) -> Vec<NodeId> {
        self.order.drain(self.span(top)).collect()
    }

    pub(super) fn move_to(&mut self, top: NodeId, place: Place) {
        if place != Place::Before(top) && place != Place::After(top) {
            let moved = self.remove(top);
            let position = self.position_of(place);
            self.order.splice(position..position, moved);
            self.entries[top.index()].0 = self.parent_at(place);
        }
    }

    pub(super) fn check(&self, scene: &Scene) {
        assert_eq!(scene.len(), self.order.len());
        assert_eq!(scene.nodes().collect::<Vec<_>>(), self.order, "tree order");
        for &id in &self.order {
            assert_eq!(
                scene.parent(id),
                Ok(self.parent(id)),
                "the parent of {id:?}"
            );
            assert_eq!(scene.node(id).as_ref(), Ok(self.node(id)), "{id:?}");
        }
    }

    fn span(&self, top: NodeId) -> Range<usize> {
        let start = self
            .order
            .iter()
            .position(|&id| id == top)
            .expect("a live node");
        start
            ..start
                + self.order[start..]
                    .iter()
                    .take_while(|&&id| self.is_within(Some(id), top))
                    .count()
    }

    fn position_of(&self, place: Place) -> usize {
        match place {
            Place::Before(sibling) => self.span(sibling).start,
            Place::FirstIn(parent) => self.span(parent).start + 1,
            Place::After(anchor) | Place::LastIn(anchor) => self.span(anchor).end,
            _ => self.order.len(),
        }
    }
}
