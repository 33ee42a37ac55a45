//! Canvases and blockers in front of the default camera.

use hitlane::{
    Blocker, BlockerShape, Blocking, Camera, Canvas, Node, Place, Rotation, Scene, Transform,
};

use super::ui::{cells, inset};
use super::{add, graphic};
use crate::Random;

const CANVASES: usize = 100;
const BLOCKERS: usize = 1000;
const PANEL: [f32; 2] = [400.0, 300.0];

pub(super) fn covered_curve(scene: &mut Scene, count: usize) {
    let camera = scene.add_camera(Camera::default()).expect("a valid camera");
    let ahead = Transform::Parts {
        position: [0.0, 0.0, 900.0],
        rotation: Rotation::default(),
        scale: [1.0; 3],
    };
    let canvas = Canvas::world(camera).with_curve(900.0);
    let root = add(
        scene,
        Place::Root,
        Node::default().with_transform(ahead).with_canvas(canvas),
    );
    for nth in 0..count {
        add(
            scene,
            root,
            graphic([(nth % 100) as f32 - 500.0, -300.0], [800.0, 600.0]),
        );
    }
    add(scene, root, graphic([-700.0, -450.0], [1400.0, 900.0]));
}

pub(super) fn panels_and_blockers(scene: &mut Scene, random: &mut Random, count: usize) {
    let camera = scene.add_camera(Camera::default()).expect("a valid camera");
    let canvas = Canvas::world(camera).with_blocking(Blocking::ThreeD);
    for _ in 0..CANVASES {
        let (position, rotation) = (in_view(random, 15.0), tilt(random, 0.3));
        let transform = Transform::Parts {
            position,
            rotation,
            scale: [0.02; 3],
        };
        let panel = graphic([0.0; 2], PANEL)
            .with_pivot([0.5; 2])
            .with_transform(transform);
        let panel = add(scene, Place::Root, panel.with_canvas(canvas));
        for (corner, cell, _) in cells(PANEL, count / CANVASES - 1, 0) {
            add(
                scene,
                panel,
                inset(
                    [0, 1].map(|axis| corner[axis] - PANEL[axis] / 2.0),
                    cell,
                    0.08,
                )
                .0,
            );
        }
    }
    for index in 0..BLOCKERS {
        let half_sizes = [(); 3].map(|()| random.between(0.15, 0.5));
        let shape = if index % 2 == 0 {
            BlockerShape::Sphere(half_sizes[0])
        } else {
            BlockerShape::Box(half_sizes)
        };
        let blocker = Blocker::new(shape, in_view(random, 10.0)).with_rotation(tilt(random, 1.0));
        scene.add_blocker(blocker).expect("a valid blocker");
    }
}

/// Small curved canvases of ten graphics each.
pub(super) fn curved_plates(scene: &mut Scene, random: &mut Random, count: usize) {
    let camera = scene.add_camera(Camera::default()).expect("a valid camera");
    let canvas = Canvas::world(camera).with_curve(100.0);
    for _ in 0..count / 10 {
        let transform = Transform::Parts {
            position: in_view(random, 15.0),
            rotation: tilt(random, 0.3),
            scale: [0.005; 3],
        };
        let plate = graphic([0.0; 2], [100.0, 60.0]).with_pivot([0.5; 2]);
        let plate = add(
            scene,
            Place::Root,
            plate.with_transform(transform).with_canvas(canvas),
        );
        for nth in 0..9_u8 {
            add(
                scene,
                plate,
                graphic([f32::from(nth) * 10.0 - 45.0, 0.0], [8.0; 2]),
            );
        }
    }
}

fn in_view(random: &mut Random, nearest: f32) -> [f32; 3] {
    let z = random.between(nearest, 60.0);
    [
        z * random.between(-1.0, 1.0),
        z * random.between(-0.56, 0.56),
        z,
    ]
}

fn tilt(random: &mut Random, most: f32) -> Rotation {
    let [x, y, z] = [(); 3].map(|()| random.between(-most, most));
    Rotation::Quaternion([x, y, z, 1.0])
}
