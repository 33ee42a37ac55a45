//! Text as people save it: UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and any kind of line end.

mod encoding;
mod lines;

use std::borrow::Cow;

use encoding::Encoding;
pub(crate) use lines::Lines;

use crate::{Error, ErrorKind};

/// ASCII's own stand-in for a character that could not be decoded.
pub(crate) const SUBSTITUTE: char = '\u{1A}';

/// How version control starts a conflict in a file, and what messages call that.
pub(crate) const CONFLICT_MARK: &str = "<<<<<<< ";
pub(crate) const CONFLICT: &str = "an unresolved merge conflict";

/// Decodes a whole file. UTF-8 is borrowed.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (encoding, mark) = Encoding::detect(bytes);
    let bytes = &bytes[mark..];
    if encoding == Encoding::Utf8 {
        return str::from_utf8(bytes).map(Cow::Borrowed).map_err(|_| {
            let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            not_text().at_offset(valid, valid.len())
        });
    }
    let mut text = String::new();
    if encoding.decode(bytes, &mut text) == Some(bytes.len()) {
        Ok(Cow::Owned(text))
    } else {
        Err(not_text().at_offset(&text, text.len()))
    }
}

pub(crate) fn not_text() -> Error {
    Error::new(
        ErrorKind::Syntax,
        "this is not UTF-8 or UTF-16 text; save the file as UTF-8",
    )
}

/// The line and the column in characters, both from 1, of a byte of `text`.
pub(crate) fn line_and_column(text: &str, offset: usize) -> (u64, u64) {
    let before = &text[..text.floor_char_boundary(offset)];
    let bytes = text.as_bytes();
    let ends = memchr::memchr2_iter(b'\n', b'\r', before.as_bytes());
    let ends = ends.filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
    let (line, start) = ends.fold((1, 0), |(line, _), at| (line + 1, at + 1));
    (line, before[start..].chars().count() as u64 + 1)
}
