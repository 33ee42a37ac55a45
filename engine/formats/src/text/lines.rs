//! Text that is streamed: pointer files, scripts and baselines.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs::{Decoder, DecoderResult};

use super::{SUBSTITUTE, not_text};
use crate::Error;

/// How much is asked of the source at a time.
const CHUNK: usize = 256 * 1024;

/// The lines of a stream, in memory that grows with the longest line only. They end in LF, CRLF or
/// CR.
pub(crate) struct Lines<R> {
    source: R,
    raw: Box<[u8]>,
    decoder: Decoder,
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
            decoder: encoding_rs::UTF_8.new_decoder(),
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

    /// The number, from 1, and the text of the next line, without its line end. Blank lines are
    /// lines too.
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

    /// Skips the blank lines that are buffered, and says whether a line that is not blank is
    /// buffered too.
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

    /// Whether a whole line is buffered, so that [`next_line`](Self::next_line) will not wait for
    /// the source.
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
        let count = match self.source.read(&mut self.raw) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            count => count?,
        };
        let (mut bytes, is_last) = (&self.raw[..count], count == 0);
        let room = self.decoder.max_utf8_buffer_length(count);
        let room = room.expect("a chunk is small");
        self.text.try_reserve(room).map_err(io::Error::from)?;
        let known = self.text.len();
        self.state = loop {
            let (result, read) =
                (self.decoder).decode_to_string_without_replacement(bytes, &mut self.text, is_last);
            bytes = &bytes[read..];
            match result {
                DecoderResult::InputEmpty if is_last => break State::Ended,
                DecoderResult::InputEmpty => break State::Open,
                DecoderResult::Malformed(..) if self.substitutes => self.text.push(SUBSTITUTE),
                _ => break State::NotText,
            }
        };
        // No text holds a NUL, and a binary file may go on for ever without a line end.
        if let Some(nul) = self.text[known..].find('\0') {
            self.text.truncate(known + nul);
            self.state = State::NotText;
        }
        Ok(())
    }
}
