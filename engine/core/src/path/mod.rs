//! Paths and long polygons.
//!
//! A path is a run of `stretch`es, each a line or a `bezier` curve, and those decide every answer.
//! The lines that they flatten to only find the place: `build` makes a `tree` of them.

mod bezier;
mod build;
mod piece;

mod stretch;
mod tip;
mod tree;
mod whole;

pub(crate) use bezier::{Bezier, cross, nearest_on_line};
pub(crate) use build::TreeWriter;
pub(crate) use piece::Piece;

pub(crate) use tip::TipKind;
pub(crate) use tree::{EdgeTree, FAN};
