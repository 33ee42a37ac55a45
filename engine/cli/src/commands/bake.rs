//! `hitlane bake`

use std::path::PathBuf;

use hitlane_formats::Document;

use crate::exit::{Outcome, Status};
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scene file, JSON or baked
    scene: PathBuf,
    /// The baked file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let bytes = Document::open(&args.scene)?.bake().map_err(|error| error.in_file(&args.scene))?;
    output::write_file(&args.output, &bytes, &args.scene)?;
    Ok(Status::Done)
}
