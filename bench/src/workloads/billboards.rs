//! Name plates that all move under a camera that moves, against a scan of them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use hitlane::{
    Camera, Canvas, Graphic, Lens, Node, NodeId, Place, Query, Rotation, Scene, Transform,
};
use hitlane_bench::Random;
use hitlane_bench::scenes::{SCREEN, Subject};

use crate::Outcome;
use crate::engines::direction;
use crate::race::{Lap, Pace, Race, Summary};
use crate::report::Row;

const PLATES: usize = 5000;
const POINTERS: usize = 10;
const SIZE: [f32; 2] = [60.0, 16.0];
const SCALE: f32 = 0.02;

/// Takes the plates' positions, the eye's and the pointers, and writes the plate under each.
type Frame<'a> = Box<dyn FnMut(&[[f32; 3]], [f32; 3], &[[f32; 2]], &mut Vec<Option<NodeId>>) + 'a>;

/// Figures are for one plate.
pub(super) fn all_move(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let (mut scene, mut random) = (Scene::new(SCREEN)?, Random::seeded(9));
    let camera = scene.add_camera(Camera::default())?;
    let home = |_| {
        let z = random.between(15.0, 60.0);
        [
            z * random.between(-1.0, 1.0),
            z * random.between(-0.56, 0.56),
            z,
        ]
    };
    let homes = &Vec::from_iter((0..PLATES).map(home));
    let plate = Node::new([0.0; 2], SIZE)
        .with_pivot([0.5; 2])
        .with_graphic(Graphic::new())
        .with_canvas(Canvas::world(camera).with_billboard(true));
    let mut ids = Vec::new();
    scene.add_all(
        Place::Root,
        homes
            .iter()
            .map(|&it| plate.clone().with_transform(pose(it))),
        &mut ids,
    )?;
    scene.commit();

    let (ids, mut query, mut poses) = (&ids, Query::new(), Vec::new());
    let own: Frame<'_> = Box::new(move |positions, eye, points, out| {
        poses.clear();
        poses.extend(positions.iter().map(|&it| pose(it)));
        scene.set_transforms(ids, &poses).expect("valid poses");
        let mut lens = Lens::default();
        if let Lens::Posed { position, .. } = &mut lens {
            *position = eye;
        }
        scene
            .set_camera(camera, Camera::new(lens))
            .expect("a valid camera");
        query.top_ids(&scene.commit(), points, out);
    });

    let (mut race, mut expected) = (Race::default(), None);
    for (name, mut frame) in [("hitlane", own), ("simd scan", scan(ids))] {
        let (mut random, mut found) = (Random::seeded(2), Vec::new());
        frame(
            homes,
            [0.0; 3],
            &random.points(subject.aim, 1000),
            &mut found,
        );
        let pairs = expected
            .get_or_insert_with(|| found.clone())
            .iter()
            .zip(&found);
        if pairs.filter(|(a, b)| a != b).count() > 2 {
            return Err(format!("{name} finds other plates than hitlane").into());
        }
        race.enter(name, move || {
            let points = random.points(subject.aim, POINTERS);
            let mut sway = |part: f32| part + random.between(-0.15, 0.15);
            let positions = Vec::from_iter(homes.iter().map(|home| home.map(&mut sway)));
            let eye = [sway(0.0), 0.0, 0.0];
            Lap::time(PLATES, || frame(&positions, eye, &points, &mut found))
        });
    }
    Ok(race.run(pace, Summary::Mean).faster_than_floor(Some(0.6)))
}

fn pose(position: [f32; 3]) -> Transform {
    Transform::Parts {
        position,
        rotation: Rotation::default(),
        scale: [SCALE; 3],
    }
}

/// What a host would write: it turns each plate to the camera, packs the planes sixteen to a
/// vector, and tests them all for each pointer.
fn scan(ids: &[NodeId]) -> Frame<'_> {
    let (level, mut blocks) = (
        Level::new(),
        vec![[[f32::NAN; 16]; 12]; PLATES.div_ceil(16)],
    );
    Box::new(move |positions, eye, points, out| {
        let [x, y, normal] =
            std::hint::black_box([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
        for (nth, &centre) in positions.iter().enumerate() {
            let to_edge =
                |axis: [f32; 3], side: f32| axis.map(|part| part * (2.0 / (side * SCALE)));
            let plane = [centre, to_edge(x, SIZE[0]), to_edge(y, SIZE[1]), normal];
            for (column, &value) in blocks[nth / 16].iter_mut().zip(plane.as_flattened()) {
                column[nth % 16] = value;
            }
        }
        out.clear();
        dispatch!(level, simd => for &point in points {
            out.push(nearest(simd, &blocks, eye, direction(point).into()).map(|nth| ids[nth]));
        });
    })
}

#[inline(always)]
fn nearest<S: Simd>(
    simd: S,
    blocks: &[[[f32; 16]; 12]],
    eye: [f32; 3],
    ray: [f32; 3],
) -> Option<usize> {
    let (mut least, mut found) = (f32::INFINITY, None);
    for (first, block) in (0..).step_by(16).zip(blocks) {
        macro_rules! column {
            ($at:expr) => {
                f32x16::load_array(simd, block[$at])
            };
        }
        macro_rules! along {
            ($at:expr, $v:expr) => {
                column!($at) * $v[0] + column!($at + 1) * $v[1] + column!($at + 2) * $v[2]
            };
        }
        let to = [
            column!(0) - eye[0],
            column!(1) - eye[1],
            column!(2) - eye[2],
        ];
        let way = along!(9, to) / along!(9, ray);
        let offset = [
            way * ray[0] - to[0],
            way * ray[1] - to[1],
            way * ray[2] - to[2],
        ];
        let is_inside = along!(3, offset).abs().simd_le(1.0) & along!(6, offset).abs().simd_le(1.0);
        let met = is_inside & way.simd_gt(0.0) & way.simd_lt(least);
        if met.to_bitmask() != 0 {
            least = met
                .select(way, f32x16::splat(simd, f32::INFINITY))
                .reduce_min();
            found = Some(first + (met & way.simd_eq(least)).to_bitmask().trailing_zeros() as usize);
        }
    }
    found
}
