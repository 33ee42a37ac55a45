use std::io::{self, Read};
use std::ops::Range;

use super::{Encoding, SUBSTITUTE, not_text};
use crate::Error;

/// How much is asked of the source at a time.
const CHUNK: usize = 256 * 1024;

/// The lines of a stream, in memory that grows with the longest line only. They end in LF, CRLF or CR.
pub(crate) struct Lines<R> {
    source: R,
    /// Its first `undecoded` bytes are read but not yet part of `text`.
    raw: Box<[u8]>,
    undecoded: usize,
    encoding: Option<Encoding>,
    /// Whether bytes that are not UTF-8 become [`SUBSTITUTE`], instead of being an error.
    substitutes: bool,
    text: String,
    /// Where the next line starts in `text`, and how far past that no line end has been found.
    start: usize,
    searched: usize,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_cr: bool,
    number: u64,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Ended,
    /// What follows `text` cannot be decoded.
    NotText,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            source,
            raw: vec![0; CHUNK].into(),
            undecoded: 0,
            encoding: None,
            substitutes: false,
            text: String::new(),
            start: 0,
            searched: 0,
            after_cr: false,
            number: 0,
            state: State::Open,
        }
    }

    /// For a format that can be read from its ASCII alone, and so in any code page.
    pub(crate) fn with_substitutes(source: R) -> Self {
        Self {
            substitutes: true,
            ..Self::new(source)
        }
    }

    /// The number, from 1, and the text of the next line, without its line end. Blank lines are lines too.
    pub(crate) fn next_line(&mut self) -> Result<Option<(u64, &str)>, Error> {
        while !self.has_line() {
            match self.state {
                State::Open => self.refill()?,
                State::Ended if self.start == self.text.len() => return Ok(None),
                State::Ended => self.text.push('\n'),
                State::NotText => return Err(not_text().at_line(self.number + 1)),
            }
        }
        let line = self.take_line();
        // A byte order mark in mid-stream comes from joining files.
        Ok(Some((
            self.number,
            self.text[line].trim_start_matches('\u{FEFF}'),
        )))
    }

    /// Moves past the line that [`has_line`](Self::has_line) has found.
    fn take_line(&mut self) -> Range<usize> {
        let line = self.start..self.start + self.searched;
        self.after_cr = self.text.as_bytes()[line.end] == b'\r';
        self.start = line.end + 1;
        self.searched = 0;
        self.number += 1;
        line
    }

    /// Skips the blank lines that are buffered, and says whether a line that is not blank is buffered too.
    pub(crate) fn has_nonblank_line(&mut self) -> bool {
        while self.has_line() {
            if !self.text[self.start..][..self.searched]
                .trim_start_matches('\u{FEFF}')
                .trim_start()
                .is_empty()
            {
                return true;
            }
            self.take_line();
        }
        false
    }

    /// Whether a whole line is buffered, so that [`next_line`](Self::next_line) will not wait for the source.
    pub(crate) fn has_line(&mut self) -> bool {
        if self.after_cr && self.start < self.text.len() {
            self.after_cr = false;
            self.start += usize::from(self.text.as_bytes()[self.start] == b'\n');
        }
        let rest = &self.text.as_bytes()[self.start + self.searched..];
        if matches!(rest, [b'\n' | b'\r', ..]) {
            return true;
        }
        let end = memchr::memchr2(b'\n', b'\r', rest);
        self.searched += end.unwrap_or(rest.len());
        end.is_some()
    }

    fn refill(&mut self) -> Result<(), Error> {
        self.text.drain(..std::mem::take(&mut self.start));
        self.text.try_reserve(2 * CHUNK).map_err(io::Error::from)?;
        let count = match self.source.read(&mut self.raw[self.undecoded..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            count => count?,
        };
        let filled = self.undecoded + count;
        self.undecoded = filled;
        let (encoding, mark) = match self.encoding {
            Some(encoding) => (encoding, 0),
            None if count > 0 && filled < Encoding::SAMPLE => return Ok(()),
            None => Encoding::detect(&self.raw[..filled]),
        };
        self.encoding = Some(encoding);

        if self.substitutes && encoding == Encoding::Utf8 {
            substitute(&mut self.raw[mark..filled], count == 0);
        }
        let known = self.text.len();
        let used = encoding.decode(&self.raw[mark..filled], &mut self.text);
        // No text holds a NUL, and a binary file may go on for ever without a line end.
        let nul = memchr::memchr(0, &self.text.as_bytes()[known..]);
        self.text
            .truncate(nul.map_or(self.text.len(), |at| known + at));
        self.state = match used {
            _ if nul.is_some() => State::NotText,
            Some(used) if count > 0 => {
                self.raw.copy_within(mark + used..filled, 0);
                self.undecoded -= mark + used;
                State::Open
            }
            Some(used) if mark + used == filled => State::Ended,
            _ => State::NotText,
        };
        Ok(())
    }
}

/// Overwrites each byte that is not UTF-8. A character that is cut off at the end is kept, if more may follow.
fn substitute(mut bytes: &mut [u8], is_last: bool) {
    while let Err(error) = str::from_utf8(bytes) {
        if error.error_len().is_none() && !is_last {
            return;
        }
        bytes = &mut bytes[error.valid_up_to()..];
        bytes[0] = SUBSTITUTE as u8;
    }
}
