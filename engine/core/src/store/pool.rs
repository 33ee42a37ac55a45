/// Records that are named by index. A vacated index is reused before the table grows.
#[derive(Clone)]
pub(crate) struct Pool<T> {
    pub(crate) records: Vec<T>,
    /// Has room for every record, so that removing never allocates.
    free: Vec<u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            free: Vec::new(),
        }
    }
}

impl<T> Pool<T> {
    pub(crate) fn insert(&mut self, record: T) -> u32 {
        if let Some(index) = self.free.pop() {
            self[index] = record;
            return index;
        }
        self.records.push(record);
        self.free.reserve(self.records.len());
        self.records.len() as u32 - 1
    }

    /// The record stays where it is until the index is reused.
    pub(crate) fn remove(&mut self, index: u32) -> &mut T {
        self.free.push(index);
        &mut self[index]
    }

    #[cfg(feature = "internals")]
    pub(crate) fn len(&self) -> usize {
        self.records.len() - self.free.len()
    }
}

impl<T> std::ops::Index<u32> for Pool<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.records[index as usize]
    }
}

impl<T> std::ops::IndexMut<u32> for Pool<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.records[index as usize]
    }
}

/// The entry at `index`, after growing the table with `fill` to reach it.
#[inline]
pub(crate) fn entry<T>(table: &mut Vec<T>, index: u32, fill: impl FnMut() -> T) -> &mut T {
    if table.len() <= index as usize {
        table.resize_with(index as usize + 1, fill);
    }
    &mut table[index as usize]
}
