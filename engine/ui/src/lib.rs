//! Turns hitlane's hits into interaction: pointer events, selectables, navigation and bindings.
//!
//! ```
//! use hitlane::{Graphic, Node, Place, Scene};
//! use hitlane_ui::{Button, EventKind, EventSystem, Input, Interactions, PointerId, Selectable};
//!
//! let mut scene = Scene::new([800.0, 600.0])?;
//! let node = Node::new([20.0, 20.0], [160.0, 40.0]).with_graphic(Graphic::new());
//! let play = scene.add(Place::Root, node)?;
//! let mut ui = EventSystem::new(Interactions::new());
//! ui.interactions_mut().set_selectable(play, Selectable::button());
//!
//! let (pointer, at, button) = (PointerId::Mouse(0), [30.0, 30.0].into(), Button::Left);
//! ui.push(Input::Down { pointer, at, button });
//! ui.push(Input::Up { pointer, at, button });
//!
//! let mut events = Vec::new();
//! scene.commit();
//! ui.frame(&scene, 0.0, &mut events)?;
//! assert!(events.iter().any(|event| (event.kind, event.node) == (EventKind::Activate, play)));
//! # Ok::<(), hitlane::Error>(())
//! ```
//!
//! [`Interactions`] says which nodes are selectable, what they listen for and what they are bound
//! to. An [`EventSystem`] takes a frame of [`Input`] and gives back [`Event`]s as plain values; it
//! calls no handlers, so the host may edit anything while it reads them. A [`Schema`] compiles the
//! bindings to a [`BindingTable`].

#![forbid(unsafe_code)]

mod ancestry;
mod binding;
mod clock;
mod data;
mod dispatch;
mod event;
mod focus;
mod input;
mod macros;
mod mirror;
mod navigation;
mod pointers;
mod selection;
mod settings;
mod states;
mod status;
mod system;
mod vector;

pub use binding::{
    Bindable, BindingError, BindingErrors, BindingFault, BindingTable, Schema, Value, ValueType,
};
pub use data::{
    Binding, Button, Buttons, Direction, Directions, EventKind, Handles, Heading, Headings,
    Interactions, Links, Look, MAX_PLAYERS, Navigation, PerState, Property, Scope, Selectable,
    State, Tint, Transition,
};
pub use event::Event;
pub use input::{Input, PointerId};
pub use pointers::PointerHit;
pub use settings::{Profile, Rules, Settings};
pub use system::EventSystem;

/// Opens the scalar twin to benchmarks and fuzzers. Promises nothing.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    /// Makes navigation score its candidates one at a time.
    pub fn use_scalar_navigation(system: &mut crate::EventSystem, scalar: bool) {
        system.navigator.level = (!scalar).then(fearless_simd::Level::new);
    }
}
