//! Adding, changing, moving and removing nodes.

use std::borrow::Borrow;

use super::Scene;
use crate::store::{TOP, Tree, is_same_transform};
use crate::types::{
    Error, MAX_NESTING, MAX_NODES, NONE, Node, NodeId, Place, Rotation, Transform, finite, require,
};

impl Scene {
    /// Adds a node.
    pub fn add(&mut self, place: impl Into<Place>, node: Node) -> Result<NodeId, Error> {
        self.add_at(place.into(), &node)
    }

    fn add_at(&mut self, place: Place, node: &Node) -> Result<NodeId, Error> {
        let (parent, next) = self.resolve(place)?;
        self.insert(parent, next, node)
    }

    /// [`add`](Self::add) for many siblings, which lie at `place` in their order: all of them or,
    /// on an error, none. Appends their handles to `ids`. It goes through `nodes` twice, and they
    /// must be the same both times.
    pub fn add_all(
        &mut self,
        place: impl Into<Place>,
        nodes: impl IntoIterator<Item: Borrow<Node>, IntoIter: Clone + ExactSizeIterator>,
        ids: &mut Vec<NodeId>,
    ) -> Result<(), Error> {
        let (parent, next) = self.resolve(place.into())?;
        let nodes = nodes.into_iter();
        let in_list = |index| {
            move |cause| Error::Node {
                index,
                cause: Box::new(cause),
            }
        };
        for (index, node) in nodes.clone().enumerate() {
            self.check_node(node.borrow()).map_err(in_list(index))?;
        }
        self.check_room(parent, nodes.len())?;
        self.tree.reserve(nodes.len());
        ids.reserve(nodes.len());
        for (index, node) in nodes.enumerate() {
            // An iterator that gives other nodes this time must not get past the checks.
            ids.push(
                self.insert(parent, next, node.borrow())
                    .map_err(in_list(index))?,
            );
        }
        Ok(())
    }

    #[inline(always)]
    fn insert(&mut self, parent: u32, next: u32, node: &Node) -> Result<NodeId, Error> {
        self.check_node(node)?;
        self.check_room(parent, 1)?;
        let id = self.tree.add(parent, next, node);
        self.count_uses(id.index() as u32, 1);
        Ok(id)
    }

    /// Replaces a node's description and keeps its handle, place and children.
    pub fn set(&mut self, id: NodeId, node: Node) -> Result<(), Error> {
        self.replace(self.tree.find(id)?, &node, false)
    }

    fn replace(&mut self, index: u32, node: &Node, keeps_transform: bool) -> Result<(), Error> {
        if !keeps_transform {
            node.transform.validate()?;
        }
        self.check_parts(node)?;
        self.count_uses(index, -1);
        self.tree.replace(index, node, keeps_transform);
        self.count_uses(index, 1);
        Ok(())
    }

    /// Changes any part of a node's description.
    pub fn edit(&mut self, id: NodeId, change: impl FnOnce(&mut Node)) -> Result<(), Error> {
        let index = self.tree.find(id)?;
        let mut node = self.tree.describe(index);
        let transform = node.transform;
        change(&mut node);
        // Where `change` leaves the transform alone, the compiler knows the answer.
        self.replace(index, &node, is_same_transform(&node.transform, &transform))
    }

    /// Shows or hides a node and its descendants.
    #[inline]
    pub fn set_active(&mut self, id: NodeId, active: bool) -> Result<(), Error> {
        self.tree.set_active(self.tree.find(id)?, active);
        Ok(())
    }

    /// Moves a node in its parent's plane and keeps its z. This is the cheapest edit to commit.
    #[inline(always)]
    pub fn set_position(&mut self, id: NodeId, position: [f32; 2]) -> Result<(), Error> {
        finite("position", &position)?;
        self.tree.set_position(self.tree.find(id)?, position);
        Ok(())
    }

    /// Resizes a node's rect.
    #[inline(always)]
    pub fn set_size(&mut self, id: NodeId, size: [f32; 2]) -> Result<(), Error> {
        finite("size", &size)?;
        self.tree.set_size(self.tree.find(id)?, size);
        Ok(())
    }

    /// Replaces a node's whole transform.
    #[inline(always)]
    pub fn set_transform(&mut self, id: NodeId, transform: Transform) -> Result<(), Error> {
        match transform {
            // The usual form gets code of its own, which is free of the tests for the others.
            Transform::Parts {
                position,
                rotation: Rotation::Degrees(degrees),
                scale,
            } => {
                let rotation = Rotation::Degrees(degrees);
                self.pose(
                    id,
                    &Transform::Parts {
                        position,
                        rotation,
                        scale,
                    },
                )
            }
            _ => self.pose(id, &transform),
        }
    }

    #[inline(always)]
    fn pose(&mut self, id: NodeId, transform: &Transform) -> Result<(), Error> {
        transform.validate()?;
        self.tree.set_transform(self.tree.find(id)?, transform);
        Ok(())
    }

    /// [`set_position`](Self::set_position) for many nodes: all of them or, on an error, none.
    pub fn set_positions(&mut self, ids: &[NodeId], positions: &[[f32; 2]]) -> Result<(), Error> {
        finite("position", positions.as_flattened())?;
        self.set_all(ids, positions, Tree::set_position)
    }

    /// [`set_size`](Self::set_size) for many nodes: all of them or, on an error, none.
    pub fn set_sizes(&mut self, ids: &[NodeId], sizes: &[[f32; 2]]) -> Result<(), Error> {
        finite("size", sizes.as_flattened())?;
        self.set_all(ids, sizes, Tree::set_size)
    }

    /// [`set_transform`](Self::set_transform) for many nodes: all of them or, on an error, none.
    pub fn set_transforms(
        &mut self,
        ids: &[NodeId],
        transforms: &[Transform],
    ) -> Result<(), Error> {
        transforms.iter().try_for_each(Transform::validate)?;
        self.set_all(ids, transforms, |tree, index, it| {
            tree.set_transform(index, &it)
        })
    }

    /// [`set_active`](Self::set_active) for many nodes: all of them or, on an error, none.
    pub fn set_active_flags(&mut self, ids: &[NodeId], flags: &[bool]) -> Result<(), Error> {
        self.set_all(ids, flags, Tree::set_active)
    }

    /// Sets the [`depth`](crate::Graphic::depth) of a node that has a graphic.
    pub fn set_depth(&mut self, id: NodeId, depth: i32) -> Result<(), Error> {
        self.set_depths(&[id], &[depth])
    }

    /// [`set_depth`](Self::set_depth) for many nodes: all of them or, on an error, none.
    pub fn set_depths(&mut self, ids: &[NodeId], depths: &[i32]) -> Result<(), Error> {
        for &id in ids {
            let has_graphic = self.depth(id)?.is_some();
            require(has_graphic, "depth", "set on a node that has a graphic")?;
        }
        self.set_all(ids, depths, Tree::set_depth)
    }

    /// Reorders or reparents a node with its descendants. It keeps its local transform.
    pub fn move_to(&mut self, id: NodeId, place: impl Into<Place>) -> Result<(), Error> {
        let index = self.tree.find(id)?;
        let (parent, next) = self.resolve(place.into())?;
        if self.tree.ancestry(parent).any(|ancestor| ancestor == index) {
            return Err(Error::Cycle);
        }
        let slot = self.tree.slot(index);
        if parent == slot.parent && (next == index || next == slot.next_sibling) {
            return Ok(());
        }
        let level = |node| usize::from(self.tree.spec(node).level);
        if let Some(descent) = level(parent).checked_sub(level(index))
            && self
                .tree
                .subtree(index)
                .any(|node| level(node) + descent + 1 > MAX_NESTING)
        {
            return Err(Error::TooDeep);
        }
        self.tree.unlink(index);
        self.tree.link(index, parent, next);

        Ok(())
    }

    /// Removes a node and its descendants.
    pub fn remove(&mut self, id: NodeId) -> Result<(), Error> {
        let top = self.tree.find(id)?;
        self.tree.unlink(top);
        let (mut index, kept) = (top, self.tree.free.len());
        while index != NONE {
            let next = self.tree.next_within(index, top);
            self.count_uses(index, -1);
            self.tree.release(index);
            index = next;
        }
        // A subtree that is built anew then gets the same slots, and keeps its places in the BVH.
        self.tree.free[kept..].reverse();
        Ok(())
    }

    /// The parent at `place`, and the sibling that follows it or `NONE`.
    #[inline(always)]
    fn resolve(&self, place: Place) -> Result<(u32, u32), Error> {
        let find = |id| {
            self.tree
                .find(id)
                .map(|index| (index, self.tree.slot(index)))
        };
        match place {
            Place::Root => Ok((TOP, NONE)),
            Place::FirstIn(parent) => find(parent).map(|(index, slot)| (index, slot.first_child)),
            Place::LastIn(parent) => find(parent).map(|(index, _)| (index, NONE)),
            Place::Before(sibling) => find(sibling).map(|(index, slot)| (slot.parent, index)),
            Place::After(sibling) => {
                find(sibling).map(|(_, slot)| (slot.parent, slot.next_sibling))
            }
        }
    }

    #[inline(always)]
    fn check_room(&self, parent: u32, children: usize) -> Result<(), Error> {
        if self.len() + children > MAX_NODES {
            Err(Error::TooManyNodes)
        } else if usize::from(self.tree.spec(parent).level) >= MAX_NESTING && children > 0 {
            Err(Error::TooDeep)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn check_node(&self, node: &Node) -> Result<(), Error> {
        node.transform.validate()?;
        self.check_parts(node)
    }

    /// Checks all of a node but its transform.
    #[inline(always)]
    fn check_parts(&self, node: &Node) -> Result<(), Error> {
        node.validate_parts()?;
        if let Some(canvas) = &node.canvas {
            canvas
                .cameras()
                .try_for_each(|it| self.camera(it).map(drop))?;
        }
        if let Some(image) = node.graphic.as_ref().and_then(|graphic| graphic.image) {
            self.texture(image.texture)?;
        }
        Ok(())
    }

    /// Sets a value on each node, unless one is stale.
    #[inline(always)]
    fn set_all<T: Copy>(
        &mut self,
        ids: &[NodeId],
        values: &[T],
        set: impl Fn(&mut Tree, u32, T),
    ) -> Result<(), Error> {
        require(
            ids.len() == values.len(),
            "ids",
            "as long as the slice of values",
        )?;
        if !ids.iter().all(|&id| self.contains(id)) {
            return Err(Error::Stale { kind: "node" });
        }
        for (id, &value) in ids.iter().zip(values) {
            set(&mut self.tree, id.index() as u32, value);
        }
        Ok(())
    }

    /// Keeps the counts that stop a camera or texture from being removed under a node.
    #[inline(always)]
    fn count_uses(&mut self, index: u32, change: i32) {
        if !self.tree.spec(index).may_have_extras() {
            return;
        }
        let extras = self.tree.spec(index).extras();
        let count = |users: &mut u32| *users = users.wrapping_add_signed(change);
        for camera in extras.canvas.iter().flat_map(|canvas| canvas.cameras()) {
            count(self.resources.cameras.users(camera.index()));
        }
        if let Some(image) = &extras.image {
            count(self.resources.textures.users(image.texture.index()));
        }
    }
}
