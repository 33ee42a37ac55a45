/// The highest generation of the slots that a table has dropped. New slots start above it, so the
/// handles of the dropped ones stay stale.
#[derive(Clone, Copy, Default)]
pub(super) struct GenerationFloor(u32);

impl GenerationFloor {
    /// The generation of a vacant slot that is new to the table.
    #[inline]
    pub(super) fn get(self) -> u32 {
        self.0
    }

    /// Says whether a vacant slot may be dropped, and rises to it if so. One that has used up half
    /// its generations stays, or every new slot would be as short of them.
    pub(super) fn absorbs(&mut self, generation: u32) -> bool {
        let may_drop = (1..u32::MAX / 2).contains(&generation);
        if may_drop {
            self.0 = self.0.max(generation);
        }
        may_drop
    }
}
