//! Turns hitlane's hits into interaction: pointer events, selectables, navigation and bindings.

#![forbid(unsafe_code)]

mod data;
mod macros;

pub use data::{
    Binding, Direction, EventKind, Handles, Interactions, Links, Look, Navigation, PerState, Property, Selectable,
    State, Tint, Transition,
};
