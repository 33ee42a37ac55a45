//! What the tests share. Library tests are in `tests/`, tests of the real command in `commands/`.

#![forbid(unsafe_code)]

pub mod answers;
pub mod choices;
pub mod command;
pub mod events;
pub mod files;
pub mod fuzz;
pub mod oracle;
pub mod sample;
