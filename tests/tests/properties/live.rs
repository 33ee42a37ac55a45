//! Scenes of thousands of nodes that are edited and asked in every frame, so that commits tend the
//! indexes.

use hitlane::internals::{check_invariants, has_bins, has_grid, leaf_girth};
use hitlane::{
    Blocker, BlockerShape, Blocking, Camera, Canvas, Clip, Error, Graphic, Hits, Node, NodeId,
    Place, Query, Ray,
};
use hitlane::{Rotation, Scene, Shape, SimdLevel, Snapshot, Take, Transform};
use hitlane_tests::choices::Choices;
use hitlane_tests::oracle::{self, Answers};
use hitlane_tests::sample::{Probes, Style};

use crate::shrinking::Cases;
use crate::{for_all, for_cases};

const SCREEN: [f32; 2] = [1280.0, 720.0];

fn point(choices: &mut Choices) -> [f32; 2] {
    let at = SCREEN.map(|side| choices.float(-20.0, side + 20.0));
    if choices.chance(30) {
        at.map(f32::round)
    } else {
        at
    }
}

fn solid(position: [f32; 2], size: [f32; 2]) -> Node {
    Node::new(position, size).with_graphic(Graphic::new())
}

fn posed([x, y]: [f32; 2], degrees: f32, scale: f32) -> Transform {
    Transform::Parts {
        position: [x, y, 0.0],
        rotation: Rotation::Degrees(degrees),
        scale: [scale, scale, 1.0],
    }
}

/// A copy of a scene has no grid, so this compares the grid's paths with the passes on more
/// pointers than the reference could afford.
fn assert_paths_agree(scene: &Scene, query: &mut Query, points: &[[f32; 2]]) {
    let (copy, mut plain) = (scene.clone(), Query::new());
    plain.may_build_grid = false;
    let (view, copy) = (scene.view().unwrap(), copy.view().unwrap());
    let (mut got, mut wanted) = (Hits::new(), Hits::new());
    for take in [Take::Top, Take::All] {
        query.batch(&view, points, take, &mut got);
        plain.batch(&copy, points, take, &mut wanted);
        assert!(got == wanted, "{take:?}");
    }
}

#[test]
fn generated_edits_patch_the_grid() {
    for (style, nodes) in [
        (Style::Flat, 1500..=2500),
        (Style::Crowd, 2000..=3000),
        (Style::Stacks, 300..=600),
    ] {
        for_cases(
            2,
            &Cases {
                style,
                nodes,
                frames: 24,
            },
            |case| {
                case.play(|sample, choices| {
                    sample.scene.commit().build_grid();
                    oracle::survives_frame(sample, choices, 10);
                });
            },
        );
    }
}

/// Windows of scrolling rows, as a game has.
struct Desktop {
    scene: Scene,
    windows: Vec<NodeId>,
    lists: Vec<NodeId>,
    rows: Vec<NodeId>,
}

impl Desktop {
    fn new(choices: &mut Choices, rows: usize) -> Self {
        let mut scene = Scene::new(SCREEN).unwrap();
        let root = scene.add(Place::Root, solid([0.0; 2], SCREEN)).unwrap();
        let mut desktop = Self {
            scene,
            windows: Vec::new(),
            lists: Vec::new(),
            rows: Vec::new(),
        };
        for nth in 0..40 {
            let clip = Clip::new().with_shape(Shape::Rounded([choices.pick(&[0.0, 6.0]); 4]));
            let window = desktop
                .scene
                .add(root, solid(point(choices), [160.0, 120.0]).with_clip(clip))
                .unwrap();
            desktop.lists.push(
                desktop
                    .scene
                    .add(window, Node::default().with_scrolls(nth % 2 == 0))
                    .unwrap(),
            );
            desktop.windows.push(window);
        }
        (0..rows).for_each(|_| desktop.spawn(choices));
        desktop
    }

    fn spawn(&mut self, choices: &mut Choices) {
        let at = [
            choices.float(0.0, 150.0).round(),
            choices.float(-50.0, 200.0),
        ];
        let shape = choices.pick(&[Shape::Rect, Shape::Rect, Shape::Rounded([3.0; 4])]);
        let row = Node::new(at, [20.0, 9.0]).with_graphic(Graphic::new().with_shape(shape));
        self.rows
            .push(self.scene.add(choices.pick(&self.lists), row).unwrap());
    }

    fn edit(&mut self, choices: &mut Choices) {
        let (window, row) = (choices.pick(&self.windows), choices.pick(&self.rows));
        let [x, y] = self.scene.position(row).unwrap();
        match choices.below(12) {
            0 => self
                .scene
                .set_position(choices.pick(&self.lists), [0.0, choices.float(-80.0, 40.0)]),
            1 => self
                .scene
                .move_to(window, Place::from(self.scene.parent(window).unwrap())),
            2 => self.scene.set_active(window, choices.chance(70)),
            3 => self
                .scene
                .set_size(window, [choices.float(100.0, 200.0), 120.0]),
            4 => self.scene.set_transform(
                window,
                posed(point(choices), choices.pick(&[0.0, 0.0, 90.0, 8.0]), 1.25),
            ),
            5 => self.scene.set_transform(
                row,
                posed([x, y], choices.pick(&[0.0, 30.0]), choices.float(0.5, 2.0)),
            ),
            6 => self.scene.set_depth(row, choices.pick(&[0, 1, -1])),
            7 => self.scene.move_to(row, choices.pick(&self.lists)),
            8 => {
                self.spawn(choices);
                self.scene
                    .remove(self.rows.swap_remove(choices.below(self.rows.len())))
            }
            _ => self.scene.set_position(
                row,
                [x + choices.float(-9.0, 9.0), y + choices.float(-9.0, 9.0)],
            ),
        }
        .unwrap();
    }
}

#[test]
fn commits_build_the_grid_keep_it_and_drop_it() {
    for_all(2, 3000..=4000, |seed, rows| {
        let mut choices = Choices::seeded(seed);
        let mut desktop = Desktop::new(&mut choices, rows);
        let (mut query, mut frames_with_grid) = (Query::new(), 0);
        for frame in 0..90 {
            (0..3).for_each(|_| desktop.edit(&mut choices));
            desktop.scene.commit();
            frames_with_grid += usize::from(has_grid(&desktop.scene));
            let points: Vec<_> = (0..600).map(|_| point(&mut choices)).collect();
            assert_paths_agree(&desktop.scene, &mut query, &points);
            if frame % 6 == 5 {
                assert_eq!(check_invariants(&desktop.scene), Ok(()));
                let pointers = points[..12].iter().map(|&at| at.into()).collect();
                let probes = Probes {
                    pointers,
                    rays: Vec::new(),
                    layers: u32::MAX,
                };
                let view = desktop.scene.view().unwrap();
                Answers::of_reference(&desktop.scene, &probes).check(
                    &view,
                    SimdLevel::best(),
                    "live",
                );
            }
        }
        assert!(
            (45..88).contains(&frames_with_grid),
            "{frames_with_grid} commits left a grid"
        );

        for _ in 0..10 {
            (0..1000).for_each(|_| desktop.edit(&mut choices));
            desktop.scene.commit();
        }
        assert!(
            !has_grid(&desktop.scene),
            "edits that nobody asks about keep the grid"
        );
    });
}

#[test]
fn most_nodes_move_whatever_the_order_of_their_slots() {
    for_all(3, 1500..=2500, |seed, rows| {
        let mut choices = Choices::seeded(seed);
        let mut desktop = Desktop::new(&mut choices, rows);
        for frame in 0..8 {
            // Lists come to lie under rows, whose slots are later than their own.
            let (list, row) = (choices.pick(&desktop.lists), choices.pick(&desktop.rows));
            let scene = &mut desktop.scene;
            assert!(matches!(
                scene.move_to(list, row),
                Ok(()) | Err(Error::Cycle)
            ));
            scene.commit();
            let mut ids: Vec<_> = scene.nodes().skip(frame % 2).collect();
            ids.retain(|_| choices.chance(90));
            let nudge = |&id| {
                let at = scene.position(id).unwrap();
                at.map(|side| side + choices.float(-3.0, 3.0))
            };
            let positions: Vec<_> = ids.iter().map(nudge).collect();
            scene.set_positions(&ids, &positions).unwrap();
            scene.set_active(row, choices.chance(50)).unwrap();
            let probes = Probes {
                pointers: (0..40).map(|_| point(&mut choices).into()).collect(),
                rays: Vec::new(),
                layers: u32::MAX,
            };
            oracle::matches_reference(scene, &probes);
            assert_eq!(check_invariants(scene), Ok(()));
        }
    });
}

#[test]
fn commits_tighten_a_scrambled_tree_a_little_at_a_time() {
    for_all(2, 4000..=6000, |seed, count| {
        let (mut choices, mut scene) = (Choices::seeded(seed), Scene::new(SCREEN).unwrap());
        let root = scene.add(Place::Root, Node::default()).unwrap();
        let ids: Vec<_> = (0..count)
            .map(|_| {
                scene
                    .add(root, solid(point(&mut choices), [9.0; 2]))
                    .unwrap()
            })
            .collect();
        scene.commit();
        let fresh = leaf_girth(&scene);
        // Only a tree that is scrambled in one frame after another is left so.
        let [once, scrambled] = [(); 2].map(|()| {
            let positions: Vec<_> = ids.iter().map(|_| point(&mut choices)).collect();
            scene.set_positions(&ids, &positions).unwrap();
            scene.commit();
            leaf_girth(&scene)
        });
        assert!(once < 1.2 * fresh);
        assert!(scrambled > 8.0 * fresh);

        let (mut query, mut tops) = (Query::new(), Vec::new());
        for frame in 0..1500 {
            let points: Vec<_> = (0..16).map(|_| point(&mut choices)).collect();
            query.top_ids(&scene.commit(), &points, &mut tops);
            if frame == 1 {
                assert!(
                    (scrambled / 2.0..scrambled).contains(&leaf_girth(&scene)),
                    "one commit does a part"
                );
            }
            if frame % 40 == 0 {
                assert_eq!(check_invariants(&scene), Ok(()));
            }
        }
        assert!(
            leaf_girth(&scene) < 2.0 * fresh,
            "{} against {fresh} when fresh",
            leaf_girth(&scene)
        );
        let pointers = (0..40).map(|_| point(&mut choices).into()).collect();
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
fn jumps_leave_no_loose_tree_for_the_next_batch() {
    for_all(3, 20..=600, |seed, jumps| {
        let (mut choices, mut scene) = (Choices::seeded(seed), Scene::new(SCREEN).unwrap());
        let root = scene.add(Place::Root, Node::default()).unwrap();
        let nodes: Vec<_> = (0..5000)
            .map(|_| solid(point(&mut choices), [9.0; 2]))
            .collect();
        let mut ids = Vec::new();
        scene.add_all(root, &nodes, &mut ids).unwrap();
        scene.commit();
        let fresh = leaf_girth(&scene);
        for _ in 0..6 * ids.len() / jumps {
            for _ in 0..jumps {
                let id = ids[choices.below(ids.len())];
                scene.set_position(id, point(&mut choices)).unwrap();
            }
            scene.commit();
        }
        assert_eq!(check_invariants(&scene), Ok(()));
        let girth = leaf_girth(&scene);
        assert!(girth < 2.0 * fresh, "{girth} against {fresh} when fresh");
    });
}

#[test]
fn plates_and_blockers_move_come_and_go() {
    for_all(2, 1000..=1500, |seed, count| {
        let (mut choices, mut scene) = (Choices::seeded(seed), Scene::new(SCREEN).unwrap());
        let camera = scene.add_camera(Camera::default()).unwrap();
        let pose = |choices: &mut Choices| {
            let z = choices.float(-2.0, 40.0);
            let position = [
                z * choices.float(-1.1, 1.1),
                z * choices.float(-0.6, 0.6),
                z,
            ];
            (
                position,
                Rotation::Quaternion([
                    choices.float(-0.4, 0.4),
                    choices.float(-0.4, 0.4),
                    0.0,
                    1.0,
                ]),
            )
        };
        let plate = |choices: &mut Choices| {
            let (position, rotation) = pose(choices);
            let canvas =
                Canvas::world(camera).with_blocking(choices.pick(&[Blocking::All, Blocking::None]));
            let transform = Transform::Parts {
                position,
                rotation,
                scale: [0.01 * position[2]; 3],
            };
            solid([0.0; 2], [9.0, 4.0])
                .with_transform(transform)
                .with_canvas(canvas.with_sorting_order(choices.chance(5).into()))
        };
        let corners = [[-0.5, 0.0, 0.0], [0.5, 0.0, 0.2], [0.0, 0.8, 0.0]];
        let mesh = BlockerShape::Mesh {
            vertices: corners.into(),
            triangles: [[0, 1, 2]].into(),
        };
        let blocker = |choices: &mut Choices| {
            let (position, rotation) = pose(choices);
            let shape = choices.pick(&[
                BlockerShape::Sphere(0.2),
                BlockerShape::Box([0.2; 3]),
                mesh.clone(),
            ]);
            Blocker::new(shape, position).with_rotation(rotation)
        };
        let mut plates: Vec<_> = (0..count)
            .map(|_| scene.add(Place::Root, plate(&mut choices)).unwrap())
            .collect();
        let blockers: Vec<_> = (0..200)
            .map(|_| scene.add_blocker(blocker(&mut choices)).unwrap())
            .collect();

        let mut snapshot = Snapshot::new();
        for frame in 0..6 {
            for _ in 0..[3, count][frame % 2] {
                scene
                    .set_transform(choices.pick(&plates), plate(&mut choices).transform)
                    .unwrap();
            }
            scene
                .set_blocker(choices.pick(&blockers), blocker(&mut choices))
                .unwrap();
            scene
                .remove(plates.swap_remove(choices.below(count)))
                .unwrap();
            plates.push(
                scene
                    .add(Place::Before(choices.pick(&plates)), plate(&mut choices))
                    .unwrap(),
            );
            let pointers = (0..70).map(|_| point(&mut choices).into()).collect();
            let rays = (0..20)
                .map(|_| Ray::new([0.0; 3], pose(&mut choices).0))
                .collect();
            let probes = Probes {
                pointers,
                rays,
                layers: u32::MAX,
            };
            // Small batches build the bins by steps, and the next edit may come halfway.
            let stacks = Answers::of_reference(&scene, &probes).stacks;
            let (mut query, mut hits, is_cut_short) = (Query::new(), Hits::new(), frame == 2);
            for _ in 0..if is_cut_short { count / 28 } else { count / 10 } {
                query.batch(&scene.commit(), &probes.pointers, Take::All, &mut hits);
                assert!(hits.iter().eq(&stacks));
            }
            assert_eq!(has_bins(&scene), !is_cut_short);
            if is_cut_short {
                continue;
            }
            oracle::matches_reference(&mut scene, &probes);
            snapshot.refresh(&scene.commit());
            Answers::of_reference(&scene, &probes).check(
                &snapshot.view(),
                SimdLevel::best(),
                "snapshot",
            );
        }
    });
}
