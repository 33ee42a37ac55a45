//! What each fuzz target does with an input. They live here so that ordinary tests can replay
//! inputs that once failed.

mod files;
mod pointers;
mod projects;
mod replay;
mod scenes;
mod text;

use arbitrary::{Arbitrary, Unstructured};

use crate::choices::Choices;
pub use files::{baked, imported, scene_json};
pub use pointers::pointer_file;
pub use projects::{baseline, source_code};
pub use replay::replay;
pub use scenes::{areas, draw_list, edits, geometry, ordering, snapshots};

/// The input of a target that generates what it tests.
#[derive(Clone, Debug)]
pub struct Case {
    /// How much to generate, from 0 to 255.
    size: usize,
    choices: Choices,
}

impl Case {
    /// The case that a fuzzer's input stands for.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::arbitrary_take_rest(Unstructured::new(bytes)).expect("any bytes are a case")
    }
}

impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let size = u8::arbitrary(input)?.into();
        Ok(Self {
            size,
            choices: Choices::from_bytes(input.bytes(input.len())?),
        })
    }
}

/// Any bytes as input and edits for the event system, which must keep its events in pairs.
pub fn events(bytes: &[u8]) {
    crate::events::check(bytes.as_chunks().0);
}
