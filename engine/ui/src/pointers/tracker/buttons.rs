//! Sets of buttons.

use crate::Button;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Buttons: u8 {
        const LEFT = 1 << Button::Left as u8;
        const RIGHT = 1 << Button::Right as u8;
        const MIDDLE = 1 << Button::Middle as u8;
    }
}

impl Buttons {
    /// The set of one button, given by its index in [`Button::ALL`].
    #[inline]
    pub(super) fn only(button: usize) -> Self {
        Self::from_bits_retain(1 << button)
    }

    #[inline]
    pub(super) fn indices(self) -> impl Iterator<Item = usize> {
        let mut rest = self.bits();
        std::iter::from_fn(move || {
            let button = (rest != 0).then(|| rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            button
        })
    }
}
