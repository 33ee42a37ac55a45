//! Each kernel beside its scalar twin, on data of the caller's making.

use ultraviolet::{DVec3, Vec2};

use crate::bvh::WideNode;
use crate::bvh::kernel::{Probe, Touching};
use crate::geometry::solid::{self, LocalRay};
use crate::geometry::{Affine3, DRect, Mount, PackedCamera, PlaneHit, Rect, Surface, widen2};
use crate::packed::order::{self, Class, SortKey};
use crate::packed::{Item, Summary, form};
use crate::path::{EdgeTree, TreeWriter};
use crate::query::candidates::planes::{PlaneHits, WIDTH};
use crate::query::occlusion::kernel::{PAIRS, ShadowTests};
use crate::query::sort::kernel::{ROWS, Stacks};
use crate::simd::{LANES, SimdLevel, dispatch};
use crate::types::{Camera, Shape, Transform};

/// A kernel and its twin, with their input. Most makers take a source of numbers from -1 to 1.
pub struct Pass(Box<Twins>);

type Twins = dyn Fn(Option<SimdLevel>, &mut Vec<u32>);

impl Pass {
    /// The names of the blocker shapes that have a vector test.
    pub const SHAPES: [&str; form::POLYGON as usize] =
        ["box", "sphere", "capsule", "rect", "circle", "triangle"];

    /// Replaces `out` with the bits of the results, from the kernel at `level` or from the scalar
    /// twin for `None`.
    pub fn run(&self, level: Option<SimdLevel>, out: &mut Vec<u32>) {
        out.clear();
        self.0(level, out);
    }

    /// `count` points, each against a node of sixteen boxes.
    pub fn containment(count: usize, mut next: impl FnMut() -> f32) -> Self {
        let case = |_| {
            let mut node = WideNode::EMPTY;
            for lane in 0..LANES {
                let [x, y, left, top, right, bottom] = [(); 6].map(|()| next());
                node.children[lane] = lane as u32;
                node.set_bounds(
                    lane,
                    [
                        [x - left.abs(), y - top.abs()],
                        [x + right.abs(), y + bottom.abs()],
                    ],
                );
            }
            (Vec2::new(next(), next()), node)
        };
        let cases: Vec<_> = (0..count).map(case).collect();
        Self(Box::new(move |level, out| match level {
            Some(level) => dispatch!(level.0, simd => {
                out.resize(count * LANES, 0);
                let mut len = 0;
                for (point, node) in &cases {
                    let room = out[len..].first_chunk_mut().expect("there is room for every lane");
                    len += Touching::point(simd, *point).gather(node, room);
                }
                out.truncate(len);
            }),
            None => {
                for (point, node) in &cases {
                    let holds = |&lane: &usize| {
                        bytemuck::cast::<_, Rect>(node.bounds(lane)).contains(*point)
                    };
                    out.extend((0..LANES).filter(holds).map(|lane| node.children[lane]));
                }
            }
        }))
    }

    /// About `count` pointers under a camera, each against a plane in the world.
    pub fn planes(count: usize, camera: &Camera, mut next: impl FnMut() -> f32) -> Self {
        let camera = PackedCamera::new(camera, &[[2.0; 2]]);
        let case = |_| {
            let frame = Transform::Matrix([[(); 3]; 4].map(|it| it.map(|()| next())));
            let surface = Surface::new(&Mount::World(camera.handedness), &Affine3::new(&frame));
            let projected = camera.project_pointer(&[next() + 1.0, next() + 1.0].into());
            (projected.expect("a sound camera"), surface)
        };
        let cases: Vec<_> = (0..count / WIDTH * WIDTH).map(case).collect();
        Self(Box::new(move |level, out| match level {
            Some(_) => {
                for case in cases.as_chunks::<WIDTH>().0 {
                    let rays = case
                        .each_ref()
                        .map(|it| it.0.ray.as_ref().expect("it has a camera"));
                    let hits = PlaneHits::new(rays, case.each_ref().map(|it| &it.1.plane));
                    (0..WIDTH).for_each(|lane| push_plane_hit(hits.get(lane), out));
                }
            }
            None => {
                for (projected, surface) in &cases {
                    push_plane_hit(surface.intersect(projected), out);
                }
            }
        }))
    }

    /// Cases for [`blockers`](Self::blockers): a ray's origin and direction, and a shape's
    /// dimensions or corners.
    pub fn rays_and_shapes(count: usize, mut next: impl FnMut() -> f32) -> Vec<[DVec3; 5]> {
        let mut vector = || DVec3::new(next().into(), next().into(), next().into());
        let case = |_| {
            let origin = vector() * 2.0 + DVec3::broadcast(0.25);
            let direction = (vector() * 0.2 - origin).normalized();
            [origin, direction, vector().abs(), vector(), vector()]
        };
        (0..count).map(case).collect()
    }

    /// `count` rays, each against a blocker of the shape at `shape` in `SHAPES`.
    pub fn blockers(shape: usize, count: usize, next: impl FnMut() -> f32) -> Self {
        let cases = Self::rays_and_shapes(count, next);
        let form = shape as u32;
        Self(Box::new(move |level, out| match level {
            Some(level) => dispatch!(level.0, _simd => {
                let mut pairs = ShadowTests::default();
                for group in cases.chunks(PAIRS) {
                    for &[origin, direction, ref parts @ ..] in group {
                        let len = if form == form::TRIANGLES { 3 } else { 1 };
                        pairs.push(LocalRay { origin, direction }, &parts[..len]);
                    }
                    let len = std::mem::take(&mut pairs.len);
                    out.extend(&pairs.distances(form).map(f32::to_bits)[..len]);
                }
            }),
            None => out.extend(cases.iter().map(|&[origin, direction, a, b, c]| {
                use solid::{capsule, circle, cuboid, rect, sphere, triangle};
                let ray = LocalRay { origin, direction };
                let test = [cuboid, sphere, capsule, rect, circle].get(shape).copied();
                (test.map_or_else(|| triangle(ray, [a, b, c]), |test| test(ray, a)) as f32)
                    .to_bits()
            })),
        }))
    }

    /// Points against a path, or against a polygon of at least three points.
    pub fn edges(shape: Shape, points: &[[f32; 2]]) -> Self {
        let words: Vec<u32> = match &shape {
            Shape::Path(path) => TreeWriter::default().path(path).into(),
            Shape::Polygon(points) => TreeWriter::default().polygon(points).into(),
            _ => panic!("{shape:?} has no edges"),
        };
        let points: Vec<_> = points.iter().map(|it| widen2(it.into())).collect();
        Self(Box::new(move |level, out| {
            match (level, EdgeTree::open(&words)) {
                (Some(level), tree) => dispatch!(level.0, simd => for &point in &points {
                    out.push(tree.expect("it is whole").holds(simd, point).into());
                }),
                _ => out.extend(
                    points
                        .iter()
                        .map(|&it| u32::from(shape.holds(&DRect::ALL, it))),
                ),
            }
        }))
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
                let key = SortKey::new(&summary, class, below(4) as u32, item, below(8) as f32);
                (key, nth)
            };
            (0..hits as u32).map(key).collect()
        };
        let cases: Vec<Vec<_>> = (0..count).map(case).collect();
        Self(Box::new(move |level, out| match level {
            Some(level) => dispatch!(level.0, simd => {
                let mut stacks = Stacks::default();
                for group in cases.chunks(LANES) {
                    group.iter().for_each(|keys| stacks.push(keys));
                    stacks.sort(simd);
                    for (lane, keys) in group.iter().enumerate() {
                        let start = out.len();
                        out.resize(start + keys.len(), 0);
                        (0..keys.len()).for_each(|row| out[start + stacks.rank(lane, row)] = row as u32);
                    }
                }
            }),
            None => {
                let mut hits = Vec::new();
                for keys in &cases {
                    hits.extend_from_slice(keys);
                    order::sort(&mut hits);
                    out.extend(hits.drain(..).map(|it| it.1));
                }
            }
        }))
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
