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

/// Reads another program's JSON file whole, with the same errors as a [`Reader`] gives.
#[cfg(feature = "import")]
pub(crate) fn parse<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, crate::Error> {
    parse_text(&crate::text::decode(bytes)?)
}

/// Reads text that is one value, through its derived form.
pub(crate) fn parse_text<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, crate::Error> {
    let mut json = Reader::new(text);
    let value = json.deserialize()?;
    json.end().map(|()| value)
}
