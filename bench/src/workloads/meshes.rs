//! The nearest triangle along each ray of a batch, against Embree's closest hit.

use std::f32::consts::TAU;

use hitlane::{Blocker, BlockerShape, Query, Ray, Scene};
use hitlane_bench::Random;
use hitlane_bench::scenes::{SCREEN, Subject};

use crate::Outcome;
use crate::engines::{BATCH, TrianglePicker, direction};
use crate::race::{Lap, Pace, Race, Summary};
use crate::report::Row;
use crate::runner::Runner;

pub(super) fn run_all(runner: &mut Runner) -> Outcome {
    runner.measure("pick-balls", &["world-10k"], |subject, pace| {
        let ball = sheet(8, |u, v| {
            let ((z, x), (ring, y)) = ((u * TAU).sin_cos(), (v * TAU / 2.0).sin_cos());
            [x * ring, y, z * ring].map(|part| part * 0.6)
        });
        let positions = subject.scene.blockers().map(|(_, it)| it.position);
        pick(&ball, positions, subject, pace)
    })?;
    runner.measure("pick-terrain", &["world-10k"], |subject, pace| {
        let terrain = sheet(256, |u, v| {
            let (x, y) = (u * 128.0 - 64.0, v * 76.0 - 38.0);
            [x, y, y * 0.3 + 3.0 * (x * 0.4).sin() * (y * 0.5).cos()]
        });
        pick(&terrain, [[0.0, 0.0, 40.0]], subject, pace)
    })
}

struct Mesh {
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
}

/// `side` by `side` pairs of triangles, on a surface over the unit square.
fn sheet(side: u32, surface: impl Fn(f32, f32) -> [f32; 3]) -> Mesh {
    let (row, share) = (side + 1, |step: u32| step as f32 / side as f32);
    let vertices = (0..row * row).map(|at| surface(share(at % row), share(at / row)));
    let corners = (0..side * side).map(|cell| cell / side * row + cell % side);
    let pairs = corners.map(|at| [[at, at + 1, at + row], [at + 1, at + row + 1, at + row]]);
    Mesh {
        vertices: vertices.collect(),
        triangles: pairs.flatten().collect(),
    }
}

/// With an instance of `mesh` at each position.
fn pick(
    mesh: &Mesh,
    positions: impl IntoIterator<Item = [f32; 3]>,
    subject: &Subject,
    pace: Pace,
) -> Outcome<Row> {
    let shape = BlockerShape::Mesh {
        vertices: mesh.vertices[..].into(),
        triangles: mesh.triangles[..].into(),
    };
    let (mut scene, mut in_world) = (Scene::new(SCREEN)?, Vec::new());
    for position in positions {
        scene
            .add_blocker(Blocker::new(shape.clone(), position).with_user(in_world.len() as u64))?;
        let place =
            |at: u32| [0, 1, 2].map(|axis| mesh.vertices[at as usize][axis] + position[axis]);
        in_world.extend(mesh.triangles.iter().map(|corners| corners.map(place)));
    }
    let (mut query, mut rays, mut hits) = (Query::new(), Vec::new(), Vec::new());
    let own: TrianglePicker = Box::new(move |points, out| {
        rays.clear();
        rays.extend(
            points
                .iter()
                .map(|&it| Ray::new([0.0; 3], direction(it).into())),
        );
        query.ray_blockers(&scene.commit(), &rays, u32::MAX, &mut hits);
        out.clear();
        out.extend(
            hits.iter()
                .map(|hit| Some(hit.as_ref()?.user as usize + hit.as_ref()?.triangle? as usize)),
        );
    });
    let pickers = [("hitlane", ("", own))].into_iter();
    #[cfg(feature = "embree")]
    let pickers = pickers.chain(
        (!pace.is_alone)
            .then(|| crate::engines::triangle_pickers(&in_world))
            .into_iter()
            .flatten()
            .map(|it| ("embree", it)),
    );

    let (mut race, mut expected) = (Race::default(), None);
    for (name, (way, mut picker)) in pickers {
        let (mut random, mut found) = (Random::seeded(2), Vec::new());
        picker(&random.points(subject.aim, BATCH), &mut found);
        let pairs = expected
            .get_or_insert_with(|| found.clone())
            .iter()
            .zip(&found);
        // A ray through an edge may take either triangle.
        if pairs.filter(|(a, b)| a != b).count() > BATCH / 100 {
            return Err(format!("{name} picks other triangles than hitlane").into());
        }
        race.enter_way(name, way, move || {
            let points = random.points(subject.aim, BATCH);
            Lap::time(BATCH, || picker(&points, &mut found))
        });
    }
    Ok(race
        .run(pace, Summary::Median)
        .faster_than("embree", Some(1.0)))
}
