//! The flat feed against the equal tree, and what it promises about edits, errors and memory.

mod draw_lists;

use hitlane::reference::Reference;
use hitlane::{
    Camera, Canvas, Clip, Error, Feed, Graphic, MAX_NESTING, Node, NodeId, Place, Query, Record,
    Scene, Shape, Take, Transform,
};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const SCISSORS: [[f32; 4]; 4] = [
    [0.0, 0.0, 120.0, 200.0],
    [33.3, 41.0, 170.0, 150.7],
    [90.0, 10.0, 20.0, 80.0],
    [f32::MIN, 60.0, f32::MAX, 140.0],
];

/// A scene with one canvas, which is an overlay or lies in front of a camera.
fn stage(under_camera: bool) -> (Scene, NodeId) {
    let mut scene = Scene::new([200.0; 2]).unwrap();
    let camera = scene.add_camera(Camera::default()).unwrap();
    let canvas = if under_camera {
        Canvas::camera(camera, 10.0)
    } else {
        Canvas::overlay()
    };
    let canvas = scene
        .add(Place::Root, Node::default().with_canvas(canvas))
        .unwrap();
    (scene, canvas)
}

fn fed(records: &[Record]) -> (Scene, Feed) {
    let (mut scene, canvas) = stage(false);
    let mut feed = Feed::new(canvas);
    feed.update(&mut scene, records).unwrap();
    scene.commit();
    (scene, feed)
}

fn rows(users: std::ops::Range<u64>) -> Vec<Record> {
    users
        .map(|user| Record::new(user, [0.0, user as f32, 100.0, user as f32 + 1.0]))
        .collect()
}

/// The tree that a host would build by hand: for each record a clip, in it a transform, and in that
/// a rect. Returns the rects' nodes.
fn equal_tree(scene: &mut Scene, canvas: NodeId, records: &[Record]) -> Vec<NodeId> {
    let spanning = |[x_min, y_min, x_max, y_max]: [f32; 4]| {
        Node::new([x_min, y_min], [x_max - x_min, y_max - y_min])
    };
    let add = |record: &Record| {
        let has = |flag| record.flags & flag != 0;
        let (mut parent, mut transform) = (canvas, record.transform);
        if has(Record::SCISSORED) {
            let scissor = record.scissor.map(|side| side.clamp(-10.0, 210.0));
            parent = scene
                .add(canvas, spanning(scissor).with_clip(Clip::new()))
                .unwrap();
            transform[4] -= scissor[0];
            transform[5] -= scissor[1];
        }
        let space = scene
            .add(
                parent,
                Node::default().with_transform(Transform::affine(transform)),
            )
            .unwrap();
        let graphic = Graphic::new()
            .with_shape(if has(Record::ELLIPSE) {
                Shape::Ellipse
            } else {
                Shape::Rounded(record.radii)
            })
            .with_layer(record.layer as u8)
            .with_pass_through(has(Record::PASS_THROUGH));
        let node = spanning(record.rect)
            .with_user(record.user)
            .with_active(!has(Record::HIDDEN));
        scene.add(space, node.with_graphic(graphic)).unwrap()
    };
    records.iter().map(add).collect()
}

fn record() -> impl Strategy<Value = Record> {
    let skewed = (0.5f32..1.5, -0.4f32..0.4, -0.4f32..0.4).prop_map(|(a, b, c)| [a, b, c, 1.0]);
    let linear = prop_oneof![
        Just([1.0, 0.0, 0.0, 1.0]),
        Just([0.0, 1.0, 1.0, 0.0]),
        skewed
    ];
    let rect = ([-50f32..20.0, -50f32..20.0], [-5f32..180.0, -5f32..180.0])
        .prop_map(|([x, y], [w, h])| [x, y, x + w, y + h]);
    let radii = prop_oneof![Just([0.0; 4]), prop::array::uniform4(-10f32..60.0)];
    let flags = prop::sample::select(&[
        0,
        0,
        0,
        Record::ELLIPSE,
        Record::PASS_THROUGH,
        Record::HIDDEN,
    ]);
    (
        0u64..60,
        linear,
        [0f32..110.0, 0f32..110.0],
        rect,
        radii,
        0u32..3,
        flags,
    )
        .prop_map(|(user, [a, b, c, d], [e, f], rect, radii, layer, flags)| {
            Record::new(user, rect)
                .with_transform([a, b, c, d, e, f])
                .with_radii(radii)
                .with_layer(layer)
                .with_flags(flags)
        })
}

/// A kind of change, two places in the list, and a record to take values from.
type Change = (u8, Index, Index, Record);

fn apply(records: &mut Vec<Record>, &(kind, a, b, other): &Change) {
    if records.is_empty() || kind < 6 {
        return records.insert(a.index(records.len() + 1), other);
    }
    let (a, b) = (a.index(records.len()), b.index(records.len()));
    let stretch = a.min(b)..=a.max(b);
    match kind {
        6 => drop(records.remove(a)),
        7 => records[stretch].rotate_left(1),
        8 => records[stretch].reverse(),
        9 => records[a].transform[4..].copy_from_slice(&other.transform[4..]),
        10 => records[a].transform = other.transform,
        11 => {
            records[a] = Record::new(records[a].user, other.rect)
                .with_flags(other.flags)
                .with_layer(other.layer)
        }
        12 => records[a].radii = other.radii,
        13 => records[stretch]
            .iter_mut()
            .for_each(|record| record.flags &= !Record::SCISSORED),
        14 if other.user < 15 => drop(records.drain(stretch)),
        _ => records[stretch]
            .iter_mut()
            .for_each(|record| *record = record.with_scissor(SCISSORS[other.user as usize % 4])),
    }
}

#[test]
fn any_sequence_of_feeds_answers_as_the_equal_tree_does() {
    let change = (0u8..17, any::<Index>(), any::<Index>(), record());
    let frames = prop::collection::vec(prop::collection::vec(change, 0..12), 1..14);
    let pointers = prop::collection::vec(
        (
            [0f32..200.0, 0f32..200.0],
            prop::sample::select(&[!0, !0, 0b101]),
        ),
        16,
    );
    let config = Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let (compared, stacks, on_edges) = <(
        std::cell::Cell<u32>,
        std::cell::Cell<u32>,
        std::cell::Cell<u32>,
    )>::default();

    let outcome = TestRunner::new(config).run(
        &(any::<bool>(), frames, pointers),
        |(under_camera, frames, pointers)| {
            let (mut scene, canvas) = stage(under_camera);
            let (mut feed, mut records, mut query) = (Feed::new(canvas), Vec::new(), Query::new());
            for changes in &frames {
                changes
                    .iter()
                    .for_each(|change| apply(&mut records, change));
                feed.update(&mut scene, &records)?;

                let scissor = |record: &Record| {
                    (record.flags & Record::SCISSORED != 0).then_some(record.scissor)
                };
                prop_assert_eq!(
                    scene.len(),
                    1 + records.chunk_by(|a, b| scissor(a) == scissor(b)).count() + records.len()
                );
                prop_assert!(
                    scene
                        .nodes()
                        .filter(|node| feed.nodes().contains(node))
                        .eq(feed.nodes().iter().copied())
                );

                let (mut tree, canvas) = stage(under_camera);
                let tree_nodes = equal_tree(&mut tree, canvas, &records);
                let (view, mut reference) = (scene.commit(), Reference::new(&tree));
                for &([x, y], layers) in &pointers {
                    (query.layers, reference.layers) = (layers, layers);
                    let expected = reference.hits([x, y], Take::All);
                    let differs = |at| {
                        !reference
                            .hits(at, Take::All)
                            .iter()
                            .map(|hit| hit.node)
                            .eq(expected.iter().map(|hit| hit.node))
                    };
                    let found = query.hits(&view, [x, y], Take::All);
                    let places = |hits: &[hitlane::Hit], nodes: &[NodeId]| -> Vec<_> {
                        hits.iter()
                            .map(|hit| {
                                (
                                    nodes.iter().position(|&node| node == hit.node),
                                    hit.user,
                                    hit.pass_through,
                                )
                            })
                            .collect()
                    };
                    if places(found, feed.nodes()) != places(&expected, &tree_nodes) {
                        let nearby = [[x - 1e-3, y], [x + 1e-3, y], [x, y - 1e-3], [x, y + 1e-3]];
                        prop_assert!(
                            nearby.into_iter().any(differs),
                            "at {x}, {y}: {found:?} for {expected:?}"
                        );
                        on_edges.update(|count| count + 1);
                        continue;
                    }
                    for (found, expected) in found.iter().zip(&expected) {
                        let rect = records[feed
                            .nodes()
                            .iter()
                            .position(|&node| node == found.node)
                            .unwrap()]
                        .rect;
                        let error =
                            |axis: usize| found.local[axis] - rect[axis] - expected.local[axis];
                        prop_assert!(error(0).abs() < 1e-2 && error(1).abs() < 1e-2);
                        prop_assert!((found.distance - expected.distance).abs() < 1e-4);
                    }
                    compared.update(|count| count + 1);
                    stacks.update(|count| count + u32::from(found.len() > 1));
                }
            }
            Ok(())
        },
    );
    outcome.unwrap();
    assert!(
        stacks.get() > 1000 && on_edges.get() * 1000 < compared.get(),
        "{compared:?} {stacks:?} {on_edges:?}"
    );
}

#[test]
fn edges_of_rects_and_scissors_are_exact() {
    for min in 1..60 {
        let (min, max) = (min as f32 * 0.7, 131.0 - min as f32);
        let rect = [min, min, max, max];
        for record in [
            Record::new(0, rect),
            Record::new(0, [0.0, 0.0, 200.0, 200.0]).with_scissor(rect),
        ] {
            let (mut scene, _) = fed(&[record]);
            let view = scene.commit();
            let hit = [min.next_down(), min, max, max.next_up()]
                .map(|at| Query::new().top(&view, [at; 2]).is_some());
            assert_eq!(hit, [false, true, true, false], "{record:?}");
        }
    }
}

#[test]
fn the_same_list_again_edits_nothing() {
    let mut records = rows(0..20);
    records[3].scissor = [f32::NAN; 4];
    let (mut scene, mut feed) = fed(&records);
    feed.update(&mut scene, &records).unwrap();
    assert!(scene.view().is_ok(), "there should be nothing to commit");
}

#[test]
fn records_keep_their_nodes_and_only_those_that_move_are_moved() {
    let mut records = rows(0..50);
    let (mut scene, mut feed) = fed(&records);
    let mut nodes = feed.nodes().to_vec();
    for (from, to) in [(0, 49), (49, 0), (10, 30)] {
        let (record, node) = (records.remove(from), nodes.remove(from));
        records.insert(to, record);
        nodes.insert(to, node);
        feed.update(&mut scene, &records).unwrap();
        scene.commit();
        assert_eq!(feed.nodes(), nodes);
        assert_eq!(scene.changes().switched, [node]);
    }

    records.insert(0, Record::new(99, [0.0; 4]));
    records.pop();
    feed.update(&mut scene, &records).unwrap();
    scene.commit();
    assert_eq!(feed.nodes()[1..], nodes[..49]);
    assert_eq!(scene.changes().switched, feed.nodes()[..1]);
    assert!(!scene.contains(nodes[49]));

    feed.update(&mut scene, &[]).unwrap();
    assert_eq!(scene.len(), 1);
}

#[test]
fn a_bad_record_is_named_and_changes_nothing() {
    let good = Record::new(7, [0.0, 0.0, 10.0, 10.0]);
    let cases = [
        (
            good.with_transform([f32::NAN; 6]),
            "`transform` holds a number that is not finite",
        ),
        (
            Record::new(7, [f32::INFINITY; 4]),
            "`rect` holds a number that is not finite",
        ),
        (
            good.with_radii([f32::NAN; 4]),
            "`radii` holds a number that is not finite",
        ),
        (
            good.with_scissor([f32::NAN; 4]),
            "`scissor` holds a number that is not finite",
        ),
        (good.with_layer(256), "`layer` must be from 0 to 31"),
        (
            good.with_flags(1 << 20),
            "`flags` must be made of known flags",
        ),
    ];
    let (mut scene, mut feed) = fed(&rows(0..5));
    for (bad, cause) in cases {
        let error = feed.update(&mut scene, &[good, good, bad]).unwrap_err();
        assert_eq!(error.to_string(), format!("record 2: {cause}"));
        feed.update(&mut scene, &rows(0..5)).unwrap();
        assert!(scene.view().is_ok(), "there should be nothing to commit");
    }
}

#[test]
fn extreme_rects_are_taken() {
    let sides = [f32::MIN, -1.0, 0.0, 1e-45, 1.0, f32::MAX];
    let rects = sides
        .iter()
        .flat_map(|&min| sides.map(|max| [min, min, max, max]));
    let records: Vec<_> = (0..)
        .zip(rects)
        .map(|(user, rect)| Record::new(user, rect).with_scissor(rect))
        .collect();
    let (mut scene, _) = fed(&records);
    let around = records
        .iter()
        .rev()
        .filter(|record| record.rect[0] < 0.5 && record.rect[2] > 0.5);
    let found: Vec<_> = Query::new()
        .hits(&scene.commit(), [0.5; 2], Take::All)
        .iter()
        .map(|hit| hit.user)
        .collect();
    assert_eq!(found, around.map(|record| record.user).collect::<Vec<_>>());
}

#[test]
fn a_node_taken_from_the_feed_is_an_error_before_any_edit() {
    let (mut scene, mut feed) = fed(&rows(0..5));
    scene.remove(feed.nodes()[4]).unwrap();
    scene.commit();
    assert_eq!(
        feed.update(&mut scene, &rows(1..9)),
        Err(Error::Stale { kind: "node" })
    );
    assert!(scene.view().is_ok(), "there should be nothing to commit");
}

#[test]
fn a_canvas_too_deep_for_records_is_an_error_before_any_edit() {
    let (mut scene, root) = stage(false);
    let deepest = (2..MAX_NESTING).fold(root, |parent, _| {
        scene.add(parent, Node::default()).unwrap()
    });
    scene.commit();
    assert_eq!(
        Feed::new(deepest).update(&mut scene, &rows(0..1)),
        Err(Error::TooDeep)
    );
    assert!(scene.view().is_ok(), "there should be nothing to commit");
    assert_eq!(
        Feed::new(scene.parent(deepest).unwrap().unwrap()).update(&mut scene, &rows(0..1)),
        Ok(())
    );
}

#[test]
fn a_warm_feed_allocates_nothing() {
    let (mut scene, mut feed) = fed(&[]);
    let lists = [0..200, 30..260, 10..90]
        .into_iter()
        .zip(2..)
        .map(|(users, step)| {
            let plain = |user| {
                Record::new(user, [0.0, 0.0, 9.0, 9.0]).with_transform([
                    1.0,
                    0.0,
                    0.0,
                    1.0,
                    step as f32,
                    0.0,
                ])
            };
            let mut list: Vec<_> = users
                .map(|user| plain(user).with_scissor(SCISSORS[step % 2]))
                .collect();
            list.iter_mut()
                .step_by(step)
                .for_each(|record| *record = record.with_radii([2.0; 4]).with_scissor(SCISSORS[3]));
            list[5..60].rotate_left(step);
            list
        });
    let lists: Vec<_> = lists.collect();
    let mut update = |list: &Vec<Record>| {
        let measured = allocation_counter::measure(|| {
            feed.update(&mut scene, list).unwrap();
            scene.commit();
        });
        measured.count_total
    };
    let counts = [(); 12].map(|()| lists.iter().map(&mut update).sum::<u64>());
    assert!(
        counts[0] > 0 && counts[2..] == [0; 10],
        "allocations in each cycle: {counts:?}"
    );
}
