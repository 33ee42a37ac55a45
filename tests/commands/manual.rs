//! Runs the commands that the manual shows, on the files that it shows.

use std::fs;
use std::path::Path;
use std::process::Command;

use hitlane_manual::{Kind, Page, pages};
use hitlane_tests::command::Run;
use hitlane_tests::files::{Scratch, data, in_repository};

use crate::HITLANE;

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

/// What follows the command's name, if the line runs `hitlane`.
fn arguments(line: &str) -> Option<&str> {
    let line = line.trim().trim_start_matches("- run: ");
    line.strip_prefix("hitlane ")
        .or_else(|| line.strip_prefix("cargo run --release -p hitlane-cli -- "))
}

/// Returns how many commands it ran.
fn check(page: &Page) -> usize {
    let scratch = Scratch::new();
    for (from, to) in [
        (in_repository("docs/examples"), "docs/examples"),
        (data("import/unity/Assets"), "Assets"),
    ] {
        copy_folder(from.as_ref(), scratch.path(to).as_ref());
    }
    let mut count = 0;
    let mut run = |arguments: &str, unread: &mut Vec<&str>| {
        let words = Vec::from_iter(arguments.split_whitespace());
        unread
            .retain(|name| !words.contains(name) && (words[0], *name) != ("audit", "hitlane.toml"));
        count += 1;
        let mut command = Command::new(HITLANE);
        Run::of(command.args(words).current_dir(scratch.folder()), b"")
    };

    let mut unread = Vec::new();
    for block in &page.blocks {
        let place = format!("{}.md:{}", page.name(), block.line);
        match &block.kind {
            Kind::File(name) => {
                assert!(
                    !unread.contains(&&**name),
                    "{place}: nothing read the last {name}"
                );
                scratch.write(name, &block.text);
                unread.push(name);
            }
            Kind::Commands => {
                for arguments in block.text.lines().filter_map(arguments) {
                    let ended = run(arguments, &mut unread);
                    assert_eq!(ended.status, Some(0), "{place}: {ended:?}");
                }
            }
            Kind::Transcript => {
                for exchange in format!("\n{}", block.text).split("\n$ ").skip(1) {
                    let (line, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                    let ended = run(arguments(line).expect(&place), &mut unread);
                    let printed = ended.stdout + &ended.stderr;
                    assert!(
                        printed.trim_end() == shown.trim_end(),
                        "{place} prints\n{printed}"
                    );
                }
            }
            Kind::Code(_) | Kind::Output => {}
        }
    }
    for name in unread {
        run(&format!("verify {name}"), &mut Vec::new()).ok();
    }
    count
}

#[test]
fn every_command_does_what_the_manual_shows() {
    assert!(pages().iter().map(check).sum::<usize>() > 0);
}
