//! Reading and writing the properties that can be bound.

use hitlane::{NodeId, Scene};

use crate::{BindingFault, Interactions, Property, Value, ValueType};

impl Property {
    /// The kind of value that it takes.
    pub fn value_type(self) -> ValueType {
        match self {
            Self::Active | Self::Interactable | Self::RaycastTarget => ValueType::Bool,
            Self::Position | Self::Size => ValueType::Pair,
            Self::AlphaThreshold => ValueType::Number,
        }
    }

    /// Its value on a node.
    pub fn get(
        self,
        scene: &Scene,
        interactions: &Interactions,
        node: NodeId,
    ) -> Result<Value, BindingFault> {
        let missing = |part| BindingFault::MissingPart { part };
        Ok(match self {
            Self::Active => Value::Bool(scene.is_active(node)?),
            Self::Interactable => {
                let group = scene.group(node)?.map(|group| group.interactable);
                let own = interactions
                    .selectable(node)
                    .map(|selectable| selectable.interactable);
                Value::Bool(own.or(group).ok_or(missing("selectable or group"))?)
            }
            Self::RaycastTarget => Value::Bool(
                scene
                    .node(node)?
                    .graphic
                    .ok_or(missing("graphic"))?
                    .raycast_target,
            ),
            Self::Position => {
                let [x, y, _] = scene.node(node)?.transform.position();
                Value::Pair([x, y])
            }
            Self::Size => Value::Pair(scene.node(node)?.size),
            Self::AlphaThreshold => {
                let image = scene.node(node)?.graphic.and_then(|graphic| graphic.image);
                Value::Number(image.ok_or(missing("image"))?.threshold)
            }
        })
    }

    /// Sets it on a node, unless it has that value already. Returns whether it made an edit.
    pub fn set(
        self,
        scene: &mut Scene,
        interactions: &mut Interactions,
        node: NodeId,
        value: Value,
    ) -> Result<bool, BindingFault> {
        if self.get(scene, interactions, node)? == value {
            return Ok(false);
        }
        match (self, value) {
            (Self::Active, Value::Bool(active)) => scene.set_active(node, active)?,
            (Self::Interactable, Value::Bool(on)) => match interactions.selectable_mut(node) {
                Some(selectable) => selectable.interactable = on,
                None => scene.edit(node, |node| {
                    node.group = node.group.map(|group| group.with_interactable(on))
                })?,
            },
            (Self::RaycastTarget, Value::Bool(on)) => {
                scene.edit(node, |node| {
                    node.graphic
                        .iter_mut()
                        .for_each(|graphic| graphic.raycast_target = on)
                })?;
            }
            (Self::Position, Value::Pair(position)) => scene.set_position(node, position)?,
            (Self::Size, Value::Pair(size)) => scene.set_size(node, size)?,
            (Self::AlphaThreshold, Value::Number(threshold)) => scene.edit(node, |node| {
                let image = node
                    .graphic
                    .as_mut()
                    .and_then(|graphic| graphic.image.as_mut());
                image
                    .into_iter()
                    .for_each(|image| image.threshold = threshold);
            })?,
            _ => {
                return Err(BindingFault::WrongType {
                    expected: self.value_type(),
                    found: value.value_type(),
                });
            }
        }
        Ok(true)
    }
}
