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
    /// The reader for the latest separator.
    csv: Option<(u8, Reader)>,
    /// Where the reader copies a cell to. The row's own text is used instead, being known as UTF-8.
    copy: Vec<u8>,
    ranges: Vec<Range<usize>>,
}

impl Cells {
    /// Finds the cells of `row`, without their quotes or the empty ones at its end. A space as the
    /// `separator` stands for any number of them.
    pub(super) fn split(&mut self, row: &str, separator: u8) -> Quoting {
        self.csv.take_if(|(known, _)| *known != separator);
        let (_, csv) = self
            .csv
            .get_or_insert_with(|| (separator, reader(separator)));
        self.copy.resize(row.len() + 1, 0);
        let mut read_cell = |bytes: &[u8]| match csv.read_field(bytes, &mut self.copy) {
            (ReadFieldResult::Field { .. }, read, _) => Some(read - 1),
            _ => None,
        };
        self.ranges.clear();
        let mut at = 0;
        // A quote after spaces opens a cell too.
        while let Some(spaces) = row.bytes().skip(at).position(|byte| byte != b' ') {
            let start = at + spaces;
            let rest = &row[start..];
            let last = |_| rest.len();
            let Some(len) =
                read_cell(rest.as_bytes()).or_else(|| read_cell(&[separator]).map(last))
            else {
                read_cell(&[b'"', separator]);
                return Quoting::Open;
            };
            at = start + len + 1;
            let Some(quoted) = rest[..len].strip_prefix('"') else {
                self.ranges.push(start..start + len);
                continue;
            };
            match quoted.trim_end().strip_suffix('"') {
                Some(text) if !has_lone_quote(text) => {
                    self.ranges.push(start + 1..start + 1 + text.len());
                }
                _ => return Quoting::Stray,
            }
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

fn reader(separator: u8) -> Reader {
    let mut csv = ReaderBuilder::new().delimiter(separator).build();
    // Only in its first input does it skip a byte order mark, which would shift that cell.
    csv.read_field(&[separator], &mut [0]);
    csv
}

/// Whether `text` has a quote that is not doubled, which would end a quoted cell.
pub(super) fn has_lone_quote(text: &str) -> bool {
    text.contains('"') && text.split("\"\"").any(|part| part.contains('"'))
}
