//! The cells of a row.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

pub(super) enum Quoting {
    Sound,
    /// A quoted cell goes on in the next line.
    Open,
    /// There is text after a closing quote. Reading on, as CSV libraries do, could join rows.
    Stray,
}

#[derive(Default)]
pub(super) struct Cells {
    /// One for each separator so far, since they are slow to make.
    splitters: Vec<Splitter>,
    ranges: Vec<Range<usize>>,
}

impl Cells {
    /// Finds the cells of `row`, without their quotes or the empty ones at its end. A space as the
    /// `separator` stands for any number of them.
    pub(super) fn split(&mut self, row: &str, separator: u8) -> Quoting {
        let known = self
            .splitters
            .iter()
            .position(|it| it.separator == separator);
        let index = known.unwrap_or_else(|| {
            self.splitters.push(Splitter::new(separator));
            self.splitters.len() - 1
        });
        let splitter = &mut self.splitters[index];
        self.ranges.clear();
        let mut at = 0;
        // Spaces are skipped here, so that a quote after them opens a cell too.
        while let Some(spaces) = row.bytes().skip(at).position(|byte| byte != b' ') {
            let mut start = at + spaces;
            let Some(mut cell) = splitter.first_cell(&row[start..]) else {
                return Quoting::Open;
            };
            at = start + cell.len() + 1;
            if let Some(quoted) = cell.strip_prefix('"') {
                cell = match quoted.trim_end().strip_suffix('"') {
                    Some(text) if !has_lone_quote(text) => text,
                    _ => return Quoting::Stray,
                };
                start += 1;
            }
            self.ranges.push(start..start + cell.len());
        }
        let is_blank = |cell: &mut Range<usize>| row[cell.clone()].trim().is_empty();
        while self.ranges.pop_if(is_blank).is_some() {}
        Quoting::Sound
    }

    pub(super) fn len(&self) -> usize {
        self.ranges.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// A cell of the `row` that was split, trimmed. It is empty past the last.
    pub(super) fn get<'r>(&self, row: &'r str, column: usize) -> &'r str {
        let cell = self.ranges.get(column);
        cell.map_or("", |cell| row[cell.clone()].trim())
    }
}

/// A CSV reader that is always at the start of a cell.
struct Splitter {
    separator: u8,
    csv: Reader,
    /// The reader needs somewhere to copy a cell to, though only its length is used.
    scratch: Vec<u8>,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        let mut splitter = Self {
            separator,
            csv: ReaderBuilder::new().delimiter(separator).build(),
            scratch: Vec::new(),
        };
        // The reader skips a byte order mark in its first input, which would shift that cell.
        splitter.feed(&[separator]);
        splitter
    }

    /// The cell that `text` starts with, quotes and all, or `None` if they are never closed.
    fn first_cell<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        if let Some(len) = self.feed(text.as_bytes()) {
            Some(&text[..len])
        } else if self.feed(&[self.separator]).is_some() {
            Some(text)
        } else {
            self.feed(&[b'"', self.separator]);
            None
        }
    }

    /// The place in `bytes` of the separator that ends the current cell.
    fn feed(&mut self, bytes: &[u8]) -> Option<usize> {
        if self.scratch.len() < bytes.len() {
            self.scratch.resize(bytes.len(), 0);
        }
        let (result, read, _) = self.csv.read_field(bytes, &mut self.scratch);
        matches!(result, ReadFieldResult::Field { .. }).then(|| read - 1)
    }
}

/// Whether `text` has a quote that is not doubled, which would end a quoted cell.
pub(super) fn has_lone_quote(text: &str) -> bool {
    text.contains('"') && text.split("\"\"").any(|part| part.contains('"'))
}
