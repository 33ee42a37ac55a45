//! The file of an audit's baseline: the findings that a project has accepted.
//!
//! It is JSON Lines, sorted, and holds no line numbers or figures. So it merges well, and outlives
//! edits to other nodes.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::text::{CONFLICT, CONFLICT_MARK, Lines};
use crate::{Error, ErrorKind, json};

/// One accepted finding.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entry {
    /// From the baseline's folder.
    pub file: String,
    /// The node's id in that file.
    pub node: String,
    /// The name of the check.
    pub name: String,
    /// Which of the check's causes it is.
    pub cause: String,
}

/// Reads the file at `path`.
pub fn open(path: &Path) -> Result<BTreeSet<Entry>, Error> {
    let entries = File::open(path).map_err(Error::from).and_then(read);
    entries.map_err(|error| error.in_file(path))
}

/// Reads a baseline whose lines are in any order.
pub fn read(source: impl Read) -> Result<BTreeSet<Entry>, Error> {
    let mut lines = Lines::new(source);
    let mut entries = BTreeSet::new();
    while let Some((number, line)) = lines.next_line()? {
        if !line.trim().is_empty() {
            entries.insert(read_line(line.trim_end()).map_err(|error| error.on_line(number))?);
        }
    }
    Ok(entries)
}

fn read_line(line: &str) -> Result<Entry, Error> {
    let cause = match line.trim_start() {
        text if text.starts_with(CONFLICT_MARK) => CONFLICT,
        text if text.starts_with('[') => {
            "a baseline is not an array; write one object on each line"
        }
        _ => return json::parse_text(line).map_err(|it| it.within("not a line of a baseline")),
    };
    Err(Error::new(ErrorKind::Syntax, cause))
}

/// The text of the file.
pub fn write(entries: &BTreeSet<Entry>) -> String {
    let line = |entry| serde_json::to_string(entry).expect("it holds only strings") + "\n";
    entries.iter().map(line).collect()
}
