//! A baseline: the findings that a project has accepted, so that only new ones fail its build.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use hitlane_formats::baseline::{self, Entry};
use hitlane_formats::write_atomically;
use hitlane_tools::Severity;
use unicode_normalization::UnicodeNormalization;

use super::paths::{folder_of, relative};
use super::report::{Acceptance, Item, Report};
use crate::exit::Failure;
use crate::output::{self, counted};

pub(super) struct Baseline {
    path: PathBuf,
    entries: BTreeSet<Entry>,
}

/// Text as it is compared. macOS may spell `é` in a file's name as two characters, where the same
/// checkout on Linux has one.
fn composed(text: &str) -> String {
    text.nfc().collect()
}

impl Baseline {
    pub(super) fn read(path: &Path) -> Result<Self, Failure> {
        Ok(Self {
            path: path.to_owned(),
            entries: baseline::open(path)?,
        })
    }

    /// Replaces what the file at `path` says of the audited files with their errors and warnings.
    /// What it says of other files stays as long as they exist.
    pub(super) fn write(path: &Path, reports: &[Report]) -> Result<Self, Failure> {
        let mut baseline = if path.is_file() {
            Self::read(path)?
        } else {
            Self {
                path: path.to_owned(),
                entries: BTreeSet::new(),
            }
        };
        let audited = baseline.audited_files(reports);
        let folder = folder_of(path);
        baseline.entries.retain(|entry| {
            !audited.contains(&composed(&entry.file)) && folder.join(&entry.file).exists()
        });
        let items = reports.iter().flat_map(|report| &report.items);
        for item in
            items.filter(|item| item.severity <= Severity::Warning && item.acceptance.is_none())
        {
            baseline.entries.insert(baseline.entry(item));
        }
        let text = baseline::write(&baseline.entries);
        write_atomically(path, |file| file.write_all(text.as_bytes()))?;
        Ok(baseline)
    }

    /// Accepts the findings that it lists, and says how many of its entries have been mended.
    pub(super) fn accept(&self, reports: &mut [Report]) {
        let key = |entry: &Entry| {
            [&entry.file, &entry.node, &entry.name, &entry.cause].map(|it| composed(it))
        };
        let listed: BTreeSet<_> = self.entries.iter().map(key).collect();
        let mut met = BTreeSet::new();
        for item in reports.iter_mut().flat_map(|report| &mut report.items) {
            if let Some(key) = listed.get(&key(&self.entry(item))) {
                item.acceptance.get_or_insert(Acceptance::Baseline);
                met.insert(key);
            }
        }
        let audited = self.audited_files(reports);
        let is_gone = |key: &&[String; 4]| audited.contains(&key[0]) && !met.contains(key);
        if let gone @ 1.. = listed.iter().filter(is_gone).count() {
            let path = self.path.display();
            output::report(
                "note",
                format_args!(
                    "{path}: {} no longer found; --write-baseline drops them",
                    counted(gone, "accepted finding")
                ),
            );
        }
    }

    fn audited_files(&self, reports: &[Report]) -> BTreeSet<String> {
        let files = reports
            .iter()
            .filter(|report| report.refusal.is_none())
            .map(|report| &report.path);
        files
            .map(|file| composed(&relative(file, folder_of(&self.path))))
            .collect()
    }

    fn entry(&self, item: &Item) -> Entry {
        Entry {
            file: relative(&item.file, folder_of(&self.path)),
            node: item.id_in_file.clone(),
            name: item.check.name().to_owned(),
            cause: item.cause.to_owned(),
        }
    }
}
