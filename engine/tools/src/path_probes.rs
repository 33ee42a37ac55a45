//! Where to probe a path. A wire or a ring leaves most of its box empty, so points that are spread
//! over the box can all miss it.

use hitlane::{Path, Segment};

/// The most segments that are probed.
const SEGMENTS: usize = 5;
/// How far to each side of its outline a fill is probed, as a share of the box's shorter side.
const INSET: f32 = 1.0 / 64.0;

/// Points at the middles of a few segments within `rect`: on the stroke, or else to either side.
pub(crate) fn path_probes(path: &Path, rect: [f32; 4]) -> Vec<[f32; 2]> {
    let [x_min, y_min, x_max, y_max] = rect;
    let is_in_rect =
        |&(_, [x, y]): &(_, [f32; 2])| (x_min..=x_max).contains(&x) && (y_min..=y_max).contains(&y);
    let middles: Vec<_> = middles(path).filter(is_in_rect).collect();
    let few = middles
        .iter()
        .step_by(middles.len().div_ceil(SEGMENTS).max(1));
    if path.style().stroke > 0.0 {
        return few.map(|&(_, middle)| middle).collect();
    }
    let inset = INSET * (x_max - x_min).min(y_max - y_min);
    few.flat_map(|&([dx, dy], [x, y])| {
        let step = inset / dx.hypot(dy).max(f32::MIN_POSITIVE);
        [step, -step].map(|step| [x - dy * step, y + dx * step])
    })
    .collect()
}

/// The tangent and the point halfway along each segment, by de Casteljau's algorithm.
fn middles(path: &Path) -> impl Iterator<Item = ([f32; 2], [f32; 2])> {
    let halfway = |a: [f32; 2], b: [f32; 2]| [a[0].midpoint(b[0]), a[1].midpoint(b[1])];
    let mut start = [0.0; 2];
    let mut at = start;
    path.segments().iter().filter_map(move |segment| {
        let end = segment.points().last().copied().unwrap_or(start);
        let from = std::mem::replace(&mut at, end);
        let [a, b] = match *segment {
            Segment::Move(_) => {
                start = end;
                return None;
            }
            Segment::Quad([control, _]) => [halfway(from, control), halfway(control, end)],
            Segment::Cubic([first, second, _]) => {
                let between = halfway(first, second);
                [halfway(from, first), halfway(second, end)].map(|side| halfway(side, between))
            }
            _ => [from, end],
        };
        Some(([b[0] - a[0], b[1] - a[1]], halfway(a, b)))
    })
}
