//! What each node inherits and listens for, kept current from the scene's list of changes.
//!
//! Sending an event then takes one look-up instead of a walk to the root, and a frame visits only the nodes that a
//! pointer, a key or an edit has touched.

use std::sync::Arc;

use hitlane::{NodeId, Scene};

use crate::states::Status;
use crate::{EventKind, Handles, Interactions};

/// A node and then its ancestors.
pub(crate) fn ancestry(scene: &Scene, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |&node| scene.parent(node).ok()?)
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record {
    /// The slot's latest node, which may have been removed since.
    pub(crate) node: Option<NodeId>,
    pub(crate) parent: Option<NodeId>,
    /// 0 for a root.
    pub(crate) depth: u16,
    pub(crate) listens: Handles,
    /// The node and all its ancestors are active.
    pub(crate) active: bool,
    /// No group on the node or above it disables it.
    pub(crate) allowed: bool,
    /// It is a focus scope.
    pub(crate) scope: bool,
    /// The node tops a subtree that the running `sync` has yet to refresh.
    stale: bool,
    /// Its graphic's `pass_through`, and the scene's revision when that was read, or 0. A commit does not list the
    /// nodes whose graphics it changes.
    pass_through: bool,
    read_at: u64,
    /// How many pointers hover the node.
    pub(crate) hovers: u32,
    /// How many pointers have it as their left button's press node.
    pub(crate) presses: u32,
    /// `Some` for a selectable.
    pub(crate) status: Option<Status>,
}

impl Record {
    pub(crate) fn is_usable(&self) -> bool {
        self.allowed && self.status.is_some_and(|status| status.interactable)
    }

    /// Whether it is a selectable that is not usable.
    pub(crate) fn is_disabled(&self) -> bool {
        self.status.is_some() && !self.is_usable()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Mirror {
    /// By [`NodeId::index`].
    records: Vec<Record>,
    /// The scene's revision at the last `sync`.
    revision: Option<u64>,
    /// Shared with the interactions of the last `sync`.
    token: Arc<()>,
    /// Goes up when nodes are added, removed, moved in the tree, switched, disabled or given other listeners.
    pub(crate) tree_version: u64,
    /// Goes up when what is said about a node changes.
    pub(crate) interactions_version: u64,
    /// The selectables whose state may have changed, each once.
    pub(crate) touched: Vec<NodeId>,
    /// The selectables whose own `interactable` has been turned off since the last frame.
    pub(crate) turned_off: Vec<NodeId>,
    /// The nodes that have become active scopes since the last frame.
    pub(crate) shown_scopes: Vec<NodeId>,
    /// Whether any node has ever listened for `HoverMove` or `HoverRest`.
    pub(crate) watches_hover: bool,
}

impl Mirror {
    #[inline]
    pub(crate) fn get(&self, node: NodeId) -> Option<&Record> {
        self.records
            .get(node.index())
            .filter(|record| record.node == Some(node))
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, node: NodeId) -> Option<&mut Record> {
        self.records
            .get_mut(node.index())
            .filter(|record| record.node == Some(node))
    }

    /// The records of a node and then of its ancestors.
    #[inline]
    pub(crate) fn ancestry(&self, node: Option<NodeId>) -> impl Iterator<Item = &Record> {
        std::iter::successors(node.and_then(|node| self.get(node)), |record| {
            self.get(record.parent?)
        })
    }

    /// Whether `node` is `top` or lies below it.
    pub(crate) fn is_within(&self, node: NodeId, top: NodeId) -> bool {
        self.ancestry(Some(node))
            .any(|record| record.node == Some(top))
    }

    /// Whether a node of the scene has a pass-through graphic.
    #[inline]
    pub(crate) fn is_pass_through(&mut self, scene: &Scene, node: NodeId) -> bool {
        let revision = scene.changes().revision;
        let Some(record) = self.get_mut(node) else {
            return false;
        };
        if std::mem::replace(&mut record.read_at, revision) != revision {
            let graphic = scene.node(node).ok().and_then(|node| node.graphic);
            record.pass_through = graphic.is_some_and(|graphic| graphic.pass_through);
        }
        record.pass_through
    }

    /// A node's record, for a change that may alter its state.
    #[inline]
    pub(crate) fn touch(&mut self, node: NodeId) -> Option<&mut Record> {
        let record = self
            .records
            .get_mut(node.index())
            .filter(|record| record.node == Some(node))?;
        if let Some(status) = &mut record.status
            && !std::mem::replace(&mut status.touched, true)
        {
            self.touched.push(node);
        }
        Some(record)
    }

    /// Takes in the edits made since the last call. `scene` has to be committed.
    pub(crate) fn sync(&mut self, scene: &Scene, interactions: &mut Interactions) {
        let changes = scene.changes();
        match self
            .revision
            .replace(changes.revision)
            .map(|seen| changes.revision.wrapping_sub(seen))
        {
            Some(0) => {}
            Some(1) if changes.switched.is_empty() && !changes.removed => {}
            Some(1) => self.refresh_subtrees(scene, interactions, &changes.switched),
            _ => {
                self.tree_version += 1;
                scene
                    .nodes()
                    .for_each(|node| self.refresh(scene, interactions, node));
            }
        }

        if !interactions.resume(&mut self.token) {
            scene
                .nodes()
                .for_each(|node| self.describe(interactions, node));
        }
        while let Some(node) = interactions.pop_edited() {
            self.describe(interactions, node);
        }
    }

    /// Drops the records at the end whose nodes are gone, unless a pointer has yet to leave them.
    pub(crate) fn shrink_to_fit(&mut self, scene: &Scene) {
        let is_spent = |record: &mut Record| {
            record.hovers == 0
                && record.presses == 0
                && !record.node.is_some_and(|node| scene.contains(node))
        };
        while self.records.pop_if(is_spent).is_some() {}
        self.records.shrink_to_fit();
        for list in [
            &mut self.touched,
            &mut self.turned_off,
            &mut self.shown_scopes,
        ] {
            list.shrink_to_fit();
        }
    }

    /// `tops` may lie inside each other, in any order. Each node is refreshed once, after its parent.
    fn refresh_subtrees(&mut self, scene: &Scene, interactions: &Interactions, tops: &[NodeId]) {
        self.tree_version += 1;
        let tops = || tops.iter().copied().filter(|&top| scene.contains(top));
        tops().for_each(|top| self.slot(top).stale = true);
        for top in tops() {
            if !self.slot(top).stale {
                continue;
            }
            let outermost = ancestry(scene, top)
                .filter(|&node| self.slot(node).stale)
                .last()
                .unwrap_or(top);
            scene
                .subtree(outermost)
                .into_iter()
                .flatten()
                .for_each(|node| self.refresh(scene, interactions, node));
        }
    }

    fn slot(&mut self, node: NodeId) -> &mut Record {
        if node.index() >= self.records.len() {
            self.records.resize(node.index() + 1, Record::default());
        }
        &mut self.records[node.index()]
    }

    /// Works out what a node inherits, from its parent's record.
    fn refresh(&mut self, scene: &Scene, interactions: &Interactions, node: NodeId) {
        let parent = scene.parent(node).ok().flatten();
        let above = parent.and_then(|parent| self.get(parent));
        let parent_active = above.is_none_or(|above| above.active);
        let parent_allowed = above.is_none_or(|above| above.allowed);
        let depth = above.map_or(0, |above| above.depth.saturating_add(1));
        let active = parent_active && scene.is_active(node) == Ok(true);
        let allowed = match scene.group(node) {
            Ok(Some(group)) => group.interactable && (group.ignore_parent_groups || parent_allowed),
            _ => parent_allowed,
        };

        let record = self.slot(node);
        if record.node != Some(node) {
            *record = Record {
                node: Some(node),
                parent,
                depth,
                active,
                allowed,
                ..Record::default()
            };
            return self.describe(interactions, node);
        }
        let before = *record;
        *record = Record {
            parent,
            depth,
            active,
            allowed,
            stale: false,
            ..before
        };
        if before.scope && active && !before.active {
            self.shown_scopes.push(node);
        }
        if (active, allowed) != (before.active, before.allowed)
            && let Some(Record {
                status: Some(status),
                ..
            }) = self.touch(node)
            && active != before.active
        {
            status.switch();
        }
    }

    /// Copies what the interactions say about a node.
    fn describe(&mut self, interactions: &Interactions, node: NodeId) {
        let Some(record) = self.get_mut(node) else {
            return;
        };
        let before = *record;
        let selectable = interactions.selectable(node);
        record.listens = interactions.listens_for(node);
        record.scope = interactions.is_scope(node);
        record.status = selectable
            .map(|selectable| Status::describe(before.status, selectable, record.allowed));
        let now = *record;

        if before.status.is_some_and(|status| status.interactable)
            && selectable.is_some_and(|now| !now.interactable)
        {
            self.turned_off.push(node);
        }
        if now.active && now.scope && !before.scope {
            self.shown_scopes.push(node);
        }
        self.watches_hover |= now.listens.contains(EventKind::HoverMove)
            || now.listens.contains(EventKind::HoverRest);
        self.tree_version +=
            u64::from(now.listens != before.listens || now.is_disabled() != before.is_disabled());
        self.interactions_version += 1;
        self.touch(node);
    }
}
