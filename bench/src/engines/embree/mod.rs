//! Embree 4 on the generated `world` scenes, whose camera stands unturned at the origin.
//!
//! It needs the feature `embree`, and the library where the linker and the loader look. On Linux:
//!
//! ```sh
//! micromamba create -y -p "$HOME/embree" -c conda-forge embree=4
//! export LIBRARY_PATH="$HOME/embree/lib" LD_LIBRARY_PATH="$HOME/embree/lib"
//! cargo run --release -p hitlane-bench --features embree -- --only world,rays
//! ```
//!
//! Graphics and blockers share one Embree scene, so one closest-hit query answers a pointer. Embree
//! has the easier job: its scene is laid out for rays from the eye, which spares it filter
//! callbacks for draw order and facing.

#[allow(unsafe_code)]
mod ffi;

use std::rc::Rc;

use hitlane::{BlockerShape, NodeId, Rotation, Scene};
use ultraviolet::{Rotor3, Vec3};

use super::peers::direction;
use super::{Contender, Edit, Engine, Found, Question, TrianglePicker, found_ids};
use ffi::{Packet, Quad, Quality, Tracer};

/// The share of its distance by which a graphic is brought nearer than those that it covers. Embree
/// would break a tie between coplanar quads either way.
const LIFT: f32 = 1e-5;

/// Each form of query, on a tree of each quality.
pub(super) fn contenders(scene: &Scene) -> Vec<Contender<'static>> {
    let (nodes, mut quads): (Vec<_>, Vec<_>) = graphics(scene).into_iter().unzip();
    let mut spheres = Vec::new();
    for (_, blocker) in scene.blockers() {
        let [x, y, z] = blocker.position;
        match (&blocker.shape, blocker.rotation) {
            (&BlockerShape::Sphere(radius), _) => spheres.push([x, y, z, radius]),
            (&BlockerShape::Box(half), Rotation::Quaternion(parts)) => {
                let rotation = Rotor3::from_quaternion_array(parts).normalized();
                quads.extend(faces(blocker.position.into(), rotation, half.into()));
            }
            _ => unreachable!("world scenes have spheres and turned boxes"),
        }
    }

    let mut all = Vec::new();
    for quality in [Quality::Medium, Quality::High] {
        let world = Rc::new(EmbreeWorld {
            tracer: Tracer::new(&quads, &spheres, quality),
            nodes: nodes.clone(),
            quality,
        });
        for is_coherent in [false, true] {
            all.extend([
                Embree::<1>::contender(&world, is_coherent),
                Embree::<8>::contender(&world, is_coherent),
                Embree::<16>::contender(&world, is_coherent),
            ]);
        }
    }
    all
}

/// Each form of query, on all of a scene's triangles in one tree. That spares Embree the instances
/// that let hitlane move a mesh without indexing it again.
pub(crate) fn triangle_pickers(triangles: &[[[f32; 3]; 3]]) -> [(&'static str, TrianglePicker); 3] {
    fn picker<const N: usize>(tracer: &Rc<Tracer>) -> TrianglePicker {
        let tracer = Rc::clone(tracer);
        Box::new(move |points, out| {
            out.clear();
            trace::<N>(&tracer, points, false, |face| out.push(face));
        })
    }
    let tracer = &Rc::new(Tracer::new(triangles, &[], Quality::High));
    [
        ("rtcIntersect1", picker::<1>(tracer)),
        ("rtcIntersect8", picker::<8>(tracer)),
        ("rtcIntersect16", picker::<16>(tracer)),
    ]
}

/// Gives `each` the face under each point in turn, tracing `N` rays in a call.
#[inline]
fn trace<const N: usize>(
    tracer: &Tracer,
    points: &[[f32; 2]],
    is_coherent: bool,
    mut each: impl FnMut(Option<usize>),
) {
    let mut packet = Packet::<N>::new();
    for points in points.chunks(N) {
        for (lane, &point) in points.iter().enumerate() {
            packet.aim(lane, direction(point).into());
        }
        tracer.intersect(&mut packet, points.len(), is_coherent);
        (0..points.len()).for_each(|lane| each(packet.face(lane)));
    }
}

/// The graphics that face the eye. Each is lifted along the lines of sight, so the same rays meet
/// it.
fn graphics(scene: &Scene) -> Vec<(NodeId, Quad)> {
    let view = scene.view().expect("a committed scene");
    let mut quads = Vec::new();
    for root in scene.roots() {
        let plane = view.plane(root).expect("a live node");
        let normal = Vec3::from(plane.x_axis).cross(plane.y_axis.into());
        if normal.dot(plane.origin.into()) <= 0.0 {
            continue;
        }
        let mut drawn: Vec<([f32; 4], u16)> = Vec::new();
        for id in scene.subtree(root).expect("a live node") {
            let node = scene.node(id).expect("a live node");
            let offset = if id == root {
                [0.0; 3]
            } else {
                node.transform.position()
            };
            let rect = std::array::from_fn(|side| node.rect()[side] + offset[side % 2]);
            let [left, top, right, bottom] = rect;
            let covered = drawn.iter().filter(|(it, _)| {
                it[0] <= right && it[1] <= bottom && left <= it[2] && top <= it[3]
            });
            let layer = covered.map(|(_, layer)| layer + 1).max().unwrap_or(0);
            drawn.push((rect, layer));

            let scale = 1.0 - LIFT * f32::from(layer);
            let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
            let lifted = |corner| plane.point(corner).map(|part| part * scale);
            quads.push((id, corners.map(lifted)));
        }
    }
    quads
}

/// The six faces of a box.
fn faces(centre: Vec3, rotation: Rotor3, half: Vec3) -> impl Iterator<Item = Quad> {
    (0..6).map(move |face| {
        let side = if face < 3 { -1.0 } else { 1.0 };
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[u, v]| {
            let mut signs = [side, u, v];
            signs.rotate_right(face % 3);
            (centre + rotation * (half * Vec3::from(signs))).into()
        })
    })
}

struct EmbreeWorld {
    tracer: Tracer,
    /// The graphic of each of the first quads. The rest belong to blockers.
    nodes: Vec<NodeId>,
    quality: Quality,
}

/// Traces `N` rays in a call.
struct Embree<const N: usize> {
    world: Rc<EmbreeWorld>,
    is_coherent: bool,
    ids: Vec<Option<NodeId>>,
}

impl<const N: usize> Embree<N> {
    fn contender(world: &Rc<EmbreeWorld>, is_coherent: bool) -> Contender<'static> {
        let hint = if is_coherent { ", coherent" } else { "" };
        let way = format!("rtcIntersect{N}{hint}, {:?} quality", world.quality);
        let engine = Self {
            world: Rc::clone(world),
            is_coherent,
            ids: Vec::new(),
        };
        Contender::new("embree", way, engine)
    }
}

impl<const N: usize> Engine for Embree<N> {
    fn apply(&mut self, _: &Edit) {
        unreachable!("world scenes stand still");
    }

    fn ask(&mut self, _: Question, points: &[[f32; 2]]) {
        let EmbreeWorld { tracer, nodes, .. } = &*self.world;
        self.ids.clear();
        trace::<N>(tracer, points, self.is_coherent, |face| {
            self.ids.push(face.and_then(|it| nodes.get(it).copied()));
        });
    }

    fn answers(&self, _: Question) -> Vec<Vec<Found>> {
        found_ids(&self.ids)
    }
}
