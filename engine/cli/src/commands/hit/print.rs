//! Prints answers a batch at a time, as a table or as JSON Lines.

use std::fmt;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use hitlane::{Hit, Pointer};

use crate::exit::Failure;
use crate::load::Queryable;
use crate::output::{self, Format};

const HEADINGS: [&str; 5] = ["pointer", "at", "node", "distance", "local"];
/// One long id should not push every row across the screen.
const MAX_COLUMN_WIDTH: usize = 60;

/// What was asked, as the table's `at` column shows it.
pub(super) trait Question {
    fn label(&self) -> String;
}

impl Question for Pointer {
    fn label(&self) -> String {
        let [x, y] = self.at;
        if self.display == 0 { format!("{x},{y}") } else { format!("{x},{y} on {}", self.display) }
    }
}

pub(super) struct Printer<'a> {
    out: BufWriter<StdoutLock<'static>>,
    format: Format,
    scene: &'a Queryable,
    path: &'a Path,
    /// How many questions have been answered.
    count: u64,
    /// The table's columns widen as the stream needs.
    widths: [usize; 5],
}

impl<'a> Printer<'a> {
    pub(super) fn new(format: Format, scene: &'a Queryable, path: &'a Path) -> Self {
        Self { out: output::stdout(), format, scene, path, count: 0, widths: [0; 5] }
    }

    /// Prints and flushes a batch, so that a program on the other end of two pipes gets its answers.
    pub(super) fn print(&mut self, questions: &[impl Question], answers: &[&[Hit]]) -> Result<(), Failure> {
        match self.format {
            Format::Text => self.print_table(questions, answers)?,
            Format::Jsonl => self.print_json(answers)?,
        }
        self.count += answers.len() as u64;
        Ok(self.out.flush()?)
    }

    fn print_json(&mut self, answers: &[&[Hit]]) -> Result<(), Failure> {
        for (number, hits) in (self.count..).zip(answers) {
            self.write_json(b"{\"pointer\":", number)?;
            self.out.write_all(b",\"hits\":[")?;
            for (rank, hit) in hits.iter().enumerate() {
                self.write_json(if rank == 0 { b"{\"node\":" } else { b",{\"node\":" }, self.id(hit)?)?;
                self.write_json(b",\"distance\":", hit.distance)?;
                self.write_json(b",\"local\":", hit.local)?;
                if hit.user != 0 {
                    self.write_json(b",\"user\":", hit.user)?;
                }
                self.out.write_all(b"}")?;
            }
            self.out.write_all(b"]}\n")?;
        }
        Ok(())
    }

    fn write_json(&mut self, before: &[u8], value: impl serde::Serialize) -> io::Result<()> {
        self.out.write_all(before)?;
        Ok(serde_json::to_writer(&mut self.out, &value)?)
    }

    fn print_table(&mut self, questions: &[impl Question], answers: &[&[Hit]]) -> Result<(), Failure> {
        let mut rows = Vec::from_iter((self.count == 0).then(|| HEADINGS.map(String::from)));
        for ((number, question), hits) in (self.count..).zip(questions).zip(answers) {
            let mut start = [number.to_string(), question.label()];
            for hit in *hits {
                let [number, at] = std::mem::take(&mut start);
                let local = format!("{},{}", Rounded(hit.local[0]), Rounded(hit.local[1]));
                rows.push([number, at, self.id(hit)?.to_owned(), Rounded(hit.distance).to_string(), local]);
            }
            if hits.is_empty() {
                let [number, at] = start;
                rows.push([number, at, "(nothing)".to_owned(), String::new(), String::new()]);
            }
        }
        for row in &rows {
            for (width, cell) in self.widths.iter_mut().zip(row) {
                *width = output::width(cell).min(MAX_COLUMN_WIDTH).max(*width);
            }
        }
        for row in &rows {
            let last = row.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0);
            for (cell, &width) in row[..last].iter().zip(&self.widths) {
                output::write_padded(&mut self.out, cell, width)?;
                self.out.write_all(b"  ")?;
            }
            writeln!(self.out, "{}", row[last])?;
        }
        Ok(())
    }

    fn id(&self, hit: &Hit) -> Result<&'a str, Failure> {
        self.scene.id(hit.node).ok_or_else(|| {
            Failure::new(format_args!("{}: the baked scene is damaged: a node has no id", self.path.display()))
        })
    }
}

/// A number to three decimals at most, for people.
struct Rounded(f32);

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding 0 turns -0 into 0.
        (((f64::from(self.0) * 1000.0).round() / 1000.0) as f32 + 0.0).fmt(f)
    }
}
