//! `hitlane licenses`

use std::io::Write;

use crate::exit::{Outcome, Status};
use crate::output;

/// An installed command has no files beside it, so it carries the font's licence itself.
pub(crate) fn run() -> Outcome {
    let mut out = output::stdout();
    writeln!(
        out,
        "hitlane is licensed under {}.\n",
        env!("CARGO_PKG_LICENSE")
    )?;
    out.write_all(hitlane_tools::FONT_LICENSE.as_bytes())?;
    out.flush()?;
    Ok(Status::Done)
}
