//! Prints answers a batch at a time, as a table or as JSON Lines.

use std::fmt;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use hitlane::{BlockerHit, Hit, NodeId, Pointer, Spot};

use crate::exit::Failure;
use crate::load::Queryable;
use crate::output::{self, Format};

const HEADINGS: [&str; 5] = ["pointer", "at", "node", "distance", "local"];
const BLOCKER_HEADINGS: [&str; 5] = ["pointer", "at", "blocker", "distance", "point"];
/// One long id should not push every row across the screen.
const MAX_COLUMN_WIDTH: usize = 60;

/// What was asked, as the table's `at` column shows it.
pub(super) trait Question {
    fn label(&self) -> String;
}

impl Question for Pointer {
    fn label(&self) -> String {
        let [x, y] = self.at;
        if self.display == 0 {
            format!("{x},{y}")
        } else {
            format!("{x},{y} on {}", self.display)
        }
    }
}

/// One entry of an answer.
#[derive(Clone, Copy)]
pub(super) enum Found {
    Hit(Hit),
    /// A hit under a pointer that the query chose.
    Spot(Spot),
    /// What keeps every pointer from a node. It is alone in its answer.
    Cover(Spot),
    /// A graphic that a marquee or lasso selects.
    Node(NodeId),
    /// It is alone in its answer.
    Blocker(BlockerHit),
    /// One of the `--host-hit`s, counted from 0.
    Host {
        index: usize,
        distance: f32,
    },
}

impl From<Hit> for Found {
    fn from(hit: Hit) -> Self {
        Self::Hit(hit)
    }
}

impl From<NodeId> for Found {
    fn from(node: NodeId) -> Self {
        Self::Node(node)
    }
}

pub(super) struct Printer<'a> {
    out: BufWriter<StdoutLock<'static>>,
    format: Format,
    scene: &'a Queryable,
    path: &'a Path,
    /// Whether the answers are blockers, and not lists of hits.
    of_blockers: bool,
    /// How many questions have been answered.
    count: u64,
    /// The table's columns widen as the stream needs.
    widths: [usize; 5],
}

impl<'a> Printer<'a> {
    pub(super) fn new(
        format: Format,
        scene: &'a Queryable,
        path: &'a Path,
        of_blockers: bool,
    ) -> Self {
        Self {
            out: output::stdout(),
            format,
            scene,
            path,
            of_blockers,
            count: 0,
            widths: [0; 5],
        }
    }

    /// Prints and flushes a batch, so that a program on the other end of two pipes gets its
    /// answers.
    pub(super) fn print<F: Copy + Into<Found>>(
        &mut self,
        questions: &[impl Question],
        answers: &[impl AsRef<[F]>],
    ) -> Result<(), Failure> {
        let answers = answers
            .iter()
            .map(|answer| answer.as_ref().iter().map(|&found| found.into()));
        match self.format {
            Format::Text => self.print_table(questions, answers)?,
            Format::Jsonl => self.print_json(answers)?,
        }
        self.count += questions.len() as u64;
        Ok(self.out.flush()?)
    }

    fn print_json(
        &mut self,
        answers: impl Iterator<Item = impl Iterator<Item = Found>>,
    ) -> Result<(), Failure> {
        for (number, mut answer) in (self.count..).zip(answers) {
            self.write_json(b"{\"pointer\":", number)?;
            if self.of_blockers {
                match answer.next() {
                    Some(found) => self.write_found(found)?,
                    None => self.out.write_all(b",\"blocker\":null}")?,
                }
                self.out.write_all(b"\n")?;
                continue;
            }
            self.out.write_all(b",\"hits\":[")?;
            let mut end: &[u8] = b"]}\n";
            for (rank, found) in answer.enumerate() {
                if matches!(found, Found::Cover(_)) {
                    // Outside `hits`, where a script could take it for the node to click.
                    self.out.write_all(b"],\"cover\":")?;
                    end = b"}\n";
                } else if rank > 0 {
                    self.out.write_all(b",")?;
                }
                self.write_found(found)?;
            }
            self.out.write_all(end)?;
        }
        Ok(())
    }

    fn write_found(&mut self, found: Found) -> Result<(), Failure> {
        match found {
            Found::Hit(hit) => self.write_hit(&hit)?,
            Found::Spot(Spot { pointer, hit, .. }) | Found::Cover(Spot { pointer, hit, .. }) => {
                self.write_hit(&hit)?;
                self.write_json(b",\"at\":", pointer.at)?;
                self.write_json(b",\"display\":", pointer.display)?;
            }
            Found::Node(node) => self.write_json(b"{\"node\":", self.id(node)?)?,
            Found::Blocker(hit) => {
                self.write_json(b",\"blocker\":", self.blocker_name(&hit))?;
                self.write_json(b",\"distance\":", hit.distance)?;
                self.write_json(b",\"point\":", hit.point)?;
                self.write_json(b",\"normal\":", hit.normal)?;
                if let Some(triangle) = hit.triangle {
                    self.write_json(b",\"triangle\":", triangle)?;
                    self.write_json(b",\"barycentric\":", hit.barycentric)?;
                }
                if hit.user != 0 {
                    self.write_json(b",\"user\":", hit.user)?;
                }
            }
            Found::Host { index, distance } => {
                self.write_json(b"{\"host\":", index)?;
                self.write_json(b",\"distance\":", distance)?;
            }
        }
        Ok(self.out.write_all(b"}")?)
    }

    /// Leaves the object open.
    fn write_hit(&mut self, hit: &Hit) -> Result<(), Failure> {
        self.write_json(b"{\"node\":", self.id(hit.node)?)?;
        self.write_json(b",\"distance\":", hit.distance)?;
        self.write_json(b",\"local\":", hit.local)?;
        if hit.user != 0 {
            self.write_json(b",\"user\":", hit.user)?;
        }
        Ok(())
    }

    fn write_json(&mut self, before: &[u8], value: impl serde::Serialize) -> io::Result<()> {
        self.out.write_all(before)?;
        output::json(&mut self.out, &value)
    }

    fn print_table(
        &mut self,
        questions: &[impl Question],
        answers: impl Iterator<Item = impl Iterator<Item = Found>>,
    ) -> Result<(), Failure> {
        let headings = if self.of_blockers {
            BLOCKER_HEADINGS
        } else {
            HEADINGS
        };
        let mut rows = Vec::from_iter((self.count == 0).then(|| headings.map(String::from)));
        for ((number, question), answer) in (self.count..).zip(questions).zip(answers) {
            let mut start = Some([number.to_string(), question.label()]);
            for found in answer {
                let [number, mut at] = start.take().unwrap_or_default();
                if let Found::Spot(spot) | Found::Cover(spot) = found {
                    at = format!("{at} -> {}", spot.pointer.label());
                }
                let [node, distance, local] = self.cells(found)?;
                rows.push([number, at, node, distance, local]);
            }
            if let Some([number, at]) = start {
                rows.push([
                    number,
                    at,
                    "(nothing)".to_owned(),
                    String::new(),
                    String::new(),
                ]);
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
            writeln!(self.out, "{}", output::safe(&row[last]))?;
        }
        Ok(())
    }

    /// The node, distance and local columns.
    fn cells(&self, found: Found) -> Result<[String; 3], Failure> {
        let of_hit = |node: String,
                      Hit {
                          distance,
                          local: [x, y],
                          ..
                      }| {
            [
                node,
                Rounded(distance).to_string(),
                format!("{},{}", Rounded(x), Rounded(y)),
            ]
        };
        Ok(match found {
            Found::Hit(hit) | Found::Spot(Spot { hit, .. }) => {
                of_hit(self.id(hit.node)?.to_owned(), hit)
            }
            Found::Cover(Spot { hit, .. }) => {
                of_hit(format!("(covered by {})", self.id(hit.node)?), hit)
            }
            Found::Node(node) => [self.id(node)?.to_owned(), String::new(), String::new()],
            Found::Blocker(hit) => {
                let name = self.blocker_name(&hit);
                [
                    hit.triangle
                        .map_or(name.to_owned(), |it| format!("{name} (triangle {it})")),
                    Rounded(hit.distance).to_string(),
                    hit.point.map(|part| Rounded(part).to_string()).join(","),
                ]
            }
            Found::Host { index, distance } => [
                format!("(host {index})"),
                Rounded(distance).to_string(),
                String::new(),
            ],
        })
    }

    fn blocker_name(&self, hit: &BlockerHit) -> &'a str {
        let Queryable::Read(document) = self.scene else {
            unreachable!("--blockers reads the document");
        };
        document.blocker_names.name(hit.blocker).unwrap_or_default()
    }

    fn id(&self, node: NodeId) -> Result<&'a str, Failure> {
        self.scene.id(node).ok_or_else(|| {
            Failure::in_file(self.path, "the baked scene is damaged: a node has no id")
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
