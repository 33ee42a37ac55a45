//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::{Baked, Error, ErrorKind, MAX_SCENE_BYTES};

/// Writes a file whole or not at all: the bytes go to a temporary file beside it, which is then renamed.
///
/// A file that is replaced keeps its permissions, and a symbolic link keeps pointing at it, even if it did not exist.
/// A device or pipe is written to directly, and so is an open descriptor such as `/dev/stdout`, at its end.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    replace(path, bytes)
        .map_err(|error| Error::from(error).within("cannot be written").in_file(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing
        .as_ref()
        .is_some_and(|metadata| !metadata.is_file())
    {
        return fs::write(path, bytes);
    }
    let Some(target) = follow_links(path)? else {
        return File::options().append(true).open(path)?.write_all(bytes);
    };
    let (temporary, file) = create_beside(&target)?;
    let fill = |mut file: File| {
        existing.map_or(Ok(()), |metadata| {
            file.set_permissions(metadata.permissions())
        })?;
        file.write_all(bytes)?;
        file.sync_all()
    };
    fill(file)
        .and_then(|()| fs::rename(&temporary, &target))
        .inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// Where a path's symbolic links end, whether or not a file is there. It is `None` if they lead through an open
/// descriptor, whose file belongs to whoever opened it.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    /// As many as Linux follows.
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn create_beside(target: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0_u32;
    loop {
        let path = target.with_file_name(format!(".hitlane-{attempt}.tmp"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            created => return created.map(|file| (path, file)),
        }
    }
}

/// Reads a scene file of either kind. JSON past the size limit is refused unread, or as soon as a pipe has given that
/// much.
pub(crate) fn read_scene(path: &Path) -> Result<Vec<u8>, Error> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    let mut bytes = Vec::new();
    (&mut file).take(64).read_to_end(&mut bytes)?;
    if Baked::recognises(&bytes) {
        file.read_to_end(&mut bytes)?;
        return Ok(bytes);
    }
    check_scene_size(size)?;
    // Asking for one byte more than a file has finds its end. A pipe has no size, and its buffer must not double past
    // the limit.
    let mut wanted = size + 1;
    loop {
        let more = wanted.saturating_sub(bytes.len() as u64);
        bytes
            .try_reserve_exact(more as usize)
            .map_err(io::Error::from)?;
        if ((&mut file).take(more).read_to_end(&mut bytes)? as u64) < more {
            return Ok(bytes);
        }
        check_scene_size(bytes.len() as u64)?;
        wanted = (2 * bytes.len() as u64).min(MAX_SCENE_BYTES + 1);
    }
}

/// Reads a whole text file, in any encoding that a scene file may have.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let text = read_scene(path).and_then(|bytes| Ok(crate::text::decode(&bytes)?.into_owned()));
    text.map_err(|error| error.in_file(path))
}

pub(crate) fn check_scene_size(bytes: u64) -> Result<(), Error> {
    if bytes > MAX_SCENE_BYTES {
        return Err(Error::new(
            ErrorKind::Limit,
            "past the limit of 1 GiB for a scene file",
        ));
    }
    Ok(())
}
