//! A line of progress for long work.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(300);

/// Writes to standard error if that is a terminal, and wipes its line when dropped.
pub(crate) struct Progress {
    task: &'static str,
    /// `None` without a terminal.
    due: Option<Instant>,
    shown: Option<u32>,
}

impl Progress {
    /// A callback for the share of the work that is done, from 0 to 1.
    pub(crate) fn start(task: &'static str) -> impl FnMut(f32) {
        let mut progress = Self {
            task,
            due: io::stderr()
                .is_terminal()
                .then(|| Instant::now() + PATIENCE),
            shown: None,
        };
        move |share| progress.show(share)
    }

    fn show(&mut self, share: f32) {
        let percent = (share * 100.0) as u32;
        if self.shown != Some(percent) && self.due.is_some_and(|due| Instant::now() >= due) {
            self.shown = Some(percent);
            let _ = write!(io::stderr(), "\r{} {percent:3}%", self.task);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown.is_some() {
            let _ = write!(
                io::stderr(),
                "\r{:1$}\r",
                "",
                self.task.len() + " 100%".len()
            );
        }
    }
}
