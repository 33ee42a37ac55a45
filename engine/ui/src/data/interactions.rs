//! All that is said about a scene's nodes beyond their geometry.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use hitlane::{NodeId, Scene};

use super::{Binding, Handles, Headings, Property, Selectable};
use crate::mirror::ancestry;

/// The selectables, listeners and bindings of one scene, keyed by node.
///
/// It does not know the scene. What it holds for a removed node does no harm, and gives way when another node in the
/// same slot is described.
#[derive(Default)]
pub struct Interactions {
    /// By [`NodeId::index`].
    slots: Vec<Slot>,
    bindings: BTreeMap<(NodeId, Property), Binding>,
    /// The slots that may have changed since an event system last looked, each once.
    edited: Vec<u32>,
    /// Shared with the event system that last looked, so that it notices when the whole value is replaced.
    token: Arc<()>,
}

#[derive(Clone, Default)]
struct Slot {
    node: Option<NodeId>,
    selectable: Option<Box<Selectable>>,
    routing: Routing,
    /// Whether the slot is in `Interactions::edited`.
    listed: bool,
}

/// What decides which events reach a node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Routing {
    handles: Handles,
    drag_threshold: Option<f32>,
    declines: Headings,
    scope: bool,
}

impl Interactions {
    /// Nothing about any node.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether nothing is said about any node.
    pub fn is_empty(&self) -> bool {
        self.bindings.is_empty() && self.entries().next().is_none()
    }

    /// A node's selectable.
    #[inline]
    pub fn selectable(&self, node: NodeId) -> Option<&Selectable> {
        self.slot(node)?.selectable.as_deref()
    }

    /// A node's selectable, to change it.
    pub fn selectable_mut(&mut self, node: NodeId) -> Option<&mut Selectable> {
        self.selectable(node)?;
        self.claim(node)?.selectable.as_deref_mut()
    }

    /// Makes a node selectable, or with `None` stops it being so.
    pub fn set_selectable(&mut self, node: NodeId, selectable: impl Into<Option<Selectable>>) {
        if let Some(slot) = self.claim(node) {
            slot.selectable = selectable.into().map(Box::new);
        }
    }

    /// Every selectable, in the order of their handles' indices.
    pub fn selectables(&self) -> impl Iterator<Item = (NodeId, &Selectable)> {
        self.entries()
            .filter_map(|(node, _, selectable)| Some((node, selectable?)))
    }

    /// Whether the node has a selectable that is interactable, as is each group from it up to the root or to the first
    /// that ignores its parents'.
    pub fn is_usable(&self, scene: &Scene, node: NodeId) -> bool {
        if !scene.contains(node)
            || !self
                .selectable(node)
                .is_some_and(|selectable| selectable.interactable)
        {
            return false;
        }
        let mut groups = ancestry(scene, node).filter_map(|node| scene.group(node).ok()?);
        groups
            .find(|group| !group.interactable || group.ignore_parent_groups)
            .is_none_or(|group| group.interactable)
    }

    /// What [`set_handles`](Self::set_handles) gave the node.
    pub fn handles(&self, node: NodeId) -> Handles {
        self.routing(node).handles
    }

    /// Sets the events that a node listens for, beyond those of its selectable.
    pub fn set_handles(&mut self, node: NodeId, handles: impl Into<Handles>) {
        if let Some(slot) = self.claim(node) {
            slot.routing.handles = handles.into();
        }
    }

    /// What [`set_drag_threshold`](Self::set_drag_threshold) gave the node.
    pub fn drag_threshold(&self, node: NodeId) -> Option<f32> {
        self.routing(node).drag_threshold
    }

    /// Replaces the device's threshold wherever this is the nearest node that handles `Drag`. It is in logical pixels,
    /// or for a ray or a fingertip in units of the node's space.
    pub fn set_drag_threshold(&mut self, node: NodeId, threshold: impl Into<Option<f32>>) {
        if let Some(slot) = self.claim(node) {
            slot.routing.drag_threshold = threshold.into();
        }
    }

    /// What [`set_declines`](Self::set_declines) gave the node.
    pub fn declines(&self, node: NodeId) -> Headings {
        self.routing(node).declines
    }

    /// Passes the drags and scrolls that have these headings to the next node up that handles them. A drag's heading
    /// is the pointer's, along the node's own axes.
    pub fn set_declines(&mut self, node: NodeId, headings: impl Into<Headings>) {
        if let Some(slot) = self.claim(node) {
            slot.routing.declines = headings.into();
        }
    }

    /// What [`set_scope`](Self::set_scope) gave the node.
    pub fn is_scope(&self, node: NodeId) -> bool {
        self.routing(node).scope
    }

    /// Makes a node a focus scope, such as a dialog. While it is the active scope that was shown last, keys act only
    /// inside it. It takes the selection when it is shown, and gives it back when it is hidden.
    pub fn set_scope(&mut self, node: NodeId, scope: bool) {
        if let Some(slot) = self.claim(node) {
            slot.routing.scope = scope;
        }
    }

    /// All that a node listens for while it is active: its own set and its selectable's.
    #[inline]
    pub fn listens_for(&self, node: NodeId) -> Handles {
        let Some(slot) = self.slot(node) else {
            return Handles::NONE;
        };
        let own = slot.routing.handles;
        slot.selectable
            .as_ref()
            .map_or(own, |selectable| selectable.handles().union(own))
    }

    /// Binds a property, and returns the binding that this replaces.
    pub fn bind(
        &mut self,
        node: NodeId,
        property: Property,
        binding: impl Into<Binding>,
    ) -> Option<Binding> {
        self.bindings.insert((node, property), binding.into())
    }

    /// Removes a property's binding and returns it.
    pub fn unbind(&mut self, node: NodeId, property: Property) -> Option<Binding> {
        self.bindings.remove(&(node, property))
    }

    /// A property's binding.
    pub fn binding(&self, node: NodeId, property: Property) -> Option<&Binding> {
        self.bindings.get(&(node, property))
    }

    /// Every binding, by node and then by property.
    pub fn bindings(&self) -> impl Iterator<Item = (NodeId, Property, &Binding)> {
        self.bindings
            .iter()
            .map(|(&(node, property), binding)| (node, property, binding))
    }

    /// Forgets the nodes that are not in `scene`, and gives back their memory.
    pub fn shrink_to_fit(&mut self, scene: &Scene) {
        let is_gone = |slot: &Slot| !slot.node.is_some_and(|node| scene.contains(node));
        while self.slots.pop_if(|slot| is_gone(slot)).is_some() {}
        self.slots.shrink_to_fit();
        for slot in self.slots.iter_mut().filter(|slot| is_gone(slot)) {
            slot.selectable = None;
            slot.routing = Routing::default();
        }
        self.edited
            .retain(|&index| (index as usize) < self.slots.len());
        self.edited.shrink_to_fit();
        self.bindings.retain(|&(node, _), _| scene.contains(node));
    }

    pub(crate) fn retain_bindings(
        &mut self,
        mut keep: impl FnMut(NodeId, Property, &mut Binding) -> bool,
    ) {
        self.bindings
            .retain(|&(node, property), binding| keep(node, property, binding));
    }

    /// Whether the holder of `token` was the last to look at this value, and has looked at no other since. From now
    /// on that is so.
    pub(crate) fn resume(&mut self, token: &mut Arc<()>) -> bool {
        let is_known = Arc::ptr_eq(&self.token, token);
        if !is_known {
            self.token = Arc::default();
            *token = Arc::clone(&self.token);
        }
        is_known
    }

    /// Takes one node off the list of those that may have changed.
    pub(crate) fn pop_edited(&mut self) -> Option<NodeId> {
        let slot = &mut self.slots[self.edited.pop()? as usize];
        slot.listed = false;
        slot.node
    }

    #[inline]
    fn routing(&self, node: NodeId) -> Routing {
        self.slot(node).map(|slot| slot.routing).unwrap_or_default()
    }

    #[inline]
    fn slot(&self, node: NodeId) -> Option<&Slot> {
        self.slots
            .get(node.index())
            .filter(|slot| slot.node == Some(node))
    }

    /// The node's slot, taken from an earlier node if need be. `None` for a handle that is stale or from no scene.
    fn claim(&mut self, node: NodeId) -> Option<&mut Slot> {
        let index = node.index();
        // Slots that run out of generations are retired, so indices can pass the node limit, but never this far.
        if index > 2 * hitlane::MAX_NODES {
            return None;
        }
        if index >= self.slots.len() {
            self.slots.resize_with(index + 1, Slot::default);
        }
        let slot = &mut self.slots[index];
        // Handles of one slot are ordered by generation.
        if slot.node > Some(node) {
            return None;
        }
        if slot.node != Some(node) {
            *slot = Slot {
                node: Some(node),
                listed: slot.listed,
                ..Slot::default()
            };
        }
        if !std::mem::replace(&mut slot.listed, true) {
            self.edited.push(index as u32);
        }
        Some(slot)
    }

    fn entries(&self) -> impl Iterator<Item = (NodeId, Routing, Option<&Selectable>)> {
        let used = self
            .slots
            .iter()
            .filter(|slot| slot.selectable.is_some() || slot.routing != Routing::default());
        used.filter_map(|slot| Some((slot.node?, slot.routing, slot.selectable.as_deref())))
    }
}

impl Clone for Interactions {
    fn clone(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            bindings: self.bindings.clone(),
            edited: self.edited.clone(),
            token: Arc::default(),
        }
    }
}

impl PartialEq for Interactions {
    fn eq(&self, other: &Self) -> bool {
        self.entries().eq(other.entries()) && self.bindings == other.bindings
    }
}

impl fmt::Debug for Interactions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nodes: Vec<_> = self.entries().collect();
        f.debug_struct("Interactions")
            .field("nodes", &nodes)
            .field("bindings", &self.bindings)
            .finish()
    }
}
