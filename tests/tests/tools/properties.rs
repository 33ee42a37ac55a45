//! On generated scenes, the tools say what queries say.

use std::collections::BTreeSet;

use hitlane::reference::{OrderRule, Outcome};
use hitlane::{Hit, NodeId, Ordering, Pointer, Query, Reach, Scene, Take};
use hitlane_formats::Document;
use hitlane_tests::choices::Choices;
use hitlane_tests::sample::{Sample, Style};
use hitlane_tools::{AuditOptions, Check, MapMode, MapOptions, audit, explain, map};
use hitlane_ui::EventKind;
use proptest::prelude::*;
use serde_json::{Value, json};

/// Committed documents of every style, each with pointers aimed at its edges.
fn samples(seeds: u64, nodes: usize) -> impl Iterator<Item = (Document, Vec<Pointer>)> {
    Style::ALL
        .into_iter()
        .flat_map(move |style| (0..seeds).map(move |seed| (style, seed)))
        .map(move |(style, seed)| {
            let mut sample = Sample::new(Choices::seeded(seed << 8 | style as u64), style, nodes);
            let pointers = sample.probes(10).pointers;
            (Document::new(sample.scene), pointers)
        })
}

fn ancestry(scene: &Scene, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |&node| scene.parent(node).unwrap())
}

#[test]
fn explains_verdict_always_equals_the_querys() {
    let mut outcomes = BTreeSet::new();
    for (document, pointers) in samples(8, 24) {
        let (view, mut query) = (document.scene.view().unwrap(), Query::new());
        for pointer in pointers {
            let (hits, to_solid) = (
                query.hits(&view, pointer, Take::All).to_vec(),
                query.hits(&view, pointer, Take::ToSolid),
            );
            for node in document.scene.nodes() {
                let explanation = explain(&document, pointer, Some(node)).unwrap();
                assert!(explanation.stack.iter().map(|(hit, _)| hit).eq(&hits));
                let expected = match hits.iter().position(|hit| hit.node == node) {
                    None => Outcome::Missed,
                    Some(0) => Outcome::Top,
                    Some(rank) if rank < to_solid.len() => Outcome::PassedTo,
                    Some(_) => Outcome::Covered {
                        by: to_solid[to_solid.len() - 1].node,
                    },
                };
                let verdict = explanation.node.unwrap();
                assert_eq!(
                    (verdict.outcome, verdict.rejections.is_empty()),
                    (expected, expected != Outcome::Missed)
                );
                assert!(
                    verdict
                        .rejections
                        .iter()
                        .all(|reason| reason.name != "other"),
                    "a rule has no words"
                );
                outcomes.insert(format!("{expected:?}").chars().next());
            }
        }
    }
    assert_eq!(outcomes.len(), 4);
}

#[test]
fn the_order_rule_that_is_given_holds_between_the_two_hits() {
    let mut rules = BTreeSet::new();
    for (document, pointers) in samples(30, 60) {
        let scene = &document.scene;
        let rank = |node| scene.nodes().position(|other| other == node);
        let root = |hit: &Hit| ancestry(scene, hit.node).last().unwrap();
        let camera = |hit: &Hit| hit.camera(&scene.view().unwrap());
        let depth = |hit: &Hit| scene.node(hit.node).unwrap().graphic.unwrap().depth;
        for pointer in pointers {
            for pair in explain(&document, pointer, None).unwrap().stack.windows(2) {
                let (a, b, reason) = (&pair[0].0, &pair[1].0, pair[0].1.as_ref().unwrap());
                let depth_counts = root(a) == root(b) || scene.ordering() == Ordering::Depth;
                let holds = match reason.rule {
                    OrderRule::Overlay => camera(a).is_none() && camera(b).is_some(),
                    OrderRule::CameraDepth([upper, lower]) => {
                        upper > lower && camera(a) != camera(b)
                    }
                    OrderRule::SortingLayer([upper, lower])
                    | OrderRule::SortingOrder([upper, lower]) => upper > lower,
                    OrderRule::LaterRoot => camera(a).is_none() && rank(root(a)) > rank(root(b)),
                    OrderRule::Depth(depths) => {
                        depth_counts && depths == [depth(a), depth(b)] && depth(a) > depth(b)
                    }
                    OrderRule::TreeOrder => {
                        root(a) == root(b) && depth(a) == depth(b) && rank(a.node) > rank(b.node)
                    }
                    OrderRule::Distance(_) => root(a) != root(b) && a.distance < b.distance,
                    OrderRule::EarlierRoot => {
                        a.distance == b.distance && rank(root(a)) < rank(root(b))
                    }
                    _ => false,
                };
                assert!(holds, "{reason:?} between {a:?} and {b:?}");
                rules.insert(reason.name);
            }
        }
    }
    assert_eq!(rules.len(), 9, "only {rules:?} came up");
}

/// Shrinks the displays, so that every pixel can be asked about one by one. Returns their centres.
fn every_pixel(scene: &mut Scene) -> Vec<Pointer> {
    let displays: Vec<_> = scene
        .displays()
        .iter()
        .map(|size| [size[0].min(300.0).floor(), size[1].min(120.0).floor()])
        .collect();
    scene.set_displays(&displays).unwrap();
    scene.commit();
    let pixels = |(display, [width, height]): (u32, [f32; 2])| {
        let centre =
            move |x, y| Pointer::new([x as f32 + 0.5, y as f32 + 0.5]).with_display(display);
        (0..height as u32).flat_map(move |y| (0..width as u32).map(move |x| centre(x, y)))
    };
    (0..).zip(displays).flat_map(pixels).collect()
}

#[test]
fn audit_calls_a_listener_unreachable_exactly_when_no_pointer_reaches_it() {
    let (mut reached_in_all, mut reported_in_all) = (0, 0);
    for (mut document, _) in samples(5, 40) {
        let listeners: Vec<_> = document.scene.nodes().step_by(2).collect();
        listeners
            .iter()
            .for_each(|&node| document.interactions.set_handles(node, [EventKind::Click]));
        let (pixels, mut tops) = (every_pixel(&mut document.scene), Vec::new());
        let scene = &document.scene;
        Query::new().top_ids(&scene.view().unwrap(), &pixels, &mut tops);
        tops.dedup();
        let nearest = |top| ancestry(scene, top).find(|node| listeners.contains(node));
        let reached: BTreeSet<_> = tops.into_iter().flatten().filter_map(nearest).collect();

        let findings = audit(&document, &AuditOptions::default(), |_| {}).unwrap();
        for listener in listeners {
            let is_reported = findings
                .iter()
                .any(|it| it.check == Check::Unreachable && it.node == listener);
            let may_be_excused = ancestry(scene, listener)
                .chain(scene.subtree(listener).unwrap())
                .any(|id| {
                    let node = scene.node(id).unwrap();
                    !node.active
                        || node.clip.is_some()
                        || node.mask
                        || node.group.is_some_and(|group| !group.interactable)
                });
            // The reference must confirm a pointer that gets to it between the pixels' centres.
            let has_witness = |graphic| {
                let Reach::At(spot) = Query::new().reach(&scene.view().unwrap(), [graphic]) else {
                    return false;
                };
                let explanation = explain(&document, spot.pointer, Some(listener)).unwrap();
                explanation.node.unwrap().gets_events
            };
            let is_right = if reached.contains(&listener) {
                !is_reported
            } else {
                is_reported || may_be_excused || scene.subtree(listener).unwrap().any(has_witness)
            };
            assert!(is_right, "{listener:?}, reported: {is_reported}");
            reported_in_all += usize::from(is_reported);
        }
        reached_in_all += reached.len();
    }
    assert!(
        reached_in_all > 20 && reported_in_all > 20,
        "{reached_in_all} reached, {reported_in_all} reported"
    );
}

#[test]
fn a_map_shows_what_a_query_finds_at_each_pixel() {
    for (mut document, _) in samples(2, 30) {
        let pixels = every_pixel(&mut document.scene);
        let Some(display) = pixels.last().map(|pixel| pixel.display) else {
            continue;
        };
        let (view, mut query) = (document.scene.view().unwrap(), Query::new());
        let [nodes, depth] = [MapMode::Nodes, MapMode::Depth].map(|mode| {
            let mut options = MapOptions::default();
            (options.mode, options.display) = (mode, display);
            map(&document, &options, |_| {}).unwrap()
        });
        for &pointer in pixels
            .iter()
            .filter(|pixel| pixel.display == display)
            .step_by(7)
        {
            let (hits, pixel) = (
                query.hits(&view, pointer, Take::All),
                pointer.at.map(|part| part as u32),
            );
            let top = hits.first().map(|hit| hit.node);
            assert_eq!(
                (
                    nodes.node_at(pixel),
                    depth.node_at(pixel),
                    depth.depth_at(pixel)
                ),
                (top, top, Some(hits.len()))
            );
        }
        let findings = audit(&document, &AuditOptions::default(), |_| {}).unwrap();
        assert!(nodes.to_png(&findings).starts_with(b"\x89PNG"));
    }
}

/// A node on an overlay. Its edges often lie exactly on pixels' centres.
fn layer() -> impl Strategy<Value = Value> {
    let parts = prop::sample::select(vec![
        json!({}),
        json!({}),
        json!({"graphic": {"padding": [3, -4, 2.5, 0]}}),
        json!({"graphic": {"shape": "ellipse"}, "mask": {}}),
        json!({"graphic": {"padding": [5, 5, 5, 5]}, "mask": {}}),
        json!({"graphic": null, "clip": {"padding": [-6, 2, -3.5, 4]}}),
        json!({"graphic": null, "clip": {"shape": {"rounded": 9}, "invert": true}}),
    ]);
    let rotation = prop::sample::select(vec![0.0, 0.0, 90.0, 0.4, 45.0, 200.0]);
    ([-20..80, -20..60], [0..90, 0..70], rotation, parts).prop_map(|(position, size, rotation, parts)| {
        let [position, size] = [position, size].map(|pair| pair.map(|halves| f64::from(halves) / 2.0));
        let child = json!({"position": [-9, -9], "size": [30, 60], "graphic": {}});
        crate::with(json!({"position": position, "size": size, "rotation": rotation, "graphic": {}, "children": [child]}), parts)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_depth_map_that_tests_only_edges_misses_none(
        layers in prop::collection::vec(layer(), 1..5),
        scale in prop::sample::select(vec![1.0_f32, 1.0, 0.25, 2.0]),
        is_y_up: bool,
    ) {
        let y_axis = if is_y_up { "up" } else { "down" };
        let document = crate::scene(json!({"screen": [48, 32], "y_axis": y_axis, "nodes": layers}));
        let mut options = MapOptions::default();
        options.mode = MapMode::Depth;
        options.scale = scale;
        let map = map(&document, &options, |_| {}).unwrap();
        let view = document.scene.view().unwrap();
        let mut query = Query::new();
        let [width, height] = map.size();
        for pixel in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
            let [x, y] = pixel.map(|part| (part as f32 + 0.5) / scale);
            let hits = query.hits(&view, [x, if is_y_up { 32.0 - y } else { y }], Take::All);
            prop_assert_eq!(map.depth_at(pixel), Some(hits.len()), "{:?}", pixel);
            prop_assert_eq!(map.node_at(pixel), hits.first().map(|hit| hit.node));
        }
    }
}
