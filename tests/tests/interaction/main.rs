//! Tests of `hitlane-ui`: `cargo test -p hitlane-tests --test interaction`.

mod bindings;
mod conformance;
mod navigation;
mod pointers;
mod properties;
mod rig;
mod scripts;
mod selectables;
