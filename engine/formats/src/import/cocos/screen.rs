//! How the design resolution is fitted to a screen.

use serde_json::Value;

use super::tree::{Role, Tree};
use crate::import::Result;
use crate::import::project::Project;
use crate::json;

const SETTINGS: &str = "settings/v2/packages/project.json";
/// That of a new project.
const DEFAULT_SIZE: [f32; 2] = [1280.0, 720.0];

pub(super) struct Design {
    pub(super) size: [f32; 2],
    /// Whether the width, and whether the height, always fits the screen.
    fits: [bool; 2],
    /// Whether the project's settings were found.
    pub(super) is_known: bool,
}

/// The part of the world that is seen, and where.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// In design units.
    pub(super) visible: [f32; 2],
    /// `[x, y, width, height]` in pixels.
    pub(super) viewport: [f32; 4],
}

impl Design {
    /// The editor leaves out of the settings whatever has its default value. A canvas is saved at the design size, and
    /// so is the root of a prefab that fills its parent.
    pub(super) fn of(project: &Project, tree: &Tree<'_>) -> Result<Self> {
        let mut settings = Value::Null;
        if let Some((path, bytes)) = project.settings(SETTINGS)? {
            settings = json::parse(&bytes).map_err(|error| error.in_file(path))?;
        }
        let fills = |node: &super::tree::Item<'_>| {
            node.get(Role::Widget)
                .is_some_and(super::widget::fills_target)
        };
        let prefab = tree
            .nodes
            .get(1)
            .filter(|&root| tree.has_default_canvas() && fills(root));
        let model = prefab.or_else(|| {
            tree.nodes
                .iter()
                .find(|node| node.get(Role::Canvas).is_some())
        });
        let saved = model
            .and_then(|node| node.rect)
            .map_or(DEFAULT_SIZE, |rect| rect.size.map(f32::round));
        let design = &settings["general"]["designResolution"];
        let side = |axis: usize| {
            design[["width", "height"][axis]]
                .as_f64()
                .map_or(saved[axis], |side| side as f32)
        };
        let fits = |field: &str, default| design[field].as_bool().unwrap_or(default);
        Ok(Self {
            size: [0, 1].map(|axis| side(axis).max(1.0)),
            fits: [fits("fitWidth", true), fits("fitHeight", false)],
            is_known: !settings.is_null(),
        })
    }

    pub(super) fn fit(&self, screen: [f32; 2]) -> Fit {
        let [wide, high] = [0, 1].map(|axis| screen[axis] / self.size[axis]);
        let scale = match self.fits {
            [true, true] => {
                // The whole design is shown, between bars.
                let [width, height] = self.size.map(|side| side * wide.min(high));
                let viewport = [
                    (screen[0] - width) / 2.0,
                    (screen[1] - height) / 2.0,
                    width,
                    height,
                ];
                return Fit {
                    visible: self.size,
                    viewport,
                };
            }
            [true, false] => wide,
            [false, true] => high,
            [false, false] => wide.max(high),
        };
        Fit {
            visible: screen.map(|side| side / scale),
            viewport: [0.0, 0.0, screen[0], screen[1]],
        }
    }

    pub(super) fn assumption(&self) -> String {
        let [width, height] = self.size;
        format!(
            "{SETTINGS} was not found, so the design size is taken as {width}x{height}, fitted by its width"
        )
    }
}
