//! `hitlane verify`

use std::io::Write;
use std::path::PathBuf;

use hitlane_formats::Document;

use crate::exit::{Outcome, Status};
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scene file, JSON or baked
    scene: PathBuf,
}

pub(crate) fn run(args: &Args) -> Outcome {
    // Reading a baked file as a document checks every checksum in it.
    let nodes = Document::open(&args.scene)?.scene.len();
    let plural = if nodes == 1 { "" } else { "s" };
    let mut out = output::stdout();
    writeln!(out, "{}: ok, {nodes} node{plural}", output::safe(&args.scene.to_string_lossy()))?;
    out.flush()?;
    Ok(Status::Done)
}
