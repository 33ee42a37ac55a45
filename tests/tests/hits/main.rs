//! Hit answers that are known from outside the engine.

mod cases;
mod conformance;
mod limits;
