//! What each input of a script does.

use hitlane::{NodeId, Pointer};
use hitlane_ui::{Button, Direction, Input, PointerId, Property, Settings, Value, ValueType};

use super::Stage;
use super::members::Members;
use crate::error::{Quoted, nearest};
use crate::json::Reader;
use crate::{Error, ErrorKind};

#[rustfmt::skip]
const INPUTS: [&str; 19] = [
    "move", "down", "up", "scroll", "leave", "pointer_cancel", "capture", "over_ui",
    "navigate", "hold", "submit", "cancel", "select",
    "set", "remove", "data", "settings", "wait", "together",
];

impl Stage {
    pub(super) fn take_line(&mut self, line: &mut Members<'_>) -> Result<(), Error> {
        let name = input_name(line)?;
        if name != "together" {
            return self.take(name, line);
        }
        line.required_with("inputs", |json| {
            json.array(|json| {
                let mut inner = Members::read(json)?;
                self.take(input_name(&mut inner)?, &mut inner)?;
                inner.finish()
            })
        })
    }

    /// Makes an input's edit, or queues it for the frame.
    fn take(&mut self, name: &str, line: &mut Members<'_>) -> Result<(), Error> {
        let node = |json: &mut Reader<'_>| self.node(json);
        let node_or_none = |json: &mut Reader<'_>| json.optional(node);
        let input = match name {
            "move" => Input::Move {
                pointer: pointer(line)?,
                at: place(line)?,
            },
            "down" => Input::Down {
                pointer: pointer(line)?,
                at: place(line)?,
                button: button(line)?,
            },
            "up" => Input::Up {
                pointer: pointer(line)?,
                at: place(line)?,
                button: button(line)?,
            },
            "scroll" => Input::Scroll {
                pointer: pointer(line)?,
                at: place(line)?,
                delta: line.required("delta")?,
            },
            "leave" => Input::Leave {
                pointer: pointer(line)?,
            },
            "pointer_cancel" => Input::PointerCancel {
                pointer: pointer(line)?,
            },
            "capture" => Input::Capture {
                pointer: pointer(line)?,
                node: line.required_with("node", node_or_none)?,
            },
            "over_ui" => return pointer(line).map(|pointer| self.asked.push(pointer)),
            "navigate" => Input::Navigate(line.required_with("direction", direction)?),
            "hold" => {
                Input::Hold(line.required_with("direction", |json| json.optional(direction))?)
            }
            "submit" => Input::Submit,
            "cancel" => Input::Cancel,
            "select" => Input::Select(line.required_with("node", node_or_none)?),
            "set" => {
                return line
                    .required_with("node", node)
                    .and_then(|node| self.set(node, line));
            }
            "remove" => {
                return line
                    .required_with("node", node)
                    .and_then(|node| Ok(self.document.scene.remove(node)?));
            }
            "data" => return self.set_data(line),
            "settings" => return set_settings(line, &mut self.system.settings),
            "wait" => return Ok(()),
            _ => {
                return Err(Error::new(
                    ErrorKind::Invalid,
                    format!("{name:?} cannot be nested"),
                ));
            }
        };
        self.system.push(input);
        Ok(())
    }

    fn node(&self, json: &mut Reader<'_>) -> Result<NodeId, Error> {
        let id = json.string()?;
        let node = Some(self.document.ids.require(&id)?)
            .filter(|&node| self.document.scene.contains(node));
        node.ok_or_else(|| {
            Error::new(
                ErrorKind::Missing,
                format!("{} has been removed", Quoted(&id)),
            )
        })
    }

    fn set(&mut self, node: NodeId, line: &mut Members<'_>) -> Result<(), Error> {
        let mut any = false;
        for &property in Property::ALL {
            any |= line
                .optional_with(property.name(), |json| {
                    self.set_property(node, property, json)
                })?
                .is_some();
        }
        if any {
            return Ok(());
        }
        line.finish()?;
        let names: Vec<_> = Property::ALL
            .iter()
            .map(|property| property.name())
            .collect();
        Err(Error::new(
            ErrorKind::Missing,
            format!("\"set\" needs one of {}", names.join(", ")),
        ))
    }

    fn set_property(
        &mut self,
        node: NodeId,
        property: Property,
        json: &mut Reader<'_>,
    ) -> Result<(), Error> {
        let scene = &mut self.document.scene;
        if property == Property::Position {
            // As in a scene file, it may have a z.
            let mut position = scene.node(node)?.transform.position();
            json.array_into(&mut position, &[2, 3])?;
            return Ok(scene.edit(node, |node| *node.transform.position_mut() = position)?);
        }
        match property.set(
            scene,
            self.system.interactions_mut(),
            node,
            value(json, property.value_type())?,
        ) {
            Ok(_) => Ok(()),
            Err(fault) => {
                let id = self.document.ids.name(node).unwrap_or_default();
                Err(Error::new(ErrorKind::Invalid, fault.to_string()).about("node", id))
            }
        }
    }

    fn set_data(&mut self, line: &mut Members<'_>) -> Result<(), Error> {
        let (index, value_type) = line.required_with("path", |json| {
            let path = json.string()?;
            self.paths.get(&*path).copied().ok_or_else(|| {
                let nearest = nearest(&path, self.paths.keys().map(String::as_str));
                let hint = nearest
                    .map(|path| format!("; the nearest is {}", Quoted(path)))
                    .unwrap_or_default();
                Error::new(
                    ErrorKind::Missing,
                    format!("nothing is bound to {}{hint}", Quoted(&path)),
                )
            })
        })?;
        self.data[index] = line.required_with("value", |json| {
            json.optional(|json| value(json, value_type))
        })?;
        Ok(())
    }
}

fn input_name(line: &mut Members<'_>) -> Result<&'static str, Error> {
    line.required_with("input", |json| {
        json.choice_among(INPUTS.into_iter().zip(INPUTS))
    })
}

fn pointer(line: &mut Members<'_>) -> Result<PointerId, Error> {
    let number = line.optional("pointer")?.unwrap_or(0);
    Ok(if line.optional("touch")? == Some(true) {
        PointerId::Finger(number)
    } else {
        PointerId::Mouse(number)
    })
}

fn place(line: &mut Members<'_>) -> Result<Pointer, Error> {
    Ok(Pointer::new(line.required("at")?).with_display(line.optional("display")?.unwrap_or(0)))
}

fn button(line: &mut Members<'_>) -> Result<Button, Error> {
    let buttons = Button::ALL.iter().map(|&button| (button.name(), button));
    Ok(line
        .optional_with("button", |json| json.choice_among(buttons))?
        .unwrap_or_default())
}

fn direction(json: &mut Reader<'_>) -> Result<Direction, Error> {
    json.choice_among(
        Direction::ALL
            .iter()
            .map(|&direction| (direction.name(), direction)),
    )
}

fn value(json: &mut Reader<'_>, value_type: ValueType) -> Result<Value, Error> {
    match value_type {
        ValueType::Bool => json.value().map(Value::Bool),
        ValueType::Number => json.value().map(Value::Number),
        _ => json.value().map(Value::Pair),
    }
}

/// A time, a distance or an angle.
pub(super) fn amount(json: &mut Reader<'_>) -> Result<f64, Error> {
    json.word("a number that is 0 or more", |word| {
        word.parse().ok().filter(|it| (0.0..=f64::MAX).contains(it))
    })
}

fn set_settings(line: &mut Members<'_>, settings: &mut Settings) -> Result<(), Error> {
    let mut update = |name, old| {
        line.optional_with(name, amount)
            .map(|new| new.unwrap_or(old))
    };
    settings.drag_threshold = update("drag_threshold", settings.drag_threshold.into())? as f32;
    settings.double_click_time = update("double_click_time", settings.double_click_time)?;
    settings.repeat_delay = update("repeat_delay", settings.repeat_delay)?;
    settings.repeat_rate = update("repeat_rate", settings.repeat_rate)?;
    if let Some(cone) = line.optional_with("cone", |json| json.optional(amount))? {
        settings.cone = cone.map(|degrees| degrees as f32);
    }
    settings.reachable_only = line
        .optional("reachable_only")?
        .unwrap_or(settings.reachable_only);
    Ok(())
}
