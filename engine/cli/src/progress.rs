//! A progress bar for long work.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// A callback for the share of the work that is done, from 0 to 1. It draws on standard error if
/// that is a terminal, and wipes its line when dropped.
pub(crate) fn start(task: &'static str) -> impl FnMut(f32) {
    let style = ProgressStyle::with_template("{prefix} {percent:>3}% {bar:30}");
    let bar = ProgressBar::new(STEPS)
        .with_style(style.expect("the template is valid"))
        .with_prefix(task);
    move |share| {
        if bar.elapsed() >= PATIENCE {
            bar.set_position((share * STEPS as f32) as u64);
        }
    }
}
