//! What the core allocates, counted on the calling thread.

use std::collections::VecDeque;

use allocation_counter::measure;
use hitlane::{
    Blocker, BlockerShape, Camera, Canvas, Clip, Error, Feed, Graphic, Hits, Node, NodeId, Place,
    Query, Record, Rotation, Scene, Shape, SimdLevel, Take, Transform,
};
use hitlane_tests::choices::Choices;
use hitlane_tests::sample::{Probes, Sample, Style};

/// A host's reusable buffers.
#[derive(Default)]
struct Buffers {
    query: Query,
    hits: Hits,
    ids: Vec<Option<NodeId>>,
}

impl Buffers {
    fn new(simd: SimdLevel) -> Self {
        let mut buffers = Self::default();
        buffers.query.simd = simd;
        buffers.query.parallel = false;
        buffers.query.may_build_grid = false;
        buffers
    }

    /// Commits, and asks in every way.
    fn ask(&mut self, scene: &mut Scene, probes: &Probes) {
        let view = scene.commit();
        for take in [Take::Top, Take::ToSolid, Take::All] {
            self.query
                .batch(&view, &probes.pointers, take, &mut self.hits);
            self.query.rays(&view, &probes.rays, take, &mut self.hits);
            for &pointer in &probes.pointers {
                self.query.hits(&view, pointer, take);
            }
        }
        self.query.top(&view, probes.pointers[0]);
        self.query.top_ids(&view, &probes.pointers, &mut self.ids);
    }
}

fn samples() -> impl Iterator<Item = (Style, Sample)> {
    let sample = |style, seed| (style, Sample::new(Choices::seeded(seed), style, 300));
    Style::ALL
        .into_iter()
        .flat_map(move |style| (0..3).map(move |seed| sample(style, seed)))
}

#[test]
fn the_counter_sees_a_cold_query() {
    let mut sample = Sample::new(Choices::seeded(0), Style::Mixed, 20);
    let probes = sample.probes(20);
    assert!(measure(|| Buffers::default().ask(&mut sample.scene, &probes)).count_total > 0);
}

#[test]
fn a_warm_query_allocates_nothing() {
    for ((style, mut sample), level) in samples().zip(
        SimdLevel::available()
            .collect::<Vec<_>>()
            .into_iter()
            .cycle(),
    ) {
        let (probes, mut buffers) = (sample.probes(40), Buffers::new(level));
        for has_grid in [false, true] {
            if has_grid {
                sample.scene.commit().build_grid();
                buffers.query.may_build_grid = true;
            }
            buffers.ask(&mut sample.scene, &probes);
            let count = measure(|| buffers.ask(&mut sample.scene, &probes)).count_total;
            assert_eq!(count, 0, "{style:?} at {level}, grid: {has_grid}");
        }
    }
}

#[test]
fn a_warm_frame_that_moves_resizes_shows_and_hides_allocates_nothing() {
    for (style, mut sample) in samples() {
        let (probes, mut buffers) = (sample.probes(8), Buffers::new(SimdLevel::best()));
        let scene = &mut sample.scene;
        let ids: Vec<NodeId> = scene.nodes().collect();
        let nodes: Vec<Node> = ids.iter().map(|&id| scene.node(id).unwrap()).collect();
        let homes: Vec<_> = nodes
            .iter()
            .map(|node| [0, 1].map(|axis| node.transform.position()[axis]))
            .collect();
        let sizes: Vec<_> = nodes.iter().map(|node| node.size).collect();
        let shuffled = |values: &[[f32; 2]]| values.iter().rev().copied().collect::<Vec<_>>();
        let (away, resized) = (shuffled(&homes), shuffled(&sizes));

        // One loop of an animation, which ends as it began.
        let mut play = || {
            for stride in [1, 7, 100] {
                for (positions, sizes, is_home) in
                    [(&away, &resized, false), (&homes, &sizes, true)]
                {
                    let count = ids.len() / stride;
                    scene
                        .set_positions(&ids[..count], &positions[..count])
                        .unwrap();
                    buffers.ask(scene, &probes);
                    scene.set_sizes(&ids[..count], &sizes[..count]).unwrap();
                    buffers.ask(scene, &probes);
                    for (&id, node) in ids.iter().zip(&nodes).step_by(stride) {
                        scene.set_active(id, node.active == is_home).unwrap();
                    }
                    buffers.ask(scene, &probes);
                }
            }
        };
        (0..3).for_each(|_| play());
        assert_eq!(
            measure(|| (0..2).for_each(|_| play())).count_total,
            0,
            "{style:?}"
        );
    }
}

#[test]
fn warm_frames_of_every_kind_of_edit_allocate_nothing_under_a_live_grid() -> Result<(), Error> {
    const SCREEN: [f32; 2] = [1280.0, 720.0];
    let mut choices = Choices::seeded(0);
    let mut point =
        |[width, height]: [f32; 2]| [choices.float(0.0, width), choices.float(0.0, height)];
    let solid = |at, size| Node::new(at, size).with_graphic(Graphic::new());
    let mut scene = Scene::new(SCREEN)?;
    let root = scene.add(Place::Root, Node::default())?;
    let mut windows = Vec::new();
    let mut buttons = Vec::new();
    for _ in 0..30 {
        let window = scene.add(
            root,
            solid(point(SCREEN), [200.0; 2]).with_clip(Clip::new()),
        )?;
        for _ in 0..100 {
            buttons.push(scene.add(window, solid(point([220.0; 2]), [16.0; 2]))?);
        }
        windows.push(window);
    }
    let points: Vec<_> = (0..1024).map(|_| point(SCREEN)).collect();
    let mut feed = Feed::new(scene.add(Place::Root, Node::default())?);
    let record = |(user, &[x, y]): (u64, &[f32; 2])| Record::new(user, [x, y, x + 9.0, y + 9.0]);
    let mut records: Vec<_> = (0..200).zip(&points).map(record).collect();
    let mut buffers = Buffers::new(SimdLevel::best());
    buffers.query.may_build_grid = true;

    // One loop of an animation.
    let mut play = |scene: &mut Scene| -> Result<(), Error> {
        for frame in 0..60 {
            let wave = (frame % 20) as f32 / 20.0;
            let tween = |position: [f32; 2]| Transform::Parts {
                position: [position[0], position[1], 0.0],
                rotation: Rotation::Degrees(20.0 * wave),
                scale: [1.0 + wave / 4.0; 3],
            };
            let window = windows[frame % windows.len()];
            scene.set_transform(window, tween(scene.position(window)?))?;
            scene.move_to(window, root)?;
            for &button in buttons.iter().skip(frame).step_by(150) {
                scene.set_transform(button, tween(scene.position(button)?))?;
                scene.set_depth(button, frame as i32 % 3)?;
                scene.set_size(button, [16.0 + 8.0 * wave; 2])?;
                scene.set_active(button, !scene.is_active(button)?)?;
            }
            scene.edit(windows[0], |node| {
                node.clip = Some(Clip::new().with_padding([wave; 4]))
            })?;
            scene.move_to(buttons[0], window)?;
            let spawned = scene.add(window, solid([wave; 2], [20.0; 2]))?;
            records.rotate_left(10);
            feed.update(scene, &records)?;
            buffers
                .query
                .top_ids(&scene.commit(), &points, &mut buffers.ids);
            scene.remove(spawned)?;
        }
        Ok(())
    };
    (0..8).try_for_each(|_| play(&mut scene))?;
    assert!(hitlane::internals::has_grid(&scene));
    let count = measure(|| (0..4).for_each(|_| play(&mut scene).unwrap())).count_total;
    assert_eq!(count, 0);
    Ok(())
}

#[test]
fn a_screen_that_is_built_anew_in_every_frame_allocates_nothing() -> Result<(), Error> {
    let mut choices = Choices::seeded(0);
    let solid = |at| Node::new(at, [9.0; 2]).with_graphic(Graphic::new());
    let rows = (0..500).map(|row| solid([0.0, 9.0 * row as f32]));
    let sprites = (0..500).map(|_| solid([(); 2].map(|()| choices.float(0.0, 900.0))));
    let nodes: Vec<_> = rows.chain(sprites).collect();
    let (mut scene, mut ids) = (Scene::new([1000.0; 2])?, Vec::new());
    let root = scene.add(Place::Root, Node::default())?;
    let mut rebuild = || -> Result<(), Error> {
        let screen = scene.add(root, Node::default())?;
        ids.clear();
        scene.add_all(screen, &nodes, &mut ids)?;
        scene.commit();
        scene.remove(screen)
    };
    (0..3).try_for_each(|_| rebuild())?;
    assert_eq!(measure(|| rebuild().unwrap()).count_total, 0);
    Ok(())
}

/// Each frame adds a window with a scroll list, a blocker and a camera at a random place, and
/// removes the oldest.
fn soak(frames: usize) {
    let mut choices = Choices::seeded(0);
    let mut scene = Scene::new([640.0, 480.0]).unwrap();
    let root = scene.add(Place::Root, Node::default()).unwrap();
    let tile = |choices: &mut Choices| {
        Node::new(
            [choices.float(0.0, 600.0), choices.float(0.0, 440.0)],
            [40.0; 2],
        )
        .with_graphic(Graphic::new())
    };
    let anchors: Vec<NodeId> = (0..300)
        .map(|_| scene.add(root, tile(&mut choices)).unwrap())
        .collect();
    let (mut live, mut query) = (VecDeque::new(), Query::new());

    let mut frame = |number: usize| {
        let camera = scene.add_camera(Camera::default()).unwrap();
        let outline = Shape::Polygon(
            (0..choices.between(3, 8))
                .map(|_| [choices.float(0.0, 40.0); 2])
                .collect(),
        );
        let window = tile(&mut choices).with_clip(Clip::new().with_shape(outline));
        let window = match choices.below(3) {
            0 => scene.add(
                Place::Root,
                window.with_canvas(Canvas::camera(camera, 10.0)),
            ),
            1 => scene.add(Place::After(anchors[150]), window),
            _ => scene.add(Place::Before(choices.pick(&anchors)), window),
        };
        let window = window.unwrap();
        let content = scene
            .add(window, Node::default().with_scrolls(true))
            .unwrap();
        scene.add(content, tile(&mut choices)).unwrap();
        let mesh = BlockerShape::Mesh {
            vertices: [[0.0; 3], [1.0; 3], [0.0, 1.0, 0.0]].into(),
            triangles: [[0, 1, 2]].into(),
        };
        live.push_back((
            window,
            camera,
            scene
                .add_blocker(Blocker::new(mesh, [0.0, 0.0, 5.0]))
                .unwrap(),
        ));
        if live.len() > 40 {
            let (window, camera, blocker) = live.pop_front().unwrap();
            scene
                .remove(window)
                .and(scene.remove_camera(camera))
                .and(scene.remove_blocker(blocker))
                .unwrap();
        }
        scene
            .set_transform(choices.pick(&anchors), tile(&mut choices).transform)
            .unwrap();
        let view = scene.commit();
        if number.is_multiple_of(500) {
            view.build_grid();
        }
        query.hits(
            &view,
            [choices.float(0.0, 640.0), choices.float(0.0, 480.0)],
            Take::All,
        );
    };
    let warm = measure(|| (0..3000).for_each(&mut frame)).bytes_current;
    let mut tenths =
        [(); 10].map(|()| measure(|| (0..frames / 10).for_each(&mut frame)).bytes_current);
    // A list grows now and then, when chance sets a new record for its length. A leak grows in
    // every tenth.
    let found = format!("{warm} bytes grew by {tenths:?} in the tenths of {frames} frames");
    tenths.sort_unstable();
    assert!(
        tenths[5] <= 1024 && tenths.iter().sum::<i64>() <= warm / 4,
        "{found}"
    );
    assert_eq!(hitlane::internals::check_invariants(&scene), Ok(()));
}

#[test]
fn churn_holds_memory_flat() {
    soak(15_000);
}

#[test]
#[ignore = "takes minutes without --release"]
fn a_million_frames_of_churn_hold_memory_flat() {
    soak(1_000_000);
}
