//! Large batches on rayon. Each share is answered as it would be alone, so the thread count changes
//! nothing.

use rayon::prelude::*;

use super::Query;
use super::worker::Worker;
use crate::tuning::{SHARES_PER_THREAD, WORTH_SHARING};
use crate::types::Hits;

impl Query {
    /// How many of `len` pointers make one share; `None` if one thread should answer them all.
    pub(super) fn share(&self, len: usize, only_lookups: bool) -> Option<usize> {
        let least = WORTH_SHARING[usize::from(only_lookups)];
        // Asking for the thread count starts the global pool, so that comes last.
        let threads = (self.parallel && len >= least)
            .then(rayon::current_num_threads)
            .filter(|&threads| threads > 1)?;
        Some(
            len.div_ceil(threads * SHARES_PER_THREAD)
                .next_multiple_of(least / 8),
        )
    }
}

/// A worker for each share.
#[derive(Clone, Default)]
pub(super) struct Workers(Vec<Worker>);

impl Workers {
    fn first(&mut self, count: usize) -> &mut [Worker] {
        self.0
            .resize_with(count.max(self.0.len()), Default::default);
        &mut self.0[..count]
    }

    /// `answer` is given the index of its share's first pointer, and that share of `out`.
    pub(super) fn fill<T: Send>(
        &mut self,
        share: usize,
        out: &mut [T],
        answer: impl Fn(&mut Worker, usize, &mut [T]) + Sync,
    ) {
        let shares = self
            .first(out.len().div_ceil(share))
            .par_iter_mut()
            .zip(out.par_chunks_mut(share));
        shares
            .enumerate()
            .for_each(|(nth, (worker, out))| answer(worker, nth * share, out));
    }

    /// `answer` is given the index of its share's first pointer.
    pub(super) fn lists(
        &mut self,
        len: usize,
        share: usize,
        out: &mut Hits,
        answer: impl Fn(&mut Worker, usize, &mut Hits) + Sync,
    ) {
        let workers = self.first(len.div_ceil(share)).par_iter_mut();
        let shares = workers.zip(out.split(len, share)).enumerate();
        shares.for_each(|(nth, (worker, hits))| {
            // The shares' lengths lie side by side, and threads must not write to one cache line.
            let mut own = std::mem::take(hits);
            answer(worker, nth * share, &mut own);
            *hits = own;
        });
    }
}
