//! When the indexes in screen space are built, kept and dropped. Answers never depend on any of it.
//!
//! Work is counted in steps. The grid saves each pointer of a batch a few, and costs those that
//! commits take to build and patch it, and those that look-ups waste on boxes that miss. Savings
//! less costs are a balance. While that is positive, each commit spends on the grid what recent
//! pointers would save, and queries use the BVH until it is up to date. When the balance runs out,
//! the grid is dropped until pointers have earned several times what it lost. If the pointers
//! between two commits would have saved a whole build, a batch builds it at once.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::{Bins, Grid, sync};
use crate::bvh::Tally;
use crate::packed::{Columns, Packed};
use crate::simd::SimdLevel;
use crate::tuning::{
    BIN_PACE, BUILD_PACE, CHANGE_STEPS, DOWN_PAYMENT, FIXED_ITEMS, FREE_CHANGES, MOST_FAILURES,
    PATIENCE, POINTER_STEPS, RECENT, SMALLEST_BATCH,
};

/// An index that queries may build through a shared reference.
#[derive(Default)]
struct Shared<T> {
    ready: OnceLock<Box<T>>,
    /// An index that is out of date, kept to be finished or for its memory. The thread that holds
    /// this lock builds; the others go on with the BVH, and never wait.
    spare: Mutex<Option<Box<T>>>,
    pointers: Tally,
}

impl<T: Default> Shared<T> {
    /// `finish` says whether it has succeeded.
    fn build(&self, finish: impl FnOnce(&mut T) -> bool) {
        if let Ok(mut spare) = self.spare.try_lock()
            && self.ready.get().is_none()
            && finish(spare.get_or_insert_default())
            && let Some(index) = spare.take()
        {
            self.ready.get_or_init(|| index);
        }
    }

    /// Withdraws the index from queries.
    fn spare(&mut self) -> &mut Option<Box<T>> {
        if self.spare.is_poisoned() {
            self.spare = Mutex::default();
        }
        let spare = self.spare.get_mut().expect("it is not poisoned");
        if let Some(ready) = self.ready.take() {
            *spare = Some(ready);
        }
        spare
    }
}

/// The indexes of one committed state, as queries see them.
#[derive(Default)]
pub(crate) struct GridCache {
    grid: Shared<Grid>,
    bins: Shared<Bins>,
    /// Whether a query that may build the grid has asked since the last commit.
    is_wanted: AtomicBool,
    /// The steps by which look-ups since the last commit have cost more than the grid saves.
    pub(crate) losses: Tally,
    /// The last grid did not pay, and pointers have yet to make up for it.
    is_in_debt: bool,
}

impl GridCache {
    /// The grid, if it is up to date and no slower than the BVH.
    #[inline(always)]
    pub(crate) fn grid(&self) -> Option<&Grid> {
        let pays = || {
            self.losses.get() / POINTER_STEPS as usize
                <= self.grid.pointers.get() / PATIENCE as usize
        };
        self.built().filter(|_| pays())
    }

    /// The grid, if it is up to date.
    #[inline(always)]
    pub(crate) fn built(&self) -> Option<&Grid> {
        self.grid.ready.get().map(|grid| &**grid)
    }

    #[inline(always)]
    pub(crate) fn bins(&self) -> Option<&Bins> {
        self.bins.ready.get().map(|bins| &**bins)
    }

    pub(crate) fn build(&self, level: SimdLevel, packed: &Packed<'_>) {
        self.build_grid(level, packed);
        self.build_bins(level, packed, isize::MAX);
    }

    fn build_grid(&self, level: SimdLevel, packed: &Packed<'_>) {
        self.grid
            .build(|grid| grid.sync(level, packed, &mut { isize::MAX }));
    }

    fn build_bins(&self, level: SimdLevel, packed: &Packed<'_>, budget: isize) {
        if Bins::work(packed).is_some() && !self.built().is_some_and(|grid| grid.is_complete) {
            self.bins.build(|bins| bins.build(level, packed, budget));
        }
    }

    /// Counts a batch, and builds an index once batches have cost about what that does.
    #[inline]
    pub(crate) fn note_batch(
        &self,
        level: SimdLevel,
        packed: &Packed<'_>,
        pointers: usize,
        may_build: bool,
    ) {
        if pointers < SMALLEST_BATCH {
            return;
        }
        self.grid.pointers.add(pointers);
        if !may_build {
            return;
        }
        self.is_wanted.store(true, Relaxed);
        let has_paid = savings(self.grid.pointers.get()) >= build_cost(packed.items.len());
        if has_paid && self.built().is_none() && !self.is_in_debt {
            self.build_grid(level, packed);
        }
        if packed.summary.camera_spaces > 0 && self.bins().is_none() {
            self.bins.pointers.add(pointers);
            if Bins::work(packed).is_some_and(|work| savings(self.bins.pointers.get()) >= work) {
                self.build_bins(level, packed, savings(pointers) * BIN_PACE);
            }
        }
    }

    /// Drops both indexes, and keeps their memory.
    pub(crate) fn clear(&mut self) {
        self.grid.spare().iter_mut().for_each(|grid| grid.reset());
        self.grid.pointers.take();
        self.losses.take();
        self.clear_bins();
    }

    fn clear_bins(&mut self) {
        self.bins.spare().iter_mut().for_each(|bins| bins.reset());
        self.bins.pointers.take();
    }
}

/// What a commit has done that the indexes have to follow.
#[derive(Default)]
pub(crate) struct Journal {
    /// The number of items changed, counted whether or not they are listed.
    pub(crate) count: usize,
    /// How many `log` has room for. 0 while there is no grid.
    room: usize,
    /// Items, with `REORDERED` where that applies, and spaces with `SPACE`.
    log: Vec<u32>,
    /// Something under a camera has changed.
    world: bool,
    everything: bool,
}

const REORDERED: u32 = 1 << 31;
const SPACE: u32 = 1 << 30;

impl Journal {
    /// Whether a grid follows the changes.
    #[inline(always)]
    pub(crate) fn is_followed(&self) -> bool {
        self.room > 0
    }

    /// An item's box, shape or flags may have changed.
    #[inline(always)]
    pub(crate) fn moved(&mut self, item: u32) {
        self.count += 1;
        if self.count <= self.room {
            self.log.push(item);
        }
    }

    /// An item's place in the order may have changed too.
    #[inline(always)]
    pub(crate) fn reordered(&mut self, item: u32) {
        self.moved(item | REORDERED);
    }

    /// [`reordered`](Self::reordered) for many items.
    #[inline]
    pub(crate) fn all_reordered(&mut self, items: &[u32]) {
        self.count += items.len();
        if self.count <= self.room {
            self.log.extend(items.iter().map(|item| item | REORDERED));
        }
    }

    /// A space's surface or outer clips may have changed.
    #[inline(always)]
    pub(crate) fn space(&mut self, space: u32) {
        self.moved(space | SPACE);
    }

    #[inline(always)]
    pub(crate) fn world(&mut self) {
        self.world = true;
    }

    pub(crate) fn everything(&mut self) {
        self.world = true;
        self.everything = true;
    }
}

/// The indexes of a scene that can be edited.
#[derive(Default)]
pub(crate) struct Upkeep {
    pub(crate) cache: GridCache,
    pub(crate) changes: Journal,
    /// What the grid has saved, or would have, less what it has cost. It is capped at the cost of
    /// one build.
    balance: isize,
    /// The pointers in a recent frame.
    recent_pointers: usize,
    /// What the grid has cost beyond its savings, since it last saved more than it cost.
    loss: isize,
    /// How many grids in a row have been dropped for what their look-ups wasted.
    failures: u32,
    /// Whether there is a grid, up to date or not, that follows the edits.
    is_live: bool,
}

impl Clone for Upkeep {
    /// A copy of a scene builds its own if it needs them.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Upkeep {
    /// Before a commit's passes.
    #[inline]
    pub(crate) fn start_commit(&mut self, items: usize) {
        self.adopt(items);
        // Past this many changes, starting again costs about the same.
        self.changes.room = usize::from(self.is_live) * (items / 2 + 4 * FIXED_ITEMS);
        self.changes.log.reserve(self.changes.room);
    }

    /// Takes on a grid that a query has built.
    #[inline]
    fn adopt(&mut self, items: usize) {
        if !self.is_live && self.cache.built().is_some() {
            self.is_live = true;
            self.balance = build_cost(items);
        }
    }

    /// After every commit, with edits or without.
    #[inline]
    pub(crate) fn maintain(&mut self, level: SimdLevel, columns: &Columns) {
        let is_behind = self.is_live && self.cache.built().is_none();
        if (self.changes.count != 0)
            | self.changes.world
            | is_behind
            | (self.cache.grid.pointers.get() | self.cache.losses.get() != 0)
        {
            self.follow_changes(level, columns);
        }
    }

    fn follow_changes(&mut self, level: SimdLevel, columns: &Columns) {
        self.adopt(columns.items.len());
        let pointers = self.cache.grid.pointers.take();
        let is_wanted = std::mem::take(self.cache.is_wanted.get_mut());
        let world = std::mem::take(&mut self.changes.world);
        let count = std::mem::take(&mut self.changes.count);
        let everything = std::mem::take(&mut self.changes.everything) || count > self.changes.room;
        if world {
            self.cache.clear_bins();
        }
        let build_cost = build_cost(columns.items.len());
        let estimate = count.min(columns.items.len()) as isize * CHANGE_STEPS;
        let wasted = self.cache.losses.take().min(1 << 26) as isize;
        let gain = savings(pointers);
        let floor = self.balance.min(0);
        self.balance = (self.balance + gain - estimate - wasted).clamp(floor, build_cost);
        self.recent_pointers = pointers.max(self.recent_pointers / RECENT * (RECENT - 1));
        self.cache.is_in_debt = self.balance < 0;
        if !self.is_live {
            self.is_live = is_wanted && self.balance > build_cost / DOWN_PAYMENT;
            if !self.is_live {
                return;
            }
        }
        self.loss = (self.loss + wasted).min(1 << 22);
        if wasted == 0 && self.balance == build_cost && self.cache.built().is_some() {
            (self.loss, self.failures) = (0, 0);
        }
        if count == 0 && !world && self.balance > 0 && self.cache.built().is_some() {
            return;
        }

        let was_ready = self.cache.built().is_some();
        let grid = self.cache.grid.spare().get_or_insert_default();
        if everything || self.balance <= 0 {
            grid.reset();
        }
        grid.knows_cameras &= !world;
        for change in self.changes.log.drain(..) {
            match change {
                REORDERED.. => grid.queue(change - REORDERED, sync::REORDERED),
                SPACE.. => grid.queue_space(change - SPACE),
                _ => grid.queue(change, sync::MOVED),
            }
        }
        if self.balance <= 0 {
            let debt = std::mem::take(&mut self.loss).saturating_mul(PATIENCE << self.failures);
            self.balance = -debt.clamp(build_cost, isize::MAX / 2);
            self.failures = (self.failures + u32::from(wasted > 0)).min(MOST_FAILURES);
            self.cache.is_in_debt = true;
            self.is_live = false;
            return;
        }

        // A grid that is in use may also spend what its edits were expected to cost, up to a point.

        let earned = savings(self.recent_pointers);
        let allowance = match was_ready {
            true => earned + estimate.min(FREE_CHANGES * CHANGE_STEPS),
            false if grid.boxes.len() + sync::BATCH < columns.items.len() => {
                earned.min(earned / BUILD_PACE + estimate)
            }
            false => earned,
        };
        let (mut budget, taken_in) = (allowance, grid.boxes.len());
        let is_done = grid.sync(level, &columns.packed(), &mut budget);
        let overrun = (allowance - budget - estimate).max(0);
        self.loss += overrun;
        if was_ready {
            self.balance -= overrun;
        } else if !is_done && taken_in > 0 && taken_in == grid.boxes.len() {
            // The edits alone have used up the allowance, so the pointers have saved nothing.
            self.balance -= gain + overrun;
        }
        if is_done && let Some(grid) = self.cache.grid.spare().take() {
            self.cache.grid.ready = grid.into();
        }
    }

    #[cfg(feature = "internals")]
    pub(crate) fn check(&self, packed: &Packed<'_>) -> Result<(), String> {
        self.cache.built().map_or(Ok(()), |grid| grid.check(packed))
    }
}

/// The steps that an index saves some pointers. The cap keeps sums within 32 bits.
fn savings(pointers: usize) -> isize {
    pointers.min(1 << 24) as isize * POINTER_STEPS
}

fn build_cost(items: usize) -> isize {
    (items + FIXED_ITEMS) as isize * 2 * CHANGE_STEPS
}
