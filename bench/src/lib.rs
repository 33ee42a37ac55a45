//! Seeded scenes and pointers for benchmarks.

#![forbid(unsafe_code)]

mod random;
pub mod scenes;

pub use random::Random;
