//! `hitlane verify`

use std::io::Write;

use crate::exit::{Outcome, Status};
use crate::load::SceneArgs;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    scene: SceneArgs,
}

pub(crate) fn run(args: &Args) -> Outcome {
    // Reading a baked file as a document checks every checksum in it.
    let nodes = output::counted(args.scene.read()?.scene.len(), "node");
    let mut out = output::stdout();
    writeln!(out, "{}: ok, {nodes}", output::safe(&args.scene.path.to_string_lossy()))?;
    out.flush()?;
    Ok(Status::Done)
}
