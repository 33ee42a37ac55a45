//! A cursor over JSON text, and a writer of it.
//!
//! serde_json checks the grammar and handles strings. Its typed interface is not used for the structure, because it
//! recurses, and nodes nest deeper than a small stack allows.

mod fields;
mod reader;
mod value;
mod writer;

pub(crate) use fields::Fields;
pub(crate) use reader::Reader;
pub(crate) use value::{FromJson, ToJson};
pub(crate) use writer::Writer;

/// The names that files give the variants of an enum.
pub(crate) type Choices<T> = &'static [(&'static str, T)];
