//! Each kernel equals its scalar twin, in every lane and with every length of tail.

use std::cell::Cell;

use hitlane::internals::Pass;
use hitlane::{Camera, SimdLevel};
use hitlane_tests::choices::Choices;
use hitlane_tests::sample::{Style, outline_with_probes};

use ultraviolet::DVec3;

use crate::for_all;

/// Numbers from -1 to 1, half of them on a coarse grid so that edges and ties come up.
fn numbers(seed: u64) -> impl FnMut() -> f32 {
    let mut choices = Choices::seeded(seed);
    move || {
        if choices.chance(50) {
            choices.between(0, 8) as f32 / 4.0 - 1.0
        } else {
            choices.float(-1.0, 1.0)
        }
    }
}

/// Returns the twin's results.
fn assert_agreement(pass: &Pass) -> Vec<u32> {
    let (mut expected, mut got) = (Vec::new(), Vec::new());
    pass.run(None, &mut expected);
    for level in SimdLevel::available() {
        pass.run(Some(level), &mut got);
        assert_eq!(got, expected, "at {level}");
    }
    expected
}

#[test]
fn containment() {
    for_all(64, 20..=60, |seed, count| {
        let passed = assert_agreement(&Pass::containment(count, numbers(seed))).len();
        assert!(
            passed > 0 && passed < count * 16,
            "{passed} boxes of {count} blocks hold their point"
        );
    });
}

#[test]
fn blockers() {
    for shape in 0..Pass::SHAPES.len() {
        for_all(32, 300..=340, |seed, count| {
            let distances = assert_agreement(&Pass::blockers(shape, count, numbers(seed)));
            let misses = distances
                .iter()
                .filter(|&&bits| bits == f32::INFINITY.to_bits())
                .count();
            assert!(
                misses > 0 && misses < count,
                "{misses} of {count} rays miss a {}",
                Pass::SHAPES[shape]
            );
        });
    }
}

/// How far a point is from a shape of [`Pass::SHAPES`] that has been scaled about its middle.
fn distance_to(shape: &str, [a, b, c]: [DVec3; 3], scale: f64, point: DVec3) -> f64 {
    let middle = if shape == "triangle" {
        (a + b + c) / 3.0
    } else {
        DVec3::zero()
    };
    let point = middle + (point - middle) / scale;
    let to_segment = |from: DVec3, to: DVec3| {
        let share = (point - from).dot(to - from) / (to - from).mag_sq();
        (from + (to - from) * share.clamp(0.0, 1.0) - point).mag()
    };
    let to_box = |half: DVec3| (point - point.clamped(-half, half)).mag();
    match shape {
        "box" => to_box(a),
        "rect" => to_box(a.xy().xyz()),
        "sphere" => (point.mag() - a.x).max(0.0),
        "circle" => (point.xy().mag() - a.x).max(0.0).hypot(point.z),
        "capsule" => (to_segment(DVec3::unit_y() * -a.y, DVec3::unit_y() * a.y) - a.x).max(0.0),
        _ => {
            let (normal, sides) = ((b - a).cross(c - a).normalized(), [[a, b], [b, c], [c, a]]);
            if sides
                .iter()
                .all(|&[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0)
            {
                return (point - a).dot(normal).abs();
            }
            sides
                .map(|[from, to]| to_segment(from, to))
                .into_iter()
                .fold(f64::MAX, f64::min)
        }
    }
}

/// The kernel and its twin share their formulas, so this checks those by distances alone: a hit is
/// where the ray first reaches the shape, and a ray that misses stays clear of a smaller copy.
#[test]
fn blockers_are_met_where_rays_reach_them() {
    for (index, shape) in Pass::SHAPES.into_iter().enumerate() {
        let [hits, misses] = [Cell::new(0), Cell::new(0)];
        for_all(16, 300..=340, |seed, count| {
            let pass = Pass::blockers(index, count, numbers(seed));
            let met = assert_agreement(&pass).into_iter().map(f32::from_bits);
            for (met, [origin, direction, a, b, c]) in
                met.zip(Pass::rays_and_shapes(count, numbers(seed)))
            {
                let gap = |scale, along: f64| {
                    distance_to(shape, [a, b, c], scale, origin + direction * along)
                };
                let slope = match shape {
                    "triangle" => (b - a).cross(c - a).dot(direction),
                    "rect" | "circle" => direction.z,
                    _ => 1.0,
                };
                // A shape with no size, a ray along a flat one and a ray from inside have rules of
                // their own.
                if a.component_min() < 0.01 || slope.abs() < 0.01 || gap(1.0, 0.0) < 1e-9 {
                    continue;
                }
                let case = (shape, origin, direction, [a, b, c], met);
                if met.is_finite() {
                    assert!(gap(1.0, met.into()) < 1e-5, "{case:?}");
                    assert!(gap(0.999, f64::from(met) - 1e-4) > 1e-9, "{case:?}");
                    hits.update(|count| count + 1);
                    continue;
                }
                // The distance to a convex shape has one minimum along a line.
                let [mut near, mut far] = [0.0, 10.0];
                for _ in 0..80 {
                    let third = (far - near) / 3.0;
                    if gap(0.999, near + third) < gap(0.999, far - third) {
                        far -= third;
                    } else {
                        near += third;
                    }
                }
                assert!(gap(0.999, near) > 1e-9, "{case:?}");
                misses.update(|count| count + 1);
            }
        });
        assert!(
            hits.get() > 50 && misses.get() > 50,
            "{shape}: {hits:?}, {misses:?}"
        );
    }
}

#[test]
fn planes() {
    for_all(64, 100..=120, |seed, count| {
        let hits = assert_agreement(&Pass::planes(count, &Camera::default(), numbers(seed)));
        assert!(hits.len() / 6 > count / 2);
    });
}

#[test]
fn edges() {
    for style in [Style::Mixed, Style::Ties, Style::Extreme] {
        let [inside, all] = [Cell::new(0), Cell::new(0)];
        for_all(200, 1..=40, |seed, count| {
            let (shape, points) = outline_with_probes(Choices::seeded(seed), style, count * count);
            let held = assert_agreement(&Pass::edges(shape, &points));
            inside.update(|sum| sum + held.iter().sum::<u32>());
            all.update(|sum| sum + held.len() as u32);
        });
        let share = f64::from(inside.get()) / f64::from(all.get());
        assert!((0.2..0.9).contains(&share), "{share} of points are inside");
    }
}

#[test]
fn sorting() {
    for_all(128, 1..=40, |seed, count| {
        drop(assert_agreement(&Pass::sorting(count, None, numbers(seed))))
    });
}
