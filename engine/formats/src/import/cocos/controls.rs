//! The components that take touches.

use hitlane_ui::{EventKind, Handles, Navigation, PerState, Selectable, Tint, Transition};

use super::objects::Object;
use super::tree::{Role, Tree};
use crate::import::excerpt;

/// What each node listens for, beyond what a button does; `None` if the engine never tests it.
pub(super) fn listeners(tree: &Tree<'_>) -> Vec<Option<Handles>> {
    use EventKind::*;
    let mut listeners = vec![None; tree.nodes.len()];
    let mut listen = |node: usize, events: &[EventKind]| {
        listeners[node] = Some(Handles::of(events).union(listeners[node].unwrap_or_default()));
    };
    for (index, node) in tree.nodes.iter().enumerate() {
        for &(role, component) in &node.components {
            match role {
                // A button brings its own events. The other two only stop a touch.
                Role::Button | Role::InputBlock => listen(index, &[]),
                Role::RichText if component.flag("_handleTouchEvent", true) => listen(index, &[]),
                Role::Toggle | Role::EditBox => listen(index, &[Click]),
                Role::ScrollView => listen(index, &[BeginDrag, Drag, EndDrag, Scroll]),
                Role::Slider => {
                    listen(index, &[Down, Up, Drag]);
                    // The handle's touches count as the slider's.
                    tree.node_at(component, "_handle")
                        .into_iter()
                        .for_each(|handle| listen(handle, &[]));
                }
                _ => {}
            }
        }
    }
    listeners
}

/// A button or toggle, all but its target. Cocos has no navigation, and no selected state.
pub(super) fn selectable(role: Role, saved: Object<'_>) -> Selectable {
    let transition = match saved.integer("_transition", 0) {
        1 => {
            let color = |state| {
                saved
                    .parts(&format!("_{state}Color"), ["r", "g", "b", "a"], [255.0; 4])
                    .map(|part| part as u8)
            };
            Transition::Tint(
                Tint::new()
                    .with_colors(per_state(color))
                    .with_fade(saved.number("_duration", 0.1).max(0.0)),
            )
        }
        2 => {
            let sprite = |state| {
                saved
                    .asset(&format!("_{state}Sprite"))
                    .map(|id| excerpt(id).to_owned())
            };
            Transition::SpriteSwap(Box::new(per_state(sprite)))
        }
        _ => Transition::None,
    };
    Selectable::new()
        .with_button(role == Role::Button)
        .with_interactable(saved.flag("_interactable", true))
        .with_navigation(Navigation::None)
        .with_transition(transition)
}

fn per_state<T>(read: impl Fn(&'static str) -> T) -> PerState<T> {
    let [normal, highlighted, selected, pressed, disabled] =
        ["normal", "hover", "normal", "pressed", "disabled"].map(read);
    PerState {
        normal,
        highlighted,
        selected,
        pressed,
        disabled,
    }
}
