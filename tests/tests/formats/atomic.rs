//! A file is written whole or not at all.

use std::fs;
use std::io::{self, Write};

use hitlane_formats::ErrorKind;
use hitlane_formats::internals::{stream_atomically, write_atomically};
use hitlane_tests::files::Scratch;

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_other() {
    let scratch = Scratch::new();
    let path = scratch.write("scene", "old");
    let fail_with = |error: hitlane_formats::Error| {
        let outcome = stream_atomically(&path, |file| {
            file.write_all(b"half")?;
            Err(error)
        });
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(scratch.folder()).unwrap().count(), 1);
        outcome.unwrap_err()
    };
    assert_eq!(
        fail_with(io::Error::other("the disk is full").into()).to_string(),
        format!("{path}: cannot be written: the disk is full")
    );
    // The output is not to blame for a fault of the scene.
    let error = fail_with(hitlane::Error::TooDeep.into());
    assert_eq!((error.kind(), error.file()), (ErrorKind::Limit, None));
}

#[test]
fn a_new_file_gets_the_usual_permissions() {
    let scratch = Scratch::new();
    let [usual, atomic] = [scratch.write("usual", ""), scratch.path("atomic")];
    write_atomically(&atomic, b"").unwrap();
    let permissions = |path| fs::metadata(path).unwrap().permissions();
    assert_eq!(permissions(atomic), permissions(usual));
}
