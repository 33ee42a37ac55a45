//! Works out which record of the last list each new one continues, and which of them need not move.

use super::Record;

/// Where a new record comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    New,
    /// This old record, which has changed places with others.
    Moved(usize),
    /// This old record. These indices rise along the new list.
    InOrder(usize),
}

/// The result of [`Matching::compute`] and its scratch space.
#[derive(Clone, Debug, Default)]
pub(super) struct Matching {
    /// One for each new record.
    pub(super) origins: Vec<Origin>,
    /// The old records that no new one continues.
    pub(super) dropped: Vec<usize>,
    old_keys: Vec<(u64, usize)>,
    new_keys: Vec<(u64, usize)>,
    chains: Vec<Link>,
    links: Vec<Link>,
}

/// A matched record, and the link before it in a chain of rising old indices.
#[derive(Clone, Copy, Debug)]
struct Link {
    old: usize,
    new: usize,
    before: Option<usize>,
    index: usize,
}

impl Matching {
    pub(super) fn compute(&mut self, old: &[Record], new: &[Record]) {
        // Most edits touch one stretch of the list, and the rest pairs off without a sort.
        let same = |(a, b): &(&Record, &Record)| a.user == b.user;
        let head = old.iter().zip(new).take_while(same).count();
        let tail = old[head..]
            .iter()
            .rev()
            .zip(new[head..].iter().rev())
            .take_while(same)
            .count();
        let (old_end, new_end) = (old.len() - tail, new.len() - tail);

        self.origins.clear();
        self.origins.extend((0..head).map(Origin::InOrder));
        self.origins.resize(new_end, Origin::New);
        self.origins
            .extend((old_end..old.len()).map(Origin::InOrder));

        for (keys, records) in [
            (&mut self.old_keys, &old[head..old_end]),
            (&mut self.new_keys, &new[head..new_end]),
        ] {
            keys.clear();
            keys.extend(records.iter().map(|record| record.user).zip(head..));
            keys.sort_unstable();
        }
        self.pair_keys();
        self.keep_longest_chain(head..new_end);
    }

    /// Merges the sorted keys. Records that share a user value pair off in order.
    fn pair_keys(&mut self) {
        self.dropped.clear();
        let mut new_keys = self.new_keys.iter().peekable();
        for &(user, old) in &self.old_keys {
            while new_keys.next_if(|key| key.0 < user).is_some() {}
            match new_keys.next_if(|key| key.0 == user) {
                Some(&(_, new)) => self.origins[new] = Origin::Moved(old),
                None => self.dropped.push(old),
            }
        }
    }

    /// Leaves a longest increasing subsequence in place, so that raising one record moves that record alone.
    fn keep_longest_chain(&mut self, stretch: std::ops::Range<usize>) {
        // `chains[n]` ends the chain of n + 1 links that has the lowest last old index so far.
        self.chains.clear();
        self.links.clear();
        for new in stretch {
            let Origin::Moved(old) = self.origins[new] else {
                continue;
            };
            let length = self.chains.partition_point(|end| end.old < old);
            let before = self.chains[..length].last().map(|end| end.index);
            let link = Link {
                old,
                new,
                before,
                index: self.links.len(),
            };
            self.links.push(link);
            match self.chains.get_mut(length) {
                Some(end) => *end = link,
                None => self.chains.push(link),
            }
        }
        for link in std::iter::successors(self.chains.last(), |link| {
            link.before.map(|index| &self.links[index])
        }) {
            self.origins[link.new] = Origin::InOrder(link.old);
        }
    }
}
