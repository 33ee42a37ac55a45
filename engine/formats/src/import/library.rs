//! A file with every prefab that it uses, checked against the limits before anything is expanded.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use hitlane::MAX_NODES;

use super::project::{self, Asset, Project};
use super::{Result, excerpt};
use crate::{Error, ErrorKind, MAX_SCENE_BYTES};

/// The most objects, overrides and list entries that a file may expand to.
const MAX_PARTS: usize = 8 * MAX_NODES;

/// One parsed file of either engine.
pub(super) trait Source: Sized {
    /// What all the files of one import may take together, in the unit that `parse` counts.
    const BUDGET: usize;

    /// Parses a file and takes its cost from `budget`.
    fn parse(bytes: &[u8], budget: &mut usize) -> Result<Self>;

    /// What one copy of the file adds, without its prefabs.
    fn size(&self) -> Size;

    /// The asset id of its `n`-th prefab instance.
    fn instance(&self, n: usize) -> Option<&str>;
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub(super) nodes: usize,
    pub(super) parts: usize,
}

impl Size {
    fn grow(&mut self, by: Self) -> Result<()> {
        *self = Self { nodes: self.nodes.saturating_add(by.nodes), parts: self.parts.saturating_add(by.parts) };
        let past = |limit, unit| Error::new(ErrorKind::Limit, format!("it expands past the limit of {limit} {unit}"));
        if self.nodes > MAX_NODES {
            Err(past(MAX_NODES, "nodes"))
        } else if self.parts > MAX_PARTS {
            Err(past(MAX_PARTS, "components and overrides"))
        } else {
            Ok(())
        }
    }
}

pub(super) struct File<S> {
    pub(super) source: S,
    /// `None` for the imported file itself.
    path: Option<PathBuf>,
}

impl<S> File<S> {
    /// Names this file in an error, if it is a prefab that the imported file uses.
    pub(super) fn blame(&self, error: Error) -> Error {
        match &self.path {
            Some(path) => error.in_file(path),
            None => error,
        }
    }
}

/// What an instance is of.
pub(super) enum Prefab<'a, S> {
    Found(&'a File<S>),
    Model,
    Missing,
}

pub(super) struct Library<'p, S> {
    /// The imported file, then its prefabs.
    files: Vec<File<S>>,
    by_id: HashMap<String, usize>,
    project: &'p Project,
}

/// A file whose instances are being followed.
struct Visit {
    file: usize,
    next_instance: usize,
    size: Size,
}

impl<'p, S: Source> Library<'p, S> {
    pub(super) fn load(bytes: &[u8], project: &'p Project) -> Result<Self> {
        let mut budget = S::BUDGET;
        let top = File { source: S::parse(bytes, &mut budget)?, path: None };
        let mut library = Self { files: vec![top], by_id: HashMap::new(), project };
        // The expanded size of each file, once all its instances have been followed.
        let mut sizes = vec![None];
        let mut stack = vec![library.visit(0)?];
        while let Some(visit) = stack.last_mut() {
            let Some(id) = library.files[visit.file].source.instance(visit.next_instance) else {
                sizes[visit.file] = Some(visit.size);
                stack.pop();
                continue;
            };
            match (library.by_id.get(id), project.asset(id)) {
                (Some(&file), _) => {
                    let Some(size) = sizes[file] else { return Err(library.cycle(file, &stack)) };
                    visit.size.grow(size)?;
                }
                (None, Some(Asset::Prefab(path))) => {
                    let bytes = project::read(path, MAX_SCENE_BYTES)?;
                    let source = S::parse(&bytes, &mut budget).map_err(|error| error.in_file(path))?;
                    library.by_id.insert(id.to_owned(), library.files.len());
                    library.files.push(File { source, path: Some(path.clone()) });
                    sizes.push(None);
                    // This instance is met again once the prefab's size is known.
                    stack.push(library.visit(library.files.len() - 1)?);
                    continue;
                }
                (None, _) => visit.size.grow(Size { nodes: 1, parts: 1 })?,
            }
            visit.next_instance += 1;
        }
        Ok(library)
    }

    pub(super) fn top(&self) -> &File<S> {
        &self.files[0]
    }

    pub(super) fn prefab(&self, id: &str) -> Prefab<'_, S> {
        match (self.by_id.get(id), self.project.asset(id)) {
            (Some(&file), _) => Prefab::Found(&self.files[file]),
            (None, Some(Asset::Model)) => Prefab::Model,
            (None, _) => Prefab::Missing,
        }
    }

    fn visit(&self, file: usize) -> Result<Visit> {
        let mut size = Size::default();
        size.grow(self.files[file].source.size())?;
        Ok(Visit { file, next_instance: 0, size })
    }

    fn cycle(&self, start: usize, stack: &[Visit]) -> Error {
        let files = stack.iter().map(|visit| visit.file).skip_while(|&file| file != start).chain([start]);
        let names = files.filter_map(|file| self.files[file].path.as_deref().and_then(Path::file_name));
        let names: Vec<_> = names.map(|name| name.to_string_lossy()).collect();
        Error::new(ErrorKind::Invalid, format!("a prefab includes itself: {}", names.join(" > ")))
    }
}

/// Why an instance's content is absent.
pub(super) fn missing_prefab(id: &str) -> String {
    format!("its prefab {} is not in the project folder, so its content is missing", excerpt(id))
}
