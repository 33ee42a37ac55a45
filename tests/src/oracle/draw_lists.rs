//! A draw list that is asked as it is, against the scene that a feed makes of it.

use hitlane::{Feed, Node, Place, Query, Record, RecordHit, Scene, SimdLevel, Take};

/// The width and height of the feed's screen. A list has none, so it is asked only within this.
const SCREEN: f32 = 200.0;

/// Checks every hit at `points` and at a corner of each record, at every SIMD level. The records
/// must be valid. Returns the number of hits.
pub fn list_matches_feed(records: &[Record], mut points: Vec<[f32; 2]>, layers: u32) -> usize {
    // Rounding decides at the corners.
    for record in records {
        let ([a, b, c, d, e, f], [_, _, x, y]) = (record.transform, record.rect);
        points.push([a * x + c * y + e, b * x + d * y + f]);
    }
    points.retain(|point| point.iter().all(|at| (0.0..=SCREEN).contains(at)));
    points.extend([[f32::NAN, 50.0], [50.0, f32::INFINITY]]);

    let mut scene = Scene::new([SCREEN; 2]).unwrap();
    let mut feed = Feed::new(scene.add(Place::Root, Node::default()).unwrap());
    feed.update(&mut scene, records).unwrap();
    let (view, mut query) = (scene.commit(), Query::new());
    query.layers = layers;
    let place = |node| feed.nodes().iter().position(|&it| it == node).unwrap();
    let mut expected = Vec::<Vec<Found>>::new();
    for &point in &points {
        let hits = query.hits(&view, point, Take::All).iter();
        let found = hits.map(|it| (place(it.node), it.user, it.local, it.pass_through));
        expected.push(found.collect());
    }
    for level in SimdLevel::available() {
        query.simd = level;
        assert_eq!(stacks(&query, records, &points), expected, "at {level}");
    }
    expected.concat().len()
}

/// A hit's index, user, local point and `pass_through`.
type Found = (usize, u64, [f32; 2], bool);

/// What `top_records` finds at each point, going down the list from each hit.
fn stacks(query: &Query, records: &[Record], points: &[[f32; 2]]) -> Vec<Vec<Found>> {
    let (mut tops, mut next) = (Vec::new(), Vec::new());
    query.top_records(records, points, &mut tops).unwrap();
    let stack = |(top, &point)| {
        let below = |hit: &RecordHit| {
            query
                .top_records(&records[..hit.index], &[point], &mut next)
                .unwrap();
            next[0]
        };
        std::iter::successors(top, below)
            .map(|it| (it.index, it.user, it.local, it.pass_through))
            .collect()
    };
    tops.into_iter().zip(points).map(stack).collect()
}
