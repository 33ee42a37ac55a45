//! Telling a caller how far work in several stages has come.

pub(crate) struct Progress<'a> {
    report: &'a mut dyn FnMut(f32),
    /// The share of the whole that is done, and what each further step adds to it.
    done: f64,
    per_step: f64,
}

impl<'a> Progress<'a> {
    pub(crate) fn new(report: &'a mut dyn FnMut(f32)) -> Self {
        Self {
            report,
            done: 0.0,
            per_step: 0.0,
        }
    }

    /// Says that the next `steps` steps are `share` of the work that is left.
    pub(crate) fn expect(&mut self, steps: u64, share: f64) {
        self.per_step = (1.0 - self.done) * share / steps.max(1) as f64;
    }

    pub(crate) fn advance(&mut self, steps: usize) {
        self.done += steps as f64 * self.per_step;
        (self.report)(self.done.min(1.0) as f32);
    }
}
