//! Splits a row into cells.
//!
//! CSV libraries read on past a stray quote, which joins rows without a word. Here a closing quote must end its cell.

use std::ops::Range;

pub(super) enum Quoting {
    Sound,
    /// A quoted cell goes on in the next line.
    Open,
    /// There is text after a closing quote.
    Stray,
}

/// Finds the cells of `row`, without their quotes or the empty ones at its end. A space as the `separator` stands
/// for any number of them.
pub(super) fn split(row: &str, separator: u8, cells: &mut Vec<Range<usize>>) -> Quoting {
    let bytes = row.as_bytes();
    let past_spaces = |at: usize| at + bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
    let cell_end = |at: usize| {
        at + bytes[at..]
            .iter()
            .take_while(|&&byte| byte != separator)
            .count()
    };
    cells.clear();
    let mut at = 0;
    while at < bytes.len() {
        let start = past_spaces(at);
        if bytes.get(start) == Some(&b'"') {
            let Some(close) = closing_quote(bytes, start + 1) else {
                return Quoting::Open;
            };
            cells.push(start + 1..close);
            at = cell_end(close + 1);
            if !row[close + 1..at].trim().is_empty() {
                return Quoting::Stray;
            }
        } else {
            at = cell_end(start);
            cells.push(start..at);
        }
        at += 1;
    }
    while cells
        .pop_if(|cell| row[cell.clone()].trim().is_empty())
        .is_some()
    {}
    Quoting::Sound
}

/// The first quote from `at` on that is not doubled.
pub(super) fn closing_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr(b'"', &bytes[at..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}
