//! Finding the files to audit.

use std::fs;
use std::path::{Path, PathBuf};

use hitlane_formats::Error;

use crate::exit::Failure;

const ENDINGS: [&str; 4] = [".scene.json", ".unity", ".prefab", ".scene"];
/// Where the editors keep copies and other people's packages, beside a project's assets.
const CACHES: [&str; 4] = ["library", "temp", "build", "node_modules"];

/// Each file as it is named, and the scenes and prefabs under each folder in the order of their paths.
pub(super) fn gather(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let found = if path.is_dir() {
            search(path)?
        } else {
            vec![path.clone()]
        };
        if found.is_empty() {
            return Err(Failure::in_file(
                path,
                format_args!("no file in it ends in {}", ENDINGS.join(" or ")),
            ));
        }
        files.extend(found);
    }
    Ok(files)
}

/// Links to folders are not followed, so the search ends.
fn search(top: &Path) -> Result<Vec<PathBuf>, Error> {
    let (mut files, mut folders) = (Vec::new(), vec![top.to_owned()]);
    while let Some(folder) = folders.pop() {
        let unreadable = |error| Error::from(error).in_file(&folder);
        let is_project = ["Assets", "assets"]
            .iter()
            .any(|name| folder.join(name).is_dir());
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let (path, name) = (
                entry.path(),
                entry.file_name().to_string_lossy().to_lowercase(),
            );
            if name.starts_with('.') || (is_project && CACHES.contains(&name.as_str())) {
                continue;
            }
            if entry.file_type().map_err(unreadable)?.is_dir() {
                folders.push(path);
            } else if ENDINGS.iter().any(|ending| name.ends_with(ending)) && path.is_file() {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}
