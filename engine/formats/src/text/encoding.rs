/// The ways in which editors and shells store Unicode. `encoding_rs` would serve, but for UTF-32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
    Utf32 { big_endian: bool },
}

impl Encoding {
    /// How many bytes [`detect`](Self::detect) looks at.
    pub(super) const SAMPLE: usize = 4;

    /// The encoding and the length of its byte order mark. Without a mark, the zero bytes of a first character in
    /// ASCII give it away.
    pub(super) fn detect(bytes: &[u8]) -> (Self, usize) {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => (Self::Utf8, 3),
            [0xFF, 0xFE, 0, 0, ..] => (Self::Utf32 { big_endian: false }, 4),
            [0, 0, 0xFE, 0xFF, ..] => (Self::Utf32 { big_endian: true }, 4),
            [0xFF, 0xFE, ..] => (Self::Utf16 { big_endian: false }, 2),
            [0xFE, 0xFF, ..] => (Self::Utf16 { big_endian: true }, 2),
            [1..0x80, 0, 0, 0, ..] => (Self::Utf32 { big_endian: false }, 0),
            [0, 0, 0, 1..0x80, ..] => (Self::Utf32 { big_endian: true }, 0),
            [1..0x80, 0, ..] => (Self::Utf16 { big_endian: false }, 0),
            [0, 1..0x80, ..] => (Self::Utf16 { big_endian: true }, 0),
            _ => (Self::Utf8, 0),
        }
    }

    /// Appends the whole characters of `bytes` to `text`, and says how many bytes they took. On a sequence that no
    /// further bytes could mend it stops there and returns `None`.
    pub(super) fn decode(self, bytes: &[u8], text: &mut String) -> Option<usize> {
        match self {
            Self::Utf8 => {
                let whole = str::from_utf8(bytes);
                let valid = whole.unwrap_or_else(|_| {
                    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
                });
                text.push_str(valid);
                whole
                    .err()
                    .is_none_or(|error| error.error_len().is_none())
                    .then_some(valid.len())
            }
            Self::Utf16 { big_endian } => {
                let unit = if big_endian {
                    u16::from_be_bytes
                } else {
                    u16::from_le_bytes
                };
                let mut units = bytes.as_chunks().0;
                if let [complete @ .., last] = units
                    && matches!(unit(*last), 0xD800..0xDC00)
                {
                    units = complete;
                }
                for character in char::decode_utf16(units.iter().copied().map(unit)) {
                    text.push(character.ok()?);
                }
                Some(units.len() * 2)
            }
            Self::Utf32 { big_endian } => {
                let unit = if big_endian {
                    u32::from_be_bytes
                } else {
                    u32::from_le_bytes
                };
                let units = bytes.as_chunks().0;
                for &bytes in units {
                    text.push(char::from_u32(unit(bytes))?);
                }
                Some(units.len() * 4)
            }
        }
    }
}
