//! Tests of the real `hitlane` binary, a module for each command:
//! `cargo test -p hitlane-cli --test commands`.

mod adoption;
mod bake;
mod general;
mod hit;
mod hit_kinds;
mod import;
mod manual;
mod released;
mod replay;
mod state;
mod tools;

use std::process::Command;

use hitlane_tests::command::Run;

const HITLANE: &str = env!("CARGO_BIN_EXE_hitlane");

fn hitlane(args: &[&str]) -> Run {
    hitlane_with_input(args, "")
}

fn hitlane_with_input(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::of(Command::new(HITLANE).args(args), input.as_ref())
}
