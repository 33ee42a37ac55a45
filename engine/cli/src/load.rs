//! Turning arguments into scenes, nodes and numbers.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hitlane::{NodeId, View};
use hitlane_formats::{Baked, Document, Error};

use crate::exit::Failure;

/// The scene that a command works on. Every command flattens this into its arguments.
#[derive(clap::Args)]
pub(crate) struct SceneArgs {
    /// A scene file, JSON or baked
    #[arg(value_name = "SCENE")]
    pub(crate) path: PathBuf,
}

impl SceneArgs {
    /// The scene, not yet committed.
    pub(crate) fn read(&self) -> Result<Document, Failure> {
        Ok(Document::open(&self.path)?)
    }

    /// The scene, committed.
    pub(crate) fn document(&self) -> Result<Document, Failure> {
        let mut document = self.read()?;
        document.scene.commit();
        Ok(document)
    }

    /// The scene for queries only. A baked file is not read, but mapped.
    pub(crate) fn queryable(&self) -> Result<Queryable, Failure> {
        if !is_mappable(&self.path) {
            return Ok(Queryable::Read(Box::new(self.document()?)));
        }
        #[allow(unsafe_code)]
        // SAFETY: `bake` replaces a file by renaming, which leaves a mapping as it was. The manual asks users not to
        // overwrite a baked file in place while a command has it open.
        let baked = unsafe { Baked::map(&self.path) }?;
        Ok(Queryable::Mapped(Box::new(baked)))
    }
}

/// A committed scene and its ids.
pub(crate) enum Queryable {
    Read(Box<Document>),
    Mapped(Box<Baked<'static>>),
}

impl Queryable {
    pub(crate) fn view(&self) -> Result<View<'_>, Failure> {
        match self {
            Self::Read(document) => Ok(document.scene.view()?),
            Self::Mapped(baked) => Ok(baked.view()),
        }
    }

    /// `None` only if a baked file is damaged.
    pub(crate) fn id(&self, node: NodeId) -> Option<&str> {
        match self {
            Self::Read(document) => document.ids.name(node),
            Self::Mapped(baked) => baked.id(node),
        }
    }
}

/// Whether `path` is a baked scene in a regular file. A pipe is left unread, since it can be read only once.
fn is_mappable(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
        && Baked::recognises(&start)
}

/// Opens a file to be streamed, where `-` is standard input. Also returns what messages should call it.
pub(crate) fn stream(path: &Path) -> Result<(Box<dyn Read>, &Path), Failure> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), Path::new("<stdin>")));
    }
    let file = File::open(path).map_err(|error| Error::from(error).in_file(path))?;
    Ok((Box::new(file), path))
}

/// A `value_parser` for `N` numbers with commas between them, such as `--at 10,20`.
pub(crate) fn numbers<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let parts: Result<Vec<f32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let numbers = parts.ok().and_then(|parts| parts.try_into().ok());
    numbers.ok_or_else(|| format!("expected {N} numbers with commas between them"))
}
