//! Each kernel beside its scalar twin, on data of the caller's making.

use fearless_simd::Simd;
use ultraviolet::{DVec3, Vec2};

use crate::SimdLevel;
use crate::geometry::solid::{self, LocalRay};
use crate::geometry::{Affine2, Rect};
use crate::index::{Block, LANES};
use crate::simd::blockers::{PAIRS, Pairs, form};
use crate::simd::boxes::{Probe, Touching};
use crate::simd::dispatch;
use crate::simd::order::{ROWS, SortKey, Stacks, sort_one};
use crate::simd::shift::shift;

/// The input of one pass. Each maker takes a source of numbers from -1 to 1.
pub struct Pass(Input);

enum Input {
    Containment(Vec<(Vec2, Block<2>)>),
    Blockers(u32, Vec<(LocalRay, [DVec3; 3])>),
    Sorting(Vec<Vec<SortKey>>),
    Shift(Vec<(Affine2, [f32; 2], Rect, Rect)>),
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

    /// `count` points, each against a block of sixteen boxes.
    pub fn containment(count: usize, mut next: impl FnMut() -> f32) -> Self {
        let case = |_| {
            let mut block = Block {
                children: std::array::from_fn(|lane| lane as u32),
                ..Block::EMPTY
            };
            (0..LANES).for_each(|lane| block.set_bounds(lane, bytemuck::cast(any_rect(&mut next))));
            (Vec2::new(next(), next()), block)
        };
        Self(Input::Containment((0..count).map(case).collect()))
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

    /// `count` pointers, each with `hits` hits on a few canvases, or with any number that fits if that is `None`.
    pub fn sorting(count: usize, hits: Option<usize>, mut next: impl FnMut() -> f32) -> Self {
        let mut below = |limit: usize| ((next().abs() * limit as f32) as i32).min(limit as i32 - 1);
        let case = |_| {
            let (hits, depth_leads) =
                (hits.unwrap_or(below(ROWS) as usize + 1).min(ROWS), below(2));
            let key = |nth| {
                let (class, distance, root, depth) = (below(2), below(8), below(4), below(3) - 1);
                SortKey {
                    class,
                    lead: depth * depth_leads,
                    distance,
                    root,
                    depth,
                    label: below(64) * 64 + nth,
                }
            };
            (0..hits as i32).map(key).collect()
        };
        Self(Input::Sorting((0..count).map(case).collect()))
    }

    /// `count` moved nodes, each under a parent and a clip.
    pub fn shift(count: usize, mut next: impl FnMut() -> f32) -> Self {
        let case = |_| {
            let [x, y, origin] = [(); 3].map(|()| Vec2::new(next(), next()));
            (
                Affine2 { x, y, origin },
                [next(), next()],
                any_rect(&mut next),
                any_rect(&mut next),
            )
        };
        Self(Input::Shift((0..count).map(case).collect()))
    }

    /// Replaces `out` with the bits of the results, from the kernel at `level` or from the scalar twin for `None`.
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
                for (point, block) in cases {
                    let room = out[len..]
                        .first_chunk_mut()
                        .expect("there is room for every lane");
                    len += Touching::point(simd, *point).gather(block, room);
                }
                out.truncate(len);
            }
            Input::Blockers(form, cases) => {
                let mut pairs = Pairs::default();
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
            Input::Sorting(cases) => {
                let mut stacks = Stacks::default();
                for group in cases.chunks(LANES) {
                    for keys in group {
                        stacks.push(keys.iter().copied());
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
            Input::Shift(cases) => {
                for (parent, position, reach, clip) in cases {
                    push_shifted(shift(simd, parent, position, reach, clip), out);
                }
            }
        }
    }

    fn run_twin(&self, out: &mut Vec<u32>) {
        match &self.0 {
            Input::Containment(cases) => {
                for (point, block) in cases {
                    let holds = |&lane: &usize| {
                        bytemuck::cast::<_, Rect>(block.bounds(lane)).contains(*point)
                    };
                    out.extend((0..LANES).filter(holds).map(|lane| block.children[lane]));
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
            Input::Sorting(cases) => {
                let mut hits = Vec::new();
                for keys in cases {
                    hits.extend(keys.iter().copied().zip(0..));
                    sort_one(&mut hits);
                    out.extend(hits.drain(..).map(|(_, row): (_, u32)| row));
                }
            }
            Input::Shift(cases) => {
                for (parent, position, reach, clip) in cases {
                    let origin = parent.point(position.into());
                    push_shifted((origin, reach.shifted(origin).cut(clip)), out);
                }
            }
        }
    }
}

#[inline(always)]
fn push_shifted((origin, Rect { min, max }): (Vec2, Rect), out: &mut Vec<u32>) {
    out.extend_from_slice(bytemuck::cast_slice(&[origin, min, max]));
}
