//! Touches, marquees, reachable points and a host's own hits.

use std::cell::RefCell;
use std::collections::BTreeMap;

use allocation_counter::measure;
use hitlane::{Marquee, Merged, PackedScene, Query, Reach, Scene, Take};
use hitlane_tests::choices::Choices;
use hitlane_tests::oracle::{AreaAnswer, AreaQuestion, areas_match_reference};
use hitlane_tests::sample::{Probes, Sample, Style};

use crate::{clutter, for_all, for_samples};

fn questions(
    sample: &mut Sample,
    choices: &mut Choices,
    pointers: usize,
) -> (Vec<AreaQuestion>, u32) {
    let probes = sample.probes(pointers);
    (
        AreaQuestion::around(&sample.scene, &probes, choices),
        probes.layers,
    )
}

fn agree(style: Style, cases: u32, most_nodes: usize) {
    for_samples(style, cases, 1..=most_nodes, |mut sample, mut choices| {
        for _ in 0..2 {
            let (questions, layers) = questions(&mut sample, &mut choices, 4);
            areas_match_reference(&sample.scene, &questions, layers);
            (0..5).for_each(|_| sample.edit());
        }
    });
}

#[test]
fn mixed_scenes_match_the_reference() {
    agree(Style::Mixed, 12, 40);
}

#[test]
fn ties_match_the_reference() {
    agree(Style::Ties, 12, 30);
}

#[test]
fn extreme_values_match_the_reference() {
    agree(Style::Extreme, 20, 30);
}

#[test]
fn crowds_match_the_reference() {
    agree(Style::Crowd, 2, 300);
}

#[test]
fn stacks_match_the_reference() {
    agree(Style::Stacks, 4, 30);
}

#[test]
fn many_spaces_match_the_reference() {
    agree(Style::Spaces, 8, 50);
}

/// A small screen on which everything overlaps, with questions about all of it.
fn cluttered(seed: u64, nodes: usize) -> (Scene, Vec<AreaQuestion>) {
    let mut choices = Choices::seeded(seed);
    let mut scene = clutter::scene(&mut choices, nodes);
    let probes = Probes::aimed_at(&mut scene, &mut choices, 4);
    let mut questions = AreaQuestion::around(&scene, &probes, &mut choices);
    let whole = Marquee::new([0.0; 2], clutter::SCREEN);
    questions.extend(
        [Take::Top, Take::ToSolid, Take::All].map(|take| AreaQuestion::Marquee(whole, take)),
    );
    questions.extend(scene.nodes().map(|node| AreaQuestion::Reach(vec![node])));
    (scene, questions)
}

#[test]
fn cluttered_scenes_match_the_reference() {
    for_all(200, 2..=14, |seed, nodes| {
        let (scene, questions) = cluttered(seed, nodes);
        areas_match_reference(&scene, &questions, u32::MAX);
    });
}

#[test]
fn a_cover_of_the_same_root_is_above_however_far_it_is() {
    let (scene, questions) = cluttered(16_712_694_306_893_859_586, 8);
    areas_match_reference(&scene, &questions, u32::MAX);
}

#[test]
fn the_questions_have_every_kind_of_answer() {
    let seen = RefCell::new(BTreeMap::<&str, usize>::new());
    for_all(50, 4..=14, |seed, nodes| {
        let (scene, questions) = cluttered(seed, nodes);
        let (view, mut query) = (scene.view().unwrap(), Query::new());
        for question in &questions {
            let kind = match (question, question.ask(&mut query, &view)) {
                (AreaQuestion::Touch(finger, ..), AreaAnswer::Touch(Some(spot)))
                    if spot.pointer != *finger =>
                {
                    "moved"
                }
                (AreaQuestion::Marquee(it, _), AreaAnswer::Nodes([_, ..])) if it.wholly_inside => {
                    "inside"
                }
                (_, AreaAnswer::Nodes([_, _, ..])) => "several",
                (_, AreaAnswer::Reach(Reach::At(_))) => "reached",
                (_, AreaAnswer::Reach(Reach::Covered(_))) => "covered",
                (_, AreaAnswer::Merged([Merged::Host(_), Merged::Graphic(_), ..])) => "host first",
                _ => continue,
            };
            *seen.borrow_mut().entry(kind).or_default() += 1;
        }
    });
    let seen = seen.into_inner();
    assert!(
        seen.len() == 6 && seen.values().all(|&count| count >= 10),
        "{seen:?}"
    );
}

/// Single pointers are a check that owes nothing to the search.
#[test]
fn whatever_a_pointer_takes_is_selected_and_reached() {
    for_all(300, 2..=14, |seed, nodes| {
        let mut choices = Choices::seeded(seed);
        let mut scene = clutter::scene(&mut choices, nodes);
        let take = choices.pick(&[Take::Top, Take::ToSolid, Take::All]);
        let is_sampled = scene.blockers().next().is_some()
            || scene.nodes().map(|id| scene.node(id).unwrap()).any(|node| {
                node.filter.is_some() || node.graphic.is_some_and(|it| it.image.is_some())
            });
        let (view, mut query) = (scene.commit(), Query::new());
        let whole = Marquee::new([-5.0, 1e9], [1e9, 0.0]);
        let selected = query.marquee(&view, whole, take).to_vec();

        // What is sampled may be missed in a patch of less than a pixel or two.
        let steps: &[f32] = if is_sampled {
            &[-1.0, -0.5, 0.0, 0.5, 1.0]
        } else {
            &[-0.03, 0.03]
        };
        for _ in 0..600 {
            let [x, y] = clutter::SCREEN.map(|side| choices.float(0.0, side));
            for hit in query.hits(&view, [x, y], take).to_vec() {
                let mut patch = steps
                    .iter()
                    .flat_map(|dx| steps.iter().map(move |dy| [x + dx, y + dy]));
                let is_taken = |at: [f32; 2]| {
                    query
                        .hits(&view, at, take)
                        .iter()
                        .any(|it| it.node == hit.node)
                };
                assert!(
                    selected.contains(&hit.node) || !patch.all(is_taken),
                    "{hit:?} at {x}, {y}"
                );
            }
        }
        for node in selected.into_iter().filter(|_| !is_sampled) {
            let (Reach::At(spot) | Reach::Covered(spot)) = query.reach(&view, [node]) else {
                panic!("{node:?} is selected, but hit nowhere");
            };
            assert!(
                query
                    .hits(&view, spot.pointer, Take::ToSolid)
                    .contains(&spot.hit)
            );
            assert!(
                take == Take::All || spot.hit.node == node,
                "{node:?} is selected, but covered"
            );
        }
    });
}

#[test]
fn warm_area_queries_allocate_nothing() {
    for style in Style::ALL {
        for_samples(style, 2, 100..=200, |mut sample, mut choices| {
            let (questions, _) = questions(&mut sample, &mut choices, 20);
            let (view, mut query) = (sample.scene.commit(), Query::new());
            let mut allocations = || {
                measure(|| {
                    questions
                        .iter()
                        .for_each(|it| _ = it.ask(&mut query, &view))
                })
                .count_total
            };
            assert!(allocations() > 0);
            assert_eq!(allocations(), 0, "{style:?}");
        });
    }
}

#[test]
fn packed_bytes_answer_alike_and_damaged_ones_still_answer() {
    const ALIGN: usize = PackedScene::<&[u8]>::ALIGN;
    for_all(40, 5..=30, |seed, nodes| {
        let mut choices = Choices::seeded(seed);
        let mut sample = Sample::storable(choices.fork(), choices.pick(&Style::ALL), nodes);
        let (questions, _) = questions(&mut sample, &mut choices, 4);
        let (view, mut query, mut written) = (sample.scene.commit(), Query::new(), Vec::new());
        view.write_packed(&mut written).unwrap();
        let mut room = vec![0; written.len() + ALIGN];
        let start = room.as_ptr().align_offset(ALIGN);
        let bytes = &mut room[start..start + written.len()];

        bytes.copy_from_slice(&written);
        let packed = PackedScene::new(&*bytes).unwrap();
        for question in &questions {
            let wanted = format!("{:?}", question.ask(&mut query, &view));
            assert_eq!(
                format!("{:?}", question.ask(&mut query, &packed.view())),
                wanted
            );
        }
        for _ in 0..8 {
            bytes.copy_from_slice(&written);
            for _ in 0..bytes.len() / 400 {
                let at = 4 * choices.below(bytes.len() / 4);
                let values = [
                    0,
                    1,
                    2,
                    3,
                    u32::MAX,
                    f32::INFINITY.to_bits(),
                    f32::MAX.to_bits(),
                    choices.bits(4),
                ];
                bytes[at..at + 4].copy_from_slice(&choices.pick(&values).to_ne_bytes());
            }
            if let Ok(damaged) = PackedScene::new(&*bytes) {
                questions
                    .iter()
                    .for_each(|question| _ = question.ask(&mut query, &damaged.view()));
            }
        }
    });
}
