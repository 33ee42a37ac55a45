//! `cargo run -p hitlane-manual -- FOLDER` writes each program of the manual to a file, for the
//! scripts in `.ci`. What it must print goes beside it, with `.out` added to its name.

use std::fs;
use std::path::PathBuf;

use hitlane_manual::{Page, pages};

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).expect("give a folder"));
    for program in pages().iter().flat_map(Page::programs) {
        let path = folder.join(&program.file);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, program.code)?;
        fs::write(folder.join(program.file + ".out"), program.output)?;
    }
    Ok(())
}
