//! The names that things are written under, whether or not the host gave them any.

use std::collections::HashMap;
use std::fmt::Write;

use hitlane::{BlockerId, CameraId, NodeId, TextureId};

use crate::{Document, Handle, Names};

pub(super) struct Naming<'a> {
    pub(super) nodes: Written<'a, NodeId>,
    pub(super) cameras: Written<'a, CameraId>,
    pub(super) textures: Written<'a, TextureId>,
    pub(super) blockers: Written<'a, BlockerId>,
}

impl<'a> Naming<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        let scene = &document.scene;
        Self {
            nodes: Written::new(&document.ids, scene.nodes()),
            cameras: Written::new(&document.camera_names, scene.cameras().map(|(id, _)| id)),
            textures: Written::new(&document.texture_names, scene.textures().map(|(id, _)| id)),
            blockers: Written::new(&document.blocker_names, scene.blockers().map(|(id, _)| id)),
        }
    }
}

/// The given names of one kind of thing, and default ones for the rest.
pub(super) struct Written<'a, H> {
    given: &'a Names<H>,
    defaults: HashMap<H, String>,
}

impl<'a, H: Handle> Written<'a, H> {
    fn new(given: &'a Names<H>, in_file_order: impl Iterator<Item = H>) -> Self {
        let unnamed = in_file_order
            .enumerate()
            .filter(|&(_, handle)| given.name(handle).is_none());
        let with_default = |(position, handle)| {
            let mut name = String::new();
            default_name(&mut name, position);
            // Something that was read with this default name may have moved since.
            while given.find(&name).is_some() {
                name.push('+');
            }
            (handle, name)
        };
        Self {
            given,
            defaults: unnamed.map(with_default).collect(),
        }
    }

    /// `None` for something that had no name and is gone.
    pub(super) fn get(&self, handle: H) -> Option<&str> {
        self.given
            .name(handle)
            .or_else(|| self.defaults.get(&handle).map(String::as_str))
    }

    /// The name of something that is in the scene.
    pub(super) fn of(&self, handle: H) -> &str {
        self.get(handle).unwrap_or_default()
    }
}

/// Fills `buffer` with the name of what has none: its position in the file, from 0.
pub(super) fn default_name(buffer: &mut String, position: usize) -> &str {
    buffer.clear();
    write!(buffer, "#{position}").expect("a string takes any text");
    buffer
}
