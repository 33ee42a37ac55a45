//! What holds for every reader of text.

use std::fmt::Debug;
use std::io::Read;

use hitlane_formats::Error;

/// Hands over a few bytes at a time, as a pipe may.
pub(super) struct Trickle<'a>(pub(super) &'a [u8], pub(super) u64);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Read::take(&mut self.0, self.1).read(buffer)
    }
}

/// The text, unless it has characters that would make it look like another encoding, or has line
/// ends other than LF.
pub(super) fn plain(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok();
    text.filter(|text| !text.contains(['\0', '\r', '\u{feff}']))
}

/// Returns what `read` makes of `bytes`, which must not depend on their encoding or line ends.
pub(super) fn read_however_saved<T: Debug + PartialEq>(
    bytes: &[u8],
    read: impl Fn(&[u8]) -> T,
) -> T {
    let whole = read(bytes);
    if let Some(text) = plain(bytes) {
        let marked = format!("\u{feff}{text}");
        let saved_forms: [Vec<u8>; 4] = [
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.replace('\n', "\r\n").into(),
        ];
        for saved in saved_forms {
            assert_eq!(read(&saved), whole, "saved as {saved:?}");
        }
    }
    whole
}

/// The error's message, which must be fit for a terminal.
pub(super) fn message(error: &Error) -> String {
    let message = error.to_string();
    assert!(
        !message.is_empty() && !message.contains(char::is_control),
        "{message:?} is unfit for a terminal"
    );
    message
}
