//! The ways that a drag or a scroll can go.

use crate::macros::{enum_set, named_enum};

named_enum! {
    /// The axis and sign of the larger component of a drag or a scroll. A tie counts as y.
    Heading {
        /// Toward +x.
        PlusX = "+x",
        /// Toward -x.
        MinusX = "-x",
        /// Toward +y.
        PlusY = "+y",
        /// Toward -y.
        MinusY = "-y",
    }
}

enum_set! {
    /// The headings that a node declines. An array of [`Heading`] converts to one.
    Headings of Heading
}
