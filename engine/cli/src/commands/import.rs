//! `hitlane import`

use std::path::PathBuf;

use crate::exit::{Outcome, Status};
use crate::load::ImportArgs;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Unity .unity or .prefab, or a Cocos Creator 3.x .scene or .prefab
    file: PathBuf,
    /// The JSON scene file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    import: ImportArgs,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let imported = args.import.importer().open(&args.file)?;
    let json = imported
        .document
        .to_json()
        .map_err(|error| error.in_file(&args.file))?;
    for warning in &imported.warnings {
        output::report(
            "warning",
            format_args!("{}: {warning}", args.file.display()),
        );
    }
    output::write_file(&args.output, json.as_bytes(), &args.file)?;
    Ok(Status::Done)
}
