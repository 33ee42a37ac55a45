//! A node's `bindings`.

use hitlane::NodeId;
use hitlane_ui::{Binding, Interactions, Property};

use crate::Error;
use crate::json::{FromJson, Reader, ToJson, Writer};

const PROPERTIES: &[&str] = &[
    "active",
    "interactable",
    "raycast_target",
    "position",
    "size",
    "alpha_threshold",
];

pub(super) fn read(json: &mut Reader<'_>) -> Result<Vec<(Property, Binding)>, Error> {
    let mut bindings = Vec::new();
    json.object(PROPERTIES, |json, key| {
        bindings.extend(Property::from_name(key).zip(json.optional(Reader::value)?));
        Ok(())
    })?;
    Ok(bindings)
}

pub(super) fn write(out: &mut Writer, node: NodeId, interactions: &Interactions) {
    let bound = |&property: &Property| Some((property, interactions.binding(node, property)?));
    let mut bindings = Property::ALL.iter().filter_map(bound).peekable();
    if bindings.peek().is_some() {
        out.key("bindings").object(|out| {
            bindings.for_each(|(property, binding)| out.field(property.name(), binding))
        });
    }
}

impl FromJson for Binding {
    fn from_json(json: &mut Reader<'_>) -> Result<Self, Error> {
        if json.peek() != Some(b'{') {
            return Ok(Self::new(json.string()?));
        }
        let mut path = None::<String>;
        let mut ids = Vec::new();
        let fields = json.object(&["path", "ids"], |json, key| match key {
            "path" => json.value().map(|value| path = Some(value)),
            _ => json.value().map(|value| ids = value),
        })?;
        Ok(Self::new(fields.require("path", path)?).with_ids(ids))
    }
}

impl ToJson for Binding {
    fn to_json(&self, out: &mut Writer) {
        if self.ids.is_empty() {
            return out.string(&self.path);
        }
        out.object(|out| {
            out.field("path", &self.path);
            out.field("ids", &self.ids[..]);
        });
    }
}
