//! The order of hits, against a comparer of pairs that shares nothing with the engine or its
//! reference.

use std::cmp::Ordering::{self, Less};
use std::collections::HashMap;

use hitlane::{Hit, Hits, NodeId, Query, Scene, Take};

use crate::sample::Probes;

/// How many stacks were of the kinds that make an order worth checking.
#[derive(Clone, Copy, Debug, Default)]
pub struct OrderTally {
    /// Hits of several root canvases had to be merged.
    pub merges: usize,
    /// Two such hits were at the very same distance.
    pub distance_ties: usize,
    /// The pairs formed a cycle.
    pub cycles: usize,
}

/// What a node's hits are sorted by, besides their distance.
#[derive(Clone, Copy, Debug)]
struct Rank {
    /// That of the hit's camera; `None` on an overlay.
    camera_depth: Option<f32>,
    layer: i32,
    order: i32,
    root: usize,
    depth: i32,
    tree_order: usize,
}

/// Commits the scene. Each root's hits must keep their order, and a stack must be in pairwise order
/// wherever that has no cycle.
pub fn follows_pairwise_order(scene: &mut Scene, probes: &Probes, tally: &mut OrderTally) {
    let (ranks, by_depth) = (ranks(scene), scene.ordering() == hitlane::Ordering::Depth);
    let (mut query, mut hits) = (Query::new(), Hits::new());
    query.layers = probes.layers;
    query.batch(&scene.commit(), &probes.pointers, Take::All, &mut hits);

    for (pointer, stack) in probes.pointers.iter().zip(hits.iter()) {
        let rank = |hit: &Hit| {
            let camera = hit.camera(&scene.view().unwrap());
            let camera_depth = camera.map(|it| scene.camera(it).unwrap().depth);
            Rank {
                camera_depth,
                ..ranks[&hit.node]
            }
        };
        let stack: Vec<(&Hit, Rank)> = stack.iter().map(|hit| (hit, rank(hit))).collect();
        let mut wins = vec![0; stack.len()];
        let (mut merges, mut ties, mut upset) = (false, false, None);
        for (upper, &(a_hit, a)) in stack.iter().enumerate() {
            for (lower, &(b_hit, b)) in stack.iter().enumerate().skip(upper + 1) {
                let settled = compare_before_merging(a, b);
                let is_above =
                    settled.unwrap_or_else(|| compare_heads(a_hit, a, b_hit, b, by_depth)) == Less;
                assert!(
                    is_above || settled.is_none(),
                    "at {pointer:?}, {a:?} is above {b:?}"
                );
                wins[if is_above { upper } else { lower }] += 1;
                merges |= settled.is_none();
                ties |= settled.is_none() && a_hit.distance == b_hit.distance;
                upset = upset.or((!is_above).then_some((upper, lower)));
            }
        }
        // Pairs form no cycle exactly when no two hits win equally often.
        wins.sort_unstable();
        let has_cycle = wins.windows(2).any(|pair| pair[0] == pair[1]);
        assert!(
            has_cycle || upset.is_none(),
            "at {pointer:?}, hits {upset:?} are the wrong way round in {stack:#?}"
        );
        tally.merges += usize::from(merges);
        tally.distance_ties += usize::from(ties);
        tally.cycles += usize::from(has_cycle);
    }
}

/// `Less` if `a` is on top, and `None` if their roots' lists are merged.
fn compare_before_merging(a: Rank, b: Rank) -> Option<Ordering> {
    let within_root = b.depth.cmp(&a.depth).then(b.tree_order.cmp(&a.tree_order));
    let (layer, order) = (b.layer.cmp(&a.layer), b.order.cmp(&a.order));
    match (a.camera_depth, b.camera_depth) {
        (None, None) => Some(
            order
                .then(b.root.cmp(&a.root))
                .then(layer)
                .then(within_root),
        ),
        (None, Some(_)) => Some(Less),
        (Some(_), None) => Some(Less.reverse()),
        (Some(a_camera), Some(b_camera)) => {
            let coarse = b_camera
                .partial_cmp(&a_camera)
                .unwrap()
                .then(layer)
                .then(order);
            (coarse.is_ne() || a.root == b.root).then_some(coarse.then(within_root))
        }
    }
}

fn compare_heads(a_hit: &Hit, a: Rank, b_hit: &Hit, b: Rank, by_depth: bool) -> Ordering {
    let depth = if by_depth {
        b.depth.cmp(&a.depth)
    } else {
        Ordering::Equal
    };
    depth
        .then(a_hit.distance.partial_cmp(&b_hit.distance).unwrap())
        .then(a.root.cmp(&b.root))
}

fn ranks(scene: &Scene) -> HashMap<NodeId, Rank> {
    let mut ranks: HashMap<NodeId, Rank> = HashMap::new();
    for (tree_order, id) in scene.nodes().enumerate() {
        let node = scene.node(id).unwrap();
        let canvas = node.canvas.unwrap_or_default();
        let (layer, order) = (canvas.sorting_layer, canvas.sorting_order);
        let depth = node.graphic.map_or(0, |graphic| graphic.depth);
        let rank = match scene.parent(id).unwrap().map(|parent| ranks[&parent]) {
            Some(above) if canvas.override_sorting => Rank {
                layer,
                order,
                depth,
                tree_order,
                ..above
            },
            Some(above) => Rank {
                depth,
                tree_order,
                ..above
            },
            None => Rank {
                camera_depth: None,
                layer,
                order,
                root: tree_order,
                depth,
                tree_order,
            },
        };
        ranks.insert(id, rank);
    }
    ranks
}
