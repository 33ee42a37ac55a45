//! Works out which record of the last list each new one continues, and which of them need not move.

use std::ops::Range;

use super::Record;
use crate::tuning::SHUFFLED;
use crate::types::NONE;

/// Where a new record comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    New,
    /// This old record, which has changed places with others.
    Moved(u32),
    /// This old record. These indices rise along the new list.
    InOrder(u32),
}

/// An old record's new rect and translation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) old: u32,
    pub(super) position: [f32; 2],
    pub(super) rect: [f32; 4],
}

/// The result of matching two lists, and its scratch space.
#[derive(Clone, Debug, Default)]
pub(super) struct Matching {
    /// The records that differ from those they continue only in where they lie. They are valid.
    pub(super) moves: Vec<Move>,
    /// The other new records that differ from those they continue, or continue none, each with the
    /// old one's index or `NONE`.
    pub(super) changed: Vec<(u32, u32)>,
    /// The new records before and after this stretch pair off in order with the old list's ends.
    pub(super) middle: Range<usize>,
    /// One for each new record.
    pub(super) origins: Vec<Origin>,
    /// The old records that no new one continues.
    pub(super) dropped: Vec<u32>,
    /// So many have changed places that all in between count as moved.
    pub(super) is_shuffled: bool,
    /// An open-addressed hash table: a user value, and the first old record with it that is still
    /// unmatched.
    table: Vec<UserSlot>,
    /// For each old record in the table, the next with the same user value.
    same_user: Vec<u32>,
    /// `chains[n]` ends a chain of n + 1 new records whose old indices rise: its old index, and
    /// its own. Of such chains it is the one that ends lowest.
    chains: Vec<(u32, u32)>,
    /// For each new record, the one before it in its chain.
    links: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct UserSlot {
    user: u64,
    first: u32,
    is_used: bool,
}

impl Matching {
    /// Pairs records off from the front for as long as their user values agree, and returns how
    /// many do.
    pub(super) fn match_head(&mut self, old: &[Record], new: &[Record]) -> usize {
        self.moves.clear();
        self.changed.clear();
        for (index, (old, new)) in (0..).zip(old.iter().zip(new)) {
            if !old.is(new) {
                if old.user != new.user {
                    return index as usize;
                }
                self.note_change(index, new, index, old);
            }
        }
        old.len().min(new.len())
    }

    #[inline(always)]
    fn note_change(&mut self, index: u32, new: &Record, old_index: u32, old: &Record) {
        if new.is_move_of(old) {
            let [.., x, y] = new.transform;
            self.moves.push(Move {
                old: old_index,
                position: [x, y],
                rect: new.rect,
            });
        } else {
            self.changed.push((index, old_index));
        }
    }

    /// Matches all that follows the `head`.
    pub(super) fn match_rest(&mut self, old: &[Record], new: &[Record], head: usize) {
        // Most edits touch one stretch of the list, and the rest pairs off without a search.
        let (mut old_end, mut new_end) = (old.len(), new.len());
        while old_end.min(new_end) > head && old[old_end - 1].user == new[new_end - 1].user {
            old_end -= 1;
            new_end -= 1;
            if !old[old_end].is(&new[new_end]) {
                self.note_change(new_end as u32, &new[new_end], old_end as u32, &old[old_end]);
            }
        }
        self.middle = head..new_end;
        self.index_users(&old[head..old_end]);
        let mut origins = std::mem::take(&mut self.origins);
        origins.clear();
        origins.extend((0..head as u32).map(Origin::InOrder));
        origins.extend(new[head..new_end].iter().map(|record| {
            self.claim(record.user)
                .map_or(Origin::New, |nth| Origin::Moved(head as u32 + nth))
        }));
        // In a loop of its own, the loads of scattered old records overlap.
        let (mut matched, mut descents, mut last) = (0, 0, 0);
        for ((index, record), &origin) in (head as u32..).zip(&new[head..]).zip(&origins[head..]) {
            let Origin::Moved(from) = origin else {
                self.changed.push((index, NONE));
                continue;
            };
            if !old[from as usize].is(record) {
                self.note_change(index, record, from, &old[from as usize]);
            }
            matched += 1;
            descents += usize::from(from < std::mem::replace(&mut last, from));
        }
        origins.extend((old_end as u32..old.len() as u32).map(Origin::InOrder));
        self.origins = origins;

        self.dropped.clear();
        if matched < old_end - head {
            self.list_unmatched(head as u32);
        }
        // The order of removal decides the handles of later nodes, which must not depend on the
        // hash.
        self.dropped
            .sort_unstable_by_key(|&index| (old[index as usize].user, index));
        self.is_shuffled = descents > SHUFFLED && descents > new.len() / SHUFFLED;
        if !self.is_shuffled {
            self.keep_longest_chain(head..new_end);
        }
    }

    fn list_unmatched(&mut self, head: u32) {
        for bucket in self
            .table
            .iter()
            .filter(|bucket| bucket.is_used & (bucket.first != NONE))
        {
            let unmatched = std::iter::successors(Some(bucket.first), |&nth| {
                Some(self.same_user[nth as usize]).filter(|&it| it != NONE)
            });
            self.dropped.extend(unmatched.map(|nth| head + nth));
        }
    }

    fn index_users(&mut self, old: &[Record]) {
        self.table.clear();
        self.table.resize(
            (old.len() * 3 / 2 + 1).next_power_of_two(),
            UserSlot::default(),
        );
        self.same_user.resize(old.len(), NONE);
        for (nth, record) in old.iter().enumerate().rev() {
            let at = self.bucket_of(record.user);
            let bucket = &mut self.table[at];
            self.same_user[nth] = if bucket.is_used { bucket.first } else { NONE };
            *bucket = UserSlot {
                user: record.user,
                first: nth as u32,
                is_used: true,
            };
        }
    }

    /// Fibonacci hashing, with linear probing.
    #[inline]
    fn bucket_of(&self, user: u64) -> usize {
        let hash = (user ^ user >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let mut at = ((hash * self.table.len() as u64) >> 32) as usize;
        while self.table[at].is_used && self.table[at].user != user {
            at = (at + 1) & (self.table.len() - 1);
        }
        at
    }

    /// Records that share a user value pair off in order.
    #[inline]
    fn claim(&mut self, user: u64) -> Option<u32> {
        let at = self.bucket_of(user);
        let bucket = &mut self.table[at];
        let next = *self
            .same_user
            .get(bucket.first as usize)
            .filter(|_| bucket.is_used)?;
        Some(std::mem::replace(&mut bucket.first, next))
    }

    /// Leaves a longest increasing subsequence in place, so that raising one record moves that
    /// record alone. It is found by patience sorting.
    fn keep_longest_chain(&mut self, stretch: Range<usize>) {
        let Self {
            chains,
            links,
            origins,
            ..
        } = self;
        chains.clear();
        links.resize(origins.len(), NONE);
        for new in stretch {
            let Origin::Moved(old) = origins[new] else {
                continue;
            };
            if chains.last().is_none_or(|end| end.0 < old) {
                links[new] = chains.last().map_or(NONE, |end| end.1);
                chains.push((old, new as u32));
            } else {
                let length = chains.partition_point(|end| end.0 < old);
                links[new] = chains[..length].last().map_or(NONE, |end| end.1);
                chains[length] = (old, new as u32);
            }
        }
        let mut new = chains.last().map_or(NONE, |end| end.1) as usize;
        while let Some(&Origin::Moved(old)) = origins.get(new) {
            origins[new] = Origin::InOrder(old);
            new = links[new] as usize;
        }
    }
}
