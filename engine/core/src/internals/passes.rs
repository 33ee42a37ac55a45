//! Each kernel beside its scalar twin, on data of the caller's making.

use std::sync::Arc;

use fearless_simd::Simd;
use ultraviolet::{DVec3, Vec2};

use crate::bvh::WideNode;
use crate::bvh::kernel::{Probe, Touching};
use crate::geometry::solid::{self, LocalRay};
use crate::geometry::{Affine3, DRect, PackedCamera, PlaneHit, Rect, RenderMode, Surface, widen2};
use crate::packed::form;
use crate::packed::order::{self, Class, SortKey};
use crate::packed::{Item, Summary};
use crate::path::{EdgeTree, TreeWriter};
use crate::query::candidates::planes::{PlaneHits, Rays, WIDTH};
use crate::query::occlusion::kernel::{PAIRS, ShadowTests};
use crate::query::sort::kernel::{ROWS, Stacks};
use crate::simd::{LANES, SimdLevel, dispatch};
use crate::types::{Camera, Shape, Transform};

/// The input of one pass. Most makers take a source of numbers from -1 to 1.
pub struct Pass(Input);

enum Input {
    Containment(Vec<(Vec2, WideNode<2>)>),
    /// Pixels of a camera, and a surface for each.
    Planes(Box<PackedCamera>, Vec<[(Vec2, Surface); WIDTH]>),
    Blockers(u32, Vec<(LocalRay, [DVec3; 3])>),
    /// A shape, its edge tree and points to test.
    Edges(Shape, Arc<[u32]>, Vec<Vec2>),
    Sorting(Vec<Vec<(SortKey, u32)>>),
}

fn any_rect(next: &mut impl FnMut() -> f32) -> Rect {
    let [x, y] = [next(), next()];
    Rect::new([
        x - next().abs(),
        y - next().abs(),
        x + next().abs(),
        y + next().abs(),
    ])
}

impl Pass {
    /// The names of the blocker shapes that have a vector test.
    pub const SHAPES: [&str; form::POLYGON as usize] =
        ["box", "sphere", "capsule", "rect", "circle", "triangle"];

    /// `count` points, each against a node of sixteen boxes.
    pub fn containment(count: usize, mut next: impl FnMut() -> f32) -> Self {
        let case = |_| {
            let mut node = WideNode {
                children: std::array::from_fn(|lane| lane as u32),
                ..WideNode::EMPTY
            };
            (0..LANES).for_each(|lane| node.set_bounds(lane, bytemuck::cast(any_rect(&mut next))));
            (Vec2::new(next(), next()), node)
        };
        Self(Input::Containment((0..count).map(case).collect()))
    }

    /// About `count` pointers under a camera, each against a plane in the world.
    pub fn planes(count: usize, camera: &Camera, mut next: impl FnMut() -> f32) -> Self {
        let camera = &PackedCamera::new(camera, &[[2.0; 2]]);
        let mut case = |_| {
            let frame = Affine3::new(&Transform::Matrix(
                [[(); 3]; 4].map(|it| it.map(|()| next())),
            ));
            let surface = Surface::new(RenderMode::World { camera }, &frame);
            (Vec2::new(next(), next()) + Vec2::one(), surface)
        };
        let cases = (0..count / WIDTH).map(|_| std::array::from_fn(&mut case));
        Self(Input::Planes(Box::new(*camera), cases.collect()))
    }

    /// `count` rays, each against a blocker of the shape at `shape` in `SHAPES`.
    pub fn blockers(shape: usize, count: usize, mut next: impl FnMut() -> f32) -> Self {
        let mut vector = || DVec3::new(next().into(), next().into(), next().into());
        let case = |_| {
            let origin = vector() * 2.0 + DVec3::broadcast(0.25);
            let direction = (vector() * 0.2 - origin).normalized();
            (
                LocalRay { origin, direction },
                [vector().abs(), vector(), vector()],
            )
        };
        Self(Input::Blockers(
            shape as u32,
            (0..count).map(case).collect(),
        ))
    }

    /// For each of [`blockers`](Self::blockers)' cases: the ray's origin and direction, and the
    /// shape's dimensions or corners.
    pub fn rays_and_shapes(&self) -> Vec<[DVec3; 5]> {
        let Input::Blockers(_, cases) = &self.0 else {
            return Vec::new();
        };
        let parts =
            |&(ray, [a, b, c]): &(LocalRay, [DVec3; 3])| [ray.origin, ray.direction, a, b, c];
        cases.iter().map(parts).collect()
    }

    /// Points against a path, or against a polygon of at least three points.
    pub fn edges(shape: Shape, points: &[[f32; 2]]) -> Self {
        let tree = match &shape {
            Shape::Path(path) => TreeWriter::default().path(path).into(),
            Shape::Polygon(points) => TreeWriter::default().polygon(points).into(),
            _ => panic!("{shape:?} has no edges"),
        };
        let points = points.iter().map(Vec2::from).collect();
        Self(Input::Edges(shape, tree, points))
    }

    /// `count` pointers, each with `hits` hits on a few canvases, or with any number that fits if
    /// that is `None`.
    pub fn sorting(count: usize, hits: Option<usize>, mut next: impl FnMut() -> f32) -> Self {
        let mut below = |limit: usize| ((next().abs() * limit as f32) as i32).min(limit as i32 - 1);
        let case = |_| {
            let hits = hits.unwrap_or(below(ROWS) as usize + 1).min(ROWS);
            let summary = Summary {
                depth_leads: below(2) as u32,
                ..Summary::default()
            };
            let key = |nth: u32| {
                let class = Class::under_camera(0.0, below(2), 0);
                let item = Item::key(below(3) - 1, below(64) as u32 * 64 + nth);
                (
                    SortKey::new(&summary, class, below(4) as u32, item, below(8) as f32),
                    nth,
                )
            };
            (0..hits as u32).map(key).collect()
        };
        Self(Input::Sorting((0..count).map(case).collect()))
    }

    /// Replaces `out` with the bits of the results, from the kernel at `level` or from the scalar
    /// twin for `None`.
    pub fn run(&self, level: Option<SimdLevel>, out: &mut Vec<u32>) {
        out.clear();
        match level {
            Some(level) => dispatch!(level.0, simd => self.run_kernel(simd, out)),
            None => self.run_twin(out),
        }
    }

    #[inline(always)]
    fn run_kernel<S: Simd>(&self, simd: S, out: &mut Vec<u32>) {
        match &self.0 {
            Input::Containment(cases) => {
                out.resize(cases.len() * LANES, 0);
                let mut len = 0;
                for (point, node) in cases {
                    let room = out[len..]
                        .first_chunk_mut()
                        .expect("there is room for every lane");
                    len += Touching::point(simd, *point).gather(node, room);
                }
                out.truncate(len);
            }
            Input::Planes(camera, cases) => {
                for case in cases {
                    let rays = Rays::through(camera, case.each_ref().map(|it| it.0));
                    let rays = std::array::from_fn(|lane| rays.get(lane).expect("a sound camera"));
                    let hits =
                        PlaneHits::new(rays.each_ref(), case.each_ref().map(|it| &it.1.plane));
                    (0..WIDTH).for_each(|lane| push_plane_hit(hits.get(lane), out));
                }
            }
            Input::Blockers(form, cases) => {
                let mut pairs = ShadowTests::default();
                for group in cases.chunks(PAIRS) {
                    for (ray, shape) in group {
                        pairs.push(*ray, &shape[..if *form == form::TRIANGLES { 3 } else { 1 }]);
                    }
                    out.extend(
                        pairs
                            .distances(*form)
                            .map(f32::to_bits)
                            .iter()
                            .take(std::mem::take(&mut pairs.len)),
                    );
                }
            }
            Input::Edges(_, words, points) => {
                let tree = EdgeTree::open(words).expect("it is whole");
                for &point in points {
                    out.push(tree.holds(simd, widen2(point)).into());
                }
            }
            Input::Sorting(cases) => {
                let mut stacks = Stacks::default();
                for group in cases.chunks(LANES) {
                    for keys in group {
                        stacks.push(keys);
                    }
                    stacks.sort(simd);
                    for (lane, keys) in group.iter().enumerate() {
                        let start = out.len();
                        out.resize(start + keys.len(), 0);
                        (0..keys.len())
                            .for_each(|row| out[start + stacks.rank(lane, row)] = row as u32);
                    }
                }
            }
        }
    }

    fn run_twin(&self, out: &mut Vec<u32>) {
        match &self.0 {
            Input::Containment(cases) => {
                for (point, node) in cases {
                    let holds = |&lane: &usize| {
                        bytemuck::cast::<_, Rect>(node.bounds(lane)).contains(*point)
                    };
                    out.extend((0..LANES).filter(holds).map(|lane| node.children[lane]));
                }
            }
            Input::Planes(camera, cases) => {
                for (at, surface) in cases.as_flattened() {
                    let projected = camera.project_pointer(&<[f32; 2]>::from(*at).into());
                    push_plane_hit(projected.and_then(|it| surface.intersect(&it)), out);
                }
            }
            Input::Blockers(form, cases) => {
                let tests = [
                    solid::cuboid,
                    solid::sphere,
                    solid::capsule,
                    solid::rect,
                    solid::circle,
                ];
                out.extend(cases.iter().map(|&(ray, shape)| {
                    let test = tests.get(*form as usize);
                    (test.map_or_else(|| solid::triangle(ray, shape), |test| test(ray, shape[0]))
                        as f32)
                        .to_bits()
                }));
            }
            Input::Edges(shape, _, points) => {
                let holds = |&point| shape.holds(&DRect::ALL, widen2(point));
                out.extend(points.iter().map(holds).map(u32::from));
            }
            Input::Sorting(cases) => {
                let mut hits = Vec::<(SortKey, u32)>::new();
                for keys in cases {
                    hits.extend(keys);
                    order::sort(&mut hits);
                    out.extend(hits.drain(..).map(|(_, row): (_, u32)| row));
                }
            }
        }
    }
}

/// Six words for a hit, and none for a miss.
#[inline(always)]
fn push_plane_hit(hit: Option<PlaneHit>, out: &mut Vec<u32>) {
    if let Some(hit) = hit {
        out.extend(bytemuck::cast::<_, [u32; 4]>(hit.point));
        out.extend([hit.distance.to_bits(), hit.front.into()]);
    }
}
