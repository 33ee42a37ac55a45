//! The C interface of the hitlane hit-test engine. `include/hitlane.h` is made from these files,
//! and opens with the rules that every function follows. Run `generate.sh` after a change.
//!
//! Single objects arrive as `Option<&T>`, which has the layout of a pointer that may be null. Only
//! arrays, strings and callbacks need `unsafe`, and [`boundary`] holds the code that reads and
//! writes them. cbindgen puts `Hitlane` before each type's name.

#![allow(
    unsafe_code,
    reason = "exporting a symbol is unsafe, and so is trusting a C caller's pointers"
)]
#![allow(unreachable_pub, reason = "cbindgen exports what is `pub`")]

mod abi;
mod area;
mod binding;
mod blocker;
mod boundary;
mod bulk;
mod camera;
mod canvas;
mod edit;
mod explain;
mod feed;
mod fields;
mod files;
mod filter;
mod graphic;
mod host;
/// cbindgen:ignore
#[cfg(all(feature = "javascript", target_family = "wasm"))]
mod javascript;
mod look;
mod node;
mod path;
mod pick;
mod query;
mod scene;
mod snapshot;
mod status;
mod texture;
mod transform;
mod ui;
mod view;
