//! Held directions that repeat.

use crate::Direction;
use crate::dispatch::Dispatch;

/// The direction that is held, and when it next steps.
#[derive(Debug, Default)]
pub(crate) struct Repeat {
    held: Option<Direction>,
    /// The frame of the first step.
    began: u64,
    next: f64,
}

impl Repeat {
    /// Returns the step that a newly held direction takes at once.
    pub(crate) fn hold(
        &mut self,
        dispatch: &Dispatch<'_>,
        direction: Option<Direction>,
    ) -> Option<Direction> {
        if self.held == direction {
            return None;
        }
        *self = Self {
            held: direction,
            began: dispatch.frame,
            next: dispatch.time + dispatch.settings.repeat_delay,
        };
        direction
    }

    /// Returns the step that is due in this frame.
    pub(crate) fn poll(&mut self, dispatch: &Dispatch<'_>) -> Option<Direction> {
        let rate = dispatch.settings.repeat_rate;
        let due = rate > 0.0 && dispatch.frame > self.began && !dispatch.is_before(self.next);
        let direction = self.held.filter(|_| due)?;
        self.next += 1.0 / rate;
        // The beat is kept from frame to frame, but steps that a long frame missed are not made up.
        if !dispatch.is_before(self.next) {
            self.next = dispatch.time + 1.0 / rate;
        }
        Some(direction)
    }
}
