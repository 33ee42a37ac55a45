//! Adds the nodes to the scene. Each top-level node becomes a world canvas.

use std::collections::BTreeMap;

use hitlane::{CameraId, Canvas, Clip, Graphic, Node, NodeId, Shape};
use hitlane_ui::Handles;

use super::cameras::Eyes;
use super::controls;
use super::tree::{Item, Rect, Role, Tree};
use crate::error::Quoted;
use crate::import::library::missing_prefab;
use crate::import::paths::unique_paths;
use crate::import::{Imported, Result, excerpt};

struct Import<'t, 'a> {
    tree: &'t Tree<'a>,
    eyes: &'t Eyes,
    paths: Vec<String>,
    listeners: Vec<Option<Handles>>,
    /// The camera that shows each node.
    views: Vec<Option<usize>>,
    cameras: Vec<Option<CameraId>>,
    handles: Vec<NodeId>,
    out: &'t mut Imported,
}

pub(super) fn add_all(tree: &Tree<'_>, eyes: &Eyes, out: &mut Imported) -> Result<()> {
    let (paths, listeners, views) = (paths(tree)?, controls::listeners(tree), views(tree, eyes));
    let cameras = vec![None; eyes.all.len()];
    let mut import = Import {
        tree,
        eyes,
        paths,
        listeners,
        views,
        cameras,
        handles: Vec::new(),
        out,
    };
    let mut start = 0;
    for (order, subtree) in tree.nodes.chunk_by(|a, b| a.root == b.root).enumerate() {
        import.add_subtree(start..start + subtree.len(), order as i32)?;
        start += subtree.len();
    }
    (0..tree.nodes.len()).for_each(|node| import.add_controls(node));
    Ok(())
}

pub(super) fn paths(tree: &Tree<'_>) -> Result<Vec<String>> {
    // The default canvas is not part of the prefab, so it is not part of its paths.
    let in_path = |&parent: &usize| tree.nodes[parent].saved.is_some();
    unique_paths(
        &tree
            .nodes
            .iter()
            .map(|node| (node.parent.filter(in_path), node.name))
            .collect::<Vec<_>>(),
    )
}

/// A node is shown by its canvas's camera if that sees its layer, and otherwise by the first that does.
fn views(tree: &Tree<'_>, eyes: &Eyes) -> Vec<Option<usize>> {
    let mut canvas_eyes: Vec<Option<usize>> = Vec::with_capacity(tree.nodes.len());
    let view = |node: &Item<'_>| {
        let own = node
            .get(Role::Canvas)
            .and_then(|canvas| eyes.on_node(tree.node_at(canvas, "_cameraComponent")?));
        let eye = own.or_else(|| canvas_eyes[node.parent?]);
        canvas_eyes.push(eye);
        eye.filter(|&eye| eyes.all[eye].visibility & node.layer != 0)
            .or_else(|| eyes.first_for(node.layer))
    };
    tree.nodes.iter().map(view).collect()
}

impl Import<'_, '_> {
    fn is_graphic(&self, node: usize) -> bool {
        self.tree.nodes[node].rect.is_some()
            && (self.tree.nodes[node].is_picture || self.listeners[node].is_some())
    }

    /// A canvas has one camera here, so it takes the one that shows most of its listeners, or else of its pictures.
    fn main_view(&self, subtree: std::ops::Range<usize>) -> Option<usize> {
        let mut votes: BTreeMap<usize, [usize; 2]> = BTreeMap::new();
        for node in subtree.filter(|&node| self.is_graphic(node)) {
            if let Some(view) = self.views[node] {
                votes.entry(view).or_default()[usize::from(self.listeners[node].is_none())] += 1;
            }
        }
        votes
            .into_iter()
            .max_by_key(|&(_, votes)| votes)
            .map(|(view, _)| view)
    }

    fn add_subtree(&mut self, subtree: std::ops::Range<usize>, order: i32) -> Result<()> {
        let view = self.main_view(subtree.clone());
        let mut is_doubted = vec![false; subtree.len()];
        for index in subtree.clone() {
            let item = &self.tree.nodes[index];
            let mut node = self.node(index, view);
            if let Some(view) = view.filter(|_| item.parent.is_none()) {
                node.canvas = Some(
                    Canvas::world(self.camera(view)?)
                        .with_sorting_order(order)
                        .with_ignore_reversed(false),
                );
            }
            let handle = self.out.document.add(
                item.parent.map(|parent| self.handles[parent]),
                &self.paths[index],
                node,
            )?;
            self.handles.push(handle);
            if let Some(id) = item.saved.and_then(|saved| saved.entry().missing) {
                self.out.approximate(handle, missing_prefab(id));
            }
            let above = item
                .parent
                .is_some_and(|parent| is_doubted[parent - subtree.start]);
            is_doubted[index - subtree.start] = above || self.doubt_view(index, view);
        }
        Ok(())
    }

    /// Says so if a node is not seen as it will be tested, and returns whether it was marked.
    fn doubt_view(&mut self, node: usize, tested: Option<usize>) -> bool {
        let lens = |eye: usize| {
            (
                self.eyes.all[eye].camera.lens,
                self.eyes.all[eye].camera.viewport,
            )
        };
        match (self.views[node], tested) {
            _ if !self.is_graphic(node) => {}
            (None, _) if self.listeners[node].is_some() => {
                self.out.warn(
                    Some(&self.paths[node]),
                    "no camera sees its layer, so it takes no touches",
                );
            }
            (Some(own), Some(tested)) if lens(own) != lens(tested) => {
                let name = |eye: usize| {
                    Quoted(
                        self.eyes.all[eye]
                            .node
                            .map_or("", |node| excerpt(self.tree.nodes[node].name)),
                    )
                };
                let cause = format!(
                    "it is seen through {}, but tested through {}",
                    name(own),
                    name(tested)
                );
                self.out.approximate(self.handles[node], cause);
                return true;
            }
            _ => {}
        }
        false
    }

    fn camera(&mut self, index: usize) -> Result<CameraId> {
        if let Some(camera) = self.cameras[index] {
            return Ok(camera);
        }
        let eye = &self.eyes.all[index];
        let name = eye
            .node
            .map_or("(default camera)", |node| &self.paths[node]);
        Ok(*self.cameras[index].insert(self.out.document.add_camera(name, eye.camera)?))
    }

    fn node(&self, index: usize, view: Option<usize>) -> Node {
        let item = &self.tree.nodes[index];
        let Rect { size, pivot } = item.rect.unwrap_or_default();
        let mut node = Node::new([0.0; 2], size)
            .with_pivot(pivot)
            .with_transform(item.pose.transform());
        node.active = item.active;
        node.graphic = self.is_graphic(index).then(|| {
            let rank = |eye: Option<usize>| eye.map(|eye| self.eyes.all[eye].camera.depth as i32);
            let own = rank(self.eyes.first_for(item.layer));
            Graphic::new()
                .with_raycast_target(self.listeners[index].is_some() && own.is_some())
                .with_depth(own.zip(rank(view)).map_or(0, |(own, canvas)| own - canvas))
                .with_layer(item.layer.trailing_zeros() as u8 % 32)
        });
        node.clip = item.get(Role::Mask).map(|mask| {
            let shape = if mask.integer("_type", 0) == 1 {
                Shape::Ellipse
            } else {
                Shape::Rect
            };
            Clip::new()
                .with_shape(shape)
                .with_invert(mask.flag("_inverted", false))
        });
        node
    }

    fn add_controls(&mut self, index: usize) {
        let (node, document) = (self.handles[index], &mut self.out.document);
        document
            .interactions
            .set_handles(node, self.listeners[index].unwrap_or_default());
        for &(role, component) in &self.tree.nodes[index].components {
            let handle_at = |field| {
                self.tree
                    .node_at(component, field)
                    .map(|other| self.handles[other])
            };
            if matches!(role, Role::Button | Role::Toggle) {
                let mut selectable = controls::selectable(role, component);
                selectable.target = handle_at("_target").filter(|&target| target != node);
                document.interactions.set_selectable(node, selectable);
            } else if let Some(content) = handle_at("_content").filter(|_| role == Role::ScrollView)
            {
                _ = document
                    .scene
                    .edit(content, |content| content.scrolls = true);
            }
        }
    }
}
