//! Large batches on rayon. Each share is answered as it would be alone, so the thread count changes
//! nothing.

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use super::Query;
use super::worker::Worker;
use crate::types::Hits;

impl Query {
    /// Answers a batch that has one answer for each pointer. `answer` is given the index of a
    /// share's first pointer, and that share of `out`.
    #[inline(always)]
    pub(super) fn fill<T: Send>(
        &mut self,
        out: &mut [T],
        #[cfg_attr(not(feature = "rayon"), expect(unused_variables))] only_lookups: bool,
        answer: impl Fn(&mut Worker, usize, &mut [T]) + Sync,
    ) {
        #[cfg(feature = "rayon")]
        if let Some((share, workers)) = self.share(out.len(), only_lookups) {
            let shares = workers
                .par_iter_mut()
                .zip(out.par_chunks_mut(share))
                .enumerate();
            return shares.for_each(|(nth, (worker, out))| answer(worker, nth * share, out));
        }
        answer(&mut self.worker, 0, out);
    }

    /// Answers a batch of `len` that has a list for each pointer. `answer` is given the index of a
    /// share's first pointer, and the most that it has.
    #[inline(always)]
    pub(super) fn fill_lists(
        &mut self,
        len: usize,
        out: &mut Hits,
        answer: impl Fn(&mut Worker, usize, usize, &mut Hits) + Sync,
    ) {
        out.clear();
        #[cfg(feature = "rayon")]
        if let Some((share, workers)) = self.share(len, false) {
            let shares = workers
                .par_iter_mut()
                .zip(out.split(len, share))
                .enumerate();
            return shares.for_each(|(nth, (worker, hits))| {
                // The shares' lengths lie side by side, and threads must not write to one cache
                // line.
                let mut own = std::mem::take(hits);
                answer(worker, nth * share, share, &mut own);
                *hits = own;
            });
        }
        answer(&mut self.worker, 0, len, out);
    }

    /// How many of `len` pointers make one share, and a worker for each; `None` if one thread
    /// should answer them all.
    #[cfg(feature = "rayon")]
    fn share(&mut self, len: usize, only_lookups: bool) -> Option<(usize, &mut [Worker])> {
        use crate::tuning::{SHARES_PER_THREAD, WORTH_SHARING};
        let least = WORTH_SHARING[usize::from(only_lookups)];
        // Asking for the thread count starts the global pool, so that comes last.
        let threads = (self.parallel && len >= least)
            .then(rayon::current_num_threads)
            .filter(|&threads| threads > 1)?;
        let share = len
            .div_ceil(threads * SHARES_PER_THREAD)
            .next_multiple_of(least / 8);
        let count = len.div_ceil(share);
        self.workers
            .resize_with(count.max(self.workers.len()), Default::default);
        Some((share, &mut self.workers[..count]))
    }
}
