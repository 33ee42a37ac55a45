//! Printing the findings of one file at one screen size.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use hitlane::NodeId;
use hitlane_formats::Document;
use hitlane_tools::{Finding, Severity};
use serde_json::{Value, json};

use crate::output::{counted, number, safe};

/// How many findings of one kind are listed as text, unless they are errors.
const LISTED: usize = 20;

pub(super) struct Report<'a> {
    pub(super) path: &'a Path,
    pub(super) document: &'a Document,
    pub(super) findings: &'a [Finding],
}

impl Report<'_> {
    fn id(&self, node: NodeId) -> &str {
        self.document.ids.name(node).unwrap_or_default()
    }

    pub(super) fn write_text(&self, out: &mut dyn Write, all: bool) -> io::Result<()> {
        let shown: Vec<_> = self
            .findings
            .iter()
            .filter(|finding| all || !finding.allowed)
            .collect();
        for kind in shown.chunk_by(|a, b| (a.severity, a.check) == (b.severity, b.check)) {
            let listed = if all || kind[0].fails() {
                kind.len()
            } else {
                kind.len().min(LISTED)
            };
            let name = kind[0].check.name();
            for finding in &kind[..listed] {
                let level = if finding.allowed {
                    "allowed"
                } else {
                    finding.severity.name()
                };
                writeln!(
                    out,
                    "{level}[{name}] {}: {}",
                    safe(self.id(finding.node)),
                    safe(&finding.message)
                )?;
            }
            if listed < kind.len() {
                writeln!(
                    out,
                    "{}[{name}] and {} more, which --all lists",
                    kind[0].severity.name(),
                    kind.len() - listed
                )?;
            }
        }
        let (mut tally, [width, height]) = (Tally::default(), self.document.scene.displays()[0]);
        tally.add(self.findings);
        writeln!(
            out,
            "{} at {width}x{height}: {tally}",
            safe(&self.path.to_string_lossy())
        )
    }

    pub(super) fn to_json(&self) -> Value {
        let finding = |finding: &Finding| {
            json!({
                "name": finding.check.name(),
                "severity": finding.severity.name(),
                "node": self.id(finding.node),
                "by": finding.by.map(|node| self.id(node)),
                "share": finding.share.map(number),
                "size": finding.size.map(|size| size.map(number)),
                "message": finding.message,
                "allowed": finding.allowed,
            })
        };
        json!({
            "file": self.path.to_string_lossy(),
            "screen": self.document.scene.displays()[0].map(number),
            "errors": self.findings.iter().filter(|finding| finding.fails()).count(),
            "findings": self.findings.iter().map(finding).collect::<Value>(),
        })
    }
}

#[derive(Default)]
pub(super) struct Tally {
    by_severity: BTreeMap<Severity, usize>,
    allowed: usize,
}

impl Tally {
    pub(super) fn add(&mut self, findings: &[Finding]) {
        for finding in findings {
            *(if finding.allowed {
                &mut self.allowed
            } else {
                self.by_severity.entry(finding.severity).or_default()
            }) += 1;
        }
    }

    pub(super) fn fails(&self) -> bool {
        self.by_severity.contains_key(&Severity::Error)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(
            self.by_severity.get(&Severity::Error).copied().unwrap_or(0),
            "error",
        ))?;
        for (&severity, &count) in &self.by_severity {
            match severity {
                Severity::Error => {}
                Severity::Warning => write!(f, ", {}", counted(count, "warning"))?,
                _ => write!(f, ", {count} {}", severity.name())?,
            }
        }
        if self.allowed > 0 {
            write!(f, ", {} allowed", self.allowed)
        } else {
            Ok(())
        }
    }
}
