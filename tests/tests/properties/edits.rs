//! Any sequence of edits equals the same scene built afresh, and a refused edit changes nothing.

use hitlane::{Graphic, Node, Place, Query, Scene, SimdLevel, Take};
use hitlane_tests::choices::Choices;
use hitlane_tests::oracle::{self, Answers};
use hitlane_tests::sample::{Probes, Style};

use crate::{for_all, for_histories, for_samples};

#[test]
fn with_every_feature() {
    for_histories(Style::Mixed, 30, 0..=40, 25, 12);
}

#[test]
fn among_ties() {
    for_histories(Style::Ties, 8, 0..=40, 25, 8);
}

#[test]
fn at_extreme_values() {
    for_histories(Style::Extreme, 20, 0..=30, 20, 12);
}

#[test]
fn in_crowds() {
    for_histories(Style::Crowd, 4, 1..=1500, 30, 12);
}

#[test]
fn on_flat_canvases() {
    for_histories(Style::Flat, 10, 0..=150, 25, 12);
}

#[test]
fn among_many_spaces_and_blockers() {
    for_histories(Style::Spaces, 4, 1..=500, 25, 12);
}

/// Queries between the commits make the engine optimise its trees, and build grids of its own
/// accord.
#[test]
fn through_long_motion() {
    for_samples(Style::Crowd, 3, 300..=900, |mut sample, _| {
        let (mut query, mut ids) = (Query::new(), Vec::new());
        let load = sample.probes(400);
        for frame in 0..80 {
            sample.move_or_resize();
            query.top_ids(&sample.scene.commit(), &load.pointers, &mut ids);
            if frame % 8 == 0 {
                let probes = sample.probes(16);
                let view = sample.scene.view().unwrap();
                Answers::of_reference(&sample.scene, &probes).check(
                    &view,
                    SimdLevel::best(),
                    "in motion",
                );
            }
        }
        oracle::matches_fresh_build(&mut sample.scene, &load);
        assert_eq!(hitlane::internals::check_invariants(&sample.scene), Ok(()));
    });
}

/// The scene is large enough for moves to be prefetched, and the leaves at the meeting place fill
/// up and split.
#[test]
fn as_a_few_at_a_time_gather_in_one_corner() {
    for_all(2, 4200..=5000, |seed, count| {
        let (mut choices, mut scene) = (Choices::seeded(seed), Scene::new([1000.0; 2]).unwrap());
        let root = scene.add(Place::Root, Node::default()).unwrap();
        let mut within = |side| [choices.float(0.0, side), choices.float(0.0, side)];
        let sprite = |at| Node::new(at, [6.0; 2]).with_graphic(Graphic::new());
        let nodes: Vec<_> = (0..count)
            .map(|_| scene.add(root, sprite(within(1000.0))).unwrap())
            .collect();
        scene.commit();
        // An insert leaves the spare blocks that a split needs.
        scene.add(root, sprite([0.0; 2])).unwrap();
        for (depth, few) in (1..100).zip(nodes.chunks(4)) {
            // Each arrives on top, so a leaf that forgot its key would break an invariant.
            let raise = |node: &mut Node| node.graphic = Some(Graphic::new().with_depth(depth));
            few.iter()
                .for_each(|&node| scene.edit(node, raise).unwrap());
            scene.commit();
            few.iter()
                .for_each(|&node| scene.set_position(node, within(40.0)).unwrap());
            scene.commit();
            assert_eq!(
                hitlane::internals::check_invariants(&scene),
                Ok(()),
                "at depth {depth}"
            );
        }
        let pointers = (0..40)
            .map(|nth| within(if nth % 2 == 0 { 46.0 } else { 1000.0 }).into())
            .collect();
        oracle::matches_reference(
            &mut scene,
            &Probes {
                pointers,
                rays: Vec::new(),
                layers: u32::MAX,
            },
        );
    });
}

#[test]
fn thousands_of_inserts_at_one_place_keep_tree_order() {
    for pattern in [
        "after the first",
        "before the last",
        "between the latest two",
    ] {
        let mut scene = Scene::new([100.0; 2]).unwrap();
        let root = scene.add(Place::Root, Node::default()).unwrap();
        let node = Node::new([0.0; 2], [100.0; 2]).with_graphic(Graphic::new());
        let [first, last] = [(); 2].map(|()| scene.add(root, node.clone()).unwrap());
        let mut latest = first;
        for count in 0..2000 {
            let place = match pattern {
                "after the first" => Place::After(first),
                "before the last" => Place::Before(last),
                _ => [Place::After(latest), Place::Before(latest)][count % 2],
            };
            latest = scene.add(place, node.clone()).unwrap();
            scene.commit();
            if count % 250 == 249 {
                let (view, mut query) = (scene.view().unwrap(), Query::new());
                let from_below = query
                    .hits(&view, [50.0; 2], Take::All)
                    .iter()
                    .rev()
                    .map(|hit| hit.node);
                assert!(
                    from_below.eq(scene.children(root).unwrap()),
                    "{count} inserts {pattern}"
                );
                assert_eq!(hitlane::internals::check_invariants(&scene), Ok(()));
            }
        }
    }
}

#[test]
fn a_list_that_grows_at_either_end_of_a_gap_relabels_few_nodes() {
    let mut scene = Scene::new([100.0; 2]).unwrap();
    let root = scene.add(Place::Root, Node::default()).unwrap();
    let mut ids = Vec::new();
    (scene.add_all(root, &vec![Node::default(); 20_000][..], &mut ids)).unwrap();
    let order = |scene: &mut Scene| -> Vec<_> {
        let view = scene.commit();
        ids.iter().map(|&id| view.tree_order(id)).collect()
    };
    let before = order(&mut scene);
    for _ in 0..20_000 {
        for place in [Place::Before(ids[5000]), Place::After(ids[15_000])] {
            scene.add(place, Node::default()).unwrap();
        }
        scene.commit();
    }
    let after = order(&mut scene);
    let relabelled = before.iter().zip(after).filter(|(a, b)| *a != b).count();
    assert!(relabelled < 500, "{relabelled} nodes have new labels");
    assert_eq!(hitlane::internals::check_invariants(&scene), Ok(()));
}

#[test]
fn a_scene_can_be_emptied_and_filled_again() {
    for style in [Style::Crowd, Style::Spaces] {
        for_samples(style, 2, 1..=400, |mut sample, mut choices| {
            let nodes = sample.scene.len();
            for step in 0..2 * nodes {
                if step < nodes {
                    sample.remove_leaf();
                } else {
                    sample.add_leaf();
                }
                if choices.chance(30) {
                    sample.scene.commit();
                }
                if step % (nodes / 3 + 1) == 0 || step + 1 == nodes {
                    let probes = sample.probes(12);
                    oracle::matches_reference(&mut sample.scene, &probes);
                }
            }
        });
    }
}

#[test]
fn a_clone_is_edited_apart_from_its_original() {
    for_samples(Style::Mixed, 10, 0..=40, |mut sample, _| {
        let probes = sample.probes(16);
        sample.scene.commit().build_grid();
        sample.edit();
        let mut clone = sample.scene.clone();
        sample.edit();
        oracle::matches_reference(&mut sample.scene, &probes);
        oracle::matches_reference(&mut clone, &probes);
    });
}

#[test]
fn refused_edits_change_nothing() {
    for_samples(Style::Mixed, 20, 0..=30, |mut sample, _| {
        sample.edit();
        sample.refuse_edits();
        let probes = sample.probes(16);
        oracle::matches_fresh_build(&mut sample.scene, &probes);
    });
}
