//! Loading several files together, as one screen.

use std::collections::HashMap;

use hitlane::{BlockerId, CameraId, NodeId, Ordering, TextureId};
use hitlane_ui::Navigation;

use crate::{Document, Error, ErrorKind};

/// The handle in this document of each thing that has been copied from the other.
#[derive(Default)]
struct Copies {
    cameras: HashMap<CameraId, CameraId>,
    textures: HashMap<TextureId, TextureId>,
    blockers: Vec<BlockerId>,
    nodes: HashMap<NodeId, NodeId>,
}

impl Document {
    /// Adds all of `other` after this document's roots, as when a game loads a second scene or
    /// opens a popup.
    ///
    /// Its ids and names get `prefix` before them. This document's screen and ordering hold for
    /// both. After an error, none of `other` has been added.
    pub fn append(&mut self, other: &Self, prefix: &str) -> Result<(), Error> {
        if other.scene.y_axis() != self.scene.y_axis() {
            return Err(Error::new(
                ErrorKind::Invalid,
                "its y axis points the other way, so the two cannot share a screen",
            ));
        }
        let mut copies = Copies::default();
        if let Err(error) = self.copy_scene(other, prefix, &mut copies) {
            self.remove_copies(copies);
            return Err(error);
        }
        self.texture_files.extend_from_slice(&other.texture_files);
        self.append_node_data(other, &copies.nodes);
        Ok(())
    }

    fn copy_scene(&mut self, other: &Self, prefix: &str, copies: &mut Copies) -> Result<(), Error> {
        let Copies {
            cameras,
            textures,
            blockers,
            nodes,
        } = copies;
        let name = |own: Option<&str>, index: usize| match own {
            Some(own) => format!("{prefix}{own}"),
            None => format!("{prefix}#{index}"),
        };

        for (id, &camera) in other.scene.cameras() {
            cameras.insert(
                id,
                self.add_camera(&name(other.camera_names.name(id), id.index()), camera)?,
            );
        }
        for (id, texture) in other.scene.textures() {
            textures.insert(
                id,
                self.add_texture(
                    &name(other.texture_names.name(id), id.index()),
                    texture.clone(),
                )?,
            );
        }
        for (id, blocker) in other.scene.blockers() {
            let name = name(other.blocker_names.name(id), id.index());
            blockers.push(self.add_blocker(&name, blocker.clone())?);
        }

        let depth = self.depth_for_appended();
        for id in other.scene.nodes() {
            let mut node = other.scene.node(id)?;
            if let Some(canvas) = &mut node.canvas {
                canvas.map_cameras(|camera| cameras.get(&camera).copied().unwrap_or(camera));
            }
            if let Some(graphic) = &mut node.graphic {
                graphic.depth = graphic.depth.saturating_add(depth);
                if let Some(image) = &mut graphic.image {
                    image.texture = textures
                        .get(&image.texture)
                        .copied()
                        .unwrap_or(image.texture);
                }
            }
            let parent = other.scene.parent(id)?.map(|parent| nodes[&parent]);
            nodes.insert(
                id,
                self.add(parent, &name(other.ids.name(id), id.index()), node)?,
            );
        }
        let mut displays = self.scene.displays().to_vec();
        displays.extend(other.scene.displays().iter().skip(displays.len()));
        Ok(self.scene.set_displays(&displays)?)
    }

    fn remove_copies(&mut self, copies: Copies) {
        // A node may have gone with its parent. Once all have, nothing uses the resources.
        for node in copies.nodes.into_values() {
            _ = self.scene.remove(node);
            self.ids.remove(node);
        }
        for camera in copies.cameras.into_values() {
            _ = self.scene.remove_camera(camera);
            self.camera_names.remove(camera);
        }
        for texture in copies.textures.into_values() {
            _ = self.scene.remove_texture(texture);
            self.texture_names.remove(texture);
        }
        for blocker in copies.blockers {
            _ = self.scene.remove_blocker(blocker);
            self.blocker_names.remove(blocker);
        }
    }

    /// The Cocos importer orders roots by their graphics' depths, so later roots need higher ones.
    fn depth_for_appended(&self) -> i32 {
        if self.editor.is_empty() || self.scene.ordering() != Ordering::Depth {
            return 0;
        }
        let depths = self
            .scene
            .nodes()
            .filter_map(|node| Some(self.scene.node(node).ok()?.graphic?.depth));
        depths.max().map_or(0, |depth| depth.saturating_add(1))
    }

    /// Copies what `other` keeps beside its scene. `nodes` maps its handles to this document's.
    fn append_node_data(&mut self, other: &Self, nodes: &HashMap<NodeId, NodeId>) {
        let mapped = |node: NodeId| nodes.get(&node).copied();
        self.selected = self.selected.or(other.selected.and_then(mapped));
        for (&old, &new) in nodes {
            self.interactions
                .set_handles(new, other.interactions.handles(old));
            self.interactions
                .set_drag_threshold(new, other.interactions.drag_threshold(old));
            self.interactions
                .set_declines(new, other.interactions.declines(old));
            self.interactions
                .set_scope(new, other.interactions.scope(old));
            self.interactions
                .set_remembers(new, other.interactions.remembers(old));
            self.interactions
                .set_drag_buttons(new, other.interactions.drag_buttons(old));
            if let Some(mut selectable) = other.interactions.selectable(old).cloned() {
                selectable.target = selectable.target.and_then(mapped);
                if let Navigation::Explicit(links) = &mut selectable.navigation {
                    for link in [
                        &mut links.up,
                        &mut links.down,
                        &mut links.left,
                        &mut links.right,
                    ] {
                        *link = link.and_then(mapped);
                    }
                }
                self.interactions.set_selectable(new, selectable);
            }
            self.notes
                .extend(other.notes.get(&old).map(|notes| (new, notes.clone())));
            self.editor
                .extend(other.editor.get(&old).map(|facts| (new, facts.clone())));
        }
        for (node, property, binding) in other.interactions.bindings() {
            if let Some(node) = mapped(node) {
                self.interactions.bind(node, property, binding.clone());
            }
        }
        for (&(node, direction), id) in &other.missing_links {
            self.missing_links
                .extend(mapped(node).map(|node| ((node, direction), id.clone())));
        }
    }
}
