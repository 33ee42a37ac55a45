//! Reading nodes back. All of it shows the latest edits, committed or not.

use super::Scene;
use crate::store::{TOP, kind};
use crate::types::{Error, Group, NONE, Node, NodeId, Transform};

impl Scene {
    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.tree.len
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether `id` names a node that is still in the scene.
    #[inline]
    pub fn contains(&self, id: NodeId) -> bool {
        self.tree
            .slots
            .get(id.index())
            .is_some_and(|slot| slot.id == id)
    }

    /// A copy of a node's description. It does not allocate.
    pub fn node(&self, id: NodeId) -> Result<Node, Error> {
        Ok(self.tree.describe(self.tree.find(id)?))
    }

    /// A node's own [`Node::active`], whatever its ancestors' are.
    #[inline]
    pub fn is_active(&self, id: NodeId) -> Result<bool, Error> {
        Ok(!self.tree.slot(self.tree.find(id)?).is(kind::INACTIVE))
    }

    /// Whether a node has [`Node::scrolls`], or acts as if it had because it has moved. A copy of
    /// the scene that sets `scrolls` on these nodes gives the same answers to the last bit.
    pub fn scrolls(&self, id: NodeId) -> Result<bool, Error> {
        Ok(self
            .tree
            .slot(self.tree.find(id)?)
            .is(kind::SCROLLS | kind::MOVES))
    }

    /// A node's [`Node::transform`].
    #[inline]
    pub fn transform(&self, id: NodeId) -> Result<Transform, Error> {
        Ok(self.tree.transform(self.tree.find(id)?))
    }

    /// The x and y of a node's pivot in its parent's space.
    #[inline]
    pub fn position(&self, id: NodeId) -> Result<[f32; 2], Error> {
        Ok(self.tree.slot(self.tree.find(id)?).position)
    }

    /// A node's [`Node::size`].
    #[inline]
    pub fn size(&self, id: NodeId) -> Result<[f32; 2], Error> {
        Ok(self.tree.spec(self.tree.find(id)?).size)
    }

    /// A node's [`Node::pivot`].
    #[inline]
    pub fn pivot(&self, id: NodeId) -> Result<[f32; 2], Error> {
        Ok(self.tree.spec(self.tree.find(id)?).pivot)
    }

    /// A node's [`Node::user`].
    #[inline]
    pub fn user(&self, id: NodeId) -> Result<u64, Error> {
        Ok(self.tree.spec(self.tree.find(id)?).user)
    }

    /// The [`depth`](crate::Graphic::depth) of a node's graphic; `None` if it has no graphic.
    #[inline]
    pub fn depth(&self, id: NodeId) -> Result<Option<i32>, Error> {
        let spec = self.tree.spec(self.tree.find(id)?);
        Ok(spec.graphic.map(|_| spec.depth))
    }

    /// A node's [`Node::group`], without copying the rest.
    #[inline]
    pub fn group(&self, id: NodeId) -> Result<Option<Group>, Error> {
        Ok(self.tree.spec(self.tree.find(id)?).extras().group)
    }

    /// A node's parent; `None` for a root.
    #[inline]
    pub fn parent(&self, id: NodeId) -> Result<Option<NodeId>, Error> {
        let parent = self.tree.slot(self.tree.find(id)?).parent;
        Ok((parent != TOP).then(|| self.tree.id(parent)))
    }

    /// The sibling just above a node; `None` for the top one. With [`parent`](Self::parent), it is
    /// all that an undo needs to put the node back.
    #[inline]
    pub fn next_sibling(&self, id: NodeId) -> Result<Option<NodeId>, Error> {
        let next = self.tree.slot(self.tree.find(id)?).next_sibling;
        Ok((next != NONE).then(|| self.tree.id(next)))
    }

    /// The root nodes, from the bottom one to the top one.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.tree.children(TOP).map(|index| self.tree.id(index))
    }

    /// A node's children, from the bottom one to the top one.
    pub fn children(&self, id: NodeId) -> Result<impl Iterator<Item = NodeId>, Error> {
        Ok(self
            .tree
            .children(self.tree.find(id)?)
            .map(|index| self.tree.id(index)))
    }

    /// Every node in tree order: a parent, then each child's subtree in turn.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.tree
            .subtree(TOP)
            .skip(1)
            .map(|index| self.tree.id(index))
    }

    /// A node and then its descendants, in tree order.
    pub fn subtree(&self, id: NodeId) -> Result<impl Iterator<Item = NodeId>, Error> {
        Ok(self
            .tree
            .subtree(self.tree.find(id)?)
            .map(|index| self.tree.id(index)))
    }
}
