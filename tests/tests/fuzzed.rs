//! The fuzz targets as ordinary tests: on seeded inputs, and on the inputs kept in `data/fuzz`.

use std::fs;

use hitlane_tests::choices::Choices;
use hitlane_tests::files::data;
use hitlane_tests::fuzz::{self, Case};
use hitlane_tests::oracle;
use hitlane_tests::sample::{Sample, Style};

fn run(target: &str, input: &[u8]) {
    match target {
        "areas" => fuzz::areas(Case::from_bytes(input)),
        "baked" => fuzz::baked(Case::from_bytes(input)),
        "baseline" => fuzz::baseline(input),
        "cocos" | "unity" => fuzz::imported(input),
        "draw_list" => fuzz::draw_list(Case::from_bytes(input)),
        "edits" => fuzz::edits(Case::from_bytes(input)),
        "events" => fuzz::events(input),
        "geometry" => fuzz::geometry(Case::from_bytes(input)),
        "ordering" => fuzz::ordering(Case::from_bytes(input)),
        "pointer_file" => fuzz::pointer_file(input),
        "replay" => fuzz::replay(input),
        "scene_json" => fuzz::scene_json(input),
        "snapshots" => fuzz::snapshots(Case::from_bytes(input)),
        "source_code" => fuzz::source_code(input),
        _ => panic!("there is no target named {target}"),
    }
}

#[test]
fn kept_inputs_pass() {
    let mut count = 0;
    for folder in fs::read_dir(data("fuzz")).unwrap().map(Result::unwrap) {
        for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
            println!("{}", file.path().display());
            run(
                folder.file_name().to_str().unwrap(),
                &fs::read(file.path()).unwrap(),
            );
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn seeded_inputs_pass() {
    let mut choices = Choices::seeded(0);
    for (target, cases) in [
        ("areas", 3),
        ("baked", 40),
        ("draw_list", 40),
        ("edits", 3),
        ("geometry", 3),
        ("ordering", 3),
        ("snapshots", 10),
    ] {
        for _ in 0..cases {
            let input: Vec<u8> = (0..choices.below(600))
                .map(|_| choices.bits(1) as u8)
                .collect();
            run(target, &input);
        }
    }
}

#[test]
fn regions_in_a_nodes_space_select_something() {
    let selected = (0..30).map(|seed| {
        let mut sample = Sample::new(Choices::seeded(seed), Style::Mixed, 10);
        let probes = sample.probes(3);
        oracle::regions_match_reference(&sample.scene, &probes, &mut Choices::seeded(seed))
    });
    assert!(selected.sum::<usize>() > 20);
}
